"""The fight screen as a GM handles it. Every tap is counted."""

import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.taps import end_double_tap, tap_anew


class FightScreen:
    def __init__(self, page, site_url, game, language="en"):
        self.page, self.game = page, game
        self.url = f"{site_url}{'en/' if language == 'en' else ''}{game}/fight/"
        self.widget = page.locator(f"[data-fight={game}]")
        self.fighters = self.widget.locator("[data-combatant]")
        self.title = self.widget.locator("[data-part=prompt] h2")
        self.headline = self.widget.locator("[data-part=prompt] .headline")
        self.box = self.widget.locator(".thumb input")
        self.taps = 0

    def open(self):
        self.page.goto(self.url)
        return self.wait()

    def wait(self):
        self.page.wait_for_selector(
            "[data-fight][data-state=ready]:not([data-busy])", timeout=60_000
        )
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

    def tap_twice(self, target, gap_ms):
        """Two touches on one spot. They carry their own times, so the machine's speed is moot."""
        target.evaluate("each => each.scrollIntoView({block: 'center', behavior: 'instant'})")
        box, start = target.bounding_box(), time.time()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        browser = self.page.context.new_cdp_session(self.page)
        self.pause()
        for moment in (start, start + gap_ms / 1000):
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": moment}
                browser.send("Input.dispatchTouchEvent", touch)
            self.page.evaluate("new Promise(requestAnimationFrame)")
            self.wait()
        browser.detach()

    def pause(self):
        end_double_tap(self.page)

    def create(self):
        """Opens a new fighter's form, which is among the choices in a game that has a library."""
        if self.widget.locator("[data-action=choose]").count():
            self.tap("choose")
        self.tap("create")

    def main(self):
        self.tap(self.widget.locator("[data-key=main]"))

    def press(self, label, within="dialog[open], [data-part=prompt]"):
        self.tap(self.widget.locator(within).get_by_role("button", name=label, exact=True).last)

    def roll(self, value):
        self.type(self.box, value)
        self.main()

    def initiative(self, rolls):
        for name, roll in rolls.items():
            box = self.row(name).locator("input")
            expect(box).to_be_empty()
            box.fill(str(roll))
        self.main()

    def attack(self, name, target, needed, roll, damage=None, *, pick=False):
        """Checks who attacks whom and the roll needed, then types the real dice."""
        if pick:
            self.press(target)
        expect(self.title).to_have_text(f"{name} → {target}")
        expect(self.headline.locator("> *").first).to_contain_text(f" {needed}+")
        with self.at_most(2):
            self.roll(roll)
            if damage:
                expect(self.box).to_be_focused()
                self.roll(damage)

    def type(self, box, value):
        """Reaching for a box is part of typing in it, and is not counted."""
        if not box.evaluate("box => box === document.activeElement"):
            self.pause()
            box.tap()
        self.page.keyboard.type(str(value))

    def fill(self, **values):
        """Fills in the open form, and saves it."""
        form = self.widget.locator("dialog[open] form")
        for name, value in values.items():
            form.locator(f"[name={name}]").first.fill(str(value))
        self.tap(form.locator(".closing .primary"))

    def row(self, name):
        named = self.page.locator(".name").and_(self.page.get_by_text(name, exact=True))
        return self.fighters.filter(has=named)

    def open_panel(self, name):
        self.tap(self.row(name).locator("[data-panel]"))

    def notice(self, name):
        return self.widget.locator(f"[data-notice={name}]")

    def gauges(self):
        return self.fighters.evaluate_all(
            """rows => Object.fromEntries(rows.map(row => [
                row.querySelector(".name").textContent,
                [...row.querySelectorAll(".gauge")].map(gauge => Number(gauge.dataset.value)),
            ]))"""
        )

    def stored(self):
        return stored.read(self.page, self.game)

    def fight(self):
        return self.stored()["records"]["fight"]

    def download(self, action="export"):
        with self.page.expect_download() as download:
            self.tap(action)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def load(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap("import")
        chooser.value.set_files(path)
        expect(self.widget.locator("[data-notice]:visible")).to_have_count(1)
        self.wait()

    @contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps
