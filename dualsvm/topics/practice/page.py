"""The page Practice."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.practice import challenge_view, exercise_view

PAGE = Page("practice", msg("Practice"), [exercise_view.VIEW, challenge_view.VIEW])
