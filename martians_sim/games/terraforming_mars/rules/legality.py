"""What a player may do now. The rules use it to check moves, and strategies to find them."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules.cards import (
    CUT,
    HOLD,
    PLACE,
    PRODUCE,
    RATING,
    STOCK,
    Card,
    Effect,
    Step,
    Steps,
    in_order,
)
from martians_sim.games.terraforming_mars.rules.state import Player, State
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    MC,
    OCEAN,
    SPACE,
    STEEL,
    TITANIUM,
)


def meets_requirements(state: State, player: Player, card: Card) -> bool:
    """Whether the player meets the card's requirements (TM-30)."""
    requires = card.requires
    if requires is None:
        return True
    for parameter, level in requires.floors:
        if state.levels[parameter] < level:
            return False
    for parameter, level in requires.ceilings:
        if state.levels[parameter] > level:
            return False
    return has_required(state, player, card)


def has_required(state: State, player: Player, card: Card) -> bool:
    """Whether the player has the tags, tiles and production that the card requires."""
    requires = card.requires
    if requires is None:
        return True
    for thing, least in requires.things:
        if state.count(player, thing, requires.anyone) < least:
            return False
    return not requires.production or all(player.production[r] >= n for r, n in requires.production)


def price(player: Player, card: Card) -> int:
    """The card's cost in M€ after discounts (TM-32)."""
    cost = card.cost
    for source in player.discounts:
        if source.discount_tag is None or source.discount_tag in card.tags:
            cost -= source.discount
    return cost if cost > 0 else 0


def cash_due(player: Player, card: Card, steel: int, titanium: int) -> int:
    """The M€ still due after paying this steel and titanium. Metal gives no change (TM-22)."""
    metal = steel * player.steel_worth + titanium * player.titanium_worth
    return max(0, price(player, card) - metal)


def metal_for(player: Player, card: Card) -> tuple[int, int]:
    """The steel and titanium to pay with. It overpays only if the player is short of M€."""
    steel = player.stock[STEEL] if BUILDING in card.tags else 0
    titanium = player.stock[TITANIUM] if SPACE in card.tags else 0
    if not (steel or titanium):
        return 0, 0
    cost = price(player, card)
    titanium_paid = min(titanium, cost // player.titanium_worth)
    cost -= titanium_paid * player.titanium_worth
    steel_paid = min(steel, cost // player.steel_worth)
    if cost - steel_paid * player.steel_worth <= player.stock[MC]:
        return steel_paid, titanium_paid
    if steel_paid < steel:
        return steel_paid + 1, titanium_paid
    return steel_paid, min(titanium, titanium_paid + 1)


def expanded_options(
    state: State, player: Player, effect: Effect, coming: Sequence[int] = ()
) -> Sequence[Steps]:
    """An effect's options, with `per` multiplied out. `coming` are tags about to be played."""
    per = effect.per
    if per is None:
        return effect.options
    times = (state.count(player, per.thing, per.anyone) + coming.count(per.thing)) // per.every
    scaled = [step._replace(amount=step.amount * times) for step in per.steps]
    return [in_order((*steps, *scaled)) for steps in effect.options]


def is_possible(
    state: State, player: Player, steps: Steps, stock: Sequence[int], held: int = 0
) -> bool:
    """Whether the steps can be taken from `stock`, by a card with `held` resources (TM-19)."""
    for step in steps:
        verb, what, amount, _ = step
        if amount < 0:
            if _spare(state, player, verb, what, stock, held) < -amount:
                return False
        elif verb == PLACE:
            if what != OCEAN and not _has_room(state, step):
                return False
        elif verb == CUT and not _has_victim(state, player, step, steps):
            return False
    return True


def _spare(
    state: State, player: Player, verb: int, what: int, stock: Sequence[int], held: int
) -> int:
    if verb == STOCK:
        return stock[what]
    if verb == PRODUCE:
        return player.production[what] - state.book.floors[what]
    return {HOLD: held, RATING: player.tr}[verb]


def _has_room(state: State, step: Step) -> bool:
    return state.board.legal(step.what, site=step.site).bit_count() >= step.amount


def _has_victim(state: State, player: Player, cut: Step, steps: Steps) -> bool:
    """Whether any player, the attacker included, has the production to lose (TM-20, TM-26)."""
    least = state.book.floors[cut.what] + cut.amount
    own = sum(step.amount for step in steps if step[:2] == (PRODUCE, cut.what))
    return state.book.is_solo or any(
        each.production[cut.what] + own * (each is player) >= least for each in state.players
    )


def can_resolve(
    state: State, player: Player, card: Card, stock: Sequence[int] | None = None
) -> bool:
    """Whether a card's effects are possible with what is left after paying for it."""
    left = player.stock if stock is None else stock
    options = expanded_options(state, player, card.effect, card.tags)
    if len(options) == 1:
        return is_possible(state, player, options[0], left)
    return any(is_possible(state, player, steps, left) for steps in options)


def is_ready(state: State, player: Player, card: Card) -> bool:
    """Whether nothing but money or the planet keeps the player from playing the card."""
    return has_required(state, player, card) and can_resolve(state, player, card)
