"""Builds and checks the position from which a record starts."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.gaia_frontiers.rules import galaxy, hexes, inputs, names, ships
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Illegal
from martians_sim.games.gaia_frontiers.rules.player import Account, Player, Ship
from martians_sim.games.gaia_frontiers.rules.scoring import plural
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.scenario.lowering import faction_of, rulebook_of
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.scenario.record import Record, Seat, read_hexes
from martians_sim.words import canonical, spelt, suggestion


def starting_state(spec: Frontiers, record: Record) -> tuple[State, list[Finding]]:
    """The starting state and its errors. A piece that is illegally placed is left out."""
    book, findings = rulebook_of(spec), list[Finding]()
    centres = read_hexes(record.map.sectors) or galaxy.usual_centres(len(record.players))
    area = galaxy.area_of(centres)
    findings += _overlaps(list(centres))
    planets = _planets(record, area, findings)
    players = [Player(seat.name, faction_of(spec, seat), book.caps) for seat in record.players]
    state = State(book, area, planets, players)
    state.round = record.round - 1
    if record.round > spec.rounds:
        message = f"the game has only {spec.rounds} rounds. [GF-1]"
        findings.append(Finding(("record", "round"), message))
    for number, seat in enumerate(record.players):
        findings += _board(state, number, seat)
    # Buildings come first, as posts stand on those of any player.
    for key, place_one in _PIECES.items():
        for number, (seat, player) in enumerate(zip(record.players, players, strict=True)):
            for place in read_hexes(getattr(seat, key)):
                try:
                    place_one(state, player, place)
                except Illegal as illegal:
                    findings.append(Finding(("record", "players", number, key), str(illegal)))
    return state, findings


def _overlaps(centres: list[Hex]) -> Iterator[Finding]:
    for one, other in combinations(centres, 2):
        if hexes.distance(one, other) <= 2 * galaxy.SECTOR_RADIUS:
            pair = f"{hexes.label(one)} and {hexes.label(other)}"
            yield Finding(("record", "map", "sectors"), f"those around {pair} overlap. [GF-4]")
            return


def _planets(record: Record, area: hexes.Region, findings: list[Finding]) -> dict[Hex, str]:
    planets: dict[Hex, str] = {}
    for kind in names.PLANET_TYPES:
        path = ("record", "map", kind)
        for place in read_hexes(getattr(record.map, kind)):
            where = hexes.label(place)
            if not hexes.holds(area, place):
                message = f"{where} is in no sector. Give their centres as `sectors`. [GF-4]"
                findings.append(Finding(path, message))
            elif place in planets:
                findings.append(Finding(path, f"{where} is {planets[place]} already. [GF-4]"))
            else:
                planets[place] = kind
    return planets


def _board(state: State, number: int, seat: Seat) -> Iterator[Finding]:
    player, earlier = state.players[number], state.players[:number]
    path: KeyPath = ("record", "players", number)
    player.spare_formers = seat.spare_formers
    if any(canonical(other.name) == canonical(seat.name) for other in earlier):
        yield Finding((*path, "name"), "is the name of an earlier player too.")
    for track, level in player.levels.items():
        if level == names.TOP_LEVEL and any(other.levels[track] == level for other in earlier):
            message = f"{track.capitalize()} {level} admits only one player. [GF-9]"
            yield Finding((*path, "research"), message)
    if seat.booster is None:
        return
    boosters = state.book.boosters
    if (name := spelt(seat.booster, boosters)) is None:
        hint = suggestion(seat.booster, boosters)
        yield Finding((*path, "booster"), f'"{seat.booster}" is not among [[boosters]]. {hint}')
    elif any(other.booster is boosters[name] for other in earlier):
        yield Finding((*path, "booster"), "is held by an earlier player too. [GF-10]")
    else:
        player.booster = boosters[name]


def _building(building: str, state: State, player: Player, planet: Hex) -> None:
    rule = 15 if building == names.COLONY else 6
    if state.planet_at(planet, rule) == names.TRANSDIM:
        raise Illegal(rule, f"{hexes.label(planet)} is a transdim planet, where nobody can live.")
    if planet in state.buildings:
        raise Illegal(rule, f"{hexes.label(planet)} already holds {state.occupant(planet)}.")
    if len(player.sites[building]) >= (supply := state.book.buildings[building].supply):
        raise Illegal(rule, f"{hexes.label(planet)} is one too many: the supply is {supply}.")
    state.put(player, building, planet)
    if building == names.COLONY:
        player.colonies.append(Account(names.COLONY_SHIP, 0))


def _ship(kind: str, state: State, player: Player, place: Hex) -> None:
    ships.must_have_room(state, place)
    ships.must_have_ship_left(state, player, kind)
    player.ships.append(Ship(kind, place, Account(kind, 0)))


def _post(state: State, player: Player, planet: Hex) -> None:
    state.planet_at(planet, 21)
    host, building = state.buildings.get(planet, (player, None))
    if host is player or building == names.COLONY:
        cause = f"{hexes.label(planet)} holds {state.occupant(planet)}"
        raise Illegal(21, f"{cause}, and a post needs a rival's mine, or what it has become.")
    if planet in player.posts:
        raise Illegal(18, f"{hexes.label(planet)} can have only one post of each player.")
    if len(player.posts) >= (supply := state.book.post_supply):
        raise Illegal(21, f"{hexes.label(planet)} is one too many: the supply is {supply}.")
    player.posts[planet] = Account(names.TRADE_SHIP, 0)
    player.traded |= 1 << planet


def _traded(state: State, player: Player, planet: Hex) -> None:
    state.planet_at(planet, 18)
    player.traded |= 1 << planet


def _former(state: State, player: Player, planet: Hex) -> None:
    inputs.must_suit_a_former(state, planet)
    player.formers |= 1 << planet


def _space_station(state: State, player: Player, place: Hex) -> None:
    inputs.must_suit_a_space_station(state, place)
    player.space_stations |= 1 << place


_PIECES: dict[str, Callable[[State, Player, Hex], None]] = {
    **{plural(building): partial(_building, building) for building in names.BUILDINGS},
    "colony_ships": partial(_ship, names.COLONY_SHIP),
    "trade_ships": partial(_ship, names.TRADE_SHIP),
    "posts": _post,
    "traded": _traded,
    "formers": _former,
    "space_stations": _space_station,
}
