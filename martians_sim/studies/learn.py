"""`learn`: how is the mission won?"""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from pydantic_core import to_jsonable_python

from martians_sim.batch.bench import Where
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate, z_for
from martians_sim.files.crew_file import is_playbook
from martians_sim.files.output import check_writable, replacing
from martians_sim.games.learning import Coach, Deed
from martians_sim.games.protocol import Tallies
from martians_sim.listing import Listing
from martians_sim.scenario.loading import as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.routine import Stretch, chief_differences, stretches
from martians_sim.studies.study import Conditions, Source, Study
from martians_sim.studies.tension import COPIES, Tension
from martians_sim.words import capitalised, counted, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

VERDICTS = ("trap", "needed", "helps", "idle")
_GAMES, _TENSE_GAMES, _TENSE_AT_ONCE = 5000, 500, 50
_MOST_STRETCHES = 12
_MATTERS = 0.02  # a smaller change in the win rate is none to a designer, however clear
_ROUGH = 0.06  # an action that may be worth this much cannot be called idle without a word
_NEEDED = 0.25  # without it, less than this share of the wins is left
_SELDOM = 0.01  # of games: a crew need not adapt to losing what it does no more often
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Finding:
    """What one action or response is worth."""

    deed: Deed
    without: Estimate
    """The win rate of a crew that must do without it, and has adapted."""
    change: Estimate
    usual_change: Estimate
    """In the standard crew's win rate without it. That crew does not adapt here."""
    verdict: str


