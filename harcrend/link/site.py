"""Links the documents of a source folder into a site."""

from collections.abc import Iterator, Mapping

from harcrend.embeds import Embedder
from harcrend.link.backlinks import Backlinks
from harcrend.link.embeds import EmbedChecker
from harcrend.link.glossary import Glossaries
from harcrend.link.hidden import why_missing
from harcrend.link.inclusions import include_notes
from harcrend.link.lists import Lists, add_declared_lists
from harcrend.link.menu import menu_of, unknown_files
from harcrend.link.old_addresses import OldAddresses
from harcrend.link.pages import Page, PageTree, generated_document
from harcrend.link.parity import differences
from harcrend.link.redirects import Redirects
from harcrend.link.rule_refs import RuleRefs
from harcrend.link.targets import BrokenLinkError, Target, Targets
from harcrend.link.unrendered import unrendered_kinds
from harcrend.parse.document import Document, Embed, FrontMatter, Reference
from harcrend.problems import Problem, Severity
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Sources
from rules.service import Service

_CALCULATORS = "calculators/"


class Site:
    """Every page with all that it refers to. Whatever is wrong is in `problems`."""

    def __init__(
        self,
        sources: Sources,
        documents: Mapping[SourceFile, Document],
        service: Service,
        embedder: Embedder,
    ) -> None:
        self.sources = sources
        self.problems: list[Problem] = []
        self.embeds = EmbedChecker(embedder)
        self._service = service
        self._embedder = embedder

        self.trees = {language: self._tree(language, documents) for language in sources.languages}
        self.menus = {language: menu_of(tree, sources) for language, tree in self.trees.items()}
        self.problems += unknown_files(sources.menu_file, sources.menu, sources)
        for file, _, entries in (each for tree in self.trees.values() for each in tree.summaries):
            self.problems += unknown_files(file, entries, sources)
        self.pages = [page for tree in self.trees.values() for page in tree.pages[""].walk()]
        self.by_url = {page.url: page for page in self.pages}
        for page in self.pages:
            self.problems += (*page.document.problems, *self.embeds.admit(page))
        self.problems += unrendered_kinds(self.pages)
        if sources.config.require_translations:
            self.problems += differences(list(self.trees.values()))

        self.lists = Lists(list(self.trees.values()), sources.config)
        self.problems += self.lists.problems
        self.glossaries = Glossaries(self.pages)
        self.rule_refs = {language: RuleRefs(tree) for language, tree in self.trees.items()}
        self.problems += self.glossaries.problems
        for language, tree in self.trees.items():
            self.problems += (*tree.problems, *self.rule_refs[language].problems)

        self.backlinks = Backlinks(self.by_url)
        for page in self.pages:
            for target in self.rules_of(page):
                self.backlinks.add_calculator(page, target)
        self.old_addresses = OldAddresses(self.trees.values(), self.pages)
        targets = Targets(sources, self.pages, self.old_addresses.pages)
        self.redirects = Redirects(self.pages, targets)
        self.problems += (*self.redirects.problems, *self.old_addresses.problems)
        self.targets = {page: dict(self._resolve(page, targets)) for page in self.pages}
        self.problems += include_notes(self.by_url, self.targets)

    @property
    def runs_python(self) -> bool:
        embeds = (embed for page in self.pages for embed in page.document.embeds)
        return any(embed.kind in ("calculator", "fight", "characters") for embed in embeds)

    @property
    def calculators(self) -> set[str]:
        """The names of those that a page embeds."""
        return {page.document.embeds[0].name for page in self.pages if page.kind == "calculator"}

    def title(self, language: str) -> str:
        return self.sources.config.title_in(language) or self.trees[language].pages[""].title

    def rules_of(self, page: Page) -> list[Target]:
        """The rules that a calculator's page computes, the main one first."""
        if page.kind != "calculator":
            return []
        known = self.rule_refs[page.language].targets
        refs = self._service.calculator(page.document.embeds[0].name).refs
        return [known[ref] for ref in refs if ref in known]

    def _tree(self, language: str, documents: Mapping[SourceFile, Document]) -> PageTree:
        tree = PageTree(self.sources, language)
        tree.add_written(documents)
        embedded = {
            embed.name: (page, embed)
            for page in tree.pages.values()
            for embed in page.document.embeds
            if embed.kind == "calculator" and self.embeds.is_known(embed)
        }
        for order, name in enumerate(self._service.calculator_names() if embedded else ()):
            if name in embedded:
                self._add_calculator(tree, order, *embedded[name])
        if embedded and not tree.at(_CALCULATORS):
            title = self._service.wording(language).say("site.calculators")
            tree.add(_CALCULATORS, title, generated_document(Embed("pages", "")))
        tree.arrange()
        add_declared_lists(tree, self.sources.config)
        return tree

    def _add_calculator(self, tree: PageTree, order: int, host: Page, embed: Embed) -> None:
        try:
            title = self._embedder.title(embed.name, tree.language)
            summary = self._embedder.summary(embed.name, tree.language)
        except Exception as error:  # A calculator is a module, and importing it can raise anything.
            message = f"The calculator '{embed.name}' cannot be loaded: {error!r}"
            self.problems.append(Problem(host.file, embed.line, message, Severity.LOOSE_END))
            return
        # Both games have an "Initiative", and the menu lists them together.
        book = tree.pages.get(f"{embed.name.partition('.')[0]}/") if "." in embed.name else None
        nav = f"{book.nav_title}: {title}" if book else title
        document = generated_document(Embed("calculator", embed.name))
        document.front_matter = FrontMatter(nav=nav, description=summary, order=order)
        route = f"{_CALCULATORS}{embed.name.replace('.', '-').replace('_', '-')}/"
        tree.add(route, title, document, kind="calculator")

    def _resolve(self, page: Page, targets: Targets) -> Iterator[tuple[Reference, Target]]:
        for reference in page.document.references:
            try:
                target = targets.resolve(page, reference)
            except BrokenLinkError as error:
                # Raw HTML is the author's own: it may point at what only the server has.
                severity = Severity.WARNING if reference.syntax == "html" else Severity.LOOSE_END
                message = f"{error}{why_missing(reference.target, self.sources)}"
                self.problems.append(Problem(page.file, reference.line, message, severity))
                continue
            if reference.syntax != "footnote":
                self.backlinks.add_rule(page, reference.section, target)
            yield reference, target
