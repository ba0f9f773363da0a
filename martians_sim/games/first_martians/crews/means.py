"""Ways to move a quantity: what each takes, how far it goes, and which is cheapest."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import (
    OUT_OF_REACH,
    Means,
    Mind,
    Need,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import has, size, uses_left
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import price_of, work_left
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def effort(mind: Mind, quantity: int, sign: int) -> float:
    return mind.briefing.effort[2 * quantity + (sign < 0)]


@rule
def blocked_effort(game: Game, rules: Rules, mind: Mind, entry: Entry, but: int) -> float:
    """Roughly the pawns that it would take to meet an entry's conditions and pay its cost once."""
    total = 2.0 * size(game.broken & entry.needs_parts)
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        level = mind.level[bound.quantity]
        if bound.quantity == q.SOL:
            total += OUT_OF_REACH if level > bound.high else 0.3 * max(0.0, bound.low - level)
        elif level < bound.low and bound.quantity != but:
            total += (bound.low - level) * _effort_or_wait(mind, bound.quantity, 1)
        elif level > bound.high and bound.quantity != but:
            total += (level - bound.high) * _effort_or_wait(mind, bound.quantity, -1)
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        lacking = cost.amount - mind.level[cost.quantity] + rules.lowest[cost.quantity]
        total += max(0.0, lacking) * _effort_or_wait(mind, cost.quantity, 1)
    return total


@rule
def _effort_or_wait(mind: Mind, quantity: int, sign: int) -> float:
    comes_alone = sign * mind.all_sols[quantity] >= 1 or (sign > 0 and quantity <= q.FOOD)
    return min(effort(mind, quantity, sign), 3.0 if comes_alone else OUT_OF_REACH)


@rule
def tries_for_a_unit(means: Means) -> float:
    """The uses to reckon with for one unit. A long shot is not worth all that it would take."""
    tries = 1 / means.amount
    return min(tries, 1.5 + 0.15 * tries)


@rule
def pawns_for_a_use(game: Game, rules: Rules, mind: Mind, means: Means) -> float:
    if means.action == hub.NONE:
        return 0.5
    price = price_of(game, rules, mind.ledger, means.action)
    return max(0.5, price + 0.7 * rules.actions[means.action].rolls)


@rule
def uses_for_a_gap(
    game: Game, rules: Rules, mind: Mind, wanted: Need, means: Means, gap: float
) -> float:
    """How often a means would be used to close a gap, as far as its limits allow."""
    entry = rules.entries[means.entry]
    uses = float(min(math.ceil(gap / means.amount - 0.01), uses_left(game, entry)))
    if means.action == mind.briefing.plant_action and wanted.quantity == q.PLANTS:
        return min(uses, wanted.deadline - game.sol - hub.GROWTH_SLOTS + 1.0) * (
            wanted.deadline - game.sol >= hub.GROWTH_SLOTS
        )
    if rules.objectives.start <= means.entry < rules.objectives.stop:
        settled = game.objectives_rewarded | game.objectives_missed
        return 0.0 if has(settled, means.entry - rules.objectives.start) else 1.0
    if means.action != hub.NONE and rules.actions[means.action].work in (
        Work.EXPLORE,
        Work.IMPROVE,
    ):
        uses = min(uses, work_left(game, rules, rules.actions[means.action]))
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound, level = rules.bounds[row], mind.level[wanted.quantity]
        if bound.quantity == wanted.quantity:  # a stage, open over part of the way
            room = bound.high - max(level, bound.low)
            if wanted.sign < 0:
                room = min(level, bound.high) - bound.low
            uses = min(uses, room // means.amount + 1)
    return max(0.0, uses)


@rule
def cheapest_means(
    game: Game, rules: Rules, mind: Mind, wanted: Need, gap: float, tried: int
) -> int:
    rows = mind.briefing.means_of[2 * wanted.quantity + (wanted.sign < 0)]
    best, lowest = hub.NONE, 0.0
    for row in range(rows.start, min(rows.stop, rows.start + 62)):
        means = mind.briefing.means[row]
        uses = (
            0.0
            if has(tried, row - rows.start)
            else uses_for_a_gap(game, rules, mind, wanted, means, gap)
        )
        if uses:
            entry = rules.entries[means.entry]
            opening = blocked_effort(game, rules, mind, entry, wanted.quantity)
            each = pawns_for_a_use(game, rules, mind, means)
            for cost in range(entry.cost.start, entry.cost.stop):
                each += rules.amounts[cost].amount * min(
                    effort(mind, rules.amounts[cost].quantity, 1), 1.0
                )
            price = (uses * each + opening) / min(gap, uses * means.amount)
            # Even one that looks shut is better than none: a card or a response may yet open it.
            if best == hub.NONE or price < lowest:
                best, lowest = row, price
    return best
