"""A person places one sol's pawns, from a numbered menu."""

import re
from collections.abc import Callable
from dataclasses import replace

from martians_sim.games.first_martians.by_hand import prompts
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.rules import hub as board
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.terminal import say
from martians_sim.words import counted

HELP = """\
Type a job's number to place it at its price. After the number you can add:
  +        one pawn more, so that no dice are rolled
  a2       astronaut 2 leads it (by default, whoever is furthest from death)
  froggy   or scorpio: take that rover
  skill    a skill gives one of its pawns
Or type: done, undo, jobs, hint (the expert's plan), take (use that plan), help, quit."""


class Placing:
    def __init__(self, hub: Hub, terms: Terms) -> None:
        self._hub, self._terms = hub, terms
        self._plan: list[Job] = []
        self._open = hub.open_jobs()
        # A part could be mended from many donors, so those share a line and are asked for after.
        self._menu = list({replace(job, donor=None): None for job in self._open})

    def run(self) -> list[Job]:
        commands: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "jobs": self._show_menu,
            "hint": lambda: self._show("The expert would place:", self._hub.advice("expert")),
            "take": self._take_hint,
            "help": lambda: say(HELP),
        }
        self._show_menu()
        while True:
            left = self._hub.pawns - sum(job.pawns or 0 for job in self._plan)
            typed = prompts.read(f"{counted(left, 'pawn')} left")
            if typed in ("done", "d"):
                return self._plan
            try:
                commands[typed]() if typed in commands else self._place(typed)
            except ValueError as error:
                say(error)

    def _show_menu(self) -> None:
        say("Jobs, with their price in pawns (type help for help):")
        for number, job in enumerate(self._menu, 1):
            say(f"{number:4}. [{job.pawns}] {self._hub.describe(job)}")

    def _show(self, title: str, plan: list[Job]) -> None:
        say(title if plan else f"{title} nothing")
        for job in plan:
            say(f"  {placed_words(self._hub, job)}")

    def _undo(self) -> None:
        self._plan = self._plan[:-1]
        self._show("Placed:", self._plan)

    def _take_hint(self) -> None:
        self._plan = self._hub.advice("expert")
        self._show("Placed:", self._plan)

    def _place(self, typed: str) -> None:
        found = re.fullmatch(r"(\d{1,4})((?:\s*(?:\+|a[1-4]|froggy|scorpio|skill))*)", typed)
        if not found or not 1 <= int(found[1]) <= len(self._menu):
            raise ValueError(HELP)
        extras = found[2]
        leader = re.search(r"a([1-4])", extras)
        job = replace(
            self._with_donor(self._menu[int(found[1]) - 1]),
            leader=int(leader[1]) if leader else None,
            rover=next((rover for rover in board.ROVERS[1:] if rover.lower() in extras), None),
            pawns=None,
        )
        job = self._with_skill(job) if "skill" in extras else job
        job = self._hub.completed([*self._plan, job])[-1]
        if "+" in extras:
            job = replace(job, pawns=(job.pawns or 0) + 1)
        self._plan = self._hub.completed([*self._plan, job])
        self._show("Placed:", [job])

    def _with_skill(self, job: Job) -> Job:
        helped = [replace(job, skill=each.name) for each in self._terms.mission.skills if each.pawn]
        if found := [each for each in helped if self._hub.allows([*self._plan, each])]:
            return found[0]
        raise ValueError("No skill that is ready, and can be paid for, adds a pawn to that job.")

    def _with_donor(self, job: Job) -> Job:
        donors = [each for each in self._open if each.donor and replace(each, donor=None) == job]
        if not donors:
            return job
        for number, each in enumerate(donors, 1):
            say(f"{number:4}. {self._terms.facility(str(each.donor))}")
        [number] = prompts.numbers(prompts.read("Strip which?"), range(1, len(donors) + 1), 1)
        return donors[number - 1]


def placed_words(hub: Hub, job: Job) -> str:
    """A job of a completed plan, with who does it."""
    crew = (counted(job.pawns or 0, "pawn"), job.rover, job.skill and f'"{job.skill}"')
    return f"{' and '.join(filter(None, crew))}, led by astronaut {job.leader}: {hub.describe(job)}"
