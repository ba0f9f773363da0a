"""A whole scenario, with every layer applied."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from martians_sim.files.schema import NEWER, ONE_OR_MORE, PADDING, Spec, TomlTable, Whole
from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.base import Base, of_farm, quantities_of, standing
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions, flag
from martians_sim.games.first_martians.scenario.declarations import (
    AddedFacility,
    Counters,
    Role,
    Skill,
    Upgrade,
)
from martians_sim.games.first_martians.scenario.effects import (
    Amount,
    Count,
    Effects,
    offer_quantities,
)
from martians_sim.games.first_martians.scenario.entries import (
    Action,
    Event,
    EventOrCard,
    Loss,
    Objective,
    PawnAction,
    Sol,
)
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Decks, Map, Tile
from martians_sim.games.first_martians.scenario.names import (
    EnergyUsers,
    OxygenUsers,
    Parts,
    RoleName,
    Upgrades,
    flattened,
    quantity_key,
)
from martians_sim.games.first_martians.scenario.position import Position
from martians_sim.words import canonical, match

# Keys of a replay's state that a counter may also be named. See `view.counter_keys`.
STATE_KEYS = (
    "first_player",
    "tokens_by_seat",
    "map_samples_by_ring",
    "blocked_tokens",
    "objectives_met",
)
BY_SEAT = ("wounds", "tokens", "extra_pawns")
START_LISTS = ("seedlings", "wounds", "broken", "oxygen_tiles", "energy_tiles")

_FIRST_SEAT_OR_ALL = BeforeValidator(
    lambda value: [value] if isinstance(value, int | float) else value,
    json_schema_input_type=int | list[int],
)
_BY_SEAT = Field(json_schema_extra={PADDING: [0] * hub.SEATS})
_LIST_BY_SEAT = {"type": "array", "items": {"type": "integer"}, PADDING: [0] * hub.SEATS}
_USUAL_MARKERS = {"oxygenator": 4, "solar_panel": 5}


def _start_value(value: Any) -> int | list[int]:
    if isinstance(value, list):
        return [Whole(0, limits.AMOUNT).check(each) for each in value]
    return Whole(-limits.AMOUNT, limits.AMOUNT).check(value)


def _offer_start(schema: dict[str, Any]) -> None:
    """List the quantities in the JSON Schema of [start]. Only a mission's own may be lists."""
    offer_quantities(schema)
    schema["additionalProperties"] = {"anyOf": [schema["additionalProperties"], _LIST_BY_SEAT]}


