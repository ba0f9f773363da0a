"""Checks that a recorded position is possible, and scores it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, cards_of
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, FREE
from martians_sim.games.race_for_the_galaxy.rules.scoring import score
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.scenario.designs import Described
from martians_sim.games.race_for_the_galaxy.scenario.model import Race, Record, RecordedPlayer
from martians_sim.games.race_for_the_galaxy.scenario.review import (
    DECK,
    by_name,
    review_designs,
    unknown_card,
)
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import canonical, counted, listed

_PLAYERS: KeyPath = ("record", "players")
_DESCRIBED: KeyPath = ("record", "cards")
_SOURCES = (DECK, _DESCRIBED, ("rules",))


class Position:
    def __init__(self, spec: Race, record: Record) -> None:
        self._rules, self._record = spec.rules, record
        self._designs = by_name([*spec.decks.cards, *record.cards])
        cards = cards_of(list(self._designs.values()))
        self._cards = dict(zip(self._designs, cards, strict=True))
        self._discardable = [card for card in cards if BOOST in card.powers or FREE in card.powers]
        """The cards that can be discarded from a tableau, so that a record may not show them."""
        self._start_may_leave = any(card.design.start for card in self._discardable)
        self._pool = spec.rules.chips_per_player * len(record.players)
        self._chips = sum(player.chips for player in record.players)

    def scoresheet(self) -> Scoresheet:
        players = self._record.players
        tableaus = [self._tableau(player) for player in players]
        scorers = list(dict.fromkeys(card for tableau in tableaus for card in tableau.scorers))
        scores = [
            score(player.name, tableau, player.chips, player.hand, player.goods, scorers)
            for player, tableau in zip(players, tableaus, strict=True)
        ]
        if self._record.unfinished:
            return Scoresheet("VP", scores, no_winner="The game is not finished.")
        ended = f"The game ended because {listed(self._endings())}. [RG-18]"
        return Scoresheet("VP", scores, findings=[ended])

    def review(self) -> Iterator[Finding]:
        yield from review_designs(_DESCRIBED, self._record.cards)
        yield from self._names()
        for seat, player in enumerate(self._record.players):
            faults = [*self._size(player), *self._hand(player)]
            if all(canonical(name) in self._cards for name in player.tableau):
                faults += self._holdings(player, self._tableau(player))
            for key, message in faults:
                path = (*_PLAYERS, seat)
                yield Finding((*path, key), message, (*_SOURCES, (*path, "tableau")))
        yield from self._whole_table()

    def _tableau(self, player: RecordedPlayer) -> Tableau:
        return Tableau(self._cards[canonical(name)] for name in player.tableau)

    def _endings(self) -> list[str]:
        full = [p for p in self._record.players if len(p.tableau) >= self._rules.tableau_to_end]
        endings = [f"{player.name} has {len(player.tableau)} cards" for player in full]
        return endings + [f"the pool of {self._pool} VP ran out"] * (self._chips >= self._pool)

    def _names(self) -> Iterator[Finding]:
        yield from duplicate_names(_PLAYERS, self._record.players, "player")
        copies: Counter[str] = Counter()
        for seat, player in enumerate(self._record.players):
            keys = [canonical(name) for name in player.tableau]
            for place, (name, key) in enumerate(zip(player.tableau, keys, strict=True)):
                copies[key] += 1
                if not (design := self._designs.get(key)):
                    hint = "A card of your own goes under record.cards."
                    message = f"{unknown_card(name, self._designs)} {hint}"
                elif not design.is_world and key in keys[:place]:
                    message = f'no tableau may hold the development "{name}" twice. [RG-9]'
                elif copies[key] > design.copies:
                    has = counted(design.copies, "copy", "copies")
                    message = f'the deck has {has} of "{name}", and this is one more. [RG-21]'
                else:
                    continue
                yield Finding((*_PLAYERS, seat, "tableau", place), message, _SOURCES)

    def _hand(self, player: RecordedPlayer) -> Iterator[tuple[str, str]]:
        if player.hand > (limit := self._rules.hand_limit):
            yield "hand", f"is {player.hand}, but every round ends with a cut to {limit}. [RG-5]"

    def _size(self, player: RecordedPlayer) -> Iterator[tuple[str, str]]:
        size, end = len(player.tableau), self._rules.tableau_to_end
        if size > end + 1:
            why = f"The game ends at {end}, and a round adds two at most, so {end + 1} is the most."
            yield "tableau", f"holds {size} cards. {why} [RG-18]"

    def _holdings(self, player: RecordedPlayer, tableau: Tableau) -> Iterator[tuple[str, str]]:
        # A described world need not say whether it holds a good.
        room = sum(
            bool(card.kind) or (card.is_world and _is_described(card)) for card in tableau.cards
        )
        if player.goods > room:
            worlds = counted(room, "production or windfall world")
            yield "goods", f"is {player.goods}, but the tableau has {worlds}, for one each. [RG-16]"
        yield from (("tableau", message) for message in self._growth(tableau))
        if not _is_fully_known(tableau):
            return
        if not (self._start_may_leave or any(card.design.start for card in tableau.cards)):
            yield "tableau", "lacks a start world. [RG-2]"
        most, rounds = self._most_chips(tableau), self._record.rounds
        if player.chips and not most:
            lack = "the tableau lacks the Consume powers, or the goods for them, to earn any"
            yield "chips", f"is {player.chips}, but {lack}. [RG-13]"
        elif rounds and player.chips > rounds * most:
            earned = f"{rounds * most} at most in {counted(rounds, 'round')}"
            yield "chips", f"is {player.chips}, but the tableau can earn {earned}. [RG-13]"
        yield from (("tableau", message) for message in self._conquests(tableau))

    def _growth(self, tableau: Tableau) -> Iterator[str]:
        """A round adds one development and one world at most."""
        size, rounds = len(tableau.cards), self._record.rounds
        worlds = sum(card.is_world for card in tableau.cards)
        settled = worlds - (not self._start_may_leave)
        if size == self._rules.tableau_to_end + 1 and (worlds == size or settled < 1):
            lacking = "development" if worlds == size else "world but its first"
            yield (
                f"holds {size} cards, so its last round added a development and a world, "
                f"but it has no {lacking}. [RG-18]"
            )
        if rounds and size - worlds > rounds:
            yield f"holds {size - worlds} developments after {counted(rounds, 'round')}. [RG-9]"
        if rounds and worlds > rounds + 1:
            yield f"holds {worlds} worlds after {counted(rounds, 'round')}. [RG-10]"

    def _conquests(self, tableau: Tableau) -> Iterator[str]:
        """Errors for military worlds that all the other cards together could not have taken."""
        helpers = [
            card
            for card in self._discardable  # of a development, one at a time (RG-9)
            for _ in range(card.design.copies if card.is_world else card not in tableau.cards)
            if card.design.copies
        ]
        for world in tableau.cards:
            if not world.is_military or world.design.start:
                continue
            others = list(tableau.cards)
            others.remove(world)
            others += helpers
            keys = (*world.strengths, BOOST)
            most = sum(max(0, card.powers.get(key, 0)) for card in others for key in keys)
            payer = any("settle.pay_for_military" in card.powers for card in others)
            if most < world.cost and not (payer and world.kind != "alien"):
                yield (
                    f'holds "{world.name}", of defence {world.cost}, but can never have had more '
                    f"than {most} military against it. [RG-10]"
                )

    def _most_chips(self, tableau: Tableau) -> int:
        """An upper bound on the VP that the tableau can earn in one Consume phase."""
        cards: Sequence[Card] = [*tableau.cards, *self._discardable]
        goods = sum(bool(card.kind) for card in cards)
        from_goods = sum(
            max(0, goods - 1) if power.all else power.vp * min(goods, power.up_to or 1)
            for card in cards
            for power in card.consumers
        )
        from_hand = sum(card.powers.get("consume.discard", 0) for card in cards)
        return from_goods * self._rules.consume_multiplier + from_hand

    def _whole_table(self) -> Iterator[Finding]:
        players = self._record.players
        if not (self._endings() or self._record.unfinished):
            message = (
                f"the game has not ended: no tableau has {self._rules.tableau_to_end} cards, and "
                f"{self._pool - self._chips} of the pool's {self._pool} VP are left. To score it "
                "as it stands, set record.unfinished = true. [RG-18]"
            )
            yield Finding(_PLAYERS, message, (("rules",), ("record", "unfinished")))
        if any(canonical(name) not in self._cards for each in players for name in each.tableau):
            return
        tableaus = [self._tableau(player) for player in players]
        if not all(map(_is_fully_known, tableaus)):
            return
        most = self._pool - 1 + sum(map(self._most_chips, tableaus))
        if self._chips > most:
            message = (
                f"the chips add up to {self._chips}, but the game ends in the round that empties "
                f"the pool of {self._pool}, so these tableaus can have {most} at most. [RG-18]"
            )
            yield Finding(_PLAYERS, message, _SOURCES)
        held = sum(len(player.tableau) + player.hand + player.goods for player in players)
        if held > (size := sum(design.copies for design in self._designs.values())):
            message = f"the players hold {held} cards, and the deck has {size}. [RG-6]"
            yield Finding(_PLAYERS, message, _SOURCES)


def _is_described(card: Card) -> bool:
    return isinstance(card.design, Described)


def _is_fully_known(tableau: Tableau) -> bool:
    """Whether all cards are from the deck. One that the record describes may omit its powers."""
    return not any(map(_is_described, tableau.cards))
