"""Writes a scenario's `[position]` into the record of the game that resumes from it."""

from typing import Any

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.rules.trails import sample_slot
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.lower_map import set_samples, tile_number
from martians_sim.games.first_martians.scenario.lower_set_up import Label, fill
from martians_sim.games.first_martians.scenario.map import Map
from martians_sim.games.first_martians.scenario.map_review import laid_tiles
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.position import Position
from martians_sim.games.first_martians.scenario.position_review import missed, sources
from martians_sim.words import match

_FROM_NOTHING = ("samples", "analysed", "explored", "planted")


def _mask(typed: list[str], known: list[str]) -> int:
    return hub.mask_of((name for name in known if match(name, typed)), known)


class PositionLoader:
    def __init__(
        self, mission: Mission, labels: list[Label], numbers: dict[str, int], rules: Any, game: Any
    ) -> None:
        self._mission, self._labels, self._numbers = mission, labels, numbers
        self._rules, self._game = rules, game

    def load(self, position: Position) -> None:
        mission, is_under_way = self._mission, position.phase == "action"
        fill(self._rules, first_sol=position.sol, starts_planning=is_under_way)
        names = [goal.name for goal in mission.objectives]
        met = _mask(position.objectives_met, names)
        skills = [label.name for label in self._labels if label.kind == "skills"]
        fill(
            self._game,
            sol=position.sol - (not is_under_way),
            first_player=((position.first_player or position.sol) - 1) % mission.astronauts,
            objectives_met=met,
            objectives_rewarded=met | _mask(position.objectives_lapsed, names),
            objectives_missed=hub.mask_of((goal.name for goal in missed(mission, position)), names),
            blocked_tokens=[0, position.blocked_tokens, position.scorpio_blocked_tokens],
            bay_tokens=mission.base.mask(position.bay_tokens),
            skills_used=_mask(position.skills_used, skills),
        )
        self._game["cargo"][0] = position.cargo
        if position.map_samples is not None:
            set_samples(self._game, dict(enumerate(position.map_samples)))
        for name in (*position.done, *position.objectives_met):
            self._raise(flag("done", name))
        if mission.map and position.map is not None:
            self._map(mission.map, position)
        for part in (self._cards, self._pending, self._lasting, self._times):
            part(position)
        # The position replaces the mission's set-up, so progress on objectives counts from 0.
        self._rules["at_start"][[self._numbers[name] for name in _FROM_NOTHING]] = 0
        self._rules["at_start"][quantities.COUNTER : quantities.WOUNDS] = 0

    def _raise(self, name: str) -> None:
        if name in self._numbers:
            self._game["quantities"][self._numbers[name]] = 1

    def _map(self, area: Map, position: Position) -> None:
        mission, game, samples = self._mission, self._game, dict[int, int]()
        for each, (tile, place) in zip(
            position.map or (), laid_tiles(mission, position), strict=True
        ):
            space = area.names.index(each.space)
            if place is not None:
                game["place_spaces"][place] = space
            elif tile:
                self._draw(hub.STACKS[area.spaces[space].ring], tile.name)
            if each.explored:
                game["explored_spaces"] |= 1 << space
                game["last_explored"] = space
            if each.explored and tile:
                game["terrains"][space] = tile_number(mission, tile)
                game["cliffs"] |= tile.cliff << space
                self._raise(flag("found", tile.name))
            usual = tile.samples if tile and each.explored else {}
            for kind, count in (usual if each.samples is None else each.samples).items():
                samples[sample_slot(mission.sample_kinds.index(kind), space)] = count
        set_samples(game, samples)

    def _draw(self, deck: str, name: str) -> int:
        """Take a copy of a card out of its deck."""
        decks = self._mission.deck_names
        words = self._game["drawn"].view("uint64")
        span = self._rules["decks"][decks.index(match(deck, decks) or deck)].item()
        card = next(
            card
            for card in range(*span)
            if match(name, [self._labels[self._rules["cards"][card]["entry"]].name])
            and not int(words[card // 64]) >> card % 64 & 1
        )
        words[card // 64] = int(words[card // 64]) | 1 << card % 64
        return card

    def _cards(self, position: Position) -> None:
        for deck, names in position.discards.items():
            for name in names:
                self._draw(deck, name)
        for tile in position.face_up:
            facility = self._mission.base.keys.index(tile.facility)
            place = TILE_STRIDE * hub.RESOURCES.index(tile.resource) + facility
            self._game["face_up"] |= 1 << place
            self._game["fronts"][place] = (
                self._draw(f"{tile.resource}_tiles", tile.name) if tile.name else hub.NONE
            )

    def _pending(self, position: Position) -> None:
        for slot, waiting in enumerate(position.pending):
            [(_, entry)] = sources(self._mission, waiting)
            number = next(n for n, label in enumerate(self._labels) if label.entry is entry)
            seat = self._mission.seat_of(entry.seat)
            if seat < hub.NONE:  # a word such as "random", so the position says whom it struck
                seat = (waiting.seat or 1) - 1
            self._game["follow_ups"][slot] = number, waiting.due, seat
        self._game["follow_up_count"] = len(position.pending)

    def _lasting(self, position: Position) -> None:
        base, game = self._mission.base, self._game
        for change in position.lasting:
            if change.quantity in base.markers:
                game["lasting_productivity"][base.keys.index(change.quantity)] += change.amount
            if change.until < self._mission.sols:
                quantity = self._numbers[change.quantity]
                row = change.until + 1, change.amount, quantity, change.seat - 1
                game["lasting"][game["lasting_count"]] = row
                game["lasting_count"] += 1

    def _times(self, position: Position) -> None:
        for label, entry in zip(self._labels, self._rules["entries"], strict=False):
            uses = dict(position.times).get(label.kind, {})
            if entry["times_slot"] != hub.NONE and (name := match(label.name, uses)):
                self._game["times_used"][entry["times_slot"]] = uses[name]
                if uses[name] and entry["flag"] != hub.NONE:  # so it is done
                    self._game["quantities"][entry["flag"]] = 1
