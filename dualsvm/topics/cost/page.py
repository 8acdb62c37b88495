"""The page Cost."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("cost", msg("Cost"), [View("", msg("Cost"), lambda context: None)])
