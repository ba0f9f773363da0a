"""Overrides such as `start.food=3` or `events.Dust storm.chance=15%`."""

import contextlib
import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any

import tomli

from martians_sim.errors import InputError, Place, ScenarioError
from martians_sim.files.numerals import parse_number
from martians_sim.files.tree import MAX_DEPTH, TOO_DEEP, Node
from martians_sim.words import match

SET = Place("--set")

_QUOTED = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)')\s*(?:\.|$)""")


def parse_setting(text: str) -> tuple[str, Any]:
    key, value = split_setting(text)
    return key, parse_value(value)


def split_setting(text: str) -> tuple[str, str]:
    """Split KEY=VALUE. An equals sign inside quotes belongs to the key."""
    found = re.fullmatch(r'((?:"[^"]*"|[^=])++)=(.*)', text, re.DOTALL)
    if not found or not found[1].strip() or not found[2].strip():
        raise InputError(f'"{text}" must be KEY=VALUE, as in start.food=3.')
    return found[1].strip(), found[2].strip()


def parse_value(text: str) -> Any:
    """Parse a TOML value. Shells strip quotes, so text and lists of names need none."""
    text = text.strip()
    with contextlib.suppress(ValueError, RecursionError):
        return tomli.loads(f"value = {text}")["value"]
    if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
        return [parse_value(item) for item in text[1:-1].split(",")]
    with contextlib.suppress(ValueError):
        if (number := parse_number(text)) is not None:
            return number
    return {"true": True, "false": False}.get(text.lower(), text)


def as_typed(value: Any, quoted: Callable[[str], str] | None = None) -> str:
    """A value as `--set` takes it, with text in TOML's double quotes unless `quoted` says how."""
    if isinstance(value, Mapping):
        pairs = (f"{as_typed(k, quoted)} = {as_typed(item, quoted)}" for k, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(as_typed(item, quoted) for item in value)}]"
    if isinstance(value, str):
        return quoted(value) if quoted else json.dumps(value, ensure_ascii=False)
    return str(value).lower() if isinstance(value, bool) else str(value)


def shell_setting(key: str, value: Any) -> str:
    """KEY=VALUE, avoiding double quotes where possible, since shells disagree about them."""
    if "'" not in key and "=" not in key:
        key = key.replace('"', "'")
    spellings = (as_typed(value, str), as_typed(value, "'{}'".format))
    alike = (text for text in spellings if text and repr(parse_value(text)) == repr(value))
    return f"{key}={next(alike, as_typed(value))}"


def plain_value(value: Any, depth: int = 0) -> Any:
    """A value from Python as TOML would give it: NumPy's numbers and arrays, tuples and paths."""
    if depth > MAX_DEPTH:
        raise ScenarioError.at(SET, TOO_DEEP)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain_value(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain_value(item, depth + 1) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def split_key(document: Node, key: str, most: int | None = None) -> list[str]:
    """The steps of a dotted key. A name in the document may hold dots, with or without quotes.

    After `most` steps, the rest of the key is one more.
    """
    steps: list[str] = []
    node: Node | None = document
    while key.strip():
        if len(steps) == most:
            return [*steps, key]
        if len(steps) == MAX_DEPTH:
            raise ScenarioError.at(SET, TOO_DEEP)
        children = _children(node) if node else {}
        step, key = _first_step(key, children)
        if steps or not match(step, ["edit"]):
            steps.append(step)
            node = children.get(match(step, children) or step)
    return steps


def _children(node: Node) -> dict[str, Node]:
    if not node.is_list:
        return node.table
    numbered = {str(number): item for number, item in enumerate(node.value, 1)}
    return numbered | {item.name: item for item in node.value if item.name}


def _first_step(key: str, names: Mapping[str, Node]) -> tuple[str, str]:
    """The longest name that starts the key, else its first word; and the rest of the key."""
    ends = [*(dot.start() for dot in re.finditer(r"\.", key)), len(key)]
    for end in reversed(ends):
        if match(key[:end], names):
            return key[:end].strip(), key[end + 1 :]
    if quoted := _QUOTED.match(key):
        return quoted[1] or quoted[2] or "", key[quoted.end() :]
    return key[: ends[0]].strip(), key[ends[0] + 1 :]


def as_edit(document: Node, key: str, value: Any) -> Node:
    """The `[edit]` table that sets one key."""
    steps = split_key(document, key)
    if not steps or not all(steps):
        raise ScenarioError.at(SET, f'"{key}" names no key. One looks like start.food.')
    for step in reversed(steps):
        value = {step: value}
    return Node.of(value, SET)


def split_commas(text: str) -> list[str]:
    """Split at each comma that is outside quotes and brackets."""
    parts, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', text, re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return parts
