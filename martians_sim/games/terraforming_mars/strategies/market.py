"""What one style would pay for each thing, given how much of the game is left."""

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
from martians_sim.games.terraforming_mars.strategies.worth import Tariff

CARDS_PER_GENERATION = 2.6
SITE_BONUS = 2.5
"""M€ that a typical space gives."""
_TILES_PER_GENERATION = (0.4, 0.8, 0.3, 0.1)
_USABLE = 0.85
"""The share of metal, plants and heat that is put to use before the end."""
_SPARE_ENERGY = 0.3
"""What energy is worth beyond its heat, as cards ask for it."""
_FOUND_ANYWAY = (0.0, 0.05, 0.05)
"""For each parameter, a generation's chance that cards finish it with no standard project."""
_SOLO_VP = 1.0
"""Points do not win a solo game."""


@dataclass(frozen=True, slots=True)
class Prices:
    outlook: Outlook
    now: Tariff
    lasting: Tariff
    later: "Prices | None"
    """The next generation's."""
    sites: tuple[float, ...]
    """Of each space's bonus."""


class Market:
    """Prices follow from the outlook alone, so they are worked out once and kept."""

    def __init__(self, book: Rulebook, style: Style) -> None:
        self.book, self.style = book, style
        self.spite = 0.0 if book.is_solo else 0.7 / (book.players - 1)
        """What a rival's loss is worth, against a like gain."""
        tags = [tag for card in book.projects for tag in card.tags]
        shares = (tags.count(tag) / max(1, len(book.projects)) for tag in range(len(TAGS)))
        self.rates = (*(CARDS_PER_GENERATION * share for share in shares), *_TILES_PER_GENERATION)
        """How many of each tag and tile a player adds in a generation."""
        self._known: dict[Outlook, Prices] = {}

    def at(self, outlook: Outlook) -> Prices:
        if outlook not in self._known:
            later = self.at(outlook.next()) if outlook.left else None
            now = self._tariff(outlook, later)
            lasting = now.plus(later.lasting, self.style.patience) if later else now
            sites = tuple(map(now.price, self.book.map.bonuses))
            self._known[outlook] = Prices(outlook, now, lasting, later, sites)
        return self._known[outlook]

    def _tariff(self, outlook: Outlook, later: Prices | None) -> Tariff:
        style, rules = self.style, self.book.rules
        vp = (_SOLO_VP if self.book.is_solo else style.vp) * style.patience**outlook.left
        rating = vp + (style.patience * later.lasting.mc if later else 0)
        warmth, air, water = self._steps(outlook, rating)
        forest = vp * (rules.greenery_vp + 0.5 * style.land * rules.city_vp)
        greenery = air + forest + SITE_BONUS
        # A city gains greeneries with time, and with more players to plant them.
        beside = min(3, 1.5 + 0.3 * outlook.left) * (0.5 + 0.25 * self.book.players)
        city = vp * style.land * rules.city_vp * beside + SITE_BONUS
        usable = _USABLE if later else _USABLE / 2
        stock = [
            1.0,
            usable * rules.steel_worth,
            usable * rules.titanium_worth,
            _USABLE * greenery / rules.plants_per_greenery,
            style.patience * later.now.steps[cards.STOCK][HEAT] + _SPARE_ENERGY if later else 0,
            _USABLE * warmth / rules.heat_per_step,
        ]
        production = self._production(later, forest)
        on_a_card = [0.25 * vp] * len(CARD_RESOURCES)
        return Tariff.of(
            vp,
            {
                cards.STOCK: stock,
                cards.PRODUCE: production,
                cards.GIVE: on_a_card,
                cards.RATE: (rating,),
                cards.CUT: [self.spite * price for price in production],
                cards.REMOVE: [self.spite * price / 2 for price in stock],
                cards.SEIZE: [self.spite * price for price in on_a_card],
                cards.RAISE: (warmth, air),
                cards.PLACE: (*[0] * len(TAGS), water and water + SITE_BONUS, greenery, city, 2),
                cards.DRAW: (4 if later else 1.5,),
            },
        )

    def _steps(self, outlook: Outlook, rating: float) -> list[float]:
        """Of each parameter. Alone, a step saves the standard project that it would take."""
        restraint = self.style.restraint * (self.book.players - 2) * min(1, outlook.left / 2)
        extras = [self.style.haste - restraint, self.style.haste, self.style.haste]
        if self.book.is_solo:
            wait = self.style.patience**outlook.left
            projects = ("temperature", "greenery", "ocean")
            extras = [
                wait * self.book.purchases[name].price * (1 - chance) ** outlook.left
                for name, chance in zip(projects, _FOUND_ANYWAY, strict=True)
            ]
        pairs = zip(extras, outlook.open_for, strict=True)
        return [max(1, rating + extra) if generations else 0 for extra, generations in pairs]

    def _production(self, later: Prices | None, forest: float) -> list[float]:
        if later:
            steps = later.now.steps
            yields = (
                self.style.industry * steps[cards.STOCK][resource] + steps[cards.PRODUCE][resource]
                for resource in range(len(RESOURCES))
            )
            return [self.style.patience * each for each in yields]
        # Of the last production, only plants still give points (TM-23).
        production = [0.0] * len(RESOURCES)
        production[PLANTS] = _USABLE * forest / self.book.rules.plants_per_greenery
        return production
