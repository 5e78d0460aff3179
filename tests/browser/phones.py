"""The devices on which tests open pages.

A new browser context costs more than most tests do, so a phone is wiped and lent again.
"""

from functools import wraps
from urllib.parse import urlsplit

from tests.browser.pages_server import BLANK, PagesServer
from tests.browser.ready_python import use_ready_python

LOCAL_HOSTS = (None, "127.0.0.1", "localhost")
# What these methods of a page or its context do would outlast a wipe.
LASTING = (
    *("add_init_script", "expose_binding", "expose_function", "new_cdp_session", "on", "once"),
    *("emulate_media", "grant_permissions", "route", "set_offline", "set_viewport_size", "close"),
)
# A connection fails only where the test has cut it, or the page was left while it loaded.
# A module that is missing still counts, as its 404 is a message of its own.
CUTS = ("net::ERR_", "Failed to fetch dynamically imported module")


class Phone:
    """A context and its first page. With a `ready_site`, its pages ask the test's own Python."""

    def __init__(self, browser, ready_site, options):
        self.ready_site, self.options = ready_site, options
        self.strays, self.errors, self._origins = [], [], set()
        self._is_altered = options["service_workers"] != "block"
        self._context = context = browser.new_context(**options)
        if ready_site:
            use_ready_python(context, ready_site)
        context.on("requestfailed", self._note_stray)  # The browser reaches no other host.
        context.on("console", self._note_message)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error))
        context.on("page", lambda page: page.on("framenavigated", self._note_origin))
        self.page = context.new_page()
        self._devtools = context.new_cdp_session(self.page)
        self._watch_for_alterations(context)
        self._watch_for_alterations(self.page)

    @property
    def can_be_wiped(self):
        return not (self._is_altered or self.page.is_closed())

    def wipe(self):
        """Leaves one tab, with no history and nothing stored. Only the HTTP cache stays."""
        for other in self._context.pages[1:]:
            other.close()
        for origin in self._origins & PagesServer.running:
            self.page.goto(origin + BLANK)
            self.page.evaluate("sessionStorage.clear(); window.name = ''")
            everything = {"origin": origin, "storageTypes": "all"}
            self._devtools.send("Storage.clearDataForOrigin", everything)
        self.page.goto("about:blank")
        self._devtools.send("Page.resetNavigationHistory")
        self.page.mouse.move(0, 0)
        self.strays, self.errors, self._origins = [], [], set()

    def close(self):
        self._context.close()

    def _watch_for_alterations(self, owner):
        def altering(method):
            @wraps(method)
            def call(*arguments, **options):
                self._is_altered = True
                return method(*arguments, **options)

            return call

        for name in LASTING:
            if hasattr(owner, name):
                setattr(owner, name, altering(getattr(owner, name)))

    def _note_origin(self, frame):
        self._origins.add(f"http://{urlsplit(frame.url).netloc}")

    def _note_stray(self, request):
        if urlsplit(request.url).hostname not in LOCAL_HOSTS:
            self.strays.append(f"request to {request.url}")

    def _note_message(self, message):
        if urlsplit(message.location["url"]).path == "/favicon.ico":
            return  # The browser asks for this by itself when it shows an attachment.
        if message.type == "error" and not any(each in message.text for each in CUTS):
            self.errors.append(f"{message.text} ({message.location['url']})")


class Phones:
    def __init__(self, browser):
        self._browser, self._spare = browser, []

    def lend(self, ready_site, options):
        for phone in self._spare:
            if (phone.ready_site, phone.options) == (ready_site, options):
                self._spare.remove(phone)
                return phone
        return Phone(self._browser, ready_site, options)

    def take_back(self, phone):
        if phone.can_be_wiped:
            phone.wipe()
            self._spare.append(phone)
        else:
            phone.close()
