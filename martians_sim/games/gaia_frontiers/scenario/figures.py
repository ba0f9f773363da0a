"""What the value tables are made of."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, model_validator

from martians_sim.files.schema import Table, Whole
from martians_sim.games.gaia_frontiers.rules.goods import Goods

Amount = Annotated[int, Whole(0, 99)]
Positive = Annotated[int, Whole(1, 99)]
Few = Annotated[int, Whole(0, 12)]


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


class Price(Table):
    """What is paid."""

    c: Amount = 0
    """Credits."""
    o: Amount = 0
    """Ore."""
    k: Amount = 0
    """Knowledge."""
    q: Amount = 0
    """QIC."""

    @property
    def goods(self) -> Goods:
        return Goods(**dict(self))


class Gain(Price):
    """What is gained."""

    vp: Amount = 0
    """Victory points."""
    t: Amount = 0
    """New power tokens."""
    pw: Amount = 0
    """Power to charge."""
