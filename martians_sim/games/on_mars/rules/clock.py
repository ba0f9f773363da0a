"""Turns, phases and rounds: the colony level, the countdown and the end of the game."""

from martians_sim.games.on_mars.referee.notation import EventError
from martians_sim.games.on_mars.rules.state import Colony, Company, Phase, Source
from martians_sim.games.on_mars.scenario.values import MOST
from martians_sim.words import counted


def start_turn(colony: Colony, company: Company) -> None:
    if company.last_turn == colony.round:
        if colony.is_last_round:
            raise EventError(
                f"{company.name} has had their turn in round {colony.round}, the last. [OM-14]"
            )
        raise EventError(
            f'{company.name} has had their turn in round {colony.round}. Is a "round" or '
            '"shuttle" missing before this? [OM-1]'
        )
    company.last_turn = colony.round
    if company.waiting:
        _bank_crystals(colony, company)


def _bank_crystals(colony: Colony, company: Company) -> None:
    offered = company.depot + company.waiting
    company.depot = min(offered, colony.rules.depot_room(company.done["ship"]))
    text = f"{company.name} moves {counted(company.waiting, 'waiting Crystal')} to the Depot"
    if "crystal" in colony.recorded:
        text += f", which now holds {company.depot}"
        text += f": {offered - company.depot} lost" if offered > company.depot else ""
    colony.tell(f"{text}.", "OM-12")
    company.waiting = 0


def end_turn(colony: Colony) -> None:
    rules = colony.rules
    if colony.level >= rules.top_level or min(colony.rows.values()) <= colony.level:
        return
    before = colony.remaining
    colony.level += 1
    colony.tell(f"The colony reaches level {colony.level}.", "OM-7")
    if colony.level in rules.progress_levels:
        for company in colony.companies:
            cubes = len(company.cubes)
            points = rules.progress_points(cubes)
            colony.award(company, Source.LEVELS, points)
            colony.tell(f"{company.name} scores {points} OP for {counted(cubes, 'cube')}.", "OM-8")
    tell_countdown(colony, before)


def tell_countdown(colony: Colony, before: int) -> None:
    if colony.remaining < before:
        colony.tell(f"The countdown drops to {colony.remaining}.", "OM-13")


def close_colonization(colony: Colony) -> None:
    if colony.phase is not Phase.COLONIZATION:
        return
    # A turn that the record leaves out was still taken.
    for company in colony.yet_to_play:
        start_turn(colony, company)
        end_turn(colony)
    if colony.is_last_round:
        colony.tell("The game ends, with no Shuttle phase.", "OM-14")
        colony.phase = Phase.OVER
        return
    if colony.remaining == 0:
        colony.triggered_in = colony.round
        colony.tell(f"The end is triggered: round {colony.round + 1} is the last.", "OM-14")
    colony.phase = Phase.SHUTTLE


def go_to_round(colony: Colony, number: int) -> None:
    if number <= colony.round:
        raise EventError(f"the next round is {colony.round + 1}, not {number}. [OM-1]")
    if number > MOST:
        raise EventError(f"round {number} is past the limit of {MOST}.")
    while colony.round < number:
        close_colonization(colony)
        refuse_if_over(colony)
        colony.round += 1
        colony.phase = Phase.COLONIZATION


def go_to_shuttle(colony: Colony) -> None:
    if colony.is_last_round:
        raise EventError(f"round {colony.round} is the last, and has no Shuttle phase. [OM-14]")
    if colony.phase is Phase.SHUTTLE:
        raise EventError(f"round {colony.round} has only one Shuttle phase. [OM-1]")
    close_colonization(colony)


def go_to_end(colony: Colony) -> None:
    close_colonization(colony)
    trigger = colony.trigger_round
    if trigger is None:
        raise EventError(
            f"the game cannot end: the countdown is at {colony.remaining}, with "
            f"{counted(colony.missions_done, 'Mission')} complete at colony level {colony.level}. "
            "Is an event missing? [OM-13]"
        )
    if colony.round <= trigger:
        go_to_round(colony, trigger + 1)
        close_colonization(colony)


def refuse_if_over(colony: Colony) -> None:
    if colony.phase is Phase.OVER:
        raise EventError(
            f"comes after the game's end. That was triggered in round {colony.triggered_in}, so "
            f"round {colony.round} was the last. [OM-14]"
        )
