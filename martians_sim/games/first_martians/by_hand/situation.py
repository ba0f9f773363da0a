"""What a person needs to know for a decision, in words: goals, deadlines, skills and shortages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.hub_view import Hub, drafter_of
from martians_sim.games.first_martians.narration.board import blocked_rovers, deeds_done
from martians_sim.games.first_martians.rules import board, placing
from martians_sim.games.first_martians.rules import hub as figures
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import Ledger
from martians_sim.games.first_martians.rules.sets import has, size
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions, flag
from martians_sim.games.first_martians.scenario.entries import (
    EventOrCard,
    Loss,
    Objective,
    PawnAction,
)
from martians_sim.games.first_martians.scenario.model import BY_SEAT
from martians_sim.games.first_martians.scenario.terms import COLOURS
from martians_sim.words import capitalised, counted


class Reading(NamedTuple):
    """How one condition stands, such as "serum" and "2 of 5"."""

    label: str
    figure: str
    holds: bool
    need: str
    """What it asks for, such as "serum (2 of 5)" or "Lab running (shut down)"."""


def _reading(label: str, figure: str, holds: bool, aim: str = "") -> Reading:
    return Reading(label, figure, holds, " ".join(filter(None, (label, aim, f"({figure})"))))


class Goal(NamedTuple):
    """An objective, or a way to lose."""

    kind: str
    name: str
    readings: list[Reading]
    note: str = ""
    is_met: bool = False


class SkillCard(NamedTuple):
    name: str
    seat: int
    price: str
    gives: str
    is_used: bool
    is_asked_first: bool
    """Whether it is offered before the pawns are placed, and not for a job."""
    lack: str
    """What it needs before it can be used, if anything."""
    uses_left: int | None
    """In this game, if they are limited."""

    @property
    def state(self) -> str:
        if self.uses_left == 0:
            return "used up"
        return "used" if self.is_used else self.lack or "ready"

    @property
    def limit(self) -> str:
        return f" ({counted(self.uses_left, 'use')} left)" if self.uses_left else ""


class Situation:
    def __init__(self, hub: Hub) -> None:
        self.hub, self.drafter = hub, drafter_of(hub)
        self.game, self.rules = self.drafter.game, self.drafter.rules
        self.lowered = self.drafter.lowered
        self.mission, self.terms = self.lowered.mission, self.lowered.terms

    def readings(self, entry: Conditional, seats: Iterable[int]) -> list[Reading]:
        """Each of an entry's conditions. A personal one is read for each of the seats."""
        seats = list(seats)
        own = self._all_of(entry, seats)
        options = [self._all_of(each, seats) for each in entry.any_of]
        if len(options) < 2 or not all(options):
            return own + options[0] if len(options) == 1 else own
        stands = (" and ".join(f"{r.label} {r.figure}" for r in each) for each in options)
        needs = (" and ".join(r.need for r in each if not r.holds) for each in options)
        holds = any(all(reading.holds for reading in each) for each in options)
        either = Reading("one of", ", or ".join(stands), holds, f"either {', or '.join(needs)}")
        return [*own, either]

    def _all_of(self, entry: Conditions, seats: list[int]) -> list[Reading]:
        names = {**entry.at_least, **entry.at_most}
        return [
            *(self._level(n, entry.at_least.get(n), entry.at_most.get(n), seats) for n in names),
            *(self._working(name) for name in entry.working),
            *(self._repaired(key) for key in entry.repaired),
            *(self._broken(part) for part in entry.broken),
            *(
                self._flag(k, name)
                for k in ("done", "installed", "found")
                for name in dict(entry)[k]
            ),
            *(self._flag("done", name, is_wanted=False) for name in entry.not_done),
        ]

    def _flag(self, key: str, name: str, *, is_wanted: bool = True) -> Reading:
        is_up = bool(self.game.quantities[self.lowered.numbers[flag(key, name)]])
        label, states = (
            f'"{name.title() if name in figures.ACTIONS else name}"',
            (f"not {key}", key),
        )
        figure = states[is_up] + (", which bars it" if is_up else ", as it must be") * (
            not is_wanted
        )
        return Reading(label, figure, is_up == is_wanted, f"{label} {states[is_wanted]}")

    def _broken(self, part: str) -> Reading:
        is_broken, label = part in self.hub.broken, self.terms.part(part)
        return Reading(label, "broken" if is_broken else "not broken", is_broken, f"{label} broken")

    def _level(self, name: str, low: int | None, high: int | None, seats: list[int]) -> Reading:
        number, is_own = self.lowered.numbers[name], name in (*BY_SEAT, *self.mission.personal)
        levels = [
            board.level(self.game, self.rules, number, seat) for seat in (seats if is_own else [0])
        ]
        holds = all((low is None or low <= n) and (high is None or n <= high) for n in levels)
        now = ", ".join(map(str, levels))
        if high is None:
            figure = f"{now} of {low}"
        else:
            figure = f"now {now}; " + (f"at most {high}" if low is None else f"{low} to {high}")
        return _reading(self.terms.quantity(name), figure, holds)

    def stoppage(self, key: str) -> str:
        """Why a facility is not running, or nothing."""
        number = self.lowered.base.keys.index(key)
        if has(self.game.unraised, number):
            return "not standing"
        return "" if board.is_running(self.game, number) else "shut down"

    def _working(self, name: str) -> Reading:
        key, _, kind = name.partition(".")
        stoppage = self.stoppage(key)
        if kind and stoppage != "not standing":
            stoppage = "broken" * (name in self.hub.broken)
        aim = "working" if kind else "running"
        return _reading(self.terms.part(name), stoppage or aim, not stoppage, aim)

    def _repaired(self, key: str) -> Reading:
        broken = sum(part.partition(".")[0] == key for part in self.hub.broken)
        trouble = self.stoppage(key) or f"{counted(broken, 'part')} broken" * bool(broken)
        return _reading(self.terms.facility(key), trouble or "repaired", not trouble, "repaired")

    def lack(self, task: PawnAction, seat: int, ledger: Ledger, host: int = figures.NONE) -> str:
        """The first condition or cost that an astronaut cannot meet, besides a plan's claims."""
        readings = self.readings(task, [seat])
        for name, amount in task.cost.items():
            number = self.lowered.numbers[name]
            claimed = ledger.set_aside[placing.account_of(self.rules, number, seat)]
            claimed += name in figures.RESOURCES and placing.fee(self.game, host, number)
            left = max(0, board.to_spend(self.game, self.rules, number, seat) - claimed)
            figure = f"{left} of {amount}" + ", with the rest set aside" * bool(claimed)
            readings.append(_reading(self.terms.quantity(name), figure, left >= amount))
        return next((f"needs {each.need}" for each in readings if not each.holds), "")

    def is_spent(self, action: int) -> bool:
        """Whether it has had all its successes, or is an upgrade that is installed."""
        option = self.lowered.options[action]
        if option.installs:
            return option.name in self.hub.upgrades
        return board.uses_left(self.game, self.rules.entries[self.rules.actions[action].entry]) <= 0

    def goals(self) -> Iterator[Goal]:
        mission = self.mission
        for number, goal in enumerate(mission.objectives):
            kind = "Optional" if goal.optional else f"Route {goal.route}" if goal.route else "Goal"
            is_met = has(self.game.objectives_met, number)
            notes = [self._whose(goal), goal.by_sol and f"by sol {goal.by_sol}"]
            notes += ["missed"] * has(self.game.objectives_missed, number)
            readings = [] if is_met and not goal.keep else self.readings(goal, self._seats(goal))
            yield Goal(kind, goal.name, readings, ", ".join(map(str, filter(None, notes))), is_met)
        if not mission.mandatory:
            yield Goal("Goal", f"Stay alive for {counted(mission.sols, 'sol')}", [])
        if mission.threshold is not None:
            broken = self._level("broken_parts", None, mission.threshold, [])
            yield Goal("Goal", "Threshold", [broken])
        for loss in mission.losses:
            yield Goal("Loss", loss.name, self.readings(loss, self._seats(loss)), self._whose(loss))

    def _seats(self, entry: Objective | Loss) -> list[int]:
        seat = self.mission.seat_of(entry.seat)
        if seat in (figures.EACH, figures.ANY):
            return [*range(self.mission.astronauts)]
        return [self.game.first_player if seat == figures.NONE else seat] * (seat != figures.NOBODY)

    def _whose(self, entry: Objective | Loss) -> str:
        return f"for {self.terms.whom(entry.seat)}" if entry.seat else ""

    def deadlines(self) -> Iterator[tuple[str, str]]:
        """Each card whose later effects are still to come, and what is to be expected of it."""
        game = self.game
        for slot in sorted(range(game.follow_up_count), key=lambda n: game.follow_ups[n].due):
            if (due := game.follow_ups[slot].due) > game.sol:
                card, seat = self._card(slot), jobs.struck(game, self.lowered, slot)
                whose = f" for astronaut {seat}" if seat else ""
                answer = f"respond by sol {due - 1}, or " * bool(card.response)
                yield card.name + whose, answer + self.threat(slot)

    def _card(self, slot: int) -> EventOrCard:
        card = self.lowered.labels[self.game.follow_ups[slot].entry].entry
        assert isinstance(card, EventOrCard)
        return card

    def threat(self, slot: int) -> str:
        """What a follow-up will bring, and when."""
        card = self._card(slot)
        chance = f", with a {card.later_chance:.0%} chance" * (card.later_chance < 1)
        effects = self.terms.effects(card.later, card.lasts) or "nothing happens"
        return f"on sol {self.game.follow_ups[slot].due}{chance}: {effects}"

    def obstacles(self) -> Iterator[str]:
        """Changes to productivity for a time, face-up tiles, and tokens that hinder a job."""
        lasting = [self.game.lasting[slot] for slot in range(self.game.lasting_count)]
        for key in self.lowered.base.markers:
            if change := self.game.lasting_productivity[self.lowered.base.keys.index(key)]:
                ends = [each.ends for each in lasting if each.quantity == self.lowered.numbers[key]]
                last = min(ends) - 1 if ends else self.mission.sols
                amount = f"{abs(change)} {'more' if change > 0 else 'less'}"
                yield f"{self.terms.facility(key)} gives {amount} until the end of sol {last}."
        for tile, cost in self.hub.face_up.items():
            yield f"The {tile} is face up, and costs {self.terms.cost(cost) or 'nothing'}."
        for rover, count in blocked_rovers(self.hub.state, self.mission).items():
            yield f"{rover} has {counted(count, 'Blocked token')}."
        if self.game.bay_tokens:
            yield "A Working Bay token makes the first Build 1 pawn dearer."

    def production(self) -> Iterator[tuple[str, int, int]]:
        """The output of each reserve, and the demand for it, as the board now stands."""
        game, rules = self.game, self.rules
        for number, name in enumerate(figures.RESOURCES):
            yield name, board.output(game, rules, number), size(board.supplied(game, rules, number))
        yield "food", board.output(game, rules, figures.FOOD), rules.astronauts * rules.portions

    def skills(self, ledger: Ledger) -> Iterator[SkillCard]:
        for number, skill in enumerate(each for each in self.lowered.options if each.is_skill):
            task, kind = skill.task, (skill.helps or "").title()
            seat = self.mission.seat_of(task.seat)
            helps = {
                Work.REROLL: f"reroll one {kind} die",
                Work.EXTRA_PAWN: f"add a pawn to {kind}",
            }
            gives = helps.get(skill.work) or self.terms.effects(task.effects, task.lasts)
            price, is_used = self.terms.cost(task.cost) or "free", has(ledger.skills, number)
            is_first, lack = skill.work == Work.SKILL, self.lack(task, seat, ledger)
            entry = self.rules.entries[self.rules.actions[self.rules.skills.start + number].entry]
            is_planned = is_used and not has(self.game.skills_used, number)
            is_limited = entry.times_slot != figures.NONE
            left = board.uses_left(self.game, entry) - is_planned if is_limited else None
            yield SkillCard(skill.name, seat, price, gives, is_used, is_first, lack, left)

    def dice(self, action: int, thrown: int = len(figures.DIE_NAMES)) -> str:
        """`Brown dice: success 4/6, wound 4/6, adventure 3/6`."""
        colour = self.rules.actions[action].dice
        names = enumerate(figures.DIE_NAMES[:thrown])
        odds = ", ".join(f"{name} {self.rules.dice[3 * colour + die]}/6" for die, name in names)
        return f"{COLOURS[colour]} {'die' if thrown == 1 else 'dice'}: {odds}"

    def trail_words(self, spaces: Sequence[int], *, has_rover: bool = True) -> list[str]:
        """What the tiles of a trail do, in its order (R5, R6)."""
        tiles = [tile for n in spaces if (tile := self.drafter.map.spaces[n].terrain)]
        words = [
            f"at {tile.name}, {self.terms.effects(tile.passing, tile.lasts)}"
            for tile in tiles
            if tile.passing
        ]
        if rough := sum(tile.rough for tile in tiles) * has_rover:
            odds = f"{self.rules.dice[3 * figures.GREEN + figures.WOUND_DIE]}/6"
            words.append(
                f"a rover risks {counted(rough, 'Blocked token')} ({odds}{' each' * (rough > 1)})"
            )
        return words

    def wilting_price(self) -> dict[str, int]:
        resources = enumerate(figures.RESOURCES)
        return {name: placing.fee(self.game, self.game.farm, n) for n, name in resources}

    def choice_details(self) -> list[str]:
        """The text of the card that waits for a choice, and whom it strikes."""
        task = self.game.pending[self.game.pending_count - 1]
        text = self.lowered.labels[task.entry].entry.text
        return [*filter(None, [text]), f"It falls to {self.terms.astronaut(task.seat)}."]

    def lines(self, ledger: Ledger) -> Iterator[str]:
        """All of it as text, to go under the board at a terminal."""
        yield f"First player: {self.terms.astronaut(self.game.first_player)}"
        made = (f"{name} {output} for {demand}" for name, output, demand in self.production())
        yield f"Output: {', '.join(made)}"
        for skill in self.skills(ledger):
            owner = self.terms.astronaut(skill.seat)
            yield f"Skill of {owner}: {skill.name}, {skill.state}{skill.limit}"
        if done := deeds_done(self.hub.state, self.mission):
            yield f"Done: {', '.join(done)}"
        for name in self.hub.upgrades if self.mission.upgrades else ():
            yield from [f'"{name}" is off.'] * (name not in self.hub.working_upgrades)
        area = self.drafter.map
        yield from (area.words(seen) for seen in area.spaces if seen.space.name in self.hub.map)
        yield from area.whereabouts()
        yield from self.obstacles()
        yield from (f'"{card}": {capitalised(words)}' for card, words in self.deadlines())
        for goal in self.goals():
            notes = [*(f"{each.label}: {each.figure}" for each in goal.readings), goal.note]
            state = "; ".join(filter(None, ["met" * goal.is_met, *notes]))
            yield f"{goal.kind}: {goal.name}" + f" ({state})" * bool(state)
