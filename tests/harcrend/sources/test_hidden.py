"""Hidden stays hidden. The word KILLER stands for all that readers must not get."""

import gzip

import pytest

HOME = {"index.md": "Welcome"}
DRAFT = "---\ndraft: true\n---\nKILLER "
TARGETED_CASCADE = "---\ncascade: {draft: true, target: {path: /a}}\npublish: true\n---"
QUARTZ = """
ignorePatterns: ["private", ".obsidian"], defaultDateType: "published",
transformers: [Plugin.FrontMatter()], filters: [Plugin.RemoveDrafts()],
"""


def leaks(folder):
    return [path for path, data in folder.published().items() if b"KILLER" in path.encode() + data]


def jekyll_defaults(*scopes):
    entries = (f"- scope: {scope}\n  values: {{published: {value}}}\n" for scope, value in scopes)
    return {"_config.yml": "defaults:\n" + "".join(entries)}


@pytest.mark.parametrize(
    ("settings", "hidden"),
    [
        ({}, "_drafts/plot.md"),
        ({}, "rules/_Drafts/old/map.png"),
        ({}, ".trash/plot.md"),
        ({"site.toml": 'exclude = ["gm/"]\npublish = ["*.md"]'}, "rules/GM/plot.md"),
        (
            {"mkdocs.yml": "exclude_docs: |\n  # Ours\n  /gm/\n", "docs/a.md": ""},
            "docs/gm/x.md",
        ),
        ({"mkdocs.yml": "draft_docs: |\n  *_wip.md\n", "docs/a.md": ""}, "docs/b/plot_wip.md"),
        (
            {"mkdocs.yml": "x: !!python/name:a.b\nplugins:\n- c\n- exclude: {glob: ['*.pdf']}"},
            "docs/plot.pdf",
        ),
        (
            {"mkdocs.yml": "INHERIT: .base.yml", ".base.yml": "draft_docs: gm", "docs/a.md": ""},
            "docs/gm/plot.md",
        ),
        ({"gm/gm.json": '{"draft": true}'}, "gm/deep/plot.md"),
        ({"gm/gm.11tydata.json": '{"permalink": false}'}, "gm/plot.md"),
        ({"plot.11tydata.json": '{"draft": true}'}, "plot.md"),
        ({"gm/.meta.yml": "draft: true"}, "gm/deep/plot.md"),
        ({"_config.yml": "exclude: [gm/, other]"}, "gm/plot.md"),
        ({"book/_config.yml": "exclude:\n  - '*.psd'"}, "book/art/map.psd"),
        ({"_config.yml": "collections: [plots]"}, "_plots/one.md"),
        ({"_config.yml": ""}, "_data/villains.yml"),
        ({"_config.yml": ""}, "_posts/2999-01-01-finale.md"),
        (jekyll_defaults(("{path: gm}", "false"), ("{path: ''}", "true")), "gm/plot.md"),
        (jekyll_defaults(("{type: posts}", "false")), "_posts/2001-01-01-plot.md"),
        ({".obsidian/publish.json": '{"excluded": ["GM"]}'}, "GM/plot.md"),
        ({".gitignore": "*.xcf"}, "map.xcf"),
        ({"quartz.config.ts": 'ignorePatterns: ["private"],'}, "content/private/plot.md"),
        ({"docusaurus.config.js": ""}, "docs/_plot.md"),
        ({"astro.config.mjs": ""}, "src/content/docs/_plot.md"),
        ({"_quarto.yml": ""}, "_plot.md"),
        ({".eleventyignore": "./gm/\n"}, "gm/plot.md"),
        ({"gm/gm.11tydata.yaml": "draft: true"}, "gm/plot.md"),
        ({"gm/gm.yml": "permalink: false"}, "gm/plot.md"),
        ({"gm/.mkdocsignore": "plot*"}, "gm/plot.md"),
        ({}, "map.excalidraw"),
    ],
)
def test_what_a_tool_leaves_out_is_left_out(linked, settings, hidden):
    shown = "docs/index.md" if "mkdocs.yml" in settings else "index.md"
    assert linked.build({shown: "Welcome", hidden: "KILLER"} | settings) == []
    assert leaks(linked) == []
    assert "Welcome" in linked.body()


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({}, "gm/a.md"),
        ({}, "conditions/hidden.md"),
        ({"quartz.config.ts": QUARTZ}, "content/a.md"),
        ({"_config.yml": "search_exclude: [a]\nexclude_from_localization: [b]"}, "a.md"),
        (
            {"hugo.toml": "buildDrafts = true\npublishDir = 'a'\n# ignoreFiles = ['a']"},
            "content/a.md",
        ),
        ({"a/mkdocs.yml": "plugins: [search, exclude-search]\nnav: [Drafts: a.md]"}, "a/docs/a.md"),
        ({"SUMMARY.md": "- [Home](index.md)"}, "a.md"),
        ({}, "_rules/a.md"),
        ({}, "secret_doors/a.md"),
        ({"hugo.toml": "ignoreFiles = []\n[cascade]\ntype = 'docs'"}, "content/a.md"),
        ({"book.toml": "", "src/SUMMARY.md": "- [A](./a.md)"}, "src/a.md"),
        ({".vitepress/config.ts": "export default {}"}, "a.md"),
        ({"orcs/orcs.json": '{"chief": {"draft": true}}'}, "orcs/a.md"),
        ({"_config.yml": "collections: {rules: {output: true}}"}, "_rules/a.md"),
        ({"_config.yml": "include: [_pages]"}, "_pages/a.md"),
        ({"_config.yml": ""}, "_posts/2001-01-01-a.md"),
        (jekyll_defaults(("{path: gm}", "false"), ("{path: gm/open}", "true")), "gm/open/a.md"),
        (jekyll_defaults(("{path: gm}", "false")), "gm-screen/a.md"),
        ({"site.toml": 'publish = ["_drafts/"]'}, "_drafts/a.md"),
    ],
)
def test_what_was_published_on_purpose_keeps_its_address(linked, settings, name):
    assert linked.build(HOME | settings | {name: "Open"}) == []
    assert "Open" in linked.body(name.removesuffix(".md"))


