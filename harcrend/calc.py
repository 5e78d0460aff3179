"""`calc`: one JSON request a line in, one answer a line out."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import EncodingDetector

from harcrend.own_calculators.importing import time_limit
from harcrend.problems import SourceError
from harcrend.sources.catalogues import Catalogues, core_setup
from harcrend.sources.decoding import decode
from harcrend.sources.find import find_sources
from rules.service import LONGEST_FORECAST_REQUEST, Service

_WIDEST_CHARACTER = 4  # In bytes.
_LONGEST_LINE = _WIDEST_CHARACTER * (LONGEST_FORECAST_REQUEST + 1)


def site_service(source: Path) -> Service:
    sources = find_sources(source)
    catalogues = Catalogues(sources.wording, sources.languages)
    catalogues.raise_errors()
    setup = core_setup(sources, catalogues)
    if not any(sources.house) and not setup.games:
        return Service(setup)
    # Imported here, as checking house rules loads much of the generator.
    from harcrend.own_rules import HouseRules

    house = HouseRules(sources.house, sources.wording, catalogues, sources.config.games)
    return house.service(setup)


def answer_all(service: Service, requests: BinaryIO, answers: BinaryIO) -> None:
    """Answers each line as it arrives, so that another program can hold a conversation."""
    for number, (line, encoding) in enumerate(_lines(requests), start=1):
        try:
            decoded = decode(line, encoding)
        except SourceError:
            message = service.wording().say("core.error.not_utf8")
            _send(json.dumps({"error": {"field": "request", "message": message}}), answers)
            continue
        for warning in decoded.warnings("standard input", number):
            print(warning.describe(), file=sys.stderr)
        for request in filter(str.strip, decoded.text.split("\n")):
            with time_limit():
                answer = service.answer_line(request)
            _send(answer, answers)


def _send(answer: str, answers: BinaryIO) -> None:
    answers.write(answer.encode() + b"\n")
    answers.flush()


def _lines(requests: BinaryIO) -> Iterator[tuple[bytes, str]]:
    """Each line, with the encoding that the stream's mark names: PowerShell writes UTF-16."""
    piece = requests.readline(_LONGEST_LINE)
    encoding = EncodingDetector.strip_byte_order_mark(piece.ljust(_WIDEST_CHARACTER))[1] or "utf-8"
    end, line = "\n".encode(encoding), b""
    while piece:
        piece += requests.read(-len(piece) % len(end))  # The rest of a wide character.
        if len(line) < _LONGEST_LINE:  # The service refuses a longer one by its length.
            line += piece
        if piece.endswith(end):
            yield line, encoding
            line = b""
        piece = requests.readline(_LONGEST_LINE)
    yield line, encoding
