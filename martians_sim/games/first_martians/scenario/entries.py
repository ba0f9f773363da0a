"""The entries of a scenario's lists: events, cards, actions, objectives and losses."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, PlainValidator

from martians_sim.files.schema import NEWER, Name, Share, Whole, among, offering
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.conditions import Conditional
from martians_sim.games.first_martians.scenario.effects import Cost, Effects
from martians_sim.games.first_martians.scenario.names import FacilityKey, Site, seat_or

# Each built-in action's facility, dice, and place in the order of resolution.
ACTION_TYPES: dict[str, tuple[str | None, str | None, int]] = {
    "respond": (None, None, 1),
    "reflect": ("quiet_place", None, 2),
    "unwind": ("crew_quarters", "gather", 3),
    "heal": ("med_lab", "research", 4),
    "manage": ("control_center", "build", 5),
    "explore": ("garage_hall", "explore", 6),
    "gather": ("probe_bay", "gather", 7),
    "research": ("lab", "research", 8),
    "plant": ("lab", None, 8),
    "build": ("working_bay", "build", 9),
    "restart": (None, None, 10),
}
DEFAULT_DELAY = 3

Sol = Annotated[int, Whole(1, limits.SOLS)]
_TARGETS, _TESTED = ("each", "random", "most_wounded", "least_wounded"), ("each", "any")
Leader = Annotated[int | str, seat_or(), offering("seats", "roles")]
TargetSeat = Annotated[int | str, seat_or(*_TARGETS), offering("seats", "roles", fixed=_TARGETS)]
TestedSeat = Annotated[int | str, seat_or(*_TESTED), offering("seats", "roles", fixed=_TESTED)]
Times = Annotated[int, Whole(1, limits.AMOUNT)]
Pawns = Annotated[int, Whole(0, 20)]
PerSol = Annotated[int, Whole(1, limits.JOBS)]
NeededRover = Annotated[str, among((*hub.ROVERS[1:], "any"), "a rover")]
ActionType = Annotated[str, among(ACTION_TYPES, "a built-in action")]


def _dates(given: Any) -> int | list[int]:
    check = Whole(1, limits.SOLS).check
    if isinstance(given, list) and not 0 < len(given) <= limits.SOLS:
        raise ValueError(f"must name from 1 to {limits.SOLS} sols.")
    return [*map(check, given)] if isinstance(given, list) else check(given)


Dates = Annotated[int | list[int], PlainValidator(_dates, json_schema_input_type=Sol | list[Sol])]


class WithEffects(Conditional):
    effects: Effects = Field(default_factory=Effects)
    lasts: Sol | None = None
    """Sols, this one included, until changes to productivity, output, prices and pawns end."""


class Choice(WithEffects):
    """One of a card's options."""

    name: Name | None = None
    cost: Cost = {}


class PawnAction(WithEffects):
    pawns: Pawns = 1
    """The price. One pawn more avoids the roll."""
    outdoors: bool = False
    """Whether Scorpio may help."""
    seat: Leader | None = None
    """The astronaut who must lead it: a seat or a role."""
    facility: Annotated[FacilityKey | None, NEWER] = None
    """Where it is done, in place of its type's facility."""
    cost: Cost = {}
    """Set aside when the pawns are placed, and spent on success."""
    rover: Annotated[NeededRover | None, NEWER] = None
    """The rover that it needs, or "any"."""
    at: Annotated[Site | None, NEWER] = None
    """The explored tile or space of the map at which it is done."""
    on_failure: Annotated[Effects, NEWER] = Field(default_factory=Effects)
    """What happens when its roll fails, besides the leader's morale tokens."""
    choices: Annotated[list[Choice], NEWER] = Field(default=[], max_length=limits.CHOICES)
    """After a success, the crew picks one that it can pay for."""

    def is_outdoors(self, kind: str | None) -> bool:
        """`kind` is its type: Explore and Gather are outdoors whatever the file says (A4)."""
        return bool(self.outdoors or self.rover or self.at) or kind in ("explore", "gather")


