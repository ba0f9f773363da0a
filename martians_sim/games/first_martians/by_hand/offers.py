"""The jobs that could join a plan, as a player thinks of them.

An `Offer` is one job, such as stripping a part. Its `Variant`s differ in their choices, such as
which part and from where, or which space and by what trail. A variant's `Way`s differ in their
pawns, rover and skill.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, cast

from martians_sim.games.first_martians.by_hand.closed_jobs import pawns_reason, work_reason
from martians_sim.games.first_martians.by_hand.situation import Situation
from martians_sim.games.first_martians.charts.board import Placed
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job, Row
from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.narration.outcomes import outcomes
from martians_sim.games.first_martians.rules import hub as figures
from martians_sim.games.first_martians.rules import limits, placing, state
from martians_sim.games.first_martians.rules.codes import Fault, Work
from martians_sim.games.first_martians.rules.sets import facility_of, has
from martians_sim.games.first_martians.rules.trails import packed, unpacked
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.words import capitalised, counted, listed, match

SPACE, TRAIL = "Space", "Trail"
"""The questions of a job on the map."""
_WITH_CHOICES = {
    Work.IMPROVE: "Build: improve a facility",
    Work.REPAIR: "Build: repair with a spare part",
    Work.STRIP: "Build: repair by stripping a part",
    Work.RESTART: "Restart",
}
_WORK_DONE = {
    Work.STRIP: "the part that is stripped breaks",
    Work.RESTART: "turn the tile up; it goes if you can pay its cost and output has room",
}


class Way(NamedTuple):
    job: Job
    dice: int
    """How many it rolls: none, the success die alone, or all three."""


@dataclass(frozen=True)
class Variant:
    name: str
    choices: dict[str, str]
    """Its answer to each of the offer's questions."""
    outcome: str
    dice: str
    ways: list[Way]
    """The cheapest first."""
    trail: list[int]
    """On the map, the spaces from the HUB to where it is done."""


class Question(NamedTuple):
    words: str
    answers: list[str]
    chosen: str


@dataclass(frozen=True)
class Offer:
    key: str
    """The same for a whole sol."""
    name: str
    is_missions: bool
    variants: list[Variant]
    reason: str
    """Why it is closed, if it has no variant."""

    def narrowed(self, wanted: Sequence[str]) -> tuple[list[Question], Variant]:
        """Its questions, and the variant that they lead to. An answer is by default the first."""
        questions, left = [], self.variants
        for index, words in enumerate(left[0].choices):
            answers = list(dict.fromkeys(each.choices[words] for each in left))
            chosen = next((each for each in wanted[index:][:1] if each in answers), answers[0])
            questions.append(Question(words, answers, chosen))
            left = [each for each in left if each.choices[words] == chosen]
        return questions, left[0]


