"""A contest's results as JSON, tables and reports. Charts are slow to import, so they wait."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.estimates import Estimate, flattened, share
from martians_sim.games.contest.pairs import ESTIMATES
from martians_sim.games.contest.results import Contender, Results
from martians_sim.games.contest.tally import EVERYONE, OTHERS, TOTAL, WINNERS
from martians_sim.games.contest.verdict import verdict
from martians_sim.games.protocol import Cause, Verdict

if TYPE_CHECKING:
    from martians_sim.report.document import Document

_TABLES = ("seats", "strategies", "origins", "lengths", "points", "cards")
_PAIR_COLUMNS = ["cards", *(key + end for key in ESTIMATES for end in ("", "_low", "_high"))]


class ContestFindings(Results):
    def verdict(self) -> Verdict:
        return verdict(self)

    def summary(self) -> dict[str, Any]:
        assumed = self.game.assumed.items()
        unplayed = {"seats": 0, "wins": 0, "win_share": None}
        groups = {"mean": EVERYONE, "winner": WINNERS, "others": OTHERS}
        return {
            "players": self.spec.players,
            "has_test_player": self.has_test_player,
            **({} if self.has_test_player else {"against_target": None}),
            "outcomes": self.endings,
            "shared_wins": self.shared,
            "length": self.mean_length.to_json(),
            "lengths": [
                {"length": length, "games": games, "share": share(games, self.games).to_json()}
                for length, games in self.lengths.items()
            ],
            "seats": _contenders(self.seats),
            "strategies": [
                each | {"points": _json(self.points(each["name"]))}
                for each in _contenders(self.strategies)
            ],
            "origins": _contenders(self.origins)
            + [{"name": n, **unplayed} for n in self.unplayed_origins],
            "points": [
                {"source": source or "Total"}
                | {key: _json(self.points(group, source)) for key, group in groups.items()}
                for source in (*self.sources, TOTAL)
            ],
            "cards": [card.to_json() for card in self.cards],
            "pairs": [pair.to_json() for pair in self.pairs],
            "test_pair": self.test_pair and self.test_pair.to_json(),
            "pair_search": self.pair_search and asdict(self.pair_search),
            **self.extras.summary,
            "scope": self.game.scope,
            "assumed_rules": [{"rule": rule, "text": text} for rule, text in assumed],
        }

    def tables(self) -> dict[str, pd.DataFrame]:
        records = self.summary()
        frames = {name: pd.DataFrame(map(flattened, records[name])) for name in _TABLES}
        pairs = pd.DataFrame(map(flattened, records["pairs"]), columns=_PAIR_COLUMNS)
        return {**frames, "pairs": pairs, **self.extras.tables}

    def causes(self) -> list[Cause]:
        return []

    def poster(self) -> Document:
        from martians_sim.games.contest.charts.pages import poster

        return poster(self)

    def pages(self) -> Document:
        from martians_sim.games.contest.charts.pages import pages

        return pages(self)


def _contenders(contenders: Iterable[Contender]) -> list[dict[str, Any]]:
    return [
        {"name": c.name, "seats": c.seats, "wins": c.wins, "win_share": c.win_share.to_json()}
        for c in contenders
    ]


def _json(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate.to_json() if estimate else None
