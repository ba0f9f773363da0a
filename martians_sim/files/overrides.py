"""Overrides such as `start.food=3` or `events.Dust storm.chance=15%`."""

import re
import tomllib
from typing import Any

from martians_sim.errors import InputError, Place
from martians_sim.files.tree import Node
from martians_sim.words import match


def parse_setting(text: str) -> tuple[str, Any]:
    """Split KEY=VALUE. An equals sign inside quotes belongs to the key."""
    found = re.fullmatch(r'((?:"[^"]*"|[^=])+)=(.*)', text, re.DOTALL)
    if not found or not found[1].strip() or not found[2].strip():
        raise InputError(f'"{text}" must be KEY=VALUE, as in start.food=3.')
    return found[1].strip(), parse_value(found[2])


def parse_value(text: str) -> Any:
    """A TOML value. Shells eat quotes, so text and lists of names need none."""
    text = text.strip()
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [parse_value(item) for item in text[1:-1].split(",")]
        return {"true": True, "false": False}.get(text.lower(), text)


def split_key(document: Node, key: str) -> list[str]:
    """The steps of a dotted key. The name of an entry may hold dots, with or without quotes."""
    words = [quoted or bare.strip() for quoted, bare in re.findall(r'\s*"([^"]+)"\s*|([^.]+)', key)]
    steps: list[str] = []
    node: Node | None = document
    while words:
        length, child = 1, node.get(words[0]) if node else None
        if node and node.is_list:
            entries = {entry.name: entry for entry in node.value if entry.name}
            for tried in range(1, len(words) + 1):
                if name := match(".".join(words[:tried]), entries):
                    length, child = tried, entries[name]
        steps.append(".".join(words[:length]))
        words, node = words[length:], child
    return steps


def as_edit(document: Node, key: str, value: Any) -> Node:
    """The `[edit]` table that sets one key."""
    steps = split_key(document, key)
    if not steps:
        raise InputError(f'"{key}" names no key. One looks like start.food.')
    for step in reversed(steps[1:] if steps[0] == "edit" else steps):
        value = {step: value}
    return Node.of(value, Place("--set"))
