"""The rules that every mission is simulated by, in brief, with this mission's figures.

docs/reference/rules.md has them in full.
"""

from collections import defaultdict
from collections.abc import Iterator

from martians_sim.games.first_martians.printouts.wording import sentences
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.entries import ACTION_TYPES
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import counted, listed

_READING = (
    "“You” are whoever leads the action, or draws a card during it, or is named by the entry; "
    "otherwise the first player. An empty seat falls to the last astronaut, and a tie to the lower "
    "seat. An event or card for a role that nobody has does nothing. Do effects in the order "
    "written. Every track stops at its ends. A change for some sols moves no marker: note it on "
    "the sol track. Where this sheet lists no such deck, draw nothing."
)
_EVENT = (
    "End the changes that have run out. Move a random malfunction track up by 1. Resolve what "
    "falls due from earlier sols, the oldest first, then the mission's events, then an event card."
)
_MORALE = (
    "The first player gains as many morale tokens as morale is above 0. Below 0 they pay that "
    "many, and take a wound for each that they lack."
)
_PENALTIES = (
    "Broken hardware in a running facility: Froggy gets a Blocked token if the green wound die "
    "shows a wound (Garage Hall); the map loses a sample of the crew's choice (Probe Bay); stress "
    "rises by 1 (Lab); this sol's first Build costs 1 pawn more (Working Bay)."
)
_PLACING = (
    f"Each astronaut has {hub.PAWNS_EACH} pawns. Place all before resolving any. The leader gives "
    "one pawn or a machine, and the others may be anyone's. An action's facility must be running. "
    "Its broken energy connector takes 1 energy for each action, and its broken oxygen filter 1 "
    "oxygen. Check requirements, and then set the costs aside. A response can be tried once a sol."
)
_ROVERS = (
    "A rover goes on one action a sol, with a pawn to drive it, and never with the other rover. "
    "One with a Blocked token cannot go. Scorpio counts as 1 pawn. Froggy counts as 2 on Explore, "
    "and otherwise as none."
)
_DICE = (
    "Explore, Gather, Research and Build roll three dice at exactly their price: resolve the "
    "wound, the result, and then the adventure. With a pawn more they succeed with no roll. Unwind "
    "(grey), Heal (blue) and Manage (brown) roll the success die alone, if their facility is in "
    "the Living Block and its hardware is broken. A failure gives the leader "
    f"{hub.FAILURE_TOKENS} morale tokens, and the cost comes back. An action that counts as "
    "another has its dice, changes of price and skills, but not its effects. It has a distance "
    "only if its price says so."
)
_SKILLS = (
    "Use a skill with effects before the pawns are placed. One that adds a pawn is paid for at "
    "placing, with no refund, and an action takes only one. Roll a die again after all are seen."
)
_UPGRADES = (
    "Installing one counts as Build, in the Working Bay, and can be tried once a sol. It counts as "
    "installed at once, and works from the next sol (reported, not printed). It does not work "
    "while its own facility is not running. Its effects in the Event phase come before the "
    "mission's events, in the sheet's order. Its changes to an action hold for the pawns that are "
    "placed while it works."
)
_MALFUNCTION = (
    "For System, Living and Working in turn: move its track by the malfunction die, plus 1 for "
    "each broken cpu in its running facilities. In any phase, a track that reaches "
    f"{hub.CARD_AT} returns to 0, and the first player draws one of its cards. Ignore a card "
    "that aims at the parts, marker or tiles of a facility that is not running, unless it raises "
    "that facility."
)
_CLEAN_UP = (
    "Unload gathered samples. Judge the objectives in order: one that is met stays met, unless it "
    "says otherwise. Then judge the defeats, and then whether the crew has won, which ends the "
    "game. The next seat becomes the first player; astronaut 1 is the first."
)


def by_subject(terms: Terms) -> Iterator[tuple[str, str]]:
    mission = terms.mission
    rules = mission.rules
    yield "Reading an entry", _READING
    yield "1 · Event phase", _EVENT
    yield "2 · Morale phase", _MORALE
    yield "3 · Production phase", _supply(rules)
    yield "Food", _farm(rules)
    yield "Stress and penalties", f"{_stress(rules)} {_PENALTIES}"
    yield "4 · Action phase", _PLACING
    yield "Rovers", _ROVERS
    yield from [("Skills", _SKILLS)] * bool(mission.skills)
    yield "Order", _order()
    yield "Rolling", _DICE
    yield "5 · Malfunction phase", _MALFUNCTION
    yield "6 · Clean-up", _CLEAN_UP
    yield "Limits", _limits(terms)
    yield from [("Upgrades", _UPGRADES)] * bool(mission.upgrades)
    yield "The map", "Its rules are on its page." if mission.map else _map(rules)
    yield "The HUB", " ".join(_facilities(terms))


