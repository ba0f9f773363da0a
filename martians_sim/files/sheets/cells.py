"""Converting a cell's value to the value that a TOML file would hold.

A value that fits no type is passed on as it is, for validation to refuse like any other.
"""

import html
import re
from typing import Any

from martians_sim.files.numerals import parse_number
from martians_sim.files.shapes import Shape
from martians_sim.files.sheets.grid import Value
from martians_sim.files.tree import Unreadable

# As Excel and LibreOffice show them, in any language: #REF!, #BEZUG!, #¡DIV/0!, Err:502.
_FORMULA_ERROR = re.compile(r"#[¡¿]?[^\Wa-z\d][^\sa-z]*[!?]|#N/?[ADV]|Err:\d{3}|#{3,}")
# A spreadsheet writes its truth values to CSV in its own language.
_TRUE = "true yes y x 1 wahr vrai verdadero verdadeiro vero waar prawda pravda sant истина"
_FALSE = "false no n 0 falsch faux falso onwaar fałsz nepravda falskt ложь"
_TRUTH = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
# Card-making tools take these in a card's text.
_LINE_BREAK = re.compile(r" *(<br ?/?>|</p>\s*<p>|\\n) *", re.I)
_STYLED = re.compile(r"<(b|i|u|p|em|strong|span|small|sub|sup)(?: [^<>]*)?>([^<]*)</\1>", re.I)
_MOST_NESTED = 4


def without_markup(text: str) -> str:
    text = _LINE_BREAK.sub("\n", text)
    for _ in range(_MOST_NESTED):
        text = _STYLED.sub(r"\2", text)
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)


def unreadable(value: Value) -> Unreadable | None:
    if isinstance(value, Unreadable):
        return value
    if isinstance(value, str) and _FORMULA_ERROR.fullmatch(value):
        return Unreadable(
            f"holds the spreadsheet error {value}. Mend its formula, or type a value."
        )
    return None


def converted(value: Value, shape: Shape) -> Any:
    if fault := unreadable(value):
        return fault
    if shape.is_list and value == "[]":  # a blank cell would leave the default
        return []
    if shape.is_list and not ("integer" in shape.types and _is_one_number(value)):
        items = re.split(r"\s*[,;\n]\s*", value) if isinstance(value, str) else [value]
        return [converted(item, shape.item) for item in items if item != ""]
    if "boolean" in shape.types:
        return _TRUTH.get(str(value).casefold(), value)
    if shape.types & {"integer", "number"}:
        return _number(value) if isinstance(value, str) else value
    return str(value).upper() if isinstance(value, bool) else str(value)


def _is_one_number(value: Value) -> bool:
    """Where a list may stand too, `3,0` is one number and `3,6` is two."""
    return not isinstance(value, str) or isinstance(_number(value), int)


def _number(text: str) -> Any:
    try:
        # An apostrophe is how one stops a spreadsheet from taking +2 for a formula.
        number = parse_number(text.removeprefix("'"))
    except ValueError as error:
        return Unreadable(str(error))
    return text if number is None else number
