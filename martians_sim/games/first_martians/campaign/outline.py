"""A campaign's missions as they are played in it, and which things pass between them."""

from collections.abc import Collection, Iterator
from functools import cached_property

from martians_sim.games.first_martians.campaign.carried import BY_FACILITY, MAP, things_of
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.union import (
    InCampaign,
    changed,
    foreign_tiles,
    union_of,
    with_tiles,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import Event, Loss
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.position import Position
from martians_sim.words import canonical

_COUNTED = {"broken": "broken_parts", **dict.fromkeys(BY_FACILITY[1:], "shutdown_tiles")}
_VERBS = {"wound": "wounds", "wound_all": "wounds", "break": "broken", "repair": "broken"}
_VERBS |= {f"shut_down_{each}": f"{each}_tiles" for each in hub.RESOURCES}


class Outline:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.names = campaign, [stage.name for stage in campaign.stages]
        self.union = self.union_of(campaign)
        self.carried = self.things_of(self.union)
        self.tested = [name for name in self._tested_flags() if not name.startswith("installed")]
        """What is done or found, which the campaign remembers for its own conditions."""
        self.missions = [*map(self._in_campaign, range(len(self.names)))]
        self.things = [*map(self.things_of, self.missions)]
        """For each mission, the things that it takes in and hands on."""

    def things_of(self, mission: Mission) -> set[str]:
        return things_of(mission, self.campaign.campaign.carry, self.union)

    def _tested_flags(self) -> list[str]:
        sets = (each for stage in self.campaign.stages for each in (stage, *stage.any_of))
        names = (name for each in sets for name in (*each.lowest, *each.highest))
        return [name for name in dict.fromkeys(names) if ": " in name]

    @staticmethod
    def union_of(campaign: Campaign) -> InCampaign:
        """With the effects between missions, their conditions, and the position."""
        rules, position, union = campaign.campaign, campaign.position, union_of(campaign.missions)
        deeds = (name for each in campaign.missions for name in each.flags if name[:5] == "done:")
        # The names hold a character that no file can, so that no flag is taken for theirs.
        conditions = [
            Loss.model_construct(
                **{key: getattr(stage, key) for key in stage.conditions}, name=f"\0{n}"
            )
            for n, stage in enumerate(campaign.stages)
        ]
        union = changed(
            union,
            events=[Event.model_construct(name="\0", effects=rules.between)],
            losses=conditions,
            remembered=[*deeds] if "done" in (rules.carry or ()) else [],
        )
        if not position:
            return union
        keys = {key: getattr(position, key) for key in ("done", "map", "map_samples")}
        played = (stage.mission for stage in campaign.behind if not stage.is_conditional)
        stood = (row.key for each in played for row in each.base.added if row.stands)
        keys["raised"] = [*dict.fromkeys([*position.raised, *stood])]
        return changed(
            union, start=position.carried, position=Position.model_construct(sol=1, **keys)
        )

    def _in_campaign(self, number: int) -> InCampaign:
        missions = self.campaign.missions
        mission, carries_map = missions[number], MAP in self.carried
        mission = with_tiles(mission, foreign_tiles(mission, missions[:number] * carries_map))
        names = [entry.name for _, entries in mission.lists() for entry in entries]
        own = {flag("done", name) for name in (*names, *hub.ACTIONS) if mission.deeds(name)}
        own |= {flag("found", tile.name) for tile in mission.tiles}
        return changed(mission, remembered=[name for name in self.union.flags if name in own])

    @cached_property
    def entered(self) -> set[str]:
        """The carried things whose state the position gives, and that the group can have met."""
        if not (position := self.campaign.position):
            return set()
        start = position.carried
        given = (*start.model_fields_set, *start.amounts, *start.own_lists)
        words = {key.rstrip("_") for key in given}
        words |= {"standing", "done", *["map"] * (position.map is not None)}
        words |= {"map_samples"} if position.map_samples is not None else set()
        met = self.changed_between.union(*self.things[: len(self.campaign.behind)])
        return things_of(self.union, words, self.union) & met

    def state_of(self, facilities: Collection[str]) -> set[str]:
        """The carried things of these added facilities, besides whether they stand."""
        own = {thing for thing in self.carried if thing.partition(".")[0] in facilities}
        return own - {*map(standing, facilities)}

    def touched_by(self, effects: Effects) -> Iterator[tuple[str, set[str]]]:
        """Each key of some effects, with the carried things that it can change."""
        for key, what in effects.in_order():
            word = standing(str(what)) if key == "raise" else _VERBS.get(key, key)
            yield key, {word, *things_of(self.union, [word], self.union)} & self.carried

    @cached_property
    def changed_between(self) -> set[str]:
        between = self.touched_by(self.campaign.campaign.between)
        return {thing for _, things in between for thing in things}

    @cached_property
    def figures(self) -> dict[str, set[str]]:
        """The numbers that sum up what is carried, each with its things.

        Their names are those of `levels_of`.
        """
        found: dict[str, set[str]] = {}
        order = [*self.union.flags, *self.union.counters, "wounds"]
        for thing in sorted(self.carried, key=lambda t: ((*order, t).index(t), t)):
            name = _COUNTED.get(thing.rpartition(".")[2] * ("." in thing), thing)
            name = "explored" if thing == MAP else name
            if thing.rpartition(".")[2] == "seedlings" and thing not in self.union.flags:
                name = thing.removesuffix("seedlings") + "plants"
            if name not in ("tokens", "extra_pawns"):
                found.setdefault(name, set()).add(thing)
        return found

    def is_yes_or_no(self, figure: str) -> bool:
        return self.union.bounds()[figure] == (0, 1) and figure not in self.union.personal

    def label(self, figure: str) -> str:
        """A figure in a designer's words."""
        kind, _, name = figure.partition(": ")
        if name:
            lists = (entries for each in self.missions for _, entries in each.lists())
            typed = (e.name for entries in lists for e in entries if canonical(e.name) == name)
            return f'"{next(typed, name)}" {kind}'
        key, _, what = figure.partition(".")
        if key in self.union.base.keys:
            return f"{self.union.base.title(key)} {what or 'productivity'}"
        words = {"explored": "regions explored", "shutdown_tiles": "Shutdown tiles"}
        return words.get(figure, figure.replace("_", " "))
