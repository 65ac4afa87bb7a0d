"""A compile that the compat repair retries, against that of the ported source."""

from pathlib import Path

from measure import Call, medians
from setting import CLI, NVCC, SHIM, SOURCES, heading, row

HOST = "#include <cuda_runtime.h>\n#include <iostream>\n#include <regex>\n"
REGEX = 'bool matches(const char* text) { return std::regex_match(text, std::regex("a*")); }\n'
THRUST = "#include <thrust/functional.h>\n#include <cuda/std/functional>\n"
# Each as it was, and as it is ported.
SYNC = (
    "int f() { return cudaThreadSynchronize(); }",
    "int f() { return cudaDeviceSynchronize(); }",
)
FIELD = (
    "int f(cudaDeviceProp& gpu) { return gpu.clockRate; }",
    "int f(int rate) { return cudaDeviceGetAttribute(&rate, cudaDevAttrClockRate, 0); }",
)
IDENTITY = (THRUST + "thrust::identity<int> same;", THRUST + "cuda::std::identity same;")
LIMITS = ("#include <thrust/limits.h>\n" + IDENTITY[0], IDENTITY[1])


def repaired_compiles() -> None:
    small, thrust = ((SOURCES / f"{name}.cu").read_text() for name in ("small", "thrust_heavy"))
    cases = [
        ("small, a removed call", "k.cu", small, SYNC, "c++17"),
        ("small, a removed member", "k.cu", small, FIELD, "c++17"),
        ("small, Thrust under C++14", "k.cu", small, LIMITS, "c++14"),
        ("Thrust-heavy, a removed name", "k.cu", thrust, IDENTITY, "c++17"),
        ("Thrust-heavy, under C++14", "k.cu", thrust, IDENTITY, "c++14"),
        ("g++, headers and one call", "a.cpp", HOST, SYNC, "c++17"),
        ("g++, with code", "a.cpp", HOST + REGEX, SYNC, "c++17"),
    ]
    heading("Old code", "ported, s", "old, s", "old/ported")
    for title, name, source, (old, ported), standard in cases:
        Path(f"old_{name}").write_text(source + old)
        Path(name).write_text(source + ported)
        host: list[str | Path] = ["g++", f"-I{NVCC.parents[1]}/include"]
        bare, shim = (host, [CLI, "run", "--", *host]) if name == "a.cpp" else ([NVCC], [SHIM])
        calls = {
            "ported": Call([*bare, "-O2", "-std=c++17", "-c", name]),
            "old": Call(
                [*shim, "-O2", f"-std={standard}", "-c", f"old_{name}"],
                {"NVCC_SHIM_THREADS": "off"},
            ),
        }
        times = medians(calls, 3)
        row(title, *(f"{t:.2f}" for t in (*times.values(), times["old"] / times["ported"])))


def healthy_host_calls() -> None:
    """What `run` adds to each call of gcc, against ccache with its cache switched off."""
    Path("tiny.c").write_text("int f(void) { return 1; }\n")
    count = 100
    loop = f"for i in $(seq {count}); do $LAUNCHER /usr/bin/gcc -c tiny.c; done"
    calls = {
        "bare": Call(["sh", "-c", loop]),
        "run": Call([CLI, "run", "--", "sh", "-c", loop]),
        "ccache": Call(["sh", "-c", loop], {"LAUNCHER": "ccache", "CCACHE_DISABLE": "1"}),
    }
    times = {name: 1000 * seconds / count for name, seconds in medians(calls, 7).items()}
    heading("A healthy call of gcc, ms", "bare", "run adds", "ccache adds")
    added = (times[name] - times["bare"] for name in ("run", "ccache"))
    row("one line of C", *(f"{figure:.2f}" for figure in (times["bare"], *added)))
