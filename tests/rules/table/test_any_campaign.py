"""Random campaigns on every screen, in two tabs. The numbers are the model's six rules."""

from contextlib import suppress
from random import Random

import pytest

from rules.screen.log import name_of, said
from rules.table.gm.offers import LIBRARY
from rules.table.play.offers import Offers as PlayOffers
from tests.device import Device, RefusedError
from tests.fights import BUNDLED_FIGHTS
from tests.rules.table.fight.vocabulary import MESSAGES, keys_in
from tests.rules.table.gm import Gm, effects, points

_FORMS = {
    "add_foes": {"number": 2},
    "plan_foes": {"number": 1},
    "rest": {"in_full": True},
    "add_effect": {"effect": "Curse"},
}


class FullError(Exception):
    pass


class Browser(Device):
    """Sends only the records that have changed, as the page does. Its storage can be full."""

    is_full = False
    sent = None

    def send(self, kind, command, **request):
        sent, self.sent = self.sent, self.records
        if sent is not None:
            keys = (key for key in sent | self.records if sent.get(key) != self.records.get(key))
            request |= {"records": {key: self.records.get(key) for key in keys}, "patches": []}
        return super().send(kind, command, **request)

    def store(self, change):
        if self.is_full:
            raise FullError
        super().store(change)


def leaves(value, path=()):
    if not isinstance(value, dict):
        return {path: value}
    return {at: leaf for key in value for at, leaf in leaves(value[key], (*path, key)).items()}


def changed_leaves(before, after):
    old, new = leaves(before), leaves(after)
    return {path for path in old | new if old.get(path) != new.get(path)}


def sheets(records):
    return {key: record for key, record in records.items() if key.startswith("sheet:")}


