"""From a checked scenario to the records that the compiled rules read."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from martians_sim.compiled.luck import key_of
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Conditional,
    Effective,
    Effects,
    Happening,
)
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.games.first_martians.scenario.options import Option, standing_options

UNLIMITED = 2**15 - 1
Span = tuple[int, int]


@dataclass(frozen=True)
class Label:
    """What an entry's number stands for."""

    kind: str  # a list, a deck, "choice", "response" or "blank"
    name: str
    entry: Conditional


class Lowered:
    """A scenario's `rules` and `start` records, and the names behind their numbers."""

    def __init__(self, mission: Mission) -> None:
        self.mission = mission
        self.numbers = quantities.NUMBERS | {
            name: number for number, name in enumerate(mission.counters, quantities.COUNTER)
        }
        self.decks = list(dict.fromkeys([*hub.DECKS, *mission.decks]))
        self.labels: list[Label] = []
        self.options: list[Option] = []
        self.rules = Records.zeros(Rules)
        self.start = Records.zeros(Game)

        self._rules = self.rules.array[0]
        self._filled = {"amounts": 0, "bounds": 0, "cards": 0}
        self._times_slots: dict[int, int] = {}
        self._lower_figures()
        self._lower_entries()
        self._lower_start()

    @cached_property
    def checksum(self) -> str:
        """The same for two scenarios only if they play alike."""
        digest = hashlib.sha256(self.rules.as_bytes() + self.start.as_bytes())
        return digest.hexdigest()[:16]

    def _lower_figures(self) -> None:
        mission, figures = self.mission, self.mission.rules
        _fill(
            self._rules,
            sols=mission.sols,
            astronauts=mission.astronauts,
            threshold=hub.NONE if mission.threshold is None else mission.threshold,
            machines=figures.machines[mission.astronauts - 1],
            wounds_to_die=figures.wounds_to_die,
            fight_at=figures.fight_at,
            portions=figures.portions,
            shutdown_stress=figures.shutdown_stress,
            reserves_cover_shortfall=figures.reserves_cover_shortfall,
            wilt_per_part=figures.wilt_per_part,
            growth_when_wilt_halted=figures.growth_when_wilt_halted,
            parts=hub.mask_of(figures.parts.names(), hub.PARTS),
            mandatory=sum(1 << n for n, each in enumerate(mission.objectives) if not each.optional),
            die_size=len(figures.malfunction_die),
            ring_ends=[sum(figures.ring_sizes[: ring + 1]) for ring in range(hub.RINGS)],
            dice=[faces for colour in hub.DICE for faces in getattr(figures.dice, colour)],
        )
        self._rules["malfunction_die"][: len(figures.malfunction_die)] = figures.malfunction_die
        self._rules["is_wound_mark"][figures.wound_marks] = True
        opening = mission.opening() | {"sol": 0}
        for name, (low, high) in mission.bounds().items():
            number = self.numbers[name]
            self._rules["lowest"][number], self._rules["highest"][number] = low, high
            self._rules["at_start"][number] = opening[name]

    def _lower_entries(self) -> None:
        mission = self.mission
        for option in standing_options(mission):
            self._add_action(option, Label("actions", option.name, option.task), ("action",))
        self._rules["standing_actions"] = len(self.options)
        self._rules["adventure"] = self._amounts([("draw", "adventure")])
        self._rules["blank"], _ = self._add([Label("blank", "Blank", Conditional())], ())
        for kind in ("events", "objectives", "losses"):
            labels = [Label(kind, entry.name, entry) for entry in getattr(mission, kind)]
            self._rules[kind] = self._add(labels, (kind,))
        for number, deck in enumerate(self.decks):
            cards = mission.decks.get(deck, [])
            first, _ = self._add([Label("card", card.name, card) for card in cards], (deck,))
            copies = [
                (key_of("card", card.name, copy), entry)
                for entry, card in enumerate(cards, first)
                for copy in range(card.copies)
            ]
            self._rules["decks"][number] = self._append("cards", copies)
            self._rules["deck_keys"][number] = key_of("deck", deck)

    def _add(self, labels: list[Label], keys: tuple[str, ...]) -> Span:
        """Number the entries in a row, and only then their choices and responses."""
        first = len(self.labels)
        self.labels += labels
        for number, label in enumerate(labels, first):
            self._lower_entry(number, label, (*keys, label.name))
        return first, first + len(labels)

    def _lower_entry(self, number: int, label: Label, keys: tuple[str, ...]) -> None:
        entry, record = label.entry, self._rules["entries"][number]
        given: dict[str, Any] = dict(entry)
        key = key_of(*keys)
        limited = sorted(entry.at_least.keys() | entry.at_most.keys())
        bounds = [
            (self.numbers[n], entry.at_least.get(n, -UNLIMITED), entry.at_most.get(n, UNLIMITED))
            for n in limited
        ]
        _fill(
            record,
            key=key,
            chance=1 if given.get("chance") is None else given["chance"],
            needs_parts=hub.mask_of((n for n in entry.working if "." in n), hub.PARTS),
            needs_running=hub.mask_of((n for n in entry.working if "." not in n), hub.FACILITIES),
            bounds=self._append("bounds", bounds),
            cost=self._amounts(_in_order_of_payment(given.get("cost", {}))),
            response=hub.NONE,
            sol=given.get("sol") or given.get("by_sol") or 0,
            times=given.get("times") or UNLIMITED,
            times_slot=self._times_slot(key) if given.get("times") else hub.NONE,
            seat=min(given.get("seat") or 0, self.mission.astronauts) - 1,
            keep=given.get("keep", False),
        )
        if isinstance(entry, Effective):
            effects = self._amounts(entry.effects.in_order())
            _fill(record, effects=effects, lasts=entry.lasts or 0, names=_named(entry.effects))
        if isinstance(entry, Happening):
            self._lower_sequels(record, entry, keys)

    def _lower_sequels(self, record: Any, entry: Happening, keys: tuple[str, ...]) -> None:
        choices = [
            Label("choice", choice.name or str(n), choice.model_copy(update={"lasts": lasts}))
            for n, choice in enumerate(entry.choices, 1)
            for lasts in [choice.lasts or entry.lasts]
        ]
        record["choices"] = self._add(choices, keys)
        record["later"] = self._amounts(entry.later.in_order())
        record["delay"] = entry.delay if entry.later or entry.response else 0
        for effects in (entry.later, *(choice.effects for choice in entry.choices)):
            record["names"] |= _named(effects)
        if response := entry.response:
            record["response"] = len(self.options)
            option = Option(entry.name, "", response.type or "respond", Work.RESPOND, response)
            self._add_action(option, Label("response", entry.name, response), ("response", *keys))

    def _add_action(self, option: Option, label: Label, keys: tuple[str, ...]) -> None:
        number, task = len(self.options), option.task
        self.options.append(option)
        facility, dice, order = ACTION_TYPES[option.type] if option.type else (None, None, 0)
        is_response = option.work == Work.RESPOND
        _fill(
            self._rules["actions"][number],
            entry=self._add([label], keys)[0],
            family=number
            if is_response
            else [each.name for each in self.options].index(label.name),
            work=option.work,
            order=order,
            facility=hub.FACILITIES.index(facility) if facility else hub.NONE,
            dice=hub.DICE.index(dice) if dice else hub.NONE,
            rolls=option.type in hub.DICE,
            outdoors=task.is_outdoors(option.type),
            pawns=task.pawns,
            per_sol=getattr(task, "per_sol", 1),
            improves=self.numbers.get(option.option, hub.NONE),
            cargo=option.cargo,
        )

    def _times_slot(self, key: int) -> int:
        """The options of one action have one key, and so share a slot."""
        return self._times_slots.setdefault(key, len(self._times_slots))

    def _amounts(self, effects: Iterable[tuple[str, int | str]]) -> Span:
        rows = [(self.numbers[name], self._operand(name, what)) for name, what in effects]
        return self._append("amounts", rows)

    def _operand(self, verb: str, what: int | str) -> int:
        if isinstance(what, int):
            return what
        if verb == "draw":
            return self.decks.index(what)
        if what == RANDOM:
            return quantities.RANDOM_PART
        return (hub.PARTS if "." in what else hub.FACILITIES).index(what)

    def _append(self, table: str, rows: list[Any]) -> Span:
        start = self._filled[table]
        self._filled[table] = stop = start + len(rows)
        if rows:
            self._rules[table][start:stop] = rows
        return start, stop

    def _lower_start(self) -> None:
        start, game, seats = self.mission.start, self.start.array[0], self.mission.astronauts
        game["quantities"] = self._rules["at_start"][: quantities.STORED_COUNT]
        game["map_samples"][0] = self._rules["at_start"][quantities.MAP_SAMPLES]
        for key in ("wounds", "tokens", "extra_pawns"):
            by_seat = getattr(start, key)[:seats]
            game[key][: len(by_seat)] = by_seat
        _fill(
            game,
            most_wounds=game["wounds"].max(),
            seedlings=sum(1 << slot - 1 for slot in start.seedlings),
            broken=hub.mask_of(start.broken, hub.PARTS),
            tiles=[
                hub.mask_of(t, hub.FACILITIES) for t in (start.oxygen_tiles, start.energy_tiles)
            ],
        )


def _fill(record: Any, **fields: Any) -> None:
    for name, value in fields.items():
        record[name] = value


def _in_order_of_payment(cost: dict[str, int]) -> list[tuple[str, int]]:
    """Ordered as effects are, since a refund is resolved like one."""
    names = sorted(cost, key=lambda name: (name != "greenhouses", name))
    return [(name, cost[name]) for name in names if cost[name]]


def _named(effects: Effects) -> int:
    """The facilities that effects name, for P8."""
    words = (str(word).partition(".")[0] for effect in effects.in_order() for word in effect)
    return hub.mask_of((word for word in words if word in hub.FACILITIES), hub.FACILITIES)
