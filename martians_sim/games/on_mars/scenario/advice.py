"""Warnings about entries that are legal, but probably mistakes."""

from collections.abc import Iterator

from martians_sim.files.validation import Finding
from martians_sim.games.on_mars.referee.events import follow
from martians_sim.games.on_mars.referee.scoring import final_scorings
from martians_sim.games.on_mars.rules.final import FinalScoring
from martians_sim.games.on_mars.rules.state import Colony, Company
from martians_sim.games.on_mars.scenario.model import OnMarsSpec, Player, Record
from martians_sim.words import counted


def advise(spec: OnMarsSpec) -> Iterator[Finding]:
    if spec.target:
        yield Finding(("target",), "has no effect: On Mars is refereed, not simulated.")
    if (record := spec.record) is None:
        return
    yield from _set_up(record, spec.rules.missions.in_play)
    colony = follow(record, spec.rules)
    for seat, final in enumerate(final_scorings(record, colony)):
        typed, company = record.players[seat], colony.companies[seat]
        if typed.has_holdings:
            for key, message in (
                *_left_out(colony, typed, final),
                *_crystals(colony, company, typed, final),
            ):
                yield Finding(("record", "players", seat, key), f"is left out, so {message}")


def _set_up(record: Record, in_play: int) -> Iterator[Finding]:
    if record.events and len(record.missions) < in_play:
        message = (
            f"lists {len(record.missions)} of the game's {in_play} Missions, so the end may be "
            "found too late. [OM-11]"
        )
        yield Finding(("record", "missions"), message)


def _left_out(colony: Colony, typed: Player, final: FinalScoring) -> Iterator[tuple[str, str]]:
    """Warn of missing keys whose default changes the score and is seldom right."""
    held = final.held
    if typed.op is None and not colony.round:
        yield "op", f"{held.name} has 0 OP before final scoring."
    if typed.colonists is None:
        yield "colonists", f"{held.name} houses nobody."
    if typed.tech is None:
        yield "tech", f"{held.name} has one Tech tile, in column {held.tech[0]}."
    is_guessed = typed.shelters is None and "shelter" not in colony.recorded
    if is_guessed and final.housed < held.colonists.coming_home:
        shelters = counted(held.shelters, "Shelter")
        yield "shelters", f"{held.name} has {shelters}, and houses only {final.housed}."


def _crystals(
    colony: Colony, company: Company, typed: Player, final: FinalScoring
) -> Iterator[tuple[str, str]]:
    name = typed.name
    if final.crystals_lost and typed.ships_taken is None and "ship" not in colony.recorded:
        lost = counted(final.crystals_lost, "waiting Crystal")
        yield "ships_taken", f"{name}'s Depot holds {final.banked}, and loses {lost}."
    if not colony.round or "crystal" in colony.recorded:
        return
    if typed.crystals is None:
        yield "crystals", f"{name} is taken to have spent none all game."
    elif company.waiting and typed.waiting is None:
        waiting = counted(company.waiting, "Crystal")
        yield (
            "waiting",
            f"{name}'s crystals must include the {waiting} that the events leave waiting.",
        )
