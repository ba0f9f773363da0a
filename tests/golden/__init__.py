"""Recorded games. `make golden` writes them again; if a replay changes, raise the rules version."""

import tempfile
from pathlib import Path

from click.testing import CliRunner

import martians_sim
from martians_sim.cli import main
from tests.games import CONTESTS, GAMES

FOLDER = Path(__file__).parent


class FixedPlans(martians_sim.Crew):
    """Fixed plans, so that its games pin the rules and not the planner."""

    based_on = "idle"

    def plan(self, hub):
        plan = []
        while jobs := [job for job in hub.open_jobs(plan) if job.action != "reflect"]:
            plan.append(jobs[-1] if len(plan) % 2 else jobs[0])
        return plan


PLAYED = (
    ("production-drill", "idle"),
    ("famine", "random"),
    ("long-traverse", FixedPlans),
    ("relay-mast", FixedPlans),
    ("red-fever", FixedPlans),
    ("room-for-six", "random"),
    ("terraforming-mars-solo", "all"),
    *((name, "all") for name in CONTESTS),
)


def path_of(name, crew):
    return FOLDER / f"{name}.{crew if isinstance(crew, str) else 'fixed'}.txt"


def story(name, crew):
    told = martians_sim.replay(name, seed=1, game=1, crew=crew)
    return f"Rules version {told.scenario.game.rules_version}\n{told}\n"


def sheet(name):
    """What `score` prints for the record that `new` writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "record.toml"
        path.write_text(GAMES[name].starter("record"), encoding="utf-8")
        return CliRunner().invoke(main, ["score", str(path)], catch_exceptions=False).stdout
