"""Every colour, for each theme. Figures name colours, and the page's CSS is made from this too.

Blue and orange, and purple and green, stay apart in the common kinds of colour blindness. Shape
always says the same thing as colour.
"""

from typing import Any

_LIGHT_AND_DARK = {
    "--paper": ("#ffffff", "#171614"),  # as Streamlit has the page
    "--ink": ("#1b1f27", "#f2f4f8"),
    "--muted": ("#646b78", "#a4abb8"),
    "--grid": ("rgba(120, 128, 140, 0.18)", "rgba(120, 128, 140, 0.18)"),
    "--band": ("rgba(110, 116, 128, 0.26)", "rgba(190, 196, 208, 0.24)"),
    "--faint": ("rgba(27, 31, 39, 0.3)", "rgba(242, 244, 248, 0.3)"),
    "--plus": ("#0a62c2", "#62b0ff"),
    "--plus-soft": ("#8fbdf0", "#1f568f"),
    "--plus-tint": ("rgba(10, 98, 194, 0.08)", "rgba(98, 176, 255, 0.1)"),
    "--minus": ("#c2500a", "#ffa257"),
    "--minus-soft": ("#f5b784", "#8a4712"),
    "--minus-tint": ("rgba(226, 110, 30, 0.09)", "rgba(255, 162, 87, 0.09)"),
    "--primal": ("#7a2fb0", "#d7a3ff"),
    "--dual": ("#04705c", "#52dcbc"),
    "--dual-tint": ("rgba(4, 112, 92, 0.2)", "rgba(82, 220, 188, 0.25)"),
    "--dual-wash": ("rgba(4, 112, 92, 0.1)", "rgba(82, 220, 188, 0.1)"),
    "--high": ("rgba(235, 175, 0, 0.15)", "rgba(255, 205, 60, 0.09)"),
    "--low": ("rgba(90, 100, 120, 0.1)", "rgba(150, 170, 215, 0.09)"),
    "--fault": ("#c11b4b", "#ff7b9c"),
    "--fault-wash": ("rgba(193, 27, 75, 0.08)", "rgba(255, 123, 156, 0.1)"),
}
PALETTES = {
    theme: {name: values[at] for name, values in _LIGHT_AND_DARK.items()}
    for at, theme in enumerate(("light", "dark"))
}
_NOT_COLOURS = {"x", "y", "z", "text", "name", "meta"}


def coloured(figure: Any, theme: str = "light") -> Any:
    """Return a figure with real colours in place of their names, for use outside the app."""
    if isinstance(figure, str):
        return PALETTES[theme].get(figure, figure)
    if isinstance(figure, list):
        return [coloured(item, theme) for item in figure]
    if isinstance(figure, dict):
        return {
            key: value if key in _NOT_COLOURS else coloured(value, theme)
            for key, value in figure.items()
        }
    return figure
