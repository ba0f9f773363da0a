"""Chooses which research track to advance on."""

import math
from collections.abc import Callable, Mapping, Sequence

from martians_sim.games.gaia_frontiers.rules import names, research
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.moves import Research
from martians_sim.games.gaia_frontiers.strategies.turn_view import Levels, Option, TurnView

Prospects = Callable[[Levels], float]
"""Estimates the gain from mines, colonies or trade at the given research levels."""


class Researcher:
    def __init__(self, view: TurnView, prospects: Mapping[str, Sequence[Prospects]]) -> None:
        """`prospects` maps each track to the estimates that its level affects."""
        self._view, self._prospects = view, prospects
        self._cache: dict[tuple[Prospects, tuple[int, ...]], float] = {}
        self._rounds = self._affordable_rounds()

    def options(self) -> list[Option]:
        """The next level of the track with the best gain per level, if that gain is positive."""
        view = self._view
        gains = {track: self._gain_per_level(track) for track in names.TRACKS}
        track, cost = max(gains, key=gains.__getitem__), view.book.research_cost
        # Knowledge is treated as free until the last two rounds, as it has no other use.
        gain = gains[track] - view.worth.cost(cost._replace(k=0))
        gain -= cost.k * view.worth.leftover * (view.round >= view.last - 1)
        return [Option(gain, cost, Research(track))] if gain > 0 else []

    def _affordable_rounds(self) -> list[int]:
        """The rounds in which the next levels could be paid for."""
        view = self._view
        price, rounds = view.book.research_cost.k, [view.round]
        for count in range(2, names.TOP_LEVEL + 1):
            short = count * price - max(price, view.player.k)
            round_ = view.round + max(0, math.ceil(short / max(0.1, view.worth.income.k)))
            if round_ > view.last:
                break
            rounds.append(round_)
        return rounds

    def _gain_per_level(self, track: str) -> float:
        view = self._view
        book, player, worth = view.book, view.player, view.worth
        is_open = player.federations and not research.holder_of_top(view.state, track)
        levels = range(player.levels[track] + 1, names.TOP_LEVEL + bool(is_open))
        rows, best, total = book.tracks[track], -math.inf, 0.0
        for count, (level, round_) in enumerate(zip(levels, self._rounds, strict=False), 1):
            total += worth.of(rows[level].gain, round_) + view.tile_points(names.RESEARCH, round_)
            total += book.level_vp * (level > book.unscored_levels)
            if rows[level].income != rows[level - 1].income:
                more = rows[level].income.plus(rows[level - 1].income, -1)
                bonus = view.weights.compounding * worth.of_income(Goods(k=more.k), round_)
                total += worth.of_income(more, round_) + bonus
            # A level that comes later helps in fewer rounds.
            share = (view.last - round_ + 1) / (view.last - view.round + 1)
            total += view.weights.realised * share * self._improvement(track, level)
            best = max(best, total / count)
        return best

    def _improvement(self, track: str, level: int) -> float:
        """How much the prospects at this level exceed those at the level below."""
        if not (prospects := self._prospects.get(track)):
            return 0
        new, old = (self._view.player.levels | {track: each} for each in (level, level - 1))
        new_key, old_key = self._cache_key(new), self._cache_key(old)
        if new_key == old_key:
            return 0
        cache = self._cache
        for each in prospects:
            for levels, key in ((new, new_key), (old, old_key)):
                if (each, key) not in cache:
                    cache[each, key] = each(levels)
        return sum(cache[each, new_key] - cache[each, old_key] for each in prospects)

    def _cache_key(self, levels: Levels) -> tuple[int, ...]:
        """The values that prospects depend on. Many levels leave them all unchanged."""
        book, navigation = self._view.book, levels[names.NAVIGATION]
        return (
            book.step_cost[levels[names.TERRAFORMING]],
            book.reach[navigation],
            book.ship_range[navigation],
            book.trade_ships[levels[names.ECONOMY]],
            levels[names.DIPLOMACY],
        )
