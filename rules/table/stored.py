"""The table as it is stored: JSON records by their keys. docs/formats.md gives the format."""

import json
import re
import zlib
from collections.abc import Callable, Container, Mapping
from functools import cache
from random import Random
from typing import Literal, TypeAlias

from rules.records.codec import DamagedError, Json, Record, decode, encode, reading_saved_data
from rules.records.copying import replace
from rules.table.fight import BareFight, Fight
from rules.table.game import BareGame
from rules.table.person import Condition, Fighter, Sheet

Records: TypeAlias = Mapping[str, Json]
Kind: TypeAlias = Literal["sheet", "condition", "scene", "encounter"]

FIGHT = "fight"
UNREADABLE = "unreadable"
# It stands in addresses and in keys.
UID = re.compile(r"[a-z0-9]{1,32}")

GROUPS = ("fighters", "reserve")
_EMPTY: Record = encode(Fight())


def key(kind: Kind, uid: str) -> str:
    return f"{kind}:{uid}"


def uids(records: Records, kind: Kind) -> list[str]:
    prefix = key(kind, "")
    return [each.removeprefix(prefix) for each in records if each.startswith(prefix)]


def new_uid() -> str:
    return f"{Random().getrandbits(48):012x}"


def checksum(record: Json) -> str:
    """For a key that follows from the content, so that storing it twice adds nothing."""
    return f"{zlib.crc32(json.dumps(record, sort_keys=True).encode()):08x}"


def written_over(records: Records, writes: Records) -> Record:
    """A write of None removes a record."""
    after = {**records, **writes}
    for name, record in writes.items():
        if record is None:
            del after[name]
    return after


def with_each(state: Record, change: Callable[[Record], Record]) -> Record:
    """A fight's record with every fighter changed, those in reserve too."""
    return state | {group: [*map(change, state[group])] for group in GROUPS}


def whole_fight(record_of: Callable[[str], Json]) -> Record:
    """The fight with its characters' sheets and conditions in it. The deleted are left out."""

    def filled(fighter: Record) -> Record:
        uid = fighter.get("character")
        if not (uid and (sheet := record_of(key("sheet", uid)))):
            return fighter
        return fighter | {"sheet": sheet, "condition": record_of(key("condition", uid)) or {}}

    state = with_each(record_of(FIGHT) or _EMPTY, filled)
    gone = {each["id"] for group in GROUPS for each in state[group] if "sheet" not in each}
    if not gone:
        return state
    present = {group: [f for f in state[group] if f["id"] not in gone] for group in GROUPS}
    return state | present | {"turns": [t for t in state["turns"] if t["fighter"] not in gone]}


def fight_records(state: Record, held: Container[str]) -> Record:
    """The opposite of `whole_fight`: what to store beside the keys `held`. Never a sheet."""
    written: Record = {}

    def referring(fighter: Record) -> Record:
        uid = fighter.get("character")
        if not (uid and key("sheet", uid) in held):
            return fighter
        written[key("condition", uid)] = fighter["condition"] or None
        return {name: fighter[name] for name in fighter if name not in ("sheet", "condition")}

    stored = with_each(state, referring)
    return written | {FIGHT: None if stored == _EMPTY else stored}


class Codec:
    """One game's values to and from JSON. Its readers raise `DamagedError`.

    A tap changes a part or two of many, so the parts last seen are kept in both forms.
    """

    def __init__(self, game: BareGame) -> None:
        self._game = game
        self._blank = game.fighter_type()
        self._seen: dict[object, tuple[Record, Fighter]] = {}

    def sheet(self, record: Json) -> Sheet:
        sheet = decode(type(self._blank.sheet), record)
        if not (record and sheet.is_sound()):
            raise DamagedError
        return sheet

    def condition(self, record: Json) -> Condition:
        return decode(type(self._blank.condition), record)

    def fight(self, state: Record) -> BareFight:
        with reading_saved_data():
            fight: BareFight = replace(
                decode(Fight, state | {"fighters": [], "reserve": [], "turns": []}),
                fighters=tuple(map(self._fighter, state["fighters"] + [])),
                reserve=tuple(map(self._fighter, state["reserve"] + [])),
                turns=tuple(decode(self._game.turn_type, each) for each in state["turns"] + []),
            )
        if not fight.is_sound():
            raise DamagedError
        self._remember(state, fight)
        return fight

    def state(self, fight: BareFight) -> Record:
        state: Record = encode(replace(fight, fighters=(), reserve=()))
        state["fighters"] = [*map(self._record, fight.fighters)]
        state["reserve"] = [*map(self._record, fight.reserve)]
        self._remember(state, fight)
        return state

    def _remember(self, state: Record, fight: BareFight) -> None:
        records = state["fighters"] + state["reserve"]
        self._seen = {f.id: (raw, f) for raw, f in zip(records, fight.everyone, strict=True)}

    def _fighter(self, record: Record) -> Fighter:
        seen_record, seen = self._seen.get(record["id"], ({}, None))
        if seen and seen_record == record:
            return seen
        is_same = seen and seen_record["sheet"] == record["sheet"]
        sheet = seen.sheet if seen and is_same else self.sheet(record["sheet"])
        rest = {name: value for name, value in record.items() if name != "sheet"}
        return replace(decode(self._game.fighter_type, rest), sheet=sheet)

    def _record(self, fighter: Fighter) -> Record:
        record, seen = self._seen.get(fighter.id, ({}, None))
        if seen is fighter:
            return record
        old = vars(seen) if seen else {}
        return {
            name: record[name] if name in record and old[name] is part else encode(part)
            for name, part in vars(fighter).items()
        }


@cache
def codec_of(game: BareGame) -> Codec:
    return Codec(game)
