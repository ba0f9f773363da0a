"""Final scoring for one player, OM-16 to OM-28."""

from dataclasses import dataclass
from functools import cached_property

from martians_sim.games.on_mars.rules.contracts import Settlement, settle_contracts
from martians_sim.games.on_mars.rules.holdings import Holdings
from martians_sim.games.on_mars.rules.terms import BUILDING_NAMES
from martians_sim.games.on_mars.scenario.model import AdvancedBuildings
from martians_sim.games.on_mars.scenario.values import USUAL, Rules
from martians_sim.games.scoresheet import Line
from martians_sim.words import counted, listed

LOWEST_SLOTS = 2
"""No source gives the OP for housing this many Colonists or fewer (OM-20)."""


@dataclass(frozen=True)
class FinalScoring:
    held: Holdings
    rules: Rules
    on_mars: AdvancedBuildings

    @property
    def banked(self) -> int:
        """The Depot's Crystals, once the waiting ones have entered (OM-16, OM-28)."""
        room = self.rules.depot_room(self.held.ships_taken)
        return min(room, self.held.crystals + self.held.waiting)

    @property
    def crystals_lost(self) -> int:
        return self.held.crystals + self.held.waiting - self.banked

    @cached_property
    def contracts(self) -> Settlement:
        held = self.held
        return settle_contracts(held.contracts, held.resources, self.banked, self.rules.contracts)

    @property
    def housed(self) -> int:
        return min(self.held.colonists.coming_home, self.rules.capacity(self.held.shelters))

    @property
    def housing_basis(self) -> str | None:
        """The rule behind the Colonists' OP, or None if the file overrides that value."""
        if not _is_usual(self.rules.housing, USUAL.housing, self.housed):
            return None
        return "OM-20" if self.housed <= LOWEST_SLOTS else "OM-19"

    @property
    def has_usual_tech(self) -> bool:
        return any(_is_usual(self.rules.tech, USUAL.tech, column) for column in self.held.tech)

    @property
    def has_usual_contract(self) -> bool:
        for contract, is_met in zip(self.held.contracts, self.contracts.met, strict=True):
            key = "reward" if is_met else "penalty"
            ours, usual = (getattr(each.contracts, contract.kind) for each in (self.rules, USUAL))
            if getattr(contract, key) is None and getattr(ours, key) == getattr(usual, key):
                return True
        return False

    def tie_breaks(self) -> dict[str, int]:
        return {
            "Crystals": self.banked - self.contracts.delivered["crystal"],
            "Advanced Buildings": len(self.held.built),
            "Progress cubes": self.held.cubes,
        }

    def lines(self) -> list[Line]:
        rules, cubes, ships = self.rules, self.held.cubes, self.held.ships
        return [
            Line("Progress cubes", rules.progress_points(cubes), "OM-17", counted(cubes, "cube")),
            Line("Hangar Ships", rules.ship * ships, "OM-17", counted(ships, "Ship")),
            self._colonists(),
            self._tech(),
            self._blueprints(),
            self._scientists(),
            self._contracts(),
        ]

    def _colonists(self) -> Line:
        detail = f"{self.housed} housed"
        if excess := self.held.colonists.coming_home - self.housed:
            detail += f", {excess} to supply"
        return Line("Colonists", self.rules.housing_points(self.housed), "OM-18", detail)

    def _tech(self) -> Line:
        columns = sorted(self.held.tech)
        points = sum(self.rules.tech[column - 1] for column in columns)
        return Line("Tech", points, "OM-21", f"column{'s' * (len(columns) > 1)} {listed(columns)}")

    def _blueprints(self) -> Line:
        values, built, unbuilt = self.rules.blueprints, self.held.built, self.held.unbuilt
        points = sum(values.of(level).built for level in built)
        points -= sum(values.of(level).penalty for level in unbuilt)
        detail = _tally((len(built), "built"), (len(unbuilt), "unbuilt"))
        return Line("Blueprints", points, "OM-23", detail)

    def _scientists(self) -> Line:
        kinds = [kind for scientist in self.held.scientists for kind in scientist]
        counts = [getattr(self.on_mars, kind) or 0 for kind in kinds]
        detail = ", ".join(map(counted, counts, (BUILDING_NAMES[kind] for kind in kinds)))
        detail = detail and f"Advanced: {detail}"
        return Line("Scientists", self.rules.scientist * sum(counts), "OM-24", detail)

    def _contracts(self) -> Line:
        met = self.contracts.met
        detail = _tally((sum(met), "met"), (len(met) - sum(met), "failed"))
        return Line("Contracts", sum(self.contracts.points), "OM-25", detail)


def _is_usual(table: list[int], usual: list[int], entry: int) -> bool:
    return 0 < entry <= len(usual) and table[entry - 1] == usual[entry - 1]


def _tally(*counts: tuple[int, str]) -> str:
    return ", ".join(f"{count} {word}" for count, word in counts if count)
