"""The analysis behind `rate --log`, from the logged games and the crews' simulated games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from martians_sim.estimates import Z95, exceeds_chi_squared
from martians_sim.files.sheets.playtests import Playtest, Table
from martians_sim.studies.endings import Played
from martians_sim.studies.ladder import Ladder, LevelFit
from martians_sim.studies.losses import Losses
from martians_sim.studies.results.playtests import Forecast, Group, Misfit, Playtests
from martians_sim.studies.z_scores import FALSE_ALARM_RATE, Rates, critical_z, z_score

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

    def analyse(self, log: Sequence[Playtest], outcomes: Mapping[str, str]) -> Playtests:
        """`outcomes` gives the outcome that each detailed cause belongs to."""
        by_group: dict[str, list[Playtest]] = {}
        for game in log:
            by_group.setdefault(game.group or _NO_GROUP, []).append(game)
        pooled, several = self._level_fit(log), len(by_group) > 1
        level_fits = {
            name: self._level_fit(games) if several else pooled for name, games in by_group.items()
        }
        whole, misfit = self._group("", pooled), self._misfit(level_fits)
        groups = [self._group(name, each) for name, each in level_fits.items() if several]
        if misfit:
            whole = _uneven(whole)
            groups = [_uneven(each) if each.name == misfit.group else each for each in groups]
        # A chi-squared test of whether one level fits all groups. Fitting that level takes one
        # degree of freedom.
        squares = np.square([each.z_scores for each in level_fits.values()]).sum(axis=0).min()
        losses = self._losses(pooled, [*level_fits.values()])
        lost = [(self._numbers[game.table], game) for game in log if not game.won]
        return Playtests(
            ladder=self._skills,
            pooled=whole,
            groups=groups,
            groups_differ=exceeds_chi_squared(
                float(squares), len(level_fits) - 1, FALSE_ALARM_RATE
            ),
            misfit=misfit,
            causes=losses.causes([(t, game.cause) for t, game in lost if game.cause], outcomes),
            rounds=losses.rounds([(t, game.last_round) for t, game in lost if game.last_round]),
        )

    def _level_fit(self, log: Sequence[Playtest]) -> LevelFit:
        tables = np.array([self._numbers[game.table] for game in log])
        won, size = np.array([game.won for game in log]), len(self._tables)
        games, wins = (np.bincount(each, minlength=size) for each in (tables, tables[won]))
        return LevelFit(self._ladder, games, wins)

    def _group(self, name: str, level_fit: LevelFit) -> Group:
        games, wins, standing = level_fit.games, level_fit.wins, level_fit.standing
        z_scores = z_score(games, wins.sum(), self._every_crew)
        fitting = [crew for crew, z in zip(self._crews, z_scores, strict=True) if abs(z) <= Z95]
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
                win_rate=level_fit.win_rate(number),
                games_to_halve=level_fit.games_to_halve(number),
            )
            for number, ((difficulty, seats), label) in enumerate(self._tables.items())
        ]
        return Group(name, int(games.sum()), int(wins.sum()), standing, fit, fitting, tables)

    def _misfit(self, level_fits: Mapping[str, LevelFit]) -> Misfit | None:
        """The table that fits worst, if no single level explains all of a group's tables.

        Each group has its own level. Otherwise a strong group that plays only on hard would be
        flagged.
        """
        z_scores = np.array([each.table_z_scores for each in level_fits.values()])
        freedom = sum(int(np.count_nonzero(each.games)) - 1 for each in level_fits.values())
        # A group with one table can be at any level, and says nothing here.
        z_scores[[np.count_nonzero(each.games) < 2 for each in level_fits.values()]] = 0
        if not exceeds_chi_squared(float(np.square(z_scores).sum()), freedom, FALSE_ALARM_RATE):
            return None
        group, table = divmod(int(np.abs(z_scores).argmax()), len(self._tables))
        name, level_fit = list(level_fits.items())[group]
        # Predict from the other tables only, since this one biases the estimate towards itself.
        others = np.arange(len(self._tables)) != table
        rest = LevelFit(self._ladder, level_fit.games * others, level_fit.wins * others)
        return Misfit(
            group=name if len(level_fits) > 1 else None,
            table=list(self._tables.values())[table],
            games=int(level_fit.games[table]),
            wins=int(level_fit.wins[table]),
            expected=rest.win_rate(table),
        )

    def _losses(self, pooled: LevelFit, groups: Sequence[LevelFit]) -> Losses:
        # Use a wider interval than 95%, or each time that one missed could raise a false alarm.
        plausible = np.any(
            [each.plausible(critical_z(FALSE_ALARM_RATE / 4)) for each in groups], axis=0
        )
        levels = self._ladder.levels[plausible]
        rungs = levels[levels == levels.round()]
        some = [pooled.standing.value, *levels[::_EVERY_NTH_LEVEL], levels[-1], *rungs]
        return Losses([self._crews[name] for name in self._skills], np.array(some))


def _uneven(group: Group) -> Group:
    return replace(group, fit="uneven", fitting_crews=[])
