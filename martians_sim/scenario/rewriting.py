"""Saving a scenario's file with some keys changed, each in the layer where it takes effect."""

import itertools
import logging
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.output import check_writable, replacing
from martians_sim.files.overrides import split_key
from martians_sim.files.paths import typed_path
from martians_sim.files.rewrite import set_value
from martians_sim.files.text import ignore_notice
from martians_sim.files.toml import read_toml
from martians_sim.files.tree import locate
from martians_sim.scenario.loading import Scenario, load_scenario
from martians_sim.scenario.resolving import Family
from martians_sim.scenario.sources import SourceFile, bundled, read_lineage
from martians_sim.words import listed, match


def check_destination(scenario: Scenario, path: Path) -> None:
    """The scenario's own file may be replaced, but no file that it or others build on."""
    check_writable(path)
    own = scenario.family.lineage[-1].path
    protected = [*(file for file in scenario.family.files if file != own), *bundled().values()]
    if path.exists() and any(path.samefile(file) for file in protected):
        raise InputError(f"{path} is bundled, or the scenario builds on it. Write to another file.")


def write_changed(scenario: Scenario, values: Mapping[str, Any], path: Path) -> None:
    write_each(scenario, [(scenario, values)], path)


def write_each(
    scenario: Scenario, changes: Sequence[tuple[Scenario, Mapping[str, Any]]], path: Path
) -> None:
    """Each change is to the scenario, or to one of its crew sizes.

    Nothing is written unless the new file, loaded as the old one was, has just these changes.
    """
    check_destination(scenario, path)
    # Read afresh, since the designer may have saved the file meanwhile.
    lineage = read_lineage(str(scenario.family.lineage[-1].path))
    own = lineage[-1]
    with replacing(path) as draft:
        draft.write_bytes(own.path.read_bytes())
        if not own.document.find("name") and path.stem != own.path.stem:
            set_value(draft, ("name",), own.path.stem)
        if not draft.parent.samefile(own.path.parent):
            _repoint(lineage, scenario.family, draft)
        for table, values in changes:
            _write_values(table, values, draft, path)
        written = Family(read_lineage(str(draft)))
        others = _other_tables_changed(scenario, [table for table, _ in changes], written)
        if path.exists() and not path.samefile(own.path):
            _set_aside(path)
    if others:
        logging.getLogger(__name__).warning(
            "In %s these values also change the game for %s. `rate` shows by how much.",
            path,
            "; ".join(others),
        )


def _write_values(scenario: Scenario, values: Mapping[str, Any], draft: Path, path: Path) -> None:
    kept = {key: value for key, value in scenario.overrides.items() if key not in values}
    # The draft has a name of its own, which must not pass for the scenario's.
    wanted = {"name": scenario.name} | kept
    as_loaded = dict(wanted)
    # The crew size goes first, since it picks the table that may hide the other keys.
    for key in sorted(values, key=lambda key: key != scenario.game.seats_key):
        wanted[key] = _in_the_files_style(scenario, key, values[key])
        if not _place(scenario, draft, key, wanted, as_loaded):
            raise InputError(f"{path} was not written: {key} has no place in it. Set it by hand.")
    try:
        load_scenario(draft, difficulty=scenario.difficulty, overrides=as_loaded)
    except ScenarioError as error:
        problem = error.problems[0]
        raise InputError(
            f"{path} was not written: with these values, {problem.key}: {problem.message}"
        ) from None


def _other_tables_changed(
    scenario: Scenario, tables: Sequence[Scenario], written: Family
) -> list[str]:
    """The crew sizes and difficulties that were not tuned, but inherit what was."""
    game, changed = scenario.game, []
    own = match(scenario.difficulty or "", scenario.difficulties)
    tuned = [(own, getattr(table.spec, game.seats_key)) for table in tables]

    def rules(family: Family, difficulty: str | None, size: int) -> Any:
        spec = family.resolve(difficulty, {game.seats_key: size}).spec
        return spec and game.in_full(spec) | {"name": ""}

    for name in (None, *scenario.difficulties):
        sizes = [
            size
            for size in game.seat_counts
            if (name, size) not in tuned
            and rules(scenario.family, name, size) != rules(written, name, size)
        ]
        if sizes:
            noun = game.seats_key.removesuffix("s" * (sizes == [1]))
            changed.append(f"{listed(sizes)} {noun}" + (f" on {name}" if name else ""))
    return changed


def _set_aside(path: Path) -> None:
    """Keep a copy of somebody else's file before it is replaced."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    copy = shutil.copy2(path, next(name for name in names if not name.exists()))
    logging.getLogger(__name__).warning("%s was there already. It is kept as %s.", path, copy)


def _repoint(lineage: list[SourceFile], family: Family, draft: Path) -> None:
    """The paths of a parent and of sheets start from the file's folder, which is now another."""

    def way_to(place: Path) -> str:
        place = place.resolve()
        on_one_drive = place.drive == draft.drive
        return (Path(os.path.relpath(place, draft.parent)) if on_one_drive else place).as_posix()

    *parents, own = lineage
    if parents and parents[-1].path not in bundled().values():
        set_value(draft, locate(own.document, ["extends"]), way_to(parents[-1].path))
    for path, written in own.document.walk():
        read = family.own.get(*locate(family.own, [*map(str, path)]))
        if isinstance(written.value, str) and read and read.is_list:
            set_value(draft, path, way_to(own.path.parent / typed_path(written.value)))


def _in_the_files_style(scenario: Scenario, key: str, value: Any) -> Any:
    old = scenario.document.get(*locate(scenario.document, split_key(scenario.document, key)))
    if old and str(old.value).endswith("%") and isinstance(value, float):
        return f"{100 * value:.10g}%"
    return value


def _place(
    scenario: Scenario,
    draft: Path,
    key: str,
    wanted: Mapping[str, Any],
    as_loaded: Mapping[str, Any],
) -> bool:
    """Write a key in one place after another, until the draft gives what the overrides would."""
    game, expected = scenario.game, scenario.family.resolve(scenario.difficulty, wanted)

    def is_right() -> bool:
        got = Family(read_lineage(str(draft))).resolve(scenario.difficulty, as_loaded)
        if got.spec and expected.spec:
            return game.in_full(got.spec) == game.in_full(expected.spec)
        # Half-way through keys that are only valid together.
        return bool(got.document.plain() == expected.document.plain())

    if is_right():
        return True
    before, document = draft.read_bytes(), read_toml(draft, draft.name, ignore_notice)
    seats = wanted.get(game.seats_key, getattr(scenario.spec, game.seats_key))
    for layer in _layers(scenario, seats, is_chosen=bool(match(game.seats_key, as_loaded))):
        path = locate(document, [*layer, *split_key(scenario.document, key)])
        if set_value(draft, path, wanted[key]) and is_right():
            return True
        draft.write_bytes(before)
    return False


def _layers(scenario: Scenario, seats: int, *, is_chosen: bool) -> Iterator[tuple[str, ...]]:
    """What is tuned for a chosen difficulty or crew size goes there, and leaves others alone."""
    sized = ("crew_size", str(seats))
    tables: list[tuple[str, ...]] = [sized] if is_chosen else [(), sized]
    if scenario.difficulty:
        harder = ("difficulty", match(scenario.difficulty, scenario.difficulties) or "")
        tables = [(*harder, *table) for table in tables]
    for table in tables:
        yield from (table, (*table, "add"), (*table, "edit"))
