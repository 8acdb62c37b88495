"""The page Support vectors."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("support_vectors", msg("Support vectors"), [View("", msg("Support vectors"), lambda context: None)])
