"""Remembered state costs time, never correctness, and nobody else can plant any."""

import os
import random
import shutil

import pytest

from tools import SHIM, need_program, real_nvcc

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
    box.shim(*STALE, NVCC_SHIM_THREADS="auto").ok()


def test_no_home_and_no_state(box):
    box.shim(*STALE, HOME=None, NVCC_SHIM_STATE_DIR=None).ok()


def test_toolkit_replaced_in_place_is_noticed(box):
    current = box.dir / "cuda"
    for release, target in (("12.4", "sm_52"), ("13.2", "sm_75")):
        current.unlink(missing_ok=True)
        current.symlink_to(real_nvcc(release).parents[1])
        assert box.planned(*STALE, NVCC_SHIM_NVCC=current)[-1] == f"-arch={target}"


def test_probe_that_hangs_times_out_and_is_not_remembered(box, state):
    hang = box.write("hang", "")
    nvcc = box.script("bin/nvcc", f'[ -e {hang} ] && sleep 600; exec {box.nvcc} "$@"')
    assert box.planned(*STALE, NVCC_SHIM_NVCC=nvcc)[-1] == "-arch=sm_52"
    hang.unlink()
    assert box.planned(*STALE, NVCC_SHIM_NVCC=nvcc)[-1] == "-arch=sm_75"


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
    box.run("strace", "-o", "calls", "-e", "trace=clone,clone3,fork,vfork", SHIM, *STALE).ok()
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
