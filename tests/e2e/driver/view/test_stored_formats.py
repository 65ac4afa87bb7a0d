"""What earlier releases stored still opens. See tests/formats."""

import shutil

import pytest

from sandbox import gencode
from tools import ROOT, SHIM, real_nvcc

FORMAT_1 = ROOT / "tests/formats/1"


@pytest.fixture
def view(box):
    del box.env["NVCC_SHIM_NVCC"]
    folder = box.dir / "view"

    def stored(name):
        text = (FORMAT_1 / name).read_text().replace("@VIEW@", str(folder))
        toolkit = str(real_nvcc("12.4").parents[1])
        return text.replace("@TOOLKIT@", toolkit).replace("@SHIM@", str(SHIM))

    for name in (".nvcc-shim-view", "nvcc-shim.toml", "version.txt"):
        box.write(folder / name, stored(name.lstrip(".")))
    for name, target in (line.split() for line in stored("links.txt").splitlines()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).symlink_to(target)
    shutil.copy(SHIM, folder / "bin")
    return folder


def test_view_compiles_as_it_is_and_after_init(box, view):
    settings = (view / "nvcc-shim.toml").read_text()
    for _ in range(2):
        assert "CUDA 12.4" in box.run(view / "bin/nvcc", "-ptx", "k.cu", "-arch=sm_35").ok().err
        assert "release 12.4" in box.shim("-V", CUDA_HOME=view).ok().out
        assert (view / "include/cuda_runtime.h").exists()
        box.cli("init", view).ok()
    assert (view / "nvcc-shim.toml").read_text() == settings


def test_view_moves_to_another_toolkit_whole(box, view):
    (view / "mine").symlink_to(real_nvcc("12.4"))
    box.cli("init", view, "--nvcc", real_nvcc("13.5")).ok()
    assert [path.name for path in view.rglob("*") if "cuda-12.4" in str(path.resolve())] == ["mine"]
    box.run(view / "bin/nvcc", "-ptx", "k.cu").ok()


def test_settings_mean_what_they_meant(box):
    folder = box.home / ".config/nvcc-shim"
    box.write(folder / "nvcc-shim.toml", (FORMAT_1 / "user-settings.toml").read_bytes())
    unset = dict.fromkeys(["NVCC_SHIM_GPUS", "NVCC_SHIM_THREADS", "NVCC_SHIM_STATE_DIR"])
    planned = box.use("12.9").planned("-c", "k.cu", *gencode(52, 80, 90), **unset)
    assert planned[3:] == [*gencode(80, 90), "--threads=2"]
    box.shim("-V", **unset).ok()
    assert (folder / "shim.log").exists()
    assert (box.home / "state").exists()
