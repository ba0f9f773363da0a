"""Puts quantities, effects and conditions into a rulebook's words, for printouts and replays.

An effect is an imperative, and a condition a clause that can follow "if". A designer's name is
never inflected: "the crates counter" is right for any number, and in any language.
"""

from collections.abc import Iterable, Iterator, Mapping

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions
from martians_sim.games.first_martians.scenario.declarations import Skill
from martians_sim.games.first_martians.scenario.effects import Effects, SetTo
from martians_sim.games.first_martians.scenario.entries import (
    Choice,
    Loss,
    Objective,
    PawnAction,
)
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Tile
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.words import counted, listed

YOU = "you"
"""The astronaut who acts or is struck."""
COLOURS = ("Green", "Grey", "Blue", "Brown")
"""The colours of the dice, in the order of `hub.DICE`."""

_STRESS_AND_MORALE = ("stress", "morale")
_QUANTITIES = {
    **{name: f"{name} reserve" for name in quantities.RESERVES},
    **{f"{block}_track": f"{block.title()} track" for block in hub.BLOCKS},
    **{f"extra_{name}": f"{name} output" for name in quantities.RESERVES},
    **{f"extra_{name}": f"{name.title()} price" for name in hub.DICE},
    "spare_parts": "spare parts",
    "broken_parts": "broken parts",
    "tokens": "morale tokens",
    "extra_pawns": "extra pawns",
    "map_samples": "samples on the map",
    "analysed": "samples analysed",
    "explored": "regions explored",
    "planted": "seeds planted",
    "shutdown_tiles": "Shutdown tiles",
}
# Quantities that are gained, lost and paid as pieces, in the singular and the plural.
_PIECES = {
    **{name: (name, name) for name in quantities.RESERVES},
    **{f"{one}s": (one, f"{one}s") for one in ("seed", "sample", "plant", "greenhouse", "wound")},
    "spare_parts": ("spare part", "spare parts"),
    "analysed": ("analysed sample", "analysed samples"),
    "tokens": ("morale token", "morale tokens"),
    "extra_pawns": ("extra pawn", "extra pawns"),
}
# Quantities that count things in some state: the noun, and the state.
_COUNTED_STATES = {
    "map_samples": ("sample", "on the map"),
    "explored": ("region", "explored"),
    "planted": ("seed", "planted"),
    "broken_parts": ("part", "broken"),
    "shutdown_tiles": ("Shutdown tile", "in play"),
}
_DONE: dict[object, tuple[str, str]] = {
    "actions": ("has", "succeeded"),
    "objectives": ("is", "met"),
}
_WHOM = {
    "each": "each astronaut",
    "any": "any astronaut",
    "random": "an astronaut picked at random",
    "most_wounded": "the most wounded astronaut",
    "least_wounded": "the least wounded astronaut",
}


