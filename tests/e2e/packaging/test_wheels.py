"""Installing with pip and uv, outside the checkout."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from installing import built, files_in
from tools import ROOT, installed, need_program
from visual_studio import windows_path

slow, release = pytest.mark.slow, pytest.mark.release
LINUX_WHEEL = "*manylinux*x86_64.whl"
NVIDIAS = [
    "cuda-toolkit",
    "nvidia-nvvm",
    *(f"nvidia-cuda-{part}" for part in ("nvcc", "crt", "runtime", "cccl")),
]


def install_build_and_uninstall(user, requirement):
    venv = user.make_venv()
    before = files_in(venv)
    pip = (venv / "bin/python", "-m", "pip")
    user.run(*pip, "install", requirement).ok()
    assert not (venv / "bin/nvcc").exists()
    user.assert_builds_example(venv / "bin/nvcc-shim")  # the environment is not even active
    user.run(*pip, "uninstall", "--yes", "nvcc-shim", *NVIDIAS).ok()
    assert files_in(venv) == before


@slow
def test_pip(user):
    wheel = user.receive(built("test-wheels", LINUX_WHEEL))
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".py")]
    install_build_and_uninstall(user, f"{wheel}[cuda]")


@slow
def test_uv_tool(user):
    wheel = user.receive(built("test-wheels", LINUX_WHEEL))
    uv = user.receive(Path(sys.executable).with_name("uv"))
    offline = ("--no-index", "--find-links", user.env["PIP_FIND_LINKS"])
    user.run(uv, "tool", "install", *offline, f"{wheel}[cuda]").ok()
    programs = user.home / ".local/bin"
    assert [path.name for path in programs.iterdir()] == ["nvcc-shim"]
    user.assert_builds_example(programs / "nvcc-shim")
    user.run(uv, "tool", "uninstall", "nvcc-shim").ok()
    assert not files_in(programs)
    assert not (user.home / ".local/share/uv/tools/nvcc-shim").exists()


@release
def test_git_url(user):
    user.go_online()
    url = f"git+file://localhost{user.clone(user.root / 'source')}"
    install_build_and_uninstall(user, f"nvcc-shim[cuda] @ {url}")


@release
def test_source_archive_on_a_system_without_the_libraries(user):
    user.go_online()
    packages = Path("/var/lib/dpkg/status").read_text().split("\n\n")
    lacking = re.compile(r"Package: (libspdlog-dev|libboost-filesystem[\d.]*-dev)\n")
    status = user.write("status", "\n\n".join(one for one in packages if not lacking.match(one)))
    folders = ["/usr/include/spdlog", *Path("/usr/lib").glob("*/cmake/boost_filesystem-*")]
    mounts = [f"mount -t tmpfs none {folder}" for folder in folders]
    user.hide([f"mount --bind {status} /var/lib/dpkg/status", *mounts])
    archive = user.receive(built("release", "nvcc_shim-*.tar.gz"))
    install_build_and_uninstall(user, f"{archive}[cuda]")


@release
def test_aarch64_wheel_starts(box):
    zipfile.ZipFile(built("release", "*aarch64.whl")).extractall(box.dir)
    [program] = box.dir.glob("*.data/scripts/nvcc-shim")
    [shim] = box.dir.glob("*.data/data/libexec/nvcc-shim/nvcc")
    qemu = need_program("qemu-aarch64")
    for file in (program, shim):
        file.chmod(0o755)
    assert box.run(qemu, program, "--version").ok().out.startswith("nvcc-shim ")
    # With this computer's nvcc: its steps side by side, and in order on one core.
    for cores in ([], ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]):
        assert box.run(*cores, qemu, shim, "-c", "k.cu", "-arch=sm_52").ok().codes == ["NVS2001"]
    assert box.embedded("k.o") == {"sm_75", "compute_75"}


@slow
def test_windows_wheel(win):
    del win.env["CUDA_PATH"]
    win.studio()
    win.env["APPDATA"] = win.root / "roaming"
    venv = win.root / "roaming/uv/tools/nvcc-shim"
    python = installed("windows-python/python.exe")
    win.run(python, "-m", "venv", "--without-pip", venv).ok()
    before = files_in(venv)
    [pip_wheel] = installed("windows-python/Lib/ensurepip/_bundled").glob("pip-*.whl")
    pip = (venv / "Scripts/python.exe", pip_wheel / "pip")
    wheel = windows_path(built("test-wheels", "*win_amd64.whl"))
    offline = ("--no-compile", "--no-index", "--find-links", installed("wheelhouse-windows"))
    win.run(*pip, "install", *offline, f"{wheel}[cuda]", PROCESSOR_ARCHITECTURE="AMD64").ok()

    program = venv / "Scripts/nvcc-shim.exe"
    # uv tool puts such a copy on PATH. It needs a DLL that Wine 8 lacks.
    copy = Path(shutil.copy(program, win.root))
    assert "release 13.5" in win.run(copy, "run", "--", "nvcc", "-V").ok().out
    shutil.copy(ROOT / "examples/old-project/squares.cu", win.dir)
    built_example = win.run(program, "run", "--", "nvcc", "-c", "squares.cu", "-arch=sm_52").ok()
    assert built_example.codes == ["NVS2001", "NVS5015"]
    assert (win.dir / "squares.obj").exists()
    win.run(*pip, "uninstall", "--yes", "nvcc-shim", *NVIDIAS).ok()
    assert files_in(venv) == before
