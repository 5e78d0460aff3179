"""The devices on which tests open pages.

A new browser context costs more than most tests do, so a phone is wiped and lent again.
"""

from functools import partial
from urllib.parse import urlsplit

from tests.browser.pages_server import BLANK, PagesServer
from tests.browser.ready_python import use_ready_python

LOCAL_HOSTS = (None, "127.0.0.1", "localhost")
# After these methods of a page or its context, the phone is not lent again.
LASTING = ("close", "expose_binding", "expose_function", "grant_permissions", "new_cdp_session")
# A connection fails only where the test has cut it, or the page was left while it loaded.
# A module that is missing still counts, as its 404 is a message of its own.
CUTS = ("net::ERR_", "Failed to fetch dynamically imported module")


class Phone:
    """A context and its first page. With a `ready_site`, its pages ask the test's own Python."""

    def __init__(self, browser, ready_site, options):
        self.ready_site, self.options = ready_site, options
        self.strays, self.errors, self._origins = [], [], set()
        self._is_spent = options["service_workers"] != "block"
        self._changes = []  # For each that the test has made, the function that undoes it.
        self._context = context = browser.new_context(**options)
        if ready_site:
            use_ready_python(context, ready_site)
        context.on("requestfailed", self._note_stray)  # The browser reaches no other host.
        context.on("console", self._note_message)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error))
        context.on("page", lambda page: page.on("framenavigated", self._note_origin))
        self.page = context.new_page()
        self._devtools = context.new_cdp_session(self.page)
        self._watch_the_test()

    @property
    def can_be_wiped(self):
        return not (self._is_spent or self.page.is_closed())

    def wipe(self):
        """Leaves one tab as it began, with nothing stored but the HTTP cache."""
        for other in self._context.pages[1:]:
            other.close()
        origins = self._origins & PagesServer.running
        if self._changes or not origins:
            self.page.goto("about:blank")  # Nothing may go on loading once its route is gone.
        while self._changes:
            self._changes.pop()()
        for origin in origins:
            self.page.goto(origin + BLANK)
            self.page.evaluate("sessionStorage.clear(); window.name = ''")
            everything = {"origin": origin, "storageTypes": "all"}
            self._devtools.send("Storage.clearDataForOrigin", everything)
        self._devtools.send("Page.resetNavigationHistory")
        if not self.options.get("is_mobile"):
            self.page.mouse.move(0, 0)
        self.strays, self.errors, self._origins = [], [], set()

    def close(self):
        self._context.close()

    def _watch_the_test(self):
        page, context, changes = self.page, self._context, self._changes
        scheme = self.options.get("color_scheme", "light")
        plain = {"media": "null", "reduced_motion": "no-preference", "forced_colors": "none"}
        restorers = [
            (page, "emulate_media", partial(page.emulate_media, color_scheme=scheme, **plain)),
            (page, "set_viewport_size", partial(page.set_viewport_size, page.viewport_size)),
            (context, "set_offline", partial(context.set_offline, False)),
            (page, "route", partial(page.unroute_all, behavior="ignoreErrors")),
            (context, "route", partial(context.unroute_all, behavior="ignoreErrors")),
        ]
        for owner, name, undo in restorers:
            _after(owner, name, lambda *_, undo=undo: undo in changes or changes.append(undo))
        for owner in (page, context):
            remove = owner.remove_listener
            _after(owner, "on", lambda _, *on, remove=remove: changes.append(partial(remove, *on)))
            _after(owner, "add_init_script", lambda script, *_: changes.append(script.close))
            for name in filter(partial(hasattr, owner), LASTING):
                _after(owner, name, self._spend)

    def _spend(self, *_):
        self._is_spent = True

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


def _after(owner, name, note):
    """Has each call of a method reported to `note`, with its result and arguments."""
    method = getattr(owner, name)

    def call(*arguments, **options):
        result = method(*arguments, **options)
        note(result, *arguments)
        return result

    setattr(owner, name, call)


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
