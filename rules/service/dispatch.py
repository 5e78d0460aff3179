"""Hands a request of the table's screens to the module of its kind, imported on first use."""

from importlib import import_module

from rules.errors import InputError
from rules.records.codec import Record, reading_saved_data
from rules.screen.log import name_of, typed_in
from rules.service.exchange import Answer, Commands, Exchange, TableRequest
from rules.service.report import report_faults
from rules.service.service import Service
from rules.table.history import Saved, record_changes, travelled, with_changes
from rules.table.stored import written_over
from rules.wording import Message

_KINDS = {
    "fight": "rules.service.fight",
    "forecast": "rules.service.forecast",
    "play": "rules.service.play",
    "list": "rules.service.characters",
    "editor": "rules.service.characters",
    "filling": "rules.service.filling",
    "passing": "rules.service.links",
    "backup": "rules.service.backups",
    "upgrade": "rules.service.backups",
}

# Each game's records as last sent, so that a request need carry only what has changed.
_sent: dict[str, Record] = {}


def answer_table(service: Service, request: TableRequest) -> Answer:
    """Bad input and damaged data get an `error`. A bug raises."""
    game, held = request["game"], Record()
    if "patches" in request:
        if game not in _sent:
            return {"needs_records": True}
        held = with_changes(_sent[game], request["patches"])
    records = _sent[game] = written_over(held, request.get("records", {}))
    commands: Commands = import_module(_KINDS[request["kind"]]).COMMANDS
    exchange = Exchange(service, request, records)
    damaged = exchange.table.damaged
    try:
        if request["command"] in ("undo", "redo"):
            answer = _travel(exchange) | commands["show"](exchange)
        else:
            answer = commands[request["command"]](exchange)
    except InputError as error:
        return {**report_faults(error, exchange.wording), "damaged": sorted(damaged)}
    if change := exchange.change:
        # A step changes a few figures of a large fight, so the page is sent only those.
        answer["patches"] = record_changes(records, change.records)
        # What could be redone stays, unless there are new revisions.
        is_new = change.done or change.undone
        answer["change"] = {"done": change.done, "undone": change.undone} if is_new else {}
        # What it writes over has been set aside by it, and is no longer there to be deleted.
        damaged -= {path[0] for path, *_ in answer["patches"]}
    if exchange.retyped:
        answer["retyped"] = exchange.retyped
    return answer | {"damaged": sorted(damaged)}


def _travel(exchange: Exchange) -> Answer:
    """Undoes or redoes the `revisions`. The page moves them in its history."""
    revisions, is_undo = exchange.request["revisions"], exchange.request["command"] == "undo"
    with reading_saved_data(InputError("history", Message("fight.error.damaged_history"))):
        typed = typed_in(revisions[-1])
    exchange.store(Saved(travelled(exchange.table, revisions, backwards=is_undo)))
    exchange.retype(typed if is_undo else dict.fromkeys(typed, ""))
    what = name_of(revisions[-1], exchange.wording)
    exchange.news = exchange.wording.say("fight.undone" if is_undo else "fight.redone", what=what)
    return {"news": exchange.news}
