"""What a form holds: the model's keys, with this version's values and problems."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from martians_sim.errors import Problem
from martians_sim.files.shapes import Shape, file_shape
from martians_sim.files.tree import KeyPath, Node, Unreadable, locate
from martians_sim.phrases import Key
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used, rename
from martians_sim.words import canonical, capitalised, match
from martians_sim.workbench.history import Checked

_WIDEST_SLIDER = 20
PLAIN_TEXT = Shape([{"type": "string"}], {})


class Kind(Enum):
    SWITCH = auto()
    CHOICE = auto()
    CHOICES = auto()
    NUMBER = auto()
    NUMBERS = auto()
    """A list of numbers, which has a child for each."""
    MARKS = auto()
    """Some of the spaces of a track."""
    SHARE = auto()
    RANGE = auto()
    TEXT = auto()
    RAW = auto()
    """Whatever fits no other kind, such as a misspelt key, is typed as in the file."""
    TABLE = auto()
    LIST = auto()


class FormHints(Protocol):
    """What a game's forms need beyond its model: labels, defaults, and the keys to show first."""

    def label(self, path: KeyPath) -> str: ...

    def title(self, path: KeyPath) -> str:
        """A key's label, after those of whatever holds it."""

    def say(self, text: str, near: KeyPath = ()) -> str:
        """A `Phrase` in the page's words. A key in it may be one of the entry that holds `near`."""

    def path_of(self, dotted: str) -> KeyPath: ...

    def slots(self, path: KeyPath) -> Sequence[str]:
        """The label of each number of a list, if its length is fixed."""

    def track(self, path: KeyPath) -> int:
        """The length of the track on which that list marks spaces, or 0 if it does not."""

    def default(self, path: KeyPath) -> Node | None:
        """The value that applies at that key if no file sets it."""

    def noun(self, path: KeyPath) -> str:
        """The word for one entry of that list."""

    def names(self, kind: str) -> Sequence[str | int]: ...

    def names_at(self, path: KeyPath) -> Sequence[str] | None:
        """The names that a key takes, where the model leaves them open."""

    def keys_at(self, path: KeyPath) -> Sequence[str] | None:
        """The keys of a table, where the model leaves them open."""

    def short_key(self, path: KeyPath) -> str | None:
        """The key of that table for which one number in the table's place stands."""

    def rival(self, path: KeyPath) -> str | None:
        """The key beside this one that it takes the place of."""

    def name_label(self, name: str | int) -> str: ...

    def bounds(self, path: KeyPath) -> tuple[int, int] | None:
        """A slider's range, where it is narrower than the model's."""

    def main_keys(self, path: KeyPath) -> Sequence[str] | None:
        """The keys of a table that are always shown, and first. None means all."""

    def starter(self, path: KeyPath, document: Node) -> dict[str, Any]:
        """What a new entry of that list needs to be valid, besides a name."""

    def words(self, path: KeyPath) -> Sequence[str]:
        """Sentences that say what that entry does."""


class Remark(NamedTuple):
    message: str
    is_error: bool


