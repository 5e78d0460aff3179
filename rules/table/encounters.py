"""Events that prepare encounters. They leave the fight as it is."""

from itertools import count

from rules.fields import Inputs, Text
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.table import library
from rules.table.roster import NumberInputs
from rules.table.stored import key, new_uid
from rules.table.table import Band, Encounter, Table
from rules.wording import Message


class NameInputs(Inputs):
    name = Text()


def new_encounter(table: Table, context: BareContext) -> Table:
    return _begun(table, context, ())


def keep_encounter(table: Table, context: BareContext) -> Table:
    """A new one, of the fight's foes."""
    sheets = [library.as_foe(each.sheet) for each in table.fight.side("foe")]
    bands = (
        Band(library.source_of(table, sheet), sheet, sheets.count(sheet))
        for place, sheet in enumerate(sheets)
        if sheets.index(sheet) == place
    )
    return _begun(table, context, tuple(bands))


def _begun(table: Table, context: BareContext, foes: tuple[Band, ...]) -> Table:
    taken = {each.name for each in table.encounters().values()}
    names = (table.wording.say("encounters.unnamed", number=number) for number in count(1))
    name = next(each for each in names if each not in taken)
    context.log(Message("encounters.log.made", name=name))
    return table.with_encounter(new_uid(), Encounter(name, foes))


class Planner:
    """The events of the encounter whose drawer is open."""

    def __init__(self, uid: str, encounter: Encounter) -> None:
        self.uid = uid
        self.encounter = encounter

    def rename_encounter(self, table: Table, context: BareContext) -> Table:
        name = context.form(NameInputs).name or self.encounter.name
        context.log(Message("encounters.log.renamed", name=name))
        return table.with_encounter(self.uid, self.encounter._replace(name=name))

    def plan_foes(self, table: Table, context: BareContext, source: str) -> Table:
        number, bands = context.form(NumberInputs).number, self.encounter.foes
        place = next((at for at, band in enumerate(bands) if band.source == source), len(bands))
        held = bands[place].number if place < len(bands) else 0
        band = Band(source, library.foe(table, source), held + number)
        return self._with_band(table, context, place, band)

    def plan_new_foe(self, table: Table, context: BareContext) -> Table:
        """It goes into the library too, where it can be edited."""
        blank, uid = library.default_foe(table), new_uid()
        typed = table.game.edited(blank, context.inputs, table.rules)
        sheet = library.as_foe(replace(typed, name=typed.name or blank.name))
        context.log(Message("encounters.log.kept_foe", name=sheet.name))
        place = len(self.encounter.foes)
        return self._with_band(table.with_sheet(uid, sheet), context, place, Band(uid, sheet, 1))

    def count_foes(self, table: Table, context: BareContext, place: int, more: int) -> Table:
        band = self.encounter.foes[place]
        counted = Band(band.source, library.member(table, band), band.number + more)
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
