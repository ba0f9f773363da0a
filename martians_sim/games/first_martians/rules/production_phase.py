"""The Production phase (P1 to P19).

A step that returns True has a question for the crew. The step after it carries out the answer, and
returns True to ask again.
"""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import key_of, mix, pick
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.board import (
    is_broken,
    is_running,
    output,
    penalised,
    productivity,
    standing_makers,
    supplied,
    tile_count,
    yield_of,
)
from martians_sim.games.first_martians.rules.cards import place_tile
from martians_sim.games.first_martians.rules.codes import Fault, Note, Source
from martians_sim.games.first_martians.rules.exploring import add_samples
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import (
    add_stress,
    block,
    move,
    queue_marks,
    wound,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop, size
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
    made, demand = output(game, rules, resource), size(supplied(game, rules, resource))
    game.resource, game.output[resource], game.demand[resource] = resource, made, demand
    tell(rules, Note.OUTPUT, resource, made, demand)
    tell_output(game, rules, resource)
    _balance(game, rules, resource, made - demand, rules.reserves_cover_shortfall)
    return game.shortfall > 0


@rule
def tell_output(game: Game, rules: Rules, resource: int) -> None:
    """Log each reason why an output differs from the sum of its markers."""
    left = standing_makers(game, rules, resource) * rules.journal.narrating
    while left:
        facility, left = pop(left)
        marker, lasting = yield_of(game, rules, facility), game.lasting_productivity[facility]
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
    if size(game.answer) != game.shortfall or game.answer & ~supplied(game, rules, game.resource):
        halt(game, Fault.WRONG_SHUTDOWNS, hub.NONE)
        return False
    for facility in range(rules.facility_count):
        if has(game.answer, facility):
            place_tile(game, rules, game.resource, facility)
    return False


@step
def tend_farms(game: Game, rules: Rules) -> bool:
    return _tend(game, rules, standing_makers(game, rules, hub.FOOD))


@rule
def _tend(game: Game, rules: Rules, farms: int) -> bool:
    """Grow or wilt each farm (P10 to P15, X3). True at one whose wilting the crew can halt."""
    while farms:
        farm, farms = pop(farms)
        energy = is_broken(game, farm, hub.ENERGY_CONNECTOR)
        oxygen = is_broken(game, farm, hub.OXYGEN_FILTER)
        if not is_running(game, farm):
            tell(rules, Note.FARM_SHUT_DOWN, farm)
        elif not (energy or oxygen):
            _grow(game, rules, farm)
        elif yield_of(game, rules, farm) or game.seedlings[farm]:
            if game.energy >= energy and game.oxygen >= oxygen:
                game.farm = farm
                return True
            _wilt(game, rules, farm)
    return False


@step
def pay_or_wilt(game: Game, rules: Rules) -> bool:
    """Pay to halt a farm's wilting or let it wilt (P12, P13), then tend the remaining farms."""
    farm = game.farm
    if game.answer:
        tell(rules, Note.WILT_HALTED, farm)
        if is_broken(game, farm, hub.ENERGY_CONNECTOR):
            move(game, rules, q.ENERGY, -1)
        if is_broken(game, farm, hub.OXYGEN_FILTER):
            move(game, rules, q.OXYGEN, -1)
        if rules.growth_when_wilt_halted:
            _grow(game, rules, farm)
    else:
        _wilt(game, rules, farm)
    return _tend(game, rules, standing_makers(game, rules, hub.FOOD) & -2 << farm)


@rule
def _grow(game: Game, rules: Rules, farm: int) -> None:
    """Move each seedling up a slot. One that leaves the top slot becomes a plant (P10)."""
    if game.seedlings[farm]:
        ripe = game.seedlings[farm] >= _TOP_SLOT
        game.quantities[rules.facilities[farm].level] += ripe
        game.seedlings[farm] = (game.seedlings[farm] & ~_TOP_SLOT) << 1
        tell(rules, Note.GROWTH, farm, game.seedlings[farm], yield_of(game, rules, farm), ripe)


@rule
def _wilt(game: Game, rules: Rules, farm: int) -> None:
    """Move each seedling down a slot, and one plant back to the top slot (P11)."""
    game.wilts, plants = 1, rules.facilities[farm].level
    twice = (
        rules.wilt_per_part
        and is_broken(game, farm, hub.ENERGY_CONNECTOR)
        and is_broken(game, farm, hub.OXYGEN_FILTER)
    )
    for _ in range(2 if twice else 1):
        before, withered = game.seedlings[farm], game.quantities[plants] > 0
        game.seedlings[farm] = before >> 1 | _TOP_SLOT * withered
        game.quantities[plants] -= withered
        tell(rules, Note.WILT, farm, game.seedlings[farm], game.quantities[plants], before & 1)


@step
def harvest(game: Game, rules: Rules) -> bool:
    """Feed the crew from the plants, then from the reserve (P15 to P17)."""
    crop = output(game, rules, hub.FOOD)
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
    queue_marks(game, rules)
    return False


@step
def raise_stress(game: Game, rules: Rules) -> bool:
    """Add stress for each astronaut and each Shutdown tile (P18)."""
    tiles = tile_count(game)
    tell(rules, Note.STRESS, rules.astronauts, tiles, rules.shutdown_stress)
    add_stress(game, rules, rules.astronauts + rules.shutdown_stress * tiles)
    return False


@step
def first_penalties(game: Game, rules: Rules) -> bool:
    """Apply the Garage Hall's penalty. True if the Probe Bay's then costs a sample (P19)."""
    key, left = mix(mix(game.luck, GARAGE_DIE), game.sol), penalised(game, rules, hub.GARAGE_HALL)
    while left:
        garage, left = pop(left)
        blocked = pick(key, 6) < rules.dice[3 * hub.GREEN + hub.WOUND_DIE]
        tell(rules, Note.GARAGE_PENALTY, garage, blocked)
        if blocked:
            block(game, rules, hub.FROGGY)
        key = mix(key, garage)
    game.shortfall = min(size(penalised(game, rules, hub.PROBE_BAY)), game.all_map_samples)
    return game.shortfall > 0


@step
def lose_sample(game: Game, rules: Rules) -> bool:
    """Remove the sample whose slot the crew named, once for each Probe Bay (P19)."""
    slot, bays = game.answer, penalised(game, rules, hub.PROBE_BAY)
    if not (0 <= slot < len(game.map_samples) and game.map_samples[slot]):
        halt(game, Fault.NO_SUCH_SAMPLE, hub.NONE)
        return False
    add_samples(game, slot, -1)
    game.shortfall -= 1
    for _ in range(game.shortfall):
        bays = pop(bays)[1]
    tell(rules, Note.PENALTY, pop(bays)[0], slot)
    return game.shortfall > 0


@step
def last_penalties(game: Game, rules: Rules) -> bool:
    """The Lab's penalty and the Working Bay's (P19)."""
    for like in (hub.LAB, hub.WORKING_BAY):
        left = penalised(game, rules, like)
        while left and not game.outcome:
            facility, left = pop(left)
            tell(rules, Note.PENALTY, facility)
            if like == hub.LAB:
                add_stress(game, rules, 1)
            else:
                game.bay_tokens |= 1 << facility
    return False
