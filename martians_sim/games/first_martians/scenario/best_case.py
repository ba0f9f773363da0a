"""An upper bound on each quantity in any game of a scenario, found by fixed-point iteration.

Actions do not compete for their costs, and each draw counts as every card of its deck. So a level
above the bound is impossible, but one below it may be impossible too.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions, flag
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import EventOrCard, PawnAction
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import Option, permanent_options

# The rules raise these by themselves.
_RULES_RAISE = (*q.RESERVES, *q.TRACKS, *q.ONLY_TESTED, "stress", "tokens")
_ROUNDS_TO_SETTLE = 12
_UNBOUNDED = 1e9


class BestCase:
    def __init__(self, mission: Mission, carried: Mapping[str, float] | None = None) -> None:
        """`carried` is the most of each total that earlier missions of a campaign can leave."""
        self._mission, self._carried = mission, carried or {}
        self.inherits_tiles = bool(self._carried.get("explored"))
        """Whether earlier missions may have explored the map."""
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
        totals |= {_lying(kind): 0 for kind in mission.sample_kinds[1:]}
        totals |= {
            name: max(most, totals[name]) for name, most in self._carried.items() if name in totals
        }
        return totals | {_key(deck): n for deck, n in (draws | {"region": 0.0}).items()}

    def _one_more_round(self) -> dict[str, float]:
        gained: dict[str, float] = defaultdict(float)
        for effects, uses in self._happenings():
            rises = ((name, to - self._bounds[name][0]) for name, to in effects.set_.items())
            for name, amount in (*effects.amounts.items(), *rises):
                gained[name] += max(0, amount) * uses
            if effects.draw:
                gained[_key(effects.draw)] += uses
        for name, times in self._flags():
            gained[name] += bool(times)
        for tile, times in self._tiles():
            for kind, count in tile.samples.items():
                gained[_lying(kind)] += count * times
                gained["map_samples"] += count * times * (kind != PLAIN_SAMPLES)
        for option in self._options:
            uses, kind = self._uses(option), option.option or PLAIN_SAMPLES
            if option.work == Work.GATHER:
                gained[kind] += option.cargo * min(uses, self.totals[_lying(kind)])
            if option.work == Work.PLANT:
                gained[of_farm(option.option or "farm", "plants")] += uses
        first = self._at_first()
        return {k: max(self.totals[k], min(n + gained[k], _UNBOUNDED)) for k, n in first.items()}

    def _happenings(self) -> Iterator[tuple[Effects, float]]:
        """Each set of effects, with the most times that it can happen."""
        mission = self._mission
        for option in self._options:
            yield from self._with_outcomes(option.task, self._uses(option))
        for upgrade in mission.upgrades:
            yield (
                upgrade.each_sol,
                mission.sols * bool(self.totals[flag("installed", upgrade.name)]),
            )
        for tile, times in self._tiles():
            yield from self._with_follow_ups(tile, times)
            yield tile.passing, _UNBOUNDED * bool(times)
        yield mission.rules.on_wound_mark, _UNBOUNDED
        for objective in mission.objectives:
            yield objective.effects, self.can_hold(objective)
        for entry, times in self._events_and_cards():
            yield from self._with_follow_ups(entry, times)

    def _events_and_cards(self) -> Iterator[tuple[EventOrCard, float]]:
        mission = self._mission
        for event in mission.events:
            yield event, min(len(event.sols) or mission.sols, event.times or _UNBOUNDED)
        for deck, cards in mission.decks.items():
            if deck not in mission.stacks:
                yield from ((card, self.draws(deck) * bool(card.copies)) for card in cards)

    def _tiles(self) -> Iterator[tuple[Tile, float]]:
        explores = any(self._uses(each) for each in self._options if each.work == Work.EXPLORE)
        explores |= self.inherits_tiles
        for tile in self._mission.tiles:
            yield tile, tile.copies * (explores or getattr(tile, "explored", False))

    def _flags(self) -> Iterator[tuple[str, float]]:
        for option in self._options:
            yield flag("installed" if option.installs else "done", option.name), self._uses(option)
        for entry, times in self._events_and_cards():
            yield flag("done", entry.name), times * self.can_hold(entry)
        for objective in self._mission.objectives:
            yield flag("done", objective.name), self.can_hold(objective)
        yield from ((flag("found", tile.name), times) for tile, times in self._tiles())

    def _with_outcomes(self, task: PawnAction, times: float) -> Iterator[tuple[Effects, float]]:
        yield from ((task.effects, times), (task.on_failure, _UNBOUNDED * bool(times)))
        yield from ((choice.effects, times * self.can_hold(choice)) for choice in task.choices)

    def _with_follow_ups(self, entry: EventOrCard, times: float) -> Iterator[tuple[Effects, float]]:
        seats = self._mission.astronauts if dict(entry)["seat"] == "each" else 1
        times *= self.can_hold(entry) * seats
        yield from ((effects, times) for effects in (entry.effects, entry.later))
        yield from ((choice.effects, times * self.can_hold(choice)) for choice in entry.choices)
        if entry.response:
            yield from self._with_outcomes(entry.response, times * self.can_hold(entry.response))

    def can_hold(self, entry: Conditions) -> bool:
        alternatives = entry.any_of if isinstance(entry, Conditional) else []
        is_open = not alternatives or any(map(self.can_hold, alternatives))
        return is_open and all(self.totals[name] >= level for name, level in entry.lowest.items())

    def _uses(self, option: Option) -> float:
        task, kind = option.task, option.type
        if not all(self.totals[flag("installed", name)] for name in option.upgrades):
            return 0
        given, bounds = dict(task), self._bounds
        paid_for = (
            (self.totals[name] - bounds[name][0]) / amount
            for name, amount in task.cost.items()
            if amount
        )
        most = min(given["per_sol"] * self._mission.sols, given["times"] or _UNBOUNDED, *paid_for)
        return math.floor(most) * (self.can_hold(task) and self.has_pawns_for(task, kind))

    def versions(self, path: KeyPath, entry: PawnAction) -> list[tuple[PawnAction, str | None]]:
        """An action with its type, as it is and as upgrades make it. None for an upgrade's edit."""
        if path[0] == "upgrades" and "edit" in path:
            return []
        name = path[-1] if path[0] == "rules" else getattr(entry, "name", None)
        found = [
            (o.task, o.type) for o in self._options if o.name == name and path[-1] != "response"
        ]
        return found or [(entry, getattr(entry, "type", None))]

    def draws(self, deck: str) -> float:
        return self.totals[_key(deck)]

    def has_pawns_for(self, task: PawnAction, kind: str | None, icons: int = 0) -> bool:
        mission = self._mission
        extra = min(self.totals["extra_pawns"], mission.astronauts * limits.PAWNS_EACH)
        pawns = hub.PAWNS_EACH * mission.astronauts + extra + mission.machines
        pawns += any(skill.pawn == kind for skill in mission.skills if skill.pawn)
        rover = 2 if kind == "explore" else int(task.is_outdoors(kind))
        return task.pawns + icons <= pawns + rover or f"extra_{kind}" in self._lowered

    @cached_property
    def _lowered(self) -> set[str]:
        """The quantities that start below 0, or that anything lowers."""
        amounts = [
            self._mission.start.amounts,
            *(each for _, e in self._mission.all_effects() for each in (e.amounts, e.set_)),
        ]
        return {name for each in amounts for name, amount in each.items() if amount < 0}


def _lying(kind: str) -> str:
    """The samples of a kind that are on the map. For plain ones, those of all kinds."""
    return "map_samples" if kind == PLAIN_SAMPLES else f"lying.{kind}"


def _key(deck: str) -> str:
    return f"draws.{deck}"  # prefixed, so that it cannot clash with a counter's name
