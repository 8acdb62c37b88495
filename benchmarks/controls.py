"""Time opening every page and tab, and using each control, beside the baseline's click."""

import statistics
from collections import defaultdict
from functools import partial

from benchmarks.peers import row
from benchmarks.stopwatch import baseline_click, baseline_path, open_with, timed
from dualsvm.lessons.examples import LECTURE, clouds
from dualsvm.shell.site import PAGES
from tests.browser.harness import VIEWS, Server, chromium, settle

NEW_FRAME = """() => {
    const live = document.querySelector(".live"), before = live.dataset.frame
    return () => live.dataset.frame !== before && !("waiting" in live.dataset)
        && [...live.querySelectorAll(".plot")].every((plot) => plot.figure)
}"""
CONTROLS = """.body :is(button[data-event]:not([aria-disabled]), input[type=range]):visible"""
ROUNDS = 3  # the first visit to each view is one of them


class Tour:
    def __init__(self, page):
        self.page, self.openings, self.controls = page, defaultdict(list), defaultdict(list)

    def time(self, laps, start, act):
        laps.append(timed(self.page, start, NEW_FRAME, act))
        settle(self.page)
        self.page.wait_for_timeout(50)

    def visit(self, title, use_controls):
        link = self.page.get_by_test_id("stTopNavLink").filter(has_text=title)
        self.time(self.openings[title], "click", link.click)
        tabs = self.page.locator(VIEWS)
        for at in [*range(1, tabs.count()), 0]:
            if tabs.count():
                self.time(self.openings[f"{title}, tab {at + 1}"], "click", tabs.nth(at).click)
            if use_controls:
                self.use_controls()

    def use_controls(self):
        page, live = self.page, self.page.locator(".live")
        view = live.get_attribute("data-view")
        events = page.locator(CONTROLS).evaluate_all(
            "all => all.map(({ dataset }) => dataset.event)"
        )
        for event in dict.fromkeys(events):
            control = page.locator(CONTROLS).and_(page.locator(f'[data-event="{event}"]')).first
            if live.get_attribute("data-view") != view or not control.count() or leaves(event):
                continue
            if control.get_attribute("type") == "range":
                key = "ArrowLeft" if control.evaluate("c => c.value > c.min") else "ArrowRight"
                self.time(self.controls[f"{view}: {event}"], "keydown", partial(control.press, key))
            else:
                self.time(self.controls[f"{view}: {event}"], "click", control.click)


def leaves(event):
    return any(word in event for word in ("page", "tab", "example", "route", "open", "sweep"))


def report(size, kind, laps, baseline):
    times = {name: statistics.median(each) for name, each in laps.items()}
    slowest = sorted(times, key=times.get, reverse=True)[:2]
    quick = sum(lap <= baseline / 2 for lap in times.values())
    listed = "; ".join(f"{name} {times[name]:.0f}" for name in slowest)
    row(
        f"{size:,}",
        kind,
        f"{statistics.median(times.values()):.0f}",
        f"{quick} of {len(times)}",
        listed,
    )


def main():
    given = baseline_path(__doc__)
    with chromium() as browser:
        baseline = baseline_click(browser, given.baseline)
        print(f"The baseline's click takes {baseline:.0f} ms.\n")
        print("| Points | Action | Median (ms) | Within half that click | Slowest (ms) |")
        print("|---|---|---|---|---|")
        with Server() as server:
            for size in given.sizes:
                with open_with(browser, server, LECTURE if size == 4 else clouds(size, 1)) as page:
                    tour = Tour(page)
                    for count in range(ROUNDS):
                        for each in [*PAGES[1:], PAGES[0]]:
                            tour.visit(str(each.title), use_controls=count == ROUNDS - 1)
                report(size, "Open a page or tab", tour.openings, baseline)
                report(size, "Use a control", tour.controls, baseline)


if __name__ == "__main__":
    main()
