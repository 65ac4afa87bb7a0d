"""The compat repair, on nvcc's own calls. kernels/old_names has every restored name."""

import pytest

from sandbox import KERNEL
from tools import CLI, installed

SYNC = "int f() { return cudaThreadSynchronize(); }\n"
NVTX = '#include <nvToolsExt.h>\nint main() { nvtxMarkA("m"); }\n'
THRUST = "#include <thrust/functional.h>\n"
NEGATE = "struct F : thrust::unary_function<int, int> {};\n"
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def newest_toolkit(box):
    box.use("13.5").start_log()


@pytest.mark.parametrize(
    ("name", "source", "replacement"),
    [
        ("k.cu", SYNC, "cudaDeviceSynchronize"),
        ("k.cu", "void f(int* p) {\n  cudaMemPrefetchAsync(p, 4,\n 0, 0);\n}", "cudaMemLocation"),
        ("k.cpp", "#include <cuda.h>\nvoid f(CUcontext* c) { cuCtxCreate(c,\n0,\n0\n); }",
         "nullptr"),
        ("k.c", "#include <cuda.h>\nvoid f(CUcontext* c) { cuCtxCreate(c, 0, 0); }", "nullptr"),
        ("k.cpp", "#include <new>\nstd::uint8_t b;\nusing namespace std;\nnumeric_limits<int> l;",
         "<limits>"),
        *(
            pytest.param(*row, marks=slow)
            for row in [
                ("k.cu", THRUST + NEGATE, "no base class"),
                ("k.cpp", THRUST + NEGATE, "no base class"),
                ("k.cu", THRUST + "using namespace thrust;\nidentity<int> i;", "std::identity"),
                ("k.cu", THRUST + "thrust::host_vector<int> v;", "<thrust/host_vector.h>"),
                ("k.cu", "#include <cub/thread/thread_operators.cuh>\ncub::Sum s;", "std::plus"),
                ("k.cu", "#define ADVISE(p) cudaMemAdvise(p, 4, cudaMemAdviseSetAccessedBy, 0)\n"
                 "void f(int* p) { ADVISE(p); }", "cudaMemLocation"),
                ("k.cu", "__global__ void k(float* p) { *p = saturate(*p); }", "underscores"),
                ("k.cu", "\ufeff" + SYNC.replace("\n", "\r\n"), "cudaDeviceSynchronize"),
            ]
        ),
    ],
)  # fmt: skip
def test_removed_name_is_restored_with_one_warning(box, name, source, replacement):
    box.write(name, source)
    box.bare("-c", name).fails()
    result = box.shim("-c", name, "-MD", "-Xcompiler=-Wall,-Werror").ok()
    assert (result.codes, result.err.splitlines()) == (["NVS5015"], result.ours)
    assert replacement in result.err
    assert box.attempts() == 2
    assert (box.dir / name).read_bytes() == source.encode()
    # make stops at a dependency that is gone.
    assert "nvcc-shim-tmp" not in (box.dir / "k.d").read_text()
    box.run("make", "-f", "k.d").ok()


@pytest.mark.parametrize(
    ("name", "source", "flags"),
    [
        ("k.cu", "int f() { return cudaThreadSynchronise(); }", []),
        ("k.cu", "struct Mine {};\nint f(Mine m) { return m.clockRate; }", []),
        ("k.cu", "void f(int** p) { cudaMalloc(p); }", []),
        ("k.cpp", "uint8_t byte;", []),
        ("k.c", "#include <stddef.h>\nuint8_t byte;", []),
        ("CMakeFiles/CMakeScratch/src.cu", SYNC, []),
        ("conftest.cu", SYNC, []),
        ("k.cu", SYNC, ["-o", "/dev/null"]),
    ],
)
def test_typo_or_probe_fails_once(box, name, source, flags):
    box.write(name, source)
    box.shim("-c", name, *flags).fails()
    assert box.attempts() == 1


@slow
@pytest.mark.parametrize(
    "fallback",
    [
        "#define cudaThreadExit() cudaErrorUnknown",
        "#ifndef cudaThreadExit\n#define cudaThreadExit() cudaErrorUnknown\n#endif",
        "inline cudaError_t cudaThreadExit() { return cudaErrorUnknown; }",
    ],
)
def test_own_fallback_wins(box, fallback):
    source = fallback + "\nint main() { return cudaThreadExit() != cudaErrorUnknown; }\n"
    box.write("k.cu", source)
    box.assert_same_steps("k.cu")
    box.write("k.cu", source + SYNC)
    assert "cudaThreadExit" not in box.shim("k.cu").ok().err
    box.run("./a.out").ok()


