"""What cards are worth to one player in one round, in VP by the end of the game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import sale_price
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, military, price
from martians_sim.games.race_for_the_galaxy.rules.scoring import CHIPS_PER_VP, variable_vp
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Outlet, Profile
from martians_sim.games.race_for_the_galaxy.strategies.taste import Taste

_ENOUGH_MILITARY = 7
_LAST_CARD = 0.05
"""What a card in hand is still worth at the end, as it breaks ties."""


def rounds_left(me: Empire) -> float:
    """After this one, judged from the largest tableau and from the pool."""
    rules, tableaus = me.rules, [me.tableau, *(rival.tableau for rival in me.rivals)]
    room = rules.tableau_to_end - max(len(tableau.cards) for tableau in tableaus)
    by_tableau = room / (0.8 + 0.1 * len(tableaus))
    by_pool = me.pool / sum(0.5 + min(len(t.production), 2 * len(t.consumers)) for t in tableaus)
    return max(0, min(by_tableau - 1, by_pool - 0.5, rules.max_rounds - me.round))


class Appraisal:
    """Holds for one tableau in one round, and remembers what it has worked out."""

    def __init__(self, me: Empire, taste: Taste, profiles: Mapping[str, Profile]) -> None:
        self._me, self._taste, self._profiles = me, taste, profiles
        self.tableau, self.round = me.tableau, me.round
        self.rounds = rounds_left(me)
        self.card = _LAST_CARD + taste.card * min(1, self.rounds / taste.fading)
        """A card in hand."""
        self._worths: dict[Card, float] = {}
        self._traits: defaultdict[str, int] = defaultdict(int)
        self._welcome: defaultdict[str, float] = defaultdict(float)
        """By trait, the cards in a round that the tableau would draw for one more such world."""
        self._outlets: list[Outlet] = []
        own = [profiles[card.name] for card in me.tableau.cards]
        for profile in own:
            self._outlets += profile.outlets
            for trait in profile.traits:
                self._traits[trait] += 1
        for profile in own:
            for trait, cards, most in profile.links:
                self._welcome[trait] += cards * (self._traits[trait] < most)
        # The Produce bonus adds a good if there is a windfall world to take it.
        self._supply = self._traits["production"] + min(1, self._traits["windfall"]) * 0.7
        self._demand = sum(self._appetite(outlet) for outlet in self._outlets)

    def holding(self, cards: int) -> float:
        """A hand of that size. Each further card is worth less."""
        cards = min(cards, self._me.rules.hand_limit + 1)
        glut = self._taste.glut
        return self.card * (1 - (1 - glut) ** cards) / glut / (1 - glut) ** 3

    def worth(self, card: Card) -> float:
        """Having it in the tableau from now on."""
        if (worth := self._worths.get(card)) is None:
            worth = self._worths[card] = self._worth(card)
        return worth

    def prospect(self, card: Card) -> float:
        """Having it in hand, beyond its use as money."""
        taste, hand = self._taste, self._me.hand
        due = price(self.tableau, card)
        if due is None:
            return self._out_of_reach(card) if card.is_world else -1
        gain = self.worth(card) - due * self.card
        lacking = due + 1 - len(hand)
        if lacking > 0 and gain > 0:
            gain *= (taste.patience * min(1, (self.rounds + 1) / 3)) ** lacking
        return gain

    def unlocked(self, card: Card) -> float:
        """The military worlds in hand that it would bring within reach, or put out of it."""
        if not self._profiles[card.name].military:
            return 0
        tableau, powers, gain = self.tableau, card.powers, 0.0
        for world in self._me.hand:
            if world.is_military and world is not card:
                gap = world.cost - military(tableau, world)
                more = sum([powers.get(key, 0) for key in world.strengths]) + powers.get(BOOST, 0)
                gain += ((gap <= more) - (gap <= 0)) * self.worth(world)
        return gain * self._taste.reach * min(1, self.rounds / 2)

    def fetches(self, goods: Sequence[Card]) -> float:
        """What these goods will bring when they are all on their worlds."""
        if not goods:
            return 0
        sale = max(sale_price(self._me, world) for world in goods) * self.card
        best = max(map(self._yield, self._outlets), default=0)
        eaten = min(len(goods), self._demand)
        with_sale = sale + min(len(goods) - 1, self._demand) * best / self._taste.doubling
        return max(with_sale, eaten * best * 2 / self._taste.doubling) + 0.3 * self.card * len(
            goods
        )

    def _out_of_reach(self, world: Card) -> float:
        gap = world.cost - military(self.tableau, world)
        if gap <= self.tableau.powers[BOOST]:
            return self.worth(world) * self._taste.patience
        coming = max((card.powers.get("settle.military", 0) for card in self._me.hand), default=0)
        steps = max(gap - coming, 0) + 1
        return self.worth(world) * min(1, self.rounds / 4) * self._taste.reach**steps

    def _worth(self, card: Card) -> float:
        taste, profile = self._taste, self._profiles[card.name]
        worth, income, each_round = profile.flat, profile.income, 0.0
        for scorer in self.tableau.scorers:
            worth += scorer.points[card.name]
            if scorer.design.scores_military:
                worth += card.powers.get("settle.military", 0)
        if card.is_scorer:
            worth += self._scoring(card, profile)
        for trait, cards, most in profile.links:
            income += cards * min(
                most, self._traits[trait] + (trait in profile.traits) + taste.hope
            )
        for trait in profile.traits:
            income += self._welcome[trait]
        if card.kind:
            once, each_round = self._source(card)
            worth += once
        for outlet in profile.outlets:
            each_round += self._buyer(outlet)
        if profile.military:
            have = max(0, self.tableau.powers["settle.military"])
            each_round += taste.military * min(profile.military, max(0, _ENOUGH_MILITARY - have))
        return worth + self.rounds * (each_round + income * self.card)

    def _scoring(self, card: Card, profile: Profile) -> float:
        me, design = self._me, card.design
        points = variable_vp(card, self.tableau, me.chips) + card.points[card.name]
        growth = profile.mean_points * self._taste.steering
        if design.scores_chips:
            growth += (0.5 + min(self._supply, self._demand)) / CHIPS_PER_VP
        if design.scores_military:
            points += card.powers.get("settle.military", 0)
            growth += 0.3
        return points + self.rounds * growth

    def _source(self, world: Card) -> tuple[float, float]:
        """What a world's goods bring: once, and in each round."""
        taste, me = self._taste, self._me
        sale = sale_price(me, world)
        best = max([sale_price(me, other) for other in self.tableau.production], default=0)
        better_sales = max(0, sale - best) * self.card * taste.trading
        buyers = [each for each in self._outlets if each.kind in (ANY, world.kind)]
        eaten = max(map(self._yield, buyers), default=0)
        if self._supply >= self._demand:
            eaten *= taste.hope
        if world.design.production:
            return 0, taste.production + better_sales * 0.6 + eaten * taste.producing
        once = max(sale * self.card * taste.windfall / (1 + len(me.goods) / 2), eaten / 2)
        refills = better_sales * 0.3 / (1 + self._traits["windfall"])
        return once, refills

    def _buyer(self, outlet: Outlet) -> float:
        """What one more Consume power brings in each round."""
        taste = self._taste
        spare = max(0, self._supply - self._demand)
        if outlet.kind != ANY:
            spare = min(spare, self._traits[outlet.kind])
        fed = min(outlet.goods, spare)
        hoped = min(outlet.goods - fed, 2) * taste.hope * (1 if outlet.kind == ANY else 0.5)
        hoped /= 1 + max(0, self._demand - self._supply)
        return (fed + hoped) * self._yield(outlet) * taste.consuming

    def _appetite(self, outlet: Outlet) -> int:
        return outlet.goods if outlet.kind == ANY else min(outlet.goods, self._traits[outlet.kind])

    def _yield(self, outlet: Outlet) -> float:
        return outlet.vp * self._taste.doubling + outlet.cards * self.card
