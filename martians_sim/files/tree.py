"""A document tree in which every value records its file and line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from martians_sim.errors import Place, Problem
from martians_sim.words import match, nearest

KeyPath = tuple[str | int, ...]

MAX_DEPTH = 20
TOO_DEEP = f"is nested more deeply than the limit of {MAX_DEPTH} levels."
MAX_VALUES = 50_000  # in one file or sheet
MAX_PROBLEMS = 200  # past this, nobody reads on, and finding the nearest names takes long


def dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))


def is_within(path: KeyPath, outer: KeyPath) -> bool:
    """Whether it is `outer` itself, or leads through it."""
    return path[: len(outer)] == outer


@dataclass(frozen=True)
class Unreadable:
    """Stands for a value that could not be read. Validation reports its cause, if it has one."""

    cause: str


REPORTED = Unreadable("")
"""A bad value that is already reported. Errors that follow from it are not reported."""


@dataclass(frozen=True)
class Node:
    """A table (a dict of nodes), a list of nodes, or a single value. Nodes are never changed."""

    value: Any
    place: Place

    @classmethod
    def of(cls, data: Any, place: Place | Callable[[KeyPath], Place], path: KeyPath = ()) -> "Node":
        if isinstance(data, Mapping):
            data = {str(key): cls.of(item, place, (*path, key)) for key, item in data.items()}
        elif isinstance(data, list | tuple):
            data = [cls.of(item, place, (*path, index)) for index, item in enumerate(data)]
        return cls(data, place(path) if callable(place) else place)

    @property
    def is_table(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def is_unreadable(self) -> bool:
        return isinstance(self.value, Unreadable)

    @property
    def table(self) -> dict[str, "Node"]:
        """The keys of a table. Anything else has none."""
        return self.value if self.is_table else {}

    @property
    def name(self) -> str | None:
        """The name of an entry in a list."""
        name = self.table.get("name")
        return name.value if name and isinstance(name.value, str) else None

    def plain(self) -> Any:
        if self.is_table:
            return {key: item.plain() for key, item in self.value.items()}
        return [item.plain() for item in self.value] if self.is_list else self.value

    def get(self, *path: str | int) -> "Node | None":
        if not path:
            return self
        key, child = path[0], None
        if isinstance(key, str):
            child = self.table.get(key)
        elif self.is_list and key < len(self.value):
            child = self.value[key]
        return child.get(*path[1:]) if child else None

    def find(self, name: str) -> "Node | None":
        """The value of a table's key, in any case or spacing."""
        key = match(name, self.table)
        return None if key is None else self.table[key]

    def find_despite_typo(self, name: str) -> "Node | None":
        """Like `find`, but tolerates a typo, which would otherwise cause dozens of errors."""
        return self.find(nearest(name, self.table, cutoff=0.8) or name)

    def walk(self, path: KeyPath = ()) -> Iterator[tuple[KeyPath, "Node"]]:
        """This node, and every node within it."""
        yield path, self
        for key, child in enumerate(self.value) if self.is_list else self.table.items():
            yield from child.walk((*path, key))

    def with_node(self, path: KeyPath, node: "Node | None") -> "Node":
        """A copy with the node at `path` set or removed. Missing tables are made on the way."""
        if len(path) > 1:
            child = self.get(path[0]) or Node({}, node.place if node else self.place)
            node = child.with_node(path[1:], node)
        children: Any = self.value.copy()
        if node is None:
            del children[path[0]]
        else:
            children[path[0]] = node
        return Node(children, self.place)

    def without(self, *keys: str) -> "Node":
        return Node({key: item for key, item in self.table.items() if key not in keys}, self.place)

    def problem(self, path: KeyPath, message: str) -> Problem:
        """A problem at `path`, placed at the deepest part of it that was written down."""
        node: Node | None = self
        place, words = self.place, []
        for key in path:
            node = node.get(key) if node else None
            place = node.place if node else place
            if isinstance(key, str):
                words.append(key)
            else:
                words.append(f'"{node.name}"' if node and node.name else str(key + 1))
        return Problem(place, ".".join(words), message)


def locate(document: Node, steps: Sequence[str | int]) -> KeyPath:
    """The path with keys as the document spells them, and indexes in place of entries' names."""
    path: KeyPath = ()
    left = list(steps)
    while left:
        node, step = document.get(*path), left.pop(0)
        if isinstance(step, int):
            path = (*path, step)
        elif node and node.is_list:
            names = [entry.name or str(number) for number, entry in enumerate(node.value, 1)]
            name = match(step, names)
            path = (*path, step if name is None else names.index(name))
        elif node and left and (joined := match(f"{step}.{left[0]}", node.table)):
            path, left = (*path, joined), left[1:]  # one key, such as second_farm.plants
        else:
            path = (*path, match(step, node.table if node else ()) or step)
    return path
