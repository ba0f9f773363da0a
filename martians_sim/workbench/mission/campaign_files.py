"""The files of a campaign's missions: finding, making and opening them."""

import contextlib
from functools import partial
from pathlib import Path

import tomlkit

from martians_sim.errors import InputError, Problem
from martians_sim.files.paths import path_from
from martians_sim.files.toml import parse_toml
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians.game import GAME
from martians_sim.scenario.campaigns import CampaignFamily
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.mission_list import has_own_list, repoint_mission
from martians_sim.scenario.resolving import Family, game_of
from martians_sim.scenario.sources import bundled, is_bundled, read_lineage
from martians_sim.workbench.scenario_file import ScenarioFile
from martians_sim.workbench.tab import Tab

_MOST_OFFERED = 60
_NEW_SOLS = 6


def missions_to_add(file: ScenarioFile) -> dict[str, str]:
    """The missions in the folder, and the bundled ones. Each as the campaign would name it."""
    workspace, found = file.workspace, {}
    own = sorted(workspace.scenarios()[:_MOST_OFFERED])
    paths = {name: workspace.path(name) for name in own} | bundled()
    for name, path in paths.items():
        with contextlib.suppress(InputError):
            lineage = read_lineage(str(path), within=workspace.root)
            title = (document := lineage[-1].document).name
            is_game = game_of(lineage) is GAME if not document.find("game") else False
            if title and is_game and not document.find("position"):
                key = path_from(file.path.parent, path) if name in own else name
                found[key] = f"{title} · {name if name in own else 'bundled'}"
    return found


def _missions(draft: Draft) -> list[Family]:
    assert isinstance(draft.family, CampaignFamily)
    return draft.family.missions


def new_mission(file: ScenarioFile, draft: Draft, name: str) -> Path:
    """Beside the last mission, and on the same parent, so that the two agree about the crew."""
    lineage = [each.path for last in _missions(draft)[-1:] for each in last.lineage]
    is_own = bool(lineage) and not is_bundled(lineage[-1])
    beside = lineage[-1].resolve() if is_own else file.path.resolve()
    keys: dict[str, object] = {"name": name}
    if parent := next(iter(lineage[-2:-1]), None):
        if parent in bundled().values():
            keys["extends"] = parent.stem
        elif not is_bundled(parent):
            keys["extends"] = path_from(beside.parent, parent)
    text = tomlkit.dumps(keys | {"sols": _NEW_SOLS})
    return file.workspace.root / file.workspace.create(name, text, str(beside))


async def opened_at(tab: Tab, problem: Problem) -> bool:
    """Open the file that holds a campaign's problem, if it is a mission or a mission's parent."""
    draft, source = tab.opened.now.draft, problem.place.source
    if draft.family:
        is_own = any(each.document.place.source == source for each in draft.family.lineage)
        is_elsewhere = isinstance(draft.family, CampaignFamily) and not is_own
    else:
        own = parse_toml(draft.text, "") if source != str(draft.path) else None
        is_elsewhere = bool(own and own.find(MISSIONS[0]))
    if is_elsewhere := is_elsewhere and source.endswith(".toml") and Path(source).is_file():
        await tab.open_file(str(Path(source).resolve()), comes_back=True)
    return is_elsewhere


async def open_mission(tab: Tab, index: int) -> None:
    """A bundled mission cannot be edited, so the campaign gets a copy in its place."""
    file, draft = tab.opened.file, tab.form.checked.draft
    missions, entry = _missions(draft), draft.document(View()).get(*MISSIONS, index, "file")
    if not (entry and missions[index:]):
        tab.say("This mission has no file of its own. It is written out under Text.")
    elif not is_bundled(path := missions[index].lineage[-1].path):
        await tab.open_file(str(path), comes_back=True)
    elif path in bundled().values() and has_own_list(draft):

        async def copied() -> Path:
            return file.workspace.root / file.workspace.copy_bundled(path.stem)

        if copy := await tab.attempt(copied()):
            change = partial(repoint_mission, index=index, file=path_from(file.path.parent, copy))
            label = f"{missions[index].name} is now a copy of your own"
            if await tab.edit(label, change):
                await tab.open_file(str(copy), comes_back=True)
    else:
        tab.say("This mission is bundled. To change it, start from a copy of its campaign.")
