"""Answers backing up and restoring all that a device holds. docs/formats.md gives the format."""

from collections.abc import Mapping

from rules.records.codec import DamagedError, Record, reading_saved_data
from rules.screen.log import worded
from rules.service.exchange import Answer, Commands, Exchange
from rules.table.files import BACKUP, game_title
from rules.table.history import MOST_REVISIONS, Saved, applicable, writes_between
from rules.table.restoring import Plan, restoring
from rules.table.stored import UID, UNREADABLE
from rules.table.table import Table
from rules.table.upgrade import upgraded_game, upgraded_items
from rules.wording import Message

_PIN_KEYS = ("link", "title", "place", "game")


def back_up(exchange: Exchange) -> Answer:
    """Takes all that the `device` holds. What is damaged is set apart in the file."""
    device, games, unreadable = exchange.request["device"], {}, []
    for name, data in device["games"].items():
        saved, table = Saved(**data), exchange.table_of(name)
        sound = table.holding(saved.records).sound_records() if table else saved.records
        unreadable += [record for key, record in saved.records.items() if key not in sound]
        games[name] = applicable(saved._replace(records=sound))._asdict()
    text = BACKUP.written(device | {"games": games, "unreadable": unreadable})
    return {"text": text, "is_whole": not unreadable}


def restore(exchange: Exchange) -> Answer:
    """Takes the `device`, a backup's `text`, and the reader's `choices` in the plan."""
    request = exchange.request
    backup, device = BACKUP.read(request["text"]), request["device"]
    with reading_saved_data(BACKUP.refusal("damaged_file")):
        pins = {pin["link"]: pin for pin in backup.get("pins", ())}
        texts = [*backup["rulings"].values(), *(p[key] for p in pins.values() for key in _PIN_KEYS)]
        if not all(isinstance(each, str) for each in texts):
            raise DamagedError
        games = {name: data for name, data in backup["games"].items() if any(data.values())}

    plan, changes = Plan(exchange.wording, request.get("choices", {})), {}
    for name, data in games.items():
        plan.begin(game_title(name, exchange.wording))
        if (table := exchange.table_of(name)) is None:
            plan.says("unknown_game")
            continue
        held = table.holding(device["games"].get(name, {}).get("records", {}))
        records, done, undone = restoring(held, _read_game(data, backup["version"], table), plan)
        if writes := writes_between(held.records, records):
            changes[name] = {"writes": writes, "done": done, "undone": undone}
    rulings = _new_rulings(exchange, backup["rulings"], plan)
    pinned = {pin["link"] for pin in device.get("pins", ())}
    new_pins = [pin for link, pin in pins.items() if link not in pinned]
    plan.begin(Message("passing.plan.pins.title"))
    plan.lists("pins.new", [pin["title"] for pin in new_pins])
    return {
        "html": {"plan": plan.html()},
        "changes": changes,
        "rulings": rulings,
        "pins": new_pins,
        "is_empty": plan.is_empty,
    }


def take(exchange: Exchange) -> Answer:
    """Takes the `old` items of an earlier release.

    A tab that still ran that release may have written some after this table began. They are
    restored as a backup is, and both versions are kept of whatever differs.
    """
    table = exchange.table
    saved = upgraded_items(exchange.request["old"], table)
    if table.records:
        aside = {key: text for key, text in saved.records.items() if key.startswith(UNREADABLE)}
        plan = Plan(exchange.wording, {"": "both", f"{table.name}:fight": "saved"})
        saved = restoring(table, saved, plan)
        saved = saved._replace(records={**saved.records, **aside})
    exchange.store(saved)
    return {}


def _read_game(data: Record, version: int, table: Table) -> Saved:
    with reading_saved_data(BACKUP.refusal("damaged_file")):
        saved = upgraded_game(data, table) if version == 1 else Saved(**data)
        are_records = all(
            UID.fullmatch(key.rpartition(":")[2]) and isinstance(record, dict)
            for key, record in saved.records.items()
        )
        is_sound = table.holding(saved.records).sound_records() == saved.records
        if not (are_records and is_sound and applicable(saved) == saved):
            raise DamagedError
        for revision in (*saved.done, *saved.undone):
            worded(revision, table.wording)
        return saved._replace(done=saved.done[-MOST_REVISIONS:])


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
        plan.lists(f"rulings.{fate}", titles)
    return {name: saved[name] for name in fates["new"]}


COMMANDS: Commands = {"back_up": back_up, "restore": restore, "take": take}
