"""The final score (RG-19, RG-20, RG-27), of a simulated game and of a recorded one alike."""

from collections.abc import Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.scoresheet import Line, Score
from martians_sim.words import counted

CHIPS_PER_VP = 3


def variable_vp(scorer: Card, tableau: Tableau, chips: int) -> int:
    """What a card scores for the cards of a tableau and for its owner's chips."""
    points = scorer.points
    vp = sum([points[card.name] for card in tableau.cards])
    if scorer.design.scores_chips:
        vp += chips // CHIPS_PER_VP
    if scorer.design.scores_military:
        vp += tableau.powers["settle.military"]
    return vp


def score(
    name: str,
    tableau: Tableau,
    chips: int,
    hand: int,
    goods: int,
    itemised: Sequence[Card] | None = None,
) -> Score:
    """A player's score. Each `itemised` card gets a line; by default all variable VP share one."""
    printed = sum(card.design.vp for card in tableau.cards)
    lines = [
        Line("printed VP", printed, "RG-19", counted(len(tableau.cards), "card")),
        Line("chips", chips, "RG-19"),
    ]
    if itemised is None:
        variable = sum(variable_vp(scorer, tableau, chips) for scorer in tableau.scorers)
        lines.append(Line("variable VP", variable, "RG-27"))
    else:
        lines += [_line(scorer, tableau, chips) for scorer in itemised]
    return Score(name, lines, {"hand cards plus goods": hand + goods})


def _line(scorer: Card, tableau: Tableau, chips: int) -> Line:
    copies = sum(card.name == scorer.name for card in tableau.cards)
    if not copies:
        return Line(scorer.name, 0, "RG-27", "not in this tableau")
    parts = [f"{card.name} {vp}" for card in tableau.cards if (vp := scorer.points[card.name])]
    if scorer.design.scores_chips:
        parts.append(f"chips {chips // CHIPS_PER_VP}")
    if scorer.design.scores_military:
        parts.append(f"military {tableau.powers['settle.military']}")
    detail = ", ".join(parts) + (f"; {copies} times" if copies > 1 else "")
    return Line(scorer.name, copies * variable_vp(scorer, tableau, chips), "RG-27", detail)