class Campaign:
    def __init__(self, service, game, seed):
        self.random, self.device = Random(seed), Browser(service, game)
        self.tabs = [Gm(service, game, device=self.device) for _ in range(2)]
        self.gm = self.tabs[0]
        self.file = self.backup = self.link = self.form = None
        self.deleted, self.seen = {}, set()
        self.device.enrol_samples()
        self.gm.tap(f"start_encounter:{self.gm.plan('Raid', bandit=2, orc=1)}")
        self.first = self.device.records, len(self.device.done)

    def anyone(self):
        return self.random.choice([*self.device.table.names("party")])

    # Play, which may change no sheet.

    def big_button(self):
        self.gm.main()

    def any_button(self):
        gm, random = self.gm, self.random
        gm.opened = random.choice(["", LIBRARY, *self.device.table.encounters()])
        panel = random.choice([None, *(each.id for each in gm.fight.fighters)])
        by_event = {}
        for each in gm.actions(panel).values():
            by_event.setdefault(each.event.__name__, []).append(each)
        by_event.pop("keep", None)
        event = random.choice([*by_event])
        chosen = random.choice(by_event[event])
        inputs = {**chosen.values, **_FORMS.get(event, {})}
        gm.ask("do", action=chosen.id, panel=panel, inputs=inputs, seed=random.getrandbits(30))

    def on_fighter(self):
        if names := [each for each in self.gm.names if self.gm.names.count(each) == 1]:
            name = self.random.choice(names)
            match self.random.randrange(4):
                case 0:
                    self.gm.on(name, "leave")
                case 1:
                    rounds = self.random.choice([None, 2])
                    self.gm.on(name, "add_effect", effect="Poison", rounds=rounds)
                case _:
                    self.gm.wound(name, 3)

    def join(self):
        if reserve := self.gm.fight.reserve:
            returning = self.random.choice(reserve)
            self.gm.tap(f"join:{returning.id}")
            back = self.gm.fight.fighter(returning.id)
            assert (points(back), effects(back)) == (points(returning), effects(returning))

    def set_up_or_rest(self):
        wanted = ("new_fight", "rest", "start_encounter")
        if offered := [each for each in self.gm.actions() if each.startswith(wanted)]:
            action = self.random.choice(offered)
            self.gm.tap(action, **_FORMS.get(action, {}))

    def play_page(self):
        player = self.gm.player(self.anyone())
        action = self.random.choice([*player.actions[:1], self.random.choice(player.actions)])
        player.tap(action, 3 if action.startswith("take_blow") else None)

    def calculator(self):
        self.gm.wound_by_calculator(self.anyone(), 2)

    def save_or_load(self):
        def shown():
            fight = self.gm.fight
            return fight.round, [(each.id, effects(each)) for each in fight.everyone]

        if self.file is None:
            self.file = self.gm.exported, shown()
            return
        (text, saved), self.file = self.file, None
        self.gm.load(text)
        assert shown() == saved

    # Edits.

    def edit(self):
        """A form that stays open for a while, and then saves one box."""
        if self.form is None:
            uid = self.anyone()
            self.form = uid, self.device.ask("editor", "values", uid=uid, form="figures")["values"]
            return
        (uid, values), self.form = self.form, None
        change = self.random.choice(
            [
                {"name": f"Hero {self.random.getrandbits(20):x}y"},
                {"weapons": values["weapons"][::-1]},
                {"counters": [{"name": "Arrows", "most": 20, "now": self.random.randrange(20)}]},
            ]
        )
        before = self.device.character(uid)
        fields = self.device.table.characters.editor().form.fields
        shown = {
            name: value
            for name, value in values.items()
            if all(values[other] in wanted for other, wanted in fields[name].shown_when.items())
        }
        request = {"inputs": shown | change, "changed": [*change]}
        self.device.ask("editor", "save", uid=uid, form="figures", **request)
        after = self.device.character(uid)
        assert (points(after), after.sheet.notes) == (points(before), before.sheet.notes)

    def level_up(self):
        self.gm.level_up(self.anyone(), 4)

    def notes(self):
        self.device.write_notes(self.anyone(), f"Note {self.random.random()}")

    def keep(self):
        self.gm.opened = ""
        fighter = self.gm.create("Ede", side=self.random.choice(["party", "foe"]))
        if f"keep:{fighter}" in self.gm.actions(fighter):
            self.gm.tap(f"keep:{fighter}", fighter)

    def delete_or_bring_back(self):
        if self.deleted:
            uid, sheet = self.deleted.popitem()
            self.device.ask("list", "bring_back", uid=uid, sheet=sheet)
        elif len(self.device.table.names("party")) > 2:
            uid = self.anyone()
            sheet = self.device.records[f"sheet:{uid}"]
            self.device.ask("list", "remove", uid=uid)
            self.deleted[uid] = sheet

    def share_or_accept(self):
        if self.link is None:
            uid = self.anyone()
            url = self.device.ask("passing", "share", uid=uid, page="")["url"]
            self.link = url, self.device.character(uid)
            return
        (url, sent), self.link = self.link, None
        if self.device.character(sent.character) == sent:
            self.device.write_notes(sent.character, "Before the link")
        self.device.ask("passing", "offer", text=url)
        assert self.device.character(sent.character) == sent

    def back_up_or_restore(self):
        if self.backup is None:
            self.backup = self.device.back_up()
            elsewhere = Device(self.device.service, self.device.game)
            elsewhere.restore(self.backup)
            self.device.sent = None  # As the worker has served another since.
            assert elsewhere.records == self.device.records
            return
        text, self.backup = self.backup, None
        held = sheets(self.device.records)
        choices = {f"{self.device.game}:fight": "saved"} if self.random.random() < 0.7 else {}
        replaced = {key for key in held if self.random.random() < 0.3}
        self.device.restore(text, choices | {f"{self.device.game}:{k}": "saved" for k in replaced})
        assert all(self.device.records[key] == held[key] for key in held.keys() - replaced)

    def step(self):
        device, random, weights = self.device, self.random, PLAY | EDITS
        self.gm = random.choice(self.tabs)
        [deed] = random.choices([*weights], [*weights.values()])
        before, count, screen = device.table, len(device.done), self.screen()
        device.is_full = random.random() < 0.1
        with suppress(RefusedError, FullError):
            deed(self)
        device.is_full, new = False, device.done[count:]
        if not new:
            assert (device.records, self.screen()) == (before.records, screen), "5"
            return
        self.seen.add(deed)
        if deed in PLAY:
            assert sheets(device.records) == sheets(before.records), "3"
        self.check_is_told(before, new)
        if random.random() < 0.3:
            self.check_undoes_whole(before.records, new)

    def screen(self):
        return self.device.send("fight", "show")["html"]

    def travel(self):
        """On either screen. What the step did not change stays, or else it is refused by name."""
        device, random = self.device, self.random
        kind, way = random.choice(["fight", "list"]), random.choice(["undo", "undo", "redo"])
        stack = device.done[self.first[1] :] if way == "undo" else device.undone
        steps = [each for each in stack if kind == "list" or not each.get("is_edit")]
        if not steps:
            return
        step, before = steps[-1], device.records
        name = name_of(step, device.table.wording)
        try:
            told = device.travel(kind, way)["news"]
        except RefusedError as error:
            told = str(error)
            assert step is not stack[-1], "4: the newest step can always be taken"
        assert name in told, "4"
        own = [tuple(path) for path, *_ in step["changes"]]
        for path in changed_leaves(before, device.records):
            assert any(path[: len(each)] == each[: len(path)] for each in own), "4"
        if kind == "fight" and "encounters.do.keep" not in str(step["label"]):
            assert sheets(device.records) == sheets(before), "3"

    def check_undoes_whole(self, before, new):
        device, after = self.device, self.device.records
        for way, reached in (("undo", before), ("redo", after)):
            for _ in new:
                device.travel("list", way)
            assert device.records == reached, "4"

    def check_is_told(self, before, new):
        after = self.device.table
        told = " ".join(said(line["text"], after.wording) for r in new for line in r["log"])
        if any("imported" in str(each["label"]) for each in new):
            kept = {each.name: each for each in after.fight.everyone}
            old = {each.name: each for each in before.fight.everyone}
        else:
            kept = {each.id: each for each in after.fight.everyone}
            old = {each.id: each for each in before.fight.everyone}
        for who, fighter in old.items():
            if who not in kept:
                assert fighter.sheet.name in told, "6"
        for uid, name in before.names("party").items():
            now = after.character(uid)
            if now is None or {*effects(before.character(uid))} - {*effects(now)}:
                assert name in told or now.name in told, "6"

    def check_screens_agree(self):
        table, offers = self.device.table, self.gm.offers()
        stored = table.records.get("fight", {"fighters": [], "reserve": []})
        uids = [each.character for each in table.fight.everyone if table.sheet(each.character)]
        assert len(uids) == len({*uids}), "1"
        if "round" in self.device.done[-1]:
            copies = [f for f in stored["fighters"] + stored["reserve"] if "sheet" in f]
            assert not any(f"sheet:{each['character']}" in table.records for each in copies), "1"
        for fighter in (each for each in table.fight.fighters if each.character in uids):
            own = table.character(fighter.character)
            assert (fighter.sheet, effects(fighter)) == (own.sheet, effects(own)), "1"
        if fighting := [each for each in table.fight.fighters if each.character in uids]:
            fighter = self.random.choice(fighting)
            row = PlayOffers(table, fighter.character, {}, {}).row
            assert row.gauges == offers.row(fighter).gauges, "2"
            filled = self.device.fill(fighter.character, "damage", "defender")["inputs"]
            assert filled.get("fp", filled.get("hp")) == points(fighter)[0], "2"


