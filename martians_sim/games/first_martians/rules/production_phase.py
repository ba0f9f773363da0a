"""The Production phase (P1 to P19).

A step that returns True has a question for the crew. The step after it carries out the answer.
"""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import key_of, mix, pick
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    has,
    is_broken,
    is_running,
    level,
    output,
    productivity,
    size,
    supplied,
    tile_count,
)
from martians_sim.games.first_martians.rules.cards import place_tile
from martians_sim.games.first_martians.rules.codes import Fault, Note, Source
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import add_stress, move, wound
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

GARAGE_DIE = key_of("garage die")
_TOP_SLOT = 1 << (hub.GROWTH_SLOTS - 1)


@step
def produce_oxygen(game: Game, rules: Rules) -> bool:
    return _produce(game, rules, hub.OXYGEN)


@step
def produce_energy(game: Game, rules: Rules) -> bool:
    return _produce(game, rules, hub.ENERGY)


@rule
def _produce(game: Game, rules: Rules, resource: int) -> bool:
    """Set output against demand (P1 to P7)."""
    made, demand = output(game, rules, resource), size(supplied(game, resource))
    game.resource, game.output[resource], game.demand[resource] = resource, made, demand
    tell(rules, Note.OUTPUT, resource, made, demand)
    tell_output(game, rules, resource)
    _balance(game, rules, resource, made - demand, rules.reserves_cover_shortfall)
    return game.shortfall > 0


@rule
def tell_output(game: Game, rules: Rules, resource: int) -> None:
    """Say where an output is not just the sum of two markers."""
    if not rules.journal.narrating:
        return
    for facility in (2 * resource, 2 * resource + 1):
        marker, lasting = game.markers[facility], game.lasting_productivity[facility]
        if not is_running(game, facility):
            tell(rules, Note.NO_PRODUCTIVITY, facility)
        elif lasting or is_broken(game, facility, hub.HARDWARE):
            gives = productivity(game, rules, facility)
            tell(rules, Note.PRODUCTIVITY, facility, gives, marker, lasting)
    if game.extra_output[resource]:
        tell(rules, Note.EXTRA_OUTPUT, resource, game.extra_output[resource])


