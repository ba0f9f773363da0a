"""Changing a scenario's effective values, by writing in the right place of its own file.

A value may come from the file, a parent, a sheet or a difficulty. Only the file is ever written:
what it inherits is changed under [edit] and added to under [add]. A path here is one of the
document with every layer applied. An entry may go by its name or its index.
"""

from collections.abc import Callable, Sequence
from typing import Any

from martians_sim.errors import InputError, Problem
from martians_sim.files import rewrite
from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node, is_within, locate
from martians_sim.phrases import Key, phrase
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.layer import Entry, Layer
from martians_sim.words import match


class Editor:
    """Each method changes `draft`, or raises `InputError` and says why it cannot."""

    def __init__(self, draft: Draft, view: View, seen: Draft | None = None) -> None:
        """`seen` is the draft that the user was looking at when they made the edit."""
        self.draft, self.view, self._seen = draft, view, seen or draft
        draft.document(view)  # raises, if the text cannot be read
        assert draft.family
        self.game = draft.family.game
        self._shape = file_shape(self.game.model)
        self.only_for: str | None = None
        """The crew size whose table got a change, because it would override it anywhere else."""
        self.is_for_all = False
        """Whether the change, such as a renaming, reached beyond the view."""

    @property
    def document(self) -> Node:
        return self.draft.document(self.view)

    @property
    def problems(self) -> list[Problem]:
        return self.draft.problems(self.view)

    def follow(self, path: KeyPath) -> KeyPath:
        """Translate a path in the draft that the user saw to the current draft."""
        now = self.draft.path_of(self._seen.identify(path))
        gone = InputError("That has been removed or changed meanwhile, so it is left as it is.")
        if now is None:
            raise gone
        seen_view = self._seen.nearest(self.view)
        if path[:1] in self.game.declares and path[1:]:  # a counter, which `set` would make anew
            was_there = path[1] in self._seen.names(path[:1], seen_view)
            if was_there and now[1] not in self.draft.names(now[:1], self.view):
                raise gone
        for depth, index in enumerate(path):
            if isinstance(index, int):  # an unnamed entry is identified by its content
                old = _items(self._seen.document(seen_view), path[:depth])
                new = _items(self.document, now[:depth])
                if index < len(old) != len(new) and old[index] not in new[index : index + 1]:
                    if old[index] not in new:
                        raise gone
                    now = (*now[:depth], new.index(old[index]), *now[depth + 1 :])
        return now

    def set(self, path: KeyPath, value: Any) -> None:
        at, old = self._find(path)
        value = _in_the_style_of(old, value)
        if old and repr(old.plain()) == repr(value):
            return
        self._write(at, lambda layer: layer.set(at, value), lambda new: new == value)

    def unset(self, path: KeyPath) -> None:
        """Remove a key from the file. If it is only inherited, go back to its default."""
        if not self._remove_written(path):
            self._reset_inherited(path)

    def _remove_written(self, path: KeyPath) -> bool:
        for layer in reversed(self._layers()):
            if layer.unset(self._find(path)[0]):
                self.draft = self.draft.with_text(layer.text)
                return True
        return False

    def _reset_inherited(self, path: KeyPath) -> None:
        at, old = self._find(path)
        if old is None:
            return
        default = self._shape.at(*at).default
        is_built_in = any(is_within(at, table) for table in self.game.built_in.values())
        if (default and is_built_in) or "edit" in at:
            default = None  # each built-in entry has its own, as has whatever an entry edits
        if old.is_table and self._shape.at(*at).keys_from:
            self.replace(at, {})
        elif default is not None:
            self.set(at, default)
        else:
            self._write(at, lambda layer: layer.drop(at), lambda new: new is None)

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
            if not rest:
                self._drop_if_needless(at[:-1])

    def _drop_if_needless(self, path: KeyPath) -> None:
        """Remove an empty list, unless it is needed to hide a parent's list."""
        before = self.draft
        self._remove_written(path)
        if (shown := self._find(path)[1]) and shown.value:
            self.draft = before

    def replace(self, path: KeyPath, new: Any) -> None:
        """Make a table equal to another, with as few changes as it takes."""
        at, old = self._find(path)
        if not (old and old.is_table and isinstance(new, dict)):
            self.set(at, new)
            return
        for key in old.table:
            if match(key, new) is None:
                self._remove_written((*at, key))
                self._reset_inherited((*at, key))
        for key, value in new.items():
            self.replace((*at, key), value)

    def adopt(self, path: KeyPath) -> None:
        """Copy a list into the file, so that it no longer comes from a parent or a sheet."""
        at, old = self._find(path)
        whole = old.plain() if old else []
        self._write(at, lambda layer: layer.set(at, whole), lambda new: new == whole)

    def start_difficulty(self, name: str) -> None:
        if not name.strip() or self.draft.nearest(View(name)).difficulty:
            raise InputError("A new difficulty needs a name that no other has.")
        self._rewrite_for_all(rewrite.with_table(self.draft.text, ("difficulty", name)))

    def drop_difficulty(self, name: str) -> None:
        if not self.own.get(*(table := locate(self.own, ("difficulty", name)))):
            raise InputError(f'"{name}" comes from a parent file, and can be removed only there.')
        self._rewrite_for_all(rewrite.without(self.draft.text, table))

    def set_parent(self, name: str) -> None:
        """Set `extends`. Unlike other keys, it belongs to no layer but the top of the file."""
        key = locate(self.own, ["extends"])
        self._rewrite_for_all(rewrite.with_value(self.draft.text, key, name))

    def _rewrite_for_all(self, text: str) -> None:
        self.draft, self.is_for_all = self.draft.with_text(text), True

    @property
    def own(self) -> Node:
        """The file as it is written, with no layer applied."""
        assert self.draft.family
        return self.draft.family.lineage[-1].document

    def _find(self, path: KeyPath) -> tuple[KeyPath, Node | None]:
        at = locate(self.document, path)
        for depth, step in enumerate(at):
            if isinstance(step, str) and self._shape.at(*at[:depth]).holds_entries:
                if depth < len(at) - 1:
                    raise InputError(
                        phrase('"{}" is no longer in {}.', step, self._key(at[:depth]))
                    )
                return at, None
        return at, self.document.get(*at)

    def _key(self, path: KeyPath) -> str:
        return Key(self.document.problem(path, "").key)

    def _undrop(self, path: KeyPath, names: Sequence[str]) -> None:
        """Remove `drop = true` for these names, or it would drop the new entries too."""
        layer = self._layers()[0]
        if layer.undrop(locate(self.document, path), names):
            self.draft = self.draft.with_text(layer.text)

    def _layers(self) -> list[Layer]:
        """The layer that the view edits, then any crew-size layer that could override it."""
        view, key = self.view, self.game.seats_key
        written = self.document.get(key)
        seats = written.value if written else self.game.model.model_fields[key].default
        difficulty = ("difficulty", view.difficulty) if view.difficulty else ()
        sized = (*difficulty, "crew_size", str(seats))
        tables = [sized] if view.seats else [difficulty, sized]
        return [Layer(self.draft, self.document, table) for table in tables]

    def _write(
        self, path: KeyPath, change: Callable[[Layer], None], is_right: Callable[[Any], bool]
    ) -> None:
        for is_fallback, layer in enumerate(self._layers()):
            change(layer)
            draft = self.draft.with_text(layer.text)
            document = draft.document(self.view)
            found = document.get(*locate(document, path))
            if is_right(found.plain() if found else None):
                self.draft = draft
                self.only_for = str(layer.table[-1]) if is_fallback else self.only_for
                return
        raise InputError(self._key(path) + " has no place in this file. Set it by hand.")


def _items(document: Node, path: KeyPath) -> list[Any]:
    node = document.get(*locate(document, path))
    return node.plain() if node and node.is_list else []


def _in_the_style_of(old: Node | None, value: Any) -> Any:
    """The value written as a percentage if the old one was."""
    if old and old.is_list and isinstance(value, list) and len(value) == len(old.value):
        return [*map(_in_the_style_of, old.value, value)]
    if old and isinstance(value, float) and str(old.value).endswith("%"):
        return f"{100 * value:.10g}%"
    return value
