"""A call that needs no repair gives bare nvcc's files, output and status."""

import re
import shutil

import pytest

from sandbox import KERNEL, PROGRAM, gencode
from tools import SHIM

WARNS = KERNEL + "__global__ void idle() { int unused; }\n"
CALLS = {
    "version": ["--version"],
    "help": ["--help"],
    "list": ["--list-gpu-code"],
    "ptx": ["-ptx", "-arch=sm_80", "warns.cu"],
    "cubin": ["-cubin", "--gpu-architecture", "sm_86", "k.cu", "-o=out.cubin"],
    "object": ["-c", "-g", "-objtemp", "-MD", "-optf", "flags", "k.cu", "-o", "out.o"],
    "targets": ["-dc", "-objtemp", *gencode(80, 90), "k.cu"],
    "rules": ["-M", "-arch=sm_80", "k.cu"],
    "preprocess": ["-E", "-arch=sm_80", "k.cu"],
    "program": ["--keep", "-arch=sm_80", "main.cu", "-o", "out"],
}


def outputs_of(box, runner, arguments):
    shutil.rmtree(box.dir)
    for name, text in {"k.cu": KERNEL, "warns.cu": WARNS, "main.cu": PROGRAM}.items():
        box.write(name, text)
    box.write("flags", '-arch=sm_80\r\n"-DTEXT=a b"')
    result = runner(*arguments)
    wanted = [path for path in box.dir.iterdir() if "--keep" not in arguments or path.name == "out"]
    return result, {path.name: path.read_bytes() for path in wanted}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    "release",
    [*(pytest.param(one, marks=pytest.mark.slow) for one in ("12.4", "12.9", "13.2")), "13.5"],
)
def test_healthy_call_is_byte_identical(box, release, call):
    box.use(release)
    expected = outputs_of(box, box.bare, CALLS[call])
    expected[0].ok()
    assert outputs_of(box, box.shim, CALLS[call]) == expected


@pytest.mark.parametrize("release", ["12.4", "12.9", "13.2", "13.5"])
@pytest.mark.parametrize(
    "arguments",
    [["-c", "bad.cu"], ["-c", "absent.cu"], ["--no-such-option"], [], ["-c", "k.cu", "-o"]],
)
def test_failure_only_gains_a_closing_line(box, release, arguments):
    box.use(release).write("bad.cu", "int f() { return nothing; }\n")
    bare = box.bare("-arch=sm_80", *arguments).fails()
    shim = box.shim("-arch=sm_80", *arguments)
    assert (shim.status, shim.out) == (bare.status, bare.out)
    assert shim.err == bare.err + shim.ours[-1] + "\n"


def test_dry_run_lists_paths_that_outlive_the_shim(box):
    def listing(runner):
        return re.sub(r"tmpxft_\w+", "", runner("--dryrun", "-c", "k.cu").ok().err)

    assert listing(box.shim) == listing(box.bare)


def test_temp_directory_keeps_a_debug_build_reproducible(box):
    if box.run("unshare", "-rpf", "true").status != 0:
        pytest.skip("needs a PID namespace, to give nvcc the same process ID twice")

    def build():
        box.run("unshare", "-rpf", SHIM, "-g", "-c", "k.cu").ok()
        return (box.dir / "k.o").read_bytes()

    build()  # its probes use up process IDs
    first = build()
    assert b"nvcc-shim-tmp-" in first
    assert build() == first


def test_option_from_a_future_toolkit_passes_through(box):
    arguments = ["--future", "a$b.cu", "-next=1", "-c", "k.cu"]
    assert box.planned(*arguments)[1:] == arguments