def test_a_page_may_overrule_the_defaults(linked):
    page = "---\npublished: true\n---\nOpen"
    linked.build(HOME | jekyll_defaults(("{path: gm}", "false")) | {"gm/a.md": page})
    assert "Open" in linked.body("gm/a")


def test_the_docs_folder_alone_hides_what_its_project_does(linked):
    (linked.source.parent / "mkdocs.yml").write_text("docs_dir: notes\nexclude_docs: /gm")
    linked.build(HOME | {"gm/plot.md": "KILLER"})
    assert leaks(linked) == []


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({}, "_private/plot.md"),
        ({}, "drafts/plot.md"),
        ({}, "03 Titkos jegyzetek/plot.md"),
        ({}, "inn/GM notes.md"),
        ({"quartz.config.ts": "filters: [Plugin.ExplicitPublish()]"}, "content/plot.md"),
        ({"quartz.config.ts": "ignorePatterns: [...mine]"}, "content/plot.md"),
        ({"a/mkdocs.yml": "plugins: [encryptcontent: {password_file: a}]"}, "a/docs/plot.md"),
        ({"a/mkdocs.yml": "plugins: [search, file-filter]"}, "a/docs/plot.md"),
        ({"a/_config.yml": "only_build_toc_files: true"}, "a/plot.md"),
        ({"a/_quarto.yml": "project: {render: ['*.md', '!plot.md']}"}, "a/plot.md"),
        ({"a/docusaurus.config.js": "docs: {exclude: ['plot.md']}"}, "a/docs/plot.md"),
        ({"gm/_index.md": TARGETED_CASCADE}, "gm/plot.md"),
        ({".obsidian/publish.json": '{"included": ["a"]}', "index.md": "publish: true"}, "plot.md"),
        ({".gitbook.yaml": "", "SUMMARY.md": "* [Home](index.md)"}, "plot.md"),
        ({"gm/gm.11tydata.js": "export default { draft: true }"}, "gm/plot.md"),
        ({"gm/index.md": DRAFT}, "gm/plot.md"),
        ({"gm/_index.md": DRAFT}, "gm/deep/plot.md"),
        ({".gitignore": "gm/"}, "gm/plot.md"),
        ({"hugo.toml": "[[cascade]]\ndraft = true\ntarget.path = '/gm/**'"}, "content/gm/plot.md"),
        ({"hugo.yaml": "ignoreFiles:\n- gm/"}, "content/gm/plot.md"),
        ({"config.toml": "ignored_content = ['gm/*']"}, "content/gm/plot.md"),
        (
            {"book.toml": "", "src/SUMMARY.md": "- [A](../index.md) <!-- [Plot](plot.md) -->"},
            "src/plot.md",
        ),
        ({"a/.vitepress/config.ts": "export default {srcExclude: ['p*']}"}, "a/plot.md"),
        ({"a/.eleventy.js": "config.ignores.add('plot.md')"}, "a/plot.md"),
        ({"a/mkdocs.yml": "plugins: [encryptcontent: {global_password: x}]"}, "a/docs/plot.md"),
        ({".obsidian/app.json": "{}", "index.md": "---\npublish: true\n---\n"}, "plot.md"),
        ({".obsidian/app.json": '{"userIgnoreFilters": ["gm/"]}'}, "gm/plot.md"),
        ({".obsidian/app.json": '{"userIgnoreFilters": ["/plot/"]}'}, "gm/plot.md"),
    ],
)
def test_where_the_build_cannot_tell_it_asks(linked, settings, name):
    [question] = linked.errors(HOME | settings | {name: "---\ndraft: false\n---\nKILLER"})
    assert question.startswith(f"{name}: error: Is this page for readers?")
    linked.build(lenient=True)
    assert leaks(linked) == []
    assert linked.build({"site.toml": f'exclude = ["{name}"]'}) == []
    assert leaks(linked) == []
    assert linked.build({"site.toml": f'publish = ["{name}"]'}) == []
    assert "KILLER" in linked.body(name.removesuffix(".md"))


