import pytest
from playwright.sync_api import sync_playwright
from support.browser import launch


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = launch(playwright)
        yield launched
        launched.close()
