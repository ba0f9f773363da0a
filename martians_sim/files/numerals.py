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
    return tidied(float(found[1] + found[2].replace(",", "."))) if found else None


def tidied(number: float) -> int | float:
    """To the 15 digits that a spreadsheet shows, so that 0.1 * 30 is 3."""
    shown = float(f"{number:.15g}")
    return int(shown) if shown.is_integer() and abs(shown) < 1e15 else shown
