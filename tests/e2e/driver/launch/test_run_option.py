"""The program that nvcc's -run starts is the user's."""

import os
import signal

import pytest

from processes import eventually
from tools import SHIM

HANDLER = """#include <csignal>
#include <cstdlib>
#include <unistd.h>
int main() {
  std::signal(SIGINT, [](int) { usleep(600000); _exit(std::system("touch saved") + 5); });
  std::system("touch started");
  for (;;) pause();
}
"""


def test_handler_of_ctrl_c_finishes_and_the_program_stays(box):
    def interrupted(nvcc):
        box.run("rm", "-f", "started", "saved", "app")
        process = box.start(
            *(nvcc, "-run", "p.cpp", "-o", "app"),
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        eventually((box.dir / "started").exists)
        os.killpg(process.pid, signal.SIGINT)
        status = process.wait(20)
        eventually((box.dir / "saved").exists)
        return status, (box.dir / "app").exists()

    box.write("p.cpp", HANDLER)
    assert interrupted(SHIM) == interrupted(box.nvcc)


@pytest.mark.parametrize(
    "script",
    [
        "(sleep 0.5; echo late >&2; echo alive) &",
        "echo 'k.cu(1): error: only a test' >&2; false",
    ],
)
def test_output_and_status_are_bare_nvccs(box, script):
    box.write("p.cpp", f'#include <cstdlib>\nint main() {{ return std::system("{script}") != 0; }}')
    bare = box.bare("-run", "p.cpp")
    assert bare.err
    assert box.shim("-run", "p.cpp") == bare
