"""`nvcc-shim run` from a plain Windows prompt."""

import os
import shutil
import signal
import subprocess

import pytest

from processes import eventually, running
from sandbox import PROGRAM
from tools import PROJECTS, installed
from visual_studio import windows_path
from wine import BIN, STANDINS, every_nvcc_exe

ACCEPTED, REFUSED = "14.44.35207", "14.50.35717"


def variables(listing):
    return {n.upper(): v for n, _, v in (line.partition("=") for line in listing.splitlines())}


def as_chinese_user(win):
    profile = win.root / "Users/张三"
    (profile / "Temp").mkdir(parents=True)
    win.env |= {
        "TEMP": profile / "Temp",
        "TMP": profile / "Temp",
        "LOCALAPPDATA": profile / "Local",
    }
    shutil.copytree(BIN, profile / "nvcc-shim/bin")
    return profile


@pytest.mark.slow
@pytest.mark.parametrize(
    ("win", "code_page"),
    [("13.0", 1252), pytest.param("13.5", 1252, marks=pytest.mark.release), ("13.5", 936)],
    indirect=["win"],
)
def test_cmake_and_ninja_for_a_chinese_user(win, code_page):
    win.studio(REFUSED, ACCEPTED)
    if code_page == 936:
        win.use_code_page_936()
    profile = as_chinese_user(win)
    win.dir = shutil.copytree(PROJECTS / "windows_app", profile / "项目")
    tools = installed("windows-tools")
    win.add_to_path(tools / "cmake/data/bin", tools / "bin", win.toolkit / "bin")
    win.run(tools / "cmake/data/bin/cmake.exe", "-G", "Ninja", "-B", "bare").fails(
        "identification is unknown"
    )

    def run(*words):
        shim = profile / "nvcc-shim/bin/nvcc-shim.exe"
        return win.run(shim, "run", "--", *words, encoding="utf-8").ok().out

    run("cmake", "-G", "Ninja", "-B", "build")
    run("cmake", "--build", "build")
    assert win.run(win.dir / "build/app.exe").ok().out == "hello\r\n"
    assert "no work to do" in run("cmake", "--build", "build")
    header = win.dir / "include/greeting.cuh"
    header.write_text(header.read_text().replace("hello", "edited"))
    run("cmake", "--build", "build")
    assert win.run(win.dir / "build/app.exe").ok().out == "edited\r\n"


@pytest.mark.slow
def test_python_script_that_builds_through_cuda_path(win):
    win.studio()
    win.write("k.cu", PROGRAM)
    call = "[os.environ['CUDA_PATH'] + '/bin/nvcc.exe', '-arch=sm_52', 'k.cu', '-o', 'k.exe']"
    win.write("build.py", f"import os, subprocess\nsubprocess.run({call}, check=True)\n")
    python = installed("windows-python/python.exe")
    win.run(python, "build.py").fails("CalledProcessError")
    win.cli("run", "--", python, "build.py").ok()
    win.run(win.dir / "k.exe").ok()


@pytest.mark.slow
def test_plain_prompt_becomes_a_developer_prompt_and_another_stays(win):
    studio = win.studio(REFUSED, ACCEPTED)
    loaded = variables(win.cli("run", "--", "cmd", "/c", "set").ok().out)
    assert all(ACCEPTED in loaded[name] for name in ("PATH", "INCLUDE", "LIB"))
    assert loaded["DISTUTILS_USE_SDK"] == "1"
    win.prompt(studio, "amd64")
    kept = variables(win.cli("run", "--", "cmd", "/c", "set").ok().out)
    assert (kept["INCLUDE"], kept["LIB"]) == (win.env["INCLUDE"], win.env["LIB"])
    assert ACCEPTED not in kept["PATH"]


@pytest.mark.slow
def test_programs_are_found_as_cmd_finds_them(win):
    shutil.copy(STANDINS / "recorder.exe", win.dir / "app.exe")
    win.write("build.bat", "@echo built %1\n@exit /b 3\n")
    win.write("far away/build.cmd", "@echo far\n")
    win.write("far away/tool.cmd", "@echo tool\n")
    win.add_to_path(win.dir / "far away")
    for name in ("app", "app.exe", r".\APP.EXE"):
        assert win.cli("run", "--", name, "x").ok().out == "x\0"
    for name in ("build", "build.bat"):
        result = win.cli("run", "--", name, "it")
        assert (result.status, result.out) == (3, "built it\r\n")
    assert win.cli("run", "--", "tool").ok().out == "tool\r\n"
    assert win.cli("run", "--", "build", NoDefaultCurrentDirectoryInExePath="1").out == "far\r\n"
    win.cli("run", "--", "absent").ends_with("NVS1010", "'absent'")


def test_arguments_of_a_batch_file_stay_text(win):
    shutil.copy(STANDINS / "recorder.exe", win.dir)
    win.write("a&b/pass.bat", "@recorder.exe %*\n")
    words = ["a b", "x&echo>made", "-DA=1", "(^|)", "张三", "C:\\a b\\"]
    result = win.cli("run", "--", r"a&b\pass.bat", *words, encoding="utf-8").ok()
    assert result.out.split("\0")[:-1] == words
    assert not (win.dir / "made").exists()


def test_ctrl_c_is_left_to_the_command(win):
    shutil.copy(BIN / "nvcc-shim.exe", win.root)
    shutil.copy(BIN / "nvcc.exe", win.root)
    shutil.copy(STANDINS / "sleep.exe", win.root)
    runner, command = (windows_path(win.root / name) for name in ("nvcc-shim.exe", "sleep.exe"))
    call = win.launcher([runner, "run", "--", command, "3000"], {"OUTLAST_CTRL_C": "1"})
    with subprocess.Popen(call, env=win.wine.env, stdout=subprocess.DEVNULL) as launcher:
        eventually(lambda: len(running(command)) == 2)
        os.kill(running(runner)[0], signal.SIGINT)
        assert launcher.wait(20) == 0


@every_nvcc_exe
def test_view_without_junctions_has_the_toolkits_files(win):
    view = variables(win.cli("run", "--", "cmd", "/c", "set").ok().out)["CUDA_PATH"]
    folder = win.wine.prefix / "drive_c" / view[3:].replace("\\", "/")
    assert (folder / "bin/nvcc.exe").read_bytes() == (BIN / "nvcc.exe").read_bytes()
    for name in ("include/cuda.h", "lib/x64/cudart.lib", "bin/x86_64/cudart64_13.dll"):
        assert (folder / name).read_bytes() == (win.toolkit / name).read_bytes()
    win.run(rf"{view}\bin\ptxas.exe", "--version").ok()
