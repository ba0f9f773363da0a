"""Tables of values, nested as deep as they like, of which a file changes only what it names."""

from typing import Any

from pydantic import ConfigDict, Field, model_validator

from martians_sim.files.schema import Table


def usually(figures: Any) -> Any:
    """A default that is written as in a file."""
    return Field(default=figures, validate_default=True)


def _over(usual: Any, given: Any) -> Any:
    if not (isinstance(usual, dict) and isinstance(given, dict)):
        return given
    return usual | {key: _over(usual.get(key), value) for key, value in given.items()}


def _require_nothing(schema: dict[str, Any]) -> None:
    """The default of the table above supplies whatever a file leaves out."""
    schema.pop("required", None)


class Figures(Table):
    """A table in which one figure can change alone: `cost.c = 3` keeps the usual ore."""

    model_config = ConfigDict(json_schema_extra=_require_nothing)

    @model_validator(mode="before")
    @classmethod
    def _keep_the_rest(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = cls.model_fields
        return {
            key: _over(fields[key].default, value) if key in fields else value
            for key, value in given.items()
        }
