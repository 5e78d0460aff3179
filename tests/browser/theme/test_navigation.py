"""Swapping pages in place must be indistinguishable from loading them."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def reader(page, notes_url):
    page.goto(notes_url + "war/melee/")
    page.evaluate("window.sameDocument = true")
    return page


def was_swapped(page):
    return page.evaluate("window.sameDocument === true")


def follow(page, name, title):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(title)


def expect_scrolled_to(page, top):
    page.wait_for_function("top => Math.abs(scrollY - top) < 2", arg=top)


def scroll_to(page, top):
    page.evaluate("top => new Promise(done => { onscroll = () => done(); scrollTo(0, top); })", top)


def rewrite_archery(page, old, new):
    def answer(route):
        response = route.fetch()
        body, count = re.subn(old, new, response.text(), count=1)
        assert count
        route.fulfill(response=response, body=body)

    page.route("**/war/archery/", answer)


def test_a_link_swaps_the_page_and_announces_it(reader, notes_url):
    follow(reader, "archery", "Archery")
    assert was_swapped(reader)
    assert reader.url == notes_url + "war/archery/"
    assert reader.title().startswith("Archery")
    expect(reader.get_by_role("main")).to_be_focused()
    expect(reader.locator("body > [aria-live]")).to_have_text(reader.title())
    expect(reader.locator("[aria-current=page]")).to_have_text("Archery")


def test_links_work_after_a_swap_to_another_depth(reader, notes_url):
    reader.locator(".brand").click()
    expect(reader.locator("h1")).to_have_text("Our notes")
    follow(reader, "melee", "Melee")
    assert reader.url == notes_url + "war/melee/"
    assert was_swapped(reader)


def test_an_anchor_is_scrolled_to_and_focused(reader):
    follow(reader, "far range", "Archery")
    heading = reader.get_by_role("heading", name="Távoli cél")
    expect(heading).to_be_focused()
    assert 0 <= heading.bounding_box()["y"] < 40


def test_back_and_forward_restore_position_and_focus(reader):
    link = reader.get_by_role("link", name="far range")
    link.scroll_into_view_if_needed()
    left_at = reader.evaluate("scrollY")
    assert left_at > 500
    follow(reader, "far range", "Archery")
    scroll_to(reader, 700)
    reader.go_back()
    expect(link).to_be_focused()
    expect_scrolled_to(reader, left_at)
    reader.go_forward()
    expect(reader.locator("h1")).to_have_text("Archery")
    expect_scrolled_to(reader, 700)
    assert was_swapped(reader)


def test_back_undoes_a_jump_within_a_swapped_page(reader):
    follow(reader, "archery", "Archery")
    scroll_to(reader, 300)
    reader.get_by_role("button", name="Contents").click()
    reader.locator(".page-contents").get_by_role("link", name="Távoli cél").click()
    expect(reader.locator(".page-contents")).to_be_hidden()
    expect(reader.get_by_role("heading", name="Távoli cél")).to_be_in_viewport()
    reader.go_back()
    expect_scrolled_to(reader, 300)


def test_positions_outlive_a_reload(reader):
    reader.get_by_role("link", name="far range").scroll_into_view_if_needed()
    left_at = reader.evaluate("scrollY")
    follow(reader, "far range", "Archery")
    scroll_to(reader, 700)
    reader.reload()
    expect_scrolled_to(reader, 700)
    reader.go_back()
    expect(reader.locator("h1")).to_have_text("Melee")
    expect_scrolled_to(reader, left_at)


def test_a_fragment_that_names_nothing_is_kept(reader):
    link = reader.get_by_role("link", name="archery", exact=True)
    link.evaluate("link => { link.hash = 'c=a%20b&x=%'; }")
    follow(reader, "archery", "Archery")
    assert reader.url.endswith("/war/archery/#c=a%20b&x=%")
    assert was_swapped(reader)


def test_the_last_click_wins_over_a_slow_page(reader):
    held = []
    reader.route("**/war/archery/", lambda route: held.append(route))
    with reader.expect_request("**/war/archery/"):
        reader.get_by_role("link", name="archery", exact=True).click()
    with reader.expect_event("requestfailed"):
        reader.locator(".brand").click()
    expect(reader.locator("h1")).to_have_text("Our notes")
    assert was_swapped(reader)


def test_a_modified_click_opens_a_tab(reader):
    with reader.context.expect_page():
        reader.get_by_role("link", name="archery", exact=True).click(modifiers=["ControlOrMeta"])
    expect(reader.locator("h1")).to_have_text("Melee")


def test_a_file_is_left_to_the_browser(reader):
    with reader.expect_request("**/map.svg") as request:
        reader.get_by_role("link", name="map").click()
    assert request.value.is_navigation_request()


def test_a_missing_page_is_left_to_the_browser(new_page, notes_url):
    page = new_page(allow_errors=True)
    page.goto(notes_url + "war/melee/")
    page.get_by_role("link", name="archery", exact=True).evaluate("a => { a.href = '../gone/'; }")
    page.get_by_role("link", name="archery", exact=True).click()
    expect(page.locator("h1")).to_have_text("There is no such page")
    page.get_by_role("link", name="Home").click()
    expect(page.locator("h1")).to_have_text("Our notes")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r'(id="site-config">)[^<]*', r'\1{"build": "next"}'),
        (r'main\.js"', 'main.js?next"'),
        (r'\.css"', '.css?next"'),
        ("</main>", "<script>void 0</script></main>"),
    ],
    ids=["configuration", "scripts", "styles", "the author's script"],
)
def test_a_page_with_other_code_is_loaded_in_full(reader, old, new):
    rewrite_archery(reader, old, new)
    follow(reader, "archery", "Archery")
    assert not was_swapped(reader)


def test_a_pages_own_style_sheet_comes_and_goes_with_it(reader):
    css = "h1 { color: rgb(1, 2, 3) }"
    reader.route("**/own.css", lambda route: route.fulfill(body=css, content_type="text/css"))
    rewrite_archery(reader, "</head>", '<link rel="stylesheet" href="own.css"></head>')
    follow(reader, "archery", "Archery")
    assert reader.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(1, 2, 3)"
    reader.go_back()
    expect(reader.locator("h1")).not_to_have_css("color", "rgb(1, 2, 3)")
    assert was_swapped(reader)


def test_neither_typing_nor_a_swap_takes_the_styles_off_for_a_moment(reader):
    """Without them the page jumps, and a tap lands on something else."""
    reader.evaluate("() => { window.styles = document.styleSheets[0]; }")
    reader.get_by_label("Score").fill("4")
    reader.wait_for_function("() => history.state?.visit")
    reader.locator(".brand").click()
    expect(reader.locator("h1")).to_have_text("Our notes")
    follow(reader, "melee", "Melee")
    assert reader.evaluate("[...document.styleSheets].map(each => each === styles)") == [True]


def test_a_page_is_loaded_in_full_if_the_history_refuses_an_entry(reader):
    reader.evaluate("() => { history.pushState = () => { throw new Error('too many'); }; }")
    follow(reader, "archery", "Archery")
    assert not was_swapped(reader)


def test_the_menus_work_with_scripts_off(new_page, notes_url):
    page = new_page(java_script_enabled=False)
    page.goto(notes_url + "war/melee/")
    expect(page.get_by_role("button", name="Search", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("navigation", name="Menu").get_by_role("link", name="Archery").click()
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="Távoli cél").click()
    expect(page.get_by_role("heading", name="Távoli cél")).to_be_in_viewport()


def test_page_changes_leave_no_nodes_or_listeners_behind(reader):
    devtools = reader.context.new_cdp_session(reader)

    def counts_after(changes):
        # Driven inside the page: Playwright's own handles would keep old nodes alive.
        reader.evaluate(
            """async changes => {
                for (let done = 0; done < changes; done++) {
                    const title = document.title;
                    document.querySelector('.prose a').click();
                    while (document.title === title) await new Promise(go => setTimeout(go));
                }
                await new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)));
            }""",
            changes,
        )
        for _ in range(3):
            devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters")

    warm, later = counts_after(2), counts_after(200)
    assert was_swapped(reader)
    # The stored copy adds its few once, at a time of its own. A leak would add 200 or more.
    assert later["jsEventListeners"] < warm["jsEventListeners"] + 20
    assert later["nodes"] <= warm["nodes"] * 1.1
