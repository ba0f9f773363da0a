"""The interface for a game's campaigns, which are series of its missions."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from martians_sim.games.protocol import Cooperative, S
from martians_sim.words import in_runs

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
