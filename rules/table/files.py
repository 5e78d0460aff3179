"""Our JSON files, and a fight as one: writing it, checking it whole, and loading it."""

import json
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from rules.errors import InputError, quote
from rules.records.codec import DamagedError, Record, reading_saved_data
from rules.screen.log import typed_in, worded
from rules.table import history
from rules.table.fight import BareFight
from rules.table.history import MOST_REVISIONS, Saved
from rules.table.stored import FIGHT, Records, fight_records, whole_fight, with_each
from rules.table.table import Table
from rules.table.upgrade import upgraded_fight
from rules.wording import Argument, Catalogue, Message, Phrase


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


FILE = FileFormat("harcrend-fight", 2, 16_000_000, "fight.error", "not_a_fight")
BACKUP = FileFormat("harcrend-backup", 2, 16_000_000, "passing.file", "foreign")


def game_title(game: str, wording: Catalogue) -> Phrase:
    """A file or a link may name a game that this site lacks."""
    title = f"fight.game.{game}"
    return Message(title) if title in wording else quote(game)


def fight_alone(saved: Saved) -> Saved:
    """The fight with its characters but not their notes, and only the steps that changed it."""

    def convert(records: Records, _: object) -> Records:
        return {FIGHT: with_each(whole_fight(records.get), _without_notes)}

    _, alone = history.converted(history.applicable(saved), convert, {})
    for revision in (*alone.done, *alone.undone):
        revision.pop("is_edit", None)
    return alone


def written(table: Table, saved: Saved) -> str:
    alone = fight_alone(saved._replace(records=table.sound_records()))
    return FILE.written({"game": table.name, **alone._asdict()})


def read(text: str, table: Table) -> Saved:
    """Of any released version. Raises `InputError`."""
    document = FILE.read(text)
    game = document.get("game")
    if game != table.name and isinstance(game, str):
        raise FILE.refusal("other_game", game=game_title(game, table.wording))
    with reading_saved_data(FILE.refusal("damaged_file")):
        if len(document["done"] + document["undone"]) > MOST_REVISIONS:
            raise FILE.refusal("too_many_steps", most=MOST_REVISIONS)
        if game != table.name:
            raise DamagedError
        if document["version"] == 1:
            saved = upgraded_fight(document, table)
        else:
            saved = Saved({FIGHT: document["records"][FIGHT]}, document["done"], document["undone"])
        # Every revision is read, and every fight that they lead through.
        table.codec.fight(whole_fight(saved.records.get))
        for revisions, backwards in ((saved.done, True), (saved.undone, False)):
            for revision, records in history.states(saved.records, revisions, backwards=backwards):
                worded(revision, table.wording)
                typed_in(revision)
                table.codec.fight(whole_fight(records.get))
    return saved


def loading(table: Table, saved: Saved, label: Phrase, unchanged: Collection[str] = ()) -> Saved:
    """Puts a fight alone in the place of the table's, so that undo leads through it and back.

    The table's characters get the conditions that they have in it, but for the uids in
    `unchanged`. Their sheets stay. Those that the table lacks take part as guests.
    """
    character = cache(table.character)

    def with_newer_counters(fighter: Record) -> Record:
        """A counter that the character has got since the fight was saved stays as it is."""
        held = character(fighter.get("character", ""))
        if held is None or not held.condition.spent:
            return fighter
        known = {each["id"] for each in fighter["sheet"].get("counters", ())}
        newer = {each: spent for each, spent in held.condition.spent.items() if each not in known}
        condition = fighter.get("condition", {})
        return fighter | {"condition": condition | {"spent": condition.get("spent", {}) | newer}}

    def convert(records: Records, _: object = None) -> Records:
        state = with_each(whole_fight(records.get), with_newer_counters)
        writes = fight_records(state, table.records)
        return {name: writes[name] for name in writes if name.partition(":")[2] not in unchanged}

    # Read first, so that a damaged one is set aside and not written over.
    replaced = table.fight
    after = table.with_records(convert(saved.records))
    first, (_, done, undone) = history.converted(saved, convert, after.records)
    link = history.announced(table.records, first, label, *_losses(replaced, table, after))
    return Saved(after.records, [link, *done] if link["changes"] or done else [], undone)


def _without_notes(fighter: Record) -> Record:
    return fighter | {"sheet": fighter["sheet"] | {"notes": ""}}


def _losses(replaced: BareFight, before: Table, after: Table) -> Iterator[Message]:
    """Names those whom loading takes off the list, and those whose conditions it replaces."""
    loaded = after.fight.everyone
    dropped = [f.name for f in replaced.everyone if f.name not in {each.name for each in loaded}]
    changed = [
        f.name for f in loaded if before.character(f.character) != after.character(f.character)
    ]
    for what, names in (("dropped", dropped), ("as_saved", changed)):
        if names:
            yield Message(f"encounters.log.{what}", names=names)
