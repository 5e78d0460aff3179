"""Books written for other tools, and in other languages, come out as their authors meant."""

import re
import shutil

import pytest

from harcrend import limits
from harcrend.builder import Builder
from harcrend.cli import main

MKDOCS = """
site_name: Deep Delve
nav:
  - Start: index.md
  - Playing:
      - Into the fray: rules/combat.md
      - bestiary.md
  - Magic:
      - magic/index.md
      - magic/zap.md
      - magic/bolt.md
  - The villain:
      - His lair: plot.md
  - Forum: https://example.org/forum
  - gone.md
"""


def menu(folder, route=""):
    nav = re.search(r'<nav id="_menu".*?</nav>', folder.html(route), re.DOTALL)[0]
    return re.findall(r">([^<>\n]+)</(?:a|summary)>", nav)


def test_the_nav_of_mkdocs_is_the_menu(folder):
    names = ["index", "rules/combat", "bestiary", "magic/index", "magic/zap", "magic/bolt", "extra"]
    files = {f"docs/{name}.md": "Text" for name in names} | {"mkdocs.yml": MKDOCS}
    [warning] = folder.build(files | {"docs/plot.md": "---\ndraft: true\n---\n"})
    assert warning.startswith("mkdocs.yml: warning: The menu lists 'docs/gone.md', but there is no")
    expected = "Home|Playing|Into the fray|Bestiary|Magic|Overview|Zap|Bolt|Forum"
    assert menu(folder) == menu(folder, "extra") == expected.split("|")
    combat = folder.html("rules/combat")
    assert "<title>Into the fray · Rules · Deep Delve</title>" in combat
    assert 'rel="next" href="../../bestiary/"' in combat
    assert 'href="https://example.org/forum"' in combat
    assert re.findall("<details open><summary>(.*?)<", combat) == ["Playing"]

    folder.build({"mkdocs.yml": MKDOCS.replace("Playing", "At the table")})
    assert "At the table" in menu(folder, "magic/zap")


@pytest.mark.slow
@pytest.mark.parametrize("folders", [1, 2])
def test_a_long_section_of_a_nav_is_shortened_only_if_a_page_lists_the_rest(folder, folders):
    names = [f"f{n % folders}/p{n}.md" for n in range(90)]
    nav = "".join(f"\n    - {name}" for name in names)
    pages = {f"docs/{name}": "" for name in names}
    folder.build(pages | {"mkdocs.yml": f"nav:\n  - Spells:{nav}"})
    assert menu(folder) == ["Home", "Spells"]
    shown = ["All pages", *(f"P{n}" for n in range(30))], [f"P{n}" for n in range(90)]
    assert menu(folder, "f0/p0")[2:] == shown[folders - 1]
    assert len(folder.links("f0")) == 90 // folders


SUMMARY = """# Summary

[Foreword](README.md)

# Playing

- [Into the *fray*](<rules/close combat.md>)
    - [Grappling](./rules/grappling.md "Holds")
    - [Reach](rules/close%20combat.md#reach)
- [The villain](plot.md)
    - [Rumours](rumours.md)
- [Not written yet]()
<!-- - [Later](later.md) -->

---

[Forum](https://example.org/forum)
"""


@pytest.mark.parametrize(("top", "settings"), [("", ".gitbook.yaml"), ("src/", "book.toml")])
def test_a_summary_is_the_menu(folder, top, settings):
    pages = ("README", "rumours", "rules/close combat", "rules/grappling")
    files = {f"{top}{name}.md": "[All](/SUMMARY.md)" if not top else "Text" for name in pages}
    files |= {f"{top}SUMMARY.md": SUMMARY, f"{top}plot.md": "---\ndraft: true\n---", settings: ""}
    assert folder.build(files) == []
    expected = ["Playing", "Into the fray", "Overview", "Grappling", "Rumours", "Forum"]
    assert menu(folder) == ["Home", *(["Foreword"] if top else []), *expected]
    assert 'rumours/"' in re.search('rel="next"[^>]*', folder.html(f"{top}rules/grappling"))[0]
    assert 'http-equiv="refresh"' in folder.html(f"{top}SUMMARY")
    assert not any(b"villain" in content for content in folder.published().values())

    folder.build({f"{top}SUMMARY.md": SUMMARY.replace("Playing", "At the table")})
    assert "At the table" in menu(folder, f"{top}rumours")


