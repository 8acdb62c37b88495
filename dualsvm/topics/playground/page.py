"""The page Playground."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("playground", msg("Playground"), [View("", msg("Playground"), lambda context: None)])
