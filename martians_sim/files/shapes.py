"""Queries on a game's JSON Schema: which values each key of a scenario file accepts.

Spelling, layers, sheets and error messages all use this, so they need not know the game.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from martians_sim.files.schema import KEYS_FROM, NAMES_FROM, NEEDS, NEWER_KEY, PADDING, TomlTable
from martians_sim.phrases import phrase

VARIANT_TABLES = ("crew_size", "difficulty")
MAIN_TABLE = "effects"
"""The table of an entry to which a quantity belongs by default."""


class Shape:
    """The schemas that one value may match. An unknown key has none."""

    def __init__(self, schemas: Iterable[Any], definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._forms = [form for schema in schemas for form in self._alternatives(schema)]
        self._children: dict[str | None, Shape] = {}

    def _alternatives(self, schema: Any) -> Iterator[dict[str, Any]]:
        if not isinstance(schema, dict):
            return
        yield schema
        if "$ref" in schema:
            yield from self._alternatives(self._definitions[schema["$ref"].rpartition("/")[2]])
        for alternative in schema.get("anyOf", ()):
            yield from self._alternatives(alternative)

    def _stated(self, keyword: str) -> Any:
        return next((form[keyword] for form in self._forms if keyword in form), None)

    @cached_property
    def types(self) -> set[str]:
        return {form["type"] for form in self._forms if "type" in form}

    @cached_property
    def keys(self) -> list[str]:
        """The fixed keys of a table."""
        return [key for form in self._forms for key in form.get("properties", ())]

    @property
    def keys_from(self) -> str | None:
        """The top-level table that declares this table's further keys."""
        table: str | None = self._stated(KEYS_FROM)
        return table

    @property
    def is_newer(self) -> bool:
        return bool(self._stated(NEWER_KEY))

    @property
    def needs(self) -> str | None:
        """The top-level table without which this key has no meaning."""
        table: str | None = self._stated(NEEDS)
        return table

    @property
    def may_be_a_number(self) -> bool:
        """True also for an unknown key, and for a newer key that a counter may shadow."""
        return not self.types or self.is_newer or bool(self.types & {"integer", "number"})

    @property
    def is_table(self) -> bool:
        return "object" in self.types

    @property
    def is_list(self) -> bool:
        return "array" in self.types

    @cached_property
    def holds_entries(self) -> bool:
        """Whether this is a list of tables that must each have a name."""
        return "name" in self.item.required

    @cached_property
    def item(self) -> "Shape":
        return Shape((form.get("items") for form in self._forms), self._definitions)

    @property
    def default(self) -> Any:
        return self._stated("default")

    @property
    def default_items(self) -> list[Any]:
        return self.default or []

    @property
    def is_optional(self) -> bool:
        """Whether leaving it out differs from giving it empty."""
        return "null" in self.types

    @property
    def required(self) -> list[str]:
        return self._stated("required") or []

    @property
    def hint(self) -> str:
        """The first paragraph of its docstring. Any others are for those who write the file."""
        return phrase(" ".join((self._stated("description") or "").partition("\n\n")[0].split()))

    @property
    def bounds(self) -> tuple[Any, Any]:
        return self._stated("minimum"), self._stated("maximum")

    @property
    def choices(self) -> list[Any]:
        return self._stated("enum") or []

    @property
    def names_from(self) -> list[str]:
        """The kinds of scenario-defined name that it takes, such as "parts" or "roles"."""
        return self._stated(NAMES_FROM) or []

    @property
    def most_items(self) -> int | None:
        most: int | None = self._stated("maxItems")
        return most

    @property
    def fewest_items(self) -> int:
        return self._stated("minItems") or 0

    @property
    def padding(self) -> list[Any]:
        """The default, by index, of each item that a short list leaves out."""
        return self._stated(PADDING) or []

    @property
    def examples(self) -> list[Any]:
        return self._stated("examples") or []

    def at(self, *path: str | int) -> "Shape":
        """The shape at a path below this one. In a list, any name or index leads to the item."""
        shape = self
        for key in path:
            shape = shape.item if shape.is_list else shape._child(str(key))
        return shape

    def _child(self, key: str) -> "Shape":
        fixed = key if key in self.keys else None
        if fixed not in self._children:
            schemas = (
                form.get("properties", {}).get(fixed, form.get("additionalProperties"))
                for form in self._forms
            )
            self._children[fixed] = Shape(schemas, self._definitions)
        return self._children[fixed]


_SHAPES: dict[type[TomlTable], Shape] = {}  # with `functools.cache`, mypy rejects every call


def file_shape(model: type[TomlTable]) -> Shape:
    """The shape of a whole file: the model's keys, and layers that each have the same shape."""
    if model not in _SHAPES:
        _SHAPES[model] = _with_layers(model.model_json_schema())
    return _SHAPES[model]


def _with_layers(file: dict[str, Any]) -> Shape:
    variants = {"type": "object", "additionalProperties": file}
    file["properties"] |= {"extends": {"type": "string"}, "add": file, "edit": file}
    file["properties"] |= dict.fromkeys(VARIANT_TABLES, variants)
    return Shape([file], file.get("$defs", {}))
