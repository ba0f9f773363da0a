"""The game's own words for facilities, parts, quantities, effects and conditions."""

from collections.abc import Mapping

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.quantities import MAY_LAST
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.scenario.entries import (
    Choice,
    Conditional,
    Effects,
    PawnAction,
)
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


def facility(name: str | int) -> str:
    return (name if isinstance(name, str) else hub.FACILITIES[name]).replace("_", " ").title()


def part(name: str | int) -> str:
    """`Farm oxygen filter`."""
    where, _, kind = (name if isinstance(name, str) else hub.PARTS[name]).partition(".")
    return f"{facility(where)} {kind.replace('_', ' ')}".strip()


def tile(place: int) -> str:
    return f"{hub.RESOURCES[place // TILE_STRIDE]} tile on {facility(place % TILE_STRIDE)}"


def quantity(name: str) -> str:
    if name in hub.FACILITIES[: hub.FARM]:
        return f"{facility(name)} productivity"
    return _QUANTITIES.get(name, name)  # a counter keeps the name that its designer gave it


def cost(amounts: Mapping[str, int]) -> str:
    return listed(
        f"{amount} {_as_cost(name, amount)}" for name, amount in amounts.items() if amount
    )


def _as_cost(name: str, amount: int) -> str:
    words = quantity(name).removesuffix(" reserve")
    is_plural = name in ("spare_parts", "seeds", "samples", "tokens", "plants", "greenhouses")
    return words.removesuffix("s") if is_plural and amount == 1 else words


def effects(given: Effects, lasts: int | None = None) -> str:
    return ", ".join(_effect(name, what, lasts) for name, what in given.in_order())


def _effect(name: str, what: int | str, lasts: int | None) -> str:
    if isinstance(what, str):
        if name == "draw":
            return f"draw from the {what} deck"
        if name.startswith("shut_down_"):
            return f"an {name.removeprefix('shut_down_')} tile on {facility(what)}"
        return f"{name} {'a random part' if what == RANDOM else part(what)}"
    if name in ("wound", "wound_all"):
        wounds = counted(abs(what), "wound") + (" each" if name == "wound_all" else "")
        return wounds if what > 0 else f"heal {wounds}"
    is_temporary = lasts and name in MAY_LAST
    return f"{quantity(name)} {what:+}" + (
        f" for {counted(lasts or 0, 'sol')}" if is_temporary else ""
    )


def bargain(entry: PawnAction | Choice) -> str:
    """`pay 1 energy; morale +1`."""
    price = cost(entry.cost)
    return "; ".join(filter(None, (price and f"pay {price}", effects(entry.effects, entry.lasts))))


def conditions(entry: Conditional) -> str:
    return listed(
        [
            *(f"{quantity(name)} at least {level}" for name, level in entry.at_least.items()),
            *(f"{quantity(name)} at most {level}" for name, level in entry.at_most.items()),
            *(f"{part(name)} {'working' if '.' in name else 'running'}" for name in entry.working),
        ]
    )
