"""`nvcc-shim env`, applied by real shells."""

import pytest

from sandbox import powershell
from tools import CLI, need_program, real_nvcc
from visual_studio import windows_path
from wine import BIN

APPLY = {
    "bash": f'eval "$({CLI} env --cuda 13.2)"',
    "dash": f'eval "$({CLI} env --cuda 13.2)"',
    "zsh": f'eval "$({CLI} env --cuda 13.2)"',
    "fish": f"{CLI} env --cuda 13.2 | source",
    "pwsh": f"{CLI} env --cuda 13.2 | Out-String | Invoke-Expression",
}
AWKWARD = '/a b/it\'s/"q"/$(touch ran)/`touch ran`/\\/%PATH%/!x/‘李’/😀/two\nlines;'
SHELLS = ["bash", "dash", "zsh", "fish", pytest.param("pwsh", marks=pytest.mark.slow)]


def in_shell(box, shell, *lines, **env):
    script = "\n".join(lines)
    if shell == "pwsh":
        return powershell(box, script, **env)
    return box.run(need_program(shell), "-c", script, **env)


@pytest.mark.parametrize("shell", SHELLS)
def test_values_stay_text_and_a_second_time_changes_nothing(box, shell):
    box.use_from_path("13.2").env["PATH"] += f":{AWKWARD}"
    compile_old = f"{box.nvcc} -ptx k.cu -arch=sm_52"
    box.run("sh", "-c", compile_old).fails("sm_52")
    show = "printenv -0 PATH LD_PRELOAD"
    lines = [APPLY[shell], show, APPLY[shell], show, compile_old, "printenv NVCC_SHIM_NVCC"]
    result = in_shell(box, shell, *lines, NVCC_SHIM_NVCC=real_nvcc("12.9"))
    path, preload, *again, pinned = result.out.split("\0")
    assert path.endswith(f":{AWKWARD}")
    assert again == [path, preload]
    assert "NVS2001" in result.err
    assert pinned == ""
    assert not (box.dir / "ran").exists()


def test_it_prints_what_run_sets(box):
    def variables(*command):
        entries = box.run(*command, "env", "-0").ok().out.split("\0")
        return {entry for entry in entries if not entry.startswith(("_", "PWD=", "SHLVL="))}

    applied = variables("bash", "-c", f'eval "$({CLI} env --shell BASH)"; "$@"', "bash")
    assert applied == variables(CLI, "run", "--") != variables()


def test_github_file(box):
    box.env["PATH"] = "/usr/bin:/two\nlines"
    lines = box.cli("env", "--shell", "github").ok().out.splitlines()
    start = next(i for i, line in enumerate(lines) if line.startswith("PATH<<"))
    path = lines[start + 1 : lines.index(lines[start].removeprefix("PATH<<"))]
    variables = dict(line.split("=", 1) for line in lines if "=" in line)
    assert path[0] == "/usr/bin:/two"
    old = ("nvcc", "-ptx", "k.cu", "-arch=sm_52")
    assert box.run("env", *old, **variables, PATH="\n".join(path)).ok().codes == ["NVS2001"]


def test_mistakes_print_nothing_to_apply(box):
    for words in (["--shell", "csh"], ["--cuda", "9.9"]):
        assert box.cli("env", *words).fails("nvcc-shim : error").out == ""


@pytest.mark.slow
def test_cmd(win):
    win.studio()
    win.env["Path"] += r';C:\100% & more (x86)^!;"C:\a&b";C:\%TEMP%'
    apply = f"@{windows_path(BIN / 'nvcc-shim.exe')} env --shell cmd >env.cmd\n@call env.cmd\n"
    win.write("build.bat", f"{apply}@set PATH\n@nvcc -c k.cu -arch=sm_52\n")
    result = win.run("cmd", "/c", "build.bat").ok()
    assert win.env["Path"] in result.out
    assert result.codes == ["NVS2001"]
