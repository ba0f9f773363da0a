"""Kinds of mission, each drawn at random. None copies a bundled mission or a benchmark's."""

from collections.abc import Callable

from fitting.draft import Draft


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
        draft.added["decks"] = {"event": [{"name": "event", "copies": 8, **harm}]}
    draft.action({threat: -1}, per_sol=draft.dice.randint(2, 3), at_least={threat: 1})
    if draft.maybe(0.4):
        draft.add("losses", at_least={threat: draft.keys["counters"][threat]})
    draft.goal(sol=draft.sols)


def nerves(draft: Draft) -> None:
    draft.start |= {"stress": min(9, draft.scale(2, 9)), "morale": draft.dice.randint(-1, 1)}
    draft.keys["edit"] = {"actions": {"heal": {"per_sol": draft.dice.randint(1, 2)}}}
    draft.keys["rules"]["fight_at"] = draft.dice.randint(10, 16)
    for _ in range(3):
        effects = {"stress": draft.scale(1, 6), "morale": -draft.maybe()}
        draft.add("events", sol=draft.dice.randint(2, draft.sols), effects=effects)
    draft.add("events", effects={"stress": 2}, chance=draft.chance(0.05, 0.9))
    done = draft.counter()
    cost = {"tokens": draft.dice.randint(1, 2)} if draft.maybe() else {}
    draft.action({done: 1, "stress": 1}, cost=cost, per_sol=1)
    wanted = draft.amount(0.1, 0.5)
    draft.goal(**{done: wanted})
    if draft.maybe():
        draft.add("events", at_most={done: wanted - 1}, effects={"stress": draft.scale(1, 3) or 1})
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
    finds = draft.deck(*((draft.dice.randint(1, 3), {"effects": each}) for each in cards))
    draft.action(finds, per_sol=2)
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
    clue = draft.dice.randint(2, 4), {"effects": {clues: 1}}
    draft.action(draft.deck(clue, (3, {"effects": draft.side_effect()})), per_sol=2)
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


