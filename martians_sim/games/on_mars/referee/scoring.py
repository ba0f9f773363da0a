"""Builds the score sheet of a valid record: the OP gained in play, then final scoring."""

from collections.abc import Iterator, Sequence

from martians_sim.games.on_mars.referee.events import follow
from martians_sim.games.on_mars.referee.standing import course, standing, unfinished
from martians_sim.games.on_mars.rules.caveats import caveats
from martians_sim.games.on_mars.rules.final import FinalScoring
from martians_sim.games.on_mars.rules.holdings import final_holdings
from martians_sim.games.on_mars.rules.state import Colony, Company, Phase, Source
from martians_sim.games.on_mars.scenario.model import Record
from martians_sim.games.on_mars.scenario.values import Rules
from martians_sim.games.scoresheet import Line, Score, Scoresheet
from martians_sim.words import counted, listed


def final_scorings(record: Record, colony: Colony) -> list[FinalScoring]:
    """Each player's final scoring, or an empty list if the record has only events."""
    if record.events and not any(player.has_holdings for player in record.players):
        return []
    return [
        FinalScoring(
            final_holdings(colony, company, typed, record.level), colony.rules, record.advanced
        )
        for company, typed in zip(colony.companies, record.players, strict=True)
    ]


def scoresheet(record: Record, rules: Rules) -> Scoresheet:
    colony = follow(record, rules)
    finals = final_scorings(record, colony)
    if finals:
        scores = [
            _final_score(colony, *each) for each in zip(colony.companies, finals, strict=True)
        ]
    else:
        scores = [_running_score(colony, company) for company in colony.companies]
    notes = list(caveats(colony, finals, scores))
    findings = [*(standing(colony) if record.events else ()), *_deliveries(finals)]
    findings += map(str, notes)
    facts = {
        "course": course(colony) if record.events else None,
        "rests_on": {rule: note.basis for note in notes for rule in note.rules},
    }
    no_winner = _no_winner(record, colony, finals)
    return Scoresheet("OP", scores, no_winner, colony.log, findings, facts)


def _lines_from_play(colony: Colony, company: Company, op: int) -> list[Line]:
    """The lines for OP gained in play: by source if there are events, else the typed total."""
    if not colony.round:
        return [Line("OP so far", op, "")]
    lines = []
    for source, gains in company.gains.items():
        is_rare = source in (Source.BLUEPRINTS, Source.OTHER)
        if not is_rare or any(each.gains[source] for each in colony.companies):
            title, rule = source.value
            detail = " + ".join(map(str, gains)).replace("+ -", "- ") if len(gains) > 1 else ""
            lines.append(Line(title, sum(gains), rule, detail))
    return lines


def _final_score(colony: Colony, company: Company, final: FinalScoring) -> Score:
    lines = [*_lines_from_play(colony, company, final.held.op), *final.lines()]
    return Score(company.name, lines, final.tie_breaks())


def _running_score(colony: Colony, company: Company) -> Score:
    holdings = {"Progress cubes": len(company.cubes), "Crystals waiting": company.waiting}
    if "crystal" in colony.recorded:
        holdings["Crystals in the Depot"] = company.depot
    if "ship" in colony.recorded:
        holdings["Hangar Ships"] = company.hangar
    return Score(company.name, _lines_from_play(colony, company, company.op), holdings=holdings)


def _deliveries(finals: Sequence[FinalScoring]) -> Iterator[str]:
    for final in finals:
        if delivered := final.contracts.delivered:
            items = listed(
                counted(count, "Crystal") if item == "crystal" else f"{count} {item}"
                for item, count in delivered.items()
            )
            yield f"{final.held.name} puts {items} on Contracts at final scoring. [OM-25]"


def _no_winner(record: Record, colony: Colony, finals: Sequence[FinalScoring]) -> str:
    if record.events and colony.phase is not Phase.OVER:
        shown = "as if it ended now" if finals else "those of play so far"
        return f"{unfinished(colony)} The OP are {shown}."
    if blank := [player.name for player in record.players if not player.has_holdings]:
        return f"There is no winner until the final holdings of {listed(blank)} are filled in."
    return ""
