"""What cards and effects are worth to one player, given the prices and the cards in play."""

from martians_sim.games.terraforming_mars.rules.cards import (
    GIVE,
    HOLD,
    PLACE,
    PRODUCE,
    STOCK,
    Card,
    Effect,
    Requirements,
    Step,
    Steps,
)
from martians_sim.games.terraforming_mars.rules.legality import can_resolve, cash_due, metal_for
from martians_sim.games.terraforming_mars.rules.scoring import MILESTONE_THINGS
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    ENERGY,
    MC,
    OCEAN,
    SPACE,
    STEEL,
    STEP_SIZES,
    THINGS,
    TITANIUM,
)
from martians_sim.games.terraforming_mars.strategies.price_model import (
    CARDS_PER_GENERATION,
    PriceModel,
    Prices,
)
from martians_sim.games.terraforming_mars.strategies.worth import Appraiser

NEVER = 1000.0
_TO_FIND_PRODUCTION = 2
"""The generations that it usually takes to gain the production that a card needs."""
_EXTRA_INCOME = 0.3
"""How much of a resource a player gains in a generation, apart from production."""
_CASH_TO_SPARE = 0.75
"""The share of generations in which money has no better use than an action."""
_METAL_TAGS = {STEEL: BUILDING, TITANIUM: SPACE}
_METAL_PER_CARD = 6
_RACE_WON = 0.5
"""The chance of reaching an open milestone first."""


