"""Labels, defaults and key order for First Martians' forms. Other keys are shown as spelt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.game import GAME
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.games.first_martians.scenario.terms import COLOURS, Terms
from martians_sim.games.protocol import GameFormat
from martians_sim.phrases import on_page
from martians_sim.scenario.keys import shape_of, steps_of
from martians_sim.scenario.loading import Scenario
from martians_sim.words import capitalised
from martians_sim.workbench.mission.form_words import LABELS, MAIN_KEYS, NOUNS, OWN_LABELS

_OWN_NAMES = ("counters", "difficulty")
_AMOUNTS = (
    *("start", "effects", "later", "cost", "at_least", "at_most", "on_wound_mark"),
    *("on_failure", "each_sol", "passing", "set", "samples"),
)
_STORES = (PLAIN_SAMPLES, "seeds", "spare_parts", *quantities.RESERVES)
_RIVALS: dict[object, str] = {"space": "ring", "ring": "space"}
_SLOTS = {
    "machines": [f"Crew of {size}" for size in GAME.seat_counts],
    "ring_sizes": [f"Ring {ring + 1}" for ring in range(hub.RINGS)],
}
_FACES = ("Success", "Wound", "Adventure")
_SLIDERS = {"sols": (1, 20), "threshold": (0, 15), "spare_parts": (0, 10), "seeds": (0, 10)}
_LEFT_OUT_OF_TITLES = (("rules", "actions"),)
_TITLE_LEADS: dict[object, list[str]] = {"counters": ["Counter"], "difficulty": ["Difficulty"]}
_WIDEST = 40
_SHAPE = file_shape(Mission)


def _is_in_an_edit(path: KeyPath) -> bool:
    """Whether it is part of an upgrade's changes to actions."""
    return path[0] == "upgrades" and path[2:3] == ("edit",)


@dataclass(frozen=True)
class _LabelsNear:
    """The `Labels` for a message about one field."""

    hints: "MissionHints"
    near: KeyPath

    def key(self, dotted: str) -> str:
        return f"“{self.hints.key_near(dotted, self.near)}”"

    def term(self, word: str) -> str:
        return self.hints.term(word)


