"""Finding the real nvcc."""

import shutil

import pytest

from sandbox import gencode
from tools import SHIM, installed, real_nvcc

pytestmark = pytest.mark.quick


@pytest.fixture(autouse=True)
def unpinned(box):
    del box.env["NVCC_SHIM_NVCC"]


def on_path(*folders):
    return ":".join([*map(str, folders), "/usr/bin", "/bin"])


def link(box, name, target):
    path = box.dir / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)
    return path


def test_path_then_cuda_home_then_cuda_path(box):
    first, second, third = (real_nvcc(release) for release in ("12.4", "12.9", "13.0"))
    box.env["CUDA_PATH"] = str(third.parents[1])
    assert box.planned("-V")[0] == str(third)
    box.env["CUDA_HOME"] = str(second.parents[1])
    assert box.planned("-V")[0] == str(second)
    assert box.planned("-V", PATH=on_path(SHIM.parent, first.parent))[0] == str(first)


def test_link_to_nvcc_is_followed(box):
    nvcc = link(box, "bin/nvcc", box.nvcc)
    box.run(nvcc, "-c", "k.cu").fails()
    box.shim("-c", "k.cu", PATH=on_path(nvcc.parent)).ok()


def test_link_to_a_toolkit_keeps_its_name(box):
    toolkit = link(box, "cuda", box.nvcc.parents[1])
    assert box.planned("-V", CUDA_HOME=toolkit)[0] == f"{toolkit}/bin/nvcc"


def test_wrapper_script_is_run_with_its_flags(box):
    box.script("bin/nvcc", f'exec {box.nvcc} -DFROM_WRAPPER "$@"')
    box.write("k.cu", "#ifndef FROM_WRAPPER\n#error\n#endif\n")
    box.shim("-ptx", "k.cu", "-arch=sm_52", PATH=on_path(box.dir / "bin")).ok()


def test_debians_layout(box):
    root = installed("cuda-debian")
    wrapper = (root / "usr/bin/nvcc").read_text().replace("/usr/lib", f"{root}/usr/lib")
    box.write("bin/nvcc", wrapper).chmod(0o755)
    box.env |= {"PATH": on_path(box.dir / "bin"), "NVCC_SHIM_DEPRECATED": "drop"}
    plan = box.plan("--dryrun", "k.cu", *gencode(35, 80)).ok().out
    assert "CUDA 11.8 deprecates sm_35" in plan


def test_no_loop_through_other_shims_scripts_or_caches(box):
    (box.dir / "copy").mkdir()
    shutil.copy(SHIM, box.dir / "copy/nvcc")
    link(box, "link/nvcc", SHIM)
    box.script("script/nvcc", f'exec {SHIM} "$@"')
    link(box, "cache/nvcc", box.script("ccache", "exit 99"))
    decoys = [box.dir / name for name in ("copy", "link", "script", "cache")]
    box.env["PATH"] = on_path(SHIM.parent, *decoys, box.nvcc.parent)
    assert box.planned("-V")[0] == str(box.nvcc)
    assert box.run(decoys[0] / "nvcc", "-V").ok().out == box.bare("-V").out


def test_nvcc_in_the_working_directory_is_not_run(box):
    box.script("nvcc", "touch ran")
    box.shim("-V", PATH=on_path(".", "", box.nvcc.parent)).ok()
    assert not (box.dir / "ran").exists()


def test_pips_layout_in_a_virtual_environment(box):
    link(box, "venv/lib/python3.12/site-packages", installed("cuda-pip-13.0"))
    box.hide_system_toolkits()
    result = box.shim("-V", VIRTUAL_ENV=box.dir / "venv")
    assert "release 13.0" in result.ok().out


@pytest.mark.parametrize(
    ("torch", "direct", "under_run"),
    [
        ("None", "13.5", "12.9"),
        ("'11.8'", "13.5", "12.9"),
        ("'12.4'", "12.9", "12.9"),
        ("'13.0'", "13.0", "13.0"),
        ("'13.1'", "13.5", "13.5"),
    ],
)
def test_toolkit_that_pytorch_accepts(box, torch, direct, under_run):
    packages = "venv/lib/python3.12/site-packages"
    link(box, f"{packages}/nvidia", installed("cuda-pip-13.5/nvidia"))
    box.write(f"{packages}/torch/version.py", f"debug = False\ncuda: Optional[str] = {torch}\n")
    links = {"cuda": real_nvcc("12.9").parents[1], "cuda-13.0": real_nvcc("13.0").parents[1]}
    box.hide_system_toolkits(*(f"ln -s {to} /usr/local/{name}" for name, to in links.items()))
    active = {"VIRTUAL_ENV": box.dir / "venv"}
    assert f"release {direct}" in box.shim("-V", **active).ok().out
    assert f"release {under_run}" in box.under_run("nvcc", "-V", **active).ok().out
    # The command's own environment counts, and a toolkit that the user names wins.
    assert f"release {under_run}" in box.under_run(box.script("venv/bin/pip", "nvcc -V")).ok().out
    named = real_nvcc("12.4").parents[1]
    assert "release 12.4" in box.under_run("nvcc", "-V", **active, CUDA_HOME=named).ok().out


def test_no_toolkit_says_where_it_looked(box):
    box.hide_system_toolkits()
    result = box.shim("-V", CUDA_HOME=":/opt/cuda")
    result.ends_with("NVS1001", "PATH", "CUDA_HOME (:/opt/cuda)", "/usr/local", "NVCC_SHIM_NVCC")


@pytest.mark.parametrize(("pinned", "why"), [("/nowhere", "does not exist"), (SHIM, "not a real")])
def test_wrong_pin_is_an_error(box, pinned, why):
    box.shim("-V", NVCC_SHIM_NVCC=pinned).ends_with("NVS1001", why)


def test_wrapper_left_behind_by_a_removed_toolkit(box):
    wrapper = box.script("bin/nvcc", 'exec /removed/bin/nvcc "$@"')
    box.run(wrapper, "-c", "k.cu").fails("not found")
    box.shim("-c", "k.cu", NVCC_SHIM_NVCC=wrapper).ends_with("NVS1001", f"{wrapper} is a script")