@pytest.mark.parametrize(
    "settings",
    [
        {"_config.yml": "title: a: b\nexclude: [gm]"},
        {"mkdocs.yml": "INHERIT: none.yml"},
        {"mkdocs.yml": "INHERIT: mkdocs.yml"},
        {"mkdocs.yml": "plugins: {exclude: {regex: ['(']}}"},
        {"mkdocs.yml": "nav: &a [b: *a]"},
        {".obsidian/publish.json": "{"},
    ],
)
def test_settings_that_cannot_be_read_stop_even_a_lenient_build(linked, settings):
    [error] = linked.errors(HOME | settings, lenient=True)
    assert "may say what must stay hidden" in error


@pytest.mark.parametrize(
    "pages",
    [
        {"plot.md": DRAFT + "![](art/Rejtett%20t%C3%A9rk%C3%A9p.png)"},
        {"plot.md": DRAFT + "![[rejtett térkép.png|300]]"},
        {"plot.md": "---\ndraft: true\ncover: /art/Rejtett térkép.png\n---\n"},
        {"_drafts/plot.md": '<img src="{{ site.baseurl }}/art/Rejtett térkép.png">'},
        {"a.md": "Open %% ![](<art/Rejtett térkép.png>) %%"},
        {"a.md": "Open %% ![][map] %%\n\n[map]: <art/Rejtett térkép.png>"},
        {"art/index.md": DRAFT},
        {"a.md": "> [!secret]\n> ![[Rejtett térkép.png]]"},
        {"index.md": 'See art/Rejtett térkép.png, `"art/Rejtett térkép.png"`'},
        {"unused.html": '<img src="art/Rejtett térkép.png">'},
        {"index.md": "[a](a.html)", "a.html": '<!-- <img src="art/Rejtett térkép.png"> -->'},
    ],
)
def test_a_picture_that_only_hidden_text_uses_is_left_out(linked, pages):
    linked.build(HOME | pages | {"art/Rejtett térkép.png": "KILLER"})
    assert leaks(linked) == []


@pytest.mark.parametrize(
    "user",
    [
        {"a.md": "![](map.png)"},
        {"a.md": '<img srcset="../map.png 2x" alt="">'},
        {"a.md": "[Map](https://a.test/b/map.png)", "site.toml": 'base_url = "https://a.test/b/"'},
        {"a.md": '<p style="background: url(../map.png)">a</p>'},
        {"a.md": "<script>\nfetch('../map.png')\n</script>"},
        {"a.md": "---\nredirect_to: map.png\n---"},
        {"a.md": "[a](b/c.html)", "b/c.html": "<link href=d.css>", "b/d.css": "url('../map.png')"},
        {"theme/templates/parts/head.html": '<link rel="icon" href="{{ root }}map.png">'},
        {"site.toml": 'publish = ["map.png"]'},
    ],
)
def test_a_picture_that_readers_need_too_stays(linked, user):
    linked.build(HOME | user | {"plot.md": DRAFT + "![](map.png)", "map.png": "x"})
    assert "map.png" in linked.published()


