import gc
import itertools
import os
import textwrap
from collections import OrderedDict
from pathlib import Path

import pytest
import tomlkit
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import martians_sim
from martians_sim.cli import main
from martians_sim.compiled import cache
from martians_sim.games import lessons
from martians_sim.games.first_martians.learning import rehearsal, search, td_learning
from tests.brief import shorten_practice

# Never the user's cache. This one outlasts a run, so that the rules are compiled only once.
os.environ["MARTIANS_SIM_CACHE"] = str(Path(__file__).parents[1] / ".test-cache")
cache.folder.cache_clear()

# Seeded, so that a run can be repeated. The first example may wait for the compiler.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As the command does, or every collection would walk through all the libraries."""
    gc.freeze()
    gc.set_threshold(200_000, 5)


_FULL_PRACTICE = {module: module.SOLS for module in (rehearsal, search, td_learning)}


@pytest.fixture(autouse=True, scope="session")
def _brief_practice():
    """Most tests that meet a learning crew are not about how well it plays."""
    shorten_practice()


@pytest.fixture(autouse=True, scope="session")
def _own_receipts(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture
def full_practice(monkeypatch):
    for module, sols in _FULL_PRACTICE.items():
        monkeypatch.setattr(module, "SOLS", sols)


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Gives an empty cache of lessons, and a way to start afresh as a new process would."""
    martians_sim.simulate("production-drill", 1)  # compiled into the usual cache
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(lessons, "_memory", OrderedDict())
    return lessons._memory.clear


@pytest.fixture
def write(tmp_path):
    """Write a scenario, given as TOML text or as a dict, and return its path."""
    numbers = itertools.count(1)

    def write_file(content, name=None):
        path = tmp_path / (name or f"scenario-{next(numbers)}.toml")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = textwrap.dedent(content) if isinstance(content, str) else tomlkit.dumps(content)
        path.write_text(text.lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command in an empty folder. An exception that escapes it fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(*words, typed=None):
        return CliRunner().invoke(main, list(map(str, words)), input=typed, catch_exceptions=False)

    return invoke
