"""Paths that nvcc.exe cannot open. Wine has no junctions; unit tests cover that route."""

import pytest

from sandbox import KERNEL
from visual_studio import windows_path
from wine import every_nvcc_exe

USES_HEADERS = '#include "beside.h"\n#include <far.h>\n' + KERNEL


@pytest.fixture(autouse=True)
def developer_prompt(win):
    win.prompt(win.studio(), "amd64")


def chinese_folder(win, has_short_name):
    if not has_short_name:
        return win.share("张三")
    return win.root / "张三 a", windows_path(win.root / "张三 a")


@pytest.mark.parametrize("has_short_name", [True, False])
def test_source_includes_and_outputs(win, has_short_name):
    folder, path = chinese_folder(win, has_short_name)
    for name, text in {"src/核.cu": USES_HEADERS, "src/beside.h": "", "inc/far.h": ""}.items():
        win.write(folder / name, text)
    command = ["-c", rf"{path}\src\核.cu", rf"-I{path}\inc", "-MD", "-MF", rf"{path}\核.d"]
    command += ["-o", rf"{path}\核.obj"]
    win.bare(*command).fails()
    win.shim(*command).ok()
    assert {entry.name for entry in folder.iterdir()} == {"src", "inc", "核.obj", "核.d"}
    rules = (folder / "核.d").read_text().replace("\\ ", " ").replace("\\", "/")
    for name in ("核.obj", "src/核.cu", "src/beside.h", "inc/far.h"):
        assert path.replace("\\", "/") + "/" + name in rules


def test_working_directory_and_default_output(win):
    win.dir = win.write(win.root / "张三/核.cu", KERNEL).parent
    win.bare("-cubin", "核.cu").fails()
    win.shim("-cubin", "核.cu", "-MD").ok()
    assert {entry.name for entry in win.dir.iterdir()} == {"核.cu", "核.cubin", "核.d"}
    assert "~" not in (win.dir / "核.d").read_text()


def test_toolkit_below_a_chinese_profile(win):
    (win.root / "张三").mkdir()
    (win.root / "张三/cuda").symlink_to(win.toolkit)
    win.run(win.root / "张三/cuda/bin/nvcc.exe", "-ptx", "k.cu").fails()
    win.shim("-ptx", "k.cu", CUDA_PATH=win.root / "张三/cuda").ok()


def test_messages_show_the_users_path_in_the_consoles_code_page(win):
    source = win.write(win.root / "André/bad.cu", "int f() { return nothing; }\n")
    result = win.shim("-ptx", source).ends_with("NVS9002", r"André\bad.cu, line 1")
    assert rf"{windows_path(source)}(1): error" in result.out


@pytest.mark.parametrize("name", ["a b", "a,b", "a&b", "missing"])
def test_bad_temp(win, name):
    if name != "missing":
        (win.root / name).mkdir()
    win.bare("-ptx", "k.cu", TEMP=win.root / name).fails()
    win.shim("-ptx", "k.cu", TEMP=win.root / name).ok()


def test_no_temp_at_all(win):
    result = win.shim("-ptx", "k.cu", "-v", TEMP=None, TMP=None).ok()
    assert "ProgramData/nvcc-shim-tmp-" in result.out.replace("\\", "/")


@every_nvcc_exe
def test_percent_signs_are_not_expanded(win):
    win.env["NAME"] = "other"
    (win.dir / "%NAME%").mkdir()
    win.bare("-cubin", "k.cu", "-o", r"%NAME%\k.cubin").fails("other")
    win.shim("-cubin", "k.cu", "-o", r"%NAME%\k.cubin").ok()
    assert (win.dir / "%NAME%/k.cubin").exists()


@every_nvcc_exe
def test_options_file_in_a_chinese_folder(win):
    flags = win.write(win.root / "张三/flags", "-arch=sm_86\n")
    win.bare("-ptx", "k.cu", "-optf", flags).fails("Could not open options file")
    win.shim("-ptx", "k.cu", "-optf", flags).ok()
    assert "sm_86" in (win.dir / "k.ptx").read_text()
