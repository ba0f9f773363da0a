"""From games to whole numbers that add up over a batch.

The seats of one game depend on each other. So wherever points are averaged, a game gives one
figure, the mean over the seats concerned, and intervals rest on games alone.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import IntEnum
from operator import mul
from typing import Any

import numpy as np

from martians_sim.games.contest.deal import Played
from martians_sim.games.contest.terms import Catalogue
from martians_sim.games.protocol import Tallies
from martians_sim.words import canonical

SCALE = 60
"""The mean of up to six whole numbers is a whole number of sixtieths."""
EVERYONE, WINNERS, OTHERS = "every player", "the winner", "the others"
"""The groups whose points are averaged, besides each strategy."""
TOTAL = ""
"""The source that stands for all of them."""


class CardCount(IntEnum):
    """The columns of the "cards" tally."""

    PLAYED_IN = 0  # games
    HOLDERS = 1  # seats that were dealt it
    HOLDERS_WON = 2
    HOLDERS_PLAYED = 3
    TRIALS = 4  # games in which any seat was
    LEADS = 5  # the sum of the holders' leads in those games, beyond the usual
    SQUARES = 6


def tally(
    games: Sequence[Played], catalogue: Catalogue, on_trial: Collection[str], *, among_equals: bool
) -> Tallies:
    """`among_equals` says that nothing but the cards `on_trial` sets the test player apart."""
    players, origins = len(games[0].seats), {name: n for n, name in enumerate(catalogue.origins)}
    counts: dict[str, Any] = {
        "length": np.bincount([g.outcome.rounds for g in games], None, catalogue.most_rounds + 1),
        "seats": [sum(game.winner == seat for game in games) for seat in range(players)],
        "shared": sum(len(game.winners) > 1 for game in games),
        "origins": np.zeros((len(origins), 2), np.int64),
        "cards": _cards(games, catalogue.cards, {*map(canonical, on_trial)}, among_equals),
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


def _points(games: Sequence[Played]) -> dict[str, list[int]]:
    """For each group and source: games, the sum of their figures, and of the squares."""
    sums: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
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
                row, figure = sums[f"points/{group}/{source}"], amount * SCALE // len(seats)
                row[0] += 1
                row[1] += figure
                row[2] += figure * figure
    return sums


def _cards(
    games: Sequence[Played], cards: Collection[str], on_trial: set[str], among_equals: bool
) -> Any:
    rows = {name: [0] * len(CardCount) for name in cards}
    given = {name for name in cards if canonical(name) in on_trial}
    for game in games:
        played = [set(standing.played) for standing in game.outcome.standings]
        for name in set().union(*played):
            rows[name][CardCount.PLAYED_IN] += 1
        holders: dict[str, list[int]] = defaultdict(list)
        for seat, standing in enumerate(game.outcome.standings):
            for name in standing.dealt:
                holders[name].append(seat)
        holders |= {name: [game.deal.test_seat] for name in given}
        leads, usual = _leads(game)
        for name, seats in holders.items():
            row = rows[name]
            for seat in set(seats):
                row[CardCount.HOLDERS] += 1
                row[CardCount.HOLDERS_WON] += seat == game.winner
                row[CardCount.HOLDERS_PLAYED] += name in played[seat]
            # A test card is not drawn, and is credited only with a lead that has no other cause.
            if name in given and not (among_equals and len(on_trial) == 1):
                continue
            lead = round(
                sum(leads[seat] for seat in seats) / len(seats) - usual * (name not in given)
            )
            row[CardCount.TRIALS] += 1
            row[CardCount.LEADS] += lead
            row[CardCount.SQUARES] += lead * lead
    return np.array([*rows.values()], np.int64).reshape(len(rows), len(CardCount))


def _leads(game: Played) -> tuple[list[float], float]:
    """Each seat's points over its rivals' mean, and that lead for the holder of any card at all.

    A seat that does well draws more, and so would lend its lead to every card.
    """
    totals, draws = game.totals, [len(each.dealt) for each in game.outcome.standings]
    rivals = max(1, len(totals) - 1)
    leads = [SCALE * (own - (sum(totals) - own) / rivals) for own in totals]
    return leads, sum(map(mul, leads, draws)) / max(1, sum(draws))
