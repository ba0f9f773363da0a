"""What depends on what among a scenario's operators: the causal graph of its variables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from martians_sim.games.first_martians.crews.operators import Operator, Operators
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.lowering import Lowered


class Dependencies:
    def __init__(self, lowered: Lowered, operators: Operators) -> None:
        options, mandatory = lowered.options, int(lowered.rules[0].mandatory)
        self._inputs = {
            way: [*dict.fromkeys(term.way for each in means for term in each.conditions)]
            for way, means in operators.means_of.items()
        }
        goals = [goal for goal in operators.goals if goal.objective & mandatory]
        self.prospects = [
            each
            for each in reversed(operators.jobs)
            if each.conditions
            and (
                options[each.action].work in (Work.PLAIN, Work.PLANT)
                or options[each.action].upgrades
            )
        ]
        self.prospects += [each for each in operators.goals if each.effects and each not in goals]
        """Actions and optional objectives that may be shut."""

        roots = [way ^ 1 for way in _conditions(operators.losses)]
        roots += [2 * q.BROKEN_PARTS + 1] * (lowered.mission.threshold is not None)
        roots += _conditions(goals)
        self.to_win = _postorder(roots, self._inputs)
        """The ways that the win can need."""
        others = _conditions([*operators.expected, *self.prospects])
        others += [way ^ 1 for way in _conditions(operators.expected)]
        others += [2 * lowered.numbers[name] for name in lowered.mission.possible_aims]
        self.ways = _postorder([*others, *roots], self._inputs)[::-1]
        """All that can be needed, each before those that its means need."""

        never = {2 * lowered.numbers[name] + 1 for name in lowered.mission.flags}  # flags only rise
        self.counters = [
            way for way in self.to_win if q.COUNTER <= way // 2 < q.WOUNDS and way not in never
        ]
        edges = {way: {*self._inputs.get(way, ())} & {*self.counters} for way in self.counters}
        place = {way: place for place, way in enumerate(_postorder(edges, edges))}
        self.has_cycle = any(place[each] > place[way] for way in edges for each in edges[way])
        """Whether the win needs one counter for another, which needs it in turn."""

        names = {each.name for each in lowered.mission.actions} | {
            each.name for each in lowered.mission.upgrades
        }
        self.own = [n for n, o in enumerate(options) if o.name in names and o.work == Work.PLAIN]
        means = {(m.action, m.seat) for way in self.to_win for m in operators.means_of[way]}
        self.orders = sorted(order for order in means if order[0] in self.own)
        """The mission's own actions that lead to the win, each with who may lead it."""


def harms_first(expected: list[Operator]) -> list[Operator]:
    """An event that only brings on another is worth what that one is, so it is weighed later."""
    moves = defaultdict[int, list[int]](list)
    for event in expected:
        for way in _conditions([event]):
            moves[way // 2] += [effect.way // 2 for effect in event.effects]
    rank = {variable: place for place, variable in enumerate(_postorder([*moves], moves))}
    return sorted(expected, key=lambda o: max([0, *(rank.get(t.way // 2, 0) for t in o.effects)]))


def _conditions(operators: Iterable[Operator]) -> list[int]:
    return [term.way for each in operators for term in each.conditions]


def _postorder(roots: Iterable[int], edges: Mapping[int, Iterable[int]]) -> list[int]:
    """All that can be reached from the roots, each after what it leads to, except round a cycle."""
    seen, order = set[int](), []

    def visit(nodes: Iterable[int]) -> None:
        for node in nodes:
            if node not in seen:
                seen.add(node)
                visit(edges.get(node, ()))
                order.append(node)

    visit(roots)
    return order
