"""Cards as the simulator uses them, with their powers precomputed for speed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, GROUPS, Consume, Match
from martians_sim.words import canonical


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One physical card, compared by identity. It is immutable, so all games share it."""

    design: Design
    name: str
    label: bytes
    """Its name and copy number, which decide its place in a shuffled deck."""
    is_world: bool
    is_military: bool
    cost: int
    kind: str
    """The kind of its good, or "" if it cannot hold one."""
    powers: Mapping[str, int]
    """Its powers by dotted key, such as "settle.military_for.rare". A tableau sums them."""
    groups: Collection[str]
    """The groups in which it has powers, such as "explore"."""
    kind_draws: Sequence[tuple[str, str, int]]
    """Its Produce powers that draw by kind, as in ("per_good", "rare", 1)."""
    consumers: tuple[Consume, ...]
    """Its Consume powers that take goods."""
    discounts: Sequence[str]
    """The keys of the powers that lower its cost."""
    strengths: Sequence[str]
    """The keys of the powers that count as military against it."""
    is_scorer: bool
    points: Mapping[str, int]
    """What its `scores` list gives for each card, by name."""

    def __repr__(self) -> str:
        return self.name


def label_of(card: Card) -> bytes:
    return card.label


def names_of(cards: Iterable[Card]) -> list[str]:
    return [card.name for card in cards]


def cards_of(designs: Sequence[Design]) -> list[Card]:
    """One card for each design, however many copies it has."""
    nothing = dict.fromkeys((design.name for design in designs), 0)
    cards = [_card(design, nothing) for design in designs]

    def points(matches: Sequence[Match]) -> dict[str, int]:
        return {
            card.name: next((match.vp for match in matches if _passes(match, card)), 0)
            for card in cards
        }

    return [
        replace(card, points=points(card.design.scores)) if card.design.scores else card
        for card in cards
    ]


def deck_of(designs: Sequence[Design]) -> list[Card]:
    """Every copy of every design."""
    return [
        replace(card, label=f"{card.name} {copy}".encode())
        for card in cards_of(designs)
        for copy in range(card.design.copies)
    ]


def _card(design: Design, points: Mapping[str, int]) -> Card:
    powers = _powers(design)
    kind = design.production or design.windfall or ""
    discounts = ["settle.discount" if design.is_world else "develop.discount"]
    strengths = ["settle.military"]
    if kind:
        discounts.append(f"settle.discount_for.{kind}")
        strengths.append(f"settle.military_for.{kind}")
    keywords = dict.fromkeys(map(canonical, design.keywords))
    groups = {key.partition(".")[0] for key in powers} | ({"consume"} if design.consume else set())
    return Card(
        design=design,
        name=design.name,
        label=design.name.encode(),
        is_world=design.is_world,
        is_military=design.type == "military",
        cost=design.cost,
        kind=kind,
        powers=powers,
        groups=groups,
        kind_draws=[
            (way, kind, amount)
            for way in ("per_good", "per_world", "most")
            for kind, amount in getattr(design.produce, way)
            if amount
        ],
        consumers=tuple(power for power in design.consume if not (power.draw or power.discard)),
        discounts=discounts,
        strengths=strengths + [f"settle.against.{keyword}" for keyword in keywords],
        is_scorer=bool(design.scores or design.scores_chips or design.scores_military),
        points=points,
    )


def _powers(design: Design) -> dict[str, int]:
    tables = design.model_dump(include=set(GROUPS) - {"consume"}, exclude_defaults=True)
    powers = dict(_numbers(tables, ""))
    settle = design.settle
    powers.pop("settle.military_against", None)
    if settle.against:
        powers[f"settle.against.{canonical(settle.against)}"] = settle.military_against
    if settle.pay_for_military is not None:
        # Its number may be 0, and those of two cards do not add up. So this counts the cards.
        powers["settle.pay_for_military"] = 1
    if design.produce.fill:
        powers[f"produce.fill.{design.produce.fill}"] = 1
    powers["consume.draw"] = sum(power.draw for power in design.consume)
    powers["consume.discard"] = sum(power.discard for power in design.consume)
    return {key: amount for key, amount in powers.items() if amount}


def _numbers(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, int]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _numbers(value, f"{prefix}{key}.")
        elif isinstance(value, int):
            yield prefix + key, int(value)


def _passes(match: Match, card: Card) -> bool:
    """RG-27: whether a card passes every filter that is given."""
    design = card.design
    return (
        match.type in (None, design.type, "world" if design.is_world else None)
        and match.cost in (None, design.cost)
        and match.production in (None, design.production, design.production and ANY)
        and match.windfall in (None, design.windfall, design.windfall and ANY)
        and (not match.power or match.power in card.groups)
        and (not match.keyword or canonical(match.keyword) in map(canonical, design.keywords))
        and (not match.card or canonical(match.card) == canonical(design.name))
    )
