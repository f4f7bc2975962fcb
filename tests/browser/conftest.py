import pytest
from playwright.sync_api import expect

from .lab import open_notebook
from .servers import WINDOW, chromium, new_page

# Playwright's own 5 s is too short for a busy machine.
expect.set_options(timeout=30_000)


# Not for the whole session: while Playwright is open, its event loop counts as running here.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture(scope="package")
def shared_lab(browser):
    with open_notebook(browser) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    shared_lab.page.set_viewport_size(WINDOW)
    shared_lab.page.emulate_media(reduced_motion="no-preference")
    shared_lab.errors.clear()
    yield shared_lab
    # Our bundle is the only script that the page loads from a blob.
    assert not [error for error in shared_lab.errors if "blob:" in error]
