import re

import pytest

from harcrend.builder import Builder


def own_files(folder):
    generated = ("assets/", "search/", "404.html", ".nojekyll", "harcrend-files.json")
    generated += ("app/", "service-worker.js")
    return sorted(path for path in folder.published() if not path.startswith(generated))


def test_a_bare_folder_builds_with_search_and_no_runtime(folder):
    files = {"README.md": "# Our rules", "spells/fire_ball.md": "Boom", "sheet.pdf": b"%PDF"}
    assert folder.build(files, search=True) == []
    assert own_files(folder) == [
        "index.html",
        "spells/fire_ball/index.html",
        "spells/index.html",
    ]
    assert {"search/pagefind.js", ".nojekyll", "404.html"} <= folder.published().keys()
    assert "<title>Fire ball · Spells · Our rules</title>" in folder.html("spells/fire_ball")
    assert folder.links("spells") == ["../spells/fire_ball/"]
    assert '"runtime"' not in folder.html()


def test_a_readme_gives_way_to_an_index(linked):
    linked.build({"README.md": "Read me", "index.md": "Home"})
    assert "Home" in linked.body()
    assert "Read me" in linked.body("README")


def test_a_mkdocs_project_is_read_from_its_docs_folder(linked):
    linked.build({"mkdocs.yml": "", "README.md": "x", "docs/index.md": "x", "docs/a.md": "x"})
    assert own_files(linked) == ["a/index.html", "index.html"]


@pytest.mark.parametrize(
    ("text", "language"),
    [("A harcos a kör elején támad.", "hu"), ("The fighter adds his TÉ to the roll.", "en")],
)
def test_the_language_is_guessed(folder, text, language):
    folder.build({"index.md": text})
    assert f'<html lang="{language}"' in folder.html()


def test_language_folders_are_found_and_may_share_images(folder):
    page = "![a](../map.png)"
    folder.build({"hu/a.md": page, "en/a.md": page, "de/a.md": page, "map.png": b"x"})
    assert folder.links("de/a") == ["../../map.png"]
    switches = re.findall(r'href="([^"]*)" lang="\w+"[^>]*>(\w+)', folder.html("a"))
    assert switches == [("../en/a/", "English"), ("../de/a/", "Deutsch")]


def test_nothing_hidden_and_nothing_from_outside_is_published(folder):
    outside = folder.source.parent / "private"
    outside.mkdir()
    (outside / "diary.md").write_text("KILLER")
    folder.write({"index.md": "x", ".env": "KILLER", ".git/a.md": "KILLER", "real.txt": "fine"})
    folder.write({"site.toml": 'publish = ["*"]', "plot.md": "---\ndraft: true\n---\nKILLER"})
    (folder.source / "diary.md").symlink_to(outside / "diary.md")
    (folder.source / "more").symlink_to(outside)
    (folder.source / "theme").symlink_to(outside)
    (folder.source / "env.txt").symlink_to(".env")
    (folder.source / "loop").symlink_to("loop")
    (folder.source / "alias.txt").symlink_to("real.txt")
    warnings = folder.build()
    left_out = [warning.partition(":")[0] for warning in warnings]
    assert left_out == ["diary.md", "env.txt", "loop", "more", "theme"]
    assert own_files(folder) == ["alias.txt", "index.html", "real.txt"]
    assert not any(b"KILLER" in content for content in folder.published().values())

    outer, hidden = folder.errors({"index.md": "[a](../private/diary.md)\n[b](.env)"})[2:4]
    assert "outside the source folder" in outer
    assert "hidden" in hidden


