"""Answers a character's play page. Every command takes their `uid`."""

from contextlib import suppress

from rules.errors import InputError
from rules.screen.boxes import Typed
from rules.screen.log import name_of
from rules.service.exchange import Answer, Commands, Exchange
from rules.table.play.answers import AnswersView
from rules.table.play.offers import Offers
from rules.table.play.view import PlayView

# As many revisions as the page sends, so that it reopens with the answer that it was left with.
_RECENT = 8


def show(exchange: Exchange) -> Answer:
    if exchange.news and exchange.table.character(exchange.request["uid"]) is None:
        return {"html": {}}  # What was undone is their creation.
    offers = _previewed(exchange)
    return {"html": _html(exchange, offers, _answers(exchange, offers))}


def explain(exchange: Exchange) -> Answer:
    """Takes the `total` that was tapped."""
    answers = _answers(exchange, _previewed(exchange))
    return {"html": {"explained": answers.explained(exchange.request["total"])}}


def do(exchange: Exchange) -> Answer:
    """Takes `action`. It also stores the `edits`."""
    before = _offers(exchange, exchange.request.get("edits", {}))
    after = exchange.perform(before, exchange.request["action"], {})
    after.typed = exchange.typed
    answers = _answers(exchange, after)
    if exchange.change and "answer" not in exchange.recent[-1]:
        news = name_of(exchange.recent[-1], exchange.wording)
    else:
        news = answers.spoken() if exchange.change or exchange.retyped else ""
    return {"html": _html(exchange, after, answers), "news": news}


def _answers(exchange: Exchange, offers: Offers) -> AnswersView:
    return AnswersView(offers, exchange.recent[-_RECENT:], exchange.links)


def _offers(exchange: Exchange, edits: Typed) -> Offers:
    return Offers(exchange.table, exchange.request["uid"], exchange.typed, edits)


def _previewed(exchange: Exchange) -> Offers:
    """What is being typed counts at once, as soon as it is a value."""
    with suppress(InputError):
        return _offers(exchange, exchange.request.get("edits", {}))
    return _offers(exchange, {})


def _html(exchange: Exchange, offers: Offers, answers: AnswersView) -> dict[str, str]:
    return {**PlayView(offers).parts(), "answer": answers.latest(exchange.news)}


COMMANDS: Commands = {"show": show, "do": do, "explain": explain}
