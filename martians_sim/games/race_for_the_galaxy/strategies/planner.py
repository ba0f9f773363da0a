"""A player who takes whatever adds most to its expected final score."""

from collections.abc import Mapping, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import meal, proceeds, sale_price
from martians_sim.games.race_for_the_galaxy.rules.placing import develop_bonus, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.producing import harvest, produce_draws
from martians_sim.games.race_for_the_galaxy.rules.rounds import exploration
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, Placement, Use
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Consume
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Profile
from martians_sim.games.race_for_the_galaxy.strategies.rivals import read_rivals
from martians_sim.games.race_for_the_galaxy.strategies.taste import Taste

Ranking = list[tuple[float, Card]]
"""Cards with their prospects, the worst first."""
Plan = tuple[float, Placement | None]


class Planner:
    def __init__(self, empire: Empire, taste: Taste, profiles: Mapping[str, Profile]) -> None:
        self._me, self._taste, self._profiles = empire, taste, profiles
        self._appraisal: Appraisal | None = None

    @property
    def _view(self) -> Appraisal:
        me, last = self._me, self._appraisal
        if not (last and last.tableau is me.tableau and last.round == me.round):
            last = self._appraisal = Appraisal(me, self._taste, self._profiles)
        return last

    def action(self) -> Action:
        """A pick earns its bonus and, unless a rival picks it too, the phase itself."""
        taste, hand = self._taste, self._ranked(self._me.hand)
        picked, theirs = read_rivals(self._me, self._view.card)
        phases = (
            self._exploring(hand),
            self._placing(hand, Action.DEVELOP),
            self._placing(hand, Action.SETTLE),
            self._consuming(),
            self._producing(),
        )
        values = {}
        for (plain, with_bonus), chance, lost in zip(phases, picked, theirs, strict=True):
            chance = min(1, chance * taste.reliance)
            for action, gain in with_bonus.items():
                values[action] = gain - chance * plain - (1 - chance) * taste.spite * lost
        return max(values, key=values.__getitem__)

    def worst(self, cards: Sequence[Card], count: int) -> Sequence[Card]:
        return [card for _, card in self._ranked(cards)[:count]] if count else ()

    def placement(self, worlds: bool) -> Placement | None:
        me = self._me
        return self._plan(self._ranked(me.hand), worlds, develop_bonus(me, me.action))[1]

    def sale(self) -> Card:
        return self.windfall(self._me.goods)

    def use(self, usable: Sequence[Consume]) -> Use:
        me = self._me
        use = self._best_use(usable, me.goods, self._multiplier(me.action))
        assert use, "the rules offer only powers that can be used"
        return use

    def cashed(self, most: int) -> Sequence[Card]:
        view, cards = self._view, []
        size = len(self._me.hand)
        for prospect, card in self._ranked(self._me.hand)[:most]:
            loss = view.holding(size) - view.holding(size - 1)
            if loss + self._taste.regret * prospect * min(1, view.rounds) < 1:
                cards.append(card)
                size -= 1
        return cards

    def windfall(self, empty: Sequence[Card]) -> Card:
        return max(empty, key=lambda world: sale_price(self._me, world))

    # Each phase's gain without a bonus, and with that of each action

    def _exploring(self, hand: Ranking) -> tuple[float, dict[Action, float]]:
        # Choice matters less to a hand that already holds good cards.
        need = 2 / (1 + sum(prospect > 2 for prospect, _ in hand) / 2)
        choice = self._taste.choice * need * self._view.card

        def gain(action: Action | None) -> float:
            see, keep = exploration(self._me, action)
            return self._drawing(keep) + choice * (see - keep) ** 0.8 * bool(keep)

        return gain(None), {action: gain(action) for action in (Action.BROAD, Action.DEEP)}

    def _placing(self, hand: Ranking, action: Action) -> tuple[float, dict[Action, float]]:
        me = self._me
        if action is Action.SETTLE:
            plain, placement = self._plan(hand, True, 0)
            bonus = self._view.card * me.rules.settle_draw if placement else 0
            return plain, {action: plain + bonus}
        drawn = self._drawing(me.tableau.powers["develop.draw"])
        best, placement = self._plan(hand, False, me.rules.develop_discount)
        plain = self._plan(hand, False, 0)[0] if placement else 0
        return drawn + plain, {action: drawn + best}

    def _consuming(self) -> tuple[float, dict[Action, float]]:
        me, view = self._me, self._view
        free = me.tableau.powers["consume.draw"]
        cashing = min(me.tableau.powers["consume.discard"], len(me.hand)) * max(0, 1 - view.card)

        def gain(action: Action | None) -> float:
            goods, unused, vp, cards = list(me.goods), list(me.tableau.consumers), 0, free
            if action is Action.TRADE and goods:
                goods.remove(sold := self.sale())
                cards += sale_price(me, sold)
            multiplier = self._multiplier(action)
            while use := self._best_use(unused, goods, multiplier):
                more_vp, more_cards = proceeds(me, use)
                vp, cards = vp + more_vp * multiplier, cards + more_cards
                goods = [world for world in goods if world not in use.goods]
                unused = [power for power in unused if power is not use.power]
            used_up = (len(me.goods) - len(goods)) * self._taste.thrift * view.card
            return vp + cashing + self._drawing(cards) - used_up

        return gain(None), {action: gain(action) for action in (Action.TRADE, Action.DOUBLE)}

    def _producing(self) -> tuple[float, dict[Action, float]]:
        me, view = self._me, self._view
        stocked = view.fetches(me.goods)

        def gain(action: Action | None) -> float:
            worlds = harvest(me, action, self.windfall)
            cards = produce_draws(
                me.tableau, worlds, [each.tableau.production for each in me.rivals]
            )
            goods = view.fetches(me.goods + worlds) - stocked if worlds else 0
            return goods * self._taste.stock * min(1, view.rounds) + self._drawing(cards)

        plain = gain(None)
        return plain, {Action.PRODUCE: gain(Action.PRODUCE) if me.tableau.windfalls else plain}

    # Reckoning

    def _ranked(self, cards: Sequence[Card]) -> Ranking:
        prospect = self._view.prospect
        return sorted([(prospect(card), card) for card in cards], key=lambda pair: pair[0])

    def _drawing(self, cards: int) -> float:
        view, size = self._view, len(self._me.hand)
        return view.holding(size + cards) - view.holding(size) if cards else 0

    def _plan(self, hand: Ranking, worlds: bool, bonus: int) -> Plan:
        """The best card to place and its gain, or no card and 0."""
        view, tableau, size = self._view, self._me.tableau, len(hand)
        refund = tableau.powers["settle.draw_after" if worlds else "develop.draw_after"]
        regret = self._taste.regret * min(1, view.rounds / 2)
        best: Plan = 0, None
        for _, card in hand:
            if card.is_world != worlds:
                continue
            for price, spent in ways_to_place(tableau, card, bonus):
                if price >= size:
                    continue
                paid = [pair for pair in hand[: price + 1] if pair[1] is not card][:price]
                gain = view.worth(card) + view.unlocked(card) - sum(map(view.worth, spent)) * 0.7
                gain += view.holding(size - 1 - price + refund) - view.holding(size)
                gain -= regret * sum([prospect for prospect, _ in paid if prospect > 0])
                if gain > best[0]:
                    best = gain, Placement(card, [other for _, other in paid], spent)
        return best

    def _multiplier(self, action: Action | None) -> int:
        return self._me.rules.consume_multiplier if action is Action.DOUBLE else 1

    def _best_use(
        self, powers: Sequence[Consume], goods: Sequence[Card], multiplier: int
    ) -> Use | None:
        """The power that pays most for each good. It takes what no other power is waiting for."""
        if not (goods and powers):
            return None
        me, card = self._me, self._view.card
        wanted = [power.kind for power in powers]
        cheap = sorted(goods, key=lambda world: (world.kind in wanted, sale_price(me, world)))
        best, most = None, -1.0
        for power in powers:
            if taken := meal(power, [self.windfall(goods)] if power.sell else cheap):
                vp, cards = proceeds(me, use := Use(power, taken))
                rate = (vp * multiplier + cards * card) / len(taken) + 0.01 * (power.kind != ANY)
                if rate > most:
                    best, most = use, rate
        return best
