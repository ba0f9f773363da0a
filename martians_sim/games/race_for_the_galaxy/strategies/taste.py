"""The figures by which a planner judges. They were fitted by self-play, then rounded."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Taste:
    # In VP
    card: float = 1.7
    """A card in hand, while there is time to spend it."""
    late_card: float = 0.75
    """A card of a price that is paid in the last rounds."""
    tempo: float = 0.2
    """One more card in the tableau, whatever it is."""
    development: float = 0.0
    """More for a development."""
    conquest: float = 0.0
    """More for a military world."""

    # In VP for each round that is left
    military: float = 0.145
    """A point of military."""
    production: float = 0.15
    """A production world whose good nothing would consume yet."""

    # How often a power pays, as a share of rounds
    exploring: float = 0.3
    developing: float = 0.52
    settling: float = 0.37
    trading: float = 0.13
    consuming: float = 0.26
    producing: float = 0.23

    # As a multiple of the full value
    hope: float = 0.27
    """Of a power that still lacks the cards to work with."""
    windfall: float = 0.58
    """Of the price of a good that is not yet sold."""
    stock: float = 0.48
    """Of what a good will fetch, when choosing to produce it."""
    backlog: float = 1.1
    """Of the VP that a new Consume power gives for goods that lie unused."""
    thrift: float = 0.18
    """Of a good that is used up, when choosing to consume it."""
    reach: float = 0.42
    """Of a military world, for each point of military that is lacking."""
    patience: float = 0.72
    """Of a card, for each card of its price that is lacking."""
    waiting: float = 0.65
    """Of a card's points, if it is held for the last rounds."""
    regret: float = 0.25
    """Of a good card that is paid away."""
    choice: float = 0.11
    """Of a card, for each further one that is seen in Explore."""
    hunting: float = 0.3
    """Of `choice`, added for each point of military."""
    outlay: float = 1.3
    """Of a card's price, when choosing which cards to keep."""
    later: float = 0.68
    """Of a card, if it comes in a later round."""
    spite: float = 0.55
    """Of the rivals' gain from a phase, as a loss of one's own."""
    reliance: float = 1.1
    """Of the chance that a rival picks a phase."""

    # Other
    steering: float = 1.2
    """Cards of an average kind that come to a scorer in a round."""
    fading: float = 8.5
    """The last rounds, over which a card in hand loses its value."""
    glut: float = 0.065
    """The share of its value that each card in hand takes from the next."""
    doubling: float = 1.45
    """VP for each VP of a Consume power, given that some are doubled."""
