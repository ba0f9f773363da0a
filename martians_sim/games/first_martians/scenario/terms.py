"""The game's own words for facilities, parts, quantities, effects and conditions."""

from collections.abc import Mapping

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.scenario.cast import Skill
from martians_sim.games.first_martians.scenario.entries import (
    Choice,
    Conditional,
    Effects,
    Loss,
    Objective,
    PawnAction,
)
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.words import counted, listed

_QUANTITIES = {
    **{name: f"{name} reserve" for name in ("oxygen", "energy", "food")},
    **{f"{block}_track": f"{block.title()} track" for block in hub.BLOCKS},
    **{f"extra_{name}": f"{name} output" for name in ("oxygen", "energy", "food")},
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

    def astronaut(self, seat: int) -> str:
        """`astronaut 2`, or with a role, `astronaut 2 (Engineer)`."""
        role = self.mission.crew[seat]
        return f"astronaut {seat + 1}" + (f" ({role.name})" if role else "")

    def whom(self, seat: int | str) -> str:
        """The value of a `seat` key."""
        return f"seat {seat}" if isinstance(seat, int) else _WHOM.get(seat, f"the {seat}")

    def quantity(self, name: str) -> str:
        if name in self.mission.counters:  # it keeps the name that its designer gave it
            return name
        if name in self._base.markers:
            return f"{self.facility(name)} productivity"
        if "." in name or name in self._base.farms:
            return self.part(name)
        return _QUANTITIES.get(name, name)

    def cost(self, amounts: Mapping[str, int]) -> str:
        return listed(f"{n} {self._as_cost(name, n)}" for name, n in amounts.items() if n)

    def _as_cost(self, name: str, amount: int) -> str:
        words = self.quantity(name).removesuffix(" reserve")
        is_plural = name in ("spare_parts", "seeds", "samples", "tokens", "plants", "greenhouses")
        return words.removesuffix("s") if is_plural and amount == 1 else words

    def effects(self, given: Effects, lasts: int | None = None) -> str:
        return ", ".join(self._effect(name, what, lasts) for name, what in given.in_order())

    def _effect(self, name: str, what: int | str, lasts: int | None) -> str:
        if isinstance(what, str):
            if name == "draw":
                return f"draw from the {what} deck"
            if name.startswith("shut_down_"):
                return f"an {name.removeprefix('shut_down_')} tile on {self.facility(what)}"
            return f"{name} {'a random part' if what == RANDOM else self.part(what)}"
        if name in ("wound", "wound_all"):
            wounds = counted(abs(what), "wound") + (" each" if name == "wound_all" else "")
            return wounds if what > 0 else f"heal {wounds}"
        is_temporary = lasts and name in (*quantities.EXTRAS, *self._base.markers)
        return f"{self.quantity(name)} {what:+}" + (
            f" for {counted(lasts or 0, 'sol')}" if is_temporary else ""
        )

    def bargain(self, entry: PawnAction | Choice | Skill) -> str:
        """`pay 1 energy; morale +1`."""
        price, gain = self.cost(entry.cost), self.effects(entry.effects, entry.lasts)
        return "; ".join(filter(None, (price and f"pay {price}", gain)))

    def choice(self, choice: Choice) -> str:
        words = self.bargain(choice) or "do nothing"
        return f"{choice.name} ({words})" if choice.name else words

    def skill(self, skill: Skill) -> str:
        """What it costs and does."""
        reroll = skill.reroll and f"roll one die again on any {skill.reroll.title()} that they lead"
        pawn = skill.pawn and f"add a pawn to any {skill.pawn.title()}"
        return "; ".join(filter(None, (self.bargain(skill), reroll, pawn)))

    def conditions(self, entry: Conditional) -> str:
        words = listed(
            [
                *(f"{self.quantity(name)} at least {n}" for name, n in entry.at_least.items()),
                *(f"{self.quantity(name)} at most {n}" for name, n in entry.at_most.items()),
                *(f"{self.part(n)} {'working' if '.' in n else 'running'}" for n in entry.working),
                *(f"{self.facility(name)} in full repair" for name in entry.repaired),
            ]
        )
        seat = entry.seat if isinstance(entry, Objective | Loss) else None
        return f"{words}, for {self.whom(seat)}" if seat else words
