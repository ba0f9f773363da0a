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
    restraint: float
    """M€ off a temperature step for each player beyond two. That parameter ends most games, and
    a full table leaves little time for an engine."""
    industry: float
    """Multiplies what it expects from production."""
    land: float
    """Multiplies the points that it expects from cities and greeneries."""
    margin: float
    """The profit in M€ that a card must promise. Below 0, it buys in hope."""
    bargain: float
    """The least worth for each M€ at which spare money is spent."""


STYLES = {
    "terraformer": Style(
        "Raises the parameters early, for TR and a short game.",
        patience=0.925,
        vp=9.2,
        haste=2.6,
        restraint=4.2,
        industry=1,
        land=1,
        margin=-1,
        bargain=0.88,
    ),
    "industrialist": Style(
        "Buys many cards, builds up production, and turns to points late.",
        patience=0.93,
        vp=8.5,
        haste=0,
        restraint=2.8,
        industry=1.2,
        land=1.05,
        margin=-1.5,
        bargain=0.92,
    ),
    "settler": Style(
        "Founds cities and rings them with greenery.",
        patience=0.93,
        vp=8.8,
        haste=0.3,
        restraint=2.8,
        industry=1,
        land=1.45,
        margin=-1,
        bargain=0.88,
    ),
}
