"""The HUB as a board, in HTML: to watch a game on, and to click on for the set-up."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from martians_sim.games.first_martians.charts.map_board import SIGNS, Trails, map_board
from martians_sim.games.first_martians.narration.board import blocked_rovers, deeds_done
from martians_sim.games.first_martians.narration.outcomes import upgrade_words
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import unpacked
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.declarations import Upgrade
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.view import ON_THE_BOARD, counter_keys, state_of
from martians_sim.games.first_martians.visible_map import VisibleMap
from martians_sim.report.web.markup import Content, tag
from martians_sim.words import capitalised, counted, listed

LEGEND = (
    "Round: what a facility needs, struck through under a Shutdown tile. Square: its hardware, "
    "CPU, energy connector and oxygen filter, struck through when broken."
)
SPACE_PICK = "map.space"
_PART_SIGNS = dict(zip(hub.PART_KINDS, ("HW", "CPU", "EC", "OF"), strict=True))
_TRACKS = ("oxygen", "energy", "food", "stress", "morale")
_MOST_PIPS = 24


class Placed:
    """Where the pawns and rovers of a plan stand, and the trails that they take."""

    def __init__(self, lowered: Lowered, jobs: Iterable[Job] = ()) -> None:
        self.pawns: dict[str | None, list[int | None]] = defaultdict(list)
        """By facility, space or None: a leader's seat, or None for a helper."""
        self.rovers: dict[str | None, list[str]] = defaultdict(list)
        self.trails: list[list[int]] = []
        for job in jobs:
            place = None if job.host == hub.NONE else lowered.base.keys[job.host]
            if lowered.rules[0].actions[job.action].travels:
                place = lowered.terms.space(job.space)
                self.trails.append([*unpacked(job.trail), int(job.space)])
            self.pawns[place] += [int(job.leader), *[None] * (job.pawns - 1)][: job.pawns]
            self.rovers[place] += filter(None, [hub.ROVERS[job.rover]])


