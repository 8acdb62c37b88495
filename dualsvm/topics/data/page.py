"""The page Your data."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("your_data", msg("Your data"), [View("", msg("Your data"), lambda context: None)])
