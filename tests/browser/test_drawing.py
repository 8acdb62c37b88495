"""After each step of a long session, what is drawn equals a fresh drawing of the same state."""

import random

import pytest

from tests.browser.harness import PAGES, VIEWS, settle

STEPS = 36  # on each page
# Returns each mark, line and label of every figure: as it stands, and as a new plot draws it.
BOTH_DRAWINGS = """async () => {
    const { coloured, readPalette } = await import("./live/web/plotting.js")
    const palette = readPalette(document.querySelector(".live"))
    const parts = (plot) => [...plot.querySelectorAll(".main-svg :is(path, text)")]
        .filter((part) => !part.closest("defs") && (part.getAttribute("d") ?? part.textContent).replace("M0,0Z", "").trim())
        .filter((part) => getComputedStyle(part).fill !== "none" || parseFloat(getComputedStyle(part).strokeWidth))
        .map((part) => {
            const { fill, stroke, opacity, strokeWidth, strokeDasharray, textAnchor } = getComputedStyle(part)
            const { a, b, e, f } = part.getCTM()
            const shape = ["d", "x", "y"].map((name) => part.getAttribute(name))
            return [part.textContent, shape, [a, b, e, f].map((n) => n.toFixed(1)), fill, parseFloat(strokeWidth) && stroke, opacity, strokeWidth, strokeDasharray, textAnchor].join()
        })
    const shown = [], fresh = []
    for (const plot of document.querySelectorAll(".live .plot")) {
        const twin = document.body.appendChild(document.createElement("div"))
        const { data, layout } = coloured(plot.figure, palette)
        await Plotly.newPlot(twin, data, layout, { staticPlot: true })
        shown.push(...parts(plot))
        fresh.push(...parts(twin))
        Plotly.purge(twin)
        twin.remove()
    }
    return [shown, fresh]
}"""
CONTROLS = """.body :is(button[data-event]:not([aria-disabled], [data-event=page]), select,
    input[type=range], .dropdown > summary):visible"""


def step(page, rng):
    boards, controls = page.locator(".board"), page.locator(CONTROLS)
    page.keyboard.press("Escape") if rng.random() < 0.2 else None
    if boards.count() and (rng.random() < 0.5 or not controls.count()):
        board = boards.nth(rng.randrange(boards.count()))
        board.scroll_into_view_if_needed()
        box, grabs = board.bounding_box(), board.evaluate("board => board.figure.layout.meta.grabs")
        anywhere = [[rng.uniform(50, box[side] - 30) for side in ("width", "height")] for _ in "ab"]
        inside = [(x, y) for x, y in grabs if 0 < x < box["width"] and 0 < y < box["height"]]
        (x, y), (far_x, far_y) = rng.choice([*inside[-2:], anywhere[0]]), anywhere[1]
        page.mouse.move(box["x"] + x, box["y"] + y)
        page.mouse.down()
        page.mouse.move(box["x"] + far_x, box["y"] + far_y, steps=4) if rng.random() < 0.6 else None
        page.mouse.up()
    elif controls.count():
        controls.nth(rng.randrange(controls.count())).evaluate(
            """(control, share) => {
                if (control.matches("button, summary")) return control.click()
                if (control.options) control.selectedIndex = share * control.length
                else control.value = +control.min + share * (control.max - control.min)
                for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }))
            }""",
            rng.random(),
        )


@pytest.mark.parametrize("path", PAGES)
def test_what_is_drawn_is_the_figure(visit, path):
    page, rng, compared = visit(path), random.Random(path), 0
    tabs = max(page.locator(VIEWS).count(), 1)
    for count in range(STEPS):
        if tabs > 1 and count % (STEPS // tabs) == 0 and page.locator(VIEWS).count() == tabs:
            page.locator(VIEWS).nth(count // (STEPS // tabs) % tabs).dispatch_event("click")
        else:
            step(page, rng)
        settle(page)
        shown, fresh = page.evaluate(BOTH_DRAWINGS)
        assert shown == fresh, count
        compared += len(shown)
    assert compared or path == "cost"  # which has no figure


def test_two_points_keep_their_equation_and_margin(visit):
    page = visit()
    page.locator('[data-event="example"][data-name="two_points"]').dispatch_event("click")
    settle(page)
    for board in page.locator(".board").all():
        labels = " ".join(board.locator("svg text").all_text_contents())
        assert "(1/5)x₁ + (2/5)x₂ = 0" in labels and "√5" in labels
