"""`nvcc-shim doctor`."""

import json
import os
import pty

import pytest

from tools import CLI, gcc, real_nvcc
from wine import AUTORUN_KEY


def report_of(result):
    return json.loads(result.out)


def codes_in(section):
    return [finding["code"] for finding in section["findings"]]


def test_healthy_machine(box):
    box.use("12.4").env["PATH"] += f":{gcc(16).parent}"
    report = report_of(box.cli("doctor", "--json").ok())
    assert report["can_build"]
    compilers = {item["name"]: item for item in report["compilers"]["items"]}
    assert "12.4" in compilers["gcc 12"]["works_with"]
    assert "12.4" in compilers["gcc 16"]["fails_with"]
    shown = box.cli("doctor").ok().out
    assert "\x1b" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_both_toolkits_and_the_stale_cmake_cache(box):
    old, new = real_nvcc("12.0"), real_nvcc("13.2")
    box.write("CMakeCache.txt", f"# cache\r\nCMAKE_CUDA_COMPILER:FILEPATH={old}\r\n")
    env = {"NVCC_SHIM_NVCC": None, "PATH": f"{new.parent}:/usr/bin", "CUDA_HOME": ":/opt/cuda"}
    toolkits = report_of(box.cli("doctor", "--json", **env).ok())["toolkits"]
    chosen = {item["nvcc"]: item["chosen_by"] for item in toolkits["items"]}
    assert chosen[str(old)] == ["CMakeCache.txt"]
    assert chosen[str(new)] == ["nvcc-shim", "PATH"]
    assert codes_in(toolkits) == ["NVS5002", "NVS5004"]
    assert "--fresh" in toolkits["findings"][1]["remedy"]


def test_machine_that_cannot_build(box):
    box.hide_system_toolkits()
    report = report_of(box.cli("doctor", "--json", NVCC_SHIM_NVCC=None, TMPDIR="/gone").fails())
    assert not report["can_build"]
    assert codes_in(report["toolkits"]) == ["NVS1001"]
    assert codes_in(report["system"]) == ["NVS7001"]


def test_wrong_setting(box):
    report = report_of(box.cli("doctor", "--json", NVCC_SHIM_TARGETS="x").fails())
    assert codes_in(report["settings"]) == ["NVS1003"]


def test_old_gpu_and_old_driver(box):
    # A stand-in for nvidia-smi: CI has no GPU.
    box.script("bin/nvidia-smi", "echo '6.1, 535.1, NVIDIA GeForce GTX 1080'")
    report = report_of(box.cli("doctor", "--json", PATH=f"{box.dir}/bin:/usr/bin"))
    assert codes_in(report["gpus"]) == ["NVS5008", "NVS2002"]


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_terminal_gets_progress_and_colour(box, no_colour):
    box.env |= {"TERM": "xterm", "NO_COLOR": no_colour}
    ours, theirs = pty.openpty()
    assert box.start(CLI, "doctor", stdout=theirs).wait() == 0
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"[..] " in shown
    assert (b"\x1b[" in shown) == (not no_colour)


def test_windows(win):
    win.cli("doctor").fails("no Visual Studio")
    studio = win.studio("14.39.33519", "14.50.35717")
    win.write(studio.root / "MSBuild/Microsoft/VC/v170/BuildCustomizations/CUDA 12.4.targets", "")
    win.wine.quietly("wine", "reg", "add", AUTORUN_KEY, "/v", "AutoRun", "/d", "doskey", "/f")
    try:
        report = report_of(win.cli("doctor", "--json").ok())
    finally:
        win.wine.quietly("wine", "reg", "delete", AUTORUN_KEY, "/v", "AutoRun", "/f")
    installation, too_new, good = report["compilers"]["items"]
    assert installation["cuda_integration"] == ["12.4"]
    assert (too_new["fails_with"], good["works_with"]) == (["13.0"], ["13.0"])
    assert codes_in(report["compilers"]) == ["NVS4007"]
    assert codes_in(report["system"]) == ["NVS4003"]


def test_broken_driver(box):
    # A stand-in for nvidia-smi: CI has no GPU.
    box.script(
        "bin/nvidia-smi", "echo 'Failed to initialize NVML: Driver/library mismatch'; exit 18"
    )
    box.bare("-ptx", "k.cu").ok()
    report = report_of(box.cli("doctor", "--json", PATH=f"{box.dir}/bin:/usr/bin").fails())
    assert (report["can_build"], codes_in(report["gpus"])) == (True, ["NVS5009"])


def test_headers_from_another_release_than_nvcc(box):
    mixed = box.dir / "cu13"
    box.run("cp", "-as", real_nvcc("13.5").parents[1], mixed).ok()
    for header in (real_nvcc("13.0").parents[1] / "include").glob("*.h"):
        box.run("ln", "-sf", header, mixed / "include").ok()
    box.env["NVCC_SHIM_NVCC"] = str(mixed)
    box.write("k.cu", "#include <cuda/std/version>\n")
    box.run(mixed / "bin/nvcc", "-E", "k.cu").fails("incompatible")
    assert "NVS5004" in codes_in(report_of(box.cli("doctor", "--json").fails())["toolkits"])