class MissionHints:
    """The `FormHints` of a mission. `valid` is the latest version with no error, if any."""

    _game: GameFormat[Any] = GAME

    def __init__(self, document: Node, valid: Scenario | None) -> None:
        self._document = document
        mission = valid.spec if valid else Mission(game=GAME.name, name=GAME.title, sols=10)
        assert isinstance(mission, Mission)
        self._describe(mission, Vocabulary.of(document))
        self._is_current = bool(valid and valid.document is document)
        self._outdated = None if self._is_current or not valid else valid.document

    def _describe(self, mission: Mission, vocabulary: Vocabulary) -> None:
        self._mission, self._terms, self._bounds = mission, Terms(mission), mission.bounds()
        self._vocabulary = vocabulary

    @cached_property
    def _in_full(self) -> Node:
        return Node.of(GAME.in_full(self._mission), self._document.place).without("sols", "name")

    def say(self, text: str, near: KeyPath = ()) -> str:
        return on_page(text, _LabelsNear(self, near))

    def key_near(self, dotted: str, near: KeyPath) -> str:
        """A key's title, or its label if it is one of the entry that holds `near`."""
        if len(path := self.path_of(dotted)) > 1 and path[0] in _SHAPE.keys:
            return self.title(path)
        return ", ".join(self.label((*near[:2], *path[: depth + 1])) for depth in range(len(path)))

    def path_of(self, dotted: str) -> KeyPath:
        path: KeyPath = ()
        for step in steps_of(self._game, self._document, dotted):
            holder = shape_of(self._game, path)
            is_named = holder.holds_entries or path == MISSIONS
            is_index = holder.is_list and step.isdecimal() and not is_named
            path += (int(step) - 1 if is_index else step,)
        return path

    def term(self, word: str) -> str:
        if word in self._vocabulary.counters:
            return word
        is_quantity = word in (*quantities.NAMES, *quantities.ONLY_TESTED)
        if is_quantity and word not in (*quantities.RESERVES, *hub.FACILITIES):
            return capitalised(self._terms.quantity(word))
        return LABELS.get(word) or self.name_label(word)

    def slots(self, path: KeyPath) -> Sequence[str]:
        mission = self._mission
        if path[:-1] == ("start",) and path[-1] in (*BY_SEAT, *mission.personal):
            roles = [*mission.crew, *[None] * hub.SEATS][: hub.SEATS]
            return [role.name if role else f"Astronaut {n}" for n, role in enumerate(roles, 1)]
        if path[:-1] == ("rules", "dice"):
            return _FACES
        return _SLOTS.get(str(path[-1]), ()) if path[:-1] == ("rules",) else ()

    def track(self, path: KeyPath) -> int:
        if path[-1] == "wound_marks":
            fatal = self.default((*path[:-1], "wounds_to_die"))
            return max(1, (fatal.value if fatal else self._mission.rules.wounds_to_die) - 1)
        return hub.GROWTH_SLOTS * (path[-1] == "seedlings")

    def default(self, path: KeyPath) -> Node | None:
        """The default at that key. A value that an older version set does not count as one."""
        if _is_in_an_edit(path):  # what the action has, unless it is a whole table
            action = ("rules", "actions") if {*path[4:5]} & {*hub.ACTIONS} else ("actions",)
            own = self._in_full.get(*locate(self._in_full, (*action, *path[4:])))
            return own if own and path[5:] and not own.is_table else None
        was = self._outdated and self._outdated.get(*locate(self._outdated, path))
        return None if was and not was.is_table else self._in_full.get(*locate(self._in_full, path))

    def label(self, path: KeyPath) -> str:
        if isinstance(key := path[-1], int):
            slots = self.slots(path[:-1])
            return slots[key] if slots[key:] else f"{capitalised(self.noun(path[:-1]))} {key + 1}"
        mission, (outer, holder) = self._mission, (None, None, *path)[-3:-1]
        if holder == key == PLAIN_SAMPLES:
            return "Plain"
        if outer in _AMOUNTS and holder in mission.base.farms:
            return self._terms.part(f"{holder}.{key}")
        if (
            holder in _OWN_NAMES
            or (outer == "times" and key not in hub.ACTIONS)
            or (outer == "edit" and key not in hub.ACTIONS)
            or (holder in _AMOUNTS and key in self._vocabulary.counters)
        ):
            return key
        if holder in _AMOUNTS and key in (*mission.quantity_names, *quantities.ONLY_TESTED):
            return capitalised(self._terms.quantity(key))
        if holder == "parts" and key in mission.base.keys:
            return self._terms.facility(key)
        if holder == "dice" and key in hub.DICE:
            return f"{key.title()} ({COLOURS[hub.DICE.index(key)].lower()})"
        if holder in ("decks", "discards"):
            return self.name_label(key) + " tiles" * self._is_a_stack(path)
        if holder == "crew_size":
            return f"Crew of {key}"
        part = "tile" if self._is_a_stack(path[:2]) else path[0]
        is_inner = (_is_in_an_edit(path) and path[4:]) or "choices" in path or "response" in path
        labels = LABELS | ({} if is_inner else OWN_LABELS.get(part, {}))
        return labels.get(key, capitalised(key.replace("_", " ")))

    def _is_a_stack(self, path: KeyPath) -> bool:
        return path[:-1] == ("decks",) and path[-1] in hub.STACKS and bool(self._vocabulary.spaces)

    def noun(self, path: KeyPath) -> str:
        key = str(path[-1])
        if path[:-1] == ("decks",):
            return "tile" if self._is_a_stack(path) else "card"
        return NOUNS.get(key, key.removesuffix("s").replace("_", " "))

    def names(self, kind: str) -> Sequence[str | int]:
        return self._vocabulary.names(kind)

    def names_at(self, path: KeyPath) -> Sequence[str] | None:
        return self._names_of(GAME.named_at(path)[1]) if path[-1] != "name" else None

    def keys_at(self, path: KeyPath) -> Sequence[str] | None:
        if self.short_key(path) == PLAIN_SAMPLES:
            personal = self._mission.personal
            return [*_STORES, *(n for n in self._vocabulary.counters if n not in personal)]
        if path == ("rules",) and self._vocabulary.spaces:
            return [key for key in _SHAPE.at(*path).keys if key != "ring_sizes"]
        if _is_in_an_edit(path) and len(path) == 5:
            return [key for key in _SHAPE.at(*path).keys if key != "times"]
        return self._names_of(GAME.named_at((*path, ""))[0])

    def _names_of(self, kind: str) -> Sequence[str] | None:
        if kind in ("actions", "decks"):
            return [*map(str, self.names(kind))]
        lists = (path for path, kinds in GAME.named_lists(self._document).items() if kind in kinds)
        nodes = (node for path in lists if (node := self._document.get(*path)) and node.is_list)
        return [each.name for node in nodes for each in node.value if each.name] if kind else None

    def short_key(self, path: KeyPath) -> str | None:
        if path[:-1] == ("counters",):
            return "max"
        return PLAIN_SAMPLES if path[-1] == "samples" and _SHAPE.at(*path).is_table else None

    def rival(self, path: KeyPath) -> str | None:
        return _RIVALS.get(path[-1]) if path[:-2] == ("map", "places") else None

    def name_label(self, name: str | int) -> str:
        if isinstance(name, int):
            return f"Astronaut {name}"
        if name.partition(".")[0] in self._mission.base.keys:
            return self._terms.part(name)
        return name if name in self._own_names else capitalised(name.replace("_", " "))

    @cached_property
    def _own_names(self) -> set[str]:
        """Those that a designer typed, which are shown as typed."""
        known = self._vocabulary
        return {*known.roles, *known.deeds, *known.upgrades, *known.tiles} - {*hub.ACTIONS}

    def bounds(self, path: KeyPath) -> tuple[int, int] | None:
        if path[:-1] not in ((), ("start",)):
            return None
        low, high = _SLIDERS.get(str(path[-1])) or self._bounds.get(str(path[-1]), (0, 0))
        return (low, high) if 0 < high - low <= _WIDEST else None

    def main_keys(self, path: KeyPath) -> Sequence[str] | None:
        if short := self.short_key(path):
            return None if path[0] == "counters" else [short]
        if path == ("map",):
            return ("rings", "distance")
        if _is_in_an_edit(path):
            return ("actions",) if len(path) == 3 else ()
        if path[-1] in _AMOUNTS or path[-1] == "response":
            return MAIN_KEYS.get(str(path[-1]), ())
        if path[:-1] == ("rules", "actions"):
            return MAIN_KEYS["built-in"]
        if path[0] == "rules" and path[1:2] != ("actions",):
            return None
        kind = self.noun(path[:2]) if path[0] == "decks" and len(path) == 3 else str(path[-2:][0])
        return MAIN_KEYS.get(kind, ())

    def starter(self, path: KeyPath, document: Node) -> dict[str, Any]:
        roles, mission = Vocabulary.of(document).roles, self._mission
        starters: dict[KeyPath, dict[str, Any]] = {
            ("events",): {"sol": 1},
            ("objectives",): {"at_least": {"sol": mission.sols}},
            ("map", "places"): {"ring": len(mission.map.rings) if mission.map else 1},
            ("position", "map"): {"space": "R1-N"},
            ("losses",): {"at_least": {"broken_parts": 8}},
            ("skills",): {"role": roles[0], "pawn": "build"} if roles else {"pawn": "build"},
        }
        return starters.get(path, {})

    @cached_property
    def _words(self) -> Mapping[KeyPath, Sequence[str]]:
        return GAME.in_words(self._mission) if self._is_current else {}

    def words(self, path: KeyPath) -> Sequence[str]:
        return self._words.get(path, ())

    def title(self, path: KeyPath) -> str:
        """A key as its form names it, such as "Cave-in, Chance"."""
        words = []
        for depth, step in enumerate(path, 1):
            own, holder = path[:depth], _SHAPE.at(*path[: depth - 1])
            is_implied = depth == 1 or own in _LEFT_OUT_OF_TITLES or own[:-1] == ("decks",)
            is_implied |= own[-1] in ("choices", "crew_size", "any_of", "places")
            is_implied |= _is_in_an_edit(own) and depth == 4
            if holder.is_list and isinstance(step, str):
                words.append(step)
            elif depth == len(path) or not is_implied:
                words.append(self.label(own))
        title = ", ".join([*_TITLE_LEADS.get(path[0], ()), *words] if path[1:] else words)
        return f"{title} at set-up" if path[:1] == ("start",) and path[1:] else title
