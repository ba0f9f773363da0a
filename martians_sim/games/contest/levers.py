"""The small changes that `explain` tries in any contest."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import reduce
from importlib import resources
from operator import getitem
from typing import Any

from martians_sim.files.schema import Table
from martians_sim.games.protocol import Lever


def stepped(keys: Mapping[str, Any], key: str, step: int = 1) -> Iterator[Lever]:
    """The figure at a dotted key of `keys`, a step down and a step up."""
    old: Any = reduce(getitem, key.split("."), keys)
    kind = "start" if key.startswith("start.") else "rule"
    for new in (old - step, old + step):
        yield Lever(kind, key, f"{key} from {old} to {new}", {key: new})


def own_cards(decks: Table, base: str, steps: Mapping[str, int]) -> Iterator[Lever]:
    """Each card that is not as in the bundled `base`: dropped, and with its figures stepped."""
    text = (resources.files("martians_sim_scenarios") / f"{base}.toml").read_text(encoding="utf-8")
    bundled = decks.model_validate(tomllib.loads(text)["decks"]).model_dump()
    for deck, cards in decks.model_dump().items():
        for card in cards:
            if card not in bundled[deck]:
                yield from _changed(f"decks.{deck}", card, steps)


def _changed(deck: str, card: Mapping[str, Any], steps: Mapping[str, int]) -> Iterator[Lever]:
    name = card["name"]
    # A name may hold dots and quotes, so it goes in as a key and not as part of a path.
    yield Lever("card", f"{deck}.{name}", f'"{name}" dropped', {deck: {name: {"drop": True}}})
    for figure, step in steps.items():
        if (old := card.get(figure)) is not None:
            for new in (old - step, old + step):
                label = f'"{name}" {figure} from {old} to {new}'
                yield Lever("card", f"{deck}.{name}.{figure}", label, {deck: {name: {figure: new}}})