def test_only_the_picture_that_is_named_goes(linked):
    pictures = {"gm/map.png": "KILLER", "map.png": "x", "gm/world-map.png": "x", "gm/p.png": "x"}
    linked.build(HOME | pictures | {"gm/plot.md": DRAFT + "![](map.png)", "a.md": "[[map.png]]"})
    assert pictures.keys() & linked.published().keys() == {"map.png"}


def test_a_namesake_that_readers_see_neither_hides_a_picture_nor_shows_one(linked):
    pictures = {"art/map.png": "x", "map.png": "x", "gm/map.png": "KILLER"}
    home = {"index.md": "![](art/map.png) ![](https://example.org/map.png)"}
    linked.build(home | pictures | {"gm/plot.md": DRAFT + "![](map.png)"})
    assert pictures.keys() & linked.published().keys() == {"art/map.png"}


def test_a_picture_never_stands_in_for_another_of_the_same_address(folder):
    files = {"hu/index.md": "![](map.png)", "hu/map.png": "x", "map.png": "KILLER"}
    [error] = folder.errors(files, lenient=True)
    assert error.startswith("map.png: error: The address '/map.png' is taken")
    folder.build({"site.toml": 'exclude = ["/map.png", "!hu/map.png"]'})
    assert folder.published()["map.png"] == b"x"


def test_a_link_to_what_is_left_out_says_why(linked):
    [error] = linked.errors({"index.md": "![](_drafts/map.png)", "_drafts/map.png": "KILLER"})
    assert "_drafts/map.png is left out, because of being in _drafts" in error
    linked.build(lenient=True)
    assert leaks(linked) == []


def test_a_page_that_becomes_a_draft_takes_its_picture_off_the_site(folder):
    folder.build(HOME | {"plot.md": "KILLER ![](map.png)", "map.png": "KILLER"})
    assert "map.png" in leaks(folder)
    folder.build({"plot.md": DRAFT + "![](map.png)"})
    assert leaks(folder) == []


def test_the_summary_counts_what_was_left_out(folder):
    folder.write({f"_drafts/{n}.md": "" for n in range(10, 32)})
    folder.write({"index.md": "a %%b%% c", "plot.md": DRAFT + "![](map.png)", "map.png": "x"})
    assert folder.builder.build(keep_index=True).summary("dist", 1).split("\n") == [
        "Left out 23 pages, 1 file, 1 comment:",
        f"  {', '.join(f'_drafts/{n}.md' for n in range(10, 30))} and 2 more, "
        "because of being in _drafts",
        "  plot.md, because of being marked as a draft",
        "  map.png, because of no published page using it, and 'publish' not naming it",
        "Built 1 page into dist in 1.0 s.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Shown %%see[^1]%%\n\n[^1]: KILLER",
        "Shown[^a] <!-- see[^b] -->\n\n[^a]: Cited\n[^b]: KILLER",
        "[//]: # (One line,\nand a KILLER one)\n\nShown",
        '[comment]: <> "One line,\nand a KILLER one"\nShown',
        "[//]: #\n(KILLER)\n\nShown",
        "[//]: # (KILLER\n\nShown (too)",
        "Shown\n[//]:#(KILLER)\n[_]: # (KILLER)",
        "Shown <!— KILLER —> <!– KILLER -->",
        "\tShown %%KILLER%%",
        "    7 %% 2\n\nShown %%KILLER%%",
    ],
)
def test_a_comment_leaves_nothing_of_itself_behind(linked, text):
    linked.build({"index.md": f"# Inn\n\n{text}\n"})
    assert leaks(linked) == []
    assert "Shown" in linked.body()


