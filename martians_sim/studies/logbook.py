"""`rate --log`: reads a sheet of playtests, and compares it with the simulated games."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.sheets.playtests import LogSchema, Table, read_playtests
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.endings import Endings
from martians_sim.studies.lab import Reading
from martians_sim.studies.pooling import Pool
from martians_sim.studies.ranges import reason
from martians_sim.studies.results.playtests import Playtests
from martians_sim.words import counted


class Logbook:
    """Reads the sheet at once, so that a mistake in it is reported before any game is played."""

    def __init__(
        self, path: Any, scenario: Scenario, tables: Mapping[Table, Scenario | ScenarioError]
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"log must be the path of a sheet, not {path!r}.")
        game = scenario.simulator
        playable = {t: each for t, each in tables.items() if isinstance(each, Scenario)}
        given = {t: getattr(each.spec, f"{game.round_name}s") for t, each in playable.items()}
        rounds = {t: each if isinstance(each, int) else len(each) for t, each in given.items()}
        engines = (game.engine(each.spec, game.crews[0]) for each in playable.values())
        self.endings = Endings(engines, game.round_name, max(rounds.values()))
        terms = LogSchema(
            titles=(game.title, scenario.name),
            seats_key=game.seats_key,
            seat_counts=game.seat_counts,
            round_name=game.round_name,
            difficulties=scenario.difficulties,
            difficulty=scenario.difficulty,
            causes=self.endings.causes,
            rounds=rounds,
            invalid={t: reason(e) for t, e in tables.items() if isinstance(e, ScenarioError)},
        )
        games = read_playtests(os.fspath(path), terms)
        self._games = [each for each in games if each.table in playable]
        narrowed = f"another table than --difficulty or --set {game.seats_key} chose"
        if not self._games:
            raise InputError(f"{os.fspath(path)}: every game is at {narrowed}.")
        self.remarks = []
        if left_out := len(games) - len(self._games):
            self.remarks.append(f"Left out of the log: {counted(left_out, 'game')} at {narrowed}.")

    def analyse(
        self,
        labels: Mapping[Table, str],
        readings: Mapping[tuple[Table, str], Reading],
        crews: Sequence[str],
        skills: Sequence[str],
    ) -> Playtests:
        played = {c: [self.endings.played(readings[t, c]) for t in labels] for c in crews}
        outcomes = self.endings.outcomes(readings.values())
        return Pool(labels, played, skills).analyse(self._games, outcomes)
