"""The trails between which a player would choose: those that no other beats in every way."""

from collections import Counter, defaultdict, deque
from typing import NamedTuple

from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.effects import SetTo
from martians_sim.games.first_martians.visible_map import Seen

_PRICE, _ROUGH = "pawn icons", "rough ground"
_WORSE_IF_MORE = {"wound", "wound_all", "stress", *quantities.TRACKS}
_WORSE_IF_MORE |= {f"extra_{name}" for name in hub.DICE}
_HARMFUL_VERBS = ("break", "block", "shut_down_oxygen", "shut_down_energy")


class Trail(NamedTuple):
    spaces: tuple[int, ...]
    """From the HUB out, with its end."""
    tolls: Counter[str]
    """Its pawn icons, its rough tiles, and how much it has of each effect on passing."""
    perk: str
    """The first effect on it that a player might want, such as healing or a counter's change."""

    def beats(self, other: "Trail") -> bool:
        """Or equals it. A way round for a perk is compared only with others for that perk."""
        return self.perk == other.perk and self.tolls <= other.tolls

    def on_to(self, number: int, seen: Seen) -> "Trail":
        tolls, perk = self.tolls + Counter({_PRICE: seen.icons}), self.perk
        if tile := seen.terrain:
            tolls[_ROUGH] += tile.rough
            for name, what in tile.passing.in_order():
                kind, amount = (what > 0, abs(what)) if isinstance(what, int) else (what, 1)
                tolls[effect := f"{name} {kind}"] += amount
                perk = perk or effect * (not _is_harm(name, what))
        return Trail((*self.spaces, number), tolls, perk)


def _is_harm(name: str, what: int | str | SetTo) -> bool:
    if isinstance(what, int):
        is_known = name in _WORSE_IF_MORE or name in quantities.NAMES
        return is_known and (what > 0) == (name in _WORSE_IF_MORE)
    return name in _HARMFUL_VERBS or (name, what) == ("draw", "adventure")


def sensible_trails(spaces: list[Seen], exits: list[list[int]]) -> dict[int, list[Trail]]:
    """By each space that can be reached: the least harmful first, and then the cheapest.

    `exits` has the spaces to which a trail can go on from each.
    """
    found: dict[int, list[Trail]] = defaultdict(list)
    at_the_hub = Trail((), Counter(), "")
    waiting = deque(at_the_hub.on_to(n, s) for n, s in enumerate(spaces) if s.space.ring == 0)
    while waiting:  # breadth first, so that the shortest of equal trails is kept
        trail = waiting.popleft()
        end = trail.spaces[-1]
        if any(each.beats(trail) for each in found[end]):
            continue
        found[end] = [*(each for each in found[end] if not trail.beats(each)), trail]
        if spaces[end].is_explored and len(trail.spaces) <= limits.TRAIL:
            waiting += (trail.on_to(n, spaces[n]) for n in exits[end] if n not in trail.spaces)

    def rank(trail: Trail) -> tuple[int, int]:
        price = trail.tolls[_PRICE]
        return trail.tolls.total() - price - trail.tolls[_ROUGH], price

    return {end: sorted(trails, key=rank) for end, trails in found.items()}
