"""Reading a scenario as a player would before the game: what each thing gives, and how to get it.

This is all that a planning crew knows beyond the board. It holds no name, and no luck.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews import mind
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.lowering import Lowered

_NAMING = (q.BREAK, q.REPAIR, q.SHUT_DOWN_OXYGEN, q.SHUT_DOWN_ENERGY, mind.CHOICE)
_DRAWS_FOLLOWED = 3
_MOST_GAINS = 48  # for one entry: the likeliest are kept
_DIP_SOLS = 2  # how long a loss of output that is for good takes to make up
_FEEDS = {
    **{q.MARKER + facility: mind.OUTPUT + facility // 2 for facility in range(hub.FARM)},
    **{q.EXTRA_OUTPUT + reserve: mind.OUTPUT + reserve for reserve in range(3)},
    q.PLANTS: mind.FOOD_OUTPUT,
}
_DONE_BY_WORK = {
    Work.REPAIR: (q.BROKEN_PARTS, -1),
    Work.RESTART: (q.SHUTDOWN_TILES, -1),
    Work.GATHER: (q.MAP_SAMPLES, -1),
}


@dataclass(frozen=True)
class _Gain:
    stake: int
    amount: float
    chance: float = 1.0
    lasts: int = 0
    gate: int = hub.NONE
    is_chosen: bool = False


def briefed(lowered: Lowered) -> Records[Mind]:
    minds = Records.zeros(Mind)
    _Reader(lowered, minds.array[0]["briefing"]).read()
    return minds


def _scaled(gains: Iterable[_Gain], chance: float) -> list[_Gain]:
    return [replace(gain, chance=gain.chance * chance) for gain in gains]


def _merged(gains: Iterable[_Gain]) -> list[_Gain]:
    """One gain for each stake and direction, with the same mean."""
    groups: dict[tuple[Any, ...], list[_Gain]] = defaultdict(list)
    for gain in gains:
        which = gain.amount if gain.stake in _NAMING else gain.amount > 0
        groups[gain.stake, which, gain.lasts, gain.gate, gain.is_chosen].append(gain)
    merged = []
    for group in groups.values():
        if chance := sum(gain.chance for gain in group):
            amount = sum(gain.chance * gain.amount for gain in group) / chance
            amount = group[0].amount if group[0].stake in _NAMING else amount
            merged.append(replace(group[0], amount=amount, chance=chance))
    return sorted(merged, key=lambda gain: -gain.chance)[:_MOST_GAINS]


class _Reader:
    def __init__(self, lowered: Lowered, briefing: Any) -> None:
        self._lowered = lowered
        self._rules = lowered.rules.array[0]
        self._entries = self._rules["entries"]
        self._actions = self._rules["actions"][: len(lowered.options)]
        self._briefing = briefing
        self._stored = 0
        self._card = cache(self._average_card)
        self._gains: dict[int, list[_Gain]] = {}

    def read(self) -> None:
        briefing = self._briefing
        briefing["feeds"] = [_FEEDS.get(stake, hub.NONE) for stake in range(mind.STAKES)]
        for deck in range(len(self._lowered.decks)):
            briefing["card_of"][deck] = self._store(self._card(deck, _DRAWS_FOLLOWED))
        for number in range(len(self._lowered.labels)):
            self._gains[number] = _merged(self._now(number, _DRAWS_FOLLOWED))
        self._read_actions()
        for number, gains in self._gains.items():
            briefing["gains_of"][number] = self._store(gains)
            briefing["later_of"][number] = self._store(self._rows(number, "later", _DRAWS_FOLLOWED))
        self._read_means()
        self._read_hazards()

    def _store(self, gains: list[_Gain]) -> tuple[int, int]:
        start, kept = self._stored, gains[: mind.GAINS - self._stored]
        for index, gain in enumerate(kept, start):
            row = (gain.stake, gain.lasts, gain.gate, gain.is_chosen, gain.amount, gain.chance)
            self._briefing["gains"][index] = row
        self._stored += len(kept)
        return start, self._stored

    def _amounts(self, number: int, field: str) -> list[tuple[int, int]]:
        start, stop = self._entries[number][field].item()
        rows: list[tuple[int, int]] = self._rules["amounts"][start:stop].tolist()
        return rows

    def _rows(self, number: int, field: str, draws: int) -> list[_Gain]:
        gains, lasts = [], int(self._entries[number]["lasts"])
        for stake, amount in self._amounts(number, field):
            if stake == q.DRAW:
                gains += self._card(amount, draws - 1) if draws else []
            else:
                is_marker = q.MARKER <= stake < q.GREENHOUSES
                may_end = is_marker or q.EXTRA_OUTPUT <= stake < q.COUNTER or stake == q.EXTRA_PAWNS
                gains.append(_Gain(stake, amount, lasts=lasts if may_end else 0))
        return gains

    def _costs(self, number: int) -> list[_Gain]:
        return [_Gain(stake, -amount) for stake, amount in self._amounts(number, "cost")]

    def _now(self, number: int, draws: int) -> list[_Gain]:
        """An entry's effects, its choice, and an even share of what each choice does."""
        gains = self._rows(number, "effects", draws)
        if choices := range(*self._entries[number]["choices"].item()):
            gains.append(_Gain(mind.CHOICE, number))
            for choice in choices:
                share = _scaled(
                    self._rows(choice, "effects", draws) + self._costs(choice), 1 / len(choices)
                )
                gains += [replace(gain, is_chosen=True) for gain in share]
        return gains

    def _whole(self, number: int, draws: int) -> list[_Gain]:
        """With its follow-up, which a response averts about half the time, and a tile's cost."""
        comes = 1.0 if self._entries[number]["response"] == hub.NONE else 0.5
        later = _scaled(self._rows(number, "later", draws), comes)
        return self._now(number, draws) + later + self._costs(number)

    def _has_conditions(self, number: int) -> bool:
        return self._lowered.labels[number].entry.has_conditions

    def _average_card(self, deck: int, draws: int) -> list[_Gain]:
        cards = self._rules["cards"][slice(*self._rules["decks"][deck].item())]["entry"]
        gains = []
        for number, copies in zip(*np.unique(cards, return_counts=True), strict=True):
            card = _scaled(self._whole(number, draws), copies / len(cards))
            gains += (
                [replace(g, gate=number) for g in card] if self._has_conditions(number) else card
            )
        return _merged(gains)

    def _read_actions(self) -> None:
        briefing, seats = self._briefing, self._lowered.mission.astronauts
        briefing["plant_action"] = hub.NONE
        for number, (action, option) in enumerate(
            zip(self._actions, self._lowered.options, strict=True)
        ):
            gains, entry = self._gains[action["entry"]], option.task
            if option.work in _DONE_BY_WORK:
                gains.append(_Gain(*_DONE_BY_WORK[option.work]))
            if action["facility"] != hub.NONE:
                briefing["is_used"][action["facility"]] = True
            if option.cargo:
                gains.append(_Gain(q.SAMPLES, option.cargo))
            if option.work == Work.PLANT:
                briefing["plant_action"] = number
            for gain in (*gains, *self._costs(action["entry"])):
                briefing["raises" if gain.amount > 0 else "lowers"][number] |= 1 << gain.stake % 63
            read = {*entry.cost, *entry.at_least, *entry.at_most}
            briefing["is_personal"][number] = bool(
                entry.seat
                or read & {"tokens", "extra_pawns"}
                or any(gain.stake in (q.WOUND, q.TOKENS) and gain.chance > 0.5 for gain in gains)
            )
            if option.work != Work.RESPOND and not entry.cost and not dict(entry)["times"]:
                healed = -sum(g.amount * g.chance for g in gains if g.stake == q.WOUND)
                attempts = min(action["per_sol"] / seats, 0.6 / max(1, entry.pawns))
                briefing["healing"] = max(briefing["healing"], healed * attempts)

    def _all_means(self) -> Iterator[tuple[int, tuple[int, int, int, float]]]:
        """For each way to move a quantity: its place in `means_of`, and its record."""
        standing = self._actions[: self._rules["standing_actions"]]["entry"].tolist()
        triggers = [
            *range(*self._rules["events"].item()),
            *range(*self._rules["objectives"].item()),
        ]
        for action, entry in (
            *enumerate(standing),
            *((hub.NONE, entry) for entry in triggers if self._has_conditions(entry)),
        ):
            means: dict[int, float] = defaultdict(float)
            for gain in self._gains[entry] + (self._costs(entry) if action != hub.NONE else []):
                means[gain.stake] += gain.amount * gain.chance * self._entries[entry]["chance"]
            if action != hub.NONE and action == self._briefing["plant_action"]:
                means[q.PLANTS] += 1
            for stake, amount in means.items():
                if stake < q.COUNT and abs(amount) > 0.01:
                    helpful = [
                        g for g in self._gains[entry] if g.stake == stake and g.amount * amount > 0
                    ]
                    gate = min((gain.gate for gain in helpful), default=hub.NONE)
                    yield 2 * stake + (amount < 0), (action, entry, gate, abs(amount))

    def _read_means(self) -> None:
        by_place = defaultdict(list)
        for place, means in list(self._all_means())[: mind.MEANS]:
            by_place[place].append(means)
        stored = 0
        for place, rows in by_place.items():
            self._briefing["means"][stored : stored + len(rows)] = rows
            self._briefing["means_of"][place] = stored, (stored := stored + len(rows))

        # A unit's effort includes that of its inputs, so it settles over a few rounds.
        effort = self._briefing["effort"]
        effort[:] = mind.OUT_OF_REACH
        for _ in range(4):
            for place, rows in by_place.items():
                effort[place] = min(self._effort(action, entry, n) for action, entry, _, n in rows)

    def _effort(self, action: int, entry: int, amount: float) -> float:
        if action == hub.NONE:
            return 1 / amount
        effort, record = self._briefing["effort"], self._actions[action]
        costs = self._amounts(entry, "cost")
        inputs = sum(min(effort[2 * stake], 2) * count for stake, count in costs)
        pawns = max(0.5, record["pawns"] + 0.7 * record["rolls"])
        return float(min((pawns + inputs) / amount, mind.OUT_OF_REACH - 1))

    def _read_hazards(self) -> None:
        """What the decks and chance events do in an average sol, and when output will dip."""
        mission, briefing = self._lowered.mission, self._briefing
        briefing["track_rise"] = rise = np.mean(mission.rules.malfunction_die) + 1 / 3
        every_sol = list(self._card(hub.EVENT_DECK, _DRAWS_FOLLOWED))
        for block in range(len(hub.BLOCKS)):
            every_sol += _scaled(self._card(block, _DRAWS_FOLLOWED), rise / (hub.CARD_AT + 0.5))
        scheduled = []
        for number in range(*self._rules["events"].item()):
            event = self._entries[number]
            gains = _scaled(self._whole(number, _DRAWS_FOLLOWED), event["chance"])
            if event["sol"]:
                scheduled.append((int(event["sol"]), gains))
            elif not self._has_conditions(number):
                every_sol += gains
        for gain in every_sol:
            if gain.gate == hub.NONE and not gain.lasts:
                amount = 1 if gain.stake in _NAMING else gain.amount
                briefing["drift"][gain.stake] += gain.chance * amount

        dips = np.zeros((2, mind.DIPS, limits.SOLS + 2))
        for resource, depth, chance, lasts in _dips_among(every_sol):
            dips[resource, :depth, 1:] += chance * lasts
        for sol, gains in scheduled:
            for resource in (hub.OXYGEN, hub.ENERGY):
                found = [dip for dip in _dips_among(gains) if dip[0] == resource]
                if found:
                    depth, chance, lasts = sum(dip[1] for dip in found), *found[0][2:]
                    dips[resource, :depth, sol : sol + lasts] += chance
        briefing["dips"] = np.minimum(dips, 1).cumsum(axis=2).ravel()


def _dips_among(gains: Iterable[_Gain]) -> Iterator[tuple[int, int, float, int]]:
    """The resource, depth, chance and length of each fall in output."""
    for gain in gains:
        resource = _FEEDS.get(gain.stake, mind.FOOD_OUTPUT) - mind.OUTPUT
        if resource <= hub.ENERGY and gain.amount < 0:
            yield resource, round(-gain.amount), gain.chance, gain.lasts or _DIP_SOLS
        facility, kind = divmod(int(gain.amount), 4)
        if gain.stake == q.BREAK and kind == hub.HARDWARE and 0 <= facility < hub.FARM:
            yield facility // 2, 1, gain.chance, _DIP_SOLS
