"""The building blocks of a game's scenario model."""

import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from martians_sim.phrases import Either, phrase
from martians_sim.words import spelt, suggestion

FORMAT = 1

# Keywords of our own that a model may put in its JSON Schema. `Shape` says what they mean.
KEYS_FROM = "x-keys-from"
NAMES_FROM = "x-names-from"
PADDING = "x-padding"
NEWER_KEY = "x-yields"
NEEDS = "x-needs"

NEWER = Field(json_schema_extra={NEWER_KEY: True})
"""Marks a key that was added after a release. A designer's counter of that name takes priority."""


def offering(*kinds: str, fixed: Iterable[str] = ()) -> Any:
    """Marks a field that takes a name of these kinds, or a `fixed` word. Forms list the choices."""
    return Field(json_schema_extra={NAMES_FROM: [*kinds], "examples": [*fixed]})


class TomlTable(BaseModel):
    """A table of a scenario file. It takes no unknown key, and no text for a number."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        strict=True,
        allow_inf_nan=False,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


@dataclass(frozen=True)
class Whole:
    """Marks a whole number within bounds. `2.0` counts as one, as spreadsheets write it so."""

    low: int
    high: int

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        number = core_schema.int_schema(ge=self.low, le=self.high)
        return core_schema.no_info_before_validator_function(self.check, number)

    def check(self, value: Any) -> int:
        is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (is_number and self.low <= value <= self.high and value % 1 == 0):
            wanted = f"must be a whole number from {self.low} to {self.high}"
            raise ValueError(wanted + phrase(", not {}.", shown(value)))
        return int(value)


def shown(value: Any) -> str:
    """A value as its author would recognise it in a message."""
    if isinstance(value, bool):
        return Either(str(value).lower(), "yes" if value else "no")
    if isinstance(value, dict | list):
        return Either("a table", "a group of fields") if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f'the text "{value if len(value) <= 60 else value[:57] + "..."}"'
    # Python refuses to print a number of thousands of digits.
    return "a number that long" if isinstance(value, int) and abs(value) > 1e30 else str(value)


_PERCENT = re.compile(r"\+?(\d{0,9}[.,]?\d{1,30})\s*%")


def parse_share(value: Any) -> float:
    """A chance or a rate: a number from 0 to 1, or a percentage such as "15%"."""
    share = value
    if isinstance(value, str) and (found := _PERCENT.fullmatch(value.strip())):
        share = float(found[1].replace(",", ".") + "e-2")
    is_number = isinstance(share, numbers.Real) and not isinstance(share, bool)
    if not (is_number and 0 <= share <= 1):
        wanted = 'must be from 0 to 1, or a percentage such as "15%", not {}.'
        raise ValueError(phrase(wanted, shown(value)))
    return float(share)


def one_of(name: Any, valid: Iterable[str], kind: str) -> str:
    """The valid name that `name` spells, or an error that offers the nearest."""
    names = list(valid)
    if not isinstance(name, str):
        how = Either(", in quotes")
        raise ValueError(phrase("must be the name of {}{}, not {}.", kind, how, shown(name)))
    if found := spelt(name, names):
        return found
    raise ValueError(phrase('"{}" is not {}. {}', name, kind, suggestion(name, names)))


def among(valid: Iterable[str], kind: str) -> GetPydanticSchema:
    """Marks text that must spell one of these names."""
    names = list(valid)
    checked: Any = Annotated[
        str,
        BeforeValidator(lambda name: one_of(name, names, kind)),
        Field(json_schema_extra={"enum": [*names]}),
    ]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(checked))


class _OneOrMore:
    """Marks a list that also accepts a single value, both in validation and in the JSON Schema."""

    def __get_pydantic_core_schema__(self, source: Any, of: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: value if isinstance(value, list) else [value], of(source)
        )

    def __get_pydantic_json_schema__(self, schema: CoreSchema, of: GetJsonSchemaHandler) -> Any:
        many = of(schema)
        return {"anyOf": [many, many["items"]]}


ONE_OR_MORE = _OneOrMore()


def _not_blank(name: str) -> str:
    if not name.strip():
        raise ValueError("must not be empty.")
    return name


def _low_then_high(target: list[float]) -> list[float]:
    if len(target) != 2 or target[0] > target[1]:
        example = Either("[0.35, 0.50]", "35% to 50%")
        raise ValueError(phrase("must be a lowest and a highest win rate, as in {}.", example))
    return target


_PERCENTAGE = Annotated[str, Field(pattern="%$")]
Share = Annotated[
    float,
    BeforeValidator(
        parse_share, json_schema_input_type=Annotated[float, Field(ge=0, le=1)] | _PERCENTAGE
    ),
]
Name = Annotated[str, Field(max_length=200), AfterValidator(_not_blank)]


class Spec(TomlTable):
    """What the scenarios of all games have in common, once every layer is applied."""

    format: Annotated[int, Whole(1, FORMAT)] = FORMAT
    """The version of the scenario format."""
    game: str
    """The rule set."""
    name: Name
    """By default, the file's name."""
    text: str = ""
    """A line or two about the scenario."""
    target: Annotated[list[Share], AfterValidator(_low_then_high)] | None = None
    """The lowest and highest win rate that the designer intends."""

    def written(self) -> dict[str, Any]:
        """The keys to save: those that were given, and those whose default might ever change."""
        given = self.model_dump(exclude_unset=True, exclude_none=True)
        return {"format": self.format, **given}


def usually(figures: Any) -> Any:
    """A field's default, written as in a TOML file and validated like one."""
    return Field(default=figures, validate_default=True)


def _deep_merge(usual: Any, given: Any) -> Any:
    if not (isinstance(usual, dict) and isinstance(given, dict)):
        return given
    return usual | {key: _deep_merge(usual.get(key), value) for key, value in given.items()}


def _require_nothing(schema: dict[str, Any]) -> None:
    """Make every key optional, since the parent table's default supplies missing ones."""
    schema.pop("required", None)


class Figures(TomlTable):
    """A table whose values merge over their defaults: `cost.c = 3` keeps the default ore cost."""

    model_config = ConfigDict(json_schema_extra=_require_nothing)

    @model_validator(mode="before")
    @classmethod
    def _merge_over_defaults(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = cls.model_fields
        return {
            key: _deep_merge(fields[key].default, value) if key in fields else value
            for key, value in given.items()
        }
