"""A learner without a browser: sends a view its events, and reads the frames."""

import json
import logging
from html.parser import HTMLParser

import numpy as np

from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.frames import LOG, answer
from dualsvm.live.handlers import EVERY_VIEW
from dualsvm.live.workspace import Workspace
from dualsvm.shell.site import SITE
from dualsvm.text.formulas import Formula

SIZE = (600, 420)


class Crash(logging.Handler):
    """The app survives its own faults, and logs them. A test must not."""

    def emit(self, record):
        raise AssertionError(record.getMessage()) from record.exc_info[1]


class Screen(HTMLParser):
    """The text of some HTML, with each formula in Unicode, and its controls."""

    BLOCKS = ("div", "p", "td", "th", "li", "h1", "h2", "h3", "button", "label", "option")

    def __init__(self, html):
        super().__init__()
        self.pieces, self.controls, self.depth = [], [], 0
        self.feed(html)
        self.text = " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.depth += tag == "math"
        if "data-latex" in attributes:
            self.pieces.append(str(Formula(attributes["data-latex"])))
        if "data-event" in attributes and "aria-disabled" not in attributes:
            self.controls.append(attributes | {"tag": tag})

    def handle_endtag(self, tag):
        self.depth -= tag == "math"
        self.pieces.append(" " * (tag in self.BLOCKS))

    def handle_data(self, data):
        self.pieces.append("" if self.depth else data)


class Learner:
    def __init__(self, page="playground", view=None, points=None, model=None, query="", saved=b""):
        self.workspace, self.frame = Workspace(SITE, SITE.pages[page], patience=None), {}
        self.workspace.sizes["any"] = SIZE
        events = [Event("open", page, query, content=saved)]
        if points is not None or model is not None:
            board = self.workspace.document.board
            board.load(board.points if points is None else points, model)
        self.send(*events, *[Event("tab", view)] * (view is not None))

    def send(self, *events):
        """`reply` is the last reply, and `frame` all that is on the screen."""
        crash = Crash()
        LOG.addHandler(crash)
        try:
            self.reply = json.loads(answer(self.workspace, events))
        finally:
            LOG.removeHandler(crash)
        self.frame |= self.reply
        return self

    def do(self, type, name="", value="", **fields):
        assert type in {"refresh", *self.context.view.handlers, *SITE.handlers, *EVERY_VIEW}
        return self.send(Event(type, str(name), str(value), **fields))

    def slide(self, type, name, tick):
        return self.do(type, name, tick).do("up")

    def pointer(self, type, position, board="dual", **keys):
        x, y = self.context.camera.pixels_of(np.array(position, dtype=float))[0]
        return Event(type, board, x=float(x), y=float(y), **keys)

    def drag(self, *positions, board="dual", **keys):
        """Press at the first position, and let go at the last. One position makes a click."""
        moves = [self.pointer("move", position, board) for position in positions[1:]]
        return self.send(self.pointer("down", positions[0], board, **keys), *moves, Event("up"))

    @property
    def context(self):
        return Context(self.workspace)

    @property
    def state(self):
        return self.context.state

    @property
    def text(self):
        return Screen(self.frame["html"]).text

    @property
    def controls(self):
        """Each enabled control, as its attributes."""
        return Screen(self.frame["html"]).controls

    @property
    def complaint(self):
        return Screen(self.reply["toast"]["message"]).text if "refused" in self.reply else ""
