"""Changing a scenario as it is played, by writing in the right place of its own file.

A value may come from the file, a parent, a sheet or a difficulty. Only the file is ever written:
what it inherits is changed under [edit] and added to under [add]. A path here is one of the
document with every layer applied. An entry may go by its name or its index.
"""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files import rewrite
from martians_sim.files.overrides import split_key
from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node, locate
from martians_sim.games.protocol import Swap
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.layer import Entry, Layer
from martians_sim.scenario.sources import BUNDLED
from martians_sim.words import canonical, match


class Editor:
    """Each method changes `draft`, or raises `InputError` and says why it cannot."""

    def __init__(self, draft: Draft, view: View) -> None:
        self.draft, self._view = draft, view
        draft.document(view)  # raises, if the text cannot be read
        assert draft.family
        self._game = draft.family.game
        self._shape = file_shape(self._game.model)

    @property
    def document(self) -> Node:
        return self.draft.document(self._view)

    def set(self, path: KeyPath, value: Any) -> None:
        at, old = self._find(path)
        value = _in_the_style_of(old, value)
        if old and repr(old.plain()) == repr(value):
            return
        if at[-1] == "name" and self._shape.at(*at[:-2]).holds_entries and len(at) > 2:
            self._check_name(at[:-2], value, at[-2])
        self._write(at, lambda layer: layer.set(at, value), lambda new: new == value)

    def unset(self, path: KeyPath) -> None:
        """Take out what the file says. What it only inherits is set to its default."""
        if not self._unsay(path):
            self._blank(path)

    def _unsay(self, path: KeyPath) -> bool:
        for layer in reversed(self._layers()):
            if layer.unset(self._find(path)[0]):
                self.draft = self.draft.with_text(layer.text)
                return True
        return False

    def _blank(self, path: KeyPath) -> None:
        at, old = self._find(path)
        if old is None:
            return
        if old.is_table and self._shape.at(*at).keys_from:
            self.replace(at, {})
        elif (default := self._shape.at(*at).default) is not None:
            self.set(at, default)
        elif self._is_in_a_bundled_list(at):
            self.adopt(at[: [*map(type, at)].index(int)])
            self._unsay(at)
        else:
            raise InputError(
                f"{self._key(at)} comes from {old.place}, and cannot be taken out from here. "
                "Change it there, or copy its list into this file."
            )

    def _is_in_a_bundled_list(self, path: KeyPath) -> bool:
        """Such a list can be copied in unasked, since nobody goes on editing the original."""
        if int not in map(type, path) or self._view != View():
            return False
        entries = self.document.get(*path[: [*map(type, path)].index(int)]) or self.document
        sources = {node.place.source for _, node in entries.walk()} - {str(self.draft.path)}
        return all(source.startswith(BUNDLED) for source in sources)

    def add(self, path: KeyPath, *entries: Entry) -> None:
        """Append to a list. An entry with the name of one that is there takes its place."""
        self._undrop(path, [str(entry.get("name")) for entry in entries])
        new = []
        for entry in entries:
            if "name" in entry and self._find((*path, entry["name"]))[1]:
                self.replace((*path, entry["name"]), entry)
            else:
                new.append(entry)
        at, old = self._find(path)
        whole = [*(old.plain() if old and old.is_list else ()), *new]
        if new:
            self._write(at, lambda layer: layer.append(at, new, whole), lambda now: now == whole)

    def remove(self, path: KeyPath) -> None:
        """Take an entry out of its list."""
        at, old = self._find(path)
        if old is not None:
            rest = (self.document.with_node(at, None).get(*at[:-1]) or old).plain()
            self._write(
                at[:-1], lambda layer: layer.remove(at, rest), lambda now: (now or []) == rest
            )

    def replace(self, path: KeyPath, new: Any) -> None:
        """Make a table equal to another, with as few changes as it takes."""
        at, old = self._find(path)
        if not (old and old.is_table and isinstance(new, dict)):
            self.set(at, new)
            return
        for key in old.table:
            if match(key, new) is None:
                self._unsay((*at, key))
                self._blank((*at, key))
        for key, value in new.items():
            self.replace((*at, key), value)

    def adopt(self, path: KeyPath) -> None:
        """Write a list out in the file, which then no longer takes it from a parent or a sheet."""
        at, old = self._find(path)
        whole = old.plain() if old else []
        self._write(at, lambda layer: layer.set(at, whole), lambda new: new == whole)

    def override(self, overrides: Mapping[str, Any]) -> None:
        """Make the file give what these overrides, such as a study's, would."""
        # The crew size goes first, since it picks the table that may hide the other keys.
        for key in sorted(overrides, key=lambda key: key != self._game.seats_key):
            path, value = self._built_in(split_key(self.document, key)), overrides[key]
            if isinstance(value, Swap):
                for index, news in sorted(value.changes.items(), reverse=True):
                    self._swap((*path, value.entries[index]["name"]), news)
            elif canonical(str(path[-1])) == "plus" and self._shape.at(*path[:-1]).may_be_a_number:
                self._add_to(path[:-1], {key: value})
            else:
                self.set(path, value)

    def start_difficulty(self, name: str) -> None:
        if not name.strip() or self.draft.nearest(View(name)).difficulty:
            raise InputError("A new difficulty needs a name that no other has.")
        self.draft = self.draft.with_text(rewrite.with_table(self.draft.text, ("difficulty", name)))

    def set_parent(self, name: str | None) -> None:
        """`extends` is gone from the document, and no layer but the top can hold it."""
        assert self.draft.family
        text, key = self.draft.text, locate(self.draft.family.lineage[-1].document, ["extends"])
        text = rewrite.with_value(text, key, name) if name else rewrite.without(text, key)
        self.draft = self.draft.with_text(text)

    def _swap(self, entry: KeyPath, news: Sequence[Entry]) -> None:
        """An inherited entry cannot shed every key, and then gives way to one of another name."""
        before = self.draft
        if news:
            with contextlib.suppress(InputError):
                return self.replace(entry, news[0])
        self.draft = before
        self.remove(entry)
        return self.add(entry[:-1], *(new | {"name": f"{new['name']} (changed)"} for new in news))

    def _add_to(self, path: KeyPath, override: Mapping[str, Any]) -> None:
        changed = self.draft.scenario(self._view).changed(override).document
        self.set(path, (changed.get(*locate(changed, path)) or changed).plain())

    def _built_in(self, steps: Sequence[str]) -> KeyPath:
        for entry, table in self._game.built_in.items():
            if tuple(map(canonical, steps[: len(entry)])) == entry:
                return (*table, *steps[len(entry) :])
        return tuple(steps)

    def _find(self, path: KeyPath) -> tuple[KeyPath, Node | None]:
        at = locate(self.document, path)
        for depth, step in enumerate(at):
            if isinstance(step, str) and self._shape.at(*at[:depth]).holds_entries:
                if depth < len(at) - 1:
                    raise InputError(f'"{step}" is no longer in {self._key(at[:depth])}.')
                return at, None
        return at, self.document.get(*at)

    def _key(self, path: KeyPath) -> str:
        return self.document.problem(path, "").key

    def _check_name(self, path: KeyPath, name: Any, own_index: str | int) -> None:
        index = locate(self.document, (*path, str(name)))[-1]
        if not str(name).strip() or (isinstance(index, int) and index != own_index):
            raise InputError(f"Each of {self._key(path)} needs a name that no other has.")

    def _undrop(self, path: KeyPath, names: Sequence[str]) -> None:
        """A new entry with the name of a dropped one would be dropped in its place."""
        layer = self._layers()[0]
        if layer.undrop(locate(self.document, path), names):
            self.draft = self.draft.with_text(layer.text)

    def _layers(self) -> list[Layer]:
        """The table that the view stands for, and then the one that could hide its values."""
        view, key = self._view, self._game.seats_key
        written = self.document.get(key)
        seats = written.value if written else self._game.model.model_fields[key].default
        harder = ("difficulty", view.difficulty) if view.difficulty else ()
        sized = (*harder, "crew_size", str(seats))
        tables = [sized] if view.seats else [harder, sized]
        return [Layer(self.draft, self.document, table) for table in tables]

    def _write(
        self, path: KeyPath, change: Callable[[Layer], None], is_right: Callable[[Any], bool]
    ) -> None:
        for layer in self._layers():
            change(layer)
            draft = self.draft.with_text(layer.text)
            document = draft.document(self._view)
            found = document.get(*locate(document, path))
            if is_right(found.plain() if found else None):
                self.draft = draft
                return
        raise InputError(f"{self._key(path)} has no place in this file. Set it by hand.")


def _in_the_style_of(old: Node | None, value: Any) -> Any:
    """A percentage stays one."""
    if old and old.is_list and isinstance(value, list) and len(value) == len(old.value):
        return [*map(_in_the_style_of, old.value, value)]
    if old and isinstance(value, float) and str(old.value).endswith("%"):
        return f"{100 * value:.10g}%"
    return value
