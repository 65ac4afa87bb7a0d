"""Random target lists, spellings and GPU sets, judged by what real nvcc says it would embed."""

import random
import re

import pytest

CASES = 120
# Everything that once existed and that the release is not too old for.
OLD = [20, 30, 35, 37, 50, 52, 60, 61, 70, 72, 75, 80, 86, 87, 89, 90]
POOLS = {"12.4": OLD, "12.9": [*OLD, 100, 103, 120, 121], "13.2": [*OLD, 100, 103, 110, 120, 121]}
POOLS["13.5"] = sorted([*POOLS["13.2"], 107])
LOWEST_SUPPORTED = {"12.4": 50, "12.9": 50, "13.2": 75, "13.5": 75}
LOWEST_GOOD = {"12.4": 50, "12.9": 75, "13.2": 75, "13.5": 75}


def runs_on(codes, gpu):
    def as_cubin(number):
        return number == gpu if number in (72, 87) else number // 10 == gpu // 10

    return any(n <= gpu and (kind == "compute" or as_cubin(n)) for kind, n in codes)


def random_request(dice, pool):
    """Gives the words, and the codes that they ask for."""
    words, requested = [], set()
    for index in range(dice.randint(1, 4)):
        arch = dice.choice(pool)
        choices = [("sm", arch), ("compute", arch), ("sm", dice.choice(pool[pool.index(arch) :]))]
        codes = dice.sample(choices, dice.randint(1, 3))
        names = ",".join(f"{kind}_{number}" for kind, number in codes)
        style = dice.randrange(4) if index == 0 else 3
        if style == 0:
            codes = choices[:2]
            options = [("-arch", "--gpu-architecture", f"sm_{arch}")]
        elif style == 1:
            options = [("-arch", "--gpu-architecture", f"compute_{arch}")]
            options.append(("-code", "--gpu-code", names))
        else:
            keywords = [f"arch=compute_{arch}", dice.choice([f"code=[{names}]", f'code="{names}"'])]
            dice.shuffle(keywords)
            options = [("-gencode", "--generate-code", ",".join(keywords))]
        for *spellings, value in options:
            name = dice.choice(spellings)
            words += dice.choice([[name, value], [f"{name}={value}"]])
        requested |= set(codes)
    return words, requested


def embedded_by(dry_run):
    images = re.findall(r"kind=(elf|ptx),sm=(\d+)", dry_run)
    return {("sm" if kind == "elf" else "compute", int(number)) for kind, number in images}


@pytest.mark.slow
@pytest.mark.parametrize("release", POOLS)
def test_target_rules_hold(box, release):
    box.use(release)
    pool = POOLS[release]
    dice = random.Random(release)
    for _ in range(CASES):
        words, requested = random_request(dice, pool)
        gpus = dice.sample(pool, dice.randint(0, 2))
        box.env["NVCC_SHIM_GPUS"] = ",".join(map(str, gpus)) or "none"
        box.env["NVCC_SHIM_DEPRECATED"] = dice.choice(["auto", "drop", "keep"])
        command = ["--dryrun", "-c", "k.cu", *words]
        case = (command, box.env["NVCC_SHIM_GPUS"], box.env["NVCC_SHIM_DEPRECATED"])

        if any(gpu < LOWEST_SUPPORTED[release] and runs_on(requested, gpu) for gpu in gpus):
            box.plan(*command).ends_with("NVS2002")
            continue
        repaired = box.planned(*command)[1:]
        assert box.planned(*repaired)[1:] == repaired, case
        built = embedded_by(box.bare(*repaired).ok().err)
        for gpu in [*gpus, *pool[pool.index(LOWEST_GOOD[release]) :], 990]:
            assert runs_on(built, gpu) or not runs_on(requested, gpu), (gpu, built, case)
