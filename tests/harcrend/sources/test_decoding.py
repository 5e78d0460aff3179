import unicodedata

import pytest

from harcrend.problems import SourceError
from harcrend.sources.decoding import decode

TEXT = "---\norder: 1\n---\n# Árvíztűrő tükörfúrógép\n\n„Ő” – 2 × k6\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.encode("cp1250"),
    ],
    ids=range(8),
)
def test_every_way_of_saving_gives_the_same_text(data):
    assert decode(data).text == TEXT


def test_a_legacy_encoding_is_named_wherever_it_is_read(folder):
    files = {
        "index.md": TEXT,
        "site.toml": 'title = "Őrség"\nlanguages = ["hu"]',
        "tables/magus.toml": "# Házi szabály",
        "theme/css/own.css": "/* Sötét */",
        "wording/hu/own.toml": 'site.home = "Főtér"',
    }
    warnings = folder.build({name: text.encode("cp1250") for name, text in files.items()})
    assert [each.partition(":")[0] for each in warnings if "Windows-1250" in each] == list(files)
    assert all(word in folder.html() for word in ("Árvíztűrő", "Őrség", "Főtér"))


def test_a_file_that_cannot_be_decoded_without_loss_is_refused():
    with pytest.raises(SourceError, match="neither UTF-8 nor Windows-1250"):
        decode("# Tűzgolyó\n\nA túlütés Ép-t sebez.".encode("cp852"))


def test_an_empty_file_is_empty_text(caplog):
    assert decode(b"") == ("", "utf-8")
    assert not caplog.records


def test_binary_and_oversized_files_are_refused(folder):
    errors = folder.errors({"a.md": b"PK\x03\x04\0\0 and so on", "b.md": b"a\n" * 1_100_000})
    assert errors == [
        "a.md: error: This is not a text file. Save it as plain text, in UTF-8.",
        "b.md: error: The file is over the limit of 2 MB. Split it.",
    ]
