"""The `expert` crew: it tries several plans on copies of the game, and keeps the best.

The plans come from the standard crew in different tempers. Each is played out on the same
imagined luck, in a first round; the best challenger then meets the standard plan in a second.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes, step, survey
from martians_sim.compiled.luck import key_of, mix
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import Clock, Phase
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.crews.planning import STANDARD, Planning
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import has, mission_progress, size, tile_places
from martians_sim.games.first_martians.rules.cards import set_drawn
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.set_up import deal_fronts
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game
from martians_sim.games.first_martians.table import Question, Table

TEMPERS = (
    STANDARD,
    replace(STANDARD, drive=2.2),
    replace(STANDARD, drive=0.45),
    replace(STANDARD, caution=2.5, calm=0.5, nerve=0.7),
    replace(STANDARD, calm=2.5),
    replace(STANDARD, upkeep=3.0),
    replace(STANDARD, upkeep=0.3, calm=0.5, drive=1.4),
    replace(STANDARD, nerve=4.0, caution=0.6),
    replace(STANDARD, nerve=0.25),
)
FIRST_ROUND, SECOND_ROUND = 12, 28  # copies for each plan
CLEARLY = 1.0  # standard errors by which a challenger must lead

IMAGINATION = key_of("imagination")


@step
def imagine(game: Game, rules: Rules) -> bool:
    """Give copy number `answer` luck of its own, and deal its face-down tiles again."""
    game.luck = mix(mix(mix(game.whims, IMAGINATION), game.sol), game.answer)
    face_down = tile_places(game) & ~game.face_up
    for place in range(2 * TILE_STRIDE):
        if has(face_down, place):
            if game.fronts[place] == hub.NONE:  # everyone saw that the stack was empty
                face_down &= ~(1 << place)
            else:
                set_drawn(game, game.fronts[place], False)
    deal_fronts(game, rules, face_down)
    return False


@survey
def score(game: Game, rules: Rules) -> bool:
    """Put a finished copy's score in `progress`. Its margin tells more than the bare result."""
    wounds = 0.0
    for seat in range(rules.astronauts):
        wounds += (game.wounds[seat] / rules.wounds_to_die) ** 2 / rules.astronauts
    if game.outcome == Outcome.WON:
        game.progress = 1 + 0.06 * min(rules.sols - game.sol, 3) + 0.25 * (1 - wounds)
        return False
    game.progress = 0.45 * mission_progress(game, rules) ** 2 + 0.1 * game.sol / rules.sols
    if game.outcome == Outcome.THRESHOLD:
        game.progress -= 0.05 * min(size(game.broken) - rules.threshold, 4)
    return False


class Expert:
    def __init__(self, briefed: Records[Mind], rules: Records[Rules]) -> None:
        self._habit = Planning(briefed, TEMPERS)
        self._rules = rules.copy()  # so that the copies write in no real game's journal

    def answer(self, question: Question, table: Table, among: Indexes) -> None:
        among = among[table.games.column("outcome")[among] == Outcome.PLAYING]
        if question is not Question.PLAN or not len(among):
            self._habit.answer(question, table, among)
            return
        drafts = self._drafts(table.games, among)
        chosen = self._best_drafts(drafts)
        for field in ("jobs", "job_count"):
            table.games.column(field)[among] = drafts.column(field)[chosen]

    def _drafts(self, games: Records[Game], among: Indexes) -> Records[Game]:
        """For each game in turn, a copy with each temper's plan."""
        drafts = Table(games.copies(np.repeat(among, len(TEMPERS))), self._rules)
        drafts.games.column("temperament")[:] = drafts.live % len(TEMPERS)
        self._habit.answer(Question.PLAN, drafts, drafts.live)
        drafts.games.column("temperament")[:] = 0  # a temper lasts one sol: longer scored worse
        return drafts.games

    def _best_drafts(self, drafts: Records[Game]) -> Indexes:
        usual = np.arange(0, len(drafts), len(TEMPERS))
        is_new = _first_of_each_plan(drafts).reshape(-1, len(TEMPERS))
        is_new[is_new.sum(axis=1) == 1] = False
        first = np.full((len(drafts), FIRST_ROUND), -np.inf)
        tried = np.flatnonzero(is_new)
        first[tried] = self._play_out(drafts, tried, range(FIRST_ROUND))

        means = first.mean(axis=1).reshape(-1, len(TEMPERS))
        challenger = usual + means.argmax(axis=1)
        doubted = np.flatnonzero(challenger != usual)
        pairs = np.concatenate([challenger[doubted], usual[doubted]])
        second = self._play_out(drafts, pairs, range(FIRST_ROUND, FIRST_ROUND + SECOND_ROUND))
        scores = np.hstack([first[pairs], second])
        lead = scores[: len(doubted)] - scores[len(doubted) :]
        error = lead.std(axis=1) / np.sqrt(lead.shape[1])
        beaten = doubted[lead.mean(axis=1) > CLEARLY * error]
        usual[beaten] = challenger[beaten]
        return usual

    def _play_out(
        self, drafts: Records[Game], which: Indexes, copies: range
    ) -> NDArray[np.float64]:
        """The score of each copy of each of these drafts."""
        if not len(which):
            return np.zeros((0, len(copies)))
        table = Table(drafts.copies(np.repeat(which, len(copies))), self._rules)
        everyone = table.live
        table.games.column("answer")[:] = np.tile(copies, len(which))
        table.apply(imagine, everyone)
        Clock(table, self._habit).run(int(drafts.column("sol")[0]), Phase.ACTION)
        table.apply(score, everyone)
        return table.games.column("progress").reshape(len(which), -1).copy()


def _first_of_each_plan(drafts: Records[Game]) -> NDArray[np.bool_]:
    """Which drafts differ from all earlier ones of their game, whatever the order of the jobs."""
    seen, is_new = set(), []
    for index, (jobs, count) in enumerate(
        zip(drafts.column("jobs"), drafts.column("job_count"), strict=True)
    ):
        plan = (index // len(TEMPERS), *sorted(jobs[:count].tolist()))
        is_new.append(plan not in seen)
        seen.add(plan)
    return np.array(is_new)
