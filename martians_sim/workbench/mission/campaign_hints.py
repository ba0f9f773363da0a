"""Labels and defaults for a campaign's forms, which are mostly those of a mission's like keys."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from martians_sim.files.tree import KeyPath, Node, is_within, locate
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.games.first_martians.campaign.carried import (
    MAP,
    things_of,
    usual_words,
    words_for,
)
from martians_sim.games.first_martians.campaign.carry_words import condition
from martians_sim.games.first_martians.campaign.model import ENTRY_KEYS, Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.game import GAME
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.scenario.campaigns import CampaignFamily, entries_of
from martians_sim.scenario.keys import shape_of
from martians_sim.scenario.loading import Scenario
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.form_hints import MissionHints

CARRY, BETWEEN, CARRIED = ("campaign", "carry"), ("campaign", "between"), ("position", "carried")
_LIKE: dict[KeyPath, KeyPath] = {BETWEEN: ("events", 0, "effects"), CARRIED: ("start",)}
_LABELS: dict[KeyPath, str] = {
    ("campaign", "tries"): "Tries at each mission",
    CARRY: "What is carried",
    BETWEEN: "Between missions",
    CARRIED: "What the crew carries",
    ("position",): "Where the group stands",
    ("position", "mission"): "Next mission",
    ("position", "tries_used"): "Tries lost at it",
    ("position", "raised"): "Standing facilities",
}
_CARRIED_WORDS = {
    "broken": "Broken parts",
    "standing": "Standing facilities",
    "done": "What is done",
    "counters": "All counters",
}


def hints_for(checked: Checked) -> MissionHints | None:
    family = checked.draft.family
    if not (family and family.game.name == GAME.name):
        return None
    return hints_of(family.game, checked.draft.document(checked.view), checked.scenario)


def hints_of(game: Any, document: Node, valid: Scenario | None) -> MissionHints:
    """`valid` is the latest version with no error, if any."""
    if isinstance(game, CampaignFormat):
        return CampaignHints(game, document, valid)
    return MissionHints(document, valid)


class CampaignHints(MissionHints):
    """Its mission is the union of the campaign's, which has all their names."""

    def __init__(self, game: CampaignFormat[Any], document: Node, valid: Scenario | None) -> None:
        self._game, self._valid = game, valid
        self._outline = Outline(valid.spec) if valid and isinstance(valid.spec, Campaign) else None
        self._missions: dict[int, MissionHints] = {}
        super().__init__(document, None)
        if valid and self._outline:
            self._describe(self._outline.union, game.vocabulary(valid.document))
        elif entries := entries_of(document):  # a mission may be invalid, so nothing is validated
            known = [*map(Vocabulary.of, entries)]
            names = {
                kind: [*dict.fromkeys(name for each in known for name in getattr(each, kind))]
                for kind in ("counters", "deeds", "upgrades", "tiles", "spaces")
            }
            self._vocabulary = replace(known[0], **names)  # type: ignore[arg-type]

    def _of_mission(self, path: KeyPath) -> MissionHints | None:
        """The hints of the mission whose own key this is, if it is one."""
        if not (is_within(path, MISSIONS) and path[3:]) or path[3] in ENTRY_KEYS:
            return None
        entries, number = entries_of(self._document), locate(self._document, path[:3])[-1]
        if not (isinstance(number, int) and entries[number:]):
            return None
        if number not in self._missions:
            valid = self._valid if self._valid and self._valid.document is self._document else None
            own = valid and mission_of(valid, number)
            self._missions[number] = MissionHints(entries[number], own)
        return self._missions[number]

    def _like(self, path: KeyPath) -> KeyPath:
        """A key of a mission that takes the same values."""
        if is_within(path, MISSIONS) and path[2:]:
            return ("losses", 0, *path[3:])
        like = (new + path[2:] for old, new in _LIKE.items() if is_within(path, old))
        return next(like, path)

    def label(self, path: KeyPath) -> str:
        if is_within(path, MISSIONS) and len(path) == len(MISSIONS) + 1:
            entry = self._document.get(*locate(self._document, path))
            return (entry and entry.name) or str(path[-1])
        return _LABELS.get(path) or super().label(self._like(path))

    def title(self, path: KeyPath) -> str:
        if own := self._of_mission(path):
            return f"{self.label(path[:3])}: {own.title(path[3:])}"
        if path[:1] not in (("campaign",), ("position",)):
            return super().title(path)
        first = min(len(path), 3 if is_within(path, MISSIONS) else 2)
        return ", ".join(self.label(path[:depth]) for depth in range(first, len(path) + 1))

    def key_near(self, dotted: str, near: KeyPath) -> str:
        if (path := self.path_of(dotted))[:1] == ("campaign",):
            return self.title(path)
        own = self._of_mission(near)
        return own.key_near(dotted, near[3:]) if own else super().key_near(dotted, self._like(near))

    def slots(self, path: KeyPath) -> Sequence[str]:
        return super().slots(self._like(path))

    def bounds(self, path: KeyPath) -> tuple[int, int] | None:
        return super().bounds(self._like(path))

    def default(self, path: KeyPath) -> Node | None:
        usual = Node.of(usual_words(self._vocabulary.base), self._document.place)
        return usual if path == CARRY else None

    def names_at(self, path: KeyPath) -> Sequence[str] | None:
        if path == CARRY:
            return words_for(self._vocabulary.counters, self._vocabulary.base)
        if path == ("position", "mission"):
            return [str(each.name) for each in entries_of(self._document)]
        if path == ("position", "difficulty"):
            return self._valid.difficulties if self._valid else []
        return None

    def name_label(self, name: str | int) -> str:
        if name in (*self._vocabulary.counters, *(e.name for e in entries_of(self._document))):
            return str(name)
        return _CARRIED_WORDS.get(str(name)) or super().name_label(name)

    def keys_at(self, path: KeyPath) -> Sequence[str] | None:
        keys = [*self.names("counters"), *(shape := shape_of(self._game, path)).keys]
        if is_within(path, MISSIONS) and len(path) == len(MISSIONS) + 1:
            return [key for key in shape.keys if key not in ("file", "name")]
        if is_within(path, MISSIONS) and path[-1] in ("at_least", "at_most"):
            return [str(key) for key in keys if key != "sol"]
        if path == BETWEEN:
            return [str(key) for key in keys if key != "draw"]
        if not (outline := self._outline):
            return None
        union = outline.union
        if path == CARRIED:
            words = map(str, keys)
            return [w for w in words if things_of(union, [w], union) & outline.carried - {MAP}]
        if path == ("position",):
            unused = {
                "map": not union.map,
                "map_samples": union.map,
                "raised": not union.base.added,
            }
            unused["difficulty"] = not self.names_at((*path, "difficulty"))
            return [key for key in shape.keys if not unused.get(key)]
        return super().keys_at(self._like(path))

    def main_keys(self, path: KeyPath) -> Sequence[str] | None:
        if path == ("position",):
            return ("mission", "tries_used", "carried")
        is_plain = path in _LIKE or is_within(path, MISSIONS)
        return () if is_plain else super().main_keys(path)

    @cached_property
    def _words(self) -> Mapping[KeyPath, Sequence[str]]:
        if not (self._outline and self._valid and self._valid.document is self._document):
            return {}
        return {
            (*MISSIONS, n): [f"Played only if {condition(self._outline, n)}."]
            for n, stage in enumerate(self._outline.campaign.stages)
            if stage.is_conditional
        }


def mission_of(campaign: Scenario, number: int) -> Scenario:
    """One of its missions, with the campaign's changes. It is only to be read."""
    assert isinstance(campaign.spec, Campaign)
    assert isinstance(campaign.family, CampaignFamily)
    mission, family = campaign.spec.missions[number], campaign.family.missions[0]
    return replace(
        campaign, spec=mission, family=family, document=entries_of(campaign.document)[number]
    )
