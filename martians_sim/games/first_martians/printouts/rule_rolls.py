"""The sheet's rolls for the chances that belong to the rules, and not to one entry."""

from collections import defaultdict
from collections.abc import Iterator

from martians_sim.games.first_martians.printouts.dice import SIDES, pick, span
from martians_sim.games.first_martians.printouts.variants import Variant, Variants
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.entries import Card, Event
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.games.first_martians.scenario.terms import COLOURS, Terms
from martians_sim.words import counted, listed


def rolls(variants: Variants) -> list[tuple[str, str]]:
    """What is rolled for, and how."""
    found: dict[str, dict[str, list[Variant]]] = defaultdict(lambda: defaultdict(list))
    for variant in variants.playable:
        for what, how in _rolls(variant.mission):
            found[what][how].append(variant)
    return [
        (what, "\n".join(_case(variants.where(some, among), how) for how, some in ways.items()))
        for what, ways in found.items()
        for among in [[variant for some in ways.values() for variant in some]]
    ]


def _case(where: str, how: str) -> str:
    return f"[{where}] {how}" if where else how


def _rolls(mission: Mission) -> Iterator[tuple[str, str]]:
    rules = mission.rules
    for colour, name in zip(COLOURS, hub.DICE, strict=True):
        dice = map(_die, hub.DIE_NAMES, getattr(rules.dice, name))
        yield f"{name.title()} dice ({colour.lower()})", f"One die for each: {listed(dice)}."
    yield "A random track", pick([block.title() for block in hub.BLOCKS])
    steps = pick([counted(face, "step") for face in sorted(rules.malfunction_die)])
    yield "Malfunction die", steps
    if any(isinstance(e, Event | Card) and e.seat == RANDOM for _, e in mission.entries()):
        how = "Roll a die for the seat, and again if that seat is not in play."
        yield "A random astronaut", how
    if any(RANDOM in (*each.break_, *each.repair) for _, each in mission.all_effects()):
        yield "A random part", _random_part(mission)


def _die(name: str, faces: int) -> str:
    if faces in (0, SIDES):
        return f"{name} {'always' if faces else 'never'}"
    return f"{name} on {span(SIDES + 1 - faces, SIDES)}"


def _random_part(mission: Mission) -> str:
    """Rejection sampling: rolling both again on a miss keeps all eligible parts equally likely."""
    places = [Terms(mission).facility(row.key) for row in mission.base.rows if row.parts]
    kinds = [kind.replace("_", " ") for kind in hub.PART_KINDS]
    if not places:
        return "There is none."
    return (
        "It must be in a running facility, and be one that would change. With six such parts or "
        "fewer, number them and roll a die until it shows one. With more, roll for a facility and "
        f"a kind, and roll both again until they give one.\nFacility: {pick(places)}\n"
        f"Kind: {pick(kinds)}"
    )
