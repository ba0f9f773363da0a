"""What `learn` found."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Self, get_type_hints

from pydantic_core import to_jsonable_python

from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.crew_file import is_playbook
from martians_sim.files.output import check_output, writing_output
from martians_sim.games.learning import Ability
from martians_sim.games.protocol import GroupRange
from martians_sim.phrases import Either
from martians_sim.studies.results.study import Conditions, Json, Study, groups_json, parsed
from martians_sim.studies.routine import USUAL, Stretch
from martians_sim.studies.tension import COPIES, Tension
from martians_sim.studies.trails import TrailUse, trail_listing, trail_sentences
from martians_sim.words import Listing, capitalised, counted, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_LARGE_EFFECT = 0.06  # an idle action that may be worth this much gets a warning
_NEARLY_ALL = 0.9
_MOST_UPGRADES = 4
_NOT_SAVED = ("conditions", "wording", "playbook")


@dataclass(frozen=True)
class ActionValue:
    """What one action or response is worth."""

    deed: Ability
    without: Estimate
    """The win rate of a crew that must do without it, and has adapted."""
    change: Estimate
    usual_change: Estimate
    """The change in the standard crew's win rate without it. That crew does not adapt."""
    verdict: str


@dataclass(frozen=True)
class RouteValue:
    name: str
    win_rate: Estimate
    """The share of all games that the crew wins by it."""
    standard: Estimate
    alone: Estimate
    """The win rate of a crew that has no other route, and has learned this one."""


@dataclass(frozen=True)
class UpgradeValue:
    name: str
    installed: Estimate
    """The share of all games in which the crew comes to have it."""
    standard: Estimate
    worth: Estimate
    """The win rate that is lost without it: its `ActionValue.change`, the other way round."""


