"""What `explain` tries: the main figures a step up and down, and the designer's own cards."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from importlib import resources
from operator import getitem
from typing import Any

from martians_sim.games.protocol import Lever
from martians_sim.games.terraforming_mars.scenario.cards import Corporation, Prelude, Project
from martians_sim.games.terraforming_mars.scenario.model import Decks, Setting

# Each key with its step.
_ALWAYS = {
    "start.tr": 1,
    "start.production": 1,
    "rules.max_temperature": 2,
    "rules.max_oxygen": 1,
    "rules.max_oceans": 1,
    "rules.research_cards": 1,
    "rules.card_cost": 1,
    "rules.plants_per_greenery": 1,
    "rules.heat_per_step": 1,
    "standard_projects.temperature": 1,
    "standard_projects.ocean": 1,
    "standard_projects.greenery": 1,
}
_SOLO = {"generations": 1}
_WITH_RIVALS = {"standard_projects.city": 1, "milestones.vp": 1, "awards.first_vp": 1}
_WITH_PRELUDES = {"start.preludes_kept": 1}
_MC_STEP = 3
"""Less than this on one card is lost in the noise."""


def levers(spec: Setting, in_full: Mapping[str, Any]) -> Iterator[Lever]:
    figures = _ALWAYS | (_SOLO if spec.is_solo else _WITH_RIVALS)
    for key, step in (figures | (_WITH_PRELUDES if spec.preludes else {})).items():
        value: Any = reduce(getitem, key.split("."), in_full)
        yield from _stepped("start" if key.startswith("start.") else "rule", key, key, value, step)
    for (_, deck, _), card in spec.cards():
        if spec.is_used(str(deck)) and card.model_dump() != _bundled().get(card.name):
            yield from _card(f"decks.{deck}.{card.name}", card)


def _stepped(kind: str, key: str, label: str, old: int, step: int) -> Iterator[Lever]:
    for new in (old - step, old + step):
        yield Lever(kind, key, f"{label} from {old} to {new}", {key: new})


def _card(key: str, card: Prelude) -> Iterator[Lever]:
    yield Lever("card", key, f'"{card.name}" dropped', {f"{key}.drop": True})
    if isinstance(card, Project | Corporation):
        figure = "cost" if isinstance(card, Project) else "start_mc"
        label = f'"{card.name}" {figure}'
        yield from _stepped("card", f"{key}.{figure}", label, getattr(card, figure), _MC_STEP)


@cache
def _bundled() -> dict[str, dict[str, Any]]:
    file = resources.files("martians_sim_scenarios") / "terraforming-mars.toml"
    decks = Decks.model_validate(tomllib.loads(file.read_text(encoding="utf-8"))["decks"])
    return {card.name: card.model_dump() for _, deck in decks for card in deck}
