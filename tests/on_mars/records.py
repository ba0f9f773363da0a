"""Records built in memory, and refereed by the calls that the loader makes."""

from martians_sim.files.tree import dotted
from martians_sim.games.on_mars.game import GAME

TILES = {"generator": "bots", "water": "mines", "greenhouse": "colonists", "oxygen": "tech"}
WORDS = ("red", "green", "blue")
MISSIONS = {word: {"target": 2, "crystals": 1} for word in WORDS}

# A builds one of each, and so lifts the colony by a level. The tiles pay 2 + 0 + 0 + 2.
LEVEL_UP = "round; A: generator 1, water 0, greenhouse 0, oxygen 2"
ALL_MISSIONS = "A: 2 red, 2 green, 2 blue"


def spec_of(*events, rules=None, **keys):
    """A and B play, and C if named. A player's holdings go under their name."""
    names = [name for name in "ABC" if name != "C" or name in keys]
    record = {"players": [{"name": name, **keys.pop(name, {})} for name in names]}
    if events:
        record |= {"events": list(events), "rewards": TILES, "missions": MISSIONS}
    file = {"game": "on-mars", "name": "test", "rules": rules or {}, "record": record | keys}
    return GAME.model.model_validate(file)


def sheet(*events, **keys):
    spec = spec_of(*events, **keys)
    assert list(GAME.review(spec)) == []
    return GAME.score(spec)


def course(*events, **keys):
    return sheet(*events, **keys).facts["course"]


def totals(*events, **keys):
    return [score.total for score in sheet(*events, **keys).scores]


def points(source, *events, **keys):
    return [score.points_from(source) for score in sheet(*events, **keys).scores]


def own(source, rules=None, **holdings):
    """A's points from one source, on final holdings alone."""
    return points(source, rules=rules, A=holdings)[0]


def refusal(*events, **keys):
    """The one thing wrong, after its key. Lists count from 0."""
    [finding] = GAME.review(spec_of(*events, **keys))
    return f"{dotted(finding.path).removeprefix('record.')}: {finding.message}"
