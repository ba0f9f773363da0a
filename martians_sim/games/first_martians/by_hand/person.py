"""A person as a crew: every decision but the plan is a menu."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.rules.hub import RESOURCES
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import counted, listed


@dataclass(frozen=True)
class Menu:
    """A question that is answered by picking `count` options, each up to `most_each` times."""

    question: str
    options: Mapping[int, str]
    count: int
    most_each: int
    hint: Callable[[], str]


def goals(mission: Mission, met: Container[str]) -> Iterator[str]:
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


def reminders(hub: Hub, terms: Terms) -> Iterator[str]:
    """Lines on face-up tiles, open responses and objectives, to show beside the board."""
    for tile, cost in hub.face_up.items():
        yield f"Face up: the {tile} (costs {terms.cost(cost) or 'nothing'})"
    for card, last in hub.responses:
        yield f'Open until sol {last}: "{card}"'
    yield from goals(terms.mission, hub.objectives_met)


class Person(Crew, ABC):
    based_on = "expert"  # so that a hint comes from the group that would play this game

    def __init__(self, mission: Mission) -> None:
        self._mission, self._terms = mission, Terms(mission)

    def __deepcopy__(self, memo: Any) -> "Person":
        """A crew is copied for each game, but a person must not be."""
        return self

    @abstractmethod
    def ask(self, menu: Menu) -> list[int]: ...

    def shut_down(self, hub: Hub, resource: str, count: int) -> list[str]:
        base = self._mission.base
        absent = [key for key in base.unraised if key not in hub.standing]
        excluded = {*absent, *hub[f"{resource}_tiles"]}
        users = [key for key in base.users(RESOURCES.index(resource)) if key not in excluded]
        menu = dict(enumerate(map(self._terms.facility, users), 1))
        question = f"Shut down {counted(count, 'facility', 'facilities')} for {resource}"
        picked = self._pick(
            question, menu, count, lambda: map(self._terms.facility, hub.advice("expert"))
        )
        return [users[number - 1] for number in picked]

    def _wilting_question(self, hub: Hub) -> str:
        farm = hub.wilting_farm
        where = "" if farm == "farm" else f" in the {self._terms.facility(farm)}"
        return f"Pay to halt the wilting{where}? (oxygen {hub.oxygen}, energy {hub.energy})"

    def pay_for_wilting(self, hub: Hub) -> bool:
        menu = {1: "Pay", 0: "Let it wilt"}
        question = self._wilting_question(hub)
        return bool(self._pick(question, menu, 1, lambda: [menu[hub.advice("expert")]])[0])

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
        return self.ask(Menu(question, menu, count, most_each, lambda: listed(hint())))
