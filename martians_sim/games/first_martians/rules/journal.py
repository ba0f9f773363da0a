"""How rules log what they did for a replay, and how they stop a game that cannot go on."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


@rule
def tell(rules: Rules, note: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    """Log a `Note` and its numbers, in a replay only. narration/notes.py puts it into words."""
    journal = rules.journal
    if journal.narrating:
        memo = journal.memos[journal.memo_count]
        memo.note = note
        figures = memo.figures
        figures[0], figures[1], figures[2], figures[3] = a, b, c, d
        journal.memo_count += 1


@rule
def halt(game: Game, fault: int, culprit: int) -> None:
    game.outcome = Outcome.HALTED
    game.cause = fault
    game.culprit = culprit
