"""What `run` says at the end of a build, and what the command keeps meanwhile."""

import fcntl
import os
import pty
import select
import signal
import struct
import sys
import termios

import pytest

from sandbox import KERNEL
from tools import CLI, cmake
from wine import BIN


def test_each_cause_once_at_the_end(box):
    box.use_from_path("13.2").write("other.cu", KERNEL)
    box.write("main.cpp", 'extern "C" int cublasCreate_v2();\nint main() { cublasCreate_v2(); }\n')
    rules = "all: a b c\na:\n\tnvcc -c k.cu -arch=sm_999\nb:\n\tnvcc -c other.cu -arch=sm_999\n"
    box.write("Makefile", rules + "c:\n\tg++ main.cpp\n")
    result = box.under_run("make", "-k")
    assert result.status == 2
    closing = result.err.split("not remade because of errors.\n")[1].splitlines()
    assert [line.split()[3] for line in closing] == ["NVS2005:", "NVS5010:"]


def test_warning_shows_once_even_where_the_build_hides_it(box):
    box.use_from_path("13.2")
    call = "nvcc -ptx -arch=sm_52 k.cu"
    assert box.under_run("sh", "-c", f"{call} & {call} -o 2.ptx; wait").ok().codes == ["NVS2001"]
    assert box.under_run("sh", "-c", f"{call} 2>/dev/null; {call}").ok().codes == ["NVS2001"]


def test_error_that_a_cmake_probe_hides(box):
    head = "cmake_minimum_required(VERSION 3.25)\nproject(p NONE)\n"
    check = "include(CheckLanguage)\ncheck_language(CUDA)\n"
    stop = 'if(NOT CMAKE_CUDA_COMPILER)\nmessage(FATAL_ERROR "No CUDA")\nendif()\n'
    box.use_from_path("12.4").write("CMakeLists.txt", head + check + stop)
    box.env["NVCC_APPEND_FLAGS"] = "--compress-mode=size"
    assert "compress-mode" not in box.run(cmake("4.4"), "-Bbare").fails("No CUDA").text
    box.under_run(cmake("4.4"), "-Bb").ends_with("NVS5001", "--compress-mode")


def test_probe_that_is_meant_to_fail_is_no_cause(box):
    text = "cmake_minimum_required(VERSION 3.25)\nproject(p CUDA)\ninclude(CheckCompilerFlag)\n"
    text += "check_compiler_flag(CUDA --no-such-flag HAS)\nfind_package(Absent REQUIRED)\n"
    box.use_from_path("13.2").write("CMakeLists.txt", text)
    assert box.under_run(cmake("4.4"), "-Bb").fails().codes == ["NVS8004"]


def test_streams_and_status_are_the_commands(box):
    result = box.run(CLI, "run", "--", "sh", "-c", "cat; echo e >&2; exit 7", stdin=b"\xff\0in")
    assert (result.status, result.out) == (7, "\udcff\0in")
    assert result.err.startswith("e\n")


class Terminal:
    def __init__(self, box, *command, env=None):
        self.pid, self.master = pty.fork()
        if self.pid == 0:
            os.chdir(box.dir)
            os.execve(command[0], command, env or box.env | {"TERM": "xterm"})
        self.text = b""

    def expect(self, wanted):
        while wanted not in self.text:
            assert select.select([self.master], [], [], 60)[0], self.text
            self.text += os.read(self.master, 4096)

    def status(self):
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        os.close(self.master)
        return status


FULL_SCREEN = """
import os, signal, sys, tty
def resized(*_):
    os.write(1, b"columns %d" % os.get_terminal_size(1).columns)
signal.signal(signal.SIGWINCH, resized)
signal.signal(signal.SIGINT, lambda *_: os.write(1, b"saved"))
tty.setcbreak(1)  # as curses does
print("terminal", *map(os.isatty, range(3)), end="\\r", flush=True)
print("key", os.read(0, 1))
"""


@pytest.mark.filterwarnings("ignore:.*forkpty")
def test_command_keeps_its_terminal(box):
    terminal = Terminal(box, CLI, "run", "--", sys.executable, "-c", FULL_SCREEN)
    terminal.expect(b"terminal True True True\r")
    fcntl.ioctl(terminal.master, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 111, 0, 0))
    terminal.expect(b"columns 111")
    os.kill(terminal.pid, signal.SIGINT)
    terminal.expect(b"saved")
    os.write(terminal.master, b"q")
    terminal.expect(b"key b'q'")
    assert terminal.status() == 0


@pytest.mark.filterwarnings("ignore:.*forkpty")
@pytest.mark.parametrize("command", [["bash"], ["env", "bash"]])
def test_shell_keeps_its_job_control(box, command):
    terminal = Terminal(box, CLI, "run", "--", *command)
    os.write(terminal.master, b'echo "flags=$-" | tr -cd "m=" ; echo ok$?; exit 0\n')
    terminal.expect(b"=mok0")
    assert terminal.status() == 0


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*forkpty")
def test_windows_link_through_a_pipe_and_in_a_console(win, box):
    win.studio()
    win.write("m.cpp", 'extern "C" int cublasCreate_v2();\nint main() { cublasCreate_v2(); }\n')
    win.cli("run", "--", "cl", "m.cpp").ends_with("NVS5010", "cublas.lib")
    call = win.launcher([BIN / "nvcc-shim.exe", "run", "--", "cl", "m.cpp"], {})
    terminal = Terminal(box, "/usr/bin/env", *call, env=win.host_env)
    terminal.expect(b"NVS5010")
    assert terminal.status() == 2


def test_bazel_server_that_was_started_earlier(box):
    """A stand-in for the client, which only relays what its server did."""
    bazel = box.script(
        "bazel", "echo \"nvcc fatal : Unsupported gpu architecture 'sm_52'\"; exit 1"
    )
    box.under_run(bazel, "build").fails("bazel shutdown")
