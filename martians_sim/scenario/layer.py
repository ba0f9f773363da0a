"""Editing one layer of a file, which may set a key directly, under [add], or under [edit]."""

from collections.abc import Iterator, Sequence
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files import rewrite
from martians_sim.files.layers import is_a_drop
from martians_sim.files.relative import added
from martians_sim.files.shapes import VARIANT_TABLES, file_shape
from martians_sim.files.toml import parse_toml
from martians_sim.files.tree import KeyPath, Node, is_within, locate
from martians_sim.games.campaigns import MISSIONS
from martians_sim.scenario.drafts import Draft
from martians_sim.words import match

Entry = dict[str, Any]


class Layer:
    """One table of the file: its top, a difficulty or a crew size. Changes go to `text`."""

    def __init__(self, draft: Draft, document: Node, table: KeyPath) -> None:
        assert draft.family
        self.text, self._document, self._game = draft.text, document, draft.family.game
        self._own = draft.family.lineage[-1].document
        self.table = locate(self._own, table)
        self._shape = file_shape(self._game.model)
        # Layering keeps each entry's `place` object, so its identity finds the entry in this file.
        self._entries = {
            id(node.place): path
            for path, node in self._own.walk()
            if node.is_table and path and isinstance(path[-1], int) and self._holds(path)
        }

    def _holds(self, path: KeyPath) -> bool:
        below = path[len(self.table) :]
        return is_within(path, self.table) and not match(str(below[0]), VARIANT_TABLES)

    def _locate(self, *path: str | int) -> KeyPath:
        return locate(self._own, (*self.table, *path))

    def _save(self, text: str) -> None:
        if text != self.text:
            self.text, self._own = text, parse_toml(text, self._own.place.source)

    def _directly(self, path: KeyPath) -> KeyPath | None:
        """Where the layer has this key, or would have it, without an [edit]."""
        for depth in range(len(path), 0, -1):
            node = self._document.get(*path[:depth])
            if node and (entry := self._entries.get(id(node.place))):
                return locate(self._own, (*entry, *path[depth:]))
        plain = self._locate(*path)
        lists = [depth for depth in range(len(path)) if self._is_list(path[:depth])]
        is_own_number = lists == [len(path) - 1] and not self._shape.at(*path).is_table
        is_built_in = any(is_within(path, table) for table in self._game.built_in.values())
        if (is_own_number or is_built_in) and self._own.get(*plain):
            return plain
        return None if lists or is_built_in else plain

    def _is_list(self, path: KeyPath) -> bool:
        node = self._document.get(*path)
        return node.is_list if node else self._shape.at(*path).is_list

    def _by_edit(self, path: KeyPath) -> KeyPath:
        for entry, table in self._game.built_in.items():
            if is_within(path, table):
                return self._locate("edit", *entry, *path[len(table) :])
        named: KeyPath = ()
        for depth, step in enumerate(path):
            if isinstance(step, int):
                step = self._edited_as(named, self._document.get(*path[: depth + 1])) or step + 1
            named += (str(step),)
        return self._locate("edit", *named)

    def _edited_as(self, named: KeyPath, entry: Node | None) -> str | None:
        """The key of an entry under [edit], which is its old name if that edit renames it."""
        if not (entry and entry.name) or named == MISSIONS:  # its name may be in another file
            return None
        edits = self._own.get(*self._locate("edit", *named))
        olds = (
            old for old, edit in (edits.table if edits else {}).items() if edit.name == entry.name
        )
        return next(olds, entry.name)

    def _spots(self, path: KeyPath) -> list[KeyPath]:
        """The paths at which the layer sets this key, in the order in which they apply."""
        is_plain = not any(isinstance(step, int) for step in path)
        spots = (self._directly(path), is_plain and self._locate("add", *path), self._by_edit(path))
        return [spot for spot in spots if spot and self._own.get(*spot)]

    def _put(self, spot: KeyPath, value: Any) -> None:
        """Write a value. A variant has one header; the top has one per table or edited entry."""
        heading = len(self.table) or len(spot) - 1
        if not self.table and spot[0] == "edit":
            lists = (n for n in range(len(spot) - 1) if self._shape.at(*spot[:n]).holds_entries)
            heading = next(lists, heading - 1) + 1
        self._save(rewrite.with_value(self.text, spot, value, heading))

    def _take_out(self, spot: KeyPath) -> None:
        """Remove a key, and the tables that this empties, unless an empty one has a meaning."""
        while len(spot) > len(self.table) + 1 and isinstance(spot[-2], str):
            holder = self._own.get(*spot[:-1])
            is_kept = self._shape.at(*spot[:-1]).is_optional and "edit" not in spot
            is_kept |= bool(match(str(spot[-3:][0]), VARIANT_TABLES))
            if not holder or len(holder.value) > 1 or isinstance(spot[-1], int) or is_kept:
                break
            spot = spot[:-1]
        self._save(rewrite.without(self.text, spot))

    def set(self, path: KeyPath, value: Any) -> None:
        for holder in (path[:n] for n in range(1, len(path)) if not self._document.get(*path[:n])):
            written = self._own.get(*self._by_edit(holder))
            if written and is_a_drop(written, self._shape.at(*holder)):
                self._take_out(self._by_edit(holder))
        spots = self._spots(path)
        if self._shape.at(*path).holds_entries and isinstance(value, list) and value:
            self.unset(path)
            self._save(rewrite.with_entry(self.text, self._locate(*path), *value))
            return
        direct, edit = self._directly(path), self._by_edit(path)
        spot = direct if direct and (direct in spots or edit not in spots) else edit
        for other in spots:
            if other != spot:
                self._take_out(other)
        if not self._adjust_plus(spot, path, value):
            self._put(spot, value)
        if path[-1] == "name" and len(path) > 2 and isinstance(path[-2], int):
            for edit in self._edits_of(path[:-1], own_too=spot == direct):
                self._save(rewrite.with_key_renamed(self.text, edit, str(value)))

    def _adjust_plus(self, spot: KeyPath, path: KeyPath, value: Any) -> bool:
        """If the value is written as { plus = n }, change n, and return True."""
        plus, old = locate(self._own, (*spot, "plus")), self._document.get(*path)
        step = self._own.get(*plus)
        if not (step and old and all(type(each.value) is int for each in (step, old))):
            return False
        if total := added(step, Node.of({"plus": value - old.value}, old.place)):
            self._put(plus, total.value)
        return bool(total)

    def _edits_of(self, entry: KeyPath, *, own_too: bool) -> Iterator[KeyPath]:
        """The edits of an entry in the tables that apply after this one."""
        name = (self._document.get(*entry) or self._document).name or ""
        tables = [path[:-1] for path, _ in self._own.walk() if path[-1:] == ("edit",)]
        for table in tables:
            edit = locate(self._own, (*table, "edit", *entry[:-1], name))
            is_later = is_within(table, self.table) and (own_too or table != self.table)
            if is_later and self._own.get(*edit):
                yield edit

    def unset(self, path: KeyPath) -> bool:
        """Remove a key from the layer, and return whether it was there."""
        spots = self._spots(path)
        for spot in reversed(spots):
            self._take_out(spot)
        return bool(spots)

    def drop(self, path: KeyPath) -> None:
        """Take out a key that comes from beneath this layer."""
        self._put(self._by_edit(path), {"drop": True})

    def undrop(self, path: KeyPath, names: Sequence[str]) -> bool:
        before = self.text
        for name in names:
            if self._own.get(*(spot := locate(self._own, (*self._by_edit(path), name, "drop")))):
                self._take_out(spot)
        return self.text != before

    def append(self, path: KeyPath, entries: list[Entry], whole: list[Entry]) -> None:
        lists = [spot for spot in self._spots(path) if (self._own.get(*spot) or self._own).is_list]
        if not (lists or self._shape.at(*path).holds_entries):
            self.set(path, whole)
            return
        is_first = whole == entries and not (self.table or self._document.get(*path))
        spot = lists[-1] if lists else self._locate(*["add"] * (not is_first), *path)
        if (sheet := self._own.get(*spot)) and not sheet.is_list:
            raise InputError(f"New rows of this list belong in {sheet.value}. Add them there.")
        self._save(rewrite.with_entry(self.text, spot, *entries))

    def remove(self, path: KeyPath, rest: list[Entry]) -> None:
        entry, own = self._document.get(*path), self._directly(path)
        if not (own or (entry and entry.name and self._shape.at(*path[:-1]).holds_entries)):
            self.set(path[:-1], rest)
            return
        edit = self._by_edit(path)
        for spot in [*self._edits_of(path, own_too=True), edit]:
            if self._own.get(*spot):
                self._take_out(spot)
        if own is None:
            self._put((*edit, "drop"), True)
            return
        self._take_out(own)
        if not (rest or self._own.get(*own[:-1]) or "add" in own or isinstance(own[-3:][0], int)):
            self._put(own[:-1], [])  # or else a parent's list would show again
