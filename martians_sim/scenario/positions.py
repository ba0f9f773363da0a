"""Writing a game in progress as a file that builds on its scenario."""

import itertools
from pathlib import Path

import tomlkit

from martians_sim.errors import InputError
from martians_sim.files.output import check_output, writing_output
from martians_sim.files.paths import path_from
from martians_sim.games.positions import BOARD, KEY, Resumable, WrittenPosition
from martians_sim.games.protocol import Engine
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.sources import bundled
from martians_sim.words import canonical


def resumable(scenario: Scenario, engine: Engine) -> Resumable:
    if not isinstance(engine, Resumable):
        raise InputError(f"A game of {scenario.game.title} cannot be stopped and played on.")
    return engine


def write_blank(scenario: Scenario, path: Path) -> None:
    """Write the scenario's set-up as a position, for the designer to fill in."""
    game = scenario.cooperative("has no positions. `new --record` writes a game to score.")
    engine = resumable(scenario, game.engine(scenario.spec, game.crews[0]))
    write_position(scenario, engine.first_position(), path)


def free_path(scenario: Scenario, position: WrittenPosition) -> Path:
    """An unused file name in the current folder."""
    stem = f"{_mission_file(scenario).stem}-{position.slug}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for name in names if not (path := Path(f"{name}.toml")).exists())


def check_position_path(scenario: Scenario, path: Path) -> None:
    check_output(path, [".toml"])
    if path.exists() and any(path.samefile(file.path) for file in scenario.family.lineage[:-1]):
        raise InputError(f"The scenario builds on {path}. Name another file.")


def write_position(scenario: Scenario, position: WrittenPosition, path: Path) -> None:
    check_position_path(scenario, path)
    with writing_output(path) as draft:
        draft.write_text(position_text(scenario, position, path.resolve().parent), encoding="utf-8")


def position_text(scenario: Scenario, position: WrittenPosition, folder: Path | None) -> str:
    """A file for that folder. With no folder, it holds the whole scenario and builds on no file."""
    seats_key, tables = scenario.game.seats_key, position.tables
    if position.scenario:
        head = position.scenario
    elif folder and _can_extend(scenario):
        mission = _mission_file(scenario)
        parent = mission.stem if mission in bundled().values() else path_from(folder, mission)
        keys = {"name": scenario.name, "extends": parent}
        head = tomlkit.dumps(keys | {seats_key: getattr(scenario.spec, seats_key)})
        if difficulty := scenario.difficulty or scenario.family.usual_difficulty:
            tables += tomlkit.dumps({"difficulty": difficulty})
    else:
        whole = {k: v for k, v in scenario.spec.written().items() if k not in (BOARD, KEY)}
        head = tomlkit.dumps(whole)
    return f"# A game at {position.when}.\n{head}\n{tables}"


def _can_extend(scenario: Scenario) -> bool:
    """Whether `extends` suffices: neither --set nor a position file has changed the rules."""
    board = {"name", "text", "extends", scenario.game.seats_key, BOARD, KEY}
    changed = {canonical(key.partition(".")[0]) for key in scenario.overrides}
    lineage = scenario.family.lineage
    for file in lineage[len(lineage) - scenario.family.position_files :]:
        changed |= {*map(canonical, file.document.table)}
    return changed <= board and scenario.family.position_files < len(lineage)


def _mission_file(scenario: Scenario) -> Path:
    lineage = scenario.family.lineage
    return lineage[max(0, len(lineage) - scenario.family.position_files - 1)].path
