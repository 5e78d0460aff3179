import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harcrend import output
from harcrend.builder import Builder
from harcrend.problems import BuildError

CHECKOUT = Path(__file__).parents[2]


def build_in_process(folder, prelude="", **options):
    script = f"{prelude}\nfrom harcrend.cli import main\nraise SystemExit(main())"
    command = [sys.executable, "-c", script, "build", folder.source, "--out", folder.out]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, errors="replace", **options)


def test_a_failed_build_leaves_the_last_good_site(folder):
    folder.build({"index.md": "good"})
    good = folder.published()
    folder.errors({"index.md": "[a](none.md)"})
    assert folder.published() == good


@pytest.mark.slow
def test_a_build_killed_while_writing_leaves_the_last_good_site(folder):
    folder.build({"index.md": "good"})
    good = folder.published()
    folder.write({"index.md": "new ![](map.png)", "map.png": b"x"})
    die = "import os, shutil; shutil.copyfile = lambda *_: os._exit(9)"
    assert build_in_process(folder, die).returncode == 9
    assert folder.published() == good
    folder.build()
    assert "new" in folder.body()
    assert sorted(path.name for path in folder.out.parent.iterdir()) == ["notes", "site"]


@pytest.mark.slow
def test_a_terminated_build_tidies_up(folder):
    folder.write({"index.md": "![](map.png)", "map.png": b"x"})
    stop = "import shutil, signal; shutil.copyfile = lambda *_: signal.raise_signal(signal.SIGTERM)"
    assert build_in_process(folder, stop).returncode == 143
    assert [path.name for path in folder.out.parent.iterdir()] == ["notes"]


@pytest.mark.slow
def test_a_build_with_no_room_leaves_the_last_good_site(folder):
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files")
    folder.build({"index.md": "good"})
    good = folder.published()
    folder.write({"index.md": "![](map.png)", "map.png": bytes(3_000_000)})
    limit = (2_000_000, 2_000_000)
    run = build_in_process(
        folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert run.returncode == 1
    assert "cannot be written: File too large" in run.stderr
    assert folder.published() == good
    assert sorted(path.name for path in folder.out.parent.iterdir()) == ["notes", "site"]


def test_without_an_atomic_swap_an_interrupted_one_is_undone(folder, monkeypatch):
    folder.build({"index.md": "good"})
    rename = Path.replace

    def interrupted(path, target):
        if path.name.endswith("-new"):
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(output, "_exchange", lambda *_: False)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            folder.build({"index.md": "new", "more.md": "x"})
    assert "good" in folder.body()
    folder.build()
    assert "new" in folder.body()


@pytest.mark.parametrize("built_before", [False, True])
def test_a_folder_with_foreign_files_is_refused(folder, built_before):
    if built_before:
        folder.build({"index.md": "x"})
    (folder.out / "photos").mkdir(parents=True)
    (folder.out / "photos" / "cat.jpg").write_bytes(b"cat")
    assert "'photos/cat.jpg', which Harcrend did not write" in folder.errors({"index.md": "x"})[0]
    assert folder.published()["photos/cat.jpg"] == b"cat"


@pytest.mark.parametrize("way", [".", ".."])
def test_a_folder_that_holds_the_sources_is_refused(folder, way):
    folder.write({"index.md": "x"})
    with pytest.raises(BuildError, match="holds the sources"):
        Builder(folder.source, folder.source / way).build()


def test_a_file_changed_in_the_output_is_written_again(folder):
    folder.build({"index.md": "good"})
    (folder.out / "index.html").write_text("scribble")
    folder.build()
    assert "good" in folder.body()


def test_a_page_removed_from_the_output_is_written_again(folder):
    folder.build({"index.md": "x", "a.md": "good"})
    shutil.rmtree(folder.out / "a")
    folder.build()
    assert "good" in folder.body("a")


def test_an_edit_with_no_room_leaves_the_last_good_site(folder, monkeypatch):
    folder.build({"index.md": "good ![](map.png)", "map.png": b"1"})
    good = folder.published()
    folder.write({"index.md": "new ![](map.png)", "map.png": b"2"})

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    assert "No space left" in folder.errors()[0]
    assert folder.published() == good


BOOK = {
    "index.md": "# Home\n::pages",
    "glossary.md": "# Terms\n## round\nTen seconds.",
    "rules/a.md": "# A\nEach round.\n## One\n[b](b.md#two)",
    "rules/b.md": "# B\nLead.\n## Two\ntext ![map](../map.png)",
    "map.png": b"1",
}


@pytest.mark.slow
def test_equal_input_gives_equal_bytes(folder, other_folder):
    for seed, each in enumerate((folder, other_folder), start=1):
        each.write(dict(list(BOOK.items())[:: (-1) ** seed]))
        run = build_in_process(each, env=os.environ | {"PYTHONHASHSEED": str(seed)})
        assert (run.returncode, run.stdout) == (0, "")
    assert folder.published() == other_folder.published()


@pytest.mark.parametrize(
    "edit",
    [
        {"rules/b.md": "# B\nAnother lead.\n## Two"},
        {"rules/b.md": "# Renamed\n## Two"},
        {"rules/b.md": "# B\nLead.\n## Two {#moved}"},
        {"rules/b.md": "---\norder: 1\n---\n# B\n## Two"},
        {"rules/a.md": "# A\nEach round.\n## Other\n[b](b.md#two)"},
        {"rules/c.md": "# C"},
        {"rules/b.md": "---\nredirect_to: a.md\n---\n# B\n## Two"},
        {"glossary.md": "# Terms\n## text"},
        {"glossary.md": "# Terms\nNow with a lead.\n## round"},
        {"map.png": b"2"},
        {"theme/css/own.css": "p {}"},
        {"wording/en/own.toml": 'site.home = "Inn"'},
        {"site.toml": 'title = "Ours"'},
    ],
)
def test_a_rebuild_equals_a_fresh_build(folder, other_folder, edit):
    folder.build(BOOK)
    before = folder.published()
    folder.build(edit)
    other_folder.build(BOOK | edit)
    assert before != folder.published() == other_folder.published()


def test_a_removed_page_leaves_the_site(folder):
    folder.build(BOOK)
    (folder.source / "rules/a.md").unlink()
    folder.build()
    assert not (folder.out / "rules/a").exists()


@pytest.mark.parametrize("threads", [1, 2])
def test_worker_processes_give_the_same_site(folder, other_folder, monkeypatch, threads):
    folder.build(BOOK)
    monkeypatch.setattr("harcrend.parse.library._BYTES_PER_WORKER", {"fork": 1, "spawn": 1})
    monkeypatch.setattr("threading.active_count", lambda: threads)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    other_folder.build(BOOK)
    assert folder.published() == other_folder.published()
