"""The Morale phase (M1)."""

from martians_sim.compiled.jit import step
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Note, Source
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.markers import change, wound
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


@step
def gain_or_pay_tokens(game: Game, rules: Rules) -> bool:
    """The first player gains or pays tokens, and takes a wound for each one not paid."""
    seat = game.first_player
    unpaid = max(0, -game.morale - game.tokens[seat])
    tell(rules, Note.MORALE, seat, game.morale, unpaid)
    if game.morale + unpaid:
        change(game, rules, q.TOKENS, game.morale + unpaid, seat)
    if unpaid:
        wound(game, rules, seat, seat + 1, unpaid, Source.MORALE)
    return False
