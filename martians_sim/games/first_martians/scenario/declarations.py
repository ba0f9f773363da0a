"""What a mission can declare: added facilities, roles, skills, upgrades and counters."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator, field_serializer

from martians_sim.files.schema import KEYS_FROM, NEWER, ONE_OR_MORE, Name, TomlTable, Whole, among
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.effects import Cost, Effects
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    ActionType,
    PawnAction,
    Repeatable,
    Times,
    WithEffects,
)
from martians_sim.games.first_martians.scenario.house_rules import Figure
from martians_sim.games.first_martians.scenario.names import (
    ActionName,
    FacilityKey,
    PartKind,
    RoleName,
)

_WITH_DICE = [name for name, (_, dice, _) in ACTION_TYPES.items() if dice]
_Top = Annotated[int, Whole(1, limits.AMOUNT)]
_Resource = Annotated[str, among(hub.RESOURCES, "what a facility can need")]


class AddedFacility(TomlTable):
    """A facility of the mission's own.

    In keys, "Backup stack" is backup_stack.
    """

    name: Name
    text: str = ""
    like: Annotated[str, among(hub.LIKES, "what a facility can be like")] | None = None
    """An Oxygenator, Solar Panel or Farm; or a room such as the Lab, whose actions it can host."""
    block: Annotated[str, among(hub.BLOCKS, "a block")] | None = None
    """By default that of what it is like, or else the Working Block."""
    needs: Annotated[list[_Resource], ONE_OR_MORE] | None = None
    """Oxygen, energy or both. By default those of what it is like, or else neither."""
    parts: Annotated[list[PartKind], ONE_OR_MORE] | None = None
    """By default those of what it is like, or else none."""
    standing: bool = True
    """Until it is raised it needs and gives nothing, and its parts do not count."""


class Role(TomlTable):
    """An astronaut's part in the crew."""

    name: Name
    text: str = ""
    wounds_to_die: Figure | None = None
    """By default as in the rules."""
    wound_marks: list[Figure] | None = None
    """By default as in the rules."""


class Skill(WithEffects):
    """What a role can do once in a sol, with no pawn: a reroll, an extra pawn, or effects."""

    name: Name
    role: RoleName
    cost: Cost = {}
    reroll: Annotated[str, among(_WITH_DICE, "an action that has dice")] | None = None
    """Roll one die again, once it is seen, on an action of this type that they lead."""
    pawn: ActionType | None = None
    """Add a pawn to an action of this type."""
    times: Annotated[Times | None, NEWER] = None
    """The most uses in one game."""


class Edits(TomlTable):
    actions: dict[ActionName, Repeatable] = Field(
        default={}, json_schema_extra={KEYS_FROM: "actions"}
    )
    """For each action, only what changes."""

    @field_serializer("actions")
    def _as_given(self, actions: dict[str, Repeatable]) -> Any:
        """An edit has no defaults: `pawns = 1` changes a price, and no `pawns` leaves it."""
        return {name: edit.model_dump(exclude_unset=True) for name, edit in actions.items()}


class Upgrade(PawnAction):
    """Installed once, by a Build action that has these keys. It works from the next sol (X9)."""

    name: Name
    facility: FacilityKey | None = None
    """Where it is installed. It is off while that is shut down."""
    each_sol: Effects = Field(default_factory=Effects)
    """Effects in each Event phase while it works. A change that can last holds for that sol."""
    edit: Edits = Field(default_factory=Edits)
    """Changes to actions while it works."""


class Counter(TomlTable):
    max: _Top
    each: bool = False
    """Whether every astronaut has one."""


def _counter(given: Any) -> int | Counter:
    is_table = isinstance(given, dict)
    return Counter.model_validate(given) if is_table else Whole(1, limits.AMOUNT).check(given)


Counters = Annotated[
    dict[str, Annotated[Any, PlainValidator(_counter, json_schema_input_type=_Top | Counter)]],
    Field(max_length=limits.COUNTERS),
]
