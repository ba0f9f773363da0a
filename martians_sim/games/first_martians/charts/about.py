"""The last section: how to repeat the run, what it never used, and which rules are guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from martians_sim.games.first_martians.assumptions import Assumption, assumptions
from martians_sim.games.first_martians.charts.outcome import BRIEF
from martians_sim.games.first_martians.results import Results
from martians_sim.games.first_martians.verdict import verdict
from martians_sim.games.protocol import Batch, GroupRange
from martians_sim.report import palette, theme
from martians_sim.report.layout import Block, space, stack
from martians_sim.report.prose import heading, paragraph, subheading
from martians_sim.report.tables import Cell, Column, table

_BASES = {
    "assumed": ("Assumed rules in force", "No source gives these. They are our stand-ins."),
    "reported": ("Reported rules in force", "These come from players' summaries, not from print."),
}
_CHANGED = replace(theme.LABEL, colour=palette.ACCENT, bold=True)


def section(results: Results) -> Iterator[Block]:
    yield from the_run(results.batch, results.typical_loss, "Games")
    yield subheading("What went unused")
    actions = "" if results.unused("actions") else ", and every action was taken"
    for remark in verdict(results).remarks or [f"Every event and card came up{actions}."]:
        yield paragraph(remark, after=1)
    yield space(12)
    yield from rules_in_force(assumptions(results.mission, results.batch.crew))


def the_run(batch: Batch[Any], example: int | None, games: str) -> Iterator[Block]:
    yield heading("About this run")
    columns = [Column(share=1, style=theme.STRONG), Column(share=5)]
    facts = _facts(batch, example, games)
    yield table(columns, [(name, fact) for name, fact in facts.items() if fact])


def rules_in_force(
    in_force: Sequence[Assumption], keys: str = "Key under [rules]"
) -> Iterator[Block]:
    for basis, words in _BASES.items():
        yield _rules(words, [rule for rule in in_force if rule.basis == basis], keys)
    yield paragraph(
        "A 95% interval covers the luck of the games and of rehearsal, not the gap between a "
        "simulated crew and real players. martians-sim is unofficial, and not endorsed by "
        "Portal Games.",
        theme.CAPTION,
    )


def _facts(batch: Batch[Any], example: int | None, games: str) -> dict[str, str]:
    return {
        "Scenario": batch.spec.text if len(batch.spec.text) > BRIEF else "",
        "Variant": batch.variant or "None: the scenario as written",
        games: f"{batch.tallies.games:,}, from seed {batch.seed}",
        "Crew": batch.crew,
        "Groups": _groups(batch.tallies.group_range),
        "Typical loss": f"Game {example}" if example else "",
        "Versions": "martians-sim {martians_sim}, First Martians rules version {rules}".format_map(
            batch.versions
        ),
    }


def _groups(groups: GroupRange | None) -> str:
    if groups is None:
        return ""
    if groups.count == 1:
        return "1, so the intervals allow for much that another group might do differently."
    rates = f"from {groups.lowest:.0%} to {groups.highest:.0%}"
    return f"{groups.count}, each with its own rehearsal. They won {rates} of their games."


def _rules(words: tuple[str, str], rules: list[Assumption], keys: str) -> Block:
    columns = [
        Column("Rule", 1, style=replace(theme.LABEL, colour=palette.MUTED)),
        Column("As played", 12, style=theme.LABEL),
        Column(keys, 4.4, style=theme.CAPTION),
    ]
    rows = [(rule.rule, _as_played(rule), rule.key) for rule in rules]
    return stack(subheading(*words), table(columns, rows, padding=1.2))


def _as_played(rule: Assumption) -> Cell:
    return [(f"{rule.text} (Changed by this scenario.)", _CHANGED)] if rule.changed else rule.text
