from harcrend.render.theme import ImportGraph

SOURCES = {
    "js/a/top.js": b'import {\n  one,\n} from "./middle.js";\nconst later = import("../lazy.js");',
    "js/a/middle.js": b'export * from "../low.js";\nimport "./side.js";\nimport "./missing.js";',
    "js/a/side.js": b'// import "../lazy.js";\n/** @import {T} from "../lazy.js" */',
    "js/low.js": b"import side from './a/side.js'",
    "js/lazy.js": b"",
}


def test_only_static_imports_of_the_themes_own_files_are_followed():
    needed = ImportGraph(SOURCES).with_imports("js/a/top.js")
    assert needed == ["js/a/top.js", "js/a/middle.js", "js/low.js", "js/a/side.js"]


def test_a_script_gains_the_imports_that_it_lacks():
    graph = ImportGraph(SOURCES)
    assert graph.indirect_imports("js/a/top.js") == b'\n;import"../low.js"\n;import"./side.js"'
    assert graph.indirect_imports("js/a/middle.js") == b""


def test_every_published_script_finds_its_imports_in_one_round_trip(built_site):
    scripts = {
        path.as_posix(): path.read_bytes() for path in built_site.glob("assets/*/js/**/*.js")
    }
    # The minifier joins the lines, and imports are looked for at the start of one.
    graph = ImportGraph({name: text.replace(b";", b";\n") for name, text in scripts.items()})
    assert max(len(graph.with_imports(name)) for name in scripts) > 10
    assert [name for name in scripts if graph.indirect_imports(name)] == []
