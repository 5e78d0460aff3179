"""`python -m benchmarks [NAME…]`. A benchmark is a module here with `measure(bench) -> figures`."""

import argparse
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench, table


def main() -> int:
    known = sorted(
        path.stem
        for path in Path(__file__).parent.glob("[!_]*.py")
        if "\ndef measure(" in path.read_text("utf-8")
    )
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    parser.add_argument("--rounds", type=int, default=5, help="of each timing; default: 5")
    parser.add_argument("--site", type=Path, metavar="DIR", help="a built site; default: build one")
    parser.add_argument("--baseline", type=Path, metavar="DIR", help="another version's built site")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    for name in options.names or known:
        print(f"\n## {name}\n", flush=True)
        with Bench(options.rounds, options.site, options.baseline) as bench:
            figures = list(import_module(f"benchmarks.{name}").measure(bench))
        print(table(figures))
        missed |= any(figure.is_missed for figure in figures)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
