"""The HTML pieces of a live view. htpy escapes all text, so a learner's text stays text.

A control sends its `event` with its `name`. Extra attributes that the browser acts on:
`data_keys="ArrowRight PageDown"` presses a button by key, `data_once=True` makes a double click
count once, `data_on_focus` names an event for when the focus comes in, and
`data_points="0 2"` lights those points when the element is pointed at. An element that gains
`data_reveal`, or a new value of it, is scrolled into view.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import htpy as h
from htpy import Element, Node, div, span

from dualsvm.text.formulas import Formula
from dualsvm.text.messages import Message, msg

Words = Message | Formula | str  # a str is a user's own text, a digit or a sign


def _plain(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: str(value) if isinstance(value, Message | Formula) else value
        for name, value in attributes.items()
    }


def _sends(event: str, name: str | int, **attributes: Any) -> dict[str, Any]:
    return _plain({"data_event": event, "data_name": str(name), **attributes})


def say(text: Words | None, tone: str = "") -> Node:
    """Return a paragraph. A tone of good, bad or info boxes it; small makes it quiet."""
    return h.p(class_=tone or None)[text] if text else None


def spoken(*words: Node) -> Node:
    """Return text that a screen reader repeats when it changes."""
    return div(aria_live="polite")[words]


def heading(text: Words) -> Node:
    return h.h2[text]


def formulas(lines: Iterable[Words], display: bool = False) -> Node:
    """Set one formula or sentence a line. `display` gives full-size fractions and sums."""
    rows = [div(class_={"words": isinstance(line, Message)})[line] for line in lines]
    return div(class_={"formulas": True, "display": display})[rows]


def named(content: Node) -> Node:
    """Not every screen reader names a button or a column by its MathML, so give it in words too."""
    if isinstance(content, Formula):
        return span(role="img", aria_label=str(content))[content]
    return content


def action(
    text: Node, event: str, name: str | int = "", *, disabled: bool = False, **attributes: Any
) -> Node:
    """Return a button. `class_="main"` makes it the one to press."""
    # A button that was truly disabled would drop the keyboard's focus.
    attributes["aria_disabled"] = "true" if disabled else None
    return h.button(type="button", **_sends(event, name, **attributes))[named(text)]


def switch(text: Node, event: str, on: bool, name: str | int = "", **attributes: Any) -> Node:
    return action(text, event, name, aria_pressed=str(on).lower(), **attributes)


def choices(event: str, name: str, options: Mapping[str, Node], chosen: str, about: Words) -> Node:
    """Return joined buttons, of which one is down. The event's value is that option's key."""
    buttons = [switch(text, event, key == chosen, name, value=key) for key, text in options.items()]
    return div(".choices", role="group", aria_label=str(about))[buttons]


def dropdown(title: Node, *content: Node, **attributes: Any) -> Node:
    """Return a menu. Pressing a button that is directly inside it closes it."""
    return h.details(".dropdown")[h.summary(**_plain(attributes))[title], div(".panel")[content]]


def row(*children: Node) -> Node:
    return div(".row")[children]


def columns(*children: Node, shape: str = "") -> Node:
    return div(class_=f"columns {shape}")[[div[child] for child in children]]


def entry(event: str, name: str | int, value: str, description: Words, **attributes: Any) -> Node:
    """Return a text box. It sends on Enter and on leaving, or with `data_eager` as it is typed.

    If its handler raises an `InputError`, the box is marked and the message is shown. Enter also
    presses a `data_submit` button of the same `form`, unless that is set to "on click". Such a
    button does nothing while a box of its form is marked.
    """
    attributes |= {"aria_label": description, "autocomplete": "off", "spellcheck": "false"}
    return h.input(type="text", value=value, **_sends(event, name, **attributes))


def form(*children: Node) -> Node:
    return div(".form")[children]


def text_area(event: str, text: str, description: Words, **attributes: Any) -> Node:
    """Return a box for long text, which arrives as the event's content. `text` only starts it."""
    attributes |= {"aria_label": description, "spellcheck": "false"}
    return h.textarea(**_sends(event, "", **attributes))[text]


def upload(text: Words, event: str, name: str, most_bytes: int, **attributes: Any) -> Node:
    """Return a button that asks for a file. One can also be dropped on an enclosing `.drop`."""
    refusal = msg("This file is over the limit of %(size)s MB.", size=most_bytes // 10**6)
    attributes |= {"data_most": most_bytes, "data_refusal": refusal}
    return h.label(".upload")[text, h.input(type="file", **_sends(event, name, **attributes))]


def labelled(text: Node, *controls: Node) -> Node:
    return h.label(".labelled")[span[text], controls]


def slider(
    event: str, name: str | int, tick: float, ticks: range, description: Words, reading: Words
) -> Node:
    """Return a slider. It sends each position, and the event "up" when it is let go."""
    sends = _sends(event, name, aria_label=description, aria_valuetext=reading)
    return h.input(type="range", min=ticks[0], max=ticks[-1], value=round(tick), **sends)


def menu(event: str, name: str, options: Sequence[Words], chosen: int, description: Words) -> Node:
    """Return a list to choose from. The event's value is the index of the option."""
    items = [
        h.option(value=at, selected=at == chosen)[str(text)] for at, text in enumerate(options)
    ]
    return labelled(description, h.select(value=chosen, **_sends(event, name))[items])


def fold(name: str, title: Words, content: Node, is_open: bool) -> Node:
    return h.details(open=is_open)[h.summary(**_sends("toggle", name))[title], content]


def grid(header: Sequence[Node], rows: Iterable[Sequence[Node]], description: Words) -> Node:
    head = h.thead[h.tr[[h.th(scope="col")[named(cell)] for cell in header]]] if header else None
    body = h.tbody[[h.tr[[h.td[cell] for cell in cells]] for cells in rows]]
    scroll = div(".scroll", tabindex=0, role="region", aria_label=str(description))
    return scroll[h.table[head, body]]


def code(text: str) -> Node:
    copy = h.button(type="button", data_copy=True)[msg("Copy")]
    return div(".code")[copy, h.pre(tabindex=0)[h.code[text]]]


def picture(caption: Node, plot: Element) -> Node:
    saves = [
        h.button(
            type="button",
            data_save=kind.lower(),
            title=str(msg("Download this figure as %(format)s", format=kind)),
        )[kind]
        for kind in ("SVG", "PNG")
    ]
    return h.figure[h.figcaption[span(".caption")[caption], span(".saves")[saves]], plot]
