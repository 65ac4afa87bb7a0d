"""What a wrapper adds to one call."""

import shutil
import subprocess
from pathlib import Path

from measure import Call, medians, own_peak_megabytes
from setting import CLI, NVCC, ROOT, SHIM, SOURCES, gencode, heading, row


def instant_toolkit() -> Path:
    nvcc = Path("instant/bin/nvcc").absolute()
    nvcc.parent.mkdir(parents=True)
    source = ROOT / "bench/instant_nvcc.cpp"
    subprocess.run(["g++", "-std=c++23", "-O2", "-static", source, "-o", nvcc], check=True)
    (nvcc.parent / "nvcc.profile").touch()
    for name in ("include", "targets"):
        (nvcc.parents[1] / name).symlink_to(NVCC.parents[1] / name)
    return nvcc


def many(count: int) -> list[str]:
    return [f"-DMACRO_{n}=1" if n % 2 else f"-Iinclude/folder{n}" for n in range(count)]


def per_call() -> None:
    nvcc = instant_toolkit()
    env = {"BENCH_NVCC": str(NVCC), "NVCC_SHIM_NVCC": "", "CCACHE_DISABLE": "1"}
    # The shim searches PATH as it would for a user.
    env["PATH"] = f"/usr/local/sbin:{nvcc.parent}:/usr/local/bin:/usr/bin:/bin"
    caches = {name: found for name in ("ccache", "sccache") if (found := shutil.which(name))}
    if "ccache" not in caches:
        print("\nSkipped the cost of a call: it is measured against ccache.")
        return
    Path("timed.o").touch()
    Path("timed.cu").touch()
    Path("options").write_text("\n".join(many(53_000)))
    # As CMake writes it.
    healthy = ["-forward-unknown-to-host-compiler", *many(10), "-O3", "-std=c++17", *gencode(80)]
    healthy += ["-Xcompiler=-fPIC", "-MD", "-MT", "timed.o", "-MF", "timed.d"]
    healthy += ["-x", "cu", "-c", "timed.cu", "-o", "timed.o"]
    cases: list[tuple[str, list[str], dict[str, str], int]] = [
        ("healthy", healthy, {}, 1500),
        ("repaired", [*healthy, *gencode(52)], {}, 1500),
        ("1,000 arguments", [*healthy, *many(1000)], {}, 200),
        ("10,000 arguments", [*healthy, *many(10_000)], {}, 50),
        ("1 MB options file", [*healthy, "-optf", "options"], {}, 50),
        ("100 MB of output", healthy, {"BENCH_FLOOD": "1"}, 3),
    ]
    heading(
        "Added to one call, ms", "floor", "shim", "ccache", "sccache", "shim/ccache", "shim's MB"
    )
    for name, words, extra, rounds in cases:
        calls = {
            "bare": Call([nvcc, *words], env | extra),
            "shim": Call([SHIM, *words], env | extra),
        }
        calls["ccache"] = Call([caches["ccache"], nvcc, *words], env | extra)
        calls["floor"] = Call([nvcc, "--wrap", nvcc, *words], env | extra)
        if "sccache" in caches and name == "healthy":
            # Without -c it only passes the call on.
            calls["sccache"] = Call([caches["sccache"], nvcc, "timed.cu"], env)
        times = medians(calls, rounds)
        added = {tool: 1000 * (seconds - times["bare"]) for tool, seconds in times.items()}
        cells = [
            f"{added[tool]:.2f}" if tool in added else ""
            for tool in ("floor", "shim", "ccache", "sccache")
        ]
        peak = own_peak_megabytes(Call([SHIM, *words], env | extra | {"BENCH_LINGER": "1"}))
        row(name, *cells, f"{added['shim'] / added['ccache']:.2f}", f"{peak:.1f}")
    if "sccache" in caches:
        subprocess.run([caches["sccache"], "--stop-server"], capture_output=True, check=False)


def first_call() -> None:
    words: list[str | Path] = ["-c", SOURCES / "small.cu"]
    cold = Call(
        [SHIM, *words], {"NVCC_SHIM_STATE_DIR": "cold"}, lambda: shutil.rmtree("cold", True)
    )
    times = medians({"bare": Call([NVCC, *words]), "cold": cold}, 7)
    heading("First call on a machine", "bare, s", "shim, s", "added/bare")
    row(
        "one small kernel",
        f"{times['bare']:.2f}",
        f"{times['cold']:.2f}",
        f"{times['cold'] / times['bare'] - 1:.2f}",
    )


def commands() -> None:
    line = b"[12/99] /usr/local/cuda/bin/nvcc -O3 -gencode arch=compute_80,code=sm_80 -c k%d.cu\n"
    block = b"".join(
        line % n + b"k.cu(%d): warning #177-D: variable was never used\n" % n for n in range(7000)
    )
    ending = b"nvcc fatal   : Unsupported gpu architecture 'compute_52'\n"
    for name, text in (("lines.log", block), ("one-line.log", block.replace(b"\n", b" "))):
        with open(name, "wb") as log:
            log.writelines([text] * (500_000_000 // len(text)) + [ending])
    cases: dict[str, list[str]] = {
        "explain, 500 MB": ["explain", "lines.log"],
        "explain, 500 MB in one line": ["explain", "one-line.log"],
        "doctor": ["doctor"],
        "init": ["init", "view"],
        "run -- true": ["run", "--", "true"],
        "plan": ["plan", "--", "-c", "k.cu", "-arch=sm_52"],
        "path": ["path"],
        "fingerprint": ["fingerprint", str(SHIM)],
    }
    heading("nvcc-shim, warm", "seconds", "MB")
    for name, words in cases.items():
        call = Call([CLI, *words])
        seconds = medians({name: call}, 3)[name]
        row(name, f"{seconds:.3f}", f"{own_peak_megabytes(call):.1f}" if seconds > 0.1 else "")
