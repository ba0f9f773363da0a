"""A whole scenario, with every layer applied."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from martians_sim.files.schema import PADDING, Name, Spec, TomlTable, Whole
from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.entries import (
    Action,
    Amount,
    Card,
    Conditional,
    Count,
    Effective,
    Effects,
    Event,
    Happening,
    Loss,
    Objective,
    Sol,
    offer_quantities,
)
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.names import (
    EnergyUsers,
    OxygenUsers,
    Parts,
    quantity_key,
)

START_LISTS = ("seedlings", "wounds", "broken", "oxygen_tiles", "energy_tiles")

_FIRST_SEAT_OR_ALL = BeforeValidator(
    lambda value: [value] if isinstance(value, int | float) else value,
    json_schema_input_type=int | list[int],
)
_BY_SEAT = Field(json_schema_extra={PADDING: [0] * hub.SEATS})


def _offer_decks(schema: dict[str, Any]) -> None:
    schema["properties"] = dict.fromkeys(hub.DECKS, schema["additionalProperties"])


class Start(TomlTable):
    """The set-up: any quantity, and the keys below."""

    model_config = ConfigDict(extra="allow", json_schema_extra=offer_quantities)
    __pydantic_extra__: dict[Annotated[str, quantity_key(*START_LISTS)], Amount]

    seedlings: list[Annotated[int, Whole(1, hub.GROWTH_SLOTS)]] = []
    """The slots of the Growth track that hold one."""
    wounds: Annotated[list[Count], _BY_SEAT] = []
    """By seat. Missing seats have none, and extra ones are ignored."""
    tokens: Annotated[list[Count], _FIRST_SEAT_OR_ALL, _BY_SEAT] = []
    """Morale tokens by seat. A single number is the first player's."""
    extra_pawns: Annotated[list[Amount], _FIRST_SEAT_OR_ALL, _BY_SEAT] = []
    """By seat. A single number is the first player's."""
    broken: Parts = []
    oxygen_tiles: OxygenUsers = []
    energy_tiles: EnergyUsers = []

    @property
    def amounts(self) -> dict[str, int]:
        return self.__pydantic_extra__


class Mission(Spec):
    """A First Martians scenario."""

    sols: Sol
    """How many rounds the mission lasts."""
    astronauts: Annotated[int, Whole(1, hub.SEATS)] = 4
    threshold: Annotated[int, Whole(0, hub.PART_COUNT)] | None = None
    """The most broken parts with which the game can be won."""
    counters: dict[str, Annotated[int, Whole(1, limits.AMOUNT)]] = Field(
        default={}, max_length=limits.COUNTERS
    )
    """New quantities, each from 0 to this maximum."""
    start: Start = Field(default_factory=Start)
    rules: HouseRules = Field(default_factory=HouseRules)
    events: list[Event] = Field(default=[], max_length=limits.EVENTS)
    actions: list[Action] = Field(default=[], max_length=limits.MISSION_ACTIONS)
    objectives: list[Objective] = Field(default=[], max_length=limits.OBJECTIVES)
    losses: list[Loss] = Field(default=[], max_length=limits.LOSSES)
    decks: dict[Name, list[Card]] = Field(default={}, json_schema_extra=_offer_decks)
    """Lists of cards: event, adventure, region, system, living, working, oxygen_tiles,
    energy_tiles, or a new name for `draw` to use."""

    def written(self) -> dict[str, Any]:
        figures = self.rules.model_dump(exclude={"actions"})
        given = super().written()
        return given | {"astronauts": self.astronauts, "rules": figures | given.get("rules", {})}

    def bounds(self) -> dict[str, tuple[int, int]]:
        """The lowest and highest value of every quantity."""
        rules = self.rules
        return {
            **dict.fromkeys(quantities.NAMES, (0, limits.AMOUNT)),
            **{n: (-limits.AMOUNT, limits.AMOUNT) for n in quantities.NAMES if "extra_" in n},
            **dict.fromkeys(("oxygen", "energy", "food"), (0, rules.reserve_max)),
            **dict.fromkeys(("oxygenator_1", "oxygenator_2"), (1, hub.OXYGENATOR_MAX)),
            **dict.fromkeys(("solar_panel_1", "solar_panel_2"), (1, rules.solar_max)),
            **dict.fromkeys(("greenhouses", "plants"), (0, hub.GREENHOUSES_MAX)),
            **{f"{block}_track": (0, hub.CARD_AT) for block in hub.BLOCKS},
            "stress": (0, rules.fight_at),
            "morale": (hub.MORALE_MIN, hub.MORALE_MAX),
            "explored": (0, sum(rules.ring_sizes)),
            "sol": (1, self.sols),
            "broken_parts": (0, len(set(rules.parts.names()))),
            "shutdown_tiles": (0, sum(map(len, hub.USER_NAMES))),
            **{name: (0, most) for name, most in self.counters.items()},
        }

    def opening(self) -> dict[str, int]:
        """Every quantity at set-up, as the first player sees it."""
        start = self.start
        return {
            **dict.fromkeys((*quantities.NAMES, *self.counters), 0),
            **dict.fromkeys(("oxygenator_1", "oxygenator_2"), 4),
            **dict.fromkeys(("solar_panel_1", "solar_panel_2"), 5),
            **dict.fromkeys(("greenhouses", "plants"), self.astronauts),
            **start.amounts,
            "tokens": next(iter(start.tokens), 0),
            "extra_pawns": next(iter(start.extra_pawns), 0),
            "sol": 1,
            "broken_parts": len(start.broken),
            "shutdown_tiles": len(start.oxygen_tiles) + len(start.energy_tiles),
        }

    @property
    def mandatory(self) -> list[Objective]:
        return [objective for objective in self.objectives if not objective.optional]

    def lists(self) -> Iterator[tuple[KeyPath, list[Any]]]:
        """Each list of named entries."""
        for key in ("events", "actions", "objectives", "losses"):
            yield (key,), getattr(self, key)
        for deck, cards in self.decks.items():
            yield ("decks", deck), cards

    def entries(self) -> Iterator[tuple[KeyPath, Conditional]]:
        """Every entry that is in the game, with its choices and response."""
        for name, action in self.rules.actions:
            if not action.drop:
                yield ("rules", "actions", name), action
        for path, entries in self.lists():
            for index, entry in enumerate(entries):
                yield (*path, index), entry
                if isinstance(entry, Happening):
                    for number, choice in enumerate(entry.choices):
                        yield (*path, index, "choices", number), choice
                    if entry.response:
                        yield (*path, index, "response"), entry.response

    def all_effects(self) -> Iterator[tuple[KeyPath, Effects]]:
        for path, entry in self.entries():
            if isinstance(entry, Effective):
                yield (*path, "effects"), entry.effects
            if isinstance(entry, Happening):
                yield (*path, "later"), entry.later
