"""All that a device holds of one game, as an immutable value that reads its records on demand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple, Self, TypeVar

from rules.errors import InputError
from rules.fields import Text
from rules.game_rules import GameRules
from rules.records.codec import DamagedError, Json, Record, decode, encode, reading_saved_data
from rules.records.copying import replace
from rules.screen.context import BareContext, Unwatched
from rules.screen.reusing import reused
from rules.table import stored
from rules.table.course import Course
from rules.table.fight import BareFight, Fight
from rules.table.game import BareCharacters, BareGame
from rules.table.person import Condition, Fighter, Sheet, Side
from rules.table.stored import FIGHT, UNREADABLE, Codec, Kind, Records, key, uids
from rules.wording import Catalogue, Message

T = TypeVar("T")

MOST_CHARACTERS = 500
MOST_ENCOUNTERS = 100
MOST_FOES = 100


class Band(NamedTuple):
    """Foes of one kind. `source` is their key in the library, and `sheet` outlasts that entry."""

    source: str
    sheet: Sheet
    number: int


class Encounter(NamedTuple):
    name: str
    foes: tuple[Band, ...] = ()

    @property
    def size(self) -> int:
        return sum(band.number for band in self.foes)


@dataclass(frozen=True)
class Table:
    """A record that cannot be read counts as missing, and its key goes into `damaged`."""

    name: str
    game: BareGame
    rules: GameRules
    wording: Catalogue
    records: Records
    damaged: set[str] = field(default_factory=set)

    @property
    def characters(self) -> BareCharacters:
        assert self.game.characters, f"{self.name} has no characters"
        return self.game.characters

    @property
    def course(self) -> Course:
        return Course(self.game, self.rules)

    @property
    def codec(self) -> Codec:
        return stored.codec_of(self.game)

    @cached_property
    def fight(self) -> BareFight:
        """Settled anew, as a sheet or the site's tables may have changed since its last step."""
        if FIGHT not in self.records:
            return Fight()
        try:
            with reading_saved_data():
                state = stored.whole_fight(self._sound_record)
            return self._fight_of(state, lambda: self._read_fight(state))
        except DamagedError:
            self.damaged.add(FIGHT)
            return Fight()

    def _fight_of(self, state: Record, make: Callable[[], BareFight]) -> BareFight:
        """A tap begins with the fight that the last one ended with, so that is not read again."""
        return reused((self.codec, FIGHT), (self.rules, self.wording, state), make)

    def _read_fight(self, state: Record) -> BareFight:
        fight = self.codec.fight(state)
        # Seeded, so that every look shows the same fight.
        return self._settled(fight, Unwatched(self.rules, self.wording, Random(fight.round)))

    def _settled(self, fight: BareFight, context: BareContext) -> BareFight:
        fight = replace(
            fight,
            fighters=tuple(self.game.adapted(each, self.rules) for each in fight.fighters),
            reserve=tuple(self.game.adapted(each, self.rules) for each in fight.reserve),
        )
        return self.game.settle(fight, context)

    @property
    def is_fight_damaged(self) -> bool:
        return not self.fight.everyone and FIGHT in self.damaged

    def names(self, side: Side) -> dict[str, str]:
        """Of the party or of the library, by uid, in alphabetical order. This decodes no sheet."""
        sheets = {uid: self.records[key("sheet", uid)] for uid in uids(self.records, "sheet")}
        names = {
            uid: str(sheet.get("name", ""))
            for uid, sheet in sheets.items()
            if isinstance(sheet, dict) and sheet.get("side", "foe") == side
        }
        return dict(sorted(names.items(), key=lambda item: (item[1].casefold(), item[0])))

    def sheet(self, uid: str) -> Sheet | None:
        return self._read("sheet", uid, self.codec.sheet)

    def character(self, uid: str) -> Fighter | None:
        """As they stand outside the fight."""
        if (sheet := self.sheet(uid)) is None:
            return None
        condition = self._condition(uid)

        def assembled() -> Fighter:
            fighter = replace(self.instance(sheet), character=uid)
            if condition:
                fighter = replace(fighter, condition=condition).with_new_round()
            return self.game.adapted(fighter, self.rules)

        return reused((self.codec, "character"), (uid, self.rules, sheet, condition), assembled)

    def known_character(self, uid: str) -> Fighter:
        if (fighter := self.character(uid)) is None:
            raise InputError("character", Message("characters.error.damaged"))
        return fighter

    def instance(self, sheet: Sheet) -> Fighter:
        """An unhurt fighter of this sheet."""
        return self.game.fighter_type(side=sheet.side, sheet=sheet).with_new_round()

    def encounter(self, uid: str) -> Encounter | None:
        return self._read("encounter", uid, self._decoded_encounter)

    def encounters(self) -> dict[str, Encounter]:
        found = {uid: self.encounter(uid) for uid in uids(self.records, "encounter")}
        readable = [(uid, each) for uid, each in found.items() if each]
        return dict(sorted(readable, key=lambda item: (item[1].name.casefold(), item[0])))

    def with_records(self, written: Records) -> Self:
        """None removes a record. A damaged one is set aside before it is written over."""
        aside = {
            f"{UNREADABLE}:{name}:{stored.checksum(self.records[name])}": self.records[name]
            for name in self.damaged & written.keys() & self.records.keys()
        }
        after = self.holding(stored.written_over(self.records, {**written, **aside}))
        after.damaged.update(self.damaged - written.keys())
        return after

    def holding(self, records: Records) -> Self:
        return type(self)(self.name, self.game, self.rules, self.wording, records)

    def with_fight(self, fight: BareFight, context: BareContext) -> Self:
        """With the fight settled, and its characters in the condition that they have in it."""
        settled = self._settled(fight, context)
        state = self.codec.state(settled)
        self._fight_of(state, lambda: settled)
        return self.with_records(stored.fight_records(state, self.records))

    def with_sheet(self, uid: str, sheet: Sheet) -> Self:
        if self.sheet(uid) is None and len(uids(self.records, "sheet")) >= MOST_CHARACTERS:
            raise InputError("table", Message("encounters.error.characters", most=MOST_CHARACTERS))
        return self.with_records({key("sheet", uid): encode(sheet)})

    def with_condition(self, uid: str, condition: Condition) -> Self:
        if condition == (self._condition(uid) or type(condition)()):
            return self
        return self.with_records({key("condition", uid): encode(condition)})

    def with_encounter(self, uid: str, encounter: Encounter) -> Self:
        if encounter.size > MOST_FOES:
            raise InputError("table", Message("encounters.error.foes", most=MOST_FOES))
        if not self.encounter(uid) and len(uids(self.records, "encounter")) >= MOST_ENCOUNTERS:
            raise InputError("table", Message("encounters.error.encounters", most=MOST_ENCOUNTERS))
        foes = [encode(band._asdict()) for band in encounter.foes]
        return self.with_records({key("encounter", uid): {"name": encounter.name, "foes": foes}})

    def sound_records(self) -> Records:
        """Reads every record, and so marks all that are damaged."""
        for uid in uids(self.records, "sheet"):
            self.character(uid)
        self.encounters()
        unsound = self.damaged | ({FIGHT} if self.is_fight_damaged else set())
        return {
            name: record
            for name, record in self.records.items()
            if name not in unsound and not name.startswith(UNREADABLE)
        }

    def _read(self, kind: Kind, uid: str, read: Callable[[Json], T]) -> T | None:
        name = key(kind, uid)
        if (record := self.records.get(name)) is None:
            return None
        try:
            return reused((self.codec, name), record, lambda: read(record))
        except DamagedError:
            self.damaged.add(name)
            return None

    def _condition(self, uid: str) -> Condition | None:
        return self._read("condition", uid, self.codec.condition)

    def _sound_record(self, name: str) -> Json:
        kind, _, uid = name.partition(":")
        if kind == "sheet":
            self.sheet(uid)
        elif kind == "condition":
            self._condition(uid)
        return None if name in self.damaged else self.records.get(name)

    def _decoded_encounter(self, record: Json) -> Encounter:
        with reading_saved_data():
            foes = tuple(
                Band(
                    decode(str, each["source"]),
                    self.codec.sheet(each["sheet"]),
                    decode(int, each["number"]),
                )
                for each in record["foes"] + []
            )
            encounter = Encounter(decode(str, record["name"]), foes)
        is_in_limits = len(encounter.name) <= Text.longest and encounter.size <= MOST_FOES
        if not (is_in_limits and all(band.number > 0 for band in foes)):
            raise DamagedError
        return encounter
