"""Saving a scenario's file with some keys changed, each in the layer where it takes effect."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.output import check_output, check_writable, replacing, writing_output
from martians_sim.files.paths import path_from, typed_path
from martians_sim.files.rewrite import with_value
from martians_sim.files.text import encoded_like, ignore_notice, read_text
from martians_sim.files.tree import locate
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.scenario.applying import apply_overrides, with_campaign_overrides
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.loading import Scenario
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
    if not _is_own(scenario, path):
        check_output(path)


def _is_own(scenario: Scenario, path: Path) -> bool:
    return path.exists() and path.samefile(scenario.family.lineage[-1].path)


def write_changed(scenario: Scenario, values: Mapping[str, Any], path: Path) -> None:
    write_each(scenario, [(scenario, values)], path)


def write_each(
    scenario: Scenario, changes: Sequence[tuple[Scenario, Mapping[str, Any]]], path: Path
) -> None:
    """Write the file with changes, each for the scenario or for one of its crew sizes.

    Nothing is written unless the new file, loaded as the old one was, has just these changes.
    """
    check_destination(scenario, path)
    # Read afresh, since the designer may have saved the file meanwhile.
    lineage = read_lineage(str(scenario.family.lineage[-1].path))
    own = lineage[-1]
    text = read_text(own.path, own.path.name, ignore_notice)
    if not own.document.find("name") and path.stem != own.path.stem:
        text = with_value(text, ("name",), own.path.stem)
    with (replacing if _is_own(scenario, path) else writing_output)(path) as file:
        if not file.parent.samefile(own.path.parent):
            text = _repointed(text, lineage, scenario.family, file.parent)
        draft = Draft(file.with_name(path.name), text)
        for table, values in changes:
            draft = _with_values(table, values, draft, path)
        assert draft.family
        others = _other_tables_changed(scenario, [table for table, _ in changes], draft.family)
        file.write_bytes(encoded_like(own.path.read_bytes(), draft.text))
    if others:
        logging.getLogger(__name__).warning(
            "In %s these values also change the game for %s. `rate` shows by how much.",
            path,
            "; ".join(others),
        )


def _with_values(scenario: Scenario, values: Mapping[str, Any], draft: Draft, path: Path) -> Draft:
    """The draft with these values, written under the chosen difficulty or crew size if any."""
    game = scenario.game
    kept = {key: value for key, value in scenario.overrides.items() if key not in values}
    seats = getattr(scenario.spec, game.seats_key) if match(game.seats_key, kept) else None
    view = draft.nearest(View(scenario.difficulty, seats))
    try:
        if isinstance(game, CampaignFormat):
            draft = with_campaign_overrides(draft, view, values)
        else:
            apply_overrides(editor := Editor(draft, view), values)
            draft = editor.draft
        written = draft.scenario(view).changed(kept)
        if game.in_full(written.spec) != game.in_full(scenario.changed(values).spec):
            raise InputError(f"it would not play as tuned. Set {listed(values)} by hand.")
    except ScenarioError as error:
        problem = error.problems[0]
        raise InputError(
            f"{path} was not written: with these values, {problem.key}: {problem.message}"
        ) from None
    except InputError as error:
        raise InputError(f"{path} was not written: {error}") from None
    return draft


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


def _repointed(text: str, lineage: list[SourceFile], family: Family, folder: Path) -> str:
    """The text with the paths of its parent, sheets and missions made relative to a new folder."""
    *parents, own = lineage
    if parents and parents[-1].path not in bundled().values():
        parent = path_from(folder, parents[-1].path)
        text = with_value(text, locate(own.document, ["extends"]), parent)
    for path, written in own.document.walk():
        read = family.own.get(*locate(family.own, [*map(str, path)]))
        if not isinstance(written.value, str):
            continue
        named = own.path.parent / typed_path(written.value)
        is_mission = path[-1] == "file" and MISSIONS[-1] in path and written.value not in bundled()
        if is_mission or (read and read.is_list):
            text = with_value(text, path, path_from(folder, named))
    return text
