"""What cards are worth to one player in one generation: each with the tableau, and together."""

from collections.abc import Iterator, Sequence
from itertools import islice

from martians_sim.games.terraforming_mars.rules import legality
from martians_sim.games.terraforming_mars.rules.cards import PLACE, STOCK, Card
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.terms import STEEL, STEP_SIZES, TITANIUM
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide, Combination
from martians_sim.games.terraforming_mars.strategies.links import SUPPLIES, TAG_LINKS
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel, Prices
from martians_sim.games.terraforming_mars.strategies.projection import Projected

_PROMISING = 20
"""Cards that gain less M€ than this at the start of a game are not projected together again."""
_MOST_COMBINATIONS = 6
"""Only so many of a hand's combinations are projected, the most promising first."""
_MOST_GIVERS, _MOST_CHAINS = 5, 12
"""These keep a large hand quick. A card is tried with those that give it most."""
_PACE = 0.7
"""The time to a level grows with this power of the distance, as terraforming gathers pace."""
_NEVER = 1000


class Valuation:
    def __init__(self, view: View, model: PriceModel, prices: Prices, guide: CardGuide) -> None:
        self._view, self._model, self._guide, self.prices = view, model, guide, prices
        self._links = guide.links
        self._needs, self._short = self._links.wants(view.me)
        self._extras: dict[Card, float] = {}
        self._profits: dict[Card, float | None] = {}
        self._searched: set[Card] = set()
        self._found: list[Combination] = []

    def note(self, played: Card) -> None:
        """Drop the values that a card just played may have changed."""
        links, new = self._links, self._links[played]
        gives, needs = new.gives, new.needs & SUPPLIES
        self._profits.clear()
        if new.is_lasting or (gives | needs) & self._needs & SUPPLIES:
            self._needs, self._short = links.wants(self._view.me)
        takers = new.keeps_needing | (gives | needs) & SUPPLIES
        for card in list(self._extras):
            if links[card].needs & (gives | needs) or links[card].gives & takers:
                del self._extras[card]

    def extra(self, card: Card) -> float:
        """What a card that can be played now is worth beyond its `face_value`."""
        links = self._links[card]
        if links.is_plain and not (links.gives & self._short or links.needs & self._needs):
            return 0
        if (extra := self._extras.get(card)) is None:
            extra = self._extras[card] = self._extra(card, self.prices, True)[0]
        return extra

    def _extra(self, card: Card, prices: Prices, is_playable: bool) -> tuple[float, int]:
        """A card's worth beyond its face value, and the generations until it can be played."""
        links = self._links[card]
        extra = self._tags(card) if card.name else 0
        if is_playable and links.is_plain and card.name:
            shared = (links.gives | links.needs) & ~TAG_LINKS
            part = self._guide.linked_part(card, self._needs & shared, self._short & shared)
            if part:
                is_now = prices is self.prices
                extra += self.extra(part) if is_now else self._extra(part, prices, True)[0]
            return extra, 0
        worth, waits, _ = self._project((card,), prices)
        if not waits:
            return 0, _NEVER
        (wait,) = waits
        typical = self._guide.model.at(prices.rounded).after(wait)
        return extra + worth / self._model.discount**wait - face_value(card, typical.now), wait

    def _tags(self, card: Card) -> float:
        """What a card's tags give through the cards in play."""
        extra = 0.0
        for tag in card.tags:
            if self._needs >> tag & 1:
                extra += self.extra(self._guide.as_card((), (tag,), card.kind == "red"))
        return extra

    def _project(self, cards: tuple[Card, ...], prices: Prices) -> Projected:
        state, me, gives, needs = self._view.state, self._view.me, 0, 0
        for card in cards:
            links = self._links[card]
            gives |= links.gives & ~TAG_LINKS if card.name else links.gives
            needs |= links.needs
        in_play = self._links.partners(me, gives & self._short, needs) if me.lasting else ()
        return self._guide.project(state, me, cards, in_play, prices.rounded)

    def profit(self, card: Card) -> float | None:
        """The profit of playing a card as soon as possible, or None if it cannot be played."""
        if card not in self._profits:
            self._profits[card] = self.profit_after(card, 0)
        return self._profits[card]

    def profit_after(self, card: Card, wait: int) -> float | None:
        state, me = self._view.state, self._view.me
        if card.requires:
            wait = max(wait, self._wait_for_planet(card))
        if wait > self.prices.outlook.left:
            return None
        prices = self.prices.after(wait)
        is_playable = legality.is_ready(state, me, card)
        if is_playable and not wait:
            extra = self.extra(card)
        else:
            extra, more = self._extra(card, prices, is_playable)
            if more == _NEVER:
                return None
            prices, wait = prices.after(more), wait + more
        worth = face_value(card, prices.now) + extra
        return self._model.discount**wait * (worth - self._cost(card))

    def _cost(self, card: Card) -> float:
        steel, titanium = legality.metal_for(self._view.me, card)
        cash = legality.cash_due(self._view.me, card, steel, titanium)
        return outlay(cash, steel, titanium, self.prices.now)

    def _wait_for_planet(self, card: Card) -> int:
        """The generations until the parameters are likely to allow a card."""
        if not (requires := card.requires):
            return 0
        state, (left, open_for), wait = self._view.state, self.prices.outlook, 0
        for parameter, level in requires.ceilings:
            if state.levels[parameter] > level:
                return _NEVER
        for parameter, level in requires.floors:
            if (steps := (level - state.levels[parameter]) / STEP_SIZES[parameter]) > 0:
                share = steps / max(0.001, state.steps_left(parameter))
                expected = round((open_for[parameter] or left) * share**_PACE)
                wait = max(wait, min(left, expected) if share <= 1 else _NEVER)
        return wait

    def combinations(self, cards: Sequence[Card]) -> list[Combination]:
        """The groups of these cards that are worth more together than apart, the best first."""
        among = set(cards)
        if not among <= self._searched:
            self._searched = among
            self._found = sorted(dict.fromkeys(self._promising(cards)), key=lambda each: -each.gain)
        promising = [each for each in self._found if among.issuperset(each.cards)]
        found = map(self.as_of_now, promising[:_MOST_COMBINATIONS])
        return sorted((each for each in found if each.gain > 0), key=lambda each: -each.gain)

    def gain_with(self, giver: Card, cards: Sequence[Card]) -> float:
        """The most that any of the cards gains from what this one gives."""
        takers = (card for card in cards if self._links[card].needs & self._links[giver].gives)
        gains = (self.as_of_now(Combination((giver, card), 0, True)).gain for card in takers)
        return max((0, *gains))

    def as_of_now(self, combination: Combination) -> Combination:
        """A combination, with its gain in this position."""
        cards, discount = combination.cards, self._model.discount
        profit, wait = 0.0, max(map(self._wait_for_planet, cards))
        if wait <= self.prices.outlook.left:
            worth, waits, _ = self._project(cards, self.prices.after(wait))
            if len(waits) == len(cards):
                cost = sum(self._cost(c) * discount**n for c, n in zip(cards, waits, strict=True))
                profit = discount**wait * (worth + sum(map(self._tags, cards)) - cost)
        apart = sum(max(0, self.profit(card) or 0) for card in cards)
        return Combination(cards, profit - apart, combination.is_ordered)

    def _promising(self, cards: Sequence[Card]) -> Iterator[Combination]:
        """The linked pairs that may gain, and the chains in which one card converts for another."""
        linked, opening_gain = [(c, self._links[c]) for c in cards], self._guide.opening_gain
        converting = []
        for taker, takes in linked:
            needs = takes.needs
            givers = [card for card, links in linked if links.gives & needs and card is not taker]
            if len(givers) > _MOST_GIVERS:
                givers.sort(key=lambda card: -self._links[card].amount_of(needs))
            is_stuck = givers and (takes.uses or takes.counts) and self._is_stuck(taker)
            for giver in givers[:_MOST_GIVERS]:
                pair = opening_gain(giver, taker)
                if pair.gain >= _PROMISING:
                    yield pair
                elif is_stuck:
                    yield Combination((giver, taker), 0, True)
                if takes.keeps_giving and self._links[giver].gives & takes.keeps_needing:
                    converting.append((giver, taker, max(0, pair.gain)))
        chains = (
            ((user, giver, converter), gain)
            for giver, converter, gain in converting
            for user, links in linked
            if links.needs & self._links[converter].keeps_giving and user not in (giver, converter)
        )
        for three, gain in islice(chains, _MOST_CHAINS):
            if (chain := opening_gain(*three)).gain >= _PROMISING + gain:
                yield chain

    def _is_stuck(self, card: Card) -> bool:
        """Whether a good card lacks something that another could give."""
        state, me = self._view.state, self._view.me
        if face_value(card, self.prices.now) < card.cost + _PROMISING / 2:
            return False
        return not legality.is_ready(state, me, card)


def face_value(card: Card, prices: PriceList) -> float:
    """The price of a card's tags, fixed VP and first option."""
    worth, tags = prices.price(card.effect.options[0]) + card.vp * prices.vp, prices.steps[PLACE]
    for tag in card.tags if card.kind != "red" else ():
        worth += tags[tag]
    return worth


def outlay(cash: int, steel: int, titanium: int, prices: PriceList) -> float:
    stock = prices.steps[STOCK]
    return cash + steel * stock[STEEL] + titanium * stock[TITANIUM]
