"""Converting between a value and the text of its field or cell."""

import contextlib
import re
from collections.abc import Mapping
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.overrides import parse_value
from martians_sim.files.schema import parse_share
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets.cells import converted
from martians_sim.files.tree import Unreadable
from martians_sim.target import parse_target
from martians_sim.workbench.fields import Field, Kind


def as_cell(value: Any, labels: Mapping[Any, str] | None = None) -> str:
    """A value's text. `labels` has the words for any names that it may be."""
    if isinstance(value, list):
        return ", ".join(as_cell(each, labels) for each in value)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_cell(each)}" for key, each in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Unreadable):
        return "?"
    return "" if value is None else (labels or {}).get(value, str(value))


def from_cell(text: str, shape: Shape) -> Any:
    """Parse as a sheet's cell. What fits no type stays text, for validation to refuse."""
    value = converted(text.strip(), shape)
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, Unreadable):
            raise InputError(f'"{text}" {each.cause}')
    return value


def in_percent(value: Any) -> float | None:
    with contextlib.suppress(ValueError):
        return round(100 * parse_share(value), 8)
    return None


def as_target(text: str) -> list[float]:
    """Parse a target range. With no % sign, both 0.4 and 40 mean 40%."""
    try:
        ends = parse_target(text)
    except InputError:
        raise InputError("Type a figure such as 40%, or a range: 35% to 45%.") from None
    return sorted(ends if "%" in text or max(ends) <= 1 else parse_target(f"{text}%"))


def as_text(field: Field) -> str:
    value = field.value
    if field.kind is Kind.SHARE and value is not None:
        percent = 100 * value if isinstance(value, int | float) else in_percent(value)
        return "" if percent is None else f"{percent:.10g}" + "%" * (0 < percent < 1)
    if field.kind is Kind.RANGE and isinstance(value, list):
        ends = (f"{p:g}%" if (p := in_percent(end)) is not None else str(end) for end in value)
        return " to ".join(ends)
    return as_cell(value)


def as_share(text: str, shape: Shape) -> float:
    percent = from_cell(text.removesuffix("%"), shape)
    if not isinstance(percent, int | float) or not 0 <= percent <= 100:
        raise InputError("Type a percentage from 0 to 100.")
    if 0 < percent < 1 and "%" not in text:
        raise InputError(
            f"For {100 * percent:g}%, type {100 * percent:g}. For {text}%, type the sign too."
        )
    return round(percent / 100, 12)


def as_whole(text: str, shape: Shape) -> Any:
    number = from_cell(text, shape.item if shape.is_list else shape)
    if isinstance(number, str) or "%" in text or number % 1:
        raise InputError("Type a whole number.")
    return int(number)


def from_text(field: Field, text: str) -> Any:
    """Parse a field's text, or raise `InputError`. The value is validated later."""
    if field.kind is Kind.RAW:
        return parse_value(text)
    if field.kind is Kind.SHARE:
        return as_share(text.strip(), field.shape)
    if field.kind is Kind.RANGE:
        return as_target(text)
    if field.kind is Kind.NUMBER:
        several = re.sub(r"[,;]|\band\b", " ", text).split() if field.shape.is_list else []
        numbers = [as_whole(each, field.shape) for each in several or [text]]
        return numbers if numbers[1:] else numbers[0]
    return text if field.kind is Kind.TEXT else from_cell(text, field.shape)
