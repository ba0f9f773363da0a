"""What a study measures in each game, how that adds up, and how it is put in words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from martians_sim.batch.sums import Sums
from martians_sim.errors import InputError
from martians_sim.estimates import Z95, Estimate, percent
from martians_sim.games.protocol import Chunk, Measure
from martians_sim.scenario.loading import Scenario
from martians_sim.words import listed, match, suggestion

NO_CHANGE = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Metric:
    """A column of the games table or, with a `category`, whether the column holds that name."""

    column: str = "won"
    category: str | None = None
    is_share: bool = True
    words: Measure | None = None
    """How the game describes this metric."""

    @classmethod
    def chosen(
        cls, name: str | None, measures: Sequence[Measure], sample: Callable[[], Chunk]
    ) -> "Metric":
        """The metric of that name, or else the first of the game's own `measures`."""
        name = measures[0].column if name is None else name
        metric = cls() if name == cls().name else cls._named(name, sample())
        return replace(metric, words=next((m for m in measures if m.column == metric.name), None))

    @classmethod
    def _named(cls, text: str, sample: Chunk) -> "Metric":
        """From `fights` or `outcome=dead`, given a chunk to show what columns there are."""
        asked, _, value = (part.strip() for part in text.partition("="))
        columns = [name for name in sample.columns if name != "game"]
        if (column := match(asked, columns)) is None:
            hint = f"{suggestion(asked, columns)} The columns are {listed(columns)}."
            raise InputError(f'--metric: the games table has no column "{asked}". {hint}')
        if column not in sample.categories:
            if value:
                raise InputError(f"--metric: {column} holds numbers. Write it with no = sign.")
            return cls(column, is_share=sample.columns[column].dtype == bool)
        names = sample.categories[column]
        if (category := match(value, names)) is None:
            hint = suggestion(value, names)
            raise InputError(f"--metric: {column} holds names, so write {column}=NAME. {hint}")
        return cls(column, category)

    @property
    def name(self) -> str:
        return self.column if self.category is None else f"{self.column}={self.category}"

    @property
    def is_win_rate(self) -> bool:
        return self.column == "won"

    @property
    def noun(self) -> str:
        if self.words or self.is_win_rate:
            return (self.words or Measure()).noun
        return f"share of games with {self.name}" if self.is_share else f"average of {self.name}"

    @property
    def ways(self) -> tuple[str, str]:
        """The words for a decrease and an increase."""
        return self.words.ways if self.words else ("lower", "higher")

    @property
    def extremes(self) -> tuple[str, str]:
        return (self.words or Measure()).extremes

    def standing_words(self, standing: str | None) -> str:
        """A result of `compare_to_target` in this metric's words, such as "too hard"."""
        low, high = self.extremes
        return {"below": f"too {low}", "above": f"too {high}"}.get(standing or "", standing or "")

    def caveats(self, scenarios: Iterable[Scenario]) -> list[str]:
        """A warning if the variants differ in their number of players, and that matters."""
        sizes = {getattr(each.spec, each.game.seats_key) for each in scenarios}
        caveat = self.words.across_sizes if self.words else ""
        return [caveat] if caveat and len(sizes) > 1 else []

    def values(self, chunk: Chunk) -> NDArray[np.float64]:
        if self.column not in chunk.columns:
            raise InputError(f'--metric: not every variant has the column "{self.column}".')
        column: NDArray[Any] = chunk.columns[self.column]
        if self.category is not None:
            names = enumerate(chunk.categories[self.column])
            column = np.isin(column, [number for number, name in names if name == self.category])
        return column.astype(np.float64)

    def values_in(self, games: pd.DataFrame) -> NDArray[np.float64]:
        column = games[self.column]
        values = column if self.category is None else column.isin([self.category])
        return np.asarray(values, np.float64)

    def level(self, values: Sums) -> Estimate:
        if self.is_share:
            return values.share()
        mean = values.average()
        return Estimate(mean.value, max(0, mean.low), mean.high) if values.lowest >= 0 else mean

    def difference(self, changes: Sums, z: float = Z95) -> Estimate:
        """The paired difference, from the sums of the changes in each game."""
        return changes.change_in_share(z) if self.is_share else changes.average(z)

    def figure(self, value: float) -> str:
        """`41.2%` or `2.35`."""
        return percent(value) if self.is_share else _rounded_alike([value], 2)[0]

    def level_parts(self, level: Estimate) -> tuple[str, str]:
        """`41.2%` and `40.2% to 42.2%`."""
        if self.is_share:
            return level.value_as_percent(), level.interval_as_percent()
        value, low, high = _rounded_alike((level.value, level.low, level.high), 2)
        return value, f"{low} to {high}"

    def level_words(self, level: Estimate) -> str:
        """`41.2% (40.2% to 42.2%)`."""
        return "{} ({})".format(*self.level_parts(level))

    def change_words(self, change: Estimate, *, unit: bool = True) -> str:
        """`+3.2 points (+2.1 to +4.3)`."""
        if change == NO_CHANGE:
            return "exactly 0"
        points = " points" if unit and self.is_share else ""
        scale, decimals = (100, 1) if self.is_share else (1, 2)
        figures = [scale * each for each in (change.value, change.low, change.high)]
        sizes = zip(figures, _rounded_alike(figures, decimals), strict=True)
        value, low, high = ("+" * (figure > 0) + size for figure, size in sizes)
        return f"{value}{points} ({low} to {high})"

    def judgement(self, change: Estimate) -> str:
        """`clearly easier. The win rate changes by +3.2 points (+2.1 to +4.3).`"""
        if change == NO_CHANGE:
            return "no difference. They play alike, so the change is exactly 0."
        words = f"The {self.noun} changes by {self.change_words(change)}"
        if not change.excludes_zero:
            return f"no clear difference. {words}, which could be luck."
        return f"clearly {self.ways[change.value > 0]}. {words}."

    @property
    def change_heading(self) -> str:
        return "Change, in points" if self.is_share else "Change"


def _rounded_alike(figures: Sequence[float], decimals: int) -> list[str]:
    """The figures with the same decimals, and with more if any would otherwise round to zero."""
    while decimals < 6 and any(each and not round(each, decimals) for each in figures):
        decimals += 1
    return [f"{each + 0.0:,.{decimals}f}" for each in figures]
