"""How often a Race player wins who is dealt two cards that break the game together.

The weights were not fitted to any of these pairs. The second and third led to `Hand._spending`.
"""

from collections.abc import Iterator

from benchmarks import Row
from benchmarks.race_strategies import GAME, dealer_of_both
from benchmarks.released_strategies import RELEASED, win_rate
from martians_sim import Scenario, load_scenario

GAMES, NAMES = 400, ["First", "Second"]
_DEVELOPMENT, _CIVIL = {"type": "development", "cost": 2}, {"type": "civil", "cost": 2}
PAIRS = {
    "Each scores 12 VP for the other's keyword": (
        _DEVELOPMENT | {"keywords": ["sun"], "scores": [{"vp": 12, "keyword": "moon"}]},
        _CIVIL | {"keywords": ["moon"], "scores": [{"vp": 12, "keyword": "sun"}]},
    ),
    "Military for one phase, and a world of 20 VP that needs it": (
        _DEVELOPMENT | {"settle": {"discard_for_military": 18}},
        {"type": "military", "cost": 18, "vp": 20},
    ),
    "A free placement, and a world of 20 VP that no hand can pay for": (
        _DEVELOPMENT | {"settle": {"discard_for_free": True}},
        {"type": "civil", "cost": 20, "vp": 20},
    ),
    "A windfall world, and a card that refills it and consumes its good for 6 VP": (
        _DEVELOPMENT
        | {"produce": {"fill": "alien"}, "consume": [{"up_to": 1, "kind": "alien", "vp": 6}]},
        _CIVIL | {"windfall": "alien"},
    ),
    "A production world, and a card that draws 8 for its good and discards them for VP": (
        _DEVELOPMENT | {"produce": {"per_good": {"alien": 8}}, "consume": [{"discard": 8}]},
        _CIVIL | {"production": "alien"},
    ),
    "Two production worlds, one of which consumes both goods for 10 VP": (
        _CIVIL | {"production": "genes", "consume": [{"exactly": 2, "kind": "genes", "vp": 10}]},
        _CIVIL | {"production": "genes"},
    ),
}


def planted(pair: tuple[dict, dict], *, is_dealt: bool = False) -> Scenario:
    decks = load_scenario(GAME).spec.decks.model_dump(exclude_defaults=True)
    decks["cards"] += [card | {"name": name} for card, name in zip(pair, NAMES, strict=True)]
    return load_scenario(GAME, overrides={"decks": decks, "test_cards": NAMES if is_dealt else []})


def measure() -> Iterator[Row]:
    for kind, pair in PAIRS.items():
        dealer = dealer_of_both(planted(pair, is_dealt=True).spec)
        now, then = (
            win_rate(dealer, GAMES, *[age + "developer"] * 2).as_percent() for age in ("", RELEASED)
        )
        yield kind, f"{now}; the release {then}", "85%"
