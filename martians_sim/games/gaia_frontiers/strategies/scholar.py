"""Which research track to climb."""

import math
from collections.abc import Callable, Mapping, Sequence

from martians_sim.games.gaia_frontiers.rules import names, research
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.moves import Research
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

Prospects = Callable[[Levels], float]
"""What some line of play would gain with those levels."""

COMPOUNDING = 0.4
"""What knowledge from a track is worth besides, as it buys more of the same sooner."""
REALISED = 0.5
"""The share of better prospects that comes true."""


def best_research(look: Outlook, prospects: Mapping[str, Sequence[Prospects]]) -> Option | None:
    """The first level of the climb that gains most for each level in it.

    `prospects` holds, for each track, those that it affects.
    """
    now: dict[Prospects, float] = {}
    dates = _dates(look)
    gains = {
        track: _climb(look, track, dates, prospects.get(track, ()), now) for track in names.TRACKS
    }
    track, cost = max(gains, key=gains.__getitem__), look.book.research_cost
    # Knowledge has no other use, until the final scoring draws near.
    gain = gains[track] - look.worth.cost(cost._replace(k=0))
    gain -= cost.k * look.worth.leftover * (look.round >= look.last - 1)
    return Option(gain, cost, Research(track)) if gain > 0 else None


def _dates(look: Outlook) -> list[int]:
    """The rounds in which the next levels could be paid for."""
    price, dates = look.book.research_cost.k, [look.round]
    for count in range(2, names.TOP_LEVEL + 1):
        short = count * price - max(price, look.player.k)
        date = look.round + max(0, math.ceil(short / max(0.1, look.worth.income.k)))
        if date > look.last:
            break
        dates.append(date)
    return dates


def _climb(
    look: Outlook,
    track: str,
    dates: list[int],
    prospects: Sequence[Prospects],
    now: dict[Prospects, float],
) -> float:
    book, player, worth = look.book, look.player, look.worth
    is_open = player.federations and not research.holder_of_top(look.state, track)
    levels = range(player.levels[track] + 1, names.TOP_LEVEL + bool(is_open))
    rows, best, total, before = book.tracks[track], -math.inf, 0.0, 0.0
    for count, (level, date) in enumerate(zip(levels, dates, strict=False), 1):
        total += worth.of(rows[level].gain, date) + look.tile_points(names.RESEARCH, date)
        more = rows[level].income.plus(rows[level - 1].income, -1)
        total += worth.stream(more, date) + COMPOUNDING * worth.stream(Goods(k=more.k), date)
        total += book.level_vp * (level > book.unscored_levels)
        better = 0.0
        for prospect in prospects:
            if prospect not in now:
                now[prospect] = prospect(player.levels)
            better += prospect(player.levels | {track: level}) - now[prospect]
        # A level that comes later helps in fewer rounds.
        share = (look.last - date + 1) / (look.last - look.round + 1)
        total += REALISED * share * (better - before)
        best, before = max(best, total / count), better
    return best
