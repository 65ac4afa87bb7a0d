"""Whole compiles and whole builds."""

import shutil
from pathlib import Path

from measure import Call, cpu_seconds, medians, seconds_and_peak_megabytes
from setting import CLI, CORES, NVCC, ROOT, SHIM, SIX_TARGETS, SOURCES, heading, row

NAMES = {"small": 15, "thrust_heavy": 3, "kernel_heavy": 3}  # and how many rounds each gets


def compile_words(name: str) -> list[str | Path]:
    return ["-c", SOURCES / f"{name}.cu", *SIX_TARGETS]


def forget_steps() -> None:
    """A timed compile must find nothing to reuse."""
    shutil.rmtree("state/steps", True)


def six_targets() -> None:
    Call([SHIM, *compile_words("small")]).timer()()
    heading(f"Six targets, {CORES} cores", "bare, s", "-t0, s", "shim, s", "bare/shim", "shim/-t0")
    for name, rounds in NAMES.items():
        words = compile_words(name)
        bare = medians({"bare": Call([NVCC, *words])}, max(rounds // 3, 1), False)["bare"]
        times = medians(
            {"t0": Call([NVCC, *words, "-t0"]), "shim": Call([SHIM, *words], {}, forget_steps)},
            rounds,
            False,
        )
        figures = (
            bare,
            times["t0"],
            times["shim"],
            bare / times["shim"],
            times["shim"] / times["t0"],
        )
        row(name, *(f"{figure:.2f}" for figure in figures))


def local_targets() -> None:
    heading("targets = local, CPU seconds", "bare", "shim", "shim/bare")
    for name in list(NAMES)[1:]:
        bare = cpu_seconds(Call([NVCC, *compile_words(name)]))
        local = {"NVCC_SHIM_TARGETS": "local", "NVCC_SHIM_GPUS": "90"}
        shim = cpu_seconds(Call([SHIM, *compile_words(name)], local, forget_steps))
        row(name, f"{bare:.1f}", f"{shim:.1f}", f"{shim / bare:.2f}")


def configure() -> None:
    def with_compiler(nvcc: Path) -> Call:
        words: list[str | Path] = [
            "cmake",
            "-S",
            ROOT / "tests/projects/device_link",
            "-Bconfigured",
        ]
        return Call(
            [*words, f"-DCMAKE_CUDA_COMPILER={nvcc}"], {}, lambda: shutil.rmtree("configured", True)
        )

    times = medians({"bare": with_compiler(NVCC), "shim": with_compiler(SHIM)}, 5)
    heading("CMake", "bare, s", "shim, s", "shim/bare")
    row(
        "configure",
        f"{times['bare']:.2f}",
        f"{times['shim']:.2f}",
        f"{times['shim'] / times['bare']:.2f}",
    )


def noisy_build() -> None:
    """Each file prints 2,000 warnings, half of the files through nvcc and half through g++."""
    noise = "".join(f"void f{n}() {{ int unused; }}\n" for n in range(2000))
    for name in ("noisy.cu", "noisy.cpp"):
        Path(name).write_text(noise)
    rules = [
        f"all: {' '.join(f'{n}.cu.o {n}.cpp.o' for n in range(2 * CORES))}",
        f"%.cu.o:\n\t{NVCC} -c noisy.cu -o $@",
        "%.cpp.o:\n\tg++ -Wall -c noisy.cpp -o $@",
    ]
    Path("noisy.mk").write_text("\n".join(rules) + "\n")
    make = f"make -B -j{CORES} -f noisy.mk"
    heading("A noisy build", "bare, s", "run, s", "run/bare")
    for name, wrap in (
        ("into a pipe", "{} 2>&1 | cat"),
        ("on a terminal", "script -qec '{}' /dev/null"),
    ):
        calls = {"bare": make, "run": f"{CLI} run -- {make}"}
        times = medians({n: Call(["sh", "-c", wrap.format(line)]) for n, line in calls.items()}, 15)
        row(
            name, *(f"{t:.3f}" for t in (times["bare"], times["run"], times["run"] / times["bare"]))
        )


def under_memory_limit(make: list[str], megabytes: float) -> str:
    """Needs root and version 2 of control groups."""
    group = Path("/sys/fs/cgroup/nvcc-shim-bench")
    try:
        (group.parent / "cgroup.subtree_control").write_text("+memory")
        group.mkdir(exist_ok=True)
        (group / "memory.max").write_text(str(int(megabytes * 1e6)))
    except OSError:
        return "no cgroup"
    with Call(
        ["sh", "-c", f'echo $$ >{group}/cgroup.procs && exec "$@"', "sh", *make], {}, forget_steps
    ).start() as build:
        status = build.wait()
    group.rmdir()
    return "passes" if status == 0 else "fails"


def make_commands(files: list[list[str | Path]]) -> list[list[str]]:
    """For bare nvcc and for the shim, with a job for each core."""
    rules = [f"all: {' '.join(f'k{n}.o' for n in range(len(files)))}"]
    rules += [f"k{n}.o:\n\t$(NVCC) {' '.join(map(str, w))} -o $@" for n, w in enumerate(files)]
    Path("Makefile").write_text("\n".join(rules) + "\n")
    return [["make", "-B", f"-j{CORES}", f"NVCC={nvcc}"] for nvcc in (NVCC, SHIM)]


def saturated_small_build() -> None:
    """Where what the shim adds weighs most: small files with one target."""
    Call([SHIM, "-c", SOURCES / "small.cu"]).timer()()
    makes = make_commands([["-c", SOURCES / "small.cu"]] * 64)
    times = medians({"bare": Call(makes[0]), "shim": Call(makes[1], {}, forget_steps)}, 3, False)
    heading(f"64 small files at -j{CORES}", "bare", "shim", "shim/bare")
    row("seconds", *(f"{t:.2f}" for t in (*times.values(), times["shim"] / times["bare"])))


def saturated_build() -> None:
    """Four files for each core, of which one in four is heavy."""
    files = [compile_words("small" if n % 4 else "kernel_heavy") for n in range(4 * CORES)]
    makes = make_commands(files)
    bare, shim = (seconds_and_peak_megabytes(Call(make, {}, forget_steps)) for make in makes)
    heading(f"{len(files)} files at -j{CORES}", "bare", "shim", "shim/bare")
    for index, name in enumerate(("seconds", "peak MB")):
        row(name, f"{bare[index]:.1f}", f"{shim[index]:.1f}", f"{shim[index] / bare[index]:.2f}")
    row(
        "limit of 1.1 times bare's peak",
        *(under_memory_limit(make, 1.1 * bare[1]) for make in makes),
    )
