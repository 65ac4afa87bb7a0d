"""Real build systems, each with stale targets that bare CUDA 13 rejects."""

import shutil

import pytest

from tools import CLI, CMAKE_FILE, PROJECTS, SHIM, cmake, installed

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def toolkit_on_path(box):
    del box.env["NVCC_SHIM_NVCC"]
    box.env["PATH"] = f"{box.nvcc.parent}:{box.env['PATH']}"


# Each version meets both generators, and each route every version.
@pytest.mark.parametrize(
    ("version", "generator", "project", "route"),
    [
        ("3.18", "Ninja", "find_toolkit", "view"),
        ("3.18", "Unix Makefiles", "find_toolkit", "file"),
        ("3.18", "Unix Makefiles", "find_cuda", "run"),
        ("3.25", "Ninja", "find_toolkit", "run"),
        ("3.25", "Unix Makefiles", "find_toolkit", "view"),
        ("3.25", "Ninja", "find_cuda", "file"),
        ("3.25", "Unix Makefiles", "find_cuda", "run"),
        ("4.4", "Ninja", "find_toolkit", "file"),
        ("4.4", "Unix Makefiles", "find_toolkit", "run"),
        ("4.4", "Ninja", "find_cuda", "view"),
    ],
)
def test_cmake(box, version, generator, project, route):
    configure = [cmake(version), "-S", PROJECTS / project, "-Bbuild", "-G", generator]
    if route == "view":
        box.cli("init", "view").ok()
        configure += [f"-DCMAKE_CUDA_COMPILER={box.dir}/view/bin/nvcc"]
        configure += [f"-DCUDA_TOOLKIT_ROOT_DIR={box.dir}/view"] if project == "find_cuda" else []
    elif route == "file":
        configure += [f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CMAKE_FILE}"]
    else:
        configure = [CLI, "run", "--", *configure]
    box.run(*configure).ok()
    # A later step needs neither `run` nor the first one's options.
    box.run(cmake(version), "build").ok()
    assert "NVS2001" in box.run(cmake(version), "--build", "build").ok().text
    assert box.embedded("build/app") == {"sm_90"}
    box.run("build/app").ok()


def test_cmake_with_pips_toolkit(box):
    box.use("13.0").hide_system_toolkits()
    box.cli("run", "--", "cmake", "-S", PROJECTS / "find_toolkit", "-Bbuild", "-GNinja").ok()
    box.run("ninja", "-Cbuild").ok()


def test_cmake_file_under_a_visual_studio_generator(box):
    # No such generator exists on Linux, so a script stands in for it.
    lines = ['set(CMAKE_GENERATOR "Visual Studio 17 2022")', f"include({CMAKE_FILE})"]
    box.write("show.cmake", "\n".join([*lines, 'message("${CMAKE_VS_GLOBALS}")']))
    shown = box.run("cmake", "-P", "show.cmake").ok().err.strip().split(";")
    props = CMAKE_FILE.with_suffix(".props")
    assert shown == [f"CudaToolkitNvccPath={SHIM}", f"CustomAfterMicrosoftCommonProps={props}"]


@pytest.mark.parametrize("goal", ["on_path", "by_variable"])
def test_make(box, goal):
    shutil.copytree(PROJECTS / "plain", box.dir, dirs_exist_ok=True)
    box.run("make", goal, CUDA_PATH=box.nvcc.parents[1]).fails("compute_52")
    box.cli("run", "--", "make", goal).ok()
    assert box.embedded(goal) == {"sm_90"}


def test_meson(box):
    meson = installed("build-tools/bin/meson")
    # Bare, it pairs this nvcc with the headers in /usr/local/cuda, or finds none.
    box.run("sh", "-c", f"{meson} setup bare {PROJECTS}/plain && ninja -Cbare").fails()
    box.cli("run", "--", meson, "setup", "build", PROJECTS / "plain").ok()
    assert "NVS2001" in box.cli("run", "--", "ninja", "-Cbuild").ok().text
    assert "sm_90" in box.embedded("build/app")
