"""Signals, closed streams and half-written files."""

import os
import signal
import subprocess

import pytest

from processes import eventually, running, state_of
from tools import SHIM

# Keeps cicc busy for far longer than any test waits.
ENDLESS = """
template <int N> __device__ __forceinline__ float f(float x) {
  return sinf(f<N - 1>(x)) + f<N - 1>(x + N);
}
template <> __device__ __forceinline__ float f<0>(float x) { return x; }
__global__ void k(float* p) { *p = f<17>(*p); }
"""


def stages(box):
    return running(f"{box.temp}/nvcc-shim-tmp")


def start_compile(box, **options):
    box.shim("-ptx", "k.cu").ok()
    box.write("endless.cu", ENDLESS)
    shim = box.start(SHIM, "-c", "endless.cu", process_group=0, **options)
    eventually(lambda: set(stages(box)) & set(running("--gen_device_file_name")))
    return shim


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["alone", "group"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_signal_ends_every_stage(box, send, number):
    shim = start_compile(box, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    send(shim.pid, number)
    assert shim.wait(20) == -number
    assert stages(box) == []
    assert list(box.temp.iterdir()) == []


def test_stage_that_ignores_the_signal_is_killed_and_its_output_removed(box):
    box.stand_in("trap '' TERM; echo half >k.o; while :; do sleep 1; done")
    with box.start(SHIM, "-c", "k.cu") as shim:
        eventually((box.dir / "k.o").exists)
        shim.terminate()
        assert shim.wait(20) == -signal.SIGTERM
    assert not (box.dir / "k.o").exists()
    assert running(str(box.root / "stand-in")) == []


def test_kill_of_the_group_leaves_no_process_and_a_later_call_clears_up(box):
    shim = start_compile(box)
    os.killpg(shim.pid, signal.SIGKILL)
    shim.wait()
    eventually(lambda: not stages(box))
    assert list(box.temp.iterdir())
    box.shim("-E", "k.cu").ok()
    assert list(box.temp.iterdir()) == []


def test_killed_nvcc_takes_its_stages_along(box):
    box.env["NVCC_SHIM_DISABLE"] = "steps"
    shim = start_compile(box)
    os.kill(
        next(p for p in running("endless.cu") if p not in [shim.pid, *stages(box)]), signal.SIGKILL
    )
    assert shim.wait(20) == -signal.SIGKILL
    assert stages(box) == []


def test_stop_and_resume(box):
    shim = start_compile(box)
    os.killpg(shim.pid, signal.SIGTSTP)
    eventually(lambda: {state_of(process) for process in [shim.pid, *stages(box)]} <= {"T", "D"})
    os.killpg(shim.pid, signal.SIGCONT)
    eventually(lambda: "R" in map(state_of, stages(box)))
    shim.terminate()
    assert shim.wait(20) == -signal.SIGTERM


def test_ignored_hangup_stays_ignored(box):
    box.stand_in("kill -HUP $PPID; sleep 0.2; echo survived")
    assert box.run("nohup", SHIM, "-E", "k.cu").ok().out == "survived\n"


def test_inherited_ignored_sigchld(box):
    def status(nvcc):
        def ignore():
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)

        return box.start(nvcc, "-ptx", "k.cu", preexec_fn=ignore, stderr=subprocess.DEVNULL).wait()

    assert status(box.nvcc) != 0
    assert status(SHIM) == 0


def test_closed_pipe(box):
    box.stand_in("yes >&2")
    assert box.run("sh", "-c", f"{SHIM} -E k.cu 2>&1 | head -n 1").ok().out == "y\n"


def test_blocked_reader_does_not_delay_a_signal(box):
    box.stand_in("yes >&2")
    with box.start(SHIM, "-E", "k.cu", stderr=subprocess.PIPE) as shim:
        shim.stderr.read(1)
        shim.terminate()
        assert shim.wait(20) == -signal.SIGTERM


def test_closed_standard_streams(box):
    box.run("sh", "-c", f"{SHIM} -ptx -arch=sm_52 k.cu <&- >&- 2>&-").ok()
    assert "NVS" not in (box.dir / "k.ptx").read_text()


def test_daemon_that_keeps_the_pipe_does_not_stall_the_call(box):
    box.stand_in("sleep 20 >&- & echo $!")
    daemon = int(box.shim("-E", "k.cu").ok().out)
    assert state_of(daemon) != "Z"
    os.kill(daemon, signal.SIGKILL)


def test_failure_removes_a_partial_output_and_keeps_an_untouched_one(box):
    old = box.write("k.o", "from an earlier build")
    box.shim("-c", "k.cu", "-arch=sm_999").fails()
    assert old.exists()
    box.stand_in("echo half >k.o; exit 1")
    box.shim("-c", "k.cu").fails()
    assert not old.exists()


def test_finished_objects_of_a_failed_call_stay(box):
    box.write("bad.cu", "int f() { return nothing; }")
    box.shim("-c", "k.cu", "bad.cu").fails()
    assert (box.dir / "k.o").exists()


def test_output_that_cannot_be_delivered(box):
    (box.dir / "a,b/full").mkdir(parents=True)
    box.shim("-shared", "-Xcompiler=-fPIC", "k.cu", "-o", "a,b").ends_with("NVS1008", "a,b")
    assert {path.name for path in box.dir.iterdir()} == {"k.cu", "a,b"}
