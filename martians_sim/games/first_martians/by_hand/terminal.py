"""Playing one game by hand at the terminal."""

from collections.abc import Iterator

from martians_sim.games.first_martians.by_hand import prompts
from martians_sim.games.first_martians.by_hand.offers import Planning
from martians_sim.games.first_martians.by_hand.person import Menu, Person, goals
from martians_sim.games.first_martians.by_hand.placing import Placing
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.narration.board import board_lines
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.narration.outcomes import demands, outcomes
from martians_sim.games.first_martians.position_writer import PositionWriter
from martians_sim.games.first_martians.rules.hub import NOBODY
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.positions import StoppedError
from martians_sim.terminal import say
from martians_sim.words import listed


def play_by_hand(mission: Mission, seed: int, number: int) -> None:
    """Play one game at the terminal. Raises `StoppedError` if the person leaves before its end."""
    lowered = Lowered(mission)
    narrator, writer = Narrator(lowered), PositionWriter(lowered)
    person = _AtTerminal(mission, narrator)
    say("\n".join([*goals(mission, ()), *_mission_actions(lowered)]) + "\n")
    try:
        story = MissionEngine(mission, person).tell(seed, number, narrator, writer)
    except (prompts.LeftTheGame, KeyboardInterrupt):
        raise StoppedError(writer.latest()) from None
    person.catch_up(story.log)


def _mission_actions(lowered: Lowered) -> Iterator[str]:
    """A mission's actions, upgrades and skills in full, since menus give only what is open now."""
    mission, terms = lowered.mission, lowered.terms
    for option in lowered.options[: lowered.rules[0].skills.start]:
        if option.name not in BUILT_IN_ACTIONS and not option.upgrades:
            clauses = "; ".join([*demands(lowered, option), *outcomes(lowered, option)])
            yield f"{'Upgrade' if option.installs else 'Action'}: {option.name} ({clauses})"
    for skill in mission.skills:
        if mission.seat_of(skill.role) != NOBODY:
            yield f"Skill of the {skill.role}: {skill.name} ({terms.skill(skill)})"


class _AtTerminal(Person):
    def __init__(self, mission: Mission, narrator: Narrator) -> None:
        super().__init__(mission)
        self._narrator = narrator
        self._lines_shown = 0

    def catch_up(self, log: list[str] | None = None) -> None:
        """Show what has happened since the last question."""
        log = log or self._narrator.log
        for line in log[self._lines_shown :]:
            say(line)
        self._lines_shown = len(log)

    def plan(self, hub: Hub) -> list[Job]:
        self.catch_up()
        say(f"\nThe HUB in sol {hub.sol} of {self._mission.sols}", bold=True)
        planning = Planning(hub)
        # The situation's lines have the map, with its terrain.
        state = {**hub.state, "map": {}} if self._mission.map else hub.state
        for line in board_lines(state, self._mission):
            say(f"  {line}")
        for line in planning.situation.lines(planning.ledger):
            say(f"  {line}")
        return Placing(planning).run()

    def pay_for_wilting(self, hub: Hub) -> bool:
        self.catch_up()
        question = (
            f"{self._wilting_question(hub)} (oxygen {hub.oxygen}, energy {hub.energy}) y or n"
        )
        return prompts.ask(question, prompts.yes_or_no, lambda: "yn"[not hub.advice("expert")])

    def ask(self, menu: Menu) -> list[int]:
        self.catch_up()
        for line in menu.details:
            say(line)
        if menu.dice:
            say(f"The dice show {listed(menu.dice)}.")
        for number, words in menu.options.items():
            say(f"{number:4}. {words}")
        return prompts.ask(
            menu.question + " A number for each" * (menu.count > 1),
            lambda typed: prompts.numbers(typed, list(menu.options), menu.count, menu.most_each),
            lambda: listed(f"{number} ({menu.options[number]})" for number in menu.hint()),
        )
