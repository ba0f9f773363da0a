"""One `standard` group's brief rehearsal, which catches what its general weights get badly wrong.

Designers compare scenarios that differ a little, so a little change must not swing the result.
Each step is therefore on the same practice luck for any scenario, and weak evidence moves nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.trial import FULL_SCORE

SOLS = 120_000
"""The most for one group."""
_TOO_FEW = 750  # games to tell anything from, as in a very long or very large scenario
_GOOD_ENOUGH = 0.97  # of games won
_HARD = 0.35  # of games lost, from which it practises in full
_USED = 0.25  # times in a game
_BARS, _ROUTES = 0.14, 0.12  # shares of the games
_WORTH_A_BAR = 0.02  # in score


def rehearsed(practice: Practice) -> Playbook:
    if practice.fewest_games < _TOO_FEW or practice.first_look.wins.mean() >= _GOOD_ENOUGH:
        return BY_THE_BOOK
    routes = [*practice.domain.lowered.mission.routes]
    if len(routes) < 2:
        return _finished(practice, BY_THE_BOOK, 1)
    # Counting pawns misjudges a route's dangers, and each wants its own habits. So each is begun.
    begun = [
        practice.tuned(Playbook(route=each), _USED, 0.7 / len(routes), _HARD) for each in routes
    ]
    begun += [replace(playbook, route="") for playbook in begun]
    return _finished(practice, practice.best_of(begun, int(_ROUTES * practice.games)), 0.5)


def adapted(practice: Practice, starts: Sequence[Playbook]) -> Playbook:
    """A rehearsal from the best of these playbooks, on whichever route then suits it."""
    routes = practice.domain.lowered.mission.routes
    starts = [*starts, *(replace(each, route=route) for each in starts for route in routes)]
    start = practice.best_of(starts, int(_ROUTES * practice.games))
    return start if practice.fewest_games < _TOO_FEW else _finished(practice, start, 1)


def _finished(practice: Practice, start: Playbook, share: float) -> Playbook:
    """Tune first, so that an action is barred only if lowering its worth was not enough."""
    playbook = practice.tuned(start, _USED, share * (1 - _BARS), _HARD)
    uses = practice.uses(playbook, 100)
    rivals = [playbook.without([title]) for title in uses if uses[title] >= _USED]
    games = _BARS * practice.games * min(1, practice.losses / _HARD)
    ahead = practice.race(playbook, rivals, int(games))
    return rivals[ahead[0][0]] if ahead and ahead[0][1] > _WORTH_A_BAR * FULL_SCORE else playbook
