"""Setting one value in a TOML file, and leaving every other character as it is.

TOML has many ways to write a key. Rather than know them all, this proposes small edits to the
text, and takes the first that parses to exactly the data wanted.
"""

import codecs
import contextlib
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import tomli
import tomlkit

from martians_sim.errors import Place
from martians_sim.files.text import encoding_of, ignore_notice, read_text
from martians_sim.files.toml import parse_toml
from martians_sim.files.tree import KeyPath, Node

_VALUES = (re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|[\w.+-]+"""), re.compile(r"\[[^][=]*\]"))


def set_value(file: Path, path: KeyPath, value: Any) -> bool:
    """Change or add a key, in the file's own encoding. False if the key cannot go there."""
    text = read_text(file, file.name, ignore_notice)
    document = parse_toml(text, file.name)
    depth = max(n for n in range(len(path) + 1) if document.get(*path[:n]))
    found = document.get(*path[:depth]) or document
    if depth == len(path):
        proposals = _replacements(text, found, _typed(value))
    elif found.is_table:
        proposals = _insertions(text, found, path, depth, _typed(value))
    else:
        return False
    wanted = document.with_node(path, Node.of(value, Place(file.name))).plain()
    for proposal in proposals:
        with contextlib.suppress(tomli.TOMLDecodeError):
            if tomli.loads(proposal) == wanted:
                file.write_bytes(_encoded_like(file.read_bytes(), proposal))
                return True
    return False


def _typed(value: Any) -> str:
    holder = tomlkit.array()  # within which a table is written inline
    holder.append(value)
    return holder.as_string()[1:-1]


def _dotted(path: KeyPath) -> str:
    return ".".join(tomlkit.key(str(step)).as_string() for step in path)


def _line(text: str, node: Node) -> tuple[int, int]:
    """Where the line on which a node begins starts and ends."""
    lines = text.split("\n")[: node.place.line or 0]
    end = len("\n".join(lines))
    return end - len(lines[-1]) if lines else 0, end


def _replacements(text: str, old: Node, value: str) -> Iterator[str]:
    start, end = _line(text, old)
    for pattern in _VALUES:
        for found in pattern.finditer(text, start):
            if found.start() > end:
                break
            yield text[: found.start()] + value + text[found.end() :]


def _insertions(text: str, table: Node, path: KeyPath, depth: int, value: str) -> Iterator[str]:
    """`table` is the deepest part of the path that the file has, `depth` steps down."""
    pair = f"{_dotted(path[depth:])} = {value}"
    ending = "" if text.endswith("\n") else "\n"
    new_table = f"{text}{ending}\n[{_dotted(path[:-1])}]\n{_dotted(path[-1:])} = {value}\n"
    if depth < len(path) - 1:
        yield new_table
    for neighbour in chain(reversed(table.table.values()), [table]):
        _, end = _line(text, neighbour)
        for first in range(depth, -1, -1):  # the table may itself be written with dotted keys
            line = f"{_dotted(path[first:])} = {value}"
            yield f"{text[:end]}\n{line}{text[end:]}" if end else f"{line}\n{text}"
    start, end = _line(text, table)
    for brace in re.compile(r"\s*\}").finditer(text, start, end):
        for comma in (",", ""):
            yield f"{text[: brace.start()]}{comma} {pair}{text[brace.start() :]}"
    yield new_table


def _encoded_like(original: bytes, text: str) -> bytes:
    encoding = encoding_of(original)
    if "\r\n" in original.decode(encoding):
        text = text.replace("\n", "\r\n")
    if original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:  # a parent's name for an entry, in a file that is not Unicode
        return text.encode("utf-8")
