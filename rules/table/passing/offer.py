"""A character that someone has sent, as the receiver sees it before accepting."""

from typing import Literal, TypeAlias

from rules.table.facts import Facts, facts_table
from rules.table.person import Fighter
from rules.table.table import Table
from rules.view.html import Html, fragment, tag

Outcome: TypeAlias = Literal["new", "namesake", "update", "same"]


def outcome_of(sent: Fighter, table: Table) -> Outcome:
    if (held := table.character(sent.character)) is None:
        names = (*table.names("party").values(), *table.names("foe").values())
        return "namesake" if sent.name in names else "new"
    return "same" if (held.sheet, held.condition) == (sent.sheet, sent.condition) else "update"


def offer_html(sent: Fighter, table: Table) -> Html:
    say, outcome = table.wording.say, outcome_of(sent, table)
    summary = table.characters.summary(sent, table.rules)
    rows = [(each.label, each.text) for each in Facts(table).of(sent)]
    return fragment(
        tag(
            "p",
            tag("b", sent.name, class_="side-name", data_icon=sent.side),
            (tag("small", table.wording.text(line)) for line in summary),
            class_="offered sided",
            data_side=sent.side,
        ),
        tag("p", say(f"passing.effect.{outcome}"), data_effect=outcome),
        outcome == "update" and _differences(sent, table),
        tag(
            "details",
            tag("summary", say("passing.everything")),
            facts_table([], rows),
            class_="fold",
        ),
    )


def _differences(sent: Fighter, table: Table) -> Html:
    say = table.wording.say
    rows = Facts(table).differences(table.known_character(sent.character), sent)
    if not rows:
        return tag("p", say("passing.only_details"))
    return facts_table(["", say("passing.here"), say("passing.sent")], rows)
