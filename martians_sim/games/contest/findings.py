"""A batch of a contest, as the bench asks about it. Charts are imported only to draw them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.estimates import Estimate, flattened, share
from martians_sim.games.contest.results import Contender, Results
from martians_sim.games.contest.tally import EVERYONE, OTHERS, TOTAL, WINNERS
from martians_sim.games.contest.verdict import verdict
from martians_sim.games.protocol import Cause, Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ContestFindings(Results):
    def verdict(self) -> Verdict:
        return verdict(self)

    def summary(self) -> dict[str, Any]:
        return summary(self)

    def tables(self) -> dict[str, pd.DataFrame]:
        return tables(self)

    def causes(self) -> list[Cause]:
        return []

    def poster(self) -> Figure:
        from martians_sim.games.contest.charts.pages import poster

        return poster(self)

    def pages(self) -> Iterator[Figure]:
        from martians_sim.games.contest.charts.pages import pages

        return pages(self)


_TABLES = ("seats", "strategies", "origins", "lengths", "points", "cards")


def summary(results: Results) -> dict[str, Any]:
    game = results.game
    groups = {"mean": EVERYONE, "winner": WINNERS, "others": OTHERS}
    return {
        "players": results.spec.players,
        "has_test_player": results.has_test_player,
        **({} if results.has_test_player else {"against_target": None}),
        "outcomes": results.endings,
        "shared_wins": results.shared,
        "length": results.mean_length.to_json(),
        "lengths": [
            {"length": length, "games": games, "share": share(games, results.games).to_json()}
            for length, games in results.lengths.items()
        ],
        "seats": _contenders(results.seats),
        "strategies": [
            each | {"points": _json(results.points(each["name"]))}
            for each in _contenders(results.strategies)
        ],
        "origins": _contenders(results.origins)
        + [{"name": n, "seats": 0, "wins": 0, "win_share": None} for n in results.unplayed_origins],
        "points": [
            {"source": source or "Total"}
            | {key: _json(results.points(group, source)) for key, group in groups.items()}
            for source in (*results.sources, TOTAL)
        ],
        "cards": [card.to_json() for card in results.cards],
        **results.extras.summary,
        "scope": game.scope,
        "assumed_rules": [{"rule": rule, "text": text} for rule, text in game.assumed.items()],
    }


def tables(results: Results) -> dict[str, pd.DataFrame]:
    records = summary(results)
    frames = {name: pd.DataFrame(map(flattened, records[name])) for name in _TABLES}
    return {**frames, **results.extras.tables}


def _contenders(contenders: Iterable[Contender]) -> list[dict[str, Any]]:
    return [
        {"name": c.name, "seats": c.seats, "wins": c.wins, "win_share": c.win_share.to_json()}
        for c in contenders
    ]


def _json(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate.to_json() if estimate else None
