"""cudaDeviceProp's old members. Stand-ins for two runtime calls play two different GPUs."""

import pytest

from tools import gcc, need_program

TWO_GPUS = """#include <cuda_runtime_api.h>
#include <cstddef>
#include <cstring>
extern "C" {
int __wrap_cudaGetDeviceCount(int* count) { *count = 2; return 0; }
int __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr which, int device) {
  *value = which == cudaDevAttrPciBusId ? 7 + device : 0;
  if (which == cudaDevAttrClockRate) *value = 1000 * (device + 1);
  return 0;
}
}
int fill(cudaDeviceProp* gpu, int device) {
  std::memset(gpu, 0, offsetof(cudaDeviceProp, reserved));  // as the runtime does
  gpu->major = 9;
  gpu->pciBusID = 7 + device;
  return sizeof *gpu;
}
"""
READER = """#include <cuda_runtime.h>
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <iostream>
int fill(cudaDeviceProp* gpu, int device);
void say(const char* format, ...) { va_list rest; va_start(rest, format); vprintf(format, rest); }
void show(const cudaDeviceProp& gpu) { USE; }
int main() {
  cudaDeviceProp gpus[2];
  for (int i = 0; i < 2; ++i) if (fill(&gpus[i], i) != sizeof gpus[i]) return 1;
  for (cudaDeviceProp copy : gpus) show(copy);
}
"""
REFILLED = """static cudaDeviceProp own; fill(&own, gpu.pciBusID - 7);
  auto rate = own.clockRate; own.clockRate = 5;
  rate = rate + *&own.clockRate - 5; printf("%d ", rate)"""
WRAP = "-Wl,--wrap=cudaGetDeviceCount,--wrap=cudaDeviceGetAttribute"
slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "use", "compiler"),
    [
        ("k.cu", 'int clockRate = 0; printf("%d%.0d ", gpu.clockRate, clockRate)', 12),
        ("k.cpp", 'say("%d ", gpu.clockRate)', 12),
        ("k.cu", REFILLED, 12),
        *(
            pytest.param(name, use, compiler, marks=slow)
            for name, use, compiler in [
                ("k.cu", 'say("%d ", gpu.clockRate)', 16),
                ("k.cu", 'say("%d ", gpu.clockRate)', "clang++"),
                ("k.cpp", 'auto own = gpu; say("%d ", own.clockRate)', 16),
                ("k.cu", "std::cout << std::max(gpu.clockRate, 1) << ' '", 12),
                ("k.cpp", 'auto clockRate = gpu.clockRate; std::printf("%d ", clockRate)', 12),
            ]
        ),
    ],
)
def test_each_struct_gives_its_own_gpus_value(box, name, use, compiler):
    host = need_program(compiler) if isinstance(compiler, str) else gcc(compiler)
    box.use("13.5").write(name, READER.replace("USE", use))
    box.write("fill.cpp", TWO_GPUS)
    box.bare("-c", "fill.cpp").ok()
    command = ["-c", name, "-std=c++11", "-ccbin", host]
    box.bare(*command).fails("clockRate")
    result = box.shim(*command).ok()
    assert (result.codes, result.err.splitlines()) == (["NVS5015"], result.ours)
    runtime = box.nvcc.parent.parent / "lib/libcudart_static.a"
    box.run(
        gcc(16), "k.o", "fill.o", runtime, "-ldl", "-lpthread", "-lrt", "-static-libstdc++", WRAP
    ).ok()
    assert box.run("./a.out").ok().out == "1000 2000 "


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "k.cpp",
            READER.replace("USE", 'int clockRate = 0; say("%d%d", gpu.clockRate, clockRate)'),
        ),
        (
            "k.c",
            "#include <cuda_runtime.h>\nint f(struct cudaDeviceProp* p) { return p->clockRate; }",
        ),
    ],
    ids=["varargs", "c"],
)
def test_use_that_could_get_a_wrong_value_fails_with_the_replacement(box, name, source):
    box.use("13.5").write(name, source)
    box.shim("-c", name).ends_with("NVS5006", "cudaDevAttrClockRate")
