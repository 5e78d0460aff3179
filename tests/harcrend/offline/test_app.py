import json
import re
import struct
import zlib

from harcrend.offline import draw_icons

ROUND_ICON = """<svg xmlns="http://www.w3.org/2000/svg" width="10mm" height="10mm"
viewBox="0 0 10 10"><circle cx="5" cy="5" r="{radius}" fill="#803010"/></svg>"""
OWN_THEME = {"site.toml": "", "pages/index.md": "# Notes"}


def size_of(png):
    return struct.unpack(">II", png[16:24])


def corner_of(png):
    """The first pixel, as RGBA."""
    return tuple(zlib.decompressobj().decompress(png.partition(b"IDAT")[2], 5)[1:])


def test_each_language_has_a_manifest_with_its_title_as_text(folder):
    title = 'Ő & <b>"Tsa"'
    settings = f"[title]\nhu = '{title}'\nen = 'Rules'"
    folder.build({"site.toml": settings, "hu/index.md": "szia", "en/index.md": "hello"})
    files = folder.published()
    manifests = [json.loads(files[f"app/{language}.webmanifest"]) for language in ("hu", "en")]
    assert [(each["name"], each["start_url"]) for each in manifests] == [
        (title, "../"),
        ("Rules", "../en/"),
    ]
    icons = manifests[0]["icons"]
    assert [(icon["sizes"], icon["purpose"]) for icon in icons] == [
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    ]
    for icon in icons:
        assert "{}x{}".format(*size_of(files[f"app/{icon['src']}"])) == icon["sizes"]
    imported = re.findall(r'import "\./(.*)";\n', files["service-worker.js"].decode())
    own = {path for path in files if re.search("/js/(offline/worker/|watched-fetch)", path)}
    assert set(imported) == own


def test_icons_follow_the_sites_own_and_are_opaque_where_they_must_be(folder):
    folder.build(OWN_THEME | {"theme/images/icon.svg": ROUND_ICON.format(radius=5)})
    files = folder.published()
    assert corner_of(files["app/icon-512.png"])[3] == 0
    assert corner_of(files["app/icon-maskable.png"]) == (0x80, 0x30, 0x10, 255)
    assert corner_of(files["app/apple-touch-icon.png"]) == (0x80, 0x30, 0x10, 255)
    assert size_of(files["app/apple-touch-icon.png"]) == (180, 180)


def test_an_icon_with_no_background_gets_white_and_the_same_bytes_each_time():
    svg = ROUND_ICON.format(radius=3)
    first = draw_icons(svg)
    draw_icons.cache_clear()
    assert (first[0], first) == ("#ffffff", draw_icons(svg))


def test_a_broken_icon_is_named(folder):
    [error] = folder.errors(OWN_THEME | {"theme/images/icon.svg": "<svg"})
    assert error.startswith("theme/images/icon.svg: error: This cannot be drawn")
