"""What a site needs to be installed and stored: its icons, manifests, worker and list of files."""

import base64
import hashlib
import json
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from resvg_py import svg_to_bytes

from harcrend.link.site import Site
from harcrend.output import Content, size_of
from harcrend.problems import BuildError, Problem
from harcrend.render.theme import Theme
from harcrend.sources.decoding import unreadable
from harcrend.sources.find import THEME

FILE_LIST = "app/files.json"
_LIST_VERSION = 1
_HASH_LENGTH = 16
# A service worker controls the folder that it lies in, and its address must never change.
_WORKER = "service-worker.js"
# Hosts read these and do not serve them. Some answer with the home page, which looks like a fault.
_FOR_THE_HOST = (".nojekyll", ".htaccess", "CNAME", "_headers", "_redirects")

_ICON = "images/icon.svg"
# The icon is drawn on a square of 100 units. These are the parts of that plane that a PNG shows.
_WHOLE = "0 0 100 100"
_WITH_MARGIN = "-12.5 -12.5 125 125"  # A launcher may crop all but the middle 80%.
_TOP_EDGE = "49 2 2 2"
_ICONS_IN_MANIFEST = [
    {"src": "icon-192.png", "sizes": "192x192", "type": "image/png", "purpose": "any"},
    {"src": "icon-512.png", "sizes": "512x512", "type": "image/png", "purpose": "any"},
    {"src": "icon-maskable.png", "sizes": "512x512", "type": "image/png", "purpose": "maskable"},
]


def app_files(site: Site, theme: Theme) -> dict[str, bytes]:
    """The service worker's entry, the icons, and each language's manifest and status panel."""
    colour, icons = draw_icons(theme.text(_ICON))
    imports = (f'import "./{url}";\n' for url in theme.modules("js/offline/worker/main.js"))
    files = {**icons, _WORKER: "".join(imports).encode()}
    for language in site.trees:
        # It has no `id`: that is read from the origin's root, so two sites there would be one app.
        manifest = {
            "name": site.title(language),
            "lang": language,
            "start_url": f"../{site.sources.homes[language]}",
            "scope": "../",
            "display": "standalone",
            "theme_color": colour,
            "background_color": colour,
            "icons": _ICONS_IN_MANIFEST,
        }
        files[f"app/{language}.webmanifest"] = _json(manifest)
        context = {"t": site.service.wording(language).say, "has_calculators": site.runs_python}
        panel = theme.render("parts/offline-panel.html", context)
        files[f"app/panel.{language}.txt"] = panel.encode()
    return files


@lru_cache(maxsize=1)
def draw_icons(svg: str) -> tuple[str, Mapping[str, bytes]]:
    """The colour of its background, which is white if it has none, and each PNG by its path."""
    try:  # Nested in another picture, a broken one would just come out blank.
        svg_to_bytes(svg, width=16, height=16, dpi=96, skip_system_fonts=True)
    except ValueError as error:
        message = f"This cannot be drawn as the site's icon: {error}. Save it as plain SVG."
        raise BuildError(Problem(f"{THEME}/{_ICON}", None, message)) from error
    colour = _colour_of(_draw(svg, 1, _TOP_EDGE, "#fff"))
    return colour, {
        "app/icon-192.png": _draw(svg, 192, _WHOLE),
        "app/icon-512.png": _draw(svg, 512, _WHOLE),
        "app/icon-maskable.png": _draw(svg, 512, _WITH_MARGIN, colour),
        # iOS rounds the corners itself, and paints black what is transparent.
        "app/apple-touch-icon.png": _draw(svg, 180, _WHOLE, colour),
    }


def _draw(svg: str, size: int, view: str, background: str | None = None) -> bytes:
    """A nested picture loads no other file, and with no fonts every machine draws the same."""
    address = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    frame = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="{view}">'
        f'<image width="100" height="100" href="{address}"/></svg>'
    )
    return svg_to_bytes(frame, background=background, dpi=96, skip_system_fonts=True)


def _colour_of(pixel: bytes) -> str:
    """Reads a PNG of one RGBA pixel, which no row filter can alter."""
    row = zlib.decompressobj().decompress(pixel.partition(b"IDAT")[2])
    return f"#{row[1:4].hex()}"


class Inventory:
    """Lists a site's files for the service worker. It hashes only what changed since last time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Content, str]] = {}

    def of(self, files: Mapping[str, Content]) -> bytes:
        entries = {}
        for path, content in sorted(files.items()):
            # Browsers keep the worker themselves.
            if path != _WORKER and path.rpartition("/")[2] not in _FOR_THE_HOST:
                last, digest = self._last.get(path, (None, ""))
                entries[path] = (digest if content == last else _hash(content), size_of(content))
        self._last = {path: (files[path], digest) for path, (digest, _) in entries.items()}
        edition = _hash(_json(entries))
        return _json({"version": _LIST_VERSION, "edition": edition, "files": entries})


def _hash(content: Content) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()[:_HASH_LENGTH]
    try:
        with Path(content.path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:_HASH_LENGTH]
    except OSError as error:
        raise BuildError(unreadable(error).in_file(content.name)) from error


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
