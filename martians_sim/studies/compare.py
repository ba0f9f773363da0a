"""`compare`: did my change matter?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from martians_sim.batch import plan
from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.batch.stopping import Margins, StoppingRule
from martians_sim.batch.tasks import Entrant
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import Batch
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, Reading, play_alike
from martians_sim.studies.metric import NO_CHANGE, Metric
from martians_sim.studies.results.compare import Comparison, SideMetric, Variant
from martians_sim.studies.results.study import Conditions, Measured, Source

MAX_VARIANTS = 26
_GAMES, _FIRST_BATCH = 10_000, 2000


@cancellable
def compare(
    *variants: Source | Mapping[str, Any],
    games: int | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Comparison:
    """Play two or more variants on the same luck, and give each one's difference from the first.

    A variant is a scenario, or overrides of the first, such as `{"start.food": 3}`. `crew` may be
    a list, with one for each variant. With `precision`, play until every difference is known that
    closely, with `games` as a ceiling.
    """
    scenarios = _scenarios(variants)
    crews = crew if isinstance(crew, list) else [crew] * len(scenarios)
    if len(crews) != len(scenarios):
        raise InputError("Give one crew, or a list with a crew for each variant.")
    precision = None if precision is None else plan.checked_precision(precision)
    lab = Lab("compare", scenarios, games, seed, crews, groups, metric, **where)
    return conduct(lab, lambda: _compare(lab, scenarios, precision))


def _compare(lab: Lab, scenarios: list[Scenario], precision: float | None) -> Comparison:
    games, asked = lab.asked_games, lab.asked_crews or [None] * len(scenarios)
    crews = [lab.scenario.simulator.default_crew if each is None else each for each in asked]
    usual = min(lab.games(games, _GAMES, each) for each in crews)
    entrants = [Entrant(*each, lab.pipeline.groups) for each in zip(scenarios, crews, strict=True)]
    arms = [Arm(entrant.scenario, entrant.crew, usual) for entrant in entrants]
    alike = [
        crew == lab.crew and play_alike(scenario, lab.scenario)
        for scenario, crew in zip(scenarios, crews, strict=True)
    ]
    own = [measure for entrant in entrants for measure in entrant.engine.measures]
    names = [name for name in dict.fromkeys(m.column for m in own) if name != lab.metric.name]
    lab.side_metrics = [lab.metric_for(name, own) for name in names]
    has_wins = any(metric.is_win_rate for metric in (lab.metric, *lab.side_metrics))
    if precision is None:
        lab.expect(arms, f"{len(arms)} variants")
        readings = lab.measure(arms, tallied=True)
    else:
        ceiling = plan.MAX_GAMES if games is None else usual
        rotation = max((e.rotation for e in entrants), key=lambda each: each.size if each else 0)
        stop = StoppingRule(
            ceiling, precision, rotation, min(e.engine.default_games for e in entrants)
        )
        readings = _to_precision(lab, arms, alike, stop)

    def change(index: int, metric: Metric, reading: Reading) -> Estimate | None:
        if index == 0:
            return None
        return NO_CHANGE if alike[index] else metric.difference(reading.changes)

    results = []
    for index, (arm, name, reading) in enumerate(zip(arms, _names(arms), readings, strict=True)):
        scenario = arm.scenario
        # Pick an example game that changed in the same direction as the win rate.
        gains = bool(reading.first_gained) and reading.tallies.wins >= readings[0].tallies.wins
        turned = reading.first_gained if gains else reading.first_lost
        groups = lab.pipeline.groups if reading.tallies.groups else None
        batch = Batch(scenario.spec, crew_name(arm.crew), lab.seed, reading.tallies, groups=groups)
        results.append(
            Variant(
                letter=chr(ord("A") + index),
                name=name,
                scenario=scenario,
                batch=batch,
                measured=Measured.of(reading, lab.metric),
                difference=change(index, lab.metric, reading),
                turned_game=turned if has_wins else None,
                wins_turned_game=gains,
                curves={
                    title: shares.to_dict("list")
                    for title, shares in scenario.simulator.findings(batch).curves().items()
                },
                side_metrics=[
                    SideMetric(
                        metric, metric.level(side_metric.values), change(index, metric, side_metric)
                    )
                    for metric, side_metric in zip(
                        lab.side_metrics, reading.side_metrics, strict=True
                    )
                ],
            )
        )
    return Comparison(Conditions.of(lab), results, precision)


def _scenarios(variants: Sequence[Source | Mapping[str, Any]]) -> list[Scenario]:
    if not 2 <= len(variants) <= MAX_VARIANTS or isinstance(variants[0], Mapping):
        raise InputError(
            f"Compare a scenario with 1 to {MAX_VARIANTS - 1} variants: other files, or overrides "
            "such as start.food=3."
        )
    first = as_scenario(variants[0])
    others = [first.changed(v) if isinstance(v, Mapping) else as_scenario(v) for v in variants[1:]]
    if any(other.game.name != first.game.name for other in others):
        raise InputError("Only scenarios of one game can be compared.")
    if any(other.game is not first.game for other in others):
        raise InputError("A campaign can be compared only with another campaign.")
    return [first, *others]


def _to_precision(
    lab: Lab, arms: list[Arm], alike: list[bool], stop: StoppingRule
) -> list[Reading]:
    """Add games until every difference has the precision. The widest interval decides how many."""
    readings = [Reading()] * len(arms)

    def margins() -> Margins:
        changes = (each.changes for each, same in zip(readings, alike, strict=True) if not same)
        found = (
            Margins(*(lab.metric.difference(c).margin for c in (each, replace(each, groups={}))))
            for each in changes
        )
        return max(found, default=Margins(0, 0))

    for span in stop.spans(min(lab.games(None, _FIRST_BATCH, arm.crew) for arm in arms), margins):
        if played := readings[0].tallies.games:
            games = stop.expected(played, margins().whole)
            lab.expect([replace(arm, games=games) for arm in arms], f"{len(arms)} variants")
        more = lab.measure([replace(a, games=len(span)) for a in arms], span.start, tallied=True)
        readings = [old + new for old, new in zip(readings, more, strict=True)]
    return readings


def _names(arms: Sequence[Arm]) -> list[str]:
    """A distinct name for each variant. Its file or its number is added where two would clash."""
    crews = [crew_name(arm.crew) for arm in arms]
    names = []
    for arm, crew in zip(arms, crews, strict=True):
        scenario = arm.scenario
        files = {other.scenario.source for other in arms if other.scenario.name == scenario.name}
        title = f"{scenario.name} in {scenario.source}" if len(files) > 1 else scenario.name
        parts = (
            title,
            scenario.variant,
            scenario.simulator.crew_words(crew) if len(set(crews)) > 1 else "",
        )
        names.append(", ".join(filter(None, parts)))
    counts = Counter(names)
    return [f"{name} #{n}" if counts[name] > 1 else name for n, name in enumerate(names, 1)]
