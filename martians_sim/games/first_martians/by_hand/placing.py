"""A person places one sol's pawns at the terminal, from a numbered menu."""

import re
from collections.abc import Callable
from dataclasses import replace

from martians_sim.games.first_martians.by_hand import prompts
from martians_sim.games.first_martians.by_hand.offers import Offer, Planning, Variant, crew_words
from martians_sim.games.first_martians.by_hand.situation import Situation
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.rules import hub as board
from martians_sim.terminal import say
from martians_sim.words import counted, listed

HELP = """\
Type a job's number to place it at its price. After the number you can add:
  +        one pawn more, so that no dice are rolled
  a2       astronaut 2 leads it (by default, whoever is furthest from death)
  froggy   or scorpio: take that rover
  skill    a skill gives one of its pawns
  r2-n     on a map, that space. For a trail of your own, type its spaces first: r1-ne r2-ne r2-n
Or type: done, undo, jobs, hint (the expert's plan), take (use that plan), help, quit."""

_SPACE = r"r\d-[nesw]{1,2}\b"


class Placing:
    def __init__(self, planning: Planning) -> None:
        self._now, self._hub = planning, planning.hub

    def run(self) -> list[Job]:
        commands: dict[str, Callable[[], None]] = {
            "undo": lambda: self._use(self._now.plan[:-1]),
            "jobs": self._show_menu,
            "hint": self._hint,
            "take": lambda: self._use(self._hub.advice("expert")),
            "help": lambda: say(HELP),
        }
        self._show_menu()
        while True:
            typed = prompts.read(f"{counted(self._now.ledger.pawns, 'pawn')} left")
            if typed in ("done", "d"):
                return self._now.plan
            try:
                commands[typed]() if typed in commands else self._place(typed)
            except ValueError as error:
                say(error)

    def _show_menu(self) -> None:
        say("Jobs, with their price in pawns (type help for help):")
        for number, offer in enumerate(self._now.offers(), 1):
            say(f"{number:4}. {_line(offer, self._now.situation)}")

    def _hint(self) -> None:
        _show("The expert would place:", Planning(self._hub, self._hub.advice("expert")))

    def _use(self, plan: list[Job]) -> None:
        self._now = Planning(self._hub, plan)
        _show("Placed:", self._now)

    def _place(self, typed: str) -> None:
        extra = rf"\+|a[1-4]|froggy|scorpio|skill|{_SPACE}"
        found = re.fullmatch(rf"(\d{{1,4}})((?:\s*(?:{extra}))*)", typed)
        offers = self._now.offers()
        if not found or not 1 <= int(found[1]) <= len(offers):
            raise ValueError(HELP)
        offer, extras = offers[int(found[1]) - 1], found[2]
        spaces = [name.upper() for name in re.findall(_SPACE, extras)]
        offer = self._at(offer, spaces[-1]) if spaces else offer
        if not offer.variants:
            raise ValueError(f"{offer.name}: {offer.reason}.")
        job = (offer.variants[0] if spaces[1:] else _chosen(offer)).ways[0].job
        job = replace(job, trail=spaces[:-1]) if spaces[1:] else job
        leader = re.search(r"a([1-4])", extras)
        job = replace(job, leader=int(leader[1]) if leader else None, pawns=None)
        if rover := next((each for each in board.ROVERS[1:] if each.lower() in extras), None):
            job = replace(job, rover=rover, skill=None)
        job = self._now.adding(self._with_skill(job) if "skill" in extras else job).plan[-1]
        self._now = self._now.adding(replace(job, pawns=(job.pawns or 0) + ("+" in extras)))
        _show("Placed:", self._now, -1)

    def _at(self, offer: Offer, space: str) -> Offer:
        if space not in self._hub.map_spaces:
            raise ValueError(f"There is no space {space}.")
        there = [each for each in self._now.offers(place=space) if each.key == offer.key]
        if not there:
            raise ValueError(f"{offer.name} cannot be done at {space}.")
        return there[0]

    def _with_skill(self, job: Job) -> Job:
        skills = self._now.situation.mission.skills
        helped = [replace(job, skill=each.name) for each in skills if each.pawn]
        if found := [each for each in helped if self._hub.allows([*self._now.plan, each])]:
            return found[0]
        raise ValueError("No skill that is ready, and can be paid for, adds a pawn to that job.")


def _line(offer: Offer, situation: Situation) -> str:
    if not offer.variants:
        return f"[-] {offer.name}: {offer.reason}"
    first = min(offer.variants, key=lambda each: each.ways[0].job.pawns or 0)
    job = first.ways[0].job
    price = " + ".join(filter(None, (str(job.pawns), job.rover, job.skill and "skill")))
    if first.trail and offer.variants[1:]:
        spaces = dict.fromkeys(str(each.ways[0].job.at) for each in offer.variants)
        return f"[{price}] {offer.name} at {listed(spaces, 'or')}, with a choice"
    if len({(*each.choices.values(),) for each in offer.variants}) > 1:
        return f"[{price}] {offer.name}, with a choice"
    outcome = "; ".join(filter(None, [*situation.trail_words(first.trail), first.outcome]))
    return f"[{price}] {first.name}" + f" ({outcome})" * bool(outcome)


def _chosen(offer: Offer) -> Variant:
    wanted: list[str] = []
    for index in range(len(offer.variants[0].choices)):
        words, answers, _ = offer.narrowed(wanted)[0][index]
        number = 1
        if len(answers) > 1:
            say("\n".join(f"{n:4}. {answer}" for n, answer in enumerate(answers, 1)))
            [number] = prompts.numbers(prompts.read(words), range(1, len(answers) + 1), 1)
        wanted.append(answers[number - 1])
    return offer.narrowed(wanted)[1]


def _show(title: str, planning: Planning, first: int = 0) -> None:
    say(title if planning.plan else f"{title} nothing")
    for row in planning.rows[first:]:
        leader = planning.situation.terms.astronaut(row.leader)
        toll = "".join(f"; {each}" for each in planning.tolls(row))
        say(f"  {planning.name(row)}: {crew_words(planning.way(row))}, led by {leader}{toll}")
