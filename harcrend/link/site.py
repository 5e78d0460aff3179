"""Links the documents of a source folder into a site."""

from collections.abc import Collection, Mapping

from jinja2 import Environment

from harcrend.embeds import Embedder
from harcrend.link.checks import EmbedChecker, compare_languages, unrendered_kinds
from harcrend.link.glossary import add_terms
from harcrend.link.inclusions import include_notes
from harcrend.link.lists import Lists
from harcrend.link.menu import menu_of, unknown_files
from harcrend.link.pages import PAGE_CARDS, Backlink, Page, PageTree, Target, generated_document
from harcrend.link.redirects import add_redirects, old_addresses
from harcrend.link.rule_refs import RuleRefs
from harcrend.link.targets import Resolver
from harcrend.parse.document import Document, Embed, Reference
from harcrend.parse.front_matter import FrontMatter
from harcrend.problems import Severity, SourceError
from harcrend.sources.files import SourceFile
from harcrend.sources.find import Sources
from rules.service import Service

_CALCULATORS = "calculators/"
_MOST_BACKLINKS = 24  # A longer list helps nobody.


class Site:
    """Every page with all that it refers to. Whatever is wrong is in `problems`."""

    def __init__(
        self,
        sources: Sources,
        documents: Mapping[SourceFile, Document],
        service: Service,
        templates: Environment,
        cited: Collection[str] = (),  # The rules that the site's own calculators name.
    ) -> None:
        self.sources = sources
        self.service = service
        self.embedder = Embedder(service, templates)
        self.embeds = EmbedChecker(self.embedder)

        self.trees = {language: self._tree(language, documents) for language in sources.languages}
        trees = list(self.trees.values())
        self.menus = {tree.language: menu_of(tree, sources) for tree in trees}
        self.pages = [page for tree in trees for page in tree.pages[""].walk()]
        self.by_url = {page.url: page for page in self.pages}
        self.lists = Lists(trees, sources.config)
        for page in self.pages:
            self.embeds.admit(page)
            add_terms(page)
        if sources.config.require_translations:
            compare_languages(trees)

        self.rule_refs = {tree.language: RuleRefs(tree, cited) for tree in trees}
        links = {
            language: {ref: target.from_root for ref, target in refs.targets.items()}
            for language, refs in self.rule_refs.items()
        }
        # From here on, the core knows where its rules are.
        self.service = Service(service.setup._replace(links=links))
        self.embedder = Embedder(self.service, templates)

        self.old_addresses = old_addresses(self.pages, trees)
        resolver = Resolver(sources, self.by_url, self.old_addresses)
        add_redirects(self.pages, resolver)
        self.targets: dict[Reference, Target] = {}  # A broken link has none.
        for page in self.pages:
            for rule in self.rules_of(page):
                self._add_backlink(rule, Backlink(page.title, page.url, is_calculator=True))
        for page in self.pages:
            for reference in page.document.references:
                self._link(page, reference, resolver)
        include_notes(self.by_url, self.targets)

        self.problems = [*self.lists.problems, *unrendered_kinds(self.pages)]
        for tree in trees:
            self.problems += unknown_files(tree, sources)
        for page in self.pages:
            self.problems += (*page.document.problems, *page.problems)

    @property
    def runs_python(self) -> bool:
        return any(page.embeds("calculator", "fight", "characters") for page in self.pages)

    def title(self, language: str) -> str:
        return self.sources.config.title_in(language) or self.trees[language].pages[""].title

    def rules_of(self, page: Page) -> list[Target]:
        """The rules that a calculator's page computes, the main one first."""
        known = self.rule_refs[page.language].targets
        refs = self.service.calculator(page.calculator).refs if page.calculator else ()
        return [known[ref] for ref in refs if ref in known]

    def _tree(self, language: str, documents: Mapping[SourceFile, Document]) -> PageTree:
        tree = PageTree(self.sources, language, documents)
        embedded = {
            embed.name: (page, embed)
            for page in tree.pages.values()
            for embed in page.embeds("calculator")
            if self.embeds.is_known(embed)
        }
        for order, name in enumerate(self.service.calculator_names() if embedded else ()):
            if name in embedded:
                self._add_calculator(tree, order, *embedded[name])
        if embedded and not tree.at(_CALCULATORS):
            title = self.service.wording(language).say("site.calculators")
            tree.add(_CALCULATORS, generated_document(PAGE_CARDS), title=title)
        tree.arrange()
        return tree

    def _add_calculator(self, tree: PageTree, order: int, host: Page, embed: Embed) -> None:
        try:
            title = self.embedder.title(embed.name, tree.language)
            summary = self.embedder.summary(embed.name, tree.language)
        except Exception as error:  # A calculator is a module, and importing it can raise anything.
            host.report(f"The calculator '{embed.name}' cannot be loaded: {error!r}", embed.line)
            return
        route = f"{_CALCULATORS}{embed.name.replace('.', '-').replace('_', '-')}/"
        if other := tree.at(route):
            message = f"The address '/{route}' is also that of a calculator. Rename one."
            other.report(message, severity=Severity.ERROR)
            return
        # Both games have an "Initiative", and the menu lists them together.
        book = tree.pages.get(f"{embed.name.partition('.')[0]}/") if "." in embed.name else None
        nav = f"{book.nav_title}: {title}" if book else title
        document = generated_document("calculator", embed.name)
        document.front_matter = FrontMatter(nav=nav, description=summary, order=order)
        tree.add(route, document, title=title).calculator = embed.name

    def _link(self, page: Page, reference: Reference, resolver: Resolver) -> None:
        try:
            target = resolver.resolve(page, reference.target, reference.syntax == "wiki")
        except SourceError as error:
            # Raw HTML is the author's own: it may point at what only the server has.
            severity = Severity.WARNING if reference.syntax == "html" else Severity.LOOSE_END
            page.report(str(error), reference.line, severity)
            return
        self.targets[reference] = target
        # Indexes, glossaries and screens point at every rule, so they make no backlinks.
        rule = self.by_url.get(target.url) if page.kind == "page" else None
        if not rule or rule.language != page.language or reference.syntax == "footnote":
            return
        section, heading = reference.section, page.section_titles.get(reference.section)
        if rule is not page or (heading and section != page.anchors.get(target.anchor, "")):
            origin = Target(page.url, section if heading else "").from_root
            self._add_backlink(target, Backlink(heading or page.title, origin, is_calculator=False))

    def _add_backlink(self, target: Target, link: Backlink) -> None:
        rule = self.by_url[target.url]
        if rule.kind == "page":
            links = rule.backlinks.setdefault(rule.anchors.get(target.anchor, ""), [])
            if len(links) < _MOST_BACKLINKS and link not in links:
                links.append(link)
