"""What `explain` tries: each figure a step up and down, and the designer's own cards."""

from collections.abc import Iterator

from martians_sim.games.contest.levers import own_cards, stepped
from martians_sim.games.protocol import Lever
from martians_sim.games.race_for_the_galaxy.scenario.model import Race


def levers(spec: Race) -> Iterator[Lever]:
    figures = spec.rules.model_dump(exclude={"max_rounds", "preset_hands"})
    prices = [f"prices.{kind}" for kind in figures["prices"]]
    for name in (*(name for name in figures if name != "prices"), *prices):
        yield from stepped({"rules": figures}, f"rules.{name}")
    presets = spec.rules.preset_hands
    label = f"preset hands {'off' if presets else 'on'}"
    yield Lever("rule", "rules.preset_hands", label, {"rules.preset_hands": not presets})
    yield from own_cards(spec, {"cost": 1})
