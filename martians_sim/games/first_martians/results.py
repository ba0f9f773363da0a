"""Computes, from a batch's tallies, the figures that the verdict, the JSON and the charts show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from martians_sim.estimates import Estimate, flattened, share
from martians_sim.games.first_martians import endings
from martians_sim.games.first_martians.endings import Ending
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.tallies import PROGRESS_STEPS, store_levels
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.protocol import Batch

LEVELS = (
    "oxygen",
    "energy",
    "food",
    "stress",
    "morale",
    "wounds",
    "oxygen_output",
    "oxygen_demand",
    "energy_output",
    "energy_demand",
    "plants",
    "seedlings",
)
ON_THE_MAP = {"explored": "explored_spaces", "crossed": "crossed_spaces", "wounded": "wounded_at"}
QUANTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9}
Count = Callable[["Results"], Any]


@dataclass(frozen=True)
class LossCount:
    ending: Ending
    number: int
    """The ending's index in `endings_of`."""
    by_sol: NDArray[np.int64]

    @property
    def games(self) -> int:
        return int(self.by_sol.sum())


class Results:
    """Figures by sol are over the games played in that sol, unless they say otherwise."""

    def __init__(self, batch: Batch[Mission]) -> None:
        self.batch = batch
        self.mission = batch.spec
        self.games = batch.tallies.games
        self.counts = batch.tallies.counts
        self.endings = endings.endings_of(batch.spec)
        self.sols = pd.RangeIndex(1, batch.spec.sols + 1, name="sol")

    @cached_property
    def _lowered(self) -> Lowered:
        return Lowered(self.mission)

    @cached_property
    def _groups(self) -> list["Results"]:
        return [Results(replace(self.batch, tallies=t)) for t in self.batch.tallies.groups.values()]

    def shares(self, hits: Count, among: Count = lambda each: each.games) -> list[Estimate | None]:
        """`hits / among`, element by element, with intervals. None where `among` is 0.

        Both are also counted for each group, so that the intervals cover variation between groups.
        """
        pairs = [np.broadcast_arrays(np.ravel(hits(r)), among(r)) for r in (self, *self._groups)]
        return [
            share(part, whole, groups=groups) if whole else None
            for (part, whole), *groups in np.transpose(pairs, (2, 0, 1)).tolist()
        ]

    def share(self, hits: Count, among: Count = lambda each: each.games) -> Estimate:
        [found] = self.shares(hits, among)
        assert found
        return found

    def lost_to(self, *losses: LossCount) -> Estimate:
        rows = [loss.number for loss in losses]
        return self.share(lambda each: each.counts["endings"][rows].sum())

    def count(self, outcome: str, detail: str | None = None) -> int:
        return int(self._by_sol(outcome, detail).sum())

    def _by_sol(self, outcome: str, detail: str | None = None) -> NDArray[np.int64]:
        rows = [e.outcome == outcome and detail in (None, e.detail) for e in self.endings]
        by_sol: NDArray[np.int64] = self.counts["endings"][rows].sum(axis=0)
        return by_sol

    @property
    def played(self) -> NDArray[np.int64]:
        """The games played in each sol, up to the last sol that any game reached."""
        played = self.counts["played"]
        return played[played > 0]

    @property
    def losses(self) -> list[LossCount]:
        """The losses that happened, the commonest first."""
        rows = enumerate(zip(self.endings, self.counts["endings"], strict=True))
        counts = [LossCount(ending, number, by_sol) for number, (ending, by_sol) in rows if number]
        return sorted((each for each in counts if each.games), key=lambda each: -each.games)

    @property
    def lost_by_sol(self) -> NDArray[np.int64]:
        lost: NDArray[np.int64] = self.counts["endings"][1:].sum(axis=0)
        return lost

    @property
    def deaths_by_sol(self) -> NDArray[np.int64]:
        return self._by_sol("dead")

    @property
    def survival(self) -> pd.DataFrame:
        """The share of all games with nobody dead by each sol's end. An early win stays alive."""
        return self._by_sols(lambda each: each.games - each.deaths_by_sol.cumsum())

    @property
    def not_lost(self) -> pd.DataFrame:
        """The share of all games not lost, in any way, by each sol's end."""
        return self._by_sols(lambda each: each.games - each.lost_by_sol.cumsum())

    @property
    def typical_loss(self) -> int | None:
        """The first game lost to the commonest cause, on that cause's commonest sol."""
        if not self.losses:
            return None
        main = self.losses[0]
        sol = int(main.by_sol.argmax()) + 1
        return self.batch.tallies.examples[endings.example_key(main.number, sol)]

    def _by_sols(self, *counts: Count) -> pd.DataFrame:
        rows = [each.to_json() if each else {} for each in self.shares(*counts)]
        return pd.DataFrame(rows, index=self.sols, columns=["value", "low", "high"], dtype=float)

    def happened(self, what: str) -> pd.DataFrame:
        """By sol, the share of games with "fights", "wilts" or "hunger"."""
        return self._by_sols(lambda each: each.counts[what], lambda each: each.counts["played"])

    def level(self, name: str) -> pd.DataFrame:
        """By sol, the mean and quantiles of one of `LEVELS`. NaN where no game got that far."""
        values = np.arange(self.counts[name].shape[1]) + (hub.MORALE_MIN if name == "morale" else 0)
        return self._spread(self.counts[name], values)

    def store(self, name: str) -> pd.DataFrame:
        """Like `level`, for "spare_parts" or for a counter, as in "counter: ice"."""
        levels = store_levels(limits.AMOUNT)[: self.counts[name].shape[1]]
        return self._spread(self.counts[name], np.array(levels))

    def _spread(self, histograms: NDArray[np.int64], values: NDArray[Any]) -> pd.DataFrame:
        totals, running = histograms.sum(axis=1), histograms.cumsum(axis=1)
        columns = {
            name: values[(running >= quantile * totals[:, None]).argmax(axis=1)]
            for name, quantile in QUANTILES.items()
        }
        columns["mean"] = histograms @ values / np.maximum(totals, 1)
        frame = pd.DataFrame(columns, index=self.sols, dtype=float)
        frame[totals == 0] = np.nan
        return frame

    def tile_counts(self, resource: int) -> pd.DataFrame:
        """By sol and facility, the games in which it had a Shutdown tile for this resource."""
        counts = self.counts[f"{hub.RESOURCES[resource]}_tiles"]
        frame = pd.DataFrame(counts, index=self.sols, columns=self.mission.base.keys)
        return frame[self.mission.base.users(resource)]

    def tiles(self, resource: int) -> pd.DataFrame:
        """`tile_counts` as shares."""
        played = pd.Series(self.counts["played"], index=self.sols)
        return self.tile_counts(resource).div(played.where(played > 0), axis=0)

    def objective_met(self, objective: int) -> pd.DataFrame:
        """The share of all games that have met an objective by each sol's end."""

        def met(each: Results) -> Any:
            ended = each.counts["met_and_ended"][:, objective].cumsum()
            return each.counts["met_and_playing"][:, objective] + ended

        return self._by_sols(met)

    def objective_progress(self, objective: int) -> pd.DataFrame:
        """By sol, the mean and quantiles of progress towards an objective, from 0 to 1."""
        steps = self.counts["progress"].reshape(len(self.sols), -1, PROGRESS_STEPS + 1)
        return self._spread(steps[:, objective], np.linspace(0, 1, PROGRESS_STEPS + 1))

    @property
    def pawns(self) -> pd.DataFrame:
        """By sol and action, the pawns placed in all games together."""
        names = [
            "respond" if option.work == Work.RESPOND else option.name
            for option in self._lowered.options
        ]
        are_jobs = [not option.is_skill for option in self._lowered.options]
        by_option = pd.DataFrame(self.counts["pawns"].T, names, self.sols)
        return by_option.loc[are_jobs].groupby(level=0).sum().T

    @property
    def closeness(self) -> dict[str, int]:
        return dict(zip(endings.CLOSENESS, self.counts["closeness"].tolist(), strict=True))

    @property
    def routes(self) -> dict[str, int]:
        """The number of games won by each route."""
        return dict(zip(self.mission.routes, map(int, self.counts.get("routes", ())), strict=True))

    def shares_of(self, name: Literal["closeness", "routes"]) -> dict[str, Estimate]:
        """`closeness` or `routes`, as shares of all games."""
        shares = self.shares(lambda each: [*getattr(each, name).values()])
        return dict(zip(getattr(self, name), filter(None, shares), strict=True))

    @cached_property
    def spaces(self) -> dict[str, dict[str, Estimate]]:
        """By space of the map, the share of all games for each of `ON_THE_MAP`."""
        names = self.mission.map.names if self.mission.map else []
        shares = {what: self._by_name(tally, names) for what, tally in ON_THE_MAP.items()}
        return {name: {what: each[name] for what, each in shares.items()} for name in names}

    @property
    def places(self) -> dict[str, Estimate]:
        """The share of all games that explore each place, unless it starts explored."""
        places = self.mission.map.places if self.mission.map else []
        shares = self._by_name("places", [place.name for place in places])
        return {p.name: shares[p.name] for p in places if p.copies and not p.explored}

    @property
    def upgrades(self) -> dict[str, Estimate]:
        """The share of all games that end with each upgrade installed."""
        return self._by_name("upgrades", [each.name for each in self.mission.upgrades])

    def _by_name(self, tally: str, names: Sequence[str]) -> dict[str, Estimate]:
        shares = self.shares(lambda each: each.counts[tally]) if names else []
        return dict(zip(names, filter(None, shares), strict=True))

    def unused(self, *kinds: str) -> list[str]:
        """The names of the actions, responses, events or cards that no game used."""
        labels = list(zip(self._lowered.labels, self.counts["uses"], strict=True))
        idle = (self.mission.decks.get(deck, ()) for deck in self.mission.idle_decks)
        undrawn = {id(card) for cards in idle for card in cards}
        labels = [(label, uses) for label, uses in labels if id(label.entry) not in undrawn]
        if kinds == ("actions",):  # the options of a built-in action count together
            used = {label.name for label, uses in labels if uses and label.kind in kinds}
            labels = [(label, label.name in used) for label, _ in labels]
        names = (label.name for label, uses in labels if label.kind in kinds and not uses)
        return list(dict.fromkeys(names))

    def tables(self) -> dict[str, pd.DataFrame]:
        losses = {loss.ending.label: loss.by_sol for loss in self.losses}
        return {
            "survival": self.survival,
            "not_lost": self.not_lost,
            "losses": pd.DataFrame(losses, index=self.sols),
            "levels": pd.concat({name: self.level(name) for name in LEVELS}, axis=1),
            "oxygen_tiles": self.tiles(hub.OXYGEN),
            "energy_tiles": self.tiles(hub.ENERGY),
            "pawns": self.pawns,
            **{name: _table(rows) for name, rows in self.reached().items() if rows},
        }

    def reached(self) -> dict[str, dict[str, Any]]:
        """`spaces`, `places` and `upgrades`, as JSON."""

        def plain(shares: dict[str, Estimate]) -> dict[str, Any]:
            return {name: each.to_json() for name, each in shares.items()}

        spaces = {name: plain(shares) for name, shares in self.spaces.items()}
        return {"spaces": spaces, "places": plain(self.places), "upgrades": plain(self.upgrades)}


def _table(rows: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame([*map(flattened, rows.values())], index=[*rows])
