"""Plays a few linked cards to the end of the game, to see what they give.

The real rules decide what is possible, what each trigger and action does, and what the cards score.
The rest of the game is an average one: so many tags and tiles to come, and a price for each step.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast
from weakref import proxy

from martians_sim.games.terraforming_mars.rules import effects, legality, phases
from martians_sim.games.terraforming_mars.rules.board import Board, spaces_in
from martians_sim.games.terraforming_mars.rules.cards import PLACE, RAISE, RATING, Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.scoring import card_vp
from martians_sim.games.terraforming_mars.rules.state import Played, Player, State, View
from martians_sim.games.terraforming_mars.rules.table import Strategy, Table
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    MC,
    OCEAN,
    OCEANS,
    RESOURCES,
    SPACE,
    STEEL,
    STEP_SIZES,
    THINGS,
    TITANIUM,
)
from martians_sim.games.terraforming_mars.strategies.actions import (
    BARELY,
    best_home,
    needs_supplies,
    option_worth,
)
from martians_sim.games.terraforming_mars.strategies.averages import CARDS_PER_GENERATION
from martians_sim.games.terraforming_mars.strategies.links import (
    SUPPLIES,
    TAGS_AND_TILES,
    LinkIndex,
    given_by,
)
from martians_sim.games.terraforming_mars.strategies.outlook import Outlook
from martians_sim.games.terraforming_mars.strategies.price_model import (
    PriceModel,
)

_CREDIT = 10_000
_STRAY_METAL = 0.5
"""The steel or titanium that a player gains in a generation, apart from production."""


class Situation(NamedTuple):
    """All that a projection starts from. It holds only what matters, so that it recurs."""

    cards: tuple[Card, ...]
    """To be played in this order, each as soon as possible."""
    in_play: tuple[Card, ...]
    outlook: Outlook
    counts: tuple[tuple[int, bool, int], ...]
    """A tag or tile, whether anyone's count, and how many there are."""
    supplies: tuple[tuple[int, int, int], ...]
    """A resource, its production and its stock."""


class Projected(NamedTuple):
    worth: float
    """In today's M€, before paying for the cards."""
    waits: tuple[int, ...]
    """The generations until each card is played. Those that never are have none."""
    is_whole_game: bool
    """False if it stopped at once, as nothing more could come of the cards."""


@dataclass(slots=True, eq=False, kw_only=True)
class _Alone(State):
    """A state with one player, in which the rivals are only counts of tags and tiles."""

    rivals: list[int]

    def count(self, player: Player, thing: int, anyone: bool = False) -> int:
        return player.counts[thing] + (anyone or thing == OCEAN) * self.rivals[thing]


