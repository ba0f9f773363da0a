"""Errors and warnings that involve more than one key of a scenario."""

from collections.abc import Iterator
from dataclasses import replace

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.gaia_frontiers.referee.recorded_game import RecordedGame
from martians_sim.games.gaia_frontiers.rules.names import HOME_TYPES, TOP_LEVEL, TRACKS
from martians_sim.games.gaia_frontiers.scenario.inputs import Faction, Start
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.words import counted

_EVERY_RULE = tuple((key,) for key in Frontiers.model_fields if key not in ("name", "text"))


def review(spec: Frontiers) -> Iterator[Finding]:
    faults = [*_names(spec), *_over_caps(spec)]
    yield from faults
    yield from _set_up(spec)
    if spec.record and not faults:
        for finding in RecordedGame(spec, spec.record).findings:
            yield replace(finding, depends_on=_EVERY_RULE)


def _names(spec: Frontiers) -> Iterator[Finding]:
    for key in ("factions", "boosters"):
        yield from duplicate_names((key,), getattr(spec, key), key.removesuffix("s"))


def _over_caps(spec: Frontiers) -> Iterator[Finding]:
    seats = spec.record.players if spec.record else []
    starts: list[tuple[KeyPath, Start | Faction]] = [
        (("start",), spec.start),
        *((("factions", number), each) for number, each in enumerate(spec.factions)),
        *((("record", "players", number), each) for number, each in enumerate(seats)),
    ]
    for path, start in starts:
        for unit, cap in spec.caps:
            if (held := getattr(start, unit) or 0) > cap:
                message = f"{held} is more than the {cap} of caps.{unit}. [GF-1]"
                yield Finding((*path, unit), message, (("caps",),))


def _set_up(spec: Frontiers) -> Iterator[Finding]:
    mines, sizes = spec.start.mines, (("players",), ("map",), ("mine",))
    if (homes := len({faction.home for faction in spec.factions})) < spec.players:
        cause = f"{spec.players} players need as many different homes, and these have {homes}."
        yield Finding(
            ("factions",), f"{cause} To keep the usual ones, write [[add.factions]].", sizes
        )
    if (planets := spec.planets.count(HOME_TYPES[0])) < mines:
        cause = f"the map has {counted(planets, 'planet')} of each home type"
        key = ("map", "home") if "home" in spec.map.model_fields_set else ("start", "mines")
        yield Finding(key, f"{cause}, too few to start with {mines} mines. [GF-4]", sizes)
    if spec.mine.supply < mines:
        message = f"is too few to start with {counted(mines, 'mine')}. [GF-6]"
        yield Finding(("mine", "supply"), message, (("start",),))
    for track in TRACKS:
        at_top = {
            faction.home
            for faction in spec.factions
            if getattr(faction.research or spec.start.research, track) == TOP_LEVEL
        }
        if len(at_top) > 1:
            by_default = getattr(spec.start.research, track) == TOP_LEVEL
            path = ("start", "research", track) if by_default else ("factions",)
            cause = f"two players could start at {track.capitalize()} {TOP_LEVEL}"
            yield Finding(path, f"{cause}, which admits one. [GF-9]")


def advise(spec: Frontiers) -> Iterator[Finding]:
    prices = {
        ("colony_ship", "cost"): spec.colony_ship.cost,
        ("trade_ship", "cost"): spec.trade_ship.cost,
        ("post", "cost"): spec.post.cost,
        ("research", "cost"): spec.research.cost,
    }
    for path, price in prices.items():
        for unit, cap in spec.caps:
            if getattr(price, unit) > cap:
                message = f"nobody can hold more than {cap}{unit}, so this can never be paid."
                yield Finding((*path, unit), message)
    if len(spec.round_tiles) > spec.rounds:
        message = f"the game has {counted(spec.rounds, 'round')}, so this tile never scores."
        yield Finding(("round_tiles", spec.rounds), message)
    if 0 < len(spec.boosters) <= spec.players and not spec.record:
        message = f"with {spec.players} players and no booster to spare, some will go without."
        yield Finding(("boosters",), message)
