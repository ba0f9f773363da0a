"""What each deed does, and what it adds to a Mission."""

from collections.abc import Callable

from martians_sim.games.on_mars.referee.notation import Build, Deed, EventError
from martians_sim.games.on_mars.rules.clock import tell_countdown
from martians_sim.games.on_mars.rules.life_support import build_life_support, with_article
from martians_sim.games.on_mars.rules.state import Colony, Company, Phase, Source
from martians_sim.games.on_mars.rules.terms import COMPLEXES, LSS, TILES
from martians_sim.words import counted


def do(colony: Colony, deed: Deed) -> None:
    company = colony.companies[deed.seat]
    company.done[deed.kind] += deed.amount
    if isinstance(deed, Build):
        _build(colony, company, deed)
    elif deed.kind in _EFFECTS:
        _EFFECTS[deed.kind](colony, company, deed)
    _contribute(colony, company, deed)


def _refuse_past(limit: int, count: int, company: Company, pieces: str) -> None:
    if count > limit:
        raise EventError(
            f"{company.name} would have {count} {pieces}, but the limit is {limit}. [OM-29]"
        )


def _build(colony: Colony, company: Company, build: Build) -> None:
    rules = colony.rules
    if colony.phase is Phase.SHUTTLE:
        raise EventError('nothing is built in a Shuttle phase. Is a "round" missing? [OM-1]')
    if build.kind in LSS:
        build_life_support(colony, company, build)
    else:
        shelters = rules.start.shelters + company.done["shelter"]
        _refuse_past(rules.limits.shelters, shelters, company, "Shelters")
        colony.tell(f"{company.name} builds {with_article(build.kind)}.")
    if build.is_complex and build.kind in COMPLEXES and build.kind not in company.cubes:
        company.cubes.append(build.kind)
        cubes = len(company.cubes)
        _refuse_past(rules.limits.cubes, cubes, company, "Progress cubes")
        colony.tell(f"{company.name} places the {build.kind} cube, and has {cubes}.", "OM-9")


def _ship(colony: Colony, company: Company, deed: Deed) -> None:
    taken = company.done["ship"]
    _refuse_past(colony.rules.limits.ships, taken, company, "Ships")
    if taken > colony.level:
        raise EventError(
            f"{company.name} would have taken {taken} Ships, but colony level {colony.level} "
            f"allows {colony.level}. [OM-29]"
        )
    ships, room = counted(deed.amount, "Ship"), colony.rules.depot_room(taken)
    colony.tell(f"{company.name} takes {ships}: the Depot has room for {room}.", "OM-12")


def _travel(colony: Colony, company: Company, deed: Deed) -> None:
    if colony.is_last_round:
        raise EventError("the last round has no Shuttle phase, so no Ship is spent in it. [OM-14]")
    if colony.phase is not Phase.SHUTTLE:
        raise EventError('travel is in the Shuttle phase. Put "shuttle" before this. [OM-1]')
    if deed.amount > 1 or company.last_trip == colony.round:
        raise EventError(f"{company.name} can travel once in a Shuttle phase. [OM-1]")
    if company.hangar < 0:
        raise EventError(f"the events give {company.name} no Hangar Ship to spend. [OM-17]")
    company.last_trip = colony.round
    colony.tell(f"{company.name} spends a Ship on travel, and keeps {company.hangar}.")


def _bot(colony: Colony, company: Company, _: Deed) -> None:
    bots = colony.rules.start.bots + company.done["bot"]
    _refuse_past(colony.rules.limits.bots, bots, company, "Bots")
    colony.tell(f"{company.name} now has {counted(bots, 'Bot')}.")


def _discovery(colony: Colony, company: Company, _: Deed) -> None:
    colony.tell(f"{company.name} now has {counted(company.done['discovery'], 'Discovery tile')}.")


def _blueprint(colony: Colony, company: Company, deed: Deed) -> None:
    company.taken[deed.level] += 1
    _refuse_past(colony.rules.limits.advanced, company.taken.total(), company, "Blueprints")
    text = f"{company.name} takes a level-{deed.level} Blueprint"
    if points := colony.rules.blueprints.of(deed.level).taken:
        colony.award(company, Source.BLUEPRINTS, points)
        text += f", for {points} OP"
    colony.tell(f"{text}.", "OM-10")


def _upgrade(colony: Colony, company: Company, deed: Deed) -> None:
    company.built[deed.level] += 1
    _refuse_past(colony.rules.limits.advanced, company.built.total(), company, TILES["advanced"])
    if "blueprint" in colony.recorded and company.built - company.taken:
        raise EventError(
            f"the events give {company.name} no unbuilt level-{deed.level} Blueprint. [OM-23]"
        )
    colony.tell(f"{company.name} builds a level-{deed.level} Blueprint.")


def _crystal(colony: Colony, company: Company, deed: Deed) -> None:
    crystals = counted(abs(deed.amount), "Crystal")
    if deed.amount >= 0:
        company.waiting += deed.amount
        colony.tell(f"{company.name} gains {crystals}, to wait outside the Depot.", "OM-12")
        return
    if company.depot + deed.amount < 0:
        outside = f", and {company.waiting} must wait for their next turn" * bool(company.waiting)
        raise EventError(
            f"{company.name} cannot spend {crystals}: the Depot holds {company.depot}{outside}. "
            "[OM-12]"
        )
    company.depot += deed.amount
    colony.tell(f"{company.name} spends {crystals}, and keeps {company.depot}.")


def _op(colony: Colony, company: Company, deed: Deed) -> None:
    colony.award(company, Source.OTHER, deed.amount)
    colony.tell(f"{company.name} {'loses' if deed.amount < 0 else 'scores'} {abs(deed.amount)} OP.")


_EFFECTS: dict[str, Callable[[Colony, Company, Deed], None]] = {
    "ship": _ship,
    "travel": _travel,
    "bot": _bot,
    "discovery": _discovery,
    "blueprint": _blueprint,
    "upgrade": _upgrade,
    "crystal": _crystal,
    "op": _op,
}


def _contribute(colony: Colony, company: Company, deed: Deed) -> None:
    mission = colony.missions.get(deed.kind)
    if mission is None or mission.completed_in is not None:
        return
    steps = min(deed.amount, mission.target - mission.count)
    mission.count += steps
    company.waiting += steps * mission.crystals
    colony.tell(
        f"{company.name} brings the {mission.word} Mission to {mission.count} of {mission.target}, "
        f"for {counted(steps * mission.crystals, 'Crystal')}.",
        "OM-11",
    )
    if mission.count == mission.target:
        before = colony.remaining
        mission.completed_in = colony.round
        colony.tell(f"The {mission.word} Mission is complete.", "OM-11")
        tell_countdown(colony, before)