class Valuation(Appraiser):
    def __init__(self, view: View, price_model: PriceModel, prices: Prices) -> None:
        self._view, self._price_model, self.prices = view, price_model, prices
        self.now, self.lasting = prices.now, prices.lasting
        self._extras: list[float] | None = None
        self._known: dict[Card, float] = {}

    def count(self, thing: int, anyone: bool) -> float:
        return self._view.state.count(self._view.me, thing, anyone)

    def rate(self, thing: int | None, anyone: bool = False) -> float:
        if thing is None:
            return CARDS_PER_GENERATION
        players = self._price_model.book.players
        # The more players, the fewer tiles are left for each.
        share = 1 if thing < OCEAN else (2 / players) ** 0.5
        return self._price_model.rates[thing] * share * (players if anyone else 1)

    def final_count(self, tag: int) -> float:
        return self._view.me.counts[tag] + self.rate(tag) * self.prices.outlook.left

    def supply(self, action: Effect) -> float:
        return max(min(map(self._supply, steps), default=1) for steps in action.options)

    def _supply(self, step: Step) -> float:
        if step.verb != STOCK or step.amount > 0:
            return 1
        if step.what == MC:
            return _CASH_TO_SPARE
        share = min(1, (self._view.me.production[step.what] + _EXTRA_INCOME) / -step.amount)
        # Energy cannot be saved up, so too little production is of little use.
        return share / 3 if step.what == ENERGY and share < 1 else share

    def worth(self, card: Card) -> float:
        """The worth of playing a card now, with its effect on other cards and on milestones."""
        if (worth := self._known.get(card)) is None:
            extras = self.extras
            worth = self.card(card) + self._adjustment(card.effect.options[0])
            for tag in card.tags:
                worth += extras[tag]
            if card.holds is not None:
                worth -= _left_over(card) * self.resource(card, self.now)
            self._known[card] = worth
        return worth

    def steps(self, steps: Steps, held: float = 0) -> float:
        return self.now.price(steps, held) + self._adjustment(steps)

    def _adjustment(self, steps: Steps) -> float:
        worth = 0.0
        for verb, what, amount, _ in steps:
            if verb == PLACE and self.now.steps[PLACE][what]:
                worth += amount * self.extras[what]
            elif verb in (STOCK, PRODUCE) and what in _METAL_TAGS:
                worth -= amount * self.now.steps[verb][what] * (1 - self._need(what))
            elif verb == PRODUCE and what == ENERGY:
                worth += self._energy_worth(amount)
            elif verb == GIVE:
                homes = (each.card for each in self._view.me.holders if each.card.holds == what)
                best = max((self.resource(card, self.now) for card in homes), default=0)
                worth += amount * (best - self.now.steps[GIVE][what])
        return worth

    def _energy_worth(self, change: int) -> float:
        """The worth of a change in energy production to the player's actions that use energy."""
        worth, spare = 0.0, self._view.me.production[ENERGY]
        for source, action in self._view.me.actions.items():
            for verb, what, amount, _ in action.options[0]:
                if verb == STOCK and what == ENERGY and amount < 0:
                    before, after = (min(-amount, max(0, n)) for n in (spare, spare + change))
                    held = self.resource(source.card, self.lasting)
                    gain = self.effect(action, self.lasting, held) - self.effect(action, self.now)
                    worth += max(0, gain) * (after - before) / -amount
                    spare += amount
        return worth

    def _need(self, metal: int) -> float:
        """The share of its price that a metal is worth, which falls as supply exceeds demand."""
        me, left = self._view.me, self.prices.outlook.left
        supply = me.production[metal] + me.stock[metal] / (left + 1)
        demand = _METAL_PER_CARD * self.rate(_METAL_TAGS[metal]) + 0.1
        return min(1, max(0.2, 1.5 - supply / demand))

    def outlay(self, card: Card, steel: int, titanium: int) -> float:
        """The cost in M€ of paying for a card, with the steel and titanium at their worth."""
        outlay: float = cash_due(self._view.me, card, steel, titanium)
        for metal, amount in ((STEEL, steel), (TITANIUM, titanium)) if steel or titanium else ():
            outlay += amount * self.now.steps[STOCK][metal] * self._need(metal)
        return outlay

    @property
    def extras(self) -> list[float]:
        """What one more of each tag and tile is worth to this player in particular."""
        if self._extras is None:
            self._extras = extras = [0.0] * len(THINGS)
            for played in self._view.me.played:
                if played.card.trigger or played.card.vp_per_tag is not None:
                    self.add_rewards(played.card, extras)
            self._add_milestones(extras)
        return self._extras

    def add_rewards(self, card: Card, extras: list[float]) -> None:
        """Add what a card in play gives for each tag and tile."""
        if card.vp_per_tag is not None:
            extras[card.vp_per_tag] += self.now.vp
        if card.trigger:
            reward = self.effect(card.trigger.effect, self.now, self.resource(card, self.now))
            for thing in card.trigger.things:
                extras[thing] += reward

    def _add_milestones(self, extras: list[float]) -> None:
        state, figures = self._view.state, self._price_model.book.milestones
        if state.book.is_solo or len(state.milestones) >= figures.limit:
            return
        prize = max(
            0, figures.vp * self.now.vp * (1 + self._price_model.opponent_weight) - figures.cost
        )
        for name, thing in MILESTONE_THINGS.items():
            missing = getattr(figures, name) - self._view.me.counts[thing]
            if missing > 0 and name not in state.milestones:
                extras[thing] += _RACE_WON * prize / (missing + 1)

    def profit(self, card: Card, delay: float = 0) -> float:
        """A card's discounted worth minus its cost, if played in `delay` generations or later."""
        view, prices, style = self._view, self.prices, self._price_model.style
        wait = max(delay, self._wait(card.requires) if card.requires else 0)
        if wait < _TO_FIND_PRODUCTION and not can_resolve(view.state, view.me, card):
            wait = _TO_FIND_PRODUCTION
        generations = int(wait + 0.5)
        cost = style.min_return * self.outlay(card, *metal_for(view.me, card))
        if not generations:
            return self.worth(card) - cost
        for _ in range(generations):
            if prices.later is None:
                return 0
            prices = prices.later
        then = Valuation(view, self._price_model, prices)
        then._extras = self.extras
        return style.discount_factor**generations * (then.worth(card) - cost)

    def _wait(self, requires: Requirements) -> float:
        """The generations until the requirements are likely to be met."""
        state, me, outlook = self._view.state, self._view.me, self.prices.outlook
        if any(state.levels[parameter] > level for parameter, level in requires.ceilings):
            return NEVER
        waits = [0.0]
        for parameter, level in requires.floors:
            if (steps := (level - state.levels[parameter]) / STEP_SIZES[parameter]) > 0:
                span = outlook.open_for[parameter] or outlook.left
                # Terraforming starts slowly and gathers pace.
                waits.append(span * (steps / max(0.1, state.steps_left(parameter))) ** 0.7)
        for thing, least in requires.things:
            missing = least - self.count(thing, requires.anyone)
            waits.append(missing / max(0.01, 1.3 * self.rate(thing, requires.anyone)))
        waits += [_TO_FIND_PRODUCTION * (n - me.production[r]) for r, n in requires.production]
        return max(waits)


def _left_over(card: Card) -> float:
    """The expected resources left on a card at the end, too few for a VP or for its action."""
    options = card.action.options if card.action else ()
    spent = (-step.amount for steps in options for step in steps if step.verb == HOLD)
    return (max(1, card.vp_per_resources, *spent) - 1) / 2
