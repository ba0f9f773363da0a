"""A cohort of games in play, and what the clock expects of a crew and of an observer."""

from enum import IntEnum, auto
from typing import Any, Protocol

import numpy as np

from martians_sim.compiled.jit import Indexes, Step
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.set_up import deal
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered


class Question(IntEnum):
    """What a crew is asked, and the field of the game that takes its answer."""

    SHUTDOWNS = auto()  # answer: `shortfall` users of `resource`, as a mask
    WILTING = auto()  # answer: 1 to pay for `farm`
    HUNGER = auto()  # hungry: a seat for each of `shortfall` portions
    SAMPLE = auto()  # answer: a ring
    PLAN = auto()  # jobs and job_count
    CHOICE = auto()  # answer: which choice of the top pending, from 0
    SKILL = auto()  # answer: which skill on `offer`, from 0, or NONE
    REROLL = auto()  # answer: which die the first skill on `offer` rolls again, or NONE


class Decider(Protocol):
    """Answers the questions for one cohort. Built-in, Python and human crews all implement it."""

    def answer(self, question: Question, cohort: "Cohort", among: Indexes) -> None: ...


class Observer:
    """Callbacks that are made as a cohort is played. By default they do nothing."""

    def phase_begins(self, cohort: "Cohort", sol: int, phase: str) -> None:
        pass

    def step_ends(self, cohort: "Cohort") -> None:
        pass

    def sol_ends(self, cohort: "Cohort", sol: int) -> None:
        pass


class Cohort:
    """Games that are played in lockstep. They share one copy of the rules, and so one journal."""

    def __init__(self, games: Records[Game], rules: Records[Rules], *observers: Observer) -> None:
        self.games = games
        self.rules = rules
        self.observers = observers
        self.live: Indexes = np.arange(len(games))
        """The games that were still being played when this sol began."""

    @classmethod
    def dealt(
        cls, lowered: Lowered, seed: int, first: int, count: int, *observers: Observer
    ) -> "Cohort":
        """Games `first` to `first + count - 1` of a seed, set up for their first sol."""
        numbers = np.arange(first, first + count)
        games = lowered.start.copies(numbers % len(lowered.start))
        return cls.set_up(games, lowered, seed, numbers, *observers)

    @classmethod
    def set_up(
        cls,
        games: Records[Game],
        lowered: Lowered,
        seed: int,
        numbers: Indexes,
        *observers: Observer,
    ) -> "Cohort":
        """Deal these set-ups the luck of these games of a seed."""
        cohort = cls(games, lowered.rules.copy(), *observers)
        cohort.rules.column("seed")[0] = seed
        cohort.games.column("number")[:] = numbers
        deal(cohort.games, cohort.live, cohort.rules)
        return cohort

    def apply(self, step: Step, among: Indexes, *extra: Records[Any]) -> Indexes:
        """Run a step on the games `among`, and return those for which it returned True."""
        picked = step(self.games, among, self.rules, *extra)
        for observer in self.observers:
            observer.step_ends(self)
        return picked
