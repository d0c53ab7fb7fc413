import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from folkmoot.server import live_game
from tests.serving import PATIENCE

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        pytest.skip("the web app's tests need Chromium, which is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        opened, errors = context.new_page(), []
        opened.on("pageerror", errors.append)
        opened.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        yield opened
        assert not errors


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(live_game, "PACE", 0.001)
