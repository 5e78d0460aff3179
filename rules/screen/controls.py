"""Buttons, and the boxes for real rolls."""

import json
from collections.abc import Iterable, Mapping, Sequence

from rules.dice.faces import first_box, one_die
from rules.fields import Inputs
from rules.screen.actions import Action, Picks
from rules.screen.boxes import Box, Typed
from rules.screen.forms import with_dice_worded
from rules.view.html import Child, Html, tag
from rules.wording import Catalogue


class Controls:
    def __init__(
        self, wording: Catalogue, typed: Typed, forms: Mapping[str, type[Inputs]] | None = None
    ) -> None:
        self._wording = wording
        self._forms = forms or {}
        self._typed = typed

    def button(self, action: Action, *more: Child, about: str = "", style: str = "button") -> Html:
        """`about` completes the label for those who cannot see the row that it stands in."""
        label = self._wording.text(action.label)
        return tag(
            "button",
            tag("span", label, class_="when-empty") if more else label,
            more,
            type="button",
            class_=f"{style} danger" if action.is_destructive else style,
            data_icon=action.icon,
            data_action=action.event.__name__,
            data_do=action.id,
            data_key="main" if more else action.id,
            data_step="true" if action.is_stepper else None,
            data_form=action.form,
            data_values=action.form and self._values(action.form, action.values),
            aria_pressed=None if action.is_on is None else str(action.is_on).lower(),
            aria_label=f"{label}: {about}" if about else None,
        )

    def _values(self, form: str, values: Mapping[str, object]) -> str:
        worded = with_dice_worded(values, self._forms.get(form, Inputs), self._wording)
        return json.dumps(worded, ensure_ascii=False)

    def buttons(self, actions: Sequence[Action], about: str = "") -> Html:
        """Chips take the room that they need; plain buttons stand in equal cells."""
        is_plain = all(each.is_on is None for each in actions)
        style = "buttons button-grid" if is_plain else "buttons"
        return tag("div", (self.button(each, about=about) for each in actions), class_=style)

    def picks(self, all_picks: Iterable[Picks]) -> list[Html]:
        return [self._picks(picks) for picks in all_picks if picks.actions]

    def groups(self, all_picks: Iterable[Picks]) -> list[Html]:
        """Lines under the heading of their group, in the order in which it is first named."""
        grouped: dict[str, list[Html]] = {}
        for picks in all_picks:
            if picks.actions:
                grouped.setdefault(self._wording.text(picks.group), []).append(self._picks(picks))
        return [
            tag("div", title and tag("h3", title), lines, class_="picks-group", data_key=title)
            for title, lines in grouped.items()
        ]

    def fold(self, label: str, actions: Iterable[Action], inside: Child) -> Html:
        """While it is closed, it names those of the actions that are on."""
        chosen = ", ".join(self._wording.text(each.label) for each in actions if each.is_on)
        summary = tag("summary", label, tag("span", chosen, class_="fold-holds"))
        return tag("details", summary, inside, class_="fold", data_key=label)

    def box(self, box: Box) -> Html:
        """The page fills in what is typed, but for the dice that are kept before the box."""
        entry, text = box.entry, self._wording.text
        kept, so_far = box.kept(self._typed) or ("", None)
        first = first_box(entry.dice, rerolls=entry.rerolls)
        wanted = one_die(so_far.next_die) if so_far and so_far.next_die else first
        # The sum is shorter than a run of dice, and reads a 0 as the 10 that it is.
        is_sum = all(pool.is_sum for pool in entry.dice.pools)
        shown = f"{text(so_far.total)}+" if so_far and is_sum else kept
        take_back = kept and tag(
            "button",
            shown,
            type="button",
            class_="kept",
            data_action="take-back",
            aria_label=self._wording.say("fight.take_back", dice=shown),
        )
        field = tag(
            "input",
            name=entry.name,
            inputmode="numeric",
            enterkeyhint="go",
            autocomplete="off",
            placeholder=text(wanted.phrase()),
            aria_label=text(entry.label),
            data_entry=box.key,
            data_kept=kept or None,
        )
        return tag("div", take_back, field, class_="entry", data_field=entry.name, data_key="entry")

    def _picks(self, picks: Picks) -> Html:
        label = self._wording.text(picks.label)
        buttons = self.buttons(picks.actions)
        if picks.folded:
            return self.fold(label, picks.actions, buttons)
        caption = label and tag("p", label, class_="label", aria_hidden="true")
        return tag("div", caption, buttons, class_="picks", role="group", aria_label=label or None)
