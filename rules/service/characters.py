"""Answers the list of characters, and the forms that enter, change and level up one."""

from rules.errors import InputError
from rules.records.codec import DamagedError
from rules.records.copying import replace
from rules.screen.log import name_of
from rules.service.exchange import Answer, Commands, Exchange
from rules.service.report import report_faults
from rules.table import characters
from rules.table.facts import Facts
from rules.table.history import announced, edit, transaction
from rules.table.person import Fighter
from rules.table.stored import new_uid
from rules.table.table import Table
from rules.wording import Message, Phrase

_LONGEST_CHANGE = 24


def show(exchange: Exchange) -> Answer:
    """What the list says under the names of these `uids`."""
    table = exchange.table
    found = {uid: table.character(uid) for uid in exchange.request.get("uids", ())}
    summaries = {
        uid: [*map(table.wording.text, table.characters.summary(fighter, table.rules))]
        for uid, fighter in found.items()
        if fighter
    }
    return {"summaries": summaries}


def name(exchange: Exchange) -> Answer:
    """What the last of `recent` did."""
    return {"news": name_of(exchange.recent[-1], exchange.wording)}


def samples(exchange: Exchange) -> Answer:
    return _edited(exchange, characters.with_samples(exchange.table), "samples")


def clone(exchange: Exchange) -> Answer:
    uid, sheet = new_uid(), characters.twin_of(exchange.table, exchange.request["uid"])
    return _edited(exchange, exchange.table.with_sheet(uid, sheet), "added", sheet.name, uid)


def remove(exchange: Exchange) -> Answer:
    table, uid = exchange.table, exchange.request["uid"]
    is_fighting = any(each.character == uid for each in table.fight.everyone)
    did = "removed_from_fight" if is_fighting else "removed"
    return _edited(exchange, characters.without(table, uid), did, table.known_character(uid).name)


def bring_back(exchange: Exchange) -> Answer:
    """Takes the `uid` and the `sheet` of one who was deleted."""
    table, uid = exchange.table, exchange.request["uid"]
    try:
        sheet = table.codec.sheet(exchange.request["sheet"])
    except DamagedError as error:
        raise InputError("character", Message("characters.error.damaged")) from error
    return _edited(exchange, table.with_sheet(uid, sheet), "brought_back", sheet.name, uid)


def values(exchange: Exchange) -> Answer:
    """What the `form` opens with."""
    table, fighter = exchange.table, exchange.table.known_character(exchange.request["uid"])
    if exchange.request["form"] == "level":
        return {"values": table.characters.editor().level_values(fighter.sheet, table.rules)}
    return {"values": characters.form_values(table, fighter)}


def preview(exchange: Exchange) -> Answer:
    """What the form says while it is filled in, with every figure that saving would replace."""
    table, request = exchange.table, exchange.request
    editor, before = table.characters.editor(), _before(exchange)
    remarks: list[Phrase] = []
    if before and request["form"] == "level":
        remarks += editor.level_remarks(before.sheet, request["inputs"], table.rules)
    try:
        after = _outcome(exchange)
    except InputError as error:
        return {
            **report_faults(error, table.wording),
            "remarks": [*map(table.wording.text, remarks)],
        }
    if before:
        remarks += characters.emptied_by_edit(table, before, after)
    remarks += editor.remarks(after.sheet, table.rules)
    if before and (changes := _changed_figures(table, before, after)):
        remarks.append(Message("characters.changes", changes=changes))
    return {"remarks": [*map(table.wording.text, remarks)]}


def save(exchange: Exchange) -> Answer:
    """With no `uid`, it makes a character. What a counter stands at is play, so a step apart."""
    table, request, fighter = exchange.table, exchange.request, _outcome(exchange)
    uid = request.get("uid") or new_uid()
    did = "levelled" if request["form"] == "level" else "edited" if request.get("uid") else "added"
    label = Message(f"characters.did.{did}", name=fighter.name)
    edited = table.with_sheet(uid, fighter.sheet)
    counted = edited.with_condition(uid, fighter.condition)
    done = [*edit(table, edited, label).get("done", ())]
    if counted is not edited:
        counting = Message("characters.did.counted", name=fighter.name)
        done.append(announced(edited.records, counted.records, counting))
    return {
        "change": transaction(table, counted, done),
        "news": table.wording.text(label),
        "uid": uid,
    }


def _edited(exchange: Exchange, after: Table, did: str, name: str = "", uid: str = "") -> Answer:
    label = Message(f"characters.did.{did}", name=name)
    return {
        "change": edit(exchange.table, after, label),
        "news": exchange.wording.text(label),
        "uid": uid,
    }


def _before(exchange: Exchange) -> Fighter | None:
    uid = exchange.request.get("uid")
    return exchange.table.known_character(uid) if uid else None


def _outcome(exchange: Exchange) -> Fighter:
    """Inputs that are not among the `changed` are taken as the character stands now.

    So a form that was left open does not take back what another tab has saved.
    """
    table, request, before = exchange.table, exchange.request, _before(exchange)
    inputs = request["inputs"]
    if before is None:
        return characters.edited(table, None, inputs)
    if request["form"] == "level":
        sheet = table.characters.editor().levelled(before.sheet, inputs, table.rules)
        return replace(before, sheet=sheet)
    present, changed = characters.form_values(table, before), request.get("changed", inputs)
    merged = {
        field: value if value is None or field in changed else present.get(field, value)
        for field, value in inputs.items()
    }
    return characters.edited(table, before, merged)


def _changed_figures(table: Table, before: Fighter, after: Fighter) -> list[Message]:
    """The short ones: a weapon or a note that is rewritten stands in the form itself."""
    return [
        Message("characters.change", label=label, before=old or "–", after=new or "–")
        for label, old, new in Facts(table).differences(before, after)
        if max(len(old), len(new)) <= _LONGEST_CHANGE
    ]


COMMANDS: Commands = {
    each.__name__: each
    for each in (show, name, samples, clone, remove, bring_back, values, preview, save)
}
