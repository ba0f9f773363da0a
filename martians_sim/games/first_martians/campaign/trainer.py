"""How a group learns a campaign: each mission by itself, and then as one of the series.

Going backwards, it fits the odds of winning the rest to what it takes out of each mission. Going
forwards, it turns those odds into prices, and rehearses each mission from the states in which it
arrives. A win then counts by the odds that it leaves.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from martians_sim.compiled import cache
from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.luck import key_of
from martians_sim.games.first_martians.campaign.series import Carried, Series
from martians_sim.games.first_martians.campaign.varying import vary
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook
from martians_sim.games.first_martians.endings import can_end_early
from martians_sim.games.first_martians.learning import td_learning
from martians_sim.games.first_martians.learning.later_odds import LaterOdds, in_campaign, levels_of
from martians_sim.games.first_martians.learning.lessons import Lessons, from_text
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.trainer import MissionTrainer
from martians_sim.games.first_martians.learning.trial import PRACTICE_SEED
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.learning import Course, Training
from martians_sim.games.lessons import lesson

SOLS = {"standard": 36_000, "veteran": 100_000}
"""The most for one group and one mission, besides learning that mission by itself."""
_ARRIVALS = 192  # states that stand for those in which a group arrives
_FEWEST_ARRIVALS = 8
_ODDS, _PRICES, _TUNING = 0.3, 0.15, 0.4  # shares of the games
_WINS = (15, 40, 110)  # in pawns: what winning the rest may be worth
_AIMS, _LEAST_AIM = 2, 0.2  # at most; and the slope of one, in log odds
_USED, _HARD = 0.25, 0.35  # as in a rehearsal
_NOTICES = {
    "veteran": "The veteran crew is learning {}.",
    "expert": "The expert crew is learning to judge positions in {}.",
}


class _Quiet(MissionTrainer):
    """The campaign gives one notice for all its missions."""

    def notice(self, course: Course) -> str:
        return ""


class _InSeries(_Quiet):
    """Gives one mission's part of each of the campaign's lessons."""

    def __init__(self, campaign: "CampaignTrainer", series: Series, number: int) -> None:
        super().__init__(series.missions[number])
        self._campaign, self._name = campaign, series.outline.names[number]

    @cached_property
    def key(self) -> str:
        return f"{self._campaign.key} {self._name}"

    def needs(self, training: Training) -> list[Training]:
        return []

    def learn(self, training: Training, needed: Sequence[str]) -> str:
        return str(json.loads(lesson(self._campaign, training))[self._name])


class CampaignTrainer:
    """A lesson holds one for each mission, by name."""

    def __init__(self, series: Series) -> None:
        self._series = series
        self.alone = [_Quiet(Lowered(mission)) for mission in series.campaign.missions]
        self._in_series = [_InSeries(self, series, number) for number in range(len(self.alone))]

    def of_mission(self, number: int) -> MissionTrainer:
        return self._in_series[number]

    @cached_property
    def key(self) -> str:
        keys = self._series.campaign.written()
        keys["campaign"]["missions"] = [
            (stage.name, stage.conditions) for stage in self._series.campaign.stages
        ]
        own = keys["campaign"], keys.get("position"), SOLS
        return cache.fingerprint((), own, [each.key for each in self.alone])

    def needs(self, training: Training) -> list[Training]:
        is_expert = training.course.name == "expert"
        return [Training(Course("veteran"), training.group)] if is_expert else []

    def learn(self, training: Training, needed: Sequence[str]) -> str:
        names, first = self._series.outline.names, self._series.campaign.first
        if len(names) == 1 and not self._series.campaign.position:
            return json.dumps({names[0]: lesson(self.alone[0], training)})
        if needed:
            start = {names.index(name): text for name, text in json.loads(needed[0]).items()}
        else:
            start = {n: lesson(self.alone[n], training) for n in range(first, len(names))}
        study = _Study(
            self._series, self._in_series, training, {n: from_text(start[n]) for n in start}
        )
        learned = study.with_networks() if needed else study.looking_ahead()
        return json.dumps({names[number]: each.to_text() for number, each in learned.items()})

    def notice(self, course: Course) -> str:
        return _NOTICES.get(course.name, "").format(self._series.campaign.name)

    def practice_games(self, course: Course) -> int:
        return min(each.practice_games(course) for each in self.alone)


class _Study:
    """One group's practice."""

    def __init__(
        self,
        series: Series,
        trainers: Sequence[MissionTrainer],
        training: Training,
        lessons: dict[int, Lessons],
    ) -> None:
        self._series, self._lessons, self._names = (
            series,
            lessons,
            (training.course.name, training.group),
        )
        self._domains = {number: trainers[number].domain for number in lessons}
        self._sols = SOLS.get(training.course.name, td_learning.SOLS)
        self._dealt = key_of("campaign", *self._names) >> 8
        self._ends: dict[int, Carried] = {}
        """By mission, the states in which the group leaves it."""

    def looking_ahead(self) -> dict[int, Lessons]:
        # As yet it prepares for nothing, so only luck can bring it to the later missions in health.
        for _ in self._walk(is_varied=True):
            pass
        for number in reversed([*self._lessons][:-1]):
            later = self._odds_after(number)
            playbook = replace(self._lessons[number].playbook, carried=later.worths(_WINS[1]))
            self._change(number, later=later, playbook=playbook)
        for number, practice in self._walk():
            self._change(number, playbook=_rehearsed(practice, self._lessons[number]))
        return self._lessons

    def with_networks(self) -> dict[int, Lessons]:
        for number, practice in self._walk():
            playbook = self._lessons[number].playbook
            self._change(number, network=td_learning.trained(practice, playbook))
        return self._lessons

    def _change(self, number: int, **learned: Any) -> None:
        self._lessons[number] = replace(self._lessons[number], **learned)

    def _walk(self, *, is_varied: bool = False) -> Iterator[tuple[int, Practice]]:
        """Each mission, to practise from the group's arrivals. It is then played as learned.

        If hardly any game is won, or takes a branch, the others stand in for those.
        """
        series, everyone = self._series, np.arange(_ARRIVALS)
        carried = series.begun(everyone)
        for number, domain in self._domains.items():
            due = series.due(number, carried := self._afresh(carried, _ARRIVALS), everyone)
            playing = self._afresh(carried.copies(_enough(due)), _ARRIVALS)
            starts = series.set_ups(number, playing, everyone)
            domain = in_campaign(domain, self._lessons[number].later, starts)
            yield number, Practice(domain, self._sols, "campaign", *self._names)
            if number == max(self._domains):
                return
            won = self._play(number, playing, everyone, range(1))
            self._ends[number] = playing.copies(_enough(won))
            onward = self._ends[number].copies(np.arange(len(due)) % len(self._ends[number]))
            if is_varied:
                vary(series, number, onward, self._dealt)
            series.between(onward, np.arange(len(onward)))
            carried = onward + carried.copies(np.setdiff1d(everyone, due))

    def _odds_after(self, mission: int) -> LaterOdds:
        """Each game plays only the next mission, and is then judged by that mission's odds."""
        series, domain = self._series, self._domains[mission + 1]
        count = max(_ARRIVALS, int(_ODDS * self._sols / domain.bulk / domain.lowered.mission.sols))
        carried, wins = self._afresh(self._ends[mission], count), np.ones(count)
        names = vary(series, mission, carried, self._dealt)
        levels, left = levels_of(series.union, carried.games, names), np.arange(count)
        series.between(carried, left)
        for number in range(mission + 1, len(series.missions)):
            if len(due := series.due(number, carried, left)):
                left, wins[due] = np.setdiff1d(left, due), 0
                won, later = (
                    self._play(number, carried, due, series.tries(number)),
                    self._lessons[number].later,
                )
                wins[won] = later.chances(series.union, carried.games)[won] if later else 1
        return LaterOdds.fitted(names, levels, wins)

    def _afresh(self, carried: Carried, count: int) -> Carried:
        """So many copies of these campaigns, with luck that has not been seen."""
        self._dealt += count
        copies = carried.copies(np.arange(count) % len(carried))
        return replace(copies, luck=np.arange(self._dealt - count, self._dealt))

    def _play(self, number: int, carried: Carried, rows: Indexes, tries: range) -> Indexes:
        """Play a mission, and return those that won it. The others keep what they ended with."""
        domain, series = self._domains[number], self._series
        playbook = self._lessons[number].playbook
        crew, left = Planning(domain, domain.policies(playbook)), rows
        for try_ in tries:
            cohort = series.dealt(number, carried, left, PRACTICE_SEED, try_)
            won = series.wins(number, cohort, crew)
            done = np.flatnonzero(won | (try_ == tries[-1]))
            series.hand_on(number, cohort, done, carried, left[done])
            if not len(left := left[~won]):
                break
        return np.setdiff1d(rows, left)


