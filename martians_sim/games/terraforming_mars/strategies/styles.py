"""What sets the strategies apart. They reason alike, from different tastes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    description: str
    patience: float
    """What 1 M€ in the next generation is worth now."""
    vp: float
    """M€ for a victory point in the last generation."""
    haste: float
    """M€ that a step of terraforming is worth beyond its TR."""
    land: float
    """Multiplies the points that it expects from cities and greeneries."""
    margin: float
    """The profit in M€ that a card must promise. Below 0, it buys in hope."""
    bargain: float
    """The least worth for each M€ at which spare money is spent."""


STYLES = {
    "terraformer": Style(
        "Raises the parameters early, for TR and a short game.",
        patience=0.93,
        vp=8.8,
        haste=1.2,
        land=1.0,
        margin=-1,
        bargain=0.88,
    ),
    "industrialist": Style(
        "Buys many cards, builds up production, and turns to points late.",
        patience=0.94,
        vp=8.1,
        haste=0.3,
        land=1.1,
        margin=-1.7,
        bargain=0.88,
    ),
    "settler": Style(
        "Founds cities and rings them with greenery.",
        patience=0.93,
        vp=8.8,
        haste=0.3,
        land=1.4,
        margin=-1,
        bargain=0.88,
    ),
}
