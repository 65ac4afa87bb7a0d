"""Generated calls and environments on default settings: what bare nvcc completes is unchanged.

The steps are those of --dryrun, and one call in 25 is also made for real. A dry run passes much
that a real call fails on, so where the steps differ, bare nvcc must fail for real.
"""

import collections
import os
import random
import shutil

import pytest

from sandbox import PROGRAM, differential_cases, gencode
from tools import gcc, real_nvcc

CASES = differential_cases(50)
COMPILES = [
    "-c",
    "-c -o out.o",
    "-c -o o,ut.o",
    "-dc",
    "-E -o out.ii",
    "-M",
    "-ptx",
    "-cubin",
    "-fatbin",
    "-lib",
]
LINKS = [
    "",
    "-o app",
    "-o a,pp",
    "-shared -o lib.so",
    "-dlink",
    "-rdc=true",
    "-cudart shared",
    "-cudart none",
]
# Words are split at "|" if there is one, and otherwise at spaces.
FLAGS = [
    *("-O0", "-O2", "-O3", "-g", "-G", "-lineinfo", "-w", "-MD", "-std=c++14", "-std=c++17"),
    *(
        "-DA=1",
        "-DB=a,b",
        "-U BAR",
        "-Iinc",
        "-I|my inc",
        "-Iinc,sys",
        "-isystem sys",
        "-optf flags",
    ),
    *("-include inc/h.h", "--use_fast_math", "-Werror all-warnings", "-Xptxas -O1", "-t2"),
    *("-Xcompiler -fPIC", "-Xcompiler=-O1,-Wall", "-Xcompiler|-fPIC -g", "-Xcompiler @host"),
    *("-Xcompiler=-fsanitize=address", "-Xcompiler=-fopenmp,-pthread", "-Xcompiler=--coverage"),
    *(
        "-Xcompiler=-Wl\\,-z\\,now",
        "-Xcompiler=-Wl,-z,now",
        "-isystem /usr/include",
        "-Os",
        "-fPIC",
    ),
    "-forward-unknown-to-host-compiler -fPIC -march=x86-64 -Wl,-z,now",
    *("-ccbin g++-12", "-ccbin /usr/bin", "-ccbin ./wrapper", "-ccbin=clang++"),
    *("-ccbin clang++ -Xcompiler=-flto=thin", "-allow-unsupported-compiler"),
    *(
        "--keep --keep-dir sys",
        "--keep-dir a,b",
        "-odir|my inc",
        "-objtemp",
        "-Werror=reorder",
        "-Wconversion",
    ),
]
LINK_WORDS = [
    *("-lmock", "-lreal", "-l mock,real", "-lm", "libmock.a", "libreal.so", "extra.o", "-Lsys"),
    *("-Xlinker -z,now", "-Xlinker --as-needed", "-Xlinker=-rpath,$ORIGIN/../lib64", "-Wl,-z,now"),
    *("-Xlinker --whole-archive,libreal.a,--no-whole-archive", "-Xlinker -dn,-lmock,-dy"),
    *("-Xnvlink -w", "-Xcompiler=-static-libstdc++", "libreal.so.1", "a,b.o"),
]
SOURCES = ["k.cu"] * 6 + ["main.cpp"] * 3 + ["-x cu main.cpp", "a,b.cu", "a,b.cpp", "it's/k.cu"]
TARGETS = [35, 50, 52, 61, 70, 72, 75, 80, 86, 87, 89, 90]


def variables_for(box):
    other = real_nvcc("12.0").parents[1] / "targets/x86_64-linux/include"
    return {
        "CPATH": ["inc", ":sys", str(other), f"inc:{other}"],
        "CPLUS_INCLUDE_PATH": ["sys", "/usr/include"],
        "LIBRARY_PATH": ["."],
        "LD_LIBRARY_PATH": ["", "sys"],
        "INCLUDES": ["-DFOO=1 -U BAR", '-I"my inc"', "/usr/include", ""],
        "SYSTEM_INCLUDES": ["-isystem sys"],
        "LIBRARIES": ["-lm", "libreal.a", "foo"],
        "PTXAS_FLAGS": ["-O1"],
        "NVCC_CCBIN": ["g++-12", str(gcc(14)), ""],
        "NVCC_PREPEND_FLAGS": ["-DP=1", "-ccbin /usr/bin/g++", '-I "my inc"'],
        "NVCC_APPEND_FLAGS": ["-lineinfo", "-Xcompiler -fPIC", "-lm"],
        "CXX": [str(gcc(16)), "absent"],
        "CUDAHOSTCXX": [str(gcc(14))],
        "CUDA_HOME": [str(real_nvcc("12.0").parents[1]), "/absent"],
        "MAKEFLAGS": ["-j4 --jobserver-auth=-2,-2", "-j2 --jobserver-auth=3,4"],
        "HOME": [None, "/absent"],
        "TMPDIR": [None, str(box.dir / "sys")],
        "LC_ALL": ["C", "xx_XX"],
    }


