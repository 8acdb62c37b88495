"""Every page, in the order of the lecture."""

from pathlib import Path

from dualsvm.live.views import Site
from dualsvm.shell import surround
from dualsvm.shell.route import progress
from dualsvm.topics.bounds.page import PAGE as LOWER_BOUNDS
from dualsvm.topics.by_hand.page import PAGE as BY_HAND
from dualsvm.topics.cost.page import PAGE as COST
from dualsvm.topics.data.page import PAGE as YOUR_DATA
from dualsvm.topics.derivation.page import PAGE as DERIVATION
from dualsvm.topics.further.page import PAGE as GOING_FURTHER
from dualsvm.topics.playground.page import PAGE as PLAYGROUND
from dualsvm.topics.practice.page import PAGE as PRACTICE
from dualsvm.topics.support.page import PAGE as SUPPORT_VECTORS

PAGES = (
    PLAYGROUND,
    DERIVATION,
    LOWER_BOUNDS,
    BY_HAND,
    SUPPORT_VECTORS,
    COST,
    PRACTICE,
    YOUR_DATA,
    GOING_FURTHER,
)
PACKAGE = Path(__file__).parents[1]
STYLES = [
    path
    for layer in ("widgets", "topics", "shell")
    for path in sorted((PACKAGE / layer).rglob("*.css"))
]
SITE = Site(
    {page.name: page for page in PAGES},
    surround.choose,
    progress.route_board,
    surround.draw,
    surround.HANDLERS,
    STYLES,
)