@pytest.mark.parametrize(
    "files",
    [
        {"plot.html": "---\npublished: false\n---\n<img src='KILLER.png'>", "KILLER.png": ""},
        {"index.md": "[Inn](inn.mdx)", "inn.mdx": "Text {/* KILLER */}"},
        {"plot.md": DRAFT, "plot.pdf": "KILLER", "plot.txt": "KILLER", "Makefile": "KILLER"},
        {"site.toml": 'publish = ["*.pdf"]', "_drafts/a.pdf": "KILLER", "titkos/a.pdf": "KILLER"},
        {"site.toml": 'publish = ["*"]', "inn.md.bak": "%%KILLER%%"},
        {"inn.md": "%%KILLER%%", "inn.md.bak": "%%KILLER%%", "#inn.md#": "%%KILLER%%"},
        {"plot.md.txt": DRAFT},
        {"plot.canvas": '{"nodes": [{"text": "KILLER"}]}'},
        {"mkdocs.yml": "docs_dir: .\nexclude_docs: KILLER.md", "KILLER.md": ""},
    ],
)
def test_a_file_that_is_no_page_of_ours_gives_nothing_away(linked, files):
    linked.build(HOME | files)
    assert leaks(linked) == []


def test_raw_notes_are_published_when_linked_unless_they_are_a_draft(linked):
    linked.build({"index.md": "[a](map.canvas) [b](old.html)", "map.canvas": "", "old.html": ""})
    assert {"map.canvas", "old.html"} <= linked.published().keys()
    [error] = linked.errors({"index.md": "[Plot](plot.qmd)", "plot.qmd": DRAFT})
    assert "because of being marked as a draft" in error
    [error] = linked.errors({"plot.qmd": "<!-- KILLER -->"})
    assert "because of a comment in it" in error
    assert linked.build({"site.toml": 'publish = ["plot.qmd"]'}) == []


def test_a_raw_note_with_too_long_front_matter_is_still_checked_for_comments(linked):
    note = f"---\ntitle: {'x' * 30_000}\n---\n"
    assert linked.build({"index.md": "[Plot](plot.qmd)", "plot.qmd": note}) == []
    [error] = linked.errors({"plot.qmd": f"{note}<!-- KILLER -->"})
    assert "because of a comment in it" in error


def test_what_a_host_reads_is_published_from_the_top_only(linked):
    names = ["CNAME", "robots.txt", "favicon.ico", "_headers", "gm/robots.txt", "notes.txt"]
    linked.build(HOME | {"_config.yml": ""} | dict.fromkeys(names, "x"))
    assert [name for name in names if name in linked.published()] == names[:4]


TWO_LANGUAGES = {
    f"pages/{language}/{name}": text
    for language in ("hu", "en")
    for name, text in {"index.md": "Open", "magus/Gonosz térv.md": "KILLER"}.items()
}


@pytest.mark.parametrize(
    "pattern",
    [
        "magus/Gonosz térv.md",
        "magus/gonosz te\u0301rv.md",
        "./magus/",
        r"magus\Gonosz térv.md",
        r".\pages\*\magus",
        "pages/magus/",
        " /magus/*.md ",
    ],
)
def test_an_exclude_works_however_its_path_is_written(linked, pattern):
    assert linked.build(TWO_LANGUAGES | {"site.toml": f"exclude = ['{pattern}']"}) == []
    assert leaks(linked) == []


@pytest.mark.parametrize(
    ("pattern", "meant"),
    [
        ("gm/plot", "rules/gm/plot.md"),
        ("gm/plot.md", "rules/gm/plot.md"),
        ("rules/gm/plot/", "rules/gm/plot.md"),
        ("plott.md", "rules/gm/plot.md"),
        ("gm/*.md", "rules/gm/"),
        ("old/, gm/", "rules/gm/"),
        (r"C:\Users\Anna\site\rules\gm", "rules/gm/"),
        ("kalandok/vegzet.md", "kalandok/végzet.md"),
        ("[old] inn.md", r"\\[old\\] inn.md"),
    ],
)
def test_an_exclude_that_just_misses_stops_the_build_with_its_spelling(linked, pattern, meant):
    files = dict.fromkeys(("rules/gm/plot.md", "kalandok/végzet.md", "[old] inn.md"), "x")
    [error] = linked.errors(HOME | files | {"site.toml": f"exclude = ['{pattern}']"}, lenient=True)
    assert error.endswith(f'Did you mean "{meant}"?')
    assert linked.build({"site.toml": f'exclude = ["{meant}"]'}) == []
    assert len(linked.site.sources.excluded) == 1


@pytest.mark.parametrize("pattern", ["*.xcf", "gm/", "day-3.md", "villains/index.md"])
def test_an_exclude_that_matches_nothing_is_named(linked, pattern):
    files = {"day-2.md": "x", "gm-screen.md": "x", "site.toml": f'exclude = ["{pattern}"]'}
    [warning] = linked.build(HOME | files)
    assert warning == f"site.toml: warning: '{pattern}' in 'exclude' matches nothing."


