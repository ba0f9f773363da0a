"""Set-up: what differs between games before the first sol."""

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.luck import key_of, mix
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import output, supplied, tile_places
from martians_sim.games.first_martians.rules.cards import take_top
from martians_sim.games.first_martians.rules.exploring import lay_places
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, size
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game

LUCK, CREW_LUCK = key_of("luck"), key_of("whims")  # renaming these changes seeded games


@step
def deal(game: Game, rules: Rules) -> bool:
    """Seed a game, deal fronts to the face-down tiles that it starts with, and lay its places."""
    game.luck = mix(mix(LUCK, rules.seed), game.number)
    game.crew_luck = mix(mix(CREW_LUCK, rules.seed), game.number)
    deal_fronts(game, rules, tile_places(game) & ~game.face_up)
    lay_places(game, rules)
    for resource in (hub.OXYGEN, hub.ENERGY):  # for a position, whose sol may be under way
        game.output[resource] = output(game, rules, resource)
        game.demand[resource] = size(supplied(game, rules, resource))
        game.tiles_this_sol[resource] = game.tiles[resource]
    return True


@rule
def deal_fronts(game: Game, rules: Rules, places: int) -> None:
    for place in range(2 * TILE_STRIDE):
        if has(places, place):
            game.fronts[place] = take_top(game, rules, hub.TILE_DECK + place // TILE_STRIDE)
