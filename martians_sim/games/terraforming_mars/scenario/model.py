"""A Terraforming Mars scenario."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from martians_sim.files.schema import TomlTable, Whole
from martians_sim.files.tree import KeyPath
from martians_sim.games.contest.spec import CardGameSpec
from martians_sim.games.terraforming_mars.rules.board import ROWS, SPACE_CODE, THARSIS
from martians_sim.games.terraforming_mars.scenario.cards import (
    Corporation,
    Prelude,
    Project,
)
from martians_sim.games.terraforming_mars.scenario.figures import (
    Awards,
    Milestones,
    Rules,
    StandardProjects,
    Start,
)
from martians_sim.games.terraforming_mars.scenario.record import Record
from martians_sim.words import listed

SEATS = 5
LONGEST_GAME = 100
"""The generation at which an unfinished game is stopped (TM-28)."""


def _row(text: str) -> str:
    for code in text.split():
        if not SPACE_CODE.fullmatch(code):
            raise ValueError(
                f'"{code}" is no space. Write - for bare land, or up to four of s, t, p, h and c, '
                "after ~ for an ocean, ! for a reserved or ^ for a volcanic space."
            )
    return text


def _hexagon(rows: list[str]) -> list[str]:
    if tuple(len(row.split()) for row in rows) != ROWS:
        raise ValueError(f"must have rows of {listed(ROWS)} spaces. [TM-13]")
    return rows


Seat = Annotated[int, Whole(1, SEATS)]
MapRow = Annotated[str, Field(max_length=200), AfterValidator(_row)]


class Decks(TomlTable):
    projects: Annotated[list[Project], Field(max_length=1000)] = []
    """The project cards of every game."""
    corporate_era: Annotated[list[Project], Field(max_length=1000)] = []
    """Those that join them with Corporate Era, and in a solo game."""
    preludes: Annotated[list[Prelude], Field(max_length=200)] = []
    corporations: Annotated[list[Corporation], Field(max_length=200)] = []


class Setting(CardGameSpec):
    """A game of Terraforming Mars."""

    players: Seat = 2
    """1 is the solo game."""
    preludes: bool = True
    """Whether preludes are dealt."""
    corporate_era: bool = False
    """Whether its cards join the deck. A solo game always has them."""
    beginners: Annotated[list[Seat], Field(max_length=SEATS)] = []
    """The seats that take the beginner corporation."""
    generations: Annotated[int, Whole(1, LONGEST_GAME)] | None = None
    """The last one: in a solo game 14, or 12 with preludes. Other games are stopped at 100."""
    map: Annotated[list[MapRow], Field(max_length=len(ROWS)), AfterValidator(_hexagon)] = [*THARSIS]
    """Row by row from the top. By default, Tharsis."""
    start: Start = Field(default_factory=Start)
    rules: Rules = Field(default_factory=Rules)
    standard_projects: StandardProjects = Field(default_factory=StandardProjects)
    milestones: Milestones = Field(default_factory=Milestones)
    awards: Awards = Field(default_factory=Awards)
    decks: Decks = Field(default_factory=Decks)
    record: Record | None = None
    """A finished position, for `score`."""

    @property
    def is_solo(self) -> bool:
        return self.players == 1

    @property
    def has_corporate_era(self) -> bool:
        return self.corporate_era or self.is_solo

    @property
    def last_generation(self) -> int:
        solo = 12 if self.preludes else 14
        return self.generations or (solo if self.is_solo else LONGEST_GAME)

    @property
    def start_tr(self) -> int:
        usual = 14 if self.is_solo else 20
        return usual if self.start.tr is None else self.start.tr

    @property
    def start_production(self) -> int:
        usual = 0 if self.has_corporate_era else 1
        return usual if self.start.production is None else self.start.production

    def is_used(self, deck: str) -> bool:
        return {"corporate_era": self.has_corporate_era, "preludes": self.preludes}.get(deck, True)

    def cards(self) -> Iterator[tuple[KeyPath, Prelude]]:
        """Every card of every deck, used or not, with its path."""
        deck: Sequence[Prelude]
        for name, deck in self.decks:
            yield from ((("decks", name, index), card) for index, card in enumerate(deck))
