"""Reading a scenario once, before any game, into the planner's tables.

This is all that a planning crew knows beyond the board. It holds nothing hidden.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.records import Records, dtype_of
from martians_sim.errors import Place, ScenarioError
from martians_sim.games.first_martians.crews import context, weights
from martians_sim.games.first_martians.crews.context import Context
from martians_sim.games.first_martians.crews.dependencies import Dependencies, harms_first
from martians_sim.games.first_martians.crews.gains import (
    DIP_SOLS,
    NAMING,
    Gain,
    Gains,
    merged,
    scaled,
)
from martians_sim.games.first_martians.crews.operators import Operator, Operators, Term
from martians_sim.games.first_martians.crews.playbook import Advice, Playbook, Title
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import UNLIMITED, Lowered

_ORDINARY = 75  # operators, with each ten terms or gains as one more
_HEALING_PAWNS = 0.6  # of an astronaut's two, that healing can have in a sol
_SELDOM = 0.2  # a chance: what is rarer changes no other job's worth by much
_SOLS = limits.SOLS + 2


class Policies(NamedTuple):
    """Playbooks as arrays, for compiled code."""

    factors: NDArray[np.float64]
    """By playbook and weight."""
    advice: NDArray[np.float64]
    """By playbook, action and field of `Advice`."""
    routes: NDArray[np.int64]
    """By playbook."""
    foresight: bool = True
    ahead: Sequence[tuple[int, Sequence[tuple[int, float, bool]]]] = ()
    """In a campaign, by playbook or for all: the earliest win, and rows of `context.Carried`."""


class Domain:
    def __init__(self, lowered: Lowered, base: Mapping[str, float] | None = None) -> None:
        """`base` stands in for the fitted weights, while those are being fitted."""
        self.lowered = lowered
        self.titles = [Title.of(option) for option in lowered.options]
        self.solver: Any = None
        """Where `planning.py` keeps this scenario's solver."""
        self.later_share: Callable[[Records[Game]], NDArray[np.float64]] | None = None
        """In a campaign: for each ended game, how much of a win's worth is left for the rest."""
        self._base = np.array([*(base or weights.fitted()).values()])
        self._rules = lowered.rules.array[0]
        self._entries = self._rules["entries"]
        self._actions = self._rules["actions"][: len(lowered.options)]
        self.gains = Gains(lowered)
        self.operators = Operators(lowered, self.gains)
        self.needs = Dependencies(lowered, self.operators)
        self._reach = cache(self._work_out_reach)
        # Only the filled part of each table is kept, since a context is large and mostly empty.
        self._variables = Records.zeros(context.Variable, context.VARIABLES).array
        self._ways = Records.zeros(context.Way, 2 * context.VARIABLES).array
        self._tables = defaultdict[str, Any](list)
        self._fields: dict[str, Any] = {"track_rise": self.gains.track_rise}
        self._read_gains()
        self._read_operators()
        self._read_variables()
        self._read_actions()
        self._read_hazards()
        self._read_map()
        self._filled = {name: self._packed(name, rows) for name, rows in self._tables.items()}

    @property
    def bulk(self) -> float:
        """Roughly how many times longer a sol takes to plan than one of an ordinary mission."""
        sizes = self._tables
        things = len(sizes["operators"]) + (len(sizes["terms"]) + len(sizes["gains"])) / 10
        asks_twice = any(option.work == Work.SKILL for option in self.lowered.options)
        return max(1.0, things / _ORDINARY) * (1.5 if asks_twice else 1)

    def policies(self, *playbooks: Playbook) -> Policies:
        factors = np.ones((len(playbooks), len(weights.NAMES)))
        for row, playbook in zip(factors, playbooks, strict=True):
            row[[*map(weights.NAMES.index, playbook.habits)]] = [*playbook.habits.values()]
        advice = [[playbook.on(title) for title in self.titles] for playbook in playbooks]
        shape = (len(playbooks), len(self.titles), len(Advice._fields))
        numbers = {name: number for number, name in enumerate(self.lowered.mission.routes)}
        routes = np.array([numbers.get(playbook.route, hub.NONE) for playbook in playbooks])
        figures = np.array(advice, float).reshape(shape)
        ahead = [(each.earliest_win, self._carried(each)) for each in playbooks]
        return Policies(factors, figures, routes, playbooks[0].foresight, ahead)

    def _carried(self, playbook: Playbook) -> list[tuple[int, float, bool]]:
        lowered, seats = self.lowered, self.lowered.mission.astronauts
        return [
            (lowered.numbers[name] + seat, worth, name in playbook.aims)
            for name, worth in playbook.carried.items()
            if name in lowered.numbers
            for seat in range(seats if name in lowered.personal else 1)
        ][: context.CARRIED]

    def context(self) -> Records[Context]:
        """Fresh scratch space with the tables filled in, as yet without playbooks."""
        contexts = Records.zeros(Context)
        contexts.array[0]["variables"], contexts.array[0]["ways"] = self._variables, self._ways
        domain = contexts.array[0]["domain"]
        for name, value in self._fields.items():
            domain[name] = value
        for name, rows in self._filled.items():
            domain[name][: len(rows)] = rows
        return contexts

    def set_policies(self, contexts: Records[Context], policies: Policies, first: int) -> None:
        filled = contexts.array[0]["policies"][first : first + len(policies.factors)]
        filled["foresight"], filled["route"] = policies.foresight, policies.routes
        filled["figures"] = policies.factors * self._base
        for number, name in enumerate(Advice._fields):
            filled["advice"][name][:, : len(self.titles)] = policies.advice[:, :, number]
        for number, (earliest_win, carried) in enumerate(policies.ahead):
            rows = filled[number : None if len(policies.ahead) == 1 else number + 1]
            rows["earliest_win"], rows["carried_count"] = earliest_win, len(carried)
            if carried:
                rows["carried"][:, : len(carried)] = np.array(carried, rows["carried"].dtype)
        reaches = [self._reach(tuple(barred)) for barred in policies.advice[:, :, 0].tolist()]
        filled["used"], filled["healing"] = zip(*reaches, strict=True)

    def _packed(self, name: str, rows: list[Any]) -> NDArray[Any]:
        table = dtype_of(context.DomainTables)[name]
        if len(rows) > table.shape[0]:
            words = f"it has more than the {table.shape[0]:,} {name} that the crews can weigh."
            raise ScenarioError.at(Place(self.lowered.mission.name), words)
        return np.array(rows, table.base)

    def _append(self, table: str, rows: Iterable[Any]) -> tuple[int, int]:
        start = len(self._tables[table])
        self._tables[table] += rows
        return start, len(self._tables[table])

    def _read_gains(self) -> None:
        """An entry's costs follow its gains, so that one span holds both."""
        reader, decks = self.gains, range(len(self.lowered.decks))
        lists: dict[str, list[tuple[list[Gain], list[Gain]]]] = {
            "card_of": [(merged(reader.roughly(reader.of_card(deck))), []) for deck in decks],
            "later_of": [(reader.later(entry), []) for entry in range(len(reader.of_entry))],
            "gains_of": [*zip(reader.of_entry, reader.costs_of, strict=True)],
            "expected": [(event.gains, []) for event in self.operators.expected],
        }
        pairs = {name: [(tuple(g), tuple(c)) for g, c in each] for name, each in lists.items()}
        distinct = dict.fromkeys(pair for each in pairs.values() for pair in each)
        most = longest = max(len(gains) for gains, _ in distinct)
        while sum(min(len(gains), most) + len(costs) for gains, costs in distinct) > context.GAINS:
            most = most * 3 // 4
        if most < longest:
            notice = "The cards of %s can do so much that the crews weigh only the %d likeliest "
            notice += "results of each draw. They may play it worse than people would."
            logging.getLogger(__name__).warning(notice, self.lowered.mission.name, most)
        spans = {pair: (self._gains(pair[0][:most]), self._gains(pair[1])) for pair in distinct}
        self._tables |= {name: [spans[pair][0] for pair in each] for name, each in pairs.items()}
        self._tables["costs_of"] = [spans[pair][1] for pair in pairs["gains_of"]]
        self._tables["all_of"] = [(spans[p][0][0], spans[p][1][1]) for p in pairs["gains_of"]]

    def _gains(self, gains: Iterable[Gain]) -> tuple[int, int]:
        def is_plain(gain: Gain) -> bool:
            is_special = (
                gain.variable in (q.WOUNDS, *NAMING, *self.gains.feeds)
                or gain.is_chosen
                or gain.sets
            )
            return not (is_special or gain.lasts) and gain.gate == gain.seat == hub.NONE

        return self._append("gains", [(*gain[:5], is_plain(gain), *gain[5:]) for gain in gains])

    def _read_operators(self) -> None:
        operators, needs = self.operators, self.needs
        numbers = {each: n for n, each in enumerate((*operators.means, *operators.losses))}
        gains = dict(zip(operators.expected, self._tables.pop("expected"), strict=True))
        for each in numbers:
            *figures, conditions, effects, _, yields = vars(each).values()
            terms = self._append("terms", conditions), self._append("terms", effects)
            spans = gains.get(each, (0, 0)), self._append("terms", yields)
            self._tables["operators"].append((*figures, *terms, *spans))
        for way in needs.ways:
            rows = [(numbers[each], *_reach(each, way)) for each in operators.means_of[way]]
            self._ways[way]["means"] = self._append("means", rows)

        def listed(some: Iterable[Operator]) -> tuple[int, int]:
            return self._append("lists", map(numbers.get, some))

        self._tables["objectives"] = [*map(listed, operators.objectives)]
        self._fields |= {
            "ways": self._append("lists", needs.ways),
            "has_cycle": needs.has_cycle,
            "expected": listed(harms_first(operators.expected)),
            "prospects": listed(needs.prospects),
            "losses": listed(operators.losses),
            "searches": listed(o for o in operators.searches if o.effects[0].way in needs.ways),
        }

    def _read_variables(self) -> None:
        variables, rules = self._variables, self._rules
        variables["lowest"], variables["highest"] = -UNLIMITED, UNLIMITED
        variables["lowest"][context.ON_MAP :], variables["highest"][context.BROKEN :] = 0, 1
        for bound in ("lowest", "highest"):
            variables[bound][: q.COUNT] = rules[bound]
            variables[bound][context.TOKENS : context.EXTRA_PAWNS] = rules[bound][q.TOKENS]
            variables[bound][context.EXTRA_PAWNS : context.SURPLUS] = rules[bound][q.EXTRA_PAWNS]
        for term in (term for loss in self.operators.losses for term in loss.conditions):
            if not term.way % 2:  # which job comes first is not known, so none stops at the top
                variables[term.way // 2]["highest"] = UNLIMITED
        for variable, fed in self.gains.feeds.items():
            variables[variable]["feeds"] = self._append("terms", [Term(2 * n, fed[n]) for n in fed])
        in_use = {
            *range(q.COUNTER),
            *range(q.WOUNDS, q.COUNT),
            *range(context.TOKENS, context.ON_MAP),
        }
        in_use |= {*np.flatnonzero(rules["lowest"] < rules["highest"]).tolist()}
        in_use |= {term.way // 2 for term in self._tables["terms"]}
        self._fields["variables"] = self._append("lists", sorted(in_use))

    def _read_actions(self) -> None:
        gains, options, works = self.gains, self.lowered.options, self._actions["work"]
        rises, falls = moves = np.zeros((2, len(options), context.VARIABLES), np.float32)
        for number, entry in enumerate(self._actions["entry"]):
            for gain in (*gains.of_entry[entry], *gains.costs_of[entry]):
                for variable, by in gains.changes([gain] * (gain.chance > _SELDOM)).items():
                    moves[int(by < 0), number, variable] = 1
        may_rise = rises @ falls.T + falls @ rises.T > 0
        opens = np.isin(works, (Work.REPAIR, Work.STRIP, Work.RESTART))
        opens |= rises[:, context.SURPLUS : context.ON_MAP].any(axis=1)
        may_rise |= np.outer(opens, np.isin(works, (Work.RESTART, Work.UNBLOCK)))
        may_fall = rises @ rises.T + falls @ falls.T + np.eye(len(options)) > 0
        unused = (0, 0), (0, limits.ACTIONS - len(options))
        self._tables["affects"] = np.pad(np.where(may_rise, 2, may_fall), unused).ravel()
        self._tables["is_personal"] = [*map(self.operators.is_personal, range(len(options)))]
        plain = {self.titles[n]: n for n, option in enumerate(options) if not option.upgrades}
        self._tables["unedited"] = [
            plain.get(title, hub.NONE) if option.upgrades else hub.NONE
            for title, option in zip(self.titles, options, strict=True)
        ]
        self._fields["own_hosts"] = np.bitwise_or.reduce(self._actions["hosts"][self.needs.own])
        self._fields["has_free_job"] = any(not (o.task.pawns or o.is_skill) for o in options)

        ordered = np.isin(range(len(options)), [action for action, _ in self.needs.orders])
        self._tables["is_ordered"], moved = ordered, np.flatnonzero(moves[:, ordered].any((0, 1)))
        prices = {*range(q.EXTRA_PRICE, q.COUNTER), *range(context.EXTRA_PAWNS, context.SURPLUS)}
        relevant = {way // 2 for way in self.needs.to_win} | (prices & {*moved.tolist()})
        self._fields["relevant"] = self._append("lists", sorted(relevant))
        self._fields["last_date"] = self._last_date(relevant)

    def _read_map(self) -> None:
        travelling = np.flatnonzero(self._actions["travels"])
        sought = {*self._actions["seeks"][travelling].tolist()} - {hub.NONE}
        self._fields["travelling"] = self._append("lists", travelling.tolist())
        self._fields["sought"] = self._append("lists", sorted(sought)) if sought else (0, 0)
        for entry in self._rules["terrains"]["passing"][: 1 + len(self.lowered.mission.tiles)]:
            gains = [] if entry == hub.NONE else self.gains.of_entry[entry]
            own = (gain for gain in gains if gain.seat == hub.NONE and gain.chance == 1)
            self._tables["terrain_wounds"].append(
                max(0, self.gains.changes(own, 0).get(q.WOUNDS, 0))
            )

    def _last_date(self, relevant: set[int]) -> int:
        """The last sol whose number matters. With delayed effects or growth, every sol's does."""
        labels, operators = self.lowered.labels, (*self.operators.means, *self.operators.losses)
        slow = np.flatnonzero(self._entries["delay"] | self._entries["lasts"])
        kinds = {labels[entry].kind for entry in slow}
        grows = any(context.ROOM <= variable < context.BROKEN for variable in relevant)
        if grows or kinds & {"events", "actions"} or not self._rules["mandatory"]:
            return limits.SOLS
        dates = [sol for each in operators for sol in (each.first_sol, each.last_sol)]
        dates += [sol for event in self.lowered.mission.events for sol in event.sols]
        return 1 + max(int(self._entries["sol"].max()), *(d for d in dates if d <= limits.SOLS))

    def _work_out_reach(self, barred: Sequence[float]) -> tuple[int, float]:
        """The facilities that a playbook uses, and the healing that it leaves open."""
        used, healing = 0, 0.0
        for number in np.flatnonzero(np.logical_not(barred)):
            action, task = self._actions[number], self.lowered.options[number].task
            used |= int(action["hosts"])
            is_later = action["work"] == Work.RESPOND or action["upgrades"]
            if not (is_later or task.cost or dict(task)["times"]):
                changes = self.gains.changes(self.gains.of_entry[action["entry"]], 0)
                wounds = changes.get(q.WOUNDS, 0)
                each = action["per_sol"] / self.lowered.mission.astronauts
                healing = max(healing, -wounds * min(each, _HEALING_PAWNS / max(1, task.pawns)))
        return used, healing

    def _read_hazards(self) -> None:
        """What the decks and events do by themselves, and when output will dip."""
        reader, by_sol = self.gains, defaultdict[int, list[Gain]](list)  # 0 is any sol
        for deck, draws in reader.unbidden.items():
            by_sol[0] += scaled(reader.of_card(deck), draws)
        for number in range(*self._rules["events"].item()):
            if not reader.has_conditions(number):
                gains = scaled(reader.whole(number), self._entries[number]["chance"])
                for sol in reader.dates(number):
                    by_sol[sol] += reader.struck(number, gains)
        self.drifting = {*reader.changes(gain for gain in by_sol[0] if gain.chance < 1)}
        """The variables that chance moves."""
        entries = self._actions["entry"][self.needs.own]
        drawn = (*by_sol[0], *(gain for entry in entries for gain in reader.of_entry[entry]))
        self._fields["choices"] = self._gains(g for g in drawn if g.variable == context.CHOICE)

        dated, dips = np.zeros((context.VARIABLES, _SOLS)), np.zeros((2, context.DIPS, _SOLS))
        for sol, gains in by_sol.items():
            sure, depths = [gain for gain in gains if gain.gate == hub.NONE], [0, 0]
            for variable, change in reader.changes(sure).items():
                dated[variable, sol:] += change * bool(sol)
                self._variables[variable]["drift"] += change * (not sol)
            for gain, resource in product(reader.roughly(sure), (hub.OXYGEN, hub.ENERGY)):
                once = reader.changes([gain._replace(lasts=0, chance=1)])
                depth, lasts = (
                    round(-once.get(context.SURPLUS + resource, 0)),
                    gain.lasts or DIP_SOLS,
                )
                if depth > 0 and sol:  # those of one date add up
                    dips[resource, depths[resource] :][:depth, sol : sol + lasts] += gain.chance
                    depths[resource] += depth
                elif depth > 0:
                    dips[resource, :depth, 1:] += gain.chance * lasts
        moved = np.flatnonzero(dated.any(axis=1))
        self._variables["schedule"][moved] = _SOLS * np.arange(1, len(moved) + 1)
        self._tables["schedules"] = np.ravel([np.zeros(_SOLS), *dated[moved]])
        self._tables["dips"] = np.minimum(dips, 1).cumsum(axis=2).ravel()


def _reach(operator: Operator, way: int) -> tuple[float, float, float]:
    """How far an operator moves a variable one way, and between which levels it is open."""
    bounds = {term.way: term.amount for term in operator.conditions if not term.is_cost}
    return operator.moves[way], bounds.get(way, -UNLIMITED), -bounds.get(way ^ 1, -UNLIMITED)
