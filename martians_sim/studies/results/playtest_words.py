"""What a log of playtests showed, in sentences and tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from martians_sim.estimates import Estimate
from martians_sim.studies.results.playtests import Cause, Forecast, Group, Playtests, Round
from martians_sim.words import Listing, counted, listed

_NEAR = 0.15
"""Within this of a rung, a group is said to be level with its crew."""
_FEW_LOSSES = 30
"""Fewer losses than this can show only a large difference."""
_MOST_GROUPS = 4
_SUSPECT = "That points to a rule that the table or the simulation has wrong."


def level_words(level: Estimate) -> str:
    """`1.4 (0.6 to 2.7)`. The interval is rounded outwards."""
    low, high = math.floor(round(10 * level.low, 6)), math.ceil(round(10 * level.high, 6))
    return f"{round(level.value, 1) + 0.0:.1f} ({low / 10:.1f} to {high / 10:.1f})"


def rate_words(rate: Estimate) -> str:
    """`41% (25% to 58%)`: a log is too short for decimals."""
    return f"{rate.value:.0%} ({math.floor(100 * rate.low)}% to {math.ceil(100 * rate.high)}%)"


def share_words(share: float | None) -> str:
    if not share:
        return "none"
    return "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def won_words(record: Group | Forecast) -> str:
    return f"{record.wins:,} of {record.games:,}" if record.games else "-"


@dataclass(frozen=True)
class LogWords:
    log: Playtests
    home: str
    """The label of the scenario's own table."""
    round_name: str
    has_every_skill: bool
    """With fewer crews, a log that fits none says little about the rules."""

    @property
    def answer(self) -> list[str]:
        return [
            *self._standing(),
            *self._fit(),
            *self._groups(),
            *self._losses(),
            *self._forecast(),
        ]

    @property
    def scale(self) -> str:
        first, *rest = self.log.ladder
        return listed([f"{first} is 0", *(f"{crew} {n}" for n, crew in enumerate(rest, 1))])

    @property
    def _suspect(self) -> str:
        return _SUSPECT if self.has_every_skill else "Leave out --crew to see if another crew fits."

    def _place(self, level: float) -> str:
        ladder, rung = self.log.ladder, round(level)
        if 0 <= rung < len(ladder) and abs(level - rung) <= _NEAR:
            return f"about level with {ladder[rung]}"
        if 0 < level < len(ladder) - 1:
            return f"between {ladder[int(level)]} and {ladder[int(level) + 1]}"
        return f"below {ladder[0]}" if level < 0 else f"above {ladder[-1]}"

    def _standing(self) -> Iterator[str]:
        pooled = self.log.pooled
        who = "your groups, taken together," if self.log.groups else "your group"
        yield (
            f"Winning {pooled.wins:,} of {counted(pooled.games, 'playtest')} puts {who} "
            f"{self._place(pooled.standing.value)}: at {level_words(pooled.standing)}, "
            f"where {self.scale}."
        )

    def _fit(self) -> Iterator[str]:
        pooled, ladder = self.log.pooled, self.log.ladder
        if odd := self.log.misfit:
            yield (
                "Warning: the log fits no crew, because its tables disagree. With "
                f"{odd.table}, {odd.group or 'you'} won {odd.wins:,} of {odd.games:,}, where the "
                f"other tables predict {rate_words(odd.expected)}. That points to a rule for one "
                "crew size or difficulty that the table or the simulation has wrong, unless other "
                "people played there. Do not rely on the predictions."
            )
        elif pooled.fit in ("above", "below"):
            more, crew = ("more", ladder[-1]) if pooled.fit == "above" else ("less", ladder[0])
            also = " Or you know a trick that it does not." * (more == "more")
            only = listed(pooled.fitting_crews, "or")
            yield (
                f"Warning: the log fits no crew{f' but {only}' if only else ''}. You win clearly "
                f"{more} often than {crew}. {self._suspect}{also * self.has_every_skill} The "
                "predictions go beyond the crews, and are a guess."
            )
        elif pooled.fit == "between":
            yield "The log fits no single crew, but it does fit a level between two of them."
        elif len(ladder) > 1 and set(ladder) <= set(pooled.fitting_crews):
            yield (
                f"The log fits every crew from {ladder[0]} to {ladder[-1]}: "
                "these games cannot tell them apart."
            )
        else:
            yield f"The log fits the {listed(pooled.fitting_crews, 'or')} crew."

    def _groups(self) -> Iterator[str]:
        if not self.log.groups:
            return
        groups = sorted(self.log.groups, key=lambda each: -each.standing.value)
        shown = groups if len(groups) <= _MOST_GROUPS else [groups[0], groups[-1]]
        each = [f"{group.name} is at {level_words(group.standing)}" for group in shown]
        if self.log.groups_differ:
            yield f"The groups clearly differ, so go by each one's own figures: {listed(each)}."
        else:
            yield f"The groups do not clearly differ: {listed(each)}."

    def _losses(self) -> Iterator[str]:
        causes, rounds, name = self.log.causes, self.log.rounds, self.round_name
        odd_causes = [each for each in causes if each.too_many]
        odd_rounds = [each for each in rounds if each.differs]
        if odd_causes:
            cases = "; ".join(f'"{each.name}" ended {_against(each)}' for each in odd_causes)
            usual = max(causes, key=lambda each: each.simulated or 0)
            instead = ""
            if usual.simulated and not usual.too_many:
                instead = (
                    f' Those most often end in "{usual.name}" ({share_words(usual.simulated)}).'
                )
            yield f"Warning: your losses have other causes: {cases}.{instead} {self._suspect}"
        if odd_rounds:
            odd = max(odd_rounds, key=lambda r: abs(r.losses / r.out_of - (r.simulated or 0)))
            yield (
                f"Warning: your losses come {odd.differs}. The end of {name} {odd.by} had seen "
                f"{_against(odd)}. {'' if odd_causes else self._suspect}"
            ).strip()
        alike = {"causes": causes[0].out_of} if causes and not odd_causes else {}
        alike |= {f"{name}s": rounds[0].out_of} if rounds and not odd_rounds else {}
        if alike:
            are_few = min(alike.values()) < _FEW_LOSSES
            yield (
                f"The {listed(alike)} of your losses do not clearly differ from the simulated ones"
                f"{', though so few would show only a large difference' * are_few}."
            )

    def _forecast(self) -> Iterator[str]:
        home = next(each for each in self.log.pooled.tables if each.table == self.home)
        if home.games_to_halve is None:
            halving = (
                "No number of playtests at these tables would halve that interval: play at that "
                "table, or give the crews more --games and --groups."
            )
        else:
            more = counted(home.games_to_halve, "more playtest")
            halving = f"About {more}, at the same mix of tables, would halve that interval."
        yield f"With {home.table}, expect to win {rate_words(home.win_rate)}. {halving}"

    def listings(self) -> Iterator[Listing]:
        log = self.log
        rows = [
            [t.table, won_words(t), t.win_rate.in_whole_percent(), _more(t.games_to_halve)]
            for t in log.pooled.tables
        ]
        note = (
            "Each prediction draws on all your games. Its 95% interval covers the simulation too."
        )
        yield Listing(["Table", "You won", "Predicted", "Games to halve it"], rows, 3, note)
        if log.groups:
            rows = [
                [
                    group.name,
                    listed(group.fitting_crews, "or") or "no crew",
                    won_words(group),
                    level_words(group.standing),
                    *(t.win_rate.in_whole_percent() for t in group.tables if t.table == self.home),
                ]
                for group in log.groups
            ]
            note = f"On this scale {self.scale}. The prediction is for {self.home}."
            yield Listing(["Group", "Fits", "Won", "Level", "Predicted"], rows, 3, note)
        if log.groups_differ:
            yield self._by_group()
        if log.causes:
            rows = [
                [c.name, f"{'! ' * c.too_many}{c.losses} of {c.out_of}", share_words(c.simulated)]
                for c in log.causes
            ]
            note = "Simulated: the losses of a crew at your level, at your tables."
            note += " ! Clearly more." * any(each.too_many for each in log.causes)
            yield Listing(["Cause", "Your losses", "Simulated"], rows, 2, note)

    def _by_group(self) -> Listing:
        groups = sorted(self.log.groups, key=lambda each: -each.games)[:_MOST_GROUPS]
        rows = [
            [tables[0].table, *(each.win_rate.in_whole_percent() for each in tables)]
            for tables in zip(*(group.tables for group in groups), strict=True)
        ]
        note = "Each group's predicted win rate, from its own games."
        note += " The smaller groups are in --json." * (len(groups) < len(self.log.groups))
        return Listing(["Table", *(each.name for each in groups)], rows, len(groups), note)


def _against(row: Cause | Round) -> str:
    return (
        f"{row.losses:,} of your {counted(row.out_of, 'loss', 'losses')}, against "
        f"{share_words(row.simulated)} of the simulated ones"
    )


def _more(games: int | None) -> str:
    return "out of reach" if games is None else f"{games:,} more"
