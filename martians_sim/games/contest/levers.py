"""The small changes that `explain` tries in any contest."""

from collections.abc import Iterator, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.protocol import Lever


def step_levers(keys: Mapping[str, Any], key: str, step: int = 1) -> Iterator[Lever]:
    """Two levers, which lower and raise the number at the dotted `key` of `keys` by `step`."""
    old: Any = reduce(getitem, key.split("."), keys)
    kind = "start" if key.startswith("start.") else "rule"
    for new in (old - step, old + step):
        yield Lever(kind, key, f"{key} from {old} to {new}", {key: new})


def own_cards(spec: ContestSpec, steps: Mapping[str, int]) -> Iterator[Lever]:
    """Levers that drop each of the designer's own cards, or change its numbers by `steps`."""
    for deck, card in spec.own_cards():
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
