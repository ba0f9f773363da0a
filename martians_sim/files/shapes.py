"""What may stand at each key of a scenario file, as the JSON Schema of the game's model has it.

Spelling, layers, sheets and messages all ask this, and so need to know no game.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from martians_sim.files.schema import KEYS_FROM, NAMES_FROM, PADDING, YIELDS, TomlTable

VARIANT_TABLES = ("crew_size", "difficulty")
MAIN_TABLE = "effects"
"""The table of an entry that a quantity belongs in when nothing else is said."""


class Shape:
    """The forms that one value may take. A key that does not exist has none."""

    def __init__(self, schemas: Iterable[Any], definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._forms = [form for schema in schemas for form in self._spelt_out(schema)]
        self._children: dict[str | None, Shape] = {}

    def _spelt_out(self, schema: Any) -> Iterator[dict[str, Any]]:
        if not isinstance(schema, dict):
            return
        yield schema
        if "$ref" in schema:
            yield from self._spelt_out(self._definitions[schema["$ref"].rpartition("/")[2]])
        for alternative in schema.get("anyOf", ()):
            yield from self._spelt_out(alternative)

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
    def yields(self) -> bool:
        return bool(self._stated(YIELDS))

    @property
    def may_be_a_number(self) -> bool:
        """Also where nothing is known, and where a newer key may be a counter's name."""
        return not self.types or self.yields or bool(self.types & {"integer", "number"})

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
    def description(self) -> str:
        return " ".join((self._stated("description") or "").split())

    @property
    def bounds(self) -> tuple[Any, Any]:
        return self._stated("minimum"), self._stated("maximum")

    @property
    def choices(self) -> list[Any]:
        return self._stated("enum") or []

    @property
    def names_from(self) -> list[str]:
        """The kinds of name that it takes, which depend on the scenario: "parts" or "roles"."""
        return self._stated(NAMES_FROM) or []

    @property
    def most_items(self) -> int | None:
        most: int | None = self._stated("maxItems")
        return most

    @property
    def padding(self) -> list[Any]:
        """What the items that a list leaves out stand for."""
        return self._stated(PADDING) or []

    @property
    def examples(self) -> list[Any]:
        return self._stated("examples") or []

    def at(self, *path: str | int) -> "Shape":
        """The shape further in. In a list, a name leads to an item just as a number does."""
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


_SHAPES: dict[type[TomlTable], Shape] = {}


def file_shape(model: type[TomlTable]) -> Shape:
    """A whole file: the model's keys, and the layers, which each have the shape of a file."""
    if model not in _SHAPES:
        _SHAPES[model] = _with_layers(model.model_json_schema())
    return _SHAPES[model]


def _with_layers(file: dict[str, Any]) -> Shape:
    variants = {"type": "object", "additionalProperties": file}
    file["properties"] |= {"extends": {"type": "string"}, "add": file, "edit": file}
    file["properties"] |= dict.fromkeys(VARIANT_TABLES, variants)
    return Shape([file], file.get("$defs", {}))
