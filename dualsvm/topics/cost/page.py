"""The page Cost."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.cost import count, rounds

PAGE = Page("cost", msg("Cost"), [count.VIEW, rounds.VIEW])