@pytest.mark.parametrize("pattern", ["magus/Gonosz térv", "../pages/magus/Gonosz térv.md"])
def test_the_advice_for_an_exclude_hides_every_language(linked, pattern):
    [error] = linked.errors(TWO_LANGUAGES | {"site.toml": f'exclude = ["{pattern}"]'})
    assert error.endswith('Did you mean "magus/Gonosz térv.md"?')


def test_the_translation_of_an_excluded_page_is_asked_about(linked):
    settings = 'languages = ["hu", "en"]\nrequire_translations = false\nexclude = ["hu/magus/"]'
    [question] = linked.errors(TWO_LANGUAGES | {"site.toml": settings})
    assert question.startswith("pages/en/magus/Gonosz térv.md: error: Is this page for readers?")


def test_an_exclude_cannot_hide_a_table(linked):
    files = {"site.toml": 'exclude = ["tables/"]', "pages/a.md": "x", "tables/magus.toml": ""}
    [error] = linked.errors(files, lenient=True)
    assert "It cannot hide tables/magus.toml" in error


@pytest.mark.parametrize("top", [{}, {"site.toml": ""}])
@pytest.mark.parametrize("name", ["pages/site.toml", "site.toml.txt", "site.toml.toml"])
def test_an_exclude_in_settings_that_are_not_read_stops_the_build(linked, top, name):
    errors = linked.errors(top | {"pages/gm/a.md": "x", name: 'exclude = ["gm/"]'}, lenient=True)
    assert any(each.startswith(f"{name}: error: Its 'exclude' is not read") for each in errors)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("pages", {"site.toml": 'exclude = ["plot.md"]'}),
        ("content", {"quartz.config.ts": "filters: [Plugin.ExplicitPublish()]"}),
        ("content", {"hugo.toml": "ignoreFiles = ['plot']"}),
    ],
)
def test_building_only_the_pages_of_a_project_minds_its_settings(linked, name, settings):
    linked.write(settings | {f"{name}/plot.md": "KILLER"})
    linked.source /= name
    [error] = linked.errors()
    assert "../site.toml" in error or "cannot follow" in error


def test_one_answer_for_all_pages_leaves_the_hidden_ones_hidden(linked):
    settings = {"mkdocs.yml": "docs_dir: .\nexclude_docs: b.md\nplugins: [encryptcontent]"}
    [question] = linked.errors(HOME | settings | {"a.md": "Open", "b.md": "KILLER"})
    assert '"*.md"' in question
    assert linked.build({"site.toml": 'publish = ["*.md"]'}) == []
    assert leaks(linked) == []


@pytest.mark.parametrize(
    "entry",
    [
        "hidden: true",
        "status: hidden",
        "secret: He is a werewolf",
        "published: Old Tower Press",
        "tags: [npc, private]",
    ],
)
def test_one_answer_serves_all_pages_with_a_key_of_two_meanings(linked, entry):
    pages = {f"npcs/{name}.md": f"---\n{entry}\n---\nKILLER" for name in "abc"}
    [question] = linked.errors(HOME | pages)
    assert f"with 2 more, because of '{entry.partition(':')[0]}'" in question
    linked.build(lenient=True)
    assert leaks(linked) == []
    assert linked.build({"site.toml": 'publish = ["npcs/"]'}) == []
    assert "KILLER" in linked.body("npcs/c")


@pytest.mark.parametrize("own", ["", "draft: true\n"])
def test_a_cascade_hides_its_folder_but_for_pages_that_say_otherwise(linked, own):
    files = {
        "gm/_index.md": f"---\n{own}cascade:\n  draft: true\n---\nKILLER",
        "gm/deep/plot.md": "KILLER",
        "gm/from-a-template.md": "---\ndraft: false\n---\nKILLER",
        "gm/open.md": "---\npublished: true\n---\nOpen",
        "gm-screen/a.md": "Open",
    }
    assert linked.build(HOME | files) == []
    assert leaks(linked) == []
    assert "Open" in linked.body("gm/open")
    assert "Open" in linked.body("gm-screen/a")


