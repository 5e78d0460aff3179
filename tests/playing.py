"""Drives a character's play page in CPython, as the page's script does."""

import re

from tests.device import RECENT, Device, RefusedError, text_of

UID = "hero"
ROLLS = ("initiative", "attack", "damage")


class Player:
    """With a `device` and a `uid` in place of a `fighter`, it plays a character of that device."""

    def __init__(
        self, service, game, fighter=None, rulings=None, language="en", *, device=None, uid=UID
    ):
        self.device = device or Device(service, game, language, rulings)
        self.uid, self.typed = uid, {}
        if fighter:
            self.device.enrol(fighter, uid)
        self.show()

    @property
    def fighter(self):
        return self.device.character(self.uid)

    @property
    def steps(self):
        return len(self.device.done)

    @property
    def actions(self):
        return re.findall(r'data-do="([^"]+)"', "".join(self.html.values()))

    @property
    def answer(self):
        return self.text("answer")

    def text(self, part):
        return text_of(self.html[part])

    def ask(self, command, **more):
        request = {"uid": self.uid, "recent": self._recent(self.device.done), "typed": self.typed}
        return self.device.ask("play", command, **request | more)

    def show(self):
        self._draw(self.ask("show"))

    def tap(self, action, typed=None, seed=1, **edits):
        """Gives the message of a refusal. `typed` goes into the box that the action reads."""
        if typed is not None:
            key, kept = self._box(action)
            self.typed[key] = kept + str(typed)
        try:
            self._draw(self.ask("do", action=action, seed=seed, edits=edits))
        except RefusedError as error:
            return str(error)
        return None

    def set(self, **edits):
        return self.tap("keep", **{name: str(value) for name, value in edits.items()})

    def undo(self):
        self._draw(self.device.travel("play", "undo", self._recent, uid=self.uid, typed=self.typed))

    def redo(self):
        self._draw(self.device.travel("play", "redo", self._recent, uid=self.uid, typed=self.typed))

    def explained(self, total=""):
        return text_of(self.ask("explain", total=total)["html"]["explained"])

    def _recent(self, done):
        own = (f"sheet:{self.uid}", f"condition:{self.uid}")
        about = [
            each
            for each in done
            if each.get("character") == self.uid or any(c[0][0] in own for c in each["changes"])
        ]
        return about[-RECENT:]

    def _draw(self, answer):
        self.html = answer["html"]
        self.typed = {k: v for k, v in (self.typed | answer.get("retyped", {})).items() if v}

    def _box(self, action):
        html = "".join(self.html.values())
        at = html.index(f'data-do="{action}"')
        boxes = [*re.finditer(r'data-entry="([^"]+)"(?: data-kept="([^"]+)")?', html)]
        is_before = not action.startswith((*ROLLS, "spend"))
        found = [box for box in boxes if (box.start() < at) == is_before][-1 if is_before else 0]
        return found[1], found[2] or ""
