"""Generated flags, real sources and seeded edits give nvcc's bytes.

docs/testing.md has the commands for the full runs.
"""

import os
import random
import shlex
import shutil
from pathlib import Path

import pytest

from sandbox import gencode
from stepping import Steps
from tools import ROOT, gcc, need_program

pytestmark = pytest.mark.slow

RELEASES = ["12.4", "12.9", "13.5"]
ONE_TARGET = [["-arch=sm_75"], ["-arch=sm_80"], ["-arch=compute_75"], gencode(86), ["-arch=sm_90a"]]
OPTIONS = [
    "-O3",
    "-rdc=true",
    "-lineinfo",
    "-g",
    "-G",
    "-MD",
    "-MMD -MP -MT all -MF out/rules",
    "-std=c++20",
    "--use_fast_math",
    "--extended-lambda --expt-relaxed-constexpr",
    "-Xcompiler -fPIC,-Wall,-Wextra",
    "-Xcompiler -ffunction-sections,-fvisibility=hidden,-march=native",
    "-Xptxas -v",
    "-Xfatbin -compress-all",
    "--default-stream per-thread -maxrregcount 64",
    "-DTEXT='\"a b\"' -DNDEBUG",
]


def generated_flags(dice, release):
    flags = dice.choice(
        [*ONE_TARGET, [*gencode(75, 90), "-gencode=arch=compute_90,code=compute_90"]]
    )
    flags = flags + shlex.split(" ".join(dice.sample(OPTIONS, dice.randrange(5))))
    if "-MD" in flags and "-MMD" in flags:
        flags.remove("-MD")
    compilers = [need_program("clang++-14"), *([] if release == "12.4" else [gcc(14)])]
    if dice.random() < 0.4 and "-std=c++20" not in flags:
        flags += ["-ccbin", dice.choice(compilers)]
    # Debug information holds the names of temp files.
    if {"-g", "-G"} & set(flags) or dice.random() < 0.2:
        flags += dice.choice([["-objtemp"], ["--keep", "--keep-dir", "out"]])
    # Without a seed, nvcc can name a source's private symbols after its process.
    return flags + ([] if release == "12.4" or dice.random() < 0.7 else ["-frandom-seed=7"])


def real_sources():
    """A source and the options that it needs on each line of the file that STEPS_SOURCES names."""
    if "STEPS_SOURCES" in os.environ:
        lines = Path(os.environ["STEPS_SOURCES"]).read_text().splitlines()
    else:
        own = ["tests/projects/device_link/twice.cu", "tests/projects/plain/main.cu"]
        lines = [shlex.quote(str(ROOT / name)) for name in [*own, "bench/sources/small.cu"]]
    turn = int(os.environ.get("STEPS_TURN", 0))
    return [(line, RELEASES[(index + turn) % 3]) for index, line in enumerate(lines)]


@pytest.mark.parametrize(("line", "release"), real_sources())
def test_real_sources(box, line, release):
    dice = random.Random(Path(shlex.split(line)[0]).name + release)
    steps = Steps(box.use(release), dice.choice(["2", "4", "auto"]))
    box.env["NVCC_SHIM_DISABLE"] = "compat,includes,lambdas,compiler"
    command = shlex.split(line) + generated_flags(dice, release)
    bare = steps.bare(*command)
    try:
        steps.same_as(bare, *command)
    except AssertionError:
        again = steps.bare(*command)
        if again == bare:
            raise
        if release == "12.4":
            pytest.skip("nvcc's own output differs from run to run")
        steps.same(*command, "-frandom-seed=7")
    if bare.status != 0:
        pytest.skip("both fail in the same way, so there is no object")


SOURCE = """\
#include <cassert>
#include "values.h"
namespace {{ __device__ int counter = {counter}; }}
__constant__ float table[{table}];
template <int N> __global__ void scale(float* x) {{ x[threadIdx.x] *= N + DEVICE_VALUE; }}
__global__ void add(float* x, {parameter} y) {{{kernel_lines}
  x[0] += y * {kernel} + table[0] + counter;
}}{blank_lines}
#ifndef __CUDA_ARCH__
int host_only() {{ return {host_only}; }}
#endif
const char* text() {{ return R"(a{text}b)"; }}
int launch(float* x) {{ {warning} // {comment}
  add<<<1, 1>>>(x, {host});
  scale<{instance}><<<1, 1>>>(x);
  {position}
  return HOST_VALUE + FLAG;
}}
"""
CHOICES = {
    "counter": ["0", "1"],
    "table": ["4", "8"],
    "parameter": ["int", "float", "double"],
    "kernel": ["2", "3", "4", "sinf(x[1])"],
    "kernel_lines": ["", "\n", "\n  x[2] = 0;", "\n  int unused_there;\n"],
    "blank_lines": ["", "\n", "\n\n"],
    "host_only": ["1", "2"],
    "text": [" ", "  ", "\n", "\n#if 0\n"],
    "warning": ["", "", "int shadowed = 0; { int shadowed = 1; x += shadowed; } x += shadowed;"],
    "comment": ["one", "two"],
    "host": ["1", "2"],
    "instance": ["1", "2"],
    "position": ["", "", "", "assert(x);", "x += __builtin_LINE();"],
    "device_value": ["1", "2"],
    "host_value": ["1", "2"],
    "forced": ["", "#define host_only renamed", "#pragma GCC optimize 2"],
    "flags": ["", "", "-O2", "-g", "-lineinfo", "-rdc=true", "-MD", "-Xcompiler=-fPIC"],
    "macro": ["1", "2"],
    "target": ["75", "80"],
    "compiler": ["g++-12", "g++-12", "clang++-14", "g++-12 -O1", "g++-12 -fstack-protector-all"],
}
EDITS_IN_A_SERIES = 10


@pytest.mark.parametrize("seed", range(int(os.environ.get("STEPS_EDITS", 20)) // EDITS_IN_A_SERIES))
def test_seeded_edits(box, seed):
    dice = random.Random(seed)
    steps = Steps(box.use(RELEASES[-1 - seed % 3]), dice.choice(["2", "4"]))
    state = {name: dice.choice(values) for name, values in CHOICES.items()}
    reused = []
    for _ in range(1 + EDITS_IN_A_SERIES):
        box.write("k.cu", SOURCE.format(**state))
        values = "#define DEVICE_VALUE {device_value}\n#define HOST_VALUE {host_value}\n"
        box.write("values.h", values.format(**state))
        box.write("forced.h", state["forced"] + "\n")
        # One path, so that only the file behind it tells the compilers apart.
        program, _, option = state["compiler"].partition(" ")
        wrapper = f'#!/bin/sh\nexec {shutil.which(program)} {option} "$@"\n'
        if not (box.dir / "cxx").exists() or (box.dir / "cxx").read_text() != wrapper:
            box.write("cxx", wrapper).chmod(0o755)
        # A call with a wrapper around this Clang goes to nvcc.
        ccbin = "-ccbin=" + (program if "clang" in program else "./cxx")
        command = ["k.cu", "-objtemp", ccbin, "-Xcompiler=-Wshadow,-include,forced.h"]
        command += [*state["flags"].split(), f"-DFLAG={state['macro']}", *gencode(state["target"])]
        assert steps.same(*command).status == 0
        reused += steps.that("reused")
        name = dice.choice(list(CHOICES))
        state[name] = dice.choice([value for value in CHOICES[name] if value != state[name]])
    assert reused