class Board:
    """If it is `to_click`, elements have `data-pick`.

    That is a key under [start] and the value to set or toggle, or else `SPACE_PICK` and a space.
    """

    def __init__(
        self, lowered: Lowered, game: Game, placed: Placed | None = None, *, to_click: bool = False
    ) -> None:
        self._lowered, self._mission, self._terms = lowered, lowered.mission, lowered.terms
        self._state, self.map = state_of(game, lowered), VisibleMap(game, lowered.mission)
        self._plan, self._to_click = placed or Placed(lowered), to_click
        self._bounds = lowered.mission.bounds()
        self.chosen_space: str | None = None

    def whole(self) -> Markup:
        crew = tag("div.tray", map(self._astronaut, range(self._mission.astronauts)))
        return tag(
            "div.board",
            self._hub_and_map([tag("div.tray", self._tracks()), crew], tag("p.signs", SIGNS)),
            tag("div.stores", self._stores()),
            role="group",
            aria_label="The HUB",
        )

    def _hub_and_map(self, trays: Content, legend: Content = None) -> Markup:
        blocks = tag("div.blocks", map(self._block, hub.BLOCKS))
        names = [seen.space.name for seen in self.map.spaces]
        pieces = {name: self._placed(name) for name in names}
        area = map_board(self.map, pieces, self._trails(), self._space_buttons(names), legend)
        return tag("div.sides", tag("div.inside", blocks, tag("div.trays", trays)), area)

    def _trails(self) -> Trails:
        return {"taken": self._plan.trails}

    def _space_buttons(self, names: list[str]) -> Mapping[str, Mapping[str, object]]:
        return {
            name: {
                "data_pick": json.dumps([SPACE_PICK, name]),
                "aria_pressed": str(name == self.chosen_space).lower(),
            }
            for name in names * self._to_click
        }

    def _block(self, block: str) -> Markup:
        rows = (row for row in self._mission.base.rows if row.block == block)
        return tag("div.dome", self._lintel(block), map(self._facility, rows))

    def _lintel(self, block: str) -> Markup:
        name = f"{block}_track"
        track = self._pips(name, f"{block.title()} malfunction track", self._state[name], "danger")
        return tag("div.lintel", tag("b", block.title()), track)

    def _title(self, key: str | None, title: str) -> Markup:
        return tag("b", title)

    def _facility(self, row: hub.Row) -> Markup:
        state, title = self._state, self._terms.facility(row.key)
        if row.title and row.key not in state["standing"]:
            plate = tag("div.nameplate", self._title(row.key, title))
            return tag("div.facility.unraised", plate, tag("small", "not standing"))
        tiles = {need: row.key in state[f"{need}_tiles"] for need in row.needs}
        switches = [
            self._switch(
                f"need.{need}",
                "",
                [f"{need}_tiles", row.key],
                f"{title}: {need} Shutdown tile",
                is_on,
            )
            for need, is_on in tiles.items()
        ]
        for kind in row.parts:
            part = f"{row.key}.{kind}"
            label = f"{self._terms.part(part)} broken"
            is_broken = part in state["broken"]
            switches.append(
                self._switch("part", _PART_SIGNS[kind], ["broken", part], label, is_broken)
            )
        return tag(
            "div.facility" + ".shut-down" * any(tiles.values()),
            tag("div.nameplate", self._title(row.key, title), self._placed(row.key)),
            tag("div.fittings", switches, self._yield_of(row)),
        )

    def _switch(self, kind: str, sign: str, pick: list[Any], label: str, is_on: bool) -> Markup:
        look = f".{kind}" + ".on" * is_on
        if not self._to_click:
            said = {"role": "img", "aria_label": label, "title": label} if is_on else {}
            return tag(f"span{look}", sign, aria_hidden=not is_on and "true", **said)
        said = {"aria_label": label, "title": label, "aria_pressed": str(is_on).lower()}
        return tag(f"button{look}", sign, type="button", data_pick=json.dumps(pick), **said)

    def _yield_of(self, row: hub.Row) -> Content:
        if row.key in self._mission.base.markers:
            label = self._terms.quantity(row.key)
            return self._pips(row.key, label, self._state[row.key], row.like)
        if row.like != "farm":
            return None
        farm = self._state[row.key] if row.title else self._state
        plants, beds, seedlings = farm["plants"], farm["greenhouses"], len(farm["seedlings"])
        label = f"{self._terms.facility(row.key)} plants, in {counted(beds, 'greenhouse')}"
        label += f" with {counted(seedlings, 'seedling')}" * bool(seedlings)
        sown = range(plants + 1, plants + seedlings + 1)
        return self._pips(of_farm(row.key, "plants"), label, plants, "farm", top=beds, marks=sown)

    def _pips(
        self,
        name: str,
        label: str,
        level: int,
        kind: str,
        *,
        top: int | None = None,
        marks: Sequence[int] = (),
        seat: int | None = None,
    ) -> Markup:
        """A level as a row of pips. A click sets it, or on the top filled pip lowers it by 1.

        Pips take no keyboard focus, since the forms set the same keys.
        """
        low, high = self._bounds[name]
        high = high if top is None else top
        said = {"role": "img", "aria_label": f"{label}: {level}", "title": f"{label}: {level}"}
        if high - low > _MOST_PIPS:
            fill = tag("i.full", style=f"width:{(level - low) / (high - low):.0%}")
            return tag(f"span.pips.long.{kind}", fill, **said)

        def pip(number: int) -> Markup:
            is_full = min(level, 1) <= number <= max(level, -1) if number else not level
            look = ".full" * is_full + ".marked" * (number in marks) + ".below" * (number < 0)
            wanted = max(low, number - 1) if number == level > 0 else number
            pick = [name, wanted] if seat is None else [name, wanted, seat]
            return tag(f"i{look}", data_pick=self._to_click and json.dumps(pick))

        return tag(f"span.pips.{kind}", map(pip, range(low or 1, high + 1)), **said)

    def _tracks(self) -> Iterator[Markup]:
        for name in _TRACKS:
            label, level = capitalised(name), self._state[name]
            pips = self._pips(name, label, level, name)
            yield tag("div.track", tag("span", label), pips, tag("b", level))

    def _astronaut(self, seat: int) -> Markup:
        mission, tokens = self._mission, self._state["tokens_by_seat"][seat]
        role, wounds = mission.crew[seat], self._state["wounds"][seat]
        return tag(
            "div.track.astronaut" + ".dead" * (wounds >= mission.wounds_to_die[seat]),
            tag(
                "span",
                tag("i.pawn", seat + 1),
                role.name if role else "No role" if any(mission.crew) else "Wounds",
            ),
            self._wounds(seat),
            tag("b", wounds),
            tag("small", ", ".join([f"tokens {tokens}"] * bool(tokens) + self._conditions(seat))),
        )

    def _wounds(self, seat: int) -> Markup:
        label, wounds = f"Wounds of {self._terms.astronaut(seat)}", self._state["wounds"][seat]
        fatal, marks = self._mission.wounds_to_die[seat], self._mission.wound_marks[seat]
        return self._pips("wounds", label, wounds, "wounds", top=fatal, marks=marks, seat=seat)

    def _conditions(self, seat: int) -> list[str]:
        """An astronaut's personal counters that are above 0."""
        keys = counter_keys(self._mission)
        held = ((name, self._state[keys[name]][seat]) for name in self._mission.personal)
        return [f"{name} {count}" for name, count in held if count]

    def _placed(self, place: str | None) -> Content:
        pawns, rovers = self._plan.pawns.get(place, []), self._plan.rovers.get(place, [])
        if not (pawns or rovers):
            return None
        drawn = [tag("i.pawn", None if seat is None else seat + 1) for seat in pawns]
        drawn += (tag("i.rover", name[0], title=name) for name in rovers)
        label = listed([counted(len(pawns), "pawn"), *rovers])
        return tag("span.placed", drawn, role="img", aria_label=label)

    def _amounts(self) -> Iterator[Content]:
        mission, state = self._mission, self._state
        for name, key in counter_keys(mission).items():
            if name not in mission.personal:
                yield tag("span.counter", name, " ", tag("b", state[key]), self._top(name))
        for name in quantities.NAMES:
            is_drawn = name in ON_THE_BOARD or (name == "map_samples" and mission.map)
            if state[name] and not is_drawn:
                level = f"{state[name]:+}" if name in quantities.EXTRAS else state[name]
                yield tag("span", self._terms.quantity(name), " ", tag("b", level))
        yield from map(self._upgrade, mission.upgrades)
        aims = [goal.name for goal in mission.objectives]
        done = (name for name in deeds_done(state, mission) if name not in aims)
        yield from (tag("span", "Done: ", tag("b", name)) for name in done)

    def _upgrade(self, upgrade: Upgrade) -> Markup:
        state, name, home = self._state, upgrade.name, upgrade.facility
        is_installed = name in state["upgrades"]
        stopped = {*state["oxygen_tiles"], *state["energy_tiles"]}
        stopped |= {*self._mission.base.unraised} - {*state.get("standing", ())}
        status = "not installed" if not is_installed else "off" if home in stopped else "on"
        content = tag("b", name), " ", tag("small", status)
        look, does = ".upgrade" + ".on" * (status == "on"), upgrade_words(self._lowered, upgrade)
        if not self._to_click:
            return tag(f"span{look}", content, title=capitalised(does))
        return tag(
            f"button{look}",
            content,
            type="button",
            title=capitalised(does),
            data_pick=json.dumps(["upgrades", name]),
            aria_label=f"{name} installed",
            aria_pressed=str(is_installed).lower(),
        )

    def _top(self, counter: str) -> Content:
        return f" of {self._mission.tops[counter]}"

    def _stores(self) -> Iterator[Content]:
        yield from self._amounts()
        for rover, count in blocked_rovers(self._state, self._mission).items():
            yield tag("span", f"{rover}: ", tag("b", counted(count, "Blocked token")))
        for goal in self._mission.objectives:
            is_met = goal.name in self._state["objectives_met"]
            yield tag("span.goal" + ".met" * is_met, "✓ " * is_met, goal.name)
        if placed := self._placed(None):
            yield tag("span", "Elsewhere ", placed)
