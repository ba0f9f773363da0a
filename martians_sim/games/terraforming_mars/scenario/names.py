"""Markers for keys that take names."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from martians_sim.files.schema import one_of


def among(names: Sequence[str], kind: str) -> BeforeValidator:
    """Takes one of the names, in any case or spacing."""
    choice: Any = Annotated[str, Field(json_schema_extra={"enum": list(names)})]
    return BeforeValidator(lambda name: one_of(name, names, kind), json_schema_input_type=choice)


class _OneOrMore:
    """Lets a single name stand for a list of one, in an editor's schema too."""

    def __get_pydantic_core_schema__(self, source: Any, of: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: [value] if isinstance(value, str) else value, of(source)
        )

    def __get_pydantic_json_schema__(self, schema: CoreSchema, of: GetJsonSchemaHandler) -> Any:
        many = of(schema)
        return {"anyOf": [many, many["items"]]}


ONE_OR_MORE = _OneOrMore()
