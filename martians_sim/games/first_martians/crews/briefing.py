"""Reading a scenario as a player would before the game: what each thing gives, and how to get it.

This is all that a planning crew knows beyond the board. It holds no name, and no luck.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.records import Records, dtype_of
from martians_sim.games.first_martians.crews import mind, weights
from martians_sim.games.first_martians.crews.gains import NAMING, Gain, Gains, merged, scaled
from martians_sim.games.first_martians.crews.mind import Mind, Reach
from martians_sim.games.first_martians.crews.playbook import Advice, Playbook, Title
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.sets import facility_of, kind_of
from martians_sim.games.first_martians.scenario.lowering import Lowered

_ORDINARY = 150
_DIP_SOLS = 2  # how long a loss of output that is for good takes to make up
_HEALING_PAWNS = 0.6  # of an astronaut's two, that healing can have in a sol
_DONE_BY_WORK = {
    Work.REPAIR: Gain(q.BROKEN_PARTS, amount=-1),
    Work.RESTART: Gain(q.SHUTDOWN_TILES, amount=-1),
    Work.GATHER: Gain(q.MAP_SAMPLES, amount=-1),
}


class _Means(NamedTuple):
    """The fields of `mind.Means`, in its order."""

    action: int
    entry: int
    gate: int
    is_stage: bool
    amount: float


class Styles(NamedTuple):
    """Playbooks for one table, as arrays."""

    factors: NDArray[np.float64]
    """By playbook and weight."""
    advice: NDArray[np.float64]
    """By playbook, action and field of `Advice`."""
    routes: NDArray[np.int64]
    """By playbook."""
    foresight: bool = True


class Briefing:
    def __init__(self, lowered: Lowered, base: Mapping[str, float] | None = None) -> None:
        """`base` stands in for the fitted weights, while those are being fitted."""
        self.lowered = lowered
        self.titles = [Title.of(option) for option in lowered.options]
        self._base = base or weights.fitted()
        self._rules = lowered.rules.array[0]
        self._entries = self._rules["entries"]
        self._actions = self._rules["actions"][: len(lowered.options)]
        self._reader = Gains(lowered)
        self._gains = [self._reader.now(entry) for entry in range(len(lowered.labels))]
        self._reach = cache(self._work_out_reach)
        # Only the filled part of each table is kept, since a mind is large and mostly empty.
        self._track_rise = np.mean(lowered.mission.rules.malfunction_die) + 1 / 3
        facilities = self._rules["facilities"][: len(lowered.base.rows)]
        self._feeds = {q.EXTRA_OUTPUT + reserve: mind.OUTPUT + reserve for reserve in range(3)}
        self._feeds |= {
            int(f["level"]): mind.OUTPUT + int(f["makes"]) for f in facilities if f["makes"] >= 0
        }
        self._personal = {lowered.numbers[name] for name in lowered.personal}
        self._filled: dict[str, Any] = {
            "feeds": [self._feeds.get(stake, hub.NONE) for stake in range(mind.STAKES)]
        }
        self._read_actions()
        self._read_gains(self._omens())
        self._read_means()
        self._read_hazards()
        blank = Records.zeros(Mind).array[0]["briefing"]
        for name, rows in self._filled.items():
            self._filled[name] = np.array(rows, blank[name].dtype)

    @property
    def bulk(self) -> float:
        """Roughly how many times longer a sol takes to plan than one of an ordinary mission."""
        things = len(self.titles) + len(self._filled["omens"]) + len(self._means)
        return max(1.0, (things + len(self._filled["gains"]) / 10) / _ORDINARY)

    def styles(self, *playbooks: Playbook) -> Styles:
        factors = np.ones((len(playbooks), len(weights.NAMES)))
        for row, playbook in zip(factors, playbooks, strict=True):
            row[[weights.NAMES.index(name) for name in playbook.habits]] = [
                *playbook.habits.values()
            ]
        advice = [[playbook.on(title) for title in self.titles] for playbook in playbooks]
        shape = (len(playbooks), len(self.titles), len(Advice._fields))
        numbers = {name: number for number, name in enumerate(self.lowered.mission.routes)}
        routes = np.array([numbers.get(playbook.route, hub.NONE) for playbook in playbooks])
        return Styles(
            factors, np.array(advice, float).reshape(shape), routes, playbooks[0].foresight
        )

    def mind(self, styles: Styles) -> Records[Mind]:
        """A mind for one table."""
        minds = Records.zeros(Mind)
        briefing = minds.array[0]["briefing"]
        options, seat_of = self.lowered.options, self.lowered.mission.seat_of
        briefing["can_plant"] = any(option.work == Work.PLANT for option in options)
        briefing["skilled"] = sum(
            {1 << seat_of(o.task.seat) for o in options if o.is_skill and o.task.cost.get("tokens")}
        )
        briefing["track_rise"] = self._track_rise
        briefing["omen_count"] = len(self._filled["omens"])
        for name, rows in self._filled.items():
            briefing[name][: len(rows)] = rows
        self.set_styles(minds, styles)
        return minds

    def set_styles(self, minds: Records[Mind], styles: Styles, first: int = 0) -> None:
        filled = minds.array[0]["styles"][first : first + len(styles.factors)]
        filled["foresight"], filled["route"] = styles.foresight, styles.routes
        figures = styles.factors * [self._base[name] for name in weights.NAMES]
        filled["weights"] = figures.view(dtype_of(weights.Weights))[:, 0]
        for number, name in enumerate(Advice._fields):
            filled["likings"][name][:, : len(self.titles)] = styles.advice[:, :, number]
        for style, is_barred in zip(filled, styles.advice[:, :, 0], strict=True):
            style["reach"] = self._reach(frozenset(np.flatnonzero(is_barred).tolist()))

    def _read_actions(self) -> None:
        raises, lowers, is_personal = [], [], []
        for number, option in enumerate(self.lowered.options):
            entry, task = self._actions[number]["entry"], option.task
            gains = self._gains[entry]
            if option.work in _DONE_BY_WORK:
                gains.append(_DONE_BY_WORK[option.work])
            if option.cargo:
                gains.append(Gain(q.SAMPLES, amount=option.cargo))
            moves = [*gains, *self._reader.costs(entry)]
            raises.append(sum({1 << gain.stake % 63 for gain in moves if gain.amount > 0}))
            lowers.append(sum({1 << gain.stake % 63 for gain in moves if gain.amount <= 0}))
            read = {*task.cost, *task.at_least, *task.at_most} & {
                "tokens",
                "extra_pawns",
                *self.lowered.personal,
            }
            own = (q.WOUND, q.TOKENS, *self._personal)
            strikes = any(g.stake in own and g.chance > 0.5 for g in gains)
            is_personal.append(bool(task.seat or read or strikes))
        self._filled |= {"raises": raises, "lowers": lowers, "is_personal": is_personal}

    def _unbidden(self) -> dict[int, float]:
        """The decks that are drawn from whatever the crew does, and how often in a sol."""
        malfunctions = float(self._track_rise) / (hub.CARD_AT + 0.5)
        return {hub.EVENT_DECK: 1.0, **dict.fromkeys(range(len(hub.BLOCKS)), malfunctions)}

    def _omens(self) -> dict[int, float]:
        """Each one's chance in a sol, by entry."""
        omens = {
            entry: float(self._entries[entry]["chance"])
            for entry in range(*self._rules["events"].item())
            if self._entries[entry]["sol"] or self._reader.has_conditions(entry)
        }
        for deck, draws in self._unbidden().items():
            for entry, share in self._reader.cards(deck).items():
                if self._reader.has_conditions(entry):
                    omens[entry] = draws * share
        return omens

    def _read_gains(self, omens: dict[int, float]) -> None:
        tables = {
            "omens": [merged(self._reader.whole(entry)) for entry in omens],
            "card_of": [self._reader.of_card(deck) for deck in range(len(self.lowered.decks))],
            "gains_of": self._gains,
            "later_of": [self._reader.later(entry) for entry in range(len(self._gains))],
        }
        distinct = dict.fromkeys(tuple(gains) for table in tables.values() for gains in table)
        most = longest = max(map(len, distinct))
        while sum(min(len(gains), most) for gains in distinct) > mind.GAINS:
            most = most * 3 // 4
        if most < longest:
            notice = "The cards of %s can do so much that the crews weigh only the %d likeliest "
            notice += "results of each draw. They may play it worse than people would."
            logging.getLogger(__name__).warning(notice, self.lowered.mission.name, most)
        rows: list[Gain] = []
        spans = {}
        for gains in distinct:
            spans[gains] = (len(rows), len(rows) + min(len(gains), most))
            rows += gains[:most]
        self._filled["gains"] = [tuple(gain) for gain in rows]
        for name, table in tables.items():
            self._filled[name] = [spans[tuple(gains)] for gains in table]
        self._filled["omens"] = [
            (entry, self._reader.has_conditions(entry), seat, chance * share, span)
            for (entry, chance), span in zip(omens.items(), self._filled["omens"], strict=True)
            for seat, share in self._reader.seats(entry).items()
        ]

    def _all_means(self) -> Iterator[tuple[int, _Means]]:
        """Each means, with the way that it moves a quantity."""
        standing = self._actions[: self._rules["standing_actions"]]["entry"].tolist()
        triggers = [
            *range(*self._rules["events"].item()),
            *range(*self._rules["objectives"].item()),
        ]
        for action, entry in (
            *enumerate(standing),
            *((hub.NONE, entry) for entry in triggers if self._reader.has_conditions(entry)),
        ):
            gains, means = self._gains[entry], defaultdict[int, float](float)
            is_event = action == hub.NONE and entry < self._rules["events"]["stop"]
            gains = self._reader.struck(entry, gains) if is_event else gains
            for gain in gains + (self._reader.costs(entry) if action != hub.NONE else []):
                for stake in self._stakes(gain, entry):
                    means[stake] += gain.amount * gain.chance * self._entries[entry]["chance"]
            if action != hub.NONE and self._actions[action]["work"] == Work.PLANT:
                means[int(self._actions[action]["improves"])] += 1
            bounded = {
                each
                for quantity, _, _ in self._bounds(entry)
                for each in self._stakes(Gain(quantity), entry)
            }
            for stake, amount in means.items():
                if stake < q.COUNT and abs(amount) > 1e-6:
                    gates = (g.gate for g in gains if g.stake == stake and g.amount * amount > 0)
                    gate = min(gates, default=hub.NONE)
                    row = _Means(action, entry, gate, stake in bounded, abs(amount))
                    yield 2 * stake + (amount < 0), row

    def _stakes(self, gain: Gain, entry: int) -> list[int]:
        """A personal one is that of any astronaut who could set the entry off."""
        stake = q.WOUNDS if gain.stake == q.WOUND and self._reads_wounds else gain.stake
        if stake not in self._personal:
            return [stake]
        seat = max(gain.seat, int(self._entries[entry]["seat"]))
        return [
            stake + each for each in ([seat] if seat >= 0 else range(self._rules["astronauts"]))
        ]

    @cached_property
    def _reads_wounds(self) -> bool:
        return any("wounds" in (*e.at_least, *e.at_most) for _, e in self.lowered.mission.entries())

    def _bounds(self, entry: int) -> list[tuple[int, int, int]]:
        rows: list[Any] = self._rules["bounds"][
            slice(*self._entries[entry]["bounds"].item())
        ].tolist()
        return rows

    def _read_means(self) -> None:
        self._means = sorted(self._all_means(), key=lambda each: each[0])
        ends = np.searchsorted([way for way, _ in self._means], np.arange(mind.WAYS + 1)).tolist()
        self._filled["means"] = [tuple(means) for _, means in self._means]
        self._filled["means_of"] = list(pairwise(ends))

    def _work_out_reach(self, barred: frozenset[int]) -> np.void:
        is_used, healing = 0, 0.0
        for number, (action, option) in enumerate(
            zip(self._actions, self.lowered.options, strict=True)
        ):
            if number in barred:
                continue
            is_used |= int(action["hosts"])
            task = option.task
            if option.work != Work.RESPOND and not task.cost and not dict(task)["times"]:
                gains = self._gains[action["entry"]]
                healed = -sum(g.amount * g.chance for g in gains if g.stake == q.WOUND)
                each = action["per_sol"] / self.lowered.mission.astronauts
                healing = max(healing, healed * min(each, _HEALING_PAWNS / max(1, task.pawns)))
        reach: np.void = Records.zeros(Reach).array[0]
        for name, value in {
            "is_used": is_used >> np.arange(limits.FACILITIES) & 1,
            "healing": healing,
            **self._efforts(barred),
        }.items():
            reach[name] = value
        return reach

    def _efforts(self, barred: frozenset[int]) -> dict[str, Any]:
        """A unit's effort includes that of its inputs, so it settles over a few rounds."""
        effort, easiest = [mind.OUT_OF_REACH] * mind.WAYS, [hub.NONE] * mind.WAYS
        rank = [(True, mind.OUT_OF_REACH)] * mind.WAYS
        open_means = [
            (row, way, means.amount, *self._price(means))
            for row, (way, means) in enumerate(self._means)
            if means.action not in barred
        ]
        for _ in range(mind.WAYS):
            before = list(rank)
            for row, way, amount, pawns, costs, is_limited in open_means:
                # An input that cannot be made is in stock, comes by itself, or stops the means.
                inputs = sum(n * min(effort[2 * c], self._base["irreplaceable"]) for c, n in costs)
                each = min((pawns + inputs) / amount, mind.OUT_OF_REACH - 1)
                if (is_limited, each) < rank[way]:
                    rank[way], effort[way], easiest[way] = (is_limited, each), each, row
            if rank == before:
                break
        pace = np.zeros(mind.WAYS)
        for way, means in self._means:
            if means.action not in barred:
                is_action = means.action != hub.NONE
                pace[way] += means.amount * (
                    self._actions[means.action]["per_sol"] if is_action else 1
                )
        return {"effort": effort, "easiest": easiest, "pace": pace}

    def _price(self, means: _Means) -> tuple[float, list[tuple[int, float]], bool]:
        """The pawns and inputs of one use, and whether the uses are limited or not the crew's."""
        if means.action == hub.NONE:
            is_objective = means.entry >= self._rules["objectives"]["start"]
            return self._base["objective_pawns"] if is_objective else 1.0, [], True
        action = self._actions[means.action]
        pawns = max(0.5, action["pawns"] + self._base["roll_pawns"] * action["rolls"])
        costs = [(cost.stake, -cost.amount) for cost in self._reader.costs(means.entry)]
        return float(pawns), costs, bool(self._entries[means.entry]["times_slot"] != hub.NONE)

    def _read_hazards(self) -> None:
        """What the decks and chance events do in an average sol, and when output will dip."""
        reader = self._reader
        every_sol = []
        for deck, draws in self._unbidden().items():
            every_sol += scaled(reader.of_card(deck), draws)
        scheduled = []
        for number in range(*self._rules["events"].item()):
            event = self._entries[number]
            gains = reader.struck(number, scaled(reader.whole(number), event["chance"]))
            if event["sol"]:
                scheduled.append((int(event["sol"]), gains))
            elif not reader.has_conditions(number):
                every_sol += gains
        self._filled["drift"] = drift = np.zeros(mind.STAKES)
        for gain in every_sol:
            if gain.gate == hub.NONE and not gain.lasts:
                mean = gain.chance * (1 if gain.stake in NAMING else gain.amount)
                stakes = (
                    self._stakes(gain, self._rules["blank"])
                    if gain.stake in self._personal
                    else [gain.stake]
                )
                drift[stakes] += mean / len(stakes)

        dips = np.zeros((2, mind.DIPS, limits.SOLS + 2))
        for resource, depth, chance, lasts in self._dips_among(every_sol):
            dips[resource, :depth, 1:] += chance * lasts
        for sol, gains in scheduled:
            for resource in (hub.OXYGEN, hub.ENERGY):
                found = [dip for dip in self._dips_among(gains) if dip[0] == resource]
                if found:
                    depth, chance, lasts = sum(dip[1] for dip in found), *found[0][2:]
                    dips[resource, :depth, sol : sol + lasts] += chance
        self._filled["dips"] = np.minimum(dips, 1).cumsum(axis=2).ravel()

    def _dips_among(self, gains: Iterable[Gain]) -> Iterator[tuple[int, int, float, int]]:
        """The resource, depth, chance and length of each fall in output."""
        for gain in gains:
            resource = self._feeds.get(gain.stake, mind.FOOD_OUTPUT) - mind.OUTPUT
            if resource <= hub.ENERGY and gain.amount < 0:
                yield resource, round(-gain.amount), gain.chance, gain.lasts or _DIP_SOLS
            part = int(gain.amount)
            if gain.stake == q.BREAK and part >= 0 and kind_of(part) == hub.HARDWARE:
                resource = int(self._rules["facilities"][facility_of(part)]["makes"])
                if resource in (hub.OXYGEN, hub.ENERGY):
                    yield resource, 1, gain.chance, _DIP_SOLS
