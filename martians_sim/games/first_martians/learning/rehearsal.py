"""One `standard` group's brief rehearsal, which catches what its general weights get badly wrong.

Designers compare scenarios that differ a little, so a little change must not swing the result.
There are therefore few steps, each on the same practice luck for any scenario; weak evidence moves
nothing; and a step's length is a weighted mean, never the luckiest of a few.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from martians_sim.games.first_martians.crews.mind import STYLES
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.learning.dials import Dials, Setting, shrunk
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.trial import FULL_SCORE

SOLS = 80_000
"""For one group."""
_TOO_FEW = 750  # games to tell anything from, as in a very long or very large scenario
_GOOD_ENOUGH = 0.97  # of games won
_USED = 0.25  # times in a game
_BARS, _SLOPES, _LENGTHS = 0.2, 0.64, 0.16  # shares of the games
_ROUTES = 0.15  # more, to choose between them
_STEPS = 4
_TURN = 1.2  # of the dials, to find their slopes
_DOUBT = 0.6  # standard errors that a slope loses
_TRIED = (0.0, 1.2, 2.7, 5.2)  # turns of the steepest dial
_WORTH_A_BAR, _WORTH_A_STEP = 0.02, 0.005  # in score
_SOFTNESS = 0.09  # how far behind the best a length counts for nothing


def rehearsed(practice: Practice) -> Playbook:
    if practice.fewest_games < _TOO_FEW or practice.first_look.wins.mean() >= _GOOD_ENOUGH:
        return BY_THE_BOOK
    routes = [*practice.briefing.lowered.mission.routes]
    if len(routes) < 2:
        return _finished(practice, BY_THE_BOOK, _STEPS)
    # Counting pawns misjudges a route's dangers, and each wants its own habits. So each is begun.
    begun = [_stepped(practice, Playbook(route=route), _STEPS // 2)[0] for route in routes]
    begun += [replace(playbook, route="") for playbook in begun]
    return _finished(practice, practice.best_of(begun, int(_ROUTES * practice.games)), _STEPS // 2)


def adapted(practice: Practice, starts: Sequence[Playbook]) -> Playbook:
    """A rehearsal from the best of these playbooks, on whichever route then suits it."""
    routes = practice.briefing.lowered.mission.routes
    starts = [*starts, *(replace(each, route=route) for each in starts for route in routes)]
    start = practice.best_of(starts, int(_ROUTES * practice.games))
    return start if practice.fewest_games < _TOO_FEW else _finished(practice, start, _STEPS)


def _finished(practice: Practice, start: Playbook, steps: int) -> Playbook:
    return _without_a_trap(practice, *_stepped(practice, start, steps))


def _stepped(practice: Practice, start: Playbook, steps: int) -> tuple[Playbook, list[Title]]:
    """The playbook after so many gradient steps, and the actions that it began with using."""
    uses = practice.uses(start, 100)
    used = [title for title, count in uses.items() if count >= _USED]
    own = {action.name for action in practice.briefing.lowered.mission.actions}
    dials = Dials(practice.briefing, start, [t for t in uses if t in used or t.name in own])
    setting = np.zeros(dials.count)
    for _ in range(steps):
        setting = setting + _step(practice, dials, setting)
    return dials.playbook(setting), used


def _without_a_trap(practice: Practice, playbook: Playbook, used: list[Title]) -> Playbook:
    """Last, since it is all or nothing: a lesser fault has by now been turned down with a dial."""
    rivals = [playbook.without([title]) for title in used]
    ahead = practice.race(playbook, rivals, int(_BARS * practice.games))
    return rivals[ahead[0][0]] if ahead and ahead[0][1] > _WORTH_A_BAR * FULL_SCORE else playbook


def _step(practice: Practice, dials: Dials, setting: Setting) -> Setting:
    games = max(1, int(_SLOPES * practice.games) // (2 * _STEPS * STYLES))
    slopes = practice.slopes(dials, setting, _TURN * dials.is_coarse, 2, games)
    way = shrunk(slopes, _DOUBT) * dials.is_coarse
    way /= max(2.0, np.abs(way).max())
    tried = [dials.playbook(setting + length * way) for length in _TRIED]
    games = max(1, int(_LENGTHS * practice.games) // (_STEPS * len(tried)))
    scores = practice.side_by_side(tried, games).scores.sum(axis=1) / (games * FULL_SCORE)
    scores[0] += _WORTH_A_STEP
    shares = np.maximum(0, 1 + (scores - scores.max()) / _SOFTNESS) ** 2
    step: Setting = way * sum(shares * _TRIED) / sum(shares)
    return step
