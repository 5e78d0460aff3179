"""Answers the passing of a character by a link, which the receiver sees before accepting."""

from rules.records.codec import reading_saved_data
from rules.service.exchange import Answer, Commands, Exchange
from rules.table import link
from rules.table.facts import Facts, facts_table
from rules.table.history import edit
from rules.table.person import Fighter
from rules.table.table import Table
from rules.view.html import Html, fragment, tag
from rules.wording import Message


def share(exchange: Exchange) -> Answer:
    """Takes a `uid`, and the address of the characters' `page`."""
    table, request = exchange.table, exchange.request
    url = request["page"] + link.to_fragment(table.known_character(request["uid"]), table)
    return {"url": url, "fits_code": len(url) <= link.LONGEST_CODE}


def offer(exchange: Exchange) -> Answer:
    """Takes a `text` that holds a link. The page stores the change only once it is accepted."""
    table = exchange.table
    sent = link.from_link(exchange.request["text"], table)
    uid, effect = sent.character, _effect(sent, table)
    # Figures that no form would take show only once they are used.
    with reading_saved_data(link.refusal("damaged")):
        answer = {"html": {"offer": _offer_html(sent, table, effect)}, "uid": uid}
    if effect != "same":
        did = "updated" if effect == "update" else "received"
        after = table.with_sheet(uid, sent.sheet).with_condition(uid, sent.condition)
        exchange.store(edit(table, after, Message(f"passing.did.{did}", name=sent.name)))
    return answer


def _effect(sent: Fighter, table: Table) -> str:
    if (held := table.character(sent.character)) is None:
        names = (*table.names("party").values(), *table.names("foe").values())
        return "namesake" if sent.name in names else "new"
    return "same" if (held.sheet, held.condition) == (sent.sheet, sent.condition) else "update"


def _offer_html(sent: Fighter, table: Table, effect: str) -> Html:
    say, summary = table.wording.say, table.characters.summary(sent, table.rules)
    name = tag("b", sent.name, class_="side-name", data_icon=sent.side)
    lines = (tag("small", table.wording.text(line)) for line in summary)
    everything = facts_table([], [(each.label, each.text) for each in Facts(table).of(sent)])
    return fragment(
        tag("p", name, lines, class_="offered sided", data_side=sent.side),
        tag("p", say(f"passing.effect.{effect}"), data_effect=effect),
        effect == "update" and _differences(sent, table),
        tag("details", tag("summary", say("passing.everything")), everything, class_="fold"),
    )


def _differences(sent: Fighter, table: Table) -> Html:
    say = table.wording.say
    rows = Facts(table).differences(table.known_character(sent.character), sent)
    if not rows:
        return tag("p", say("passing.only_details"))
    return facts_table(["", say("passing.here"), say("passing.sent")], rows)


COMMANDS: Commands = {"share": share, "offer": offer}
