"""A whole campaign, with each of its missions written into its entry."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    model_serializer,
)

from martians_sim.errors import Place
from martians_sim.files.schema import ONE_OR_MORE, Name, Spec, TomlTable, Whole, one_of
from martians_sim.files.tree import KeyPath, Node
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.campaign.carried import words_for
from martians_sim.games.first_martians.campaign.union import union_of
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.conditions import Conditions
from martians_sim.games.first_martians.scenario.effects import Count, Effects
from martians_sim.games.first_martians.scenario.entries import TestedSeat
from martians_sim.games.first_martians.scenario.model import Mission, Start
from martians_sim.games.first_martians.scenario.names import AddedFacilities, Deeds, Vocabulary
from martians_sim.games.first_martians.scenario.position import OnMap
from martians_sim.words import match


class Stage(Conditions):
    """One mission of the campaign. It is skipped unless its conditions hold on what is carried.

    Any key of a scenario can stand here too, and changes this mission.
    """

    model_config = ConfigDict(extra="allow")

    file: str | None = Field(default=None, exclude=True)
    """A bundled scenario's name, or a path from this file."""
    name: Name = ""
    """By default, its scenario's."""
    any_of: list[Conditions] = Field(default=[], max_length=limits.ALTERNATIVES)
    """Alternatives: at least one of these sets of conditions must hold too."""
    seat: TestedSeat | None = None
    """For whom its conditions must hold: each astronaut, any, a seat or a role."""

    @cached_property
    def mission(self) -> Mission:
        return mission_in({"name": self.name, **(self.__pydantic_extra__ or {})})

    @property
    def is_conditional(self) -> bool:
        return self.has_conditions or bool(self.any_of)

    @property
    def conditions(self) -> dict[str, Any]:
        """As they were written."""
        given = self.model_dump(exclude_unset=True, exclude_none=True)
        return {key: given[key] for key in given if key in ENTRY_KEYS - {"file", "name"}}

    def all_conditions(self) -> Iterator[tuple[KeyPath, Conditions]]:
        yield (), self
        yield from ((("any_of", n), each) for n, each in enumerate(self.any_of))

    @model_serializer(mode="wrap")
    def _with_mission(self, dump: SerializerFunctionWrapHandler) -> Any:
        own = {key: value for key, value in dump(self).items() if key in ENTRY_KEYS}
        return self.mission.model_dump(exclude_none=True) | own


ENTRY_KEYS = frozenset(Stage.model_fields)


def mission_in(entry: Mapping[str, Any]) -> Mission:
    """The mission of an entry whose scenario is known to be valid."""
    keys = {key: value for key, value in entry.items() if key == "name" or key not in ENTRY_KEYS}
    return _mission(json.dumps(keys))


@lru_cache(4 * limits.MISSIONS)
def _mission(text: str) -> Mission:
    keys = json.loads(text)
    return Mission.model_validate(keys, context=Vocabulary.of(Node.of(keys, Place(""))))


def vocabulary_of(document: Node) -> Vocabulary:
    """The names of all the missions together."""
    listed = document.get(*MISSIONS)
    entries = listed.plain() if listed and listed.is_list else []
    if not (missions := [mission_in(entry) for entry in entries]):
        return Vocabulary()
    union = Vocabulary.of(Node.of(union_of(missions).written(), Place("")))
    deeds = (name for each in entries for name in Vocabulary.of(Node.of(each, Place(""))).deeds)
    return replace(union, deeds=[*dict.fromkeys(deeds)])


def _carried(word: Any, info: ValidationInfo) -> str:
    assert isinstance(info.context, Vocabulary)
    return one_of(word, words_for(info.context.counters, info.context.base), "a thing to carry")


class CampaignRules(TomlTable):
    carry: Annotated[list[Annotated[str, BeforeValidator(_carried)]], ONE_OR_MORE] | None = None
    """Quantities, counters and lists of the set-up, and the map. By default, all that K4 lists."""
    between: Effects = Field(default_factory=Effects)
    """Effects on what is carried, between two missions."""
    tries: Annotated[int, Whole(1, limits.TRIES)] = 1
    """At each mission (K5)."""
    missions: list[Stage] = Field(min_length=1, max_length=limits.MISSIONS)


class CampaignPosition(TomlTable):
    """Where a group stands between two missions, once the effects between them are applied."""

    mission: Name | Annotated[int, Whole(1, limits.MISSIONS)]
    """The next one, by its name or its number."""
    tries_used: Annotated[int, Whole(0, limits.TRIES - 1)] = 0
    """The tries at it that were lost."""
    difficulty: str | None = None
    """The one that is being played."""
    carried: Start = Field(default_factory=Start)
    """As in a set-up. What is left out starts as the missions say."""
    raised: AddedFacilities = []
    """Added facilities that stand."""
    done: Deeds = []
    """The actions, events and objectives that are done, where a condition asks."""
    map: Annotated[list[OnMap], Field(max_length=limits.SPACES)] | None = None
    """Each space that holds anything."""
    map_samples: Annotated[list[Count], Field(max_length=hub.RINGS)] | None = None
    """By ring, if no mission has a map."""


class Campaign(Spec):
    """A series of First Martians missions.

    Any key of a scenario can stand here too, and changes every mission.
    """

    astronauts: Annotated[int, Whole(1, hub.SEATS)] = 4
    campaign: CampaignRules
    position: CampaignPosition | None = None

    @property
    def stages(self) -> list[Stage]:
        return self.campaign.missions

    @property
    def missions(self) -> list[Mission]:
        return [stage.mission for stage in self.stages]

    @property
    def first(self) -> int:
        """The index of the mission at which play starts, or NONE if the position names none."""
        if not self.position:
            return 0
        known = {str(n + 1): n for n in range(len(self.stages))}
        known |= {stage.name: n for n, stage in enumerate(self.stages)}
        return known.get(match(str(self.position.mission), known) or "", hub.NONE)

    @property
    def behind(self) -> list[Stage]:
        """The missions whose things a position can hold. For one at the first, that mission's."""
        return self.stages[: max(1, self.first)]

    def written(self) -> dict[str, Any]:
        given: dict[str, Any] = super().written() | {"astronauts": self.astronauts}
        given.get("position", {}).pop("difficulty", None)  # it has been applied, and is gone
        entries = [stage.mission.written() | stage.conditions for stage in self.stages]
        given["campaign"] |= {"tries": self.campaign.tries, "missions": entries}
        return given
