"""Positions laid out by hand, and players who do as they are told."""

from functools import cache
from itertools import count

from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck
from martians_sim.games.race_for_the_galaxy.clock import Clock
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.rules.cards import cards_of, deck_of
from martians_sim.games.race_for_the_galaxy.rules.consuming import goods_taken
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules

GAME_NAME = "race-for-the-galaxy"
PLANNERS = ("developer", "conqueror", "merchant")
DEEP, BROAD, DEVELOP, SETTLE, TRADE, DOUBLE, PRODUCE = Action

_NUMBERS = count(1)


@cache
def bundled():
    return load_scenario(GAME_NAME)


def spec_with(players=2, test_cards=(), **rules):
    changes = {"players": players, "test_cards": list(test_cards), "rules": Rules(**rules)}
    return bundled().spec.model_copy(update=changes)


def laid(spec, game=1, strategy="developer", test_seat=0):
    return Dealer(spec).set_up_table(Deal(Luck(0, game), [strategy] * spec.players, test_seat))


def card(type, cost=0, name=None, **keys):
    return cards_of([Design(name=name or f"Card {next(_NUMBERS)}", type=type, cost=cost, **keys)])[
        0
    ]


def development(cost=0, **keys):
    return card("development", cost, **keys)


def civil(cost=0, **keys):
    return card("civil", cost, **keys)


def military(defence, **keys):
    return card("military", defence, **keys)


def blanks(copies):
    return deck_of([Design(name="Blank", type="civil", cost=20, copies=copies)])


class Told:
    """Picks one action, places what it is told to, and otherwise takes the first that is legal."""

    def __init__(self, empire, action, place=None, pay=0, spend=(), cash=0):
        self.me, self.pick, self.cash = empire, action, cash
        self.place, self.pay, self.spend = place, pay, spend
        self.offered = []
        self.sights = []
        """The rivals as it saw them at each choice."""

    def action(self):
        self.sights.append(self.me.rivals)
        return self.pick

    def worst(self, cards, count):
        self.offered.append((len(cards), len(cards) - count))
        return cards[:count]

    def placement(self, worlds):
        self.sights.append(self.me.rivals)
        if self.place and self.place.is_world == worlds:
            others = [each for each in self.me.hand if each is not self.place]
            return Placement(self.place, others[: self.pay], self.spend)
        return None

    def sale(self):
        return self.me.goods[0]

    def use(self, usable):
        self.sights.append(self.me.rivals)
        return Use(usable[0], goods_taken(usable[0], self.me.goods))

    def cashed(self, most):
        return self.me.hand[: self.cash]

    def windfall(self, empty):
        self.sights.append(self.me.rivals)
        return empty[0]


def seat(action, *tableau, hand=0, goods=(), **orders):
    """`hand` counts blank cards. A card to `place` comes on top of them."""
    return action, tableau, hand, goods, orders


def position(*seats, deck=60, **rules):
    table = Table(Rules(**{"max_rounds": 1, **rules}), len(seats), Luck(0, 1))
    for empire, (action, tableau, hand, goods, orders) in zip(table.empires, seats, strict=True):
        empire.tableau = Tableau(tableau)
        empire.hand = blanks(hand) + [each for each in [orders.get("place")] if each]
        table.deck = blanks(len(goods))
        for world in goods:
            table.add_good(empire, world)
        table.strategies.append(Told(empire, action, **orders))
    table.deck = blanks(deck)
    return table


def played(*seats, **keys):
    """The players after one round."""
    table = position(*seats, **keys)
    Clock(table).run()
    return table.empires


def alone(action, *tableau, **keys):
    """One player after a round in which a rival picked the same."""
    return played(seat(action, *tableau, **keys), seat(action))[0]


def along(action, *tableau, **keys):
    """One player after a round in which only a rival picked that. The player's own pick is idle."""
    idle = SETTLE if action in (TRADE, DOUBLE, PRODUCE, DEVELOP) else DEVELOP
    return played(seat(idle, *tableau, **keys), seat(action))[0]
