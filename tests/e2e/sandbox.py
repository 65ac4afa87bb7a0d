"""A folder and a clean environment in which a test runs bare nvcc and the shim."""

import functools
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from tools import CLI, SHIM, installed, real_nvcc

Word = str | bytes | Path

# With an external function, nvcc names nothing after its process ID.
KERNEL = "__global__ void fill(int* p) { *p = 1; }\nvoid launch(int* p) { fill<<<1, 1>>>(p); }\n"
PROGRAM = KERNEL + "int main() { return 0; }\n"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def text(self) -> str:
        return self.out + self.err

    @functools.cached_property
    def ours(self) -> list[str]:
        return [line for line in self.text.splitlines() if line.startswith("nvcc-shim : ")]

    @property
    def codes(self) -> list[str]:
        return [line.split()[3].rstrip(":") for line in self.ours]

    def ok(self) -> "Result":
        assert self.status == 0, self.text
        return self

    def fails(self, symptom: str = "") -> "Result":
        assert self.status != 0, self.text
        assert symptom in self.text
        return self

    def ends_with(self, code: str, *words: str) -> "Result":
        closing = self.fails().err.splitlines()[-1]
        assert re.match(f"nvcc-shim : (error|note) {code}: ", closing), self.text
        for word in words:
            assert word in closing
        return self


def run(command: list[Word], encoding: str = "utf-8", **options: Any) -> Result:
    options.setdefault("timeout", 300)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(command, capture_output=True, check=False, **options)
    out, err = (data.decode(encoding, "surrogateescape") for data in (done.stdout, done.stderr))
    return Result(done.returncode, out, err)


def differential_cases(usual: int) -> int:
    """How many calls to generate. The full run is DIFFERENTIAL_CASES=5000."""
    return int(os.environ.get("DIFFERENTIAL_CASES", usual))


def gencode(*numbers: int | str) -> list[str]:
    return [f"-gencode=arch=compute_{number},code=sm_{number}" for number in numbers]


