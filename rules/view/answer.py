"""A result as the HTML of each part of its form."""

import json
from collections.abc import Mapping

from rules.pictures import Histogram
from rules.result import Carry, Lead, Line, Note, Result, Sum
from rules.view.figure import figure
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Catalogue


class AnswerView:
    def __init__(self, wording: Catalogue, links: Links) -> None:
        self._wording = wording
        self._links = links

    def parts(self, result: Result, positions: Mapping[str, str]) -> dict[str, Html]:
        """Each part fills the element whose `data-part` is its key.

        `positions` gives the position of each switch among the result's rulings.
        """
        pictures = [figure(picture, self._wording) for picture in result.pictures]
        # A histogram is tall and goes when the dice are rolled, which would move the inputs.
        on_top = 0 if result.pictures and isinstance(result.pictures[0], Histogram) else 1
        facts = self._list("facts", [self._line("li", line, result) for line in result.facts])
        carries = [self._carry(each, not index) for index, each in enumerate(result.carries)]
        return {
            "headline": self.headline(result),
            "leads": fragment(map(self._lead, result.leads), carries),
            "picture": fragment(pictures[:on_top], facts),
            "notes": fragment(
                self._list("notes", [self._note(note) for note in result.notes]),
                self._rulings(result, positions),
                self._unspoken_outputs(result),
            ),
            "sums": fragment(map(self._sum, result.sums)),
            "pictures": fragment(pictures[on_top:]),
        }

    def headline(self, result: Result) -> Html:
        lines = [self._line("span", line, result) for line in result.headline]
        if not result.awaits:
            return fragment(lines)
        awaited = tag("span", self._wording.text(result.awaits[0].text), class_="awaited")
        return fragment(awaited, " ", lines)

    def _line(self, element: str, line: Line, result: Result) -> Child:
        value = _json(result.outputs[line.output]) if line.output else None
        tone = None if line.tone == "neutral" else line.tone
        text = self._wording.text(line.text)
        return tag(element, text, class_=tone, data_output=line.output, data_value=value), " "

    def _unspoken_outputs(self, result: Result) -> Child:
        spoken = {line.output for line in (*result.headline, *result.facts)}
        return (
            tag("span", hidden=True, data_output=name, data_value=_json(value))
            for name, value in result.outputs.items()
            if name not in spoken
        )

    def _list(self, kind: str, items: list[Child]) -> Child:
        return tag("ul", items, class_=kind) if items else None

    def _note(self, note: Note) -> Html:
        url = self._links.url(note.rule)
        link = url and tag("a", self._wording.say("core.answer.rule"), href=url)
        return tag("li", self._wording.text(note.text), " ", link)

    def _rulings(self, result: Result, positions: Mapping[str, str]) -> Child:
        links: list[Child] = []
        for ruling in dict.fromkeys(result.rulings):
            key = ruling.replace(".", ".ruling.", 1)
            title = self._wording.say(f"{key}.title")
            if ruling in positions:
                position = self._wording.say(f"{key}.option.{positions[ruling]}")
                title = f"{title} ({position})"
            links += [" · " if links else " ", self._links.to_ruling(title, ruling)]
        label = self._wording.say("core.answer.rests_on")
        return tag("p", label, links, class_="rests-on") if links else None

    def _sum(self, added: Sum) -> Html:
        text, terms = self._wording.text, []
        for index, step in enumerate(added.steps):
            label = self._links.to_rule(text(step.label), step.rule)
            value = text(step.value, "+" if index else "")
            terms.append(tag("tr", tag("th", label), tag("td", value)))
        total = tag("tr", tag("th", text(added.label)), tag("td", text(added.total)))
        return tag("table", tag("tbody", terms), tag("tfoot", total), class_="sum")

    def _lead(self, lead: Lead) -> Child:
        url = self._links.url(f"calculator:{lead.calculator}")
        return url and tag(
            "a",
            self._wording.text(lead.label),
            href=url,
            class_="button primary",
            data_lead=lead.calculator,
            data_inputs=_json(dict(lead.inputs)),
        )

    def _carry(self, carry: Carry, is_first: bool) -> Html:
        return tag(
            "button",
            self._wording.text(carry.label),
            type="button",
            class_="button primary" if is_first else "button",
            data_action="carry",
            data_ends=carry.ends,
            data_inputs=_json(dict(carry.inputs)),
        )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
