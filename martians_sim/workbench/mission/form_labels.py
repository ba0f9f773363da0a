"""The form label of each dotted key that a study can vary."""

from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node
from martians_sim.games.first_martians.campaign.model import Campaign
from martians_sim.phrases import on_page
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.ranges import is_number
from martians_sim.studies.results.wording import Wording
from martians_sim.workbench.mission.campaign_hints import hints_of, mission_of


class FormWording(Wording):
    """Makes a study's result call each key by its label on the forms."""

    def __init__(self, scenario: Scenario) -> None:
        self._hints = hints_of(scenario.game, scenario.document, scenario)

    def key(self, key: str) -> str:
        return self._hints.title(self._hints.path_of(key))

    def term(self, word: str) -> str:
        return self._hints.term(word)

    def setting(self, key: str, value: str) -> str:
        return f"{self.key(key)} at {value}"

    def say(self, text: str) -> str:
        return on_page(text, self)


def variable_numbers(scenario: Scenario) -> dict[str, str]:
    """The dotted key of each number that could be varied, with a label. Decks come last."""
    if isinstance(scenario.spec, Campaign):
        return _of_campaign(scenario, scenario.spec)
    levers = (
        lever.key
        for lever in scenario.simulator.levers(scenario.spec)
        if lever.kind in ("mission", "start", "rule", "skill", "upgrade", "tile")
    )
    shape, wording = file_shape(scenario.game.model), FormWording(scenario)
    written = (
        _dotted(scenario.document, path)
        for path, node in sorted(
            scenario.document.walk(), key=lambda each: each[0][:1] == ("decks",)
        )
        if path[:1] not in (("target",), ("format",))
        and not shape.at(*path).choices
        and (is_number(node.value) or "number" in shape.at(*path).types)
    )
    usable = (key for key in dict.fromkeys(levers) if is_number(value_of(scenario, key)))
    area = value_of(scenario, "map.rings") or ()
    icons = (f"map.distance.{ring}" for ring in range(1, len(area) + 1))
    keys = (*usable, *icons, *written)
    return {key: wording.key(key) for key in keys if key not in scenario.overrides}


def _of_campaign(scenario: Scenario, campaign: Campaign) -> dict[str, str]:
    wording, between = FormWording(scenario), ("wound_all", *campaign.campaign.between.amounts)
    own = ("campaign.tries", *(f"campaign.between.{name}" for name in between))
    found = {key: wording.key(key) for key in own}
    for number, stage in [*enumerate(campaign.stages)][campaign.first :]:
        for key, label in variable_numbers(mission_of(scenario, number)).items():
            if key != "astronauts":  # the missions must agree on it
                found[f'campaign.missions."{stage.name}".{key}'] = f"{stage.name}: {label}"
    return found


def _dotted(document: Node, path: KeyPath) -> str:
    steps = (
        step
        if isinstance(step, str)
        else (document.get(*path[:depth]) or document).name or step + 1
        for depth, step in enumerate(path, 1)
    )
    return ".".join(map(str, steps))
