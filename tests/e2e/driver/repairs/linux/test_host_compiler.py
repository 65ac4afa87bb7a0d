"""Choosing a host compiler that works."""

import shutil

import pytest

from sandbox import PROGRAM
from tools import OWN_LIBSTDCXX, ROOT, SHIM, gcc, glibc_2_41, installed, need_program

USES_LIBRARY = "#include <chrono>\n#include <functional>\n#include <vector>\n" + PROGRAM
NEWEST_GCC = {"12.0": 12, "12.4": 13, "12.9": 14, "13.2": 15, "13.5": 16}
REFUSED = "unsupported GNU version"


def ccbin_in(planned):
    return planned[planned.index("-ccbin") + 1]


@pytest.mark.slow
@pytest.mark.parametrize("major", [12, 14, 16])
@pytest.mark.parametrize("release", NEWEST_GCC)
def test_every_toolkit_with_every_gcc(box, release, major):
    box.use(release).first_on_path(gcc(major))
    box.write("k.cu", USES_LIBRARY)
    command = ["--keep", "-arch=sm_80", "k.cu", "-o", "app"]
    bare = box.bare(*command)
    if major > NEWEST_GCC[release]:
        bare.fails(REFUSED)
        assert box.shim(*command).ok().codes == ["NVS3001"]
    else:
        expected = (box.dir / "app").read_bytes()
        assert box.shim(*command) == bare.ok()
        assert (box.dir / "app").read_bytes() == expected
    box.run("./app").ok()


@pytest.mark.slow
@pytest.mark.parametrize("explicit", [False, True])
def test_cmake_project_with_newer_cpp_links_and_runs(box, explicit):
    box.use("12.4").env["NVCC_SHIM_STATE_DIR"] = str(box.root / "state")
    options = [f"-DCMAKE_{name}_COMPILER={gcc(16)}" for name in ("CXX", "CUDA_HOST")]
    if not explicit:
        box.first_on_path(gcc(16))
        options = []
    configure = ["cmake", "-S", ROOT / "tests/projects/device_link", "-GNinja", *options]
    configure.append("-DCMAKE_BUILD_TYPE=Release")
    box.run(*configure, "-Bbare", f"-DCMAKE_CUDA_COMPILER={box.nvcc}").fails(REFUSED)
    box.run(*configure, "-Bbuild", f"-DCMAKE_CUDA_COMPILER={SHIM}").ok()
    shutil.rmtree(box.root / "state")
    box.run("cmake", "--build", "build").ok()
    libraries = gcc(16).parents[1] / "lib"
    assert box.run("build/app", LD_LIBRARY_PATH=libraries).ok().out == "host code ran\n"


@pytest.mark.slow
def test_nvcc_links_with_the_newer_compiler(box):
    project = ROOT / "tests/projects/device_link"
    box.run(gcc(16), "-std=c++20", "-O2", "-c", project / "main.cpp").ok()
    command = ["-rdc=true", project / "kernel.cu", project / "twice.cu", "main.o", "-o", "app"]
    command.append(OWN_LIBSTDCXX)
    box.use("12.4").bare(*command, "-ccbin", gcc(12)).fails("_M_replace_cold")
    box.shim(*command, "-ccbin", gcc(16)).ok()


def test_newest_working_compiler_wins_unless_a_variable_names_one(box):
    box.use("12.9").env["PATH"] += f":{gcc(14).parent}"
    command = ["-c", "k.cu", "-ccbin", gcc(16)]
    assert ccbin_in(box.planned(*command)) == str(gcc(14))
    assert ccbin_in(box.planned(*command, CXX="g++-12")) == str(gcc(12))
    assert ccbin_in(box.planned(*command, CXX="g++-12", CUDAHOSTCXX=gcc(14))) == str(gcc(14))
    assert ccbin_in(box.planned(*command, CXX=gcc(16))) == str(gcc(14))
    assert ccbin_in(box.planned("-c", "k.cu", NVCC_CCBIN=gcc(16))) == str(gcc(14))


@pytest.mark.parametrize("ccbin", ["g++-12", "/usr/bin", "clang++"])
def test_compiler_that_works_is_never_replaced(box, ccbin):
    box.env["PATH"] += f":{gcc(14).parent}"
    assert ccbin_in(box.planned("-c", "k.cu", "-ccbin", ccbin)) == ccbin


