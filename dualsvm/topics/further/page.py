"""The page Going further."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.further import curves, dual_of_dual

PAGE = Page("going_further", msg("Going further"), [curves.VIEW, dual_of_dual.VIEW])
