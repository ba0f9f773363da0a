"""The stack on which effects wait, so that cards can set off cards without recursion."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.journal import halt
from martians_sim.games.first_martians.rules.rulebook import Span
from martians_sim.games.first_martians.rules.state import Game


@rule
def queue(game: Game, entry: int, rows: Span, seat: int, source: int, kind: int = 0) -> None:
    """The last queued is the first resolved. `kind` is a `Wait`: by default, effects."""
    if rows.start == rows.stop:
        return
    if game.pending_count == limits.NESTING:
        halt(game, Fault.ENDLESS_CHAIN, entry)
        return
    pending = game.pending[game.pending_count]
    pending.entry, pending.row, pending.stop = entry, rows.start, rows.stop
    pending.seat, pending.source, pending.kind = seat, source, kind
    game.pending_count += 1


@rule
def lengthen_chain(game: Game, entry: int) -> None:
    """Count a triggered entry, so that an endless chain is stopped and can be reported."""
    game.recent_cards[game.chain % limits.RECENT_CARDS] = entry
    game.chain += 1
    if game.chain > limits.CHAIN:
        halt(game, Fault.ENDLESS_CHAIN, entry)
