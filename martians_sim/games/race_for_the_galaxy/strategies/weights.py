"""The weights of the planner's evaluation. They were fitted by self-play, then rounded."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # In VP
    card: float = 1.7
    """A card in hand, while there is time to spend it."""
    late_card: float = 0.75
    """A card that is spent as payment in the last rounds."""
    tempo: float = 0.2
    """One more card in the tableau, whatever it is."""
    development: float = 0.0
    """The bonus for a development."""
    conquest: float = 0.0
    """The bonus for a military world."""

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

    # Factors, each of which multiplies the value that is described below it
    unmet_synergy: float = 0.27
    """The worth of a power that still lacks the cards to work with."""
    windfall: float = 0.58
    """The price of a good that is not yet sold."""
    produced_good: float = 0.48
    """What a good will earn, when choosing to produce it."""
    unused_goods: float = 1.1
    """The VP that a new Consume power gives for goods that lie unused."""
    consumed_good: float = 0.18
    """The worth of a good that is used up, when choosing to consume it."""
    military_gap: float = 0.42
    """The worth of a military world, once for each point of military that is lacking."""
    price_gap: float = 0.72
    """The worth of a card, once for each card of its price that is lacking."""
    held_vp: float = 0.65
    """A card's VP, if it is held for the last rounds."""
    paid_card: float = 0.25
    """The worth of a good card that is spent as payment."""
    extra_seen: float = 0.11
    """The worth of a card, for each extra one that is seen in Explore."""
    seen_per_military: float = 0.3
    """`extra_seen`, of which this much more is added for each point of military."""
    kept_price: float = 1.3
    """A card's price, when choosing which cards to keep."""
    future_card: float = 0.68
    """The worth of a card that is drawn in a later round."""
    opponent_gain: float = 0.55
    """The opponents' gain from a phase, counted as the player's own loss."""
    opponent_pick: float = 1.1
    """The chance that an opponent picks a phase."""

    # Other
    scorer_growth: float = 1.2
    """How many average cards a card with variable VP is expected to gain in a round."""
    fading_rounds: float = 8.5
    """The number of final rounds over which a card in hand loses its worth."""
    hand_decay: float = 0.065
    """The share by which each card in hand is worth less than the one before."""
    consume_vp: float = 1.45
    """The mean VP for each VP of a Consume power, given that some are doubled."""
