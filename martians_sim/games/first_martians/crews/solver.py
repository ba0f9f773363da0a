"""Solving a mission's sequences once, by the real rules, for the crews to look up in play.

Regression prices quantities, and so cannot order the steps of a maze. This searches breadth first
through every combination of the mission's own actions, on a copy of the game without its chance.
The planner places the pawns that those leave over. Positions that agree in all that the win depends
on are one, and from each that can be won the quickest orders are kept.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes, step
from martians_sim.compiled.luck import mix
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import TICKS, Clock, Phase
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.context import Context
from martians_sim.games.first_martians.crews.deciding import Deciding
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.mission import easiest_route
from martians_sim.games.first_martians.crews.planner import can_be_sure
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.placing import enter, open_ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

LIMITS = (6000, 60_000, 600_000)
"""The plans that one search may try. Each is used only if the last was too few."""
_WIDEST = 40_000  # plans in one sol, which bounds the memory
_SOL = 10_000  # in the cost of a line, where a pawn counts 1 and a wound 3
Orders = tuple[tuple[int, int], ...]  # actions, each with its leader or NONE


class Solution(NamedTuple):
    """The orders for each position from which a win was found, by its key."""

    keys: NDArray[np.float64]
    jobs: NDArray[np.void]
    counts: Indexes
    gave_up: bool = False
    """It found no win, and did not try everything."""


@step
def _can_add(game: Game, rules: Rules, ctx: Context) -> bool:
    """Whether the job after a game's last could join them."""
    open_ledger(game, rules, ctx.ledger)
    for number in range(game.job_count):
        enter(game, rules, ctx.ledger, game.jobs[number])
    return can_be_sure(game, rules, ctx.ledger, game.jobs[game.job_count])


@step
def _estimate(game: Game, rules: Rules, ctx: Context) -> bool:
    """Put a guess of the pawns that the win still takes in `progress`."""
    take_stock(game, rules, ctx)
    game.progress = easiest_route(game, rules, ctx)[1]
    return False


@step
def _identify(game: Game, rules: Rules, ctx: Context) -> bool:
    """Put a hash of all that the win depends on in `progress`, which holds 53 bits."""
    take_stock(game, rules, ctx)
    domain = ctx.domain
    key = mix(mix(min(game.sol, domain.last_date), game.objectives_met), game.objectives_missed)
    key = mix(key, game.explored_spaces)
    for row in range(domain.relevant.start, domain.relevant.stop):
        key = mix(key, int(ctx.variables[domain.lists[row]].level) + limits.AMOUNT)
    for slot in range(limits.LIMITED):
        if game.times_used[slot]:
            key = mix(key, slot + limits.LIMITED * game.times_used[slot])
    game.progress = 1 + (key >> 11)
    return False


def keys_of(cohort: Cohort, among: Indexes, crew: Deciding) -> NDArray[np.float64]:
    """The key of each game's position, which is 0 once the game has ended."""
    cohort.games.column("progress")[among] = 0
    _identify(cohort.games, among, cohort.rules, crew.ctx)
    return cohort.games.column("progress")[among]


class _Unplanned(Deciding):
    """Leaves the plan to the search."""

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question is not Question.PLAN:
            super().answer(question, cohort, among)


