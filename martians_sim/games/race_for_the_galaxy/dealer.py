"""Plays one game, from a `Deal` to its `Outcome`."""

from martians_sim.games.contest.deal import Deal, Outcome, Standing
from martians_sim.games.race_for_the_galaxy.clock import Clock
from martians_sim.games.race_for_the_galaxy.narration import Narrator, seat_name
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, deck_of, names_of
from martians_sim.games.race_for_the_galaxy.rules.scoring import score
from martians_sim.games.race_for_the_galaxy.rules.set_up import set_up
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.scenario.model import Race
from martians_sim.games.race_for_the_galaxy.strategies.roster import Roster


class Dealer:
    def __init__(self, spec: Race) -> None:
        self._spec = spec
        self._cards = deck_of(spec.decks.cards)
        self._roster = Roster(self._cards)

    def set_up_table(self, deal: Deal) -> Table:
        """A table that has been set up, ready for the first round."""
        table = Table(self._spec.rules, len(deal.strategies), deal.luck)
        table.strategies = [
            self._roster.seated(name, empire, deal.luck)
            for name, empire in zip(deal.strategies, table.empires, strict=True)
        ]
        if deal.game_log is not None:
            table.narrator = Narrator(table, deal.game_log, deal.strategies)
        set_up(table, self._cards, self._spec.test_cards, deal.test_seat)
        if table.narrator:
            table.narrator.record_state()
        return table

    def __call__(self, deal: Deal) -> Outcome:
        table = self.set_up_table(deal)
        homes = [empire.tableau.cards[0].name for empire in table.empires]
        ending = Clock(table).run()
        standings = [
            _standing(*seat) for seat in zip(table.empires, homes, table.offered, strict=True)
        ]
        return Outcome(standings, table.round, ending)


def _standing(empire: Empire, home: str, dealt: list[Card]) -> Standing:
    points = score(
        seat_name(empire), empire.tableau, empire.chips, len(empire.hand), len(empire.goods)
    )
    return Standing(points, home, names_of(dealt), names_of(empire.placed))
