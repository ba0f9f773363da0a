"""The public state of a game, and one player's view of it. The decks are in `table.py`."""

from dataclasses import dataclass, field

from martians_sim.games.terraforming_mars.rules.board import TOUCHING, Board
from martians_sim.games.terraforming_mars.rules.cards import Card, Effect, Trigger
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.terms import (
    OCEAN,
    OCEANS,
    RESOURCES,
    STEP_SIZES,
    TAGS,
    THINGS,
)


@dataclass(slots=True, eq=False)
class Played:
    """A card on the table."""

    card: Card
    seat: int
    resources: int = 0


@dataclass(slots=True, eq=False)
class Player:
    seat: int
    name: str
    tr: int
    production: list[int]
    steel_worth: int
    titanium_worth: int
    stock: list[int] = field(default_factory=lambda: [0] * len(RESOURCES))
    counts: list[int] = field(default_factory=lambda: [0] * len(THINGS))
    """The number of each tag in play and of each tile owned, indexed as `THINGS`."""
    tiles: int = 0
    beside_tiles: int = 0
    played: list[Played] = field(default_factory=list)
    actions: dict[Played, Effect] = field(default_factory=dict)
    unused: dict[Played, Effect] = field(default_factory=dict)
    """The card actions that have not been used in this generation."""
    triggers: dict[Played, Trigger] = field(default_factory=dict)
    holders: list[Played] = field(default_factory=list)
    discounts: list[Card] = field(default_factory=list)
    lasting: list[Card] = field(default_factory=list)
    """The cards with an action, a trigger, resources or VP for tags."""
    has_passed: bool = False
    unlisted_vp: int = 0
    """In a recorded game, the VP of cards that are not in the scenario's decks."""

    def __str__(self) -> str:
        return self.name

    def lay(self, card: Card) -> Played:
        """Put a card on the table, and start its tags and ongoing effects (TM-32)."""
        played = Played(card, self.seat)
        self.played.append(played)
        for tag in card.tags:
            self.counts[tag] += 1
        if card.action:
            self.actions[played] = self.unused[played] = card.action
        if card.trigger:
            self.triggers[played] = card.trigger
        if card.holds is not None:
            self.holders.append(played)
        if card.discount:
            self.discounts.append(card)
        if card.action or card.trigger or card.holds is not None or card.vp_per_tag is not None:
            self.lasting.append(card)
        self.steel_worth += card.steel_worth
        self.titanium_worth += card.titanium_worth
        return played

    def turn_event_face_down(self, card: Card) -> None:
        """An event ends face down, and its tags stop counting (TM-21, TM-22)."""
        if card.kind == "red":
            for tag in card.tags:
                self.counts[tag] -= 1

    def own(self, tile: int, space: int) -> None:
        self.counts[tile] += 1
        self.tiles |= 1 << space
        self.beside_tiles |= TOUCHING[space]


@dataclass(slots=True, eq=False)
class State:
    book: Rulebook
    players: list[Player]
    board: Board
    levels: list[int]
    """Temperature, oxygen and oceans."""
    generation: int = 1
    first: int = 0
    milestones: dict[str, Player] = field(default_factory=dict)
    awards: list[str] = field(default_factory=list)

    @classmethod
    def opening(cls, book: Rulebook) -> "State":
        """The state before set-up (TM-1)."""
        worth = book.rules.steel_worth, book.rules.titanium_worth
        production = [book.start_production] * len(RESOURCES)
        players = [
            Player(seat, f"Player {seat + 1}", book.start_tr, [*production], *worth)
            for seat in range(book.players)
        ]
        return cls(book, players, Board(book.map), list(book.start_levels))

    @property
    def turn_order(self) -> list[Player]:
        return self.players[self.first :] + self.players[: self.first]

    @property
    def is_terraformed(self) -> bool:
        return tuple(self.levels) == self.book.goals

    @property
    def is_last_generation(self) -> bool:
        """A solo game runs its full length, however soon it is won (TM-23, TM-26, TM-28)."""
        is_out_of_time = self.generation >= self.book.generations
        return is_out_of_time or (self.is_terraformed and not self.book.is_solo)

    def steps_left(self, parameter: int) -> int:
        return (self.book.goals[parameter] - self.levels[parameter]) // STEP_SIZES[parameter]

    def is_bonus_ahead(self, parameter: int) -> bool:
        """Whether temperature is yet to give its ocean, or oxygen its temperature step (TM-10)."""
        rules = self.book.rules
        mark = (rules.ocean_bonus_at, rules.temperature_bonus_at)[parameter]
        return self.levels[parameter] < mark <= self.book.goals[parameter]

    def count(self, player: Player, thing: int, anyone: bool = False) -> int:
        """The player's tags or tiles of a kind, or everyone's. Oceans have no owner."""
        if thing == OCEAN:
            return self.levels[OCEANS]
        if not anyone:
            return player.counts[thing]
        if thing < len(TAGS):
            return sum(each.counts[thing] for each in self.players)
        return self.board.tiles[thing].bit_count()


@dataclass(frozen=True, slots=True)
class View:
    """All that a strategy may see: the public state and its own hand."""

    state: State
    me: Player
    hand: list[Card]