class Start(TomlTable):
    """The set-up: any quantity, and the fields below."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_offer_start)
    __pydantic_extra__: dict[
        Annotated[str, quantity_key(*START_LISTS)],
        Annotated[Any, PlainValidator(_start_value, json_schema_input_type=Amount)],
    ]

    seedlings: list[Annotated[int, Whole(1, hub.GROWTH_SLOTS)]] = []
    """The slots of the Growth track that hold one."""
    wounds: Annotated[list[Count], _BY_SEAT] = []
    """By seat. Those of an empty seat are ignored.

    Missing seats have none.
    """
    tokens: Annotated[list[Count], _FIRST_SEAT_OR_ALL, _BY_SEAT] = []
    """Morale tokens by seat.

    A single number is the first player's.
    """
    extra_pawns: Annotated[list[Amount], _FIRST_SEAT_OR_ALL, _BY_SEAT] = []
    """By seat.

    A single number is the first player's.
    """
    broken: Parts = []
    oxygen_tiles: OxygenUsers = []
    energy_tiles: EnergyUsers = []
    roles_: Annotated[Annotated[list[RoleName], ONE_OR_MORE] | None, NEWER] = Field(
        default=None, alias="roles"
    )
    """By seat. By default the first of the roles, in their order."""
    upgrades_: Annotated[Upgrades, NEWER] = Field(default=[], alias="upgrades")
    """Those that are installed already."""

    @model_validator(mode="before")
    @classmethod
    def _flat(cls, given: Any, info: ValidationInfo) -> Any:
        return flattened(given, info, "roles", "upgrades")

    @property
    def amounts(self) -> dict[str, int]:
        return {key: n for key, n in self.__pydantic_extra__.items() if isinstance(n, int)}

    @property
    def own_lists(self) -> dict[str, list[int]]:
        """Personal counters by seat, and the seedlings of added farms."""
        return {key: n for key, n in self.__pydantic_extra__.items() if isinstance(n, list)}

    def by_seat(self, name: str) -> list[int]:
        """A key's value for each of the four seats. A single number is the first player's."""
        given = dict(self).get(name, [])
        return [*([given] if isinstance(given, int) else given), *[0] * hub.SEATS][: hub.SEATS]

    def seedlings_in(self, farm: str) -> list[int]:
        if farm == "farm":
            return self.seedlings
        return self.own_lists.get(of_farm(farm, "seedlings"), [])


class Mission(Spec):
    """A First Martians scenario."""

    sols: Sol
    """How many rounds the mission lasts."""
    astronauts: Annotated[int, Whole(1, hub.SEATS)] = 4
    threshold: Annotated[int, Whole(0, limits.PARTS)] | None = None
    """The most broken parts with which the game can be won."""
    counters: Counters = {}
    """New quantities, each from 0 to this maximum.

    { max = 3, each = true } gives everyone one.
    """
    facilities: list[AddedFacility] = Field(default=[], max_length=limits.ADDED_FACILITIES)
    roles: list[Role] = Field(default=[], max_length=limits.ROLES)
    skills: list[Skill] = Field(default=[], max_length=limits.SKILLS)
    upgrades: list[Upgrade] = Field(default=[], max_length=limits.UPGRADES)
    map: Map | None = None
    """Turns on the drawn map, in place of counted regions."""
    start: Start = Field(default_factory=Start)
    position: Position | None = None
    rules: HouseRules = Field(default_factory=HouseRules)
    events: list[Event] = Field(default=[], max_length=limits.EVENTS)
    actions: list[Action] = Field(default=[], max_length=limits.MISSION_ACTIONS)
    objectives: list[Objective] = Field(default=[], max_length=limits.OBJECTIVES)
    losses: list[Loss] = Field(default=[], max_length=limits.LOSSES)
    decks: Decks = {}
    """Lists of cards.

    They are event, adventure, region, system, living, working, oxygen_tiles, energy_tiles, or a
    new name for `draw` to use. With a map, ring_1 to ring_3 hold its tiles.
    """

    @model_serializer(mode="wrap")
    def _with_defaults(self, dump: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        """A role's defaults come from the rules, and a facility's from what it is like."""
        keys = dump(self)
        if info.exclude_unset:
            return keys
        for role in keys.get("roles", ()):
            for key in ("wounds_to_die", "wound_marks"):
                if role.get(key) is None:
                    role[key] = copy(getattr(self.rules, key))
        for facility, row in zip(keys.get("facilities", ()), self.base.added, strict=False):
            facility |= {"block": row.block, "needs": [*row.needs], "parts": [*row.parts]}
        return keys

    def without_words(self) -> Any:
        """The keys that affect play: no title, target, flavour text or defaults."""

        def rules(value: Any) -> Any:
            if isinstance(value, dict):
                kept = {k: v for k, v in value.items() if k != "text" or not isinstance(v, str)}
                return {key: rules(each) for key, each in kept.items()}
            return list(map(rules, value)) if isinstance(value, list) else value

        return rules(self.model_dump(exclude_defaults=True, exclude={"name", "target"}))

    def written(self) -> dict[str, Any]:
        figures = self.rules.model_dump(exclude={"actions", "on_wound_mark", "machine_types"})
        given = super().written()
        given.get("position", {}).pop("difficulty", None)  # it has been applied, and is gone
        if self.map:
            given["map"] |= {"rings": self.map.rings, "distance": self.map.distance}
        return given | {"astronauts": self.astronauts, "rules": figures | given.get("rules", {})}

    @cached_property
    def base(self) -> Base:
        raised = self.position.raised if self.position else ()
        added = (
            dict(each) | {"standing": each.standing or canonical(each.name) in raised}
            for each in self.facilities
        )
        return Base(dict(self.rules.parts), added)

    @property
    def deck_names(self) -> list[str]:
        """The game's decks and then the mission's own, as the rules number them."""
        return list(dict.fromkeys([*hub.DECKS, *self.decks, *self.stacks]))

    @property
    def stacks(self) -> Sequence[str]:
        """The decks that hold the map's tiles."""
        return hub.STACKS if self.map else ()

    @property
    def idle_decks(self) -> list[str]:
        """Those that a map leaves undrawn: the stacks of rings that it lacks, and the regions."""
        if not self.map:
            return []
        draws_regions = any(
            effects.draw == "region"
            for path, effects in self.all_effects()
            if path[-3:] != ("actions", "explore", "effects") and path[:2] != ("decks", "region")
        )
        return [*hub.STACKS[len(self.map.rings) :], *["region"] * (not draws_regions)]

    @cached_property
    def tiles(self) -> list[Tile]:
        """The tiles of each stack, and then the places."""
        stacked = (tile for name in self.stacks for tile in self.decks.get(name, ()))
        places = self.map.places if self.map else []
        return [tile for tile in (*stacked, *places) if isinstance(tile, Tile)]

    @cached_property
    def sample_kinds(self) -> list[str]:
        """The quantities to which gathered samples are added, with the plain kind first."""
        lying = [tile.samples for tile in self.tiles]
        lying += [each.samples or {} for each in (self.position and self.position.map) or ()]
        return [*dict.fromkeys([PLAIN_SAMPLES, *(kind for each in lying for kind in each)])]

    @cached_property
    def sites(self) -> list[str]:
        """The tiles and spaces at which actions are done."""
        named = (entry.at for _, entry in self.entries() if isinstance(entry, PawnAction))
        return [*dict.fromkeys(filter(None, named))]

    @cached_property
    def flags(self) -> list[str]:
        """The quantities behind `installed`, `done` and `found`."""
        tested = (
            name
            for _, each in self.all_conditions()
            for name in (*each.lowest, *each.highest)
            if name not in each.at_least and name not in each.at_most
        )
        return [
            *dict.fromkeys([*(flag("installed", each.name) for each in self.upgrades), *tested])
        ]

    @property
    def possible_aims(self) -> list[str]:
        """In a campaign: what is there or not, and so could be worked for like an objective."""
        return []

    @cached_property
    def may_block_scorpio(self) -> bool:
        is_blocked = bool(self.position and self.position.scorpio_blocked_tokens)
        is_named = any("Scorpio" in effects.block for _, effects in self.all_effects())
        return is_blocked or is_named or any(tile.rough for tile in self.tiles)

    @cached_property
    def tested_deeds(self) -> list[str]:
        """The names under `done` and `not_done`."""
        named = (name for _, each in self.all_conditions() for name in (*each.done, *each.not_done))
        return [*dict.fromkeys(named)]

    @property
    def further_state_keys(self) -> list[str]:
        """The keys that a replay's state has only if the mission uses what they show."""
        used = {
            "standing": self.facilities,
            "roles": self.roles,
            "skills_used": self.skills,
            "upgrades": self.upgrades,
            "map": self.map,
            "done": self.tested_deeds,
            "scorpio_blocked_tokens": self.may_block_scorpio,
        }
        return [key for key in used if used[key]]

    @cached_property
    def _names_by_list(self) -> dict[KeyPath, set[str]]:
        return {path: {canonical(each.name) for each in entries} for path, entries in self.lists()}

    def deeds(self, name: str) -> list[KeyPath]:
        """The lists that have what `done` names. Cards count only if nothing else has that name."""
        holding = [path for path, names in self._names_by_list.items() if canonical(name) in names]
        holding += [("actions",)] * bool(match(name, hub.ACTIONS))
        own = [path for path in holding if path[0] in ("actions", "events", "objectives")]
        return own or [
            path for path in holding if path[0] == "decks" and path[1] not in self.stacks
        ]

    @property
    def quantity_names(self) -> list[str]:
        """The quantities that [start] can set and effects can change."""
        return [*quantities.NAMES, *self.base.quantities, *self.counters]

    @property
    def tops(self) -> dict[str, int]:
        """The highest value of each counter."""
        return {
            name: top if isinstance(top, int) else top.max for name, top in self.counters.items()
        }

    @property
    def personal(self) -> list[str]:
        """The counters of which every astronaut has one."""
        return [name for name, top in self.counters.items() if getattr(top, "each", False)]

    @property
    def machines(self) -> int:
        return self.rules.machines[self.astronauts - 1]

    @cached_property
    def crew(self) -> list[Role | None]:
        """Each seat's role."""
        names = [role.name for role in self.roles]
        seated = [self.roles[names.index(name)] for name in self.start.roles_ or ()]
        roles = self.roles if self.start.roles_ is None else seated
        return [*roles, *[None] * hub.SEATS][: self.astronauts]

    @property
    def wounds_to_die(self) -> list[int]:
        """For each seat, the wounds that kill."""
        return [(role and role.wounds_to_die) or self.rules.wounds_to_die for role in self.crew]

    @property
    def wound_marks(self) -> list[list[int]]:
        """For each seat, the marks on its wound track."""
        given = [role.wound_marks if role else None for role in self.crew]
        return [self.rules.wound_marks if marks is None else marks for marks in given]

    def seat_of(self, whom: int | str | None) -> int:
        """A `seat` key as an index or a `hub.SEAT_WORDS` code. An empty seat means the last one."""
        if not isinstance(whom, str):
            return min(whom or 0, self.astronauts) - 1
        seats = {role.name: seat for seat, role in enumerate(self.crew) if role}
        return (seats | hub.SEAT_WORDS).get(whom, hub.NOBODY)

    def bounds(self) -> dict[str, tuple[int, int]]:
        """The lowest and highest value of every quantity."""
        rules, base = self.rules, self.base
        ranges = {
            "oxygenator": (1, hub.OXYGENATOR_MAX),
            "solar_panel": (1, rules.solar_max),
            "farm": (0, hub.GREENHOUSES_MAX),
        }
        return {
            **dict.fromkeys(quantities.NAMES, (0, limits.AMOUNT)),
            **dict.fromkeys(quantities.EXTRAS, (-limits.AMOUNT, limits.AMOUNT)),
            **dict.fromkeys(quantities.RESERVES, (0, rules.reserve_max)),
            **{name: ranges[row.like] for row in base.rows for name in quantities_of(row)},
            **{standing(row.key): (0, 1) for row in base.added},
            **dict.fromkeys(quantities.TRACKS, (0, hub.CARD_AT)),
            "stress": (0, rules.fight_at),
            "morale": (hub.MORALE_MIN, hub.MORALE_MAX),
            "explored": (0, sum(self.map.rings if self.map else rules.ring_sizes)),
            "sol": (1, self.sols),
            "wounds": (0, max(self.wounds_to_die)),
            "broken_parts": (0, len(set(base.parts))),
            "shutdown_tiles": (0, sum(len(row.needs) for row in base.rows)),
            **{name: (0, most) for name, most in self.tops.items()},
            **dict.fromkeys(self.flags, (0, 1)),
        }

    def opening(self, seat: int = 0) -> dict[str, int]:
        """Every quantity at set-up. Personal ones are those of `seat`."""
        start, base = self.start, self.base
        usual = {key: _USUAL_MARKERS[base.row(key).like] for key in base.markers}
        for farm in base.farms[1:]:
            taken = start.amounts.get(of_farm(farm, "plants"), 0) + len(start.seedlings_in(farm))
            usual[of_farm(farm, "greenhouses")] = max(1, min(taken, hub.GREENHOUSES_MAX))
        return {
            **dict.fromkeys((*quantities.NAMES, *self.counters, *base.quantities, *self.flags), 0),
            **usual,
            **dict.fromkeys(("greenhouses", "plants"), self.astronauts),
            **{standing(row.key): int(row.stands) for row in base.added},
            **start.amounts,
            **{flag("installed", name): 1 for name in start.upgrades_},
            **{name: start.by_seat(name)[seat] for name in (*BY_SEAT, *self.personal)},
            "sol": 1,
            "broken_parts": len(self.broken_at_first),
            "shutdown_tiles": len(start.oxygen_tiles) + len(start.energy_tiles),
        }

    @property
    def broken_at_first(self) -> list[str]:
        """The parts broken at set-up, except in facilities that are yet to be raised."""
        unraised = self.base.unraised
        return [part for part in self.start.broken if part.partition(".")[0] not in unraised]

    @property
    def mandatory(self) -> list[Objective]:
        """The objectives that are not optional, on any route."""
        return [objective for objective in self.objectives if not objective.optional]

    @property
    def routes(self) -> dict[str, list[Objective]]:
        """Each route's own objectives, under its name as it was first spelt."""
        routes: dict[str, list[Objective]] = {}
        for goal in self.mandatory:
            if goal.route:
                routes.setdefault(match(goal.route, routes) or goal.route, []).append(goal)
        return routes

    @property
    def ways_to_win(self) -> list[list[Objective]]:
        """All the objectives that each route needs. With none named, there is one."""
        shared = [goal for goal in self.mandatory if not goal.route]
        return [shared + own for own in self.routes.values()] or [shared]

    def lists(self) -> Iterator[tuple[KeyPath, list[Any]]]:
        """Each list of named entries."""
        for key in ("events", "actions", "skills", "upgrades", "objectives", "losses"):
            yield (key,), getattr(self, key)
        if self.map:
            yield ("map", "places"), self.map.places
        for deck, cards in self.decks.items():
            yield ("decks", deck), cards

    def entries(self) -> Iterator[tuple[KeyPath, Conditional]]:
        """Every entry that is in the game, with those inside it."""
        for name, action in self.rules.actions:
            if not action.drop:
                yield from with_parts(("rules", "actions", name), action)
        for path, entries in self.lists():
            for index, entry in enumerate(entries):
                yield from with_parts((*path, index), entry)

    def all_conditions(self) -> Iterator[tuple[KeyPath, Conditions]]:
        for path, entry in self.entries():
            yield path, entry
            yield from (((*path, "any_of", n), each) for n, each in enumerate(entry.any_of))

    def all_effects(self) -> Iterator[tuple[KeyPath, Effects]]:
        yield ("rules", "on_wound_mark"), self.rules.on_wound_mark
        for path, entry in self.entries():
            yield from (((*path, key), each) for key, each in entry if isinstance(each, Effects))


def with_parts(path: KeyPath, entry: Conditional) -> Iterator[tuple[KeyPath, Conditional]]:
    """An entry, its choices, its response and, for an upgrade, its edits."""
    yield path, entry
    if isinstance(entry, EventOrCard | PawnAction):
        yield from (((*path, "choices", n), choice) for n, choice in enumerate(entry.choices))
    if isinstance(entry, EventOrCard) and entry.response:
        yield from with_parts((*path, "response"), entry.response)
    if isinstance(entry, Upgrade):
        for name, edit in entry.edit.actions.items():
            yield from with_parts((*path, "edit", "actions", name), edit)
