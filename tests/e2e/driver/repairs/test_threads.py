"""Compiling several targets side by side. How much faster that is belongs to bench/."""

import fcntl
import os

import pytest

from sandbox import KERNEL, gencode
from tools import SHIM, installed
from wine import every_nvcc_exe

SEVERAL = ["-c", "k.cu", "-objtemp", *gencode(75, 80, 86)]
DEVICE_ERROR = KERNEL + "#ifdef __CUDA_ARCH__\nint f() { return nothing; }\n#endif\n"


@pytest.fixture(autouse=True)
def _without_steps(box):
    """They would take the place of nvcc and its threads."""
    box.env["NVCC_SHIM_DISABLE"] = "steps"


def threads_in(planned):
    return [word for word in planned if word.startswith("--threads")]


@pytest.mark.slow
@pytest.mark.parametrize("release", ["12.4", "13.2", "13.5"])
def test_output_is_the_same(box, release):
    box.use(release).bare(*SEVERAL).ok()
    expected = (box.dir / "k.o").read_bytes()
    box.env["NVCC_SHIM_THREADS"] = "3"
    assert threads_in(box.planned(*SEVERAL)) == ["--threads=3"]
    assert box.shim(*SEVERAL).ok().text == ""
    assert (box.dir / "k.o").read_bytes() == expected


@pytest.mark.parametrize(
    "arguments",
    [
        ["-t1"],
        ["--dryrun"],
        ["-v"],
        ["-Xptxas=-O1,-v"],
        ["-E"],
        ["-x", "cu", "-"],
        ["--keep", "--keep-dir", "a b"],
    ],
)
def test_calls_that_get_no_threads(box, arguments):
    assert threads_in(box.planned(*SEVERAL, *arguments, NVCC_SHIM_THREADS="3")) == []


@every_nvcc_exe
@pytest.mark.slow
def test_nvcc_exe_gives_the_same_output_and_shows_an_error_once(win):
    win.prompt(win.studio(), "amd64")
    command = ["--use-local-env", "-fatbin", "k.cu", *gencode(75, 80)]
    win.bare(*command, "-o", "expected").ok()
    win.env["NVCC_SHIM_THREADS"] = "2"
    assert "--threads=2" in win.cli("plan", "--", *command).ok().out
    win.shim(*command).ok()
    assert (win.dir / "k.fatbin").read_bytes() == (win.dir / "expected").read_bytes()

    win.write("k.cu", DEVICE_ERROR)
    command = ["--use-local-env", *SEVERAL]
    assert win.bare(*command, "-t3").fails().text.count("is undefined") > 1
    shim = win.shim(*command).fails()
    assert shim.text.replace(shim.ours[0], "").count("is undefined") == 1


@pytest.fixture
def idle(box):
    """Files mounted over the kernel's own say that the machine is idle, whatever else runs."""
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    box.write("loadavg", "0.00 0.00 0.00 1/100 1\n")
    box.write("meminfo", "MemTotal: 900000000 kB\nMemAvailable: 900000000 kB\n")
    box.env |= {"NVCC_SHIM_THREADS": "auto", "NVCC_SHIM_STATE_DIR": str(box.root / "state")}
    box.mount("mount --bind loadavg /proc/loadavg && mount --bind meminfo /proc/meminfo"
              " && mount -t tmpfs none /sys/fs/cgroup")  # fmt: skip
    assert threads_in(box.planned(*SEVERAL))
    return box


def test_busy_cores_or_scarce_memory_give_no_threads(idle):
    assert (
        "--threads"
        not in idle.run("taskset", "1", SHIM.with_name("nvcc-shim"), "plan", "--", *SEVERAL)
        .ok()
        .out
    )
    idle.write("loadavg", "0.00 0.00 0.00 9999/9999 1\n")
    assert threads_in(idle.planned(*SEVERAL)) == []
    idle.write("loadavg", "0.00 0.00 0.00 1/100 1\n")
    idle.write("meminfo", "MemTotal: 900000000 kB\nMemAvailable: 6000000 kB\n")
    assert threads_in(idle.planned(*SEVERAL)) == []


