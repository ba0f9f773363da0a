"""Which research track to climb."""

import math
from collections.abc import Callable, Mapping, Sequence

from martians_sim.games.gaia_frontiers.rules import names, research
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.moves import Research
from martians_sim.games.gaia_frontiers.strategies.outlook import Levels, Option, Outlook

Prospects = Callable[[Levels], float]
"""What some line of play would gain with those levels."""

COMPOUNDING = 0.5
"""What knowledge from a track is worth besides, as it buys more of the same sooner."""
REALISED = 0.4
"""The share of better prospects that comes true."""


class Scholar:
    def __init__(self, look: Outlook, prospects: Mapping[str, Sequence[Prospects]]) -> None:
        """`prospects` holds, for each track, those that it affects."""
        self._look, self._prospects = look, prospects
        self._known: dict[tuple[Prospects, tuple[int, ...]], float] = {}
        self._dates = self._paydays()

    def options(self) -> list[Option]:
        """The first level of the climb that gains most for each level in it, if any gains."""
        look = self._look
        gains = {track: self._climb(track) for track in names.TRACKS}
        track, cost = max(gains, key=gains.__getitem__), look.book.research_cost
        # Knowledge has no other use, until the final scoring draws near.
        gain = gains[track] - look.worth.cost(cost._replace(k=0))
        gain -= cost.k * look.worth.leftover * (look.round >= look.last - 1)
        return [Option(gain, cost, Research(track))] if gain > 0 else []

    def _paydays(self) -> list[int]:
        """The rounds in which the next levels could be paid for."""
        look = self._look
        price, dates = look.book.research_cost.k, [look.round]
        for count in range(2, names.TOP_LEVEL + 1):
            short = count * price - max(price, look.player.k)
            date = look.round + max(0, math.ceil(short / max(0.1, look.worth.income.k)))
            if date > look.last:
                break
            dates.append(date)
        return dates

    def _climb(self, track: str) -> float:
        look = self._look
        book, player, worth = look.book, look.player, look.worth
        is_open = player.federations and not research.holder_of_top(look.state, track)
        levels = range(player.levels[track] + 1, names.TOP_LEVEL + bool(is_open))
        rows, best, total = book.tracks[track], -math.inf, 0.0
        for count, (level, date) in enumerate(zip(levels, self._dates, strict=False), 1):
            total += worth.of(rows[level].gain, date) + look.tile_points(names.RESEARCH, date)
            total += book.level_vp * (level > book.unscored_levels)
            if rows[level].income != rows[level - 1].income:
                more = rows[level].income.plus(rows[level - 1].income, -1)
                total += worth.stream(more, date) + COMPOUNDING * worth.stream(
                    Goods(k=more.k), date
                )
            # A level that comes later helps in fewer rounds.
            share = (look.last - date + 1) / (look.last - look.round + 1)
            total += REALISED * share * self._improvement(track, level)
            best = max(best, total / count)
        return best

    def _improvement(self, track: str, level: int) -> float:
        """In prospects, from the level below."""
        if not (prospects := self._prospects.get(track)):
            return 0
        new, old = (self._look.player.levels | {track: each} for each in (level, level - 1))
        new_means, old_means = self._means(new), self._means(old)
        if new_means == old_means:
            return 0
        known = self._known
        for each in prospects:
            for levels, means in ((new, new_means), (old, old_means)):
                if (each, means) not in known:
                    known[each, means] = each(levels)
        return sum(known[each, new_means] - known[each, old_means] for each in prospects)

    def _means(self, levels: Levels) -> tuple[int, ...]:
        """All that prospects depend on. Many levels change none of it."""
        book, navigation = self._look.book, levels[names.NAVIGATION]
        return (
            book.step_cost[levels[names.TERRAFORMING]],
            book.reach[navigation],
            book.ship_range[navigation],
            book.trade_ships[levels[names.ECONOMY]],
            levels[names.DIPLOMACY],
        )
