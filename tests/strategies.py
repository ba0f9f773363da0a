"""Hypothesis strategies for whole scenarios, as dicts that are valid format 1 files.

They lean towards trouble, so that a few sols hold shutdowns, wilting, fights, cards and deaths.
"""

from functools import cache

from hypothesis import strategies as st

from tests.full_mission import full_mission
from tests.plain_model import MARKERS, PARTS, USERS

COUNTERS = {"mast": 3, "flood": 5}
PART_NAMES = [f"{facility}.{kind}" for facility, kinds in PARTS.items() for kind in kinds]
TELLING_PARTS = [
    *["farm.energy_connector", "farm.oxygen_filter", "farm.cpu", "lab.hardware"],
    *["probe_bay.hardware", "oxygenator_1.hardware", "solar_panel_2.hardware"],
]
# A card sets off only the decks after its own in this list, so that no chain is endless.
CHAIN = ["event", "search", "system", "living", "working"]
ACTION_TYPES = [
    *["reflect", "unwind", "heal", "manage", "explore"],
    *["gather", "research", "plant", "build", "restart"],
]
CHANGES = {
    **dict.fromkeys(["oxygen", "energy", "food", "greenhouses", "plants", "tokens"], (-2, 2)),
    **dict.fromkeys(["seeds", "spare_parts", "map_samples", "samples", "explored"], (-1, 2)),
    **dict.fromkeys([*MARKERS, "extra_oxygen", "extra_energy", "extra_food"], (-3, 2)),
    **dict.fromkeys(COUNTERS, (-1, 3)),
}
HARMS = {"stress": (-4, 12), "morale": (-3, 2), "wound": (-1, 8), "wound_all": (-1, 2)}
HANDICAPS = dict.fromkeys(
    ["extra_pawns", "extra_build", "extra_explore", "extra_gather", "extra_research"], (-2, 2)
)
LEVELS = {
    **dict.fromkeys(["oxygen", "energy", "food", "plants", "tokens", *COUNTERS], (0, 3)),
    **dict.fromkeys(["broken_parts", "shutdown_tiles", "explored", "analysed"], (0, 3)),
    "sol": (1, 6),
    "stress": (0, 15),
    "morale": (-2, 2),
    "extra_food": (-1, 1),
}
COSTS = dict.fromkeys(["oxygen", "energy", "food", "tokens", "spare_parts", "samples"], (1, 2))

parts = st.sampled_from(TELLING_PARTS * 4 + PART_NAMES)


def _pairs(ranges):
    """One (name, amount) out of a table of ranges."""
    spans = ((name, range(low, high + 1)) for name, (low, high) in ranges.items())
    return st.sampled_from([(name, amount) for name, span in spans for amount in span])


def _table(pairs, most, least=1):
    return st.lists(pairs, min_size=least, max_size=most).map(dict)


def _merged(*tables):
    return st.tuples(*tables).map(lambda drawn: {k: v for each in drawn for k, v in each.items()})


def _keys(**values):
    return st.fixed_dictionaries(values)


def _sometimes(table, one_in):
    return st.sampled_from(range(one_in)).flatmap(
        lambda roll: table if roll == one_in - 1 else st.just({})
    )


def _named(prefix, entries, least, most):
    def name(drawn):
        return [{"name": f"{prefix} {number}", **each} for number, each in enumerate(drawn, 1)]

    return st.lists(entries, min_size=least, max_size=most).map(name)


conditions = st.one_of(
    _keys(at_least=_table(_pairs(LEVELS), 2)),
    _keys(at_most=_table(_pairs(LEVELS), 2)),
    _keys(working=st.lists(parts | st.sampled_from(USERS["energy"]), min_size=1, max_size=2)),
)
costs = _keys(cost=_table(_pairs(COSTS), 2))
seats = _keys(seat=st.integers(1, 4))
lasting = _keys(lasts=st.integers(1, 3))


