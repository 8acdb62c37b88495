"""The page Lower bounds."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("lower_bounds", msg("Lower bounds"), [View("", msg("Lower bounds"), lambda context: None)])
