"""Each package does the main job, away from the checkout."""

import shutil

import pytest

from tools import ROOT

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

    help_text = box.run(program, "--help").ok().out.split("Subcommands:")[1].split("Examples:")[0]
    commands = [line.split()[0] for line in help_text.splitlines() if line[2:3].isalpha()]
    script = f"source '{prefix}/share/bash-completion/completions/nvcc-shim'"
    script += '; COMP_WORDS=(nvcc-shim ""); COMP_CWORD=1; _nvcc_shim; echo "${COMPREPLY[@]}"'
    assert box.run("bash", "-c", script).ok().out.split() == [*commands, "--help", "--version"]
    manual = (prefix / "share/man/man1/nvcc-shim.1").read_text()
    assert all(command in manual for command in commands)


@pytest.mark.slow
def test_zip_under_wine(box, win):
    shutil.unpack_archive(package(box, "windows", "ZIP", "*.zip"), win.root / "my tools")
    win.studio()
    [program] = win.root.glob("my tools/*/bin/nvcc-shim.exe")
    win.run(program, *MAIN_JOB).ok()
    assert (win.dir / "k.obj").exists()
