"""Flags for cl.exe."""

import pytest

pytestmark = pytest.mark.slow

PTX = ["-ptx", "k.cu"]


def test_cl_flags_given_bare(win):
    studio = win.studio()
    win.prompt(studio, "amd64")
    flags = ["/EHsc", "/bigobj", "/wd4005"]
    win.bare(*PTX, *flags, "-o", "k.ptx").fails("A single input file")
    win.shim(*PTX, *flags, "-o", "k.ptx").ok()
    assert set(flags) <= set(studio.cl_calls()[-1].arguments)
    win.shim(*PTX, "/EHscc", "-o", "k.ptx").ends_with("NVS6002", "'/EHscc'")


def test_msbuilds_nested_quotes(win):
    studio = win.studio()
    win.prompt(studio, "amd64")
    # What -Xcompiler "/EHsc /Fd"a b\vc.pdb" /FS" arrives as.
    command = [*PTX, "-Xcompiler", "/EHsc /Fda", r"b\vc.pdb /FS", "-o", "k.ptx"]
    win.bare(*command).fails("A single input file")
    win.shim(*command).ok()
    assert r"/Fda b\vc.pdb" in studio.cl_calls()[-1].arguments


@pytest.mark.parametrize(("flag", "passed"), [("-O", "-O1"), ("-Od", "-Od"), ("-Ox", "-Ox")])
def test_optimization_flag_that_nvcc_takes_for_its_own(win, flag, passed):
    studio = win.studio()
    win.prompt(studio, "amd64")
    win.bare(flag, "-c", "k.cu").fails("expected a number")
    win.shim(flag, "-c", "k.cu").ok()
    assert passed in studio.cl_calls()[-1].arguments
    assert "repair flags" not in win.cli("plan", "--", "-O", "2", "-c", "k.cu").ok().out


@pytest.mark.parametrize("win", ["13.5"], indirect=True)
def test_cccl_gets_the_conforming_preprocessor(win):
    studio = win.studio()
    win.prompt(studio, "amd64")
    win.shim(*PTX).ok()
    assert "/Zc:preprocessor" not in studio.cl_calls()[-1].arguments
    win.write("k.cu", "#include <cuda/std/__cccl/preprocessor.h>\n")
    win.bare(*PTX).fails("traditional preprocessor")
    assert "rror" not in win.shim(*PTX).ok().text


@pytest.mark.parametrize("win", ["13.5"], indirect=True)
def test_removed_names_are_restored(win):
    win.prompt(win.studio(), "amd64")
    win.write("k.cu", "int f(cudaDeviceProp& p) { return cudaThreadExit() + p.clockRate; }\n")
    win.bare("-c", "k.cu").fails("cudaThreadExit")
    assert win.shim("-c", "k.cu").ok().codes == ["NVS5015"]
