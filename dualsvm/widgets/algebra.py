"""Numbered lines of algebra, each under its move or reason, beside one large picture."""

from collections.abc import Iterable

from htpy import Node, div, li, ol


def beside(picture: Node, algebra: Node) -> Node:
    return div(".derivation")[div(".picture")[picture], algebra]


def lines(items: Iterable[Node]) -> Node:
    return ol(".algebra", aria_live="polite")[items]


def line(reason: Node, *written: Node, state: str | None = None) -> Node:
    """The `state` is past, newest or next. The browser brings the newest into view."""
    return li(class_=state, data_reveal=state == "newest")[div(".reason")[reason], written]
