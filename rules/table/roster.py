"""Events that bring people into the fight, and take them out. Each names those whom it drops."""

from collections.abc import Iterable

from rules.errors import InputError
from rules.records.copying import replace
from rules.screen.context import BareContext
from rules.table import library
from rules.table.characters import emptied_by_edit
from rules.table.editor import with_counters
from rules.table.effects import log_ended
from rules.table.fight import MOST_FIGHTERS, BareFight
from rules.table.library import NumberInputs
from rules.table.person import Fighter, Sheet
from rules.table.stored import UID, new_uid
from rules.table.table import Table
from rules.wording import Message


def add(table: Table, context: BareContext) -> Table:
    foe = _numbered(table.fight, table.instance(library.default_foe(table)))
    return _joined(table, context, foe)


def create(table: Table, context: BareContext) -> Table:
    """A typed name stays as it is, even beside a namesake."""
    sheet = table.game.edited(library.default_foe(table), context.inputs, table.rules)
    named = replace(sheet, name=sheet.name or table.wording.say(f"fight.name.{sheet.side}"))
    fighter = with_counters(table.instance(replace(named, counters=())), named, context.inputs)
    return _joined(table, context, fighter if sheet.name else _numbered(table.fight, fighter))


def clone(table: Table, context: BareContext, model: Fighter) -> Table:
    twin = table.instance(replace(model.sheet, side=model.side, notes=""))
    twin = replace(twin, is_hidden=model.is_hidden)
    return _joined(table, context, _numbered(table.fight, twin))


def add_samples(table: Table, context: BareContext) -> Table:
    """Fills whichever side is empty."""
    fight = table.fight
    sides = {each.side for each in fight.fighters}
    for sheet in table.game.samples(table.rules, table.wording):
        if sheet.side not in sides:
            fight = with_copies(fight, replace(table.instance(sheet), origin="sample"))
    context.log(Message("fight.log.samples"))
    return table.with_fight(fight, context)


def add_foes(table: Table, context: BareContext, source: str) -> Table:
    foe, number = table.instance(library.foe(table, source)), context.form(NumberInputs).number
    context.log(Message("encounters.log.foes_joined", name=foe.name, number=number))
    return table.with_fight(with_copies(table.fight, foe, number), context)


def edit(table: Table, context: BareContext, before: Fighter) -> Table:
    """Of a foe or a guest. A character's sheet is edited on the characters' page."""
    sheet = table.game.edited(before.sheet, context.inputs, table.rules)
    if sheet.name in ("", before.name):
        after = with_counters(before, replace(sheet, name=before.sheet.name), context.inputs)
    else:
        after = replace(with_counters(before, sheet, context.inputs), number=1)
    if after == before:
        return table
    context.log(Message("fight.log.edited", name=after.name))
    for remark in emptied_by_edit(table, before, after):
        context.log(remark, after.tone("bad"))
    edited = replace(after, side=sheet.side, origin="")
    return table.with_fight(table.fight.with_fighters(edited), context)


def change_sides(table: Table, context: BareContext, fighter: Fighter) -> Table:
    turned = replace(fighter, side="foe" if fighter.side == "party" else "party")
    context.log(Message("fight.log.changed_sides", name=fighter.name))
    return table.with_fight(table.fight.with_fighters(turned), context)


def toggle_hidden(fight: BareFight, context: BareContext, fighter: Fighter) -> BareFight:
    return fight.with_fighters(replace(fighter, is_hidden=not fighter.is_hidden))


def leave(table: Table, context: BareContext, fighter: Fighter) -> Table:
    context.log(Message("fight.log.left", name=fighter.name))
    rest = _without(table.fight, [fighter])
    return table.with_fight(replace(rest, reserve=(*rest.reserve, fighter)), context)


def join(table: Table, context: BareContext, fighter: Fighter) -> Table:
    context.log(Message("fight.log.joined", name=fighter.name))
    return table.with_fight(_entered(table.fight, fighter), context)


def remove(table: Table, context: BareContext, fighter: Fighter) -> Table:
    """A character is only taken off the list, and stays off it until the GM brings them back."""
    fight = _without(table.fight, [fighter])
    if table.sheet(fighter.character):
        context.log(Message("encounters.log.sitting_out", names=[fighter.name]))
        fight = replace(fight, sitting_out=(*fight.sitting_out, fighter.character))
    else:
        context.log(Message("fight.log.removed", name=fighter.name))
    return table.with_fight(fight, context)


def absent(table: Table, fight: BareFight) -> dict[str, str]:
    """The names of the party's characters who are not in the fight, by uid."""
    present = {each.character for each in fight.fighters}
    return {uid: name for uid, name in table.names("party").items() if uid not in present}


def join_party(table: Table, context: BareContext) -> Table:
    context.log(Message("encounters.log.party_joined"))
    fight = _with_characters(table, table.fight, absent(table, table.fight))
    return table.with_fight(fight, context)


def join_character(table: Table, context: BareContext, uid: str) -> Table:
    context.log(Message("fight.log.joined", name=table.known_character(uid).name))
    return table.with_fight(_with_characters(table, table.fight, [uid]), context)


def keep(table: Table, context: BareContext, fighter: Fighter) -> Table:
    """One of the party becomes a character, and a foe goes into the library."""
    fight = table.fight
    if fighter.side == "foe":
        context.log(Message("encounters.log.kept_foe", name=fighter.sheet.name))
        return table.with_sheet(new_uid(), library.as_foe(fighter.sheet))
    context.log(Message("encounters.log.kept_party", name=fighter.name))
    # One who came in a file from another device is still the same character.
    uid = fighter.character if UID.fullmatch(fighter.character) else new_uid()
    sheet = replace(fighter.sheet, name=fighter.name, side="party")
    linked = replace(fighter, character=uid, sheet=sheet, number=1, origin="")
    reserve = tuple(linked if each.id == fighter.id else each for each in fight.reserve)
    fight = replace(fight.with_fighters(linked), reserve=reserve)
    return table.with_sheet(uid, sheet).with_fight(fight, context)


