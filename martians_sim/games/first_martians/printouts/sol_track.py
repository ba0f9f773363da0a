"""The sheet's track of the sols: what comes on each, at any crew size and difficulty."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from martians_sim.games.first_martians.printouts.variants import Variant, Variants
from martians_sim.games.first_martians.scenario.entries import Event
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.report import palette, theme
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import section
from martians_sim.report.layout import NOTHING, Block, Node, cell, cells, space, stack
from martians_sim.report.prose import paragraph
from martians_sim.report.typesetting import widest

_MOST_ACROSS, _FEWEST_ACROSS, _INDENT = 10, 5, 3
_NUMBER, _LINE = theme.Style(11, bold=True), theme.Style(7)
_ROOM_TO_WRITE = 14
_LONG = 300  # characters, from which a space may break over pages


def track(variants: Variants) -> Block:
    sols = range(1, max(mission.sols for mission in variants.missions) + 1)
    notes = [_notes(variants, sol) for sol in sols]

    def node(width: float) -> Node:
        needed = widest(["", *" ".join(notes).split()], _LINE) + 2 * _INDENT
        most = min(_MOST_ACROSS, max(_FEWEST_ACROSS, width // needed))
        across = math.ceil(len(sols) / math.ceil(len(sols) / most))
        each = width / max(across, _FEWEST_ACROSS)
        spaces = [_space(sol, notes[sol - 1], each - 2 * _INDENT) for sol in sols]
        spaces += [cell(NOTHING, palette.WASH)] * (-len(sols) % across)
        rows = [spaces[first : first + across] for first in range(0, len(sols), across)]
        return cells(
            [each] * across, rows, is_boxed=True, rule=palette.MUTED, indent=_INDENT, padding=2
        )

    has_regulars = any(_is_every_sol(event) for each in variants.missions for event in each.events)
    note = "Write in what falls due later." + " Check the events of every sol too." * has_regulars
    return stack(section("Sols", note), space(2), node, space(2))


def _space(sol: int, notes: str, width: float) -> Node:
    body = stack(paragraph(str(sol), _NUMBER), paragraph(notes, _LINE), space(_ROOM_TO_WRITE))
    return cell(body(width), is_long=len(notes) > _LONG)


def _notes(variants: Variants, sol: int) -> str:
    playing = [variant for variant in variants.playable if sol <= variant.mission.sols]
    only = variants.where(playing, variants.playable)
    lines = (_merged(variants, playing, sol, kind) for kind in (_events, _deadlines))
    return "\n".join([italic(only and f"Only: {only}"), *chain(*lines)])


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
        if event.later and sol - event.delay in event.sols and event.chance != 0:
            yield f"{event.name}: what was left open on sol {sol - event.delay}"
    for event in mission.events:
        first, last = event.at_least.get("sol", 1), event.at_most.get("sol", sol)
        is_due = sol in (event.sols or [sol]) and first <= sol <= last and event.chance != 0
        if is_due and not _is_every_sol(event):
            yield event.name + _qualifiers(event)


def _is_every_sol(event: Event) -> bool:
    return not (event.sol or event.at_least.get("sol", 1) > 1 or "sol" in event.at_most)


def _qualifiers(event: Event) -> str:
    levels = {*event.at_least, *event.at_most} - {"sol"}
    others = event.model_copy(update={"at_least": {}, "at_most": {}})
    qualifiers = [
        *["check"] * bool(levels or others.has_conditions or event.times),
        *["roll"] * (event.chance not in (None, 1)),
    ]
    return f" ({', '.join(qualifiers)})" if qualifiers else ""


def _deadlines(mission: Mission, sol: int) -> Iterator[str]:
    yield from (
        f"{strong('Due:', 'flag')} {goal.name}" for goal in mission.objectives if goal.by_sol == sol
    )
    if sol == mission.sols:
        yield strong("Last sol")