class Planning:
    """A sol's plan so far, which is legal."""

    def __init__(self, hub: Hub, plan: Sequence[Job] = ()) -> None:
        self.hub, self.situation, self.plan = hub, Situation(hub), hub.completed(plan)
        self._drafter, self._lowered = self.situation.drafter, self.situation.lowered
        self._game, self._rules = self.situation.game, self.situation.rules
        self.rows, self.ledger = self._drafter.entered(self._drafter.rows(self.plan))

    def adding(self, job: Job) -> "Planning":
        """Raises ValueError if the job is illegal."""
        return Planning(self.hub, [*self.plan, job])

    def without(self, index: int) -> "Planning":
        """A later job may cost more now, as under a Working Bay token. It is then priced anew."""
        kept = self.plan[:index]
        for job in self.plan[index + 1 :]:
            plans = ([*kept, each] for each in (job, replace(job, pawns=None)))
            kept = next(filter(self.hub.allows, plans), kept)
        return Planning(self.hub, kept)

    def free_pawns(self, spared: int | None = None) -> tuple[list[int], int]:
        """Each seat's pawns that are not placed, and the machines.

        The rules ask only whose pawn leads a job. So the others are its leader's, then machines,
        then the last seat's, and change places to leave one to the seat that is `spared`.
        """
        seats = range(self._rules.astronauts)
        free = [*(self.ledger.own_pawns[seat] for seat in seats), self.ledger.machines]
        kept = spared is not None and self.ledger.pawns > 0 and free[spared] > 0
        free[spared or 0] -= kept
        for row in self.rows:
            for _ in range(row.pawns - 1):
                free[next(n for n in (row.leader, -1, *reversed(seats)) if free[n])] -= 1
        free[spared or 0] += kept
        return free[:-1], free[-1]

    def way(self, row: Row) -> Way:
        """A job that has been filled in."""
        action, job = self._rules.actions[row.action], cast(state.Job, row)
        if placing.is_rolled(action, job):
            return Way(self._drafter.job(row), len(figures.DIE_NAMES))
        must_roll = placing.must_roll_for_success(self._game, self._rules, action, row.host)
        return Way(self._drafter.job(row), int(must_roll))

    def name(self, row: Row) -> str:
        name = name_of(self._lowered, cast(state.Job, row))
        is_response = self._lowered.options[row.action].work == Work.RESPOND
        seat = is_response and jobs.struck(self._game, self._lowered, row.target)
        return name + f" for astronaut {seat}" * bool(seat)

    def placed(self) -> Placed:
        return Placed(self._lowered, cast(list[state.Job], self.rows))

    def offers(self, leader: int = 0, place: str | None = "") -> list[Offer]:
        """Every job, or those at a facility, a space or neither. That seat leads if it can."""
        seats = [leader, *(seat for seat in range(self._rules.astronauts) if seat != leader)]
        found = []
        for key, rows in self._groups.items():
            if rows := [row for row in rows if place == "" or place in self._places(row)]:
                found.append(self._offer(key, rows, seats))
        return sorted(found, key=lambda offer: not offer.is_missions)

    def missions_places(self) -> set[str | None]:
        """Where the mission's own actions and the open responses are."""
        own = (row for rows in self._groups.values() for row in rows if self._is_missions(row))
        return {place for row in own for place in self._places(row)}

    def gist(self, job: Job) -> tuple[Job, str]:
        """The same for jobs that differ only in their leader, or in a trail that does the same."""
        [row] = self._drafter.rows([job])
        return replace(job, leader=None, trail=None), "; ".join(self.tolls(row))

    def tolls(self, row: Row) -> list[str]:
        """What a job's trail will do to those who are on it."""
        return self.situation.trail_words(self._trail(row), has_rover=bool(row.rover))

    @cached_property
    def _groups(self) -> dict[str, list[Row]]:
        groups, unplaced = defaultdict[str, list[Row]](list), {}
        for row in self._drafter.candidates():
            work = self._lowered.options[row.action].work
            struck = work == Work.RESPOND and jobs.struck(self._game, self._lowered, row.target)
            key = work.name if work in _WITH_CHOICES else f"{row.action} {struck}"
            groups[key] += [row] if row.space == figures.NONE else self._by_each_trail(row)
            unplaced[key] = row._replace(space=figures.NONE)
        return {key: rows or [unplaced[key]] for key, rows in groups.items()}

    def _by_each_trail(self, row: Row) -> list[Row]:
        """Nothing, if a player would not look for that job on that space."""
        action, seen = self._rules.actions[row.action], self._drafter.map.spaces[row.space]
        if not has(
            placing.open_spaces(self._game, self._rules, self._no_claims, action), row.space
        ):
            site = self._lowered.options[row.action].task.at or ""
            names = [seen.space.name, *([seen.tile.name] if seen.tile else [])]
            return [row._replace(trail=0)] if match(site, names) else []
        trails = [packed(each.spaces[:-1]) for each in self._drafter.trails.get(row.space, [])]
        return [row._replace(trail=trail) for trail in trails or [0]]

    @cached_property
    def _no_claims(self) -> placing.Ledger:
        return self._drafter.entered([])[1]

    def _trail(self, row: Row) -> list[int]:
        travels = self._rules.actions[row.action].travels and row.space != figures.NONE
        return [*unpacked(row.trail), row.space] if travels else []

    def _choices(self, row: Row) -> dict[str, str]:
        option, terms = self._lowered.options[row.action], self._lowered.terms
        match option.work:
            case Work.IMPROVE:
                return {"Improve": terms.quantity(option.option)}
            case Work.REPAIR:
                return {"Repair": terms.part(row.target)}
            case Work.STRIP:
                donor = terms.facility(facility_of(row.donor))
                return {"Repair": terms.part(row.target), "Strip": donor}
            case Work.RESTART:
                return {"Tile": terms.tile(row.target)}
        return {}

    def _choices_on_the_map(self, row: Row) -> dict[str, str]:
        if not (trail := self._trail(row)):
            return {}
        terms = self._lowered.terms
        way = f"through {listed(map(terms.space, trail[:-1]))}" if trail[1:] else "from the HUB"
        toll = "; ".join([counted(row.price, "pawn"), *self.situation.trail_words(trail)])
        seen = self._drafter.map.spaces[row.space]
        return {SPACE: seen.title, TRAIL: f"{capitalised(way)}: {toll}"}

    def _places(self, row: Row) -> set[str | None]:
        """The facilities that could host a job, and the one that it is done to."""
        action, keys = self._rules.actions[row.action], self._lowered.base.keys
        places: set[str | None] = {*figures.names_in(action.hosts, keys)} or {None}
        option, upgrades = self._lowered.options[row.action], self._lowered.mission.upgrades
        places.update(
            option.task.effects.raise_, map(self._lowered.terms.space, self._trail(row)[-1:])
        )
        if option.installs:
            places.update(u.facility for u in upgrades if u.name == option.name and u.facility)
        match action.work:
            case Work.IMPROVE | Work.PLANT:
                places.add(keys[self._rules.traits[action.improves].owner])
            case Work.REPAIR | Work.STRIP:
                places.add(keys[facility_of(row.target)])
            case Work.RESTART:
                places.add(keys[row.target % state.TILE_STRIDE])
        return places

    def _is_missions(self, row: Row) -> bool:
        """Whether it is a response, or a job of the mission's own that is not over and done."""
        option = self._lowered.options[row.action]
        is_own = option.name not in BUILT_IN_ACTIONS and not self.situation.is_spent(row.action)
        return option.work == Work.RESPOND or is_own

    def _offer(self, key: str, rows: list[Row], seats: list[int]) -> Offer:
        variants, faults = [], dict[Row, int]()
        for row in rows:
            for led in self._led(row, seats):
                job = cast(state.Job, led)
                checks = (placing.check_work, placing.check_trail)
                found = (check(self._game, self._rules, self.ledger, job) for check in checks)
                faults[led] = next(filter(None, found), Fault.NONE)
                if not faults[led] and (ways := self._ways(led)):
                    variants.append(self._variant(ways))
                    break
        name = _WITH_CHOICES.get(self._lowered.options[rows[0].action].work)
        name = name or self.name(rows[0]._replace(space=figures.NONE))
        reason = "" if variants else self._reason(rows[0].action, faults)
        return Offer(key, name, self._is_missions(rows[0]), variants, reason)

    def _led(self, row: Row, seats: list[int]) -> Iterator[Row]:
        required = self._rules.entries[self._rules.actions[row.action].entry].seat
        return (row._replace(leader=seat) for seat in seats if required in (figures.NONE, seat))

    def _ways(self, row: Row) -> list[Row]:
        """At its price and at one pawn more, with each rover and skill that is of any use."""
        if len(self.rows) == limits.JOBS:
            return []
        options = enumerate(self._lowered.options)
        skills = [figures.NONE, *(n for n, each in options if each.work == Work.EXTRA_PAWN)]
        rovers = range(len(figures.ROVERS))
        helped = [row._replace(rover=rover, skill=skill) for skill in skills for rover in rovers]
        ways = [*dict.fromkeys(self._drafter.joining(self.rows, helped))]
        action = self._rules.actions[row.action]
        rolled = {way for way in ways if placing.is_rolled(action, cast(state.Job, way))}
        surer = [way._replace(pawns=way.pawns + 1) for way in ways if way in rolled]
        ways += self._drafter.joining(self.rows, surer) if surer else []

        def is_no_worse(one: Row, other: Row) -> bool:
            has_no_more_help = one.rover in (figures.NO_ROVER, other.rover) and one.skill in (
                figures.NONE,
                other.skill,
            )
            is_as_sure = one not in rolled or other in rolled
            return has_no_more_help and is_as_sure and one.pawns <= other.pawns

        kept = (way for way in ways if not any(is_no_worse(w, way) for w in ways if w != way))
        return sorted(kept, key=lambda way: (way.skill, way.rover, way.pawns))

    def _variant(self, rows: list[Row]) -> Variant:
        row, ways = rows[0], [*map(self.way, rows)]
        option = self._lowered.options[row.action]
        outcome = outcomes(self._lowered, option)
        outcome.insert(0 if self._trail(row) else len(outcome), self._work_done(row))
        if option.work == Work.RESPOND:
            outcome.append(f"avert what comes {self.situation.threat(row.target)}")
        for number, name in enumerate(figures.RESOURCES):
            if placing.fee(self._game, row.host, number):
                outcome.append(f"a broken part here takes 1 {name}")
        thrown = max(way.dice for way in ways)
        dice = self.situation.dice(row.action, thrown) if thrown else ""
        words = "; ".join(filter(None, outcome))
        choices = self._choices(row) | self._choices_on_the_map(row)
        return Variant(self.name(row), choices, words, dice, ways, self._trail(row))

    def _work_done(self, row: Row) -> str:
        work, terms = self._lowered.options[row.action].work, self._lowered.terms
        if work == Work.GATHER:
            kind = self._rules.actions[row.action].seeks
            sample = terms.sample(kind) if self._trail(row) else "the nearest sample"
            return f"bring in {sample}, to unload at Clean-up"
        if work == Work.EXPLORE and self._trail(row):
            if not (place := self._drafter.map.spaces[row.space].tile):
                return "lay a tile there"
            holds = "; ".join(filter(None, [*terms.terrain(place), terms.effects(place.effects)]))
            return f"turn up {place.name}" + f" ({holds})" * bool(holds)
        return _WORK_DONE.get(work, "")

    def _reason(self, action: int, faults: dict[Row, int]) -> str:
        """That of the variant and leader that come nearest to being open."""
        if not faults:
            return f"needs the {self._lowered.options[action].task.seat}, who is not in the crew"
        of_one_target = (Fault.CANNOT_REPAIR, Fault.NOTHING_LEFT, Fault.NOT_OPEN)

        def remoteness(row: Row) -> tuple[bool, bool, bool, int]:
            fault, job = faults[row], cast(state.Job, row)
            price = 0 if fault else placing.price_of(self._game, self._rules, self.ledger, job)
            return bool(fault), fault in of_one_target, fault == Fault.WRONG_SPACE, price

        row = min(faults, key=remoteness)
        if faults[row]:
            reason = work_reason(self.situation, self.ledger, row, faults[row])
        else:
            has_room = len(self.rows) < limits.JOBS
            reason = pawns_reason(self.situation, self.ledger, row) * has_room
        job = replace(self._drafter.job(row), pawns=None)
        return reason or self.hub.objection([*self.plan, job]) or ""


def crew_words(way: Way) -> str:
    """`1 pawn and Froggy, no roll`."""
    job = way.job
    helpers = [*filter(None, (job.rover, job.skill and f'"{job.skill}"'))]
    pawns = [counted(job.pawns or 0, "pawn")] * bool(job.pawns or not helpers)
    return f"{listed([*pawns, *helpers])}, {'roll' if way.dice else 'no roll'}"
