"""Long random sittings in several tabs, against a small model of what the learner should see.

Every board is a × at the origin and a ○ at (k, 0), so w tells its k (0 on the route).
Each edit makes a new k.
"""

import base64
import json
import os
import random
import time
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import pytest

from tests.browser.engines import ERRORS, Chromium
from tests.browser.harness import LAPTOP, chromium_path

STEPS = 40
SEED = int(os.environ.get("DUALSVM_SEED", 0))  # another gives other sittings
FAR = "".join(f"{5000 + n},{n / 7},1\n" for n in range(700))  # too many for a link

SEEN = """() => {
    const busy = "[data-waiting], [data-saving], [data-test-script-state=running]"
    if (window.isLeaving || !document.querySelector(".live[data-frame]") || document.querySelector(busy)) return null
    const find = (selector) => document.querySelector(selector)
    const w = JSON.parse(find(".board")?.dataset.solved ?? "{}").w
    return {
        page: find(".live").dataset.view.split(" ")[0],
        k: w ? (w[1] ? 0 : Math.round(2 / w[0])) : null,
        route: Boolean(find(".route")),
        tool: find("[data-tool]")?.dataset.tool ?? null,
        answer: find(".field input")?.value ?? null,
        address: location.search.includes("v=2") && location.href,
    }
}"""
LEAVE = """(how) => {
    window.isLeaving = true
    addEventListener("popstate", () => (window.isLeaving = false))
    addEventListener("pageshow", () => setTimeout(() => (window.isLeaving = false), 3000))
    setTimeout(() => (how === 0 ? location.reload() : how.length ? location.assign(how) : history.go(how)))
}"""
CLICK = "(selector) => document.querySelector(selector).click()"
TYPE = """([selector, text]) => {
    const box = document.querySelector(selector)
    box.value = text
    for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }))
}"""
CUT = """() => {
    const { send } = WebSocket.prototype
    WebSocket.prototype.send = function (message) {
        send.call(this, message)
        if (!this.url.endsWith("live/socket")) return
        WebSocket.prototype.send = send
        this.close()
    }
}"""
SAVE = """() => {
    window.saved = null
    HTMLAnchorElement.prototype.click = new Proxy(HTMLElement.prototype.click, {
        apply: (click, link) => (link.download ? fetch(link.href).then((r) => r.text()).then((text) => (window.saved = text)) : click.call(link)),
    })
    document.querySelector("[data-event=save-work]").click()
}"""


@dataclass
class Place:
    """An entry of a tab's history."""

    page: str
    may_be: set  # the k of the learner's board; several until it has been seen
    route: bool = False


@dataclass
class Tab:
    handle: object
    history: list
    at: int = 0
    tool: str = "plus"

    @property
    def place(self):
        return self.history[self.at]

    def push(self, place):
        self.history[self.at + 1 :] = [place]
        self.at += 1