def new_fight(table: Table, context: BareContext) -> Table:
    context.log(Message("encounters.log.new_fight"))
    return table.with_fight(_ended(table, context), context)


def rest(table: Table, context: BareContext) -> Table:
    """It ends a fight that has begun. The foes of one that is being set up stay."""
    context.log(Message("encounters.log.rested"), "good")
    fight = _ended(table, context) if table.fight.round else table.fight

    def rested(fighter: Fighter) -> Fighter:
        return table.characters.recovered(fighter, context) if fighter.side == "party" else fighter

    here = {each.character for each in fight.everyone}
    away = (name for uid, name in table.names("party").items() if uid not in here)
    _log_names(context, "sitting_out", away)
    fighters, reserve = tuple(map(rested, fight.fighters)), tuple(map(rested, fight.reserve))
    return table.with_fight(replace(fight, fighters=fighters, reserve=reserve), context)


def start_encounter(table: Table, context: BareContext, uid: str) -> Table:
    """Brings in its foes and the whole party. Whatever the GM has added by hand stays."""
    encounter, has_characters = table.encounter(uid), bool(table.names("party"))
    assert encounter
    context.log(Message("encounters.log.started", name=encounter.name))
    fight = _ended(table, context) if table.fight.round else table.fight

    replaced = [f for f in fight.fighters if f.origin and (f.side == "foe" or has_characters)]
    _log_names(context, "dropped", (each.name for each in replaced))
    fight = _without(fight, replaced)
    for fighter in fight.reserve:
        if fighter.side == "party":
            fight = _entered(fight, fighter)
    missing = absent(table, fight)
    _log_names(context, "sitting_out", (missing[u] for u in missing if u in fight.sitting_out))
    fight = _with_characters(table, fight, [u for u in missing if u not in fight.sitting_out])

    for band in encounter.foes:
        foe = replace(table.instance(library.member(table, band)), origin="encounter")
        fight = with_copies(fight, foe, band.number)
    return table.with_fight(fight, context)


def _ended(table: Table, context: BareContext) -> BareFight:
    """All of the party stay, even those who left. Foes stored nowhere else wait in the reserve."""
    fight, party, kinds = table.fight, [], list[Sheet]()
    reserve, dropped = [], []
    for fighter in fight.everyone:
        if fighter.side == "party" or table.sheet(fighter.character):
            party.append(replace(fighter.after_fight(), side="party"))
            log_ended(context, fighter, party[-1])
        elif fighter.sheet in kinds or library.can_make_again(table, fighter.sheet):
            dropped.append(fighter.name)
        else:
            kinds.append(fighter.sheet)
            reserve.append(replace(table.instance(fighter.sheet), id=fighter.id, side="foe"))
    _log_names(context, "dropped", dropped)
    return replace(
        fight, round=0, phase="setup", fighters=tuple(party), turns=(), reserve=tuple(reserve)
    )


def _log_names(context: BareContext, key: str, names: Iterable[str]) -> None:
    if listed := list(names):
        context.log(Message(f"encounters.log.{key}", names=listed))


def _joined(table: Table, context: BareContext, fighter: Fighter) -> Table:
    context.log(Message("fight.log.joined", name=fighter.name))
    return table.with_fight(_admitted(table.fight, fighter), context)


def with_copies(fight: BareFight, model: Fighter, number: int = 1) -> BareFight:
    for _ in range(number):
        fight = _admitted(fight, _numbered(fight, model))
    return fight


def _with_characters(table: Table, fight: BareFight, uids: Iterable[str]) -> BareFight:
    for uid in uids:
        if waiting := next((each for each in fight.reserve if each.character == uid), None):
            fight = _entered(fight, waiting)
        elif character := table.character(uid):
            fight = _admitted(fight, character)
        fight = replace(fight, sitting_out=tuple(u for u in fight.sitting_out if u != uid))
    return fight


def _numbered(fight: BareFight, fighter: Fighter) -> Fighter:
    """Orc, Orc 2, Orc 3. Those who have left count, as they may return."""
    numbers = [each.number for each in fight.everyone if each.sheet.name == fighter.sheet.name]
    fighter = replace(fighter, number=max(numbers, default=0) + 1)
    return fighter.named_apart_from({each.name for each in fight.everyone})


def _admitted(fight: BareFight, new: Fighter) -> BareFight:
    if len(fight.everyone) >= MOST_FIGHTERS:
        raise InputError("table", Message("fight.error.too_many", most=MOST_FIGHTERS))
    fight = replace(fight, last_id=fight.last_id + 1)
    return _entered(fight, replace(new, id=fight.last_id))


def _entered(fight: BareFight, fighter: Fighter) -> BareFight:
    """One who returns within a round keeps their initiative and their spent turns."""
    if fight.phase == "act":
        fighter = fighter.entering_round() if fight.turns else fighter.with_new_round()
    return _without(fight, [fighter]).with_everyone((*fight.fighters, fighter))


def _without(fight: BareFight, gone: Iterable[Fighter]) -> BareFight:
    ids = {each.id for each in gone}
    return replace(
        fight,
        fighters=tuple(each for each in fight.fighters if each.id not in ids),
        turns=tuple(each for each in fight.turns if each.fighter not in ids),
        reserve=tuple(each for each in fight.reserve if each.id not in ids),
    )
