"""Bad input gets nvcc's own answer or a clear error."""

import os
import resource
import subprocess

import pytest

from sandbox import KERNEL
from tools import SHIM

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("content", "symptom"),
    [
        (None, "Could not open options file"),
        ("-optf flags -optf flags", "Too many options file"),
        ('"-DA', "Stray"),
        ("-I", "argument expected"),
        (b"\xff\xfe\x00\xdc\x00\xdc", "nvcc fatal"),
    ],
)
def test_broken_options_file_gets_nvccs_answer(box, content, symptom):
    if content is not None:
        box.write("flags", content)
    bare = box.bare("-c", "k.cu", "-optf", "flags").fails(symptom)
    shim = box.shim("-c", "k.cu", "-optf", "flags")
    assert (shim.status, shim.err) == (bare.status, bare.err + shim.ours[-1] + "\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_options_file_with_a_byte_order_mark(box, encoding):
    box.write("flags", "-arch=sm_80\r\n".encode(encoding))
    box.bare("-ptx", "k.cu", "-optf", "flags").fails("Don't know what to do")
    box.shim("-ptx", "k.cu", "-optf", "flags").ok()
    assert "sm_80" in (box.dir / "k.ptx").read_text()


def test_options_from_a_pipe_are_not_lost(box):
    box.run(SHIM, "-ptx", "k.cu", "-optf", "/dev/stdin", stdin=b"-arch=sm_86").ok()
    assert "sm_86" in (box.dir / "k.ptx").read_text()


def test_flattened_command_that_is_too_long_goes_into_a_file(box):
    box.write("flags", "-arch=sm_52 '-DA=\\\\\\\"x\\\\\\\"' ".replace("'", "") + "-w " * 200_000)
    box.write("k.cu", "const char* text = A;\n")
    assert 'text = "x";' in box.shim("-E", "k.cu", "-optf", "flags").ok().out


def test_bytes_that_are_not_utf8(box):
    box.write(os.fsdecode(b"\xff.cu"), KERNEL)
    box.env["NVCC_SHIM_LOG"] = str(box.dir / "log")
    box.shim("-ptx", b"\xff.cu", b"-DA=\xfe", "-arch=sm_52", JUNK=os.fsdecode(b"\xc3")).ok()
    assert (box.dir / os.fsdecode(b"\xff.ptx")).exists()
    box.shim("-c", "k.cu", b"-arch=\xff").ends_with("NVS2005")


@pytest.mark.parametrize("excess", ["device", "words", "fan-out"])
def test_options_files_past_a_limit_go_to_nvcc_quickly(box, excess):
    if excess == "device":
        (box.dir / "f0").symlink_to("/dev/zero")
    elif excess == "words":
        box.write("f0", "a " * 4_000_000)
    else:
        for level in range(12):
            box.write(f"f{level}", f"-optf f{level + 1} " * 20)
        box.write("f12", "")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (128 << 20, 128 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (2, 2))

    box.stand_in('echo "$@"')
    with box.start(SHIM, "k.cu", "-optf", "f0", stdout=subprocess.PIPE, preexec_fn=cap) as shim:
        assert shim.stdout.read() == b"k.cu -optf f0\n"
    assert shim.returncode == 0


@pytest.mark.parametrize("source", ["flags", "<(cat flags)"])
def test_options_file_of_10_mb(box, source):
    box.write("flags", "-DFIRST=1" + " " * 10_000_000 + "-DLAST=2")
    box.write("k.cpp", "FIRST LAST")
    bare, shim = (box.run("bash", "-c", f"{n} -E k.cpp -optf {source}") for n in (box.nvcc, SHIM))
    assert "1 2" in shim.ok().out
    assert shim == bare


def test_repair_that_fails_loses_neither_the_others_nor_piped_options(box):
    # No folder can take the substitute for the path with a comma.
    box.write("x,y/kept", "")
    box.stand_in('echo "$@"')
    box.shim("-V").ok()
    box.mount(
        "for d in /tmp /var/tmp /dev/shm; do mount --rbind $d $d; mount -o remount,bind,ro $d; done"
    )
    command = f"{SHIM} -c k.cu -Os -optf <(echo -DPIPED) --keep --keep-dir x,y"
    assert box.run("bash", "-c", command).ok().out.split()[2:] == [
        *("-Xcompiler", "-Os", "-DPIPED", "--keep", "--keep-dir", "x,y")
    ]
