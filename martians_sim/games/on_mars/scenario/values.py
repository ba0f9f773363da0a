"""The numbers of the rules, as the `[rules]` table that a designer can override."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import Figures, TomlTable, Whole, usually

MOST = 99
"""The limit on every count in a file, and on the number of rounds."""

Count = Annotated[int, Whole(0, MOST)]
Positive = Annotated[int, Whole(1, MOST)]
Points = Annotated[int, Whole(-999, 999)]
PointsTable = Annotated[list[Points], Field(min_length=1, max_length=MOST)]
Counts = Annotated[list[Count], Field(max_length=MOST)]
Positives = Annotated[list[Positive], Field(max_length=MOST)]


class BlueprintValue(TomlTable):
    taken: Points = 0
    """OP on taking it (OM-10)."""
    built: Points = 0
    """OP at the end if it is built (OM-23)."""
    penalty: Count = 0
    """OP lost at the end if it is not."""


class ContractValue(TomlTable):
    reward: Count = 0
    """OP if it is fulfilled (OM-25)."""
    penalty: Count = 0
    """OP lost if it is not."""


class BlueprintValues(Figures):
    level_1: BlueprintValue = usually({"built": 3, "penalty": 3})
    level_3: BlueprintValue = usually({"built": 5, "penalty": 5})

    def of(self, level: int) -> BlueprintValue:
        return self.level_1 if level == 1 else self.level_3


class ContractValues(Figures):
    delivery: ContractValue = usually({"reward": 9, "penalty": 4})
    complex: ContractValue = usually({"reward": 12, "penalty": 6})
    complex_size: Positive = 4
    """The smallest complex that fulfils a Complex Contract (OM-26)."""


class TileValues(TomlTable):
    """OP for each thing that a Reward tile counts (OM-5)."""

    tech: Count = 1
    ships: Count = 2
    advanced: Count = 2
    mines: Count = 2
    bots: Count = 2
    discoveries: Count = 2
    shelters: Count = 2
    colonists: Count = 1


class Benefits(TomlTable):
    """How much each LSS benefit gives (OM-6)."""

    moves: Count = 2
    mineral: Count = 1
    crystal: Count = 1
    recall: Count = 1


class MissionRules(TomlTable):
    """What a game's Missions may be (OM-11)."""

    in_play: Annotated[int, Whole(0, 12)] = 3
    least_target: Positive = 2
    most_target: Positive = 14
    least_crystals: Count = 1
    most_crystals: Count = 2


class Start(TomlTable):
    """What each player has at set-up."""

    crystals: Count = 1
    bots: Count = 1
    shelters: Count = 1
    tech_column: Positive = 2


class Limits(TomlTable):
    """Each player's pieces (OM-29)."""

    colonists: Count = 12
    ships: Count = 5
    shelters: Count = 5
    cubes: Count = 5
    bots: Count = 4
    advanced: Count = 8


class Rules(TomlTable):
    """The value tables. A list's first entry is for 1: one cube, one Colonist, column 1."""

    top_row: Positive = 6
    """Where an LSS marker stops (OM-2)."""
    top_level: Positive = 5
    """Where the colony level stops (OM-7)."""
    first_building: Points = 2
    """OP for the game's first building of each LSS type (OM-3)."""
    tiles: TileValues = TileValues()
    benefits: Benefits = Benefits()
    progress: PointsTable = [1, 2, 4, 7, 11]
    """OP by Progress cubes (OM-8)."""
    progress_levels: Positives = [2, 3]
    """The colony levels at which everybody scores their cubes (OM-8)."""
    missions: MissionRules = MissionRules()
    depot: Count = 3
    """The Crystals that a Depot holds before a Ship is taken out (OM-12)."""
    depot_per_ship: Count = 1
    """The room for Crystals that each Ship taken adds to the Depot."""
    countdown: Positive = 3
    """Where the countdown to the end starts (OM-13)."""
    countdown_levels: Positives = [3, 4, 5]
    """The colony levels that each take 1 off the countdown."""
    ship: Points = 3
    """OP for each Hangar Ship (OM-17)."""
    quarters: Count = 2
    """The room in Living Quarters, before any Shelter is counted (OM-19)."""
    quarters_per_shelter: Count = 2
    """The room that each Shelter adds, the starting one too."""
    housing: PointsTable = [3, 3, 3, 3, 6, 6, 10, 10, 15, 15, 21, 21]
    """OP by Colonists housed (OM-19, OM-20)."""
    tech: PointsTable = [1, 2, 3, 4, 5, 9]
    """OP for a Tech tile, by column (OM-22)."""
    tech_room: Counts = [2, 3, 2, 3, 2, 1]
    """The tiles that each column holds (OM-22)."""
    blueprints: BlueprintValues = BlueprintValues()
    scientist: Points = 3
    """OP for each Advanced Building of a type that a Scientist lists (OM-24)."""
    contracts: ContractValues = ContractValues()
    start: Start = Start()
    limits: Limits = Limits()

    def progress_points(self, cubes: int) -> int:
        return self.progress[cubes - 1] if cubes else 0

    def housing_points(self, housed: int) -> int:
        return self.housing[housed - 1] if housed else 0

    def capacity(self, shelters: int) -> int:
        return self.quarters + self.quarters_per_shelter * shelters

    def depot_room(self, ships_taken: int) -> int:
        return self.depot + self.depot_per_ship * ships_taken

    def remaining(self, missions_done: int, level: int) -> int:
        """The countdown of OM-13."""
        levels = sum(step <= level for step in self.countdown_levels)
        return max(0, self.countdown - missions_done - levels)


USUAL = Rules()
