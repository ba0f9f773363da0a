"""The SimPy clock: the phases of a sol, in order, for a whole cohort of games at once (H1)."""

from collections.abc import Callable, Generator
from enum import IntEnum

import simpy

from martians_sim.cancelling import check
from martians_sim.compiled.jit import Indexes, Step
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.rules import (
    action_phase,
    clean_up_phase,
    effects,
    event_phase,
    malfunction_phase,
    morale_phase,
    production_phase,
    skills,
)
from martians_sim.games.first_martians.rules.placing import Ledger


class Phase(IntEnum):
    """One clock tick each. Planning is apart from Action, so that play can resume after a plan."""

    EVENT = 0
    MORALE = 1
    PRODUCTION = 2
    PLANNING = 3
    ACTION = 4
    MALFUNCTION = 5
    CLEAN_UP = 6


TICKS = len(Phase)


class Clock:
    def __init__(self, cohort: Cohort, crew: Decider) -> None:
        self._cohort = cohort
        self._crew = crew
        self._ledger = Records.zeros(Ledger)
        rules = cohort.rules.array[0]
        first_phase = Phase.PLANNING if rules["starts_planning"] else Phase.EVENT
        self._first_tick = int(rules["first_sol"]) * TICKS + first_phase
        # Most scenarios have neither, and run faster without the steps for them.
        skill_rows, mark_rows = rules["skills"], rules["entries"][rules["mark"]]["effects"]
        self._has_skills = skill_rows["start"] < skill_rows["stop"]
        self._marks_have_effects = mark_rows["start"] < mark_rows["stop"]

    def run(self, sol: int = 1, phase: Phase = Phase.EVENT, ticks: int | None = None) -> None:
        """Play from that sol and phase until every game has ended, or for `ticks` ticks.

        A scenario with a `[position]` never starts before the position's sol and phase.
        """
        env = simpy.Environment(initial_time=max(sol * TICKS + phase, self._first_tick))
        phases = (
            self._event,
            self._morale,
            self._production,
            self._planning,
            self._action,
            self._malfunction,
            self._clean_up,
        )
        for tick, play in zip(Phase, phases, strict=True):
            env.process(self._each_sol(env, tick, play))
        env.run(None if ticks is None else env.now + ticks)

    def _each_sol(
        self, env: simpy.Environment, phase: Phase, play: Callable[[Indexes], None]
    ) -> Generator[simpy.Event, None, None]:
        cohort = self._cohort
        yield env.timeout((phase - env.now) % TICKS)
        while len(cohort.live):
            check()
            sol = int(env.now) // TICKS
            for observer in cohort.observers:
                observer.phase_begins(cohort, sol, phase.name)
            play(cohort.live)
            if phase == Phase.CLEAN_UP:
                for observer in cohort.observers:
                    observer.sol_ends(cohort, sol)
                cohort.live = cohort.apply(clean_up_phase.goes_on, cohort.live)
            yield env.timeout(TICKS)

    def _event(self, live: Indexes) -> None:
        self._settle(self._cohort.apply(event_phase.begin_sol, live))
        self._repeat(event_phase.next_event, live)
        self._settle(self._cohort.apply(event_phase.draw_event_card, live))

    def _morale(self, live: Indexes) -> None:
        self._cohort.apply(morale_phase.gain_or_pay_tokens, live)
        self._settle_marks(live)

    def _production(self, live: Indexes) -> None:
        rules = production_phase
        for step, question, carry_out in (
            (rules.produce_oxygen, Question.SHUTDOWNS, rules.place_tiles),
            (rules.produce_energy, Question.SHUTDOWNS, rules.place_tiles),
            (rules.tend_farms, Question.WILTING, rules.pay_or_wilt),
            (rules.harvest, Question.HUNGER, rules.go_hungry),
        ):
            self._ask(question, self._cohort.apply(step, live), carry_out)
        self._settle_marks(live)
        self._cohort.apply(rules.raise_stress, live)
        self._settle_marks(live)
        losing_a_sample = self._cohort.apply(rules.first_penalties, live)
        self._ask(Question.SAMPLE, losing_a_sample, rules.lose_sample)
        self._cohort.apply(rules.last_penalties, live)
        self._settle_marks(live)

    def _planning(self, live: Indexes) -> None:
        able = live
        while self._has_skills and len(able := self._cohort.apply(skills.offer_skills, able)):
            self._crew.answer(Question.SKILL, self._cohort, able)
            self._settle(able := self._cohort.apply(skills.use_skill, able))
        self._crew.answer(Question.PLAN, self._cohort, live)

    def _action(self, live: Indexes) -> None:
        at_work = self._cohort.apply(action_phase.place_pawns, live, self._ledger)
        while len(at_work := self._cohort.apply(action_phase.next_job, at_work)):
            if self._has_skills:
                waiting = at_work[self._cohort.games.column("offer")[at_work] != 0]
                self._ask(Question.REROLL, waiting, action_phase.reroll)
            self._settle(at_work)

    def _malfunction(self, live: Indexes) -> None:
        self._repeat(malfunction_phase.next_malfunction, live)

    def _clean_up(self, live: Indexes) -> None:
        self._repeat(clean_up_phase.clean_up, live)

    def _ask(self, question: Question, among: Indexes, carry_out: Step) -> None:
        while len(among):
            self._crew.answer(question, self._cohort, among)
            among = self._cohort.apply(carry_out, among)

    def _settle_marks(self, among: Indexes) -> None:
        if self._marks_have_effects:
            self._settle(among)

    def _repeat(self, step: Step, among: Indexes) -> None:
        """Apply a step that pauses for effects, until it is done in every game."""
        while len(among := self._cohort.apply(step, among)):
            self._settle(among)

    def _settle(self, among: Indexes) -> None:
        """Resolve all queued effects, and ask the crew at each choice."""
        while len(among := self._cohort.apply(effects.settle, among)):
            choosing = self._cohort.apply(effects.awaits_choice, among)
            self._ask(Question.CHOICE, choosing, effects.take_choice)
