import pytest

from .lab import WINDOW, open_lab


@pytest.fixture(scope="session")
def shared_lab():
    with open_lab() as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    shared_lab.page.set_viewport_size(WINDOW)
    shared_lab.page.emulate_media(reduced_motion="no-preference")
    shared_lab.errors.clear()
    yield shared_lab
    # Our bundle is the only script that the page loads from a blob.
    assert not [error for error in shared_lab.errors if "blob:" in error]
