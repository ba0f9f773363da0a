"""Warnings about a campaign. Each mission is judged with the most that can be carried into it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from martians_sim.files.validation import Finding
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.campaign.carried import MAP, things_of
from martians_sim.games.first_martians.campaign.model import Campaign, Stage
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.union import union_of
from martians_sim.games.first_martians.rules import quantities
from martians_sim.games.first_martians.scenario.advice import advise
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.best_case import BestCase
from martians_sim.games.first_martians.scenario.conditions import Conditions
from martians_sim.phrases import Term, phrase

Most = Mapping[str, float]
"""An upper bound on each total of `BestCase`."""


def advice(campaign: Campaign) -> Iterator[Finding]:
    outline = Outline(campaign)
    for key, things in dict(outline.touched_by(campaign.campaign.between)).items():
        if not things:
            message = "has no effect, since what it changes is not under `campaign.carry`."
            yield Finding(("campaign", "between", key), phrase(message))
    if campaign.position:  # what is out of reach by now is no mistake
        yield from _ignored_in_position(outline)
        return
    for number, (stage, most) in enumerate(
        zip(campaign.stages, best_arrivals(outline), strict=True)
    ):
        found = advise(stage.mission, _taken_in(outline, number, most))
        for finding in (*_of_conditions(outline, stage, most), *found):
            yield replace(finding, path=(*MISSIONS, number, *finding.path))


def best_arrivals(outline: Outline) -> list[Most]:
    """For each mission, the most that those before it can leave."""
    between, found = outline.campaign.campaign.between, list[Most]()
    most: dict[str, float] = {}
    for number, mission in enumerate(outline.missions):
        found.append(dict(most))
        if _why_never(outline, outline.campaign.stages[number], most):
            continue
        totals = BestCase(mission, _taken_in(outline, number, most)).totals
        raised = (key for _, effects in mission.all_effects() for key in effects.raise_)
        totals |= dict.fromkeys(map(standing, raised), 1)
        for name, top in totals.items():
            if _thing(name) in outline.things[number] or name in outline.tested:
                top = min(top, mission.bounds().get(name, (0, top))[1])
                most[name] = max(top, most.get(name, 0))
        stands = ((standing(key), 1) for key in between.raise_)
        for name, amount in (*between.amounts.items(), *between.set_.items(), *stands):
            if name in outline.carried:
                most[name] = most.get(name, 0) + max(0, amount)
    return found


def _thing(total: str) -> str:
    return MAP if total == "map_samples" or total.startswith(("lying.", "found: ")) else total


def _taken_in(outline: Outline, mission: int, most: Most) -> Most:
    return {name: top for name, top in most.items() if _thing(name) in outline.things[mission]}


def _of_conditions(outline: Outline, stage: Stage, most: Most) -> Iterator[Finding]:
    if why := _why_never(outline, stage, most):
        yield Finding((), "this mission can never be reached: " + why)
        return
    for path, each in stage.all_conditions():
        parts = ["broken_parts"] * any("." in n for n in (*each.working, *each.broken))
        for name in dict.fromkeys((*each.lowest, *each.highest, *parts)):
            if not _is_known(outline, name):
                message = "play cannot change this condition, since " + _not_carried(name)
                yield Finding(path, message)


def _is_known(outline: Outline, name: str) -> bool:
    return any(
        each in (*outline.carried, *outline.tested, *outline.figures)
        for each in (name, _thing(name))
    )


def _not_carried(name: str) -> str:
    word = "upgrades" if name.startswith("installed: ") else name
    return phrase("{} is not under `campaign.carry`.", Term(word))


def _why_never(outline: Outline, stage: Stage, most: Most) -> str:
    opening, bounds = outline.union.opening(), outline.union.bounds()

    def why(conditions: Conditions) -> str:
        for name, level in (
            conditions.lowest | {"broken_parts": 1} if conditions.broken else conditions.lowest
        ).items():
            if not _is_known(outline, name):
                if level > opening[name]:
                    return _not_carried(name)
            elif level > bounds[name][1]:
                return phrase("{} stops at {}.", Term(name), bounds[name][1])
            elif level > most.get(name, 0) and name not in quantities.DERIVED:
                if ": " in name:
                    return f"no earlier mission can get {outline.label(name)}."
                return phrase("at best, {} is {} by then.", Term(name), int(most.get(name, 0)))
        floors = {name: low for name, (low, _) in bounds.items()} | conditions.lowest
        low = (name for name, level in conditions.highest.items() if level < floors[name])
        return next((phrase("{} cannot be so low.", Term(name)) for name in low), "")

    alternatives = [*map(why, stage.any_of)]
    return why(stage) or (alternatives[0] if alternatives and all(alternatives) else "")


def _ignored_in_position(outline: Outline) -> Iterator[Finding]:
    position, union = outline.campaign.position, outline.union
    assert position
    usual = union_of(outline.campaign.missions).opening()
    for key, value in position.carried.model_dump(exclude_unset=True).items():
        things = things_of(union, [key], union)
        is_given = any(value) if isinstance(value, list) else value != usual.get(key)
        if is_given and things and not things & outline.entered:
            why = "no earlier mission has it." if things & outline.carried else _not_carried(key)
            yield Finding(("position", "carried", key), "has no effect, since " + why)
