"""Jobs on the map (R5, R6, R8): the terrain on the way, and what Explore finds."""

from martians_sim.compiled.jit import rule
from martians_sim.compiled.luck import key_of, mix, pick
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.cards import strike, take_top
from martians_sim.games.first_martians.rules.codes import Note, Source
from martians_sim.games.first_martians.rules.exploring import lay_tile, place_on
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.markers import block
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import nth_step, terrain_at

ROUGH_GROUND = key_of("rough ground")


@rule
def travel(game: Game, rules: Rules, job: Job) -> bool:
    """Go on along a job's trail to its space. True at a tile whose effects must settle (R5)."""
    while nth_step(job.trail, job.space, game.steps_taken) != hub.NONE:
        space = nth_step(job.trail, job.space, game.steps_taken)
        terrain = terrain_at(game, rules, space)
        game.steps_taken += 1
        game.current_space = 1 << space
        game.crossed_spaces |= (space != job.space) << space
        game.rough_tiles[job.rover] += terrain.rough and job.rover != hub.NO_ROVER
        if terrain.passing != hub.NONE:
            tell(rules, Note.TERRAIN, terrain.passing, space, job.leader)
            effects = rules.entries[terrain.passing].effects
            queue(game, terrain.passing, effects, job.leader, Source.ACTION)
            return True
    return False


@rule
def explore(game: Game, rules: Rules, job: Job) -> None:
    """Lay the space's place or else its ring's top tile, and start that tile's effects (R8)."""
    place, number = place_on(game, rules, job.space), hub.BLANK_TILE
    if place != hub.NONE:
        number, game.place_spaces[place] = rules.places[place].terrain, job.space
    else:
        card = take_top(game, rules, rules.spaces[job.space].stack)
        number = number if card == hub.NONE else rules.entries[rules.cards[card].entry].terrain
    lay_tile(game, rules, job.space, number)
    entry = rules.terrains[number].entry
    rules.journal.uses[entry] += number != hub.BLANK_TILE
    tell(rules, Note.TILE_LAID, entry, job.space)
    strike(game, rules, entry, job.leader, Source.ACTION)


@rule
def roll_for_rovers(game: Game, rules: Rules) -> None:
    """Roll the green wound die for each rough tile that a rover went to or through (R6)."""
    for rover in (hub.FROGGY, hub.SCORPIO):
        for tile in range(game.rough_tiles[rover]):
            key = mix(mix(mix(mix(game.luck, ROUGH_GROUND), game.sol), rover), tile)
            shows = pick(key, 6) < rules.dice[3 * hub.GREEN + hub.WOUND_DIE]
            tell(rules, Note.ROUGH_GROUND, rover, shows)
            if shows:
                block(game, rules, rover)
        game.rough_tiles[rover] = 0
