"""The screen as its parts: the round, the prompt, the fighters, the tools and a fighter's panel."""

from rules.screen.boxes import Typed
from rules.screen.controls import Controls
from rules.screen.rows import face
from rules.table.gm.drawers import DrawersView
from rules.table.gm.fighters import FightersView
from rules.table.gm.offers import Offers
from rules.table.gm.prompt import PromptView
from rules.table.person import Fighter
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links


class PageView:
    def __init__(self, offers: Offers, typed: Typed, links: Links) -> None:
        wording = offers.table.wording
        self._offers = offers
        self._fight = offers.fight
        self._wording = wording
        self._controls = Controls(wording, typed, offers.table.game.forms)
        self._prompt = PromptView(offers, typed, links)
        self._fighters = FightersView(offers, typed)
        self._drawers = DrawersView(offers, links) if offers.table.game.characters else None

    def parts(self) -> dict[str, Html]:
        """Each part fills the element whose `data-part` is its key."""
        is_setup, adding = self._fight.phase == "setup", self._adding()
        tools = self._offers.tools()
        return {
            "round": self._round(),
            "prompt": self._prompt.html(),
            "bar": self._prompt.bar(),
            "shortcut": self._prompt.shortcut(),
            "fighters": self._fighters.html(),
            "tools": fragment(
                not is_setup and (adding, self._controls.buttons(tools)), self._reserve()
            ),
            "adding": fragment(is_setup and adding),
            "panel": fragment(self._panel(self._offers.in_panel)),
            **(self._drawers.parts() if self._drawers else {}),
        }

    def spoken_prompt(self) -> str:
        return self._prompt.spoken()

    def _round(self) -> Html:
        number = self._fight.round
        title = self._wording.say("fight.round" if number else "fight.setup", round=number)
        return tag("b", title, data_phase=self._fight.phase)

    def _adding(self) -> Html:
        """A game with no library has only a new fighter to choose."""
        button, drawers = self._controls.button, self._drawers
        other = drawers.library_opener() if drawers else button(self._offers.create())
        return tag(
            "div",
            button(self._offers.add()),
            other,
            class_="adding",
            role="group",
            aria_label=self._wording.say("fight.adding"),
        )

    def _reserve(self) -> Child:
        rows = [
            tag(
                "li",
                self._face("p", each),
                self._controls.buttons(self._offers.reserve_actions(each), about=each.name),
                data_key=each.id,
            )
            for each in self._fight.reserve
        ]
        summary = tag("summary", self._wording.say("fight.reserve", number=len(rows)))
        return rows and tag("details", summary, tag("ul", rows), class_="fold reserve")

    def _panel(self, fighter: Fighter | None) -> Child:
        if fighter is None:
            return None
        groups = self._controls.groups(self._offers.panel(fighter))
        link = self._drawers.way_to(fighter) if self._drawers else None
        return self._face("h2", fighter), groups, link

    def _face(self, element: str, fighter: Fighter) -> Html:
        inside = face(fighter.name, fighter.side, self._offers.row(fighter), self._wording)
        return tag(element, inside, class_="face", data_side=fighter.side)
