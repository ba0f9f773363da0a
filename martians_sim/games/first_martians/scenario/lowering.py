"""Converts ("lowers") a validated scenario to the fixed-size records that compiled rules read."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from martians_sim.compiled.luck import key_of
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.codes import Trait, Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.base import of_farm, standing
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions, flag
from martians_sim.games.first_martians.scenario.effects import Effects, SetTo, greenhouses_first
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Choice,
    Event,
    EventOrCard,
    PawnAction,
    WithEffects,
)
from martians_sim.games.first_martians.scenario.lower_map import lower_map, sought
from martians_sim.games.first_martians.scenario.lower_position import PositionLoader
from martians_sim.games.first_martians.scenario.lower_set_up import (
    Label,
    fill,
    lower_set_up,
    numbered,
)
from martians_sim.games.first_martians.scenario.map import Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.games.first_martians.scenario.options import Option, permanent_options
from martians_sim.games.first_martians.scenario.terms import Terms

UNLIMITED = 2**15 - 1
Span = tuple[int, int]


class Lowered:
    """A scenario's `rules` and `start` records, and the names behind their numbers."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.base, self.terms = mission.base, Terms(mission)
        self.numbers, self.personal = numbered(mission), [*mission.personal, "wounds"]
        self.decks = mission.deck_names
        self.labels: list[Label] = []
        self.options: list[Option] = []
        self.rules = Records.zeros(Rules)
        self.start = Records.zeros(Game)
        """The set-up. To practise a campaign's mission, it is many, which games take in turn."""

        self._rules = self.rules.array[0]
        self._filled = {"amounts": 0, "bounds": 0, "cards": 0}
        self._times_slots: dict[int, int] = {}
        lower_set_up(mission, self.numbers, self._rules, self.start.array[0])
        self._lower_entries()
        lower_map(mission, self.labels, self.numbers, self._rules, self.start.array[0])
        self.skills = {each.name: each.task for each in self.options if each.is_skill}
        """The skills of the roles in play, in the order of their bits in `Game.skills_used`."""
        if mission.position:
            game = self.start.array[0]
            PositionLoader(mission, self.labels, self.numbers, self._rules, game).load(
                mission.position
            )

    @cached_property
    def checksum(self) -> str:
        """A hash of the records: scenarios with the same checksum play the same games."""
        digest = hashlib.sha256(self.rules.as_bytes() + self.start.as_bytes())
        return digest.hexdigest()[:16]

    def quantity(self, number: int) -> tuple[str, int | None]:
        """The name behind a number and, if it is one astronaut's, the seat."""
        about = self._rules["traits"][number]
        seat = int(about["owner"]) if about["trait"] == Trait.PERSONAL else None
        return self._names[number - (seat or 0)], seat

    @cached_property
    def _names(self) -> dict[int, str]:
        return {number: name for name, number in self.numbers.items()}

    def _lower_entries(self) -> None:
        mission = self.mission
        for option in permanent_options(mission):
            kind = "skills" if option.is_skill else "actions"
            kind = "upgrades" if option.installs else kind
            self._add_action(option, Label(kind, option.name, option.task), ("action",))
        self._rules["permanent_actions"] = len(self.options)
        self._rules["skills"] = sum(not each.is_skill for each in self.options), len(self.options)
        self._rules["adventure"] = self._amounts([("draw", "adventure")])
        self._rules["blank"], _ = self._add([Label("blank", "Blank", Conditional())], ())
        for kind in ("events", "objectives", "losses"):
            labels = [*_each_sol(mission)] if kind == "events" else []
            labels += [Label(kind, entry.name, entry) for entry in getattr(mission, kind)]
            self._rules[kind] = self._add(labels, (kind,))
        for number, deck in enumerate(self.decks):
            cards = mission.decks.get(deck, [])
            kind = "tile" if deck in mission.stacks else "card"
            first, _ = self._add([Label(kind, card.name, card) for card in cards], (deck,))
            copies = [
                (key_of("card", card.name, copy), entry)
                for entry, card in enumerate(cards, first)
                for copy in range(card.copies)
            ]
            self._rules["decks"][number] = self._append("cards", copies)
            self._rules["deck_keys"][number] = key_of("deck", deck)
        if mission.map:
            self._add([Label("tile", each.name, each) for each in mission.map.places], ("places",))
        self._add([_terrain(tile) for tile in mission.tiles if tile.passing], ("terrain",))
        self._rules["mark"], others = self._rules["blank"], mission.rules.on_wound_mark
        self._rules["mark_morale"] = others.amounts.get("morale", 0)
        if others := others.model_copy(update={"morale": 0}):
            mark = Label("mark", "Wound mark", WithEffects.model_construct(effects=others))
            self._rules["mark"], _ = self._add([mark], ())

    def _add(self, labels: list[Label], keys: tuple[str, ...]) -> Span:
        """Add entries with consecutive numbers. Their choices and responses are numbered later."""
        first = len(self.labels)
        self.labels += labels
        for number, label in enumerate(labels, first):
            self._lower_entry(number, label, (*keys, label.name))
        return first, first + len(labels)

    def _lower_entry(self, number: int, label: Label, keys: tuple[str, ...]) -> None:
        entry, record = label.entry, self._rules["entries"][number]
        given: dict[str, Any] = dict(entry)
        key, dates = key_of(*keys), entry.sols if isinstance(entry, Event) else []
        tested = (
            name for each in (entry, *entry.any_of) for name in (*each.at_least, *each.at_most)
        )
        self._lower_conditions(record, entry, label)
        alternatives = (Conditional.model_construct(**dict(each)) for each in entry.any_of)
        fill(
            record,
            key=key,
            any_of=self._add(
                [Label("alternative", label.name, each) for each in alternatives], keys
            ),
            chance=1 if given.get("chance") is None else given["chance"],
            is_personal=any(name in self.personal for name in (*tested, *given.get("cost", ()))),
            cost=self._amounts(_in_order_of_payment(given.get("cost", {}))),
            response=hub.NONE,
            sol=given.get("by_sol") or 0,
            dates=self._append("bounds", [(quantities.SOL, sol, sol) for sol in dates]),
            flag=self.numbers.get(self._flag(label), hub.NONE),
            times=given.get("times") or UNLIMITED,
            times_slot=self._times_slot(key) if given.get("times") else hub.NONE,
            seat=self.mission.seat_of(given.get("seat")),
            keep=given.get("keep", False),
        )
        if isinstance(entry, WithEffects):
            effects = self._amounts(entry.effects.in_order())
            fill(record, effects=effects, lasts=entry.lasts or 0, names=self._named(entry.effects))
            record["raises"] = self.base.mask(entry.effects.raise_)
        if isinstance(entry, EventOrCard | PawnAction):
            record["choices"] = self._add(_choices(entry.choices, entry.lasts), keys)
        if isinstance(entry, EventOrCard):
            self._lower_follow_up(record, entry, keys)
        elif isinstance(entry, PawnAction):
            fill(record, later=self._amounts(entry.on_failure.in_order()), later_chance=1)

    def _lower_conditions(self, record: Any, entry: Conditions, label: Label) -> None:
        parts = [name for name in entry.working if "." in name]
        parts += [f"{key}.{kind}" for key in entry.repaired for kind in self.base.row(key).parts]
        running = [*entry.repaired, *(name for name in entry.working if "." not in name)]
        named = {name.partition(".")[0] for name in (*parts, *running, *entry.broken)}
        lowest = entry.lowest | {standing(key): 1 for key in named if key in self.base.unraised}
        highest = entry.highest | ({self._flag(label): 0} if label.kind == "upgrades" else {})
        bounds = [
            (self.numbers[name], lowest.get(name, -UNLIMITED), highest.get(name, UNLIMITED))
            for name in sorted(lowest.keys() | highest.keys())
        ]
        record["bounds"] = self._append("bounds", bounds)
        if named:
            record["needs_parts"]["of_kind"] = self.base.parts_by_kind(parts)
            record["needs_broken"]["of_kind"] = self.base.parts_by_kind(entry.broken)
            fill(record, needs_running=self.base.mask(running), needs_facilities=True)

    def _flag(self, label: Label) -> str:
        """The flag that an entry would raise, which exists only if a condition tests it."""
        if label.kind in ("upgrades", "tile"):
            return flag("installed" if label.kind == "upgrades" else "found", label.name)
        done, holder = flag("done", label.name), "decks" if label.kind == "card" else label.kind
        is_meant = done in self.numbers and self.mission.deeds(label.name)[0][0] == holder
        return done if is_meant else ""

    def _lower_follow_up(self, record: Any, entry: EventOrCard, keys: tuple[str, ...]) -> None:
        record["later"] = self._amounts(entry.later.in_order())
        record["later_chance"] = entry.later_chance
        record["delay"] = entry.delay if entry.later or entry.response else 0
        for effects in (entry.later, *(choice.effects for choice in entry.choices)):
            record["names"] |= self._named(effects)
        if response := entry.response:
            record["response"] = len(self.options)
            option = Option(entry.name, "", response.type or "respond", Work.RESPOND, response)
            self._add_action(option, Label("response", entry.name, response), ("response", *keys))

    def _add_action(self, option: Option, label: Label, keys: tuple[str, ...]) -> None:
        number, task = len(self.options), option.task
        self.options.append(option)
        _, dice, order = ACTION_TYPES[option.type] if option.type else (None, None, 0)
        facility, kind = option.facility, option.helps or option.type
        hosts = self.base.hosts(facility) if facility else []
        same_name = (n for n, each in enumerate(self.options) if each.name == label.name)
        improves, cargo = hub.NONE, option.cargo
        if option.work == Work.PLANT:
            improves = self.numbers[of_farm(option.option or "farm", "plants")]
        elif option.work == Work.IMPROVE:
            improves = self.numbers[option.option]
        elif option.work == Work.EXPLORE:
            cargo = max(0, task.effects.amounts.get("explored", 0))
        upgrades, is_on_map = [each.name for each in self.mission.upgrades], bool(self.mission.map)
        rovers = hub.ROVERS[1:] if task.rover == "any" else filter(None, [task.rover])
        fill(
            self._rules["actions"][number],
            edited_by=hub.mask_of(option.edited_by, upgrades),
            upgrades=hub.mask_of(option.upgrades, upgrades),
            travels=is_on_map and (option.work in (Work.EXPLORE, Work.GATHER) or bool(task.at)),
            seeks=sought(self.mission, option),
            rovers=hub.mask_of(rovers, hub.ROVERS),
            unblocks=option.unblocks,
            entry=self._add([label], keys)[0],
            family=number if option.work == Work.RESPOND else next(same_name),
            work=option.work,
            type=[*ACTION_TYPES].index(kind) if kind else hub.NONE,
            order=order,
            facility=self.base.keys.index(facility) if facility else hub.NONE,
            hosts=self.base.mask(hosts),
            dice=hub.DICE.index(dice) if dice else hub.NONE,
            rolls=option.type in hub.DICE,
            outdoors=task.is_outdoors(option.type),
            pawns=task.pawns,
            per_sol=getattr(task, "per_sol", 1),
            improves=improves,
            cargo=cargo,
        )

    def _times_slot(self, key: int) -> int:
        """The options of one action have one key, and so share a slot."""
        return self._times_slots.setdefault(key, len(self._times_slots))

    def _amounts(self, effects: Iterable[tuple[str, int | str | SetTo]]) -> Span:
        rows = [(*self._amount(name, what), isinstance(what, SetTo)) for name, what in effects]
        return self._append("amounts", rows)

    def _amount(self, name: str, what: int | str | SetTo) -> tuple[int, int]:
        if isinstance(what, SetTo):
            return self.numbers[name], what.level
        if isinstance(what, int):
            return self.numbers[name], what
        if name == "block":
            return quantities.BLOCK, hub.ROVERS.index(what)
        if name == "raise":
            return self.numbers[standing(what)], 1
        if what == RANDOM and name != "draw":
            return self.numbers[name], quantities.RANDOM_PART
        if name == "draw":
            return self.numbers[name], self.decks.index(what)
        return self.numbers[name], (self.base.places if "." in what else self.base.keys).index(what)

    def _named(self, effects: Effects) -> int:
        """The facilities whose parts, marker or tiles the effects name, for P8."""
        aimed = (
            effects.break_ + effects.repair + effects.shut_down_oxygen + effects.shut_down_energy
        )
        keys = {name.partition(".")[0] for name in aimed if name != RANDOM}
        return self.base.mask(keys | ({*effects.amounts, *effects.set_} & {*self.base.markers}))

    def _append(self, table: str, rows: list[Any]) -> Span:
        start = self._filled[table]
        self._filled[table] = stop = start + len(rows)
        if rows:
            self._rules[table][start:stop] = rows
        return start, stop


def _each_sol(mission: Mission) -> Iterator[Label]:
    """What upgrades do in each Event phase, as events that come while they work (X9)."""
    for upgrade in mission.upgrades:
        if upgrade.each_sol:
            while_working = {
                "installed": [upgrade.name],
                "working": [*filter(None, [upgrade.facility])],
            }
            event = Event.model_construct(name=upgrade.name, effects=upgrade.each_sol, lasts=1)
            yield Label("each_sol", upgrade.name, event.model_copy(update=while_working))


def _terrain(tile: Tile) -> Label:
    passing = WithEffects.model_construct(effects=tile.passing, lasts=tile.lasts)
    return Label("terrain", tile.name, passing)


def _choices(choices: list[Choice], lasts: int | None) -> list[Label]:
    return [
        Label("choice", each.name or str(n), each.model_copy(update={"lasts": each.lasts or lasts}))
        for n, each in enumerate(choices, 1)
    ]


def _in_order_of_payment(cost: dict[str, int]) -> list[tuple[str, int]]:
    """Ordered as effects are, since a refund is resolved like one."""
    names = sorted(cost, key=greenhouses_first)
    return [(name, cost[name]) for name in names if cost[name]]
