"""How many taps a round takes when the phone rolls."""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen

# Gives each tap's dice a seed, so that the round is the same in every run.
SEEDED = """
let seed = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const seeded = (command) => `${command},"seed":${++seed}`;
  const { request } = message;
  post.call(this, { ...message, request: request?.replace('"command":"do"', seeded) });
};
"""


def sides_to_come(screen):
    state = screen.fight()
    sides = {each["id"]: each["side"] for each in state["fighters"]}
    return [sides[turn["fighter"]] for turn in state["turns"]]


@pytest.mark.parametrize(("game", "most_taps"), [("magus", 15), ("adnd", 10)])
def test_round_one_of_the_sample_takes_one_tap_for_each_run_of_foes(
    page, site_url, game, most_taps
):
    page.add_init_script(SEEDED)
    screen = FightScreen(page, site_url, game).open()
    for _ in range(3):
        screen.main()
    shortcut, runs = screen.widget.locator("[data-action=play_foes]"), 0
    before = screen.taps
    while sides := sides_to_come(screen):
        if not shortcut.count():
            screen.main()
            continue
        assert sides[0] == "foe"
        screen.tap(shortcut)
        runs += 1
        expect(shortcut).to_have_count(0)
        expect(screen.widget.locator(".latest")).to_contain_text("Rolled by the phone")
    assert runs
    assert screen.taps - before <= most_taps
    expect(screen.title).to_have_text("Round 1 is over")