class Sandbox:
    def __init__(self, root: Path, state: Path) -> None:
        self.root = root
        self.dir = root / "work"
        self.temp = root / "tmp"
        self.home = root / "home"
        for folder in (self.dir, self.temp, self.home):
            folder.mkdir()
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.home),
            "TMPDIR": str(self.temp),
            "LC_ALL": "C.UTF-8",
            "NVCC_SHIM_GPUS": "none",
            "NVCC_SHIM_STATE_DIR": str(state),
        }
        self.prefix: list[str] = []
        self.timeout = 300
        self.write("k.cu", KERNEL)
        self.use("13.2")

    def use_from_path(self, release: str) -> "Sandbox":
        """With no setting that names it."""
        self.nvcc = real_nvcc(release)
        self.env.pop("NVCC_SHIM_NVCC", None)
        self.env["PATH"] = f"{self.nvcc.parent}:/usr/bin:/bin"
        return self

    def under_run(self, *command: Word, **env: Any) -> Result:
        return self.cli("run", "--", *command, **env)

    def use(self, release: str) -> "Sandbox":
        self.nvcc = real_nvcc(release)
        self.env["NVCC_SHIM_NVCC"] = str(self.nvcc)
        return self

    def write(self, name: str | Path, content: str | bytes) -> Path:
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def script(self, name: str | Path, body: str) -> Path:
        path = self.write(name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return path

    def first_on_path(self, compiler: Path) -> None:
        """Makes a g++, and the gcc beside it, the ones that nvcc and CMake find."""
        folder = self.root / "compiler"
        folder.mkdir()
        for name, tool in {"g++": "g++", "c++": "g++", "gcc": "gcc", "cc": "gcc"}.items():
            (folder / name).symlink_to(compiler.with_name(compiler.name.replace("g++", tool)))
        self.env["PATH"] = f"{folder}:{self.env['PATH']}"

    def stand_in(self, body: str) -> None:
        """Puts a script in nvcc's place for calls on k.cu, to behave in ways nvcc rarely does."""
        script = f'case " $* " in *" k.cu "*) ;; *) exec {self.nvcc} "$@" ;; esac\n{body}'
        self.env["NVCC_SHIM_NVCC"] = str(self.script(self.root / "stand-in/nvcc", script))

    def environment(self, changes: dict[str, Any]) -> dict[str, str]:
        """None unsets a variable."""
        merged = self.env | changes
        return {name: str(value) for name, value in merged.items() if value is not None}

    def run(self, *command: Word, stdin: bytes | None = None, **env: Any) -> Result:
        options = {"timeout": self.timeout} | ({} if stdin is None else {"input": stdin})
        return run(
            [*self.prefix, *command], "utf-8", cwd=self.dir, env=self.environment(env), **options
        )

    def mount(self, commands: str, namespaces: str = "-rm") -> None:
        """Runs every later command in a mount namespace that those shell commands prepare."""
        prefix = ["unshare", namespaces, "sh", "-c", f'{commands} && exec "$0" "$@"']
        if self.run(*prefix, "true").status != 0:
            pytest.skip("needs a mount namespace")
        self.prefix = prefix

    def install_library_wheel(self) -> Path:
        """Activates an environment that has NVIDIA's nvJPEG for CUDA 13, and gives its folder."""
        packages = self.root / "venv/lib/python3.12/site-packages"
        packages.parent.mkdir(parents=True)
        packages.symlink_to(installed("nvjpeg-wheel"))
        self.env["VIRTUAL_ENV"] = str(self.root / "venv")
        return installed("nvjpeg-wheel/nvidia/cu13")

    def hide_system_toolkits(self, *then: str, namespaces: str = "-rm") -> None:
        """`then` are more shell commands that prepare the namespace."""
        if shutil.which("nvcc", path="/usr/bin"):
            pytest.skip("cannot hide the toolkit in /usr")
        hiding = ("mount -t tmpfs none /usr/local", "mount -t tmpfs none /opt")
        self.mount(" && ".join([*hiding, *then]), namespaces)

    def start(self, *command: Word, **options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, cwd=self.dir, env=self.env, **options)

    def bare(self, *arguments: Word, **env: Any) -> Result:
        return self.run(self.nvcc, *arguments, **env)

    def shim(self, *arguments: Word, **env: Any) -> Result:
        return self.run(SHIM, *arguments, **env)

    def cli(self, *arguments: Word, **env: Any) -> Result:
        return self.run(CLI, *arguments, **env)

    def plan(self, *arguments: Word, **env: Any) -> Result:
        return self.cli("plan", "--", *arguments, **env)

    def planned(self, *arguments: Word, **env: Any) -> list[str]:
        """The program and the arguments that the shim would run."""
        lines = self.plan(*arguments, **env).ok().out.splitlines()
        return shlex.split(next(line for line in lines if line.startswith("run ")))[1:]

    def steps(self, result: Result) -> list[str]:
        """What --dryrun or -v lists, without the names of temp files."""
        lines = [line for line in result.err.splitlines() if line.startswith("#$ ")]
        return [
            re.sub(r"(nvcc-shim-tmp-\w+/)?tmpxft_\w+|\w+_std(out|err)", "", line) for line in lines
        ]

    def assert_same_steps(self, *arguments: Word, **env: Any) -> None:
        """Both really build, and in the same way."""
        bare, shim = (nvcc("-v", *arguments, **env).ok() for nvcc in (self.bare, self.shim))
        assert self.steps(shim) == self.steps(bare) != []
        assert shim.ours == []

    def start_log(self) -> None:
        """Logs the shim's calls, with no state that earlier tests left."""
        self.env["NVCC_SHIM_LOG"] = str(self.root / "log")
        self.env["NVCC_SHIM_STATE_DIR"] = str(self.root / "state")

    def attempts(self) -> int:
        """How often the shim has run nvcc since start_log."""
        return (self.root / "log").read_text().count("] run ")

    def embedded(self, name: str) -> set[str]:
        """The targets in a file, as cuobjdump lists them."""
        listing = self.run(installed("cuda-12.9/bin/cuobjdump"), "-lelf", "-lptx", name).out
        found = re.findall(r"sm_(\w+)\.(cubin|ptx)", listing)
        return {("sm_" if kind == "cubin" else "compute_") + number for number, kind in found}


def powershell(box: Sandbox, script: str, **env: Any) -> Result:
    """PowerShell 7 for Linux."""
    return box.run(installed("powershell/bin/pwsh"), "-NoProfile", "-Command", script, **env)
