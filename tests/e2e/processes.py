"""Watching other processes from a test."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path


def running(marker: str) -> list[int]:
    """The living processes whose command line holds the marker."""
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            if marker.encode() in Path("/proc", name, "cmdline").read_bytes():
                found.append(int(name))
    return found


def state_of(process: int) -> str:
    return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0]


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