@cache
def _effects(deck, with_actions):
    """The effects of a card of that deck; None stands before every deck."""
    later_decks = CHAIN[CHAIN.index(deck) + 1 :] if deck else CHAIN[1:]
    tracks = {f"{name}_track": (-1, 5) for name in later_decks if name != "search"}
    targets = parts | st.just("random") | st.lists(parts, min_size=2, max_size=2, unique=True)
    kinds = [
        _pairs(CHANGES | HANDICAPS if with_actions else CHANGES),
        _pairs(CHANGES),
        _pairs(HARMS),
        st.tuples(st.sampled_from(["break", "break", "repair"]), targets),
        st.sampled_from([(f"shut_down_{each}", user) for each in USERS for user in USERS[each]]),
    ]
    if later_decks:
        kinds.append(_pairs(tracks) | st.sampled_from([("draw", name) for name in later_decks]))
    return _table(st.one_of(kinds), 3)


@cache
def _tasks(with_type):
    """What a mission's action and a card's response have in common."""
    return _merged(
        _keys(pawns=st.integers(0, 3), effects=_effects(None, True)),
        _keys(type=st.sampled_from(ACTION_TYPES)) if with_type else st.just({}),
        _sometimes(costs, 2),
        _sometimes(conditions, 4),
        _sometimes(_keys(outdoors=st.just(True)), 4),
        _sometimes(seats, 6),
        _sometimes(lasting, 5),
    )


@cache
def _happenings(deck, with_actions):
    """What an event and a card have in common."""
    effects = _keys(effects=_effects(deck, with_actions))
    guarded = _merged(effects, _sometimes(costs, 2), _sometimes(conditions, 3))
    choices = st.tuples(st.lists(guarded, max_size=2), effects).map(lambda c: [*c[0], c[1]])
    later = _keys(later=_effects(CHAIN[-1], with_actions), delay=st.integers(1, 3))
    if with_actions:
        later = _merged(later, _keys(response=_tasks(True) | _tasks(False)))
    return _merged(
        effects,
        _sometimes(lasting, 3),
        _sometimes(conditions, 6),
        _sometimes(_keys(choices=choices), 6),
        _sometimes(later, 6),
    )


def _deck(name, place, with_actions, *more):
    cards = _merged(_happenings(place, with_actions), _keys(copies=st.integers(1, 2)), *more)
    return _named(name, cards, 1, 3)


def _events(sols, with_actions):
    on_sol = _keys(sol=st.integers(1, sols))
    by_chance = _keys(chance=st.sampled_from([0.5, 0.15, 0.85, 1.0]))
    when = st.one_of(on_sol, by_chance, _merged(on_sol, by_chance), conditions)
    limit = _sometimes(_keys(times=st.integers(1, 2)), 4)
    event = _merged(_happenings(None, with_actions), when, limit, _sometimes(seats, 4))
    # Two sets of conditions on one event could contradict each other.
    return _named("Event", event.filter(_can_hold), 1, 4)


def _can_hold(entry):
    lows, highs = entry.get("at_least", {}), entry.get("at_most", {})
    return all(lows[name] <= highs[name] for name in lows.keys() & highs.keys())


def _objectives(sols, with_actions):
    targets = _keys(at_least=_table(_pairs({"mast": (1, 3), "sol": (3, 8), "food": (2, 5)}), 2))
    objective = _merged(
        targets | conditions,
        _sometimes(_keys(effects=_effects(None, with_actions)), 3),
        _sometimes(_keys(by_sol=st.integers(2, sols)), 4),
        _sometimes(_keys(optional=st.just(True)), 3),
        _sometimes(_keys(keep=st.just(True)), 3),
    )
    return _named("Objective", objective, 1, 3)


losses = _named(
    "Loss",
    _keys(at_least=_table(_pairs({"flood": (1, 5), "shutdown_tiles": (2, 6), "sol": (4, 8)}), 1)),
    1,
    2,
)
house_rules = _keys(
    reserve_max=st.sampled_from([10, 3]),
    wounds_to_die=st.sampled_from([10, 6, 4, 20]),
    wound_marks=st.sampled_from([[4, 7], [1, 2, 3], []]),
    fight_at=st.sampled_from([18, 10, 40]),
    solar_max=st.sampled_from([6, 8]),
    reserves_cover_shortfall=st.booleans(),
    wilt_per_part=st.booleans(),
    growth_when_wilt_halted=st.booleans(),
    portions=st.sampled_from([1, 1, 1, 2]),
    shutdown_stress=st.sampled_from([2, 1, 0]),
    malfunction_die=st.sampled_from([[0, 1, 2], [0], [0, 0, 1, 6]]),
)


