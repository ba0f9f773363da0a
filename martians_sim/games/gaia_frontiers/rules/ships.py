"""Building and moving ships, and founding colonies (GF-11 to GF-18)."""

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Effect, Fly, Illegal, Launch
from martians_sim.games.gaia_frontiers.rules.player import Account, Player, Ship, Source
from martians_sim.games.gaia_frontiers.rules.settling import habitability, planet_words, settle
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.rules.trading import trade
from martians_sim.words import counted

_RULE_OF = {names.COLONY_SHIP: 15, names.TRADE_SHIP: 18}


def ships_left(state: State, player: Player, kind: str) -> int:
    """How many more ships of this kind the player may build now."""
    built = len(player.fleet(kind))
    if kind == names.COLONY_SHIP:
        return state.book.buildings[names.COLONY].supply - built - len(player.sites[names.COLONY])
    return state.book.trade_ships[player.levels[names.ECONOMY]] - built


def must_have_room(state: State, place: Hex) -> None:
    state.must_be_on_map(place)
    if place in state.planets:
        raise Illegal(11, f"{hexes.label(place)} holds a planet, so no ship can be there.")
    if not hexes.holds(state.passable(), place):
        ships = counted(state.book.ships_per_hex, "ship")
        raise Illegal(11, f"{hexes.label(place)} is full, with {ships}.")


def must_have_ship_left(state: State, player: Player, kind: str) -> None:
    if ships_left(state, player, kind) > 0:
        return
    if kind == names.COLONY_SHIP:
        ships = counted(state.book.buildings[names.COLONY].supply, kind)
        raise Illegal(15, f"{player.name} may build only {ships} in a game, colonies included.")
    level = player.levels[names.ECONOMY]
    ships = counted(state.book.trade_ships[level], kind)
    raise Illegal(25, f"at Economy {level}, {player.name} may have only {ships}.")


def launch(state: State, player: Player, move: Launch) -> Effect:
    kind, place = move.ship, move.place
    must_have_room(state, place)
    if not (hexes.around(place) ^ 1 << place) & player.bases:
        cause = f"{hexes.label(place)} is beside no colonized planet or space station"
        raise Illegal(12, f"{cause} of {player.name}.")
    must_have_ship_left(state, player, kind)
    cost = state.book.ship_costs[kind]
    player.must_afford(cost, f"a {kind}", _RULE_OF[kind])

    def effect() -> None:
        player.pay(cost)
        account = Account(kind, state.round, paid=[(state.round, cost)])
        player.accounts.append(account)
        player.ships.append(Ship(kind, place, account))
        state.note(_RULE_OF[kind], "Builds a {} for {}.", kind, cost)

    return effect


def fly(state: State, player: Player, move: Fly) -> Effect:
    ship = _ship_for(state, player, move)
    if move.end != move.start:
        _must_be_in_range(state, player, move)
    act = None if move.target is None else _act(state, player, ship, move, move.target)

    def effect() -> None:
        ship.place, ship.moved = move.end, state.round
        words = "The {} stays where it is." if move.end == move.start else "The {} moves."
        state.note(13, words, ship.kind)
        if act:
            act()

    return effect


def _ship_for(state: State, player: Player, move: Fly) -> Ship:
    there = [s for s in player.ships if s.place == move.start and move.ship in (None, s.kind)]
    ready = [ship for ship in there if ship.can_move(state.round)]
    if len({ship.kind for ship in ready}) == 1:
        return ready[0]
    where = hexes.label(move.start)
    if ready:
        example = f'"move trade-ship {where} to ..."'
        raise Illegal(13, f"both kinds of ship are on {where}. Say which, as in {example}.")
    if not there:
        raise Illegal(13, f"{player.name} has no {move.ship or 'ship'} on {where}.")
    if there[0].account.built == state.round:
        raise Illegal(12, f"the ship on {where} was built in this round, so it cannot move yet.")
    raise Illegal(13, f"the ship on {where} has already moved in this round.")


def _must_be_in_range(state: State, player: Player, move: Fly) -> None:
    must_have_room(state, move.end)
    level, passable = player.levels[names.NAVIGATION], state.passable()
    steps, reached = 0, 1 << move.start
    while not hexes.holds(reached, move.end):
        before, reached = reached, hexes.spread(reached, 1, passable)
        steps += 1
        if reached == before:
            raise Illegal(13, f"no way to {hexes.label(move.end)} is open.")
    if steps > (most := state.book.ship_range[level]):
        detour = steps > hexes.distance(move.start, move.end)
        cause = f"{hexes.label(move.end)} is {counted(steps, 'step')} away"
        cause += " by the shortest open way" * detour
        raise Illegal(14, f"{cause}, and the range at Navigation {level} is {most}.")


def _act(state: State, player: Player, ship: Ship, move: Fly, planet: Hex) -> Effect:
    state.planet_at(planet, 13)
    if hexes.distance(move.end, planet) != 1:
        cause = f"a ship on {hexes.label(move.end)} is not beside {hexes.label(planet)}."
        raise Illegal(13, cause)
    if ship.kind == names.COLONY_SHIP:
        return _colonize(state, player, ship, planet, move.aid)
    return trade(state, player, ship.account, planet)


def _colonize(state: State, player: Player, ship: Ship, planet: Hex, aid: str | None) -> Effect:
    cost = habitability(state, player, planet, aid, 16)
    if aid == names.BOOSTER and player.booster and not player.booster.steps:
        raise Illegal(14, "a booster's range does not help a ship.")
    player.must_afford(cost, "this colony", 15)

    def effect() -> None:
        account = ship.account
        player.pay(cost)
        player.ships.remove(ship)
        player.colonies.append(account)
        receipt = player.receive(state.book.buildings[names.COLONY].gain, Source.COLONIES)
        words = planet_words(state, player, planet)
        state.note(15, "It becomes a colony on {} for {}.", words, cost)
        state.note(17, "The colony gives {}.", receipt)
        points = settle(state, player, names.COLONY, planet, aid)
        account.paid.append((state.round, cost))
        account.received.append((state.round, receipt.received.plus(Goods(vp=points))))

    return effect
