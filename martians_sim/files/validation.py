"""Validating a document against a game's model, and reporting every problem in plain words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from martians_sim.errors import Problem
from martians_sim.files.schema import TomlTable, shown
from martians_sim.files.shapes import MAIN_TABLE, Shape, file_shape
from martians_sim.files.tree import MAX_PROBLEMS, KeyPath, Node
from martians_sim.phrases import Either, Key, Phrase, message_of, phrase
from martians_sim.words import canonical, nearest, spelt, suggestion

S = TypeVar("S", bound=TomlTable)

_EXPECTED = {
    "bool_type": Either("true or false", "yes or no"),
    "string_type": Either("text in quotes", "text"),
    "list_type": Either(
        "a list: [ ] around values, or [[double brackets]] over each entry", "a list"
    ),
    **dict.fromkeys(
        ("dict_type", "model_type"), Either("a table, as in { key = value }", "a group of fields")
    ),
}


@dataclass(frozen=True)
class Finding:
    """A problem that a game's own checks found. `depends_on` has the other keys they read."""

    path: KeyPath
    message: str
    depends_on: tuple[KeyPath, ...] = ()


def duplicate_names(path: KeyPath, entries: Iterable[Any], noun: str) -> Iterator[Finding]:
    """Each entry of the list at `path` that has the name of an earlier one."""
    seen = set()
    for index, entry in enumerate(entries):
        if canonical(entry.name) in seen:
            message = f'another {noun} is already named "{entry.name}".'
            yield Finding((*path, index, "name"), message)
        seen.add(canonical(entry.name))


def validate(
    document: Node,
    model: type[S],
    context: Any,
    review: Callable[[S], Iterable[Finding]],
    placeholders: Mapping[str, Any],
) -> tuple[S | None, list[Problem]]:
    """The validated scenario and no problems, or None and all of its problems.

    `review` needs a valid model. To report its findings in the same pass as other errors, bad
    values are removed and the rest is reviewed. Findings that depend on a removed value are
    dropped.
    """
    shape = file_shape(model)
    problems: list[Problem] = []
    cut: list[str] = []
    while True:
        try:
            spec = model.model_validate(document.plain(), context=context)
            break
        except ValidationError as failure:
            errors = _distinct(document, failure.errors(include_url=False))
        if not cut:  # errors in later passes are caused by the removals
            problems = _problems(document, shape, errors)
        if len(errors) > MAX_PROBLEMS:
            return None, problems
        cut += [document.problem(_meant(shape, path), "").key for path in errors]
        if (pruned := _pruned(document, errors, placeholders)) is document:
            return None, problems
        document = pruned

    for finding in islice(review(spec), MAX_PROBLEMS + 1):
        read = [document.problem(path, "").key for path in (finding.path, *finding.depends_on)]
        if not any(_overlap(key, gone) for key in read for gone in cut):
            problems.append(document.problem(finding.path, finding.message))
    return (None if problems or cut else spec), problems


def _problems(document: Node, shape: Shape, errors: dict[KeyPath, ErrorDetails]) -> list[Problem]:
    first = dict(islice(errors.items(), MAX_PROBLEMS + 1))
    written = [path for path in first if document.get(*path)]
    misplaced = {meant for path in written for meant in (_meant(shape, path), path[-1:])}
    problems = []
    for path, error in first.items():
        node = document.get(*path)
        if node is None and path in misplaced:
            continue  # missing, but only because it is misspelt or misplaced
        message = node.value.cause if node and node.is_unreadable else _message(shape, path, error)
        if message:
            problems.append(document.problem(path, message))
    return problems


def _overlap(key: str, other: str) -> bool:
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def _distinct(document: Node, errors: list[ErrorDetails]) -> dict[KeyPath, ErrorDetails]:
    """The first error at each path. A single value given for a list takes its item's error."""
    found: dict[KeyPath, ErrorDetails] = {}
    for error in errors:
        path = _as_written(document, error["loc"])
        while path and error["type"] != "missing" and not document.get(*path):
            path = path[:-1]
        found.setdefault(path, error)
    return found


def _as_written(document: Node, loc: KeyPath) -> KeyPath:
    """Pydantic's location as a path. Models may join keys (`second_farm.plants`) or add a space."""
    path: KeyPath = ()
    for step in loc:
        forms: list[KeyPath] = [(step,)]
        if isinstance(step, str):
            forms += [(step.rstrip(),), tuple(step.split(".", 1))]
        path += next((form for form in forms if document.get(*path, *form)), forms[0])
    return path


def _pruned(document: Node, paths: Iterable[KeyPath], placeholders: Mapping[str, Any]) -> Node:
    # In reverse order, so that removing an item does not shift the indexes still to come.
    for path in sorted(paths, key=lambda path: [(str(type(k)), k) for k in path], reverse=True):
        if len(path) == 1 and path[0] in placeholders:
            document = document.with_node(path, Node(placeholders[str(path[0])], document.place))
        elif target := (path if document.get(*path) else path[:-1]):
            document = document.with_node(target, None) if document.get(*target) else document
    return document


def _meant(shape: Shape, path: KeyPath) -> KeyPath:
    """The path that the designer probably meant: for a misspelt key, the nearest valid one."""
    if not path or not isinstance(path[-1], str):
        return path
    return (*path[:-1], nearest(path[-1], shape.at(*path[:-1]).keys) or path[-1])


def _placement_hint(shape: Shape, path: KeyPath) -> str | None:
    """A hint at the right table, for a valid key that is in the wrong one."""
    key, table = str(path[-1]), shape.at(*path[:-1])
    inner = [name for name in table.keys if name not in ("add", "edit")]
    homes = [name for name in inner if spelt(key, table.at(name).keys)]
    if homes:
        home = MAIN_TABLE if MAIN_TABLE in homes else homes[0]
        return phrase("Perhaps it belongs under {}{}.", Key(home), Either(f", as {home}.{key}"))
    if len(path) > 1 and spelt(key, shape.keys) and not shape.at(key).is_table:
        return phrase(
            "Perhaps it belongs at the top of the file{}.", Either(", above the first [table]")
        )
    return None


def _unknown_key(shape: Shape, path: KeyPath) -> str:
    key, home = str(path[-1]), _placement_hint(shape, path)
    others = [other for other in shape.at(*path[:-1]).keys if other != key]
    hint = suggestion(key, others) if not home or nearest(key, others, cutoff=0.8) else None
    hints = (" " + each for each in (hint, home) if each)
    return Phrase("there is no such ", Either("key", "field"), " here.", *hints)


def _message(shape: Shape, path: KeyPath, error: ErrorDetails) -> str:
    kind, limits = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(shape, path)
    if kind == "value_error":
        is_about_the_key = bool(path) and error["input"] == path[-1]
        is_misplaced = is_about_the_key and _placement_hint(shape, path)
        return _unknown_key(shape, path) if is_misplaced else message_of(limits["error"])
    if kind == "missing":
        return "is missing."
    if kind in _EXPECTED:
        return phrase("must be {}, not {}.", _EXPECTED[kind], shown(error["input"]))
    if kind in ("too_long", "string_too_long"):
        return f"is longer than the limit of {limits['max_length']}."
    if kind == "too_short":
        return f"must list at least {limits['min_length']}."
    return f"{error['msg']}."
