"""The foes that a GM can draw on: their own, stored as characters are, and the samples."""

from rules.records.copying import replace
from rules.screen.reusing import reused
from rules.table.person import Sheet
from rules.table.table import Band, Table


def samples(table: Table) -> dict[str, Sheet]:
    """By keys that no uid can be."""

    def made() -> dict[str, Sheet]:
        characters = table.game.characters
        foes = characters.foes(table.rules, table.wording) if characters else {}
        return {f"sample-{key}": sheet for key, sheet in foes.items()}

    return reused("sample foes", (table.name, table.rules, table.wording), made)


def own_foes(table: Table) -> dict[str, Sheet]:
    sheets = {uid: table.sheet(uid) for uid in table.names("foe")}
    return {uid: as_foe(sheet) for uid, sheet in sheets.items() if sheet}


def foe(table: Table, source: str) -> Sheet:
    return as_foe(table.sheet(source) or samples(table)[source])


def member(table: Table, band: Band) -> Sheet:
    """An encounter follows the GM's own foe for as long as that is in the library."""
    return as_foe(table.sheet(band.source) or band.sheet)


def as_foe(sheet: Sheet) -> Sheet:
    """The notes stay in the library."""
    return replace(sheet, side="foe", notes="")


def source_of(table: Table, sheet: Sheet) -> str:
    """The key of the library's entry with these figures, or "" if there is none."""
    namesakes = [uid for uid, name in table.names("foe").items() if name == sheet.name]
    entries = {**{uid: table.sheet(uid) for uid in namesakes}, **samples(table)}
    return next(
        (key for key, each in entries.items() if each and as_foe(each) == as_foe(sheet)), ""
    )


def default_foe(table: Table) -> Sheet:
    sheet = table.game.newcomer(table.rules, table.wording)
    return replace(sheet, name=table.wording.say("fight.name.foe"), side="foe")


def can_make_again(table: Table, sheet: Sheet) -> bool:
    """Whether the library, an encounter or one of the fight's own buttons has these figures."""
    planned = (member(table, band) for each in table.encounters().values() for band in each.foes)
    others = (default_foe(table), *table.game.samples(table.rules, table.wording), *planned)
    return as_foe(sheet) in map(as_foe, others) or bool(source_of(table, sheet))
