"""Applying a scenario's layers in order (parents, file, crew size, difficulty, overrides)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from martians_sim.errors import Place, Problem, ScenarioError
from martians_sim.files.layers import Layering
from martians_sim.files.overrides import SET, as_edit
from martians_sim.files.relative import added, left_out, on_defaults, unresolved
from martians_sim.files.schema import Spec, one_of
from martians_sim.files.shapes import VARIANT_TABLES, file_shape
from martians_sim.files.sheets.reader import SheetReader
from martians_sim.files.spelling import normalise_keys
from martians_sim.files.tree import KeyPath, Node, dotted
from martians_sim.files.validation import Finding, validate
from martians_sim.games import DEFAULT_GAME, GAME_NAMES, game_named
from martians_sim.games.positions import BOARD, KEY
from martians_sim.games.protocol import GameFormat
from martians_sim.phrases import Either, phrase
from martians_sim.scenario.sources import SourceFile, with_base
from martians_sim.words import listed, match, suggestion

MAX_DIFFICULTIES = 20

_FIXED_KEYS = ("extends", "game", *VARIANT_TABLES)
_OTHER_GAMES_KEYS = ("players", "test_cards", "record")


@dataclass(frozen=True)
class Resolved:
    """A document with every layer applied. It has a spec only if it has no problems."""

    document: Node
    spec: Spec | None
    problems: list[Problem]


class Family:
    """A file with its parents merged in: all its crew sizes and difficulties, none yet chosen."""

    def __init__(self, lineage: list[SourceFile], within: Path | None = None) -> None:
        self._within = within
        self.game = game_of(lineage)
        lineage = with_base(lineage, self.game.base)
        self.files = [file.path.absolute() for file in lineage]
        """The scenario files, the oldest first, and then the sheets that were read."""
        self.lineage = [replace(file, path=file.path.absolute()) for file in lineage]
        self.notices = [notice for file in lineage for notice in file.notices]
        """Notes on files that may not have been read as meant. Every command prints these."""
        self.replaced_lists: list[Problem] = []
        """Where a file replaces its parent's list. That is often meant, so only `check` says so."""
        self.warnings: list[Problem] = []
        self._shape = file_shape(self.game.model)
        self._problems: list[Problem] = []
        self._variant_problems: dict[str, list[Problem]] = {}
        layers = self._read(lineage)
        self.own = layers[-1]
        """The last file alone, without its parents."""
        first = next((n for n, layer in enumerate(layers) if layer.get(KEY)), len(layers))
        self.position_files = len(layers) - first
        """The number of files, at the end of the lineage, that are positions or extend one."""
        # A position's board is applied last, so that no crew size or difficulty changes it.
        self._boards = [
            Node({BOARD: board}, board.place)
            for layer in layers[first:]
            if (board := layer.get(BOARD))
        ]
        layers[first:] = [layer.without(BOARD) for layer in layers[first:]]
        self._document = self._merge(layers, lineage[-1].path.stem)
        self._problems += self._misshapen_tables()
        self.notices += () if self.position_files else self._overruled_keys()

    def _read(self, lineage: list[SourceFile]) -> list[Node]:
        """Each file's document, with its keys normalised and its sheets read in."""
        documents = []
        for file in lineage:
            document, problems = normalise_keys(file.document, self._shape)
            documents.append(document.without("extends"))
            self._problems += problems
        self._declared = _declared(documents)
        for *_, key, name in self.game.built_in:
            self._declared[str(key)].append(str(name))
        editable = {str(path[-2]) for path in self.game.built_in}
        for document, file in zip(documents, lineage, strict=True):
            for entry in self._entries(document, file.path.parent, self.game.declaring_list):
                self._declared["counters"] += self.game.further_quantities(entry)
            for key in editable:
                entries = self._entries(document, file.path.parent, key)
                self._declared[key] += (str(entry.name) for entry in entries)
        sheets = SheetReader(self._declared, self._within)
        layers = [
            sheets.expand(document, self._shape, file.path.parent)
            for document, file in zip(documents, lineage, strict=True)
        ]
        self._note_files(sheets)
        self._problems += sheets.problems
        return layers

    def _entries(self, document: Node, folder: Path, key: str) -> Iterator[Node]:
        """The named entries of a list. Errors in a sheet are reported on its second reading."""
        for path, node in document.walk():
            if path[-1:] == (key,) and self._shape.at(*path).holds_entries:
                sheets = SheetReader({}, self._within)
                entries = sheets.expand(node, self._shape.at(*path), folder, path)
                yield from (each for each in entries.value if each.name) if entries.is_list else ()

    def _note_files(self, sheets: SheetReader) -> None:
        read = dict.fromkeys(file.absolute() for file in sheets.files)
        self.files += [file for file in read if file not in self.files]
        self.notices += [notice for notice in sheets.notices if notice not in self.notices]
        self.warnings += [each for each in sheets.warnings if each not in self.warnings]

    def _merge(self, layers: list[Node], default_name: str) -> Node:
        layering, place = self._layering(), self.own.place
        document = Node({}, place)
        for layer in layers:
            # Name and text are not inherited. Nor is the target by a position, as it starts late.
            own = ("name", "text", *["target"] * bool(layer.get(KEY)))
            document = layering.apply(document.without(*own), layer)
        self._problems += layering.problems
        self.replaced_lists += layering.replaced_lists
        name, game = Node(default_name, place), Node(self.game.name, place)
        return Node({"name": name} | document.table | {"game": game}, place)

    def as_read(self) -> object:
        """A value to compare, which changes whenever a value in one of the files does."""
        return repr(self._document.plain()), [b.plain() for b in self._boards], self._problems

    @property
    def name(self) -> str:
        return str(self._document.table["name"].value)

    @property
    def difficulties(self) -> list[str]:
        return list(self.tables("difficulty"))

    @property
    def usual_difficulty(self) -> str | None:
        """The difficulty that a position file names, if any."""
        named = self._document.get(KEY, "difficulty")
        return named.value if named and isinstance(named.value, str) else None

    def tables(self, *path: str) -> dict[str, Node]:
        """By name: the difficulties, the crew sizes, or the crew sizes of one difficulty."""
        tables = self._document.get(*path)
        return {key: node for key, node in tables.table.items() if node.is_table} if tables else {}

    def _layering(self) -> Layering:
        return Layering(self._shape, self.game.built_in)

    def _misshapen_tables(self) -> Iterator[Problem]:
        problem = self._document.problem
        if len(self.difficulties) > MAX_DIFFICULTIES:
            message = f"holds more than the limit of {MAX_DIFFICULTIES} difficulties."
            raise ScenarioError([problem(("difficulty",), message)])
        sized = [("crew_size",), *(("difficulty", name, "crew_size") for name in self.difficulties)]
        fixed = [key for key in _FIXED_KEYS if key != "crew_size"]
        yield from self._misshapen(("difficulty",), "hard", fixed)
        sizes = [str(size) for size in self.game.seat_counts]
        for path in sized:
            yield from self._misshapen(path, "2", (*_FIXED_KEYS, self.game.seats_key))
            for size in self.tables(*path):
                if size not in sizes:
                    yield problem((*path, size), f"is not a crew size. {suggestion(size, sizes)}")

    def _misshapen(
        self, path: tuple[str, ...], example: str, fixed: Sequence[str]
    ) -> Iterator[Problem]:
        problem, tables = self._document.problem, self._document.get(*path)
        if tables and not (tables.is_table and len(self.tables(*path)) == len(tables.table)):
            yield problem(path, f"must hold named tables, such as [{dotted(path)}.{example}].")
        keys = [*((key,) for key in fixed), *(("edit", key) for key in {*fixed, "crew_size"})]
        for name, table in self.tables(*path).items():
            for key in sorted(keys):
                if table.get(*key):
                    yield problem((*path, name, *key), f"cannot be set under {path[-1]}.")

    def _overruled_keys(self) -> Iterator[Problem]:
        """Where a parent's `crew_size`, which applies after the file, undoes one of its values."""
        own = {node.place for _, node in self.own.walk()}
        written = dict(_values(self.own))
        for size, table in self.tables("crew_size").items():
            for key, inherited in _values(table):
                mine = written.get(key)
                if mine and inherited.place not in own and mine.plain() != inherited.plain():
                    message = phrase(
                        "with {}, {} overrides this. To choose that value too, {}.",
                        Either(f"{self.game.seats_key} = {size}", f"a crew of {size}"),
                        inherited.place.words,
                        Either(f"set it under [crew_size.{size}]", "pick that crew size above"),
                    )
                    yield Problem(mine.place, key, message)

    def resolve(
        self,
        difficulty: str | None,
        overrides: Mapping[str, Any],
        layers: Sequence[tuple[Node, Path]] = (),
    ) -> Resolved:
        """`layers` go in just beneath the overrides. Each has the folder of its sheets."""
        return self._validated(*self._with_variants(difficulty, overrides, layers))

    def _with_variants(
        self,
        difficulty: str | None,
        overrides: Mapping[str, Any],
        last: Sequence[tuple[Node, Path]] = (),
    ) -> tuple[Node, list[Problem]]:
        level = self._difficulty(difficulty or self.usual_difficulty)
        document, problems = self._layered([level], last, overrides)
        # The final number of seats picks the tables, which then go in beneath the overrides.
        size = self._size(document)
        sized, both = self.tables("crew_size").get(size), level and level.get("crew_size", size)
        if sized or both:
            document, problems = self._layered([sized, level, both], last, overrides)
        return document, problems

    def _validated(self, document: Node, problems: list[Problem]) -> Resolved:
        if left := unresolved(document, self._shape):
            document = self._on_defaults(document, left)
        spec, invalid = self._validate(document, self.game.review)
        problems = [*self._problems, *problems, *invalid]
        return Resolved(document, None if problems else spec, problems)

    def mistakes(self) -> Iterator[Problem]:
        return mistakes_in_variants(self)

    def pertinent(self, document: Node, advice: Sequence[Problem]) -> list[Problem]:
        """Those of the game's warnings that are worth showing."""
        return [*advice]

    def problems_of(self, difficulty: str | None, overrides: Mapping[str, Any]) -> list[Problem]:
        """The problems of one variant. Cached, since both errors and warnings need them."""
        if (key := repr((difficulty, overrides))) not in self._variant_problems:
            self._variant_problems[key] = self.resolve(difficulty, overrides).problems
        return self._variant_problems[key]

    def problems_anywhere(self) -> Iterator[Problem]:
        """The problems as written, and at each difficulty and crew size that has a table."""
        yield from self.problems_of(None, {})
        for _, _, difficulty, seats in _variants(self):
            yield from self.problems_of(difficulty, seats)

    def _validate(
        self, document: Node, review: Callable[[Any], Iterable[Finding]]
    ) -> tuple[Spec | None, list[Problem]]:
        game = self.game
        context, placeholders = game.vocabulary(document), {"name": "scenario", **game.placeholders}
        return validate(document, game.model, context, review, placeholders)

    def _on_defaults(self, document: Node, paths: Sequence[KeyPath]) -> Node:
        """Add each relative value to what the document would give without it."""
        spec, faults = self._validate(left_out(document, self._shape, paths), lambda _: ())
        in_full = Node.of(self.game.in_full(spec), document.place) if spec else None
        # An error at a removed key, or at a table above it, means that the key has no default.
        missed = {fault.key for fault in faults}
        required = [
            path
            for path in paths
            if any(document.problem(path[:n], "").key in missed for n in range(len(path) + 1))
        ]
        others = [path for path in paths if path not in required]
        document = on_defaults(document, self._shape, required, None, is_reported=False)
        return on_defaults(document, self._shape, others, in_full, is_reported=not spec)

    def _layered(
        self,
        layers: list[Node | None],
        last: Sequence[tuple[Node, Path]],
        overrides: Mapping[str, Any],
    ) -> tuple[Node, list[Problem]]:
        layering, sheets = self._layering(), SheetReader(self._declared, self._within)
        document = self._document.without(*VARIANT_TABLES)
        for layer in filter(None, (*layers, *self._boards)):
            document = layering.apply(document, layer.without(*_FIXED_KEYS))
        for typed, folder in last:
            layer, problems = normalise_keys(typed, self._shape)
            layering.problems += problems
            document = layering.apply(document, sheets.expand(layer, self._shape, folder))
        for key, value in overrides.items():
            change, problems = normalise_keys(as_edit(document, key, value), self._shape)
            layering.problems += problems
            if change.table.keys() & {"add", *_FIXED_KEYS}:
                message = "cannot be overridden. Set the key itself, as in start.food=3."
                layering.problems.append(Problem(SET, key, message))
            else:
                document = layering.edit(document, sheets.expand(change, self._shape, Path()))
        self._note_files(sheets)
        return document, [*layering.problems, *sheets.problems]

    def _size(self, document: Node) -> str:
        key = self.game.seats_key
        written = document.get(key)
        usual = Node(self.game.model.model_fields[key].default, document.place)
        seats = (added(usual, written) or written).value if written else usual.value
        return str(next((size for size in self.game.seat_counts if size == seats), None))

    def _difficulty(self, name: str | None) -> Node | None:
        if name is None:
            return None
        if found := match(name, self.difficulties):
            return self.tables("difficulty").get(found)
        hint = suggestion(name, self.difficulties)
        message = f'{self._document.place} has no difficulty "{name}". {hint}'
        named = self._document.get(KEY, "difficulty") if name == self.usual_difficulty else None
        raise ScenarioError.at(named.place if named else Place("--difficulty"), message)


