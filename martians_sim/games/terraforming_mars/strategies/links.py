"""Which cards can affect each other, read from their data. It says nothing of by how much.

Whatever one card can give and another can need is a numbered link. A set of them is a bit mask.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from martians_sim.games.terraforming_mars.rules.board import mask_of, spaces_in
from martians_sim.games.terraforming_mars.rules.cards import (
    GIVE,
    PLACE,
    PRODUCE,
    STOCK,
    Card,
    Effect,
    Requirements,
    Steps,
)
from martians_sim.games.terraforming_mars.rules.state import Player
from martians_sim.games.terraforming_mars.rules.terms import (
    CARD_RESOURCES,
    MC,
    RESOURCES,
    STEEL,
    TAGS,
    THINGS,
    TITANIUM,
)

# The tags and tiles come first, with their numbers in `THINGS`.
_RESOURCE = len(THINGS)
_HELD = _RESOURCE + len(RESOURCES)
_DISCOUNT = _HELD + len(CARD_RESOURCES)
_ANY_DISCOUNT = _DISCOUNT + len(TAGS)
TAG_LINKS = mask_of(range(len(TAGS)))
TAGS_AND_TILES = mask_of(range(_RESOURCE))
SUPPLIES = mask_of(range(_RESOURCE, _DISCOUNT))
"""The links that get used up, so that two cards which need the same one compete."""
_REPEATS = 5
"""Production, an action or a trigger counts as this many one-off gains, when givers are ranked."""
_ANY_NUMBER = 999
_NAME = attrgetter("name")


@dataclass(slots=True)
class Links:
    amounts: Counter[int]
    """Roughly how much of each link the card gives."""
    gives: int
    needs: int
    keeps_giving: int
    """What it still gives once it is in play."""
    keeps_needing: int
    may_give: int
    """What it gives only if one of several options is chosen."""
    counts: dict[tuple[int, bool], int]
    """For each tag or tile that it counts, and whether anyone's: the most that can matter."""
    uses: dict[int, tuple[int, int]]
    """For each resource: the most production that can matter, and the stock spent at one time."""
    keeps_using: dict[int, tuple[int, int]]
    spends: list[tuple[int, int]]
    """Each resource, and how much of it, that playing the card takes."""
    is_lasting: bool
    """Whether its worth depends on what happens after it is played."""
    is_plain: bool
    """Whether it is no more than fixed steps and VP."""

    def amount_of(self, needs: int) -> int:
        return sum(self.amounts[link] for link in spaces_in(self.gives & needs))


class LinkIndex(dict[Card, Links]):
    def __missing__(self, card: Card) -> Links:
        self[card] = _links(card)
        return self[card]

    def partners(self, player: Player, gives: int, needs: int) -> tuple[Card, ...]:
        """The cards in play that share in these links, directly or by passing something on."""
        found: list[Card] = []
        wanted, is_growing = gives | needs & SUPPLIES, True
        while is_growing:
            is_growing = False
            for card in player.lasting:
                links = self[card]
                is_linked = links.keeps_needing & wanted or links.keeps_giving & needs
                if is_linked and card not in found:
                    found.append(card)
                    if links.keeps_needing & gives:
                        gives, is_growing = gives | links.keeps_giving, True
                        wanted |= gives
        return tuple(sorted(found, key=_NAME) if found[1:] else found)

    def wants(self, player: Player) -> tuple[int, int]:
        """The links that the cards in play need, and those of them that they are short of."""
        needs, spare = 0, player.production.copy()
        for card in player.lasting:
            needs |= self[card].keeps_needing
            for resource, (most, _) in self[card].keeps_using.items():
                spare[resource] -= most
        short = needs
        for resource, amount in enumerate(spare):
            if amount >= 0:
                short &= ~(1 << _RESOURCE + resource)
        return needs, short


@lru_cache(4096)
def given_by(steps: Steps) -> int:
    return mask_of(link for link, amount in _flows(steps) if amount > 0)


def linked_steps(steps: Steps, needs: int, short: int) -> Steps:
    """The steps that take what is needed, or give what is short."""
    return tuple(
        step
        for step in steps
        if any((short if amount > 0 else needs) >> link & 1 for link, amount in _flows((step,)))
    )


