"""Files that were meant to count, but are not read as meant: for their name, place or encoding."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from harcrend.problems import Problem, SourceError, suggestion, warning
from harcrend.sources.config import FILE
from harcrend.sources.decoding import read, read_text
from harcrend.sources.files import SourceFile

_ADDED_ENDING = re.compile(r"(?:.*/)?(.+\.(?:md|toml|csv|py|css|html))\.txt", re.IGNORECASE)
_LOOSE_SHEET = re.compile(r"theme/([^/]+\.css)")
_READ_AS_TEXT = (".toml", ".csv", ".tsv", ".py", ".css", ".html")


def with_added_ending(source: Path, names: Iterable[str]) -> Iterator[Problem]:
    """Notepad saves `a.md` as `a.md.txt`, and Windows then hides the `.txt`."""
    for name in {*names, *(path.name for path in source.glob(f"{FILE}.txt"))}:
        if name[-4:].lower() == ".txt" and (meant := _ADDED_ENDING.fullmatch(name)):
            advice = f"Rename it to {meant[1]}. In Notepad, save it with the type 'All files'."
            yield warning(name, f"The name ends in .txt, so the file is not read. {advice}")


def not_in_unicode(source: Path, files: Iterable[SourceFile]) -> Iterator[Problem]:
    """`site.toml` and these. A page gets the same warning when it is parsed."""
    paths = {FILE: source / FILE} | {file.name: Path(file.path) for file in files}
    for name, path in paths.items():
        if name.lower().endswith(_READ_AS_TEXT):
            with suppress(SourceError):  # The stage that needs the file reports it.
                yield from read(path).warnings(name)


def unread_settings(source: Path, among_pages: Collection[str]) -> Iterator[Problem]:
    """A misplaced or misnamed `site.toml` stops the build if it was to hide something."""
    names = [name for name in among_pages if name.lower().endswith(f"/{FILE}")]
    above = [f"../{FILE}"] if source.resolve().name == "pages" else []
    misnamed = [each.name for each in source.glob("site.*") if each.suffix != ".md"]
    for name in (name for name in (*names, *above, *misnamed) if name != FILE):
        with suppress(SourceError):  # There is none.
            if re.search(r"(?m)^\W*exclude\W*[=:]", read_text(source / name)):
                message = f"Its 'exclude' is not read. Only {FILE} in the folder that you build is."
                yield Problem(name, None, f"{message} Move or rename it, or build its own folder.")
            elif name in names:
                yield warning(name, "It is not read here. Move it to the folder that you build.")


def with_capitals(source: Path, folders: Iterable[str]) -> Iterator[Problem]:
    """Windows and macOS find `Tables` under `tables`, but the computer that publishes does not."""
    missing = [name for name in (FILE, *folders) if not (source / name).exists()]
    for path in source.iterdir():
        if path.name.lower() in missing:
            message = f"With its capitals, this is not read here. Rename it to {path.name.lower()}."
            yield Problem(path.name, None, message)


def unused_in_theme(own: Sequence[SourceFile], bundled: Sequence[SourceFile]) -> Iterator[Problem]:
    known = {_template_name(file) for file in bundled} - {""}
    text = "".join(file.text_if_readable() for file in own if _template_name(file))
    for file in own:
        name = _template_name(file)
        if name and name not in known and name not in text:
            message = "This replaces no template, and none includes it."
            yield warning(file.name, f"{message} {suggestion(name, known)}")
        elif (sheet := _LOOSE_SHEET.fullmatch(file.name)) and sheet[1] not in text:
            yield warning(file.name, "No page uses this style sheet. Move it to theme/css/.")


def _template_name(file: SourceFile) -> str:
    return file.name.partition("theme/templates/")[2] if file.name.endswith(".html") else ""