class Sitting:
    def __init__(self, browser, url, seed):
        self.browser, self.url, self.rng = browser, url, random.Random(3 * SEED + seed)
        self.fresh, self.parents, self.made, self.large = count(10), {}, set(), set()
        self.answer, self.bookmarks, self.tabs, self.done = "", [], [], []
        k = next(self.fresh)
        self.add_tab(self.link(k), {k})

    def link(self, k):
        self.parents[k] = None
        return f"{self.url}/?v=2&exercise=2&points=o{k},0_x0,0&n=2"

    def later(self, ks):
        """Return these boards, and all that they have since become."""
        children = {child for child, parent in self.parents.items() if parent in ks}
        return set(ks) | (self.later(children) if children else set())

    def run(self, script, argument=None):
        return self.browser.run(self.tab.handle, script, argument)

    def until(self, script, is_right=bool):
        deadline, seen = time.monotonic() + 40, None
        while time.monotonic() < deadline:
            try:
                seen = self.run(script)
            except ERRORS:  # the page is being replaced
                seen = None
            if seen and is_right(seen):
                return seen
            time.sleep(0.03)
        pytest.fail(
            f"after {self.done}: {self.tab.place}, {self.tab.tool}, {self.answer!r}; saw {seen}"
        )

    def look(self):
        place = self.tab.place
        shows_route = place.route and place.page == "playground"

        def is_right(seen):
            by_page = {
                "playground": seen["tool"] == self.tab.tool,
                "practice": seen["answer"] == self.answer,
            }
            board = seen["k"] == 0 if shows_route else seen["k"] in place.may_be
            has_board = place.page == "playground"
            return (
                (seen["page"], seen["route"]) == (place.page, place.route)
                and seen["address"]
                and by_page.get(place.page, True)
                and (board or not has_board)
            )

        self.until(SEEN, is_right)
        time.sleep(0.1)  # what was right must stay so
        seen = self.until(SEEN, is_right)
        if seen["k"]:
            place.may_be = {seen["k"]}
        return seen

    def step(self):
        steps = [self.edit] * 4 + [self.back] * 3 + [self.turn] * 2 + [
            self.open_link, self.forward, self.reload, self.bookmark, self.open_bookmark, self.open_tab,
            self.switch_tab, self.switch_tab, self.close_tab, self.route, self.choose_tool, self.type_answer,
            self.import_many, self.save,
        ]  # fmt: skip
        self.do(self.rng.choice(steps))

    def do(self, step, *arguments):
        self.done.append(step.__name__)
        step(*arguments)
        self.look()

    def go(self, page):
        if page != self.tab.place.page:
            self.tab.push(replace(self.tab.place, page=page))
            end = "" if page == "playground" else page
            link = f"document.querySelector('[data-testid=stTopNavLink][href$=\"/{end}\"]')"
            self.until(f"() => {link} && ({link}.click(), true)")  # Streamlit draws it on its own
            self.look()

    def turn(self):
        self.go(self.rng.choice(["playground", "cost", "practice"]))

    def edit(self):
        self.go("playground")
        if self.tab.place.route:
            return
        [before], k = self.tab.place.may_be, next(self.fresh)
        self.parents[k] = before
        self.made.add(k)
        self.large |= {k} if before in self.large else set()
        self.tab.place.may_be = {k}
        if self.rng.random() < 0.3:
            self.done.append("and a cut line")
            self.run(CUT)
        self.run(TYPE, [f'.point-table input[value="{before}"]', str(k)])

    def import_many(self):
        self.go("your_data")
        self.run(TYPE, ["textarea", f"x1,x2,y\n{(k := next(self.fresh))},0,1\n0,0,-1\n{FAR}"])
        self.until(
            "() => !document.querySelector('[data-waiting]') && !!document.querySelector('[data-event=use]:not([aria-disabled])')"
        )
        self.run(CLICK, "[data-event=use]")
        self.parents[k], self.tab.place.may_be, self.tab.place.route = None, {k}, False
        self.made.add(k)
        self.large.add(k)
        self.look()
        self.reload()

    def open_link(self):
        k = next(self.fresh)
        self.tab.push(Place("playground", {k}))
        self.run(LEAVE, self.link(k))

    def travel(self, steps):
        if 0 <= self.tab.at + steps < len(self.tab.history):
            self.tab.at += steps
            self.tab.place.may_be = self.later(self.tab.place.may_be)
            self.run(LEAVE, steps)

    def back(self):
        self.travel(-1)

    def forward(self):
        self.travel(1)

    def reload(self):
        self.run(LEAVE, 0)

    def bookmark(self):
        self.go("playground")
        self.bookmarks.append((self.look()["address"], replace(self.tab.place)))

    def open_bookmark(self):
        address, place = self.rng.choice(self.bookmarks or [(None, None)])
        if address and address != self.look()["address"]:
            holds_points = not (place.route or place.may_be & self.large)
            self.tab.push(
                replace(place, may_be=place.may_be if holds_points else self.later(place.may_be))
            )
            self.run(LEAVE, address)

    def add_tab(self, url, may_be):
        self.tab = Tab(self.browser.new_tab(url), [Place("playground", may_be)])
        self.tabs.append(self.tab)
        self.look()

    def open_tab(self):
        if len(self.tabs) < 3:
            self.add_tab(self.url, set(self.parents))

    def switch_tab(self):
        self.tab = self.rng.choice([tab for tab in self.tabs if tab is not self.tab] or self.tabs)

    def close_tab(self):
        if len(self.tabs) > 1:
            self.tabs.remove(self.tab)
            self.browser.close(self.tab.handle)
            self.switch_tab()

    def route(self):
        self.go("playground")
        self.tab.place.route ^= True
        self.run(CLICK, f"[data-event=route-{'start' if self.tab.place.route else 'leave'}]")

    def choose_tool(self):
        self.go("playground")
        self.tab.tool = self.rng.choice(["plus", "minus", "erase"])
        self.run(CLICK, f"[data-event=tool][data-name={self.tab.tool}]")

    def type_answer(self):
        self.go("practice")
        self.answer = str(next(self.fresh))
        self.run(TYPE, [".field input", self.answer])

    def save(self):
        """The file holds the answer, and the last version of every board that was made."""
        self.run(SAVE)
        saved = json.loads(self.until("() => window.saved"))
        held = {
            np.frombuffer(base64.b64decode(each["chunks"][each["board"]["points"]["chunks"][0]]))[0]
            for each in (saved, *saved.get("boards", ()))
        }
        assert self.made - set(self.parents.values()) <= held, self.done
        assert saved["entries"].get("practice 1 2 answer 0", "") == self.answer, self.done


def sit(browser, url, seed):
    sitting = Sitting(browser, url, seed)
    sitting.do(sitting.edit)
    sitting.do(sitting.open_tab)
    for _ in range(STEPS):
        sitting.step()
    sitting.do(sitting.save)


@pytest.mark.parametrize(("seed", "page_cache"), [(1, False), (2, True)])
def test_in_chromium(browser, server, seed, page_cache):
    ignored = ["--disable-back-forward-cache"] * page_cache
    with browser.browser_type.launch(
        executable_path=chromium_path(), ignore_default_args=ignored
    ) as own:
        sit(Chromium(own.new_context(viewport=LAPTOP)), server.url, seed)
    assert not server.new_faults()


def test_in_other_engines(engine, server):
    sit(engine, server.url, 3)
    assert not server.new_faults()
