# mypy: ignore-errors
import json

import pytest
from playwright.sync_api import expect

from lite.build import main
from tests.browser.servers import chromium

from .visiting import CHROMEBOOK, MARKUP, WAIT, serving

expect.set_options(timeout=WAIT)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built as a teacher would, with a folder of lessons."""
    lessons, site = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("site")
    steps = [{"text": "Play the reserve's card.", "seed": 15, "goal": "R-T2"}, {"text": "Done."}]
    (lessons / "Wéek 1.JSON").write_text(json.dumps({"title": MARKUP, "steps": steps}), "utf-16")
    (lessons / "notes.txt").write_text("Not a lesson.")
    main(["--output", str(site), "--lessons", str(lessons)])
    return site


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(site):
    with serving(site) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Of a new visitor. Every test fails if a page or a worker asks for anything off the origin."""
    with browser.new_context(
        base_url=server.address, viewport=CHROMEBOOK, reduced_motion="reduce"
    ) as context:
        context.set_default_timeout(WAIT)
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        yield context.new_page()
    assert any(url.endswith("pyodide.asm.wasm") for url in asked) or server.withheld
    assert [url for url in asked if not url.startswith((server.origin, "blob:", "data:"))] == []
