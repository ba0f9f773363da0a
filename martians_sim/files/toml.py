"""Reading TOML files into nodes that record their file and line."""

import re
from pathlib import Path

import tomli

from martians_sim.errors import Place, ScenarioError
from martians_sim.files.text import Notify, log_notice, read_text
from martians_sim.files.toml_layout import Layout
from martians_sim.files.tree import MAX_VALUES, TOO_DEEP, Node

# tomli's time and memory grow with the square of a key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){200}"""
)

_QUOTE_KEY = 'A key with spaces or accents needs quotes, as in "Spare Parts" = 2.'
# Each hint is a pattern for the bad line, a pattern for the parser's error, and the advice.
_HINTS = (
    (
        r"(^|[=\[{,.])\s*[“”„‘’«»]|[“”]\s*($|[]},#])",
        "",
        'Type straight quotes (") where the curly ones are.',
    ),
    ("[\xa0\u202f\u3000]", "", "The line holds a no-break or wide space: type an ordinary one."),
    ("[\u200b\ufeff]", "", "The line holds an invisible character: type the line again."),
    (r"=\s*[−–]\s*\d", "", "Type the minus sign as a hyphen (-)."),
    (r'"[^"]*\\', "nescaped|hex|scalar", "In a path, type / for each backslash."),
    ("", r"Illegal character '\\n'", 'The closing quote (") is missing.'),
    (r"=\s*[\d.]+\s*%", "", 'Put a percentage in quotes, as in "15%".'),
    (r"=\s*-?\d+,\d", "Expected newline", "Type a decimal point, as in 0.15."),
    ("", "overwrite|twice|Duplicate", "A key or table may be given only once."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "", "Write true and false in small letters."),
    (r"=\s*[^\W\d]", "Invalid value", 'Text needs quotes, as in name = "Dust storm".'),
    ("^```", "", "Delete the lines that start with ```."),
    (r"^\s*\w+\s*:", "", "Write key = value."),
    (r"\w +\w.*[]=]|[^\0-\x7f].*[]=]", "after a key|declaration|statement|key part", _QUOTE_KEY),
)


def read_toml(path: Path, shown_as: str, notify: Notify = log_notice) -> Node:
    return parse_toml(read_text(path, shown_as, notify), shown_as)


def parse_toml(text: str, shown_as: str) -> Node:
    if _ENDLESS_KEY.search(text):
        raise ScenarioError.at(Place(shown_as), TOO_DEEP)
    try:
        data = tomli.loads(text)
        lines = Layout(text).lines
    except tomli.TOMLDecodeError as error:
        raise _syntax_error(text, str(error), shown_as) from None
    except RecursionError:
        raise ScenarioError.at(Place(shown_as), TOO_DEEP) from None
    except OverflowError:
        message = f"holds more than the limit of {MAX_VALUES:,} values."
        raise ScenarioError.at(Place(shown_as), message) from None
    except ValueError:
        raise ScenarioError.at(Place(shown_as), "holds a number too long to read.") from None
    return Node.of(data, lambda key: Place(shown_as, lines.get(key)))


def _syntax_error(text: str, error: str, shown_as: str) -> ScenarioError:
    lines = text.rstrip("\n").split("\n")
    cause, _, position = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    hints = (
        f" {hint}"
        for typed, said, hint in _HINTS
        if re.search(typed, lines[number - 1][:1000]) and re.search(said, cause)
    )
    message = f"this is not valid TOML: {cause}.{next(hints, '')}"
    return ScenarioError.at(Place(shown_as, number), message)
