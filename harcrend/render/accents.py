"""The colour of a site's own game, in a shade that can be read by day and one for the night."""

import colorsys
from collections.abc import Iterable

from harcrend.sources.own_games import OwnGame

Colour = tuple[float, ...]

# The grounds of the theme that are nearest to the text: `--sunken` by day and by night.
_LIGHT_GROUND, _DARK_GROUND = "#f2ede2", "#2b2723"
# Above WCAG's 4.5, as the accent also stands on a tint of itself.
_CONTRAST = 5.5
_STEPS = 100


def accent_styles(games: Iterable[OwnGame]) -> str:
    return "\n".join(
        f'[data-game="{game.name}"] {{ --accent: {_readable(game.accent, _LIGHT_GROUND)}; }}'
        "@media screen and (prefers-color-scheme: dark) {"
        f'[data-game="{game.name}"] {{ --accent: {_readable(game.accent, _DARK_GROUND)}; }} }}'
        for game in games
        if game.accent
    )


def _readable(accent: str, ground: str) -> str:
    """The same hue, made only as much darker or lighter as it must be."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parsed(accent))
    behind = _luminance(_parsed(ground))
    end = 0 if behind > 0.5 else 1
    for step in range(_STEPS + 1):
        shade = colorsys.hls_to_rgb(hue, lightness + (end - lightness) * step / _STEPS, saturation)
        darker, lighter = sorted((_luminance(shade), behind))
        if (lighter + 0.05) / (darker + 0.05) >= _CONTRAST:
            break
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in shade)


def _parsed(colour: str) -> Colour:
    digits = colour[1:] if len(colour) > 4 else "".join(digit * 2 for digit in colour[1:])
    return tuple(channel / 255 for channel in bytes.fromhex(digits))


def _luminance(colour: Colour) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return sum(float(c) * part for c, part in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))
