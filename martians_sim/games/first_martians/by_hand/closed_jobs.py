"""The one reason why a job is closed, in a player's words. The rules find the fault."""

from martians_sim.games.first_martians.by_hand.situation import Situation
from martians_sim.games.first_martians.crews.python.jobs import Row
from martians_sim.games.first_martians.rules import board, hub, placing
from martians_sim.games.first_martians.rules.codes import Fault, Work
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.sets import facility_of, has_part
from martians_sim.words import counted

_TAKEN = "already has its pawns"
_NOTHING_LEFT = {
    Work.EXPLORE: "no region is left to explore",
    Work.GATHER: "no sample is left on the map",
    Work.UNBLOCK: "no Blocked token is left on Froggy",
    Work.IMPROVE: "it can go no higher",
}


def work_reason(situation: Situation, ledger: Ledger, row: Row, fault: int) -> str:
    """Words for a fault of `placing.check_work`. Nothing, if it has none of its own."""
    game, rules = situation.game, situation.rules
    action, option = rules.actions[row.action], situation.lowered.options[row.action]
    host = placing.host_of(game, rules, ledger, action)
    match fault:
        case Fault.SHUT_DOWN:
            return _stopped(situation, action.facility)
        case Fault.TOO_OFTEN:
            return _TAKEN if action.per_sol == 1 else f"at most {action.per_sol} tries in a sol"
        case Fault.USED_UP:
            is_done = board.uses_left(game, rules.entries[action.entry]) <= 0
            return "already done" if is_done else _TAKEN
        case Fault.NOT_OPEN | Fault.NO_TILE:
            return _TAKEN
        case Fault.CONDITIONS_UNMET | Fault.CANNOT_PAY:
            return situation.lack(option.task, row.leader, ledger, host)
        case Fault.CANNOT_PAY_FEE:
            name = next(
                name
                for number, name in enumerate(hub.RESOURCES)
                if placing.fee(game, host, number)
                and game.quantities[number] <= ledger.set_aside[number]
            )
            return f"needs 1 {name}, for a broken part of the {situation.terms.facility(host)}"
        case Fault.CANNOT_PLANT:
            farm = rules.traits[action.improves].owner
            is_full = board.empty_greenhouses(game, rules, farm) <= 0
            lack = "an empty greenhouse" if is_full else "an empty slot 1 on the Growth track"
            return _stopped(situation, farm) or f"needs {lack}"
        case Fault.CANNOT_REPAIR if has_part(ledger.parts, row.target):
            return _TAKEN
        case Fault.CANNOT_REPAIR:
            return _stopped(situation, facility_of(row.target)) or "needs a working part to strip"
        case Fault.NOTHING_LEFT if option.work == Work.IMPROVE:
            owner = rules.traits[action.improves].owner
            return _stopped(situation, owner) or _NOTHING_LEFT[option.work]
        case Fault.NOTHING_LEFT:
            return _NOTHING_LEFT.get(option.work, "")
    return ""


def pawns_reason(situation: Situation, ledger: Ledger, row: Row) -> str:
    """Why nobody can be found for work that could be done."""
    game, rules = situation.game, situation.rules
    price = max(1, placing.price_of(game, rules, ledger, row.action))
    if price > ledger.pawns:
        return f"needs {counted(price, 'pawn')}, with {ledger.pawns or 'none'} left"
    if ledger.own_pawns[row.leader] or ledger.machines:
        return "the machines that are left do not serve its colour"
    return f"needs a pawn of {situation.terms.astronaut(row.leader)}"


def _stopped(situation: Situation, facility: int) -> str:
    stoppage = situation.stoppage(situation.lowered.base.keys[facility])
    return stoppage and f"{situation.terms.facility(facility)} is {stoppage}"