def _enough(rows: Indexes) -> Indexes:
    return rows if len(rows) >= _FEWEST_ARRIVALS else np.arange(_ARRIVALS)


def _rehearsed(practice: Practice, lessons: Lessons) -> Playbook:
    """The best way to prepare for later missions, which may be not at all; then small changes."""
    own, later = replace(lessons.playbook, carried={}), lessons.later
    mission, games = practice.domain.lowered.mission, int(_PRICES * practice.games)
    # What was barred, or a route that was shunned, may be just what is wanted now.
    rivals = [own, *[BY_THE_BOOK] * (own != BY_THE_BOOK)]
    if not (later and later.slopes):
        best = practice.best_of(rivals, games // 2) if rivals[1:] else own
        return practice.tuned(best, _USED, _TUNING, _HARD)
    priced = [replace(each, carried=later.worths(_WINS[1])) for each in rivals]
    aims = [name for name in priced[0].carried if _is_worth_an_aim(practice, later, name)][:_AIMS]
    choices = [[aim] for aim in aims] + [aims] * (len(aims) > 1)
    aiming = [replace(priced[-1], aims=each, earliest_win=mission.sols) for each in choices]
    best = practice.best_of([own, *priced, *aiming], games)
    waits = (best.earliest_win, *[mission.sols - 1] * can_end_early(mission))
    rivals = [replace(best, carried=later.worths(w), earliest_win=s) for w in _WINS for s in waits]
    return practice.tuned(practice.best_of([best, *rivals], games), _USED, _TUNING, _HARD)


def _is_worth_an_aim(practice: Practice, later: LaterOdds, name: str) -> bool:
    lowered, means = practice.domain.lowered, practice.domain.operators.means_of
    if name not in lowered.mission.possible_aims or later.slopes[name] < _LEAST_AIM:
        return False
    is_lacking = levels_of(lowered, lowered.start, [name]).mean() < 0.9
    return bool(is_lacking and means.get(2 * lowered.numbers[name]))
