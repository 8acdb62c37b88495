"""The page Going further."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("going_further", msg("Going further"), [View("", msg("Going further"), lambda context: None)])
