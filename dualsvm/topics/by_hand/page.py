"""The page By hand."""

from dualsvm.live.views import Page, Task, View
from dualsvm.text.messages import msg
from dualsvm.topics.by_hand import direct_view, guess_view

PAGE = Page(
    "by_hand",
    msg("By hand"),
    [
        View(
            "guess",
            msg("Guess the support vectors"),
            guess_view.draw,
            guess_view.HANDLERS,
            msg(
                "Which points hold the fat boundary? A wrong guess teaches as much as a right one."
            ),
            slides=(16, 18),
            tasks=[
                Task(
                    msg(
                        "These are new points. Click those that you think hold the band, until "
                        "the KKT conditions hold."
                    ),
                    guess_view.is_solved,
                )
            ],
        ),
        View(
            "direct",
            msg("Minimise the dual directly"),
            direct_view.draw,
            direct_view.HANDLERS,
            msg("Follow the calculus from the objective to the answer, or fill in its lines."),
            slides=(13, 16),
        ),
    ],
)
