"""Time every control of every page, at several sizes, beside the baseline's click."""

import statistics
from functools import partial

from benchmarks.peers import row
from benchmarks.stopwatch import baseline_click, baseline_path, open_with, timed
from dualsvm.session.examples import LECTURE, clouds
from tests.browser.harness import VIEWS, Server, chromium, settle

TITLES = [
    "Playground",
    "Lower bounds",
    "Derivation",
    "Support vectors",
    "Cost",
    "Practice",
    "Your data",
]
# A live view answers with a frame of its own. A Streamlit rerun ends with one of the footer,
# after which a board may still be waiting to be laid out for its size.
NEW_FRAME = """() => {
    const frame = () => document.querySelector("%s .live")?.dataset.frame
    const before = frame()
    return () => frame() && frame() !== before && !document.querySelector("%s")
}"""
LIVE, RERUN = NEW_FRAME % (".st-key-page", "none"), NEW_FRAME % (".st-key-footer", "[data-waiting]")
WIDGETS = """[data-testid="stButton"] button, [data-testid="stFormSubmitButton"] button,
    [data-testid="stNumberInputStepUp"]"""
ELSEWHERE = ("Start the race", "Open in the Playground", "Next step:", "Read the pasted")


class Tour:
    def __init__(self, page):
        self.page, self.laps = page, {}

    def time(self, name, start, done, act):
        self.laps.setdefault(name, []).append(timed(self.page, start, done, act))
        settle(self.page, 60)

    def visit(self, title):
        link = self.page.get_by_test_id("stTopNavLink").filter(has_text=title)
        self.time(f"{title}: open the page", "click", RERUN, link.click)
        settle(self.page)
        self.controls(title)
        if title == "Playground":
            self.menus()
        for at in range(self.page.locator(VIEWS).count()):
            self.views(title, at)

    def views(self, title, at):
        view = self.page.locator(VIEWS).nth(at)
        if "true" in (view.get_attribute("aria-selected"), view.get_attribute("aria-checked")):
            return
        name = f"{title}, {view.inner_text()}"
        self.time(f"{name}: open", "pointerdown", RERUN, view.click)
        self.controls(name)

    def menus(self):
        page = self.page
        page.get_by_test_id("stPopoverButton").click()
        for text in ("Polynomial transform Φ", "Linear", "Soft margin", "Soft margin"):
            option = page.get_by_test_id("stPopoverBody").get_by_text(text, exact=True)
            self.time(f"Playground: {text}", "click", RERUN, option.click)
        page.keyboard.press("Escape")

    def controls(self, where):
        page = self.page
        kinds = page.locator(".live [data-event]").evaluate_all(
            "all => all.map(({ dataset }) => [dataset.event, dataset.name])"
        )
        numbered = {event: name for event, name in reversed(kinds) if event not in ("knob", "fold")}
        for event, name in [
            *reversed(numbered.items()),
            *(k for k in kinds if k[0] in ("knob", "fold")),
        ]:
            if event not in ("example", "undo"):
                control = page.locator(f'.live [data-event="{event}"][data-name="{name}"]').first
                self.use(f"{where}: {event} {name}", control)
        for at in range(page.locator(WIDGETS).count()):
            widget = page.locator(WIDGETS).nth(at)
            if widget.count() and not (text := widget.inner_text()).startswith(ELSEWHERE):
                self.time(f"{where}: {text or 'number'}", "click", RERUN, widget.click)

    def use(self, name, control):
        if not control.count() or control.is_disabled():
            return
        kind = control.evaluate("control => control.type")
        if kind in ("range", "select-one"):
            control.focus()
            at_start = control.evaluate("control => control.value == (control.min ?? 0)")
            key = (
                ["ArrowLeft", "ArrowRight"][at_start]
                if kind == "range"
                else ["ArrowUp", "ArrowDown"][at_start]
            )
            self.time(name, "keydown", LIVE, partial(control.press, key))
        elif kind == "text":
            control.fill("2" if control.input_value() == "1" else "1")
            self.time(name, "keydown", LIVE, partial(control.press, "Enter"))
        else:
            self.time(name, "click", LIVE, control.click)
        undo = self.page.locator('[data-event="undo"]:not([aria-disabled])')
        if (
            name.split(": ")[1].split()[0] in ("cell", "flip", "remove", "append", "clear")
            and undo.count()
        ):
            self.time(f"{name.split(':')[0]}: undo", "click", LIVE, undo.click)
            settle(self.page)


def main():
    given = baseline_path(__doc__)
    with chromium() as browser:
        baseline = baseline_click(browser, given.baseline)
        print(f"The baseline's click takes {baseline:.0f} ms.\n")
        print("| Points | Controls | Median (ms) | At least 2× faster | Slowest (ms) |")
        print("|---|---|---|---|---|")
        with Server() as server:
            for size in given.sizes:
                with open_with(browser, server, LECTURE if size == 4 else clouds(size, 1)) as page:
                    tour = Tour(page)
                    for title in [*TITLES[1:], TITLES[0]]:
                        tour.visit(title)
                times = {name: statistics.median(laps) for name, laps in tour.laps.items()}
                slowest = sorted(times, key=times.get, reverse=True)[:3]
                quick = sum(lap <= baseline / 2 for lap in times.values())
                listed = "; ".join(f"{name.strip()} {times[name]:.0f}" for name in slowest)
                median = statistics.median(times.values())
                row(f"{size:,}", len(times), f"{median:.0f}", quick, listed)


if __name__ == "__main__":
    main()
