"""What a GM prepares: their own foes beside the game's, and the events that plan encounters."""

from itertools import count
from typing import NamedTuple

from rules.fields import Inputs, Integer, Text
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.screen.reusing import reused
from rules.table.person import Sheet
from rules.table.stored import key, new_uid
from rules.table.table import MOST_FOES, Band, Encounter, Table
from rules.wording import Message


def source_of_row(row: str) -> str:
    """The library's key for a row of the table of foes. No uid can be such a key."""
    return f"sample-{row}"


def listed(table: Table) -> dict[str, Sheet]:
    """All of the table of foes."""

    def made() -> dict[str, Sheet]:
        characters = table.game.characters
        foes = characters.foes(table.rules, table.wording) if characters else {}
        return {source_of_row(row): sheet for row, sheet in foes.items()}

    return reused("listed foes", (table.name, table.rules, table.wording), made)


def samples(table: Table) -> dict[str, Sheet]:
    sheets = listed(table)
    rows = table.characters.made_up(table.rules) if sheets else ()
    return {key: sheets[key] for key in map(source_of_row, rows)}


def site_foes(table: Table) -> dict[str, Sheet]:
    """Those that the site has added to the table, or changed in it."""
    made_up = samples(table)
    return {key: sheet for key, sheet in listed(table).items() if key not in made_up}


def own_foes(table: Table) -> dict[str, Sheet]:
    sheets = {uid: table.sheet(uid) for uid in table.names("foe")}
    return {uid: as_foe(sheet) for uid, sheet in sheets.items() if sheet}


def foe(table: Table, source: str) -> Sheet:
    return as_foe(table.sheet(source) or listed(table)[source])


def member(table: Table, band: Band) -> Sheet:
    """An encounter follows the GM's or the site's foe for as long as that is in the library."""
    return as_foe(table.sheet(band.source) or site_foes(table).get(band.source, band.sheet))


def as_foe(sheet: Sheet) -> Sheet:
    """The notes stay in the library."""
    return replace(sheet, side="foe", notes="")


def source_of(table: Table, sheet: Sheet) -> str:
    """The key of the library's entry with these figures, or "" if there is none."""
    namesakes = [uid for uid, name in table.names("foe").items() if name == sheet.name]
    entries, wanted = {uid: table.sheet(uid) for uid in namesakes} | listed(table), as_foe(sheet)
    return next((key for key, each in entries.items() if each and as_foe(each) == wanted), "")


def default_foe(table: Table) -> Sheet:
    sheet = table.game.newcomer(table.rules, table.wording)
    return replace(sheet, name=table.wording.say("fight.name.foe"), side="foe")


def can_make_again(table: Table, sheet: Sheet) -> bool:
    """Whether the library, an encounter or one of the fight's own buttons has these figures."""
    planned = (member(table, band) for each in table.encounters().values() for band in each.foes)
    others = (default_foe(table), *table.game.samples(table.rules, table.wording), *planned)
    return as_foe(sheet) in map(as_foe, others) or bool(source_of(table, sheet))


class NumberInputs(Inputs):
    number = Integer(1, MOST_FOES, required=True)


class NameInputs(Inputs):
    name = Text()


def new_encounter(table: Table, context: BareContext) -> Table:
    return _begun(table, context, ())


def keep_encounter(table: Table, context: BareContext) -> Table:
    """A new one, of the fight's foes."""
    sheets = [as_foe(each.sheet) for each in table.fight.side("foe")]
    kinds = (sheet for place, sheet in enumerate(sheets) if sheets.index(sheet) == place)
    bands = (Band(source_of(table, sheet), sheet, sheets.count(sheet)) for sheet in kinds)
    return _begun(table, context, tuple(bands))


def _begun(table: Table, context: BareContext, foes: tuple[Band, ...]) -> Table:
    taken = {each.name for each in table.encounters().values()}
    names = (table.wording.say("encounters.unnamed", number=number) for number in count(1))
    name = next(each for each in names if each not in taken)
    context.log(Message("encounters.log.made", name=name))
    return table.with_encounter(new_uid(), Encounter(name, foes))


class Planner(NamedTuple):
    """The events of the encounter whose drawer is open."""

    uid: str
    encounter: Encounter

    def rename_encounter(self, table: Table, context: BareContext) -> Table:
        name = context.form(NameInputs).name or self.encounter.name
        context.log(Message("encounters.log.renamed", name=name))
        return table.with_encounter(self.uid, self.encounter._replace(name=name))

    def plan_foes(self, table: Table, context: BareContext, source: str) -> Table:
        number, bands = context.form(NumberInputs).number, self.encounter.foes
        place = next((at for at, band in enumerate(bands) if band.source == source), len(bands))
        held = bands[place].number if place < len(bands) else 0
        band = Band(source, foe(table, source), held + number)
        return self._with_band(table, context, place, band)

    def plan_new_foe(self, table: Table, context: BareContext) -> Table:
        """It goes into the library too, where it can be edited."""
        blank, uid = default_foe(table), new_uid()
        typed = table.game.edited(blank, context.inputs, table.rules)
        sheet = as_foe(replace(typed, name=typed.name or blank.name))
        context.log(Message("encounters.log.kept_foe", name=sheet.name))
        place = len(self.encounter.foes)
        return self._with_band(table.with_sheet(uid, sheet), context, place, Band(uid, sheet, 1))

    def count_foes(self, table: Table, context: BareContext, place: int, more: int) -> Table:
        band = self.encounter.foes[place]
        counted = Band(band.source, member(table, band), band.number + more)
        return self._with_band(table, context, place, counted)

    def remove_encounter(self, table: Table, context: BareContext) -> Table:
        context.log(Message("encounters.log.removed", name=self.encounter.name))
        return table.with_records({key("encounter", self.uid): None})

    def _with_band(self, table: Table, context: BareContext, place: int, band: Band) -> Table:
        name, foes = self.encounter.name, list(self.encounter.foes)
        foes[place : place + 1] = [band] if band.number else []
        counted = {"name": name, "foe": band.sheet.name}
        context.log(Message("encounters.log.counted", **counted, number=band.number))
        return table.with_encounter(self.uid, Encounter(name, tuple(foes)))
