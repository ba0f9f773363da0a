"""Reads a saved study back from its folder, so that it can be drawn again.

The file holds the study's JSON, plus the key "study" with its tag and the key "drawing" with the
rest of what its charts need. Older files lack one or both.
"""

from dataclasses import replace
from pathlib import Path

from martians_sim.batch.folder import reading
from martians_sim.batch.saved import SCENARIO, STUDY, check_format
from martians_sim.errors import InputError
from martians_sim.scenario.loading import load_scenario
from martians_sim.studies.metric import Metric
from martians_sim.studies.results.compare import Comparison
from martians_sim.studies.results.explain import Explanation
from martians_sim.studies.results.learn import Lesson
from martians_sim.studies.results.rate import Rating
from martians_sim.studies.results.study import Conditions, Study
from martians_sim.studies.results.sweep import Sweep
from martians_sim.studies.results.tune import Tuning, Tunings

_RESULTS: dict[str, type[Comparison | Sweep | Explanation | Tuning | Tunings | Rating | Lesson]] = {
    "variants": Comparison,
    "points": Sweep,
    "effects": Explanation,
    "tried": Tuning,
    "sizes": Tunings,
    "cells": Rating,
    "routine": Lesson,
}
"""Each result, by a JSON key that only it has. The key identifies a file that has no tag."""


def load_study(folder: Path) -> Study:
    with reading(folder / STUDY) as saved:
        check_format(folder, saved)
        scenario = replace(load_scenario(folder / SCENARIO), saved_variant=saved["variant"])
        if (scenario.name, scenario.game.name) != (saved["scenario"], saved["game"]):
            raise InputError(f"{folder / SCENARIO} belongs to another study than {STUDY}.")
        said = (saved["games_played"], saved.get("remarks", ()), saved["answer"])
        conditions = Conditions(scenario, saved["seed"], saved["crew"], Metric(), *said)
        drawing = saved.setdefault("drawing", {})
        metric = conditions.saved_metric(saved["metric"], drawing.get("metric"))
        tags = (result.tag for key, result in _RESULTS.items() if key in saved)
        readers = {result.tag: result.from_saved for result in _RESULTS.values()}
        read = readers[saved.get("study") or next(tags, "")]
        return read(replace(conditions, metric=metric), saved)
