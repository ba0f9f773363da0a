"""A small recorded game to try rules on, and simulated games to look into."""

import tomllib
from functools import cache
from pathlib import Path

from martians_sim.games.contest.deal import Deal, Luck
from martians_sim.games.gaia_frontiers.game import GAME

ROOT = Path(__file__).parents[2]
BUNDLED = tomllib.loads((ROOT / "scenarios/gaia-frontiers.toml").read_text(encoding="utf-8"))
SAMPLES = {key: value for key, value in BUNDLED.items() if key not in ("game", "name", "text")}

# Ada's home, with Ben's beside it. The rest are far from both.
PLANETS = {"terra": "0,0", "desert": "2,0"}


def spec_of(**keys):
    return GAME.model.model_validate({"game": GAME.name, "name": "Test", **keys})


def recorded(moves=(), *, ada=None, ben=None, more=(), planets=None, record=None, **keys):
    """By default in round 2 with income paid, so that the start is just what a test gives."""
    players = [
        {"name": "Ada", "home": "terra", "mines": "0,0", **(ada or {})},
        {"name": "Ben", "home": "desert", "mines": "2,0", **(ben or {})},
        *more,
    ]
    lines = [each.strip() for each in moves.split(";")] if isinstance(moves, str) else [*moves]
    start = {"round": 2, "income": False, "map": PLANETS | (planets or {}), "players": players}
    return spec_of(record={**start, "moves": lines, **(record or {})}, **keys)


class Result:
    def __init__(self, score):
        self.held, self.vp, self.points = score.holdings, score.total, score.points_from
        self.c, self.o, self.k, self.q, self.power = (
            self.held[name] for name in ("Credits", "Ore", "Knowledge", "QIC", "Power")
        )


def sheet(moves=(), **setting):
    spec = recorded(moves, **setting)
    assert [finding.message for finding in GAME.review(spec)] == []
    return GAME.score(spec)


def both(moves=(), **setting):
    return [Result(score) for score in sheet(moves, **setting).scores]


def ada_after(moves=(), **setting):
    return both(moves, **setting)[0]


def refusal(moves=(), **setting):
    """Why the last move is illegal or, with no moves, why the start is."""
    spec = recorded(moves, **setting)
    (finding,) = GAME.review(spec)
    if moves:
        assert finding.path == ("record", "moves", len(spec.record.moves) - 1)
    return finding.message


def income(**ada):
    """What Ada gains at the start of a round, from nothing and with no base income."""
    planets, keys = ada.pop("planets", None), ada.pop("keys", {})
    empty = {"vp": 0, "c": 0, "o": 0, "k": 0, "q": 0, "bowls": [30, 0, 0], "mines": ""}
    ada = empty | {"income": {}} | ada
    after = ada_after(ada=ada, planets=planets, record={"income": True}, **keys)
    first, second, third = map(int, after.power.split("/"))
    gains = {"c": after.c, "o": after.o, "k": after.k, "q": after.q, "vp": after.vp}
    gains |= {"t": first + second + third - 30, "pw": second + 2 * third}
    return {unit: amount for unit, amount in gains.items() if amount}


@cache
def sample_dealer():
    return GAME.dealer(spec_of(**SAMPLES))


def deal(strategies, number=1, game_log=None):
    return Deal(Luck(7, number), strategies, 0, number == 1, game_log)
