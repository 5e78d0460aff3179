"""Writes down what a release offers. Run it in a checkout of that release, once:

python -m harcrend build --out SITE
PYTHONPATH=. python ../main/tests/release/record.py SITE > ../main/tests/fixtures/release-X.json
"""

import json
import re
import subprocess
import sys
from pathlib import Path

COMMANDS = ("build", "serve", "new", "calc", "wording")
_SECTION = re.compile(r"<(?:h[1-6]|aside|form)\b[^>]*?\sid=\"([^\"]+)\"")


def flags(command):
    usage = subprocess.check_output(
        [sys.executable, "-m", "harcrend", command, "--help"], text=True
    )
    return sorted(set(re.findall(r"--[a-z][a-z-]*", usage)))


def pages(site):
    return {
        page.relative_to(site).as_posix(): " ".join(_SECTION.findall(page.read_text("utf-8")))
        for page in sorted(site.rglob("*.html"))
    }


def inputs(declared, rules, prefix=""):
    """Each input by its path, with its range or its options."""
    found = {}
    for name, field in declared.fields.items():
        if hasattr(field, "inputs"):
            found |= inputs(field.inputs, rules, f"{prefix}{name}.")
        elif hasattr(field, "options"):
            found[prefix + name] = [option.value for option in field.options(rules)]
        elif hasattr(field, "lowest"):
            found[prefix + name] = {"lowest": field.lowest, "highest": field.highest}
        else:
            found[prefix + name] = []
    return found


def requests(declared, rules):
    """The form as it opens, and with each input changed; all without the dice, then with them."""
    fields = declared.fields
    first = {name: field.start for name, field in fields.items() if field.start is not None}
    changes = [{}]
    for name, field in fields.items():
        if hasattr(field, "options"):
            changes += [{name: option.value} for option in field.options(rules)]
        elif field.control == "rows":
            changes += [{name: [row | {"roll": roll} for row in field.start]} for roll in (None, 4)]
        elif field.control in ("flag", "number"):
            changes.append({name: True if field.control == "flag" else min(12, field.highest)})
    rolls = {name: 4 for name, field in fields.items() if field.control == "roll"}
    return [first | change | rolled for rolled in ({}, rolls) for change in changes]


def answers(service, name):
    """Enough requests to give each output once."""
    calculator, kept, seen = service.calculator(name), [], set()
    for values in requests(calculator.inputs, service.rules(calculator.game)):
        values = json.loads(json.dumps(values, default=service.wording().text))
        outputs = service.answer({"calculator": name, "inputs": values}).get("outputs", {})
        if outputs.keys() - seen:
            seen |= outputs.keys()
            kept.append({"inputs": values, "outputs": outputs})
    return kept


def record(site):
    from harcrend import bundled
    from harcrend.calc import site_service

    service = site_service(bundled.SITE)
    calculators = {name: service.calculator(name) for name in service.calculator_names()}
    return {
        "commands": {command: flags(command) for command in COMMANDS},
        "pages": pages(site),
        "inputs": {
            name: inputs(each.inputs, service.rules(each.game))
            for name, each in calculators.items()
        },
        "answers": {name: answers(service, name) for name in calculators},
    }


if __name__ == "__main__":
    sections = [
        f" {json.dumps(section)}: {{\n"
        + ",\n".join(f"  {json.dumps({k: v}, ensure_ascii=False)[1:-1]}" for k, v in part.items())
        + "\n }"
        for section, part in record(Path(sys.argv[1])).items()
    ]
    print("{\n" + ",\n".join(sections) + "\n}")
