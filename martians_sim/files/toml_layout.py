"""The position of each key, value and header in a TOML text, which our parsers do not report."""

import bisect
import re
from typing import NamedTuple

import tomli

from martians_sim.files.tree import MAX_DEPTH, MAX_VALUES, KeyPath

_TOKEN = re.compile(
    r"""#[^\n]*"""
    r'''|"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'''
    r"""|'{3}.*?'{3,5}|'[^']*'"""
    r"""|[][{}=,.\n]|[^][{}=,.#"'\s]+""",
    re.DOTALL,
)


class Span(NamedTuple):
    """The offsets in the text of a `key = value`, an item in brackets, or a [header]."""

    start: int
    value: int
    """Where the value starts, after the key if it has one."""
    end: int
    home: KeyPath
    """The path of the header, braces or brackets that contain it."""
    is_inline: bool = False


class Layout:
    """The positions in a TOML text, which must be valid. The dicts are in the text's order."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.values: dict[KeyPath, Span] = {}
        self.headers: dict[KeyPath, Span] = {}
        self.words: list[tuple[KeyPath, int, int]] = []
        """The path, start and end of every occurrence of each part of a dotted key."""
        self._breaks = [found.start() for found in re.finditer("\n", text)]
        self._tokens = [found for found in _TOKEN.finditer(text) if found[0][0] != "#"]
        self._tokens.reverse()
        self._read_to = 0
        self._list_lengths: dict[KeyPath, int] = {}
        table: KeyPath = ()
        while self._tokens:
            start = self._next
            if self._skip("["):
                table = self._header()
                self.headers[table] = Span(start, start, self._read_to, table)
            elif not self._skip("\n"):
                self._value(self._key(table), start, table, is_inline=False)

    @property
    def _next(self) -> int:
        return self._tokens[-1].start()

    def _take(self) -> str:
        token = self._tokens.pop()
        self._read_to = token.end()
        return token[0]

    def _skip(self, *symbols: str) -> bool:
        if found := bool(self._tokens) and self._tokens[-1][0] in symbols:
            self._take()
        return found

    def _mark(self, path: KeyPath, at: int) -> None:
        if len(path) > MAX_DEPTH:
            raise RecursionError
        if len(self.lines) > MAX_VALUES:
            raise OverflowError
        self.lines.setdefault(path, bisect.bisect_left(self._breaks, at) + 1)

    def _key(self, path: KeyPath) -> KeyPath:
        """Read a dotted key. A list of tables on the way stands for its last table."""
        while True:
            start, word = self._next, self._take()
            path = (*path, tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
            self._mark(path, start)
            self.words.append((path, start, self._read_to))
            if not self._skip("."):
                self._skip("=")
                return path
            if path in self._list_lengths:
                path = (*path, self._list_lengths[path] - 1)

    def _header(self) -> KeyPath:
        is_list = self._skip("[")
        path = self._key(())
        if is_list:
            self._list_lengths[path] = length = self._list_lengths.get(path, 0) + 1
            path = (*path, length - 1)
            self._mark(path, self._next)
        while self._skip("]"):
            pass
        return path

    def _value(self, path: KeyPath, start: int, home: KeyPath, *, is_inline: bool) -> None:
        begins = self._next
        if self._skip("{"):
            while not self._skip("}"):
                if not self._skip(",", "\n"):
                    at = self._next
                    self._value(self._key(path), at, path, is_inline=True)
        elif self._skip("["):
            index = 0
            while not self._skip("]"):
                if not self._skip(",", "\n"):
                    self._mark((*path, index), self._next)
                    self._value((*path, index), self._next, path, is_inline=True)
                    index += 1
        else:
            while self._tokens and self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._take()
        self.values[path] = Span(start, begins, self._read_to, home, is_inline)
