"""The file that holds everything on a device. docs/formats.md gives the format."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.records.codec import DamagedError, Record, reading_saved_data
from rules.records.documents import FileFormat
from rules.screen.log import worded
from rules.table.history import MOST_REVISIONS, Saved, applicable
from rules.table.stored import UID
from rules.table.table import Table
from rules.table.upgrade import upgraded_game

FILE = FileFormat("harcrend-backup", 2, 16_000_000, "passing.file", "foreign")

_PIN_KEYS = ("link", "title", "place", "game")


class Backup(NamedTuple):
    """A game that the site lacks is None. `pins` are by their links."""

    rulings: Mapping[str, str]
    games: Mapping[str, Saved | None]
    pins: Mapping[str, Record]


def written(device: Record, table_of: Callable[[str], Table | None]) -> tuple[str, bool]:
    """The text, and whether all of it can be restored. What is damaged is set apart in it."""
    games, unreadable = {}, []
    for name, data in device["games"].items():
        saved, table = Saved(**data), table_of(name)
        sound = table.holding(saved.records).sound_records() if table else saved.records
        unreadable += [record for key, record in saved.records.items() if key not in sound]
        games[name] = applicable(saved._replace(records=sound))._asdict()
    return FILE.written(device | {"games": games, "unreadable": unreadable}), not unreadable


def read(text: str, table_of: Callable[[str], Table | None]) -> Backup:
    """Of any released version. Raises `InputError`."""
    document = FILE.read(text)
    try:
        with reading_saved_data():
            if not all(isinstance(each, str) for each in document["rulings"].values()):
                raise DamagedError
            pins = {pin["link"]: pin for pin in document.get("pins", ())}
            if not all(isinstance(pin[key], str) for pin in pins.values() for key in _PIN_KEYS):
                raise DamagedError
            games = {
                name: _game(data, document["version"], table) if (table := table_of(name)) else None
                for name, data in document["games"].items()
                if any(data.values())
            }
    except DamagedError as error:
        raise FILE.refusal("damaged_file") from error
    return Backup(document["rulings"], games, pins)


def _game(data: Record, version: int, table: Table) -> Saved:
    saved = upgraded_game(data, table) if version == 1 else Saved(**data)
    are_records = all(
        UID.fullmatch(key.rpartition(":")[2]) and isinstance(record, dict)
        for key, record in saved.records.items()
    )
    is_sound = table.holding(saved.records).sound_records() == saved.records
    if not (are_records and is_sound and applicable(saved) == saved):
        raise DamagedError
    for revision in (*saved.done, *saved.undone):
        worded(revision, table.wording)
    return saved._replace(done=saved.done[-MOST_REVISIONS:])
