"""The title of a page that begins with a lower heading, such as `## Levelling up`."""

import posixpath
from xml.etree.ElementTree import Element

from harcrend.parse.anchors import folded

GLOSSARY_NAMES = ("glossary", "szoszedet", "fogalomtar")
HEADINGS = {f"h{level}": level for level in range(1, 7)}

_NAMES_NO_PAGE = ("readme", "home", "index")
_ONLY_A_SECTION = (
    *("description", "overview", "summary", "introduction", "contents", "stats", "statblock"),
    *("leiras", "attekintes", "osszefoglalo", "bevezeto", "bevezetes", "tartalom"),
)


def promote_first_heading(body: Element, file: str) -> None:
    """Makes it the <h1>, and moves the other headings up so that no level is skipped."""
    headings = [each for each in body.iter() if each.tag in HEADINGS]
    if not headings or headings[0] is not body[0] or any(each.tag == "h1" for each in headings):
        return
    first, *others = headings
    if "also" in first.attrib or not _names_page(first.text or "", file):
        return
    first.tag = "h1"
    skipped = min((HEADINGS[each.tag] for each in others), default=2) - 2
    for each in others:
        each.tag = f"h{HEADINGS[each.tag] - skipped}"


def _names_page(heading: str, file: str) -> bool:
    name = posixpath.splitext(posixpath.basename(file))[0]
    if folded(name) == folded(heading):
        return True
    # As in Obsidian, "Fire Giant.md" is the title, and its first heading that of a section.
    is_titled = name[:1].isupper() and "_" not in name and folded(name) not in _NAMES_NO_PAGE
    return not (is_titled or folded(name) in GLOSSARY_NAMES or folded(heading) in _ONLY_A_SECTION)
