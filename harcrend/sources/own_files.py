"""Which files of a source folder are house rules. These are read, and never published."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from harcrend import limits
from harcrend.problems import BuildError, Problem
from harcrend.sources.files import Scanner, SourceFile
from rules.service.games import find_game

TABLES = "tables"
CALCULATORS = "calculators"
DATA_SUFFIXES = (".toml", ".csv", ".tsv")

_SURELY_DATA = re.compile(rf"{TABLES}/(\w+)\.(toml|[^/]+\.[ct]sv)", re.IGNORECASE)
_SURELY_CODE = re.compile(r"^from rules\.house import ", re.MULTILINE)


class HouseFiles(NamedTuple):
    """`tables` includes the workbooks that its files were saved from."""

    tables: tuple[SourceFile, ...] = ()
    calculators: tuple[SourceFile, ...] = ()


def find_house_files(scanner: Scanner, *, is_site: bool, pages: str) -> HouseFiles:
    """Beside a `site.toml` both folders are for house rules, though pages may share them.

    In a plain folder of notes they may as well be chapters, so a file there must be unmistakable.
    """
    known = len(scanner.problems)
    tables, code = scanner.files(TABLES), scanner.files(CALCULATORS)
    code = [file for file in code if file.name.lower().endswith(".py")]
    if not is_site:
        del scanner.problems[known:]  # Reported again if they are among the pages.
        code = code if any(_SURELY_CODE.search(file.text_if_readable()) for file in code) else []
    if not is_site or pages.partition("/")[0] in ("", TABLES):
        stems = {_stem(file) for file in tables if _is_data(file, is_site)}
        tables = [file for file in tables if _stem(file) in stems and file.name[-3:] != ".md"]
    if problems := _oversized(TABLES, tables) + _oversized(CALCULATORS, code):
        raise BuildError(*problems)
    return HouseFiles(tuple(tables), tuple(code))


def _stem(file: SourceFile) -> PurePosixPath:
    return PurePosixPath(file.name).with_suffix("")


def _is_data(file: SourceFile, is_site: bool) -> bool:
    if is_site:
        return file.name.lower().endswith(DATA_SUFFIXES)
    name = _SURELY_DATA.fullmatch(file.name)
    return bool(name and find_game(name[1].lower()))


def _oversized(folder: str, files: list[SourceFile]) -> list[Problem]:
    read = [file for file in files if file.name.lower().endswith((*DATA_SUFFIXES, ".py"))]
    if len(read) > limits.HOUSE_FILES:
        message = f"The folder may hold at most {limits.HOUSE_FILES} files. Remove some."
        return [Problem(folder, None, message)]
    message = f"The file is over the limit of {limits.HOUSE_FILE_BYTES // 1024} KB. Shorten it."
    return [Problem(f.name, None, message) for f in read if f.size > limits.HOUSE_FILE_BYTES]
