"""Three browser engines behind one interface. Playwright drives only Debian's Chromium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver import By
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from playwright.sync_api import Error
from selenium import webdriver
from selenium.common import WebDriverException

from tests.browser.harness import LAPTOP, free_port

ERRORS = (Error, MarionetteException, WebDriverException)
# Firefox must ask no other host, for updates or anything else.
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Chromium:
    def __init__(self, context):
        self.context = context

    def new_tab(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def run(self, page, script, argument=None):
        return page.evaluate(script, argument)

    def close(self, page):
        page.close()


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def new_tab(self, url):
        handle = self.driver.open("tab", focus=True)["handle"]
        self.driver.switch_to_window(handle)
        self.driver.navigate(url)
        return handle

    def run(self, handle, script, argument=None):
        self.driver.switch_to_window(handle)
        return self.driver.execute_script(
            f"return ({script})(arguments[0])", [argument], sandbox=None
        )

    def close(self, handle):
        self.driver.switch_to_window(handle)
        self.driver.switch_to_window(self.driver.close()[0])

    def drag(self, first, *others):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first).pointer_down()
        for x, y in others:
            mouse.pointer_move(x, y, duration=150)
        mouse.pointer_up().perform()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def screenshot(self):
        return self.driver.screenshot(format="binary", full=False)


class WebKit:
    """Safari's engine."""

    def __init__(self, driver):
        self.driver = driver

    def new_tab(self, url):
        self.driver.switch_to.new_window("window")  # its driver never brings a tab to the front
        self.driver.set_window_size(LAPTOP["width"], LAPTOP["height"] + 40)
        self.driver.get(url)
        return self.driver.current_window_handle

    def run(self, handle, script, argument=None):
        self.driver.switch_to.window(handle)
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def close(self, handle):
        self.driver.switch_to.window(handle)
        self.driver.close()
        self.driver.switch_to.window(self.driver.window_handles[0])

    def drag(self, first, *others):
        chain = webdriver.ActionChains(self.driver, duration=150)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*first).pointer_down()
        for x, y in others:
            mouse.move_to_location(x, y)
        mouse.pointer_up()
        chain.perform()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


def _program(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"{names[0]} is missing: run make test, which installs it"
    return program


@contextmanager
def firefox(folder):
    driver = Marionette(
        bin=_program("firefox-esr", "firefox"),
        port=free_port(),
        headless=True,
        prefs=OFFLINE,
        gecko_log=str(folder / "log"),
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=LAPTOP["width"], height=LAPTOP["height"] + 150)
        yield Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            own = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(folder),
            }
            service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=os.environ | own)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield WebKit(driver)
        finally:
            screen.terminate()
