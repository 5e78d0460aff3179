"""What the GM is asked: the prompt, and the bar under the thumb that answers it."""

from rules.dice.faces import asked_for
from rules.result import Result, awaited_die
from rules.screen.boxes import Typed
from rules.screen.controls import Controls
from rules.table.gm.offers import Offers
from rules.view.answer import AnswerView
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Message, Phrase, sentences


class PromptView:
    def __init__(self, offers: Offers, typed: Typed, links: Links) -> None:
        wording = offers.table.wording
        self._offers = offers
        self._prompt = offers.prompt
        self._actor = offers.fight.actor if offers.fight.turns else None
        self._typed = typed
        self._wording = wording
        self._answers = AnswerView(wording, links)
        self._controls = Controls(wording, typed, offers.table.game.forms)

    def spoken(self) -> str:
        headline = (line.text for line in self._prompt.result.headline)
        lines = self._awaited() or (self._prompt.title, *headline, *self._how_to_type())
        return sentences(map(self._wording.text, lines))

    def html(self) -> Html:
        prompt, text = self._prompt, self._wording.text
        parts = self._answers.parts(self._for_the_party(prompt.result)._replace(rulings=()), {})
        side = self._actor.side if self._actor else None
        asked = tag(
            "div",
            tag("h2", text(prompt.title), data_icon=side),
            tag("p", parts["headline"], class_="headline"),
            [tag("p", text(each), class_="not-final") for each in self._awaited()]
            or [tag("p", text(each), class_="hint") for each in self._how_to_type()],
            tag("div", parts["picture"], parts["notes"]),
            self._controls.picks(picks for picks in prompt.picks if not picks.folded),
            class_="asked",
            data_side=side,
            # It scrolls when it holds more than its height.
            tabindex=0,
            role="group",
            aria_label=text(prompt.title),
        )
        return fragment(asked, tag("div", self._more(), self._why(parts), class_="folds"))

    def bar(self) -> Html:
        box, controls = self._offers.prompt_box, self._controls
        typed = tag("span", self._wording.say("fight.do.confirm"), class_="when-typed")
        return fragment(
            box and controls.box(box),
            controls.button(self._prompt.main, typed, style="button primary big"),
        )

    def shortcut(self) -> Html:
        second = self._prompt.second
        return fragment(second and self._controls.button(second, style="button second"))

    def _for_the_party(self, result: Result) -> Result:
        """A game words the headline for whoever acts, but a foe's hit is no good news."""
        if (actor := self._actor) is None:
            return result
        return result._replace(
            headline=[line._replace(tone=actor.tone(line.tone)) for line in result.headline]
        )

    def _more(self) -> Child:
        """All the rare choices share one fold, so that the prompt stays low."""
        rare = [each for each in self._prompt.picks if each.folded and each.actions]
        if len(rare) < 2:
            return self._controls.picks(rare)
        lines = self._controls.picks(each._replace(folded=False) for each in rare)
        actions = [action for each in rare for action in each.actions]
        return self._controls.fold(self._wording.say("fight.more"), actions, lines)

    def _why(self, parts: dict[str, Html]) -> Child:
        rulings = self._answers.parts(Result({}, rulings=self._prompt.result.rulings), {})["notes"]
        reasons = fragment(parts["sums"], parts["pictures"], rulings)
        summary = tag("summary", self._wording.say("fight.why"))
        return reasons and tag("details", summary, reasons, class_="fold why", data_key="why")

    def _awaited(self) -> list[Phrase]:
        """The dice without which the typed rolls are not final."""
        return [
            Message("fight.not_final", die=awaited.text)
            for box in (self._offers.boxes if self._typed else ())
            if (kept := box.kept(self._typed))
            for awaited in awaited_die(kept[1], who=box.owner or "")
        ]

    def _how_to_type(self) -> list[Phrase]:
        """Some dice must be given one by one: a total would not tell which to roll again."""
        entry = self._prompt.entry
        if entry is None:
            return []
        asked = asked_for(entry.dice, rerolls=entry.rerolls)
        is_by_die = asked != entry.dice.without_bonus().phrase()
        return [Message("fight.by_die", dice=asked)] if is_by_die else []
