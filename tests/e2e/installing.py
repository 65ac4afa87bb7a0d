"""An ordinary user who has no toolkit, and the wheels that scripts/test-slow builds."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from sandbox import Result, Sandbox, Word, run
from tools import ROOT, installed, missing

NOBODY = 65534
# How this machine reaches the package registries.
NETWORK = re.compile(r"(?i).*_proxy|.*_ca_bundle|ssl_cert_.*|pip_(cert|index_url)|uv_.*index.*")


def built(folder: str, pattern: str) -> Path:
    return next((ROOT / "build" / folder).glob(pattern), None) or missing(f"{folder}/{pattern}")


def files_in(folder: Path) -> set[Path]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path for path in found if "__pycache__" not in path.parts}


class User(Sandbox):
    """Root runs its commands as nobody. /usr/local and /opt are empty, and pip has no index."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, root)
        for name in ("NVCC_SHIM_NVCC", "NVCC_SHIM_STATE_DIR"):
            del self.env[name]
        wheels = shutil.copytree(installed("wheelhouse-linux"), root / "wheels")
        self.env |= {"PIP_FIND_LINKS": str(wheels), "PIP_NO_INDEX": "1"}
        shutil.copytree(ROOT / "examples", self.dir / "examples", ignore=lambda *_: ["squares"])
        self.timeout = 1200
        self.hide([])

    def hide(self, mounts: Iterable[str]) -> None:
        """Each is a shell command that changes what the user's commands see."""
        self.prefix = []
        is_root = os.geteuid() == 0
        self.hide_system_toolkits(*mounts, namespaces="-m" if is_root else "-rm")
        if is_root:
            self.prefix += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]

    def go_online(self) -> None:
        del self.env["PIP_NO_INDEX"]
        self.env |= {name: value for name, value in os.environ.items() if NETWORK.fullmatch(name)}

    def run(self, *command: Word, stdin: bytes | None = None, **env: object) -> Result:
        if os.geteuid() == 0:
            for path in (self.root, *self.root.rglob("*")):
                os.lchown(path, NOBODY, NOBODY)
        return super().run(*command, stdin=stdin, **env)

    def receive(self, file: Path) -> Path:
        return Path(shutil.copy(file, self.root))

    def clone(self, folder: Path) -> Path:
        """The checkout's last commit."""
        run(["git", "clone", "--quiet", "--no-hardlinks", ROOT, folder]).ok()
        return folder

    def make_venv(self) -> Path:
        self.run("python3", "-m", "venv", self.root / "my venv").ok()
        return self.root / "my venv"

    def assert_builds_example(self, program: Word) -> None:
        make = ("make", "-B", "-C", "examples/old-project")
        self.run(*make).fails("nvcc")
        assert self.run(program, "run", "--", *make).ok().codes == ["NVS2001", "NVS5015"]
        self.run("examples/old-project/squares").ok()
