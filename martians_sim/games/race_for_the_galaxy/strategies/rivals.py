"""Reading the rivals from what lies open: which phases they will pick, and what they gain."""

from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Rival


class ByPhase(NamedTuple):
    explore: float
    develop: float
    settle: float
    consume: float
    produce: float


def read_rivals(me: Empire, card: float) -> tuple[ByPhase, ByPhase]:
    """The chance that some rival picks each phase, and a rival's mean gain from it in VP."""
    unpicked, gains = [1.0] * 5, [0.0] * 5
    for rival in me.rivals:
        wishes, own = _read(rival, card)
        total = sum(wishes)
        unpicked = [left * (1 - wish / total) for left, wish in zip(unpicked, wishes, strict=True)]
        gains = [gain + more / len(me.rivals) for gain, more in zip(gains, own, strict=True)]
    return ByPhase(*[1 - left for left in unpicked]), ByPhase(*gains)


def _read(rival: Rival, card: float) -> tuple[ByPhase, ByPhase]:
    tableau, goods = rival.tableau, len(rival.goods)
    powers = tableau.powers
    means = min(rival.hand, 6) / 6
    army = min(max(powers["settle.military"], 0), 4) / 4 * min(rival.hand, 3) / 3
    empty = sum(world not in rival.goods for world in tableau.production)
    eaten = min(goods, 2 * len(tableau.consumers))
    wishes = ByPhase(
        explore=0.1 + (1 - means) * (0.3 if goods else 1.2),
        develop=means,
        settle=means * 0.8 + army * 0.5,
        consume=min(goods, 1) * (1.8 - 1.4 * means) + eaten * 0.3,
        produce=0 if goods else 0.3 * empty + 0.15 * bool(tableau.windfalls),
    )
    gains = ByPhase(
        explore=card * (1 + powers["explore.keep"]),
        develop=2 * means + card * (powers["develop.draw"] + powers["develop.draw_after"] * means),
        settle=2 * max(means, army) + card * powers["settle.draw_after"] * means,
        consume=eaten * 0.6 + card * powers["consume.draw"],
        produce=empty * 1.2 + card * powers["produce.draw"],
    )
    return wishes, gains
