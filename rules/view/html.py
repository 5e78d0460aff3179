"""A small HTML builder that escapes everything it has not made itself."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

_VOID = frozenset({"br", "hr", "img", "input"})


class Html(str):
    """Markup that is safe to send as it is. Jinja recognises it by `__html__`."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


# None and False are left out, so a child can be written as `condition and tag(...)`.
Child: TypeAlias = "str | int | Iterable[Child] | None"


def escape(text: str) -> str:
    # The standard library's `html` would bring its table of entities into the browser.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def fragment(*children: Child) -> Html:
    return Html("".join(map(_markup, children)))


def tag(name: str, /, *children: Child, **attributes: str | int | float | None) -> Html:
    """An element. `class_` is `class`, `data_value` is `data-value`; True is a bare attribute."""
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += _attribute(key, value)
    if name in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{''.join(map(_markup, children))}</{name}>")


def drawing(kind: str, *shapes: Child) -> Html:
    """Hidden from screen readers: the legend or caption beside it says the same in words."""
    return tag("svg", shapes, class_=kind, aria_hidden="true")


def share(part: float, whole: float) -> str:
    """A length in a drawing, which then fits any screen while its text keeps its size."""
    return f"{round(100 * part / whole, 2):g}%"


# A screen repeats the same few classes and actions.
@lru_cache(maxsize=1024, typed=True)
def _attribute(key: str, value: str | int | float) -> str:
    name = key.rstrip("_").replace("_", "-")
    if isinstance(value, float):
        return f' {name}="{round(value, 2):g}"'
    return f" {name}" if value is True else f' {name}="{escape(str(value))}"'


def _markup(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, str):
        return escape(child)
    if child is None or child is False:
        return ""
    if isinstance(child, int):
        return str(child)
    return "".join(map(_markup, child))
