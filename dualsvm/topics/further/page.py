"""The page Going further."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.derivation import dual_of_dual
from dualsvm.topics.further import curves, race_view, raw, regression, rounds

PAGE = Page(
    "going_further",
    msg("Going further"),
    [curves.VIEW, regression.VIEW, race_view.VIEW, rounds.VIEW, raw.VIEW, dual_of_dual.VIEW],
)
