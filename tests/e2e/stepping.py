"""Comparing a compile that the `steps` repair runs with bare nvcc's."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sandbox import Sandbox, Word
from tools import SHIM


@dataclass
class Outcome:
    status: int
    out: str
    err: str
    files: dict[str, bytes]


def with_fixed_names(data: bytes) -> bytes:
    """nvcc names its temp files after its process, and ptxas -v says how long it took."""
    data = re.sub(rb"tmpxft_[0-9a-f]{8}_", b"tmpxft_00000000_", data)
    return re.sub(rb"Compile time = [\d.]+", b"", data)


class Steps:
    """Outputs belong in out/, which each compile finds empty."""

    def __init__(self, box: Sandbox, threads: str = "4") -> None:
        self.box = box
        box.start_log()
        box.env["NVCC_SHIM_THREADS"] = threads
        self.log_file = Path(box.env["NVCC_SHIM_LOG"])
        self.log = ""

    def outcome(self, nvcc: Path, *arguments: Word, **env: Any) -> Outcome:
        folder = self.box.dir / "out"
        folder.mkdir(exist_ok=True)
        for file in folder.iterdir():
            file.unlink()
        self.log_file.write_text("")
        result = self.box.run(nvcc, "-c", "-o", "out/k.o", *arguments, **env)
        self.log = self.log_file.read_text(errors="replace")
        lines = [line for line in result.err.splitlines(True) if not line.startswith("nvcc-shim :")]
        err = with_fixed_names("".join(lines).encode(errors="replace")).decode()
        files = {file.name: with_fixed_names(file.read_bytes()) for file in folder.iterdir()}
        return Outcome(result.status, result.out, re.sub(r"nvcc-shim-tmp-\w+/", "", err), files)

    def bare(self, *arguments: Word, **env: Any) -> Outcome:
        return self.outcome(self.box.nvcc, *arguments, **env)

    def shim(self, *arguments: Word, **env: Any) -> Outcome:
        return self.outcome(SHIM, *arguments, **env)

    def same(self, *arguments: Word, **env: Any) -> Outcome:
        """Both give the same status, messages and files, and the shim ran the steps itself."""
        return self.same_as(self.bare(*arguments, **env), *arguments, **env)

    def same_as(self, bare: Outcome, *arguments: Word, **env: Any) -> Outcome:
        shim = self.shim(*arguments, **env)
        assert "] step " in self.log, self.log
        assert "left to nvcc" not in self.log, self.log
        assert (shim.status, shim.out, shim.err) == (bare.status, bare.out, bare.err)
        names = bare.files.keys() | shim.files.keys()
        differing = [name for name in names if bare.files.get(name) != shim.files.get(name)]
        assert not differing, f"{differing}\n{self.log}"
        return shim

    def that(self, outcome: str) -> list[str]:
        """The steps of the last call that `ran`, `failed`, or were `reused` or `stopped`."""
        return re.findall(rf"\] step (.*) {outcome} in ", self.log)