@st.composite
def starts(draw):
    greenhouses = draw(st.sampled_from([5, 5, 4, 3, 1]))
    seedlings = draw(st.lists(st.integers(1, 6), max_size=min(2, greenhouses), unique=True))
    room = greenhouses - len(seedlings)
    levels = {
        **dict.fromkeys(["oxygen", "energy", "food", "seeds", "spare_parts"], (0, 3)),
        **dict.fromkeys(["map_samples", "system_track", "living_track", "working_track"], (0, 4)),
        "oxygenator_2": (2, 4),
        "solar_panel_1": (3, 6),
        "solar_panel_2": (5, 6),
        "stress": (0, 9),
        "morale": (-2, 3),
    }
    tiles = {
        f"{resource}_tiles": st.lists(st.sampled_from(users), min_size=1, max_size=2, unique=True)
        for resource, users in USERS.items()
    }
    return {
        "greenhouses": greenhouses,
        "plants": max(0, room - draw(st.integers(0, 2))),
        "seedlings": seedlings,
        "wounds": draw(st.lists(st.sampled_from([3, 2, 1, 0]), min_size=1, max_size=4)),
        "tokens": draw(st.lists(st.integers(0, 2), max_size=4)),
        "broken": draw(st.lists(parts, max_size=4, unique=True)),
        **draw(_table(_pairs(levels), 12, least=4)),
        **draw(_sometimes(_keys(**tiles), 5)),
    }


@st.composite
def scenarios(draw, with_actions=False):
    """Scenarios for the idle crew. `with_actions` adds responses and changes to prices."""
    sols = draw(st.sampled_from([6, 8, 4, 2]))
    return {
        "sols": sols,
        "astronauts": draw(st.sampled_from([4, 3, 2, 1])),
        "counters": COUNTERS,
        "start": draw(starts()),
        "rules": draw(_sometimes(house_rules, 2)),
        "events": draw(_events(sols, with_actions)),
        "decks": {name: draw(_deck(name, name, with_actions)) for name in CHAIN},
        **draw(_sometimes(_keys(threshold=st.integers(0, 3)), 2)),
        **draw(_sometimes(_keys(objectives=_objectives(sols, with_actions)), 2)),
        **draw(_sometimes(_keys(losses=losses), 2)),
    }


@st.composite
def missions(draw):
    """Scenarios with all that the Action phase adds, for any crew to play."""
    mission = draw(scenarios(with_actions=True))
    limits = _sometimes(_keys(per_sol=st.integers(1, 3)), 2), _sometimes(_keys(times=st.just(2)), 4)
    actions = _merged(_tasks(True) | _tasks(False), *limits)
    edit = st.one_of(
        _keys(drop=st.just(True)),
        _keys(pawns=st.integers(0, 2)),
        _keys(effects=_effects(None, True)),
        costs,
        conditions,
        seats,
        _keys(per_sol=st.integers(1, 2)),
        _keys(times=st.integers(1, 2)),
    )
    dice = st.lists(st.integers(0, 6), min_size=3, max_size=3)
    colours = st.sampled_from(["explore", "gather", "research", "build"])
    outdoors = {name: draw(_deck(name, "search", True)) for name in ["adventure", "region"]}
    fronts = {
        name: draw(_deck(name, "search", True, _sometimes(costs, 2)))
        for name in ["oxygen_tiles", "energy_tiles"]
    }
    return mission | {
        "actions": draw(_named("Action", actions, 1, 4)),
        "objectives": draw(_objectives(mission["sols"], True)),
        "decks": mission["decks"] | outdoors | fronts,
        "edit": {"actions": draw(_table(st.tuples(st.sampled_from(ACTION_TYPES), edit), 3))},
        "rules": {
            **mission["rules"],
            "dice": draw(st.dictionaries(colours, dice, max_size=2)),
            "ring_sizes": draw(st.sampled_from([[3, 5, 7], [1, 1, 1], [0, 2, 1]])),
        },
    }


def full_missions():
    """Missions with added facilities, roles, skills and routes as well. They do not shrink."""
    return st.integers(0, 2**32).map(full_mission)
