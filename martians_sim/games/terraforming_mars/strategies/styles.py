"""The parameters that make three strategies out of the one planner."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    description: str
    discount_factor: float
    """What 1 M€ in the next generation is worth now."""
    vp: float
    """M€ for a victory point in the last generation."""
    step_bonus: float
    """M€ that a step of terraforming is worth beyond its TR."""
    temperature_penalty: float
    """M€ off a temperature step for each player beyond two. Temperature ends most games, and with
    many players they would end before production pays off.
    """
    production_weight: float
    """Multiplies what it expects from production."""
    tile_weight: float
    """Multiplies the points that it expects from cities and greeneries."""
    min_profit: float
    """The expected profit in M€ at which it buys a card. A negative one is speculative."""
    min_return: float
    """The lowest worth for each M€ at which it spends spare money."""


STYLES = {
    "terraformer": Style(
        "Raises the parameters early, for TR and a short game.",
        discount_factor=0.925,
        vp=9.2,
        step_bonus=2.6,
        temperature_penalty=4.2,
        production_weight=1,
        tile_weight=1,
        min_profit=-1,
        min_return=0.88,
    ),
    "industrialist": Style(
        "Buys many cards, builds up production, and turns to points late.",
        discount_factor=0.93,
        vp=8.5,
        step_bonus=0,
        temperature_penalty=2.8,
        production_weight=1.2,
        tile_weight=1.05,
        min_profit=-1.5,
        min_return=0.92,
    ),
    "settler": Style(
        "Founds cities and rings them with greenery.",
        discount_factor=0.93,
        vp=8.8,
        step_bonus=0.3,
        temperature_penalty=2.8,
        production_weight=1,
        tile_weight=1.45,
        min_profit=-1,
        min_return=0.88,
    ),
}
