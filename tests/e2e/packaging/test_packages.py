"""Each package does the main job, away from the checkout."""

import re
import shutil

import pytest

from sandbox import powershell
from tools import ROOT, need_program

MAIN_JOB = ["run", "--", "nvcc", "-c", "k.cu", "-arch=sm_52"]


def package(box, platform, generator, pattern):
    config = ROOT / "build" / platform / "CPackConfig.cmake"
    box.run("cpack", "--config", config, "-G", generator, "-B", "packages").ok()
    [made] = (box.dir / "packages").glob(pattern)
    return made


def test_deb_leaves_an_existing_nvcc_alone(box):
    existing = box.script("root/usr/bin/nvcc", f'exec {box.nvcc} "$@"')
    before = existing.read_bytes()
    box.run("dpkg-deb", "--extract", package(box, "linux", "DEB", "*.deb"), "root").ok()
    assert existing.read_bytes() == before
    usr = box.dir / "root/usr"
    box.run(usr / "bin/nvcc-shim", *MAIN_JOB, NVCC_SHIM_NVCC=None, PATH=f"{usr}/bin:/usr/bin").ok()
    assert box.embedded("k.o") == {"sm_75", "compute_75"}
    for name in ("LICENSE", "THIRD-PARTY-NOTICES.md", "licenses/libspdlog-dev.txt"):
        assert (usr / "share/doc/nvcc-shim" / name).stat().st_size > 0


def test_tarball_moved_to_a_path_with_a_space(box):
    shutil.unpack_archive(package(box, "linux", "TGZ", "*.tar.gz"), box.dir / "unpacked")
    prefix = next((box.dir / "unpacked").iterdir()).rename(box.dir / "my tools")
    program = prefix / "bin/nvcc-shim"
    box.run(program, *MAIN_JOB).ok()
    assert box.run(program, "--version").ok().out.startswith("nvcc-shim 0.")


COMPLETIONS = {
    "bash": 'source "$0"; COMP_WORDS=(nvcc-shim $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); '
    '[[ $1 ]] || COMP_CWORD=1; _nvcc_shim; echo "${COMPREPLY[@]}"',
    "zsh": "compadd() { print -r -- $@ }; _files() { }; words=(nvcc-shim ${=1}); "
    "CURRENT=$(( $#words < 2 ? 2 : $#words )); source $0",
    "fish": 'source $argv[1]; complete --do-complete "nvcc-shim $argv[2]"',
    "ps1": '& { . $args[0]; $line = "nvcc-shim " + $args[1]; '
    "(TabExpansion2 $line $line.Length).CompletionMatches.CompletionText }",
}


def commands_and_options(box):
    def entries(*words):
        return re.findall(
            r"(?m)^ {2}([a-z]+|--[a-z]+)\b", box.cli(*words).out.split("Examples:")[0]
        )

    return {
        command: entries(command, "--help") for command in entries("--help") if command[0] != "-"
    }


def test_man_page_has_every_command_and_option(box):
    manual = (ROOT / "packaging/nvcc-shim.1").read_text().replace("\\-", "-")
    commands = commands_and_options(box)
    assert commands["views"] == ["--remove", "--prune"]
    for command, options in commands.items():
        assert re.search(rf'(?m)^\.B[IR]? "?{command}\b', manual)
        assert all(option in manual for option in options)


@pytest.mark.parametrize(
    "shell", ["bash", "zsh", "fish", pytest.param("ps1", marks=pytest.mark.slow)]
)
def test_completion_has_every_command_and_option(box, shell):
    def offered(typed):
        words = [COMPLETIONS[shell], ROOT / f"packaging/completion.{shell}", typed]
        if shell == "ps1":
            return set(powershell(box, "{} '{}' '{}'".format(*words)).ok().out.split())
        return set(box.run(need_program(shell), "-c", *words).ok().out.split())

    commands = commands_and_options(box)
    assert set(commands) <= offered("")
    for command, options in commands.items():
        assert not options or set(options) <= offered(f"{command} --")


@pytest.mark.slow
def test_zip_under_wine(box, win):
    shutil.unpack_archive(package(box, "windows", "ZIP", "*.zip"), win.root / "my tools")
    win.studio()
    [program] = win.root.glob("my tools/*/bin/nvcc-shim.exe")
    win.run(program, *MAIN_JOB).ok()
    assert (win.dir / "k.obj").exists()
