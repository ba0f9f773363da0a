"""Carrying out effects: resources, attacks, the planet and its tiles, and what they trigger."""

from collections.abc import Callable, Sequence

from martians_sim.games.terraforming_mars.rules.board import NAMES
from martians_sim.games.terraforming_mars.rules.cards import (
    PLACE,
    PRODUCE,
    RAISE,
    RATING,
    STOCK,
    Card,
    Effect,
    Step,
    Steps,
)
from martians_sim.games.terraforming_mars.rules.legality import expanded_options, is_possible
from martians_sim.games.terraforming_mars.rules.state import Played, Player
from martians_sim.games.terraforming_mars.rules.table import RuleError, Table, one_from
from martians_sim.games.terraforming_mars.rules.terms import (
    CARD_RESOURCES,
    GREENERY,
    HEAT,
    LEVEL_WORDS,
    MC,
    OCEAN,
    OCEANS,
    OXYGEN,
    PARAMETERS,
    RESOURCE_WORDS,
    STEP_SIZES,
    TEMPERATURE,
    TILE_WORDS,
)

Source = Played | None
"""The card that a step comes from, if any."""


def put_into_play(table: Table, player: Player, card: Card) -> None:
    """Resolve a card that has been paid for. Its tags count for its own effects and triggers."""
    resolve(table, player, card.effect, player.lay(card))
    for tag in card.tags:
        fire_triggers(table, player, tag)
    player.turn_event_face_down(card)


def resolve(table: Table, player: Player, effect: Effect, source: Played) -> None:
    """Carry out one option. A corporation may have no possible one, and then loses what it can."""
    options = expanded_options(table.state, player, effect)
    if len(options) > 1:
        options = possible_options(table, player, effect, source) or options
    steps = options[0]
    if len(options) > 1:
        strategy, view = table.seat(player)
        steps = one_from(strategy.option(view, options, source), options, "TM-31")
    take(table, player, steps, source)


def possible_options(table: Table, player: Player, effect: Effect, source: Played) -> list[Steps]:
    return [
        steps
        for steps in expanded_options(table.state, player, effect)
        if is_possible(table.state, player, steps, player.stock, source.resources)
    ]


def take(table: Table, player: Player, steps: Sequence[Step], source: Source = None) -> None:
    for step in table.to_carry_out(steps):
        _BY_VERB[step.verb](table, player, step, source)


def fire_triggers(table: Table, actor: Player | None, thing: int) -> None:
    """Fire the triggers for a tag or tile, skipping any that is impossible (TM-32)."""
    for owner in table.state.players:
        for source, trigger in owner.triggers.items():
            is_hit = thing in trigger.things and (trigger.anyone or owner is actor)
            if is_hit and possible_options(table, owner, trigger.effect, source):
                table.tell(3, "{}'s {} is triggered. [TM-32]", owner, source.card)
                resolve(table, owner, trigger.effect, source)


def _change_stock(table: Table, player: Player, step: Step, _: Source) -> None:
    old = player.stock[step.what]
    new = player.stock[step.what] = max(0, old + step.amount)
    if table.game_log:  # the commonest step, so even the call is spared
        word = RESOURCE_WORDS[step.what]
        table.tell(3, "{}'s {} {:+}: {} -> {}.", player, word, new - old, old, new)


def _change_production(table: Table, player: Player, step: Step, _: Source) -> None:
    old, word = player.production[step.what], RESOURCE_WORDS[step.what]
    new = player.production[step.what] = max(table.book.floors[step.what], old + step.amount)
    table.tell(3, "{}'s {} production {:+}: {} -> {}.", player, word, new - old, old, new)


def _change_rating(table: Table, player: Player, step: Step, _: Source) -> None:
    old = player.tr
    player.tr = max(0, old + step.amount)
    table.tell(3, "{}'s TR {:+}: {} -> {}.", player, player.tr - old, old, player.tr)


def _change_held(table: Table, holder: Source, amount: int) -> None:
    if holder and (kind := holder.card.holds) is not None:
        old, word = holder.resources, CARD_RESOURCES[kind]
        new = holder.resources = max(0, old + amount)
        table.tell(3, "{} {} {:+}: {} -> {}.", holder.card, word, new - old, old, new)


def _hold(table: Table, _: Player, step: Step, source: Source) -> None:
    _change_held(table, source, step.amount)


def _give(table: Table, player: Player, step: Step, source: Source) -> None:
    cards = [each for each in player.holders if each.card.holds == step.what and each is not source]
    if not cards:
        table.tell(3, "No other card holds {}. [TM-19]", CARD_RESOURCES[step.what])
        return
    strategy, view = table.seat(player)
    _change_held(table, one_from(strategy.holder(view, step, cards), cards, "TM-31"), step.amount)


