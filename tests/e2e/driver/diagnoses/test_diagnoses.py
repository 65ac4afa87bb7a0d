"""Each diagnosis, on what a real tool prints: as the call's closing line, and through `explain`."""

import re
import shutil

import pytest

from sandbox import PROGRAM
from tools import CLI, OWN_LIBSTDCXX, ROOT, SHIM, gcc, glibc_2_41, real_nvcc

HOST = "int main() { return 0; }\n"


def explained(box, log):
    result = box.run(CLI, "explain", "-", stdin=log.encode())
    return result.ok().codes


def check(box, code, arguments, *words, **env):
    """With repairs off the shim meets the same failure as bare nvcc, and both routes name it."""
    assert explained(box, box.bare(*arguments, **env).fails().text) == [code]
    box.shim(*arguments, NVCC_SHIM_DISABLE="all", **env).ends_with(code, *words)


def include_dir(release):
    return real_nvcc(release).parents[1] / "targets/x86_64-linux/include"


def test_output_device_is_full(box):
    check(box, "NVS7002", ["-c", "k.cu", "-Xcompiler", "-pipe", "-o", "/dev/full"], "disk is full")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "source", "replacement"),
    [
        ("12.4", "texture<float, 1> image;", "cudaCreateTextureObject"),
        ("12.4", "void f() { cudaUnbindTexture(0); }", "cudaDestroyTextureObject"),
        ("12.4", "__global__ void k() { cudaDeviceSynchronize(); }", "cudaStreamTailLaunch"),
        ("12.4", "__global__ void k(int* p) { *p = __shfl_down(*p, 1); }", "_sync"),
        ("13.2", "void f() { cudaThreadSynchronize(); }", "cudaDeviceSynchronize"),
        ("13.2", "int f(cudaDeviceProp p) { return p.clockRate; }", "cudaDevAttrClockRate"),
        ("13.2", "int f(cudaDeviceProp p) { return p.memoryClockRate; }", "AttrMemoryClockRate"),
        ("13.2", "int f(cudaDeviceProp p) { return p.computeMode; }", "cudaDevAttrComputeMode"),
        ("13.2", "void f(void* p) { cudaMemPrefetchAsync(p, 1, 0); }", "cudaMemLocation"),
        ("13.2", "#include <cuda.h>\nvoid f(CUcontext c) { cuCtxCreate(&c, 1, 0); }", "nullptr"),
        ("13.2", "#include <cuda.h>\nvoid f(CUcontext c) { cuCtxCreate(&c, 0, 0); }", "nullptr"),
        ("13.2", "#include <cub/thread/thread_operators.cuh>\nauto s = cub::Sum();", "plus"),
    ],
)
def test_removed_api(box, release, source, replacement):
    box.use(release).write("k.cu", source + "\n")
    check(box, "NVS5006", ["-cubin", "-arch=sm_80", "k.cu"], replacement)


def test_refused_gcc(box):
    check(box.use("12.4"), "NVS3002", ["-c", "k.cu", "-ccbin", gcc(16)], "g++-13")


def test_headers_that_nvcc_cannot_parse_name_the_newer_toolkit(box):
    box.use("12.4").env["CUDA_HOME"] = str(real_nvcc("13.2").parents[1])
    command = ["-c", "k.cu", "-ccbin", gcc(14), "-allow-unsupported-compiler"]
    check(box, "NVS3006", command, "c++config.h", "is installed", "cmake --fresh")


def test_gcc_whose_gxx_is_missing(box):
    (box.dir / "bin").mkdir()
    shutil.copy(gcc(12).with_name("gcc-12"), box.dir / "bin/gcc")
    check(box, "NVS3005", ["-c", "k.cu", "-ccbin", "bin"], "g++")


def test_glibc(box):
    check(box.use("12.9"), "NVS3007", ["-ptx", "k.cu", *glibc_2_41()], "glibc 2.41")


def test_older_libstdcxx(box):
    box.run(gcc(16), "-std=c++20", "-O2", "-c", ROOT / "tests/projects/device_link/main.cpp").ok()
    check(box, "NVS3008", ["main.o", "k.cu", OWN_LIBSTDCXX], "newer g++")


def test_c_driver_links(box):
    box.write("main.cpp", "#include <iostream>\n" + HOST)
    box.shim("main.cpp", "-ccbin", "gcc-12").ends_with("NVS3009", "gcc-12")


def test_host_lto(box):
    box.write("main.cu", "void launch(int*);\n__global__ void k() {}\nint main() { launch(0); }")
    check(box, "NVS3011", ["k.cu", "main.cu", "-Xcompiler", "-flto"], "-flto")


def test_two_toolkits(box):
    check(box.use("13.0"), "NVS5004", ["-c", "k.cu", f"-I{include_dir('12.4')}"], "cuda-12.4")


def test_incomplete_toolkit(box):
    box.use("13.0").hide_system_toolkits()
    box.write("k.cu", PROGRAM)
    check(box, "NVS5011", ["k.cu"], "libcudadevrt.a", "-L")
    box.write("library.cu", "#include <cusparse.h>\n")
    check(box, "NVS5003", ["-c", "library.cu"], "libcusparse-dev")
    box.mount(f"mount -t tmpfs none {box.nvcc.parents[1]}/nvvm")
    check(box, "NVS5003", ["-ptx", "k.cu"], "nvidia-nvvm")


def test_nvcc_is_not_reached(box):
    box.write("Makefile", "all:\n\t/gone/bin/nvcc k.cu\n")
    assert explained(box, box.run("make").fails().text) == ["NVS5002"]


@pytest.mark.parametrize("name", ["missing", "a,b"])
def test_temp_directory(box, name):
    (box.dir / "a,b").mkdir()
    check(box, "NVS7001", ["-c", "k.cu"], "TMPDIR", TMPDIR=box.dir / name)


