"""`wording`: writes out the strings that a language of a site still lacks."""

import json
import re
from collections import defaultdict
from itertools import count
from pathlib import Path

from harcrend.problems import BuildError, Problem
from harcrend.sources.catalogues import FALLBACK, Catalogues
from harcrend.sources.find import WORDING, find_sources

_HEADER = (
    "# Translate the text in quotes, and keep each {placeholder} as it is.\n"
    "# An entry that you delete is shown in English.\n"
)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def write_untranslated(source: Path, language: str) -> dict[Path, int]:
    """Each new file, with the number of its strings. No file that exists is touched."""
    catalogues = Catalogues(find_sources(source).wording, [FALLBACK, language])
    catalogues.raise_errors()
    texts = catalogues.entries[FALLBACK] | catalogues.entries[language]
    lines = defaultdict(list)
    for key, file in catalogues.files[FALLBACK].items():
        if key not in catalogues.files[language]:
            dotted = ".".join(map(_key, key.split(".")))
            lines[Path(file.name).stem].append(f"{dotted} = {_quoted(texts[key])}\n")
    folder = source / WORDING / language
    return {_write(folder, stem, "".join(each)): len(each) for stem, each in lines.items()}


def _write(folder: Path, stem: str, entries: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{_HEADER}\n{entries}", "utf-8")
    except OSError as error:
        message = f"It cannot be written: {error.strerror}."
        raise BuildError(Problem(str(path), None, message)) from error
    return path


def _key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else _quoted(name)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # JSON's escapes are all TOML's too.
