"""Answers the GM's screen."""

from collections.abc import Sequence

from rules.errors import InputError, quote
from rules.screen.boxes import Typed
from rules.screen.history import HistoryView
from rules.screen.log import Revision
from rules.service.exchange import Answer, Commands, Exchange
from rules.service.request import new_generator
from rules.table import library
from rules.table.engine import Tap, perform
from rules.table.gm.offers import LIBRARY, Offers
from rules.table.gm.page import PageView
from rules.table.history import Saved, Transaction, announced, transaction
from rules.table.players import PlayersView
from rules.table.stored import FIGHT
from rules.table.table import Table
from rules.view.html import tag
from rules.wording import Message

# Enough revisions to find the latest result behind a few that only picked something.
_MOST_RECENT = 9
_MOST_LOGGED = 40


def show(exchange: Exchange) -> Answer:
    return _screen(exchange, _offers(exchange, exchange.table), exchange.news or None, {})


def do(exchange: Exchange) -> Answer:
    """Takes `action`, and the `inputs` of its form."""
    return _stepped(exchange, *perform(_offers(exchange, exchange.table), exchange.tap))


def add_foe(exchange: Exchange) -> Answer:
    """Takes `foe`, a row of the bestiary, and adds it as a tap in the library would."""
    table, row = exchange.table, exchange.request["foe"]
    source = library.source_of_row(row)
    if source not in library.listed(table):
        raise InputError("foe", Message("encounters.error.unlisted", name=quote(row)))
    offers = Offers(table, exchange.typed, opened=LIBRARY)
    tap = Tap(offers.take(source, "").id, {"number": 1}, exchange.typed, new_generator())
    after, revision, retyped = perform(offers, tap)
    return _stepped(exchange, _offers(exchange, after.table), revision, retyped)


def _stepped(
    exchange: Exchange, after: Offers, revision: Revision | None, retyped: Typed
) -> Answer:
    if revision is None:
        return _screen(exchange, after, "" if retyped else None, retyped)
    screen = _screen(exchange, after, _history(exchange).spoken(revision), retyped, [revision])
    return screen | {"change": transaction(exchange.table, after.table, [revision])}


def import_file(exchange: Exchange) -> Answer:
    """Takes the file's `text`."""
    from rules.table import files

    table, label = exchange.table, Message("fight.log.imported")
    saved = files.read(exchange.request["text"], table)
    try:
        return _replaced(exchange, files.loading(table, saved, label), label)
    except Exception as error:
        # Figures that no form would take and a bug both end here, and cannot be told apart.
        raise files.FILE.refusal("undrawn_file", error=repr(error)) from error


def export(exchange: Exchange) -> Answer:
    """Takes the whole history, as `done` and `undone`."""
    from rules.table import files

    table, request = exchange.table, exchange.request
    return {"text": files.written(table, Saved(table.records, request["done"], request["undone"]))}


def clear(exchange: Exchange) -> Answer:
    """The way on from a fight that a bug keeps from being drawn, and so from being played."""
    before, label = exchange.table, Message("fight.log.cleared")
    before.sound_records()  # So that a damaged fight is set aside.
    after = before.with_records({FIGHT: None})
    revision = announced(before.records, after.records, label)
    return _replaced(exchange, transaction(before, after, [revision]), label)


def log(exchange: Exchange) -> Answer:
    """Takes `recent`, and how many are `skipped` before them."""
    html = _history(exchange).log(exchange.recent, exchange.request.get("skipped", 0))
    return {"html": {"log": html}}


def players(exchange: Exchange) -> Answer:
    """Takes `recent`, with their changes."""
    return {"html": {"players": PlayersView(exchange.table).html(exchange.recent)}}


def _replaced(exchange: Exchange, change: Transaction, label: Message) -> Answer:
    """Another fight takes this one's place. Undo puts back what was typed for this one."""
    done, table = change["done"], exchange.table
    if done and exchange.typed:
        done[0]["typed"] = dict(exchange.typed)
    offers = Offers(table.holding(table.records).with_records(change["writes"]), {})
    for fighter in offers.fight.fighters:
        offers.panel(fighter)
    # The first revision names those who were replaced.
    notice = _history(exchange).spoken(done[0]) if done else exchange.wording.text(label)
    screen = _screen(exchange, offers, notice, dict.fromkeys(exchange.typed, ""), done)
    return screen | {"notice": notice, "change": change}


def _offers(exchange: Exchange, table: Table) -> Offers:
    request = exchange.request
    return Offers(table, exchange.typed, request.get("panel"), request.get("opened", ""))


def _history(exchange: Exchange) -> HistoryView:
    return HistoryView(exchange.wording, exchange.links, exchange.table.game.sequels)


def _screen(
    exchange: Exchange,
    offers: Offers,
    news: str | None,
    retyped: Typed,
    new: Sequence[Revision] = (),
) -> Answer:
    """`new` are the revisions that led here. With `news`, even empty, the prompt is read out."""
    view = PageView(offers, {**exchange.typed, **retyped}, exchange.links)
    html, history, revisions = view.parts(), _history(exchange), [*exchange.recent, *new]
    if exchange.news:
        html["latest"] = tag("span", exchange.news, class_="happening")
    else:
        html["latest"] = history.latest(revisions[-_MOST_RECENT:])
    if (skipped := exchange.request.get("skipped")) is not None:
        shown = revisions[-_MOST_LOGGED:] if len(new) > 1 else revisions
        html["log"] = history.log(shown, skipped + len(revisions) - len(shown))
    return {
        "html": html,
        "news": "" if news is None else f"{news} {view.spoken_prompt()}".strip(),
        "retyped": retyped,
        "opened": offers.opened,
        "name": offers.planner.encounter.name if offers.planner else "",
    }


COMMANDS: Commands = {
    "show": show,
    "do": do,
    "add_foe": add_foe,
    "import": import_file,
    "export": export,
    "clear": clear,
    "log": log,
    "players": players,
}
