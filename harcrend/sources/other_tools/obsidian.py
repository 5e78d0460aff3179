"""What the settings of an Obsidian vault say about its files."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from harcrend.problems import SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.other_tools.settings import Rule, ToolSettings, texts_at
from harcrend.sources.secrecy import Hiding, Mark

FOLDER = ".obsidian"
_TEMPLATES = Mark(Hiding.SURELY, "being a template of Obsidian")
# Each file of settings, with the key that lists folders.
_FOLDER_LISTS = {
    # Templates are blank forms, with links such as `[[{{date}}]]` that lead nowhere.
    "templates.json": ("folder", _TEMPLATES),
    "plugins/templater-obsidian/data.json": ("templates_folder", _TEMPLATES),
    "publish.json": (
        "excluded",
        Mark(Hiding.BY_DEFAULT, "the excluded folders of Obsidian Publish"),
    ),
    # These are kept out of Obsidian's search, which may or may not be for secrecy.
    "app.json": ("userIgnoreFilters", Mark(Hiding.PERHAPS, "'Excluded files' in Obsidian")),
}


def is_vault(folder: Path) -> bool:
    return (folder / FOLDER).is_dir()


def read(settings: Path) -> ToolSettings:
    rules = []
    for file, (key, mark) in _FOLDER_LISTS.items():
        try:
            if (settings / file).is_file():
                listed = texts_at(json.loads(read_text(settings / file) or "{}"), key)
                rules += [Rule(mark, each.search) for each in _patterns(listed)]
        except (SourceError, ValueError) as error:
            if mark is not _TEMPLATES:  # A template is no secret.
                raise SourceError(f"Its {file} cannot be read.") from error
    return ToolSettings(rules)


def _patterns(listed: Iterable[str]) -> Iterable[re.Pattern[str]]:
    """An entry is a path, or a regular expression between slashes."""
    for entry in (unicodedata.normalize("NFC", each) for each in listed):
        if expression := re.fullmatch("/(.+)/", entry):
            yield re.compile(expression[1], re.IGNORECASE)
        elif path := entry.strip("/"):
            yield re.compile(f"^{re.escape(path)}(/|$)", re.IGNORECASE)
