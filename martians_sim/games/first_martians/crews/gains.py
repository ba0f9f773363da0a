"""What each entry of a scenario gives, on average, through any cards that it draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from martians_sim.games.first_martians.crews import context
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.sets import facility_of, kind_of
from martians_sim.games.first_martians.scenario.lowering import Lowered

NAMING = (q.BREAK, q.REPAIR, q.SHUT_DOWN_OXYGEN, q.SHUT_DOWN_ENERGY, q.BLOCK, context.CHOICE)
_BY_SEAT = {q.WOUND: q.WOUNDS, q.TOKENS: context.TOKENS, q.EXTRA_PAWNS: context.EXTRA_PAWNS}
_COUNTED = dict.fromkeys((q.SHUT_DOWN_OXYGEN, q.SHUT_DOWN_ENERGY), (q.SHUTDOWN_TILES, 1))
_COUNTED |= {q.BREAK: (q.BROKEN_PARTS, 1), q.REPAIR: (q.BROKEN_PARTS, -1)}
_ENDED_BY_WORK = {Work.REPAIR: q.BROKEN_PARTS, Work.RESTART: q.SHUTDOWN_TILES}
DIP_SOLS = 2  # how long a loss of output that is for good takes to make up
_REDRAWS = 3  # how often a deck that leads back to itself is followed round
_DRIFTED = 3  # how far a quantity is taken to have moved before it is set back
_GATED = 48  # the gains of one entry whose cards' conditions are checked one by one


class Gain(NamedTuple):
    """The fields of `context.Gain` in its order, but for `is_plain`."""

    variable: int
    by_seat: bool = False
    seat: int = hub.NONE
    lasts: int = 0
    gate: int = hub.NONE
    is_chosen: bool = False
    sets: bool = False
    level: float = 0.0
    amount: float = 0.0
    chance: float = 1.0


def scaled(gains: Iterable[Gain], chance: float) -> list[Gain]:
    return [gain._replace(chance=gain.chance * chance) for gain in gains]


def merged(gains: Iterable[Gain]) -> list[Gain]:
    """One gain for each variable and direction, with the same mean, and the likeliest first."""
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
        which = gain.amount if gain.variable in NAMING else gain.amount > 0
        groups[*gain[:-2], which].append(gain)
    sums = []
    for first, *others in groups.values():
        if chance := first.chance + sum(gain.chance for gain in others):
            amount = first.amount
            if others and first.variable not in NAMING:
                amount = sum(gain.chance * gain.amount for gain in (first, *others)) / chance
            sums.append(first._replace(amount=amount, chance=chance))
    return sorted(sums, key=lambda gain: -gain.chance)


class Gains:
    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self._rules = lowered.rules.array[0]
        self._entries = self._rules["entries"]
        self._may_last = {lowered.numbers[name] for name in lowered.base.may_last}
        self._by_seat = _BY_SEAT | {n: n for n in map(lowered.numbers.get, lowered.personal) if n}
        self._card = cache(self._average_card)
        # No chain of draws without a circle is longer than the number of decks.
        self._draws = len(lowered.decks) + _REDRAWS
        self.feeds = self._feeds()
        """For each variable that others follow, how far they move with each unit."""
        self.track_rise = fmean(lowered.mission.rules.malfunction_die) + 1 / 3
        self.unbidden = dict.fromkeys(range(3), self.track_rise / (hub.CARD_AT + 0.5))
        """The decks that are drawn from whatever the crew does, and how often in a sol."""
        self.unbidden[hub.EVENT_DECK] = 1.0
        self.of_entry = [merged(self._now(n, self._draws)) for n in range(len(lowered.labels))]
        self.costs_of = [self._costs(entry) for entry in range(len(lowered.labels))]
        self._add_built_in_work()

    def _add_built_in_work(self) -> None:
        """What the rules do besides an entry's effects: for an action's `Work`, and for a tile."""
        lowered, rules = self._lowered, self._rules
        for action, option in zip(rules["actions"], lowered.options, strict=False):
            entry, kind = action["entry"], int(action["seeks"])
            if option.work in _ENDED_BY_WORK:
                self.of_entry[entry].append(Gain(_ENDED_BY_WORK[option.work], amount=-1))
            elif option.work == Work.GATHER:
                source = context.ON_MAP + kind if rules["has_map"] else q.MAP_SAMPLES
                self.of_entry[entry].append(
                    Gain(int(rules["sample_kinds"][kind]), amount=option.cargo)
                )
                self.costs_of[entry].append(Gain(source, amount=-1))
        for tile in rules["terrains"][1 : 1 + len(lowered.mission.tiles)]:
            lying = dict(enumerate(tile["samples"].tolist())) | {int(tile["site"]): 1}
            self.of_entry[tile["entry"]] += [
                Gain(context.ON_MAP + sought, amount=count)
                for sought, count in lying.items()
                if count and sought != hub.NONE
            ]

    def _feeds(self) -> dict[int, dict[int, float]]:
        rules, feeds = (
            self._rules,
            {q.EXTRA_OUTPUT + n: {context.SURPLUS + n: 1.0} for n in range(3)},
        )
        facilities = rules["facilities"][: rules["facility_count"]].tolist()
        for number, (_, _, makes, level, standing) in enumerate(facilities):
            if makes != hub.NONE:
                feeds[level] = {context.SURPLUS + makes: 1}
            if makes == hub.FOOD:
                feeds[level][context.ROOM + number], feeds[level - 1] = (
                    -1,
                    {context.ROOM + number: 1},
                )
            if standing != hub.NONE:
                moves = {q.BROKEN_PARTS: (rules["broken_at_start"]["of_kind"] >> number & 1).sum()}
                for reserve, used in enumerate([*(rules["users"] >> number & 1), 0]):
                    made = rules["at_start"][level] * (makes == reserve)
                    moves[context.SURPLUS + reserve] = made - used
                feeds[standing] = {variable: float(by) for variable, by in moves.items() if by}
        for kind in range(rules["sample_kind_count"] * rules["has_map"]):
            feeds[context.ON_MAP + kind] = {q.MAP_SAMPLES: 1}
        return feeds

    def changes(self, gains: Iterable[Gain], seat: int = hub.NONE) -> dict[int, float]:
        """The mean change for good in each variable. Where no seat is known, all share it."""
        means, seats = defaultdict[int, float](float), range(self._rules["astronauts"])
        for gain in gains:
            variables, amount = [gain.variable], gain.amount
            if gain.variable in _COUNTED:
                counted, amount = _COUNTED[gain.variable]
                is_named = counted == q.BROKEN_PARTS and gain.amount != q.RANDOM_PART
                variables = [counted, *[context.BROKEN + int(gain.amount)] * is_named]
            elif gain.by_seat:
                whom = seat if gain.seat == hub.NONE else gain.seat
                variables = [gain.variable + each for each in (seats if whom < 0 else [whom])]
                amount /= len(variables)
            is_for_good = gain.variable not in (q.BLOCK, context.CHOICE) and not gain.lasts
            for variable in variables if is_for_good else ():
                for moved, by in {variable: 1, **self.feeds.get(variable, {})}.items():
                    means[moved] += by * amount * gain.chance
        return {variable: mean for variable, mean in means.items() if abs(mean) > 1e-6}

    def roughly(self, gains: Iterable[Gain]) -> list[Gain]:
        """Quick to weigh: choices go by chance, and a named part is any part, and its output."""
        rough = []
        for gain in (g._replace(is_chosen=False) for g in gains if g.variable != context.CHOICE):
            is_named, part = gain.variable == q.BREAK and gain.amount >= 0, int(gain.amount)
            rough.append(gain._replace(amount=q.RANDOM_PART) if is_named else gain)
            makes = self._rules["facilities"][facility_of(part)]["makes"] if is_named else hub.NONE
            wilts = makes == hub.FOOD and kind_of(part) > hub.CPU
            if wilts or (makes in (hub.OXYGEN, hub.ENERGY) and kind_of(part) == hub.HARDWARE):
                lasts = hub.GROWTH_SLOTS if wilts else DIP_SOLS
                surplus = context.SURPLUS + int(makes)
                rough.append(gain._replace(variable=surplus, amount=-1, lasts=lasts))
        return rough

    def of_card(self, deck: int) -> list[Gain]:
        return self._card(deck, self._draws)

    def later(self, entry: int) -> list[Gain]:
        comes = float(self._entries[entry]["later_chance"])
        return merged(scaled(self._rows(entry, "later", self._draws), comes))

    def whole(self, entry: int) -> list[Gain]:
        return self._whole(entry, self._draws)

    def _costs(self, entry: int) -> list[Gain]:
        return [self.gain(each, -amount) for each, amount, _ in self._amounts(entry, "cost")]

    def gain(self, quantity: int, amount: float, lasts: int = 0) -> Gain:
        variable = self._by_seat.get(quantity, quantity)
        return Gain(variable, quantity in self._by_seat, lasts=lasts, amount=amount)

    def has_conditions(self, entry: int) -> bool:
        return self._lowered.labels[entry].entry.has_conditions

    def _amounts(self, entry: int, field: str) -> list[tuple[int, int, bool]]:
        start, stop = self._entries[entry][field].item()
        rows: list[tuple[int, int, bool]] = self._rules["amounts"][start:stop].tolist()
        return rows

    def _rows(self, entry: int, field: str, draws: int) -> list[Gain]:
        gains, lasts = [], int(self._entries[entry]["lasts"])
        for quantity, amount, sets in self._amounts(entry, field):
            if sets:
                gain = self.gain(
                    quantity,
                    self._usual_change(quantity, amount),
                    lasts * (quantity in self._may_last),
                )
                gains.append(gain._replace(sets=True, level=amount))
            elif quantity == q.MAP_SAMPLES and self._rules["has_map"]:
                gains.append(Gain(context.ON_MAP, amount=amount))
            elif quantity == q.DRAW:
                gains += self._card(amount, draws - 1) if draws else []
            elif quantity == q.WOUND_ALL:
                wound = self.gain(q.WOUND, amount)
                gains += [wound._replace(seat=seat) for seat in range(self._rules["astronauts"])]
            else:
                gains.append(self.gain(quantity, amount, lasts * (quantity in self._may_last)))
        return gains

    def _usual_change(self, quantity: int, level: int) -> float:
        """Roughly what setting a quantity does: from its start, or else from a little way off."""
        start, low, high = (
            int(self._rules[key][quantity]) for key in ("at_start", "lowest", "highest")
        )
        away = min((high - low + 1) // 2, _DRIFTED)
        return level - start or (away if level >= high else -away)

    def dates(self, entry: int) -> list[int]:
        """An event's sols, or else just 0."""
        return self._rules["bounds"]["low"][
            slice(*self._entries[entry]["dates"].item())
        ].tolist() or [0]

    def _now(self, entry: int, draws: int) -> list[Gain]:
        """An entry's effects, its choice, and an even share of what each choice does."""
        gains = self._rows(entry, "effects", draws)
        if (flag := int(self._entries[entry]["flag"])) != hub.NONE:
            gains.append(Gain(flag, amount=1))
        if choices := range(*self._entries[entry]["choices"].item()):
            gains.append(Gain(context.CHOICE, amount=entry))
            for choice in choices:
                taken = self._rows(choice, "effects", draws) + self._costs(choice)
                gains += [gain._replace(is_chosen=True) for gain in scaled(taken, 1 / len(choices))]
        return gains

    def _whole(self, entry: int, draws: int) -> list[Gain]:
        """With its follow-up, which a response averts about half the time, and a tile's cost."""
        comes = 1.0 if self._entries[entry]["response"] == hub.NONE else 0.5
        comes *= float(self._entries[entry]["later_chance"])
        later = scaled(self._rows(entry, "later", draws), comes)
        return self._now(entry, draws) + later + self._costs(entry)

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
