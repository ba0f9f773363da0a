"""The `[rules]` table: the game's figures, printed or assumed, which a scenario can change."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from martians_sim.files.schema import ONE_OR_MORE, TomlTable, Whole, usually
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import ActionType, Repeatable
from martians_sim.games.first_martians.scenario.names import DEFAULT_PARTS, PartKind

Figure = Annotated[int, Whole(1, limits.TRACK)]
Faces = Annotated[list[Annotated[int, Whole(0, 6)]], Field(min_length=3, max_length=3)]

# Where a built-in action has several effects, the crew takes one of them.
WITH_OPTIONS = ("unwind", "manage", "build")
BUILT_IN_ACTIONS: dict[str, dict[str, Any]] = {
    "reflect": {"effects": {"tokens": 2}},
    "unwind": {"effects": {"morale": 1, "stress": -3}},
    "heal": {"effects": {"wound": -1}},
    "manage": {"effects": {f"{block}_track": -1 for block in hub.BLOCKS}},
    "explore": {"effects": {"explored": 1, "draw": "region"}},
    "gather": {"effects": {"samples": 1}},
    "research": {"cost": {"samples": 1}, "effects": {"analysed": 1}},
    "plant": {"cost": {"seeds": 1}, "effects": {"planted": 1}, "per_sol": 1},
    "build": {
        "cost": {"spare_parts": 1},
        "effects": dict.fromkeys((*hub.FACILITIES[: hub.FARM], "greenhouses"), 1),
    },
    "restart": {},
}


class BuiltInAction(Repeatable):
    """Changes to a built-in action.

    A file writes them as [edit.actions.heal].
    """

    drop: bool = False
    """Take the action out of the game."""


_UNEDITED: Any = Field(default={}, validate_default=True)


class BuiltInActions(TomlTable):
    reflect: BuiltInAction = _UNEDITED
    unwind: BuiltInAction = _UNEDITED
    heal: BuiltInAction = _UNEDITED
    manage: BuiltInAction = _UNEDITED
    explore: BuiltInAction = _UNEDITED
    gather: BuiltInAction = _UNEDITED
    research: BuiltInAction = _UNEDITED
    plant: BuiltInAction = _UNEDITED
    build: BuiltInAction = _UNEDITED
    restart: BuiltInAction = _UNEDITED

    @field_validator("*", mode="before")
    @classmethod
    def _over_the_default(cls, edit: Any, info: ValidationInfo) -> Any:
        return _merged({"per_sol": limits.JOBS, **BUILT_IN_ACTIONS[str(info.field_name)]}, edit)


def _merged(base: Any, edit: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(edit, dict)):
        return edit
    return base | {key: _merged(base.get(key), value) for key, value in edit.items()}


class Dice(TomlTable):
    """For each colour, the faces out of six that show success, a wound and an adventure."""

    explore: Faces = [5, 3, 5]
    gather: Faces = [5, 1, 3]
    research: Faces = [5, 1, 3]
    build: Faces = [4, 4, 3]


class Parts(TomlTable):
    """The parts that each facility has."""

    oxygenator_1: list[PartKind] = DEFAULT_PARTS["oxygenator_1"]
    oxygenator_2: list[PartKind] = DEFAULT_PARTS["oxygenator_2"]
    solar_panel_1: list[PartKind] = DEFAULT_PARTS["solar_panel_1"]
    solar_panel_2: list[PartKind] = DEFAULT_PARTS["solar_panel_2"]
    farm: list[PartKind] = DEFAULT_PARTS["farm"]
    quiet_place: list[PartKind] = DEFAULT_PARTS["quiet_place"]
    crew_quarters: list[PartKind] = DEFAULT_PARTS["crew_quarters"]
    med_lab: list[PartKind] = DEFAULT_PARTS["med_lab"]
    control_center: list[PartKind] = DEFAULT_PARTS["control_center"]
    garage_hall: list[PartKind] = DEFAULT_PARTS["garage_hall"]
    probe_bay: list[PartKind] = DEFAULT_PARTS["probe_bay"]
    lab: list[PartKind] = DEFAULT_PARTS["lab"]
    working_bay: list[PartKind] = DEFAULT_PARTS["working_bay"]


class HouseRules(TomlTable):
    """The figures of the rules."""

    reserve_max: Annotated[int, Whole(0, limits.TRACK)] = 10
    """The most oxygen, energy or food in reserve (H2)."""
    wounds_to_die: Figure = 10
    """The wounds that kill an astronaut (H4)."""
    wound_marks: list[Figure] = [4, 7]
    """The marks on an astronaut's wound track (H5)."""
    on_wound_mark: Effects = usually({"morale": -1})
    """What happens to an astronaut who reaches a mark (H5)."""
    fight_at: Figure = 18
    """The stress that starts a fight (H6)."""
    solar_max: Annotated[int, Whole(1, 20)] = 6
    """The highest productivity of a Solar Panel (P1)."""
    reserves_cover_shortfall: bool = False
    """Whether reserves of oxygen and energy can avert a shutdown (P6)."""
    wilt_per_part: bool = False
    """Whether two broken parts wilt the Farm twice (P11)."""
    growth_when_wilt_halted: bool = False
    """Whether seedlings grow in a sol in which the crew pays to halt wilting (P13)."""
    portions: Annotated[int, Whole(0, limits.PORTIONS)] = 1
    """The food that each astronaut eats in a sol (P16)."""
    shutdown_stress: Annotated[int, Whole(0, 20)] = 2
    """Stress for each Shutdown tile, each sol (P18)."""
    malfunction_die: list[Annotated[int, Whole(0, 20)]] = Field(
        default=[0], min_length=1, max_length=limits.DIE_FACES
    )
    """The faces of the die that raises each malfunction track (F1)."""
    machines: list[Annotated[int, Whole(0, limits.MACHINES)]] = Field(
        default=[3, 2, 1, 0], min_length=hub.SEATS, max_length=hub.SEATS
    )
    """Extra pawns for crews of one to four (A5)."""
    machine_types: list[Annotated[list[ActionType], ONE_OR_MORE]] = Field(
        default=[], max_length=limits.MACHINES
    )
    """For each machine, the actions whose colour it may serve (A5). By default, any."""
    ring_sizes: list[Annotated[int, Whole(0, 100)]] = Field(
        default=[3, 5, 7], min_length=hub.RINGS, max_length=hub.RINGS
    )
    """The regions in each ring of the map."""
    dice: Dice = Field(default_factory=Dice)
    parts: Parts = Field(default_factory=Parts)
    actions: BuiltInActions = Field(default_factory=BuiltInActions)

    @property
    def has_own_mark_effects(self) -> bool:
        return [*self.on_wound_mark.in_order()] != [("morale", -1)]
