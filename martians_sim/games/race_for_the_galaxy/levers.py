"""What `explain` tries: each figure a step up and down, and the designer's own cards."""

import tomllib
from collections.abc import Iterator
from importlib import resources
from typing import Any

from martians_sim.games.protocol import Lever
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.model import Decks, Race

_STEPS = (-1, 1)


def levers(spec: Race, base: str) -> Iterator[Lever]:
    figures = spec.rules.model_dump(exclude={"max_rounds", "preset_hands"})
    figures |= {f"prices.{kind}": price for kind, price in figures.pop("prices").items()}
    for name, old in figures.items():
        key = f"rules.{name}"
        for step in _STEPS:
            yield Lever("rule", key, f"{key} from {old} to {old + step}", {key: old + step})
    presets = spec.rules.preset_hands
    label = f"preset hands {'off' if presets else 'on'}"
    yield Lever("rule", "rules.preset_hands", label, {"rules.preset_hands": not presets})
    bundled = _bundled(base)
    for design in spec.decks.cards:
        if design.model_dump() != bundled.get(design.name):
            yield from _card(design)


def _bundled(base: str) -> dict[str, dict[str, Any]]:
    text = (resources.files("martians_sim_scenarios") / f"{base}.toml").read_text(encoding="utf-8")
    decks = Decks.model_validate(tomllib.loads(text)["decks"])
    return {design.name: design.model_dump() for design in decks.cards}


def _card(design: Design) -> Iterator[Lever]:
    def edit(**change: int) -> dict[str, Any]:
        # A name may hold dots and quotes, so it goes in as a key and not as part of a path.
        return {"decks.cards": {design.name: change}}

    key, cost = f"decks.cards.{design.name}", design.cost
    yield Lever("card", key, f'"{design.name}" dropped', edit(drop=True))
    for step in _STEPS:
        label = f'"{design.name}" cost from {cost} to {cost + step}'
        yield Lever("card", f"{key}.cost", label, edit(cost=cost + step))
