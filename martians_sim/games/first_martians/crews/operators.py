"""A scenario as operators, with conditions and mean effects on variables.

Seats, facilities, parts and farms are spelt out here, so that the planner treats all alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from martians_sim.games.first_martians.crews import context
from martians_sim.games.first_martians.crews.gains import Gain, Gains, merged, scaled
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.sets import facility_of, part_of
from martians_sim.games.first_martians.scenario.lowering import UNLIMITED, Lowered

# Rough pawns for a side effect, by which means are compared before anything has its price.
_HARMS = {q.BROKEN_PARTS: 1.0, q.SHUTDOWN_TILES: 1.0, q.STRESS: 0.25}
_HARMS |= dict.fromkeys(range(q.WOUNDS, q.WOUNDS + hub.SEATS), 1.0)
_SEARCHES = 2  # the most things that exploring is counted on to find in a sol
_STORING = (1, 3, 5)  # the surpluses from which one more unit is stored (P7, P17)


class Term(NamedTuple):
    """The fields of `context.Term`, in its order."""

    way: int
    amount: float
    is_cost: bool = False
    is_undone: bool = False


@dataclass(eq=False)
class Operator:
    """The fields of `context.Operator`, in its order."""

    entry: int
    action: int = hub.NONE
    seat: int = hub.NONE
    delay: int = 0
    per_sol: int = 1
    most: int = UNLIMITED
    first_sol: int = 0
    last_sol: int = context.NEVER
    running: int = 0
    objective: int = 0
    chance: float = 1.0
    harm: float = 0.0
    pawns: float = 0.0
    conditions: list[Term] = field(default_factory=list)
    effects: list[Term] = field(default_factory=list)
    gains: list[Gain] = field(default_factory=list)
    yields: list[Term] = field(default_factory=list)

    @property
    def moves(self) -> dict[int, float]:
        """How far it moves each way. Paying a cost is a means too, where less is wanted."""
        moves = {term.way: term.amount for term in self.effects}
        paid = {t.way ^ 1: t.amount - moves.get(t.way, 0) for t in self.conditions if t.is_cost}
        return {way: amount for way, amount in paid.items() if amount > 0} | moves


class Operators:
    def __init__(self, lowered: Lowered, reader: Gains) -> None:
        self._options, self._reader = lowered.options, reader
        self._rules = rules = lowered.rules.array[0]
        self._entries, self._seats = rules["entries"], range(rules["astronauts"])
        self._unraised = int(lowered.start[0].unraised)
        self.objectives = [self._judged(n) for n in range(*rules["objectives"].item())]
        self.goals = [goal for each in self.objectives for goal in each]
        self.losses = [each for n in range(*rules["losses"].item()) for each in self._judged(n)]
        jobs = [each for n in range(rules["permanent_actions"]) for each in self._action(n)]
        self.jobs = [each[0] for each in jobs]
        """Each action for each leader and alternative, apart from any cards that it draws."""
        self.actions = [operator for each in jobs for operator in each]
        self.searches = (
            list(self._searching(len(lowered.mission.tiles))) if rules["has_map"] else []
        )
        self.expected = list(self._expected_events())
        own = (*self.actions, *self.expected, *self.goals)
        parts = {term.way // 2 - context.BROKEN for each in own for term in each.conditions}
        mending = [each for part in sorted(parts) if part >= 0 for each in self._mending(part)]
        self.means = [*own, *self.searches, *mending, *self._storing()]
        self.means_of = defaultdict[int, list[Operator]](list)
        for each in self.means:
            for way in each.moves:
                self.means_of[way].append(each)

    def is_personal(self, number: int) -> bool:
        """Whether it matters who leads an action."""
        entry = self._rules["actions"][number]["entry"]
        moves = (*self._reader.of_entry[entry], *self._reader.costs_of[entry])
        strikes = any(g.by_seat and g.seat == hub.NONE and g.chance > 0.5 for g in moves)
        return strikes or self._reads_a_seat(entry) or self._entries[entry]["seat"] >= 0

    def _reads_a_seat(self, entry: int) -> bool:
        rows = (row for each in (entry, *self._any_of(entry)) for row in self._bounds(each))
        return any(self._reader.gain(row[0], 0).by_seat for row in rows)

    def _any_of(self, entry: int) -> range:
        return range(*self._entries[entry]["any_of"].item())

    def _each_within(
        self, operator: Operator, entry: int, seats: Sequence[int] = ()
    ) -> list[Operator]:
        """With an entry's conditions as well, once for each of its alternatives."""
        shared = self._within(operator, entry, seats)
        return [self._within(shared, each, seats) for each in self._any_of(entry)] or [shared]

    def _bounds(self, entry: int) -> list[tuple[int, int, int]]:
        return [*self._rules["bounds"][slice(*self._entries[entry]["bounds"].item())].tolist()]

    def _within(self, operator: Operator, entry: int, seats: Sequence[int] = ()) -> Operator:
        """With an entry's conditions as well, which must hold for its seat or for all of these."""
        row, terms = self._entries[entry], list(operator.conditions)
        first, last, seats = operator.first_sol, operator.last_sol, seats or [max(0, operator.seat)]
        for quantity, low, high in self._bounds(entry):
            if quantity == q.SOL:
                first, last = max(first, low), min(last, high)
                continue
            gain = self._reader.gain(quantity, 0)
            for variable in (gain.variable + seat for seat in (seats if gain.by_seat else [0])):
                both = Term(2 * variable, low), Term(2 * variable + 1, -high)
                terms += [term for term in both if term.amount > -UNLIMITED]
        for key, direction, level in (("needs_parts", 1, 0), ("needs_broken", 0, 1)):
            for kind, owners in enumerate(row[key]["of_kind"].tolist()):
                parts = (part_of(n, kind) for n in range(owners.bit_length()) if owners >> n & 1)
                terms += [Term(2 * (context.BROKEN + part) + direction, level) for part in parts]
        running = operator.running | int(row["needs_running"])
        return replace(operator, conditions=terms, first_sol=first, last_sol=last, running=running)

    def _doing(self, operator: Operator, gains: Iterable[Gain]) -> Operator:
        changes = self._reader.changes(gains, operator.seat)
        effects = [Term(2 * variable + (by < 0), abs(by)) for variable, by in changes.items()]
        harm = sum(_HARMS.get(variable, 0) * max(0, by) for variable, by in changes.items())
        undone = {effect.way ^ 1 for effect in effects}
        terms = [term._replace(is_undone=term.way in undone) for term in operator.conditions]
        return replace(operator, conditions=terms, effects=effects, harm=harm)

    def _standing(self, facility: int) -> list[Term]:
        if facility == hub.NONE or not self._unraised >> facility & 1:
            return []
        return [Term(2 * int(self._rules["facilities"][facility]["standing"]), 1)]

    def _judged(self, entry: int) -> list[Operator]:
        """An objective or a loss, once for each seat that could meet it."""
        row, number = self._entries[entry], int(entry - self._rules["objectives"]["start"])
        plain, whom = Operator(entry, delay=-1, most=1, objective=1 << number), int(row["seat"])
        if entry >= self._rules["losses"]["start"]:
            plain.objective = 0
        elif row["sol"] and not row["keep"]:
            plain.last_sol = int(row["sol"])
        if whom == hub.EACH or not (whom >= 0 or self._reads_a_seat(entry)):
            found = self._each_within(plain, entry, self._seats)
        else:
            seats = [whom] if whom >= 0 else self._seats
            found = [
                o for seat in seats for o in self._each_within(replace(plain, seat=seat), entry)
            ]
        gains = self._reader.of_entry[entry]
        return [self._doing(each, gains) for each in found if whom != hub.NOBODY]

    def _action(self, number: int) -> Iterator[list[Operator]]:
        """For each leader, if that matters: the action, and again for each card with conditions."""
        action, seats = self._rules["actions"][number], [hub.NONE]
        entry, improves = int(action["entry"]), int(action["improves"])
        gains, costs = list(self._reader.of_entry[entry]), list(self._reader.costs_of[entry])
        plain = Operator(entry, number, per_sol=int(action["per_sol"]))
        if action["hosts"] and not action["hosts"] & ~self._unraised:
            plain.conditions += self._standing(int(action["facility"]))
        owner = hub.NONE if improves == hub.NONE else int(self._rules["traits"][improves]["owner"])
        plain.conditions += self._standing(owner)
        if action["work"] == Work.PLAIN and action["travels"]:
            plain.conditions.append(Term(2 * (context.ON_MAP + int(action["seeks"])), 1))
        for bit, (flag, facility) in enumerate(self._rules["upgrades"].tolist()):
            if action["upgrades"] >> bit & 1:
                plain.conditions.append(Term(2 * flag, 1))
                plain.running |= 0 if facility == hub.NONE else 1 << facility
        if action["work"] == Work.PLANT:
            plain.delay = hub.GROWTH_SLOTS
            gains.append(Gain(improves, amount=1))
            costs.append(Gain(context.ROOM + owner, amount=-1))
        if self.is_personal(number):
            whom, leads = int(self._entries[entry]["seat"]), int(self._rules["machines"]) + 2
            seats = [whom] if whom >= 0 else list(self._seats)
            plain.per_sol = min(plain.per_sol, leads) if action["pawns"] else plain.per_sol
        by_gate = {hub.NONE: [], **{gain.gate: list[Gain]() for gain in gains}}
        for gain in gains:
            by_gate[gain.gate].append(gain)
        for led in (
            o for seat in seats for o in self._each_within(replace(plain, seat=seat), entry)
        ):
            for cost in costs:
                variable = cost.variable + max(0, led.seat) * cost.by_seat
                led.conditions = [*led.conditions, Term(2 * variable, -cost.amount, is_cost=True)]
            yield [
                self._doing(gated, by_gate[gate])
                for gate in sorted(by_gate)
                for gated in ([led] if gate == hub.NONE else self._each_within(led, gate))
            ]

    def _searching(self, tiles: int) -> Iterator[Operator]:
        """For all that tiles can give: exploring until one unit of it is found."""
        entries = self._rules["terrains"]["entry"][: 1 + tiles]
        by_tile = [self._doing(Operator(0), self._reader.of_entry[each]).moves for each in entries]
        lying = (
            2 * (context.ON_MAP + int(action["seeks"]))
            for action in self._rules["actions"][: len(self._options)]
            if action["seeks"] != hub.NONE
        )
        ways = sorted({*lying, *(way for moves in by_tile for way in moves)})
        for explore in (o for o in self.jobs if self._options[o.action].work == Work.EXPLORE):
            for way in ways:
                yields = [Term(way, moves.get(way, 0)) for moves in by_tile]
                per_sol = min(explore.per_sol, _SEARCHES)
                yield replace(explore, per_sol=per_sol, effects=[Term(way, 1)], yields=yields)

    def _expected_events(self) -> Iterator[Operator]:
        """Events and unbidden cards with conditions. They count as used in the sol before."""
        events = range(*self._rules["events"].item())
        chances = {entry: float(self._entries[entry]["chance"]) for entry in events}
        for deck, draws in self._reader.unbidden.items():
            chances |= {entry: draws * share for entry, share in self._reader.cards(deck).items()}
        for entry in filter(self._reader.has_conditions, chances):
            seats = self._reader.seats(entry)
            if hub.NONE in seats and self._reads_a_seat(entry):
                seats = dict.fromkeys(self._seats, 1 / len(self._seats))
            gains = merged(self._reader.whole(entry))
            for (seat, share), sol in product(seats.items(), self._reader.dates(entry)):
                plain = Operator(entry, seat=seat, chance=chances[entry] * share, gains=gains)
                plain = replace(plain, first_sol=sol, last_sol=sol, most=1) if sol else plain
                for each in self._each_within(plain, entry):
                    event = self._doing(each, scaled(gains, each.chance))
                    yield replace(event, first_sol=event.first_sol - 1, last_sol=event.last_sol - 1)

    def _mending(self, part: int) -> Iterator[Operator]:
        """Repairing and stripping, for a part that some condition names."""
        for each in self.actions:
            if (work := self._options[each.action].work) in (Work.REPAIR, Work.STRIP):
                mend = replace(each, most=1, running=1 << facility_of(part))
                mend.conditions = [*each.conditions, *self._standing(facility_of(part))]
                mend.effects = [*each.effects, Term(2 * (context.BROKEN + part) + 1, 1)]
                mend.harm += _HARMS[q.BROKEN_PARTS] * (work == Work.STRIP)
                yield mend

    def _storing(self) -> Iterator[Operator]:
        for reserve in range(3):
            for surplus in _STORING:
                spare, stored = Term(2 * (context.SURPLUS + reserve), surplus), Term(2 * reserve, 1)
                yield Operator(int(self._rules["blank"]), conditions=[spare], effects=[stored])
