"""Fills the slots of a page's document."""

from collections.abc import Iterable
from html import escape
from itertools import groupby
from textwrap import shorten

from jinja2 import TemplateError
from markupsafe import Markup

from harcrend.embeds import EmbedError, Place
from harcrend.link.glossary import LinkedPart
from harcrend.link.lists import YES
from harcrend.link.pages import PAGE_CARDS, PAGE_LIST, Page, Target, root_from
from harcrend.link.site import Site
from harcrend.parse import document as slots
from harcrend.parse.document import Embed, Part, Reference, SectionEnd, TableTools, Value
from harcrend.problems import BuildError, Problem, Severity
from harcrend.reference.dice import with_dice
from harcrend.reference.ranks import rank
from harcrend.render.hyphens import with_whole_words
from harcrend.render.theme import Theme, template_problem

_DESCRIPTION_LENGTH = 200
_TEXT_EMBEDS = ("ruling", "rulings", "table")


class Destination:
    """The file that a body is written into: here, the page's own."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.root = root_from(url)

    def id(self, page: Page, anchor: str) -> str:
        return anchor

    def href(self, target: Target) -> str:
        return target.seen_from(self.url)

    def shows(self, part: Embed | SectionEnd) -> bool:
        return True


class BodyWriter:
    def __init__(self, site: Site, theme: Theme) -> None:
        self.problems: list[Problem] = []
        self._site = site
        self._theme = theme
        self._service = site.service
        self._embedder = site.embedder
        self._embeds: dict[tuple[Page, Embed, str], str] = {}  # The search and the page share them.

    def write(self, page: Page, parts: Iterable[LinkedPart], into: Destination) -> str:
        is_hungarian = page.language.partition("-")[0] == "hu"
        pieces = [self._facts(page, into)]
        for is_widget, run in groupby(parts, _is_widget):
            html = "".join(
                [part if isinstance(part, str) else self._slot(page, part, into) for part in run]
            )
            pieces.append(with_whole_words(html) if is_hungarian and not is_widget else html)
        return "".join(pieces)

    def plain(self, page: Page) -> str:
        """The body with its links leading nowhere, which is quick to make and enough to index."""
        into = Destination(page.url)
        pieces = [self._facts(page, into)]
        for part in page.document.parts:
            if isinstance(part, str):
                pieces.append(part)
            elif isinstance(part, slots.Prose):
                pieces.append(escape(part.text, quote=False))
            elif not isinstance(part, Reference | SectionEnd | TableTools) and not _is_list(part):
                pieces.append(self._slot(page, part, into))
        return "".join(pieces)

    def description(self, page: Page) -> str:
        lead = "".join(
            piece if isinstance(piece, str) else self._value(piece, page.language)
            for piece in page.document.lead
        )
        lead = " ".join(lead.split())
        if len(lead) > _DESCRIPTION_LENGTH:
            lead = shorten(lead[: 2 * _DESCRIPTION_LENGTH], _DESCRIPTION_LENGTH, placeholder="…")
        return page.document.front_matter.description or lead

    def cards(self, folder: Page, into: Destination, without: Page | None = None) -> str:
        # mdBook's src/ would be the only card of the home page.
        if not folder.file and len(folder.children) == 1 and not folder.children[0].file:
            folder = folder.children[0] if folder.children[0].children else folder
        cards = [
            {"title": page.nav_title, "url": page.url, "description": self.description(page)}
            for page in folder.children
            if page is not without
        ]
        return self._part("cards", folder, into, cards=cards) if cards else ""

    def rule_link(self, calculator: Page, into: Destination) -> str:
        """The way from a calculator's own page to its main rule."""
        if not (rules := self._site.rules_of(calculator)):
            return ""
        lead_in = self._service.wording(calculator.language).say("site.calculator_rule")
        title = self._site.by_url[rules[0].url].title
        link = f'<a href="{escape(into.href(rules[0]))}">{escape(title)}</a>'
        return f'<p class="calculator-rule">{escape(lead_in)} {link}</p>\n'

    def _slot(self, page: Page, part: LinkedPart, into: Destination) -> str:
        match part:
            case Target():
                return f' href="{escape(into.href(part))}"'
            case slots.Anchor():
                return f' {part.attribute}="{escape(into.id(page, part.name))}"'
            case Reference():
                return self._reference(part, into)
            case Value():
                return escape(self._value(part, page.language))
            case slots.Wording():
                return escape(self._service.wording(page.language).say(part.key))
            case TableTools():
                return self._part("table-tools", page, into, die=part.die, is_long=part.is_long)
            case Embed() if into.shows(part):
                if (key := (page, part, into.url)) not in self._embeds:
                    self._embeds[key] = self._embed(page, part, into)
                return self._embeds[key]
            case SectionEnd() if into.shows(part) and (links := page.backlinks.get(part.closed)):
                rules = [link for link in links if not link.is_calculator]
                calculators = [link for link in links if link.is_calculator]
                return self._part("backlinks", page, into, rules=rules, calculators=calculators)
        return ""

    def _reference(self, reference: Reference, into: Destination) -> str:
        if target := self._site.targets.get(reference):
            return f' {reference.attribute}="{escape(into.href(target))}"'
        attribute = reference.attribute if reference.syntax == "html" else "data-broken"
        return f' {attribute}="{escape(reference.target)}"'

    def _value(self, value: Value, language: str) -> str:
        try:
            return self._embedder.value(value.path, language)
        except KeyError:  # The link stage has reported it.
            return f":value[{value.path}]"

    def _embed(self, page: Page, embed: Embed, into: Destination) -> str:
        as_typed = f"<p><code>{escape(str(embed))}</code></p>\n"
        if not self._site.embeds.is_known(embed):
            return as_typed
        if embed.kind == PAGE_CARDS:
            return self.cards(page if page.children else page.parent or page, into, without=page)
        if embed.kind == PAGE_LIST:
            listing = self._site.lists.on[page][embed]
            return self._part("list", page, into, listing=listing, rank=rank, yes=YES)
        anchor = into.id(page, f"table:{embed.name}")
        place = Place(page.language, into.root, bool(page.calculator), anchor)
        try:
            self._check_rolls(page, embed)
            return self._embedder.render(embed.kind, embed.name, place) + "\n"
        except BuildError:
            raise
        except TemplateError as error:
            raise BuildError(template_problem(f"embeds/{embed.kind}.html", error)) from error
        except EmbedError as error:
            cause = str(error)
        except KeyError as error:
            cause = f"{error} is missing, perhaps from wording/{page.language}/"
        except Exception as error:  # A calculator is the author's code, and can raise anything.
            cause = repr(error)
        if page.file:  # A generated page only repeats what a written one embeds.
            message = f"'{embed}' cannot be shown: {cause}"
            self.problems.append(Problem(page.file, embed.line, message, Severity.LOOSE_END))
        return as_typed

    def _check_rolls(self, page: Page, embed: Embed) -> None:
        random = embed.kind == "table" and self._embedder.table(embed.name, page.language).random
        for fault in random.faults if random else ():
            self.problems.append(Problem(page.file, embed.line, fault, Severity.WARNING))

    def _facts(self, page: Page, into: Destination) -> str:
        facts = [
            (heading, Markup(with_dice(", ".join(values))))
            for heading, values in self._site.lists.facts(page)
        ]
        return self._part("facts", page, into, facts=facts) if facts else ""

    def _part(self, name: str, page: Page, into: Destination, /, **context: object) -> str:
        context |= {"root": into.root, "t": self._service.wording(page.language).say}
        return self._theme.render(f"parts/{name}.html", context) + "\n"


def _is_list(part: Part) -> bool:
    """Search finds each entry on its own page."""
    return isinstance(part, Embed) and part.kind == PAGE_LIST


def _is_widget(part: LinkedPart) -> bool:
    """Scripts read a widget's markup, so it is left as it was made."""
    return isinstance(part, Embed) and part.kind not in _TEXT_EMBEDS