class Solver:
    """Only for missions whose counters move both ways or in a cycle, or that have no chance."""

    def __init__(self, domain: Domain) -> None:
        self._domain, self._solve = domain, cache(self._solution)
        self._rules, row = (rules := domain.lowered.rules.copy()), rules.array[0]
        for deck in (*domain.gains.unbidden, hub.ADVENTURE_DECK):
            row["decks"][deck]["stop"] = row["decks"][deck]["start"]
        for field in ("chance", "later_chance"):
            row["entries"][field] = row["entries"][field] >= 1
        self._has_chance = rules.as_bytes() != domain.lowered.rules.as_bytes() or row["has_map"]
        row["dice"] = [6, 0, 0] * len(hub.DICE)

        needs, operators = domain.needs, domain.operators
        by_chance = {t.way // 2 for e in operators.expected if e.chance < 1 for t in e.effects}
        steady = {way for way in needs.counters if way // 2 not in by_chance | domain.drifting}
        self._is_circular = needs.has_cycle or any(way ^ 1 in steady for way in steady)
        gains = (gain for each in operators.actions for gain in domain.gains.of_entry[each.entry])
        is_drawn = any(gain.chance < 1 and 2 * gain.variable in needs.counters for gain in gains)
        is_orderly = self._is_circular or not self._has_chance
        self._can_help = bool(needs.orders) and is_orderly and not is_drawn

    def solution(self, policies: Policies, policy: int = 0) -> Solution | None:
        """The solution under a playbook's barred actions and route, or None if none is needed."""
        if not (self._can_help and policies.foresight):
            return None
        is_barred = policies.advice[policy, :, 0]
        orders = (each for each in self._domain.needs.orders if not is_barred[each[0]])
        return self._solve(tuple(orders), int(policies.routes[policy]))

    def _solution(self, orders: Orders, route: int) -> Solution | None:
        domain, barred = self._domain, {*self._domain.needs.orders} - {*orders}
        policies = domain.policies(BY_THE_BOOK)._replace(routes=np.array([route]))
        policies.advice[0, [action for action, _ in barred], 0] = True
        if not self._is_circular:
            Clock(cohort := self._dealt(), Deciding(domain, policies)).run()
            if cohort.games[0].outcome not in (Outcome.TIMEOUT, Outcome.FAILED):
                return None
        crew = _Unplanned(domain, policies)
        crew.ctx.column("takes_orders")[0] = True
        for limit in LIMITS[: 1 if barred else 2 if self._has_chance else 3]:
            width = min(limit // domain.lowered.mission.sols, _WIDEST)
            if not ((found := self._search(crew, orders, route, width)) and found.gave_up):
                break
        return found

    def _dealt(self) -> Cohort:
        return Cohort(Cohort.dealt(self._domain.lowered, 0, 0, 1).games, self._rules.copy())

    def _search(self, crew: Deciding, orders: Orders, route: int, width: int) -> Solution | None:
        """A beam search: each sol tries `width` plans, for the positions that look nearest."""
        cohort = self._dealt()
        Clock(cohort, crew).run(ticks=1 if self._rules[0].starts_planning else Phase.ACTION)
        games, keys = cohort.games.copies(cohort.live), keys_of(cohort, cohort.live, crew)
        seen, moves, is_cut = keys, [], False
        while len(games):
            games, parents = self._plans(games, crew, orders, width + 1)
            cohort, column = Cohort(games, cohort.rules), games.column
            everyone, is_cut = cohort.live, is_cut or len(games) > width
            jobs, counts = column("jobs").copy(), column("job_count").astype(int)
            is_placed = np.arange(jobs.shape[1]) < counts[:, None]
            costs = _SOL + (jobs["pawns"] * is_placed).sum(axis=1)
            column("answer")[:], wounds = 1, column("wounds").sum(axis=1)
            Deciding.answer(crew, Question.PLAN, cohort, everyone)
            Clock(cohort, crew).run(int(games[0].sol), Phase.ACTION, TICKS)

            costs += 3 * (column("wounds").sum(axis=1) - wounds)
            is_won = (column("outcome") == Outcome.WON) & ((column("route") == route) | (route < 0))
            reached = keys_of(cohort, everyone, crew)
            kept = np.flatnonzero(is_won | (reached > 0))
            moves.append([each[kept] for each in (keys[parents], reached, costs, jobs, counts)])
            if is_won.any() and (is_cut or not self._has_chance):
                break
            fresh = np.argsort(costs, kind="stable")
            fresh = fresh[(reached[fresh] > 0) & ~np.isin(reached[fresh], seen)]
            fresh = fresh[np.unique(reached[fresh], return_index=True)[1]]
            cohort.apply(_estimate, fresh, crew.ctx)
            fresh = fresh[np.lexsort((costs[fresh], column("progress")[fresh]))]
            games, keys, seen = games.copies(fresh), reached[fresh], np.append(seen, reached[fresh])
        found = _quickest(*map(np.concatenate, zip(*moves, strict=True))) if moves else None
        return found and found._replace(gave_up=is_cut and not len(found.keys))

    def _plans(
        self, games: Records[Game], crew: Deciding, orders: Orders, most: int
    ) -> tuple[Records[Game], Indexes]:
        """A copy of each game for every set of orders that is legal in it, and whose copy it is."""
        parents = np.arange(len(games))
        for action, seat in orders:
            able = np.arange(len(games))
            while len(able := able[games.column("job_count")[able] < limits.JOBS]):
                jobs, last = games.column("jobs"), (able, games.column("job_count")[able])
                jobs["action"][last], jobs["leader"][last] = action, seat
                if not len(legal := _can_add(games, able, self._rules, crew.ctx)):
                    break
                sources = np.concatenate([np.arange(len(games)), legal])
                kept = np.argsort(parents[sources], kind="stable")[:most]
                able = np.flatnonzero(kept >= len(games))
                games, parents = games.copies(sources[kept]), parents[sources[kept]]
                games.column("job_count")[able] += 1
        return games, parents


def _quickest(*moves: NDArray[Any]) -> Solution:
    """Bellman and Ford's shortest paths to the win, whose key is 0."""
    sources, targets, costs, jobs, counts = moves
    keys, numbers = np.unique(np.concatenate([[0], sources, targets]), return_inverse=True)
    (starts, ends), to_go = np.split(numbers[1:], 2), np.where(keys == 0, 0, np.inf)
    while (is_better := (totals := costs + to_go[ends]) < to_go[starts]).any():
        np.minimum.at(to_go, starts[is_better], totals[is_better])
    best = np.flatnonzero((totals == to_go[starts]) & (totals < np.inf))
    best = best[np.unique(sources[best], return_index=True)[1]]
    return Solution(sources[best], jobs[best], counts[best])
