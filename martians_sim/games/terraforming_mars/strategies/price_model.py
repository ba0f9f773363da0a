"""The price in M€ that a style puts on each effect, given how much of the game is left."""

from dataclasses import dataclass

from martians_sim.games.terraforming_mars.rules import cards
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.terms import (
    CARD_RESOURCES,
    HEAT,
    PLANTS,
    RESOURCES,
    TAGS,
)
from martians_sim.games.terraforming_mars.strategies.outlook import Outlook
from martians_sim.games.terraforming_mars.strategies.styles import Style
from martians_sim.games.terraforming_mars.strategies.worth import PriceList

CARDS_PER_GENERATION = 2.6
SITE_BONUS = 2.5
"""The worth in M€ of a typical space's placement bonus."""
_TILES_PER_GENERATION = (0.4, 0.8, 0.3, 0.1)
_USABLE = 0.85
"""The share of metal, plants and heat that is put to use before the end."""
_SPARE_ENERGY = 0.3
"""What energy is worth beyond the heat that it becomes, because some cards need it."""
_CHANCE_MAXED_BY_CARDS = (0.0, 0.05, 0.05)
"""For each parameter, the chance per generation that cards max it without standard projects."""
_SOLO_VP = 1.0
"""The price of a VP in a solo game. It is low, because points do not win that game."""


@dataclass(frozen=True, slots=True)
class Prices:
    outlook: Outlook
    now: PriceList
    lasting: PriceList
    later: "Prices | None"
    """The prices in the next generation, or None if this is the last."""
    sites: tuple[float, ...]
    """The worth of each space's placement bonus."""


class PriceModel:
    """Computes prices by backward induction from the last generation, cached by outlook."""

    def __init__(self, book: Rulebook, style: Style) -> None:
        self.book, self.style = book, style
        self.opponent_weight = 0.0 if book.is_solo else 0.7 / (book.players - 1)
        """What an opponent's loss is worth, as a share of an equal gain of one's own."""
        tags = [tag for card in book.projects for tag in card.tags]
        shares = (tags.count(tag) / max(1, len(book.projects)) for tag in range(len(TAGS)))
        self.rates = (*(CARDS_PER_GENERATION * share for share in shares), *_TILES_PER_GENERATION)
        """How many of each tag and tile a player adds in a generation."""
        self._known: dict[Outlook, Prices] = {}

    def at(self, outlook: Outlook) -> Prices:
        if outlook not in self._known:
            later = self.at(outlook.next()) if outlook.left else None
            now = self._price_list(outlook, later)
            lasting = now.plus(later.lasting, self.style.discount_factor) if later else now
            sites = tuple(map(now.price, self.book.map.bonuses))
            self._known[outlook] = Prices(outlook, now, lasting, later, sites)
        return self._known[outlook]

    def _price_list(self, outlook: Outlook, later: Prices | None) -> PriceList:
        style, rules = self.style, self.book.rules
        vp = (_SOLO_VP if self.book.is_solo else style.vp) * style.discount_factor**outlook.left
        rating = vp + (style.discount_factor * later.lasting.mc if later else 0)
        temperature, oxygen, ocean = self._steps(outlook, rating)
        forest = vp * (rules.greenery_vp + 0.5 * style.tile_weight * rules.city_vp)
        greenery = oxygen + forest + SITE_BONUS
        # A city gains greeneries with time, and with more players to plant them.
        beside = min(3, 1.5 + 0.3 * outlook.left) * (0.5 + 0.25 * self.book.players)
        city = vp * style.tile_weight * rules.city_vp * beside + SITE_BONUS
        usable = _USABLE if later else _USABLE / 2
        stock = [
            1.0,
            usable * rules.steel_worth,
            usable * rules.titanium_worth,
            _USABLE * greenery / rules.plants_per_greenery,
            style.discount_factor * later.now.steps[cards.STOCK][HEAT] + _SPARE_ENERGY
            if later
            else 0,
            _USABLE * temperature / rules.heat_per_step,
        ]
        production = self._production(later, forest)
        on_a_card = [0.25 * vp] * len(CARD_RESOURCES)
        return PriceList.of(
            vp,
            {
                cards.STOCK: stock,
                cards.PRODUCE: production,
                cards.GIVE: on_a_card,
                cards.RATING: (rating,),
                cards.CUT: [self.opponent_weight * price for price in production],
                cards.REMOVE: [self.opponent_weight * price / 2 for price in stock],
                cards.SEIZE: [self.opponent_weight * price for price in on_a_card],
                cards.RAISE: (temperature, oxygen),
                cards.PLACE: (*[0] * len(TAGS), ocean and ocean + SITE_BONUS, greenery, city, 2),
                cards.DRAW: (4 if later else 1.5,),
            },
        )

    def _steps(self, outlook: Outlook, rating: float) -> list[float]:
        """The price of a step of each parameter. Solo, it includes the standard project saved."""
        bonus = self.style.step_bonus
        penalty = self.style.temperature_penalty * (self.book.players - 2)
        extras = [bonus - penalty * min(1, outlook.left / 2), bonus, bonus]
        if self.book.is_solo:
            wait = self.style.discount_factor**outlook.left
            projects = ("temperature", "greenery", "ocean")
            extras = [
                wait * self.book.purchases[name].price * (1 - chance) ** outlook.left
                for name, chance in zip(projects, _CHANCE_MAXED_BY_CARDS, strict=True)
            ]
        pairs = zip(extras, outlook.open_for, strict=True)
        return [max(1, rating + extra) if generations else 0 for extra, generations in pairs]

    def _production(self, later: Prices | None, forest: float) -> list[float]:
        if later:
            steps = later.now.steps
            yields = (
                self.style.production_weight * steps[cards.STOCK][resource]
                + steps[cards.PRODUCE][resource]
                for resource in range(len(RESOURCES))
            )
            return [self.style.discount_factor * each for each in yields]
        # Of the last production, only plants still give points (TM-23).
        production = [0.0] * len(RESOURCES)
        production[PLANTS] = _USABLE * forest / self.book.rules.plants_per_greenery
        return production
