"""Fills a calculator's `slot` from the character `uid`, and deals them the calculator's blow."""

from collections.abc import Mapping, Sequence

from rules.dice.notation import parse_dice
from rules.fields import DiceField, Group, Inputs, Rows
from rules.fields.choices import Listed
from rules.records.codec import Json
from rules.screen.actions import Action
from rules.screen.context import Context
from rules.service.exchange import Answer, Commands, Exchange
from rules.service.request import new_generator
from rules.table.characters import fight_of, with_outcome
from rules.table.filling import Slot
from rules.table.history import Saved, announced, saved_lines
from rules.table.table import Table
from rules.view.html import Html, fragment, tag
from rules.wording import Message, Phrase


def fill(exchange: Exchange) -> Answer:
    """Takes the ids of the `weapons` that were chosen. `html` says whose figures these are."""
    table, request, slot = exchange.table, exchange.request, _slot(exchange)
    _, fighter = fight_of(table, request["uid"])
    arms = slot.arms(fighter, table.rules) if slot.arms else {}
    chosen = _chosen([*arms], request.get("weapons", ()), slot.choices)
    figures = slot.figures(fighter, table.rules, *chosen)
    form = exchange.service.calculator(request["calculator"]).inputs
    prefix = [slot.rows] if slot.rows else []
    return {
        "weapons": chosen,
        "inputs": {
            path: _as_typed(value, form, [*prefix, *path.split(".")], table)
            for path, value in figures.items()
        },
        "html": _caption(exchange, fighter.name, dict(sorted(arms.items())), chosen),
        "loose": slot.loose,
        "circumstances": slot.circumstances,
        "points": slot.points,
        "decisive": [*figures] if slot.decisive is None else slot.decisive,
    }


def wound(exchange: Exchange) -> Answer:
    """Takes the form's `inputs`. A library's foe is a pattern for many, so it takes no wound."""
    table, request, service = exchange.table, exchange.request, exchange.service
    uid, event = request["uid"], _slot(exchange).wound
    asked = {"calculator": request["calculator"], "inputs": request["inputs"]}
    answer = service.answer(asked | {"rulings": request.get("rulings", {})})
    fight, before = fight_of(table, uid)
    if not (event and "outputs" in answer and before.sheet.side == "party"):
        return {}
    inputs = service.calculator(request["calculator"]).inputs(request["inputs"], table.rules)
    context = Context(table.rules, table.wording, new_generator(), {}, {})
    blow = Action("", event, (before, inputs, answer["outputs"]))
    after = with_outcome(table, uid, blow.after(fight, context), context)
    hurt = after.known_character(uid)
    if hurt.condition == before.condition:
        return {}
    points = table.characters.summary(hurt, table.rules)[0]
    wound = Message("filling.wound", name=hurt.name, points=points)
    label, text = Message("filling.written", wound=wound), table.wording.text
    revision = announced(table.records, after.records, label)
    exchange.store(Saved(after.records, [revision | {"log": saved_lines(table, context.lines)}]))
    button = _button(table.wording.say("filling.write"))
    return {"html": fragment(tag("span", text(wound)), button), "news": text(label)}


def _slot(exchange: Exchange) -> Slot:
    request = exchange.request
    slots = exchange.table.characters.slots()[request["calculator"].partition(".")[2]]
    return next(each for each in slots if each.name == request["slot"])


def _as_typed(value: Json, form: type[Inputs], path: Sequence[str], table: Table) -> object:
    """As the field's control holds it. A row that it does not offer gives way to none."""
    field = form.fields[path[0]]
    if isinstance(field, Group | Rows):
        return _as_typed(value, field.inputs, path[1:], table)
    if isinstance(field, Listed):
        offered = [each.value for each in field.options(table.rules)]
        if isinstance(value, list | tuple):
            return [each for each in value if each in offered]
        return value if value in offered else field.left_out(table.rules) or ""
    if value and isinstance(field, DiceField):
        return table.wording.text(parse_dice(value).phrase())
    return value


def _caption(
    exchange: Exchange, name: str, arms: Mapping[str, Phrase], chosen: Sequence[str]
) -> Html:
    """The page shows the mark that applies."""
    wording, slot = exchange.wording, _slot(exchange)
    say, remark = wording.say, f"filling.{exchange.request['calculator']}"
    chips = (
        tag(
            "div",
            slot.choices > 1 and tag("small", f"{place + 1}."),
            (_chip(wording.text(arms[each]), each, place, each == held) for each in arms),
            class_="chips",
        )
        for place, held in enumerate(chosen)
    )
    refill = _button(say("filling.refill"), data_refill=True)
    marks = (
        tag("p", say(f"filling.{mark}", name=name), refill, data_mark=mark, hidden=True)
        for mark in ("edited", "changed")
    )
    return fragment(
        slot.rows and tag("b", name),
        chips,
        tag("small", say("filling.unarmed")) if slot.arms and not arms else None,
        remark in wording and tag("small", say(remark)),
        marks,
    )


def _chip(label: str, weapon: str, place: int, is_on: bool) -> Html:
    return _button(label, data_weapon=weapon, data_choice=place, aria_pressed=str(is_on).lower())


def _button(label: str, **attributes: str | int) -> Html:
    return tag("button", label, type="button", class_="button", **attributes)


def _chosen(weapons: Sequence[str], wanted: Sequence[str], choices: int) -> list[str]:
    """Where none was chosen, or it is gone, the choices go down the list."""
    if not weapons:
        return []
    return [
        wanted[at] if at < len(wanted) and wanted[at] in weapons else weapons[at % len(weapons)]
        for at in range(choices)
    ]


COMMANDS: Commands = {"fill": fill, "wound": wound}
