"""A student's browser: Chromium, as a phone or a laptop."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

PHONE, LAPTOP = (390, 740), (1366, 680)
QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking "
    "disable-component-update disable-sync disable-dev-shm-usage"
)


class Browser:
    def __init__(self):
        program, driver = shutil.which("chromium"), shutil.which("chromedriver")
        if not (program and driver):
            pytest.skip("needs chromium and chromedriver")
        options = webdriver.ChromeOptions()
        options.binary_location = program
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # it cannot start in its sandbox
        for flag in [*QUIET.split(), *["no-sandbox"] * is_root]:
            options.add_argument(f"--{flag}")
        options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(driver))

    def open(self, path, size=PHONE, scripts=True):
        self.size, is_phone = size, size == PHONE
        self._ask("Emulation.setScriptExecutionDisabled", value=not scripts)
        self._ask("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        self._ask(
            "Emulation.setDeviceMetricsOverride",
            width=size[0], height=size[1], deviceScaleFactor=2, mobile=is_phone,
        )  # fmt: skip
        self.driver.get("about:blank")
        self.requests()
        self.driver.get(path.absolute().as_uri())

    def _ask(self, command, **details):
        return self.driver.execute_cdp_cmd(command, details)

    def touch(self, *places):
        """A finger goes down, through these shares of the screen's width, and up."""
        for n, share in enumerate(places):
            point = {"x": share * self.size[0], "y": 0.3 * self.size[1]}
            kind = "touchMove" if n else "touchStart"
            self._ask("Input.dispatchTouchEvent", type=kind, touchPoints=[point])
        self._ask("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script):
        return self.driver.execute_script(script)

    def requests(self):
        """The addresses asked for since the last time, other than those that hold their data."""
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        asked = (e["params"] for e in events if e["method"] == "Network.requestWillBeSent")
        return [a["request"]["url"] for a in asked if not a["request"]["url"].startswith("data:")]

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]
