"""A finished game, and whose win it is."""

from martians_sim.games.contest.deal import Deal, Outcome, Standing
from martians_sim.games.scoresheet import leaders


class Played:
    def __init__(self, number: int, deal: Deal, outcome: Outcome) -> None:
        self.number, self.deal, self.outcome = number, deal, outcome
        self.seats: list[tuple[str, Standing]] = list(
            zip(deal.strategies, outcome.standings, strict=True)
        )
        scores = [standing.score for standing in outcome.standings]
        self.totals = [score.total for score in scores]
        self.winners = leaders(scores) if outcome.has_winner else []
        # A shared win is counted for one sharer, by lot, so that win shares add up to one.
        self.winner = next(iter(self.winners), None)
        if len(self.winners) > 1:
            self.winner = deal.luck.stream("lot").choice(self.winners)

    @property
    def won(self) -> bool:
        """Whether the test player did."""
        return self.winner == self.deal.test_seat

    @property
    def lead(self) -> int:
        """The test player's points over its best rival's."""
        rivals = self.totals.copy()
        own = rivals.pop(self.deal.test_seat)
        return own - max(rivals, default=own)
