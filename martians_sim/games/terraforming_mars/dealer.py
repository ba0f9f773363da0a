"""Plays one game, from a `Deal` to its `Outcome`."""

from typing import Any

from martians_sim.games.contest.deal import Deal, Luck, Outcome, Standing
from martians_sim.games.terraforming_mars import clock
from martians_sim.games.terraforming_mars.rules.board import PLACES
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.table import Strategy, Table
from martians_sim.games.terraforming_mars.rules.terms import (
    AWARDS,
    CITY,
    GREENERY,
    MILESTONES,
    OCEAN,
    PARAMETERS,
)
from martians_sim.games.terraforming_mars.strategies.at_random import AtRandom
from martians_sim.games.terraforming_mars.strategies.seating import Seating
from martians_sim.games.terraforming_mars.strategies.styles import STYLES


class Dealer:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._seating = book, Seating(book)

    def __call__(self, deal: Deal) -> Outcome:
        return _outcome(self.played(deal))

    def played(self, deal: Deal) -> Table:
        seats = [self.strategy(name, deal.luck, seat) for seat, name in enumerate(deal.strategies)]
        table = Table(self._book, seats, deal.luck, deal.game_log)
        for player, name in zip(table.state.players, deal.strategies, strict=True):
            table.tell(0, "{}: {} strategy", player, name)
        table.tell(0, "")
        clock.play(table, deal.test_seat)
        return table

    def strategy(self, name: str, luck: Luck, seat: int) -> Strategy:
        if name in STYLES:
            return self._seating.planner(name)
        return AtRandom(luck.stream(f"whims {seat}"))


def _outcome(table: Table) -> Outcome:
    state, standings = table.state, []
    for player, score, dealt in zip(state.players, scores(state), table.dealt, strict=True):
        corporation, *played = (each.card.name for each in player.played)
        standings.append(Standing(score, corporation, [card.name for card in dealt], played))
    ending = "out_of_time" if state.book.is_solo else "unfinished"
    return Outcome(
        standings,
        state.generation,
        "terraformed" if state.is_terraformed else ending,
        has_winner=state.is_terraformed,
        figures={
            **dict(zip(PARAMETERS, state.levels, strict=True)),
            "steps_short": sum(map(state.steps_left, range(len(PARAMETERS)))),
        },
        counts=_counts(table),
    )


def _counts(table: Table) -> dict[str, Any]:
    state = table.state
    maxed = [[0] * table.book.generations for _ in PARAMETERS]
    for parameter, row in enumerate(maxed):
        if not state.steps_left(parameter):
            row[table.maxed_in.get(parameter, 1) - 1] = 1
    masks = (state.board.tiles[tile] for tile in (CITY, GREENERY, OCEAN))
    return {
        "maxed": maxed,
        "milestones": [int(name in state.milestones) for name in MILESTONES],
        "awards": [int(name in state.awards) for name in AWARDS],
        "tiles": [[mask >> space & 1 for space in range(len(PLACES))] for mask in masks],
    }
