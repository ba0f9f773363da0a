"""Kinds of mission, each drawn at random. None copies a bundled mission or a benchmark's."""

import random
from collections.abc import Callable
from typing import Any

TYPES = ("build", "research", "explore", "gather", "manage", None)


class Draft:
    """A scenario in the making. The same dice and a higher `pressure`, 0 to 2, make it harder."""

    def __init__(self, dice: random.Random, pressure: float) -> None:
        self.dice, self.pressure = dice, pressure
        self.sols = dice.randint(6, 12)
        self.astronauts = dice.choice([1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4])
        self.keys: dict[str, Any] = {"extends": "standard", "sols": self.sols, "start": {}}
        self.keys |= {"astronauts": self.astronauts, "counters": {}, "decks": {}, "rules": {}}
        self.start = self.keys["start"]

    def scale(self, easy: float, hard: float) -> int:
        return round(easy + (hard - easy) * self.pressure + self.dice.uniform(-0.5, 0.5))

    def chance(self, easy: float, hard: float) -> float:
        return min(1.0, easy + (hard - easy) * self.pressure)

    def amount(self, easy: float, hard: float) -> int:
        """So many for each sol, and fewer for a smaller crew."""
        size = self.sols * (0.6 + 0.1 * self.astronauts)
        return max(1, self.scale(easy * size, hard * size))

    def maybe(self, chance: float = 0.5) -> bool:
        return self.dice.random() < chance

    def counter(self, most: int = 99, start: int = 0) -> str:
        name = f"c{len(self.keys['counters'])}"
        self.keys["counters"][name], self.start[name] = most, min(start, most)
        return name

    def add(self, table: str, **keys: Any) -> None:
        entries = self.keys.setdefault(table, [])
        given = {key: value for key, value in keys.items() if value not in (None, {})}
        entries.append({"name": f"{table} {len(entries)}", **given})

    def action(self, effects: dict[str, Any], **keys: Any) -> None:
        kind = self.dice.choice(TYPES)
        usual = {"type": kind, "pawns": self.dice.randint(1, 2) + (kind in ("explore", None))}
        usual |= {"per_sol": self.dice.randint(1, 2), "outdoors": self.maybe(0.3) or None}
        self.add("actions", effects=effects, **usual | keys)

    def side_effect(self) -> dict[str, int]:
        effects = [{}, {}, {}, {"stress": 1}, {"stress": 2}, {"working_track": 1}, {"wound": 1}]
        return self.dice.choice(effects)

    def harm(self) -> dict[str, Any]:
        harms = [{"wound_all": 1}, {"stress": 4}, {"wound": 2}, {"break": "random", "stress": 1}]
        return self.dice.choice([*harms, {"morale": -1, "wound": 1}, {"food": -2, "stress": 1}])

    def goal(self, **at_least: int) -> None:
        self.add("objectives", at_least=at_least)


