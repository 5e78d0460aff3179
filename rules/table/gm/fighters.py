"""The list of fighters: in the order of acting while a round is played, and otherwise by side."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from rules.screen.boxes import Typed
from rules.screen.controls import Controls
from rules.screen.reusing import reused
from rules.screen.rows import face, score
from rules.table.fight import BareFight, Turn
from rules.table.gm.offers import Offers
from rules.table.person import Fighter, Side
from rules.view.html import Child, Html, fragment, tag


class Place(NamedTuple):
    """Where a fighter's next turn stands.

    `is_at_once`: in one moment with the place before. `begins`: the first of the second attacks,
    or of the third, where the initiative scores start again from the best.
    """

    fighter: Fighter
    is_acting: bool = False
    is_at_once: bool = False
    begins: int | None = None


def order_of_acting(fight: BareFight) -> Iterator[Place]:
    """Each who has a turn left in the round, by their next one."""
    waiting = {each.id: each for each in fight.fighters}
    before: Turn | None = None
    for turn in fight.turns:
        if (fighter := waiting.pop(turn.fighter, None)) is None:
            continue
        if before is None:
            yield Place(fighter, is_acting=True)
        elif turn.moment == before.moment:
            yield Place(fighter, is_at_once=True)
        else:
            yield Place(fighter, begins=turn.nth if turn.nth > before.nth else None)
        before = turn


class FightersView:
    def __init__(self, offers: Offers, typed: Typed) -> None:
        self._offers = offers
        self._typed = typed
        self._wording = offers.table.wording
        self._controls = Controls(self._wording, typed, offers.table.game.forms)

    def html(self) -> Html:
        fight = self._offers.fight
        order = [*order_of_acting(fight)]
        placed = {each.fighter.id for each in order}
        rest = [Place(each) for each in fight.fighters if each.id not in placed]
        if order:
            rest.sort(key=lambda place: place.fighter.is_down)
            return fragment(self._group("order", order, "ol"), self._group("done", rest))
        return fragment(
            self._group(side, [each for each in rest if each.fighter.side == side])
            for side in get_args(Side)
        )

    def _group(self, name: str, places: list[Place], element: str = "ul") -> Child:
        if not places:
            return None
        heading = tag("h2", self._wording.say(f"fight.sides.{name}"), class_="label")
        return tag("div", heading, tag(element, map(self._row, places)), data_key=name)

    def _row(self, place: Place) -> Html:
        offers, fighter = self._offers, place.fighter
        box = offers.row_box(fighter)
        looks = (
            self._wording,
            place[1:],
            (fighter.name, fighter.side, fighter.is_down),
            offers.row(fighter),
            offers.quick_action(fighter) is not None,
            box and (box.key, box.kept(self._typed)),
        )
        return reused(("row", fighter.id), looks, lambda: self._draw_row(place))

    def _draw_row(self, place: Place) -> Html:
        offers, fighter, wording = self._offers, place.fighter, self._wording
        row, box, quick = offers.row(fighter), offers.row_box(fighter), offers.quick_action(fighter)
        return tag(
            "li",
            place.is_at_once and tag("span", wording.say("fight.at_once"), " ", class_="at-once"),
            place.begins
            and tag("span", wording.say("fight.attacks", nth=place.begins), " ", class_="wave"),
            tag(
                "button",
                face(fighter.name, fighter.side, row, wording),
                type="button",
                class_="face",
                data_panel=fighter.id,
                aria_haspopup="dialog",
            ),
            self._controls.box(box) if box else score(row, wording),
            quick and self._controls.button(quick, about=fighter.name, style="button quiet"),
            class_="sided down" if fighter.is_down else "sided",
            aria_current="true" if place.is_acting else None,
            data_side=fighter.side,
            data_combatant=fighter.id,
            data_key=fighter.id,
        )
