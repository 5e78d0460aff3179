"""Answers what moves data between devices and releases: links, backups and old storage."""

from collections.abc import Callable, Iterable, Mapping
from typing import cast

from rules.records.codec import DamagedError, Record, reading_saved_data
from rules.service.exchange import Answer, Commands, Exchange
from rules.table.files import game_title
from rules.table.history import edit
from rules.table.passing import backup, link
from rules.table.passing.offer import offer_html, outcome_of
from rules.table.passing.restoring import Plan, restoring
from rules.table.stored import UNREADABLE
from rules.table.table import Table
from rules.table.upgrade import OldItems, upgraded_items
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
    try:
        # Figures that no form would take show only once they are used.
        with reading_saved_data():
            answer = {"html": {"offer": offer_html(sent, table)}, "uid": sent.character}
    except DamagedError as error:
        raise link.refusal("damaged") from error
    if (outcome := outcome_of(sent, table)) == "same":
        return answer
    label = Message(
        f"passing.did.{'updated' if outcome == 'update' else 'received'}", name=sent.name
    )
    after = table.with_sheet(sent.character, sent.sheet).with_condition(
        sent.character, sent.condition
    )
    return {**answer, "change": edit(table, after, label), "news": table.wording.text(label)}


def back_up(exchange: Exchange) -> Answer:
    """Takes all that the `device` holds."""
    text, is_whole = backup.written(exchange.request["device"], _tables(exchange))
    return {"text": text, "is_whole": is_whole}


def restore(exchange: Exchange) -> Answer:
    """Takes the `device`, a backup's `text`, and the reader's `choices` in the plan."""
    request, table_of = exchange.request, _tables(exchange)
    saved, device = backup.read(request["text"], table_of), request["device"]
    plan, changes = Plan(exchange.wording, request.get("choices", {})), {}
    for name, game in saved.games.items():
        plan.begin(game_title(name, exchange.wording))
        if game is None or (table := table_of(name)) is None:
            plan.says("unknown_game")
            continue
        held = device["games"].get(name, {}).get("records", {})
        if (change := restoring(table.holding(held), game, plan))["writes"]:
            changes[name] = change
    rulings = _new_rulings(exchange, saved.rulings, plan)
    pins = _new_pins(saved.pins, device.get("pins", ()), plan)
    return {
        "html": {"plan": plan.html()},
        "changes": changes,
        "rulings": rulings,
        "pins": pins,
        "is_empty": plan.is_empty,
    }


def take(exchange: Exchange) -> Answer:
    """Takes the `old` items of an earlier release.

    A tab that still ran that release may have written some after this table began. They are
    restored as a backup is, and both versions are kept of whatever differs.
    """
    table = exchange.table
    saved = upgraded_items(cast(OldItems, exchange.request["old"]), table)
    if not table.records:
        return {"change": {"writes": saved.records, "done": saved.done, "undone": saved.undone}}
    plan = Plan(exchange.wording, {"": "both", f"{table.name}:fight": "saved"})
    plan.begin("")
    change = restoring(table, saved, plan)
    aside = {key: text for key, text in saved.records.items() if key.startswith(UNREADABLE)}
    return {"change": change | {"writes": change["writes"] | aside}}


def _tables(exchange: Exchange) -> Callable[[str], Table | None]:
    return lambda name: exchange.service.table(name, None, exchange.wording.language)


def _new_rulings(exchange: Exchange, saved: Mapping[str, str], plan: Plan) -> dict[str, str]:
    """A switch that was moved on the device stays as it is."""
    held, games = exchange.request["device"]["rulings"], exchange.service.games().values()
    switches = {name: each for game in games for name, each in game.switches.items()}
    fates: dict[str, list[str]] = {"new": [], "kept": [], "present": [], "unknown": []}
    for name, position in saved.items():
        if name not in switches or position not in switches[name].options:
            fates["unknown"].append(name)
        elif name in held:
            fates["present" if held[name] == position else "kept"].append(name)
        else:
            fates["new"].append(name)
    plan.begin(Message("passing.plan.rulings.title"))
    for fate, names in fates.items():
        titles = [
            Message(f"{each.replace('.', '.ruling.', 1)}.title") if each in switches else each
            for each in names
        ]
        plan.lists(f"rulings.{fate}", titles, is_added=fate == "new")
    return {name: saved[name] for name in fates["new"]}


def _new_pins(saved: Mapping[str, Record], held: Iterable[Record], plan: Plan) -> list[Record]:
    links = {pin["link"] for pin in held}
    new = [pin for pin in saved.values() if pin["link"] not in links]
    plan.begin(Message("passing.plan.pins.title"))
    plan.lists("pins.new", [pin["title"] for pin in new], is_added=True)
    return new


COMMANDS: Commands = {each.__name__: each for each in (share, offer, back_up, restore, take)}
