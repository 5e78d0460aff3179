"""Draws the GM's screen: the round, the prompt, the fighters, the tools and a fighter's panel."""

from collections.abc import Iterable, Iterator
from typing import get_args

from rules.dice.faces import asked_for
from rules.result import Result, awaited_die
from rules.screen.boxes import Typed
from rules.screen.controls import Controls
from rules.screen.reusing import reused
from rules.screen.rows import face, score
from rules.table.fight import Turn
from rules.table.gm.drawers import DrawersView
from rules.table.gm.offers import ADD, Offers
from rules.table.person import Fighter, Side
from rules.view.answer import AnswerView
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Message, Phrase, sentences


class PageView:
    def __init__(self, offers: Offers, typed: Typed, links: Links) -> None:
        self._offers, self._fight, self._typed = offers, offers.fight, typed
        self._wording = wording = offers.table.wording
        self._answers = AnswerView(wording, links)
        self._controls = Controls(wording, typed, offers.table.game.forms)
        self._drawers = offers.table.game.characters and DrawersView(offers, self._controls, links)

    def parts(self) -> dict[str, Html]:
        """Each part fills the element whose `data-part` is its key."""
        fight, offers, controls, say = self._fight, self._offers, self._controls, self._wording.say
        prompt, box, is_setup = offers.prompt, offers.prompt_box(), fight.phase == "setup"
        title = say("fight.setup" if is_setup else "fight.round", round=fight.round)
        typed = tag("span", say("fight.do.confirm"), class_="when-typed")
        main = controls.button(prompt.main, typed, style="button primary big")
        second = prompt.second and controls.button(prompt.second, style="button second")
        tools = not is_setup and (self._adding(), controls.buttons(offers.tools()))
        return {
            "round": tag("b", title, data_phase=fight.phase),
            "prompt": self._prompt(),
            "bar": fragment(box and controls.box(box), main),
            "shortcut": fragment(second),
            "fighters": self._fighters(),
            "tools": fragment(tools, self._reserve()),
            "adding": fragment(is_setup and self._adding()),
            "panel": fragment(self._panel(offers.in_panel) if offers.in_panel else None),
            **(self._drawers.parts() if self._drawers else {}),
        }

    def spoken_prompt(self) -> str:
        prompt = self._offers.prompt
        headline = (line.text for line in prompt.result.headline)
        lines = self._awaited() or (prompt.title, *headline, *self._how_to_type())
        return sentences(map(self._wording.text, lines))

    def _prompt(self) -> Html:
        prompt, text, told = self._offers.prompt, self._wording.text, self._offers.prompt.result
        actor = self._fight.actor if self._fight.turns else None
        if actor:  # A game words the headline for whoever acts, but a foe's hit is no good news.
            headline = [line._replace(tone=actor.tone(line.tone)) for line in told.headline]
            told = told._replace(headline=headline)
        parts = self._answers.parts(told._replace(rulings=()), {})
        asked = tag(
            "div",
            tag("h2", text(prompt.title), data_icon=actor.side if actor else None),
            tag("p", parts["headline"], class_="headline"),
            [tag("p", text(each), class_="not-final") for each in self._awaited()]
            or [tag("p", text(each), class_="hint") for each in self._how_to_type()],
            tag("div", parts["picture"], parts["notes"]),
            self._controls.picks(picks for picks in prompt.picks if not picks.folded),
            class_="asked",
            data_side=actor.side if actor else None,
            # It scrolls when it holds more than its height.
            tabindex=0,
            role="group",
            aria_label=text(prompt.title),
        )
        rulings = self._answers.parts(Result(rulings=told.rulings), {})["notes"]
        reasons = fragment(parts["sums"], parts["pictures"], rulings)
        summary = tag("summary", self._wording.say("fight.why"))
        why = reasons and tag("details", summary, reasons, class_="fold why", data_key="why")
        return fragment(asked, tag("div", self._more(), why, class_="folds"))

    def _more(self) -> Child:
        """All the rare choices share one fold, so that the prompt stays low."""
        rare = [each for each in self._offers.prompt.picks if each.folded and each.actions]
        if len(rare) < 2:
            return self._controls.picks(rare)
        lines = self._controls.picks(each._replace(folded=False) for each in rare)
        actions = [action for each in rare for action in each.actions]
        return self._controls.fold(self._wording.say("fight.more"), actions, lines)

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
        if (entry := self._offers.prompt.entry) is None:
            return []
        asked = asked_for(entry.dice, rerolls=entry.rerolls)
        is_by_die = asked != entry.dice.without_bonus().phrase()
        return [Message("fight.by_die", dice=asked)] if is_by_die else []

    def _fighters(self) -> Html:
        """In the order of acting while a round is played, and otherwise by side."""
        fight = self._fight
        if not fight.turns:
            return fragment(self._group(s, map(self._row, fight.side(s))) for s in get_args(Side))
        waiting = {turn.fighter for turn in fight.turns}
        done = [each for each in fight.fighters if each.id not in waiting]
        done.sort(key=lambda each: each.is_down)
        order = self._group("order", self._order_of_acting(), "ol")
        return fragment(order, self._group("done", map(self._row, done)))

    def _order_of_acting(self) -> Iterator[Html]:
        """Each by their next turn. It is marked where second or third attacks begin."""
        waiting, say = {each.id: each for each in self._fight.fighters}, self._wording.say
        before: Turn | None = None
        for turn in self._fight.turns:
            if (fighter := waiting.pop(turn.fighter, None)) is None:
                continue
            mark = None
            if before and turn.moment == before.moment:
                mark = tag("span", say("fight.at_once"), " ", class_="at-once")
            elif before and turn.nth > before.nth:
                mark = tag("span", say("fight.attacks", nth=turn.nth), " ", class_="wave")
            yield self._row(fighter, mark, is_acting=before is None)
            before = turn

    def _group(self, name: str, rows: Iterable[Html], element: str = "ul") -> Child:
        heading = tag("h2", self._wording.say(f"fight.sides.{name}"), class_="label")
        listed = fragment(rows)
        return listed and tag("div", heading, tag(element, listed), data_key=name)

    def _row(self, fighter: Fighter, mark: Html | None = None, is_acting: bool = False) -> Html:
        row, more = self._offers.row(fighter), self._offers.one_more(fighter)
        box, controls, wording = self._offers.row_box(fighter, row), self._controls, self._wording

        def drawn() -> Html:
            inside = face(fighter.name, fighter.side, row, wording)
            opens = {"data_panel": str(fighter.id), "aria_haspopup": "dialog"}
            return tag(
                "li",
                mark,
                tag("button", inside, type="button", class_="face", **opens),
                controls.box(box) if box else score(row, wording),
                more and controls.button(more, about=fighter.name, style="button quiet"),
                class_="sided down" if fighter.is_down else "sided",
                aria_current="true" if is_acting else None,
                data_side=fighter.side,
                data_combatant=fighter.id,
                data_key=fighter.id,
            )

        who = fighter.name, fighter.side, fighter.is_down
        looks = wording, who, row, mark, is_acting, more, box and (box.key, box.kept(self._typed))
        return reused(("row", fighter.id), looks, drawn)

    def _adding(self) -> Html:
        """A game with no library has only a new fighter to choose."""
        button, label = self._controls.button, self._wording.say("fight.adding")
        other = self._drawers.library_opener() if self._drawers else button(self._offers.create())
        return tag("div", button(ADD), other, class_="adding", role="group", aria_label=label)

    def _reserve(self) -> Child:
        rows = []
        for each in self._fight.reserve:
            buttons = self._controls.buttons(self._offers.reserve_actions(each), about=each.name)
            rows.append(tag("li", self._face("p", each), buttons, data_key=each.id))
        summary = tag("summary", self._wording.say("fight.reserve", number=len(rows)))
        return rows and tag("details", summary, tag("ul", rows), class_="fold reserve")

    def _panel(self, fighter: Fighter) -> Child:
        groups = self._controls.groups(self._offers.panel(fighter))
        link = self._drawers.way_to(fighter) if self._drawers else None
        return self._face("h2", fighter), groups, link

    def _face(self, element: str, fighter: Fighter) -> Html:
        inside = face(fighter.name, fighter.side, self._offers.row(fighter), self._wording)
        return tag(element, inside, class_="face", data_side=fighter.side)