def chain(draft: Draft) -> None:
    """Steps that unlock each other, and then work."""
    gate = draft.dice.choice([{}, {}, {"explored": 1}, {"explored": 2}, {"analysed": 1}])
    for _ in range(draft.dice.randint(1, draft.sols // 3)):
        step = draft.counter(3)
        cost = draft.dice.choice([{}, {}, {"spare_parts": 1}, {"energy": 1}])
        draft.action({step: 1}, at_least=gate, cost=cost)
        gate = {step: draft.dice.randint(1, 2)}
    done = draft.counter()
    draft.action({done: 1, **draft.side_effect()}, at_least=gate, per_sol=2)
    by_sol = draft.sols - 1 if draft.maybe(0.3) else None
    draft.add("objectives", at_least={done: draft.amount(0.1, 1.0)}, by_sol=by_sol)


def supply(draft: Draft) -> None:
    """Each good is made from the one before."""
    cost: dict[str, int] = {}
    rate = draft.dice.randint(1, 2)
    for _ in range(draft.dice.randint(1, 2)):
        good = draft.counter(draft.dice.choice([2, 3, 6, 12]))
        draft.action({good: draft.dice.choice([1, 1, 2])}, cost=cost, per_sol=rate)
        cost = {good: 1}
    done = draft.counter()
    cost |= draft.dice.choice([{}, {}, {}, {"energy": 1}, {"oxygen": 1}])
    draft.action({done: 1, **draft.side_effect()}, cost=cost, per_sol=rate)
    draft.goal(**{done: draft.amount(0.15 * rate, 0.8 * rate)})


def life_support(draft: Draft) -> None:
    """A store drains every sol, and is refilled from another."""
    most = draft.dice.randint(5, 9)
    store, raw = draft.counter(most, max(3, most - draft.scale(0, 3))), draft.counter(3, 1)
    drain = draft.dice.randint(1, 2)
    draft.add("events", effects={store: -drain}, at_least={"sol": 1})
    draft.add("events", effects={store: -1}, chance=draft.chance(0.05, 0.9))
    draft.action({raw: 1}, per_sol=2)
    draft.action({store: drain}, cost={raw: 1}, per_sol=2)
    draft.add("losses", at_most={store: 0})
    draft.goal(sol=draft.sols)


def two_ways(draft: Draft) -> None:
    won = draft.counter(1)
    for _ in range(draft.dice.randint(2, 3)):
        done = draft.counter()
        gate = draft.dice.choice([{}, {}, {"explored": 3}, {"analysed": 2}, {"morale": 1}])
        cost = draft.dice.choice([{}, {}, {}, {"samples": 1}, {"energy": 1}])
        draft.action({done: 1, **draft.side_effect()}, at_least=gate, cost=cost, per_sol=2)
        size = draft.dice.uniform(0.7, 1.3) * (0.6 if cost else 1.0)
        wanted = {done: draft.amount(0.4 * size, 1.9 * size)}
        draft.add("objectives", at_least=wanted, optional=True, effects={won: 1})
    draft.goal(**{won: 1})


def siege(draft: Draft) -> None:
    """A threat builds up, and does harm or loses the game."""
    threat = draft.counter(draft.dice.randint(6, 9))
    draft.add("events", effects={threat: 1}, chance=draft.chance(0.2, 0.9))
    for sol in sorted(draft.dice.sample(range(2, draft.sols + 1), 3)):
        outage = draft.dice.choice(["solar_panel_1", "solar_panel_2", "oxygenator_1", "stress"])
        effects = {threat: draft.scale(1, 4), outage: 2 if outage == "stress" else -2}
        draft.add("events", sol=sol, effects=effects, lasts=None if outage == "stress" else 2)
    harm = {"at_least": {threat: draft.dice.randint(2, 4)}, "effects": draft.harm()}
    if draft.maybe(0.7):
        draft.add("events", **harm)
    else:
        draft.keys["add"] = {"decks": {"event": [{"name": "omen", "copies": 8, **harm}]}}
    draft.action({threat: -1}, per_sol=draft.dice.randint(2, 3), at_least={threat: 1})
    if draft.maybe(0.4):
        draft.add("losses", at_least={threat: draft.keys["counters"][threat]})
    draft.goal(sol=draft.sols)


def nerves(draft: Draft) -> None:
    draft.start |= {"stress": min(9, draft.scale(2, 9)), "morale": draft.dice.randint(-1, 1)}
    draft.keys["rules"]["fight_at"] = draft.dice.randint(10, 16)
    for _ in range(3):
        effects = {"stress": draft.scale(1, 6), "morale": -draft.maybe()}
        draft.add("events", sol=draft.dice.randint(2, draft.sols), effects=effects)
    draft.add("events", effects={"stress": 2}, chance=draft.chance(0.05, 0.9))
    done = draft.counter()
    cost = {"tokens": draft.dice.randint(1, 2)} if draft.maybe() else {}
    draft.action({done: 1, "stress": 1}, cost=cost, per_sol=1)
    draft.goal(**{done: draft.amount(0.1, 0.5)})
    end = draft.dice.choice([{}, {"morale": 0}, {"morale": 1}])
    draft.add("objectives", at_least={"sol": draft.sols, **end}, keep=bool(end))


def endurance(draft: Draft) -> None:
    """A worn crew has only to last."""
    draft.start["wounds"] = [max(0, min(8, draft.scale(4, 6))) for _ in range(4)]
    draft.start |= {"morale": draft.dice.randint(-2, 1), "food": draft.dice.randint(0, 3)}
    draft.start["plants"] = max(0, draft.astronauts - draft.dice.randint(0, 2))
    draft.start["greenhouses"] = min(5, draft.start["plants"] + 1)
    for _ in range(2):
        draft.add("events", effects=draft.harm(), chance=draft.chance(0.02, 0.2))
    if draft.maybe():
        draft.action({"food": 1})
    draft.goal(sol=draft.sols)


def hunger(draft: Draft) -> None:
    plants = max(0, draft.astronauts - max(1, draft.scale(1, 3)))
    draft.start |= {"plants": plants, "greenhouses": min(5, plants + draft.dice.randint(1, 3))}
    draft.start |= {"seeds": draft.dice.randint(1, 3), "food": draft.dice.randint(1, 5)}
    cards = [{"food": 2}, {"food": 1}, {"stress": 1}, draft.side_effect() or {"seeds": 1}]
    draft.keys["decks"]["finds"] = [
        {"name": f"find {n}", "effects": effects, "copies": draft.dice.randint(1, 3)}
        for n, effects in enumerate(cards)
    ]
    draft.action({"draw": "finds"})
    if draft.sols >= 10:
        draft.goal(plants=min(5, plants + draft.dice.randint(1, 3)))
    else:
        draft.goal(sol=draft.sols)


def expedition(draft: Draft) -> None:
    draft.start["map_samples"] = draft.dice.randint(0, 3)
    draft.keys["rules"]["ring_sizes"] = draft.dice.choice([[2, 4, 6], [3, 4, 5], [1, 4, 7]])
    if draft.maybe(0.6):
        cheaper = draft.dice.choice(["extra_gather", "extra_explore"])
        draft.action({cheaper: -1}, times=1, per_sol=1, cost={"spare_parts": 1})
    if draft.maybe(0.7):
        draft.goal(analysed=min(9, draft.amount(0.2, 1.0)))
    else:
        draft.goal(explored=min(12, draft.amount(0.4, 1.2)), samples=draft.amount(0.1, 0.5))


def repairs(draft: Draft) -> None:
    facilities = ["solar_panel_1", "oxygenator_2", "lab", "med_lab", "garage_hall", "probe_bay"]
    parts = [f"{name}.{kind}" for name in facilities for kind in ("hardware", "cpu")]
    draft.dice.shuffle(parts)
    broken = max(0, draft.scale(-2, 3))
    draft.start |= {"broken": parts[:broken], "spare_parts": draft.dice.randint(2, 5)}
    draft.keys["threshold"] = draft.dice.randint(0, 3)
    draft.add("events", effects={"break": "random"}, chance=draft.chance(0.01, 0.15))
    if draft.maybe(0.4):
        draft.action({"spare_parts": 1, **draft.side_effect()}, per_sol=1)
    else:
        found = {"explored": draft.dice.randint(2, 4)}
        draft.add("objectives", at_least=found, effects={"spare_parts": 2}, optional=True)
    done = draft.counter()
    draft.action({done: 1})
    draft.goal(**{done: draft.amount(0.2, 0.7)})


def investment(draft: Draft) -> None:
    """Slow work at once, or a tool first."""
    done, tool = draft.counter(), draft.counter(2)
    draft.action({done: 1}, per_sol=2, type="research", pawns=2)
    payoff = draft.dice.randrange(4)
    gift = [{}, {}, {"extra_pawns": 1}, {"extra_research": -1}][payoff]
    draft.action({tool: 1, **gift}, times=1 if gift else 2, pawns=draft.dice.randint(2, 4))
    if payoff == 0:
        draft.add("events", at_least={tool: 2}, effects={done: draft.dice.randint(1, 2)})
    elif payoff == 1:
        draft.action({done: draft.dice.randint(2, 3)}, at_least={tool: 2}, per_sol=1)
    draft.goal(**{done: draft.amount(0.6, 2.0 if gift else 3.0)})


def scarce(draft: Draft) -> None:
    """Progress is made from a stock that other things want, and can be lost again."""
    wanted = draft.amount(0.25, 0.9)
    kits, built, strain = draft.counter(30, wanted + 1), draft.counter(), draft.counter(5)
    draft.action({built: 1, strain: 1}, cost={kits: 1}, per_sol=2)
    draft.action({strain: -draft.dice.randint(1, 2)}, at_least={strain: 1})
    draft.action(draft.dice.choice([{"wound": -2}, {"stress": -4}]), cost={kits: 1}, pawns=1)
    draft.add("events", at_least={built: 1}, effects={strain: 1}, chance=0.4)
    draft.add("events", at_least={strain: 3}, effects={built: -1, strain: -2})
    draft.goal(**{built: wanted})


def donors(draft: Draft) -> None:
    """Parts come from spares, or out of facilities that must be running."""
    done = draft.counter()
    draft.start["spare_parts"] = draft.dice.randint(1, 4)
    draft.action({done: 1}, cost={"spare_parts": 1}, type="build", per_sol=2)
    draft.action({"spare_parts": 1}, at_least={"explored": draft.dice.randint(1, 3)}, per_sol=1)
    for name in draft.dice.sample(["lab", "med_lab", "probe_bay", "control_center"], 3):
        part = f"{name}.{draft.dice.choice(['cpu', 'hardware'])}"
        draft.action({done: 1, "break": part}, working=[name, part], times=1, per_sol=1)
    draft.goal(**{done: draft.amount(0.4, 1.5)})


def rescue(draft: Draft) -> None:
    """Search a deck against a clock, and then do heavy work."""
    clock, clues, done = draft.counter(14, draft.sols - 2), draft.counter(6), draft.counter()
    draft.add("events", effects={clock: -1}, at_least={"sol": 1})
    draft.add("losses", at_most={clock: 0})
    draft.keys["decks"]["leads"] = [
        {"name": "clue", "effects": {clues: 1}, "copies": draft.dice.randint(2, 4)},
        {"name": "nothing", "effects": draft.side_effect(), "copies": 3},
    ]
    draft.action({"draw": "leads"}, per_sol=2)
    draft.action({clock: 1}, cost=draft.dice.choice([{"oxygen": 1}, {"energy": 1}, {}]), per_sol=1)
    heavy = draft.dice.randint(3, 4)
    draft.action({done: 1}, at_least={clues: min(6, draft.scale(1.4, 4))}, pawns=heavy, per_sol=1)
    draft.goal(**{done: draft.amount(0.1, 0.5)})


def reserves(draft: Draft) -> None:
    """The base's own air and power are the goods."""
    done, cost = draft.counter(), draft.dice.choice(["oxygen", "energy"])
    draft.start |= {"spare_parts": draft.dice.randint(2, 5), cost: draft.dice.randint(2, 4)}
    draft.action({done: 1, **draft.side_effect()}, cost={cost: draft.dice.randint(1, 2)})
    if draft.maybe():
        draft.action({cost: 1})
    draft.add("events", at_least={done: 2}, effects={done: -1}, chance=0.15)
    wanted = {done: draft.amount(0.15, 0.9), "sol": draft.sols}
    working = draft.dice.choice([None, ["control_center"], ["lab", "lab.hardware"]])
    draft.add("objectives", at_least=wanted, keep=True, working=working)


KINDS: tuple[Callable[[Draft], None], ...] = (
    *(chain, supply, life_support, two_ways, siege, nerves, hunger, endurance),
    *(expedition, repairs, investment, scarce, donors, rescue, reserves),
)
