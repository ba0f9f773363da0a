"""Writes the log for `replay`. It shows every hand, which no strategy can see."""

from collections.abc import Iterable, Sequence
from typing import Any

from martians_sim.games.contest.deal import GameLog, Places
from martians_sim.games.race_for_the_galaxy.card_text import card_text
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, names_of
from martians_sim.games.race_for_the_galaxy.rules.placing import military
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, Placement, Use
from martians_sim.words import counted, listed


def seat_name(empire: Empire) -> str:
    return f"Seat {empire.seat + 1}"


def _cards(cards: Iterable[Card]) -> str:
    return listed(names_of(cards)) or "nothing"


def _goods(worlds: Iterable[Card]) -> str:
    return listed(f"{world.kind} on {world.name}" for world in worlds)


class Narrator:
    def __init__(self, table: Table, game_log: GameLog, strategies: Sequence[str]) -> None:
        self._table, self._game_log, self._strategies = table, game_log, strategies
        self._say = game_log.say

    def _tell(self, empire: Empire, text: str) -> None:
        self._say(f"    {seat_name(empire)} {text}")

    def dealt(self) -> None:
        self._say("Set-up")
        self._say(f"  The pool holds {self._table.pool} VP. [RG-1]")
        how = "takes the preset hand" if self._table.rules.preset_hands else "is dealt"
        for empire, strategy in zip(self._table.empires, self._strategies, strict=True):
            home = empire.tableau.cards[0]
            good = f", with a {home.kind} good" if empire.goods else ""
            self._tell(empire, f"({strategy}) starts on {home.name}{good}. [RG-2]")
            self._say(f"      {card_text(home.design)}")
            self._tell(empire, f"{how} {_cards(empire.hand)}. [RG-3]")

    def picked(self) -> None:
        picks = (f"{seat_name(empire)} picks {empire.action}" for empire in self._table.empires)
        self._say()
        self._say(f"Round {self._table.round}")
        self._say(f"  {'; '.join(picks)}. [RG-4]")

    def phase(self, name: str) -> None:
        self._say(f"  {name}")

    def reshuffled(self) -> None:
        self._say(f"    The discards become a new deck of {len(self._table.deck)}. [RG-6]")

    def drew(self, empire: Empire, cards: Sequence[Card], why: str) -> None:
        self._tell(empire, f"draws {len(cards)} ({_cards(cards)}) {why}")

    def discarded(self, empire: Empire, cards: Sequence[Card], rule: str) -> None:
        self._tell(empire, f"discards {_cards(cards)}. [{rule}]")

    def explored(self, empire: Empire, kept: Sequence[Card], left: Sequence[Card]) -> None:
        seen = len(kept) + len(left)
        self._tell(empire, f"sees {seen}, keeps {_cards(kept)}, and leaves {_cards(left)}. [RG-8]")

    def passed(self, empire: Empire) -> None:
        self._tell(empire, "places nothing.")

    def placed(self, empire: Empire, placement: Placement) -> None:
        """Log a placement. Call it before the tableau changes."""
        card, payment, spent = placement
        if spent:
            self._tell(empire, f"discards {_cards(spent)} from the tableau. [RG-23]")
        paid = f"for {len(payment)} ({_cards(payment)})" if payment else "for nothing"
        if not card.is_world:
            text = f"develops {card.name} {paid}. [RG-9]"
        elif not card.is_military:
            text = f"settles {card.name} {paid}. [RG-10]"
        elif (strength := military(empire.tableau, card, spent)) >= card.cost:
            text = f"conquers {card.name} with military {strength}. [RG-10]"
        else:
            text = f"buys {card.name} {paid}. [RG-23]"
        self._tell(empire, text)
        self._say(f"      {card_text(card.design)}")

    def traded(self, empire: Empire, world: Card) -> None:
        self._tell(empire, f"sells the {_goods([world])}. [RG-14]")

    def consumed(self, empire: Empire, use: Use, vp: int) -> None:
        cards = empire.tableau.cards
        owner = next(card for card in cards if any(use.power is each for each in card.consumers))
        verb = "sells" if use.power.sell else "consumes"
        gain = f", for {vp} VP" if vp else ""
        rule = "RG-13, RG-14" if vp and empire.action is Action.DOUBLE else "RG-13"
        self._tell(empire, f"{verb} the {_goods(use.goods)} with {owner.name}{gain}. [{rule}]")

    def cashed(self, empire: Empire, cards: Sequence[Card]) -> None:
        self._tell(empire, f"discards {_cards(cards)} for {len(cards)} VP. [RG-25]")

    def produced(self, empire: Empire, worlds: Sequence[Card], rule: str) -> None:
        self._tell(empire, f"gains {_goods(worlds)}. [{rule}]" if worlds else "gains no good.")

    def record_state(self) -> None:
        table = self._table
        self._say(f"  Standing, with {table.pool} VP in the pool")
        for empire in table.empires:
            self._say(
                f"    {seat_name(empire)}: tableau {len(empire.tableau.cards)}, "
                f"military {empire.tableau.powers['settle.military']}, chips {empire.chips}, "
                f"{counted(len(empire.goods), 'good')}; holds {_cards(empire.hand)}."
            )
        players = [self._state(empire) for empire in table.empires]
        self._game_log.record_state(table.round, self._pieces(), pool=table.pool, players=players)

    def _state(self, empire: Empire) -> dict[str, Any]:
        return {
            "action": empire.action and empire.action.value,
            "tableau": names_of(empire.tableau.cards),
            "hand": names_of(empire.hand),
            "goods": names_of(empire.goods),
            "chips": empire.chips,
        }

    def _pieces(self) -> dict[str, Places]:
        table, empires = self._table, self._table.empires
        cards = {
            "deck": names_of(table.deck),
            "discards": names_of(table.discards),
            "goods": names_of(table.face_down.values()),
            "hands": names_of(card for empire in empires for card in empire.hand),
            "tableaus": names_of(card for empire in empires for card in empire.tableau.cards),
        }
        earned = sum(empire.chips for empire in empires) - table.from_reserve
        return {"cards": cards, "chips": {"pool": table.pool, "earned from the pool": earned}}
