"""Crews that give fixed orders, and dice whose faces are certain."""

import pytest

from martians_sim import Crew
from martians_sim.errors import CrewError

COLOURS = ["explore", "gather", "research", "build"]


def plans(*by_sol):
    """A crew that places these jobs, one list for each sol, and is idle in all else."""

    class Script(Crew):
        based_on = "idle"

        def plan(self, hub):
            return by_sol[hub.sol - 1] if hub.sol <= len(by_sol) else []

    return Script


def answers(**decisions):
    """A crew that always gives these answers, by the decision's name, and is idle in all else."""
    methods = {name: lambda *_, answer=answer: answer for name, answer in decisions.items()}
    return type("Script", (Crew,), {"based_on": "idle", **methods})


def dice(success, wound=False, adventure=False):
    """The `rules` under which every colour's dice always show this."""
    return {"dice": {colour: [6 * success, 6 * wound, 6 * adventure] for colour in COLOURS}}


def illegal(reason):
    return pytest.raises(CrewError, match=f"Illegal order in game .*, sol .*{reason}")