def journey(draft: Draft) -> None:
    """Out by stages, a search there, and perhaps the way back."""
    legs = draft.dice.randint(1, max(1, draft.sols // 4))
    away, found, done = draft.counter(legs), draft.counter(2), draft.counter(9)
    trail = draft.deck(
        (2, {"effects": draft.side_effect()}), (1, {"effects": draft.harm()}), (2, {})
    )
    draft.action({away: 1, **trail}, type="explore", per_sol=1)
    site = draft.deck((1, {"effects": {found: 1}}), (draft.dice.randint(1, 3), {}))
    draft.action(site, at_least={away: legs}, per_sol=draft.dice.randint(1, 2))
    draft.action({done: 1}, at_least={found: 1}, pawns=draft.dice.randint(2, 3), per_sol=2)
    wanted = {done: min(9, draft.amount(0.1, 0.7))}
    if draft.maybe(0.4):
        draft.action({away: -1}, type="explore", per_sol=2)
        draft.add("objectives", at_least=wanted, at_most={away: 0})
    else:
        draft.goal(**wanted)


def research_tree(draft: Draft) -> None:
    """Knowledge unlocks buildings, which take spare parts, and a machine that makes those."""
    data, spare = draft.counter(6), {"spare_parts": 1}
    draft.start |= {
        "map_samples": draft.dice.randint(1, 3),
        "spare_parts": draft.dice.randint(2, 4),
    }
    draft.action({data: draft.dice.randint(1, 2)}, cost=draft.dice.choice([{}, {"samples": 1}]))
    known: dict[str, int] = {}
    for project in range(draft.dice.randint(2, 3)):
        theory, built = draft.counter(1), draft.counter()
        draft.action({theory: 1}, type="research", times=1, cost={data: 2}, at_least=known, pawns=1)
        known = {theory: 1} if draft.maybe(0.3) else {}
        draft.action({built: 1}, type="build", at_least={theory: 1}, cost=spare)
        if project:
            draft.goal(**{built: draft.amount(0.05, 0.4)})
        else:
            draft.add("events", at_least={built: 1}, effects=spare)


def settlement(draft: Draft) -> None:
    """Facilities to raise, feed and mend."""
    draft.start |= {"spare_parts": max(1, draft.scale(7, 4)), "broken": []}
    draft.keys["threshold"] = draft.dice.randint(1, 4)
    likes = ["solar_panel", "oxygenator", "crew_quarters", "lab"]
    for number, like in enumerate(draft.dice.sample(likes, draft.dice.randint(2, 3))):
        name = f"facilities_{number}"
        draft.add("facilities", like=like, standing=False)
        draft.start["broken"] += [
            f"{name}.{kind}" for kind in ("hardware", "cpu") if draft.maybe(0.6)
        ]
        gate = draft.dice.choice([{}, {}, {"explored": 2}])
        draft.action(
            {"raise": name}, type="build", pawns=draft.dice.randint(2, 3), times=1, at_least=gate
        )
        draft.add("objectives", repaired=name, keep=True)


def contagion(draft: Draft) -> None:
    """A condition that each astronaut can catch, from a source that grows."""
    source, ill, done = draft.counter(9, draft.dice.randint(0, 2)), "ill", draft.counter()
    draft.keys["counters"][ill] = {"max": 4, "each": True}
    draft.add("events", effects={source: 1}, chance=draft.chance(0.4, 0.9))
    draft.add(
        "events", seat="random", at_least={source: draft.dice.randint(2, 4)}, effects={ill: 1}
    )
    draft.add(
        "events", seat="each", at_least={ill: 1}, effects={ill: 1}, chance=draft.chance(0.1, 0.6)
    )
    harm = draft.dice.choice([{"wound": 1}, {"wound": 1, "stress": 1}, {"stress": 2}])
    draft.add("events", seat="each", at_least={ill: 2}, effects=harm)
    draft.action({ill: -1}, type="heal", pawns=1, at_least={ill: 1}, outdoors=None)
    draft.action({source: -1})
    draft.action({done: 1, **draft.side_effect()}, per_sol=2)
    draft.goal(**{done: draft.amount(0.4, 1.3)})


def temptation(draft: Draft) -> None:
    """A quick way whose harm builds up, or a lucky one whose gains can be lost."""
    done, risk = draft.counter(), draft.counter(6)
    draft.action({done: 1}, per_sol=2)
    if draft.maybe():
        draft.action({done: 2, risk: draft.dice.randint(1, 2)}, type=None, pawns=1, per_sol=1)
        draft.action({risk: -1}, at_least={risk: 1})
        for level in (draft.dice.randint(2, 3), draft.dice.randint(4, 5)):
            draft.add("events", at_least={risk: level}, effects=draft.harm())
    else:
        setback = [{"cost": {risk: 1}}, {"effects": {done: -2, "wound": 1}}]
        luck = (5, {"effects": {done: 1}}), (2, {"effects": {done: 2}}), (3, {"choices": setback})
        draft.action(draft.deck(*luck), pawns=1, per_sol=3)
        draft.action({risk: 1}, cost=draft.dice.choice([{}, {"spare_parts": 1}]))
    draft.goal(**{done: draft.amount(0.9, 3.0)})


def timing(draft: Draft) -> None:
    """Goods that can be delivered only while the weather, or a level that wanders, allows."""
    done, gauge = draft.counter(), draft.counter(8, 2)
    if draft.maybe():
        goods = draft.counter(draft.dice.randint(3, 6))
        draft.add("events", at_least={gauge: 1}, effects={gauge: -8})
        for sol in range(draft.sols, 1, -draft.dice.randint(2, 3)):
            draft.add("events", sol=sol, effects={gauge: 1})
        draft.action({goods: 1}, per_sol=2)
        draft.action({done: 1}, at_least={gauge: 1}, cost={goods: 1}, pawns=1, per_sol=4)
        draft.goal(**{done: draft.amount(0.4, 1.3)})
        return
    for change in (-draft.dice.randint(1, 2), draft.dice.randint(1, 2)):
        draft.add("events", effects={gauge: change}, chance=draft.dice.uniform(0.2, 0.6))
        draft.action({gauge: -1 if change > 0 else 1, **draft.side_effect()}, per_sol=2)
    draft.add(
        "events", at_least={gauge: 3}, at_most={gauge: draft.dice.randint(4, 6)}, effects={done: 1}
    )
    draft.goal(**{done: min(draft.sols - 1, draft.amount(0.3, 0.9))})


def wear(draft: Draft) -> None:
    """Nothing to do but last, with few spare parts and the threshold to meet."""
    draft.keys["threshold"] = max(0, draft.scale(5, 1))
    draft.start["food"] = draft.dice.randint(1, 4)
    draft.add("events", effects=draft.harm(), chance=draft.chance(0.05, 0.4))


KINDS: tuple[Callable[[Draft], None], ...] = (
    *(chain, supply, life_support, two_ways, siege, nerves, hunger, endurance),
    *(expedition, repairs, investment, scarce, donors, rescue, reserves),
    *(journey, research_tree, settlement, contagion, temptation, timing, wear),
    *(nerves, expedition),  # twice, since they come nearest to the missions in the box
)