@dataclass(frozen=True, eq=False)
class Lesson(Study):
    """How a crew that has worked the mission out wins it."""

    win_rate: Estimate
    standard: Estimate
    lead: Estimate
    """Over the standard crew, on the same games."""
    with_all: Estimate
    """After as much more practice as each crew that did without an action."""
    actions: list[Finding]
    routine: list[Stretch]
    differences: list[str]
    """The largest from the standard crew, among the actions that are not idle."""
    tension: Tension
    playbook: str = field(repr=False)
    """The text that `write` saves."""
    question = "How is it won?"

    @property
    def has_one_line(self) -> bool:
        """Whether one fixed way of playing wins nearly every game."""
        return self.win_rate.low >= _NEARLY_ALL

    @property
    def answer(self) -> list[str]:
        crew = self.scenario.game.crew_words(self.conditions.crew)
        lines = [
            f"The {crew} wins {self.win_rate.as_percent()}, and the standard crew "
            f"{self.standard.as_percent()}."
        ]
        if not self.lead.excludes_zero:
            lines.append("It found no way of playing that clearly beats the standard crew's.")
        elif self.differences:
            lines.append(f"Where it differs most: {'; '.join(self.differences)}.")
        else:
            lines.append(
                "It does much the same things, and differs only in when it judges them worth it."
            )
        return [*lines, *self._verdicts(), self._line_of_play(), *self.tension.sentences]

    def _verdicts(self) -> Iterator[str]:
        leads = {
            "needed": "It can hardly be won without",
            "helps": "It is clearly harder without",
            "trap": "A trap, which a crew does better to leave alone:",
        }
        for verdict, lead in leads.items():
            if names := [each.deed for each in self.actions if each.verdict == verdict]:
                yield f"{lead} {listed(names, 'or' if verdict != 'trap' else 'and')}."

        if unsure := [e for e in self.actions if e.verdict == "idle" and e.change.low < -_ROUGH]:
            yield (
                f"So few games cannot show whether {counted(len(unsure), 'action')} marked idle "
                "really make no difference. Play more --games."
            )

    def _line_of_play(self) -> str:
        if self.has_one_line:
            return "One line of play wins nearly every game: a group that finds it has solved it."
        if self.win_rate.high >= _NEARLY_ALL:
            return "One line of play may win nearly every game. More --games would tell."
        return "No line of play that it found wins nearly every game."

    def listings(self, *, full: bool) -> list[Listing]:
        name, metric = self.scenario.game.round_name, self.metric
        margin = max((e.margin for s in self.routine for e in s.uses.values()), default=0)
        routine = Listing(
            (capitalised(name), "What it does, and how often", "Against the standard crew"),
            [(each.label, each.doing, each.differing) for each in self.routine],
            0,
            f"Jobs in a {name} of the games still in play, each within {margin:.2f} at 95%.",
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
        return [each for each in (routine, actions, *[check] * full) if each.rows]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the playbook, for `--crew` to play."""
        check_playbook_path(Path(path), self.conditions.crew)
        with replacing(Path(path)) as draft:
            draft.write_text(self.playbook, encoding="utf-8")

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "name": each.deed.name,
                "kind": "response" if each.deed.is_response else "action",
                "verdict": each.verdict,
                "without": each.without.to_json(),
                "change": each.change.to_json(),
                "standard_change": each.usual_change.to_json(),
            }
            for each in self.actions
        ]

    def _json(self) -> dict[str, Any]:
        return {
            "win_rate": self.win_rate.to_json(),
            "standard": self.standard.to_json(),
            "lead": self.lead.to_json(),
            "with_all": self.with_all.to_json(),
            "one_line": self.has_one_line,
            "actions": self._records(),
            "routine": [each.to_json() for each in self.routine],
            "tension": self.tension.to_json(),
        }

    def drawing(self) -> dict[str, Any]:
        parts = ("win_rate", "standard", "lead", "with_all", "actions", "routine", "differences")
        return {name: to_jsonable_python(getattr(self, name)) for name in (*parts, "tension")}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.learn import charts

        return charts(self, full)


def check_playbook_path(path: Path, crew: str | None) -> None:
    """Playbooks and scenarios both end in .toml, and only a playbook may be replaced."""
    if is_playbook(crew):
        raise InputError(f"{crew} was played, not learned, so there is no new playbook to write.")
    check_writable(path, suffixes=[".toml"])
    if path.is_file() and path.stat().st_size and b"\nlearned_on" not in path.read_bytes():
        raise InputError(f"{path} exists, and is not a playbook. Name another file.")


def learn(
    scenario: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Lesson:
    """Let the veteran crew learn the scenario, and find out how it wins.

    `crew` may be a playbook's file instead. `games` is for each figure.
    """
    scenario = as_scenario(scenario)
    if not scenario.game.learners:
        raise InputError(f"{scenario.game.title} has no crew that learns. Try `run` or `explain`.")
    if metric not in (None, "won"):
        raise InputError("A crew learns to win, so `learn` takes no other --metric.")
    crew = scenario.game.crew_named(crew)
    if crew == scenario.game.default_crew:
        raise InputError(f"`learn` sets a crew against the {crew} one. Leave out --crew.")
    crew = crew if crew is not None or where.get("resume") else scenario.game.learners[0]
    lab = Lab("learn", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    return conduct(lab, lambda: _learn(lab))


def _learn(lab: Lab) -> Lesson:
    scenario, game, games = lab.scenario, lab.scenario.game, lab.games(lab.asked_games, _GAMES)
    crews = [lab.trained(scenario, each) for each in (lab.crew, game.default_crew)]
    coach = game.coach(scenario.spec, crews[0])
    span = math.ceil(coach.rounds / _MOST_STRETCHES)
    own, usual = (_routine(lab, each, games, span) for each in crews)
    with_all, findings = _findings(lab, coach, crews[1], games)
    _, lead = lab.measure([Arm(scenario, each, games) for each in reversed(crews)])
    tense = min(games, _TENSE_GAMES)
    parts = lab.ask(crews[0], "chances", tense, span, COPIES, at_once=_TENSE_AT_ONCE)
    routine = stretches(own, usual, [name for name, _ in coach.details], span, coach.rounds)
    idle = {each.deed for each in findings if each.verdict == "idle"}
    telling = {name for name, deed in coach.details if deed not in idle}
    return Lesson(
        conditions=Conditions.of(lab),
        win_rate=own.win_rate,
        standard=usual.win_rate,
        lead=lab.metric.difference(lead.changes),
        with_all=with_all,
        actions=sorted(
            findings, key=lambda each: (VERDICTS.index(each.verdict), each.change.value)
        ),
        routine=routine,
        differences=chief_differences(routine, telling, game.round_name),
        tension=Tension.of([row for p in parts for row in p], span, coach.rounds, game.round_name),
        playbook=coach.playbook(),
    )


def _routine(lab: Lab, crew: Any, games: int, span: int) -> Tallies:
    return sum((block.tallies for block in lab.ask(crew, "routine", games, span)), Tallies())


def _findings(lab: Lab, coach: Coach, usual: Any, games: int) -> tuple[Estimate, list[Finding]]:
    """More practice helps by itself, so the crews are set against one that had as much."""
    scenario, training = lab.scenario, lab.bench.training
    control = coach.without(None, training)
    control_coach, usual_coach = (scenario.game.coach(scenario.spec, c) for c in (control, usual))
    done = _routine(lab, control, games, coach.rounds).counts["games"]
    adapted = [
        coach.without(deed, training)
        if count > _SELDOM * games
        else control_coach.without(deed, None)
        for deed, count in zip(coach.deeds, done, strict=True)
    ]
    barred = [usual_coach.without(deed, None) for deed in coach.deeds]
    groups = [
        [Arm(scenario, each, games) for each in crews]
        for crews in ([control, *adapted], [usual, *barred])
    ]
    lab.expect([arm for group in groups for arm in group], f"{len(coach.deeds)} actions")
    (base, *readings), (_, *usual_readings) = map(lab.measure, groups)
    findings, with_all, z = [], base.tallies.win_rate, z_for(len(coach.deeds))
    for deed, *pair in zip(coach.deeds, readings, usual_readings, strict=True):
        without = pair[0].tallies.win_rate
        change, usual_change = (lab.metric.difference(each.changes, z) for each in pair)
        verdict = verdict_on(with_all, without, change, usual_change)
        findings.append(Finding(deed, without, change, usual_change, verdict))
    return with_all, findings


def verdict_on(rate: Estimate, without: Estimate, change: Estimate, usual_change: Estimate) -> str:
    if change.high < 0 and without.value < _NEEDED * rate.value:
        return "needed"
    if change.high < 0 and change.value <= -_MATTERS:
        return "helps"
    is_trap = any(each.low > 0 and each.value >= _MATTERS for each in (change, usual_change))
    return "trap" if is_trap else "idle"
