"""Caveats for the parts of a result that depend on an assumption or only on a fan engine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from martians_sim.games.on_mars.rules.final import FinalScoring
from martians_sim.games.on_mars.rules.state import Colony
from martians_sim.games.scoresheet import Score
from martians_sim.words import listed


@dataclass(frozen=True)
class Caveat:
    rules: Sequence[str]
    text: str
    basis: str = "assumed"

    def __str__(self) -> str:
        return f"{self.text} [{', '.join(self.rules)}]"


def caveats(
    colony: Colony, finals: Sequence[FinalScoring], scores: Sequence[Score]
) -> Iterator[Caveat]:
    """Yield the caveats that affect this result."""
    yield from _fan_tables(finals)
    if colony.scored_in_last_round:
        yield Caveat(["OM-15"], "We assume that the last round scores like any other.")
    if few := [final.held.name for final in finals if final.housing_basis == "OM-20"]:
        text = f"We assume the OP for housing only 1 or 2 Colonists, which count for {listed(few)}."
        yield Caveat(["OM-20"], f"{text} If your board differs, set rules.housing.")
    if finals:
        yield from (Caveat(["OM-28"], text) for text in _final_assumptions(finals, scores))


def _fan_tables(finals: Sequence[FinalScoring]) -> Iterator[Caveat]:
    tables = (
        ("OM-19", "Colonists", "rules.housing", [f.housing_basis == "OM-19" for f in finals]),
        ("OM-22", "Tech", "rules.tech", [f.has_usual_tech for f in finals]),
        ("OM-26", "Contracts", "rules.contracts", [f.has_usual_contract for f in finals]),
    )
    if used := [(rule, line, key) for rule, line, key, players in tables if any(players)]:
        rules, lines, keys = zip(*used, strict=True)
        text = f"Only a fan engine gives the OP for {listed(lines)}."
        yield Caveat(rules, f"{text} If your copy differs, set {listed(keys, 'or')}.", "fan engine")


def _final_assumptions(finals: Sequence[FinalScoring], scores: Sequence[Score]) -> Iterator[str]:
    if full := [final.held.name for final in finals if final.crystals_lost]:
        yield f"We assume that a full Depot loses Crystals at the end too, as for {listed(full)}."
    totals = [score.total for score in scores]
    if totals.count(max(totals)) > 1:
        yield "We assume that the Crystals which break a tie are those left after deliveries."
    if min(totals) < 0:
        yield "We assume that a total can be negative."