@dataclass
class Field:
    """One key of a form. `path` uses an entry's name if it can, since an index may shift."""

    path: KeyPath
    kind: Kind
    label: str
    shape: Shape
    value: Any = None
    """The value in effect, whether it is written in a file or is a default."""
    hint: str = ""
    is_written: bool = False
    is_own: bool = False
    """Whether the open file sets it, and not a parent or a sheet."""
    is_main: bool = True
    options: dict[Any, str] = field(default_factory=dict)
    """The names that it can take or, for a table, the keys that it could gain."""
    slider: tuple[int, int] | None = None
    remarks: list[Remark] = field(default_factory=list)
    children: list["Field"] = field(default_factory=list)
    words: Sequence[str] = ()
    implied: dict[Any, Any] | None = None
    """The parent's contents, if it must be written whole: a list, or a table not written as one."""
    stands_for_table: bool = False
    """Whether the file has this value alone in the table's place, as in `dust = 6`."""
    rival: str | None = None
    """A key beside it, which goes when this one is set."""

    @property
    def is_a_name(self) -> bool:
        """Whether it is the name that identifies an entry, so that a change is a renaming."""
        return self.path[-1] == "name" and len(self.path) > 1 and self.is_main

    @property
    def is_required(self) -> bool:
        return self.path == ("sols",) or self.is_a_name

    def numbers(self, editor: Editor) -> list[int]:
        """A list's current numbers, since an earlier edit may have changed another of them."""
        node = editor.document.get(*locate(editor.document, editor.follow(self.path)))
        numbers = _as_list(node.plain() if node else self.value)
        return [*numbers, *self.shape.padding[len(numbers) : len(self.children)]]

    def write(self, editor: Editor, value: Any) -> None:
        path = editor.follow(self.path)
        if self.is_a_name:
            rename(editor, path[:-1], value)
        elif self.implied is None:
            editor.set(path, value)
            if self.rival:
                editor.unset((*path[:-1], self.rival))
        elif self.stands_for_table:
            editor.set(path[:-1], value)
        else:
            _write_whole(editor, path, self._whole(editor, path) | {path[-1]: value})

    def erase(self, editor: Editor) -> None:
        refuse_if_used(editor, path := editor.follow(self.path))
        if self.implied is None:
            editor.unset(path)
        elif self.stands_for_table:
            editor.unset(path[:-1])
        else:
            rest = {k: v for k, v in self._whole(editor, path).items() if k != path[-1]}
            _write_whole(editor, path, rest)

    def _whole(self, editor: Editor, path: KeyPath) -> dict[Any, Any]:
        """The parent's current contents, since an earlier edit may have changed another part."""
        assert self.implied is not None
        node = editor.document.get(*locate(editor.document, path[:-1]))
        if node is None or node.is_table:
            return node.plain() if node else self.implied
        return dict(
            enumerate(node.plain()) if node.is_list else dict.fromkeys(self.implied, node.value)
        )


@dataclass(kw_only=True)
class Slot(Field):
    """One number of a list. The list is written whole, since a layer replaces it whole."""

    holder: Field

    @property
    def is_required(self) -> bool:
        return self.is_main

    def write(self, editor: Editor, value: Any) -> None:
        self._splice(editor, [value])

    def erase(self, editor: Editor) -> None:
        self._splice(editor, [])

    def _splice(self, editor: Editor, new: list[Any]) -> None:
        numbers, index = self.holder.numbers(editor), int(self.path[-1])
        self.holder.write(editor, [*numbers[:index], *new, *numbers[index + 1 :]])


