"""Writing the files of a new campaign."""

import json
from pathlib import Path
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.output import check_writable, replacing
from martians_sim.games.protocol import GameFormat


def write_campaign(path: Path, game: GameFormat[Any]) -> list[Path]:
    """The campaign, and its missions beside it. Nothing is written unless every name is free."""
    if (text := game.starter("campaign")) is None:
        raise InputError(f"{game.title} has no campaigns.")
    files = {path: text}
    while mission := game.starter(f"mission_{len(files)}"):
        beside = path.with_name(f"{path.stem}-{len(files)}.toml")
        name = json.dumps(beside.name, ensure_ascii=False)
        files[path] = files[path].replace(f'"mission-{len(files)}.toml"', name)
        files[beside] = mission
    for file in files:
        check_writable(file)
        if file.exists():
            raise InputError(f"{file} already exists. Choose another name.")
    for file, content in files.items():
        with replacing(file) as draft:
            draft.write_text(content, encoding="utf-8")
    return [*files]
