"""Writing the files of a new campaign."""

import json
from pathlib import Path
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.output import check_writable, replacing
from martians_sim.games.protocol import GameFormat


def campaign_starter(game: GameFormat[Any]) -> tuple[str, dict[str, str]]:
    """Its text, and those of its missions by the names that it gives their files."""
    if (text := game.starter("campaign")) is None:
        raise InputError(f"{game.title} has no campaigns.")
    missions: dict[str, str] = {}
    while mission := game.starter(f"mission_{len(missions) + 1}"):
        missions[f"mission-{len(missions) + 1}.toml"] = mission
    return text, missions


def write_campaign(path: Path, game: GameFormat[Any]) -> list[Path]:
    """The campaign, and its missions beside it. Nothing is written unless every name is free."""
    text, missions = campaign_starter(game)
    files = {path: text}
    for old, mission in missions.items():
        beside = path.with_name(f"{path.stem}-{len(files)}.toml")
        files[path] = files[path].replace(f'"{old}"', json.dumps(beside.name, ensure_ascii=False))
        files[beside] = mission
    for file in files:
        check_writable(file)
        if file.exists():
            raise InputError(f"{file} already exists. Choose another name.")
    for file, content in files.items():
        with replacing(file) as draft:
            draft.write_text(content, encoding="utf-8")
    return [*files]
