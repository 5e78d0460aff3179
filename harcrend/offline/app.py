"""The service worker's entry, the icons, and each language's web app manifest and status panel."""

import json

from harcrend.link.site import Site
from harcrend.offline.icons import Icons, draw_icons
from harcrend.problems import BuildError, Problem
from harcrend.render.theme import Theme
from harcrend.sources.find import THEME
from rules.service import Service

FOLDER = "app"
# A service worker controls the folder that it lies in, and its address must never change.
WORKER = "service-worker.js"
_WORKER_SOURCE = "js/offline/worker/main.js"
_ICON_SOURCE = "images/icon.svg"


def app_files(site: Site, theme: Theme, service: Service) -> dict[str, bytes]:
    icons = _icons(theme)
    files = {f"{FOLDER}/{icon.name}": icon.png for icon in icons.images}
    imports = (f'import "./{url}";\n' for url in theme.modules(_WORKER_SOURCE))
    files[WORKER] = "".join(imports).encode()
    for language in site.trees:
        files[f"{FOLDER}/{language}.webmanifest"] = _manifest(site, language, icons)
        context = {"t": service.wording(language).say, "has_calculators": site.runs_python}
        panel = theme.render("parts/offline-panel.html", context)
        files[f"{FOLDER}/panel.{language}.txt"] = panel.encode()
    return files


def _icons(theme: Theme) -> Icons:
    try:
        return draw_icons(theme.text(_ICON_SOURCE))
    except ValueError as error:
        message = f"This cannot be drawn as the site's icon: {error}. Save it as plain SVG."
        raise BuildError(Problem(f"{THEME}/{_ICON_SOURCE}", None, message)) from error


def _manifest(site: Site, language: str, icons: Icons) -> bytes:
    # It has no `id`: that is read from the origin's root, so two sites there would be one app.
    manifest = {
        "name": site.title(language),
        "lang": language,
        "start_url": f"../{site.sources.home(language)}",
        "scope": "../",
        "display": "standalone",
        "theme_color": icons.colour,
        "background_color": icons.colour,
        "icons": [
            {
                "src": icon.name,
                "sizes": f"{icon.size}x{icon.size}",
                "type": "image/png",
                "purpose": icon.purpose,
            }
            for icon in icons.images
            if icon.purpose
        ],
    }
    return json.dumps(manifest, ensure_ascii=False, separators=(",", ":")).encode()