def test_a_home_page_lists_the_chapters_of_its_only_folder(linked):
    linked.build({"src/a.md": "", "src/b.md": ""})
    assert linked.links() == ["./src/a/", "./src/b/"]


def test_each_book_of_several_has_its_own_summary(folder):
    files = {f"{book}/{name}.md": "" for book in "ab" for name in "xy"}
    folder.build(files | {"a/SUMMARY.md": "* [Two](y.md)\n* [One](x.md)"})
    assert menu(folder) == ["Home", "A", "Overview", "Two", "One", "B", "Overview", "X", "Y"]


def test_a_summary_with_prose_is_a_page(linked):
    linked.build({"a.md": "", "SUMMARY.md": "# In short\n\nRoll high.\n\n- [A](a.md)"})
    assert "Roll high." in linked.body("SUMMARY")


def test_gitbooks_pictures_are_found(linked):
    files = {".gitbook/assets/a b.png": "x", ".gitbook/includes/note.md": "x"}
    linked.build(files | {"README.md": "![](<.gitbook/assets/a b.png>)"})
    assert linked.links() == ["./gitbook/assets/a b.png"]
    assert sorted(linked.published()) == ["gitbook/assets/a b.png", "index.html"]


@pytest.mark.parametrize(
    ("name", "text", "title", "headings"),
    [
        ("010_04_tsz", "## Szintlépés\n#### A\n##### B", "Szintlépés", [(2, "A"), (3, "B")]),
        ("combat", "## Fighting\n## Fleeing", "Fighting", [(2, "Fleeing")]),
        ("Fire Giant", "### Fire giant", "Fire giant", []),
        ("Fire Giant", "## Tactics", "Fire Giant", [(2, "Tactics")]),
        ("fireball", "## Description", "Fireball", [(2, "Description")]),
        ("glossary", "## Round", "Glossary", [(2, "Round")]),
        ("a", "---\ntitle: Magic\n---\n## Mana", "Magic", [(2, "Mana")]),
        ("010_04_tsz", "Text\n## A", "Tsz", [(2, "A")]),
    ],
)
def test_the_first_heading_is_the_title_unless_the_page_has_a_better(
    linked, name, text, title, headings
):
    linked.build({f"{name}.md": text})
    page = linked.page(name)
    assert page.title == title
    assert [(each.level, each.title) for each in page.document.headings] == headings


def outline(entries):
    return [(each.title, len(each.children)) for each in entries]


def test_a_long_row_of_numbered_files_folds_into_chapters(linked):
    names = [f"0{a}0_{b:02}_{c:02}_x" for a in (1, 2) for b in range(8) for c in range(5)]
    linked.build({f"{name}.md": f"# {name[:9]}" for name in names} | {"index.md": "", "z.md": ""})
    top = linked.site.menus["en"].children
    assert outline(top) == [("010_00_00", 8), ("020_00_00", 8), ("Z", 0)]
    assert outline(top[0].children)[:2] == [("010_00_01", 3), ("010_01_00", 4)]
    assert [each.page.name for each in linked.site.menus["en"].walk()] == ["", *names, "z"]


@pytest.mark.parametrize(
    ("numbers", "first"),
    [([n for n in range(10, 100) if n % 10 < 4], ("10", 3)), (range(1, 60), ("1 – 9", 9))],
)
def test_many_numbers_fold_by_tens(linked, numbers, first):
    linked.build({f"{n:03}-x.md": f"# {n}" for n in numbers})
    assert outline(linked.site.menus["en"].children)[0] == first


