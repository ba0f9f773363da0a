"""Questions about the board. Nothing here changes a game."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.rules.rulebook import Action, Entry, Rules
from martians_sim.games.first_martians.rules.sets import (
    count_parts,
    has,
    is_subset,
    owners,
    pop,
    size,
)
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game


@rule
def stopped(game: Game) -> int:
    """The facilities that carry any tile (P8), or are still to be raised (X2)."""
    return game.tiles[hub.OXYGEN] | game.tiles[hub.ENERGY] | game.unraised


@rule
def is_running(game: Game, facility: int) -> bool:
    return not has(stopped(game), facility)


@rule
def is_broken(game: Game, facility: int, kind: int) -> bool:
    return has(game.broken.of_kind[kind], facility)


@rule
def broken_count(game: Game) -> int:
    return count_parts(game.broken, game.broken)


@rule
def penalised(game: Game, rules: Rules, like: int) -> int:
    """The running facilities of one kind whose hardware is broken (P19)."""
    return rules.alike[like] & game.broken.of_kind[hub.HARDWARE] & ~stopped(game)


@rule
def tile_places(game: Game) -> int:
    """The places on the board that hold a Shutdown tile."""
    return game.tiles[hub.OXYGEN] | game.tiles[hub.ENERGY] << TILE_STRIDE


@rule
def tile_count(game: Game) -> int:
    return size(game.tiles[hub.OXYGEN]) + size(game.tiles[hub.ENERGY])


@rule
def yield_of(game: Game, rules: Rules, facility: int) -> int:
    """A facility's marker or its plants."""
    return game.quantities[rules.facilities[facility].level]


@rule
def productivity(game: Game, rules: Rules, facility: int) -> int:
    """What a facility gives in a sol (P2, P15, P16)."""
    row = rules.facilities[facility]
    if not is_running(game, facility):
        return 0
    level = game.quantities[row.level] + game.lasting_productivity[facility]
    level -= is_broken(game, facility, hub.HARDWARE) and row.makes != hub.FOOD
    return max(0, min(level, rules.highest[row.level]))


@rule
def output(game: Game, rules: Rules, reserve: int) -> int:
    """The oxygen, energy or food that is produced in a sol (P1, P16)."""
    made, left = 0, rules.makers[reserve]
    while left:
        facility, left = pop(left)
        made += productivity(game, rules, facility)
    return max(0, made + game.quantities[q.EXTRA_OUTPUT + reserve])


@rule
def supplied(game: Game, rules: Rules, resource: int) -> int:
    """The users of a resource that carry no tile of it. Their number is the demand (P3)."""
    return rules.users[resource] & ~game.tiles[resource] & ~game.unraised


@rule
def standing_makers(game: Game, rules: Rules, reserve: int) -> int:
    return rules.makers[reserve] & ~game.unraised


@rule
def crops(game: Game, rules: Rules) -> tuple[int, int]:
    """The plants and the seedlings in all standing farms."""
    plants, seedlings, left = 0, 0, standing_makers(game, rules, hub.FOOD)
    while left:
        farm, left = pop(left)
        plants += yield_of(game, rules, farm)
        seedlings += size(game.seedlings[farm])
    return plants, seedlings


@rule
def empty_greenhouses(game: Game, rules: Rules, farm: int) -> int:
    plants = rules.facilities[farm].level
    return game.quantities[plants - 1] - game.quantities[plants] - size(game.seedlings[farm])


@rule
def next_player(game: Game, rules: Rules, sols: int = 1) -> int:
    """The first player so many sols from now (C1)."""
    return (game.first_player + sols) % rules.astronauts


@rule
def working_upgrades(game: Game, rules: Rules) -> int:
    """The upgrades that are installed, in a facility that is running (X9)."""
    working = 0
    for number in range(rules.upgrade_count):
        upgrade = rules.upgrades[number]
        is_on = upgrade.facility == hub.NONE or is_running(game, upgrade.facility)
        working |= (is_on and game.quantities[upgrade.flag] > 0) << number
    return working


@rule
def is_in_force(game: Game, rules: Rules, action: Action) -> bool:
    """Whether this is the version of its action that the working upgrades make."""
    return (
        not action.edited_by or working_upgrades(game, rules) & action.edited_by == action.upgrades
    )


@rule
def own(rules: Rules, quantity: int, seat: int) -> int:
    """The number of this seat's copy of a personal quantity. Other numbers are unchanged."""
    if q.COUNTER <= quantity < q.STORED_COUNT and rules.traits[quantity].trait == Trait.PERSONAL:
        return quantity - rules.traits[quantity].owner + seat
    return quantity


@rule
def level(game: Game, rules: Rules, quantity: int, seat: int) -> int:
    """The value of any quantity. A personal one is that of `seat`."""
    if quantity < q.STORED_COUNT:
        return game.quantities[own(rules, quantity, seat)]
    if quantity == q.TOKENS:
        return game.tokens[seat]
    if quantity == q.EXTRA_PAWNS:
        return game.extra_pawns[seat]
    if quantity == q.MAP_SAMPLES:
        return game.all_map_samples
    if quantity == q.SOL:
        return game.sol
    return broken_count(game) if quantity == q.BROKEN_PARTS else tile_count(game)


@rule
def is_immune(game: Game, rules: Rules, quantity: int) -> bool:
    """Whether a quantity cannot change because its facility is not running (P8)."""
    about = rules.traits[quantity]
    return about.trait >= Trait.MARKER and not is_running(game, about.owner)


@rule
def to_spend(game: Game, rules: Rules, quantity: int, seat: int) -> int:
    """How far a quantity can fall before its bound stops it."""
    if is_immune(game, rules, quantity):
        return 0
    if rules.traits[quantity].trait == Trait.GREENHOUSES:
        return empty_greenhouses(game, rules, rules.traits[quantity].owner)
    return level(game, rules, quantity, seat) - rules.lowest[quantity]


@rule
def holds(game: Game, rules: Rules, entry: Entry, seat: int) -> bool:
    """Whether an entry's conditions hold, and those of one of its `any_of`."""
    if not _all_hold(game, rules, entry, seat):
        return False
    for alternative in range(entry.any_of.start, entry.any_of.stop):
        if _all_hold(game, rules, rules.entries[alternative], seat):
            return True
    return entry.any_of.start == entry.any_of.stop


@rule
def _all_hold(game: Game, rules: Rules, entry: Entry, seat: int) -> bool:
    if entry.needs_facilities and (
        owners(game.broken, entry.needs_parts)
        or stopped(game) & entry.needs_running
        or not is_subset(entry.needs_broken, game.broken)
    ):
        return False
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        if not bound.low <= level(game, rules, bound.quantity, seat) <= bound.high:
            return False
    return True


@rule
def can_pay(game: Game, rules: Rules, entry: Entry, seat: int) -> bool:
    for row in range(entry.cost.start, entry.cost.stop):
        cost = rules.amounts[row]
        if to_spend(game, rules, cost.quantity, seat) < cost.amount:
            return False
    return True


@rule
def uses_left(game: Game, entry: Entry) -> int:
    """How many more times an action may succeed, an event happen or a skill be used."""
    if entry.times_slot == hub.NONE:
        return entry.times
    return entry.times - game.times_used[entry.times_slot]
