"""Every command in the README's blocks of shell code."""

import re
import shutil

import pytest

from installing import built
from sandbox import run
from tools import ROOT

BLOCKS = re.findall(r"```(sh|console)\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
COMMANDS = [
    line.removeprefix("$ ").split(" #")[0].strip()
    for kind, text in BLOCKS
    for line in text.splitlines()
    if kind == "sh" or line.startswith("$ ")
]
SCRIPTS = [command for command in COMMANDS if command.startswith("scripts/")]


@pytest.mark.parametrize(
    "source",
    [
        pytest.param("wheel", marks=pytest.mark.slow),
        pytest.param("checkout", marks=pytest.mark.release),
    ],
)
def test_a_users_commands_in_order(user, source):
    """With a wheel in the checkout's place, nothing has to be compiled first."""
    script = "\n".join(command for command in COMMANDS if command not in SCRIPTS)
    assert "'.[cuda]'" in script
    if source == "wheel":
        wheel = user.receive(built("test-wheels", "*manylinux*x86_64.whl"))
        script = script.replace("'.[cuda]'", f"'{wheel}[cuda]'")
    else:
        user.go_online()
        shutil.rmtree(user.dir)
        user.clone(user.dir)
    shown = user.run("bash", "-exc", script).ok()
    assert {"NVS2001", "NVS5015"} <= set(shown.codes)
    assert "CUDA code can be built here." in shown.out


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS)
def test_script(script):
    if script == "scripts/test":  # which cannot run inside itself
        assert script in (ROOT / ".ci/run").read_text().splitlines()
    else:
        assert "Built. Running" in run([ROOT / script]).ok().out
