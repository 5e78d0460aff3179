"""Hands a request of the table's screens to the module of its kind, imported on first use."""

from importlib import import_module

from rules.errors import InputError
from rules.records.codec import Record, reading_saved_data
from rules.screen.log import name_of, typed_in
from rules.service.exchange import Answer, Commands, Exchange, TableRequest
from rules.service.report import report_faults
from rules.service.service import Service
from rules.table.history import travelled, writes_between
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

# Each game's records as last sent, so that a tap need not send hundreds of characters again.
_sent: dict[str, Record] = {}


def answer_table(service: Service, request: TableRequest) -> Answer:
    """Bad input and damaged data get an `error`. A bug raises."""
    game, records = request["game"], request.get("records", {})
    if "records" in request:
        if not request.get("is_whole", True):
            if game not in _sent:
                return {"needs_records": True}
            records = _sent[game] | records
        _sent[game] = records = {key: each for key, each in records.items() if each is not None}
    commands: Commands = import_module(_KINDS[request["kind"]]).COMMANDS
    exchange = Exchange(service, request, records)
    table = exchange.table
    try:
        if request["command"] in ("undo", "redo"):
            answer = _travel(exchange, commands)
        else:
            answer = commands[request["command"]](exchange)
    except InputError as error:
        answer = {**report_faults(error, exchange.wording)}
    # What a change writes over has been set aside by it, and is no longer there to be deleted.
    written = answer.get("change", {}).get("writes", ())
    return answer | {"damaged": sorted(table.damaged.difference(written))}


def _travel(exchange: Exchange, commands: Commands) -> Answer:
    """Undoes or redoes, and shows the screen as it then stands."""
    before, revisions = exchange.table, exchange.request["revisions"]
    is_undo = exchange.request["command"] == "undo"
    with reading_saved_data(InputError("history", Message("fight.error.damaged_history"))):
        typed = typed_in(revisions[-1])
    retyped = typed if is_undo else dict.fromkeys(typed, "")
    what = name_of(revisions[-1], exchange.wording)
    exchange.table = travelled(before, revisions, backwards=is_undo)
    exchange.typed = {**exchange.typed, **retyped}
    exchange.news = exchange.wording.say("fight.undone" if is_undo else "fight.redone", what=what)
    change = {"writes": writes_between(before.records, exchange.table.records)}
    return {
        "news": exchange.news,
        **commands["show"](exchange),
        "change": change,
        "retyped": retyped,
    }
