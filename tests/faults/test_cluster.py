"""A real Dask scheduler and workers, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import martians_sim
from martians_sim.errors import CrewError, InputError
from tests.faults.processes import wait_until
from tests.games import CONTESTS

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard")
CREW = """
    from martians_sim import Crew, Job

    class Restful(Crew):
        def plan(self, hub):
            return [Job("reflect")]

    class Clumsy(Crew):
        def plan(self, hub):
            return [Job("reflect", pawns=99)]
"""


class LocalCluster:
    """Each worker runs in an empty folder, so that it can see none of the test's files."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        card = folder / "scheduler.json"
        options = ("--port", 0, "--dashboard-address", "127.0.0.1:0", "--scheduler-file", card)
        scheduler = self._dask("scheduler", *options)
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"), scheduler)
        self.address = json.loads(card.read_text())["address"]

    def _dask(self, *words):
        line = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as file:
            self.processes.append(subprocess.Popen(line, cwd=self.folder, stderr=file, stdout=file))
        self.processes[-1].log = log
        return self.processes[-1]

    def add_worker(self, *options):
        options = ("--no-nanny", "--nthreads", 1, "--dashboard-address", "127.0.0.1:0", *options)
        worker = self._dask("worker", self.address, *options)
        wait_until(lambda: "Registered to" in worker.log.read_text(), worker)
        return worker

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = LocalCluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


def test_a_cluster_gives_the_local_results_even_when_a_worker_dies(
    full_practice, forget, monkeypatch, cluster, write
):
    doomed, _ = cluster.add_worker(), cluster.add_worker()
    there = {"scheduler": cluster.address, "seed": 3}
    scenario = martians_sim.load_scenario(write('extends = "famine"\nstart.food = 3'))
    local = martians_sim.simulate(scenario, 30_000, seed=3, groups=3)
    forget()  # so that the workers must do the learning too
    monkeypatch.setattr("martians_sim.compiled.cache.folder", lambda: Path(os.devnull))

    def kill_a_worker_in_mid_run(played, _):
        if played > 4000:
            doomed.kill()

    remote = martians_sim.simulate(
        scenario, 30_000, groups=3, **there, progress=kill_a_worker_in_mid_run
    )
    assert doomed.wait() < 0
    assert remote.to_json() == local.to_json()
    assert remote.games.equals(local.games)

    drill = write(
        {
            "sols": 4,
            "start": {"plants": 3, "wounds": [8, 8, 8, 8]},
            "events": [{"name": "Cut", "chance": 0.3, "effects": {"wound": 1}}],
        }
    )
    study = martians_sim.explain(drill, games=200, crew="idle", **there)
    assert study.to_json() == martians_sim.explain(drill, games=200, crew="idle", seed=3).to_json()

    for name in CONTESTS:
        remote = martians_sim.simulate(name, 8, **there)
        assert remote.to_json() == martians_sim.simulate(name, 8, seed=3, jobs=1).to_json()

    cards = martians_sim.load_scenario("race-for-the-galaxy").spec.decks.cards[-2:]
    keys = {"test_cards": [card.name for card in cards]}
    pair = martians_sim.load_scenario("race-for-the-galaxy", overrides=keys)
    remote = martians_sim.simulate(pair, 2, **there).to_json()
    assert remote["test_pair"]
    assert remote == martians_sim.simulate(pair, 2, seed=3, jobs=1).to_json()

    for crew, games in (("veteran", 3000), ("expert", 60)):  # their lessons go both ways
        remote = martians_sim.simulate(drill, games, crew=crew, groups=1, **there)
        forget()
        here = martians_sim.simulate(drill, games, seed=3, crew=crew, groups=1)
        assert remote.games.equals(here.games)

    file, there["groups"] = write(CREW, "crew.py"), 2
    own = martians_sim.simulate(scenario, 10, crew=f"{file}:Restful", **there)
    here = martians_sim.simulate(scenario, 10, crew=f"{file}:Restful", seed=3, groups=2)
    assert own.games.equals(here.games)
    with pytest.raises(CrewError, match="game 1, sol 1"):
        martians_sim.simulate(scenario, 10, crew=f"{file}:Clumsy", **there)


def test_a_worker_with_another_rules_version_is_refused(cluster, write):
    other = "from martians_sim.games.first_martians.game import GAME\nGAME.rules_version = 999"
    cluster.add_worker("--preload", write(other, "other_rules.py"))
    with pytest.raises(InputError, match=r"The worker at tcp://127\.0\.0\.1.* rules version 999"):
        martians_sim.simulate("famine", 10, scheduler=cluster.address)


def test_a_worker_on_another_python_is_refused_before_it_gets_code(cluster, write):
    other = "from distributed import versions\n"
    other += "versions.get_package_info = lambda names: {'python': '3.99.0'}"
    cluster.add_worker("--preload", write(other, "other_python.py"))
    with pytest.raises(InputError, match=r"runs Python 3\.99"):
        martians_sim.simulate("famine", 10, scheduler=cluster.address, crew="idle")


def test_a_scheduler_that_is_gone_is_bad_input(cluster, cli, monkeypatch):
    monkeypatch.setattr("martians_sim.batch.cluster.CONNECT_SECONDS", 0.3)
    cluster.close()
    result = cli("run", "famine", "--scheduler", cluster.address)
    assert result.exit_code == 2
    assert "There is no Dask scheduler at" in result.stderr
