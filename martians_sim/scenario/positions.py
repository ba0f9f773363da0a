"""Writing a game in progress as a file that builds on its scenario."""

import itertools
import os
from pathlib import Path

import tomlkit

from martians_sim.errors import InputError
from martians_sim.files.output import check_output, writing_output
from martians_sim.games.positions import BOARD, KEY, Bookmark, Resumable
from martians_sim.games.protocol import Engine
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.sources import bundled
from martians_sim.words import canonical


def resumable(scenario: Scenario, engine: Engine) -> Resumable:
    if not isinstance(engine, Resumable):
        raise InputError(f"A game of {scenario.game.title} cannot be stopped and played on.")
    return engine


def write_blank(scenario: Scenario, path: Path) -> None:
    """The scenario's own set-up as a position, to fill in."""
    game = scenario.cooperative("has no positions. `new --record` writes a game to score.")
    engine = resumable(scenario, game.engine(scenario.spec, game.crews[0]))
    write_position(scenario, engine.first_bookmark(), path)


def free_path(scenario: Scenario, bookmark: Bookmark) -> Path:
    """A new file in the current folder."""
    stem = f"{_mission_file(scenario).stem}-{bookmark.slug}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := Path(f"{name}.toml")).exists())


def check_position_path(scenario: Scenario, path: Path) -> None:
    check_output(path, [".toml"])
    if path.exists() and any(path.samefile(file.path) for file in scenario.family.lineage[:-1]):
        raise InputError(f"The scenario builds on {path}. Name another file.")


def write_position(scenario: Scenario, bookmark: Bookmark, path: Path) -> None:
    check_position_path(scenario, path)
    seats_key, tables = scenario.game.seats_key, bookmark.tables
    if _can_extend(scenario):
        keys = {"name": scenario.name, "extends": _way_to(_mission_file(scenario), path)}
        head = tomlkit.dumps(keys | {seats_key: getattr(scenario.spec, seats_key)})
        if difficulty := scenario.difficulty or scenario.family.usual_difficulty:
            tables += tomlkit.dumps({"difficulty": difficulty})
    else:
        whole = {k: v for k, v in scenario.spec.written().items() if k not in (BOARD, KEY)}
        head = tomlkit.dumps(whole)
    with writing_output(path) as draft:
        draft.write_text(f"# A game at {bookmark.when}.\n{head}\n{tables}", encoding="utf-8")


def _can_extend(scenario: Scenario) -> bool:
    """Not if its rules were changed by --set, or by the position file that it came from."""
    board = {"name", "text", "extends", scenario.game.seats_key, BOARD, KEY}
    changed = {canonical(key.partition(".")[0]) for key in scenario.overrides}
    lineage = scenario.family.lineage
    for file in lineage[len(lineage) - scenario.family.position_files :]:
        changed |= {*map(canonical, file.document.table)}
    return changed <= board and scenario.family.position_files < len(lineage)


def _mission_file(scenario: Scenario) -> Path:
    lineage = scenario.family.lineage
    return lineage[max(0, len(lineage) - scenario.family.position_files - 1)].path


def _way_to(mission: Path, file: Path) -> str:
    if mission in bundled().values():
        return mission.stem
    mission, folder = mission.resolve(), file.resolve().parent
    return (
        Path(os.path.relpath(mission, folder)) if mission.drive == folder.drive else mission
    ).as_posix()
