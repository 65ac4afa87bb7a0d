"""One target, cold and after an edit of one kernel, against nvcc -t0 alone and under the caches.

BENCH_TORCH names the torch package's folder, and BENCH_CUTLASS and BENCH_LLAMA those projects.
"""

import os
import shutil
import statistics
import subprocess
import sysconfig
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measure import Call
from setting import CORES, NVCC, SHIM, SOURCES, gencode, heading, row

OWN_KERNEL = """
__global__ void halve(float* values) {
  values[threadIdx.x] /= 2;
}
void halve_all(float* values) { halve<<<1, 32>>>(values); }
"""


@dataclass
class Case:
    name: str
    words: list[str | Path]
    edited: str  # a file that the compile finds in its working directory
    text: str
    statement: str  # in a kernel's body; the edits add another before it
    rounds: int = 1


def cases() -> Iterator[Case]:
    hopper = gencode(90)
    if torch := os.environ.get("BENCH_TORCH"):
        words: list[str | Path] = ["k.cu", *hopper, "-std=c++20", "--expt-relaxed-constexpr"]
        words += [f"-I{torch}/include", f"-I{torch}/include/torch/csrc/api/include"]
        words += [f"-I{sysconfig.get_path('include')}", "-DTORCH_EXTENSION_NAME=gates"]
        words += ["-Xcompiler=-fPIC", "-MD"]
        text = (SOURCES / "torch_extension.cu.in").read_text()
        yield Case("PyTorch extension", words, "k.cu", text, "if (i < count)")
    if cutlass := os.environ.get("BENCH_CUTLASS"):
        flags = ["-std=c++17", "-O3", "-DNDEBUG", "--expt-relaxed-constexpr", "-I."]
        flags += [f"-I{cutlass}/{f}" for f in ("include", "tools/util/include", "examples/common")]
        header = "cutlass/device_kernel.h"
        text = Path(cutlass, "include", header).read_text()
        for number, target, statement in (
            ("14", "80", "op(params, *"),
            ("48", "90a", "op(params, s"),
        ):
            source = next(Path(cutlass).glob(f"examples/{number}_*/*.cu"))
            words = [source, *flags, f"-gencode=arch=compute_{target},code=sm_{target}"]
            yield Case(f"CUTLASS example {number}", words, header, text, statement)
    text = (SOURCES / "thrust_heavy.cu").read_text() + OWN_KERNEL
    yield Case("Thrust", ["k.cu", *hopper], "k.cu", text, "values[threadIdx.x] /=")
    if llama := os.environ.get("BENCH_LLAMA"):
        words = ["k.cu", *hopper, "-std=c++17", "-O3", "-use_fast_math", "-extended-lambda"]
        words += [f"-I{llama}/ggml/{folder}" for folder in ("include", "src", "src/ggml-cuda")]
        text = Path(llama, "ggml/src/ggml-cuda/rope.cu").read_text()
        yield Case("llama.cpp rope.cu", words, "k.cu", text, "const int i0 = 2*(")
    text = (SOURCES / "small.cu").read_text()
    yield Case("Small kernel", ["k.cu", *hopper], "k.cu", text, "if (i < count)", 5)


def times_of(tool: str, case: Case) -> list[float]:
    """Seconds cold, after an edit within a line, and after one that adds a line."""
    folder = Path(tool).absolute()
    folder.mkdir(exist_ok=True)
    env = {"NVCC_SHIM_STATE_DIR": f"{folder}/state", "CCACHE_DIR": f"{folder}/state/steps"}
    env["SCCACHE_DIR"] = env["CCACHE_DIR"]
    starts: dict[str, list[str | Path]] = {"shim": [SHIM], "nvcc": [NVCC, "-t0"]}
    command = [*starts.get(tool, [tool, NVCC, "-t0"]), "-c", *case.words, "-o", "k.o"]
    call = Call(["env", "-C", folder, *command], env)

    def server(action: str) -> None:
        if tool == "sccache":
            subprocess.run([tool, action], env=os.environ | env, capture_output=True, check=False)

    def compile_with(addition: str) -> float:
        assert case.statement in case.text
        (folder / case.edited).parent.mkdir(exist_ok=True)
        edited = case.text.replace(case.statement, addition + case.statement, 1)
        (folder / case.edited).write_text(edited)
        return call.timer()()

    def one_round() -> list[float]:
        shutil.rmtree(folder / "state/steps", True)
        server("--start-server")
        edits = ["", "if (threadIdx.x > 4000) return; ", "if (threadIdx.x > 5000) return;\n"]
        # nvcc keeps nothing, so an edit makes no difference to it.
        seconds = [compile_with("")] * 3 if tool == "nvcc" else list(map(compile_with, edits))
        server("--stop-server")
        return seconds

    rounds = [one_round() for _ in range(case.rounds)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def one_target() -> None:
    peers = ["nvcc", *filter(shutil.which, ["ccache", "sccache"])]
    heading(f"One target, {CORES} cores, s", *peers, "shim", "peer/shim")
    cold_ratios = []
    for case in cases():
        # Where there are cores for all, the tools run at the same time and so on the same machine.
        with ThreadPoolExecutor(4 if CORES >= 12 and case.rounds == 1 else 1) as pool:
            tools = [*peers, "shim"]
            times = list(pool.map(times_of, tools, [case] * len(tools)))
        for name, (*others, shim) in zip(
            (case.name, "  edit", "  edit that adds a line"), zip(*times, strict=True), strict=True
        ):
            row(name, *(f"{figure:.2f}" for figure in (*others, shim, min(others) / shim)))
            if name == case.name:
                cold_ratios.append(min(others) / shim)
    row("Cold, geometric mean", f"{statistics.geometric_mean(cold_ratios):.2f}")