def prepare(box):
    for name in ("k.cu", "a,b.cu", "it's/k.cu"):
        box.write(name, PROGRAM)
    for name in ("inc/h.h", "my inc/h.h", "sys/s.h", "a,b/h.h"):
        box.write(name, "")
    box.write("flags", '"-DTEXT=a b"\r\n-O1')
    box.write("host", "-fno-common")
    box.script("wrapper", 'exec g++ -D_GLIBCXX_USE_CXX11_ABI=0 "$@"')
    for name in ("mock", "real", "extra"):
        box.write(f"{name}.cpp", f"int {name}() {{ return 0; }}\n")
    for name in ("main.cpp", "a,b.cpp"):
        box.write(name, "int main() {}\n")
    script = "g++ -fPIC -c *.cpp; for n in mock real; do ar rc lib$n.a $n.o;"
    box.run("sh", "-ec", script + " g++ -shared $n.o -o lib$n.so; done").ok()
    shutil.copy(box.dir / "libreal.so", box.dir / "libreal.so.1")
    shutil.copy(box.dir / "mock.o", box.dir / "a,b.o")
    # A stand-in for nvidia-smi: CI has no GPU.
    box.script("gpu/nvidia-smi", "echo '8.9, 580.1, NVIDIA L4'")
    shutil.copytree(box.dir, box.root / "pristine")


def random_targets(dice):
    low, high = sorted(dice.sample(TARGETS, 2))
    return dice.choice(
        [
            *(
                [],
                [f"-arch=sm_{high}"],
                [f"-arch=compute_{low}"],
                gencode(low, high),
                gencode(high),
            ),
            [f"-gencode=arch=compute_{low},code=[sm_{high},compute_{low}]"],
            [f"-arch=compute_{high}", f"-code=sm_{high}"],
        ]
    )


def random_call(dice, variables):
    groups = dice.sample(FLAGS, dice.randint(0, 4))
    if dice.random() < 0.5:
        groups += [
            dice.choice(COMPILES),
            dice.choice(SOURCES),
        ]
    else:
        groups += [dice.choice(LINKS), dice.choice(SOURCES + ["main.o"] * 12), "-L."]
        groups += dice.sample(LINK_WORDS, dice.randint(0, 6))
    dice.shuffle(groups)
    words = [word for group in groups for word in group.split("|" if "|" in group else None)]
    names = dice.sample(list(variables), dice.randint(0, 3))
    return words + random_targets(dice), {name: dice.choice(variables[name]) for name in names}


def has_same_steps(box, words, shim, bare):
    # With -t, the order of the steps varies from run to run.
    arrange = sorted if "-t2" in words else list
    return (shim.status, shim.ours, arrange(box.steps(shim))) == (0, [], arrange(box.steps(bare)))


def for_real(box, nvcc, words, env):
    result = nvcc("-v", *words, **env)
    shutil.rmtree(box.dir)
    shutil.copytree(box.root / "pristine", box.dir)
    return result


@pytest.mark.slow
@pytest.mark.parametrize("release", ["12.4", "12.9", "13.5"])
def test_call_that_bare_nvcc_completes_has_the_same_steps(box, release):
    prepare(box)
    del box.env["NVCC_SHIM_GPUS"]
    path, variables = box.use_from_path(release).env["PATH"], variables_for(box)
    dice = random.Random(release + os.environ.get("DIFFERENTIAL_SEED", ""))
    counts: collections.Counter[str] = collections.Counter()
    differing = []
    while counts["same"] < CASES:
        words, env = random_call(dice, variables)
        env["PATH"] = dice.choice([path, f"{path}:{box.dir}/gpu"])
        bare = box.bare("--dryrun", *words, **env)
        if bare.status != 0:
            counts["rejected by the dry run"] += 1
            continue
        shim = box.shim("--dryrun", *words, **env)
        is_same = has_same_steps(box, words, shim, bare)
        if not is_same or counts["same"] % 25 == 0:
            bare = for_real(box, box.bare, words, env)
            if bare.status != 0:
                counts["rejected for real"] += 1
                continue
            shim = for_real(box, box.shim, words, env)
            counts["made for real"] += 1
            is_same &= has_same_steps(box, words, shim, bare)
        counts["same" if is_same else "different"] += 1
        differing += [] if is_same else [(words, env, shim.ours)]
        assert len(differing) < 20, "\n".join(map(str, differing))
    print(release, dict(counts))
    assert not differing, "\n".join(map(str, differing))
