"""Reduces games to integer counts, which can be summed over the chunks of a batch.

The scores within one game are correlated. So each game contributes one observation to an average,
the mean over the seats concerned, and intervals treat only the games as independent.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import IntEnum
from operator import mul
from typing import Any

import numpy as np

from martians_sim.games.contest.deal import PlayedGame
from martians_sim.games.contest.definition import Catalogue
from martians_sim.games.protocol import Tallies
from martians_sim.words import canonical

SCALE = 60
"""Means are stored times 60, which makes the mean of up to six integers an integer."""
EVERYONE, WINNERS, OTHERS = "every player", "the winner", "the others"
"""The groups whose points are averaged, besides each strategy."""
TOTAL = ""
"""The name of the source of points that is the sum of all the others."""


class CardCount(IntEnum):
    """The columns of the "cards" tally."""

    PLAYED_IN = 0  # games
    HOLDERS = 1  # seats that were dealt it
    HOLDERS_WON = 2
    HOLDERS_PLAYED = 3
    GAMES_DEALT = 4  # games in which any seat was dealt it
    LEADS = 5  # the sum of the holders' leads in those games, minus the baseline
    SQUARES = 6


def tally(
    games: Sequence[PlayedGame],
    catalogue: Catalogue,
    tested_cards: Collection[str],
    *,
    among_equals: bool,
) -> Tallies:
    """Count the games. `among_equals` is true if the test player has no strategy of its own."""
    players, origins = len(games[0].seats), {name: n for n, name in enumerate(catalogue.origins)}
    counts: dict[str, Any] = {
        "length": np.bincount([g.outcome.rounds for g in games], None, catalogue.most_rounds + 1),
        "seats": [sum(game.winner == seat for game in games) for seat in range(players)],
        "shared": sum(len(game.winners) > 1 for game in games),
        "origins": np.zeros((len(origins), 2), np.int64),
        "cards": _cards(games, catalogue.cards, {*map(canonical, tested_cards)}, among_equals),
        **_points(games),
    }

    def add(key: str, amounts: Any) -> None:
        counts[key] = counts.get(key, 0) + np.asarray(amounts, np.int64)

    for game in games:
        add(f"ending/{game.outcome.ending}", 1)
        for seat, (strategy, standing) in enumerate(game.seats):
            add(f"strategy/{strategy}", (1, seat == game.winner))
            if standing.origin is not None:
                counts["origins"][origins[standing.origin]] += (1, seat == game.winner)
        for key, amounts in game.outcome.counts.items():
            add(key, amounts)
    examples = {f"length/{game.outcome.rounds}": game.number for game in reversed(games)}
    if lost := [game.number for game in games if not game.won]:
        examples["lost"] = lost[0]
    arrays = {key: np.asarray(count, np.int64) for key, count in counts.items()}
    return Tallies(len(games), sum(game.won for game in games), arrays, examples)


def _points(games: Sequence[PlayedGame]) -> dict[str, list[int]]:
    """For each group and source: the number of games, their sum, and their sum of squares.

    Then the numbers of games that gave less than 0, and more.
    """
    sums: dict[str, list[int]] = defaultdict(lambda: [0] * 5)
    for game in games:
        groups: dict[str, list[int]] = defaultdict(list)
        for seat, (strategy, _) in enumerate(game.seats):
            for group in (EVERYONE, WINNERS if seat == game.winner else OTHERS, strategy):
                groups[group].append(seat)
        for group, seats in groups.items():
            points: dict[str, int] = defaultdict(int)
            for seat in seats:
                for line in game.outcome.standings[seat].score.lines:
                    points[line.source] += line.points
            points[TOTAL] = sum(points.values())
            for source, amount in points.items():
                row, mean = sums[f"points/{group}/{source}"], amount * SCALE // len(seats)
                row[0] += 1
                row[1] += mean
                row[2] += mean * mean
                row[3] += mean < 0
                row[4] += mean > 0
    return sums


def _cards(
    games: Sequence[PlayedGame], cards: Collection[str], tested_cards: set[str], among_equals: bool
) -> Any:
    rows = {name: [0] * len(CardCount) for name in cards}
    tested = {name for name in cards if canonical(name) in tested_cards}
    for game in games:
        played = [set(standing.played) for standing in game.outcome.standings]
        for name in set().union(*played):
            rows[name][CardCount.PLAYED_IN] += 1
        holders: dict[str, list[int]] = defaultdict(list)
        for seat, standing in enumerate(game.outcome.standings):
            for name in standing.dealt:
                holders[name].append(seat)
        holders |= {name: [game.deal.test_seat] for name in tested}
        leads = _leads(game)
        # A player who is ahead draws more, which would make every card look good.
        draws = [len(standing.dealt) for standing in game.outcome.standings]
        baseline = sum(map(mul, leads, draws)) / max(1, sum(draws))
        for name, seats in holders.items():
            row = rows[name]
            for seat in set(seats):
                row[CardCount.HOLDERS] += 1
                row[CardCount.HOLDERS_WON] += seat == game.winner
                row[CardCount.HOLDERS_PLAYED] += name in played[seat]
            # Credit a test card with the lead only if nothing else sets its holder apart.
            if name in tested and not (among_equals and len(tested_cards) == 1):
                continue
            lead = round(
                sum(leads[seat] for seat in seats) / len(seats) - baseline * (name not in tested)
            )
            row[CardCount.GAMES_DEALT] += 1
            row[CardCount.LEADS] += lead
            row[CardCount.SQUARES] += lead * lead
    return np.array([*rows.values()], np.int64).reshape(len(rows), len(CardCount))


def _leads(game: PlayedGame) -> list[int]:
    """Each seat's lead over its opponents' mean score, times `SCALE`."""
    totals, rivals = game.totals, max(1, len(game.totals) - 1)
    return [SCALE * own - SCALE * (sum(totals) - own) // rivals for own in totals]


def advantages(game: PlayedGame) -> list[int]:
    """What worth is measured in, for each seat: its lead or, in a solo game, whether it won."""
    return _leads(game) if len(game.totals) > 1 else [SCALE * game.won]