@dataclass(frozen=True, eq=False)
class Lesson(Study):
    """How a crew that has worked the mission out wins it."""

    win_rate: Estimate
    standard: Estimate
    lead: Estimate
    """Its win rate less the standard crew's, on the same games."""
    with_all: Estimate
    """The win rate with every action, after as much extra practice as the crews without one."""
    actions: list[ActionValue]
    routine: list[Stretch]
    differences: list[str]
    """The largest differences from the standard crew, among the actions that are not idle."""
    tension: Tension
    playbook: str = field(repr=False)
    """The text that `write` saves: that of the best group."""
    routes: list[RouteValue] = field(default_factory=list)
    groups: GroupRange | None = None
    jobs: list[str] = field(default_factory=list)
    """What it usually does and when, among the actions that are not idle."""
    upgrades: list[UpgradeValue] = field(default_factory=list)
    """The one that is worth most comes first."""
    trails: list[TrailUse] = field(default_factory=list)
    tag = "learn"
    question = "How is it won?"

    @property
    def has_one_line(self) -> bool:
        """Whether one fixed way of playing wins nearly every game."""
        return self.win_rate.low >= _NEARLY_ALL

    @property
    def answer(self) -> list[str]:
        crew = self.scenario.simulator.crew_words(self.conditions.crew)
        lines = [
            self._how(),
            f"The {crew} wins {self.win_rate.as_percent()}, and the standard crew "
            f"{self.standard.as_percent()}.",
        ]
        if not self.lead.excludes_zero:
            lines.append("It found no way of playing that clearly beats the standard crew's.")
        elif self.differences:
            lines.append(f"Where it differs most: {'; '.join(self.differences)}.")
        else:
            lines.append(
                "It does much the same things, and differs only in when it judges them worth it."
            )
        if self.routes:
            ways = listed(f'by "{each.name}" {each.alone.as_percent()}' for each in self.routes)
            lines.append(f"A crew that keeps to one route wins {ways}.")
        lines += [*trail_sentences(self.trails), *self._verdicts(), *self._upgrades()]
        return [*lines, self._line_of_play(), *self.tension.sentences]

    def _upgrades(self) -> Iterator[str]:
        clear = [each for each in self.upgrades if each.worth.excludes_zero]
        for each in clear[:_MOST_UPGRADES]:
            yield f'The upgrade "{each.name}" is worth {self.metric.change_words(each.worth)}.'
        if others := [f'"{each.name}"' for each in self.upgrades if each not in clear]:
            noun = "upgrades" if others[1:] else "upgrade"
            yield f"No clear worth was found for the {noun} {listed(others)}."

    def _how(self) -> str:
        if not self.win_rate.value:
            return "No way to win was found."
        if self.jobs:
            return f"The way to win: {'; '.join(self.jobs)}."
        return "No one job decides it: the crew deals with whatever comes."

    def _verdicts(self) -> Iterator[str]:
        leads = {
            "needed": "It can hardly be won without",
            "helps": "It is clearly harder without",
            "trap": "A trap, which a crew does better to leave alone:",
        }
        for verdict, lead in leads.items():
            if names := [each.deed for each in self.actions if each.verdict == verdict]:
                yield f"{lead} {listed(names, 'or' if verdict != 'trap' else 'and')}."

        if unsure := [
            e for e in self.actions if e.verdict == "idle" and e.change.low < -_LARGE_EFFECT
        ]:
            yield (
                f"This study cannot show whether {counted(len(unsure), 'action')} marked idle "
                "really make no difference." + Either(" Play more --games or --groups.")
            )

    def _line_of_play(self) -> str:
        if self.has_one_line:
            return "One line of play wins nearly every game: a group that finds it has solved it."
        if self.win_rate.high >= _NEARLY_ALL:
            return "One line of play may win nearly every game. It is too close to call."
        return "No line of play that it found wins nearly every game."

    def listings(self, *, full: bool) -> list[Listing]:
        name, metric = self.scenario.simulator.round_name, self.metric
        uses = (each for stretch in self.routine for each in stretch.uses.values())
        margins = sorted(each.margin for each in uses if each.value >= USUAL) or [0]
        routine = Listing(
            (capitalised(name), "What it does, and how often", "Against the standard crew"),
            [(each.label, each.doing, each.differing) for each in self.routine],
            0,
            f"Jobs in a {name} of the games still in play, at 95% each within "
            f"{margins[-1]:.2f}, and half within {margins[len(margins) // 2]:.2f}.",
        )
        actions = Listing(
            ("Action", "Verdict", "Wins without it", "Change, in points"),
            [
                (
                    capitalised(str(e.deed)),
                    e.verdict,
                    e.without.as_percent(),
                    metric.change_words(e.change, unit=False),
                )
                for e in self.actions
            ],
            2,
            "A crew that loses something it used has practised without it. The changes are from "
            f"{self.with_all.as_percent()}, for as much practice with every action, and their "
            "intervals all hold at once, 95 times in 100. A trap is what this crew or the standard "
            "one does better without.",
        )
        check = Listing(
            ("Chance of winning", "Games", "Reckoned", "Really won"),
            self.tension.check_rows(),
            3,
            f"A check. Of {COPIES} copies played on with fresh luck, half chose the row and half "
            "gave the reckoning. The last column is how the games themselves ended.",
        )
        routes = Listing(
            ("Route", "This crew wins by it", "The standard crew", "As the only route"),
            [
                (e.name, *(rate.as_percent() for rate in (e.win_rate, e.standard, e.alone)))
                for e in self.routes
            ],
            3,
            "Shares of all games. For the last column, the other routes do not win.",
        )
        upgrades = Listing(
            ("Upgrade", "This crew has it", "The standard crew", "Worth, in points"),
            [
                (
                    e.name,
                    *(share.as_percent() for share in (e.installed, e.standard)),
                    metric.change_words(e.worth, unit=False),
                )
                for e in self.upgrades
            ],
            3,
            "Shares of all games. An upgrade's worth is what the crew loses if it must do without "
            "it, and keeps the price.",
        )
        tables = (routes, routine, trail_listing(self.trails), upgrades, actions, *[check] * full)
        return [each for each in tables if each.rows]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the playbook, for `--crew` to play."""
        check_playbook_path(Path(path), self.conditions.crew)
        with writing_output(Path(path)) as draft:
            draft.write_text(self.playbook, encoding="utf-8")

    def _records(self) -> list[Json]:
        return [
            {
                "name": each.deed.name,
                "kind": each.deed.kind,
                "verdict": each.verdict,
                "without": each.without.to_json(),
                "change": each.change.to_json(),
                "standard_change": each.usual_change.to_json(),
            }
            for each in self.actions
        ]

    def _json(self) -> Json:
        return {
            "win_rate": self.win_rate.to_json(),
            **groups_json(self.groups),
            "standard": self.standard.to_json(),
            "lead": self.lead.to_json(),
            "with_all": self.with_all.to_json(),
            "one_line": self.has_one_line,
            "actions": self._records(),
            "routes": to_jsonable_python(self.routes),
            "upgrades": to_jsonable_python(self.upgrades),
            "trails": to_jsonable_python(self.trails),
            "routine": [each.to_json() for each in self.routine],
            "tension": self.tension.to_json(),
        }

    def drawing(self) -> Json:
        names = (each.name for each in fields(self) if each.name not in _NOT_SAVED)
        return {name: to_jsonable_python(getattr(self, name)) for name in names}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        types = get_type_hints(cls)
        parts = {k: parsed(types[k], part) for k, part in saved["drawing"].items() if k != "metric"}
        return cls(conditions, playbook="", **parts)

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts import learn as charts

        without = [(str(each.deed), each.verdict, each.without) for each in self.actions]
        yield charts.actions(self.with_all, without)
        if full and self.trails:
            yield charts.trails(self.trails)
        yield charts.tension_curves(self.tension)
        if full and self.routine:
            yield charts.routine_map(self.routine, self.scenario.simulator.round_name)


def check_playbook_path(path: Path, crew: str | None) -> None:
    if is_playbook(crew):
        raise InputError(f"{crew} was played, not learned, so there is no new playbook to write.")
    check_output(path, [".toml"])