def _supply(rules: HouseRules) -> str:
    return sentences(
        "oxygen, then energy: each running producer gives its marker, less 1 for broken hardware",
        "each facility that needs it takes 1, unless it has that Shutdown tile",
        "store half of what is spare, rounded up",
        "make up a lack from the reserve"
        if rules.reserves_cover_shortfall
        else "the reserve cannot make up a lack",
        "for each unit missing, put that tile on a facility of the crew's choice that needs it",
        "a facility with a tile is not running, and nothing changes its parts, marker or plants",
    )


def _farm(rules: HouseRules) -> str:
    return sentences(
        f"in a running farm, seedlings move up a slot, and past slot {hub.GROWTH_SLOTS} become "
        "plants",
        "with a broken connector or filter it wilts instead"
        + " (twice if both are broken)" * rules.wilt_per_part
        + f": seedlings move down, or die from slot 1, and a plant returns to slot "
        f"{hub.GROWTH_SLOTS}",
        "pay 1 energy for the connector and 1 oxygen for the filter, and it "
        + ("grows as usual" if rules.growth_when_wilt_halted else "stands still"),
        f"its plants give 1 food each, and each astronaut eats {rules.portions}",
        "store half of what is spare, rounded up",
        "make up a lack from the reserve, and then take a wound for each food missing",
    )


def _stress(rules: HouseRules) -> str:
    return f"Stress rises by 1 for each astronaut, and {rules.shutdown_stress} for each tile."


def _order() -> str:
    ranks = defaultdict(list)
    for name, (_, _, rank) in ACTION_TYPES.items():
        ranks[rank].append(name.title())
    return (
        "Resolve the mission actions that count as no other, then "
        f"{', '.join(' or '.join(names) for _, names in sorted(ranks.items()))}, each with all "
        "that counts as it, in the order placed. An action whose facility or target has gone is "
        "called off, and its cost comes back."
    )


def _limits(terms: Terms) -> str:
    rules = terms.mission.rules
    marks = f"marks at {listed(rules.wound_marks)}" if rules.wound_marks else "no marks"
    return sentences(
        f"a reserve holds at most {rules.reserve_max}",
        f"an Oxygenator gives at most {hub.OXYGENATOR_MAX}, and a Solar Panel {rules.solar_max}",
        f"a farm has at most {hub.GREENHOUSES_MAX} greenhouses, each for a plant or a seedling, "
        "and can lose only an empty one",
        f"morale runs from {hub.MORALE_MIN} to {hub.MORALE_MAX}",
        f"when stress reaches {rules.fight_at}, everyone takes 1 wound, morale falls by 1, and "
        "stress returns to 0",
        f"an astronaut with no role dies at {counted(rules.wounds_to_die, 'wound')}, and has "
        + marks,
        "each time that your wounds rise to a mark: "
        + (terms.effects(rules.on_wound_mark) or "nothing happens"),
    )


def _map(rules: HouseRules) -> str:
    return (
        f"It has three rings, of {listed(rules.ring_sizes)} regions, and no paths. Finish one ring "
        "before the next. The distance is 0, 1 or 2 pawns, by the ring; price a second Explore or "
        "Gather as if the first will succeed. Samples start in the first ring, and new ones lie in "
        "the ring last explored. An effect removes the farthest."
    )


def _facilities(terms: Terms) -> Iterator[str]:
    """The needs and parts of the HUB's own, with those that are alike on one line."""
    base, alike = terms.mission.base, defaultdict(list)
    for row in base.rows[: hub.FACILITY_COUNT]:
        parts = listed(sorted(row.parts, key=hub.PART_KINDS.index)).replace("_", " ")
        alike[listed(row.needs) or "nothing", parts or "none"].append(terms.facility(row.key))
    for (needs, parts), names in alike.items():
        yield f"{listed(names)} – needs: {needs}; parts: {parts}."
    if base.added:
        yield "An added facility that is like a room hosts its actions, and has its penalty."
