"""One campaign in words, and the positions that can be written of it."""

from collections import Counter
from typing import Any

import numpy as np
import tomlkit

from martians_sim.errors import InputError
from martians_sim.games.first_martians.campaign.carried import MAP, things_of
from martians_sim.games.first_martians.campaign.series import Attempt, Seats, Series
from martians_sim.games.first_martians.campaign.union import changed
from martians_sim.games.first_martians.cohort import Cohort, Decider
from martians_sim.games.first_martians.crews.groups import Groups
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.narration.reasons import Explaining
from martians_sim.games.first_martians.position_writer import (
    position_keys,
    position_lines,
    written_position,
)
from martians_sim.games.first_martians.result_counter import ResultCounter
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.map import Map, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.positions import BOARD, WrittenPosition
from martians_sim.games.protocol import Story
from martians_sim.words import listed


class _Teller:
    def __init__(self, series: Series, seats: Seats, seed: int, number: int, why: bool) -> None:
        self._series, self._seats, self._number, self._why = series, seats, number, why
        self.log: list[str] = []
        self.facts: dict[str, Any] = {"outcome": "won", "cause": None, "last_sol": 0}
        self.facts |= {"missions": [], "sols": []}
        self.starts: dict[int, tuple[int, Game]] = {}
        """By mission that was played: its first line of the log, and its set-up."""
        self._next = series.campaign.first
        for attempt in series.play(
            series.begun(np.array([number])), seats, seed, watch=self._begin
        ):
            self._end(attempt)
        if self.facts["outcome"] == "won":
            self._skip_to(len(series.missions))
            self.log.append("The campaign is won.")
        else:
            self.log.append(f'The campaign is lost in "{self.facts["missions"][-1]["name"]}".')

    def _title(self, mission: int) -> str:
        return f"Mission {mission + 1}: {self._series.outline.names[mission]}"

    def _skip_to(self, mission: int) -> None:
        for skipped in range(self._next, mission):
            self.log += [f"{self._title(skipped)}. Skipped, since its conditions do not hold.", ""]
        self._next = mission + 1

    def _begin(self, mission: int, cohort: Cohort) -> Decider:
        series, between = self._series, self._series.campaign.campaign.between
        if self.starts and mission not in self.starts and between:
            self.log += [f"Between missions: {series.union.terms.effects(between)}", ""]
        self._skip_to(mission)
        self.starts.setdefault(mission, (len(self.log), cohort.games.copy()[0]))
        self._narrator = Narrator(series.missions[mission])
        cohort.observers, crew = (self._narrator,), self._seats[mission]()
        if not self._why:
            return crew
        crew = crew.of(self._number) if isinstance(crew, Groups) else crew
        return Explaining(crew, series.missions[mission], self._narrator)

    def _end(self, attempt: Attempt) -> None:
        series, mission, tries = self._series, attempt.mission, self._series.campaign.campaign.tries
        counter = ResultCounter(series.missions[mission], np.zeros(1, int))
        ending, sol = counter.ending_of(attempt.cohort, 0), int(attempt.cohort.games[0].sol)
        result = f"Won on sol {sol}." if attempt.won[0] else f"Lost on sol {sol}. {ending.label}."
        title = self._title(mission) + f", try {attempt.try_ + 1} of {tries}" * (tries > 1)
        self.log += [title, "=" * len(title), *self._narrator.log, "", result, ""]
        which = {"mission": mission + 1, "try": attempt.try_ + 1}
        cause = ending.detail if ending.outcome == "dead" else None
        last = {"outcome": ending.outcome, "cause": cause, "last_sol": sol}
        self.facts["missions"].append({"name": series.outline.names[mission], **which, **last})
        self.facts["sols"] += [which | each for each in self._narrator.sols]
        self.facts |= last


def told(series: Series, seats: Seats, seed: int, number: int, *, why: bool) -> Story:
    teller = _Teller(series, seats, seed, number, why)
    return Story(teller.log, teller.facts)


def told_until(
    series: Series, seats: Seats, seed: int, number: int, stop: int, why: bool
) -> tuple[Story, WrittenPosition]:
    teller = _Teller(series, seats, seed, number, why)
    if stop - 1 not in teller.starts:
        played = listed(mission + 1 for mission in teller.starts)
        plural = "s" * (len(teller.starts) > 1)
        raise InputError(
            f"Game {number} plays mission{plural} {played}, so it cannot stop at mission {stop}."
        )
    line, game = teller.starts[stop - 1]
    facts = dict.fromkeys(teller.facts) | {"outcome": "stopped", "last_sol": 0}
    for key in ("missions", "sols"):
        facts[key] = [each for each in teller.facts[key] if each["mission"] < stop]
    lowered, when = series.missions[stop - 1], f"the start of mission {stop}"
    keys = {k: v for k, v in _as_laid(lowered.mission, game).written().items() if k != BOARD}
    tables = written_position(lowered, game, 1, "event").tables
    position = WrittenPosition(when, f"mission-{stop}", tables, tomlkit.dumps(keys))
    return Story([*teller.log[:line], f"Stopped at {when}."], facts), position


def _as_laid(mission: Mission, game: Game) -> Mission:
    """The mission with stacks and places that fit a map which earlier missions have laid."""
    if not (area := mission.map):
        return mission
    laid = Counter(id(mission.tiles[number - 1]) for number in game.terrains if number)
    decks = {
        name: [
            card.model_copy(update={"copies": laid[id(card)]})
            if isinstance(card, Tile) and laid[id(card)] > card.copies
            else card
            for card in cards
        ]
        for name, cards in mission.decks.items()
    }
    moved = {
        id(place)
        for place, space in zip(area.laid, game.place_spaces, strict=False)
        if place.space and area.names.index(place.space) != space
    }
    places = [
        each.model_copy(update={"space": None, "ring": area.ring_of(each) + 1})
        if id(each) in moved
        else each
        for each in area.places
    ]
    area = Map.model_construct(rings=area.rings, distance=area.distance, places=places)
    return changed(mission, decks=decks, map=area)


def blank_position(series: Series) -> WrittenPosition:
    """All that is carried, as the missions start, for a group to correct."""
    outline, union = series.outline, series.union
    board, rest = position_keys(union, series.begun(np.zeros(1, int)).games[0], 1, "event")
    carried = {
        key: value
        for key, value in board.items()
        if things_of(union.mission, [key], union.mission) & outline.carried - {MAP}
        or (key in union.base.farms and f"{key}.plants" in outline.carried)
    }
    mission = min(series.campaign.first + 1, len(outline.names) - 1)
    own = {"mission": outline.names[mission], "tries_used": 0}
    wanted = {"map": MAP in outline.carried, "map_samples": MAP in outline.carried, "done": True}
    own |= {key: rest[key] for key in ("raised", *wanted) if key in rest and wanted.get(key, True)}
    lines = [
        "# What the crew carries, after the effects between missions. Lists of numbers go by seat.",
        "[position.carried]",
        *position_lines(carried),
        "\n[position]",
        *position_lines(
            own, {"mission": "the next one", "tries_used": "the tries at it that were lost"}
        ),
    ]
    return WrittenPosition("the start of a mission", "position", "\n".join(lines) + "\n")
