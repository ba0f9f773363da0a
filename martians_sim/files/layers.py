"""Merging one document over another: `extends`, `[add]`, `[edit]`, difficulties and overrides."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from martians_sim.errors import Problem
from martians_sim.files.relative import is_relative, is_relative_list, items_laid_over, laid_over
from martians_sim.files.schema import shown
from martians_sim.files.shapes import VARIANT_TABLES, Shape
from martians_sim.files.tree import MAX_PROBLEMS, KeyPath, Node, dotted
from martians_sim.words import canonical, counted, match, nearest, suggestion


def merged(base: Node | None, top: Node, shape: Shape) -> Node:
    """Tables merge key by key. Anything else, lists too, replaces."""
    if is_relative(top, shape):
        return laid_over(base, top)
    if base is None or not (base.is_table and top.is_table):
        return items_laid_over(base, top, shape)
    # A designer's own name, such as a counter's, keeps the spelling that it first had.
    spellings = {canonical(key): key for key in base.table}
    table = dict(base.table)
    for typed, node in top.table.items():
        key = spellings.get(canonical(typed), typed)
        table[key] = merged(table.get(key), node, shape.at(key))
    return Node(table, top.place)


@dataclass
class Layering:
    """Applies layers, and collects their problems.

    `built_in` maps the entries that a game supplies itself, such as ("actions", "heal"), to the
    table that takes their edits.
    """

    shape: Shape
    built_in: Mapping[KeyPath, KeyPath]
    problems: list[Problem] = field(default_factory=list)
    replaced_lists: list[Problem] = field(default_factory=list)

    def apply(self, base: Node, layer: Node) -> Node:
        """Apply the layer's own keys, then its additions, then its edits."""
        keys = layer.without("add", "edit")
        self._note_replaced_lists(base, keys, ())
        document = merged(base, keys, self.shape)
        if additions := layer.get("add"):
            document = self._add(document, additions, ())
        if edits := layer.get("edit"):
            document = self.edit(document, self._valid_edits(edits, ()))
        return document

    def _refuse(self, node: Node, key: str, message: str) -> None:
        self.problems.append(Problem(node.place, key, message))

    def _note_replaced_lists(self, base: Node, top: Node, path: KeyPath) -> None:
        for key, node in top.table.items():
            if not (old := base.find(key)):
                continue
            here = (*path, key)
            if old.is_list and old.value and node.value and self.shape.at(*here).holds_entries:
                entries = counted(len(old.value), "entry", "entries")
                message = f"this replaces the {entries} of {old.place.source}."
                if here[0] not in VARIANT_TABLES:
                    message += f" To keep them too, write [[add.{dotted(here)}]]."
                self.replaced_lists.append(Problem(node.place, dotted(here), message))
            self._note_replaced_lists(old, node, here)

    def _items(self, document: Node, path: KeyPath, at: Node) -> list[Node]:
        """The items of the list at `path`. A single value is one item, and none is the default."""
        old = document.get(*path)
        if old is None:
            return [Node.of(item, at.place) for item in self.shape.at(*path).default_items]
        return list(old.value) if old.is_list else [old]

    def _add(self, document: Node, additions: Node, path: KeyPath) -> Node:
        old, shape = document.get(*path), self.shape.at(*path)
        if old and (old.is_unreadable or (shape.is_table and not old.is_table)):
            return document  # validation will report the bad value
        if additions.is_unreadable or not shape.types:
            return document.with_node(path, additions)
        if shape.is_list and additions.is_list:
            items = [*self._items(document, path, additions), *additions.value]
            return document.with_node(path, Node(items, (old or additions).place))
        if shape.is_table and additions.is_table:
            for key, node in additions.table.items():
                document = self._add(document, node, (*path, _key_in(old, key)))
            return document
        key = dotted(("add", *path))
        example = key if shape.holds_entries else "add.events"
        message = f"only a list can be added to. Put each entry under [[{example}]]."
        self._refuse(additions, key, message)
        return document

    def _valid_edits(self, edits: Node, path: KeyPath) -> Node:
        """Refuse `[[edit.events]]`, which looks like an edit but would replace every event."""
        if edits.is_table:
            valid = {key: self._valid_edits(n, (*path, key)) for key, n in edits.table.items()}
            return Node(valid, edits.place)
        if path and not self.shape.at(*path).holds_entries:
            return edits
        example = dotted(("edit", *(path or ("events",))))
        message = f'name the entry, in single brackets: [{example}."Its name"].'
        self._refuse(edits, dotted(("edit", *path)), message)
        return Node({}, edits.place)

    def edit(self, document: Node, change: Node, path: KeyPath = ()) -> Node:
        """Merge `change` into the document. It refers to a list's items by name or by number."""
        old = document.get(*path)
        if _is_blocked(document, path):
            return document
        shape, is_for_later = self.shape.at(*path), "edit" in path and path[0] in VARIANT_TABLES
        if not change.is_table:
            return document.with_node(path, items_laid_over(old, change, shape))
        if old and old.is_unreadable:
            return document
        if path and not is_for_later and is_a_drop(change, shape):
            return document.with_node(path, None) if old else document
        if is_relative(change, shape):
            return document.with_node(path, laid_over(old, change))
        if is_relative_list(change, shape):
            return document.with_node(path, laid_over(Node([], change.place), change))
        # A counter may be a list or a table: digits index a list, and words are a table's keys.
        is_named = "integer" in shape.types and not all(map(str.isdigit, change.table))
        was_list = bool(old and old.is_list)
        is_list = shape.is_list or (was_list and "integer" in shape.types)
        if is_list and not (is_for_later or (is_named and not was_list)):
            return self._edit_list(document, change, path)
        if not (old and old.is_table):
            document = document.with_node(path, Node({}, change.place))
        for key, node in change.table.items():
            document = self.edit(document, node, (*path, _key_in(old, key)))
        return document

    def _edit_list(self, document: Node, changes: Node, path: KeyPath) -> Node:
        old, shape = document.get(*path), self.shape.at(*path)
        items = self._items(document, path, changes)
        items += [Node(value, changes.place) for value in shape.padding[len(items) :]]
        # Find all targets first, so that renaming or dropping one entry does not move another.
        targets = self._targets(items, path)
        edited = document.with_node(path, Node(items, (old or changes).place))
        dropped: set[int] = set()
        for key, change in changes.table.items():
            name = match(key, targets)
            if name is None:
                self._refuse_unknown(document, path, key, change, list(targets))
                continue
            target = targets[name]
            if isinstance(target[-1], int) and (drop := change.get("drop")):
                change = change.without("drop")
                if drop.value is True:
                    dropped.add(target[-1])
                elif drop.value is not False:
                    message = f"must be true or false, not {shown(drop.value)}."
                    self._refuse(drop, f"{edited.problem(target, '').key}.drop", message)
            edited = self.edit(edited, change, target)
        for index in sorted(dropped, reverse=True):
            edited = edited.with_node((*path, index), None)
        return edited

    def _targets(self, items: list[Node], path: KeyPath) -> dict[str, KeyPath]:
        """The path of each editable item of this list, by its name and by its number."""
        numbered = () if self.shape.at(*path).holds_entries else range(len(items))
        return {
            **{str(index + 1): (*path, index) for index in numbered},
            **{item.name: (*path, index) for index, item in enumerate(items) if item.name},
            **{str(entry[-1]): to for entry, to in self.built_in.items() if entry[:-1] == path},
        }

    def _refuse_unknown(
        self, document: Node, path: KeyPath, key: str, change: Node, names: list[str]
    ) -> None:
        if len(self.problems) > MAX_PROBLEMS:
            return
        message = f'nothing here is named "{key}". {suggestion(key, names)}'
        owner = document.get(*path[:-1])
        if not names and owner and (other := nearest(str(path[-1]), _lists_in(owner))):
            message = f'there is no such list. Did you mean "{other}"?'
        self._refuse(change, document.problem(path, "").key, message)


def is_a_drop(change: Node, shape: Shape) -> bool:
    """Whether an edit takes a key out. A list of entries is spared: there, a name was forgotten."""
    may_go = bool(shape.types) and not (shape.holds_entries or "drop" in shape.keys)
    return may_go and [*change.table] == ["drop"] and change.table["drop"].value is True


def _is_blocked(document: Node, path: KeyPath) -> bool:
    """Whether the path runs through a value that is not a table. Validation reports that."""
    steps = ((document.get(*path[:n]), key) for n, key in enumerate(path) if isinstance(key, str))
    return any(node and not node.is_table for node, _ in steps)


def _key_in(table: Node | None, key: str) -> str:
    return (match(key, table.table) if table else None) or key


def _lists_in(table: Node) -> list[str]:
    return [key for key, node in table.table.items() if node.is_list and node.value]
