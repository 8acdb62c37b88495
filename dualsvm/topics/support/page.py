"""The page Support vectors."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.support import building, matter, represented

PAGE = Page(
    "support_vectors", msg("Support vectors"), [matter.VIEW, building.VIEW, represented.VIEW]
)
