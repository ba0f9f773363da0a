"""The board of a game that a person plays: the HUB, with all else that a decision needs."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from martians_sim.games.first_martians.by_hand.offers import Planning
from martians_sim.games.first_martians.by_hand.situation import Goal, SkillCard
from martians_sim.games.first_martians.charts.board import Board, Placed
from martians_sim.games.first_martians.charts.map_board import SIGNS, Trails
from martians_sim.report.web.markup import Content, tag
from martians_sim.words import capitalised, counted

ELSEWHERE = "Elsewhere"
"""What the place is called where jobs with no facility go."""
_MOST_IN_A_COLUMN = 5
_LEGEND = (
    ("span.need.oxygen", "", ""),
    ("span.need.energy", "", "needs"),
    ("span.need.energy.on", "", "Shutdown tile"),
    ("span.part", "HW", "hardware"),
    ("span.part", "CPU", ""),
    ("span.part", "EC", "energy connector"),
    ("span.part", "OF", "oxygen filter"),
    ("span.part.on", "HW", "broken"),
    ("span.pips.danger", tag("i.full"), "malfunction track"),
    ("span.pips.oxygenator", tag("i.full"), "productivity"),
    ("span.pips.farm", tag("i.full"), "plant"),
    ("span.pips.farm", tag("i.marked"), "seedling"),
    ("span.pips.wounds", tag("i.marked"), "wound mark"),
    ("span.star", "★", "mission's job"),
    ("i.pawn", "1", "leader"),
    ("i.pawn", "", "helper"),
)


def press(look: str, order: list[Any], *content: Content, **attributes: object) -> Markup:
    """A button whose `data-order` says what it is for."""
    return tag(f"button{look}", *content, type="button", data_order=json.dumps(order), **attributes)


@dataclass(frozen=True)
class Controls:
    """What can be clicked on the board, and what is marked there."""

    places: Mapping[str | None, list[Any]] = field(default_factory=dict)
    """The order that a click gives, by facility or space."""
    chosen: frozenset[str | None] = frozenset()
    hinted: frozenset[str | None] = frozenset()
    leader: int | None = None
    """The seat whose pawn is picked up. None unless pawns are being placed."""
    trails: Trails = field(default_factory=dict)
    """Besides those of the plan."""


class LiveBoard(Board):
    def __init__(self, planning: Planning, placed: Placed, controls: Controls) -> None:
        self._situation = situation = planning.situation
        super().__init__(situation.lowered, situation.drafter.record, placed)
        self._planning, self._controls = planning, controls
        self._starred = planning.missions_places() if controls.leader is not None else set()
        self._skills = [*situation.skills(planning.ledger)]
        self._free, self._machines = planning.free_pawns(controls.leader)

    def whole(self) -> Markup:
        goals = tag("div.tray.goals", map(_goal, self._situation.goals()), self._to_come())
        return tag(
            "div.board.live",
            tag("div.crew", map(self._seat, range(self._mission.astronauts)), self._machine_card()),
            self._hub_and_map([tag("div.tray", self._tracks(), self._output()), goals]),
            tag("div.stores", self._stores()),
            tag(
                "div.key",
                (tag("span", tag(look, sign), words) for look, sign, words in _LEGEND),
                SIGNS if self._mission.map else None,
                role="note",
                aria_label="Legend",
            ),
            role="group",
            aria_label="The HUB",
        )

    def _trails(self) -> Trails:
        return {**self._controls.trails, **super()._trails()}

    def _space_buttons(self, names: list[str]) -> Mapping[str, Mapping[str, object]]:
        controls, reached = self._controls, self._situation.drafter.trails
        return {
            name: {
                "data_order": json.dumps(controls.places[name]),
                "data_reached": number in reached and "true",
                "data_starred": name in self._starred and "true",
                "aria_description": name in controls.hinted and "The expert's choice",
                "aria_pressed": str(name in controls.chosen).lower(),
            }
            for number, name in enumerate(names)
            if name in controls.places
        }

    def _block(self, block: str) -> Markup:
        cards = [self._facility(row) for row in self._mission.base.rows if row.block == block]
        if block == "living":  # which has room to spare
            plate = tag("div.nameplate", self._title(None, ELSEWHERE), self._placed(None))
            cards.append(
                tag("div.facility.elsewhere", plate, tag("small", "jobs with no facility"))
            )
        look = ".double" * (len(cards) > _MOST_IN_A_COLUMN)
        return tag(f"div.dome{look}", self._lintel(block), cards)

    def _title(self, key: str | None, title: str) -> Markup:
        controls = self._controls
        if key not in controls.places:
            return tag("b", title)
        is_hinted = key in controls.hinted
        return press(
            ".place" + ".suggested" * is_hinted,
            controls.places[key],
            tag("b", title),
            tag("span.star", "★") if key in self._starred else None,
            aria_label=title,
            aria_description=is_hinted and "The expert's choice",
            aria_pressed=str(key in controls.chosen).lower(),
        )

    def _seat(self, seat: int) -> Markup:
        role, leader = self._mission.crew[seat], self._controls.leader
        name = role.name if role else f"Astronaut {seat + 1}"
        head: Content = tag("b", name)
        if leader is not None:
            label = f"{capitalised(self._terms.astronaut(seat))}: "
            label += counted(self._free[seat], "free pawn")
            pawns = tag("span.hand", (tag("i.pawn", seat + 1) for _ in range(self._free[seat])))
            is_picked = str(seat == leader).lower()
            head = press(
                ".place", ["lead", seat], head, pawns, aria_label=label, aria_pressed=is_picked
            )
        is_first = seat + 1 == self._state["first_player"]
        wounds, fatal = self._state["wounds"][seat], self._mission.wounds_to_die[seat]
        held = [counted(self._state["tokens_by_seat"][seat], "token"), *self._conditions(seat)]
        return tag(
            "div.seat",
            tag("div.nameplate", head, None if leader is not None else tag("i.pawn", seat + 1)),
            tag("div.hurt", self._wounds(seat), tag("span", f"{wounds} of {fatal} wounds")),
            tag("div", ", ".join(held), tag("span.first", "First player") if is_first else None),
            (
                _skill(skill, is_placing=leader is not None)
                for skill in self._skills
                if skill.seat == seat
            ),
        )

    def _machine_card(self) -> Content:
        if not self._mission.machines or self._controls.leader is None:
            return None
        pawns = (tag("i.pawn") for _ in range(self._machines))
        said = {"role": "img", "aria_label": counted(self._machines, "free machine")}
        kinds = self._mission.rules.machine_types[: self._mission.machines]
        serving = "; ".join(" or ".join(each).title() for each in kinds)
        return tag(
            "div.seat",
            tag("div.nameplate", tag("b", "Machines"), tag("span.hand", pawns, **said)),
            tag("small", "They help, or stand in for an astronaut who has no pawn left."),
            tag("small", serving and f"For the colours of: {serving}"),
        )

    def _output(self) -> Markup:
        shares = (
            tag("span" + ".lacking" * (output < demand), f"{name} ", tag("b", f"{output}/{demand}"))
            for name, output, demand in self._situation.production()
        )
        return tag("div.output", tag("span", "Made/needed:"), shares)

    def _to_come(self) -> Iterator[Markup]:
        for card, words in self._situation.deadlines():
            yield tag("p", tag("span.kind.due", "Due"), tag("b", card), f": {words}")
        yield from (tag("p", words) for words in self._situation.obstacles())

    def _top(self, counter: str) -> Content:
        """In other words than a goal's "2 of 5"."""
        return tag("small", f" (at most {self._mission.tops[counter]})")

    def _stores(self) -> Iterator[Content]:
        yield from self._amounts()
        yield tag("span", "a fight at stress ", tag("b", self._mission.rules.fight_at))
        if any((rings := self._state["map_samples_by_ring"])[1:]) and not self._mission.map:
            yield tag("span", "samples by ring ", tag("b", ", ".join(map(str, rings))))


def _skill(skill: SkillCard, *, is_placing: bool) -> Markup:
    state, tip = "not ready" if skill.state == skill.lack else skill.state, skill.lack
    if state == "ready" and skill.is_asked_first and is_placing:
        state, tip = "declined", "Take back your answer to use it."
    return tag(
        "p.skill" + ".ready" * (state == "ready"),
        tag("b", skill.name),
        tag("span", state, title=tip or None),
        tag("small", f"{skill.price}: {skill.gives}{skill.limit}"),
    )


def _goal(goal: Goal) -> Markup:
    readings = (tag("span.gap", f"{each.label}: ", tag("b", each.figure)) for each in goal.readings)
    return tag(
        "p",
        tag("span.kind" + ".loss" * (goal.kind == "Loss") + ".met" * goal.is_met, goal.kind),
        tag("b", "✓ " * goal.is_met, goal.name),
        readings,
        tag("span.gap", goal.note) if goal.note else None,
    )
