"""The page Going further."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.further import dual_of_dual

PAGE = Page("going_further", msg("Going further"), [dual_of_dual.VIEW])
