"""What each entry of a scenario gives, on average, through any cards that it draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from martians_sim.games.first_martians.crews import mind
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.scenario.lowering import Lowered

NAMING = (q.BREAK, q.REPAIR, q.SHUT_DOWN_OXYGEN, q.SHUT_DOWN_ENERGY, mind.CHOICE)
_REDRAWS = 3  # how often a deck that leads back to itself is followed round
_GATED = 48  # the gains of one entry whose cards' conditions are checked one by one


class Gain(NamedTuple):
    """The fields of `mind.Gain`, in its order."""

    stake: int
    lasts: int = 0
    gate: int = hub.NONE
    is_chosen: bool = False
    seat: int = hub.NONE
    amount: float = 0.0
    chance: float = 1.0


def scaled(gains: Iterable[Gain], chance: float) -> list[Gain]:
    return [gain._replace(chance=gain.chance * chance) for gain in gains]


def merged(gains: Iterable[Gain]) -> list[Gain]:
    """One gain for each stake and direction, with the same mean, and the likeliest first."""
    exact = _grouped(gains)
    gated = [gain for gain in exact if gain.gate != hub.NONE]
    if len(gated) <= _GATED:
        return exact
    # The rarest cards of a very large deck are taken to hold half the time.
    rare = [gain._replace(gate=hub.NONE) for gain in scaled(gated[_GATED:], 0.5)]
    return _grouped([*(gain for gain in exact if gain.gate == hub.NONE), *gated[:_GATED], *rare])


def _grouped(gains: Iterable[Gain]) -> list[Gain]:
    groups: dict[tuple[Any, ...], list[Gain]] = defaultdict(list)
    for gain in gains:
        which = gain.amount if gain.stake in NAMING else gain.amount > 0
        groups[gain.stake, which, gain.lasts, gain.gate, gain.is_chosen, gain.seat].append(gain)
    sums = []
    for first, *others in groups.values():
        if chance := first.chance + sum(gain.chance for gain in others):
            amount = first.amount
            if others and first.stake not in NAMING:
                amount = sum(gain.chance * gain.amount for gain in (first, *others)) / chance
            sums.append(first._replace(amount=amount, chance=chance))
    return sorted(sums, key=lambda gain: -gain.chance)


class Gains:
    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self._rules = lowered.rules.array[0]
        self._entries = self._rules["entries"]
        self._may_last = {lowered.numbers[name] for name in lowered.base.may_last}
        self._card = cache(self._average_card)
        # No chain of draws without a circle is longer than the number of decks.
        self._draws = len(lowered.decks) + _REDRAWS

    def of_card(self, deck: int) -> list[Gain]:
        return self._card(deck, self._draws)

    def now(self, entry: int) -> list[Gain]:
        return merged(self._now(entry, self._draws))

    def later(self, entry: int) -> list[Gain]:
        comes = float(self._entries[entry]["later_chance"])
        return merged(scaled(self._rows(entry, "later", self._draws), comes))

    def whole(self, entry: int) -> list[Gain]:
        return self._whole(entry, self._draws)

    def costs(self, entry: int) -> list[Gain]:
        return [Gain(stake, amount=-amount) for stake, amount in self._amounts(entry, "cost")]

    def has_conditions(self, entry: int) -> bool:
        return self._lowered.labels[entry].entry.has_conditions

    def _amounts(self, entry: int, field: str) -> list[tuple[int, int]]:
        start, stop = self._entries[entry][field].item()
        rows: list[tuple[int, int]] = self._rules["amounts"][start:stop].tolist()
        return rows

    def _rows(self, entry: int, field: str, draws: int) -> list[Gain]:
        gains, lasts = [], int(self._entries[entry]["lasts"])
        for stake, amount in self._amounts(entry, field):
            if stake == q.DRAW:
                gains += self._card(amount, draws - 1) if draws else []
            else:
                gains.append(Gain(stake, lasts * (stake in self._may_last), amount=amount))
        return gains

    def _now(self, entry: int, draws: int) -> list[Gain]:
        """An entry's effects, its choice, and an even share of what each choice does."""
        gains = self._rows(entry, "effects", draws)
        if choices := range(*self._entries[entry]["choices"].item()):
            gains.append(Gain(mind.CHOICE, amount=entry))
            for choice in choices:
                taken = self._rows(choice, "effects", draws) + self.costs(choice)
                gains += [gain._replace(is_chosen=True) for gain in scaled(taken, 1 / len(choices))]
        return gains

    def _whole(self, entry: int, draws: int) -> list[Gain]:
        """With its follow-up, which a response averts about half the time, and a tile's cost."""
        comes = 1.0 if self._entries[entry]["response"] == hub.NONE else 0.5
        comes *= float(self._entries[entry]["later_chance"])
        later = scaled(self._rows(entry, "later", draws), comes)
        return self._now(entry, draws) + later + self.costs(entry)

    def seats(self, entry: int) -> dict[int, float]:
        """How often each seat is struck when an entry comes. NONE is whoever sets it off."""
        whom, crew = int(self._entries[entry]["seat"]), range(self._rules["astronauts"])
        if whom >= hub.NONE:
            return {whom: 1.0}
        share = 1.0 if whom == hub.EACH else 1 / len(crew)
        return {} if whom == hub.NOBODY else dict.fromkeys(crew, share)

    def struck(self, entry: int, gains: list[Gain]) -> list[Gain]:
        """The gains, for each of those whom the entry strikes."""
        if (seats := self.seats(entry)) == {hub.NONE: 1.0}:
            return gains
        return [
            gain._replace(seat=seat) if gain.seat == hub.NONE else gain
            for seat, share in seats.items()
            for gain in scaled(gains, share)
        ]

    def cards(self, deck: int) -> dict[int, float]:
        """Each entry's share of a deck."""
        cards = self._rules["cards"][slice(*self._rules["decks"][deck].item())]["entry"].tolist()
        return {entry: copies / len(cards) for entry, copies in Counter(cards).items()}

    def _average_card(self, deck: int, draws: int) -> list[Gain]:
        gains = []
        for entry, share in self.cards(deck).items():
            card = self.struck(entry, scaled(self._whole(entry, draws), share))
            gains += [g._replace(gate=entry) for g in card] if self.has_conditions(entry) else card
        return merged(gains)
