"""The page Practice."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("practice", msg("Practice"), [View("", msg("Practice"), lambda context: None)])
