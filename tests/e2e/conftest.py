import os
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("installing", "sandbox")

from installing import User  # noqa: E402
from sandbox import Sandbox  # noqa: E402
from tools import need_program  # noqa: E402
from wine import WindowsBox, Wine  # noqa: E402


@pytest.fixture(scope="session")
def shared_state(tmp_path_factory):
    """Cached probes, shared between tests and their workers to save time."""
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "state"


@pytest.fixture
def box(tmp_path, shared_state):
    sandbox = Sandbox(tmp_path, shared_state)
    yield sandbox
    assert not list(sandbox.temp.glob("nvcc-shim-*")), "a temp directory was left behind"


@pytest.fixture
def user():
    # Only its owner can enter pytest's own temp folder.
    with tempfile.TemporaryDirectory() as folder:
        yield User(Path(folder))


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    need_program("wine")
    prefix = Wine(tmp_path_factory.mktemp("wine"))
    prefix.boot()
    yield prefix
    prefix.shut_down()


@pytest.fixture
def win(wine, request):
    """With nvcc.exe 13.0, unless the test is marked with `wine.every_nvcc_exe`."""
    name = f"t{len(list((wine.prefix / 'drive_c').iterdir()))}"
    sandbox = WindowsBox(wine, name, getattr(request, "param", "13.0"))
    yield sandbox
    assert not list(sandbox.root.rglob("nvcc-shim-tmp-*")), "a temp directory was left behind"
