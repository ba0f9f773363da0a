"""Reading and writing text files in the encodings and line endings that editors use."""

import codecs
import logging
import re
from collections.abc import Callable
from pathlib import Path

import chardet

from martians_sim.errors import Place, Problem, ScenarioError

MAX_BYTES = 2_000_000

Notify = Callable[[Problem], None]

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Windows saves "ANSI" in these. More candidates would make short files easier to misdetect.
_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
_END_OF_FILE = b"\x1a"  # as DOS marked it


def read_bytes(path: Path, shown_as: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise ScenarioError.at(Place(shown_as), f"cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise ScenarioError.at(Place(shown_as), f"is larger than the limit of {limit // 10**6} MB.")
    return data


def log_notice(notice: Problem) -> None:
    logging.getLogger(__name__).warning("Notice: %s", notice, extra={"each_time": True})


def read_text(path: Path, shown_as: str, notify: Notify = log_notice) -> str:
    """The file's text, with plain line ends. One that is not Unicode gets a notice."""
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
    if name := _CODE_PAGES.get(encoding):
        message = f"is not Unicode, and was read as {name}. If letters look wrong, save as UTF-8."
        notify(Problem(Place(shown_as), "", message))
    return re.sub(r"\r{1,2}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def ignore_notice(_: Problem) -> None:
    """Discard a notice, for a file whose notices were shown when it was first read."""


def encoding_of(data: bytes) -> str:
    found = chardet.detect(
        data.rstrip(_END_OF_FILE),
        include_encodings=[*_UNICODE, *_CODE_PAGES],
        max_bytes=MAX_BYTES,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def encoded_like(original: bytes, text: str) -> bytes:
    """Encode text with the original file's line endings, and in its encoding if that is safe.

    A code page may lack a new letter, or be taken for another one when it is read again.
    """
    encoding = encoding_of(original)
    if "\r\n" in original.decode(encoding, "replace"):
        text = text.replace("\n", "\r\n")
    if original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    data = text.encode(encoding, "replace")
    return data if data.decode(encoding_of(data), "replace") == text else text.encode("utf-8")
