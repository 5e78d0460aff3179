"""A game's characters as a player handles them. Every tap is counted."""

from tests.browser import stored
from tests.browser.taps import tap_anew

FOLLOW = """href => {
  const link = Object.assign(document.createElement("a"), { href });
  document.querySelector("main").append(link);
  link.click();
}"""


def follow(page, url):
    """Goes by a link, as a reader does, so that Python need not start again."""
    page.evaluate(FOLLOW, url)


class CharactersScreen:
    def __init__(self, page, site_url, game, language="en"):
        self.page, self.game = page, game
        self.url = f"{site_url}{'en/' if language == 'en' else ''}{game}/characters/"
        self.widget = page.locator(f"[data-characters={game}]")
        self.rows = self.widget.locator("[data-character]")
        self.taps = 0

    def open(self):
        self.page.goto(self.url)
        return self.wait()

    def reload(self):
        self.page.reload()
        return self.wait()

    def wait(self):
        ready = f"[data-characters={self.game}][data-state=ready]:not([data-busy])"
        self.page.wait_for_selector(ready, timeout=60_000)
        return self

    def tap(self, target):
        """A locator, or the `data-action` of a button that is in view."""
        if isinstance(target, str):
            scope = self.widget.locator("dialog[open]").last
            scope = scope if scope.count() else self.widget
            target = scope.locator(f"[data-action={target}]:visible").first
        tap_anew(target)
        self.taps += 1
        self.wait()

    def pick(self, name):
        self.tap(self.rows.filter(has=self.page.get_by_text(name, exact=True)))
        # The link is followed a moment after the tap.
        self.widget.locator("[data-open] [data-play]").wait_for()
        self.wait()

    @property
    def form(self):
        return self.widget.locator("dialog[open] form")

    def type(self, *texts):
        """Each goes where the focus is, and is followed by the keyboard's Next."""
        for text in texts:
            self.page.keyboard.type(str(text))
            self.page.keyboard.press("Enter")

    def box(self, name):
        return self.form.locator(f"[name={name}]").first

    def choose(self, name, option):
        """A drop-down list takes one tap to open and one to pick."""
        self.box(name).select_option(option)
        self.taps += 2

    def chip(self, label):
        self.tap(self.form.locator(".chip", has_text=label).first)

    def notice(self, name):
        return self.widget.locator(f"[data-notice={name}]")

    def stored(self):
        return stored.characters(self.page, self.game)

    def remove(self):
        self.tap("remove")
        self.tap("confirm-remove")