def test_replacement_finds_its_assembler_on_a_path_like_bazels(box):
    box.use("12.4").first_on_path(gcc(16))
    box.env["PATH"] = str(box.root / "compiler")
    box.bare("-c", "k.cu").fails(REFUSED)
    assert box.shim("-c", "k.cu").ok().codes == ["NVS3001"]
    box.shim("-c", "k.cu", "-ccbin", gcc(12)).fails("runs as, which is not installed")


def test_override_flag_that_does_not_help(box):
    command = ["-ptx", "k.cu", "-ccbin", gcc(14), "-allow-unsupported-compiler"]
    box.use("12.4").bare(*command).fails("user-defined literal operator")
    box.shim(*command).ok()


@pytest.mark.parametrize("ccbin", ["g++-7", "/gone/g++", ""])
def test_missing_compiler(box, ccbin):
    box.write("k.cu", PROGRAM)
    box.bare("k.cu", "-ccbin", ccbin).fails("Failed to preprocess host compiler")
    box.shim("-c", "k.cu", "-ccbin", ccbin).ok()
    box.shim("k.o", "-ccbin", ccbin).ok()


def test_missing_cross_compiler_is_not_replaced_by_a_native_one(box):
    box.shim("-c", "k.cu", "-ccbin", "aarch64-linux-gnu-g++").ends_with("NVS3004", "aarch64")


def test_gcc_whose_gxx_is_missing(box):
    # A copy of the driver looks for cc1plus beside itself.
    (box.dir / "lone/bin").mkdir(parents=True)
    shutil.copy(gcc(12).with_name("gcc-12"), box.dir / "lone/bin/gcc")
    box.env["PATH"] = f"{box.dir}/lone/bin:/usr/bin"
    box.bare("-c", "k.cu").fails("cc1plus")
    assert box.shim("-c", "k.cu").ok().codes == ["NVS3001"]


@pytest.mark.slow
def test_gcc_with_no_gxx_to_link(box):
    box.script("only/gcc", f'exec {gcc(12)} "$@"')
    box.write("k.cu", PROGRAM)
    box.bare("k.cu", "-ccbin", "only").fails("g++")
    assert box.shim("k.cu", "-ccbin", "only").ok().codes == ["NVS3001"]


def test_with_no_working_compiler_the_package_is_named(box):
    # An edited copy of the toolkit's header stands in for a machine that has only new compilers.
    box.use("12.4")
    header = box.nvcc.parents[1] / "targets/x86_64-linux/include/crt/host_config.h"
    box.write("strict.h", header.read_text().replace("> 13", "> 9").replace(">= 18", ">= 9"))
    box.mount(f"mount --bind strict.h {header}")
    box.shim("-c", "k.cu").ends_with("NVS3002", "g++-9")


def test_compiler_replaced_in_place_is_noticed(box):
    compiler = box.script("bin/g++", f'exec {gcc(12)} "$@"')
    assert box.shim("-ptx", "k.cu", "-ccbin", compiler).ok().ours == []
    box.script("bin/g++", f'exec {gcc(16)} "$@"')
    assert box.shim("-ptx", "k.cu", "-ccbin", compiler).ok().codes == ["NVS3001"]


MATH = """#include <cmath>
__global__ void half_turns(double* d, float* f) { *d = cospi(*d) + sinpi(*d); *f = cospif(*f); }
// Declarations of glibc 2.41 that clash with nothing must stay.
long double untouched(long double x) { return cospil(x) + tanpi(1.0) + exp2m1(1.0); }
"""


@pytest.mark.parametrize("release", ["12.4", "12.9"])
def test_glibc_2_41(box, release):
    box.use(release).write("k.cu", MATH)
    command = ["-c", "k.cu", "-arch=sm_80", "-MD", "-Werror=all-warnings", *glibc_2_41()]
    box.bare(*command).fails('previous function "cospi"')
    assert box.shim(*command).ok().text == ""
    [overlay] = box.home.rglob("mathcalls.h")
    assert str(overlay) in (box.dir / "k.d").read_text()


def test_glibc_overlay_only_where_it_clashes(box):
    command = ["-c", "k.cu", *glibc_2_41()]
    assert box.planned(*command)[1:] == command