def _victim(
    table: Table, player: Player, step: Step, allowed: Sequence[Player | None]
) -> Player | None:
    if table.book.is_solo:
        table.tell(3, "The neutral player takes the loss. [TM-26]")
        return None
    strategy, view = table.seat(player)
    victim = one_from(strategy.victim(view, step, allowed), allowed, "TM-20")
    table.tell(3, "The attack hits {}. [TM-20]", victim or "nobody")
    return victim


def _cut(table: Table, player: Player, step: Step, _: Source) -> None:
    least, players = table.book.floors[step.what] + step.amount, table.state.players
    able = [each for each in players if each.production[step.what] >= least]
    if victim := _victim(table, player, step, able or [None]):
        take(table, victim, [Step(PRODUCE, step.what, -step.amount)])


def _remove(table: Table, player: Player, step: Step, _: Source) -> None:
    owners = [each for each in table.state.players if each.stock[step.what]]
    if victim := _victim(table, player, step, [None, *owners]):
        take(table, victim, [Step(STOCK, step.what, -step.amount)])


def _seize(table: Table, player: Player, step: Step, _: Source) -> None:
    holders = (holder for each in table.state.players for holder in each.holders)
    cards = [None, *(each for each in holders if each.card.holds == step.what and each.resources)]
    strategy, view = table.seat(player)
    _change_held(table, one_from(strategy.holder(view, step, cards), cards, "TM-20"), -step.amount)


def _draw(table: Table, player: Player, step: Step, _: Source) -> None:
    cards = table.projects.draw(step.amount)
    table.views[player.seat].hand.extend(cards)
    table.tell(3, "{} draws {}.", player, cards)


def _raise(table: Table, player: Player, step: Step, _: Source) -> None:
    for _step in range(step.amount):
        if not table.state.steps_left(step.what):
            table.tell(3, "The {} is at its maximum: no step, no TR. [TM-9]", PARAMETERS[step.what])
            return
        _advance(table, player, step.what)


def _advance(table: Table, player: Player, parameter: int) -> None:
    state, rules = table.state, table.book.rules
    state.levels[parameter] += STEP_SIZES[parameter]
    level = state.levels[parameter]
    table.tell(3, f"Mars goes to {LEVEL_WORDS[parameter]}. [TM-9]", level)
    take(table, player, [Step(RATING, 0, 1)])
    if not state.steps_left(parameter):
        table.maxed_in[parameter] = state.generation
    bonuses = []
    if parameter == TEMPERATURE:
        bonuses += [Step(PRODUCE, HEAT, 1)] * rules.heat_bonus_at.count(level)
        bonuses += [Step(PLACE, OCEAN, 1)] * (level == rules.ocean_bonus_at)
    elif parameter == OXYGEN and level == rules.temperature_bonus_at:
        bonuses.append(Step(RAISE, TEMPERATURE, 1))
    if bonuses:
        table.tell(3, "That step earns a bonus. [TM-10]")
        take(table, player, bonuses)


def _place(table: Table, player: Player, step: Step, _: Source) -> None:
    state, tile = table.state, step.what
    strategy, view = table.seat(player)
    for _tile in range(step.amount):
        if tile == OCEAN and not state.steps_left(OCEANS):
            table.tell(3, "All oceans are placed: no tile, no TR. [TM-9]")
            return
        if not (legal := state.board.legal(tile, player.beside_tiles, step.site)):
            table.tell(3, "No space is left for {}. [TM-13]", TILE_WORDS[tile])
            return
        space = strategy.site(view, tile, legal)
        if not legal >> space & 1:
            raise RuleError(f"{NAMES[space]} cannot take {TILE_WORDS[tile]}. [TM-12, TM-13]")
        _put_tile(table, player, tile, space)


def _put_tile(table: Table, player: Player, tile: int, space: int) -> None:
    board = table.state.board
    board.put(tile, space)
    table.tell(3, "{} places {} on {}. [TM-11, TM-12]", player, TILE_WORDS[tile], NAMES[space])
    take(table, player, board.map.bonuses[space])
    if ocean_mc := board.beside(space, OCEAN) * table.book.rules.ocean_neighbour_mc:
        take(table, player, [Step(STOCK, MC, ocean_mc)])
    if tile == OCEAN:
        _advance(table, player, OCEANS)
    else:
        player.own(tile, space)
    if tile == GREENERY:
        take(table, player, [Step(RAISE, OXYGEN, 1)])
    fire_triggers(table, player, tile)


_BY_VERB: tuple[Callable[[Table, Player, Step, Source], None], ...] = (
    *(_change_stock, _change_production, _hold, _give, _change_rating),
    *(_cut, _remove, _seize, _raise, _place, _draw),
)
