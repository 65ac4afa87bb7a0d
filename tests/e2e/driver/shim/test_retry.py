"""A call runs unchanged first, and the user sees one attempt."""

import subprocess

import pytest

from sandbox import KERNEL, PROGRAM
from tools import SHIM, gcc, glibc_2_41

pytestmark = pytest.mark.quick
REFUSED = "unsupported GNU version"


@pytest.fixture(autouse=True)
def log(box):
    box.start_log()


def test_successful_retry_hides_the_failure_and_repeats_no_warning(box):
    command = ["-ptx", "k.cu", "-ccbin", gcc(16)]  # 12.9 warns of its default target
    box.use("12.9").bare(*command).fails(REFUSED)
    result = box.shim(*command).ok()
    assert result.err == box.bare("-ptx", "k.cu").err + result.ours[0] + "\n"
    assert box.attempts() == 2


def test_later_calls_need_one_attempt_and_healthy_ones_stay_unchanged(box):
    for attempts in (2, 3):
        assert box.shim("-ptx", "k.cu", "-ccbin", gcc(16)).ok().codes == ["NVS3001"]
        assert box.attempts() == attempts
    box.assert_same_steps("-ptx", "k.cu", "-ccbin", gcc(12))


def test_three_remedies_add_up(box):
    command = ["-ptx", "k.cu", "-ccbin", gcc(16), *glibc_2_41(), "-isystem", "/usr/include"]
    box.use("12.4").bare(*command).fails(REFUSED)
    assert box.shim(*command).ok().codes == ["NVS3001"]
    assert box.attempts() == 4


def test_retry_delivers_an_output_that_needs_a_substitute(box):
    box.write("a,b.cu", KERNEL)
    box.shim("-c", "a,b.cu", "-ccbin", gcc(16)).ok()
    assert (box.attempts(), (box.dir / "a,b.o").exists()) == (2, True)


def test_retry_that_gets_further_is_the_one_shown(box):
    box.write("k.cu", "int f() { return nothing; }\n")
    result = box.shim("-ptx", "k.cu", "-ccbin", gcc(16)).ends_with("NVS9002", "k.cu, line 1")
    assert REFUSED not in result.err


def test_retry_that_does_not_help_is_hidden(box):
    box.stand_in(f'echo "x/include/crt/h.h:1:1: error: {REFUSED} $#" >&2; exit $#')
    result = box.shim("-c", "k.cu", "-ccbin", gcc(16), "-ccbin", gcc(16))
    assert (result.status, result.err.count(REFUSED), box.attempts()) == (6, 1, 2)
    assert "NVS3001" not in result.codes


def test_mistake_in_the_source_is_compiled_once(box):
    box.write("k.cu", "#include <vector>\nstd::vector<int&> references;\n")
    bare = box.bare("-ptx", "k.cu").fails()
    shim = box.shim("-ptx", "k.cu")
    assert (shim.status, shim.err) == (bare.status, bare.err + shim.ours[0] + "\n")
    assert box.attempts() == 1


def test_output_is_live_up_to_the_first_error(box):
    box.stand_in("echo 'k.cu(1): warning: early' >&2; read reply")
    with box.start(SHIM, "-c", "k.cu", stdin=subprocess.PIPE, stderr=subprocess.PIPE) as shim:
        assert shim.stderr.readline().endswith(b"early\n")
        shim.communicate(b"go on\n")


@pytest.mark.parametrize("call", [["-E", "k.cu"], ["-E", "-x", "cu", "-"], ["--dryrun", "k.cu"]])
def test_call_that_cannot_be_repeated_is_rehearsed(box, call):
    result = box.run(SHIM, *call, "-ccbin", gcc(16), stdin=KERNEL.encode()).ok()
    assert (result.codes, box.attempts()) == (["NVS3001"], 1)
    assert result.out.count("void launch") == ("-E" in call)


def test_rehearsal_has_the_calls_own_flags_and_writes_no_file(box):
    flags = "-Xcompiler=-fno-omit-frame-pointer,-D__NV_NO_HOST_COMPILER_CHECK"
    box.assert_same_steps("-E", "k.cu", "-ccbin", gcc(16), flags)
    box.shim("--dryrun", "-c", "k.cu", "-ccbin", gcc(16), "-Xcompiler=-MD,-MF,rules").ok()
    assert [path.name for path in box.dir.iterdir()] == ["k.cu"]


@pytest.mark.slow
def test_program_runs_once_whatever_it_prints(box):
    source = PROGRAM.replace("return 0", f'fputs("error: {REFUSED}\\n", stderr); return 3')
    box.write("k.cu", "#include <cstdio>\n" + source)
    result = box.shim("-run", "k.cu", "-ccbin", gcc(16))
    assert (result.status, result.codes, box.attempts()) == (3, ["NVS3001"], 2)
    assert result.err.count(REFUSED) == 1