def _values(layer: Node) -> Iterator[tuple[str, Node]]:
    """The single values and lists that a layer sets or edits, by their dotted keys."""
    for path, node in layer.without("add", *VARIANT_TABLES).walk():
        if not node.is_table and all(isinstance(step, str) for step in path):
            yield dotted(path).removeprefix("edit."), node


def _declared(documents: list[Node]) -> dict[str, list[str]]:
    """The keys of each top-level table, in any layer. A sheet may use any file's counters."""
    layers = list(documents)
    for layer in layers:  # which grows, since a difficulty has crew sizes too
        for tables in filter(None, map(layer.get, VARIANT_TABLES)):
            layers += tables.table.values()
    layers += filter(None, [layer.get("edit") for layer in layers])
    declared: dict[str, list[str]] = defaultdict(list)
    for layer in layers:
        for key, node in layer.table.items():
            declared[key] += node.table
    return declared


def game_of(lineage: list[SourceFile]) -> GameFormat[Any]:
    documents = [file.document for file in lineage]
    named = next(filter(None, (each.find("game") for each in reversed(documents))), None)
    try:
        name = named and one_of(named.value, GAME_NAMES, "a supported game")
    except ValueError as error:
        assert named
        raise ScenarioError.at(named.place, str(error), "game") from None
    return (game_named(name) if name else _default_game(documents)).format_of(documents)


