"""An upper bound on each quantity in any game of a scenario, found by fixed-point iteration.

Actions do not compete for their costs, and each draw counts as every card of its deck. So a level
above the bound is impossible, but one below it may be impossible too.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.entries import (
    Conditional,
    Effects,
    EventOrCard,
    PawnAction,
)
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import permanent_options

# The rules raise these by themselves.
_RULES_RAISE = (*q.RESERVES, *q.TRACKS, *q.ONLY_TESTED, "stress", "tokens")
_ROUNDS_TO_SETTLE = 12
_UNBOUNDED = 1e9


class BestCase:
    def __init__(self, mission: Mission) -> None:
        self._mission = mission
        self._bounds = mission.bounds()
        self._options = list(permanent_options(mission))
        self.totals: dict[str, float] = self._at_first()
        """By quantity, what there is at set-up and all that can be added; by deck, its draws."""
        rounds = 0
        while (more := self._one_more_round()) != self.totals:
            if (rounds := rounds + 1) > _ROUNDS_TO_SETTLE:  # a feedback loop, so no bound
                more = {k: _UNBOUNDED if n != self.totals[k] else n for k, n in more.items()}
            self.totals = {key: max(total, self.totals[key]) for key, total in more.items()}

    def _at_first(self) -> dict[str, float]:
        mission = self._mission
        totals: dict[str, float] = {**mission.opening(), **dict.fromkeys(_RULES_RAISE, _UNBOUNDED)}
        for farm in mission.base.farms:
            totals[of_farm(farm, "plants")] += len(mission.start.seedlings_in(farm))
        totals |= {name: sum(mission.start.by_seat(name)) for name in mission.personal}
        totals["extra_pawns"] = sum(max(0, extra) for extra in mission.start.extra_pawns)
        draws = {**dict.fromkeys(mission.decks, 0.0), **dict.fromkeys(hub.DECKS, _UNBOUNDED)}
        return totals | {_key(deck): n for deck, n in (draws | {"region": 0.0}).items()}

    def _one_more_round(self) -> dict[str, float]:
        gained: dict[str, float] = defaultdict(float)
        for effects, uses in self._happenings():
            for name, amount in effects.amounts.items():
                gained[name] += max(0, amount) * uses
            if effects.draw:
                gained[_key(effects.draw)] += uses
        for option in self._options:
            uses = self._uses(option.task, option.type)
            gained["samples"] += option.cargo * min(uses, self.totals["map_samples"])
            if option.work == Work.PLANT:
                gained[of_farm(option.option or "farm", "plants")] += uses
        first = self._at_first()
        return {k: max(self.totals[k], min(n + gained[k], _UNBOUNDED)) for k, n in first.items()}

    def _happenings(self) -> Iterator[tuple[Effects, float]]:
        """Each set of effects, with the most times that it can happen."""
        mission = self._mission
        for option in self._options:
            yield option.task.effects, self._uses(option.task, option.type)
        yield mission.rules.on_wound_mark, _UNBOUNDED
        for objective in mission.objectives:
            yield objective.effects, self._can_hold(objective)
        for event in mission.events:
            times = min(1 if event.sol else mission.sols, event.times or _UNBOUNDED)
            yield from self._with_follow_ups(event, times)
        for deck, cards in mission.decks.items():
            for card in cards:
                yield from self._with_follow_ups(card, self.draws(deck) * bool(card.copies))

    def _with_follow_ups(self, entry: EventOrCard, times: float) -> Iterator[tuple[Effects, float]]:
        seats = self._mission.astronauts if dict(entry)["seat"] == "each" else 1
        times *= self._can_hold(entry) * seats
        yield from ((effects, times) for effects in (entry.effects, entry.later))
        for part in filter(None, (*entry.choices, entry.response)):
            yield part.effects, times * self._can_hold(part)

    def _can_hold(self, entry: Conditional) -> bool:
        return all(self.totals[name] >= level for name, level in entry.at_least.items())

    def _uses(self, task: PawnAction, kind: str | None) -> float:
        given, bounds = dict(task), self._bounds
        paid_for = (
            (self.totals[name] - bounds[name][0]) / amount
            for name, amount in task.cost.items()
            if amount
        )
        most = min(given["per_sol"] * self._mission.sols, given["times"] or _UNBOUNDED, *paid_for)
        return math.floor(most) * (self._can_hold(task) and self.has_pawns_for(task, kind))

    def draws(self, deck: str) -> float:
        return self.totals[_key(deck)]

    def has_pawns_for(self, task: PawnAction, kind: str | None) -> bool:
        mission = self._mission
        extra = min(self.totals["extra_pawns"], mission.astronauts * limits.PAWNS_EACH)
        pawns = hub.PAWNS_EACH * mission.astronauts + extra + mission.machines
        pawns += any(skill.pawn == kind for skill in mission.skills if skill.pawn)
        rover = 2 if kind == "explore" else int(task.is_outdoors(kind))
        return task.pawns <= pawns + rover or f"extra_{kind}" in self._lowered

    @cached_property
    def _lowered(self) -> set[str]:
        """The quantities that start below 0, or that anything lowers."""
        amounts = [
            self._mission.start.amounts,
            *(e.amounts for _, e in self._mission.all_effects()),
        ]
        return {name for each in amounts for name, amount in each.items() if amount < 0}


def _key(deck: str) -> str:
    return f"draws.{deck}"  # prefixed, so that it cannot clash with a counter's name
