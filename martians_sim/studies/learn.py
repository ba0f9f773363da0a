"""`learn`: how is the mission won?"""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.bench import Where
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate, z_for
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
from martians_sim.words import capitalised, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

VERDICTS = ("trap", "needed", "helps", "idle")
_GAMES, _TENSE_GAMES, _TENSE_AT_ONCE = 5000, 500, 50
_MOST_STRETCHES = 12
_MATTERS = 0.02  # a smaller change in the win rate is none to a designer, however clear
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
    actions: list[Finding]
    routine: list[Stretch]
    tension: Tension
    playbook: str = field(repr=False)
    """The text that `write` saves."""
    question = "How is it won?"

    @property
    def has_one_line(self) -> bool:
        """Whether one fixed way of playing wins nearly every game."""
        return self.win_rate.value >= _NEARLY_ALL

    @property
    def answer(self) -> list[str]:
        crew = self.scenario.game.crew_words(self.conditions.crew)
        lines = [
            f"The {crew} wins {self.win_rate.as_percent()}, and the standard crew "
            f"{self.standard.as_percent()}."
        ]
        if not self.lead.excludes_zero:
            lines.append("It found no way of playing that clearly beats the standard crew's.")
        elif chief := chief_differences(self.routine, self.scenario.game.round_name):
            lines.append(f"Where it differs most: {'; '.join(chief)}.")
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

    def _line_of_play(self) -> str:
        if self.has_one_line:
            return "One line of play wins nearly every game: a group that finds it has solved it."
        if self.win_rate.high >= _NEARLY_ALL:
            return "One line of play comes close to winning nearly every game."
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
            "Each crew has practised without the action. The changes' intervals all hold at once, "
            "95 times in 100. A trap is what this crew or the standard one does better without.",
        )
        check = Listing(
            ("Chance of winning", "Games", "Reckoned", "Really won"),
            self.tension.check_rows(),
            3,
            f"A check. Of {COPIES} copies played on with fresh luck, half chose the row and half "
            "gave the reckoning. The last column is how the games themselves ended.",
        )
        return [routine, actions, check] if full else [routine, actions]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the playbook, for `--crew` to play."""
        check_playbook_path(Path(path))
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
            "one_line": self.has_one_line,
            "actions": self._records(),
            "routine": [each.to_json() for each in self.routine],
            "tension": self.tension.to_json(),
        }

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.learn import charts

        return charts(self, full)


def check_playbook_path(path: Path) -> None:
    """Playbooks and scenarios both end in .toml, and only a playbook may be replaced."""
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
    crew = crew if crew is not None or where.get("resume") else scenario.game.learners[0]
    lab = Lab("learn", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    return conduct(lab, lambda: _learn(lab))


def _learn(lab: Lab) -> Lesson:
    scenario, game, games = lab.scenario, lab.scenario.game, lab.games(lab.asked_games, _GAMES)
    crews = [lab.trained(scenario, each) for each in (lab.crew, game.default_crew)]
    coach, usual_coach = (game.coach(scenario.spec, each) for each in crews)
    span = math.ceil(coach.rounds / _MOST_STRETCHES)
    own, usual = (
        sum((block.tallies for block in lab.ask(each, "routine", games, span)), Tallies())
        for each in crews
    )
    findings = list(_findings(lab, crews, (coach, usual_coach), own, games))
    _, lead = lab.measure([Arm(scenario, each, games) for each in reversed(crews)])
    tense = min(games, _TENSE_GAMES)
    parts = lab.ask(crews[0], "chances", tense, span, COPIES, at_once=_TENSE_AT_ONCE)
    return Lesson(
        conditions=Conditions.of(lab),
        win_rate=own.win_rate,
        standard=usual.win_rate,
        lead=lab.metric.difference(lead.changes),
        actions=sorted(
            findings, key=lambda each: (VERDICTS.index(each.verdict), each.change.value)
        ),
        routine=stretches(own, usual, coach.details, span, coach.rounds),
        tension=Tension.of(
            [row for part in parts for row in part], span, coach.rounds, game.round_name
        ),
        playbook=coach.playbook(),
    )


def _findings(
    lab: Lab, crews: list[Any], coaches: tuple[Coach, Coach], own: Tallies, games: int
) -> Iterator[Finding]:
    coach, usual_coach = coaches
    adapted = [
        coach.without(deed, lab.bench.training if done > _SELDOM * own.games else None)
        for deed, done in zip(coach.deeds, own.counts["games"], strict=True)
    ]
    barred = [usual_coach.without(deed, None) for deed in coach.deeds]
    groups = [
        [Arm(lab.scenario, each, games) for each in (crew, *others)]
        for crew, others in zip(crews, (adapted, barred), strict=True)
    ]
    lab.expect([arm for group in groups for arm in group], f"{len(coach.deeds)} actions")
    (_, *readings), (_, *usual_readings) = map(lab.measure, groups)
    z = z_for(len(coach.deeds))
    for number, (reading, usual) in enumerate(zip(readings, usual_readings, strict=True)):
        without = reading.tallies.win_rate
        change, usual_change = (lab.metric.difference(e.changes, z) for e in (reading, usual))
        verdict = verdict_on(own.win_rate, without, change, usual_change)
        yield Finding(coach.deeds[number], without, change, usual_change, verdict)


def verdict_on(rate: Estimate, without: Estimate, change: Estimate, usual_change: Estimate) -> str:
    if change.high < 0 and without.value < _NEEDED * rate.value:
        return "needed"
    if change.high < 0 and change.value <= -_MATTERS:
        return "helps"
    is_trap = any(each.low > 0 and each.value >= _MATTERS for each in (change, usual_change))
    return "trap" if is_trap else "idle"
