"""A calculator's form, used as a player uses it."""

import json
from contextlib import suppress

from playwright.sync_api import Error, expect

START_TIMEOUT_MS = 60_000
# `expect` looks again only after 100 ms or more, while most answers take ten.
SOON = """selector => new Promise(done => {
  const check = () => document.querySelector(selector) && done();
  const observer = new MutationObserver(check);
  observer.observe(document, {subtree: true, childList: true, attributes: true});
  setTimeout(() => (observer.disconnect(), done()), 1000);
  check();
})"""


class Form:
    def __init__(self, page, name):
        self.page = page
        self.selector = f'form[data-calculator="{name}"]'
        self.root = page.locator(self.selector)

    def await_briefly(self, selector):
        """Only saves time: the `expect` that follows is the check."""
        with suppress(Error):  # The page may be reloading.
            self.page.evaluate(SOON, self.selector + selector)

    @classmethod
    def open(cls, page, site_url, name, fragment=""):
        page.goto(f"{site_url}calculators/{name.replace('.', '-').replace('_', '-')}/{fragment}")
        return cls(page, name).ready()

    def ready(self):
        return self.reaches("ready")

    def reaches(self, state):
        self.await_briefly(f"[data-state={state}]")
        expect(self.root).to_have_attribute("data-state", state, timeout=START_TIMEOUT_MS)
        return self

    def control(self, name):
        return self.root.locator(f'[name="{name}"]')

    def field(self, name):
        return self.root.locator(f'[data-field="{name}"]')

    def fold_of(self, name):
        """What the fold that holds a field says of itself."""
        return self.root.locator(f'details:has([data-field="{name}"]) [data-fold-holds]').first

    def boxes(self, name, row=0):
        return self.field(name).nth(row).locator("input")

    def holds(self, name, *faces, row=0):
        """A roll has just these boxes."""
        boxes = self.boxes(name, row)
        expect(boxes).to_have_count(len(faces))
        for index, face in enumerate(faces):
            expect(boxes.nth(index)).to_have_value(face)

    def news(self, name):
        return self.root.locator(f'[data-news="{name}"]')

    @property
    def headline(self):
        return self.root.locator("[data-part=headline]")

    def reveal(self):
        """On a rule page the inputs are folded away, and would move under a click."""
        self.root.evaluate("form => form.querySelector('.opener')?.setAttribute('open', '')")

    def unfold(self):
        self.reveal()
        for fold in self.root.locator(".inputs details:not([open]) > summary").element_handles():
            fold.click()

    def fill(self, **values):
        for name, value in values.items():
            self.control(name).fill(str(value))

    def pick(self, name, value):
        self.reveal()
        self.root.locator(f'[name="{name}"][value="{value}"]').check()

    def tap(self, action):
        self.reveal()
        self.root.locator(f'[data-action="{action}"]:visible').first.click()

    def output(self, name):
        return self.root.locator(f'[data-output="{name}"]')

    def shows(self, **outputs):
        for name, value in outputs.items():
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            quoted = json.dumps(text, ensure_ascii=False)
            self.await_briefly(f" [data-output={name}][data-value={quoted}]")
            expect(self.output(name)).to_have_attribute("data-value", text)

    def notice(self, name):
        return self.root.locator(f'[data-notice="{name}"]')

    def link(self):
        self.tap("share")
        return self.root.locator("[data-shared-link] input").input_value()
