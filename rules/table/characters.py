"""Characters: the fight that they play in, editing, deleting, and following the site's tables."""

from rules.records.codec import encode
from rules.records.copying import replace
from rules.records.patches import Change, changes_between, patched
from rules.screen.context import BareContext
from rules.screen.forms import Values, with_dice_worded
from rules.table.editor import OwnInputs, counter_values, with_counters
from rules.table.fight import BareFight, alone
from rules.table.library import as_foe
from rules.table.person import Fighter, Sheet
from rules.table.stored import key, new_uid
from rules.table.table import Table
from rules.wording import Message


def fight_of(table: Table, uid: str) -> tuple[BareFight, Fighter]:
    """The fight that a character's events run in: the one under way, or else one of their own."""
    for fighter in table.fight.fighters if table.fight.round else ():
        if fighter.character == uid:
            return table.fight, fighter
    fighter = table.known_character(uid)
    return alone(fighter), fighter


def with_outcome(table: Table, uid: str, fight: BareFight, context: BareContext) -> Table:
    """Stores what became of the fight that `fight_of` gave."""
    if fight_of(table, uid)[0] is table.fight:
        return table.with_fight(fight, context)
    return table.with_condition(uid, table.game.settle(fight, context).fighters[0].condition)


def with_samples(table: Table) -> Table:
    for sheet in table.game.samples(table.rules, table.wording):
        if sheet.side == "party":
            table = table.with_sheet(new_uid(), sheet)
    return table


def twin_of(table: Table, uid: str) -> Sheet:
    model = table.known_character(uid)
    taken = {*table.names("party").values(), *table.names("foe").values()}
    return replace(model.sheet, name=model.named_apart_from(taken).name)


def without(table: Table, uid: str) -> Table:
    """The condition stays, in case they are brought back. Encounters keep the foe as it is now."""
    sheet = table.known_character(uid).sheet
    for planned, encounter in table.encounters().items():
        foes = (b._replace(sheet=as_foe(sheet)) if b.source == uid else b for b in encounter.foes)
        table = table.with_encounter(planned, encounter._replace(foes=tuple(foes)))
    return table.with_records({key("sheet", uid): None})


def form_values(table: Table, fighter: Fighter) -> Values:
    editor = table.characters.editor()
    values = {**editor.values(fighter.sheet, table.rules), **counter_values(fighter)}
    return with_dice_worded(values | {"notes": fighter.sheet.notes}, editor.form, table.wording)


def edited(table: Table, before: Fighter | None, values: Values) -> Fighter:
    """With the values of the character's form. Raises `InputError`."""
    old = before.sheet if before else None
    sheet = table.characters.editor().edited(old, values, table.rules)
    sheet = replace(sheet, name=sheet.name or table.wording.say(f"fight.name.{sheet.side}"))
    # Figures that are typed over a table's are a choice. Those that were outdated still are.
    open_offers = outdated(table, old) if old else {}
    chosen = [each for each in _differences(table, sheet) if each not in open_offers]
    notes = OwnInputs({"notes": values.get("notes")}).notes
    sheet = replace(sheet, kept_figures=tuple(chosen), notes=notes, counters=())
    return with_counters(before or table.instance(sheet), sheet, values)


def emptied_by_edit(table: Table, before: Fighter, after: Fighter) -> list[Message]:
    """Points that were lost stay lost, so a lower maximum may leave none of them."""
    old, new = (table.game.row(alone(each), table.rules, each).gauges for each in (before, after))
    key = "characters.felled" if after.is_down else "characters.emptied"
    return [
        Message(key, name=after.name, label=now.label, lost=was.most - was.value, most=now.most)
        for was, now in zip(old, new, strict=True)
        if now.most and now.value <= 0 < was.value
    ]


def outdated(table: Table, sheet: Sheet) -> dict[str, Change]:
    """Where the site's tables differ from the sheet, and the owner has not chosen so."""
    differences = _differences(table, sheet)
    return {mark: differences[mark] for mark in differences if mark not in sheet.kept_figures}


def with_table_figures(table: Table, sheet: Sheet) -> Sheet:
    return table.codec.sheet(patched(encode(sheet), [*outdated(table, sheet).values()]))


def take_table_figures(table: Table, context: BareContext, uid: str) -> Table:
    sheet = table.known_character(uid).sheet
    context.log(Message("characters.did.took_figures", name=sheet.name))
    return table.with_sheet(uid, with_table_figures(table, sheet))


def keep_own_figures(table: Table, context: BareContext, uid: str) -> Table:
    sheet = table.known_character(uid).sheet
    context.log(Message("characters.did.kept_figures", name=sheet.name))
    return table.with_sheet(uid, replace(sheet, kept_figures=tuple(_differences(table, sheet))))


def _differences(table: Table, sheet: Sheet) -> dict[str, Change]:
    """By marks such as `weapons/dagger#1/ve=4`. An item goes by its id, as its place may change."""
    fresh, marked = table.characters.editor().from_tables(sheet, table.rules), {}
    for change in changes_between(encode(sheet), encode(fresh)) if fresh != sheet else ():
        path, _, wanted, *_ = change
        value, steps = encode(sheet), []
        for step in path:
            value = value[step]
            steps.append(value["id"] if isinstance(step, int) else step)
        marked[f"{'/'.join(steps)}={wanted}"] = change
    return marked
