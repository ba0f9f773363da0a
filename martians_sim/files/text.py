"""Text files as editors save them."""

import codecs
import re
from pathlib import Path

from martians_sim.errors import Place, ScenarioError

MAX_BYTES = 2_000_000

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# An accented Latin letter before a small one, or typographic punctuation.
_SURELY_UTF_8 = re.compile(rb"[\xc3\xc5][\x80-\xbf][a-z]|[a-z]\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")


def read_bytes(path: Path, shown_as: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ScenarioError.at(Place(shown_as), f"cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise ScenarioError.at(Place(shown_as), f"is larger than the limit of {limit // 10**6} MB.")
    return data


def read_text(path: Path, shown_as: str) -> str:
    """The file's text in any common encoding, with plain line ends."""
    data = read_bytes(path, shown_as, MAX_BYTES)
    encoding = encoding_of(data)
    if "\0" in data.decode(encoding, "replace"):
        message = "is not a text file. Save it as plain text, in UTF-8."
        raise ScenarioError.at(Place(shown_as), message)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = "holds a character in another encoding. Type it again, and save as UTF-8."
        raise ScenarioError.at(Place(shown_as, line), message) from None
    return re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if 0 in data[:2]:  # UTF-16 with no mark: a file starts with an ASCII character
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # A file that mixes the two would come out garbled, so it is left to fail as UTF-8.
        return "utf-8" if _SURELY_UTF_8.search(data) else "cp1252"
    return "utf-8"