def _default_game(documents: list[Node]) -> GameFormat[Any]:
    """The default game, unless the files lack its required keys and have another game's keys."""
    game = game_named(DEFAULT_GAME)

    def written(keys: Iterable[str]) -> Node | None:
        return next(filter(None, (each.find(key) for each in documents for key in keys)), None)

    if (foreign := written(_OTHER_GAMES_KEYS)) and not written(game.placeholders):
        others = listed((name for name in GAME_NAMES if name != DEFAULT_GAME), "or")
        message = f'is missing, and this is not {game.title}. Write game = "NAME", with {others}.'
        raise ScenarioError.at(foreign.place, message, "game")
    return game


def mistakes_in_variants(family: Family) -> Iterator[Problem]:
    """The errors in the file's own difficulty and crew-size tables, whichever one is chosen."""
    own = {node.place for _, node in family.own.walk()}
    for _, table, difficulty, seats in _variants(family):
        if places := own & {node.place for _, node in table.walk()}:
            problems = family.problems_of(difficulty, seats)
            yield from (problem for problem in problems if problem.place in places)


def unplayable_variants(family: Family, overrides: Mapping[str, Any]) -> Iterator[Problem]:
    """A warning for each difficulty or crew size, often inherited, that this file breaks."""
    for key, table, difficulty, seats in _variants(family):
        others = {name: value for name, value in overrides.items() if name not in seats}
        if problems := family.problems_of(difficulty, others | seats):
            yield Problem(table.place, key, "cannot be played with this file: " + problems[0].words)


def _variants(family: Family) -> Iterator[tuple[str, Node, str | None, dict[str, int]]]:
    """Each table with its key, and the difficulty and the override that choose it."""
    if family.position_files:  # its crew and difficulty are settled
        return
    sizes = family.tables("crew_size")
    for size in family.game.seat_counts:
        if table := sizes.get(str(size)):
            yield f"crew_size.{size}", table, None, {family.game.seats_key: size}
    for name, table in family.tables("difficulty").items():
        yield f"difficulty.{name}", table, name, {}
        for size in family.game.seat_counts:
            if both := table.get("crew_size", str(size)):
                seats = {family.game.seats_key: size}
                yield f"difficulty.{name}.crew_size.{size}", both, name, seats
