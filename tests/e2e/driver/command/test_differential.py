"""Our reading of a command line against nvcc's own.

A removed target in NVCC_PREPEND_FLAGS makes the shim rewrite the whole command from what it read.
Real `nvcc --dryrun` must then list the same steps as for the original command without that target.
"""

import random
import re

import pytest

from sandbox import differential_cases, gencode

CASES = differential_cases(100)
VALUES = [
    "a",
    "a=1",
    "a,b",
    "a\\,b",
    '"a,b"',
    "a b",
    "-arch=sm_35",
    "-c",
    "é",
    "a=[1]",
    "a#b",
    "%a",
]
OPTIONS = {
    ("-D", "--define-macro"): VALUES,
    ("-U", "--undefine-macro"): VALUES,
    ("-I", "--include-path"): VALUES,
    ("-isystem", "--system-include"): VALUES,
    ("-Xcompiler", "--compiler-options"): VALUES,
    ("-Xptxas", "--ptxas-options"): VALUES,
    ("-Xcudafe", "--cudafe-options"): VALUES,
    ("-l", "--library"): ["m", "dir", "m,z"],
    ("-L", "--library-path"): VALUES,
    ("-o", "--output-file"): ["out", "-gencode", "a b"],
    ("-O", "--optimize"): ["0", "3"],
    ("-std", "--std"): ["c++14", "c++17"],
    ("-rdc", "--relocatable-device-code"): ["true", "false"],
    ("-maxrregcount", "--maxrregcount"): ["32"],
    ("-gencode", "--generate-code"): ["arch=compute_86,code=[sm_86,compute_86]"],
    ("-c", "--compile"): [],
    ("-G", "--device-debug"): [],
    ("-lineinfo", "--generate-line-info"): [],
    ("-w", "--disable-warnings"): [],
}


def random_option(dice):
    names, values = dice.choice(list(OPTIONS.items()))
    name = dice.choice(names)
    if not values:
        return [name]
    value = dice.choice(values)
    spellings = [[name, value], [f"{name}={value}"]]
    return dice.choice(
        spellings + [[name + value]] * (name in ("-D", "-I", "-l", "-L", "-O", "-U"))
    )


def in_a_file(dice, word):
    """Any quoting at all: what it means is for nvcc to say."""
    escaped = re.sub(r'([\\" ])', r"\\\1", word)
    return dice.choice([escaped, escaped, f'"{escaped}"', f'"{word}"', f'{escaped}""', word])


def random_call(box, dice):
    argv = ["--dryrun", "k.cu", *gencode(80)]
    variables: dict[str, list[str]] = {"PREPEND": [], "APPEND": []}
    for index in range(dice.randint(1, 6)):
        words = random_option(dice)
        place = dice.choice(["argv", "argv", "file", "PREPEND", "APPEND"])
        if place == "file":
            separator = dice.choice([" ", "\n", "\r\n", "\t"])
            box.write(f"f{index}", separator.join(in_a_file(dice, word) for word in words))
            box.write(f"outer{index}", f"--options-file=f{index}\n")
            words, place = ["-optf", dice.choice(["f", "outer"]) + str(index)], "argv"
        (argv if place == "argv" else variables[place]).extend(words)
    return argv, {f"NVCC_{name}_FLAGS": " ".join(words) for name, words in variables.items()}


def steps(result):
    lines = [line for line in result.err.splitlines() if line not in result.ours]
    lines = [line for line in lines if not line.startswith("#$ NVCC_")]
    return re.sub(r"tmpxft_[0-9a-f]+", "", "\n".join(lines)).split(" ")


@pytest.mark.slow
@pytest.mark.parametrize("release", ["12.4", "12.9", "13.2", "13.5"])
def test_rewritten_command_means_the_same(box, release):
    box.use(release).env["NVCC_SHIM_DISABLE"] = "flags,commas,paths"
    dice = random.Random(release)
    accepted = 0
    for _ in range(CASES):
        argv, env = random_call(box, dice)
        bare = box.bare(*argv, **env)
        env["NVCC_PREPEND_FLAGS"] = gencode(35)[0] + " " + env["NVCC_PREPEND_FLAGS"]
        shim = box.shim(*argv, **env)
        case = (argv, env, [path.read_text() for path in box.dir.glob("f?")])
        if "Unsupported gpu architecture 'sm_35'" in bare.err:
            # -ldir swallowed an option, whose value became a target. We must have seen that too.
            assert shim.status == 0, case
            continue
        assert (shim.status == 0) == (bare.status == 0), (case, bare.err[-300:], shim.err[-300:])
        if bare.status == 0:
            assert steps(shim) == steps(bare), case
            accepted += 1
    assert accepted > CASES / 2
