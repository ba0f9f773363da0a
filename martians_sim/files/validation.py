"""Checking a document against a game's model, and saying all that is wrong in plain words."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from martians_sim.errors import Problem
from martians_sim.files.schema import Spec, shown
from martians_sim.files.tree import KeyPath, Node
from martians_sim.words import suggestion

S = TypeVar("S", bound=Spec)

LAYER_KEYS = ("extends", "add", "edit", "difficulty", "crew_size")

_EXPECTED = {
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list: [ ] around values, or [[double brackets]] over each entry",
    "dict_type": "a table, as in { food = 1 }",
    "model_type": "a table, as in { food = 1 }",
}


@dataclass(frozen=True)
class Finding:
    """What a game's own checks found at a key. `rests_on` names the other keys they read."""

    path: KeyPath
    message: str
    rests_on: tuple[KeyPath, ...] = ()


def validate(
    document: Node,
    model: type[S],
    context: Any,
    review: Callable[[S], Iterable[Finding]],
    stand_ins: Mapping[str, Any],
) -> tuple[S | None, list[Problem]]:
    """The scenario and no problems, or all of its problems.

    `review` needs a valid model. So that its findings come together with misspelt keys, bad
    values are cut out and the rest is reviewed, less what rests on a part that was cut.
    """
    problems: list[Problem] = []
    cut: list[Problem] = []
    while True:
        try:
            spec = model.model_validate(document.plain(), context=context)
            break
        except ValidationError as failure:
            errors = _distinct(document, failure.errors())
        problems = problems or [
            document.problem(path, _message(model, path, error)) for path, error in errors.items()
        ]
        cut += [document.problem(_meant(model, path), "") for path in errors]
        if (pruned := _pruned(document, errors, stand_ins)) == document:
            return None, problems
        document = pruned

    for finding in review(spec):
        read = [document.problem(path, "").key for path in (finding.path, *finding.rests_on)]
        if not any(_overlap(key, gone.key) for key in read for gone in cut):
            problems.append(document.problem(finding.path, finding.message))
    return (None if problems else spec), problems


def _overlap(key: str, other: str) -> bool:
    return f"{key}.".startswith(f"{other}.") or f"{other}.".startswith(f"{key}.")


def _distinct(document: Node, errors: list[ErrorDetails]) -> dict[KeyPath, ErrorDetails]:
    """The first error at each key. A value that stood for a list of one is its own key."""
    found: dict[KeyPath, ErrorDetails] = {}
    for error in errors:
        path = error["loc"]
        while path and error["type"] != "missing" and not document.get(*path):
            path = path[:-1]
        found.setdefault(path, error)
    return found


def _pruned(document: Node, paths: Iterable[KeyPath], stand_ins: Mapping[str, Any]) -> Node:
    # From the back, so that no cut moves a later one.
    for path in sorted(paths, key=lambda path: [(str(type(k)), k) for k in path], reverse=True):
        if len(path) == 1 and path[0] in stand_ins:
            document = document.with_node(path, Node(stand_ins[str(path[0])], document.place))
        elif target := (path if document.get(*path) else path[:-1]):
            document = document.with_node(target, None) if document.get(*target) else document
    return document


def _meant(model: type[Spec], path: KeyPath) -> KeyPath:
    """The key whose value is in doubt: for a misspelt one, the nearest valid key."""
    if not path or not isinstance(path[-1], str):
        return path
    nearest = difflib.get_close_matches(path[-1], keys_at(model, path[:-1]), n=1)
    return (*path[:-1], *nearest) if nearest else path


def _message(model: type[Spec], path: KeyPath, error: ErrorDetails) -> str:
    kind, limits = error["type"], error.get("ctx", {})
    if kind == "value_error":
        return str(limits["error"])
    if kind == "missing":
        return "is missing."
    if kind == "extra_forbidden":
        valid = [*keys_at(model, path[:-1]), *(LAYER_KEYS if len(path) == 1 else ())]
        return f"there is no such key here. {suggestion(str(path[-1]), valid)}"
    if kind in _EXPECTED:
        return f"must be {_EXPECTED[kind]}, not {shown(error['input'])}."
    if kind in ("too_long", "string_too_long"):
        return f"is longer than the limit of {limits['max_length']}."
    if kind == "too_short":
        return f"must list at least {limits['min_length']}."
    return f"{error['msg']}."


@cache
def _json_schema(model: type[Spec]) -> dict[str, Any]:
    return model.model_json_schema()


def _forms(model: type[Spec], schema: Any) -> Iterator[dict[str, Any]]:
    """What a piece of JSON Schema allows, with references and alternatives spelt out."""
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        yield from _forms(model, _json_schema(model)["$defs"][schema["$ref"].rpartition("/")[2]])
    for alternative in schema.get("anyOf", ()):
        yield from _forms(model, alternative)
    yield schema


def _forms_at(model: type[Spec], path: KeyPath) -> list[dict[str, Any]]:
    forms = [_json_schema(model)]
    for key in path:
        children = [
            form.get("items")
            if isinstance(key, int)
            else form.get("properties", {}).get(key, form.get("additionalProperties"))
            for form in forms
        ]
        forms = [form for child in children for form in _forms(model, child)]
    return forms


def keys_at(model: type[Spec], path: KeyPath) -> list[str]:
    """The keys that the table at `path` may have."""
    return [key for form in _forms_at(model, path) for key in form.get("properties", ())]


def is_list(model: type[Spec], path: KeyPath) -> bool:
    return any(form.get("type") == "array" for form in _forms_at(model, path))
