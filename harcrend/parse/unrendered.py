"""Finds the syntax of other tools that Harcrend does not render."""

import re
from collections.abc import Iterable, Iterator, Sequence

from markdown_it.token import Token

from harcrend.parse.blocks import prose_of
from harcrend.parse.document import Unrendered
from harcrend.parse.inline import LIQUID

_AS_TYPED = "It shows as typed."
# Each kind, where {} stands for its name, and what readers get instead.
_IN_TEXT = (
    (r"\{%-?\s*(?!end|els|when)(\w+(?:-\w+)*)", "{{% {} %}}", _AS_TYPED),
    (r"\{\{[<%]\s*(\w[\w/.-]*)", "{{{{< {} >}}}}", _AS_TYPED),
    (r"\{\{ *#(\w+)", "{{{{#{}}}}}", _AS_TYPED),
    (r"\{\{()-? *[\w.$]", "{{{{ … }}}}", _AS_TYPED),
    (r"<%()[^%]*+%>", "<% … %>", _AS_TYPED),
    (r"\$\$()[^$]++\$\$", "$$ … $$", _AS_TYPED),
    (r"^:::+() *[^:\s]", "::: …", _AS_TYPED),
    (
        r"^import ().{1,200} from ['\"]",
        "import … from",
        "It shows as typed, except in an .mdx file.",
    ),
    (r"^--8<--()", "--8<--", _AS_TYPED),
    (r"<([A-Z]+[a-z][A-Za-z\d.]*)(?=[\s/>])", "<{}>", "Only the text inside it shows."),
)
_ANY_IN_TEXT = re.compile("|".join(pattern for pattern, _, _ in _IN_TEXT), re.MULTILINE)
_MAY_HAVE_ANY = re.compile(r"[{<$]|:::|import ")  # Spares most paragraphs the slower search.
_VERBATIM = re.compile(r"\s*<(?:script|style|pre)\b", re.IGNORECASE)
# The languages of fences that a plug-in draws, rather than colours.
_DRAWN = re.compile(
    r"\{[a-z][\w-]*\}|(?:mermaid|dataview(?:js)?|base|query|tasks|math|chart|plantuml|leaflet|button"
    r"|encounter(?:-table)?|meta-bind[\w-]*|[\w-]+-stat(?:s|block))(?![\w-])"
)


def unrendered(tokens: Iterable[Token], line_numbers: Sequence[int]) -> Iterator[Unrendered]:
    for token in tokens:
        if token.nesting or not token.map:
            continue
        if token.type == "fence" and (language := _DRAWN.match(token.info.strip())):
            yield Unrendered(f"```{language[0]}", "It shows as code.", line_numbers[token.map[0]])
        text = prose_of(token)
        if not _MAY_HAVE_ANY.search(text) or _VERBATIM.match(text):
            continue
        for found in _ANY_IN_TEXT.finditer(text):
            if found.lastindex and not LIQUID.match(text, found.start()):
                _, kind, outcome = _IN_TEXT[found.lastindex - 1]
                line = line_numbers[token.map[0] + text.count("\n", 0, found.start())]
                yield Unrendered(kind.format(found[found.lastindex]), outcome, line)