class Projection(Table):
    """A table with no decks and one player, whose decisions it also makes."""

    def __init__(
        self, model: PriceModel, links: LinkIndex, situation: Situation, *, supplies_first: bool
    ) -> None:
        """With `supplies_first`, an option that supplies another card is taken before any other."""
        self._supplies_first = supplies_first
        book = self.book = model.solo_book
        self._model, self._links, self._situation = model, links, situation
        self._prices, self._worth = model.at(situation.outlook), 0.0
        worths = book.rules.steel_worth, book.rules.titanium_worth
        me = self._me = Player(0, "", book.start_tr, [0] * len(RESOURCES), *worths)
        self._rivals, self._needs = [0] * len(THINGS), 0
        for card in situation.in_play:
            me.lay(card)
            self._needs |= links[card].keeps_needing
        for card in situation.cards:
            self._needs |= links[card].needs
        me.counts, me.discounts, me.stock[MC] = [0] * len(THINGS), [], _CREDIT
        for thing, anyone, count in sorted(situation.counts):
            (self._rivals if anyone else me.counts)[thing] = count - me.counts[thing]
        for resource, production, stock in situation.supplies:
            me.production[resource] = production
            me.stock[resource] += stock
        self._room = book.map.land.bit_count()
        self._hand, self._waits = list(situation.cards), list[int]()
        self.state = _Alone(book, [me], Board(book.map), [*book.start_levels], rivals=self._rivals)
        self.views, self.strategies = [View(self.state, me, [])], [cast(Strategy, proxy(self))]
        self.game_log = None

    def run(self) -> Projected:
        cards, in_play, (left, _), *_ = self._situation
        links, vp = self._links, self._prices.now.vp
        total, weight = -vp * self._card_vp(), 1.0
        is_whole_game = any(links[card].is_lasting for card in cards) or any(
            card.action or links[card].keeps_needing & SUPPLIES for card in in_play
        )
        things = list(spaces_in(self._needs & TAGS_AND_TILES))
        for ahead in range(left + 1):
            self._worth = 0.0
            self._play_cards(ahead)
            self._use_actions()
            if self._hand:  # the actions may have supplied it
                self._play_cards(ahead)
                self._use_actions()
            if is_whole_game := is_whole_game or not cards or bool(self._hand):
                self._add_tags_and_tiles(things, ahead)
                self._worth += self._savings() * (1 if ahead else 0.5)
            total += weight * self._worth
            if not (is_whole_game and self._prices.later):
                break
            weight, self._prices = weight * self._model.discount, self._prices.later
            phases.produce(self)
        return Projected(total + vp * self._card_vp(), tuple(self._waits), is_whole_game)

    def _card_vp(self) -> int:
        return sum([card_vp(self._me, played) for played in self._me.played])

    def _play_cards(self, ahead: int) -> None:
        state, me, hand = self.state, self._me, self._hand
        while hand and legality.is_ready(state, me, card := hand[0]):
            self._worth += card.cost - legality.price(me, card)
            self._waits.append(ahead)
            effects.put_into_play(self, me, hand.pop(0))

    def _use_actions(self) -> None:
        me = self._me
        order = list(me.unused.items())
        if len(order) > 1:
            order.sort(key=lambda pair: (needs_supplies(pair[1]), -self._best(pair[0])))
            order += order[:-1]  # one that was impossible may have been supplied since
        for source, action in order:
            if source in me.unused:
                best, chosen = 0.0, None
                for steps in effects.possible_options(self, me, action, source):
                    if (worth := self._rating(source, steps)) > best:
                        best, chosen = worth, steps
                if chosen:
                    del me.unused[source]
                    effects.take(self, me, chosen, source)

    def _best(self, source: Played) -> float:
        return max([self._rating(source, steps) for steps in self._me.actions[source].options])

    def _rating(self, source: Played, steps: Steps) -> float:
        """An option's worth. One that supplies another card is taken even at a loss."""
        worth = option_worth(self._me, source, steps, self._prices.now)
        if worth > 0 and not self._supplies_first:
            return worth
        if given_by(steps) & self._needs & ~self._links[source.card].needs:
            return _CREDIT + worth if self._supplies_first else BARELY
        return worth

    def _add_tags_and_tiles(self, things: list[int], ahead: int) -> None:
        """Add those that the players' other cards and moves are expected to bring."""
        me, model = self._me, self._model
        for thing in things:
            if thing == OCEAN and not self._prices.outlook.open_for[OCEANS]:
                continue
            rate = model.averages.rates[thing]
            for _ in range(_due(rate, ahead)):
                me.counts[thing] += 1
                effects.fire_triggers(self, me, thing)
            for _ in range(_due(rate * (model.book.players - 1), ahead)):
                self._rivals[thing] += 1
                effects.fire_triggers(self, None, thing)

    def _savings(self) -> float:
        """What discounts and better metal save in a generation, on cards that are not yet seen."""
        (cost, rates), me, saved = self._model.averages, self._me, 0.0
        for card in self._situation.cards[: len(self._waits)]:
            if card.discount:
                tag = card.discount_tag
                rate = CARDS_PER_GENERATION if tag is None else rates[tag]
                saved += rate * min(card.discount, cost)
            metals = (STEEL, BUILDING, card.steel_worth), (TITANIUM, SPACE, card.titanium_worth)
            for metal, tag, extra in metals:
                if extra:
                    paid, me.stock[metal] = me.stock[metal] + _STRAY_METAL, 0
                    saved += min(extra * paid, rates[tag] * cost)
        return saved

    def to_carry_out(self, steps: Sequence[Step]) -> Sequence[Step]:
        """Price the steps. Those that reach beyond the player's own cards go no further."""
        own, rows = [], self._prices.now.steps
        for step in steps:
            verb, what, amount, _ = step
            if verb <= RATING:
                own.append(step)
            elif verb == RAISE:
                amount = self._raise(what, amount)
            elif verb == PLACE:
                amount = self._place(what, amount)
            self._worth += amount * rows[verb][what]
        return own

    def _raise(self, parameter: int, steps: int) -> int:
        steps = min(steps, self.state.steps_left(parameter))
        self.state.levels[parameter] += steps * STEP_SIZES[parameter]
        return steps

    def _place(self, tile: int, count: int) -> int:
        if tile == OCEAN:
            count = self._raise(OCEANS, count) if self._prices.outlook.open_for[OCEANS] else 0
        else:
            count = min(count, self._room)
            self._room -= count
        for _ in range(count):
            self._me.counts[tile] += 1
            effects.fire_triggers(self, self._me, tile)
        return count

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        return max(options, key=lambda steps: self._rating(source, steps))

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        return best_home(cards, self._prices.now, self._prices.outlook.left)


def _due(rate: float, ahead: int) -> int:
    """How many of what comes at this rate fall in a generation. Half of the current one is left."""
    return round(rate * (ahead + 0.5)) - round(rate * max(0, ahead - 0.5))