def test_shims_share_one_budget_and_a_killed_one_returns_its_share(idle):
    idle.stand_in('echo "$@"; exec sleep 60')
    idle.planned(*SEVERAL)
    many = [*SEVERAL, "-arch=all"]
    slots = sorted((idle.root / "state").glob("thread-*.lock"))
    others = [slot.open() for slot in slots[2:]]
    for file in others:
        fcntl.flock(file, fcntl.LOCK_EX)
    with idle.start(*idle.prefix, SHIM, *many, start_new_session=True) as holder:
        while not list(idle.temp.iterdir()) or threads_in(idle.planned(*SEVERAL)):
            assert holder.poll() is None
        os.killpg(holder.pid, 9)
    assert threads_in(idle.planned(*SEVERAL)) == ["--threads=2"]


@pytest.mark.slow
@pytest.mark.parametrize("make", ["make", "build-tools/bin/make", "build-tools/bin/ninja"])
def test_jobserver_tokens_are_taken_and_returned(idle, make):
    idle.env["NVCC_SHIM_LOG"] = "log"
    compile_it = f"{SHIM} {' '.join(SEVERAL)}"
    if make.endswith("ninja"):
        idle.write("build.ninja", f"rule cuda\n  command = {compile_it}\nbuild k.o: cuda\n")
        compile_it = f"rm -f k.o; {installed(make)}"
        make = "build-tools/bin/make"
    program = make if make == "make" else installed(make)
    # `busy` holds the only other token until the compile is over.
    idle.write(
        "Makefile",
        f"one:\n\t+{compile_it}; touch done\nbusy:\n\tuntil [ -e done ]; do sleep 0.1; done\n",
    )
    assert "jobserver tokens" not in idle.run(program, "-j2", "one").ok().text
    assert "--threads=2" in (idle.dir / "log").read_text()
    for name in ("log", "done"):
        (idle.dir / name).unlink()
    idle.run(program, "-j2", "busy", "one").ok()
    assert "--threads" not in (idle.dir / "log").read_text()


@pytest.mark.parametrize(
    "source",
    [
        DEVICE_ERROR,
        "int f() { return nothing; }\n",
        "#include <absent.h>\n",
        '__global__ void f() { asm("nothing;"); }\n',
    ],
    ids=["cicc", "cudafe++", "preprocessor", "ptxas"],
)
def test_error_is_compiled_and_shown_once_with_its_usual_status(box, source):
    box.start_log()
    box.write("k.cu", source)
    bare = box.bare(*SEVERAL)
    shim = box.shim(*SEVERAL, NVCC_SHIM_THREADS="3").fails()
    shown = [line for line in shim.err.splitlines() if line not in shim.ours]
    assert (shim.status, len(shown), box.attempts()) == (bare.status, len(bare.err.splitlines()), 1)
    assert shown == bare.err.splitlines() or "ptxas" in shown[0]  # which names the target's file


def test_call_that_runs_out_of_memory_is_retried_without_threads(box):
    box.stand_in(f'case $* in *--threads*) echo Killed >&2; exit 255; esac; exec {box.nvcc} "$@"')
    assert box.shim(*SEVERAL, NVCC_SHIM_THREADS="3").ok().text == ""


@pytest.mark.slow
@pytest.mark.parametrize("address", ["-2,-2", "2,2", "0,1"])
def test_standard_streams_are_not_taken_for_a_jobserver(idle, address):
    idle.env["MAKEFLAGS"] = f"-j2 --jobserver-auth={address}"
    assert threads_in(idle.planned(*SEVERAL))
    assert idle.shim(*SEVERAL) == idle.bare(*SEVERAL)
