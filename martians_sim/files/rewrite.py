"""Changing a TOML text, and leaving every other character as it is.

tomlkit cannot: it gathers interleaved [[lists]], and puts new keys beside dotted ones under a
header of the wrong table. Paths here use the text's own spelling, and indexes for list items.
"""

import re
from typing import Any

import tomlkit

from martians_sim.files.toml_layout import Layout, Span
from martians_sim.files.tree import KeyPath, is_within

_COMMA_AFTER = re.compile(r"(?:\s|#[^\n]*)*+,")

_COMMENTS_BEFORE = re.compile(r"(?<=\n)\n(?:#.*\n)+\Z")


def with_value(text: str, path: KeyPath, value: Any, heading: int | None = None) -> str:
    """Change or add a key. A header that it needs gets the path's first `heading` steps."""
    layout = Layout(text)
    if old := layout.values.get(path):
        return text[: old.value] + _as_toml(value) + text[old.end :]
    if path in layout.lines:  # a table or list that is spread over lines
        return with_value(without(text, path), path, value, heading)
    for depth in range(len(path) - 1, 0, -1):
        if holder := layout.values.get(path[:depth]):
            if text[holder.value] != "{":
                return with_value(text, path[:depth], _nested(path[depth:], value))
            return _with_members(text, layout, path[:depth], _pair(path[depth:], value))
    return _with_line(text, layout, path, value, len(path) - 1 if heading is None else heading)


def with_entry(text: str, path: KeyPath, *entries: dict[str, Any]) -> str:
    """Append tables to a list, which need not be there yet."""
    layout = Layout(text)
    if path in layout.values:
        return _with_members(text, layout, path, *map(_as_toml, entries))
    is_inline = any(path[:depth] in layout.values for depth in range(len(path)))
    if path not in layout.lines and (is_inline or _is_in_an_entry(path)):
        return with_value(text, path, list(entries))
    blocks = "\n\n".join(
        "\n".join([f"[[{_dotted(path)}]]", *(_pair((key,), each) for key, each in entry.items())])
        for entry in entries
    )
    if path not in layout.lines:
        return _with_block(text, blocks)
    return _after(text, max(each.end for each in _parts(layout, path)), f"\n{blocks}")


def with_table(text: str, path: KeyPath) -> str:
    """Add an empty table."""
    if any(path[:depth] in Layout(text).values for depth in range(len(path))):
        return with_value(text, path, {})
    return _with_block(text, f"[{_dotted(path)}]")


def without(text: str, path: KeyPath) -> str:
    """Remove a key or an entry, with the comments on its own lines. Those above it stay."""
    while parts := _parts(Layout(text), path):
        if inline := next((part for part in parts if part.is_inline), None):
            text = _without_member(text, inline)
        else:
            for part in sorted(parts, reverse=True):
                text = _without_lines(text, part)
        if not inline or isinstance(path[-1], int):  # the next entry now has that index
            break
    return text


def with_swapped(text: str, first: KeyPath, second: KeyPath) -> str:
    """Exchange an entry of a list with a later one. Each takes the comments right above it."""
    layout = Layout(text)

    def pieces(path: KeyPath) -> list[tuple[int, int]]:
        if inline := layout.values.get(path):
            return [(inline.start, inline.end)]
        # Another table may stand between an entry's header and that of one of its own tables.
        spans = []
        for key, header in layout.headers.items():
            if is_within(key, path):
                ends = (each.end for each in layout.values.values() if each.home == key)
                above = _COMMENTS_BEFORE.search(text, 0, header.start)
                start = above.start() + 1 if above else header.start
                spans.append((start, _line_end(text, max(ends, default=header.end))))
        return spans

    own, other = pieces(first), pieces(second)
    moved = {
        spans[0]: "\n".join(text[start:end] for start, end in theirs)
        for spans, theirs in ((own, other), (other, own))
    }
    for start, end in sorted([*own, *other], reverse=True):
        text = text[:start] + moved.get((start, end), "") + text[end:]
    return text


def with_key_renamed(text: str, path: KeyPath, name: str) -> str:
    for spelt, start, end in reversed(Layout(text).words):
        if spelt == path:
            text = text[:start] + _dotted((name,)) + text[end:]
    return text


def _as_toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair((k,), v) for k, v in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_toml, value))}]"
    return str(tomlkit.item(value).as_string())


def _dotted(path: KeyPath) -> str:
    return ".".join(tomlkit.key(step).as_string() for step in path if isinstance(step, str))


