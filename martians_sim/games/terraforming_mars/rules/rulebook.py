"""A scenario's settings and cards, in the form that the simulator uses."""

from dataclasses import dataclass

from martians_sim.games.terraforming_mars.rules.board import Map
from martians_sim.games.terraforming_mars.rules.cards import Card, Steps
from martians_sim.games.terraforming_mars.scenario.figures import Awards, Milestones, Rules, Start


@dataclass(frozen=True, slots=True, eq=False)
class Purchase:
    """A standard project (TM-14) or a conversion (TM-15)."""

    name: str
    rule: str
    resource: int
    price: int
    steps: Steps


@dataclass(frozen=True, slots=True, eq=False)
class Rulebook:
    players: int
    generations: int
    """The last generation of a solo game (TM-26), or the limit for any other (TM-28)."""
    start: Start
    start_tr: int
    start_production: int
    rules: Rules
    milestones: Milestones
    awards: Awards
    map: Map
    start_levels: tuple[int, ...]
    goals: tuple[int, ...]
    floors: tuple[int, ...]
    """The lowest production of each resource (TM-8)."""
    patent_price: int
    purchases: dict[str, Purchase]
    projects: tuple[Card, ...]
    preludes: tuple[Card, ...]
    corporations: tuple[Card, ...]
    beginner: Card
    beginner_seats: tuple[int, ...]
    """The seats, counted from 0, that take the beginner corporation."""
    tested_cards: tuple[Card, ...]

    @property
    def is_solo(self) -> bool:
        return self.players == 1
