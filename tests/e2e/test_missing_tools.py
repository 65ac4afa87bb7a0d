"""A test run without its tools must not look like a pass."""

import os
import sys

import pytest

from sandbox import run
from tools import ROOT


@pytest.mark.parametrize(("skip", "status", "summary"), [("", 1, "1 error"), ("1", 0, "1 skipped")])
def test_empty_tool_cache(tmp_path, skip, status, summary):
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "SKIP_MISSING_TOOLS": skip}
    test = "tests/e2e/driver/launch/test_launch.py::test_source_from_standard_input"
    result = run([sys.executable, "-m", "pytest", "-n0", test], cwd=ROOT, env=env)
    assert (result.status, summary in result.out) == (status, True), result.text
