"""Small helpers for text that people read."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from martians_sim.phrases import Phrase, Term, phrase


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 wound`, `2 wounds`, `10,000 games`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    gaps = [*[", "] * (len(words) - 2), f" {last} "][: len(words) - 1]
    parts = [part for pair in zip_longest(words, gaps, fillvalue="") for part in pair]
    if any(isinstance(word, Phrase) for word in words):
        return Phrase(*parts)
    return "".join(parts) if words else ""


def listed_briefly(items: Iterable[object], most: int) -> str:
    """`a, b and 3 more`."""
    every = list(items)
    return listed([*every[:most], f"{len(every) - most} more"] if len(every) > most else every)


def in_runs(noun: str, numbers: Iterable[int]) -> str:
    """`sols 1 to 3 and 5`, for rising numbers."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] + 1 == number:
            runs[-1].append(number)
        else:
            runs.append([number])
    words = [w for run in runs for w in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run)]
    return f"{noun}{'s' * (runs[0][0] != runs[-1][-1])} {listed(words)}"


def unbroken(text: str) -> str:
    """The text on one line, with a space for each line break."""
    return re.sub(r"\s*[\n-\r\x85\u2028\u2029]\s*", " ", text)


def capitalised(text: str) -> str:
    """Raise the first letter and, unlike `str.capitalize`, leave the others as typed."""
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=2**14)
def canonical(name: str) -> str:
    """The form in which names are compared: `Med Lab`, `med-lab` and `med_lab` are one name."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).strip()).casefold()


@lru_cache(maxsize=2**14)
def compact(name: str) -> str:
    """The canonical name without separators, so that `MedLab.CPU` equals `med lab cpu`."""
    return re.sub(r"(?<=[^_.:])[_.:]++(?=.)", "", canonical(unicodedata.normalize("NFKC", name)))


def match(name: str, valid: Iterable[str]) -> str | None:
    """The valid name that `name` spells, exactly or in another case or spacing."""
    names = list(valid)
    if name in names:
        return name
    wanted = canonical(name)
    return next((other for other in names if canonical(other) == wanted), None)


def spelt(name: str, valid: Iterable[str]) -> str | None:
    """Like `match`, but separators may also be left out, if only one valid name then fits."""
    names = list(valid)
    if found := match(name, names):
        return found
    alike = {other for other in names if compact(other) == compact(name)}
    return alike.pop() if len(alike) == 1 else None


def nearest(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The valid name for which `name` is most likely a typo, if any."""
    names = {canonical(other): other for other in valid}
    typed = canonical(name)[:200]
    close = difflib.get_close_matches(typed, names, n=5, cutoff=cutoff)
    return next((names[other] for other in close if _is_typo(typed, other)), None)


def _is_typo(typed: str, meant: str) -> bool:
    """Whether a typo is plausible: "ring" is none for "working", nor "points" for "plants"."""
    shorter, longer = sorted((typed, meant), key=len)
    is_one_off = len(typed) == len(meant) and sum(map(str.__ne__, typed, meant)) == 1
    return (
        difflib.SequenceMatcher(None, typed, meant).ratio() >= 0.75
        or is_one_off
        or sorted(typed) == sorted(meant)
        or longer.startswith(shorter)
        or any(word[2:] and word in re.split("[_.]", meant) for word in re.split("[_.]", typed))
    )


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence that points from an unknown name to the nearest valid one."""
    names = list(dict.fromkeys(valid))
    if not names:
        return "There are none to choose from."
    if close := nearest(name, names):
        return phrase('Did you mean "{}"?', Term(close))
    if len(names) <= 16:
        return phrase("Choose from {}.", listed(map(Term, names), "or"))
    return phrase("The choices are {}.", listed_briefly(map(Term, names), 8))


@dataclass(frozen=True)
class Listing:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    figures: int
    """How many of the last columns hold figures."""
    note: str = ""


class Passage(NamedTuple):
    """A paragraph of a card."""

    label: str
    words: str
    icon: str = ""