def _links(card: Card) -> Links:
    requires = card.requires or Requirements()
    ongoing = [each for each in (card.action, card.trigger and card.trigger.effect) if each]
    amounts, needs = _effect_links([card.effect])
    repeated, keeps_needing = _effect_links(ongoing)
    amounts.update(card.tags)
    amounts.update({link: _REPEATS * amount for link, amount in repeated.items()})

    counts = {(thing, requires.anyone): least for thing, least in requires.things}
    for effect in (card.effect, *ongoing):
        if effect.per:
            counts[effect.per.thing, effect.per.anyone] = _ANY_NUMBER
    if card.vp_per_tag is not None:
        counts[card.vp_per_tag, False] = _ANY_NUMBER
        keeps_needing.add(card.vp_per_tag)
    if card.trigger:
        keeps_needing.update(card.trigger.things)
    if card.holds is not None:
        keeps_needing.add(_HELD + card.holds)

    uses = _uses([card.effect, *ongoing])
    for resource, least in requires.production:
        most, spent = uses.get(resource, (0, 0))
        uses[resource] = max(most, least), spent
    metals = [
        m for m, extra in ((STEEL, card.steel_worth), (TITANIUM, card.titanium_worth)) if extra
    ]
    uses |= dict.fromkeys(metals, (_ANY_NUMBER, _REPEATS))
    needs.update(thing for thing, _ in counts)
    needs.update(_RESOURCE + resource for resource in uses)

    if card.discount:
        tag = card.discount_tag
        amounts[_ANY_DISCOUNT if tag is None else _DISCOUNT + tag] = card.discount
    if card.cost:
        needs.update((_ANY_DISCOUNT, *(_DISCOUNT + tag for tag in card.tags)))
    choices = [s for each in (card.effect, *ongoing) if each.options[1:] for s in each.options]
    is_lasting = bool(ongoing or keeps_needing or card.discount or metals)
    return Links(
        amounts,
        gives=mask_of(amounts),
        needs=mask_of(needs | keeps_needing),
        keeps_giving=mask_of(repeated),
        keeps_needing=mask_of(keeps_needing),
        may_give=given_by(tuple(step for steps in choices for step in steps)),
        counts=counts,
        uses=uses,
        keeps_using=_uses(ongoing),
        spends=[(each, spent) for each, (_, spent) in _uses([card.effect]).items() if spent],
        is_lasting=is_lasting,
        is_plain=not (is_lasting or card.effect.per or card.effect.options[1:]),
    )


def _all_steps(effects: Sequence[Effect]) -> Iterator[Steps]:
    for effect in effects:
        yield from effect.options
        if effect.per:
            yield effect.per.steps


def _effect_links(effects: Sequence[Effect]) -> tuple[Counter[int], set[int]]:
    gives, needs = Counter[int](), {each.per.thing for each in effects if each.per}
    for steps in _all_steps(effects):
        for link, amount in _flows(steps):
            if amount > 0:
                gives[link] = max(gives[link], amount)
            else:
                needs.add(link)
    return gives, needs


def _uses(effects: Sequence[Effect]) -> dict[int, tuple[int, int]]:
    uses: dict[int, tuple[int, int]] = {}
    for steps in _all_steps(effects):
        for verb, what, amount, _ in steps:
            if amount < 0 and (verb == PRODUCE or (verb == STOCK and what != MC)):
                most, spent = uses.get(what, (0, 0))
                uses[what] = most - amount, max(spent, -amount * (verb == STOCK))
    return uses


def _flows(steps: Steps) -> Iterator[tuple[int, int]]:
    """Each link that the steps add to or take from. M€ are none, as all cards give or take them."""
    for verb, what, amount, _ in steps:
        if verb == PRODUCE:
            yield _RESOURCE + what, _REPEATS * amount
        elif verb == STOCK and what != MC:
            yield _RESOURCE + what, amount
        elif verb == GIVE:
            yield _HELD + what, amount
        elif verb == PLACE:
            yield what, amount
