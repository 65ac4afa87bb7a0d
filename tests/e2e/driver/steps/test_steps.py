"""Running nvcc's steps in its place. How much faster that is belongs to bench/."""

import shutil
import signal
import subprocess

import pytest

from processes import eventually, running
from sandbox import KERNEL, gencode
from stepping import Steps
from tools import SHIM, TOOLKITS, gcc, installed

TEMPLATES_ONLY = """
namespace { template <int N> __global__ void hidden(int* p) { *p = N; } }
template <int N> void launch(int* p) { hidden<N><<<1, 1>>>(p); }
template void launch<1>(int*);
"""
WARNINGS = """
#warning from the preprocessor
__global__ void k() {
#ifdef __CUDA_ARCH__
  int unused[__CUDA_ARCH__];
#endif
}
int f(int parameter) { int unused_here; return 0; }
"""


@pytest.mark.slow
@pytest.mark.parametrize("release", TOOLKITS)
def test_cmakes_command_gives_nvccs_files(box, release):
    steps = Steps(box.use(release))
    command = ["-forward-unknown-to-host-compiler", "-O3", "-DNDEBUG", "-std=c++17"]
    command += ["--generate-code=arch=compute_80,code=[compute_80,sm_80]", "-Xcompiler=-fPIC"]
    command += ["-MD", "-MT", "out/k.o", "-MF", "out/k.o.d", "-x", "cu", "k.cu"]
    assert steps.same(*command).files.keys() == {"k.o", "k.o.d"}
    # Else the fatbin was not put into the object, but compiled with it once more.
    assert "host compile" in steps.that("ran")
    assert "with nvcc's command" not in steps.log


def test_pytorchs_command_gives_nvccs_files(box):
    command = ["--generate-dependencies-with-compile", "--dependency-output", "out/k.o.d", "k.cu"]
    command += ["-D__CUDA_NO_HALF_OPERATORS__", "--expt-relaxed-constexpr", "-std=c++17"]
    command += ["--compiler-options", "'-fPIC'", '-DPYBIND11_STDLIB="_libstdcpp"', *gencode(80, 90)]
    assert Steps(box).same(*command).files.keys() == {"k.o", "k.o.d"}


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["clang", "newest binutils"])
def test_other_assemblers(box, compiler):
    steps = Steps(box.use("13.5"))
    box.write("k.cu", KERNEL + 'alignas(64) int wide[3] = {1};\nalignas(32) const char* s = "s";\n')
    steps.same(
        "k.cu", "-ccbin", installed("/usr/bin/clang++-14") if compiler == "clang" else gcc(14)
    )
    assert "with nvcc's command" not in steps.log


@pytest.mark.slow
def test_kept_files_and_warnings_are_nvccs(box):
    box.write("k.cu", WARNINGS)
    command = ["k.cu", *gencode(70, 90), "-Xptxas=-v", "-Xcompiler=-Wall,-Wextra", "--keep"]
    shim = Steps(box.use("12.9")).same(*command, "--keep-dir", "out")
    for warning in ("prior to", "preprocessor", "unused_here", "sm_90", "-Wunused-parameter"):
        assert warning in shim.err


@pytest.mark.slow
def test_dependency_rules_with_unusual_names(box):
    for name in ("a b/c d.h", "e#$.h", "é.h", "system/f.h", "device.h"):
        box.write(name, "\n")
    includes = '#include "a b/c d.h"\n#include "e#$.h"\n#include "é.h"\n#include <f.h>\n'
    box.write(
        "k.cu", includes + '#ifdef __CUDA_ARCH__\n#include "device.h"\n#endif\n#line 1 "g.y"\n'
    )
    rules = Steps(box).same("k.cu", "-isystem", "system", "-MMD", "-MP").files["k.d"]
    assert b"a\\ b/c\\ d.h" in rules
    assert b"f.h" not in rules


@pytest.mark.slow
def test_what_the_steps_cannot_finish_goes_to_nvcc(box):
    box.write("back\\slash.h", "\n")
    box.write("k.cu", '#warning once\n#include "back\\slash.h"\n' + KERNEL)
    steps = Steps(box)
    assert steps.bare("k.cu", "-MD") == steps.shim("k.cu", "-MD")
    assert "steps left to nvcc" in steps.log


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mistake", "step"),
    [
        ('#include "missing.h"', "preprocess"),
        ("int f() { return nothing; }", "cudafe++"),
        ("#if __CUDA_ARCH__ == 800\nint f() { return nothing; }\n#endif", "cicc compute_80"),
        ('__global__ void f() { asm("nonsense;"); }', "ptxas"),
        ("int f(int unused) { return 0; }", "host compile"),
    ],
)
def test_a_failure_is_nvccs_and_runs_once(box, mistake, step):
    box.write("k.cu", KERNEL + mistake + "\n")
    steps = Steps(box)
    shim = steps.same("k.cu", "-MD", *gencode(75, 80), "-Xcompiler=-Werror=unused-parameter")
    assert shim.status != 0
    assert any(name.startswith(step) for name in steps.that("failed"))
    assert box.attempts() == 1
    assert not running(str(box.temp))


