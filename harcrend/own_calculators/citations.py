"""The rules that a site's calculator cites, each of which must lead somewhere."""

import re
from collections.abc import Iterator, Mapping, Sequence

from harcrend import bundled
from harcrend.link.rule_refs import RuleRefs
from harcrend.own_calculators.script import Script
from harcrend.problems import Problem, Severity, suggestion
from rules.service.games import find_game


def citation_problems(
    scripts: Sequence[Script], rule_refs: Mapping[str, RuleRefs]
) -> Iterator[Problem]:
    cited = [(ref, script) for script in scripts for ref in script.refs]
    explicit = {ref for refs in rule_refs.values() for ref in refs.explicit}
    automatic = {ref for refs in rule_refs.values() for ref in refs.automatic} - explicit
    for ref, script in cited:
        if ref not in explicit and ref not in automatic:
            yield _dead_end(ref, script, explicit | automatic)
    for language, refs in rule_refs.items():
        for ref, script in cited:
            if ref in automatic and ref not in refs.targets:
                message = (
                    f"No heading in '{language}' is '{ref}', so no link leads there. "
                    f"Add {{#{ref.partition('.')[2]}}} to it in every language."
                )
                yield script.at_text(ref, message, Severity.WARNING)


def _dead_end(ref: str, script: Script, known: set[str]) -> Problem:
    game, _, anchor = ref.partition(".")
    if _is_in_bundled_book(game, anchor):
        message = f"The site has no copy of the page of '{ref}', so no link leads there."
        return script.at_text(ref, message, Severity.WARNING)
    advice = suggestion(ref, (each for each in known if ":" not in each))  # No calculator or fight.
    fix = (
        f"A rule is a heading of that name, or with {{#{anchor}}}, in the folder {game}/ "
        "of a game that is bundled or declared in site.toml."
        if anchor
        else "Name a rule as GAME.ANCHOR."
    )
    message = " ".join(filter(None, (f"There is no rule '{ref}'.", advice, fix)))
    return script.at_text(ref, message, Severity.LOOSE_END)


def _is_in_bundled_book(game: str, anchor: str) -> bool:
    """Any site may compute a bundled game's rule without publishing its text."""
    found = find_game(game)
    if found is None:
        return False
    pages = (bundled.SITE / "pages").glob(f"*/{game}/*.md")
    explicit = re.compile(rf"\{{#{re.escape(anchor)}[ }}]")
    is_ruling = anchor in (f"ruling-{name}" for name in found.rulings)
    return is_ruling or any(explicit.search(page.read_text(encoding="utf-8")) for page in pages)
