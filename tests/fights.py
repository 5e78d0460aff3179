"""A fight in CPython, driven as the page drives it: by the ids of the buttons on the screen."""

import json

from rules.screen.log import said
from rules.service import Service
from rules.service.games import bundled_games
from rules.table.gm.offers import LIBRARY, Offers
from tests.device import RECENT, Device, RefusedError, text_of

BUNDLED_FIGHTS = [name for name, game in bundled_games().items() if game.table]
TRACKER = "tracker"
FIGHTS = [*BUNDLED_FIGHTS, TRACKER]


def with_tracker(service, initiative="1d20", first="highest", points=("HP", "STR"), **more):
    """The service of a site that also has a game of its own, with a fight."""
    ids = {name: name.lower() for name in (*points, *more.get("figures", ()))}
    fight = {"initiative": initiative, "first": first, "points": points, "ids": ids, **more}
    return Service(service.setup._replace(games={TRACKER: {"fight": fight}}))


class Table:
    """The GM's screen. `opened` is the drawer that is open."""

    def __init__(self, service, game, language="en", rulings=None, *, device=None):
        self.device = device or Device(service, game, language, rulings)
        self.service, self.game = service, game
        self.typed, self.opened, self.seed = {}, "", 0
        self.ask("show")

    @property
    def rulings(self):
        return self.device.rulings

    @rulings.setter
    def rulings(self, switched):
        self.device.rulings = switched

    @property
    def language(self):
        return self.device.language

    @language.setter
    def language(self, language):
        self.device.language = language

    @property
    def state(self):
        return self.device.records

    @property
    def done(self):
        return self.device.done

    @property
    def undone(self):
        return self.device.undone

    def offers(self, panel=None):
        return Offers(self.device.table, self.typed, panel, self.opened)

    @property
    def fight(self):
        return self.device.table.fight

    @property
    def names(self):
        return [each.name for each in self.fight.fighters]

    @property
    def prompt(self):
        return self.offers().prompt

    @property
    def boxes(self):
        """The key of each box on the screen, by the name of its entry."""
        return {box.entry.name: box.key for box in self.offers().boxes}

    @property
    def in_boxes(self):
        """What the screen shows as typed, by the names of the entries."""
        return {name: self.typed[key] for name, key in self.boxes.items() if key in self.typed}

    @property
    def order(self):
        """The names of those whose turns are still to come."""
        fight = self.fight
        return [fight.fighter(turn.fighter).name for turn in fight.turns]

    @property
    def log(self):
        wording = self.service.wording(self.language)
        return [said(line["text"], wording) for each in self.done for line in each["log"]]

    @property
    def by_phone(self):
        """How the log marks the last revision: empty if the phone rolled nothing."""
        return said(self.done[-1].get("by_phone", ""), self.service.wording(self.language))

    @property
    def exported(self):
        return self.device.ask("fight", "export", done=self.done, undone=self.undone)["text"]

    @property
    def file(self):
        return json.loads(self.exported)

    def __getitem__(self, name):
        [fighter] = [each for each in self.fight.fighters if each.name == name]
        return fighter

    def actions(self, panel=None):
        return {action.id: action for action in self.offers(panel).actions()}

    def text(self, part):
        return text_of(self.html[part])

    def ask(self, command, **request):
        request = {"recent": _recent(self.done), **self._screen} | request
        return self._drawn(self.device.ask("fight", command, **request))

    @property
    def _screen(self):
        return {"typed": self.typed, "opened": self.opened}

    def _drawn(self, answer):
        self.html, self.opened = answer["html"], answer.get("opened", self.opened)
        self._retype(answer.get("retyped", {}))
        return answer

    def type(self, **rolls):
        """Fills boxes, by the names of their entries, and taps nothing."""
        boxes = self.boxes
        self._retype({boxes[name]: "" if v is None else str(v) for name, v in rolls.items()})

    def _retype(self, texts):
        self.typed = {key: text for key, text in (self.typed | texts).items() if text}

    def tap(self, action, /, panel=None, **inputs):
        """`inputs` are typed rolls, or changes to the form that the action opens.

        Rolls that are refused are deleted again.
        """
        offered = next((each for each in self.offers(panel).actions() if each.id == action), None)
        typed = self.typed
        self.seed += 1
        if offered and offered.form:
            inputs = dict(offered.values) | inputs
        elif inputs:
            self.type(**inputs)
            inputs = {}
        try:
            return self.ask("do", action=action, panel=panel, inputs=inputs, seed=self.seed)
        except RefusedError:
            self.typed = typed
            raise

    def main(self, **inputs):
        return self.tap(self.prompt.main.id, **inputs)

    def roll(self, value):
        """Types a real roll beside the main button, after any dice kept there, and taps that."""
        name = self.prompt.entry.name
        kept = self.in_boxes.get(name, "")
        return self.main(**{name: f"{kept}{value}" if kept.endswith("+") else value})

    def on(self, name, event, /, *arguments, **inputs):
        """Taps `event:<id>:<arguments>` in a fighter's panel."""
        fighter = self[name].id
        return self.tap(":".join(map(str, (event, fighter, *arguments))), fighter, **inputs)

    def create(self, name, side="party", **sheet):
        self.tap("create", name=name, side=side, **sheet)
        return self.fight.fighters[-1].id

    def initiative(self, rolls):
        """Types rolls by the fighters' names. The phone rolls for the rest."""
        offers = self.offers()
        return self.main(**{offers.row(self[name]).entry.name: rolls[name] for name in rolls})

    def undo(self):
        return self._drawn(self.device.travel("fight", "undo", _recent, **self._screen))

    def redo(self):
        return self._drawn(self.device.travel("fight", "redo", _recent, **self._screen))

    def load(self, text):
        return self.ask("import", text=text)

    def perform(self, action, **inputs):
        """A button of a drawer, with what the page sends beside it."""
        return self.ask("do", action=action, inputs=inputs, seed=0)

    def take(self, source, number):
        """From the library."""
        self.opened = LIBRARY
        self.perform(f"add_foes:{source}", number=number)
        self.opened = ""

    def plan(self, name, **numbers):
        """An encounter of samples. Gives its uid, and leaves it open."""
        self.tap("new_encounter")
        self.perform("rename_encounter", name=name)
        for key, number in numbers.items():
            self.perform(f"plan_foes:sample-{key}", number=number)
        return self.opened


def _recent(done):
    """As the page sends them: the log needs none of their changes."""
    logged = [each for each in done if "character" not in each or each["log"]]
    return [each | {"changes": []} for each in logged[-RECENT:]]
