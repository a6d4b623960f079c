"""What the tests and the doctests share."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run long seeded checks in full")


@pytest.fixture(autouse=True)
def scratch_folder(request, tmp_path_factory, monkeypatch):
    """Keep saved games, and files that the manual's examples write, out of the checkout."""
    monkeypatch.setenv("LUDO_SAVES", str(tmp_path_factory.mktemp("saves")))
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(tmp_path_factory.mktemp("doctest"))
