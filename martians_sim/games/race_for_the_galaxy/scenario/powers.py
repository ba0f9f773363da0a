"""The powers that a card may have, by phase (RG-22 to RG-26), and its variable VP (RG-27)."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from martians_sim.files.schema import Name, TomlTable, Whole, among
from martians_sim.words import listed

TYPES = ("development", "civil", "military")
KINDS = ("novelty", "rare", "genes", "alien")
ANY = "any"
GROUPS = ("explore", "develop", "settle", "trade", "consume", "produce")
_WAYS_TO_CONSUME = ("up_to", "exactly", "different", "all", "sell", "draw", "discard")


Amount = Annotated[int, Whole(0, 20)]
Signed = Annotated[int, Whole(-20, 20)]
Kind = Annotated[str, among(KINDS, "a kind of good")]
KindOrAny = Annotated[str, among((ANY, *KINDS), "a kind of good")]


class ByKind(TomlTable):
    """A number for each kind of good."""

    novelty: Amount = 0
    rare: Amount = 0
    genes: Amount = 0
    alien: Amount = 0


class SignedByKind(TomlTable):
    """A number for each kind of good, which may be negative."""

    novelty: Signed = 0
    rare: Signed = 0
    genes: Signed = 0
    alien: Signed = 0


class Explore(TomlTable):
    see: Amount = 0
    """More cards to choose from."""
    keep: Amount = 0
    """More cards to keep."""


class Develop(TomlTable):
    discount: Amount = 0
    """Off the cost of a development."""
    draw: Amount = 0
    """Cards at the start of the phase."""
    draw_after: Amount = 0
    """Cards after placing a development."""


class Settle(TomlTable):
    discount: Amount = 0
    """Off the cost of any world that is paid for."""
    discount_for: ByKind = Field(default_factory=ByKind)
    """Off the cost of a world of one kind."""
    military: Signed = 0
    """Against any military world."""
    military_for: SignedByKind = Field(default_factory=SignedByKind)
    """Against a military world of one kind."""
    against: Name | None = None
    """The keyword of the worlds that `military_against` is for."""
    military_against: Signed = 0
    """Against a military world with the keyword in `against`."""
    draw_after: Amount = 0
    """Cards after placing a world."""
    discard_for_military: Amount = 0
    """Military for one phase, for discarding this card from the tableau."""
    discard_for_free: bool = False
    """Discard this card from the tableau to make a world that is not alien cost 0."""
    pay_for_military: Amount | None = None
    """Lets a military world that is not alien be bought, for its defence less this number."""

    @model_validator(mode="after")
    def _keyword_has_its_number(self) -> Self:
        if self.military_against and not self.against:
            raise ValueError('military_against needs a keyword, as in against = "corsair".')
        if self.against and "military_against" not in self.model_fields_set:
            raise ValueError("against needs a number, as in military_against = 2.")
        return self


class Trade(ByKind):
    """More cards for a sale."""

    any: Amount = 0
    """For any good."""
    this: Amount = 0
    """For this world's good."""


class Consume(TomlTable):
    """One power: up_to, exactly, different, all, sell, draw or discard."""

    up_to: Amount = 0
    """Takes as many goods as it can, up to this number, and pays `vp` and `cards` for each."""
    exactly: Amount = 0
    """Takes this many goods or none, and pays `vp` and `cards` once."""
    different: Annotated[int, Whole(0, len(KINDS))] = 0
    """Takes this many goods of different kinds or none, and pays `vp` and `cards` once."""
    all: bool = False
    """Takes every good, and pays 1 VP less than their number."""
    sell: bool = False
    """Sells one good for its price in cards."""
    draw: Amount = 0
    """Cards, for no good."""
    discard: Amount = 0
    """The most hand cards that may be discarded, for 1 VP each."""
    kind: KindOrAny = ANY
    """The goods that `up_to` or `exactly` takes."""
    vp: Amount = 0
    cards: Amount = 0
    trade_powers: bool = False
    """Whether `sell` adds trade powers to the price."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        ways = [way for way in _WAYS_TO_CONSUME if getattr(self, way)]
        if len(ways) != 1:
            have = f", not {listed(ways)}. Make each a power of its own" if ways else ""
            raise ValueError(f"needs one of {listed(_WAYS_TO_CONSUME, 'or')}{have}. [RG-25]")
        counted = ("up_to", "exactly", "different")
        details = {
            "kind": (self.kind != ANY, counted[:2]),
            "vp": (self.vp, counted),
            "cards": (self.cards, counted),
            "trade_powers": (self.trade_powers, ("sell",)),
        }
        for key, (is_given, partners) in details.items():
            if is_given and ways[0] not in partners:
                raise ValueError(f"{key} goes with {listed(partners, 'or')}, not with {ways[0]}.")
        return self


class Produce(TomlTable):
    fill: KindOrAny | None = None
    """Puts a good on one empty windfall world of this kind."""
    draw: Amount = 0
    """Cards."""
    draw_if_produced: Amount = 0
    """Cards, if this world got a good in this phase."""
    per_good: ByKind = Field(default_factory=ByKind)
    """Cards for each good of a kind that was produced."""
    per_kind: Amount = 0
    """Cards for each different kind that was produced."""
    per_world: ByKind = Field(default_factory=ByKind)
    """Cards for each world of a kind in the tableau."""
    most: ByKind = Field(default_factory=ByKind)
    """Cards for producing more goods of a kind than any rival."""


class Match(TomlTable):
    """Points for each card of the tableau that passes all of these filters."""

    vp: Signed
    type: Annotated[str, among((*TYPES, "world"), "a type")] | None = None
    cost: Amount | None = None
    """Its cost or defence."""
    production: KindOrAny | None = None
    windfall: KindOrAny | None = None
    keyword: Name | None = None
    power: Annotated[str, among(GROUPS, "a group of powers")] | None = None
    """It has a power of this group."""
    card: Name | None = None
    """Its name."""
