"""Answers the list of characters, and the forms that enter, change and level up one."""

from collections.abc import Iterator

from rules.errors import InputError
from rules.records.codec import reading_saved_data
from rules.records.copying import replace
from rules.screen.log import name_of
from rules.service.exchange import Answer, Commands, Exchange
from rules.service.report import report_faults
from rules.table import characters
from rules.table.facts import Facts
from rules.table.history import Saved, announced, edit
from rules.table.person import Fighter
from rules.table.stored import new_uid
from rules.table.table import Table
from rules.wording import Message, Phrase

_LONGEST_CHANGE = 24


def show(exchange: Exchange) -> Answer:
    """What the list says under the names of these `uids`, and what the `latest` step did."""
    table = exchange.table
    summaries = {
        uid: [*map(table.wording.text, table.characters.summary(fighter, table.rules))]
        for uid in exchange.request.get("uids", ())
        if (fighter := table.character(uid))
    }
    latest = name_of(exchange.recent[-1], exchange.wording) if exchange.recent else ""
    return {"summaries": summaries, "latest": exchange.news or latest}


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
    with reading_saved_data(InputError("character", Message("characters.error.damaged"))):
        sheet = table.codec.sheet(exchange.request["sheet"])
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
    faults: Answer = {}
    if before and request["form"] == "level":
        remarks += editor.level_remarks(before.sheet, request["inputs"], table.rules)
    try:
        remarks += _remarks(table, before, _outcome(exchange))
    except InputError as error:
        faults = {**report_faults(error, table.wording)}
    return faults | {"remarks": [*map(table.wording.text, remarks)]}


def save(exchange: Exchange) -> Answer:
    """With no `uid`, it makes a character. What a counter stands at is play, so a step apart."""
    table, request, fighter = exchange.table, exchange.request, _outcome(exchange)
    uid = request.get("uid") or new_uid()
    did = "levelled" if request["form"] == "level" else "edited" if request.get("uid") else "added"
    answer = _edited(exchange, table.with_sheet(uid, fighter.sheet), did, fighter.name, uid)
    edited = exchange.table
    if (counted := edited.with_condition(uid, fighter.condition)) is not edited:
        label = Message("characters.did.counted", name=fighter.name)
        exchange.store(Saved(counted.records, [announced(edited.records, counted.records, label)]))
    return answer


def _edited(exchange: Exchange, after: Table, did: str, name: str = "", uid: str = "") -> Answer:
    label = Message(f"characters.did.{did}", name=name)
    exchange.store(edit(exchange.table, after, label))
    return {"news": exchange.wording.text(label), "uid": uid}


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


def _remarks(table: Table, before: Fighter | None, after: Fighter) -> Iterator[Phrase]:
    if before:
        yield from characters.emptied_by_edit(table, before, after)
    yield from table.characters.editor().remarks(after.sheet, table.rules)
    # Only short ones: a weapon or a note that is rewritten stands in the form itself.
    changes = [
        Message("characters.change", label=label, before=old or "–", after=new or "–")
        for label, old, new in (Facts(table).differences(before, after) if before else ())
        if max(len(old), len(new)) <= _LONGEST_CHANGE
    ]
    if changes:
        yield Message("characters.changes", changes=changes)


COMMANDS: Commands = {
    each.__name__: each
    for each in (show, samples, clone, remove, bring_back, values, preview, save)
}
