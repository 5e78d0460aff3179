"""The kinds of callout, under the names that GitHub, Obsidian, MkDocs and Jekyll give them."""

from xml.etree.ElementTree import Element, SubElement

from harcrend.parse.text import set_text

_KINDS = {
    **{kind: kind for kind in ("note", "example", "formula", "warning", "tip", "important")},
    **dict.fromkeys(("caution", "danger", "error", "failure", "bug"), "caution"),
    **dict.fromkeys(("hint", "success"), "tip"),
    **dict.fromkeys(("info", "notice", "highlight", "new"), "note"),
    "attention": "warning",
    "példa": "example",
    "statblock": "statblock",
}


def callout(line: int, name: str, title: str | None, fold: str = "") -> Element:
    """An empty callout. With no `title` its name stands in; with "" it has none."""
    kind = _KINDS.get(name.lower(), "note")
    element = Element("details" if fold else "aside", {"class": f"callout {kind}"})
    if fold == "+":
        element.set("open", "")
    if not fold and (kind == "formula" or title == "" or (kind == "statblock" and not title)):
        if title:
            set_text(SubElement(element, "p"), line, title)
        return element
    heading = SubElement(element, "summary" if fold else "p", {"class": "callout-title"})
    if not title and name.lower() == kind and kind not in ("formula", "statblock"):
        SubElement(heading, "wording", key=f"site.callout.{kind}")
    else:
        set_text(heading, line, title or name.capitalize())
    return element


def as_callout(block: Element, line: int, classes: str) -> Element | None:
    """The paragraph or quote as a callout, if it has a class such as Jekyll themes use for one."""
    for written in classes.split() if block.tag in ("p", "bare", "blockquote") else ():
        name = written.removesuffix("-title").rpartition("-")[2]
        if name not in _KINDS:
            continue
        content = list(block) if block.tag == "blockquote" else [block]
        is_titled = written.endswith("-title") and len(content) > 1 and content[0].tag == "p"
        title = content.pop(0).text if is_titled else "" if name == "highlight" else None
        element = callout(line, name, title)
        element.extend(content)
        return element
    return None
