"""The Malfunction phase (F1)."""

from martians_sim.compiled.jit import step
from martians_sim.compiled.luck import key_of, mix, pick
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import stopped
from martians_sim.games.first_martians.rules.cards import move_track
from martians_sim.games.first_martians.rules.codes import Note
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import size
from martians_sim.games.first_martians.rules.state import Game

DIE_KEYS = tuple(key_of("malfunction die", block) for block in hub.BLOCKS)


@step
def next_malfunction(game: Game, rules: Rules) -> bool:
    """Raise the tracks in turn. True when one has drawn a card, to settle before the next."""
    while game.cursor <= hub.WORKING and not game.outcome:
        block = game.cursor
        game.cursor += 1
        face = pick(mix(mix(game.luck, DIE_KEYS[block]), game.sol), rules.die_size)
        roll = rules.malfunction_die[face]
        cpus = size(game.broken.of_kind[hub.CPU] & rules.blocks[block] & ~stopped(game))
        tell(rules, Note.MALFUNCTION, block, roll, cpus)
        if roll + cpus:
            move_track(game, rules, block, roll + cpus)
        if game.pending_count:
            return True
    game.cursor = 0
    return False