def test_stray_variable(box):
    check(box, "NVS6002", ["-c", "k.cu"], "INCLUDES", INCLUDES="/usr/include")


def test_host_compiler_that_says_nothing(box):
    box.script("mute", "exit 1")
    check(box, "NVS3004", ["-c", "k.cu", "-ccbin", "./mute"], "could not get an answer")


def test_full_disk_is_named(box):
    (box.dir / "small").mkdir()
    box.mount("mount -t tmpfs -o size=4k none small")
    box.shim("-c", "k.cu", "-o", "small/k.o").ends_with("NVS7002", f"{box.dir}/small")


def test_sub_command_that_is_too_long(box):
    box.write("flags", " ".join(f"-DMACRO_NUMBER_{n}=1" for n in range(8000)))
    assert box.bare("-c", "k.cu", "-optf", "flags").fails().text == ""
    box.shim("-c", "k.cu", "-optf", "flags").ends_with("NVS6005", "-include")


def end_ptxas_with(box, signal, condition="true"):
    """Has the real shell report a ptxas that dies, as the kernel or a bug would end it."""
    ptxas = box.nvcc.with_name("ptxas")
    shutil.copy(ptxas, box.root)
    box.script("dying", f'if {condition}; then kill -{signal} $$; fi; exec {box.root}/ptxas "$@"')
    box.mount(f"mount --bind dying {ptxas}")


def test_killed_stage(box):
    end_ptxas_with(box, "KILL")
    check(box, "NVS7003", ["-c", "k.cu"], "GB", "MAX_JOBS")


def test_address_space_limit(box):
    result = box.run("sh", "-c", f"{SHIM} -ptx k.cu && ulimit -v 100000 && {SHIM} -ptx k.cu")
    result.ends_with("NVS7003")


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [("true", "an empty file fails too"), ('echo "$@" | grep -q _k.ptx', "an empty file compiles")],
)
def test_crashed_stage(box, condition, verdict):
    end_ptxas_with(box, "SEGV", condition)
    check(box, "NVS7004", ["-c", "k.cu"], verdict)


def test_real_nvcc_exe(win, box):
    studio = win.studio("14.39.33519", "14.50.35717")
    x64, x86 = studio.bin(), studio.bin("x86", "x86")
    cases = {
        "NVS4005": [],
        "NVS4004": ["-ccbin", x86],
        "NVS4002": ["-ccbin", x64, "-o", r"C:\张三\k.cubin"],
        "NVS3003": ["-ccbin", studio.bin(toolset="14.50.35717")],
    }
    for code, arguments in cases.items():
        assert explained(box, win.bare("-cubin", "k.cu", *arguments).fails().text) == [code]
    mismatch = win.bare("-ptx", "k.cu", "--use-local-env", "-ccbin", x64, PATH=x86)
    assert explained(box, mismatch.text) == ["NVS4006"]


def test_translated_error_is_repeated_in_a_form_that_msbuild_lists(box):
    # A stand-in, since no translated cl.exe can run here.
    box.stand_in("echo 'C:\\app\\k.cu(3): 错误 C2065: “x”: 未声明的标识符' >&2; exit 2")
    [line] = box.shim("-c", "k.cu").fails().ours
    assert line.startswith("nvcc-shim : error NVS9002: ")
    assert "未声明的标识符" in line


MISTAKES = [
    "int f() { return nothing; }",
    "int f() { return 1 }",
    '#include "absent.h"',
    "#include <vectr>",
    "void f() { int x; int x; }",
    'int f() { return "text"; }',
    "__global__ int k() { return 1; }",
    "int h(); __global__ void k() { h(); }",
    "__global__ void k(); void f() { k(); }",
    'static_assert(sizeof(int) == 1, "Killed");',
    "#error out of luck",
    "struct S { int a; }; int f(S s) { return s.clockRate; }",
    "__global__ void k(char* p) { atomicAdd(p, 1); }",
    "__global__ void k(float* p) { *p = __hfma(1, 2, 3); }",
    "template <class T> int f(T t) { return t.size(); } int g() { return f(1); }",
    "void f() { cudaMalloc(1); }",
    "void f() { std::deque<int> v; }",
    "int f() { return sizeof(int) + int; }",
    "#include <algorithm>\n#include <list>\n"
    "void f(std::list<int> l) { std::sort(l.begin(), l.end()); }",
]


@pytest.mark.parametrize("source", MISTAKES)
def test_mistake_in_the_source_gets_no_guess_about_the_environment(box, source):
    box.write("k.cu", source + "\n")
    result = box.shim("k.cu").fails()
    assert result.codes in (["NVS9002"], ["NVS9001"])
    assert result.codes == ["NVS9001"] or ": note " in result.ours[0]
    assert explained(box, result.text.replace(result.ours[0], "")) == result.codes


def test_every_code_has_a_test_and_a_line_in_the_manual(box):
    codes = re.findall(r", (\d{4}),", (ROOT / "driver/messages/code_list.hpp").read_text())
    manual = re.findall(r"^\| (NVS\d+) \| (.*) \|$", (ROOT / "docs/messages.md").read_text(), re.M)
    assert [code for code, _ in manual] == [f"NVS{code}" for code in codes]
    tests = "".join(path.read_text() for path in (ROOT / "tests/e2e").rglob("test_*.py"))
    tests += " ".join(path.name for path in (ROOT / "tests/logs").iterdir())
    for code, meaning in manual:
        described, remedy = box.cli("explain", code).ok().out.splitlines()
        assert described == f"{code}: {meaning}"
        assert remedy.endswith(".")
        assert code in tests or code.endswith("1000")  # which no input is known to cause
