"""Plays one campaign with one crew: a chunk of campaigns for a batch, or one for a replay."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from martians_sim.games.first_martians.campaign import follow_up, telling
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.series import Seats, Series
from martians_sim.games.first_martians.campaign.tallying import CampaignCounter
from martians_sim.games.first_martians.campaign.trainer import CampaignTrainer
from martians_sim.games.first_martians.cohort import Cohort, Decider
from martians_sim.games.first_martians.crews.roster import has_learned, ready_crew
from martians_sim.games.first_martians.endings import OUTCOMES
from martians_sim.games.first_martians.engine import QUICK_CHUNK, endings_by_name
from martians_sim.games.learning import Trained
from martians_sim.games.positions import WrittenPosition
from martians_sim.games.protocol import Chunk, Measure, Story


class CampaignEngine:
    measures: Sequence[Measure] = (Measure(),)

    def __init__(self, campaign: Campaign, crew: Trained) -> None:
        self._series, self._crew = Series(Outline(campaign)), crew
        self.trainer = CampaignTrainer(self._series)
        ready = [ready_crew(*each) for each in self._crews()]
        self._seats: Seats = [each.seat for each in ready]
        self.chunk_size, self.default_games = ready[0].chunk_size, ready[0].default_games
        self.study_share = self.chunk_size / QUICK_CHUNK
        named = (pair for each in campaign.missions for pair in endings_by_name(each).items())
        self.endings: Mapping[str, tuple[str, str | bool]] = {
            **{name: ending for name, ending in named if ending[0] != "route"},
            **{name: ("lost_in", name) for name in self._series.outline.names},
            **{outcome: ("outcome", outcome) for outcome in OUTCOMES},
        }

    def _crews(self) -> Iterator[tuple[Trained, Any]]:
        """For each mission, the crew with its lessons for it, and the trainer for any it lacks."""
        lessons = {group: json.loads(text) for group, text in self._crew.lessons.items()}
        for number, name in enumerate(self._series.outline.names):
            own = {group: each[name] for group, each in lessons.items() if name in each}
            yield replace(self._crew, lessons=own), self.trainer.of_mission(number)

    def play(self, seed: int, first: int, count: int) -> Chunk:
        numbers, rotation = np.arange(first, first + count), self._crew.rotation
        carried, crews = self._series.begun(numbers), list[Decider]()
        counter = CampaignCounter(
            self._series, carried, rotation.group_of(numbers) if rotation else 0 * numbers
        )

        def seat(mission: int, _: Cohort) -> Decider:
            crews.append(self._seats[mission]())
            return crews[-1]

        for attempt in self._series.play(carried, self._seats, seed, watch=seat):
            counter.add(attempt)
            crews[:] = [*filter(has_learned, crews)][:1]
        chunk = counter.chunk()
        return chunk if crews else replace(chunk, tallies=replace(chunk.tallies, groups={}))

    def follow_up(self) -> follow_up.CampaignFollowUp:
        return follow_up.CampaignFollowUp(self._series, self._crew.rotation, self.study_share)

    def trial(self, seed: int, first: int, count: int, setting: Any) -> list[Any]:
        games = self._series, self._seats, seed, np.arange(first, first + count)
        if setting[0] == "carried":
            found = follow_up.differences(*games, setting[1])
        elif setting[0] == "hope":
            found = follow_up.turning_points(*games, follow_up.COPIES, follow_up.HOPELESS)[1]
        else:
            found = np.array([*self._wins_alone(seed, first, count)], int).T
        return cast(list[Any], found.tolist())

    def _wins_alone(self, seed: int, first: int, count: int) -> Iterator[Any]:
        """The very games that `run` plays of each mission's own file."""
        for number, trainer in enumerate(self.trainer.alone):
            cohort = Cohort.dealt(trainer.lowered, seed, first, count)
            yield self._series.wins(number, cohort, self._seats_alone[number]())

    @cached_property
    def _seats_alone(self) -> Seats:
        return [
            ready_crew(replace(self._crew, lessons={}), each).seat for each in self.trainer.alone
        ]

    def turning_points(
        self, seed: int, first: int, count: int, copies: int, hopeless: int
    ) -> list[int]:
        games = self._series, self._seats, seed, np.arange(first, first + count)
        return [*map(int, follow_up.turning_points(*games, copies, hopeless)[0])]

    def tell(self, seed: int, number: int) -> Story:
        return telling.told(self._series, self._seats, seed, number, why=False)

    def tell_why(self, seed: int, number: int) -> Story:
        return telling.told(self._series, self._seats, seed, number, why=True)

    def tell_until(
        self, seed: int, number: int, stop: int, why: bool
    ) -> tuple[Story, WrittenPosition]:
        return telling.told_until(self._series, self._seats, seed, number, stop, why)

    def first_position(self) -> WrittenPosition:
        return telling.blank_position(self._series)
