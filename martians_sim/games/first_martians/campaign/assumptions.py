"""The rules that we had to assume for a campaign: its own (K4 to K6), and its missions'."""

from collections.abc import Iterator
from dataclasses import replace

from martians_sim.games.campaigns import each_once
from martians_sim.games.first_martians.assumptions import Assumption
from martians_sim.games.first_martians.assumptions import assumptions as of_mission
from martians_sim.games.first_martians.campaign.carry_words import CarryWords
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import capitalised, counted


def assumptions(campaign: Campaign, crew: str) -> list[Assumption]:
    """A rule that only some missions have says which."""
    by_mission = [of_mission(each, crew) for each in campaign.missions]
    shared = (
        replace(rule, text=f"{capitalised(where)}: {rule.text}") if where else rule
        for rule, where in each_once(by_mission, lambda each: each.rule)
    )
    return [*_own(Outline(campaign)), *shared]


def _own(outline: Outline) -> Iterator[Assumption]:
    rules = outline.campaign.campaign
    if len(rules.missions) > 1:
        text = f"The crew carries {CarryWords(outline).in_brief(outline.carried) or 'nothing'}."
        yield Assumption("K4", text, "campaign.carry", changed=rules.carry is not None)
        if rules.between:
            text = f"Between two missions, {Terms(outline.union).effects(rules.between)}."
            yield Assumption("K4", text, "campaign.between", changed=True)
    text = (
        f"The campaign is lost after {counted(rules.tries, 'lost try', 'lost tries')} at a mission."
    )
    yield Assumption("K5", text, "campaign.tries", changed=rules.tries > 1)
    if len(rules.missions) > 1 and "wounds" in outline.carried:
        yield Assumption("K6", "Carried wounds pass no mark, and stop one short of death.")
