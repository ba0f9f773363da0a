"""Projections of cards, alone and together, remembered from one game to the next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from martians_sim.games.terraforming_mars.rules.board import spaces_in
from martians_sim.games.terraforming_mars.rules.cards import HOLD, Card, Effect, Steps
from martians_sim.games.terraforming_mars.rules.state import Player, State
from martians_sim.games.terraforming_mars.strategies.links import LinkIndex, linked_steps
from martians_sim.games.terraforming_mars.strategies.outlook import Outlook, outlook
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.projection import (
    Projected,
    Projection,
    Situation,
)

_STRONG = 60
"""The gain in M€ from which a card may be kept in the hope of drawing the other."""
_SAME = 2
"""Two orders of play are as good as each other if they differ by less M€ than this."""
_LARGE_STOCK = 12
"""A smaller stock counts only as enough or not, so that situations recur."""
_REMEMBERED = 50_000


class Combination(NamedTuple):
    cards: tuple[Card, ...]
    """In the best order of play."""
    gain: float
    """The profit beyond that of the cards apart."""
    is_ordered: bool
    """Whether the order matters."""


StrongPairs = dict[Card, list[Combination]]


class CardGuide:
    def __init__(self, model: PriceModel) -> None:
        self.model, self.links = model, LinkIndex()
        self._opening = State.opening(model.book)
        for player in self._opening.players:
            player.stock = player.production.copy()
        self._outlook = outlook(self._opening, model.weights.mc_per_step).rounded()
        remembered = lru_cache(_REMEMBERED)
        self._projected = remembered(self._project)
        self.as_card = remembered(_as_card)
        self.linked_part = remembered(self._linked_part)
        self.opening_profit = remembered(self._opening_profit)
        self.opening_gain = remembered(self._opening_gain)
        self.purchase_cards = {
            each.name: Card(name, "green", cost=each.price, effect=Effect((each.steps,)))
            for name, each in model.book.purchases.items()
        }
        """Each standard project as a card, to be valued like one."""
        self.power_plant = self.purchase_cards[model.book.purchases["power_plant"].name]

    def project(
        self,
        state: State,
        me: Player,
        cards: tuple[Card, ...],
        in_play: tuple[Card, ...],
        outlook: Outlook,
    ) -> Projected:
        """What playing the cards adds to what those in play would give anyway."""
        counts: dict[tuple[int, bool], int] = {}
        uses: dict[int, tuple[int, int]] = {}
        for card in cards:
            links = self.links[card]
            for counted, most in links.counts.items():
                counts[counted] = max(most, counts.get(counted, 0))
            _add_uses(uses, links.uses)
        for card in in_play:
            _add_uses(uses, self.links[card].keeps_using)
        tallies = [(*key, min(most, state.count(me, *key))) for key, most in counts.items()]
        supplies = []
        for resource, (most, spent) in uses.items():
            stock = me.stock[resource] if spent else 0
            if stock < _LARGE_STOCK:
                stock = min(stock, most) if stock >= spent else 0
            supplies.append((resource, min(most, me.production[resource]), stock))
        return self._projected(Situation(cards, in_play, outlook, (*tallies,), (*supplies,)))

    def _project(self, situation: Situation) -> Projected:
        projected = Projection(self.model, self.links, situation, supplies_first=False).run()
        cards = [self.links[card] for card in (*situation.cards, *situation.in_play)]
        if any(a.may_give & b.needs for a, b in permutations(cards, 2)):
            supplied = Projection(self.model, self.links, situation, supplies_first=True).run()
            projected = max(projected, supplied, key=lambda each: (len(each.waits), each.worth))
        if situation.cards and situation.in_play and projected.is_whole_game:
            anyway = self._projected(situation._replace(cards=()))
            return projected._replace(worth=projected.worth - anyway.worth)
        return projected

    def option_card(self, steps: Steps) -> Card:
        """An option as a card, without what it does to the resources on its own card."""
        return self.as_card(tuple(step for step in steps if step.verb != HOLD))

    def _linked_part(self, card: Card, needs: int, short: int) -> Card | None:
        """The steps of a plain card that affect the cards in play. Many cards have the same."""
        steps = linked_steps(card.effect.options[0], needs, short)
        return self.as_card(steps) if steps else None

    def _opening_profit(self, *cards: Card) -> float | None:
        """The profit of the cards at the start of a game, or None if they cannot all be played."""
        state = self._opening
        worth, waits, _ = self.project(state, state.players[0], cards, (), self._outlook)
        if len(waits) < len(cards):
            return None
        return worth - sum(
            c.cost * self.model.discount**n for c, n in zip(cards, waits, strict=True)
        )

    def _opening_gain(self, *cards: Card) -> Combination:
        """What the cards gain from each other at the start of a game."""
        forward, backward = (self.opening_profit(*order) or 0 for order in (cards, cards[::-1]))
        apart = sum(max(0, self.opening_profit(card) or 0) for card in cards)
        order = cards if forward >= backward else cards[::-1]
        return Combination(order, max(forward, backward) - apart, abs(forward - backward) >= _SAME)

    def strong_pairs(self, projects: Sequence[Card]) -> StrongPairs:
        """For each project, the pairs in which it gains a lot, the best first."""
        found = defaultdict(list)
        for pair in sorted(dict.fromkeys(self._search(projects)), key=lambda pair: -pair.gain):
            for card in pair.cards:
                found[card].append(pair)
        return dict(found)

    def _search(self, projects: Sequence[Card]) -> Iterable[Combination]:
        """Givers are tried from the most generous down, and only until one falls short."""
        links, givers = self.links, defaultdict(list)
        for card in projects:
            for link in links[card].amounts:
                givers[link].append(card)
        for link, cards in givers.items():
            cards.sort(key=lambda card: (-links[card].amounts[link], card.cost))
        for taker in projects:
            for link in spaces_in(links[taker].needs):
                for giver in (card for card in givers[link] if card is not taker):
                    if (pair := self.opening_gain(giver, taker)).gain < _STRONG:
                        break
                    yield pair


def _as_card(steps: Steps, tags: tuple[int, ...] = (), is_event: bool = False) -> Card:
    """A part of a card, or an action's option, as a card of its own with no name."""
    return Card("", "red" if is_event else "green", tags=tags, effect=Effect((steps,)))


def _add_uses(total: dict[int, tuple[int, int]], more: dict[int, tuple[int, int]]) -> None:
    for resource, (most, spent) in more.items():
        before = total.get(resource, (0, 0))
        total[resource] = before[0] + most, max(before[1], spent)
