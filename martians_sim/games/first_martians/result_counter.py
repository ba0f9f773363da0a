"""Counts a cohort's results: tallies by sol, and a table with a row for each game."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians import endings
from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.grouping import Grouping
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.tallies import (
    LEVELS,
    PROGRESS_STEPS,
    SolEvents,
    SolTally,
    store_levels,
    tally_events,
    tally_sol,
)
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.lower_map import tile_number
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.protocol import Chunk, Tallies

_FINAL_QUANTITIES = (*quantities.STORED[: quantities.MORALE + 1], "plants", "spare_parts")
DETAILS = {"cause": "dead", "failure": "failed", "unmet_objective": "timeout"}


class ResultCounter(Observer):
    """Counts one cohort's games, sol by sol."""

    def __init__(self, lowered: Lowered, groups: Indexes) -> None:
        self._lowered = lowered
        self._mission = lowered.mission
        self._endings = endings.endings_of(lowered.mission)
        self._has_begun = False
        self._sols = Records.zeros(SolTally, lowered.mission.sols)
        self._groups = Grouping(groups)
        self._events = Records.zeros(SolEvents, lowered.mission.sols * len(self._groups))
        bounds = self._mission.bounds()
        self._added = {
            name: np.zeros((self._mission.sols, bounds[name][1] + 1), np.int64)
            for name in self._mission.base.quantities
        }
        """By added facility's quantity and sol, the games at each level. Unraised is 0."""

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        """Count a starting position for each earlier sol too, so that rows still match sols."""
        if not self._has_begun:
            for earlier in range(1, sol):
                self.sol_ends(cohort, earlier)
        self._has_begun = True

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        tally_sol(cohort.games, cohort.live, cohort.rules, self._sols.part(sol - 1, sol))
        places = self._groups.places[cohort.live]
        for place in range(len(self._groups)):
            row = place * self._mission.sols + sol - 1
            events = self._events.part(row, row + 1)
            tally_events(cohort.games, cohort.live[places == place], cohort.rules, events)
        self._tally_added(cohort, sol)

    def _tally_added(self, cohort: Cohort, sol: int) -> None:
        levels, numbers = cohort.games.column("quantities"), self._lowered.numbers
        for name, counts in self._added.items():
            stands = levels[cohort.live, numbers[standing(name.partition(".")[0])]] > 0
            found = levels[cohort.live, numbers[name]] * stands
            counts[sol - 1] += np.bincount(found, minlength=counts.shape[1])

    def chunk(self, cohort: Cohort) -> Chunk:
        """The finished cohort's result."""
        ending = self.ending_numbers(cohort)
        columns = self._columns(cohort, ending)
        categories = {
            "outcome": endings.OUTCOMES,
            "closeness": endings.CLOSENESS,
            **{column: self._details(outcome) for column, outcome in DETAILS.items()},
        }
        if routes := self._mission.routes:
            categories["route"] = [*routes]
        return Chunk(columns, categories, self._tallies(cohort, ending, columns))

    def _tallies(self, cohort: Cohort, ending: NDArray[Any], games: dict[str, Any]) -> Tallies:
        mission, last_sol, won = self._mission, games["last_sol"], games["won"]
        cell = ending * mission.sols + last_sol - 1
        cells, firsts = np.unique(cell, return_index=True)
        numbers = games["game"][firsts].tolist()
        examples = {
            endings.example_key(each // mission.sols, each % mission.sols + 1): number
            for each, number in zip(cells.tolist(), numbers, strict=True)
        }
        steps, count = (games["progress"] * PROGRESS_STEPS + 1e-9).astype(int), self._groups.count
        cells = count(cell, len(self._endings) * mission.sols)
        by_group = self._events_by_sol() | {
            "endings": cells.reshape(len(cells), -1, mission.sols),
            "closeness": count(games["closeness"], len(endings.CLOSENESS)),
            "wounds_in_wins": count(games["most_wounds"], max(mission.wounds_to_die), won),
            "progress_in_losses": count(steps, PROGRESS_STEPS + 1, ~won),
        }
        if mission.routes:
            by_group["routes"] = count(games["route"], len(mission.routes), won)
        by_group |= {name: self._groups.count_each(flags) for name, flags in self._reached(cohort)}
        uses = cohort.rules.column("journal")["uses"][0, : len(self._lowered.labels)]
        counts = self._counts_by_sol() | {"uses": uses}
        whole = Tallies(0, 0, {name: c.astype(np.int64) for name, c in counts.items()}, examples)
        return whole + self._groups.tallies(won, by_group)

    def _reached(self, cohort: Cohort) -> Iterator[tuple[str, NDArray[Any]]]:
        """For each finished game, a flag for each space, place or upgrade."""
        mission, column = self._mission, cohort.games.column
        if area := mission.map:
            for name in ("explored_spaces", "crossed_spaces", "wounded_at"):
                yield name, column(name)[:, None] >> np.arange(len(area.spaces)) & 1
            tiles = np.array([tile_number(mission, place) for place in area.places], int)
            yield "places", (column("terrains")[:, :, None] == tiles).any(axis=1)
        if mission.upgrades:
            flags = (flag("installed", each.name) for each in mission.upgrades)
            yield "upgrades", column("quantities")[:, [self._lowered.numbers[f] for f in flags]]

    def _events_by_sol(self) -> dict[str, NDArray[Any]]:
        """The `SolEvents` counts, as arrays by group and sol."""
        mission = self._mission
        events = self._events.array.reshape(-1, mission.sols)
        widths = {
            **dict.fromkeys(("oxygen_tiles", "energy_tiles"), len(mission.base.rows)),
            **dict.fromkeys(("met_and_playing", "met_and_ended"), len(mission.objectives)),
        }
        counts = {name: events[name] for name in events.dtype.names or ()}
        return counts | {name: counts[name][..., :width] for name, width in widths.items()}

    def _counts_by_sol(self) -> dict[str, NDArray[Any]]:
        """The sol tallies, cut to the sizes that this scenario can reach."""
        mission, rules = self._mission, self._mission.rules
        greenhouses = hub.GREENHOUSES_MAX * len(mission.base.farms)
        widths = {
            **dict.fromkeys(quantities.RESERVES, rules.reserve_max + 1),
            **dict.fromkeys(("plants", "seedlings"), greenhouses + 1),
            **dict.fromkeys(("oxygen_demand", "energy_demand"), len(mission.base.rows)),
            "broken_parts": mission.bounds()["broken_parts"][1] + 1,
            "spare_parts": len(store_levels(limits.AMOUNT)),
            "stress": rules.fight_at + 1,
            "morale": hub.MORALE_MAX - hub.MORALE_MIN + 1,
            "wounds": max(mission.wounds_to_die) + 1,
            "progress": len(mission.objectives) * (PROGRESS_STEPS + 1),
            "pawns": len(self._lowered.options),
        }
        counts = {name: self._sols.column(name) for name in self._sols.array.dtype.names or ()}
        counters = counts.pop("counters").reshape(mission.sols, limits.COUNTERS, LEVELS)
        # By name, since a saved run's scenario may list the counters in another order.
        for number, (name, most) in enumerate(mission.tops.items()):
            counts[f"counter: {name}"] = counters[:, number, : len(store_levels(most))]
        counts |= {f"marker: {name}": levels for name, levels in self._added.items()}
        return counts | {name: counts[name][:, :width] for name, width in widths.items()}

    def ending_of(self, cohort: Cohort, game: int) -> endings.Ending:
        return self._endings[int(self.ending_numbers(cohort)[game])]

    def ending_numbers(self, cohort: Cohort) -> NDArray[np.int64]:
        """Each game's index in `endings_of`."""
        outcome = cohort.games.column("outcome")
        numbers = np.where(outcome == Outcome.DEAD, 1 + cohort.games.column("cause"), 0).astype(int)
        numbers[outcome == Outcome.THRESHOLD] = len(self._endings) - 1
        culprit = cohort.games.column("culprit")
        for code in (Outcome.FAILED, Outcome.TIMEOUT):
            for entry in np.unique(culprit[outcome == code]):
                label = self._lowered.labels[entry]
                fitting = [
                    number
                    for number, ending in enumerate(self._endings)
                    if (ending.outcome, ending.detail) == (code.name.lower(), label.name)
                ]
                # A loss may share its name with a deadline, which is listed first.
                numbers[(outcome == code) & (culprit == entry)] = fitting[-(label.kind == "losses")]
        return numbers

    def _closeness(self, cohort: Cohort, won: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Each game's index in `CLOSENESS`."""
        mission, column = self._mission, cohort.games.column
        narrow = column("closest_call") <= endings.NARROW_WOUNDS
        if endings.can_end_early(mission):
            narrow |= column("sol") == mission.sols
        done = column("progress") + 1e-9
        return np.where(won, narrow, 2 + (done < endings.NEAR_MISS) + (done < endings.ROUT))

    def _columns(self, cohort: Cohort, ending: NDArray[np.int64]) -> dict[str, NDArray[Any]]:
        column = cohort.games.column
        broken_by_kind = np.bitwise_count(column("broken")["of_kind"])
        columns = {
            "game": column("number"),
            "won": ending == 0,
            "outcome": column("outcome") - 1,
            **{name: self._detail_numbers(outcome)[ending] for name, outcome in DETAILS.items()},
            "last_sol": column("sol"),
            "closeness": self._closeness(cohort, ending == 0),
            "progress": column("progress"),
            "most_wounds": column("most_wounds"),
            "fights": column("all_fights"),
            "wilts": column("all_wilts"),
            "missed_portions": column("all_missed_portions"),
            "shutdowns": column("all_shutdowns"),
            "broken_parts": broken_by_kind.sum(axis=1, dtype=np.int16),
        }
        mission = self._mission
        if mission.routes:
            columns["route"] = np.where(ending == 0, column("route"), -1)
        for name in (*_FINAL_QUANTITIES, *mission.base.quantities, *mission.counters):
            heading = f"counter_{name}" if name in columns else name
            first = self._lowered.numbers[name]
            stop = first + (mission.astronauts if name in self._lowered.personal else 1)
            columns[heading] = column("quantities")[:, first:stop].max(axis=1)
        # Copies, or each column would keep the whole cohort in memory.
        return {name: values.copy() for name, values in columns.items()}

    def _details(self, outcome: str) -> list[str]:
        return list(dict.fromkeys(each.detail for each in self._endings if each.outcome == outcome))

    def _detail_numbers(self, outcome: str) -> NDArray[np.int8]:
        """For each ending, its index among the details of one outcome, or -1."""
        details = self._details(outcome)
        numbers = [details.index(e.detail) if e.outcome == outcome else -1 for e in self._endings]
        return np.array(numbers, np.int8)
