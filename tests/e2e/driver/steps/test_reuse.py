"""Which steps run again after an edit. Every result is compared with bare nvcc's."""

import os
import shutil

import pytest

from stepping import Steps

pytestmark = pytest.mark.slow

SOURCE = """\
__global__ void fill(int* p) { *p = 1; }
int launch(int* p) { // note
  fill<<<1, 1>>>(p);
  return 10;
}
"""
HOST, CICC, PTXAS = "host compile", "cicc compute_75", "ptxas sm_75"


@pytest.fixture
def steps(box):
    return Steps(box)


def reused_after(steps, old, new, *flags, source=SOURCE):
    steps.box.write("k.cu", source)
    assert steps.shim("k.cu", *flags).status == 0
    assert old in source
    steps.box.write("k.cu", source.replace(old, new))
    assert steps.same("k.cu", *flags).status == 0
    return set(steps.that("reused"))


@pytest.mark.parametrize(
    ("old", "new", "flags", "reused"),
    [
        ("*p = 1;", "*p = p[1] * p[2];", [], {HOST}),
        ("*p = 1;", "*p = 1;\n  p[1] = 2;\n", ["-O2"], {HOST}),
        ("*p = 1;", "*p = 2;", ["-g", "-objtemp"], {HOST}),
        ("*p = 1;", "*p = 1;\n", ["-g", "-objtemp"], {PTXAS}),
        ("return 10", "return 20", [], {PTXAS}),
    ],
)
def test_what_an_edit_reuses(steps, old, new, flags, reused):
    assert reused_after(steps, old, new, *flags) == reused


def test_a_line_number_that_reaches_the_object(steps):
    source = SOURCE.replace("10", "__builtin_LINE()")
    assert HOST not in reused_after(steps, "*p = 1;", "*p = 1;\n", source=source)


@pytest.mark.parametrize(
    ("statement", "is_reused"),
    [("", True), ('if (!p) throw cuda::cuda_error(cudaErrorUnknown, "no");', False)],
)
def test_a_library_that_can_take_line_numbers(steps, statement, is_reused):
    steps.box.use("13.5")
    source = "#include <cuda/std/__exception/cuda_error.h>\n" + SOURCE.replace("// note", statement)
    assert (HOST in reused_after(steps, "*p = 1;", "*p = 1;\n", "-O2", source=source)) == is_reused


def test_warnings_are_replayed_only_while_they_read_the_same(steps):
    source = SOURCE.replace("int* p) { //", "int* p, int spare) { //")
    flag = "-Xcompiler=-Wunused-parameter"
    assert HOST in reused_after(steps, "*p = 1;", "*p = 2;", flag, source=source)
    assert "// note" in steps.shim("k.cu", flag).err
    assert reused_after(steps, "note", "other", flag, source=source) == {CICC, PTXAS}


@pytest.mark.parametrize("release", ["12.0", "13.5"])
def test_line_information_holds_the_time_of_the_source(box, steps, release):
    box.use(release)
    steps.shim("k.cu", "-G", "-objtemp")
    os.utime(box.dir / "k.cu", (1e9, 1e9))
    steps.same("k.cu", "-G", "-objtemp")
    assert not any(name.startswith("ptxas") for name in steps.that("reused"))


def test_a_file_that_inline_assembly_reads(box, steps):
    box.write("k.cu", SOURCE + 'asm(".data\\n.incbin \\"data\\"\\n.text");\n')
    box.write("data", "one")
    steps.shim("k.cu")
    box.write("data", "two")
    assert b"two" in steps.same("k.cu").files["k.o"]


def test_a_new_header_that_hides_one_of_the_toolkits(box, steps):
    (box.dir / "include").mkdir()
    steps.shim("k.cu", "-Iinclude")
    box.write(
        "include/fatbinary_section.h", '#include_next "fatbinary_section.h"\nint added = 1;\n'
    )
    assert b"added" in steps.same("k.cu", "-Iinclude").files["k.o"]


def test_another_assembler(box, steps):
    box.env["PATH"] = f"{box.dir}/bin:{box.env['PATH']}"
    steps.shim("k.cu")
    box.script("bin/as", 'exec /usr/bin/as --defsym added=1 "$@"')
    assert b"added" in steps.same("k.cu").files["k.o"]


def test_entries_are_safe_to_damage_or_delete(box, steps):
    expected = steps.shim("k.cu")
    entries = list((box.root / "state/steps").rglob("*.step"))
    assert len(entries) == 3
    for entry in entries:
        data = bytearray(entry.read_bytes())
        data[len(data) // 2] ^= 1
        entry.write_bytes(data)
    assert steps.shim("k.cu") == expected
    assert steps.that("reused") == []
    shutil.rmtree(box.root / "state")
    assert steps.shim("k.cu", NVCC_SHIM_REUSE="off") == expected
    assert not (box.root / "state/steps").exists()
