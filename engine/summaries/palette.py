"""Colours by what they mean, so that each renderer can supply its own theme."""

import colorsys
from enum import StrEnum


class Ink(StrEnum):
    """A colour that follows the theme."""

    ACCENT = "accent"
    TEXT = "text"
    MUTED = "muted"
    FAINT = "faint"
    BORDER = "border"
    FILL = "fill"
    SELECTION = "selection"


# An integer is the index of a class or a model, whose colour is the same in every theme.
Colour = Ink | int
BLUE, ORANGE, RED = 0, 1, 5

# Okabe and Ito's colours, which people with any common colour blindness can tell apart, then Tol's.
_SERIES = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b8ad2e", "#8c8c8c",
    "#6f5bd0", "#a8326e", "#44aa99", "#8a6d3b",
)  # fmt: skip
# From low to high, after viridis. Each is lighter than the last, so the order holds for any
# colour blindness, and none is lost on a white or a dark ground.
_ORDERED = ("#5b48ad", "#2684a8", "#3cb371", "#e6c619")
_ON_PAPER = {
    Ink.ACCENT: "#1f5fbf",
    Ink.TEXT: "#1b2330",
    Ink.MUTED: "#5b6676",
    Ink.FAINT: "#b9c1cd",
    Ink.BORDER: "#dfe3ea",
    Ink.FILL: "#1f5fbf",
    Ink.SELECTION: "#dbe8fb",
}


def series_hex(index: int) -> str:
    """Past the end of the list, its colours come again lighter, then darker."""
    lap, place = divmod(index, len(_SERIES))
    hue, saturation, value = colorsys.rgb_to_hsv(*bytes.fromhex(_SERIES[place][1:]))
    value *= (1, 1.35, 0.72)[lap % 3]
    # Beyond full brightness, a colour gets lighter by losing saturation.
    saturation = max(0, saturation - max(0, value / 255 - 1))
    return f"#{bytes(map(round, colorsys.hsv_to_rgb(hue, saturation, min(value, 255)))).hex()}"


def push_colours(label: int, n_classes: int) -> tuple[Colour, Colour]:
    """Towards a class and away from it, which of two is towards the other. A number has none."""
    if not n_classes:
        return ORANGE, BLUE
    return label, 1 - label if n_classes == 2 else Ink.FAINT


def ordered_hex(place: int, count: int) -> str:
    """The colour of one of `count` ascending ranges of a number."""
    position = place / max(1, count - 1) * (len(_ORDERED) - 1)
    before = min(int(position), len(_ORDERED) - 2)
    low, high = (bytes.fromhex(each[1:]) for each in _ORDERED[before : before + 2])
    mixed = (round(a + (position - before) * (b - a)) for a, b in zip(low, high, strict=True))
    return f"#{bytes(mixed).hex()}"


def paper_hex(colour: Colour, opacity: float = 1) -> str:
    """The colour as it looks on white paper."""
    solid = _ON_PAPER[colour] if isinstance(colour, Ink) else series_hex(colour)
    return f"#{bytes(round(255 - opacity * (255 - c)) for c in bytes.fromhex(solid[1:])).hex()}"
