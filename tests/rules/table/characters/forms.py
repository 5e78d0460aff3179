"""A character's form as the page sends it, and the characters that release 0.2.0 wrote."""

import json
from pathlib import Path

FORMATS = Path(__file__).parents[3] / "fixtures" / "formats"


def fixture(name):
    return json.loads((FORMATS / f"{name}.json").read_text("utf-8"))


def take_over(device, characters=(), fight=None):
    """Stores what the browser's old items held."""
    items = {f"character:{device.game}:{place}": each for place, each in enumerate(characters)}
    items |= {f"fight:{device.game}": fight} if fight else {}
    device.ask("upgrade", "take", old={name: json.dumps(each) for name, each in items.items()})


def released(device):
    """Stores the game's three characters of format 1, and gives their uids."""
    records = fixture(f"characters-{device.game}-1")
    take_over(device, records)
    return [each["uid"] for each in records]


def create(device, **inputs):
    return device.ask("editor", "save", form="figures", inputs=inputs)["uid"]


def values(device, uid):
    return device.ask("editor", "values", form="figures", uid=uid)["values"]


def shown(device, typed):
    """The page sends null for a field that is hidden."""
    fields = device.table.characters.editor().form.fields
    return {
        name: value
        if all(typed[other] in wanted for other, wanted in fields[name].shown_when.items())
        else None
        for name, value in typed.items()
    }


def edit(device, uid, **changes):
    """Saves the whole form, with only these changed. Gives the sheet."""
    inputs = shown(device, values(device, uid) | changes)
    device.ask("editor", "save", form="figures", uid=uid, inputs=inputs)
    return device.character(uid).sheet


def level_up(device, uid, **inputs):
    device.ask("editor", "save", form="level", uid=uid, inputs=inputs)
    return device.character(uid).sheet


def summary(device, uid):
    return device.ask("list", "show", uids=[uid])["summaries"].get(uid)
