"""The values that `--vary` gives a key: `0..4`, `10%..50%:5%`, `0.1..0.3` or `a,b,c`."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from martians_sim.errors import InputError, Place, Problem, ScenarioError
from martians_sim.files.overrides import SET, parse_value, plain_value, split_commas
from martians_sim.phrases import Either, Key, phrase
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.loading import Scenario

Vary = Mapping[str, str | Iterable[Any]]
MAX_VALUES = 1001

_NUMBER = r"\s*([-+−]?(?:\d{1,12}(?:[.,]\d{1,12})?|\.\d{1,12}))\s*(%?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?:(?::|step){_NUMBER})?")


@dataclass(frozen=True)
class Axis:
    """A key, and the values to give it."""

    key: str
    values: Sequence[Any]
    current: Any
    """Its value in the scenario, if it has one."""
    in_percent: bool
    is_range: bool
    """Whether it was given by its ends, and not value by value."""
    is_whole: bool = True
    """False if `values` holds only those that were played, as in a study saved with no axes."""

    @property
    def is_numeric(self) -> bool:
        return all(map(is_number, self.values))

    @property
    def spans_current(self) -> bool:
        is_comparable = self.is_numeric and is_number(self.current)
        return is_comparable and self.values[0] <= self.current <= self.values[-1]

    def with_current(self) -> "Axis":
        """The axis with the scenario's own value added, if it lies within the range."""
        if self.is_range and self.spans_current:
            return replace(self, values=sorted({*self.values, self.current}))
        return self

    def label(self, value: Any) -> str:
        if value is None:
            return "unset"
        if is_number(value):
            return f"{100 * value:.10g}%" if self.in_percent else f"{value:.10g}"
        return str(value).lower() if isinstance(value, bool) else str(value)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def axes_of(scenario: Scenario, vary: Vary, steps: int) -> list[Axis]:
    """An axis for each key. A range of fractions with no step gets at most `steps` round steps."""
    if not (vary and isinstance(vary, Mapping) and all(isinstance(key, str) for key in vary)):
        raise InputError("Name a key to vary, as in --vary start.food=0..4.")
    return [_axis(key, given, value_of(scenario, key), steps) for key, given in vary.items()]


def _axis(key: str, given: str | Iterable[Any], current: Any, steps: int) -> Axis:
    if not isinstance(given, Iterable):
        raise InputError(f'--vary {key}: give a list of values, or a range such as "0..4".')
    if not isinstance(given, str):
        values = [_plain(value) for value in islice(given, MAX_VALUES + 1)]
    elif ".." in given:
        values = _range(key, given, steps, fractions=isinstance(current, float))
    else:
        values = [_plain(parse_value(item)) for item in split_commas(given) if item.strip()]
    if not 1 <= len(values) <= MAX_VALUES:
        raise InputError(f"--vary {key}: give from 1 to {MAX_VALUES:,} values.")
    distinct = [value for index, value in enumerate(values) if value not in values[:index]]
    text = given if isinstance(given, str) else ""
    axis = Axis(key, distinct, current, in_percent="%" in text, is_range=".." in text)
    return replace(axis, values=sorted(distinct)) if axis.is_numeric else axis


def _plain(value: Any) -> Any:
    """A percentage as a number, and NumPy's numbers as Python's."""
    if isinstance(value, str) and (found := re.fullmatch(_NUMBER, value)) and found[2]:
        return float(_decimal(found[1]) / 100)
    value = plain_value(value)
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", ".").replace("−", "-"))


def _range(key: str, text: str, steps: int, *, fractions: bool) -> list[Any]:
    where = f"--vary {key}={text}"
    if not (found := _RANGE.fullmatch(text)):
        raise InputError(
            f"{where}: write a range as 0..4, as 10%..50% or, with a step, as 0..10:2."
        )
    typed = [number for number in found.groups()[::2] if number]
    numbers = [_decimal(number) / (100 if "%" in text else 1) for number in typed]
    low, high = numbers[:2]
    if low > high:
        raise InputError(f"{where}: the range runs backwards. Put the lower value first.")
    whole = not (fractions or "%" in text) and all(number % 1 == 0 for number in numbers)
    step = numbers[2] if numbers[2:] else Decimal(1) if whole else _round_step((high - low) / steps)
    if step <= 0:
        raise InputError(f"{where}: the step must be above 0.")
    count = math.ceil((high - low) / step)
    if count >= MAX_VALUES:
        many = f": that is {count + 1:,} values, and the limit is {MAX_VALUES:,}. "
        cure = Either("Take a longer step, as in 0..5000:100.", "Narrow the range.")
        raise InputError(Either(where, Key(key)) + many + cure)
    values = [*(low + index * step for index in range(count)), high]
    return [int(value) if whole else float(value) for value in values]


def _round_step(least: Decimal) -> Decimal:
    """The first of 1, 2, 5, 10, 20 and so on, at any scale, that is at least so long."""
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= least)


def at_point(scenario: Scenario, values: Mapping[str, Any]) -> Scenario | ScenarioError:
    """The scenario with these values, or why it cannot have them."""
    try:
        return scenario.changed(values)
    except ScenarioError as error:
        return ScenarioError(map(_blame_vary, error.problems))


def _blame_vary(problem: Problem) -> Problem:
    return replace(problem, place=Place("--vary")) if problem.place == SET else problem


def reason(error: ScenarioError) -> str:
    """Why a variant cannot be played, in a line."""
    return phrase("{}: {}", Key(error.problems[0].key), error.problems[0].message)


def saved_axes(
    scenario: Scenario,
    drawing: Mapping[str, Any],
    played: Sequence[Mapping[str, Any]],
    before: Mapping[str, Any],
) -> list[Axis]:
    """The axes of a saved study. If it saved none, they are rebuilt from the points it played."""
    if "axes" in drawing:
        return [Axis(**each) for each in drawing["axes"]]
    axes = []
    for key in played[0]["values"]:
        values = list({repr(each["values"][key]): each["values"][key] for each in played}.values())
        current = before.get(key, value_of(scenario, key))
        axis = Axis(key, values, current, in_percent=False, is_range=False, is_whole=False)
        axes.append(replace(axis, values=sorted(values)) if axis.is_numeric else axis)
    return axes
