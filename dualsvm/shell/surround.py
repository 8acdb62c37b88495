"""The parts that every view has: tabs, a heading, notices, a definition and the way onward."""

from htpy import Node, a, div, h1, nav, p, span
from markupsafe import Markup

from dualsvm.errors import DualSvmError
from dualsvm.lessons.glossary import GLOSSARY
from dualsvm.live.context import Context
from dualsvm.live.events import Event
from dualsvm.live.markup import action, row, say
from dualsvm.live.views import Handler, Page, View
from dualsvm.session.document import Document
from dualsvm.session.settings import IS_QUESTION, PRESENTING
from dualsvm.shell import board_list, my_work, question
from dualsvm.shell.route import banner, progress
from dualsvm.text.catalogues import ENGLISH
from dualsvm.text.messages import msg
from dualsvm.widgets import failure

# Each part of the lecture's video, by its first slide.
VIDEOS = {1: "VUp-17l03lk", 7: "Yhwtvbzg9Fw", 13: "qGk0p7K07Mc", 18: "agmmQh702aA"}


def choose(page: Page, document: Document) -> View:
    view = page.open_view(document)
    is_covered = view.shows_answer and document.board[IS_QUESTION]
    return progress.on_route(view, page, document) or (question.VIEW if is_covered else view)


def draw(context: Context) -> Node:
    above = context.after_gesture(lambda: _above(context), dimmed=False)  # it notices a done task
    try:
        body = context.view.draw(context)
        body = Markup(str(div(".body")[body]))
    except DualSvmError as error:  # a lesson that these points cannot give
        context.figures.clear()
        body = div(".body")[failure.cannot_draw(context, error)]
    return [
        context.after_gesture(lambda: my_work.menus(context), dimmed=False),
        div(class_={"page": True, "presenting": context[PRESENTING]})[
            above,
            body,
            context.after_gesture(lambda: _below(context), dimmed=False),
        ],
    ]


def _above(context: Context) -> Node:
    notice = context.workspace.notice
    return [
        div[notice and div(".notice", role="alert")[say(notice, "bad"), _close("close-notice")]],
        div[my_work.storage_notice(context)],
        div[banner.draw(context)],
        div[_tabs(context)],
        _heading(context),
    ]


def _heading(context: Context) -> Node:
    view, is_first = context.view, context.workspace.page is context.workspace.site.first_page
    prompt = view.prompt(context) if callable(view.prompt) else view.prompt
    invitation = banner.invitation(context) if is_first else None
    model = context.state.model
    chosen = span(".small")[msg("Model: %(model)s", model=model.description)]
    return div(".heading")[
        h1[view.title],
        p[None if view.is_a_stop else prompt],  # the stop has its own question
        chosen if view.names_model and not model.is_plain else None,
        _slides(view),
        invitation,
    ]


def _close(event: str) -> Node:
    return action("✕", event, class_="close", aria_label=msg("Close"), data_keys="Escape")


def _tabs(context: Context) -> Node:
    page = context.workspace.page
    if len(page.views) == 1:
        return None
    chosen = page.open_view(context.workspace.document)

    def tab(view: View) -> Node:
        number = span(".number")[view.name] if view.name.isdecimal() else None
        brief = view.brief and span(".brief", aria_hidden="true")[view.brief(context)]
        words = [span[number, span(".title")[view.title]], brief]
        return action(
            words, "tab", view.name, role="tab", aria_selected=str(view is chosen).lower()
        )

    is_strip = chosen.brief is not None
    tabs = nav(class_={"tabs": True, "strip": is_strip}, role="tablist", aria_label=str(page.title))
    return tabs[map(tab, page.views)]


def _slides(view: View) -> Node:
    if not view.slides:
        return None
    first, last = view.slides[0], view.slides[-1]
    slides = msg("Slides %(first)s–%(last)s", first=first, last=last)
    video = VIDEOS[max(start for start in VIDEOS if start <= first)]
    return span(".slides.small")[
        slides if last > first else msg("Slide %(number)s", number=first),
        " · ",
        a(href=f"https://www.youtube.com/watch?v={video}", target="_blank", rel="noreferrer")[
            msg("Video")
        ],
    ]


def _below(context: Context) -> Node:
    is_first = context.workspace.page is context.workspace.site.first_page
    credit = msg(
        "This follows lecture 2 of Hsuan-Tien Lin's Machine Learning Techniques (NTU). "
        "Click an underlined term for its definition, or double-click a formula to copy its LaTeX."
    )
    link = action(msg("Copy link"), "copy-link")
    footer = row(link, span(".small")[credit if is_first else None], _onward(context))
    return [div(".footer")[footer], _card(context)]


def _onward(context: Context) -> Node:
    """Lead to the next tab or, from the last, to the next page."""
    page, pages = context.workspace.page, list(context.workspace.site.pages.values())
    if later := page.views[page.views.index(page.open_view(context.workspace.document)) + 1 :]:
        return action(msg("Next: %(page)s →", page=later[0].title), "tab", later[0].name)
    onward = pages[(pages.index(page) + 1) % len(pages)]
    return action(msg("Next: %(page)s →", page=onward.title), "page", onward.name)


def _card(context: Context) -> Node:
    """Float a definition, the list of boards or a question over the page."""
    match context.workspace.scratch.get("card"):
        case ("term", str(term)):
            english = span(".term-name", lang=ENGLISH)[term]
            content: Node = [english, say(GLOSSARY[term])]
        case _ if shown := board_list.listing(context):
            content = board_list.draw(context, shown)
        case ("forget",):
            content = my_work.forget_question()
        case _:
            return None
    return div(".card", role="dialog", aria_live="polite", aria_label=str(msg("Note")))[
        _close("close-card"), content
    ]


def _define(context: Context, event: Event) -> None:
    if event.name in GLOSSARY:
        context.workspace.scratch["card"] = ("term", event.name)


def _close_card(context: Context, _: Event) -> None:
    context.workspace.scratch.pop("card", None)


def _close_notice(context: Context, _: Event) -> None:
    context.workspace.notice = None


HANDLERS: dict[str, Handler] = {
    "tab": lambda context, event: context.go(context.workspace.page.name, event.name[:40]),
    "define": _define,
    "close-card": _close_card,
    "close-notice": _close_notice,
    **my_work.HANDLERS,
    **board_list.HANDLERS,
    **failure.HANDLERS,
    **banner.HANDLERS,
}
