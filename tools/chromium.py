"""Finds a browser for the tests and the pictures, or says how to get one."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from playwright.sync_api import sync_playwright

from gamecore.study.extras import this_python

GET_CHROMIUM = (
    f"Get one with `{this_python()} -m playwright install chromium`, or on Debian with "
    "`sudo apt install chromium`; or set CHROMIUM to the path of Chrome or Chromium."
)
_USUAL = (
    "google-chrome",  # First, because on Ubuntu the next two are a confined snap.
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def _playwrights_own() -> str:
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


@cache
def find_chromium() -> str | None:
    for name in (os.environ.get("CHROMIUM"), *_USUAL):
        if name and (path := shutil.which(name)):
            return path
    with ThreadPoolExecutor(1) as thread:  # A thread can run one Playwright, and this one may have its own.
        return shutil.which(thread.submit(_playwrights_own).result())
