"""`nvcc-shim init`."""

import shutil

import pytest

from sandbox import PROGRAM
from tools import BUILD, CLI, PROJECTS, SHIM, cmake, installed, real_nvcc
from wine import BIN


def snapshot(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def nvidias_layout(box):
    """NVIDIA's installer cannot run here, so its layout is put together from conda's files."""
    conda, root = real_nvcc("12.9").parents[1], box.root / "cuda-12.9"
    for name in ("bin", "nvvm", "targets"):
        shutil.copytree(conda / name, root / name, symlinks=True)
    (root / "include").symlink_to("targets/x86_64-linux/include")
    (root / "lib64").symlink_to("targets/x86_64-linux/lib")
    return root / "bin/nvcc"


@pytest.mark.parametrize("layout", ["nvidia", "conda", "pip"])
def test_view_looks_like_the_toolkit(box, layout):
    nvcc = (
        nvidias_layout(box)
        if layout == "nvidia"
        else real_nvcc({"conda": "12.4", "pip": "13.0"}[layout])
    )
    del box.env["NVCC_SHIM_NVCC"]
    before = snapshot(nvcc.parents[1])
    assert "-DCMAKE_CUDA_COMPILER=" in box.cli("init", "my view", "--nvcc", nvcc).ok().out
    view = box.dir / "my view"
    for name in ("include/cuda_runtime.h", "lib64/libcudart.so", "bin/ptxas", "nvvm/libdevice"):
        assert (view / name).exists()
    box.write("k.cu", PROGRAM)
    steps = box.run(view / "bin/nvcc", "-v", "-arch=sm_30", "k.cu").ok().err
    assert f"#$ TOP={nvcc.parent}/" in steps
    assert snapshot(nvcc.parents[1]) == before


def test_debians_layout(box):
    usr = box.root / "usr"
    shutil.copytree(installed("cuda-debian/usr"), usr, symlinks=True)
    # Stand-ins for the files of the 774 MB development package.
    for name in ("include/cuda_runtime.h", "include/stdio.h", "lib/x86_64-linux-gnu/libcudart.so"):
        box.write(usr / name, "")
    wrapper = box.script("bin/nvcc", f'exec {usr}/lib/nvidia-cuda-toolkit/bin/nvcc "$@"')
    (usr / "lib/nvidia-cuda-toolkit/bin/nvcc.profile").unlink()
    box.write(usr / "lib/nvidia-cuda-toolkit/bin/nvcc.profile", "")
    box.cli("init", "view", "--nvcc", wrapper).ok()
    assert (box.dir / "view/include/cuda_runtime.h").exists()
    assert not (box.dir / "view/include/stdio.h").exists()
    assert (box.dir / "view/lib64/libcudart.so").exists()
    assert (box.dir / "view/bin/ptxas").exists()
    assert "release 11.8" in box.run("view/bin/nvcc", "-V", NVCC_SHIM_NVCC=None).ok().out


def test_again_keeps_the_pin_and_what_the_user_added(box):
    box.cli("init", "view", "--nvcc", real_nvcc("13.0")).ok()
    settings = box.dir / "view/nvcc-shim.toml"
    settings.write_text("gpus = [86]  # mine\r\n" + settings.read_text())
    box.write("view/bin/mine", "kept")
    before = snapshot(box.dir / "view")
    assert "CUDA 13.0" in box.cli("init", "view").ok().out
    assert snapshot(box.dir / "view") == before

    box.cli("init", "view", "--nvcc", real_nvcc("12.4")).ok()
    assert "# mine" in settings.read_text()
    assert (box.dir / "view/bin/mine").read_text() == "kept"
    assert not [p for p in (box.dir / "view").rglob("*") if "cuda-pip" in str(p.resolve())]
    box.run("view/bin/nvcc", "-c", "k.cu", NVCC_SHIM_NVCC=None).ok()


def test_format_1_view_opens(box):
    box.write(
        "view/.nvcc-shim-view",
        f"format=1\nshim={SHIM}\nshim_stamp=0\nnvcc=/gone/bin/nvcc\nroot=/gone\nlater=1\n",
    )
    box.write("view/nvcc-shim.toml", f"nvcc = '{real_nvcc('12.4')}'\n")
    assert "CUDA 12.4" in box.cli("init", "view").ok().out


def test_nothing_is_written_through_a_link(box):
    precious = box.write("elsewhere/nvcc", "precious")
    box.cli("init", "view").ok()
    shutil.rmtree(box.dir / "view/bin")
    (box.dir / "view/bin").symlink_to(precious.parent)
    box.cli("init", "view").ok()
    assert list(precious.parent.iterdir()) == [precious]
    assert precious.read_text() == "precious"


def test_foreign_folders_are_refused(box):
    box.cli("init", ".").ends_with("NVS1010", "not a folder that nvcc-shim made")
    box.cli("init", "view").ok()
    box.cli("init", "view/include/new").ends_with("NVS1010", "inside the toolkit")
    assert not (box.dir / "view/include/new").exists()


def test_view_whose_toolkit_or_shim_has_gone_says_so(box):
    del box.env["NVCC_SHIM_NVCC"]
    (box.dir / "cuda").symlink_to(box.nvcc.parents[1])
    shutil.copytree(CLI.parent, box.dir / "installed")
    box.run("installed/nvcc-shim", "init", "view", "--nvcc", "cuda").ok()
    shutil.rmtree(box.dir / "installed")
    assert box.run("view/bin/nvcc", "-V").ok().codes == ["NVS1011"]
    (box.dir / "cuda").unlink()
    box.run("view/bin/nvcc", "-V").ends_with("NVS1001", "nvcc-shim.toml", "does not exist")


@pytest.mark.parametrize(
    ("words", "hint"), [(["docter"], "'doctor'"), (["run", "make"], "run -- make")]
)
def test_usage_mistakes(box, words, hint):
    assert box.cli(*words).fails(hint).status == 2


@pytest.mark.slow
def test_windows_without_junctions(win):
    win.studio()
    assert win.cli("init", "view").ok().codes == []
    win.run(win.dir / "view/bin/nvcc.exe", "-ptx", "-arch=sm_52", "k.cu", CUDA_PATH=None).ok()
    assert "Removed" in win.cli("views", "--remove", "view").ok().out
    assert not (win.dir / "view").exists()
    win.cli("run", "--", "cmd", "/c", "nvcc", "-ptx", "-arch=sm_52", "k.cu").ok()
    assert "nvcc-shim.props" in win.cli("run", "--", "cmd", "/c", "set").out
    win.write("build/CMakeCache.txt", f"\nCMAKE_CUDA_COMPILER:FILEPATH=Z:{win.nvcc}\n")
    assert "NVS1014" in win.cli("run", "--", "cmake", "--build", "build").codes


@pytest.mark.parametrize("release", ["12.9", "13.5"])
def test_nothing_built_through_a_view_names_it(box, release):
    box.use(release).cli("init", "view").ok()
    view = box.dir / "view"
    box.write("k.cu", "#include <cuda_fp16.h>\n__global__ void f(__half* h) { *h = *h + *h; }\n")
    flags = ["-arch=sm_80", "-lineinfo", "-shared", "-Xcompiler=-fPIC", "--keep", "-o", "k.so"]
    folders = [
        f"-I{view}/include",
        f"-L{view}/lib64",
        "-Xlinker",
        f"-rpath={view}/lib64",
        "-lcudart",
    ]
    box.run(view / "bin/nvcc", "k.cu", *flags, *folders).ok()
    assert str(box.nvcc.parents[1]) in box.run("readelf", "-d", "k.so").out
    for name in ("k.so", "k.ptx"):
        assert bytes(view) not in (box.dir / name).read_bytes()


def test_view_of_a_conda_prefix_has_its_other_packages(box):
    box.run("cp", "-as", real_nvcc("12.9").parents[1], "prefix").ok()
    for name in ("include/cudnn.h", "lib/libcudnn.so"):
        box.write(f"prefix/{name}", "")
    box.write("k.cu", "#include <cudnn.h>\n")
    box.cli("init", "view", "--nvcc", "prefix").ok()
    for root in (box.dir / "prefix", box.dir / "view"):
        box.run(root / "bin/nvcc", "-E", "k.cu", f"-I{root}/include", NVCC_SHIM_NVCC=None).ok()
        assert (root / "lib/libcudnn.so").exists()


@pytest.mark.parametrize("next_release", ["12.9", "13.5"])
def test_again_keeps_the_users_links(box, next_release):
    view, old = box.dir / "view", real_nvcc("12.9").parents[1]
    box.cli("init", view, "--nvcc", old).ok()
    settings = (view / "nvcc-shim.toml").rename(box.dir / "dotfile")
    (view / "bin/ptxas").unlink()
    links = {"bin/ptxas": box.write("mine", ""), "docs": old / "share", "nvcc-shim.toml": settings}
    for name, target in links.items():
        (view / name).symlink_to(target)
    before = settings.read_text()
    box.cli("init", view, "--nvcc", real_nvcc(next_release)).ok()
    if next_release != "12.9":
        links["nvcc-shim.toml.saved"] = links.pop("nvcc-shim.toml")
    assert {name: (view / name).readlink() for name in links} == links
    assert settings.read_text() == before


def upgrade(shim):
    """To a build whose warnings read differently."""
    content = shim.read_bytes()
    assert b"to silence this warning" in content
    shim.unlink()
    shim.write_bytes(content.replace(b"to silence this warning", b"TO SILENCE THIS WARNING"))
    shim.chmod(0o755)


def test_views_and_build_trees_follow_an_upgrade(box):
    box.run(cmake("4.4"), "--install", BUILD, "--prefix", "prefix").ok()
    program = box.dir / "prefix/bin/nvcc-shim"
    box.use_from_path("13.2").run(program, "init", "view", "--nvcc", real_nvcc("13.0")).ok()
    configure = (cmake("4.4"), "-S", PROJECTS / "find_toolkit", "-B", "build")
    box.run(program, "run", "--", *configure).ok()
    old = ("view/bin/nvcc", "-ptx", "k.cu", "-arch=sm_52")
    assert "to silence" in box.run(*old).ok().err

    upgrade(box.dir / "prefix/libexec/nvcc-shim/nvcc")
    warning = box.run(*old).ok().err
    assert "TO SILENCE" in warning
    assert "CUDA 13.0" in warning  # still the view's toolkit
    assert "TO SILENCE" in box.run(cmake("4.4"), "--build", "build").ok().text

    shutil.rmtree(box.dir / "prefix")
    assert box.run(*old).ok().codes == ["NVS1011", "NVS2001"]


@pytest.mark.slow
def test_windows_view_follows_an_upgrade(win):
    win.studio()
    shutil.copytree(BIN, win.dir / "installed")
    win.run(win.dir / "installed/nvcc-shim.exe", "init", "view").ok()
    upgrade(win.dir / "installed/nvcc.exe")
    old = (win.dir / "view/bin/nvcc.exe", "-ptx", "-arch=sm_52", "k.cu")
    assert "TO SILENCE" in win.run(*old, CUDA_PATH=None).ok().text
