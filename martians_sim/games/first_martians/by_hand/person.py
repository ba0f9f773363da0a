"""The person at the terminal, as a crew."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from martians_sim.games.first_martians.bookmarks import Bookmarker
from martians_sim.games.first_martians.by_hand import prompts
from martians_sim.games.first_martians.by_hand.placing import Placing
from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.narration.board import board_lines
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.rules.hub import NOBODY, RESOURCES
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.games.positions import StoppedError
from martians_sim.terminal import say
from martians_sim.words import counted, listed


def play_by_hand(mission: Mission, seed: int, number: int) -> None:
    """Play one game at the terminal. Raises `StoppedError` if the person leaves before its end."""
    lowered = Lowered(mission)
    narrator, marks = Narrator(lowered), Bookmarker(lowered)
    person = Person(mission, narrator)
    say("\n".join([*_goals(mission, ()), *_mission_actions(mission)]) + "\n")
    try:
        story = MissionEngine(mission, person).tell(seed, number, narrator, marks)
    except (prompts.LeftTheGame, KeyboardInterrupt):
        raise StoppedError(marks.latest()) from None
    person.catch_up(story.log)


def _mission_actions(mission: Mission) -> Iterator[str]:
    """The menu shows only what is open, so these are told before the game."""
    terms = Terms(mission)
    for action in mission.actions:
        clauses = (counted(action.pawns, "pawn"), terms.only_if(action), terms.bargain(action))
        yield f"Action: {action.name} ({'; '.join(filter(None, clauses))})"
    for skill in mission.skills:
        if mission.seat_of(skill.role) != NOBODY:
            yield f"Skill of the {skill.role}: {skill.name} ({terms.skill(skill)})"


def _goals(mission: Mission, met: Container[str]) -> Iterator[str]:
    terms = Terms(mission)
    for goal in mission.objectives:
        kind = "Optional" if goal.optional else "Objective"
        kind += f' on the route "{goal.route}"' if goal.route else ""
        when = f", by sol {goal.by_sol}" if goal.by_sol else ""
        state = "met" if goal.name in met else terms.conditions(goal) + when
        yield f"{kind}: {goal.name} ({state})"
    if not mission.mandatory:
        yield f"Objective: stay alive for {counted(mission.sols, 'sol')}"
    if mission.threshold is not None:
        yield f"To win, at most {counted(mission.threshold, 'part')} may be broken"
    for loss in mission.losses:
        yield f"Loss: {loss.name} ({terms.conditions(loss)})"


class Person(Crew):
    def __init__(self, mission: Mission, narrator: Narrator) -> None:
        self._mission, self._terms = mission, Terms(mission)
        self._narrator = narrator
        self._lines_shown = 0

    def __deepcopy__(self, memo: Any) -> "Person":
        """Each game gets a copy of a crew, but there is only one of this one."""
        return self

    def catch_up(self, log: list[str] | None = None) -> None:
        """Show what has happened since the last question."""
        log = log or self._narrator.log
        for line in log[self._lines_shown :]:
            say(line)
        self._lines_shown = len(log)

    def plan(self, hub: Hub) -> list[Job]:
        self.catch_up()
        say(f"\nThe HUB in sol {hub.sol} of {self._mission.sols}", bold=True)
        for line in (
            *board_lines(hub.state, self._mission),
            *(
                f"Face up: the {tile} (costs {self._terms.cost(c) or 'nothing'})"
                for tile, c in hub.face_up.items()
            ),
            *(f'Open until sol {last}: "{card}"' for card, last in hub.responses),
            *_goals(self._mission, hub.objectives_met),
        ):
            say(f"  {line}")
        return Placing(hub, self._terms).run()

    def shut_down(self, hub: Hub, resource: str, count: int) -> list[str]:
        base = self._mission.base
        absent = [key for key in base.unraised if key not in hub.standing]
        users = [
            u
            for u in base.users(RESOURCES.index(resource))
            if u not in (*absent, *hub[f"{resource}_tiles"])
        ]
        menu = dict(enumerate(map(self._terms.facility, users), 1))
        question = f"Shut down {counted(count, 'facility', 'facilities')} for {resource}"
        picked = self._pick(
            question, menu, count, lambda: map(self._terms.facility, hub.advice("expert"))
        )
        return [users[number - 1] for number in picked]

    def pay_for_wilting(self, hub: Hub) -> bool:
        self.catch_up()
        where = (
            ""
            if hub.wilting_farm == "farm"
            else f" in the {self._terms.facility(hub.wilting_farm)}"
        )
        question = (
            f"Pay to halt the wilting{where}? (oxygen {hub.oxygen}, energy {hub.energy}) y or n"
        )
        return prompts.ask(question, prompts.yes_or_no, lambda: "yn"[not hub.advice("expert")])

    def go_hungry(self, hub: Hub, portions: int) -> list[int]:
        menu = {n: f"Astronaut {n} ({counted(w, 'wound')})" for n, w in enumerate(hub.wounds, 1)}
        question = f"Who misses {counted(portions, 'portion')}? A number for each"
        most = self._mission.rules.portions
        return self._pick(question, menu, portions, lambda: hub.advice("expert"), most)

    def give_up_sample(self, hub: Hub) -> int:
        rings = enumerate(hub.map_samples_by_ring, 1)
        menu = {ring: f"Ring {ring} ({counted(n, 'sample')})" for ring, n in rings if n}
        return self._pick("Lose a sample from", menu, 1, lambda: [hub.advice("expert")])[0]

    def choose(self, hub: Hub, card: str, choices: dict[int, str]) -> int:
        return self._pick(f'Choose for "{card}"', choices, 1, lambda: [hub.advice("expert")])[0]

    def choose_skill(self, hub: Hub, skills: dict[str, str]) -> str | None:
        options = {name: f"{name} ({words})" for name, words in skills.items()}
        return self._one_or_none("Use a skill before placing pawns", options, hub)

    def choose_reroll(self, hub: Hub, skill: str, job: Job, dice: dict[str, bool]) -> str | None:
        """Only a die that has gone against the crew is offered."""
        bad = {die: f"The {die} die" for die, shows in dice.items() if shows != (die == "success")}
        return self._one_or_none(f'Roll a die again with "{skill}"', bad, hub)

    def _one_or_none(self, question: str, options: dict[str, str], hub: Hub) -> str | None:
        menu = dict(enumerate(["No", *options.values()]))
        [number] = self._pick(question, menu, 1, lambda: [hub.advice("expert") or "No"])
        return [None, *options][number]

    def _pick(
        self,
        question: str,
        menu: Mapping[int, str],
        count: int,
        hint: Callable[[], Iterable[object]],
        most_each: int = 1,
    ) -> list[int]:
        """`count` numbers from a menu. Where there is no choice, nobody is asked."""
        if count == len(menu) * most_each:
            return list(menu) * most_each
        self.catch_up()
        for number, words in menu.items():
            say(f"{number:4}. {words}")
        return prompts.ask(
            question,
            lambda typed: prompts.numbers(typed, list(menu), count, most_each),
            lambda: listed(hint()),
        )
