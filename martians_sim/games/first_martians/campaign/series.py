"""Playing campaigns: each mission is an ordinary cohort, which starts with what is carried."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.luck import key_of
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.transfer import Transfer
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Decider, Observer
from martians_sim.games.first_martians.learning.later_odds import levels_of
from martians_sim.games.first_martians.narration.faults import error_for
from martians_sim.games.first_martians.rules import arrival, effects, hub, limits
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.lowering import Lowered

Seats = Sequence[Callable[[], Decider]]
"""For each mission, what makes its crew."""


@dataclass(frozen=True)
class Carried:
    """Some campaigns between two missions."""

    games: Records[Game]
    """Of the union. Their `number` says which group of the crew plays them."""
    played: Indexes
    """The missions that each has played, as a mask."""
    luck: Indexes
    """The game whose luck each gets."""

    def __len__(self) -> int:
        return len(self.games)

    def __add__(self, other: "Carried") -> "Carried":
        games = Records.zeros(Game, len(self) + len(other))
        np.concatenate([self.games.array, other.games.array], out=games.array)
        return Carried(
            games, np.append(self.played, other.played), np.append(self.luck, other.luck)
        )

    def copies(self, rows: Indexes) -> "Carried":
        return Carried(self.games.copies(rows), self.played[rows], self.luck[rows])


class Attempt(NamedTuple):
    """One try at a mission."""

    mission: int
    try_: int
    rows: Indexes
    """Which of the campaigns made it."""
    cohort: Cohort
    won: NDArray[np.bool_]


class Series:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.campaign = outline, outline.campaign
        self.union, self.missions = Lowered(outline.union), [*map(Lowered, outline.missions)]
        self._into = cache(self._transfer_into)
        self._out_of = [
            Transfer(mission, self.union, things)
            for mission, things in zip(self.missions, outline.things, strict=True)
        ]
        self._start = self._first_state()

    def _first_state(self) -> Records[Game]:
        """Each thing as the position gives it, or else as the next mission starts."""
        state, row = self.union.start.copy(), np.zeros(1, int)
        arrival.leave(state, row, self.union.rules)
        first = self.campaign.first
        things = self.outline.things[first] - self.outline.entered
        Transfer(self.missions[first], self.union, things)(
            self.missions[first].start, row, state, row
        )
        self.stand(state)
        return state

    def stand(self, games: Records[Game]) -> None:
        """The union's facilities stand as their quantities say."""
        base, levels = self.union.base, games.column("quantities")
        games.column("unraised")[:] = sum(
            (levels[:, self.union.numbers[standing(row.key)]] == 0) * base.mask([row.key])
            for row in base.added
        )

    def begun(self, numbers: Indexes) -> Carried:
        games = self._start.copies(np.zeros(len(numbers), int))
        games.column("number")[:] = numbers
        return Carried(games, np.zeros(len(numbers), int), numbers)

    def levels(self, carried: Carried) -> NDArray[np.int64]:
        """By campaign, each of the outline's figures."""
        return levels_of(self.union, carried.games, self.outline.figures)

    def due(self, mission: int, carried: Carried, rows: Indexes) -> Indexes:
        """Those of these campaigns that do not skip a mission."""
        if not self.campaign.stages[mission].is_conditional:
            return rows
        carried.games.column("answer")[:] = mission
        return arrival.is_due(carried.games, rows, self.union.rules)

    def known(self, mission: int, played: int) -> frozenset[str]:
        """What is carried into a mission after those. Anything else starts as it says itself."""
        earlier = (things for n, things in enumerate(self.outline.things) if played >> n & 1)
        known = self.outline.entered.union(*earlier, self.outline.changed_between if played else ())
        return frozenset(known & self.outline.things[mission])

    def _transfer_into(self, mission: int, things: frozenset[str]) -> Transfer:
        return Transfer(self.union, self.missions[mission], things)

    def set_ups(
        self, mission: int, carried: Carried, rows: Indexes, without: Collection[str] = ()
    ) -> Records[Game]:
        """A mission's start for each of these campaigns, as if they did not carry `without`."""
        lowered = self.missions[mission]
        games = lowered.start.copies(np.zeros(len(rows), int))
        # A facility that never stood has no state to carry.
        kinds = carried.games.column("unraised")[rows] << limits.MISSIONS | carried.played[rows]
        for kind in np.unique(kinds).tolist():
            unraised, played = divmod(kind, 1 << limits.MISSIONS)
            absent = self.outline.state_of(hub.names_in(unraised, self.union.base.keys))
            if things := self.known(mission, played).difference(without, absent):
                places = np.flatnonzero(kinds == kind)
                self._into(mission, things)(carried.games, rows[places], games, places)
                arrival.arrive(games, places, lowered.rules)
        return games

    def dealt(
        self,
        mission: int,
        carried: Carried,
        rows: Indexes,
        seed: int,
        try_: int = 0,
        without: Collection[str] = (),
    ) -> Cohort:
        """The first try at the first mission has the luck of that mission played alone."""
        seed = key_of(seed, mission, try_) if mission or try_ else seed
        games = self.set_ups(mission, carried, rows, without)
        cohort = Cohort.set_up(games, self.missions[mission], seed, carried.luck[rows])
        games.column("number")[:] = carried.games.column("number")[rows]
        return cohort

    def wins(self, mission: int, cohort: Cohort, crew: Decider) -> NDArray[np.bool_]:
        """Play a cohort to its end."""
        Clock(cohort, crew).run()
        outcomes = cohort.games.column("outcome")
        for halted in np.flatnonzero(outcomes == Outcome.HALTED)[:1]:
            raise error_for(cohort.games[halted], self.missions[mission])
        won: NDArray[np.bool_] = outcomes == Outcome.WON
        return won

    def hand_on(
        self, mission: int, cohort: Cohort, games: Indexes, carried: Carried, rows: Indexes
    ) -> None:
        """Take what these ended games carry into those campaigns."""
        lowered, ended, everyone = (
            self.missions[mission],
            cohort.games.copies(games),
            np.arange(len(games)),
        )
        arrival.leave(ended, everyone, lowered.rules)
        self._out_of[mission](ended, everyone, carried.games, rows)
        levels, final = carried.games.column("quantities"), ended.column("quantities")
        for name in (standing(row.key) for row in lowered.base.added):  # carried or not
            levels[rows, self.union.numbers[name]] = final[:, lowered.numbers[name]]
        for name in {*self.outline.tested} & lowered.numbers.keys():
            levels[rows, self.union.numbers[name]] |= final[:, lowered.numbers[name]]
        carried.games.column("luck")[rows] = ended.column("luck") ^ key_of("between")
        carried.played[rows] |= 1 << mission
        self.stand(carried.games)

    def between(self, carried: Carried, rows: Indexes, *observers: Observer) -> None:
        if self.campaign.campaign.between:
            cohort = Cohort(carried.games, self.union.rules.copy(), *observers)
            for observer in observers:
                observer.phase_begins(cohort, 0, "BETWEEN")
            left = cohort.apply(arrival.queue_between, rows)
            while len(left):
                left = cohort.apply(effects.settle, left)
            carried.games.column("outcome")[:] = Outcome.PLAYING  # K6

    def tries(self, mission: int) -> range:
        position = self.campaign.position
        used = position.tries_used if position and mission == self.campaign.first else 0
        return range(used, self.campaign.campaign.tries)

    def play(
        self,
        carried: Carried,
        seats: Seats,
        seed: int,
        first: int | None = None,
        watch: Callable[[int, Cohort], Decider | None] | None = None,
    ) -> Iterator[Attempt]:
        """Play from a mission on (K5). When an attempt is yielded, `carried` is as it began.

        A campaign is lost if its last attempt is. `watch` sees each cohort before it is played,
        and may give it another crew.
        """
        alive = np.arange(len(carried))
        for mission in range(self.campaign.first if first is None else first, len(self.missions)):
            rows = due = self.due(mission, carried, alive)
            for try_ in self.tries(mission):
                if not len(rows):
                    break
                cohort = self.dealt(mission, carried, rows, seed, try_)
                crew = (watch and watch(mission, cohort)) or seats[mission]()
                won = self.wins(mission, cohort, crew)
                yield Attempt(mission, try_, rows, cohort, won)
                self.hand_on(mission, cohort, np.flatnonzero(won), carried, rows[won])
                rows = rows[~won]
            alive = np.setdiff1d(alive, rows)
            self.between(carried, np.setdiff1d(due, rows))

    def are_won(self, carried: Carried, seats: Seats, seed: int, first: int) -> NDArray[np.bool_]:
        won = np.ones(len(carried), bool)
        for attempt in self.play(carried, seats, seed, first):
            won[attempt.rows] = attempt.won
        return won
