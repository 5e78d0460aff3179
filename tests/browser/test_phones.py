"""A phone that is lent again carries nothing from the test before."""

from tests.browser.chromium import NO_SERVICE_WORKER
from tests.browser.phones import Phones

STORE = """async () => {
  localStorage.kept = sessionStorage.kept = window.name = "kept";
  await caches.open("kept");
  await new Promise((done) => (indexedDB.open("kept").onsuccess = done));
  addEventListener("pagehide", () => (localStorage.late = "kept"));
}"""
STORED = """async () => [
  localStorage.kept, localStorage.late, sessionStorage.kept, window.name,
  await caches.has("kept"), (await indexedDB.databases()).some((each) => each.name === "kept"),
].filter(Boolean).length"""
LOOKS = """[
  window.isAltered, innerWidth, navigator.onLine,
  matchMedia("print").matches, matchMedia("(prefers-color-scheme: dark)").matches,
]"""


def test_a_phone_is_wiped_or_else_replaced(browser, site_url):
    phones = Phones(browser)
    phone = phones.lend(None, NO_SERVICE_WORKER)
    page = phone.page
    page.goto(site_url + "about/")
    first_length = page.evaluate("history.length")
    page.evaluate(STORE)
    page.goto(site_url)
    assert page.evaluate(STORED) == 6
    page.evaluate(STORE)
    page.context.new_page().goto(site_url)
    first_looks, heard = page.evaluate(LOOKS), []
    page.add_init_script("window.isAltered = true")
    page.emulate_media(color_scheme="dark", media="print")
    page.set_viewport_size({"width": 500, "height": 500})
    page.route("**/about/", lambda route: route.abort())
    page.context.set_offline(True)
    page.context.on("request", lambda request: heard.append(request.url))

    phones.take_back(phone)
    assert phones.lend(None, NO_SERVICE_WORKER) is phone
    page.goto(site_url + "about/")
    assert page.evaluate(STORED) == 0
    assert page.evaluate("history.length") == first_length
    assert page.context.pages == [page]
    assert page.evaluate(LOOKS) == first_looks
    assert page.url not in heard

    page.expose_function("lasting", print)
    phones.take_back(phone)
    assert page.is_closed()