# How often each is done.
PLAY = {
    Campaign.big_button: 8,
    Campaign.any_button: 5,
    Campaign.on_fighter: 4,
    Campaign.join: 2,
    Campaign.set_up_or_rest: 1.5,
    Campaign.play_page: 4,
    Campaign.calculator: 1,
    Campaign.save_or_load: 1.5,
}
EDITS = {
    Campaign.edit: 3,
    Campaign.level_up: 1,
    Campaign.notes: 1,
    Campaign.keep: 1,
    Campaign.delete_or_bring_back: 1,
    Campaign.share_or_accept: 1.5,
    Campaign.back_up_or_restore: 1.5,
}


def played(service, game, seed, steps):
    campaign = Campaign(service, game, seed)
    for _ in range(steps):
        campaign.step()
        while campaign.random.random() < 0.2:
            campaign.travel()
        campaign.check_screens_agree()
    device = campaign.device
    assert keys_in([[each["label"], each["log"]] for each in device.done]) <= MESSAGES.keys()
    while device.done:
        device.travel("list", "undo")
    assert device.records == {}, "4"
    return campaign


@pytest.mark.slow
@pytest.mark.parametrize("game", BUNDLED_FIGHTS)
def test_any_campaign_keeps_the_six_rules(service, game, monkeypatch):
    uids = Random(0)
    monkeypatch.setattr("rules.table.stored.Random", lambda: uids)
    seen = set().union(*(played(service, game, seed, 100).seen for seed in range(3)))
    assert seen == {*PLAY, *EDITS}
