"""Runs NVIDIA's real nvcc.exe and the shim under Wine, with LLVM's compiler and linker."""

import contextlib
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

import visual_studio
from sandbox import KERNEL, Result, run
from tools import ROOT, WHEELS, installed
from visual_studio import Toolset, VisualStudio, windows_path

BIN = ROOT / "build/windows/bin"
STANDINS = ROOT / "build/windows/standins"
AUTORUN_KEY = r"HKCU\Software\Microsoft\Command Processor"
SDK_LIBRARIES = (
    "advapi32 comdlg32 gdi32 kernel32 ole32 oleaut32 shell32 ucrtbase user32 uuid winspool"
)

# The older one is every other test's, so here it waits for scripts/test-release.
every_nvcc_exe = pytest.mark.parametrize(
    "win", [pytest.param(WHEELS[0], marks=pytest.mark.release), *WHEELS[1:]], indirect=True
)


class Wine:
    """One prefix. Under the C locale its ANSI code page is 1252, which has no Chinese."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.programs = prefix / "drive_c/programs"
        self.env = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(prefix),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
        }

    def quietly(self, *command: str) -> None:
        # Wine's services would hold a pipe open for as long as they run.
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self.env, stdin=nowhere, stdout=nowhere, stderr=nowhere)

    def boot(self) -> None:
        self.quietly("wineserver", "-p")
        self.quietly("wineboot")
        self.quietly("wine", "winecfg", "-v", "win10")
        shutil.copytree(STANDINS, self.programs)
        shutil.copy(installed("windows-tools/ziglang/zig.exe"), self.programs)
        self.add_libraries()

    def add_libraries(self) -> None:
        """Our start-up code, and MinGW's import libraries in the place of the SDK's."""
        sdk = self.programs / "sdk"
        sdk.mkdir()
        for name in SDK_LIBRARIES.split():
            mingw = installed(f"mingw-15/x86_64-w64-mingw32/sysroot/usr/lib/lib{name}.a")
            shutil.copy(mingw, sdk / f"{name.removesuffix('base')}.lib")
        shutil.copy(visual_studio.HERE / "templates/startup.c.in", self.programs / "startup.c")
        # MinGW has its own versions of these, elsewhere.
        exports = "LIBRARY ucrtbase.dll\nEXPORTS cos exp floor log pow sin sqrt\n"
        (self.programs / "math.def").write_text(exports)
        for command in (
            "clang --driver-mode=cl -w /Zl /GS- /c startup.c",
            "lib startup.obj /out:startup.lib",
            "lib /def:math.def /machine:x64 /out:sdk/ucrtmath.lib",
        ):
            run(["wine", "zig.exe", *command.split()], env=self.env, cwd=self.programs).ok()

    @contextlib.contextmanager
    def autorun(self, command: str) -> Iterator[None]:
        self.quietly("wine", "reg", "add", AUTORUN_KEY, "/v", "AutoRun", "/d", command, "/f")
        try:
            yield
        finally:
            self.quietly("wine", "reg", "delete", AUTORUN_KEY, "/v", "AutoRun", "/f")

    def shut_down(self) -> None:
        self.quietly("wineserver", "-k")
        self.quietly("wineserver", "-w")
        shutil.rmtree(self.prefix)


class WindowsBox:
    """A folder on C:, and an environment like that of a plain command prompt."""

    def __init__(self, wine: Wine, name: str, release: str) -> None:
        self.wine = wine
        self.root = wine.prefix / "drive_c" / name
        self.dir = self.root / "work"
        self.temp = self.root / "temp"
        self.program_files = self.root / "Program Files (x86)"
        for folder in (self.dir, self.temp, self.root / "ProgramData"):
            folder.mkdir(parents=True)
        self.toolkit = installed(f"cuda-windows-{release}/nvidia/cu13")
        self.nvcc = self.toolkit / "bin/nvcc.exe"
        self.studios: list[VisualStudio] = []
        self.requests = 0
        self.host_env = wine.env
        self.env: dict[str, Any] = {
            "SystemRoot": r"C:\windows",
            "ComSpec": r"C:\windows\system32\cmd.exe",
            "Path": r"C:\windows\system32",
            "PATHEXT": ".COM;.EXE;.BAT;.CMD",
            "TEMP": self.temp,
            "ProgramData": self.root / "ProgramData",
            "ProgramFiles(x86)": self.program_files,
            "LOCALAPPDATA": self.root / "local",
            "CUDA_PATH": self.toolkit,
        }
        self.write("k.cu", KERNEL)

    def write(self, name: str | Path, text: str) -> Path:
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def studio(
        self, *toolsets: str | Toolset, name: str = "VS Files", **options: Any
    ) -> VisualStudio:
        """Installs one, which vswhere then lists."""
        chosen = [
            Toolset(one) if isinstance(one, str) else one for one in toolsets or ["14.39.33519"]
        ]
        programs = self.wine.programs
        self.studios.append(visual_studio.install(self.root / name, programs, chosen, **options))
        visual_studio.install_vswhere(self.program_files, programs, self.studios)
        return self.studios[-1]

    def prompt(self, studio: VisualStudio, architecture: str, *options: str) -> None:
        """Makes the environment that of a developer prompt."""
        folder = "VC/Auxiliary/Build" if studio.toolsets else "VC"
        script = windows_path(studio.root / folder / "vcvarsall.bat")
        self.write(
            "developer.bat", f'@call "{script}" {architecture} {" ".join(options)} >nul\n@set\n'
        )
        listing = self.run(r"C:\windows\system32\cmd.exe", "/c", "developer.bat").ok().out
        self.env = dict(line.split("=", 1) for line in listing.splitlines())
        (studio.root / "vcvars-runs.txt").unlink()

    def use_code_page_936(self) -> None:
        """As on a Chinese Windows. Wine takes it from the locale."""
        locales = self.wine.prefix / "locales"
        if not locales.exists():
            locales.mkdir()
            run(["localedef", "-i", "zh_CN", "-f", "UTF-8", locales / "zh_CN.UTF-8"]).ok()
        self.host_env = self.wine.env | {"LOCPATH": str(locales), "LC_ALL": "zh_CN.UTF-8"}

    def add_to_path(self, *folders: Path) -> None:
        name = next(name for name in self.env if name.upper() == "PATH")
        self.env[name] = ";".join([*map(windows_path, folders), self.env[name]])

    def short_path(self, path: Path) -> str:
        script = self.write(self.root / "short.bat", "@echo %~s1")
        return self.run("cmd", "/c", script, path).ok().out.strip()

    def files(self, folder: Path | None = None) -> dict[str, bytes]:
        top = folder or self.dir
        found = (path for path in top.rglob("*") if path.is_file())
        return {str(path.relative_to(top)): path.read_bytes() for path in found}

    def share(self, server: str) -> tuple[Path, str]:
        """A network folder, which has no 8.3 name: its place on Linux and its Windows path."""
        folder = self.wine.prefix / "dosdevices/unc" / server / self.root.name
        folder.mkdir(parents=True)
        return folder, rf"\\{server}\{self.root.name}"

    def launcher(self, words: Sequence[str | Path], changes: dict[str, Any]) -> list[Any]:
        def text(value: Any) -> str:
            return windows_path(value) if isinstance(value, Path) else str(value)

        changed = {name.upper() for name in changes}
        env = {
            name: value for name, value in self.env.items() if name.upper() not in changed
        } | changes
        fields = [text(self.dir), subprocess.list2cmdline(map(text, words))]
        fields += [f"{name}={text(value)}" for name, value in env.items() if value is not None]
        self.requests += 1
        request = self.root / f"request-{self.requests}"
        request.write_text("\0".join(fields) + "\0")
        return ["wine", STANDINS / "launch.exe", windows_path(request)]

    def run(self, *words: str | Path, encoding: str = "cp437", **env: Any) -> Result:
        return run(self.launcher(words, env), encoding, env=self.host_env)

    def bare(self, *arguments: str | Path, **env: Any) -> Result:
        return self.run(self.nvcc, *arguments, **env)

    def shim(self, *arguments: str | Path, **env: Any) -> Result:
        return self.run(BIN / "nvcc.exe", *arguments, **env)

    def cli(self, *arguments: str | Path, **env: Any) -> Result:
        return self.run(BIN / "nvcc-shim.exe", *arguments, **env)