def _as_list(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _write_whole(editor: Editor, path: KeyPath, whole: dict[Any, Any]) -> None:
    editor.set(path[:-1], [*whole.values()] if isinstance(path[-1], int) else whole)


class Form:
    """One version's fields. Optional keys appear if they have a value or an id in `expanded`."""

    def __init__(self, checked: Checked, hints: FormHints, expanded: set[KeyPath]) -> None:
        assert checked.draft.family
        self.checked, self.hints, self.expanded = checked, hints, expanded
        self.identify = checked.draft.identify
        self.document = checked.draft.document(checked.view)
        self.shape = file_shape(checked.draft.family.game.model)
        self._source = str(checked.draft.path)
        self._problems: dict[str, list[tuple[Problem, bool]]] = defaultdict(list)
        for problems, is_error in ((checked.errors, True), (checked.warnings, False)):
            for problem in problems:
                self._problems[problem.key].append((problem, is_error))

    def is_open(self, path: KeyPath) -> bool:
        return self.identify(path) in self.expanded

    def node(self, path: KeyPath) -> Node | None:
        return self.document.get(*locate(self.document, path))

    def remarks(self, path: KeyPath, *, deep: bool = True) -> list[Remark]:
        """The problems at a key and, if `deep`, within it. One on another line gives its place."""
        here = self.document.problem(locate(self.document, path), "")
        found = []
        for key, problems in self._problems.items():
            if key == here.key or (deep and key.startswith(f"{here.key}.")):
                for problem, is_error in problems:
                    message = capitalised(self.hints.say(problem.message, path))
                    if key != here.key:
                        message = f"{self.hints.say(Key(key))}: {message}"
                    elif problem.place != here.place:
                        message += f" ({self.hints.say(problem.place.words)})"
                    found.append(Remark(message, is_error))
        return found

    def field(self, path: KeyPath, shape: Shape | None = None) -> Field:
        shape, node = shape or self.shape.at(*path), self.node(path)
        usual = self.hints.default(path)
        value = node.plain() if node else usual.plain() if usual else shape.default
        value = None if isinstance(value, Unreadable) else value
        made = Field(path, self._kind(path, shape, value), self.hints.label(path), shape, value)
        made.hint, made.rival = self.hints.say(shape.hint, path), self.hints.rival(path)
        made.is_written = node is not None
        made.is_own = node is not None and node.place.source == self._source
        if made.kind is Kind.NUMBERS:
            self._fill_with_numbers(made)
        elif made.kind is Kind.TABLE and shape.is_list:
            self._fill_with_lists(made)
        elif made.kind is Kind.TABLE:
            self._fill_table(made, node, usual)
        elif made.kind is Kind.LIST:
            made.children = [self.entry(entry) for entry in self.entries(path)]
        elif made.kind in (Kind.CHOICE, Kind.CHOICES):
            one = shape.item if shape.is_list else shape
            made.options = self.options(one, value, self.hints.names_at(path) or ())
        elif made.kind is Kind.NUMBER:
            low, high = shape.bounds
            is_narrow = None not in (low, high) and high - low <= _WIDEST_SLIDER
            made.slider = self.hints.bounds(path) or ((low, high) if is_narrow else None)
        is_a_holder = made.kind in (Kind.TABLE, Kind.LIST, Kind.NUMBERS)
        made.remarks = self.remarks(path, deep=not is_a_holder)
        return made

    def _kind(self, path: KeyPath, shape: Shape, value: Any) -> Kind:
        hints = self.hints
        if type(value) is int and hints.short_key(path):
            return Kind.TABLE
        kind = _kind(shape, value, is_a_choice=hints.names_at(path) is not None)
        if kind in (Kind.NUMBER, Kind.NUMBERS) and hints.slots(path):
            return Kind.NUMBERS
        is_usually_one = kind is Kind.NUMBERS and "integer" in shape.types and not hints.track(path)
        return Kind.NUMBER if is_usually_one else kind

    def entries(self, path: KeyPath) -> Iterator[KeyPath]:
        node, seen = self.node(path), set()
        is_named = self.shape.at(*path).holds_entries
        for index, entry in enumerate(node.value if node and node.is_list else ()):
            key = canonical(entry.name or "")
            yield (*path, str(entry.name) if is_named and key and key not in seen else index)
            seen.add(key)

    def entry(self, path: KeyPath) -> Field:
        """An entry's field. A collapsed one has only its name, description and problems."""
        is_open = self.is_open(path) or isinstance(path[-1], int)
        made = self.field(path) if is_open else Field(path, Kind.TABLE, "", self.shape.at(*path))
        noun = capitalised(self.hints.noun(path[:-1]))
        made.label = f"{noun} {path[-1] + 1}" if isinstance(path[-1], int) else str(path[-1])
        made.remarks = made.remarks if is_open else self.remarks(path)
        made.words = self.hints.words(path)
        return made

    def options(self, shape: Shape, value: Any, more: Sequence[str] = ()) -> dict[Any, str]:
        offered = [name for kind in shape.names_from for name in self.hints.names(kind)]
        names = [*shape.choices, *shape.examples, *offered, *more]
        # A name that is wrong, or is spelt another way, must still be seen.
        unknown = {name: str(name) for name in _as_list(value) if name not in names}
        return {name: self.hints.name_label(name) for name in names} | unknown

    def _fill_with_numbers(self, holder: Field) -> None:
        path, shape, numbers = holder.path, holder.shape, _as_list(holder.value)
        if (spaces := self.hints.track(path)) and all(type(each) is int for each in numbers):
            holder.kind, holder.value = Kind.MARKS, numbers
            holder.options = {n: str(n) for n in sorted({*range(1, spaces + 1), *numbers})}
            return
        holder.kind, fixed = Kind.NUMBERS, len(self.hints.slots(path))
        numbers = [*numbers, *shape.padding[len(numbers) : fixed]]
        is_needed = len(numbers) <= (fixed or shape.fewest_items)
        for index, number in enumerate(numbers):
            child = (*path, index)
            slot = Slot(child, Kind.NUMBER, self.hints.label(child), shape.item, holder=holder)
            slot.value, slot.is_written, slot.is_main = number, holder.is_written, is_needed
            if shape.item.choices:
                slot.kind = Kind.CHOICE
                slot.options = {each: str(each) for each in (*shape.item.choices, number)}
            slot.remarks = self.remarks(child)
            holder.children.append(slot)
        if len(numbers) < (fixed or shape.most_items or len(numbers) + 1):
            child = (*path, len(numbers))
            holder.options[child] = self.hints.label(child)

    def _fill_with_lists(self, table: Field) -> None:
        """A list of lists is shown as a table whose keys are their numbers."""
        implied = dict(enumerate(table.value or ()))
        for index in range(min(len(implied) + 1, table.shape.most_items or len(implied) + 1)):
            child = (*table.path, index)
            if index in implied or self.is_open(child):
                table.children.append(replace(self.field(child), is_main=False, implied=implied))
            else:
                table.options[child] = self.hints.label(child)

    def _fill_table(self, table: Field, node: Node | None, usual: Node | None) -> None:
        path, shape = table.path, table.shape
        declared = map(str, self.hints.names(shape.keys_from)) if shape.keys_from else ()
        given = self.hints.keys_at(path)
        known = list(dict.fromkeys([*declared, *shape.keys] if given is None else given))
        written = [match(key, known) or key for key in _written_keys(node, known)]
        main = self.hints.main_keys(path)
        main = [*shape.required, *(known if main is None else main)]
        implied, short = None, self.hints.short_key(path)
        if is_short := bool(short and not (node and node.is_table)):
            implied = {short: node.value if node else 0}
        elif node is None and shape.default:
            implied = shape.default
        for key in dict.fromkeys([*main, *written, *known]):
            steps = tuple(key.split(".")) if key in known else (key,)
            child, default = (*path, *steps), usual and usual.get(key)
            has_value = key in written or (default and _differs_from_model(default, shape.at(key)))
            if shape.at(key).default == 0 and (said := self.node(child)) and said.value == 0:
                has_value = "edit" in path  # elsewhere, a 0 only cancels an inherited effect
            if not (key in main or has_value or self.is_open(child)):
                table.options[child] = self.hints.label(child)
                continue
            made = self.field(child, shape.at(key))
            made.is_main = key in main
            made.implied = None if is_short and not node and key != short else implied
            made.stands_for_table = is_short and key == short
            if made.stands_for_table:
                made.is_written, made.is_own = table.is_written, table.is_own and not shape.required
            made.value = implied.get(key, made.value) if implied else made.value
            table.children.append(made)


def _written_keys(node: Node | None, known: Sequence[str]) -> Iterator[str]:
    """`second_farm.plants` is one key, though TOML makes a table of its first half."""
    for key, child in node.table.items() if node else ():
        is_half = child.is_table and any(each.startswith(f"{canonical(key)}.") for each in known)
        yield from (f"{key}.{inner}" for inner in child.table) if is_half else [key]


def _differs_from_model(default: Node, shape: Shape) -> bool:
    """Whether the game's default is not empty, and differs from the model's default."""
    if default.is_table:
        return any(
            _differs_from_model(child, shape.at(key)) for key, child in default.table.items()
        )
    value = default.plain()
    return value != shape.default and any(value if default.is_list else [value])


def _kind(shape: Shape, value: Any, is_a_choice: bool) -> Kind:
    one = shape.item if shape.is_list else shape
    values = _as_list(value)
    if shape.is_table:
        return Kind.TABLE if value is None or isinstance(value, dict) else Kind.RAW
    if one.is_table:
        return Kind.LIST if all(isinstance(each, dict) for each in values) else Kind.RAW
    if one.is_list:
        return Kind.TABLE if isinstance(value, list | None) else Kind.RAW
    is_plain = all(isinstance(each, str | int | float) for each in values)
    if not (is_plain and shape.types) or (isinstance(value, list) and not shape.is_list):
        return Kind.RAW
    if is_a_choice or one.names_from or (one.choices and "integer" not in one.types):
        return Kind.CHOICES if shape.is_list else Kind.CHOICE
    if "number" in one.types:
        return Kind.RANGE if shape.is_list else Kind.SHARE
    if shape.is_list and (isinstance(value, list) or "integer" not in shape.types):
        return Kind.NUMBERS
    if "boolean" in shape.types:
        return Kind.SWITCH if isinstance(value, bool | None) else Kind.RAW
    if "integer" in shape.types:
        return Kind.RAW if isinstance(value, str) else Kind.NUMBER
    return Kind.TEXT
