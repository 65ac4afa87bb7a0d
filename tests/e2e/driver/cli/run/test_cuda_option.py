"""--cuda and the `cuda` setting. CUDA 13.2 is on PATH, with 12.4 and 12.9 behind it."""

import pytest

from tools import cmake, installed

VERSIONS = """#include <cuda_runtime_api.h>
#include <stdio.h>
int main() { printf("%d", CUDART_VERSION); return cudaGetErrorName(cudaSuccess) == 0; }
"""


@pytest.fixture(autouse=True)
def three_toolkits(box):
    box.use_from_path("13.2")
    box.env["PATH"] += f":{installed('cuda-12.4/bin')}:{installed('cuda-12.9/bin')}"


@pytest.mark.parametrize(("asked", "release"), [("12.4", "12.4"), ("12", "12.9")])
def test_option_and_setting_choose_the_nvcc(box, asked, release):
    assert release in box.cli("run", "--cuda", asked, "--", box.nvcc, "--version").ok().out
    assert release in box.shim("--version", NVCC_SHIM_CUDA=asked).ok().out
    box.write(box.home / ".config/nvcc-shim/nvcc-shim.toml", f"cuda = {asked}")
    assert release in box.under_run("nvcc", "--version").ok().out
    assert "13.2" in box.shim("--version", NVCC_SHIM_NVCC=box.nvcc).ok().out


def test_release_that_is_missing_or_misspelt(box):
    box.cli("run", "--cuda", "12.1", "--", "true").ends_with("NVS1001", "12.1", "12.9, 12.4")
    box.cli("run", "--cuda", "v12", "--", "true").ends_with("NVS1003", "12.4")
    box.cli("run", "--cuda", "12", "make").fails("Put -- first")


@pytest.mark.slow
def test_init_and_doctor(box):
    box.cli("init", "view", "--cuda", "12.4").ok()
    assert "12.4" in box.run("view/bin/nvcc", "--version").ok().out
    assert "linked with CUDA 12.4" in box.cli("doctor", "--cuda", "12.4").out


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["g++", "nvcc"])
@pytest.mark.parametrize("libraries", ["lib", "targets/x86_64-linux/lib"])
def test_hard_coded_headers_and_libraries_follow(box, compiler, libraries):
    other = installed("cuda-13.2")
    box.write("a.cpp", VERSIONS)
    command = [compiler, f"-I{other}/targets/x86_64-linux/include", "a.cpp", "-lcudart"]
    box.cli("run", "--cuda", "12.4", "--", *command, f"-L{other}/{libraries}").ok()
    assert "libcudart.so.12" in box.run("readelf", "-d", "a.out").out
    assert box.run("./a.out", LD_LIBRARY_PATH=installed("cuda-12.4/lib")).ok().out == "12040"


@pytest.mark.slow
def test_cmake_takes_everything_from_it(box):
    box.write("a.cpp", VERSIONS)
    box.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.18)
        project(p CXX CUDA)
        find_package(CUDAToolkit REQUIRED)
        add_executable(a a.cpp k.cu)
        target_link_libraries(a CUDA::cudart_static)""",
    )
    configured = box.cli("run", "--cuda", "12.4", "--", cmake("4.4"), "-B", "build").ok()
    assert "NVIDIA 12.4" in configured.out
    box.run(cmake("4.4"), "--build", "build").ok()
    assert box.run("build/a").ok().out == "12040"
