"""Cards in hand, valued together: which to keep, which to place, and which to pay with."""

from collections.abc import Mapping, Sequence
from copy import copy
from itertools import accumulate
from operator import itemgetter

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, FREE, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Placement
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal

Option = tuple[float, Card, int, Sequence[Card]]
"""A placement: its gain in VP, the card, its price, and the cards that leave the tableau."""

_WORTH_HELPING = 3
"""The least worth of a card for whose sake another is kept or placed."""
_GAIN = itemgetter(0)


class Hand:
    def __init__(self, appraisal: Appraisal, cards: Sequence[Card]) -> None:
        self._appraisal = appraisal
        self.held: dict[Card, float] = {}
        """What losing each card would cost, beyond its use as payment."""
        self._opens: dict[Card, tuple[float, float]] = {}
        """What placing a card adds to both figures of its followers' `holding`."""
        self._waiting: dict[Card, float] = {}
        """The worth of holding such a card and its followers until the last rounds."""
        held, values, named = self.held, appraisal.values, dict[str, Card]()
        for card in cards:
            held[card] = (values.get(card) or appraisal.value(card))[3]
            if named.setdefault(card.name, card) is not card and not card.is_world:
                held[card] = -1e-3  # a tableau takes only one of each development
        if appraisal.time:
            self._link_all(named)
        self.cards = sorted(cards, key=held.__getitem__)
        """The worst first."""
        self.spendable, self._precious = len(cards), appraisal.weights.sure_points
        """How many are not too precious to pay with."""
        while self.spendable and held[self.cards[self.spendable - 1]] > self._precious:
            self.spendable -= 1

    def _link_all(self, named: dict[str, Card]) -> None:
        """Finds each card's followers, which are those that gain from being placed after it."""
        profiles, values = self._appraisal.deck.profiles, self._appraisal.values
        paired: dict[Card, list[Card]] = {}
        for name, card in named.items():
            if partners := profiles[name].partners.keys() & named:
                paired[card] = [named[other] for other in named if other in partners]
        helped: dict[Card, list[Card]] = {}
        for name, card in named.items():
            due, worth, _, _, _ = values[card]
            if due != 0 and (worth > _WORTH_HELPING or card in paired):
                profile = profiles[name]
                for other in named:
                    if other in profile.helpers and other not in profile.partners:
                        first = named[other]
                        (paired if first in paired else helped).setdefault(first, []).append(card)
        # Pairs come first, as a third card may be needed to place one of the two.
        for card, followers in paired.items():
            self._link(card, followers, {}, {})
        served: dict[Card, float] = {}
        for card in sorted(helped, key=self.held.__getitem__, reverse=True):
            self._link(card, helped[card], self._opens, served)

    def _link(
        self,
        card: Card,
        followers: Sequence[Card],
        opens: Mapping[Card, tuple[float, float]],
        served: dict[Card, float],
    ) -> None:
        """A card is held for what it does for its followers, and they are held for its sake.

        `served` has what other cards already do for each of them, as one such card is enough.
        """
        appraisal, held = self._appraisal, self.held
        gains, total, late, turns = {}, 0.0, 0.0, 2
        for other in followers:
            gain, late_gain = appraisal.gain_after(card, other, opens.get(other))
            if gain > 0:
                gains[other], total, late = gain, total + gain, late + late_gain
                turns = max(turns, 2 + (other.is_world == card.is_world) + 3 * (other in opens))
        if not gains:
            return
        due, worth, points, alone, _ = appraisal.values[card]
        tableau = appraisal.me.tableau
        together, later = appraisal.holding(card, tableau, due, worth + total, points + late)
        self._opens[card] = total, late
        self._waiting[card] = later * appraisal.waiting(turns)
        needed = 0.0
        for other, gain in gains.items():
            share = (together - alone) * gain / total
            held[other] = max(held[other], appraisal.values[other][3] + share)
            needed += max(0, share - served.get(other, 0))
            served[other] = max(share, served.get(other, 0))
        held[card] = max(held[card], alone + needed)

    def options(self, worlds: bool, bonus: int = 0, drawn: int = 0) -> list[Option]:
        """Each placement that the hand could pay for, after drawing spare cards. Best first."""
        appraisal, held, cards = self._appraisal, self.held, self.cards
        drawing, tableau = appraisal.outlook.drawing, appraisal.me.tableau
        powers, size = tableau.powers, len(cards) + drawn
        refund = powers["settle.draw_after" if worlds else "develop.draw_after"]
        has_spares = worlds and (powers[BOOST] or powers[FREE])
        losses = [0.0] * (drawn + 1) + [*accumulate(map(held.__getitem__, cards))]
        options: list[Option] = []
        for place, card in enumerate(cards, drawn):
            if card.is_world != worlds:
                continue
            due, worth, _, _, late = appraisal.values[card]
            if has_spares:
                ways = list(ways_to_place(tableau, card))
            elif due is None or due - bonus >= size:
                continue
            else:
                ways = [(due - bonus if due > bonus else 0, ())]
            if opens := self._opens.get(card):
                worth += opens[0] - self._waiting[card]
            elif late:
                worth -= late * appraisal.waiting(1)
            for price, spent in ways:
                if price < size:
                    loss = losses[price] if place >= price else losses[price + 1] - held[card]
                    loss += self._spending(spent, card) if spent else 0
                    used = price + (held[card] <= self._precious)
                    gain = worth - loss + drawing(max(used, self.spendable + drawn), refund - used)
                    options.append((gain, card, price, spent))
        options.sort(key=_GAIN, reverse=True)
        return options

    def _spending(self, spent: Sequence[Card], world: Card) -> float:
        """The loss from discarding cards of the tableau for a world, if another needs them more."""
        appraisal = self._appraisal
        rest = Tableau([card for card in appraisal.me.tableau.cards if card not in spent])

        def need(card: Card) -> float:
            due, worth, points, held, _ = appraisal.values[card]
            return held - appraisal.holding(card, rest, due, worth, points)[0]

        most = max(need(card) for card in self.cards if card.is_world)
        return sum(appraisal.value(card)[1] for card in spent) + most - need(world)

    def best(self, worlds: bool, bonus: int = 0, drawn: int = 0) -> tuple[float, Option | None]:
        """The best option that gains anything, after its gain."""
        options = self.options(worlds, bonus, drawn)
        return (options[0][0], options[0]) if options and options[0][0] > 0 else (0, None)

    def placement(self, option: Option) -> Placement:
        _, card, price, spent = option
        return Placement(card, [other for other in self.cards if other is not card][:price], spent)

    def after(self, option: Option) -> "Hand":
        """What a placement leaves, valued as before."""
        card, payment, _ = self.placement(option)
        rest = copy(self)
        rest.cards = [other for other in self.cards if other is not card and other not in payment]
        rest.spendable = max(0, self.spendable - 1 - len(payment))
        return rest
