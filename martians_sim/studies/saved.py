"""A saved study, read back from its JSON so that it can be drawn again.

What the JSON lacks is under its key "drawing". The first release saved none, so there it is
worked out or, for a comparison's curves, left out.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from martians_sim.batch.folder import reading
from martians_sim.batch.saved import SCENARIO, STUDY, check_format
from martians_sim.batch.tasks import Entrant
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.games.protocol import Batch, Lever, Tallies
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.loading import load_scenario
from martians_sim.studies.compare import Comparison
from martians_sim.studies.conduct import Drawn
from martians_sim.studies.explain import Explanation
from martians_sim.studies.learn import Lesson
from martians_sim.studies.metric import Metric
from martians_sim.studies.ranges import Axis
from martians_sim.studies.rate import Rating, table_label
from martians_sim.studies.results.compare import SideMetric, Variant
from martians_sim.studies.results.explain import Effect
from martians_sim.studies.results.playtests import Playtests
from martians_sim.studies.results.rate import Seating, Skill
from martians_sim.studies.results.study import Conditions, Measured
from martians_sim.studies.results.sweep import Point
from martians_sim.studies.results.tune import Attempt
from martians_sim.studies.sweep import Sweep
from martians_sim.studies.tune import Tuning, Tunings
from martians_sim.studies.turning import TurningPoint

Json = dict[str, Any]


def load_study(folder: Path) -> Drawn:
    with reading(folder / STUDY) as saved:
        check_format(folder, saved)
        scenario = replace(load_scenario(folder / SCENARIO), saved_variant=saved["variant"])
        if (scenario.name, scenario.game.name) != (saved["scenario"], saved["game"]):
            raise InputError(f"{folder / SCENARIO} belongs to another study than {STUDY}.")
        said = (saved["games_played"], saved.get("remarks", ()), saved["answer"])
        conditions = Conditions(scenario, saved["seed"], saved["crew"], Metric(), *said)
        drawing = saved.setdefault("drawing", {})
        metric = _metric(conditions, saved["metric"], drawing.get("metric"))
        read = next(_READERS[key] for key in (*_READERS, "answer") if key in saved)
        return read(replace(conditions, metric=metric), saved)


def _as(kind: Any, data: Any) -> Any:
    return TypeAdapter(kind).validate_python(data)


def _estimate(data: Json | None) -> Any:
    return _as(Estimate | None, data)


def _measured(record: Json) -> Any:
    return _as(Measured, record) if record["games"] else None


def _metric(conditions: Conditions, name: str, saved: Json | None) -> Metric:
    if saved:
        metric: Metric = _as(Metric, saved)
        return metric
    game = conditions.scenario.simulator
    entrant = Entrant(conditions.scenario, game.crews[0] if game.learners else conditions.crew)
    return Metric.chosen(name, entrant.engine.measures, entrant.sample)


def _axes(conditions: Conditions, saved: Json, played: list[Json], was: Json) -> list[Axis]:
    if "axes" in saved["drawing"]:
        return [Axis(**each) for each in saved["drawing"]["axes"]]
    axes = []
    for key in played[0]["values"]:
        values = list({repr(each["values"][key]): each["values"][key] for each in played}.values())
        current = was.get(key, value_of(conditions.scenario, key))
        axis = Axis(key, values, current, in_percent=False, is_range=False, is_whole=False)
        axes.append(replace(axis, values=sorted(values)) if axis.is_numeric else axis)
    return axes


def _comparison(conditions: Conditions, saved: Json) -> Drawn:
    records, scenario, drawing = saved["variants"], conditions.scenario, saved["drawing"]
    names = [each["metric"] for each in records[0]["also"]]
    words = drawing.get("also", [None] * len(names))
    metrics = [_metric(conditions, *each) for each in zip(names, words, strict=True)]
    variants = [
        Variant(
            letter=chr(ord("A") + number),
            name=record["name"],
            scenario=scenario,
            batch=Batch(scenario.spec, record["crew"], conditions.seed, Tallies()),
            measured=_measured(record),
            difference=_estimate(record["difference"]),
            turned_game=record["turned_game"],
            wins_turned_game=False,
            side_metrics=[
                SideMetric(metric, _estimate(each["mean"]), _estimate(each["difference"]))
                for metric, each in zip(metrics, record["also"], strict=True)
            ],
            curves=drawing["curves"][number] if drawing else {},
            saved=record,
        )
        for number, record in enumerate(records)
    ]
    return Comparison(conditions, variants, saved["precision"])


def _sweep(conditions: Conditions, saved: Json) -> Drawn:
    points = [Point(each["values"], _measured(each), each["problem"]) for each in saved["points"]]
    return Sweep(conditions, _axes(conditions, saved, saved["points"], {}), points, [])


def _explanation(conditions: Conditions, saved: Json) -> Drawn:
    effects = [
        Effect(
            Lever(each["kind"], each["key"], each["name"], {}, each["assumed"]),
            _measured(each),
            _estimate(each["difference"]),
        )
        for each in saved["effects"]
    ]
    if turning := saved["turning_point"]:
        decided = [*map(_estimate, turning["decided"])]
        turning = TurningPoint(conditions.scenario.simulator.round_name, turning["losses"], decided)
    return Explanation(conditions, _measured(saved), effects, turning)


def _tuning(conditions: Conditions, saved: Json) -> Tuning:
    return Tuning(
        conditions=conditions,
        axes=_axes(conditions, saved, saved["tried"], saved["before"]["values"]),
        wanted=tuple(saved["target"]),
        band=tuple(saved["band"]),
        values=saved["values"],
        tuned=conditions.scenario,
        before=_measured(saved["before"]),
        after=_measured(saved),
        attempts=[Attempt(e["values"], e["size"], _measured(e)) for e in saved["tried"]],
        veteran=_estimate(saved.get("veteran")),
    )


def _tunings(conditions: Conditions, saved: Json) -> Drawn:
    """The saved scenario has lost its crew sizes, so only its number of seats is changed."""
    scenario, key, sizes = conditions.scenario, conditions.scenario.game.seats_key, []
    for each, drawing in zip(saved["sizes"], saved["drawing"]["sizes"], strict=True):
        table = replace(scenario, spec=scenario.spec.model_copy(update={key: each[key]}))
        sizes.append(_tuning(replace(conditions, scenario=table), each | {"drawing": drawing}))
    return Tunings(conditions, sizes)


def _rating(conditions: Conditions, saved: Json) -> Drawn:
    scenario, seatings = conditions.scenario, {}
    key = scenario.game.seats_key
    for cell in saved["cells"]:
        table = (cell["difficulty"], cell[key])
        if table not in seatings:
            seatings[table] = Seating(*table, table_label(scenario, *table), {}, cell["problem"])
        if measured := _measured(cell):
            seatings[table].by_crew[cell["crew"]] = measured
    crews = list(dict.fromkeys(cell["crew"] for cell in saved["cells"]))
    home = seatings[saved["cells"][0]["difficulty"], getattr(scenario.spec, key)]
    played = saved["played"] and (saved["played"]["wins"], saved["played"]["games"])
    skill = _as(Skill | None, saved["skill"])
    log = _as(Playtests | None, saved["drawing"].get("log"))
    return Rating(conditions, crews, [*seatings.values()], home, skill, played, log)


def _lesson(conditions: Conditions, saved: Json) -> Drawn:
    kinds = get_type_hints(Lesson)
    parts = {k: _as(kinds[k], part) for k, part in saved["drawing"].items() if k != "metric"}
    return Lesson(conditions, playbook="", **parts)


# Each study is known by a key that it alone has.
_READERS: dict[str, Callable[[Conditions, Json], Drawn]] = {
    "variants": _comparison,
    "points": _sweep,
    "effects": _explanation,
    "tried": _tuning,
    "sizes": _tunings,
    "cells": _rating,
    "routine": _lesson,
}
