"""Laying one document over another: `extends`, `[add]`, `[edit]`, difficulties and overrides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from martians_sim.errors import Problem
from martians_sim.files.tree import KeyPath, Node
from martians_sim.words import counted, match, suggestion


def merged(base: Node | None, top: Node) -> Node:
    """Tables merge key by key. Anything else, lists too, replaces."""
    if base is None or not (base.is_table and top.is_table):
        return top
    keys = {key: merged(base.table.get(key), node) for key, node in top.table.items()}
    return Node(base.table | keys, top.place)


@dataclass
class Layering:
    """Applies layers, and gathers what is wrong with them.

    `built_in` maps the entries that a game supplies itself, such as ("actions", "heal"), to the
    table that takes their edits. `holds_entries` tells a list that is still empty from a table.
    """

    built_in: Mapping[KeyPath, KeyPath]
    holds_entries: Callable[[KeyPath], bool]
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def apply(self, base: Node, layer: Node) -> Node:
        """The layer's own keys, then its additions, then its edits."""
        keys = layer.without("add", "edit")
        self._note_replaced_lists(base, keys, ())
        document = merged(base, keys)
        if additions := layer.get("add"):
            document = self._add(document, additions, ())
        if edits := layer.get("edit"):
            document = self.edit(document, edits)
        return document

    def _note_replaced_lists(self, base: Node, top: Node, path: KeyPath) -> None:
        for key, node in top.table.items():
            if not (old := base.get(key)):
                continue
            name = ".".join(map(str, (*path, key)))
            if old.is_list and old.value and old.value[0].name and node.value:
                message = (
                    f"this replaces the {counted(len(old.value), 'entry', 'entries')} of "
                    f"{old.place.source}. To keep them too, write [[add.{name}]]."
                )
                self.notices.append(Problem(node.place, name, message))
            self._note_replaced_lists(old, node, (*path, key))

    def _add(self, document: Node, additions: Node, path: KeyPath) -> Node:
        old = document.get(*path)
        if additions.is_list and path and (old is None or old.is_list):
            entries = [*(old.value if old else ()), *additions.value]
            return document.with_node(path, Node(entries, (old or additions).place))
        if additions.is_table and (old is None or old.is_table) and additions.name is None:
            for key, node in additions.table.items():
                document = self._add(document, node, (*path, key))
            return document
        key = ".".join(map(str, ("add", *path)))
        example = key if old and old.is_list else "add.events"
        message = f"only entries of a list can be added, under double brackets: [[{example}]]."
        self.problems.append(Problem(additions.place, key, message))
        return document

    def edit(self, document: Node, edits: Node, path: KeyPath = ()) -> Node:
        """Merge `edits` into the document, where a list's entries go by name or by number."""
        if not edits.is_table:
            problem = Problem(edits.place, "edit", 'name an entry, as in [edit.events."Storm"].')
            self.problems.append(problem)
            return document
        for key, change in edits.table.items():
            target = self._target(document, path, key, change)
            if target is None:
                continue
            old, drop = document.get(*target), change.get("drop")
            if isinstance(target[-1], int) and drop and isinstance(drop.value, bool):
                change = change.without("drop")
                if drop.value:
                    document = document.with_node(target, None)
                    continue
            if change.is_table and (old is None or old.is_table or old.is_list):
                document = self.edit(document, change, target)
            else:
                document = document.with_node(target, change)
        return document

    def _target(self, document: Node, path: KeyPath, key: str, change: Node) -> KeyPath | None:
        parent = document.get(*path)
        supplied = [str(entry[-1]) for entry in self.built_in if entry[:-1] == path]
        if not (parent.is_list if parent else self.holds_entries(path)):
            return (*path, key)
        entries = parent.value if parent else []
        names = [entry.name or str(number) for number, entry in enumerate(entries, 1)]
        if (name := match(key, [*names, *supplied])) is None:
            message = f'nothing here is named "{key}". {suggestion(key, [*names, *supplied])}'
            self.problems.append(Problem(change.place, document.problem(path, "").key, message))
            return None
        return (*path, names.index(name)) if name in names else self.built_in[*path, name]
