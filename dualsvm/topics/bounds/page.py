"""The page Lower bounds."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.bounds import choose, conditions, geometry

PAGE = Page("lower_bounds", msg("Lower bounds"), [choose.VIEW, geometry.VIEW, conditions.VIEW])
