"""Under `run` and with our CMake file, CMake chooses and installs what it does with bare nvcc."""

import re
import shutil

import pytest

from tools import CLI, CMAKE_FILE, PROJECTS, ROOT, cmake, gcc, real_nvcc

pytestmark = pytest.mark.slow


def configure(box, route, *arguments, version="4.4", **env):
    prefix = [CLI, "run", "--"] if route == "run" else []
    options = [f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CMAKE_FILE}"] if route == "file" else []
    return box.run(*prefix, cmake(version), "-GNinja", *arguments, *options, **env)


def installed_facts(box, route, options, env):
    build = box.dir / "my build"
    for folder in (build, box.dir / "prefix"):
        shutil.rmtree(folder, ignore_errors=True)
    options = [
        *options,
        "-S",
        PROJECTS / "installed",
        "-B",
        build,
        "--install-prefix",
        box.dir / "prefix",
    ]
    chosen = re.findall("chose .*", configure(box, route, *options, **env).ok().out)
    box.run("ninja", "-C", build, "install").ok()
    library = box.dir / "prefix/lib/libfill.so"
    texts = {path.name: path.read_text() for path in (box.dir / "prefix").rglob("*.cmake")}
    paths = set(re.findall(rb"/[\w./ -]{20,}", library.read_bytes()))
    return chosen, texts, paths, box.run("readelf", "-d", library).out


@pytest.mark.parametrize(
    ("choice", "route"),
    [("toolchain", "file"), ("CUDACXX", "file"), ("beside g++", "run"), ("root", "run")],
)
def test_same_toolkit_and_same_installed_files(box, choice, route):
    box.use_from_path("13.2").start_log()
    other = real_nvcc("12.9")
    box.write("toolchain.cmake", f"set(CMAKE_CUDA_COMPILER {other})")
    box.script("beside/nvcc", f'exec {other} "$@"')
    (box.dir / "beside/g++").symlink_to(gcc(12))
    options, env = {
        "toolchain": (["--toolchain", box.dir / "toolchain.cmake"], {}),
        "CUDACXX": ([], {"CUDACXX": "nvcc -ccbin g++-12"}),
        "beside g++": ([], {"CXX": box.dir / "beside/g++"}),
        "root": ([f"-DCUDAToolkit_ROOT={other.parents[1]}"], {}),
    }[choice]
    expected = installed_facts(box, "bare", options, env)
    assert installed_facts(box, route, options, env) == expected
    assert "fill.cu.o" in (box.root / "log").read_text()


@pytest.mark.parametrize("hook", ["", "CMAKE_PROJECT_INCLUDE_BEFORE"])
def test_plain_build_of_a_tree_reaches_the_shim_for_its_device_link_too(box, hook):
    box.use_from_path("13.2")
    options = ["-S", ROOT / "tests/projects/device_link", "-DCMAKE_CUDA_ARCHITECTURES=52;90"]
    options += [f"-D{hook}={box.write('mine.cmake', 'message(mine)')}"] if hook else []
    assert ("mine" in configure(box, "run", *options, "-Bbuild").ok().err) == bool(hook)
    box.run("ninja", "-Cbuild").ok()
    assert box.run("build/app").ok().out == "host code ran\n"


def test_tree_still_builds_once_nvcc_shim_is_gone(box):
    box.use_from_path("13.2")
    for name in ("bin", "share"):
        ignored = shutil.ignore_patterns("unit_tests")
        shutil.copytree(CLI.parents[1] / name, box.dir / "tools" / name, True, ignored)
    options = ["-S", PROJECTS / "installed", "-Bbuild", "-GNinja"]
    box.run("tools/bin/nvcc-shim", "run", "--", cmake("4.4"), *options).ok()
    shutil.rmtree(box.dir / "tools")
    box.run("ninja", "-Cbuild").ok()


def test_hpc_sdks_math_libraries_are_found(box):
    # The SDK cannot be had here, so its layout is put together from conda's files.
    root = box.dir / "sdk/cuda/12.9"
    root.mkdir(parents=True)
    conda = real_nvcc("12.9").parents[1]
    box.run("cp", "-as", conda / "bin", conda / "nvvm", conda / "targets", root).ok()
    box.run("cp", "--remove-destination", real_nvcc("12.9"), root / "bin").ok()
    # conda's nvcc takes its targets folder for the top.
    profile = (root / "bin/nvcc.profile").read_text().replace("/$(_TARGET_DIR_)", "")
    profile = re.sub(r"(-[IL]\$\(TOP\))", r"\1/$(_TARGET_DIR_)", profile)
    (root / "bin/nvcc.profile").unlink()
    box.write(root / "bin/nvcc.profile", profile)
    for name in ("include", "lib64"):
        (root / name).symlink_to(f"targets/x86_64-linux/{name.removesuffix('64')}")
    for name in ("include/cublas_v2.h", "lib64/libcublas.so"):
        box.write(f"sdk/math_libs/12.9/{name}", "")
    text = "project(p CXX)\nfind_package(CUDAToolkit)\nmessage(${CUDA_cublas_LIBRARY})"
    box.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\n" + text)
    box.use_from_path("12.9").env["PATH"] = f"{root}/bin:/usr/bin"
    ignored = "-DCMAKE_IGNORE_PREFIX_PATH=/usr/local"
    found = [
        configure(box, route, f"-B{route}", ignored).ok().err for route in ("bare", "run", "file")
    ]
    assert "math_libs" in found[0]
    assert found == [found[0]] * 3


def test_libraries_of_a_wheel_are_found_under_their_versioned_names(box):
    box.use_from_path("13.5").hide_system_toolkits()
    options = ["-S", PROJECTS / "installed"]
    configure(box, "bare", *options, "-Bbare").fails("CUDA_CUDART")
    configure(box, "run", *options, "-Bbuild").ok()
    box.run("ninja", "-Cbuild").ok()
    assert "[libcudart.so.13]" in box.run("readelf", "-d", "build/libfill.so").out
