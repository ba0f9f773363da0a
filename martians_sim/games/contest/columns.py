"""The table of a batch's games, with one row for each game."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.games.contest.deal import PlayedGame
from martians_sim.games.contest.definition import Catalogue, ContestDefinition
from martians_sim.words import canonical


class GamesTable:
    def __init__(self, game: ContestDefinition[Any], catalogue: Catalogue, players: int) -> None:
        self.length = f"{game.round_name}s"
        self._origin = canonical(game.origin_name)
        seats = range(1, players + 1)
        by_seat: dict[str, Sequence[str]] = {"strategy": list(game.strategies)}
        if self._origin:
            by_seat[self._origin] = catalogue.origins
        self.categories: dict[str, Sequence[str]] = {
            "outcome": list(game.endings),
            "winner": [f"seat {seat}" for seat in seats],
            **{f"winning_{kind}": names for kind, names in by_seat.items()},
            **{f"seat_{seat}_{kind}": names for seat in seats for kind, names in by_seat.items()},
        }

    def endings(self) -> dict[str, tuple[str, str | bool]]:
        """The words that `replay --find` accepts, with the column and value that each matches."""
        named = {
            name: (column, name)
            for column, names in reversed(self.categories.items())
            if not column.startswith("seat_")
            for name in names
        }
        flags = {"won": ("won", True), "lost": ("won", False), "shared": ("shared", True)}
        return {**named, **flags}

    def columns(self, games: Sequence[PlayedGame]) -> dict[str, NDArray[Any]]:
        rows = [self._row(game) for game in games]
        return {name: self._column(name, [row[name] for row in rows]) for name in rows[0]}

    def _column(self, name: str, values: list[Any]) -> NDArray[Any]:
        if name not in self.categories:
            return np.array(values)
        codes = {each: code for code, each in enumerate(self.categories[name])}
        return np.array([-1 if each is None else codes[each] for each in values], np.int16)

    def _row(self, game: PlayedGame) -> dict[str, Any]:
        totals, winner = game.totals, game.winner
        seats = [
            {"strategy": strategy, **({self._origin: standing.origin} if self._origin else {})}
            for strategy, standing in game.seats
        ]
        return {
            "game": game.number,
            "won": game.won,
            "test_seat": game.deal.test_seat + 1,
            "outcome": game.outcome.ending,
            self.length: game.outcome.rounds,
            "winner": None if winner is None else f"seat {winner + 1}",
            **{f"winning_{k}": None if winner is None else seats[winner][k] for k in seats[0]},
            "shared": len(game.winners) > 1,
            "points": totals[game.deal.test_seat],
            "lead": game.lead,
            "top_points": max(totals),
            "gap": max(totals) - min(totals),
            "mean_points": sum(totals) / len(totals),
            **game.outcome.figures,
            **{
                f"seat_{number}_{key}": value
                for number, (seat, total) in enumerate(zip(seats, totals, strict=True), 1)
                for key, value in {**seat, "points": total}.items()
            },
        }
