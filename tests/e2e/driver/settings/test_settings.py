"""Settings, the log, `plan` and `path`."""

import shutil

import pytest

from sandbox import gencode
from tools import BUILD, CLI, SHIM

pytestmark = pytest.mark.quick

USER_FILE = "../home/.config/nvcc-shim/nvcc-shim.toml"


def test_variable_beats_view_beats_user(box):
    def logs_written(**env):
        box.run("view/bin/nvcc", "-V", **env).ok()
        logs = list(box.root.rglob("*.log"))
        for log in logs:
            log.unlink()
        return [log.name for log in logs]

    (box.dir / "view/bin").mkdir(parents=True)
    shutil.copy(SHIM, box.dir / "view/bin")
    box.write(USER_FILE, "log = 'user.log'")
    assert logs_written() == ["user.log"]
    box.write("view/nvcc-shim.toml", "log = 'view.log'")
    assert logs_written() == ["view.log"]
    assert logs_written(NVCC_SHIM_LOG="variable.log") == ["variable.log"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_file_as_people_save_it(box, encoding):
    box.write(USER_FILE, '# mine\r\nGPUs = [8.6]\r\ntargets = "Local"\r\n'.encode(encoding))
    planned = box.planned("-c", "k.cu", *gencode(80, 86), NVCC_SHIM_GPUS=None)
    assert planned[3:] == gencode(86)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\ndepricated = 'drop'", ["line 2", "'depricated'", "'deprecated'"]),
        ("targets = 'locl'", ["line 1", "'locl'", "'local'"]),
        ("disable = ['temp', 'pathz']", ["'pathz'", "'paths'"]),
        ("gpus = '86,fast'", ["'fast'"]),
        ("threads = 0", ["'0'"]),
        ("targets = local", ["line 1", "not TOML"]),
        ("log = \u2cb4张三", ["not TOML"]),
        ("a" + ".a" * 7000 + " = 1", ["line 1"]),
        ("[nvcc-shim]\nlog = 'x'", ["[section]"]),
        ('nvcc = "C:\\CUDA\\bin\\nvcc.exe"', ["single quotes"]),
        ('nvcc = "C:\\tools\\nvcc.exe"', ["single quotes"]),
        ('nvcc = "C:\\Users\\me\\nvcc.exe"', ["single quotes"]),
        (b"log = '\xff'", ["UTF-8"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_wrong_setting_in_a_file(box, text, words):
    box.write(USER_FILE, text)
    box.shim("-V").ends_with("NVS1003", "nvcc-shim.toml", *words)


def test_wrong_setting_in_a_variable(box):
    box.shim("-V", NVCC_SHIM_GPU="86").ends_with("NVS1003", "'NVCC_SHIM_GPUS'")
    box.shim("-V", NVCC_SHIM_TOO_NEW="pxt").ends_with("NVS1003", "NVCC_SHIM_TOO_NEW", "'ptx'")


@pytest.mark.parametrize("names", ["targets", "temp,targets", "all"])
def test_repairs_can_be_switched_off(box, names):
    box.shim("-c", "k.cu", "-arch=sm_52", NVCC_SHIM_DISABLE=names).ends_with("NVS2004", "12.9")


def test_log_has_the_decisions_and_no_unrelated_values(box):
    box.env |= {"NVCC_SHIM_LOG": "log", "TOKEN": "s3cret", "NVCC_SHIM_STATE_DIR": "state"}
    box.shim("-ptx", "k.cu", "-arch=sm_52").ok()
    box.shim("--no-such-option").fails()
    log = (box.dir / "log").read_text()
    for expected in ("repair targets", "-arch=sm_75", "exit 0", "NVS6001", "exit 1"):
        assert expected in log
    for file in [box.dir / "log", *(box.dir / "state").iterdir()]:
        assert file.is_dir() or b"s3cret" not in file.read_bytes()


def test_unwritable_log_does_not_stop_the_build(box):
    assert box.shim("-V", NVCC_SHIM_LOG="no/such/log").ok().codes == ["NVS1009"]


def test_plan_shows_why_and_builds_nothing(box):
    shown = box.plan("-c", "k.cu", *gencode(52, 90)).ok().out
    assert "repair targets: CUDA 13.2 cannot compile sm_52" in shown
    assert f"run {box.nvcc} -c k.cu {gencode(90)[0]}\n" in shown
    assert not (box.dir / "k.o").exists()


def test_path_in_the_build_tree_and_installed(box):
    assert box.run(CLI, "path").ok().out == f"{SHIM}\n"
    box.run("cmake", "--install", BUILD, "--prefix", "prefix").ok()
    assert not (box.dir / "prefix/bin/nvcc").exists()
    installed = box.run("prefix/bin/nvcc-shim", "path").ok().out.strip()
    assert installed == f"{box.dir}/prefix/libexec/nvcc-shim/nvcc"
    box.run(installed, "-V").ok()