class Response(PawnAction):
    """An action that stays open until its card's later effects are due."""

    name: Name | None = None
    type: ActionType | None = None
    """The built-in action whose facility, order and roll it takes."""


class Repeatable(PawnAction):
    per_sol: PerSol = 1
    """The most attempts in one sol."""
    times: Times | None = None
    """The most successes in one game."""


class Action(Repeatable):
    """An action of the mission's own."""

    name: Name
    type: ActionType | None = None
    """The built-in action whose facility, order and roll it takes."""


class EventOrCard(WithEffects):
    name: Name
    choices: list[Choice] = Field(default=[], max_length=limits.CHOICES)
    """The crew picks one that it can pay for."""
    later: Effects = Field(default_factory=Effects)
    """Effects that come after the delay, unless the response has succeeded."""
    later_chance: Annotated[Share, NEWER] = 1.0
    """The chance that the later effects come."""
    delay: Sol = DEFAULT_DELAY
    """The sols until the later effects."""
    response: Response | None = None


class Event(EventOrCard):
    """Something that happens on a sol, by chance, or whenever its conditions hold."""

    sol: Dates | None = None
    """The sol on which it comes, or several, such as 3, 6."""
    chance: Share | None = None
    """Rolled anew every sol or, with a sol, on that sol only."""
    times: Times | None = None
    """The most times that it happens in one game."""
    seat: TargetSeat | None = None
    """Whom it strikes: a seat, a role, each, one at random, or the most or least wounded."""

    @property
    def sols(self) -> list[int]:
        return [self.sol] if isinstance(self.sol, int) else sorted({*(self.sol or ())})


# The rows of the sheet that `new` writes.
_STARTER_CARDS: list[Any] = [
    {"name": "Calm sol", "copies": 3},
    {"name": "Mould in the pantry", "copies": 2, "effects": {"food": -1, "stress": 1}},
    {"name": "Birthday", "copies": 1, "effects": {"stress": -2, "morale": 1}},
    {"name": "Overcast", "copies": 1, "effects": {"solar_panel_1": -1}, "lasts": 2},
    {"name": "Spilt solvent", "copies": 1, "effects": {"wound": 1, "break": "lab.hardware"}},
    {"name": "Slow leak", "copies": 1, "later": {"oxygen": -2}, "response": {"pawns": 1}},
    {
        "name": "Heater fault",
        "copies": 1,
        "choices": [{"cost": {"energy": 1}}, {"effects": {"stress": 3}}],
        "text": "Burn the reserve, or shiver.",
    },
]


class Card(EventOrCard):
    """A card, or the front of a Shutdown tile."""

    model_config = ConfigDict(json_schema_extra={"examples": _STARTER_CARDS})

    copies: Annotated[int, Whole(0, limits.CARDS)] = 1
    cost: Cost = {}
    """On a tile's front: what discarding the tile costs."""
    seat: Annotated[TargetSeat | None, NEWER] = None
    """Whom it strikes: a seat, a role, each, one at random, or the most or least wounded."""


class Objective(WithEffects):
    """Conditions to meet. Its effects come once, when it is first met."""

    name: Name
    by_sol: Sol | None = None
    """Unmet at the end of this sol, it is missed."""
    optional: bool = False
    """Not needed to win."""
    keep: bool = False
    """Met only while its conditions hold."""
    route: Annotated[Name | None, NEWER] = None
    """One of several ways to win. The crew needs all the objectives of any one route."""
    seat: Annotated[TestedSeat | None, NEWER] = None
    """For whom its conditions must hold: each astronaut, any, a seat or a role."""


class Loss(Conditional):
    """Conditions that lose the game at Clean-up."""

    name: Name
    seat: Annotated[TestedSeat | None, NEWER] = None
    """For whom its conditions must hold: each astronaut, any, a seat or a role."""
