"""A page to print or hand in. It is one file, with its font inside, so it works offline."""

from base64 import b64encode
from functools import cache
from importlib.resources import files

from htpy import Node, body, h1, head, html, meta, style, title
from markupsafe import Markup

from dualsvm.text.messages import Message, language


def printable_page(name: Message, *content: Node) -> str:
    """Return the HTML. A `div.formula` is set on a line of its own."""
    viewport = meta(name="viewport", content="width=device-width, initial-scale=1")
    return str(
        html(lang=language().replace("_", "-"))[
            head[meta(charset="utf-8"), viewport, title[str(name)], style[_style()]],
            body[h1[name], content],
        ]
    )


@cache
def _style() -> Markup:
    font = b64encode(files("dualsvm.text").joinpath("stix-two-math.woff2").read_bytes())
    face = (
        f'@font-face {{ font-family: Maths; src: url("data:font/woff2;base64,{font.decode()}") }}'
    )
    return Markup(face + files(__package__).joinpath("printable.css").read_text("utf-8"))
