"""The command line. Each command imports what it needs, so that `calc` starts quickly."""

import argparse
import gc
import os
import re
import signal
import sys
import time
import tomllib
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from harcrend import bundled
from harcrend.problems import BuildError

if TYPE_CHECKING:
    from harcrend.builder import Builder

CHECKOUT = Path(__file__).resolve().parents[1]
_INTERRUPTED = 130
_TERMINATED = 143
_EVERY_INTERFACE = "0.0.0.0"
_OWN_OPTIONS = ("-h", "--help", "--version")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments.insert(0, "build")
    if arguments[0] == "test":  # Its options are its own.
        return _test(arguments[1:])
    options = _parser().parse_args(arguments)
    # Unwinding stops the processes that a build has started, and removes its scratch files.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        options.run(options)
    except BuildError as error:
        print(error.summary(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="harcrend", description="Builds a rules site from a folder of Markdown."
    )
    version = tomllib.loads(bundled.PYPROJECT.read_text("utf-8"))["project"]["version"]
    parser.add_argument("--version", action="version", version=f"harcrend {version}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    source = argparse.ArgumentParser(add_help=False)
    source.add_argument(
        "source",
        nargs="?",
        type=Path,
        metavar="SOURCE",
        help="default: this folder if it has a site.toml, or else the bundled site",
    )
    building = argparse.ArgumentParser(add_help=False, parents=[source])
    building.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    building.add_argument(
        "--lenient", action="store_true", help="only warn of broken links and missing translations"
    )

    build = commands.add_parser("build", parents=[building], help="build the site (the default)")
    build.add_argument("--base-url", metavar="URL", help="overrides base_url of site.toml")
    build.set_defaults(run=_build)

    serve = commands.add_parser("serve", parents=[building], help="build, serve and rebuild")
    serve.add_argument(
        "--host",
        nargs="?",
        const=_EVERY_INTERFACE,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="let in phones on the same network",
    )
    serve.add_argument("--port", type=_port, help="default: the first free one from 8000")
    serve.set_defaults(run=_serve, base_url="/")

    new = commands.add_parser("new", help="start a site of your own")
    new.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    new.add_argument(
        "--game", metavar="NAME", help="a bundled game to copy, or a new name to start a game"
    )
    new.add_argument(
        "--language", choices=bundled.LANGUAGES, help="default: your system's; for a copy, both"
    )
    new.set_defaults(run=_new)

    calc = commands.add_parser("calc", parents=[source], help="answer JSON requests, one a line")
    calc.set_defaults(run=_calc)

    wording = commands.add_parser("wording", help="write out the strings to translate")
    wording.add_argument("language", type=_language, metavar="LANGUAGE", help="a code, such as de")
    wording.add_argument(
        "source", nargs="?", type=Path, default=".", metavar="SOURCE", help="default: this folder"
    )
    wording.set_defaults(run=_wording)
    commands.add_parser("test", help="run every check (in a checkout)")
    return parser


def _test(arguments: list[str]) -> int:
    if not (CHECKOUT / "build.py").is_file():
        print("`test` checks Harcrend itself, so it runs only in a checkout.", file=sys.stderr)
        return 2
    import subprocess

    return subprocess.call([sys.executable, "-m", "tools", *arguments], cwd=CHECKOUT)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**16:
        raise argparse.ArgumentTypeError(f"'{text}' is not a port number from 0 to 65535")
    return int(text)


def _language(text: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z\d]{2,8})?", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a language code such as de or pt-BR")
    return text


def _source(options: argparse.Namespace) -> Path:
    return options.source or (Path.cwd() if Path("site.toml").is_file() else bundled.SITE)


def _builder(options: argparse.Namespace) -> "Builder":
    # A build makes millions of objects that last, and the collector would keep revisiting them.
    gc.set_threshold(200_000)
    from harcrend.builder import Builder

    source = _source(options)
    return Builder(source, options.out, lenient=options.lenient, base_url=options.base_url)


def _build(options: argparse.Namespace) -> None:
    builder = _builder(options)
    print(f"Building {builder.source}…", file=sys.stderr)
    started = time.monotonic()
    report = builder.build()
    print(report.summary(builder.out, time.monotonic() - started), file=sys.stderr)
    gc.freeze()  # Spares the collector a last pass over the whole site at exit.


def _serve(options: argparse.Namespace) -> None:
    from harcrend.serve.server import serve

    if options.source is None and Path(options.host).is_dir():  # serve --host SOURCE
        options.source, options.host = Path(options.host), _EVERY_INTERFACE
    serve(_builder(options), options.host, options.port)


def _new(options: argparse.Namespace) -> None:
    from harcrend.new.creating import create_site

    create_site(options.folder, options.game, options.language)
    print(f"Started a site in {options.folder}. To see it, run:", file=sys.stderr)
    print(f'  cd "{options.folder}"\n  harcrend serve', file=sys.stderr)


def _wording(options: argparse.Namespace) -> None:
    from harcrend.translating import write_untranslated

    written = write_untranslated(options.source, options.language)
    for path, strings in written.items():
        print(f"{path}: {strings}", file=sys.stderr)
    done = f"Wrote {sum(written.values())} strings to translate. Begin with site.toml there."
    print(done if written else f"'{options.language}' has every string.", file=sys.stderr)


def _calc(options: argparse.Namespace) -> None:
    from harcrend.calc import answer_all, site_service

    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    try:
        with redirect_stdout(sys.stderr):  # What a site's own calculator prints is no answer.
            answer_all(site_service(_source(options)), requests, answers)
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`. Keep Python from flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
