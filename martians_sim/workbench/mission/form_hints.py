"""Labels, defaults and key order for First Martians' forms. Other keys are shown as spelt."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.games.first_martians.game import GAME
from martians_sim.games.first_martians.rules import quantities
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.scenario.loading import Scenario
from martians_sim.words import capitalised

_LABELS = {
    "text": "Flavour text",
    "target": "Target win rate",
    "threshold": "Malfunction threshold",
    "at_least": "If at least",
    "at_most": "If at most",
    "working": "If working",
    "repaired": "If fully repaired",
    "sol": "On sol",
    "times": "Times in a game",
    "lasts": "Lasts for sols",
    "delay": "Sols until later",
    "later": "Later effects",
    "later_chance": "Chance of later",
    "per_sol": "Times in a sol",
    "keep": "Must be kept",
    "drop": "Out of the game",
    "seat": "Who",
    "wound_all": "Wound everyone",
    "draw": "Draw from",
    "pawn": "Extra pawn for",
    "max": "Maximum",
    "each": "One for each astronaut",
    "broken": "Broken parts",
    "reserve_max": "Largest reserve",
    "solar_max": "Best Solar Panel",
    "fight_at": "Fight at stress",
    "on_wound_mark": "On a wound mark",
    "growth_when_wilt_halted": "Growth if wilting is halted",
    "wilt_per_part": "Wilt for each part",
}
_OF_AN_OBJECTIVE = {
    "at_least": "Met with at least",
    "at_most": "Met with at most",
    "working": "Met if working",
    "repaired": "Met if fully repaired",
}
_OWN_NAMES = ("counters", "discards")
_AMOUNTS = ("start", "effects", "later", "cost", "at_least", "at_most", "on_wound_mark")
_NOUNS = {
    "machine_types": "machine",
    "facilities": "facility",
    "losses": "loss",
    "pending": "pending card",
    "lasting": "lasting change",
    "face_up": "face-up tile",
}
_MAIN_KEYS = {
    "facilities": ("like", "standing"),
    "skills": ("role", "cost"),
    "events": ("sol", "chance", "effects"),
    "actions": ("type", "pawns", "effects"),
    "objectives": ("at_least", "by_sol"),
    "losses": ("at_least",),
    "card": ("copies", "effects"),
    "choices": ("cost", "effects"),
    "response": ("pawns",),
    "built-in": ("pawns", "per_sol", "drop"),
    "start": ("oxygen", "energy", "food", "stress", "morale", "spare_parts", "seeds", "wounds"),
}
_SLIDERS = {"sols": (1, 20), "threshold": (0, 15), "spare_parts": (0, 10), "seeds": (0, 10)}
_LEFT_OUT_OF_TITLES = (("rules", "actions"),)
_WIDEST = 40


class MissionHints:
    """The `FormHints` of a mission. `valid` is the latest version with no error, if any."""

    def __init__(self, document: Node, valid: Scenario | None) -> None:
        self._vocabulary = Vocabulary.of(document)
        mission = valid.spec if valid else Mission(game=GAME.name, name=GAME.title, sols=10)
        assert isinstance(mission, Mission)
        self._mission, self._terms, self._bounds = mission, Terms(mission), mission.bounds()
        self._is_current = bool(valid and valid.document is document)
        self._in_full = Node.of(GAME.in_full(mission), document.place).without("sols", "name")
        self._outdated = None if self._is_current or not valid else valid.document

    def default(self, path: KeyPath) -> Node | None:
        """The default at that key. A value that an older version set does not count as one."""
        was = self._outdated and self._outdated.get(*locate(self._outdated, path))
        return None if was and not was.is_table else self._in_full.get(*locate(self._in_full, path))

    def label(self, path: KeyPath) -> str:
        if isinstance(key := path[-1], int):
            return f"{capitalised(self.noun(path[:-1]))} {key + 1}"
        mission, (outer, holder) = self._mission, (None, None, *path)[-3:-1]
        if outer in _AMOUNTS and holder in mission.base.farms:
            return self._terms.part(f"{holder}.{key}")
        if (
            holder in _OWN_NAMES
            or outer == "times"
            or (holder in _AMOUNTS and key in mission.counters)
        ):
            return key
        if holder in _AMOUNTS and key in (*mission.quantity_names, *quantities.ONLY_TESTED):
            return capitalised(self._terms.quantity(key))
        if holder == "parts" and key in mission.base.keys:
            return self._terms.facility(key)
        labels = _LABELS | (_OF_AN_OBJECTIVE if path[0] == "objectives" else {})
        return labels.get(key, capitalised(key.replace("_", " ")))

    def noun(self, path: KeyPath) -> str:
        key = str(path[-1])
        return "card" if path[:-1] == ("decks",) else _NOUNS.get(key, key.removesuffix("s"))

    def names(self, kind: str) -> Sequence[str | int]:
        return self._vocabulary.names(kind)

    def name_label(self, name: str | int) -> str:
        if isinstance(name, int):
            return f"Astronaut {name}"
        if name.partition(".")[0] in self._mission.base.keys:
            return self._terms.part(name)
        return name if name in self._vocabulary.roles else capitalised(name.replace("_", " "))

    def bounds(self, path: KeyPath) -> tuple[int, int] | None:
        if path[:-1] not in ((), ("start",)):
            return None
        low, high = _SLIDERS.get(str(path[-1])) or self._bounds.get(str(path[-1]), (0, 0))
        return (low, high) if 0 < high - low <= _WIDEST else None

    def main_keys(self, path: KeyPath) -> Sequence[str] | None:
        if path[-1] in _AMOUNTS or path[-1] == "response":
            return _MAIN_KEYS.get(str(path[-1]), ())
        if path[:-1] == ("rules", "actions"):
            return _MAIN_KEYS["built-in"]
        if path[0] in ("rules", "counters"):
            return None
        kind = "card" if path[0] == "decks" and len(path) == 3 else str(path[-2:][0])
        return _MAIN_KEYS.get(kind, ())

    def starter(self, path: KeyPath, document: Node) -> dict[str, Any]:
        roles, mission = Vocabulary.of(document).roles, self._mission
        starters: dict[KeyPath, dict[str, Any]] = {
            ("events",): {"sol": 1},
            ("objectives",): {"at_least": {"sol": mission.sols}},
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
        shape, words = file_shape(Mission), []
        for depth, step in enumerate(path, 1):
            holder = shape.at(*path[: depth - 1])
            if holder.holds_entries or (holder.is_list and isinstance(step, str)):
                words.append(str(step))
            elif depth == len(path) or not (
                depth == 1 or path[:depth] in _LEFT_OUT_OF_TITLES or path[: depth - 1] == ("decks",)
            ):
                words.append(self.label(path[:depth]))
        title = ", ".join(["Counter"] * (path[0] == "counters") + words)
        return f"{title} at set-up" if path[0] == "start" else title
