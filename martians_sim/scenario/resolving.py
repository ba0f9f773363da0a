"""Applying a scenario's layers in order (parents, file, crew size, difficulty, overrides)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from martians_sim.errors import Place, Problem, ScenarioError
from martians_sim.files.layers import Layering
from martians_sim.files.overrides import as_edit
from martians_sim.files.schema import Spec, one_of
from martians_sim.files.tree import Node
from martians_sim.files.validation import is_list, validate
from martians_sim.games import DEFAULT_GAME, GAME_NAMES, game_named
from martians_sim.games.protocol import Game
from martians_sim.scenario.sources import SourceFile
from martians_sim.words import match, suggestion

_VARIANT_TABLES = ("crew_size", "difficulty")


@dataclass(frozen=True)
class Resolved:
    """A document with every layer applied. It has a spec only if it has no problems."""

    document: Node
    spec: Spec | None
    problems: list[Problem]


class Family:
    """A file with its parents merged in: all its crew sizes and difficulties, none yet chosen."""

    def __init__(self, lineage: list[SourceFile]) -> None:
        self.files = [file.path for file in lineage]
        self.game = _game_of(lineage)
        layering = self._layering()
        own = lineage[-1].document
        document = Node({}, own.place)
        for file in lineage:
            # A parent's name and text describe the parent.
            inherited = document.without("name", "text")
            document = layering.apply(inherited, file.document.without("extends"))
        defaults = {"name": Node(lineage[-1].path.stem, own.place)}
        game = {"game": Node(self.game.name, own.place)}
        self._document = Node(defaults | document.table | game, own.place)
        self._problems = [*layering.problems, *self._misshapen_tables()]
        self.notices = layering.notices

    @property
    def difficulties(self) -> list[str]:
        return list(self._tables("difficulty"))

    def _tables(self, kind: str) -> dict[str, Node]:
        tables = self._document.get(kind)
        return {key: node for key, node in tables.table.items() if node.is_table} if tables else {}

    def _layering(self) -> Layering:
        return Layering(self.game.built_in, partial(is_list, self.game.model))

    def _misshapen_tables(self) -> Iterator[Problem]:
        problem = self._document.problem
        for kind, example in zip(_VARIANT_TABLES, ("2", "hard"), strict=True):
            tables = self._document.get(kind)
            if tables and not (tables.is_table and len(self._tables(kind)) == len(tables.table)):
                yield problem((kind,), f"must hold named tables, such as [{kind}.{example}].")
            fixed = ("extends", "game", *_VARIANT_TABLES)
            for name, table in self._tables(kind).items():
                for key in (*fixed, self.game.seats_key) if kind == "crew_size" else fixed:
                    if table.get(key):
                        yield problem((kind, name, key), f"cannot be set under {kind}.")
        sizes = [str(size) for size in self.game.seat_counts]
        for size in self._tables("crew_size").keys() - sizes:
            yield problem(("crew_size", size), f"is not a crew size. {suggestion(size, sizes)}")

    def resolve(self, difficulty: str | None, overrides: Mapping[str, Any]) -> Resolved:
        layering = self._layering()
        harder = self._difficulty(difficulty)
        default_seats = self.game.model.model_fields[self.game.seats_key].default
        written = [layer.get(self.game.seats_key) for layer in (harder, self._document) if layer]
        seats = next((node.value for node in written if node), default_seats)
        seats = overrides.get(self.game.seats_key, seats)
        sized = self._tables("crew_size").get(str(seats).removesuffix(".0"))

        document = self._document.without(*_VARIANT_TABLES)
        for layer in filter(None, (sized, harder)):
            document = layering.apply(document, layer.without("extends", "game", *_VARIANT_TABLES))
        for key, value in overrides.items():
            if key.partition(".")[0] in ("extends", "game", "add", *_VARIANT_TABLES):
                message = "cannot be overridden. Set the key itself, as in start.food=3."
                layering.problems.append(Problem(Place("--set"), key, message))
            else:
                document = layering.edit(document, as_edit(document, key, value))

        game = self.game
        spec, problems = validate(
            document, game.model, game.vocabulary(document), game.review, game.stand_ins
        )
        problems = [*self._problems, *layering.problems, *problems]
        return Resolved(document, None if problems else spec, problems)

    def _difficulty(self, name: str | None) -> Node | None:
        if name is None:
            return None
        if found := match(name, self.difficulties):
            return self._tables("difficulty")[found]
        hint = suggestion(name, self.difficulties)
        message = f'{self._document.place} has no difficulty "{name}". {hint}'
        raise ScenarioError.at(Place("--difficulty"), message)

    def problems_in_other_variants(self) -> Iterator[Problem]:
        """Mistakes in the file's own crew sizes and difficulties, whichever one is chosen."""
        for kind in _VARIANT_TABLES:
            for name, table in self._tables(kind).items():
                places = {p for p in _places(table) if p.source == self._document.place.source}
                if not places:
                    continue
                if kind == "difficulty":
                    resolved = self.resolve(name, {})
                elif name in map(str, self.game.seat_counts):
                    resolved = self.resolve(None, {self.game.seats_key: int(name)})
                else:
                    continue
                yield from (each for each in resolved.problems if each.place in places)


def _places(node: Node) -> Iterator[Place]:
    yield node.place
    for child in node.value if node.is_list else node.table.values():
        yield from _places(child)


def _game_of(lineage: list[SourceFile]) -> Game[Any]:
    named = next(filter(None, (file.document.get("game") for file in reversed(lineage))), None)
    if named is None:
        return game_named(DEFAULT_GAME)
    try:
        return game_named(one_of(named.value, GAME_NAMES, "a game on this bench"))
    except ValueError as error:
        raise ScenarioError.at(named.place, str(error), "game") from None
