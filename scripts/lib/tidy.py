"""Runs clang-tidy on the named .cpp files, a unity group at a time.

Most of a file's time goes into library headers, which a group reads once. The group's files are
joined and not included, because the analyzer and some checks look only at the main file. A group
that has passed is skipped until it, a header of ours that it includes, or a setting changes.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
JOINED = ROOT / "build/lint"
CONFIGS = [path for path in ROOT.rglob(".clang-tidy") if not path.is_relative_to(JOINED)]


@functools.cache
def system_flags(compiler: str, *sysroot: str) -> list[str]:
    """Gives Clang the target and the libraries' headers of that GCC."""
    probe = [compiler, *sysroot, "-xc++", "-E", "-v", os.devnull]
    text = subprocess.run(probe, capture_output=True, text=True, check=True).stderr
    folders = text.split("<...> search starts here:")[1].split("End of search list")[0].split("\n ")
    kept = [name.strip() for name in folders if not re.search(r"^$|\d/include(-fixed)?$", name)]
    target = ["--target=x86_64-w64-mingw32"] if "mingw" in compiler else []
    return [*target, "-nostdlibinc", *(f"-isystem{name}" for name in kept)]


def groups_of(preset: str) -> list[tuple[list[Path], list[str]]]:
    """The sources and the flags of each compile. Clang cannot read GCC's precompiled headers."""
    groups = []
    for entry in json.loads((ROOT / "build" / preset / "compile_commands.json").read_text()):
        compiler, *words = shlex.split(re.sub(r" (-Winvalid-pch|-o) .*", "", entry["command"]))
        file = Path(entry["file"])
        members = re.findall(r'#include "(.*)"', file.read_text()) if "Unity" in file.parts else []
        flags = words + system_flags(compiler, *(word for word in words if "--sysroot" in word))
        groups.append(([Path(name) for name in members] or [file], flags))
    return groups


@functools.cache
def with_headers(file: Path) -> frozenset[Path]:
    names = re.findall(r'#include "(.*)"', file.read_text())
    headers = [folder / name for name in names for folder in (file.parent, ROOT)]
    return frozenset([file]).union(*(with_headers(one) for one in headers if one.exists()))


def tidy(sources: list[Path], flags: list[str]) -> bool:
    inputs = sorted({*CONFIGS, *(file for source in sources for file in with_headers(source))})
    key = repr([flags, sources, [file.read_text() for file in inputs]])
    passed = JOINED / hashlib.sha256(key.encode()).hexdigest()
    if passed.exists():
        return True
    joined = JOINED / sources[0].relative_to(ROOT)
    joined.parent.mkdir(parents=True, exist_ok=True)
    texts = [source.read_text() for source in sources]
    # A macro between two files resets the check for repeated includes.
    joined.write_text("#undef NEXT_FILE\n".join(texts))
    places = [
        f"{source}:{line}:"
        for source, text in zip(sources, texts, strict=True)
        for line in range(1, text.count("\n") + 2)
    ]
    command = ["clang-tidy-22", "--quiet", str(joined), "--", f"-iquote{sources[0].parent}", *flags]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        passed.touch()
    else:
        print(
            re.sub(
                re.escape(str(joined)) + r":(\d+):", lambda at: places[int(at[1]) - 1], done.stdout
            )
        )
    return done.returncode == 0


def main() -> None:
    for config in CONFIGS:
        (JOINED / config.parent.relative_to(ROOT)).mkdir(parents=True, exist_ok=True)
        shutil.copy(config, JOINED / config.relative_to(ROOT))
    waiting = {ROOT / name for name in sys.argv[1:]}
    groups = groups_of("unit") + groups_of("windows")
    jobs = []
    # A file that no preset builds gets the flags of the first compile.
    groups += [([file], groups[0][1]) for file in sorted(waiting)]
    for sources, flags in groups:
        if chosen := [source for source in sources if source in waiting]:
            waiting -= set(chosen)
            jobs.append((chosen, flags))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        sys.exit(not all(list(pool.map(lambda job: tidy(*job), jobs))))


main()
