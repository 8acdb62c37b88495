"""The page By hand."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("by_hand", msg("By hand"), [View("", msg("By hand"), lambda context: None)])
