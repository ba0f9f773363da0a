"""Reading the rivals from what lies open: which phases they will pick, and what they gain."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Rival

ByPhase = Sequence[float]
"""Explore, Develop, Settle, Consume and Produce."""


def read_rivals(me: Empire, card: float) -> tuple[ByPhase, ByPhase]:
    """The chance that some rival picks each phase, and a rival's mean gain from it in VP."""
    chances, gains, rivals = [0.0] * 5, [0.0] * 5, len(me.rivals)
    for rival in me.rivals:
        wishes, own = _read(rival, card)
        total = sum(wishes)
        for phase in range(5):
            chances[phase] += (1 - chances[phase]) * wishes[phase] / total
            gains[phase] += own[phase] / rivals
    return chances, gains


def _read(rival: Rival, card: float) -> tuple[ByPhase, ByPhase]:
    """How much a rival wants each phase, and would gain from it."""
    tableau, goods = rival.tableau, len(rival.goods)
    powers = tableau.powers
    means = min(rival.hand / 6, 1)
    army = min(max(powers["settle.military"], 0), rival.hand, 4) / 4
    empty = len(set(tableau.production).difference(rival.goods))
    eaten = min(goods, 2 * len(tableau.consumers))
    wishes = (
        0.1 + (1 - means) * (0.3 if goods else 1.2),
        means,
        means * 0.8 + army * 0.5,
        1.8 - 1.4 * means + eaten * 0.3 if goods else 0,
        0 if goods else 0.3 * empty + 0.15 * bool(tableau.windfalls),
    )
    gains = (
        card * (1 + powers["explore.keep"]),
        2 * means + card * (powers["develop.draw"] + powers["develop.draw_after"] * means),
        2 * max(means, army) + card * powers["settle.draw_after"] * means,
        eaten * 0.6 + card * powers["consume.draw"],
        empty * 1.2 + card * powers["produce.draw"],
    )
    return wishes, gains
