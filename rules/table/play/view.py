"""The parts of the play page as HTML."""

from collections.abc import Callable, Iterable, Sequence

from rules.dice.faces import asked_for
from rules.fields.numbers import Ranged
from rules.records.copying import replace
from rules.screen.actions import Action, Badge, Picks
from rules.screen.controls import Controls
from rules.screen.play_page import Arm, Group, RollKey, Setting
from rules.screen.reusing import reused
from rules.screen.rows import badges, gauges
from rules.table.characters import with_table_figures
from rules.table.facts import Facts, facts_table
from rules.table.play.offers import END_FIGHT, Amount, Offers, Tally
from rules.view.html import Child, Html, fragment, tag
from rules.wording import Message, Phrase


class PlayView:
    def __init__(self, offers: Offers) -> None:
        wording = offers.table.wording
        self._offers = offers
        self._page = offers.page
        self._scene = offers.play.scene
        self._rules = offers.table.rules
        self._wording = wording
        self._text = wording.text
        self._controls = Controls(wording, offers.typed)

    def parts(self) -> dict[str, Html]:
        """Each part fills the element whose `data-part` is its key."""
        page, offers = self._page, self._offers
        points = page.row.gauges, page.figures, page.wound_keys
        sheet = self._rules, offers.play.fighter.sheet
        return {
            "wounds": fragment(self._reused(self._wounds, points), self._group(page.harm)),
            "arms": self._reused(self._arms, page.arms),
            "scene": fragment(map(self._group, page.groups), self._controls.button(END_FIGHT)),
            "counters": fragment(map(self._tally, offers.tallies)),
            "outdated": self._reused(self._outdated, sheet),
            "in-force": self._in_force(),
            "keys": self._reused(self._roll_keys, (page.roll_keys, offers.typed)),
        }

    def _reused(self, draw: Callable[[], Html], sources: object) -> Html:
        return reused(f"play {draw.__name__}", (self._wording, self._offers.uid, sources), draw)

    def _in_force(self) -> Html:
        """The badges, what is in hand, and whatever is set that no badge names."""
        page, row = self._page, self._page.row
        named = [arm.wield.label for arm in page.arms if arm.wield.is_on]
        for group in page.groups:
            # A number that an event keeps is in the character's state, and so has a badge.
            named += self._set_in(
                each for each in group.controls if isinstance(each, Picks) or not each.event
            )
        badged = {self._text(each.text) for each in row.badges}
        others = [Badge(text) for text in map(self._text, named) if text not in badged]
        return fragment(badges(row._replace(badges=[*others, *row.badges]), self._wording))

    def _wounds(self) -> Html:
        page, amount = self._page, self._offers.wounds
        figures = (tag("span", self._figure(*each), class_="total") for each in page.figures)
        totals = tag("span", figures, class_="totals")
        keys = (
            self._key(key.action, class_="button heals" if key.heals else "button danger")
            for key in page.wound_keys
        )
        return fragment(
            tag("div", gauges(page.row, self._wording), totals, class_="vitals"),
            tag("div", self._amount(amount, amount.label), keys, class_="wound-keys"),
        )

    def _figure(self, label: Phrase, value: int | Phrase) -> Child:
        return tag("small", self._text(label)), " ", tag("b", self._text(value))

    def _arms(self) -> Html:
        return fragment(self._arm(*each) for each in enumerate(self._page.arms))

    def _arm(self, place: int, arm: Arm) -> Html:
        totals = (
            tag(
                "button",
                self._figure(total.label, total.value),
                type="button",
                class_="total",
                data_total=f"{place}:{column}",
                aria_haspopup="dialog",
            )
            for column, total in enumerate(arm.totals)
        )
        name = self._text(arm.wield.label)
        wield, figures = self._controls.button(arm.wield), tag("div", totals, class_="totals")
        return tag("div", wield, figures, class_="arm", role="group", aria_label=name)

    def _group(self, group: Group) -> Child:
        settings = [self._offers.value_of(c) for c in group.controls if isinstance(c, Setting)]
        sources = self._wording, type(self._scene), group, settings
        return reused(f"group {group.name}", sources, lambda: self._drawn_group(group))

    def _drawn_group(self, group: Group) -> Child:
        label = self._text(group.label)
        controls = [
            self._setting(each) if isinstance(each, Setting) else self._chips(each)
            for each in group.controls
        ]
        said = " · ".join(self._text(line.text) for line in group.says)
        says = said and tag("p", said, class_="says")
        if not any(controls):
            return None
        if not group.folded:
            heading = label and tag("h3", label, class_="label")
            return tag("section", heading, controls, says, data_key=group.name)
        holds = tag("span", self._text(self._set_in(group.controls)), class_="fold-holds")
        summary = tag("summary", label, holds)
        return tag("details", summary, controls, says, class_="fold", data_key=group.name)

    def _chips(self, picks: Picks) -> Child:
        if not picks.actions:
            return None
        label = self._text(picks.label)
        caption = label and tag("small", label, aria_hidden="true")
        buttons = map(self._controls.button, picks.actions)
        return tag("div", caption, buttons, class_="chips", role="group", aria_label=label or None)

    def _set_in(self, controls: Iterable[Picks | Setting]) -> list[Phrase]:
        named: list[Phrase] = []
        for control in controls:
            if isinstance(control, Picks):
                named += (each.label for each in control.actions if each.is_on)
                continue
            field, value = self._scene.fields[control.name], self._offers.value_of(control)
            if value is not None and (field.required or value != field.left_out(self._rules)):
                named.append(Message("play.setting", label=field.label or "", value=value))
        return named

    def _setting(self, setting: Setting) -> Html:
        field, value = self._scene.fields[setting.name], self._offers.value_of(setting)
        text = field.label or ""
        keypad = ("numeric" if field.whole else "decimal") if isinstance(field, Ranged) else None
        box = tag(
            "input",
            id=f"play-{setting.name}",
            inputmode=keypad,
            enterkeyhint="done",
            autocomplete="off",
            placeholder=self._text(field.help) if field.help else None,
            data_edit=setting.name,
            data_value="" if value is None else self._text(value),
        )
        label = tag("label", self._text(text), for_=f"play-{setting.name}")
        name, sign = setting.name, None
        if isinstance(field, Ranged) and field.lowest < 0:
            spoken = self._wording.say("play.sign", what=text)
            sign = tag("button", "±", type="button", data_sign=True, aria_label=spoken)
        stepper = self._stepper(self._offers.steppers(setting), text, box, sign)
        return tag("div", label, stepper, class_="setting", data_field=name, data_key=name)

    def _tally(self, tally: Tally) -> Html:
        counter, amount = tally.counter, tally.amount
        left = self._offers.play.fighter.left_of(counter)
        most = counter.most is not None and f"/{counter.most}"
        figures = tag("span", tag("b", self._text(left)), most)
        return tag(
            "div",
            tag("p", figures, " ", counter.name, data_value=left),
            tally.refill and self._controls.button(tally.refill, about=counter.name),
            self._stepper(amount.keys, counter.name, self._amount(amount, amount.usual)),
            class_="tally",
        )

    def _stepper(self, steps: Sequence[Action], about: Phrase, box: Html, *after: Child) -> Html:
        """A box between its two steps, if it has any. Every tap on one counts, however quick."""
        keys = [
            self._key(step, data_step=way, aria_label=self._wording.say(f"play.{way}", what=about))
            for way, step in zip(("less", "more"), steps, strict=False)
        ]
        return tag("div", keys[:1], box, keys[1:], after, class_="stepper")

    def _key(self, action: Action, **more: str) -> Html:
        return tag("button", self._text(action.label), type="button", data_do=action.id, **more)

    def _amount(self, amount: Amount, placeholder: Phrase) -> Html:
        box = tag(
            "input",
            name=amount.name,
            inputmode="numeric",
            enterkeyhint="done",
            autocomplete="off",
            placeholder=self._text(placeholder),
            aria_label=self._text(amount.label),
            data_entry=self._offers.key_of(amount),
        )
        return tag("div", box, class_="entry", data_field=amount.name)

    def _outdated(self) -> Html:
        if not (offered := self._offers.table_offers()):
            return fragment()
        table, fighter, say = self._offers.table, self._offers.play.fighter, self._wording.say
        fresh = replace(fighter, sheet=with_table_figures(table, fighter.sheet))
        columns = ["", say("passing.here"), say("play.in_tables")]
        differences = facts_table(columns, Facts(table).differences(fighter, fresh))
        buttons = self._controls.buttons(offered)
        return tag(
            "details", tag("summary", say("play.outdated")), differences, buttons, class_="fold"
        )

    def _roll_keys(self) -> Html:
        return fragment(map(self._roll_key, self._page.roll_keys))

    def _roll_key(self, key: RollKey) -> Html:
        entry = key.entry
        button = tag(
            "button",
            tag("span", self._text(key.action.label)),
            " ",
            tag("small", self._text(key.detail)),
            type="button",
            class_="button primary" if key.is_next else "button",
            data_do=key.action.id,
        )
        # Some dice must be given one by one: a total would not tell which to roll again.
        asked = asked_for(entry.dice, rerolls=entry.rerolls)
        is_by_die = asked != entry.dice.without_bonus().phrase()
        hint = is_by_die and tag("p", self._wording.say("fight.by_die", dice=asked), class_="hint")
        box = self._controls.box(self._offers.box(key))
        return tag("div", button, box, hint, class_="roll-key", data_key=entry.name)
