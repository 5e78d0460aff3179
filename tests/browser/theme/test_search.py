import csv
from itertools import groupby
from pathlib import Path

import pytest
from playwright.sync_api import expect

QUERIES = Path(__file__).with_name("queries.csv")


def open_search(page, url):
    page.goto(url)
    page.locator("[data-search-open]").click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.locator(".search ol")).to_have_attribute("aria-busy", "false")


def shown_links(page):
    expect(page.locator(".search ol")).to_have_attribute("aria-busy", "false")
    return page.locator(".search li a").evaluate_all("links => links.map(link => link.href)")


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    return shown_links(page)


def test_each_listed_query_opens_its_section(page, site_url):
    lines = [line for line in QUERIES.read_text("utf-8").splitlines() if not line.startswith("#")]
    misses = []
    for read, rows in groupby(sorted(csv.reader(lines)), lambda row: row[0]):
        open_search(page, site_url + read)
        for _, query, wanted in rows:
            first = [*search(page, query), "-"][0].removeprefix(site_url)
            if first not in wanted.split():
                misses.append((read, query, first))
    assert misses == []


def test_outside_a_game_the_defining_section_is_among_the_first_three(page, site_url):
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


def test_a_word_that_is_left_out_is_named(page, site_url):
    open_search(page, site_url + "magus/round/")
    status = page.locator(".search [role=status]")
    assert search(page, "sárkány túlütése")[0] == site_url + "magus/damage/#overstrike"
    expect(status).to_contain_text("Kihagyva: sárkány")
    assert search(page, "mi az a VÉ-hez?")[0] == site_url + "magus/combat-values/#ve"
    expect(status).not_to_contain_text("Kihagyva")


def test_another_games_rule_is_announced_before_enter_and_after_it(page, site_url):
    open_search(page, site_url + "en/adnd/round/")
    warning = page.locator(".search-warning:visible")
    for query in ("parry", "magus overstrike"):
        assert search(page, query)
        expect(warning).to_have_count(0)
    search(page, "overstrike")
    words = "AD&D has nothing on this. This rule is from another game: M.A.G.U.S."
    expect(warning).to_have_text(words)
    page.keyboard.press("Enter")
    expect(page.locator("#overstrike")).to_be_in_viewport()
    expect(warning).to_contain_text(words)
    page.go_back()
    expect(page.locator("#round-order")).to_be_attached()
    expect(warning).to_have_count(0)


def test_a_ruling_is_one_hit_and_its_game_shows_on_arrival(page, site_url):
    open_search(page, site_url + "en/magus/round/")
    links = search(page, "tied initiative adnd")
    assert [link for link in links if "ties" in link or "/rulings/" in link] == [
        site_url + "en/adnd/initiative/#ruling-ties"
    ]
    page.keyboard.press("Enter")
    expect(page.locator("#ruling-ties")).to_be_in_viewport()
    expect(page.locator(".game-tag")).to_have_text("AD&D")
    expect(page.locator(".game-tag")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("word", ["varázslatot", "túlütést", "kezdeményezéssel"])
def test_a_word_finds_results_at_every_letter(page, site_url, word):
    open_search(page, site_url)
    for length, letter in enumerate(word, start=1):
        page.keyboard.type(letter)
        assert shown_links(page), word[:length]


def test_calculators_are_found(page, site_url):
    open_search(page, site_url + "adnd/round/")
    assert site_url + "calculators/magus-aiming/" in search(page, "célzás")[:5]


def test_the_filter_keeps_to_one_game(page, site_url):
    open_search(page, site_url)
    assert any("/magus/" in link for link in search(page, "roham"))
    page.get_by_role("radio", name="AD&D").check()
    links = shown_links(page)
    assert links
    assert all("adnd" in link for link in links)


def test_search_follows_the_language_across_a_swap(page, site_url):
    open_search(page, site_url + "magus/damage/")
    assert not any("/en/" in link for link in search(page, "túlütés"))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="English").click()
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.locator(".search [role=status]")).to_contain_text("Type a word")
    after_swap = search(page, "parrying")
    assert site_url + "en/adnd/actions/#parry" in after_swap[:3]
    open_search(page, page.url.partition("#")[0])
    assert search(page, "parrying") == after_swap


def test_nothing_is_loaded_before_the_first_use(page, notes_url):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(notes_url + "war/melee/", wait_until="networkidle")
    assert [url for url in requested if "/search/" in url or "/preview/" in url] == []


def test_the_keyboard_opens_walks_and_follows(page, notes_url):
    page.goto(notes_url)
    page.keyboard.press("/")
    page.keyboard.type("tavoli")
    expect(page.locator(".search [role=status]")).to_have_text("1 result")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".search li a")).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Távoli cél")).to_be_in_viewport()
    expect(page.get_by_role("dialog")).to_have_count(0)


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


def test_a_result_on_the_same_page_is_scrolled_to(page, notes_url):
    open_search(page, notes_url + "war/archery/")
    search(page, "tavoli")
    page.locator(".search li a").click()
    expect(page.get_by_role("heading", name="Távoli cél")).to_be_in_viewport()


def test_text_that_looks_like_markup_stays_text(page, notes_url):
    open_search(page, notes_url)
    search(page, "tsa")
    expect(page.locator(".search li strong")).to_have_text('<b>Ork</b> & "Tsa"')
    expect(page.locator(".search li p")).to_contain_text("<i>grins</i>")


def test_no_match_says_so(page, notes_url):
    open_search(page, notes_url)
    assert search(page, "qqqq") == []
    expect(page.locator(".search [role=status]")).to_contain_text("Nothing found")


def test_an_index_that_went_away_is_not_taken_for_an_empty_one(new_page, notes_url):
    page = new_page(allow_errors=True)
    open_search(page, notes_url)
    page.route("**/search/**", lambda route: route.abort())
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
    search(page, "shield")
    expect(page.locator(".search [role=status]")).to_contain_text("did not load")


@pytest.mark.parametrize("broken", ["pagefind.js*", "pagefind-entry.json*", "fragment/*"])
def test_a_broken_download_is_reported_and_retried(new_page, notes_url, broken):
    page = new_page(allow_errors=True)
    page.route(f"**/search/{broken}", lambda route: route.abort())
    open_search(page, notes_url)
    assert search(page, "shield") == []
    expect(page.locator(".search [role=status]")).to_contain_text("did not load")
    page.unroute_all()
    assert search(page, "shields")
