"""Draws the list of encounters, and the drawers of the library and of one encounter."""

from collections.abc import Iterator, Mapping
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
    def __init__(self, offers: Offers, controls: Controls, links: Links) -> None:
        self._offers, self._controls = offers, controls
        self._table, self._wording = offers.table, offers.table.wording
        self._characters_url = links.url(f"characters:{offers.table.name}")

    def parts(self) -> dict[str, Html]:
        offers, planner = self._offers, self._offers.planner
        return {
            "encounters": fragment(offers.fight.phase == "setup" and self._encounters()),
            "library": fragment(offers.opened == LIBRARY and (self._absent(), self._library())),
            "encounter": self._editor(planner.encounter) if planner else Html(),
        }

    def library_opener(self) -> Html:
        return self._opener(LIBRARY, self._say("do.choose"), class_="button", data_action="choose")

    def way_to(self, fighter: Fighter) -> Child:
        if not (self._characters_url and self._table.sheet(fighter.character)):
            return None
        url = f"{self._characters_url}#character={fighter.character}"
        return tag("p", tag("a", self._say("open_character"), href=url), class_="way-to")

    def _say(self, key: str) -> str:
        return self._wording.say(f"encounters.{key}")

    def _button(self, action: Action, face: Child = None, **more: str | None) -> Html:
        """The drawers' own script performs it, as it may take a number or open a drawer."""
        return tag(
            "button",
            face or self._wording.text(action.label),
            type="button",
            class_="button",
            data_action=action.event.__name__,
            data_perform=action.id,
            data_key=action.id,
            data_icon=action.icon,
            **more,
        )

    def _opener(self, opened: str, *face: Child, **more: str) -> Html:
        return tag("button", face, type="button", data_opens=opened, aria_haspopup="dialog", **more)

    def _encounters(self) -> Child:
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
        bands = ((library.member(self._table, band), band.number) for band in encounter.foes)
        foes = [Message("encounters.band", number=number, name=foe.name) for foe, number in bands]
        held = tag("small", self._wording.text(foes) or self._say("no_foes"))
        opener = self._opener(uid, tag("b", encounter.name), " ", held, data_icon="edit")
        inside = opener, start and self._controls.button(start, about=encounter.name)
        return tag("li", inside, class_="sided", data_side="foe", data_encounter=uid, data_key=uid)

    def _absent(self) -> Child:
        joins = self._offers.joins()
        # Beside a single character's button, one for the whole party would do the same.
        buttons = map(self._button, joins[1:] if len(joins) == 2 else joins)
        heading = tag("h3", self._wording.say("fight.sides.party"), class_="label")
        return (heading, tag("div", buttons, class_="button-grid")) if joins else None

    def _library(self) -> Child:
        table, url, own = self._table, self._characters_url, library.own_foes(self._table)
        site, samples = library.site_foes(table), library.samples(table)
        editing = url and tag("a", self._say("edit_own"), href=url)
        mine = self._shelf("own", own, editing if own else self._say("no_own"))
        listed = (
            bool(site) and self._shelf("site", site, None),
            bool(samples) and self._shelf("samples", samples, self._say("about_samples")),
        )
        create = self._controls.button(self._offers.create(), style="button create")
        return create, self._numbers(), (mine, listed) if own else (listed, mine)

    def _shelf(self, name: str, foes: Mapping[str, Sheet], remark: Child) -> Child:
        take = self._offers.take
        entries = [self._button(take(key, foe.name), self._face(foe)) for key, foe in foes.items()]
        return (
            tag("h3", self._say(name), class_="label"),
            entries and tag("div", entries, class_="button-grid entries", data_key=name),
            remark and tag("p", remark, class_="aside"),
        )

    def _numbers(self) -> Html:
        chips = []
        for number in _NUMBERS:
            radio = tag("input", type="radio", name="how-many", value=number, checked=number == 1)
            chips.append(tag("label", radio, tag("span", number), class_="chip"))
        legend = tag("legend", self._say("how_many"), class_="label")
        return tag("fieldset", legend, tag("div", chips, class_="chips"), class_="how-many")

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
                if parts := [part for part in each.after.split(" · ") if part not in same]:
                    yield f"{each.label}: {', '.join(parts) or '–'}"

    @cached_property
    def _by_name(self) -> dict[str, list[Sheet]]:
        found: dict[str, list[Sheet]] = {}
        for foe in (library.listed(self._table) | library.own_foes(self._table)).values():
            found.setdefault(foe.name, []).append(foe)
        return found

    def _editor(self, encounter: Encounter) -> Html:
        shelves = tag("div", self._library(), class_="scrolling")
        inside, uid = (tag("summary", self._say("add_foes")), shelves), self._offers.opened
        has_party = self._offers.fight.side("party") or self._table.names("party")
        return fragment(
            tag("details", inside, class_="fold", open=not encounter.foes, data_key=uid),
            tag("ul", (self._band(*each) for each in enumerate(encounter.foes))),
            not has_party and tag("p", self._say("no_party"), class_="aside"),
        )

    def _band(self, place: int, band: Band) -> Html:
        foe = library.member(self._table, band)

        def key(more: int, face: str) -> Html:
            action = self._offers.count(place, more)
            # A double tap on the last one must not go on to the row that takes its place.
            step = str(more) if band.number + more else None
            label = f"{self._wording.text(action.label)}: {foe.name}"
            return self._button(action, face, data_step=step, aria_label=label)

        stepper = key(-1, "−"), tag("output", band.number), key(1, "+")
        return tag("li", tag("p", self._face(foe)), stepper, class_="sided", data_side="foe")
