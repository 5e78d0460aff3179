"""The foes that a GM can draw on: their own, stored as characters are, and the game's table."""

from rules.records.copying import replace
from rules.screen.reusing import reused
from rules.table.person import Sheet
from rules.table.table import Band, Table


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
    rows = {key: each for key, each in listed(table).items() if each.name == sheet.name}
    entries = {**{uid: table.sheet(uid) for uid in namesakes}, **rows}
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
