"""The interface for a game's campaigns, which are series of its missions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from martians_sim.games.protocol import Cooperative, S
from martians_sim.words import Passage, in_runs

if TYPE_CHECKING:
    from martians_sim.report.cards import Deck, Front

T = TypeVar("T")

MISSIONS = ("campaign", "missions")
"""The list of a campaign's missions. Its first key marks a file as a campaign."""


class CampaignFormat(Cooperative[S]):
    """To the pipeline, a campaign is one more scenario, and each of its missions is a round."""

    missions: Cooperative[Any]
    """The format of one mission."""
    entry_keys: frozenset[str]
    """The keys of an entry in the list that are its own. Any other is its mission's."""
    most_missions: int
    round_name = "mission"


def each_once(
    by_mission: Sequence[Iterable[T]],
    name: Callable[[T], Hashable] = lambda _: None,
    content: Callable[[T], Hashable] = repr,
) -> list[tuple[T, str]]:
    """Each distinct item with the missions that have it: `missions 1 and 3`, or "" for all.

    Items of the same name stand together.
    """
    found: dict[Hashable, dict[Hashable, tuple[T, dict[int, None]]]] = {}
    for number, items in enumerate(by_mission, 1):
        for item in items:
            forms = found.setdefault(name(item), {})
            forms.setdefault(content(item), (item, {}))[1][number] = None
    return [
        (item, in_runs("mission", numbers) * (len(numbers) < len(by_mission)))
        for forms in found.values()
        for item, numbers in forms.values()
    ]


def merged_decks(by_mission: Sequence[Sequence[Deck]]) -> list[Deck]:
    """The decks of all the missions. A card that some lack names those that have it."""
    decks = {deck.name: deck for each in by_mission for deck in each}
    return [
        replace(
            deck,
            fronts=_merged(
                [[f for d in each if d.name == name for f in d.fronts] for each in by_mission]
            ),
        )
        for name, deck in decks.items()
    ]


def _merged(by_mission: Sequence[Sequence[Front]]) -> list[Front]:
    """Each copy counts by itself, since missions may have the same card in different numbers."""
    copies = [
        [(replace(front, copies=1), copy) for front in fronts for copy in range(front.copies)]
        for fronts in by_mission
    ]
    merged: list[Front] = []
    for (front, _), missions in each_once(copies, lambda each: each[0].name):
        card = replace(
            front, rules=[*front.rules, *[Passage(f"For {missions}", "")] * bool(missions)]
        )
        if merged and replace(merged[-1], copies=1) == card:
            card = replace(card, copies=merged.pop().copies + 1)
        merged.append(card)
    return merged