def test_an_output_folder_inside_the_sources_is_not_read_back(folder):
    folder.out = folder.source / "dist"
    folder.builder = Builder(folder.source, folder.out)
    folder.build({"index.md": "x"})
    folder.build()
    assert own_files(folder) == ["index.html"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.txt": "x"}, "no Markdown file"),
        ({"a.md": "[a](A/INDEX.html)", "A/INDEX.html": "x"}, "is taken"),
        ({"_drafts/a.md": "x"}, "Every page is left out, because of being in _drafts."),
        ({"a.md": "[a](a/index.html)", "a/index.html": "x"}, "is taken"),
        ({"a.md": "[a](a)", "a": "x"}, "is taken"),
        ({"404.html.md": "x"}, "404.html.md: error: The address '/404.html' is taken"),
        (
            {"a.md": "![[a.png]]", "404.html/a.png": "x"},
            "a.png: error: The address '/404.html' is taken",
        ),
        (
            {"a.md": "::ruling magus.reroll", "theme/templates/embeds/ruling.html": "\n{{ x }}"},
            "theme/templates/embeds/ruling.html:2: error: ",
        ),
        ({"a.md": "x", "d/" * 17 + "a.md": "x"}, "at most 16 deep"),
    ],
)
def test_refusals(folder, files, cause):
    (error,) = folder.errors(files)
    assert cause in error


def test_an_oversized_attachment_is_refused(folder):
    with (folder.source / "film.mp4").open("wb") as film:
        film.truncate(101 * 1024 * 1024)
    assert folder.build({"a.md": "Not used"}) == []
    [error] = folder.errors({"a.md": "[[film.mp4]]"})
    assert "film.mp4: error: The file is over the limit of 100 MB" in error


def test_a_wikis_home_is_the_home_page_unless_there_is_a_readme(linked):
    linked.build({"Home.md": "[[Ork]]", "Ork.md": "[[Home]]"})
    assert linked.links() == ["./Ork/"]
    assert linked.links("Ork") == ["../"]
    linked.build({"README.md": "x"})
    assert linked.links("Ork") == ["../Home/"]


@pytest.mark.parametrize("vault", ["", "pages/"])
def test_a_vaults_templates_are_left_out(linked, vault):
    files = {
        ".obsidian/templates.json": '{"folder": "Űrlapok/"}',
        ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": null}',
        "Űrlapok/NJK.md": "[[{{date}}]]",
        "index.md": "![](map.png)",
        "Files/map.png": "x",
    }
    linked.build({"site.toml": ""} | {vault + name: text for name, text in files.items()})
    assert own_files(linked) == ["Files/map.png", "index.html"]


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("pages/new.md.txt", "x", "Rename it to new.md."),
        ("tables/magus.toml.txt", "", "Rename it to magus.toml."),
        ("calculators/jump.py.txt", "", "Rename it to jump.py."),
        ("site.toml.txt", "", "Rename it to site.toml."),
        ("theme/colours.css", "", "Move it to theme/css/."),
        ("theme/templates/pgae.html", "", "Did you mean 'page.html'?"),
        ("wording/labels.toml", "", "Move it to wording/en/."),
        ("wording/en/own.toml", 'site.hom = "Tavern"', "Did you mean 'site.home'?"),
    ],
)
def test_a_file_that_would_have_no_effect_is_pointed_out(folder, linked, name, text, advice):
    folder = folder if name.startswith("wording/") else linked  # Only a whole build reads that.
    [warning] = folder.build({"site.toml": "", "pages/index.md": "x", name: text})
    assert warning.startswith(name)
    assert advice in warning


def test_a_sites_own_template_and_wording_may_be_new(folder):
    files = {
        "index.md": "x",
        "theme/templates/parts/head.html": '{% include "parts/motto.html" %}',
        "theme/templates/parts/motto.html": '<meta name="motto" content="{{ t(\'site.motto\') }}">',
        "wording/en/own.toml": 'site.motto = "Roll high"',
    }
    assert folder.build(files) == []
    assert "Roll high" in folder.html()


def test_settings_are_not_read_from_outside(folder):
    (folder.source.parent / "other.toml").write_text('title = "KILLER"')
    (folder.source / "site.toml").symlink_to("../other.toml")
    assert "links out of the source folder" in folder.errors({"index.md": "x"})[0]


def test_a_gm_screen_is_chosen_by_its_layout_and_not_by_its_name(folder):
    folder.build({"paraván.md": "---\nlayout: screen\n---\nx", "screen.md": "x"})
    assert 'class="kind-screen"' in folder.html("paraván")
    assert 'class="kind-screen"' not in folder.html("screen")
