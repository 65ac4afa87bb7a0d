"""Linker flags that a repair moves keep their order and meaning. g++ says what that is."""

import random
import shlex

import pytest

from sandbox import differential_cases, run

NAMES = ["mock", "real"]


@pytest.fixture
def libraries(box):
    """Each defines which(), as an archive and as a shared library, and has an unused part."""
    for name in NAMES:
        for kind in ("static", "shared"):
            box.write(f"{name}-{kind}.c", f'const char* which(void) {{ return "{name} {kind}"; }}')
        forced = f'__attribute__((constructor)) static void f(void) {{ puts("all of {name}"); }}'
        box.write(f"{name}-unused.c", f"#include <stdio.h>\n{forced}")
    box.write(
        "main.c", "#include <stdio.h>\nconst char* which(void);\nint main() { puts(which()); }"
    )
    script = "gcc -fPIC -c *.c; for n in mock real; do ar rc lib$n.a $n-static.o $n-unused.o;"
    box.run("sh", "-ec", script + " gcc -shared $n-shared.o -o lib$n.so; done").ok()
    return box


def behaviour(box, link):
    link.ok()
    dynamic = box.run("readelf", "-d", "a.out").out.splitlines()
    wanted = ("PATH", "BIND_NOW", *NAMES)
    facts = [line.split(")", 1)[1] for line in dynamic if any(word in line for word in wanted)]
    return box.run("./a.out", LD_LIBRARY_PATH=".").ok().out, facts


@pytest.mark.parametrize(
    "words",
    [
        "-lmock -Wl,-z,now -lreal",
        "-lmock -Wl,-z,now libreal.a",
        "-Wl,-dn -lmock -Wl,-dy -lreal",
        "-Xcompiler=-Wl,--whole-archive libmock.a -Xcompiler=-Wl,--no-whole-archive libreal.a",
        "-lmock -Xcompiler=-Wl,-rpath,$ORIGIN/../lib64",
        "-lmock -Wl,-rpath,$ORIGIN/../lib64",
    ],
)
def test_link_is_the_one_that_gcc_makes(libraries, words):
    box, command = libraries, ["main.o", "-L.", *words.split()]
    box.bare(*command).fails()
    for_gcc = [word.removeprefix("-Xcompiler=") for word in command]
    assert behaviour(box, box.shim(*command)) == behaviour(box, box.run("g++", *for_gcc))


def linker_words(command):
    """What gcc would give the linker, from the first of our inputs on."""
    listing = run(["g++", "-###", *command]).err.splitlines()
    words = shlex.split(next(line for line in listing if "collect2" in line))
    return [word for word in words if "user" in word or word in ("-dn", "-dy", "--whole-archive")]


@pytest.mark.slow
def test_generated_orders_reach_the_linker_as_written(box):
    flags = ["-Wl,-dn", "-Wl,-dy", "-Wl,--whole-archive", "-Wl,-rpath,$ORIGIN/user"]
    inputs = [box.write(name, "") for name in ("user.o", "libuser.a", "libuser.so", "user.so.1")]
    others = ["-luser1", "-luser2", *map(str, inputs)]
    dice = random.Random(1)
    for _ in range(differential_cases(40)):
        words = dice.choices(flags, k=dice.randint(1, 3)) + dice.sample(others, dice.randint(1, 5))
        dice.shuffle(words)
        spelled = [dice.choice(["", "-Xcompiler="]) * (word in flags) + word for word in words]
        host = box.steps(box.shim("--dryrun", *spelled).ok())[-1]
        # Through a shell, as nvcc runs it.
        command = box.run("sh", "-c", "printf '%s\\n' " + host[3:]).ok().out.splitlines()[1:]
        command = [word for word in command if not word.endswith(("_dlink.o", "empty.a"))]
        assert linker_words(command) == linker_words(words), spelled