def _pair(path: KeyPath, value: Any) -> str:
    return f"{_dotted(path)} = {_as_toml(value)}"


def _nested(path: KeyPath, value: Any) -> Any:
    return {path[0]: _nested(path[1:], value)} if path else value


def _is_in_an_entry(path: KeyPath) -> bool:
    return any(isinstance(step, int) for step in path)


def _parts(layout: Layout, path: KeyPath) -> list[Span]:
    """The headers and values that define `path`, except those nested in another one's brackets."""
    return [
        written
        for key, written in (*layout.headers.items(), *layout.values.items())
        if is_within(key, path) and not (written.is_inline and is_within(written.home, path))
    ]


def _with_line(text: str, layout: Layout, path: KeyPath, value: Any, heading: int) -> str:
    """Add a key after the key that shares most of its path, and in the same style."""
    home = max((key for key in layout.headers if is_within(path, key)), key=len, default=())
    rest = path[len(home) :]
    beside = {key: each for key, each in layout.values.items() if each.home == home}
    for depth in range(len(path) - 1, len(home), -1):
        if ends := [each.end for key, each in beside.items() if key[:depth] == path[:depth]]:
            return _after(text, max(ends), _pair(rest, value))
    if _is_in_an_entry(home) and path[: len(home) + 1] not in layout.lines:
        rest, value = rest[:1], _nested(rest[1:], value)
    elif not home and heading:
        return _with_block(text, f"[{_dotted(path[:heading])}]\n{_pair(path[heading:], value)}")
    neighbours = [*beside.values(), *([layout.headers[home]] if home else [])]
    if neighbours:
        return _after(text, max(each.end for each in neighbours), _pair(rest, value))
    # After the file's opening comment, if a blank line sets that apart from what follows.
    opening = re.match(r"(?:[ \t]*#.*\n)+(?:[ \t]*\n|\Z)|", text)
    at = opening.end() if opening else 0
    return f"{text[:at]}{_pair(rest, value)}\n" + "\n" * bool(text[at:].strip()) + text[at:]


def _line_end(text: str, at: int) -> int:
    return len(text) if (end := text.find("\n", at)) < 0 else end


def _after(text: str, at: int, lines: str) -> str:
    end = _line_end(text, at)
    return f"{text[:end]}\n{lines}{text[end:]}"


def _with_block(text: str, block: str) -> str:
    gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
    return f"{text}{gap}{block}\n"


def _without_lines(text: str, part: Span) -> str:
    before = text[: text.rfind("\n", 0, part.start) + 1]
    after = text[_line_end(text, part.end) + 1 :]
    is_gap_doubled = before.endswith("\n\n") and after[:1] in ("\n", "")
    return before[: len(before) - is_gap_doubled] + after


def _indent(text: str, at: int) -> str | None:
    """The indent before `at`, or None if other text precedes it on its line."""
    before = text[text.rfind("\n", 0, at) + 1 : at]
    return None if before.strip() else before


def _with_members(text: str, layout: Layout, path: KeyPath, *members: str) -> str:
    """Append members inside braces or brackets, on their own lines if the last member has one."""
    holder = layout.values[path]
    others = [each for each in layout.values.values() if each.is_inline and each.home == path]
    if not others:
        pad, at = " " * (text[holder.value] == "{"), holder.value + 1
        return text[:at] + pad + ", ".join(members) + pad + text[at:].lstrip(" ")
    last = max(others)
    comma, indent = _COMMA_AFTER.match(text, last.end), _indent(text, last.start)
    end = comma.end() if comma else last.end
    if indent is None or _line_end(text, end) >= holder.end:
        return text[: last.end] + "".join(f", {each}" for each in members) + text[last.end :]
    lines = ",\n".join(indent + each for each in members) + "," * bool(comma)
    text = _after(text, end, lines)
    return text if comma else f"{text[:end]},{text[end:]}"


def _without_member(text: str, member: Span) -> str:
    comma = _COMMA_AFTER.match(text, member.end)
    end = comma.end() if comma else member.end
    rest_of_line = text[end : _line_end(text, end)].strip()
    if _indent(text, member.start) is not None and rest_of_line[:1] in ("", "#"):
        return _without_lines(text, member._replace(end=end))
    if comma:
        return text[: member.start] + text[end:].lstrip(" ")
    before = text[: member.start].rstrip(" ")
    return before.removesuffix(",") + (text[end:] if before[-1] != "{" else text[end:].lstrip(" "))
