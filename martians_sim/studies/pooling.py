"""From a log's games and the crews' games to all that `rate --log` says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from martians_sim.estimates import Z95, is_scattered
from martians_sim.files.sheets.playtests import Playtest, Table
from martians_sim.studies.endings import Played
from martians_sim.studies.ladder import Ladder, Placing
from martians_sim.studies.losses import Losses
from martians_sim.studies.results.playtests import Forecast, Group, Misfit, Playtests
from martians_sim.studies.surprise import ALARM, Rates, one_sided, surprise

_NO_GROUP = "(no group)"
_EVERY_NTH_LEVEL = 10
"""Causes change slowly from level to level, so a few levels stand for all."""


class Pool:
    """`crews` holds each crew's games at each of the labelled `tables`. `skills` are the rungs."""

    def __init__(
        self,
        tables: Mapping[Table, str],
        crews: Mapping[str, Sequence[Played]],
        skills: Sequence[str],
    ) -> None:
        self._tables, self._crews, self._skills = tables, crews, list(skills)
        self._numbers = {table: number for number, table in enumerate(tables)}
        self._every_crew = self._rates(list(crews))
        self._ladder = Ladder(self._rates(skills))

    def _rates(self, crews: Sequence[str]) -> Rates:
        rows = [[(p.wins, p.games, p.design_effect) for p in self._crews[crew]] for crew in crews]
        return Rates.of(*np.moveaxis(np.array(rows), 2, 0))

    def judge(self, log: Sequence[Playtest], outcomes: Mapping[str, str]) -> Playtests:
        """`outcomes` gives the outcome that each detailed cause belongs to."""
        by_group: dict[str, list[Playtest]] = {}
        for game in log:
            by_group.setdefault(game.group or _NO_GROUP, []).append(game)
        pooled, several = self._placing(log), len(by_group) > 1
        placings = {
            name: self._placing(games) if several else pooled for name, games in by_group.items()
        }
        whole, misfit = self._group("", pooled), self._misfit(placings)
        groups = [self._group(name, each) for name, each in placings.items() if several]
        if misfit:
            whole = _uneven(whole)
            groups = [_uneven(each) if each.name == misfit.group else each for each in groups]
        # Were the groups alike, some one level would surprise none of them. Finding it uses up one.
        squares = np.square([each.surprises for each in placings.values()]).sum(axis=0).min()
        losses = self._losses(pooled, [*placings.values()])
        lost = [(self._numbers[game.table], game) for game in log if not game.won]
        return Playtests(
            ladder=self._skills,
            pooled=whole,
            groups=groups,
            groups_differ=is_scattered(float(squares), len(placings) - 1, ALARM),
            misfit=misfit,
            causes=losses.causes([(t, game.cause) for t, game in lost if game.cause], outcomes),
            rounds=losses.rounds([(t, game.last_round) for t, game in lost if game.last_round]),
        )

    def _placing(self, log: Sequence[Playtest]) -> Placing:
        tables = np.array([self._numbers[game.table] for game in log])
        won, size = np.array([game.won for game in log]), len(self._tables)
        games, wins = (np.bincount(each, minlength=size) for each in (tables, tables[won]))
        return Placing(self._ladder, games, wins)

    def _group(self, name: str, placing: Placing) -> Group:
        games, wins, standing = placing.games, placing.wins, placing.standing
        surprises = surprise(games, wins.sum(), self._every_crew)
        fitting = [crew for crew, z in zip(self._crews, surprises, strict=True) if abs(z) <= Z95]
        if standing.high < 0 or standing.low > len(self._skills) - 1:
            fit = "below" if standing.high < 0 else "above"
        else:
            fit = "crew" if set(fitting) & set(self._skills) else "between"
        tables = [
            Forecast(
                difficulty=difficulty,
                seats=seats,
                table=label,
                games=int(games[number]),
                wins=int(wins[number]),
                win_rate=placing.win_rate(number),
                games_to_halve=placing.games_to_halve(number),
            )
            for number, ((difficulty, seats), label) in enumerate(self._tables.items())
        ]
        return Group(name, int(games.sum()), int(wins.sum()), standing, fit, fitting, tables)

    def _misfit(self, placings: Mapping[str, Placing]) -> Misfit | None:
        """The oddest table, if no level explains all of a group's tables at once.

        Each group has its own level, or a strong one that plays only on hard would set this off.
        """
        surprises = np.array([each.table_surprises for each in placings.values()])
        freedom = sum(int(np.count_nonzero(each.games)) - 1 for each in placings.values())
        # A group with one table can be at any level, and says nothing here.
        surprises[[np.count_nonzero(each.games) < 2 for each in placings.values()]] = 0
        if not is_scattered(float(np.square(surprises).sum()), freedom, ALARM):
            return None
        group, table = divmod(int(np.abs(surprises).argmax()), len(self._tables))
        name, placing = list(placings.items())[group]
        # What the other tables predict, since this one has pulled the estimate towards itself.
        others = np.arange(len(self._tables)) != table
        rest = Placing(self._ladder, placing.games * others, placing.wins * others)
        return Misfit(
            group=name if len(placings) > 1 else None,
            table=list(self._tables.values())[table],
            games=int(placing.games[table]),
            wins=int(placing.wins[table]),
            expected=rest.win_rate(table),
        )

    def _losses(self, pooled: Placing, groups: Sequence[Placing]) -> Losses:
        # Wider than the 95% interval, or each of its misses could raise a false alarm here.
        open_to_any = np.any([each.plausible(one_sided(ALARM / 4)) for each in groups], axis=0)
        levels = self._ladder.levels[open_to_any]
        rungs = levels[levels == levels.round()]
        some = [pooled.standing.value, *levels[::_EVERY_NTH_LEVEL], levels[-1], *rungs]
        return Losses([self._crews[name] for name in self._skills], np.array(some))


def _uneven(group: Group) -> Group:
    return replace(group, fit="uneven", fitting_crews=[])