@pytest.mark.slow
@pytest.mark.parametrize("chooser", ["variable", "ccache"])
def test_wrapper_that_changes_its_compiler_is_judged_as_it_is_now(box, chooser):
    box.start_log()
    box.script("bin/mpic++", 'exec "$OMPI_CXX" "$@"')
    (box.dir / "bin/g++").symlink_to(installed("build-tools/bin/ccache"))
    command = ["-ptx", "k.cu", "-ccbin", "bin/mpic++" if chooser == "variable" else "bin/g++"]
    name = "OMPI_CXX" if chooser == "variable" else "CCACHE_COMPILER"
    for _ in range(2):
        box.bare(*command, **{name: gcc(16)}).fails(REFUSED)
        assert box.shim(*command, **{name: gcc(16)}).ok().codes == ["NVS3001"]
        box.assert_same_steps(*command, **{name: gcc(14)})


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_replacement_keeps_a_wrappers_flags(box, compiler):
    refused = gcc(16) if compiler == "gcc" else need_program("clang++-22")
    box.script("g++", f'exec {refused} -D_GLIBCXX_USE_CXX11_ABI=0 "-DTEXT=a, b" "$@" -DLAST=1')
    box.write("k.cu", "#include <string>\nint TEXT = LAST;\nvoid f(std::string) {}\n")
    box.bare("-c", "k.cu", "-ccbin", "./g++").fails("unsupported")
    assert box.shim("-c", "k.cu", "-ccbin", "./g++").ok().codes == ["NVS3001"]
    assert " _Z1fSs\n" in box.run("nm", "k.o").out


@pytest.mark.parametrize("command", ["{} -Wp,-DHIDDEN", "{} -fhardened", "CPATH=/opt {}"])
def test_wrapper_flag_that_cannot_be_kept_is_the_reason(box, command):
    box.script("g++", command.format(gcc(16)) + ' "$@"')
    box.shim("-ptx", "k.cu", "-ccbin", "./g++").ends_with("NVS3002", "gcc 16", "and ")
    assert not (box.dir / "k.ptx").exists()


@pytest.mark.parametrize("ccbin", ["/opt/aarch64/bin/g++", "arm-none-eabi-g++", "q++", "mpicxx"])
def test_missing_compiler_of_unknown_kind_is_not_replaced(box, ccbin):
    bare = box.bare("-c", "k.cu", "-ccbin", ccbin).fails()
    assert box.shim("-c", "k.cu", "-ccbin", ccbin).ends_with("NVS3004").status == bare.status


def test_compiler_that_a_sites_script_chooses(box):
    box.use("12.9").first_on_path(gcc(16))
    box.nvcc = box.script("site/nvcc", f'exec env NVCC_CCBIN="$SITE" {box.nvcc} "$@"')
    box.env |= {"NVCC_SHIM_NVCC": str(box.nvcc), "SITE": str(gcc(14))}
    box.assert_same_steps("-ptx", "k.cu")
    assert box.shim("--dryrun", "-c", "k.cu").ok().ours == []
    refused = box.script("refused", f'exec {gcc(16)} "$@"')
    assert str(refused) in box.shim("-ptx", "k.cu", SITE=refused).ok().ours[0]


def test_coverage_is_written_or_the_call_fails_with_the_reason(box):
    box.first_on_path(gcc(16))
    box.write("k.cu", PROGRAM)
    command = ["k.cu", "-Xcompiler=-fprofile-generate"]
    box.bare(*command).fails(REFUSED)
    box.shim("-c", *command).ends_with("NVS3002", "-fprofile-generate")
    box.shim("--keep", *command).ok()
    assert box.run("./a.out").ok().err == ""
    assert list(box.dir.rglob("*.gcda"))


@pytest.mark.parametrize("flag", ["-flto", "@flags", "-fsanitize=address"])
def test_replacements_object_links_with_the_users_compiler(box, flag):
    box.first_on_path(gcc(16))
    box.write("k.cu", PROGRAM)
    box.write("flags", "-flto=auto")
    box.bare("-c", "k.cu", "-Xcompiler", flag).fails(REFUSED)
    box.shim("-c", "k.cu", "-Xcompiler", flag).ok()
    libraries = box.nvcc.parents[1] / "targets/x86_64-linux/lib"
    box.run("g++", flag, "k.o", f"-L{libraries}", "-lcudart_static").ok()
    box.run(
        "./a.out", LD_LIBRARY_PATH=gcc(16).parents[1] / "lib", ASAN_OPTIONS="detect_leaks=0"
    ).ok()


def test_override_flag_that_helps_this_source(box):
    box.write("k.cu", "")
    flags = ["-allow-unsupported-compiler", "-std=c++17"]
    box.assert_same_steps("-ptx", "k.cu", "-ccbin", gcc(16), *flags)