def test_redirect_from_keeps_old_addresses(folder):
    page = "---\nredirect_from:\n- /old/way/\n- harc.html\n- /rules/new\n---\nText"
    assert folder.build({"rules/new.md": page, "index.md": "[a](/old/way/) [b](harc.html)"}) == []
    assert 'content="0; url=../../rules/new/"' in folder.html("old/way")
    assert b'content="0; url=./rules/new/"' in folder.published()["harc.html"]
    assert folder.links() == ["./rules/new/"] * 2
    assert menu(folder) == ["Home", "Rules", "Overview", "New"]


@pytest.mark.parametrize(
    "written", ["/a/", "/404.html", "/404.html/b", "/../out", "https://example.org/", "C:\\b"]
)
def test_an_old_address_that_is_taken_or_is_none_gets_a_warning(folder, written):
    [warning] = folder.build({"a.md": "Kept", "b.md": f"---\nredirect_from: {written}\n---"})
    assert warning.startswith("b.md: warning: 'redirect_from' has")
    assert "Kept" in folder.body("a")


def test_a_wiki_link_with_a_colon_is_just_missing(linked):
    first, second = linked.errors({"a.md": "[[Loot: Gold]]\n[b](C:/notes/c.md)"})
    assert "There is no published page or file 'Loot: Gold'" in first
    assert "outside the source folder" in second


def test_nav_order_of_jekyll_is_the_order(folder):
    folder.build({"a.md": "---\nnav_order: 2\n---\n", "b.md": "---\nnav_order: 1\n---\n"})
    assert menu(folder) == ["Home", "B", "A"]


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("/rules/new/", "../rules/new/"),
        ("rules/new.html#part", "../rules/new/#part"),
        ("https://example.org/?a=1&b", "https://example.org/?a=1&amp;b"),
    ],
)
def test_redirect_to_is_followed(folder, written, address):
    folder.build({"old.md": f"---\nredirect_to: {written}\n---\n", "rules/new.md": "## Part"})
    assert f'<meta http-equiv="refresh" content="0; url={address}">' in folder.html("old")
    assert f'<a href="{address}">' in folder.html("old")


@pytest.mark.parametrize("written", ["nowhere", "old.md", "javascript:alert(1)"])
def test_a_redirect_that_leads_nowhere_is_reported(folder, written):
    [warning] = folder.build({"old.md": f"---\nredirect_to: {written}\n---\n"}, lenient=True)
    assert "'redirect_to' leads" in warning
    assert "refresh" not in folder.html("old")


@pytest.mark.parametrize("name", ["items", "Items"])
def test_a_page_beside_a_folder_of_its_name(folder, name):
    files = {f"{name}.md": "Loose", "items/index.md": "Folder", "index.md": f"[a]({name}.md)"}
    [warning] = folder.build(files | {"items-2.md": "Second"})
    assert f"so this page is at '/{name}-3/'" in warning
    assert folder.links() == [f"./{name}-3/"]
    for route, text in {"items": "Folder", "items-2": "Second", f"{name}-3": "Loose"}.items():
        assert text in folder.body(route)


def test_a_page_stands_for_its_folder_whatever_the_capitals(folder):
    [warning] = folder.build({"Combat.md": "The basics", "combat/melee.md": "x"})
    assert "differ only in capitals" in warning
    assert "The basics" in folder.body("Combat")
    assert menu(folder) == ["Home", "Combat", "Overview", "Melee"]
    paths = [path.lower() for path in folder.published()]
    assert len(paths) == len(set(paths))


@pytest.mark.parametrize(("name", "path"), [("Assets/a.png",) * 2, ("App.md", "App/index.html")])
def test_a_folder_that_the_disk_has_merged_does_not_block_the_next_build(folder, name, path):
    [warning] = folder.build({"index.md": f"[a]({name})", name: "x"})
    assert "differ only in capitals" in warning
    if not (folder.out / path.lower()).exists():  # Do as a disk that ignores case would have.
        shutil.move(folder.out / path, folder.out / path.lower())
    folder.build()
    assert (folder.out / path).is_file()


def test_a_name_that_windows_has_shortened_does_not_block_the_next_build(folder):
    folder.build({"M.A.G.U.S..md": "Rules"})
    (folder.out / "M.A.G.U.S.").rename(folder.out / "M.A.G.U.S")
    folder.build()
    assert "Rules" in folder.body("M.A.G.U.S.")


