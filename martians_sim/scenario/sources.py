"""Finding a scenario, by path or bundled name, and the files that it extends."""

from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from martians_sim.errors import Place, Problem, ScenarioError
from martians_sim.files.paths import SHEET_SUFFIXES, check_inside, files_beside, typed_path
from martians_sim.files.schema import FORMAT, shown
from martians_sim.files.text import read_text
from martians_sim.files.toml import parse_toml
from martians_sim.files.tree import Node
from martians_sim.words import spelt, suggestion

MAX_PARENTS = 20
BUNDLED = "bundled "
"""Messages put this before the name of a bundled file."""


@dataclass(frozen=True)
class SourceFile:
    path: Path
    document: Node
    notices: list[Problem]


def _bundled_folder() -> Path:
    return Path(str(resources.files("martians_sim_scenarios")))


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_bundled_folder().glob("*.toml"))}


def is_bundled(path: Path) -> bool:
    """True also for the missions of a bundled campaign, which have a folder of their own."""
    return path.is_relative_to(_bundled_folder())


def read_named(name: str, holder: Path, where: Problem, within: Path | None) -> list[SourceFile]:
    """The lineage of a scenario that the file `holder` names."""
    return read_lineage(_read(_beside(name, holder, where, within)), within=within)


def _beside(name: str, holder: Path, where: Problem, within: Path | None) -> Path:
    return _find(name, holder.parent, where, None if is_bundled(holder) else within)


def read_lineage(
    source: str | SourceFile, text: str | None = None, within: Path | None = None
) -> list[SourceFile]:
    """A scenario's files, from its oldest ancestor down to itself.

    `text` stands for the file's own. Parents that are not bundled must be `within` that folder.
    """
    if isinstance(source, str):
        whole = Problem(Place(source), "", "")
        source = _read(_find(source, Path(), whole) if text is None else Path(source), text)
    lineage = [source]
    while extends := lineage[0].document.find_despite_typo("extends"):
        where = Problem(extends.place, "extends", "")
        if not isinstance(extends.value, str):
            raise _error(where, f"must be a name or a path in quotes, not {shown(extends.value)}.")
        path = _beside(extends.value, lineage[0].path, where, within)
        if any(path.resolve() == file.path.resolve() for file in lineage):
            chain = " > ".join([*(file.path.name for file in reversed(lineage)), path.name])
            raise _error(where, f"these files extend each other in a circle: {chain}.")
        if len(lineage) > MAX_PARENTS:
            raise _error(where, f"the chain is longer than the limit of {MAX_PARENTS} files.")
        lineage.insert(0, _read(path))
    return lineage


def with_base(lineage: list[SourceFile], base: str | None) -> list[SourceFile]:
    """The lineage with a game's bundled `base` as its oldest file, unless it is already."""
    if base is None or lineage[0].path.resolve() == (path := bundled()[base]).resolve():
        return lineage
    return [_read(path), *lineage]


def _find(source: str, folder: Path, where: Problem, within: Path | None = None) -> Path:
    """Try a file of exactly that name, then a bundled scenario, then NAME.toml."""
    bundled_files = bundled()
    try:
        path = folder / typed_path(source) if where.key else Path(source)
        check_inside(path, within)
        if path.is_file():
            return path
        if name := spelt(source, bundled_files):
            return bundled_files[name]
        if (with_suffix := Path(f"{path}.toml")).is_file():
            check_inside(with_suffix, within)
            return with_suffix
        if path.is_dir():
            raise ValueError(f'"{source}" is a folder, not a scenario file.')
        nearby = files_beside(source, folder, [".toml"])
    except OSError as error:
        raise _error(where, f"cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise _error(where, str(error)) from None
    hint = suggestion(source, [*nearby, *bundled_files])
    raise _error(where, f'there is no file or bundled scenario "{source}". {hint}')


def _read(path: Path, text: str | None = None) -> SourceFile:
    if path.suffix.lower() in SHEET_SUFFIXES:
        example = f'decks.event = "{path.name}"'
        message = f"is a sheet. Name it in a scenario file: in First Martians, as in {example}."
        raise ScenarioError.at(Place(str(path)), message)
    notices: list[Problem] = []
    name = BUNDLED + path.name if is_bundled(path) else str(path)
    document = parse_toml(read_text(path, name, notices.append) if text is None else text, name)
    version = document.find("format")
    if version and isinstance(version.value, int | float) and version.value > FORMAT:
        raise _error(
            Problem(version.place, "format", ""),
            f"this file has format {shown(version.value)}, and this version reads up to {FORMAT}: "
            "upgrade martians-sim.",
        )
    return SourceFile(path, document, notices)


def _error(where: Problem, message: str) -> ScenarioError:
    return ScenarioError.at(where.place, message, where.key)
