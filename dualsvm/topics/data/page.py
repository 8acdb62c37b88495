"""The page Your data."""

from dualsvm.live.views import Page
from dualsvm.text.messages import msg
from dualsvm.topics.data import experiment_view, export_view, import_view

PAGE = Page(
    "your_data", msg("Your data"), [import_view.VIEW, experiment_view.VIEW, export_view.VIEW]
)
