"""What search is given of each page, with the other names that its sections go by."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape

from harcrend.link.pages import Page, Target
from harcrend.link.site import Site
from harcrend.search import SearchPage

# A form is not indexed, and a GM screen only repeats the rules.
_FOUND_BY_NAME = ("calculator", "screen")
_RANKED_APART = ("glossary", "calculator")


def search_pages(site: Site, bodies: Mapping[Page, str]) -> list[SearchPage]:
    names: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for (url, anchor, _), others in _other_names(site):
        names[url][anchor] = (*names[url].get(anchor, ()), *others)
    return [
        SearchPage(
            page.url,
            page.language,
            page.title,
            _summary(page) if page.kind in _FOUND_BY_NAME else body,
            page.game,
            page.kind if page.kind in _RANKED_APART else "page",
            names[page.url],
        )
        for page, body in bodies.items()
        if not page.document.front_matter.redirect_to
    ]


def _summary(page: Page) -> str:
    return f"<p>{escape(page.document.front_matter.description)}</p>"


def _other_names(site: Site) -> Iterator[tuple[Target, tuple[str, ...]]]:
    for page in site.pages:
        if aliases := page.document.front_matter.aliases:
            yield Target(page.url), aliases
        for heading in page.document.headings:
            if heading.also:
                yield Target(page.url, heading.anchor), heading.also
        if page.kind == "glossary":
            entries = {term.anchor: term.names for term in page.terms if term.url == page.url}
            for link in page.document.references:
                target, names = site.targets.get(link), entries.get(link.section)
                if target and names and _is_rule_of(target, link.section, names, site):
                    yield target, names


def _is_rule_of(target: Target, entry: str, names: tuple[str, ...], site: Site) -> bool:
    """An entry may link to a related rule too. Its own has its anchor, or starts with its name."""
    if not (page := site.by_url.get(target.url)):
        return False
    title = page.section_titles.get(target.anchor, page.title).casefold()
    heading = f"{title.partition(':')[0]} "
    return target.anchor == entry or any(heading.startswith(f"{n.casefold()} ") for n in names)
