"""Numbers as people and spreadsheets write them, in any locale."""

import re
import unicodedata

_NUMBER = re.compile(r"([+-]?) ?((?:\d{1,20}[.,]?|\d{0,20}[.,]\d{1,30})(?:e[+-]?\d{1,2})?)", re.I)
_THOUSANDS = re.compile(r"[+-]? ?[1-9]\d{0,2}[.,]\d{3}")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—\N{HYPHEN}", "-"))


def parse_number(text: str) -> int | float | None:
    """`2`, `+2`, `−2`, `2.0` or `0,15` as a number. None for anything else.

    Raises `ValueError` for the likes of `1,000`, which is one in Paris and a thousand in London.
    """
    plain = unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).strip()
    if _THOUSANDS.fullmatch(plain):
        raise ValueError(
            f'"{text}" could be a decimal or thousands. Write it with no separator, '
            "or with another number of decimals."
        )
    found = _NUMBER.fullmatch(plain)
    return rounded_as_shown(float(found[1] + found[2].replace(",", "."))) if found else None


def rounded_as_shown(number: float) -> int | float:
    """Round to the 15 digits that a spreadsheet shows, so that 0.1 * 30 is the integer 3."""
    shown = float(f"{number:.15g}")
    return int(shown) if shown.is_integer() and abs(shown) < 1e15 else shown


def parse_count(text: str) -> int | None:
    """A whole number as it is typed in a command: `10000`, `10,000` or `10_000`."""
    is_whole = re.fullmatch(r"-?(\d{1,30}|\d{1,3}([,_ ]\d{3})+)", text.strip())
    return int(re.sub(r"[,_ ]", "", text)) if is_whole else None


def parse_fraction(text: str) -> float | None:
    """A fraction from text such as `0.5%` or `0,005`, or else None."""
    found = re.fullmatch(r"(\d*[.,]?\d+)\s*(%?)", text.strip())
    return float(found[1].replace(",", ".") + ("e-2" if found[2] else "")) if found else None


def parse_playtests(text: str) -> tuple[int, int] | None:
    """Wins and games, from `3/8` or `3 of 8`."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:/|of)\s*(\d{1,9})\s*", text)
    return (int(found[1]), int(found[2])) if found else None
