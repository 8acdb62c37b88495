"""The page Derivation."""

from dualsvm.live.views import Page, View
from dualsvm.text.messages import msg

PAGE = Page("derivation", msg("Derivation"), [View("", msg("Derivation"), lambda context: None)])