@rule
def _balance(game: Game, rules: Rules, reserve: int, surplus: int, may_draw: bool) -> None:
    """Store half a surplus, rounded up, or set the shortfall that the reserve leaves."""
    game.shortfall = max(0, -surplus)
    if surplus > 0:
        tell(rules, Note.STORED, reserve)
        move(game, rules, reserve, (surplus + 1) // 2)
    elif surplus < 0 and may_draw and game.quantities[reserve]:
        tell(rules, Note.DRAWN, reserve)
        game.shortfall += move(game, rules, reserve, -min(-surplus, game.quantities[reserve]))


@step
def place_tiles(game: Game, rules: Rules) -> bool:
    """Shut down the facilities that the crew named (P4, P5)."""
    if size(game.answer) != game.shortfall or game.answer & ~supplied(game, game.resource):
        halt(game, Fault.WRONG_SHUTDOWNS, hub.NONE)
        return False
    for facility in range(hub.FACILITY_COUNT):
        if has(game.answer, facility):
            place_tile(game, rules, game.resource, facility)
    return False


@step
def tend_farm(game: Game, rules: Rules) -> bool:
    """Grow or wilt, unless the crew could pay to halt the wilting (P10 to P15)."""
    energy = is_broken(game, hub.FARM, hub.ENERGY_CONNECTOR)
    oxygen = is_broken(game, hub.FARM, hub.OXYGEN_FILTER)
    if not is_running(game, hub.FARM):
        tell(rules, Note.FARM_SHUT_DOWN)
    elif not (energy or oxygen):
        _grow(game, rules)
    elif game.plants or game.seedlings:
        if game.energy >= energy and game.oxygen >= oxygen:
            return True
        _wilt(game, rules)
    return False


@step
def pay_or_wilt(game: Game, rules: Rules) -> bool:
    """P12, P13."""
    if not game.answer:
        _wilt(game, rules)
        return False
    tell(rules, Note.WILT_HALTED)
    if is_broken(game, hub.FARM, hub.ENERGY_CONNECTOR):
        move(game, rules, q.ENERGY, -1)
    if is_broken(game, hub.FARM, hub.OXYGEN_FILTER):
        move(game, rules, q.OXYGEN, -1)
    if rules.growth_when_wilt_halted:
        _grow(game, rules)
    return False


@rule
def _grow(game: Game, rules: Rules) -> None:
    """P10."""
    if game.seedlings:
        ripe = game.seedlings >= _TOP_SLOT
        game.plants += ripe
        game.seedlings = (game.seedlings & ~_TOP_SLOT) << 1
        tell(rules, Note.GROWTH, game.seedlings, game.plants, ripe)


@rule
def _wilt(game: Game, rules: Rules) -> None:
    """P11."""
    game.wilts = 1
    twice = (
        rules.wilt_per_part
        and is_broken(game, hub.FARM, hub.ENERGY_CONNECTOR)
        and is_broken(game, hub.FARM, hub.OXYGEN_FILTER)
    )
    for _ in range(2 if twice else 1):
        lost, withered = game.seedlings & 1, game.plants > 0
        game.seedlings >>= 1
        if withered:
            game.plants -= 1
            game.seedlings |= _TOP_SLOT
        tell(rules, Note.WILT, game.seedlings, game.plants, lost, withered)


@step
def harvest(game: Game, rules: Rules) -> bool:
    """Feed the crew from the plants, then from the reserve (P15 to P17)."""
    crop = max(0, game.extra_food + (game.plants if is_running(game, hub.FARM) else 0))
    eaten = rules.astronauts * rules.portions
    tell(rules, Note.HARVEST, crop, eaten, game.food, game.extra_food)
    _balance(game, rules, q.FOOD, crop - eaten, True)
    return game.shortfall > 0


@step
def go_hungry(game: Game, rules: Rules) -> bool:
    """Deal a wound for each missed portion, to the seats that the crew named, in order (P16)."""
    for portion in range(game.shortfall):
        seat = game.hungry[portion]
        missed = 0
        for other in range(game.shortfall):
            missed += game.hungry[other] == seat
        if not 0 <= seat < rules.astronauts or missed > rules.portions:
            halt(game, Fault.WRONG_PORTIONS, hub.NONE)
        if game.outcome:
            break
        game.missed_portions += 1
        wound(game, rules, seat, seat + 1, 1, Source.STARVATION)
    return False


@rule
def _gives_penalty(game: Game, facility: int) -> bool:
    return is_broken(game, facility, hub.HARDWARE) and is_running(game, facility)


@step
def raise_stress(game: Game, rules: Rules) -> bool:
    """P18, then the Working Block's penalties as far as the Probe Bay's question (P19)."""
    tiles = tile_count(game)
    tell(rules, Note.STRESS, rules.astronauts, tiles, rules.shutdown_stress)
    add_stress(game, rules, rules.astronauts + rules.shutdown_stress * tiles)
    if game.outcome:
        return False
    if _gives_penalty(game, hub.GARAGE_HALL):
        face = pick(mix(mix(game.luck, GARAGE_DIE), game.sol), 6)
        blocked = face < rules.dice[3 * hub.GREEN + hub.WOUND_DIE]
        game.blocked_tokens = min(game.blocked_tokens + blocked, limits.AMOUNT)
        tell(rules, Note.GARAGE_PENALTY, blocked, game.blocked_tokens)
    return _gives_penalty(game, hub.PROBE_BAY) and level(game, q.MAP_SAMPLES, 0) > 0


@step
def lose_sample(game: Game, rules: Rules) -> bool:
    """Remove a sample from the ring that the crew named (P19)."""
    ring = game.answer
    if 0 <= ring < hub.RINGS and game.map_samples[ring]:
        game.map_samples[ring] -= 1
        tell(rules, Note.PENALTY, hub.PROBE_BAY, ring)
    else:
        halt(game, Fault.NO_SUCH_SAMPLE, hub.NONE)
    return False


@step
def last_penalties(game: Game, rules: Rules) -> bool:
    """The Lab's penalty and the Working Bay's (P19)."""
    if _gives_penalty(game, hub.LAB):
        tell(rules, Note.PENALTY, hub.LAB)
        add_stress(game, rules, 1)
    if _gives_penalty(game, hub.WORKING_BAY) and not game.outcome:
        tell(rules, Note.PENALTY, hub.WORKING_BAY)
        game.bay_token = True
    return False
