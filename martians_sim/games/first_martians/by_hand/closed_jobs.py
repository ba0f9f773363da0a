"""The one reason why a job is closed, in a player's words. The rules find the fault."""

from typing import cast

from martians_sim.games.first_martians.by_hand.situation import Situation
from martians_sim.games.first_martians.crews.python.jobs import Row
from martians_sim.games.first_martians.rules import board, hub, placing, state
from martians_sim.games.first_martians.rules.codes import Fault, Work
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.sets import facility_of, has, has_part
from martians_sim.words import counted

_TAKEN = "already has its pawns"


def work_reason(situation: Situation, ledger: Ledger, row: Row, fault: int) -> str:
    """Words for a fault of `check_work` or `check_trail`. Nothing, if it has none of its own."""
    game, rules = situation.game, situation.rules
    action, option = rules.actions[row.action], situation.lowered.options[row.action]
    host = placing.host_of(game, rules, ledger, action)
    match fault:
        case Fault.SHUT_DOWN:
            return _stopped(situation, action.facility)
        case Fault.TOO_OFTEN:
            return _TAKEN if action.per_sol == 1 else f"at most {action.per_sol} tries in a sol"
        case Fault.USED_UP:
            return "already done" if situation.is_spent(row.action) else _TAKEN
        case Fault.NOT_OPEN | Fault.NO_TILE:
            return _TAKEN
        case Fault.CONDITIONS_UNMET if option.installs and situation.is_spent(row.action):
            return "already installed"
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
    return _target_reason(situation, row, fault)


def _target_reason(situation: Situation, row: Row, fault: int) -> str:
    action, option = situation.rules.actions[row.action], situation.lowered.options[row.action]
    match fault, option.work:
        case Fault.NOTHING_LEFT, Work.IMPROVE:
            owner = situation.rules.traits[action.improves].owner
            return _stopped(situation, owner) or "it can go no higher"
        case Fault.NOTHING_LEFT, Work.UNBLOCK:
            return f"no Blocked token is left on {hub.ROVERS[option.unblocks]}"
        case Fault.NOTHING_LEFT, Work.GATHER:
            return f"no sample{option.option and f' of {option.option}'} is left on the map"
        case Fault.NOTHING_LEFT, Work.EXPLORE:
            return "no region is left to explore"
        case Fault.WRONG_SPACE, Work.GATHER if row.space == hub.NONE:
            return "no sample lies on an explored tile"
        case Fault.WRONG_SPACE, Work.EXPLORE | Work.GATHER:
            return _TAKEN
        case Fault.WRONG_SPACE, _:
            return f"needs {option.task.at} explored"
        case Fault.NO_TRAIL, _:
            return _no_trail(situation, row.space)
    return ""


def _no_trail(situation: Situation, space: int) -> str:
    spaces = situation.drafter.map.spaces
    reached = (spaces[n] for n in situation.drafter.trails if spaces[n].is_explored)
    if any(seen.space.touches(spaces[space].space) for seen in reached):
        return "no trail leads there, since a cliff is in the way"
    return "no trail leads there yet, over explored tiles"


def pawns_reason(situation: Situation, ledger: Ledger, row: Row) -> str:
    """Why nobody can be found for work that could be done."""
    game, rules = situation.game, situation.rules
    action = rules.actions[row.action]
    rovers = [rover for rover in (hub.FROGGY, hub.SCORPIO) if has(action.rovers, rover)]
    if rovers and all(has(ledger.rovers, rover) for rover in rovers):
        why = {True: "has a Blocked token", False: "is on another job"}
        each = (f"{hub.ROVERS[n]}, which {why[game.blocked_tokens[n] > 0]}" for n in rovers)
        return f"needs {', or '.join(each)}"
    price = max(1, placing.price_of(game, rules, ledger, cast(state.Job, row)))
    if price > ledger.pawns:
        return f"needs {counted(price, 'pawn')}, with {ledger.pawns or 'none'} left"
    if ledger.own_pawns[row.leader] or ledger.machines:
        return "the machines that are left do not serve its colour"
    return f"needs a pawn of {situation.terms.astronaut(row.leader)}"


def _stopped(situation: Situation, facility: int) -> str:
    stoppage = situation.stoppage(situation.lowered.base.keys[facility])
    return stoppage and f"{situation.terms.facility(facility)} is {stoppage}"
