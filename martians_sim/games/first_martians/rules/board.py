"""Questions about the board. Nothing here changes a game."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.rulebook import Entry, Rules
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game


@rule
def has(mask: int, bit: int) -> bool:
    return (mask >> bit) & 1 == 1


@rule
def size(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@rule
def shut_down(game: Game) -> int:
    """The facilities that carry any tile (P8)."""
    return game.tiles[hub.OXYGEN] | game.tiles[hub.ENERGY]


@rule
def is_running(game: Game, facility: int) -> bool:
    return not has(shut_down(game), facility)


@rule
def is_broken(game: Game, facility: int, kind: int) -> bool:
    return has(game.broken, 4 * facility + kind)


@rule
def tile_places(game: Game) -> int:
    """The places on the board that hold a Shutdown tile."""
    return game.tiles[hub.OXYGEN] | game.tiles[hub.ENERGY] << TILE_STRIDE


@rule
def tile_count(game: Game) -> int:
    return size(game.tiles[hub.OXYGEN]) + size(game.tiles[hub.ENERGY])


@rule
def productivity(game: Game, rules: Rules, facility: int) -> int:
    """P2."""
    if not is_running(game, facility):
        return 0
    level = game.markers[facility] + game.lasting_productivity[facility]
    level -= is_broken(game, facility, hub.HARDWARE)
    return max(0, min(level, rules.highest[q.MARKER + facility]))


@rule
def output(game: Game, rules: Rules, resource: int) -> int:
    """P1."""
    made = productivity(game, rules, 2 * resource) + productivity(game, rules, 2 * resource + 1)
    return max(0, made + game.extra_output[resource])


@rule
def supplied(game: Game, resource: int) -> int:
    """The users of a resource that carry no tile of it. Their number is the demand (P3)."""
    return hub.USERS[resource] & ~game.tiles[resource]


@rule
def empty_greenhouses(game: Game) -> int:
    return game.greenhouses - game.plants - size(game.seedlings)


@rule
def ring_of(rules: Rules, region: int) -> int:
    """The ring that holds the nth region to be explored, which is also its distance."""
    return int(region > rules.ring_ends[0]) + int(region > rules.ring_ends[1])


@rule
def level(game: Game, quantity: int, seat: int) -> int:
    """The value of any quantity, as the astronaut in `seat` sees it."""
    if quantity < q.STORED_COUNT:
        return game.quantities[quantity]
    if quantity == q.TOKENS:
        return game.tokens[seat]
    if quantity == q.EXTRA_PAWNS:
        return game.extra_pawns[seat]
    if quantity == q.MAP_SAMPLES:
        return game.map_samples[0] + game.map_samples[1] + game.map_samples[2]
    if quantity == q.SOL:
        return game.sol
    return size(game.broken) if quantity == q.BROKEN_PARTS else tile_count(game)


@rule
def immune(game: Game, quantity: int) -> int:
    """The shut-down facility that keeps a quantity from changing, or NONE (P8)."""
    if not q.MARKER <= quantity <= q.PLANTS:
        return hub.NONE
    facility = min(quantity - q.MARKER, hub.FARM)  # the markers, then the Farm's two quantities
    return hub.NONE if is_running(game, facility) else facility


@rule
def to_spend(game: Game, rules: Rules, quantity: int, seat: int) -> int:
    """How far a quantity can fall before its bound stops it."""
    if immune(game, quantity) != hub.NONE:
        return 0
    if quantity == q.GREENHOUSES:
        return empty_greenhouses(game)
    return level(game, quantity, seat) - rules.lowest[quantity]


@rule
def holds(game: Game, rules: Rules, entry: Entry, seat: int) -> bool:
    """Whether all of an entry's conditions hold."""
    if game.broken & entry.needs_parts or shut_down(game) & entry.needs_running:
        return False
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        if not bound.low <= level(game, bound.quantity, seat) <= bound.high:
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
    """How many more times an action may succeed or an event happen."""
    if entry.times_slot == hub.NONE:
        return entry.times
    return entry.times - game.times_used[entry.times_slot]


@rule
def progress(game: Game, rules: Rules, objective: int) -> float:
    """How far an objective has come since set-up: from 0 to 1, averaged over its conditions."""
    if has(game.objectives_met, objective):
        return 1.0
    entry = rules.entries[rules.objectives.start + objective]
    count = size(entry.needs_parts) + size(entry.needs_running)
    done = float(size(entry.needs_parts & ~game.broken))
    done += size(entry.needs_running & ~shut_down(game))
    for row in range(entry.bounds.start, entry.bounds.stop):
        bound = rules.bounds[row]
        now, start = level(game, bound.quantity, game.first_player), rules.at_start[bound.quantity]
        gap = max(0, bound.low - now, now - bound.high)
        first_gap = max(bound.low - start, start - bound.high)
        done += 1 - gap / max(first_gap if first_gap > 0 else gap + 1, gap)
        count += 1
    return done / max(1, count)


@rule
def mission_progress(game: Game, rules: Rules) -> float:
    """The mean progress of the mandatory objectives or, with none, the share of sols played."""
    if not rules.mandatory:
        return game.sol / rules.sols
    total = 0.0
    for objective in range(rules.objectives.stop - rules.objectives.start):
        if has(rules.mandatory, objective):
            total += progress(game, rules, objective)
    return total / size(rules.mandatory)
