"""The folder that was opened. Every file that the page names is found, or refused, here."""

import contextlib
import itertools
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.output import check_writable, may_replace, replacing
from martians_sim.files.paths import check_inside
from martians_sim.files.text import ignore_notice
from martians_sim.files.toml import read_toml
from martians_sim.files.tree import Node
from martians_sim.scenario.sources import bundled
from martians_sim.words import spelt, suggestion

_DEPTH = 3
_MOST_FOLDERS = 500
# A file with keys, and none of these, is a playbook or another program's.
_SCENARIO_KEYS = (
    *("extends", "game", "add", "edit", "difficulty", "crew_size", "players", "record"),
    "campaign",
    *("sols", "astronauts", "target", "threshold", "counters", "start", "position", "rules"),
    *(
        "facilities",
        "roles",
        "skills",
        "events",
        "objectives",
        "losses",
        "decks",
        "upgrades",
        "map",
    ),
)


def is_scenario(document: Node) -> bool:
    actions = document.find("actions")  # a playbook's are a table
    is_bare = not document.without("name", "text").table
    return (
        is_bare or bool(actions and not actions.is_table) or any(map(document.find, _SCENARIO_KEYS))
    )


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def at(cls, place: Path) -> tuple["Workspace", str | None]:
        """The workspace for a folder, a file or a bundled name, and the file to show first."""
        if place.is_dir():
            return cls(place.resolve()), None
        if not place.is_file() and (name := spelt(str(place), bundled())):
            here = cls(Path.cwd().resolve())
            is_copied = (here.root / f"{name}.toml").is_file()
            return here, f"{name}.toml" if is_copied else here.copy_bundled(name)
        for file in (place, Path(f"{place}.toml")):
            if file.is_file():
                workspace = cls(file.resolve().parent)
                return workspace, workspace.name_of(file.resolve().name)
        nearby = [*(file.name for file in place.parent.glob("*.toml")), *bundled()]
        hint = suggestion(place.name, nearby)
        raise InputError(f'There is no file, folder or bundled scenario "{place}". {hint}')

    def path(self, name: str) -> Path:
        """The path of a file in the folder. It is relative, since messages and commands show it."""
        try:
            check_inside(self.root / name, self.root)
            return Path(os.path.relpath(self.root / name))
        except ValueError as error:
            raise InputError(str(error)) from None

    def name_of(self, typed: str) -> str:
        """The canonical name of a scenario file in the folder. Any other name raises."""
        path = self.path(typed).resolve()
        if path.suffix.lower() != ".toml" or not os.path.isfile(path):  # noqa: PTH113 - never raises
            raise InputError(f'There is no scenario file "{typed}" in this folder.')
        with contextlib.suppress(ScenarioError):  # a broken file is opened to be mended
            if not is_scenario(read_toml(path, typed, ignore_notice)):
                raise InputError(f'"{typed}" is not a scenario.')
        return path.relative_to(self.root).as_posix()

    def scenarios(self) -> list[str]:
        """The names of the folder's scenario files, newest first."""
        names = set()
        for file in self._toml_files():
            with contextlib.suppress(InputError):
                names.add(self.name_of(str(file)))
        return sorted(names, key=lambda name: -(self.root / name).stat().st_mtime)

    def _toml_files(self) -> Iterator[Path]:
        for folder, within, files in itertools.islice(os.walk(self.root), _MOST_FOLDERS):
            is_deep = len(Path(folder).relative_to(self.root).parts) >= _DEPTH - 1
            within[:] = [] if is_deep else [name for name in within if not name.startswith(".")]
            yield from (Path(folder, name) for name in files if name.lower().endswith(".toml"))

    def create(self, title: str, text: str, beside: str = "") -> str:
        """A new file, named after the title, in the folder of the file `beside`."""
        return self._write(self._free(title, beside), text)

    def create_campaign(self, title: str, text: str, missions: Mapping[str, str]) -> str:
        """A new file, and a new folder of the same name. `missions` go by their path in `text`."""
        path = self._free(title, "", with_folder=True)
        for old, content in missions.items():
            new = f"{path.stem}/{Path(old).name}"
            self._write(self.root / new, content)
            text = text.replace(f'"{old}"', f'"{new}"')
        return self._write(path, text)

    def _free(self, title: str, beside: str, *, with_folder: bool = False) -> Path:
        stem = re.sub(r"\W+", "-", title.lower())[:60].strip("-") or "scenario"
        names = (stem + f"-{number}" * (number > 1) + ".toml" for number in itertools.count(1))
        paths = (self.root / Path(beside).parent / name for name in names)
        free = (path for path in paths if not os.path.lexists(path))
        return next(p for p in free if not (with_folder and os.path.lexists(p.with_suffix(""))))

    def _write(self, path: Path, text: str) -> str:
        with contextlib.suppress(OSError):  # the check says why
            path.parent.mkdir(exist_ok=True)
        check_writable(path)
        with replacing(path) as draft:
            draft.write_text(text, encoding="utf-8")
        return path.relative_to(self.root).as_posix()

    def copy_bundled(self, name: str) -> str:
        if name not in bundled():
            raise InputError(f'There is no bundled scenario "{name}".')
        path = bundled()[name]
        text, files = path.read_text("utf-8"), path.with_suffix("").glob("*.toml")
        missions = {f"{name}/{file.name}": file.read_text("utf-8") for file in files}
        return self.create_campaign(name, text, missions) if missions else self.create(name, text)

    def output(self, scenario: str, ending: str) -> Path:
        """A path for an output beside the scenario: `storm-report.pdf`, or `storm-2-report.pdf`."""
        file = Path(scenario)
        stems = (file.stem + f"-{number}" * (number > 1) for number in itertools.count(1))
        paths = (self.path(str(file.with_name(f"{stem}-{ending}"))) for stem in stems)
        path = next(each for each in paths if each.is_symlink() or may_replace(each))
        if path.is_symlink():
            raise InputError(f"{path} is a link to another file, and is left as it is.")
        return path
