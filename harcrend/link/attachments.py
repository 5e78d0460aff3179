"""A file that is not a page is published only if the site uses it, or `publish` names it."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from harcrend import bundled
from harcrend.link.site import Site
from harcrend.link.targets import Target
from harcrend.problems import SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Placed

_READ_BY_HOSTS = re.compile(
    r"(robots|humans|ads)\.txt|sitemap\.xml|favicon\.\w+|apple-touch-icon[\w-]*\.png|404\.html"
    r"|CNAME|_headers|_redirects|google[\da-f]{16}\.html|BingSiteAuth\.xml"
)
_MAY_LOAD_FILES = (".html", ".htm", ".css", ".js", ".mjs", ".svg", ".webmanifest")
_COMMENT = re.compile(r"<!--.*?-->|(?<!\S)/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
# A path in quotes, in url(), in an attribute or a `srcset`, or after a template's {{ root }}.
_PATH = re.compile(r"""(?:["'`(=}]|\d[wx],) *([^"'`()<>={},?#\n]{1,300}\.\w+)(?=[\s"'`)>,?#])""")


def used_attachments(site: Site) -> list[Placed]:
    """Also those that raw HTML, the site's own theme or another used file loads."""
    sources = site.sources
    unused = {sources.address(each): each for each in sources.attachments}
    targets = [target for links in site.targets.values() for target in links.values()]
    targets += (each for each in site.redirects.of.values() if isinstance(each, Target))
    waiting = [unquote(url) for url in {target.url for target in targets}]
    for address, each in unused.items():
        if (each.is_wanted and not each.marks) or _READ_BY_HOSTS.fullmatch(address):
            waiting.append(address)
    for page in site.pages:
        markup = "\n".join(page.document.markup)
        if base := sources.config.base_url.rstrip("/"):
            markup = markup.replace(f'"{base}/', '"/')
        waiting += _named_in(markup, page.path)
    for file in sources.theme:
        if not file.path.startswith(str(bundled.SITE)):
            waiting += _loaded_by(file, "")
    used = []
    while waiting:
        address = waiting.pop()
        if attachment := unused.pop(address, None):
            used.append(attachment)
            waiting += _loaded_by(attachment.file, posixpath.dirname(address))
    return sorted(used, key=lambda each: each.file.name)


def _loaded_by(file: SourceFile, folder: str) -> Iterator[str]:
    if file.name.lower().endswith(_MAY_LOAD_FILES):
        with suppress(SourceError):  # Too large, or no text.
            yield from _named_in(read_text(Path(file.path)), folder)


def _named_in(code: str, folder: str) -> Iterator[str]:
    """The addresses that a browser would make of its paths, in this folder of the site."""
    for path in _PATH.findall(_COMMENT.sub("", code)):
        path = unicodedata.normalize("NFC", unquote(path))
        yield posixpath.normpath(posixpath.join("/", folder, path)).lstrip("/")
