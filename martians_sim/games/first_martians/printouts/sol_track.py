"""The sheet's track of the sols: what comes on each, at any crew size and difficulty."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from martians_sim.games.first_martians.printouts.variants import Variant, Variants
from martians_sim.games.first_martians.scenario.entries import Event
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.report import palette, theme
from martians_sim.report.layout import Block
from martians_sim.report.prose import heading
from martians_sim.report.tables import Cell, Column, table

_INTRODUCTION = (
    "Each sol has the Event, Morale, Production, Action, Malfunction and Clean-up phases. In the "
    "Event phase, end the changes that have run out, move a random malfunction track up by 1, and "
    "resolve what falls due from earlier sols. Then go through these events, and last draw from "
    "the event deck, if there is one. “Check” marks an event that has conditions, and “roll” one "
    "that comes by chance."
)
_COLUMNS = [
    Column("Sol", 1.5, style=theme.STRONG),
    Column("Events, in order", 7.5),
    Column("At Clean-up", 4.2),
    Column("Write in what falls due", 4.8),
]
_ASIDE = replace(theme.BODY, colour=palette.MUTED)


def section(variants: Variants) -> Iterator[Block]:
    rows: list[Sequence[Cell]] = []
    first_with: dict[tuple[str, ...], int] = {}
    for sol in range(1, max(mission.sols for mission in variants.missions) + 1):
        playing = [variant for variant in variants.playable if sol <= variant.mission.sols]
        events = _merged(variants, playing, sol, _events)
        alike = first_with.setdefault(tuple(events), sol)
        cell = [(words, theme.BODY) for words in events]
        if alike < sol and len(events) > 1:
            cell = [(f"As on sol {alike}.", _ASIDE)]
        if only := variants.where(playing, variants.playable):
            cell.insert(0, (f"This sol is played only in some games: {only}.", _ASIDE))
        ends = "\n".join(_merged(variants, playing, sol, _deadlines))
        rows.append((f"☐ {sol}", cell or "–", ends, ""))
    yield heading("Sol by sol", _INTRODUCTION)
    yield table(_COLUMNS, rows, padding=5)


def _merged(
    variants: Variants,
    playing: Sequence[Variant],
    sol: int,
    lines_of: Callable[[Mission, int], Iterator[str]],
) -> list[str]:
    """Every variant's lines in their order, each marked if it does not hold for all."""
    merged: list[str] = []
    holders = defaultdict(list)
    for variant in playing:
        previous = None
        for line in lines_of(variant.mission, sol):
            if line not in holders:
                merged.insert(merged.index(previous) + 1 if previous else 0, line)
            holders[line].append(variant)
            previous = line
    return [
        line + (where and f" [{where}]")
        for line in merged
        for where in [variants.where(holders[line], playing)]
    ]


def _events(mission: Mission, sol: int) -> Iterator[str]:
    for event in mission.events:
        if event.later and event.sol and event.sol + event.delay == sol and event.chance != 0:
            yield f"{event.name}: what was left open on sol {event.sol}"
    for event in mission.events:
        first, last = event.at_least.get("sol", 1), event.at_most.get("sol", sol)
        if event.sol in (None, sol) and first <= sol <= last and event.chance != 0:
            yield event.name + _qualifiers(event)


def _qualifiers(event: Event) -> str:
    levels = {*event.at_least, *event.at_most} - {"sol"}
    qualifiers = [
        *["check"] * bool(levels or event.working or event.repaired),
        *["roll"] * (event.chance not in (None, 1)),
        *[f"at most {event.times} in a game"] * bool(event.times),
    ]
    return f" ({', '.join(qualifiers)})" if qualifiers else ""


def _deadlines(mission: Mission, sol: int) -> Iterator[str]:
    yield from (f"Due: {goal.name}" for goal in mission.objectives if goal.by_sol == sol)
    if sol == mission.sols:
        yield "The game ends"