@slow
def test_own_thrust_fallback_wins(box):
    own = "namespace thrust { template <class A, class R> struct unary_function { A own; }; }\n"
    box.write(
        "k.cu", THRUST + own + NEGATE + "int f() { return thrust::identity<int>()(F().own); }"
    )
    box.shim("-c", "k.cu").ok()


def test_error_behind_a_removed_name_is_the_one_shown(box):
    box.write("k.cu", SYNC + "int g() { return typo; }\n")
    result = box.shim("-c", "k.cu").ends_with("NVS9002", "typo")
    assert '"cudaThreadSynchronize" is undefined' not in result.err


def test_switched_off_it_names_the_replacement(box):
    box.write("k.cu", SYNC)
    box.shim("-c", "k.cu", NVCC_SHIM_DISABLE="compat").ends_with(
        "NVS5006", "cudaDeviceSynchronize", "compat repair is disabled"
    )


@slow
@pytest.mark.parametrize(
    "flags", [["-std=c++11"], ["--std", "c++14", "-Xcompiler=-O1,-std=gnu++14"]]
)
def test_standard_is_raised_for_cccl_alone(box, flags):
    box.assert_same_steps("-c", "k.cu", *flags)
    box.write("k.cu", THRUST + NEGATE)
    box.bare("-c", "k.cu", *flags).fails("requires at least C++17")
    assert box.shim("-c", "k.cu", *flags).ok().codes == ["NVS6008"]
    rules = box.shim("-M", "k.cu", *flags).ok().out
    assert rules.startswith("k.o")
    assert rules.count("k.cu") == 1


@slow
def test_every_source_of_a_call_is_served_by_one_retry(box):
    box.write("a.cu", "int a() { return cudaThreadExit(); }")
    box.write("b.cu", '#include "b.h"\nint main() {}')
    box.write("b.h", "int b(cudaDeviceProp& p) { return p.clockRate; }")
    box.write("c.c", "#include <cuda_runtime.h>\nint c(void) { return cudaDeviceReset(); }")
    box.shim("a.cu", "b.cu", "c.c", "-rdc=true").ok()
    assert box.attempts() == 2


@slow
def test_macro_that_sets_up_a_library_stays_first(box):
    source = "#include <cuda_runtime_api.h>\nvoid f() { cudaMemPrefetchAsync(0, 4, 0); }\n"
    macro = "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n"
    box.write("k.cpp", macro + source)
    box.shim("-c", "k.cpp").ok()
    assert "cudaMemPrefetchAsync_ptsz" in box.run("nm", "k.o").out
    box.write("setup.h", macro)
    box.write("k.cpp", '#include "setup.h"\n' + source)
    box.shim("-c", "k.cpp").ends_with("NVS5006", "cudaMemLocation")


@slow
def test_nvtx_2(box):
    headers = f"-I{installed('nvtx-wheel/nvidia/cu13/include')}"
    box.write("k.cu", NVTX)
    box.bare("k.cu", headers, "-lnvToolsExt").fails("nvToolsExt.h")
    assert box.shim("k.cu", headers, "-lnvToolsExt").ok().codes == ["NVS5015"] * 2
    box.run("./a.out").ok()


@slow
def test_what_cannot_be_restored_names_a_toolkit_that_has_it(box):
    box.write("k.cu", "texture<float> t;\n" + KERNEL)
    box.shim("-c", "k.cu").ends_with("NVS5006", "cudaCreateTextureObject", "before 12.0")
    assert box.attempts() == 1

    box.write("k.cu", "__global__ void k(int* p) { *p = __shfl(*p, 0); }")
    box.env["CUDA_HOME"] = str(installed("cuda-12.4"))
    command = ["nvcc", "-arch=compute_60", "-c", "k.cu"]
    box.shim(*command[1:]).ends_with("NVS5006", "_sync", "`nvcc-shim run --cuda 12.4 -- COMMAND`")
    box.run(CLI, "run", "--cuda", "12.4", "--", *command).ok()


def test_internal_header_that_is_gone_is_not_blamed_on_a_submodule(box):
    box.write(".gitmodules", "path = eigen\n")
    box.write("k.cu", "#include <thrust/detail/minmax_of_old.h>\n")
    box.shim("-c", "k.cu").ends_with("NVS5006", "internal headers")
