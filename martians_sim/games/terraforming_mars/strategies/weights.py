"""The figures that the strategies share. `python -m fitting.terraforming_mars` fits them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FITTED = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True, slots=True)
class Weights:
    interest: float
    """How much more 1 M€ is worth now than in the next generation."""
    vp: float
    """M€ for a victory point in the last generation."""
    temperature: float
    """M€ that a step is worth beyond its TR. So are the next two."""
    oxygen: float
    ocean: float
    production: float
    """Multiplies what production is expected to yield."""
    metal: float
    """Multiplies the face value of steel and titanium. The next two do so for plants and heat."""
    plants: float
    heat: float
    energy: float
    """M€ that energy is worth beyond the heat that it becomes."""
    card: float
    """M€ for a card that is drawn."""
    rival: float
    """What the rivals' loss is worth, as a share of an equal gain of one's own."""

    site: float
    """M€ for a typical space's placement bonus."""
    cities_by_greenery: float
    """How many of its owner's cities a typical greenery touches."""
    greeneries_by_city: float
    """How many greeneries a typical city touches at the end."""
    growth: float
    """The chance in a generation that a free space beside a city becomes a greenery."""
    best_site: float
    """How far a tile's price follows the best free space, and not the typical one."""
    set_up: float
    """The share of a track's bonus that is lost by stopping one step short of it."""

    milestone: float
    """Multiplies the worth of progress towards a milestone."""
    race: float
    """How fast the chance of a milestone grows with the lead in the race for it."""
    award: float
    """Multiplies the worth of funding an award."""
    award_lead: float
    """Multiplies the worth of a greater lead in a funded award."""
    swing: float
    """Multiplies how much the lead in an award is expected to change."""

    mc_per_step: float
    """The players buy one step for each this many M€ that they have between them."""
    hurry: float
    """M€ more for a step when well ahead, near the end."""
    delay: float
    """M€ less for a step when well behind."""

    min_profit: float
    """The profit in M€, after its fee, at which a card is kept."""
    backlog: float
    """The share of the hand's cost that is paid before a new card gets its turn."""
    min_return: float
    """The lowest worth for each M€ at which money is spent."""
    last_return: float
    """The same, if this generation is expected to be the last."""
    idle_cash: float
    """A player with more M€ than this accepts a lower return."""
    patience: float
    """The share of a card's VP that is no reason to play it before the last generation."""
    saving: float
    """Money is saved for a card unless a move returns this share of what the card does."""


@cache
def fitted(players: int) -> Weights:
    """The solo table lacks the figures that it does not use."""
    tables = tomllib.loads(FITTED.read_text(encoding="utf-8"))
    return Weights(**tables["two"] | tables[{1: "solo", 2: "two"}.get(players, "more")])
