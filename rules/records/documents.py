"""Opens a JSON file of ours, or says why it cannot be opened."""

import json
from typing import NamedTuple

from rules.errors import InputError
from rules.records.codec import Record
from rules.wording import Argument, Message


class FileFormat(NamedTuple):
    """Its messages are under the key `wording`. `foreign` is the one for a file of another kind."""

    name: str
    version: int
    largest: int
    wording: str
    foreign: str

    def refusal(self, reason: str, **arguments: Argument) -> InputError:
        return InputError("file", Message(f"{self.wording}.{reason}", **arguments))

    def read(self, text: str) -> Record:
        """Checks no more than the format, and that the version is this or an earlier one."""
        document = self._parsed(text)
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise self.refusal(self.foreign)
        version = document.get("version")
        if type(version) is int and version > self.version:
            raise self.refusal("newer", version=version)
        if type(version) is not int or version < 1:
            raise self.refusal("damaged_file")
        return document

    def written(self, content: Record) -> str:
        document = {"format": self.name, "version": self.version, **content}
        text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
        # The reader takes this very character for a sign of the wrong encoding.
        return text.replace("\ufffd", "\\ufffd") + "\n"

    def _parsed(self, text: str) -> object:
        if len(text) > self.largest:
            raise self.refusal("too_large", megabytes=self.largest // 10**6)
        # The browser reads bytes that are not UTF-8 as this character, which would garble names.
        if self.name in text and "\ufffd" in text:
            raise self.refusal("not_unicode")
        try:
            return json.loads(text.lstrip("\ufeff"), parse_float=_number, parse_constant=int)
        except (ValueError, RecursionError) as error:
            if self.name not in text:
                raise self.refusal(self.foreign) from error
            if isinstance(error, json.JSONDecodeError):
                raise self.refusal("broken_line", line=error.lineno) from error
            raise self.refusal("damaged_file") from error


def _number(text: str) -> float:
    """Some programs write every number with a decimal point."""
    number = float(text)
    if abs(number) == float("inf"):
        raise ValueError(text)
    return int(number) if number.is_integer() else number
