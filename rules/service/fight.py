"""Answers the GM's screen."""

from rules.errors import InputError, quote
from rules.screen.history import HistoryView
from rules.service.exchange import Answer, Commands, Exchange
from rules.table import library
from rules.table.gm.offers import LIBRARY, Offers
from rules.table.gm.page import PageView
from rules.table.history import Saved, announced
from rules.table.players import PlayersView
from rules.table.stored import FIGHT
from rules.view.html import tag
from rules.wording import Message

# Enough revisions to find the latest result behind a few that only picked something.
_MOST_RECENT = 9
_MOST_LOGGED = 40


def show(exchange: Exchange) -> Answer:
    return _screen(exchange, _offers(exchange), exchange.news)


def do(exchange: Exchange) -> Answer:
    """Takes `action`, and the `inputs` of its form."""
    action, inputs = exchange.request["action"], exchange.request.get("inputs", {})
    return _screen(exchange, exchange.perform(_offers(exchange), action, inputs))


def add_foe(exchange: Exchange) -> Answer:
    """Takes `foe`, a row of the bestiary, and adds it as a tap in the library would."""
    table, row = exchange.table, exchange.request["foe"]
    source = library.source_of_row(row)
    if source not in library.listed(table):
        raise InputError("foe", Message("encounters.error.unlisted", name=quote(row)))
    offers = Offers(table, exchange.typed, opened=LIBRARY)
    exchange.perform(offers, offers.take(source, "").id, {"number": 1})
    return _screen(exchange, _offers(exchange))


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
    return _replaced(exchange, Saved(after.records, [revision]), label)


def log(exchange: Exchange) -> Answer:
    """Takes `recent`, and how many are `skipped` before them."""
    html = _history(exchange).log(exchange.recent, exchange.request.get("skipped", 0))
    return {"html": {"log": html}}


def players(exchange: Exchange) -> Answer:
    """Takes `recent`, with their changes."""
    return {"html": {"players": PlayersView(exchange.table).html(exchange.recent)}}


def _replaced(exchange: Exchange, change: Saved, label: Message) -> Answer:
    """Another fight takes this one's place. Undo puts back what was typed for this one."""
    if change.done and exchange.typed:
        change.done[0]["typed"] = exchange.typed
    exchange.store(change)
    exchange.retype(dict.fromkeys(exchange.typed, ""))
    offers = Offers(exchange.table, {})
    for fighter in offers.fight.fighters:
        offers.panel(fighter)
    notice = _spoken(exchange) or exchange.wording.text(label)
    return _screen(exchange, offers, notice) | {"notice": notice}


def _offers(exchange: Exchange) -> Offers:
    request = exchange.request
    return Offers(exchange.table, exchange.typed, request.get("panel"), request.get("opened", ""))


def _history(exchange: Exchange) -> HistoryView:
    return HistoryView(exchange.wording, exchange.links, exchange.table.game.sequels)


def _spoken(exchange: Exchange) -> str:
    """Of a loaded fight's revisions, the first names those who were replaced."""
    done = exchange.change.done if exchange.change else ()
    return _history(exchange).spoken(done[0]) if done else ""


def _screen(exchange: Exchange, offers: Offers, news: str = "") -> Answer:
    """Once anything has changed, the prompt is read out after the news."""
    view, history = PageView(offers, exchange.typed, exchange.links), _history(exchange)
    html, recent = view.parts(), exchange.recent
    if exchange.news:
        html["latest"] = tag("span", exchange.news, class_="happening")
    else:
        html["latest"] = history.latest(recent[-_MOST_RECENT:])
    if (skipped := exchange.request.get("skipped")) is not None:
        # A loaded fight may bring thousands.
        shown = recent[-max(len(exchange.request["recent"]) + 1, _MOST_LOGGED) :]
        html["log"] = history.log(shown, skipped + len(recent) - len(shown))
    if exchange.change or exchange.retyped:
        news = f"{news or _spoken(exchange)} {view.spoken_prompt()}".strip()
    name = offers.planner.encounter.name if offers.planner else ""
    return {"html": html, "news": news, "opened": offers.opened, "name": name}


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