@pytest.mark.parametrize(
    ("home", "original", "translation"),
    [
        ({"hu/index.md": "Szia", "en/index.md": "Hi"}, "hu/plot.md", "en/plot.md"),
        (HOME, "plot.md", "plot.de.md"),
    ],
)
def test_the_translation_of_a_draft_is_asked_about(linked, home, original, translation):
    [question] = linked.errors(home | {original: DRAFT, translation: "KILLER"})
    assert question.startswith(f"{translation}: error: Is this page for readers?")
    linked.build(lenient=True)
    assert leaks(linked) == []
    linked.build({original: "Open", translation: DRAFT})
    assert "Open" in linked.body("plot")


@pytest.mark.parametrize(
    ("settings", "dates", "is_shown"),
    [
        ({"hugo.toml": ""}, "date: 3000-01-01T10:00:00Z", False),
        ({"config.toml": 'baseURL = "/"'}, "date: 3000-01-01\ndraft: false", False),
        ({"config/_default/hugo.yaml": ""}, "pubDate: 3000-01-01", False),
        ({"hugo.toml": ""}, "date: 2001-01-01", True),
        ({"hugo.toml": ""}, "date: 3000-01-01\npublishDate: 2001-01-01", True),
        ({"hugo.toml": "buildFuture = true"}, "date: 3000-01-01", True),
        ({"config.toml": "dice = 6"}, "date: 3000-01-01", True),
        ({}, "date: 3000-01-01", True),
    ],
)
def test_a_future_date_hides_a_page_only_where_hugo_would(linked, settings, dates, is_shown):
    page = {"content/war.md": f"---\n{dates}\n---\nKILLER"}
    assert linked.build(HOME | settings | page) == []
    assert bool(leaks(linked)) == is_shown


@pytest.mark.parametrize(
    "page",
    [
        "---\ntags: npc, private\n---\nKILLER",
        "> [!gm]\n> KILLER",
        "---js\n{ draft: true }\n---\nKILLER",
        "---js\nconst draft = true;\n---\nKILLER",
        "<!-- Later: <!-- a note --> KILLER -->",
        "{% comment %}{% comment %}a note{% endcomment %}KILLER{% endcomment %}",
    ],
)
def test_a_page_that_may_mean_to_hide_something_stops_the_build(linked, page):
    [error] = linked.errors(HOME | {"plot.md": page})
    assert error.startswith("plot.md")


@pytest.mark.parametrize(
    "page",
    [
        "+++\nrender = false\n+++\nKILLER",
        "Title: Plot\nStatus: skip\n\nKILLER",
        "---\ntags: [secret-doors, first-draft]\n---\nOpen {{- /* KILLER */ -}}",
        "<!-- KILLER <!-- KILLER --> Open <!-- KILLER -->",
    ],
)
def test_rarer_marks_need_no_question(linked, page):
    assert linked.build(HOME | {"plot.md": page}) == []
    assert leaks(linked) == []


def test_a_comment_in_an_alias_does_not_reach_search(folder):
    folder.build(HOME | {"inn.md": "---\naliases: ['Tavern %%KILLER%%']\n---\nAle"}, search=True)
    fragments = (folder.out / "search/fragment").iterdir()
    indexed = b"".join(gzip.decompress(path.read_bytes()) for path in fragments)
    assert b"Tavern" in indexed
    assert b"KILLER" not in indexed


@pytest.mark.slow
def test_a_comment_in_a_ruling_a_label_or_a_table_reaches_no_file(folder):
    files = {
        "site.toml": '[games.mine.rulings.ties]\ntext = "Ties win %%KILLER%% on d%%."\n'
        'title = "Ties <!-- secret -->KILLER<!-- /secret --> <b hidden>KILLER</b>"',
        "wording/en/own.toml": 'site.home = "Inn <!-- KILLER -->"',
        "tables/mine.gear.csv": "id,Name,Use\nrope,Rope,Climb %%KILLER%% <i hidden>KILLER</i>",
        "pages/index.md": "The rules\n\n::ruling mine.ties\n\n::table mine.gear",
    }
    folder.build(files, search=True)
    assert "Ties win  on d%%." in folder.body()
    assert leaks(folder) == []
    fragments = (folder.out / "search/fragment").iterdir()
    assert not any(b"KILLER" in gzip.decompress(path.read_bytes()) for path in fragments)
    [error] = folder.errors({"wording/en/own.toml": 'site.home = "Inn %%KILLER"'})
    assert "never closed" in error
