"""Count the solved frames a second of each drag in the pictures of duality."""

from benchmarks import board
from benchmarks.peers import heading, row
from benchmarks.stopwatch import open_with
from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.lessons.variants.entries import VARIANTS
from tests.browser.harness import Server, chromium, settle

# Moves once a screen frame, and counts the paints that show a new sheet.
DRAG = """async ([dot, way]) => {
    const sheet = document.querySelector(".sheet"), slider = document.querySelector(".body [type=range]")
    const { left, top } = sheet.getBoundingClientRect(), started = performance.now()
    let frames = 0, last, step = 0
    for (let now = 0; now < 3000; now = performance.now() - started) {
        const swing = Math.abs((step++ % 12) - 6) - 3
        if (dot) {
            const [clientX, clientY] = [left + dot[0] + 7 * swing * way[0], top + dot[1] + 7 * swing * way[1]]
            sheet.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }))
        } else {
            slider.value = slider.max * (0.4 + swing / 10)
            slider.dispatchEvent(new Event("input", { bubbles: true }))
        }
        await new Promise(requestAnimationFrame)
        const drawn = JSON.stringify(sheet.figure.data.slice(-3))
        frames += drawn !== last
        last = drawn
    }
    return frames / 3
}"""
# The page, its query, and the dot with the way that it goes. Without a dot, the first slider moves.
DRAGS = {
    "The hill's dot": ("lower_bounds", "", 0, (1, 0)),
    "The hill's dot, with a line": ("lower_bounds", "with_line=1", 0, (1, 0)),
    "The line's dot": ("lower_bounds", "with_line=1", 1, (1, 0)),
    "A slider of α, with a line": ("lower_bounds", "with_line=1", None, None),
    "The saddle, α first": ("derivation", "step=3&shown=4", 0, (0, 1)),
    "The saddle, w first": ("derivation", "step=3&first=w", 0, (1, 0)),
    "The bend": ("lower_bounds", "tab=conditions", None, None),
}
VARIANT_PROBLEMS = {
    "4 points": (Points(LECTURE.X - (1, 0), LECTURE.y), ""),  # so that no bias has a solution
    "12 points": (clouds(12, 2), ""),
    "60 points": (clouds(60, 2), ""),
    "60, degree 3": (clouds(60, 2), "kind=transform&degree=3"),
}
PROBLEMS = {
    "4 points": (LECTURE, ""),
    "50 points": (clouds(50, 2), ""),
    "50, soft margin": (clouds(50, 2), "C=1"),
    "50, RBF": (clouds(50, 2), "kind=rbf&gamma=0.2"),
}


def frames_a_second(page, dot, way):
    if dot is not None:
        sheet = page.locator(".sheet")
        dot, box = (
            sheet.evaluate("sheet => sheet.figure.layout.meta.grabs")[dot],
            sheet.bounding_box(),
        )
        page.mouse.move(box["x"] + dot[0], box["y"] + dot[1])
        page.mouse.down()
    return page.evaluate(DRAG, [dot, way])


def main():
    heading("Solved frames a second", "Drag", *PROBLEMS)
    with chromium() as browser, Server() as server:
        for name, (path, query, dot, way) in DRAGS.items():
            rates = []
            for points, model in PROBLEMS.values():
                with open_with(browser, server, points, model) as page:
                    page.goto(page.url.replace("/?", f"/{path}?{query}&"))
                    settle(page)
                    rates.append(f"{frames_a_second(page, dot, way):.0f}")
            row(name, *rates)
        heading("Going further: solved frames a second", "A point's drag", *VARIANT_PROBLEMS)
        for key, variant in VARIANTS.items():
            rates = []
            for points, model in VARIANT_PROBLEMS.values():
                with open_with(browser, server, points, f"snap=0&{model}") as page:
                    page.goto(page.url.replace("/?", f"/going_further?tab={key}&"))
                    settle(page)
                    rates.append(f"{board.drag(page, points):.0f}")
            row(str(variant.title), *rates)


if __name__ == "__main__":
    main()
