"""One game's table on a device, stored and undone as the page's script does it."""

import html
import json
import re

from rules.records.patches import patched
from rules.service.dispatch import answer_table

RECENT = 8


class RefusedError(Exception):
    def __init__(self, answer):
        error = answer["error"]
        super().__init__(error["message"])
        self.field = error.get("path", error["field"])
        self.fields = [each["field"] for each in answer.get("errors", [error])]


def as_json(value):
    return json.loads(json.dumps(value))


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).replace("\xad", "").split())


class Device:
    """Screens that are given the same device are tabs of one browser."""

    def __init__(self, service, game, language="en", rulings=None):
        self.service, self.game, self.language = service, game, language
        self.rulings = rulings or {}
        self.records, self.done, self.undone = {}, [], []

    @property
    def table(self):
        return self.service.table(self.game, self.rulings, self.language).holding(self.records)

    @property
    def saved(self):
        return {"records": self.records, "done": self.done, "undone": self.undone}

    def send(self, kind, command, **request):
        """Asks, and stores nothing."""
        request = {
            "kind": kind,
            "game": self.game,
            "command": command,
            "language": self.language,
            "rulings": self.rulings,
            "root": "/",
        } | request
        # The records came as JSON, and the worker too keeps them from one request to the next.
        answer = answer_table(self.service, {"records": self.records} | as_json(request))
        # The HTML is most of an answer, and text comes through JSON as it is.
        answer |= as_json({name: answer[name] for name in answer if name != "html"})
        if "change" in answer:
            touched = {path[0]: self.records.get(path[0]) for path, *_ in answer["patches"]}
            answer["change"]["writes"] = patched(touched, answer["patches"])
        return answer

    def ask(self, kind, command, **request):
        answer = self.send(kind, command, **request)
        if "error" in answer:
            raise RefusedError(answer)
        if answer.get("change"):
            self.store(answer["change"])
        return answer

    def store(self, change):
        written = self.records | change["writes"]
        self.records = {key: record for key, record in written.items() if record is not None}
        self.done = [*self.done, *change.get("done", ())]
        self.undone = change.get("undone", self.undone)

    def travel(self, kind, way, recent=lambda done: [], **request):
        """Undoes or redoes one step. The fight passes over edits."""
        source = self.done if way == "undo" else self.undone
        step = next(r for r in reversed(source) if kind != "fight" or not r.get("is_edit"))
        rest = [each for each in source if each is not step]
        stacks = (rest, [*self.undone, step]) if way == "undo" else ([*self.done, step], rest)
        answer = self.ask(kind, way, revisions=[step], recent=recent(stacks[0]), **request)
        self.done, self.undone = stacks
        return answer

    # What the characters' page does.

    def enrol(self, fighter, uid=None):
        """Stores a `Fighter` as a character, with no step in the history."""
        uid = uid or f"hero{len(self.records)}"
        table = self.table.with_sheet(uid, fighter.sheet).with_condition(uid, fighter.condition)
        self.records = as_json(table.records)
        return uid

    def enrol_samples(self):
        """Gives their uids by their names."""
        self.ask("list", "samples")
        return {name: uid for uid, name in self.table.names("party").items()}

    def character(self, uid):
        return self.table.character(uid)

    def edit(self, uid, form="figures", **changes):
        """Opens a character's form, changes these boxes and saves."""
        values = self.ask("editor", "values", uid=uid, form=form)["values"]
        inputs = values | changes
        for name, field in self.table.characters.editor().form.fields.items():
            if any(inputs.get(other) not in wanted for other, wanted in field.shown_when.items()):
                inputs.pop(name, None)  # The page sends no value for a hidden box.
        return self.ask("editor", "save", uid=uid, form=form, inputs=inputs, changed=[*changes])

    def write_notes(self, uid, notes):
        key = f"sheet:{uid}"
        sheet = self.records[key]
        revision = {
            "label": {"$": "characters.did.notes", "name": sheet["name"]},
            "changes": [[[key, "notes"], sheet["notes"], notes]],
            "log": [],
            "is_edit": True,
        }
        self.store({"writes": {key: sheet | {"notes": notes}}, "done": [revision], "undone": []})

    def fill(self, uid, calculator, slot, weapons=()):
        name = f"{self.game}.{calculator}"
        return self.ask("filling", "fill", uid=uid, calculator=name, slot=slot, weapons=weapons)

    def back_up(self):
        device = {"rulings": self.rulings, "games": {self.game: self.saved}}
        return self.ask("backup", "back_up", device=device)["text"]

    def restore(self, text, choices=None):
        device = {"rulings": self.rulings, "games": {self.game: self.saved}}
        answer = self.ask("backup", "restore", device=device, text=text, choices=choices or {})
        if change := answer["changes"].get(self.game):
            self.store(change)
        return answer
