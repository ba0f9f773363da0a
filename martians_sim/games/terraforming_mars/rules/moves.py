"""The actions of a turn (TM-14 to TM-19). Each can check its legality and carry itself out."""

from collections.abc import Iterator
from dataclasses import dataclass

from martians_sim.games.terraforming_mars.rules import effects, legality
from martians_sim.games.terraforming_mars.rules.cards import STOCK, Card, Step
from martians_sim.games.terraforming_mars.rules.rulebook import Purchase
from martians_sim.games.terraforming_mars.rules.scoring import milestone_measure
from martians_sim.games.terraforming_mars.rules.state import Played, Player, View
from martians_sim.games.terraforming_mars.rules.table import Move, RuleError, Table
from martians_sim.games.terraforming_mars.rules.terms import (
    AWARDS,
    BUILDING,
    MC,
    MILESTONES,
    SPACE,
    STEEL,
    TITANIUM,
)


def make(table: Table, player: Player, move: Move) -> None:
    if fault := move.fault(table.views[player.seat]):
        raise RuleError(fault)
    move.carry_out(table, player)


def pay(table: Table, player: Player, resource: int, amount: int) -> None:
    if amount:
        effects.take(table, player, [Step(STOCK, resource, -amount)])


@dataclass(slots=True)
class Sell:
    cards: list[Card]

    def fault(self, view: View) -> str:
        is_held = 0 < len(self.cards) == len(set(self.cards) & set(view.hand))
        return "" if is_held else "Patents are one or more cards from the hand. [TM-14]"

    def carry_out(self, table: Table, player: Player) -> None:
        table.tell(2, "{} sells {}. [TM-14]", player, self.cards)
        for card in self.cards:
            table.views[player.seat].hand.remove(card)
        table.projects.discards += self.cards
        effects.take(table, player, [Step(STOCK, MC, len(self.cards) * table.book.patent_price)])


@dataclass(slots=True)
class Buy:
    purchase: Purchase

    def fault(self, view: View) -> str:
        purchase, me = self.purchase, view.me
        if me.stock[purchase.resource] < purchase.price:
            return f"It cannot be paid for. [{purchase.rule}]"
        if not legality.is_possible(view.state, me, purchase.steps, me.stock):
            return "No space is legal for its tile. [TM-12]"
        return ""

    def carry_out(self, table: Table, player: Player) -> None:
        purchase = self.purchase
        table.tell(2, "{} {}. [{}]", player, purchase.name, purchase.rule)
        pay(table, player, purchase.resource, purchase.price)
        effects.take(table, player, purchase.steps)


@dataclass(slots=True)
class Claim:
    milestone: str

    def fault(self, view: View) -> str:
        state, figures = view.state, view.state.book.milestones
        if state.book.is_solo:
            return "A solo game has no milestones. [TM-26]"
        if self.milestone in state.milestones or len(state.milestones) >= figures.limit:
            return "That milestone is no longer open. [TM-16]"
        if view.me.stock[MC] < figures.cost:
            return "It cannot be paid for. [TM-16]"
        reached = milestone_measure(view.me, self.milestone, len(view.hand))
        return "" if reached >= getattr(figures, self.milestone) else "It is not reached. [TM-16]"

    def carry_out(self, table: Table, player: Player) -> None:
        table.tell(2, "{} claims the {} milestone. [TM-16]", player, self.milestone.title())
        pay(table, player, MC, table.book.milestones.cost)
        table.state.milestones[self.milestone] = player


@dataclass(slots=True)
class Fund:
    award: str

    def fault(self, view: View) -> str:
        state, costs = view.state, view.state.book.awards.costs
        if state.book.is_solo:
            return "A solo game has no awards. [TM-26]"
        if self.award in state.awards or len(state.awards) >= len(costs):
            return "That award is no longer open. [TM-17]"
        is_paid = view.me.stock[MC] >= costs[len(state.awards)]
        return "" if is_paid else "It cannot be paid for. [TM-17]"

    def carry_out(self, table: Table, player: Player) -> None:
        table.tell(2, "{} funds the {} award. [TM-17]", player, self.award.title())
        pay(table, player, MC, table.book.awards.costs[len(table.state.awards)])
        table.state.awards.append(self.award)


@dataclass(slots=True)
class Use:
    source: Played

    def fault(self, view: View) -> str:
        state, me = view.state, view.me
        if (action := me.unused.get(self.source)) is None:
            return "An action is used by its owner, once in a generation. [TM-18]"
        for steps in legality.expanded_options(state, me, action):
            if legality.is_possible(state, me, steps, me.stock, self.source.resources):
                return ""
        return "The action cannot be carried out. [TM-18]"

    def carry_out(self, table: Table, player: Player) -> None:
        table.tell(2, "{} uses {}. [TM-18]", player, self.source.card)
        effects.resolve(table, player, player.unused.pop(self.source), self.source)


@dataclass(slots=True)
class Play:
    """Playing a card. Whatever the steel and titanium do not cover is paid in M€."""

    card: Card
    steel: int = 0
    titanium: int = 0

    def fault(self, view: View) -> str:
        card, me = self.card, view.me
        if card not in view.hand:
            return "That card is not in the hand. [TM-19]"
        if not legality.meets_requirements(view.state, me, card):
            return "Its requirements are not met. [TM-19]"
        if (self.steel and BUILDING not in card.tags) or (self.titanium and SPACE not in card.tags):
            return "Steel pays only for building tags, and titanium for space tags. [TM-22]"
        left = me.stock.copy()
        left[MC] -= legality.cash_due(me, card, self.steel, self.titanium)
        left[STEEL] -= self.steel
        left[TITANIUM] -= self.titanium
        if min(self.steel, self.titanium, *left) < 0:
            return "It cannot be paid for. [TM-19]"
        is_possible = legality.can_resolve(view.state, me, card, left)
        return "" if is_possible else "Not all of its effects are possible. [TM-19]"

    def carry_out(self, table: Table, player: Player) -> None:
        card, price = self.card, legality.price(player, self.card)
        table.tell(2, "{} plays {} ({}) for {}. [TM-19]", player, card, card.kind, price)
        pay(table, player, MC, legality.cash_due(player, card, self.steel, self.titanium))
        pay(table, player, STEEL, self.steel)
        pay(table, player, TITANIUM, self.titanium)
        table.views[player.seat].hand.remove(card)
        effects.put_into_play(table, player, card)


def candidates(view: View) -> Iterator[Move]:
    """Every move, legal or not, except selling patents."""
    yield from (Play(card, *legality.metal_for(view.me, card)) for card in view.hand)
    yield from map(Use, view.me.unused)
    yield from map(Buy, view.state.book.purchases.values())
    yield from map(Claim, MILESTONES)
    yield from map(Fund, AWARDS)
