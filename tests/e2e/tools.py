"""The executables under test, and the real tools that scripts/test installs."""

import os
import shutil
from pathlib import Path
from typing import NoReturn

import pytest

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nvcc-shim-dev"
BUILD = ROOT / "build" / os.environ.get("SHIM_BUILD", "linux")
SHIM = BUILD / "bin/nvcc"
CLI = BUILD / "bin/nvcc-shim"
CMAKE_FILE = BUILD / "share/nvcc-shim/nvcc-shim.cmake"
PROJECTS = ROOT / "tests/projects"

# NVIDIA's wheels, in pip's layout, for Linux and Windows. The others are conda-forge's.
WHEELS = ["13.0", "13.5"]
TOOLKITS = ["12.0", "12.4", "12.9", "13.2", *WHEELS]


# The shared libstdc++ may be newer than the system's g++; the static one is each compiler's own.
OWN_LIBSTDCXX = "-Xcompiler=-static-libstdc++"


def missing(tool: object) -> NoReturn:
    stop = pytest.skip if os.environ.get("SKIP_MISSING_TOOLS") == "1" else pytest.fail
    stop(f"{tool} is missing; scripts/test installs it, and SKIP_MISSING_TOOLS=1 skips its tests")


def installed(path: str) -> Path:
    """A file in the download cache, or at an absolute path."""
    return CACHE / path if (CACHE / path).exists() else missing(CACHE / path)


def need_program(program: str) -> str:
    return shutil.which(program) or missing(program)


def real_nvcc(release: str) -> Path:
    folder = f"cuda-pip-{release}/nvidia/cu13" if release in WHEELS else f"cuda-{release}"
    return installed(f"{folder}/bin/nvcc")


def gcc(major: int) -> Path:
    """The g++ of that release."""
    return installed(
        "/usr/bin/g++-12" if major == 12 else f"gcc-{major}/bin/x86_64-conda-linux-gnu-g++"
    )


def glibc_2_41() -> list[str]:
    """The flags that put that release's headers in the place of the system's."""
    headers = installed("glibc-2.41/usr/include")
    return ["-isystem", f"{headers}/x86_64-linux-gnu", "-isystem", str(headers)]


def cmake(version: str) -> Path:
    """3.25 is the system's on Debian 12; elsewhere it is whichever that system has."""
    if version == "3.25":
        return installed("/usr/bin/cmake")
    return installed("cmake-3.18/bin/cmake" if version == "3.18" else "build-tools/bin/cmake")
