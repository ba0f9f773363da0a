"""Small helpers for text that people read."""

import difflib
import re
from collections.abc import Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 wound`, `2 wounds`, `10,000 games`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave the others as typed."""
    return text[:1].upper() + text[1:]


def canonical(name: str) -> str:
    """The form in which names are compared: `Med Lab`, `med-lab` and `med_lab` are one name."""
    return re.sub(r"[\s_-]+", "_", name.strip()).casefold()


def match(name: str, valid: Iterable[str]) -> str | None:
    """The valid name that `name` spells, exactly or in another case or spacing."""
    names = list(valid)
    if name in names:
        return name
    return next((other for other in names if canonical(other) == canonical(name)), None)


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence that points from an unknown name to the nearest valid one."""
    names = {canonical(other): other for other in valid}
    if not names:
        return "There are none to choose from."
    if close := difflib.get_close_matches(canonical(name), names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    if len(names) <= 16:
        return f"Choose from {listed(names.values(), 'or')}."
    nearest = difflib.get_close_matches(canonical(name), names, n=1, cutoff=0)[0]
    return f'The nearest is "{names[nearest]}".'
