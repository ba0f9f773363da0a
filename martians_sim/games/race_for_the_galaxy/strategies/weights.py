"""The weights of the planner's evaluation, which `python -m fitting.race` fits by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import tomli

FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True)
class Weights:
    # Cards in hand
    card: float
    """The VP for a card early in the game, on top of `late_card`."""
    late_card: float
    """The VP for a card while one more round is likely."""
    fading_rounds: float
    """The last rounds, over which `card` falls to 0."""
    last_rounds: float
    """With fewer rounds to come than this, the present one may be the last."""
    hand_decay: float
    """The share by which each card in hand is worth less than the one before."""
    usual_card: float
    """The VP for a card, where the round is not known."""
    future_card: float
    """The worth of a card of income, against one in hand."""
    most_cards: float
    """The income at which half of the cards go to waste."""

    # The cards a round that one point of a power is worth
    explore_see: float
    explore_keep: float
    develop_discount: float
    develop_draw: float
    develop_draw_after: float
    settle_discount: float
    settle_draw_after: float
    consume_draw: float

    # Income from producing and consuming, which is one cycle
    cycles: float
    """How many a round, if they pay next to nothing."""
    rich_cycle: float
    """The VP from a cycle at which they are half way to their fastest."""
    other_cycle: float
    """The share that counts of the worse Consume action."""
    produce_draw: float
    """How often Produce powers draw in a cycle, as rivals produce too."""
    cashing: float
    """The share of rounds in which hand cards can be discarded for VP."""
    cashable: float
    """The share that counts of the VP for which a new card can be discarded later."""
    spare_cards: float
    """The cards a round that a player without any powers has for that."""
    chips: float
    """A factor on all income of VP."""
    usual: float
    """How far a card's income tends towards what it gives a usual tableau, given time."""
    usual_rounds: float
    """The rounds in which it goes half of that way."""

    # Goods in stock
    stock: float
    """The share that counts of what the better Consume action would make of them."""
    other_stock: float
    """The same for the worse action."""
    later_card: float
    """The worth of a card that they would give, against one in hand."""
    spare_good: float
    """Any good's further worth, in cards."""
    windfall: float
    """The share that counts of the price of a new windfall world's good."""

    # A card in the tableau, in VP
    tempo: float
    """Any card."""
    development: float
    conquest: float
    production: float
    """A production world, for each round."""
    military: float
    """A factor on `Deck.reach`, for each round."""
    scores: float
    """The average cards a round that a card with variable VP will come to score."""
    scored: float
    """The average cards a round that may come to score it."""

    # Holding a card
    kept_price: float
    """A factor on its price."""
    usual_hand: float
    """The price that even an empty hand can soon pay."""
    price_gap: float
    """A factor on its gain, for each card of its price that is lacking."""
    military_gap: float
    """The same for each point of military."""
    prize: float
    """The points of a world that is sought so hard that half of that military is found."""
    late_price: float
    """The VP for each card of its price, if it is placed in the last rounds."""
    holding_rounds: float
    """With fewer rounds to come than this, it may never be placed."""
    sure_gain: float
    """The gain in VP at which it is as likely as not to be placed soon."""
    sure_points: float
    """The same for being placed in the last rounds."""

    # Placing a card
    waiting_rounds: float
    """The rounds to come at which it is as likely as not that it can wait, besides its turns."""
    turn: float
    """The further rounds for each turn that it and its followers need."""
    opening: float
    """The VP for not letting a phase go by."""
    consuming_next: float
    """The share that counts of what it adds to this round's Consume phase."""

    # Picking an action. The first five are factors on that action's gain.
    explore: float
    develop: float
    trade: float
    double: float
    produce: float
    seen: float
    """The worth in cards of one more to choose from."""
    seen_per_military: float
    """The share by which that grows with each point of military."""
    sated: float
    """How fast it falls as the hand's cards get better."""
    overlap: float
    """A factor on the lesser placement's gain, which is lost if the hand cannot pay for both."""
    blind_trade: float
    """The trust in a good to sell that only a rival's Settle would bring."""

    # Rivals
    rival_gain: float
    """The share of their gain that counts as the player's loss."""
    late_rival_gain: float
    """The further share in the last round."""
    rival_placing: float
    """Their gain in VP from placing a card."""
    rival_late_placing: float
    """The further gain in the last round."""
    rival_card: float
    """The points of the card that they place."""
    patience: float
    """The trust that is left in a phase that they were sure to pick, and did not."""
    odds: Sequence[Sequence[float]]
    """For each phase, what each of `Reading.signs` adds to the logarithm of the odds of it."""

    # The end of the game
    pace: float
    """The cards a round that the largest tableau gains, less 0.1 for each rival."""
    drain: float
    """The chips a round that any player takes."""
    engine_drain: float
    """The further chips for each VP of income."""
    last_chips: float
    """The rounds that even one chip in the pool lasts."""
    this_round: float
    """The rounds by which the present one brings the end nearer."""
    steering: float
    """A factor on the worth of hurrying or delaying."""
    doubt: float
    """How far the lead may move in the present round, against a whole one."""
    reserve_card: float
    """The lead that is gained in a further round for each card more in hand."""
    reserve_goods: float
    """The same for each VP of goods in stock."""

    @cached_property
    def draws(self) -> Sequence[tuple[str, float]]:
        """The cards a round for one point of each power that needs no other card."""
        return (
            ("explore.see", self.explore_see),
            ("explore.keep", self.explore_keep),
            ("develop.discount", self.develop_discount),
            ("develop.draw", self.develop_draw),
            ("develop.draw_after", self.develop_draw_after),
            ("settle.discount", self.settle_discount),
            ("settle.discard_for_free", self.settle_discount),
            ("settle.draw_after", self.settle_draw_after),
            ("consume.draw", self.consume_draw),
        )


FITTED = Weights(**tomli.loads(FILE.read_text(encoding="utf-8")))
