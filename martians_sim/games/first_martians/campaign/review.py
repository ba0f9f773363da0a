"""A campaign's errors."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pydantic import ValidationError

from martians_sim.errors import Place
from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.campaign.carried import MAP
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.union import foreign_tiles
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.games.first_martians.scenario.review import review as review_mission
from martians_sim.words import counted, listed, suggestion

Facts = dict[KeyPath, str]
"""What a mission says of something, by the key that says it."""


def review(campaign: Campaign) -> Iterator[Finding]:
    yield from duplicate_names(MISSIONS, campaign.stages, "mission")
    if conflicts := [*_disagreements(campaign), *_namesakes(campaign), *_sizes(campaign)]:
        yield from conflicts
        return
    for number, stage in enumerate(campaign.stages):
        if stage.is_conditional and not number:
            yield Finding((*MISSIONS, 0), "is always played, so it can have no conditions.")
        for path, each in stage.all_conditions():
            for key in ("at_least", "at_most"):
                if "sol" in getattr(each, key):
                    message = "cannot be tested between two missions."
                    yield Finding((*MISSIONS, number, *path, key, "sol"), message)
    if campaign.campaign.between.draw:
        yield Finding(
            ("campaign", "between", "draw"), "cannot be: no deck is in play between two missions."
        )
    outline = Outline(campaign)
    yield from _foreign_tiles(outline)
    yield from _position(outline)


def _crew(mission: Mission) -> Facts:
    """K1"""
    roles = listed(role.name for role in mission.crew if role)
    facts: Facts = {("astronauts",): counted(mission.astronauts, "astronaut")}
    return facts | ({("roles",): f"a crew of {roles}"} if roles else {})


def _counters(mission: Mission) -> Facts:
    return {
        ("counters", name): f"one {name} for {'each' if name in mission.personal else 'the crew'}"
        for name in mission.counters
    }


def _facilities(mission: Mission) -> Facts:
    return {
        ("facilities", row.key): f"a {row.key} that is like {row.like or 'no other'}, needs "
        f"{listed(sorted(row.needs)) or 'nothing'} and has {counted(len(row.parts), 'part')}"
        for row in mission.base.added
    }


def _rings(mission: Mission) -> Facts:
    return {("map", "rings"): f"rings of {listed(mission.map.rings)} spaces"} if mission.map else {}


def _disagreements(campaign: Campaign) -> Iterator[Finding]:
    carry = campaign.campaign.carry
    checks: list[Callable[[Mission], Facts]] = [_crew, _counters, _facilities]
    checks += [_rings] * (carry is None or "map" in carry)
    first: dict[KeyPath, tuple[str, str]] = {}
    for number, mission in enumerate(campaign.missions):
        for path, fact in (each for check in checks for each in check(mission).items()):
            name, theirs = first.setdefault(path, (mission.name, fact))
            is_carried = path[0] != "counters" or carry is None or {"counters", path[1]} & {*carry}
            if fact != theirs and is_carried:
                message = f'this mission has {fact}, but "{name}" has {theirs}. They must agree.'
                yield Finding((*MISSIONS, number, *path), message)


def _namesakes(campaign: Campaign) -> Iterator[Finding]:
    holders = {row.key: each.name for each in campaign.missions for row in each.base.added}
    for number, mission in enumerate(campaign.missions):
        for name in (name for name in mission.counters if name in holders):
            message = f'is a counter here, but a facility in "{holders[name]}". Rename one.'
            yield Finding((*MISSIONS, number, "counters", name), message)


def _sizes(campaign: Campaign) -> Iterator[Finding]:
    union = Outline.union_of(campaign)
    for what, count, limit in (
        ("counters", len(union.counters), limits.COUNTERS),
        ("personal counters", len(union.personal), limits.PERSONAL_COUNTERS),
        ("added facilities", len(union.facilities), limits.ADDED_FACILITIES),
        ("upgrades", len(union.upgrades), limits.UPGRADES),
        ("upgrades and names under done, not_done and found", len(union.flags), limits.FLAGS),
        ("different tiles and places", len(union.tiles), limits.TILES),
        ("places", len(union.map.laid) if union.map else 0, limits.SPACES),
        ("kinds of sample, with the plain one", len(union.sample_kinds), limits.SAMPLE_KINDS),
    ):
        if count > limit:
            yield Finding(MISSIONS, f"together they have {count} {what}; the limit is {limit}.")


def _foreign_tiles(outline: Outline) -> Iterator[Finding]:
    """A tile that stays on the map goes on doing its harm, so later missions must know how."""
    missions = outline.campaign.missions
    for number, mission in enumerate(missions):
        if len(outline.missions[number].flags) > limits.FLAGS:
            message = f"has more than {limits.FLAGS} upgrades and names that conditions test."
            yield Finding((*MISSIONS, number), message)
        for tile in foreign_tiles(mission, missions[:number] * (MAP in outline.carried)).values():
            if tile.passing and not _are_known(tile.passing, mission):
                message = (
                    f'an earlier mission may leave "{tile.name}" on the map, and its terrain names '
                    "something that this mission lacks. Declare that here too."
                )
                yield Finding((*MISSIONS, number), message)


def _are_known(effects: Effects, mission: Mission) -> bool:
    names = Vocabulary.of(Node.of(mission.written(), Place("")))
    try:
        Effects.model_validate(effects.model_dump(exclude_unset=True), context=names)
    except ValidationError:
        return False
    return True


def _position(outline: Outline) -> Iterator[Finding]:
    campaign = outline.campaign
    if not (position := campaign.position):
        return
    if campaign.first == hub.NONE:
        hint = suggestion(str(position.mission), outline.names)
        yield Finding(("position", "mission"), f"is none of the campaign's missions. {hint}")
    if position.tries_used >= (tries := campaign.campaign.tries):
        message = f"must be below {tries}, since the campaign is lost after so many tries (K5)."
        yield Finding(("position", "tries_used"), message)
    assert outline.union.position
    unraised = {*outline.union.base.unraised} - {*outline.union.position.raised}
    for key in sorted(unraised & {part.partition(".")[0] for part in position.carried.broken}):
        message = f"the {key} does not stand yet. If it does, list it under position.raised."
        yield Finding(("position", "carried", "broken"), message)
    for finding in review_mission(outline.union):
        if finding.path[:1] == ("start",):
            yield Finding(("position", "carried", *finding.path[1:]), finding.message)
        elif finding.path[:1] == ("position",):
            yield replace(finding, depends_on=())
