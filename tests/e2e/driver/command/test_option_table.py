"""The option table agrees with the real toolkits."""

import re

import pytest

from tools import ROOT, TOOLKITS
from wine import every_nvcc_exe

TABLE = re.findall(
    r'\{"(\S+)",\s+"(\S*)",\s+Arity::(\w+)\}', (ROOT / "driver/command/options.hpp").read_text()
)
# Their value is optional.
LENIENT = {"--Ofast-compile", "--host-linker-script"}


def check_help(text):
    arities = {name: arity for long, short, arity in TABLE for name in (long, short)}
    documented = re.findall(r"^(--\S+)(.*?)(?:\((-\S+)\))? *\r?$", text, re.M)
    assert len(documented) > 100
    for long, placeholder, short in documented:
        assert arities[long] == arities[short or long], long
        assert (arities[long] == "list") == placeholder.strip().endswith("..."), long
        assert arities[long] != "flag" or placeholder.strip() in ("", long), long


@pytest.mark.quick
@pytest.mark.parametrize("release", TOOLKITS)
def test_every_documented_option_is_in_the_table(box, release):
    check_help(box.use(release).bare("-h").out)


@every_nvcc_exe
def test_every_option_of_nvcc_exe_is_in_the_table(win):
    check_help(win.bare("-h").out)


@pytest.mark.parametrize("release", ["12.0", "12.9", "13.2", "13.5"])
def test_table_knows_which_options_take_a_value(box, release):
    box.use(release)
    for long, short, arity in TABLE:
        for name in filter(None, (long, short)):
            answer = box.bare(name).err
            # An older toolkit reads -tile-only as -t with an attached value.
            is_known = "Unknown option" not in answer and "expected a number" not in answer
            if is_known and long not in LENIENT:
                assert ("argument expected after" in answer) == (arity != "flag"), name


@pytest.mark.quick
@pytest.mark.parametrize(
    ("words", "repaired"),
    [
        (["--later", "-arch=sm_52"], None),
        (["-later", "a$b.cu"], None),
        (["-later=-Wl,x", "-arch=sm_52"], ["-later=-Wl,x", "-arch=sm_75"]),
        (["-fnewer", "-arch=sm_52"], ["-fnewer", "-arch=sm_75"]),
        (
            ["-Wl,-z,now", "-later", "-fPIC"],
            ["-Xlinker", "-z", "-Xlinker", "now", "-later", "-fPIC"],
        ),
    ],
)
def test_option_of_a_later_toolkit_is_not_misread(box, words, repaired):
    # A stand-in for a later nvcc: the real one, with two of its options under new names. --help
    # shows no value for the first, and -later looks like the library "ater".
    script = f"""case $1 in
      --help) {box.nvcc} --help; printf '%s\\n' '--later (-later)' '--fnewer (-fnewer)'; exit ;;
      --later | -later) shift; set -- -MF "$@" ;;
      --fnewer | -fnewer) shift; set -- -w "$@" ;;
    esac
    exec {box.nvcc} "$@\""""
    nvcc = box.script("bin/nvcc", script)
    assert box.planned("k.cu", *words, NVCC_SHIM_NVCC=nvcc)[2:] == (repaired or words)
