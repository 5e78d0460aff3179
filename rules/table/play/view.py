"""The parts of the play page as HTML."""

from collections.abc import Callable, Collection, Sequence

from rules.dice.faces import asked_for
from rules.fields.numbers import Ranged
from rules.records.copying import replace
from rules.screen.actions import Action, Badge, Figure, Gauge, Picks, Row
from rules.screen.boxes import Box, Entry, Typed
from rules.screen.controls import Controls
from rules.screen.reusing import reused
from rules.screen.rows import badges, gauges
from rules.table.characters import with_table_figures
from rules.table.facts import Facts, facts_table
from rules.table.person import Counter, Others, Sheet
from rules.table.play.offers import END_FIGHT, Amount, Offers
from rules.table.playing import Arm, Group, RollKey, Setting, Total, labelled
from rules.view.html import Child, Html, fragment, tag
from rules.wording import MINUS, Phrase


class PlayView:
    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self._wording = offers.table.wording
        self._text = self._wording.text
        self._controls = Controls(self._wording, {})

    def parts(self) -> dict[str, Html]:
        """Each part fills the element whose `data-part` is its key."""
        offers, drawn = self._offers, self._drawn
        page, fighter, (wounds, *tallies) = offers.page, offers.play.fighter, offers.amounts
        vitals = drawn("vitals", self._vitals, offers.row.gauges, page.figures)
        harm, *groups = (drawn(each.name, self._group, each) for each in (page.harm, *page.groups))
        return {
            "wounds": fragment(vitals, drawn("wounds", self._wound_keys, wounds), harm),
            "arms": fragment(drawn(at, self._arm, at, arm) for at, arm in enumerate(page.arms)),
            "scene": fragment(groups, self._controls.button(END_FIGHT)),
            "counters": fragment(map(self._tally, fighter.sheet.counters, tallies)),
            "outdated": fragment(drawn("outdated", self._outdated, fighter.sheet)),
            "in-force": self._in_force(),
            "keys": fragment(drawn("keys", self._roll_keys, page.roll_keys, offers.unfinished)),
        }

    def _drawn(self, name: str | int, draw: Callable[[*Others], Child], *given: *Others) -> Child:
        """A tap changes little of the page, so the rest is not drawn again."""
        sources = self._wording, self._offers.table.rules, self._offers.uid, given
        return reused((draw.__name__, name), sources, lambda: draw(*given))

    def _in_force(self) -> Html:
        """The badges, what is in hand, and whatever is set that no badge names."""
        page, row = self._offers.page, self._offers.row
        named = [arm.wield.label for arm in page.arms if arm.wield.is_on]
        for group in page.groups:
            named += self._set_in(group, without=self._offers.play.in_condition)
        badged = {self._text(each.text) for each in row.badges}
        others = [Badge(text) for text in map(self._text, named) if text not in badged]
        return fragment(badges(row._replace(badges=[*others, *row.badges]), self._wording))

    def _set_in(self, group: Group, without: Collection[str] = ()) -> list[Phrase]:
        named: list[Phrase] = []
        for control in group.controls:
            if isinstance(control, Picks):
                named += [each.label for each in control.actions if each.is_on]
                continue
            field, value, _ = control
            is_usual = not field.required and value == field.left_out(self._offers.table.rules)
            if value is not None and not is_usual and field.name not in without:
                named.append(labelled(field.label or "", value))
        return named

    def _wound_keys(self, amount: Amount) -> Html:
        styles = {True: "button danger", False: "button heals"}
        keys = [self._key(key, key.label, class_=styles[key.is_destructive]) for key in amount.keys]
        return tag("div", self._amount(amount), keys, class_="wound-keys")

    def _vitals(self, points: Sequence[Gauge], figures: Sequence[Figure]) -> Html:
        each = (tag("span", self._figure(*figure), class_="total") for figure in figures)
        totals = tag("span", each, class_="totals")
        return tag("div", gauges(Row("", points), self._wording), totals, class_="vitals")

    def _figure(self, label: Phrase, value: int | Phrase) -> Child:
        return tag("small", self._text(label)), " ", tag("b", self._text(value))

    def _arm(self, place: int, arm: Arm) -> Html:
        keyed = {f"{place}:{column}": total for column, total in enumerate(arm.totals)}
        totals = [self._drawn(key, self._total, key, total) for key, total in keyed.items()]
        name = self._text(arm.wield.label)
        wield, figures = self._controls.button(arm.wield), tag("div", totals, class_="totals")
        return tag("div", wield, figures, class_="arm", role="group", aria_label=name)

    def _total(self, key: str, total: Total) -> Html:
        face = self._figure(total.label, total.value)
        return tag(
            "button", face, type="button", class_="total", data_total=key, aria_haspopup="dialog"
        )

    def _group(self, group: Group) -> Child:
        controls = [
            self._setting(each) if isinstance(each, Setting) else self._chips(each)
            for each in group.controls
        ]
        if not any(controls):
            return None
        label = self._text(group.label)
        said = " · ".join(self._text(each.text) for each in group.says)
        says = said and tag("p", said, class_="says")
        if not group.folded:
            heading = label and tag("h3", label, class_="label")
            return tag("section", heading, controls, says, data_key=group.name)
        holds = tag("span", self._text(self._set_in(group)), class_="fold-holds")
        summary = tag("summary", label, holds)
        return tag("details", summary, controls, says, class_="fold", data_key=group.name)

    def _chips(self, picks: Picks) -> Child:
        if not picks.actions:
            return None
        label = self._text(picks.label)
        caption = label and tag("small", label, aria_hidden="true")
        buttons = [self._drawn(each.id, self._controls.button, each) for each in picks.actions]
        return tag("div", caption, buttons, class_="chips", role="group", aria_label=label or None)

    def _setting(self, setting: Setting) -> Html:
        field, value, steps = setting
        name, text, keypad, sign = field.name, field.label or "", None, None
        if isinstance(field, Ranged):
            keypad = "numeric" if field.whole else "decimal"
            if field.lowest < 0:
                spoken = self._wording.say("play.sign", what=text)
                sign = tag("button", "±", type="button", data_sign=True, aria_label=spoken)
        box = tag(
            "input",
            id=f"play-{name}",
            inputmode=keypad,
            enterkeyhint="done",
            autocomplete="off",
            placeholder=self._text(field.help) if field.help else None,
            data_edit=name,
            data_value="" if value is None else self._text(value),
        )
        label = tag("label", self._text(text), for_=f"play-{name}")
        stepper = self._stepper(steps, text, box, sign)
        return tag("div", label, stepper, class_="setting", data_field=name, data_key=name)

    def _tally(self, counter: Counter, amount: Amount) -> Html:
        left = self._offers.play.fighter.left_of(counter)
        most = counter.most is not None and f"/{counter.most}"
        figures = tag("span", tag("b", self._text(left)), most)
        return tag(
            "div",
            tag("p", figures, " ", counter.name, data_value=left),
            [self._controls.button(each, about=counter.name) for each in amount.refill],
            self._stepper(amount.keys, counter.name, self._amount(amount)),
            class_="tally",
        )

    def _stepper(self, steps: Sequence[Action], about: Phrase, box: Html, *after: Child) -> Html:
        """A box between its two steps, if it has any. Every tap on one counts, however quick."""
        say = self._wording.say
        keys = [
            self._key(step, sign, data_step=way, aria_label=say(f"play.{way}", what=about))
            for step, sign, way in zip(steps, (MINUS, "+"), ("less", "more"), strict=False)
        ]
        return tag("div", keys[:1], box, keys[1:], after, class_="stepper")

    def _key(self, action: Action, label: Phrase, **more: str) -> Html:
        return tag("button", self._text(label), type="button", data_do=action.id, **more)

    def _amount(self, amount: Amount) -> Html:
        box = tag(
            "input",
            name=amount.name,
            inputmode="numeric",
            enterkeyhint="done",
            autocomplete="off",
            placeholder=self._text(amount.usual or amount.label),
            aria_label=self._text(amount.label),
            data_entry=self._offers.key_of(amount),
        )
        return tag("div", box, class_="entry", data_field=amount.name)

    def _outdated(self, sheet: Sheet) -> Child:
        if not (offered := self._offers.table_offers()):
            return None
        table, fighter, say = self._offers.table, self._offers.play.fighter, self._wording.say
        fresh = replace(fighter, sheet=with_table_figures(table, sheet))
        columns = ["", say("passing.here"), say("play.in_tables")]
        differences = facts_table(columns, Facts(table).differences(fighter, fresh))
        summary, buttons = tag("summary", say("play.outdated")), self._controls.buttons(offered)
        return tag("details", summary, differences, buttons, class_="fold")

    def _roll_keys(self, keys: Sequence[RollKey], unfinished: Typed) -> Html:
        return fragment(self._roll_key(each, unfinished) for each in keys)

    def _roll_key(self, key: RollKey, unfinished: Typed) -> Html:
        entry, style = key.entry, "button primary" if key.is_next else "button"
        face = tag("span", self._text(key.action.label)), " ", tag("small", self._text(key.detail))
        button = tag("button", face, type="button", class_=style, data_do=key.action.id)
        box = self._drawn(entry.name, self._roll_box, entry, unfinished)
        return tag("div", button, box, class_="roll-key", data_key=entry.name)

    def _roll_box(self, entry: Entry, unfinished: Typed) -> Html:
        # Some dice must be given one by one: a total would not tell which to roll again.
        asked = asked_for(entry.dice, rerolls=entry.rerolls)
        is_by_die = asked != entry.dice.without_bonus().phrase()
        hint = is_by_die and tag("p", self._wording.say("fight.by_die", dice=asked), class_="hint")
        return fragment(Controls(self._wording, unfinished).box(Box(entry, self._offers.uid)), hint)
