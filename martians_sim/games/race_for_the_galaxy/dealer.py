"""Plays one game, from a `Deal` to its `Outcome`."""

from collections.abc import Callable
from functools import lru_cache

from martians_sim.games.contest.deal import Deal, Luck, Outcome, Standing
from martians_sim.games.race_for_the_galaxy.clock import Clock
from martians_sim.games.race_for_the_galaxy.narration import Narrator, seat_name
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, deck_of, names_of
from martians_sim.games.race_for_the_galaxy.rules.scoring import score
from martians_sim.games.race_for_the_galaxy.rules.set_up import set_up
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Strategy
from martians_sim.games.race_for_the_galaxy.scenario.model import Decks, Race, Rules
from martians_sim.games.race_for_the_galaxy.strategies.roster import Roster

Seating = Callable[[str, Empire, Luck], Strategy]


@lru_cache(4)
def _prepared(decks: str, rules: Rules) -> tuple[list[Card], Roster]:
    """Strategies take a moment to read a deck, and many variants share theirs."""
    cards = deck_of(Decks.model_validate_json(decks).cards)
    return cards, Roster(cards, rules)


class Dealer:
    def __init__(self, spec: Race) -> None:
        self._spec = spec
        self.cards, roster = _prepared(spec.decks.model_dump_json(), spec.rules)
        self.seated: Seating = roster.seated
        """Creates each seat's strategy from its name."""

    def set_up_table(self, deal: Deal) -> Table:
        """A table that has been set up, ready for the first round."""
        table = Table(self._spec.rules, len(deal.strategies), deal.luck)
        table.strategies = [
            self.seated(name, empire, deal.luck)
            for name, empire in zip(deal.strategies, table.empires, strict=True)
        ]
        if deal.game_log is not None:
            table.narrator = Narrator(table, deal.game_log, deal.strategies)
        set_up(table, self.cards, self._spec.test_cards, deal.test_seat)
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
