"""Bytes to text, for pages, tables, settings and the requests of `calc` alike."""

import logging
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from harcrend import limits
from harcrend.problems import Problem, SourceError, warning

# Python-Markdown marks its placeholders with control characters.
_INVISIBLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufeff]")

# It takes an empty file for one that it could not decode, and says so.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    text: str  # With "\n" for every line end, and composed accents.
    encoding: str

    def warnings(self, file: str, line: int | None = None) -> list[Problem]:
        """Legacy encodings cannot be told apart, so the author has to check the reading."""
        if self.encoding.startswith("utf"):
            return []
        message = (
            f"This is not UTF-8, so it was read as {self.encoding.title()}. "
            "Check its accented letters, and save it as UTF-8."
        )
        return [warning(file, message, line)]


def decode(data: bytes, expected: str = "utf-8") -> Decoded:
    """A byte order mark overrules what is `expected`."""
    reading = UnicodeDammit(data, user_encodings=[expected, "windows-1250"])
    text = reading.unicode_markup or ""
    if "\0" in text:
        raise SourceError("This is not a text file. Save it as plain text, in UTF-8.")
    if text and reading.contains_replacement_characters:
        raise SourceError("This is neither UTF-8 nor Windows-1250. Save it as UTF-8.")
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return Decoded(unicodedata.normalize("NFC", text), reading.original_encoding or expected)


def read(path: Path) -> Decoded:
    try:
        with path.open("rb") as file:
            data = file.read(limits.TEXT_FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(error) from error
    if len(data) > limits.TEXT_FILE_BYTES:
        megabytes = limits.TEXT_FILE_BYTES // limits.MEGABYTE
        raise SourceError(f"The file is over the limit of {megabytes} MB. Split it.")
    return decode(data)


def read_text(path: Path) -> str:
    return read(path).text


def unreadable(error: OSError) -> SourceError:
    return SourceError(f"The file cannot be read: {error.strerror}.")
