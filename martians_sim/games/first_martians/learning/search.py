"""The veteran's search for a playbook: large changes first, then an evolution strategy.

Small steps cannot cross from one way of winning to another. So each large change bars an action or
favours it strongly, and lets the planner work out the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from martians_sim.games.first_martians.crews.playbook import (
    BY_THE_BOOK,
    NEVER,
    USUAL,
    Advice,
    Playbook,
    Title,
)
from martians_sim.games.first_martians.crews.weights import HABITS
from martians_sim.games.first_martians.learning.parameters import pawns_for
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.trial import FULL_SCORE

Move = Callable[[Playbook], Playbook]

SOLS = 300_000
"""The sols that one group may play to learn a mission. Long missions get fewer games."""
_START, _BOLD, _SMALL, _LAST, _CHECK = 0.12, 0.15, 0.54, 0.07, 0.12  # shares of the games
_HARD = 0.12  # of games lost, from which it practises in full
_WORTH_A_MOVE = 0.015  # in score
_RARE = 0.02  # uses in a game


class Search:
    def __init__(self, practice: Practice, rehearsed: Sequence[Playbook]) -> None:
        self._practice, self._domain, self.games = practice, practice.domain, practice.games
        self._start = practice.best_of(rehearsed, int(_START * self.games))

    def best(self) -> Playbook:
        start = self._start
        if not self._practice.loses(start):
            return start
        bold = self._improved(start, [*self._fresh_starts(), *self._bold_moves(start)], _BOLD)
        if bold is start and not self._practice.has_won:  # and small steps would find no more
            return start
        refined = self._practice.tuned(bold, _RARE, _SMALL, _HARD)
        last_moves = [*self._bars(refined), *self._routes()]
        refined = self._pruned(self._improved(refined, last_moves, _LAST))
        # An evolution strategy optimises under its own noise, so its result can be worse without.
        rivals = [refined, start, *[bold] * (bold is not start)]
        return self._practice.best_of(rivals, int(_CHECK * self.games))

    def _pruned(self, playbook: Playbook) -> Playbook:
        """Drop advice on actions that are hardly ever taken, unless that advice is the cause."""
        uses = self._practice.uses(playbook)
        kept = {
            title: advice
            for title, advice in playbook.advice.items()
            for is_why in [advice.never or advice.early + advice.late < -1 or advice.weight < 0.6]
            if is_why or uses.get(title, 1) > _RARE
        }
        return replace(playbook, advice=kept)

    def _fresh_starts(self) -> list[Move]:
        """Changes that undo the rehearsal, in case it was misled."""
        shunned = [title for title, advice in self._start.advice.items() if advice.never]
        lifts = [_advise(title, USUAL) for title in shunned]
        return [lambda _: BY_THE_BOOK, *lifts, *self._routes()]

    def _routes(self) -> list[Move]:
        routes = self._domain.lowered.mission.routes
        return [partial(replace, route=route) for route in (*routes, "") if routes]

    def _bars(self, playbook: Playbook) -> list[Move]:
        used = [title for title, count in self._practice.uses(playbook).items() if count > _RARE]
        return [_advise(title, NEVER) for title in used]

    def _bold_moves(self, playbook: Playbook) -> list[Move]:
        moves = self._bars(playbook)
        for title in self._practice.uses(playbook):
            push = 3.0 * pawns_for(self._domain, title)
            moves.append(_advise(title, Advice(early=push, late=push / 2)))
            if not title.is_response:
                moves.append(_advise(title, Advice(early=3 * push, late=-push)))
        return moves + [_scale(name, factor) for name in HABITS for factor in (0.4, 2.5)]

    def _improved(self, playbook: Playbook, moves: Sequence[Move], share: float) -> Playbook:
        """Make the best move, and as many of the other good ones as still help after it."""
        games = int(share * self.games)
        ahead = self._practice.race(playbook, [move(playbook) for move in moves], games * 4 // 5)
        chain = []
        for number, lead in ahead:
            if lead > _WORTH_A_MOVE * FULL_SCORE:
                chain.append(playbook := moves[number](playbook))
        return playbook if len(chain) < 2 else self._practice.best_of(chain, games // 5)


def _advise(title: Title, advice: Advice) -> Move:
    return lambda playbook: playbook.advising(title, advice)


def _scale(habit: str, factor: float) -> Move:
    def move(playbook: Playbook) -> Playbook:
        scaled = round(playbook.habits.get(habit, 1.0) * factor, 2)
        return replace(playbook, habits={**playbook.habits, habit: scaled})

    return move
