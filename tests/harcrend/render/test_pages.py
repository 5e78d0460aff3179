import base64
import hashlib
import re

import pytest

from harcrend.link.menu import from_folders
from harcrend.link.pages import Page
from harcrend.parse.document import Document
from harcrend.render.context import Navigation


def pager(folder, route):
    return dict(re.findall(r'<a rel="(prev|next)" href="([^"]*)"', folder.html(route)))


def test_pages_follow_their_order_and_then_their_names(folder):
    folder.build({"10.md": "", "2/a.md": "", "z.md": "---\norder: 1\n---", "éj.md": "", "f.md": ""})
    assert [pager(folder, route) for route in ("z", "2/a", "10", "f")] == [
        {"prev": "../", "next": "../2/"},
        {"prev": "../../2/", "next": "../../10/"},
        {"prev": "../2/a/", "next": "../%C3%A9j/"},
        {"prev": "../%C3%A9j/"},
    ]


def test_the_contents_list_has_two_levels(folder):
    folder.build({"a.md": "# T\n## A\n### B\n#### C\n## D"})
    contents = re.search(r'id="_contents".*?</nav>', folder.html("a"), re.DOTALL)[0]
    assert re.findall(r'</?ul>|(?<=href="#)\w', contents) == [
        "<ul>",
        "a",
        "<ul>",
        "b",
        "</ul>",
        "d",
        "</ul>",
    ]


def test_the_menu_of_a_large_site_shows_the_surroundings():
    home = Page("", "", "en", "Home", Document())
    home.children = [Page("", f"{n}/", "en", str(n), Document(), parent=home) for n in range(1000)]
    menu = Navigation(from_folders(home, {})).menu(home.children[500])
    assert menu.shortened
    assert [item.title for item in menu.children] == [str(n) for n in range(485, 515)]
    assert [item.title for item in menu.children if item.current] == ["500"]


def test_an_index_lists_what_the_menu_leaves_out(folder):
    folder.build({"index.md": "# Home"} | {f"{n}.md": "" for n in range(90)})
    assert folder.links() == [f"./{n}/" for n in range(90)]


def test_titles_stay_text(folder):
    name = '<b>Ork</b> & "Tsa"'
    folder.build(
        {"index.md": "::pages", "a.md": f"---\ntitle: '{name}'\ndescription: '{name}'\n---"}
    )
    for route in ("", "a"):
        assert "<b>" not in folder.html(route)
        assert "&lt;b&gt;Ork&lt;/b&gt; &amp; &#34;Tsa&#34;" in folder.html(route)


def test_values_and_tables_come_from_the_core(folder):
    text = "Margin :value[magus.numbers.overstrike_margin], :value[adnd.numbers.charge_bonus:+]."
    folder.build({"index.md": f"{text}\n::table adnd.range"})
    assert '<meta name="description" content="Margin 50, +2.">' in folder.html()
    assert "Margin 50, +2." in folder.body()
    assert "−5</td>" in folder.body()
    assert not (folder.out / "runtime").exists()


@pytest.mark.slow
def test_a_calculator_gets_a_page_and_is_listed_at_its_rule(folder):
    rule = "# Attack\n::calculator adnd.attack\n## The roll {#attack-roll}\ntext"
    folder.build({"en/adnd/attack.md": rule, "en/index.md": "[a](calculators/adnd-attack/)"})
    assert folder.links() == ["./calculators/adnd-attack/"]
    own_page = folder.body("calculators/adnd-attack")
    assert 'data-calculator="adnd.attack"' in own_page
    assert 'href="../../adnd/attack/#attack-roll"' in own_page
    assert "../../calculators/adnd-attack/" in folder.body("adnd/attack").partition("backlinks")[2]
    (setup,) = folder.out.glob("core/*.json")
    assert '"adnd.attack-roll":"adnd/attack/#attack-roll"' in setup.read_text(encoding="utf-8")


def test_a_whole_book_links_within_itself(folder):
    first = "# A\n## Roll\n[b](b.md#roll) [whole](b.md) [home](../index.md)[^1]\n\n[^1]: Note"
    folder.build({"index.md": "", "rules/a.md": first, "rules/b.md": "# B\n## Roll"})
    ids = re.findall(r' id="([^"]*)"', folder.body("rules/book"))
    links = folder.links("rules/book")
    assert len(ids) == len(set(ids))
    assert links[2:5] == ["#rules/b/roll", "#rules/b/", "../../"]
    assert {link[1:] for link in links if link.startswith("#")} <= set(ids)


def test_the_404_page_loads_nothing_and_its_policy_allows_what_is_inline(folder):
    settings = (
        'base_url = "https://example.org/r"\ncontent_security_policy = "default-src \'self\'"'
    )
    folder.build({"site.toml": settings, "index.md": ""})
    page = folder.published()["404.html"].decode()
    assert re.findall(r' (?:href|src)="([^"]*)"', page) == ["data:,", "/r/"]
    for tag in ("style", "script"):
        digest = hashlib.sha256(re.search(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)[1].encode())
        assert (
            f"{tag}-src &#39;self&#39; &#39;sha256-{base64.b64encode(digest.digest()).decode()}"
            in page
        )


def test_a_site_can_override_styles_templates_and_wording(folder):
    folder.build(
        {
            "index.md": "",
            "theme/css/99-own.css": ":root { --accent: teal; }",
            "theme/templates/parts/head.html": '<meta name="own" content="{{ t("site.home") }}">',
            "wording/en/own.toml": 'site.home = "Tavern"',
        }
    )
    assert '<meta name="own" content="Tavern">' in folder.html()
    (styles,) = folder.out.glob("assets/*/site.css")
    assert styles.read_text(encoding="utf-8").replace(" ", "").endswith(":root{--accent:teal}")


def test_scripts_are_minified_where_that_is_safe(folder):
    nested = "f(`a ${x ? `b  c` : 1}`);"
    folder.build(
        {"index.md": "", "theme/js/a.js": "// Why.\nf( `a  b` );", "theme/js/b.js": nested}
    )
    scripts = [path.read_text("utf-8") for path in sorted(folder.out.glob("assets/*/js/[ab].js"))]
    assert scripts == ["f(`a  b`);", nested]


def test_a_mistake_in_a_template_names_its_line(folder):
    for text in ("\n{{ nothing }}", "\n{% if %}", '\n{{ t("none") }}'):
        (error,) = folder.errors({"index.md": "", "theme/templates/parts/head.html": text})
        assert error.startswith("theme/templates/parts/head.html:2: error:")


def test_a_widget_s_page_asks_for_its_modules_at_once_and_a_rule_page_only_for_the_frames(
    built_site,
):
    def preloaded(route):
        html = (built_site / route / "index.html").read_text("utf-8")
        return set(re.findall(r'rel="modulepreload" href="[^"]*?/js/([^"]+)"', html))

    assert {"fight/mount.js", "core/session.js", "storage.js"} <= preloaded("magus/fight")
    assert "search/dialog.js" not in preloaded("magus/fight")
    assert {"python/worker.js", "python/downloads.js"} <= preloaded("magus/fight")
    assert "site.js" in preloaded("magus/attack")
    assert not any(
        each.startswith(("python/", "calculator/")) for each in preloaded("magus/attack")
    )
