"""Putting the clock's questions to Python crews, one game at a time."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.errors import CrewError, InputError
from martians_sim.files.schema import Whole, one_of
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.drafts import choice_is_open
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import sample_slot
from martians_sim.games.first_martians.scenario.entries import EventOrCard, PawnAction
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission

_METHODS = {
    Question.PLAN: "plan",
    Question.SHUTDOWNS: "shut_down",
    Question.WILTING: "pay_for_wilting",
    Question.HUNGER: "go_hungry",
    Question.SAMPLE: "give_up_sample",
    Question.CHOICE: "choose",
    Question.SKILL: "choose_skill",
    Question.REROLL: "choose_reroll",
}
_PACKAGE = str(Path(__file__).parents[4])
_ONLY = np.arange(1)


class PythonDecider:
    def __init__(
        self, lowered: Lowered, new_crew: Callable[[], Crew], seat_adviser: Callable[[str], Decider]
    ) -> None:
        self._lowered = lowered
        self._new_crew = new_crew
        self._seat_adviser = seat_adviser
        self.advisers: dict[str, Decider] = {}
        """The built-in crews that it has asked so far."""
        self._crews: dict[int, Crew] = {}
        self._skills = lowered.skills
        self._silent_rules = lowered.rules.copy()

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        model, method = self._crew(int(among[0])), _METHODS[question]
        if getattr(type(model), method) is getattr(Crew, method):
            self._built_in(model.based_on).answer(question, cohort, among)
            return
        for index in among[cohort.games.column("outcome")[among] == 0].tolist():
            game = cohort.games.part(index, index + 1)
            view = Hub(game.copy(), self._lowered, partial(self._advice, question, game.copy()))
            when = f"game {game[0].number}, sol {game[0].sol}"
            try:
                answer = getattr(self._crew(index), method)(view, *self._arguments(question, game))
            except (InputError, BrokenPipeError):
                raise
            except Exception as error:
                raise CrewError(f"The crew failed in {when}: {described(error)}") from error
            try:
                self._write(question, game, view, answer)
            except ValueError as error:
                raise CrewError(f"Illegal order in {when}, from {method}(): {error}") from None

    def _built_in(self, name: str) -> Decider:
        if name not in self.advisers:
            self.advisers[name] = self._seat_adviser(name)
        return self.advisers[name]

    def _crew(self, index: int) -> Crew:
        if index not in self._crews:
            self._crews[index] = self._new_crew()
        return self._crews[index]

    def _arguments(self, question: Question, games: Records[Game]) -> tuple[Any, ...]:
        game = games[0]
        if question is Question.SHUTDOWNS:
            return hub.RESOURCES[game.resource], int(game.shortfall)
        if question is Question.HUNGER:
            return (int(game.shortfall),)
        if question is Question.SKILL:
            offered = hub.names_in(int(game.offer), [*self._skills])
            return (
                {
                    name: self._lowered.terms.cost_and_effects(self._skills[name])
                    for name in offered
                },
            )
        if question is Question.REROLL:
            skill = hub.names_in(int(game.offer), [*self._skills])[0]
            dice = {
                name: bool(game.showing >> die & 1)
                for die, name in enumerate(hub.DIE_NAMES[: game.thrown])
            }
            return skill, jobs.read_plan(games, 0, self._lowered)[game.cursor], dice
        if question is not Question.CHOICE:
            return ()
        label = self._lowered.labels[game.pending[game.pending_count - 1].entry]
        card = label.entry
        assert isinstance(card, EventOrCard | PawnAction)
        tries = games.copies(np.zeros(len(card.choices), int))
        tries.column("answer")[:] = everyone = np.arange(len(tries))
        are_open = choice_is_open(tries, everyone, self._silent_rules).tolist()
        return label.name, {
            index + 1: self._lowered.terms.choice(card.choices[index]) for index in are_open
        }

    def _advice(self, question: Question, games: Records[Game], crew: str) -> Any:
        games = games.copy()
        self._built_in(crew).answer(question, Cohort(games, self._silent_rules), _ONLY)
        game = games[0]
        if question is Question.PLAN:
            return jobs.read_plan(games, 0, self._lowered)
        if question is Question.SHUTDOWNS:
            return hub.names_in(int(game.answer), self._lowered.base.keys)
        if question is Question.HUNGER:
            return [int(seat) + 1 for seat in game.hungry[: game.shortfall]]
        if question in (Question.SKILL, Question.REROLL):
            return None if game.answer == hub.NONE else self._names(question)[game.answer]
        if question is Question.SAMPLE and self._lowered.mission.map:
            kind, space = divmod(int(game.answer), limits.SPACES)
            return self._lowered.terms.space(space), self._lowered.mission.sample_kinds[kind]
        return bool(game.answer) if question is Question.WILTING else int(game.answer) + 1

    def _names(self, question: Question) -> Sequence[str]:
        return [*self._skills] if question is Question.SKILL else hub.DIE_NAMES

    def _write(self, question: Question, games: Records[Game], view: Hub, answer: Any) -> None:
        """Record an answer. One of the right shape is for the rules to accept or refuse."""
        game = games[0]
        if question is Question.PLAN:
            plan = view.completed(_as_list(answer, "Job"))
            jobs.write_plan(games, 0, jobs.encode(plan, game, self._lowered))
        elif question is Question.SHUTDOWNS:
            names = (
                one_of(n, self._lowered.base.keys, "a facility (P4)")
                for n in _as_list(answer, "names")
            )
            game.answer = hub.mask_of(names, self._lowered.base.keys)
        elif question is Question.HUNGER:
            seats = [Whole(1, hub.SEATS).check(seat) - 1 for seat in _as_list(answer, "seats")]
            if len(seats) != game.shortfall:
                raise ValueError(f"it must name {game.shortfall} seats, not {len(seats)} (P16).")
            game.hungry[: len(seats)] = seats
        elif question in (Question.SKILL, Question.REROLL):
            known, kind = (
                self._names(question),
                "a skill" if question is Question.SKILL else "a die",
            )
            game.answer = (
                hub.NONE if answer is None else known.index(one_of(answer, known, f"{kind} (X7)"))
            )
        elif question is Question.SAMPLE and self._lowered.mission.map:
            game.answer = _sample_slot(answer, game, self._lowered.mission)
        elif question is not Question.WILTING:
            game.answer = Whole(1, 99).check(answer) - 1
        elif isinstance(answer, bool | np.bool_):
            game.answer = int(answer)
        else:
            raise ValueError(f"it must return True or False, not {answer!r} (P12).")


def _sample_slot(answer: Any, game: Game, mission: Mission) -> int:
    """A space and a kind, or a space alone for the first kind that lies there."""
    assert mission.map
    name, *named = answer if isinstance(answer, tuple | list) and answer else [answer]
    space = mission.map.names.index(one_of(name, mission.map.names, "a space (P19)"))
    kinds = [one_of(each, mission.sample_kinds, "a kind of sample") for each in named]
    slots = [
        sample_slot(mission.sample_kinds.index(kind), space)
        for kind in kinds or mission.sample_kinds
    ]
    return next((slot for slot in slots if game.map_samples[slot]), slots[0])


def _as_list(answer: Any, of: str) -> list[Any]:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise ValueError(f"it must return a list of {of}, not {answer!r}.")
    return list(answer)


def described(error: BaseException) -> str:
    """An exception, with the last line of the designer's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [f for f in frames if not f.filename.startswith(_PACKAGE)]
    own = [frame for frame in outside if frame.filename == outside[0].filename]
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {error}"
