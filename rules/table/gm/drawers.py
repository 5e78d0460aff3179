"""The list of encounters, and the drawers of the library and of one encounter."""

from collections.abc import Iterator
from functools import cached_property

from rules.screen.actions import Action
from rules.screen.controls import Controls
from rules.table import library
from rules.table.facts import Facts
from rules.table.gm.offers import LIBRARY, Offers
from rules.table.person import Fighter, Sheet
from rules.table.table import Band, Encounter
from rules.view.html import Child, Html, fragment, tag
from rules.view.links import Links
from rules.wording import Message

_NUMBERS = (1, 2, 3, 4, 5, 10)


class DrawersView:
    def __init__(self, offers: Offers, links: Links) -> None:
        self._offers = offers
        self._table = offers.table
        self._wording = offers.table.wording
        self._controls = Controls(self._wording, {}, offers.table.game.forms)
        self._characters_url = links.url(f"characters:{offers.table.name}")

    def parts(self) -> dict[str, Html]:
        planner, is_library = self._offers.planner, self._offers.opened == LIBRARY
        return {
            "encounters": fragment(self._encounters()),
            "library": fragment(is_library and (self._absent(), self._library())),
            "encounter": fragment(
                self._editor(planner.uid, planner.encounter) if planner else None
            ),
        }

    def _say(self, key: str) -> str:
        return self._wording.say(f"encounters.{key}")

    def _button(self, action: Action, *face: Child, style: str = "", **more: str | None) -> Html:
        """The drawers' own script performs it, as it may take a number or open a drawer."""
        return tag(
            "button",
            face or self._wording.text(action.label),
            type="button",
            class_=f"button {style}".strip(),
            data_action=action.event.__name__,
            data_perform=action.id,
            data_key=action.id,
            data_icon=action.icon,
            **more,
        )

    def _opener(self, opened: str, *face: Child, **more: str) -> Html:
        return tag("button", face, type="button", data_opens=opened, aria_haspopup="dialog", **more)

    def library_opener(self) -> Html:
        return self._opener(LIBRARY, self._say("do.choose"), class_="button", data_action="choose")

    def _encounters(self) -> Child:
        if self._offers.fight.phase != "setup":
            return None
        rows = [self._row(*each) for each in self._table.encounters().items()]
        tools = [*map(self._controls.button, self._offers.party_tools())]
        encounters = tag(
            "section",
            tag("h2", self._say("title"), class_="label"),
            tag("ul", rows) if rows else tag("p", self._say("empty"), class_="aside"),
            tag("div", map(self._button, self._offers.planning_tools()), class_="button-grid"),
        )
        return tools and tag("div", tools, class_="button-grid party-tools"), encounters

    def _row(self, uid: str, encounter: Encounter) -> Html:
        start = self._offers.starts.get(uid)
        foes = [
            Message(
                "encounters.band", number=band.number, name=library.member(self._table, band).name
            )
            for band in encounter.foes
        ]
        held = tag("small", self._wording.text(foes) or self._say("no_foes"))
        return tag(
            "li",
            self._opener(uid, tag("b", encounter.name), " ", held, data_icon="edit"),
            start and self._controls.button(start, about=encounter.name),
            class_="sided",
            data_side="foe",
            data_encounter=uid,
            data_key=uid,
        )

    def _absent(self) -> Child:
        everyone, each = self._offers.join_party(), self._offers.join_characters()
        joins = [everyone, *each] if everyone and len(each) > 1 else each
        if not joins:
            return None
        return (
            tag("h3", self._wording.say("fight.sides.party"), class_="label"),
            tag("div", map(self._button, joins), class_="button-grid"),
        )

    def _library(self) -> Child:
        own = [self._entry(*each) for each in library.own_foes(self._table).items()]
        site = [self._entry(*each) for each in library.site_foes(self._table).items()]
        samples = [self._entry(*each) for each in library.samples(self._table).items()]
        url = self._characters_url
        editing = url and tag("a", self._say("edit_own"), href=url)
        mine = self._shelf("own", own, editing if own else self._say("no_own"))
        listed = (
            site and self._shelf("site", site, None),
            samples and self._shelf("samples", samples, self._say("about_samples")),
        )
        create = self._controls.button(self._offers.create(), style="button create")
        return create, self._numbers(), (mine, listed) if own else (listed, mine)

    def _shelf(self, name: str, entries: list[Html], remark: Child) -> Child:
        return (
            tag("h3", self._say(name), class_="label"),
            entries and tag("div", entries, class_="button-grid entries", data_key=name),
            remark and tag("p", remark, class_="aside"),
        )

    def _numbers(self) -> Html:
        chips = (
            tag(
                "label",
                tag("input", type="radio", name="how-many", value=number, checked=number == 1),
                tag("span", number),
                class_="chip",
            )
            for number in _NUMBERS
        )
        legend = tag("legend", self._say("how_many"), class_="label")
        return tag("fieldset", legend, tag("div", chips, class_="chips"), class_="how-many")

    def _entry(self, source: str, foe: Sheet) -> Html:
        return self._button(self._offers.take(source, foe.name), self._face(foe))

    def _face(self, foe: Sheet) -> Child:
        figures = [(" ", tag("small", line)) for line in self._summary(foe)]
        apart = " · ".join(dict.fromkeys(self._unseen_differences(foe)))
        return tag("b", foe.name), figures, apart and (" ", tag("small", apart, class_="apart"))

    def _summary(self, foe: Sheet) -> list[str]:
        lines = self._table.characters.summary(self._table.instance(foe), self._table.rules)
        return [*map(self._wording.text, lines)]

    def _unseen_differences(self, foe: Sheet) -> Iterator[str]:
        """What tells a foe from others with the same name and summary, such as "SFÉ: 4"."""
        for other in self._by_name.get(foe.name, ()):
            if other == foe or self._summary(other) != self._summary(foe):
                continue
            for each in Facts(self._table).differences(*map(self._table.instance, (other, foe))):
                # A weapon is one fact of many parts, most of which are the same.
                same = each.before.split(" · ")
                parts = [part for part in each.after.split(" · ") if part not in same]
                if parts:
                    yield f"{each.label}: {', '.join(parts) or '–'}"

    @cached_property
    def _by_name(self) -> dict[str, list[Sheet]]:
        found: dict[str, list[Sheet]] = {}
        for foe in (library.listed(self._table) | library.own_foes(self._table)).values():
            found.setdefault(foe.name, []).append(foe)
        return found

    def _editor(self, uid: str, encounter: Encounter) -> Child:
        summary = tag("summary", self._say("add_foes"))
        adding = tag(
            "details",
            summary,
            tag("div", self._library(), class_="scrolling"),
            class_="fold",
            open=not encounter.foes,
            data_key=uid,
        )
        bands = tag("ul", (self._band(*each) for each in enumerate(encounter.foes)))
        sides = {each.side for each in self._offers.fight.fighters}
        has_party = "party" in sides or bool(self._table.names("party"))
        return adding, bands, not has_party and tag("p", self._say("no_party"), class_="aside")

    def _band(self, place: int, band: Band) -> Html:
        foe = library.member(self._table, band)

        def key(more: int, face: str) -> Html:
            action = self._offers.count(place, more)
            # A double tap on the last one must not go on to the row that takes its place.
            step = str(more) if band.number + more else None
            label = f"{self._wording.text(action.label)}: {foe.name}"
            return self._button(action, face, data_step=step, aria_label=label)

        return tag(
            "li",
            tag("p", self._face(foe)),
            key(-1, "−"),
            tag("output", band.number),
            key(1, "+"),
            class_="sided",
            data_side="foe",
        )

    def way_to(self, fighter: Fighter) -> Child:
        if not (self._characters_url and self._table.sheet(fighter.character)):
            return None
        url = f"{self._characters_url}#character={fighter.character}"
        return tag("p", tag("a", self._say("open_character"), href=url), class_="way-to")
