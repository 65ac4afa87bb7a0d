"""`nvcc-shim explain` on saved logs."""

import textwrap

import pytest

from tools import CLI, ROOT

pytestmark = pytest.mark.quick

LOGS = sorted((ROOT / "tests/logs").glob("*.log"))


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


SAVED_AS = {
    "plain": lambda text: text.encode(),
    "crlf-bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "web page": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "coloured": lambda text: text.replace("error", "\x1b[1;31merror\x1b[0m").encode(),
    "pip": lambda text: each_line(text, lambda line: "      " + line).encode(),
    "docker": lambda text: each_line(text, lambda line: "#12 3.456 " + line).encode(),
    "timestamps": lambda text: each_line(text, lambda s: "2026-01-02T03:04:05.678Z " + s).encode(),
    "wrapped": lambda text: each_line(text, lambda line: textwrap.fill(line, 70)).encode(),
    "cut": lambda text: each_line(
        text, lambda line: "\n".join(line[i : i + 80] for i in range(0, len(line), 80))
    ).encode(),
}


@pytest.mark.parametrize("log", LOGS, ids=lambda path: path.stem)
def test_rebuilt_log_however_it_was_saved(box, log):
    for form, save in SAVED_AS.items():
        result = box.cli("explain", box.write("build.log", save(log.read_text())))
        assert result.ok().codes == [log.name[:7]], form


def test_r1_blames_the_path_and_not_the_warning(box):
    shown = box.cli("explain", ROOT / "tests/logs/NVS4002-r1-matlab.log").ok().out
    assert "张三" in shown
    assert "sm_35" not in shown


def test_real_cmake_log_with_its_wrapped_lines(box):
    configure = ["cmake", "-S", ROOT / "tests/projects/device_link", "-Bbuild"]
    log = box.run(*configure, f"-DCMAKE_CUDA_COMPILER={box.nvcc}", "-DCMAKE_CUDA_ARCHITECTURES=52")
    assert box.run(CLI, "explain", "-", stdin=log.fails().text.encode()).codes == ["NVS2004"]


def test_only_the_first_cause_is_reported(box):
    log = "ok\n" + "nvcc fatal   : Unsupported gpu architecture 'compute_52'\n" * 3 + "Killed\n"
    result = box.run(CLI, "explain", "-", stdin=log.encode()).ok()
    assert result.codes == ["NVS2004"]
    assert result.out.startswith("Line 2 ")


def test_progress_line_is_no_part_of_the_error_that_overwrites_it(box):
    log = b'[1/9] Building\rk.cu(3): error: identifier "x" is undefined\n'
    assert "stopped at k.cu, line 3" in box.run(CLI, "explain", "-", stdin=log).ok().out


def test_the_shims_own_line_wins(box):
    log = box.shim("-c", "k.cu", "-arch=sm_107").fails()
    assert box.run(CLI, "explain", "-", stdin=log.text.encode()).ours == log.ours


def test_cause_at_the_end_of_one_huge_line(box):
    log = box.write("build.log", "x" * 20_000_000 + " Cannot find compiler 'cl.exe' in PATH")
    assert box.cli("explain", log).ok().codes == ["NVS4005"]


@pytest.mark.parametrize(
    "log",
    [b"", b"\xff\x00\xfe" * 999, b"nvcc -c k.cu -Werror all-warnings\nk.cu(1): warning: x\nDone\n"],
)
def test_log_without_a_cause(box, log):
    box.run(CLI, "explain", "-", stdin=log).fails("Found no cause")


@pytest.mark.parametrize("subject", ["absent.log", ".", "NVS1234"])
def test_wrong_subject(box, subject):
    box.cli("explain", subject).ends_with("NVS1010", subject)