@pytest.mark.slow
def test_the_users_threads_are_kept(box):
    box.write("k.cu", "int f() { return nothing; }\n")
    steps = Steps(box.use("12.4"), "auto")
    assert steps.bare("k.cu", "-t3").status == steps.shim("k.cu", "-t3").status == 255
    assert "repair steps: on 3 threads" in steps.log


@pytest.mark.slow
def test_a_wrong_guess_of_the_module_id_is_corrected(box):
    # The id comes from the first external definition, and cicc sees another.
    first = "#ifndef __CUDA_ARCH__\nint only_on_the_host = 1;\n#endif\n"
    box.write("k.cu", first + TEMPLATES_ONLY + KERNEL)
    steps = Steps(box)
    steps.same("k.cu", "-rdc=true")
    assert (steps.that("ran") + steps.that("stopped")).count("cicc compute_75") == 2


@pytest.mark.slow
@pytest.mark.parametrize("release", ["12.4", "13.5"])
def test_a_random_module_id_is_the_same_in_every_step(box, release):
    box.write("k.cu", TEMPLATES_ONLY)
    steps = Steps(box.use(release))
    ids = set()
    for _ in range(2):
        files = steps.shim("k.cu", *gencode(75, 80), "--keep", "--keep-dir", "out").files
        ids.add(files["k.module_id"])
        for name in ("k.compute_75.ptx", "k.compute_80.ptx", "k.o"):
            assert files["k.module_id"] in files[name]
    assert len(ids) == 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-Xcompiler=--coverage"], "--coverage is not among"),
        (["-Xcompiler=-gsplit-dwarf"], "-gsplit-dwarf is not among"),
        (["-Xcompiler=-Wa\\,-adhln"], "-adhln is not among"),
        (["-Xptxas=-o,other"], "unknown step"),
        (["-src-in-ptx"], "is not among"),
        (["-v"], "--verbose is for nvcc itself"),
        (["k.cu"], "does not compile one source"),
        (["-o", "/dev/null"], "not an ordinary file"),
        (["-o", "link.o"], "not an ordinary file"),
        (["-DHOME=$HOME"], "unknown step"),
    ],
)
def test_calls_that_go_to_nvcc(box, arguments, reason):
    (box.dir / "link.o").symlink_to("k.o")
    plan = box.plan("-c", "k.cu", *arguments, NVCC_SHIM_THREADS="2").ok().out
    assert "repair steps: left to nvcc, because" in plan
    assert reason in plan
    assert "\nstep " not in plan


def test_plan_shows_the_graph_unless_it_is_switched_off(box):
    plan = box.plan("-c", "k.cu", NVCC_SHIM_THREADS="2").ok().out
    assert "\nstep ptxas sm_75, after cicc compute_75: ptxas -arch=sm_75" in plan
    assert "step" not in box.plan("-c", "k.cu", NVCC_SHIM_THREADS="off").ok().out.split()
    plan = box.plan("-c", "k.cu", NVCC_SHIM_THREADS="2", NVCC_SHIM_DISABLE="steps").ok().out
    assert "step" not in plan.split()


def replace_ptxas(box, body):
    """A copy of the toolkit, by links, in which ptxas is a script."""
    top = box.root / "cuda"
    shutil.copytree(box.nvcc.parents[1] / "bin", top / "bin", copy_function=link_or_copy)
    for entry in box.nvcc.parents[1].iterdir():
        if entry.name != "bin":
            (top / entry.name).symlink_to(entry)
    real = box.nvcc.with_name("ptxas")
    (top / "bin/ptxas").unlink()
    box.script(top / "bin/ptxas", f'{body}\nexec {real} "$@"')
    box.nvcc = top / "bin/nvcc"
    box.env["NVCC_SHIM_NVCC"] = str(box.nvcc)


def link_or_copy(source, target):
    """nvcc looks for its toolkit beside its real path."""
    if source.endswith("/nvcc"):
        shutil.copy(source, target)
    else:
        subprocess.run(["ln", "-s", source, target], check=True)


@pytest.mark.slow
def test_a_killed_step_is_tried_again_alone(box):
    replace_ptxas(box.use("13.5"), "[ -e killed ] || { touch killed; kill -9 $$; }")
    steps = Steps(box)
    assert steps.bare("k.cu").status == 137
    (box.dir / "killed").unlink()
    assert steps.shim("k.cu").status == 0
    assert "repair steps: in order" in steps.log


def test_a_signal_ends_every_step(box):
    replace_ptxas(box.use("13.5"), "touch waiting; sleep 600")
    Steps(box)
    with box.start(SHIM, "-c", "k.cu", "-objtemp") as shim:
        eventually((box.dir / "waiting").exists)
        shim.send_signal(signal.SIGTERM)
        assert shim.wait(30) == -signal.SIGTERM
    assert not running(str(box.root))
    assert {file.name for file in box.dir.iterdir()} == {"k.cu", "waiting"}