class Terms:
    """A facility or a part can be given by its key or by its number."""

    def __init__(self, mission: Mission) -> None:
        self.mission, self._base = mission, mission.base

    def facility(self, name: str | int) -> str:
        return self._base.title(name if isinstance(name, str) else self._base.keys[name])

    def part(self, name: str | int) -> str:
        """`Farm oxygen filter`."""
        where, _, kind = (name if isinstance(name, str) else self._base.places[name]).partition(".")
        return f"{self.facility(where)} {kind.replace('_', ' ')}".strip()

    def tile(self, place: int) -> str:
        resource, facility = divmod(place, TILE_STRIDE)
        return f"{hub.RESOURCES[resource]} tile on {self.facility(facility)}"

    def space(self, number: int) -> str:
        """`R2-N` or, without a map, `ring 2`."""
        return self.mission.map.names[number] if self.mission.map else f"ring {number + 1}"

    def sample(self, kind: int) -> str:
        """`a sample`, or `a sample of clay`."""
        return "a sample" + f" of {self.quantity(self.mission.sample_kinds[kind])}" * bool(kind)

    def astronaut(self, seat: int) -> str:
        """`astronaut 2`, or with a role, `astronaut 2 (Engineer)`."""
        role = self.mission.crew[seat]
        return f"astronaut {seat + 1}" + (f" ({role.name})" if role else "")

    def whom(self, seat: int | str) -> str:
        """The value of a `seat` key, in words."""
        return f"astronaut {seat}" if isinstance(seat, int) else _WHOM.get(seat, f"the {seat}")

    def quantity(self, name: str) -> str:
        """A quantity's name as a label: `oxygen reserve`."""
        if name in self.mission.counters:  # it keeps the name that its designer gave it
            return name
        if name in self._base.markers:
            return f"{self.facility(name)} productivity"
        if "." in name or name in self._base.farms:
            return self.part(name)
        return _QUANTITIES.get(name, name)

    def noun_phrase(self, name: str, who: str = YOU) -> str:
        """A quantity's name for use in a sentence: `the mast counter`."""
        if name in self.mission.counters:
            is_named = name.lower().endswith((" counter", " track"))
            owner = _whose(who) if name in self.mission.personal else "the"
            return f"{owner} {name}" + " counter" * (not is_named)
        if name in BY_SEAT:
            return f"{_whose(who)} {self.quantity(name)}"
        if name in self._base.markers:
            return f"the productivity of {self._the(name)}"
        return name if name in _STRESS_AND_MORALE else f"the {self.quantity(name)}"

    def _the(self, place: str) -> str:
        """`the Farm cpu`, but `Oxygenator 1`."""
        is_numbered = place.partition(".")[0] in hub.FACILITIES[: hub.FARM]
        return "the " * (not is_numbered) + self.part(place)

    def _pieces(self, name: str, count: int | None) -> str:
        """`2 spare parts`, or with no count `spare parts`. Empty for what has no pieces."""
        farm, _, kind = name.rpartition(".")
        if name in self.mission.counters or kind not in _PIECES:
            return ""
        words = _PIECES[kind][1] if count is None else counted(count, *_PIECES[kind])
        return f"{words} in {self._the(farm)}" if farm else words

    def _tally(self, name: str) -> tuple[str, str] | None:
        return None if name in self.mission.counters else _COUNTED_STATES.get(name)

    def cost(self, amounts: Mapping[str, int]) -> str:
        """What follows "pay"."""
        return listed(self._price(name, n) for name, n in amounts.items() if n)

    def _price(self, name: str, amount: int) -> str:
        source = name if name in _STRESS_AND_MORALE else f"from {self.noun_phrase(name)}"
        return self._pieces(name, amount) or f"{amount} {source}"

    def change(self, name: str, amount: int, who: str = YOU) -> str:
        """`gain 2 food`, `add 1 to your fever counter`, `astronaut 2 gains 1 morale token`."""
        size, is_up, subject = abs(amount), amount > 0, self.noun_phrase(name, who)
        if name in self.mission.counters:
            return f"add {size} to {subject}" if is_up else f"remove {size} from {subject}"
        if pieces := self._pieces(name, size):
            verb = "gain" if is_up else "lose"
            pieces = counted(size, "pawn") if name == "extra_pawns" else pieces
            return f"{verb} {pieces}" if who == YOU else f"{who} {verb}s {pieces}"
        if name == "map_samples":
            samples = counted(size, "sample")
            return f"put {samples} on the map" if is_up else f"take {samples} off the map"
        if tally := self._tally(name):
            noun, state = tally
            return f"count {counted(size, ('more ' if is_up else 'fewer ') + noun)} as {state}"
        if name.removesuffix("_track") in hub.BLOCKS and name not in self._base.markers:
            return f"move {subject} {'up' if is_up else 'down'} by {size}"
        pawns = name in quantities.EXTRAS and name.removeprefix("extra_") in hub.DICE
        step = counted(size, "pawn") if pawns else size
        return f"{'increase' if is_up else 'reduce'} {subject} by {step}"

    def effects(self, given: Effects, lasts: int | None = None) -> str:
        return join_effects(self._effect(name, what, lasts) for name, what in given.in_order())

    def _effect(self, name: str, what: int | str | SetTo, lasts: int | None) -> str:
        if isinstance(what, str):
            if name == "block":
                return f"put a Blocked token on {what}"
            if name == "draw":
                return f"draw a card from the {what} deck"
            if name.startswith("shut_down_"):
                return f"put an {name.removeprefix('shut_down_')} tile on {self._the(what)}"
            return f"{name} {'a random part' if what == RANDOM else self._the(what)}"
        if isinstance(what, int) and name in ("wound", "wound_all"):
            verb, wounds = "take" if what > 0 else "heal", counted(abs(what), "wound")
            return f"{verb} {wounds}" if name == "wound" else f"everyone {verb}s {wounds}"
        words = (
            f"set {self.noun_phrase(name)} to {what.level}"
            if isinstance(what, SetTo)
            else self.change(name, what)
        )
        if lasts and name in self._base.may_last:
            spans = {1: "for this sol", 2: "until the end of the next sol"}
            return f"{words} {spans.get(lasts, f'for {lasts} sols (counting this one)')}"
        return words + " from now on" * (name in quantities.EXTRAS)

    def cost_and_effects(self, entry: PawnAction | Choice | Skill) -> str:
        """`pay 1 energy: increase morale by 1`."""
        return self.paying(entry.cost, self.effects(entry.effects, entry.lasts))

    def paying(self, cost: Mapping[str, int], result: str) -> str:
        price = self.cost(cost)
        return ": ".join(filter(None, (price and f"pay {price}", result)))

    def choice(self, choice: Choice) -> str:
        words = self.cost_and_effects(choice) or "do nothing"
        return f"{choice.name} ({words})" if choice.name else words

    def skill(self, skill: Skill) -> str:
        """When it can be used, and what it costs and does."""
        reroll = skill.reroll and f"roll one die again on any {skill.reroll.title()} that you lead"
        pawn = skill.pawn and f"add a pawn to any {skill.pawn.title()}"
        result = reroll or pawn or self.effects(skill.effects, skill.lasts)
        limit = f" ({'once' if skill.times == 1 else f'{skill.times} times'} in a game)"
        return self.provided(skill, self.paying(skill.cost, result)) + limit * bool(skill.times)

    def terrain(self, tile: Tile) -> list[str]:
        """What a tile of the map holds, and does to those who go to or through it."""
        samples = (
            counted(n, "sample") + f" of {self.quantity(kind)}" * (kind != PLAIN_SAMPLES)
            for kind, n in tile.samples.items()
            if n
        )
        phrases = (
            listed(samples),
            f"{counted(tile.pawns, 'pawn')} more" * bool(tile.pawns),
            f"on passing, {self.effects(tile.passing, tile.lasts)}" * bool(tile.passing),
            "rough ground" * tile.rough,
            "a cliff on its outer edge" * tile.cliff,
        )
        return [*filter(None, phrases)]

    def provided(self, entry: Conditional, result: str) -> str:
        """`if morale is at 0 or less, increase stress by 4`."""
        clauses = self.clauses(entry)
        return f"if {listed(clauses)}, {result}" if clauses else result

    def only_if(self, entry: Conditional) -> str:
        """`only if the Lab is running`, or nothing."""
        clauses = self.clauses(entry)
        return f"only if {listed(clauses)}" if clauses else ""

    def conditions(self, entry: Conditional, who: str = YOU) -> str:
        return listed(self.clauses(entry, who)) or "the game has begun"

    def clauses(self, entry: Conditional, who: str = YOU) -> list[str]:
        """A clause for each condition that could fail. Objectives and losses set `who`."""
        if isinstance(entry, Objective | Loss):
            who = self.whom(entry.seat) if entry.seat else "the first player"
        either = [listed(self._clauses(each, who)) or "the game has begun" for each in entry.any_of]
        one_of = either if len(either) < 2 else [f"either {', or '.join(either)}"]
        return [*self._clauses(entry, who), *one_of]

    def _clauses(self, entry: Conditions, who: str) -> list[str]:
        return [
            *self._levels(entry, who),
            *(f"{self._the(n)} is {'working' if '.' in n else 'running'}" for n in entry.working),
            *(f"{self._the(name)} is running with no part broken" for name in entry.repaired),
            *(f"{self._the(name)} is broken" for name in entry.broken),
            *(self._done(name, "") for name in entry.done),
            *(self._done(name, " not") for name in entry.not_done),
            *(f'"{name}" is installed' for name in entry.installed),
            *(f'"{name}" lies face up on the map' for name in entry.found),
        ]

    def _done(self, name: str, negation: str) -> str:
        verb, state = _DONE.get(self.mission.deeds(name)[0][0], ("has", "happened"))
        return f'"{name.title() if name in hub.ACTIONS else name}" {verb}{negation} {state}'

    def _levels(self, entry: Conditions, who: str) -> Iterator[str]:
        for name in {**entry.at_least, **entry.at_most}:
            low, high = entry.at_least.get(name), entry.at_most.get(name)
            if name == "sol":
                yield from _sols(low or 1, high)
                continue
            yield self._level(name, low, high, who)
            if name in (*BY_SEAT, *self.mission.personal) and who != YOU:
                who = "that astronaut"  # "any astronaut" twice could be two of them

    def _level(self, name: str, low: int | None, high: int | None, who: str) -> str:
        bound, count = _bound(low, high)
        if bound == "no" and name == "extra_pawns":  # they can be fewer than none
            bound = "at most"
        if pieces := self._pieces(name, None if bound == "no" else count):
            holder = "the reserve holds" if name in quantities.RESERVES else "the crew has"
            if name in BY_SEAT:
                holder = "you have" if who == YOU else f"{who} has"
            return f"{holder} {bound} {pieces}"
        if tally := self._tally(name):
            noun, state = tally
            things = noun if bound == "no" else counted(count, noun)
            return f"{bound} {things} {'is' if bound == 'no' or count == 1 else 'are'} {state}"
        return f"{self.noun_phrase(name, who)} is at {self._reading(name, low, high)}"

    def _reading(self, name: str, low: int | None, high: int | None) -> str:
        top = self.mission.tops.get(name)
        if low is not None and high is not None:
            return str(low) if low == high else f"{low} to {high}"
        if low is not None:
            return str(low) if low == top else f"{low} or more"
        return "0" if top and high == 0 else f"{high} or less"


def join_effects(orders: Iterable[str]) -> str:
    """`a, b, and c`. An item may contain "and", so the last comma is needed."""
    *others, last = [*filter(None, orders)] or [""]
    return f"{', '.join(others)}, and {last}" if others else last


def _whose(who: str) -> str:
    return "your" if who == YOU else f"{who}'s"


def _bound(low: int | None, high: int | None) -> tuple[str, int]:
    """The words that go before a count, and that count."""
    if high is None:
        return "at least", low or 0
    if low is None:
        return "no" if high == 0 else "at most", high
    return "exactly" if low == high else f"from {low} to", high


def _sols(first: int, last: int | None) -> Iterator[str]:
    if last is None:
        yield from [f"it is sol {first} or later"] * (first > 1)
    elif first == last:
        yield f"it is sol {last}"
    else:
        yield (
            f"it is one of sols {first} to {last}" if first > 1 else f"it is sol {last} or earlier"
        )
