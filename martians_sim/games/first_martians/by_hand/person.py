"""A person as a crew: every decision but the plan is a menu."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from martians_sim.games.first_martians.by_hand.situation import Situation
from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.rules.hub import RESOURCES
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import capitalised, counted

_FACES = {
    "success": ("a failure", "a success"),
    "wound": ("no wound", "a wound"),
    "adventure": ("no adventure", "an adventure"),
}


@dataclass(frozen=True)
class Menu:
    """A question that is answered by picking `count` options, each up to `most_each` times."""

    hub: Hub
    question: str
    options: Mapping[int, str]
    hint: Callable[[], list[int]]
    """The options that the expert would pick."""
    details: Sequence[str] = ()
    count: int = 1
    most_each: int = 1
    places: Mapping[str, int] = field(default_factory=dict)
    """The option that each facility or space stands for, if the question is about them."""
    dice: Mapping[str, bool] = field(default_factory=dict)
    """What each die shows, if the question is about them, and whether that is good."""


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
        numbers = {key: number for number, key in enumerate(users, 1)}
        menu = Menu(
            hub,
            f"Shut down {counted(count, 'facility', 'facilities')} for {resource}",
            {number: self._terms.facility(key) for key, number in numbers.items()},
            lambda: [numbers[key] for key in hub.advice("expert")],
            [f"The {resource} is {count} short. A facility stays shut until it is restarted."],
            count,
            places=numbers,
        )
        return [users[number - 1] for number in self._pick(menu)]

    def _wilting_question(self, hub: Hub) -> str:
        farm = hub.wilting_farm
        where = "" if farm == "farm" else f" in the {self._terms.facility(farm)}"
        return f"Pay {self._terms.cost(Situation(hub).wilting_price())} to halt the wilting{where}?"

    def pay_for_wilting(self, hub: Hub) -> bool:
        return bool(self._one(hub, self._wilting_question(hub), {1: "Pay", 0: "Let it wilt"}))

    def go_hungry(self, hub: Hub, portions: int) -> list[int]:
        seats = {
            seat + 1: f"{capitalised(self._terms.astronaut(seat))}, with {counted(wounds, 'wound')}"
            for seat, wounds in enumerate(hub.wounds)
        }
        question = f"Who misses {counted(portions, 'portion')}?"
        details, most = ["Each portion that is missed is a wound."], self._mission.rules.portions
        return self._pick(
            Menu(hub, question, seats, lambda: hub.advice("expert"), details, portions, most)
        )

    def give_up_sample(self, hub: Hub) -> int | tuple[str, str]:
        if self._mission.map:
            return self._sample_on_the_map(hub)
        rings = enumerate(hub.map_samples_by_ring, 1)
        options = {ring: f"Ring {ring} ({counted(n, 'sample')})" for ring, n in rings if n}
        return self._one(hub, "Which ring loses a sample?", options)

    def _sample_on_the_map(self, hub: Hub) -> tuple[str, str]:
        answers, options, places = [], {}, dict[str, int]()
        for seen in Situation(hub).drafter.map.spaces:
            for kind, count in seen.samples.items():
                answers.append((seen.space.name, kind))
                sample = self._terms.sample(self._mission.sample_kinds.index(kind))
                options[len(answers)] = f"{sample} from {seen.title}, which has {count}"
            places |= {seen.space.name: len(answers)} if len(seen.samples) == 1 else {}

        def hint() -> list[int]:
            return [answers.index(hub.advice("expert")) + 1]

        details = ["The Probe Bay's hardware is broken."]
        menu = Menu(hub, "Which sample is lost?", options, hint, details, places=places)
        return answers[self._pick(menu)[0] - 1]

    def choose(self, hub: Hub, card: str, choices: dict[int, str]) -> int:
        return self._one(hub, f'Choose for "{card}"', choices, Situation(hub).choice_details())

    def choose_skill(self, hub: Hub, skills: dict[str, str]) -> str | None:
        owners = {skill.name: skill.role for skill in self._mission.skills}
        options = {name: f"{name}, of the {owners[name]} ({does})" for name, does in skills.items()}
        return self._one_or_none(hub, "Use a skill before placing pawns?", options)

    def choose_reroll(self, hub: Hub, skill: str, job: Job, dice: dict[str, bool]) -> str | None:
        """Only a die that has gone against the crew is offered."""
        situation, is_good = Situation(hub), {d: s == (d == "success") for d, s in dice.items()}
        bad = {die: f"Roll the {die} die again" for die in dice if not is_good[die]}
        cost = next(each.cost for each in self._mission.skills if each.name == skill)
        details = [
            f"{hub.describe(job)}, led by {self._terms.astronaut((job.leader or 1) - 1)}.",
            f"{situation.dice(situation.game.jobs[situation.game.cursor].action, len(dice))}.",
            f'"{skill}" costs {self._terms.cost(cost) or "nothing"}.',
        ]
        faces = {_FACES[die][shows]: is_good[die] for die, shows in dice.items()}
        return self._one_or_none(hub, f'Roll a die again with "{skill}"?', bad, details, faces)

    def _one(
        self, hub: Hub, question: str, options: dict[int, str], details: Sequence[str] = ()
    ) -> int:
        menu = Menu(hub, question, options, lambda: [int(hub.advice("expert"))], details)
        return self._pick(menu)[0]

    def _one_or_none(
        self,
        hub: Hub,
        question: str,
        options: dict[str, str],
        details: Sequence[str] = (),
        dice: Mapping[str, bool] | None = None,
    ) -> str | None:
        answers, words = [None, *options], dict(enumerate(["No", *options.values()]))

        def hint() -> list[int]:
            advice = hub.advice("expert")
            return [answers.index(advice if advice in answers else None)]

        [number] = self._pick(Menu(hub, question, words, hint, details, dice=dice or {}))
        return answers[number]

    def _pick(self, menu: Menu) -> list[int]:
        """Where there is no choice, nobody is asked."""
        every = list(menu.options) * menu.most_each
        return every if menu.count == len(every) else self.ask(menu)
