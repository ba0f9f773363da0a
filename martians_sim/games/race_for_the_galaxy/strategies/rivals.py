"""Predicts, from public information, which phases the opponents will pick and what they gain."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.view import Empire, Rival

ByPhase = Sequence[float]
"""A number for each of Explore, Develop, Settle, Consume and Produce."""


def read_rivals(me: Empire, card: float) -> tuple[ByPhase, ByPhase]:
    """The chance that some rival picks each phase, and a rival's mean gain from it in VP."""
    chances, gains, rivals = [0.0] * 5, [0.0] * 5, len(me.rivals)
    for rival in me.rivals:
        odds, own = _read(rival, card)
        total = sum(odds)
        for phase in range(5):
            chances[phase] += (1 - chances[phase]) * odds[phase] / total
            gains[phase] += own[phase] / rivals
    return chances, gains


def _read(rival: Rival, card: float) -> tuple[ByPhase, ByPhase]:
    """The relative odds that an opponent picks each phase, and its gain in VP from each."""
    tableau, goods = rival.tableau, len(rival.goods)
    powers = tableau.powers
    funds = min(rival.hand / 6, 1)
    army = min(max(powers["settle.military"], 0), rival.hand, 4) / 4
    empty = len(set(tableau.production).difference(rival.goods))
    consumed = min(goods, 2 * len(tableau.consumers))
    odds = (
        0.1 + (1 - funds) * (0.3 if goods else 1.2),
        funds,
        funds * 0.8 + army * 0.5,
        1.8 - 1.4 * funds + consumed * 0.3 if goods else 0,
        0 if goods else 0.3 * empty + 0.15 * bool(tableau.windfalls),
    )
    gains = (
        card * (1 + powers["explore.keep"]),
        2 * funds + card * (powers["develop.draw"] + powers["develop.draw_after"] * funds),
        2 * max(funds, army) + card * powers["settle.draw_after"] * funds,
        consumed * 0.6 + card * powers["consume.draw"],
        empty * 1.2 + card * powers["produce.draw"],
    )
    return odds, gains
