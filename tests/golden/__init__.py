"""Recorded replays. `make golden` writes them again; if they change, raise the rules version."""

from pathlib import Path

import martians_sim

FOLDER = Path(__file__).parent
GAMES = (
    ("production-drill", "idle"),
    ("famine", "random"),
    ("long-traverse", "novice"),
    ("relay-mast", "standard"),
    ("dust-season", "standard"),
    ("breaking-point", "expert"),
)


def path_of(name, crew):
    return FOLDER / f"{name}.{crew}.txt"


def story(name, crew):
    told = martians_sim.replay(name, seed=1, game=1, crew=crew)
    return f"Rules version {told.scenario.game.rules_version}\n{told}\n"
