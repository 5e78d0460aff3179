import csv
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path

from playwright.sync_api import expect

QUERIES = Path(__file__).with_name("queries.csv")
# Playwright's own waiting polls, which takes ten times as long as a query.
SHOWN_LINKS = """async () => {
  const list = document.querySelector(".search ol");
  await new Promise((done) => {
    const check = () => list.ariaBusy === "false" && done();
    new MutationObserver(check).observe(list, { attributes: true });
    check();
  });
  return [...list.querySelectorAll("a")].map((link) => link.href);
}"""
SEARCH_ALL = f"""async (queries) => {{
  const box = document.querySelector(".search [type=search]");
  const found = [];
  for (box.value of queries) {{
    box.dispatchEvent(new Event("input"));
    found.push(await ({SHOWN_LINKS})());
  }}
  return found;
}}"""


def open_search(page, url):
    page.goto(url)
    page.locator("[data-search-open]").click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    shown_links(page)


def reopen_search(page):
    """Each opening loads the index anew."""
    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('.search ol').ariaBusy = 'true'")
    page.keyboard.press("/")
    shown_links(page)


def shown_links(page):
    return page.evaluate(SHOWN_LINKS)


def search(page, query):
    return page.evaluate(SEARCH_ALL, [query])[0]


def status(page):
    return page.locator(".search [role=status]")


def test_each_listed_query_opens_its_section(page, site_url):
    lines = [line for line in QUERIES.read_text("utf-8").splitlines() if not line.startswith("#")]
    misses = []
    for read, group in groupby(sorted(csv.reader(lines)), lambda row: row[0]):
        rows = list(group)
        open_search(page, site_url + read)
        found = page.evaluate(SEARCH_ALL, [query for _, query, _ in rows])
        for (_, query, wanted), links in zip(rows, found, strict=True):
            first = [*links, "-"][0].removeprefix(site_url).replace("%3A", ":")
            if not any(fnmatch(first, each) for each in wanted.split()):
                misses.append((read, query, first))
    assert misses == []


def test_outside_a_game_both_are_searched_until_one_is_chosen(page, site_url):
    open_search(page, site_url)
    for query, section in [
        ("tulutes", "magus/damage/#overstrike"),
        ("túlütést", "magus/damage/#overstrike"),
        ("kezdemenyezes", "magus/initiative/"),
        ("kezdemenyezes", "adnd/initiative/"),
        ("VÉ", "magus/combat-values/#ve"),
        ("ve", "magus/combat-values/#ve"),
        ("sfe", "magus/damage/#sfe"),
        ("túlerővel", "magus/outnumbered/"),
        ("thac0", "adnd/attack/#thac0"),
    ]:
        assert site_url + section in search(page, query)[:3], query

    words = ("varázslatot", "túlütést", "kezdeményezéssel")
    starts = [word[:length] for word in words for length in range(1, len(word) + 1)]
    found = page.evaluate(SEARCH_ALL, starts)
    assert [start for start, links in zip(starts, found, strict=True) if not links] == []

    assert search(page, "sárkány túlütése")[0] == site_url + "magus/damage/#overstrike"
    expect(status(page)).to_contain_text("Kihagyva: sárkány")
    assert search(page, "mi az a VÉ-hez?")[0] == site_url + "magus/combat-values/#ve"
    expect(status(page)).not_to_contain_text("Kihagyva")

    assert any("/magus/" in link for link in search(page, "roham"))
    page.get_by_role("radio", name="AD&D").check()
    links = shown_links(page)
    assert links
    assert all("adnd" in link for link in links)


def test_search_finds_calculators_and_follows_the_language_across_a_swap(page, site_url):
    open_search(page, site_url + "adnd/round/")
    assert site_url + "calculators/magus-aiming/" in search(page, "célzás")[:5]
    assert not any("/en/" in link for link in search(page, "túlütés"))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="English").click()
    page.get_by_role("button", name="Search", exact=True).click()
    expect(status(page)).to_contain_text("Type a word")
    after_swap = search(page, "parrying")
    assert site_url + "en/adnd/actions/#parry" in after_swap[:3]
    open_search(page, page.url.partition("#")[0])
    assert search(page, "parrying") == after_swap


def test_another_games_rule_is_announced_unless_that_game_was_named(page, site_url):
    open_search(page, site_url + "en/adnd/round/")
    warning = page.locator(".search-warning:visible")
    assert search(page, "parry")
    expect(warning).to_have_count(0)
    search(page, "overstrike")
    words = "AD&D has nothing on this. This rule is from another game: M.A.G.U.S."
    expect(warning).to_have_text(words)
    page.keyboard.press("Enter")
    expect(page.locator("#overstrike")).to_be_in_viewport()
    expect(warning).to_contain_text(words)

    page.keyboard.press("/")
    shown_links(page)
    links = search(page, "tied initiative adnd")
    assert [link for link in links if "ties" in link or "/rulings/" in link] == [
        site_url + "en/adnd/initiative/#ruling-ties"
    ]
    page.keyboard.press("Enter")
    expect(page.locator("#ruling-ties")).to_be_in_viewport()
    expect(page.locator(".game-tag")).to_have_text("AD&D")
    expect(page.locator(".game-tag")).to_be_in_viewport(ratio=1)
    expect(warning).to_have_count(0)


def test_search_loads_on_first_use_and_works_by_keyboard(page, notes_url):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(notes_url + "war/melee/", wait_until="networkidle")
    assert [url for url in requested if "/search/" in url or "/preview/" in url] == []

    page.keyboard.press("/")
    page.keyboard.type("tavoli")
    expect(status(page)).to_have_text("1 result")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".search li a")).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    heading = page.get_by_role("heading", name="Távoli cél")
    expect(heading).to_be_in_viewport()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    expect(heading).not_to_be_in_viewport()
    page.keyboard.press("/")
    shown_links(page)
    assert search(page, "qqqq") == []
    expect(status(page)).to_contain_text("Nothing found")
    search(page, "tsa")
    expect(page.locator(".search li strong")).to_have_text('<b>Ork</b> & "Tsa"')
    expect(page.locator(".search li p")).to_contain_text("<i>grins</i>")
    search(page, "tavoli")
    page.locator(".search li a").click()
    expect(heading).to_be_in_viewport()


def test_enter_before_the_script_has_loaded_opens_the_result(page, notes_url):
    held = []
    page.route("**/search/dialog.js", lambda route: held.append(route))
    page.goto(notes_url)
    with page.expect_request("**/search/dialog.js"):
        page.keyboard.press("/")
    page.keyboard.type("tavoli")
    page.keyboard.press("Enter")
    expect(page.get_by_role("searchbox")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_role("heading", name="Távoli cél")).to_be_in_viewport()


def test_a_broken_download_is_reported_and_retried(new_page, notes_url):
    page = new_page(allow_errors=True)
    page.goto(notes_url)
    for broken in ("pagefind.js*", "pagefind-entry.json*", "fragment/*"):
        page.route(f"**/search/{broken}", lambda route: route.abort())
        reopen_search(page)
        assert search(page, "shield") == [], broken
        expect(status(page)).to_contain_text("did not load")
        page.unroute_all()
        assert search(page, "shields"), broken

    # An index that a deployment took away is not taken for an empty one.
    reopen_search(page)
    page.route("**/search/**", lambda route: route.abort())
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
    search(page, "shield")
    expect(status(page)).to_contain_text("did not load")
