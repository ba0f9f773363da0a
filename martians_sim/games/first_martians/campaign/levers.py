"""The changes that `explain` tries on a campaign: to its own rules, and to its missions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from martians_sim.games.first_martians.campaign.carried import things_of, usual_words
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.levers import levers as of_mission
from martians_sim.games.protocol import Lever
from martians_sim.phrases import Key, Term, phrase


def levers(campaign: Campaign) -> Iterator[Lever]:
    outline, rules = Outline(campaign), campaign.campaign
    steps = {"tries": rules.tries, "between.wound_all": rules.between.wound_all}
    steps |= {f"between.{name}": amount for name, amount in rules.between.amounts.items()}
    for name, old in steps.items():
        for new in (old - 1, old + 1):
            key = f"campaign.{name}"
            label = Key(key) + f" from {old} to {new}"
            yield Lever("campaign", key, label, {key: new}, assumed=name == "tries")
    words = rules.carry if rules.carry is not None else usual_words(outline.union.base)
    for word in (each for each in words if things_of(outline.union, [each], outline.union)):
        rest = {"campaign.carry": [each for each in words if each != word]}
        label = phrase("{} not carried", Term(word))
        yield Lever("campaign", "campaign.carry", label, rest, assumed=rules.carry is None)
    yield from _of_missions(outline)


def _of_missions(outline: Outline) -> Iterator[Lever]:
    """A rule or a card that all the missions share is changed in all at once."""
    alike, first = defaultdict[str, list[tuple[int, Lever]]](list), outline.campaign.first
    for number, mission in enumerate(outline.campaign.missions[first:], first):
        known = outline.entered.union(*outline.things[first:number])
        for lever in of_mission(mission):
            name = lever.key.removeprefix("start.")
            if not (lever.kind == "start" and things_of(mission, [name], outline.union) & known):
                is_shared = lever.kind in ("rule", "card", "skill")
                alike[str(lever.label) if is_shared else f"{number} {lever.label}"].append(
                    (number, lever)
                )
    for found in alike.values():
        overrides = {
            f'campaign.missions."{outline.names[number]}".{key}': value
            for number, lever in found
            for key, value in lever.overrides.items()
        }
        (number, lever), *others = found
        if others:
            yield replace(lever, overrides=overrides)
        else:
            name = outline.names[number]
            key, label = f"campaign.missions.{name}.{lever.key}", f"{name}: " + lever.label
            yield replace(lever, key=key, label=label, overrides=overrides)
