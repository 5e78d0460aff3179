"""Taps that count however soon they follow one another."""


def end_double_tap(page):
    """Any key does that."""
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'Shift'}))")


def tap_anew(target):
    page = target.page
    if len(page.context.pages) > 1:
        page.bring_to_front()  # A tab in the background gets a frame a second.
    end_double_tap(page)
    target.tap()