def test_an_authors_404_page_is_used_unless_it_is_a_template(folder):
    assert folder.build({"index.md": "x", "404.html": "<p>Lost in the maze"}) == []
    assert folder.published()["404.html"] == b"<p>Lost in the maze"
    [warning] = folder.build({"404.html": "---\nlayout: default\n---\n{{ site.title }}"})
    assert "template of Jekyll" in warning
    assert b"There is no such page" in folder.published()["404.html"]


def test_a_file_at_a_pages_address_gives_way_in_a_lenient_build(folder):
    [warning] = folder.build({"index.md": "[Page](index.html)", "index.html": "File"}, lenient=True)
    assert "is taken" in warning
    assert "Page" in folder.body()


def test_a_large_folder_gets_a_list_of_titles(linked):
    linked.build({f"spells/{n}.md": f"# Spell {n}\nIt burns." for n in range(30)})
    assert len(linked.links("spells")) == 30
    assert "burns" not in linked.body("spells")


def test_a_folder_named_after_its_format_takes_the_projects_name(folder):
    folder.write({"deep-delve/md/a.md": "x"})
    Builder(folder.source / "deep-delve/md", folder.out).build(keep_index=True)
    assert "<title>Deep delve</title>" in folder.html()


@pytest.mark.parametrize(
    ("files", "language"),
    [
        ({"a.md": "Der Kämpfer würfelt in der Runde, und wenn er trifft, ist es Schaden."}, "de"),
        ({"a.md": "Le guerrier lance un dé et ajoute les bonus pour une attaque."}, "fr"),
        ({"a.md": "El guerrero tira los dados y suma el daño del arma."}, "es"),
        ({"a.md": "戦士はサイコロを振って、ダメージを決めます。"}, "ja"),
        (
            {"a.md": "El Dorado, Los Angeles y Las Vegas are the cities of the map, and of it."},
            "en",
        ),
        ({"a.md": "Az ork el akar futni, és ha nem tud, egy kört veszít."}, "hu"),
        ({"src/a.md": "x", "book.toml": '[book]\nlanguage = "sv"'}, "sv"),
        ({"a.md": "x", "_config.yml": "lang: nb-NO"}, "nb"),
        ({"docs/a.md": "x", "mkdocs.yml": "theme: {language: pl}"}, "pl"),
    ],
)
def test_a_language_with_no_wording_of_ours_is_named_rightly(linked, files, language):
    linked.build(files)
    assert linked.page().language == language


def test_such_a_language_is_that_of_the_html(folder):
    folder.build({"a.md": "x", "_config.yml": "lang: nb-NO"})
    assert '<html lang="nb"' in folder.html()


def test_the_strings_to_translate_are_written_out_and_then_used(folder, capsys):
    own = 'site.home = "Start"'
    folder.write({"site.toml": 'languages = ["de"]', "a.md": "x", "wording/de/site.toml": own})
    assert main(["wording", "de", str(folder.source)]) == 0
    assert (folder.source / "wording/de/site.toml").read_text("utf-8") == own
    rest = (folder.source / "wording/de/site-2.toml").read_text("utf-8")
    translated = rest.replace('site.menu = "Menu"', 'site.menu = "Menü"')
    assert folder.build({"wording/de/site-2.toml": translated}) == []
    assert 'aria-label="Menü"' in folder.html()
    assert menu(folder)[0] == "Start"
    main(["wording", "de", str(folder.source)])
    assert capsys.readouterr().err.endswith("'de' has every string.\n")


def test_a_site_near_the_limit_of_pages_gets_a_warning(folder, monkeypatch):
    monkeypatch.setattr(limits, "SITE_WARNING_BYTES", 3 * limits.MEGABYTE)
    assert folder.build({"index.md": "x"}) == []
    [warning] = folder.build({"index.md": "[[film.mp4]]", "film.mp4": bytes(3 * limits.MEGABYTE)})
    assert warning.startswith("film.mp4: warning: The site is 3 MB, and GitHub Pages takes")
