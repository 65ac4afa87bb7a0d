"""Remembered state costs time, never correctness, and nobody else can plant any."""

import os
import random
import shutil
import signal
import time

import pytest

from processes import eventually
from sandbox import PROGRAM
from tools import SHIM, gcc, need_program, real_nvcc

STALE = ["-c", "k.cu", "-arch=sm_52"]
NOBODY = 65534

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to act as a second user")


@pytest.fixture
def state(box):
    box.env["NVCC_SHIM_STATE_DIR"] = str(box.root / "state")
    return box.root / "state"


def entries(state):
    return [path for path in state.iterdir() if path.is_file() and path.stat().st_size]


@pytest.mark.parametrize("damage", ["truncated", "garbage", "one byte", "a folder"])
def test_damaged_entries(box, state, damage):
    expected = box.planned(*STALE)
    for entry in entries(state):
        content = entry.read_bytes()
        entry.unlink()
        if damage == "a folder":
            entry.mkdir()
            continue
        changed = {
            "truncated": content[: len(content) // 2],
            "garbage": random.Random(1).randbytes(500),
            "one byte": content.replace(b"75 80", b"52 80"),
        }
        entry.write_bytes(changed[damage])
    assert box.planned(*STALE) == expected


@pytest.mark.parametrize("mount", ["ro,mode=700", "size=4k,nr_inodes=2,mode=700"])
def test_read_only_or_full(box, state, mount):
    state.mkdir()
    box.mount(f"mount -t tmpfs -o {mount} none {state}")
    box.shim(*STALE).ok()


def test_no_home_and_no_state(box):
    box.shim(*STALE, HOME=None, NVCC_SHIM_STATE_DIR=None).ok()


def test_toolkit_replaced_in_place_is_noticed(box):
    current = box.dir / "cuda"
    for release, target in (("12.4", "sm_52"), ("13.2", "sm_75")):
        current.unlink(missing_ok=True)
        current.symlink_to(real_nvcc(release).parents[1])
        assert box.planned(*STALE, NVCC_SHIM_NVCC=current)[-1] == f"-arch={target}"


def test_wrapper_that_starts_to_call_the_shim_does_not_loop(box):
    target = box.write("target", str(box.nvcc))
    box.env["NVCC_SHIM_NVCC"] = str(box.script("bin/nvcc", f'exec "$(cat {target})" "$@"'))
    box.shim("-V").ok()
    target.write_text(str(SHIM))
    box.shim("-V").ends_with("NVS1002")


def test_warm_call_starts_nothing_but_nvcc(box):
    if box.run(need_program("strace"), "true").status != 0:
        pytest.skip("needs the right to trace a process")
    box.shim(*STALE).ok()
    trace = ["strace", "-o", "calls", "-e", "trace=clone,clone3,fork,vfork"]
    box.run(*trace, SHIM, *STALE, NVCC_SHIM_DISABLE="steps").ok()
    started = [line for line in (box.dir / "calls").read_text().splitlines() if " = " in line]
    assert len(started) == 1


@needs_root
@pytest.mark.parametrize("change", ["owner", "mode", "link"])
def test_state_that_another_user_could_write_is_not_used(box, state, change):
    state.mkdir()
    if change == "owner":
        os.chown(state, NOBODY, NOBODY)
    elif change == "mode":
        state.chmod(0o777)
    else:
        state.symlink_to(state.rename(box.root / "target"))
        os.lchown(state, NOBODY, NOBODY)
    assert box.planned(*STALE)[-1] == "-arch=sm_75"
    assert list(state.iterdir()) == []


@needs_root
@pytest.mark.parametrize("planted", ["folder", "link"])
def test_temp_name_that_another_user_took(box, planted):
    box.stand_in('echo "$TMPDIR"')
    usual = box.temp / box.shim("-E", "k.cu").ok().out.strip()
    precious = box.write("mine/file", "precious")
    precious.parent.chmod(0o700)
    if planted == "link":
        usual.symlink_to(precious.parent)
    else:
        usual.mkdir(0o700)
    os.lchown(usual, NOBODY, NOBODY)
    assert box.shim("-E", "k.cu").ok().out.strip() != str(usual)
    assert precious.exists()
    usual.rename(box.root / "moved away")


@needs_root
def test_settings_that_another_user_planted_above_the_shim(box):
    (box.dir / "bin").mkdir()
    shutil.copy(SHIM, box.dir / "bin")
    os.chown(box.write("nvcc-shim.toml", "log = 'planted'"), NOBODY, NOBODY)
    box.run("bin/nvcc", "-V").ok()
    assert not (box.dir / "planted").exists()


def age(paths, days):
    for path in paths:
        os.utime(path, (time.time() - days * 86400,) * 2)


@pytest.mark.slow
def test_probe_that_hangs_times_out_once_and_is_tried_again_later(box, state):
    hang = box.write("hang", "")
    nvcc = box.script("bin/nvcc", f'[ -e {hang} ] && sleep 600; exec {box.nvcc} "$@"')
    assert box.planned(*STALE, NVCC_SHIM_NVCC=nvcc)[-1] == "-arch=sm_52"
    hang.unlink()
    assert box.planned(*STALE, NVCC_SHIM_NVCC=nvcc)[-1] == "-arch=sm_52"
    age(entries(state), 0.01)
    assert box.planned(*STALE, NVCC_SHIM_NVCC=nvcc)[-1] == "-arch=sm_75"


@pytest.mark.parametrize("choice", ["$SITE_CUDA", "$(cat ~/choice)"])
def test_script_that_changes_its_toolkit(box, choice):
    def choose(release):
        box.env["SITE_CUDA"] = str(real_nvcc(release))
        box.write(box.home / "choice", box.env["SITE_CUDA"])

    box.nvcc = box.script("bin/nvcc", f'exec "{choice}" "$@"')
    box.env["NVCC_SHIM_NVCC"] = str(box.nvcc)
    choose("13.2")
    assert box.planned(*STALE)[-1] == "-arch=sm_75"
    choose("12.4")
    box.assert_same_steps("-ptx", "k.cu", "-arch=sm_52")


def test_suspended_first_call_holds_up_no_other(box, state):
    first = box.dir / "first"
    body = f'mkdir {first} 2>/dev/null && kill -STOP $PPID; exec {box.nvcc} "$@"'
    box.env["NVCC_SHIM_NVCC"] = str(box.script("bin/nvcc", body))
    with box.start(SHIM, "-V") as suspended:
        eventually(first.exists)
        try:
            assert box.run("timeout", "30", SHIM, "-V") == box.bare("-V")
        finally:
            suspended.send_signal(signal.SIGCONT)


def test_old_and_surplus_state_is_removed_and_other_files_stay(box, state):
    box.shim("-V").ok()
    old = [box.write(state / f"tree-{0:016x}/record", "").parent, box.write(state / "notes", "")]
    age([*old, *entries(state)], 40)
    age([box.write(state / f"option-{number:016x}", "") for number in range(1200)], 1)
    assert box.shim("-V") == box.bare("-V")
    assert [path.exists() for path in old] == [False, True]
    assert len(list(state.iterdir())) < 1010


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["noexec state", "noexec temp", "state deleted"])
def test_link_with_a_replaced_compiler_despite(box, state, trouble):
    box.write("k.cu", PROGRAM)
    state.mkdir(0o700)
    deletes = f"rm -rf {state}; " * (trouble == "state deleted")
    box.script("g++", f'exec {gcc(16)} "$@"')
    box.stand_in(f'{deletes}exec {box.nvcc} "$@"')
    if trouble != "state deleted":
        folder = state if trouble == "noexec state" else box.temp
        box.mount(f"mount -t tmpfs -o noexec,mode=700 none {folder}")
    box.bare("k.cu", "-ccbin", "./g++").fails("unsupported GNU")
    box.shim("k.cu", "-ccbin", "./g++").ok()


def test_temp_directory_of_another_computer_is_left_alone(box):
    # As on a network file system whose locks are local, nothing here shows that it is in use.
    box.stand_in('[ -e seen ] || { cp -a "$TMPDIR" theirs; echo "$TMPDIR" >seen; }')
    box.write("boot_id", "another computer\n")
    box.mount("mount --bind boot_id /proc/sys/kernel/random/boot_id")
    box.shim("-E", "k.cu").ok()
    box.prefix = []
    theirs = (box.dir / "theirs").rename((box.dir / "seen").read_text().strip())
    (theirs / "in use").touch()
    for call in (["-E", "k.cu"], ["-E", "-x", "c++", "/dev/null"]):
        assert box.shim(*call).status == box.bare(*call).status == 0
    assert (theirs / "in use").exists()
    age([theirs], 8)
    box.shim("-E", "k.cu").ok()


def test_deleted_working_directory(box):
    def in_deleted_folder(nvcc):
        return box.run("sh", "-c", f"mkdir gone; cd gone; rmdir ../gone; {nvcc} -E {source}")

    source = box.write("k.cpp", "int i;\n")
    assert in_deleted_folder(SHIM) == in_deleted_folder(box.nvcc).ok()
