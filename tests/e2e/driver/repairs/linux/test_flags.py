"""Stray flags, variables and toolkit layouts."""

import re

import pytest

from sandbox import PROGRAM
from tools import ROOT, real_nvcc

HOST_PROGRAM = "int main() { return 0; }\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["-fPIC", "-pthread", "-march=native", "-Wall", "-ggdb", "-fsanitize=address,undefined"],
        ["-Os", "-Werror=return-type", "-std=gnu++17", "-Wconversion"],
        ["-O", "-Wall"],
        ["-Werror", "-iquote", "/usr", "--param", "max-inline-insns-auto=9", "-isystem/opt"],
        ["-forward-unknown-to-host-compiler", "-iquote", "/usr", "-Os"],
    ],
)
def test_bare_host_flags_reach_the_host_compiler(box, flags):
    box.bare("-c", "k.cu", *flags).fails("nvcc fatal")
    last_step = box.shim("-c", "k.cu", "-v", *flags).ok().err.splitlines()[-1]
    for flag in flags:
        assert flag.replace("-isystem", "") in last_step or "forward" in flag


@pytest.mark.parametrize(
    "typo", ["-fPIK", "--arch=sm_80", "-Wno-deprecated-gpu-target", "-maxregcount=32", "-gencod"]
)
def test_typo_still_fails(box, typo):
    box.shim("-c", "k.cu", typo).fails(typo.split("=")[0])


def test_linker_flags_keep_their_order(box):
    for name in ("forced", "unused"):
        source = f'#include <cstdio>\nstatic int printed = std::puts("{name}");\n'
        box.bare("-lib", box.write(f"{name}.cpp", source), "-o", f"lib{name}.a").ok()
    box.write("main.cpp", HOST_PROGRAM)
    for forced in (["libforced.a"], ["-L.", "-lforced"]):
        command = ["main.cpp", "-Wl,--whole-archive", *forced, "-Wl,--no-whole-archive"]
        command += ["libunused.a", "-Wl,-rpath,$ORIGIN/a b"]
        box.bare(*command).fails("Unknown option")
        box.shim(*command).ok()
        assert box.run("./a.out").out == "forced\n"
    assert "[$ORIGIN/a b]" in box.run("readelf", "-d", "a.out").out


def test_device_code_in_a_reordered_archive_still_links(box):
    project = ROOT / "tests/projects/device_link"
    box.bare(
        "-rdc=true",
        "-lib",
        project / "twice.cu",
        project / "kernel.cu",
        "-o",
        "a b.a",
        "-Xcompiler=-fPIC",
    ).ok()
    box.shim("-shared", "-Wl,--whole-archive", "a b.a", "-Wl,--no-whole-archive", "-o", "l.so").ok()
    assert "sm_75" in box.embedded("l.so")


def test_versioned_library_as_an_input(box):
    box.run("g++", "-shared", box.write("f.cpp", "int f() { return 0; }"), "-o", "libf.so.1.2").ok()
    box.write("main.cpp", "int f();\nint main() { return f(); }")
    box.bare("main.cpp", "libf.so.1.2").fails("Don't know what to do")
    box.shim("main.cpp", "libf.so.1.2").ok()
    box.run("./a.out", LD_LIBRARY_PATH=".").ok()


@pytest.mark.parametrize("value", ["-Wl,-z,now", "-fPIC,-Wl,-z,now,-Wall", "-fPIC -Wl,-z,now"])
def test_commas_inside_xcompiler(box, value):
    box.write("main.cpp", HOST_PROGRAM)
    box.bare("main.cpp", "-Xcompiler", value).fails()
    box.shim("main.cpp", "-Xcompiler", value).ok()
    assert "BIND_NOW" in box.run("readelf", "-d", "a.out").out


def test_last_of_a_repeated_option_wins(box):
    command = ["-E", "k.cu", "-std=c++23", "-std=c++17"]
    box.bare(*command).fails("c++23")
    box.shim(*command).ok()


@pytest.mark.parametrize(
    ("flags", "env"),
    [(["-isystem", "/usr/include"], {}), ([], {"CPLUS_INCLUDE_PATH": "/usr/include"})],
)
def test_built_in_folder_as_a_system_folder(box, flags, env):
    box.bare("-ptx", "k.cu", *flags, **env).fails("math.h: No such file")
    assert box.shim("-ptx", "k.cu", *flags, **env).ok().ours == []


@pytest.mark.slow
def test_host_lto(box):
    source = "void launch(int*);\n__global__ void other() {}\n"
    box.write("main.cu", source + "int main() { launch(0); other<<<1, 1>>>(); }\n")

    def build(nvcc):
        nvcc("-c", "k.cu", "main.cu", "-Xcompiler", "-O2,-flto=auto").ok()
        return box.run("g++", "-flto", "k.o", "main.o", f"-L{libraries}", "-lcudart_static")

    libraries = box.nvcc.parents[1] / "targets/x86_64-linux/lib"
    build(box.bare).fails("fatbinData")
    build(box.shim).ok()
    assert "-dlto" in box.planned("-dc", "k.cu", "-dlto", "-Xcompiler", "-flto")


@pytest.mark.parametrize(
    ("release", "flags", "library"),
    [
        ("13.0", [], "cudadevrt"),
        ("13.0", ["-cudart", "shared"], "cudadevrt"),
        ("13.5", ["-cudart", "shared"], "cudart"),
    ],
)
@pytest.mark.slow
def test_pips_layout_links(box, release, flags, library):
    box.use(release).write("k.cu", PROGRAM)
    box.hide_system_toolkits()
    box.bare("k.cu", *flags).fails(f"cannot find -l{library}")
    box.shim("k.cu", *flags).ok()
    box.run("./a.out", LD_LIBRARY_PATH=box.nvcc.parents[1] / "lib").ok()


@pytest.mark.slow
@pytest.mark.parametrize(
    "env",
    [
        {"INCLUDES": "/usr/include"},
        {"SYSTEM_INCLUDES": "/usr/include"},
        {"LIBRARIES": "foo"},
        {"NVCC_CCBIN": ""},
        {"PATH": ""},
        {"PATH": None},
    ],
    ids=lambda env: next(iter(env)),
)
def test_variable_that_is_set_by_accident(box, env):
    box.use("13.0").write("k.cu", PROGRAM)
    command = ["k.cu", f"-L{box.nvcc.parents[1]}/lib"]
    box.bare(*command, **env).fails()
    box.shim(*command, **env).ok()


@pytest.mark.parametrize("flags", [["-cudart", "none"], ["-nodlink"]])
def test_stray_variable_that_no_step_reads_is_kept(box, flags):
    box.write("main.cpp", "int main() {}\n")
    box.run("g++", "-c", "main.cpp").ok()
    box.env["INCLUDES"] = "/usr/include"
    box.assert_same_steps("main.o", *flags)


def test_deliberate_variables_are_kept(box):
    box.write("my inc/mine.h", "")
    box.write("k.cu", "#include <mine.h>\n" + PROGRAM)
    env = {"INCLUDES": f'-I"{box.dir}/my inc"', "LIBRARIES": "-lm"}
    box.shim("k.cu", **env).ok()
    assert "unset" not in box.plan("k.cu", **env).out


def test_another_toolkit_in_cpath(box):
    other = real_nvcc("12.4").parents[1] / "targets/x86_64-linux/include"
    box.write("k.cu", "#include <cuda/std/version>\n")
    assert f"{other}/cuda/std" in box.bare("-M", "k.cu", CPATH=other).out
    assert str(other) not in box.shim("-M", "k.cu", CPATH=other).ok().out


def test_tools_load_no_library_from_the_working_directory(box):
    box.write("libm.so.6", "not a library")
    box.bare("-ptx", "k.cu").fails("libm.so.6")
    box.shim("-ptx", "k.cu").ok()


def test_every_repair_is_documented_and_inert_on_a_healthy_call(box):
    table = re.findall(r'"(\w+)"', (ROOT / "driver/settings/repair_names.hpp").read_text())
    documented = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/repairs.md").read_text(), re.M)
    assert documented == table
    healthy = [
        "-dc",
        "-O2",
        "-std=c++17",
        "-Xcompiler=-fPIC,-Wall",
        "-I.",
        "-isystem",
        "/opt",
        "k.cu",
    ]
    box.env["NVCC_SHIM_THREADS"] = "off"  # the repairs for speed are meant for healthy calls
    for command in (healthy, ["k.o", "-arch=sm_80", "-Xlinker", "-z,now", "-lm", "-o", "app"]):
        for name in table:
            others = ",".join(other for other in table if other != name)
            assert "\nrepair " not in box.plan(*command, NVCC_SHIM_DISABLE=others).ok().out
            assert box.planned(*command, NVCC_SHIM_DISABLE=others) == [str(box.nvcc), *command]


@pytest.mark.parametrize(
    ("flags", "winner"),
    [
        (["-Og", "-O0"], []),  # nvcc passes no -O0 on
        (["-O3", "-Os"], ["-Os"]),
        (["-std=gnu++14", "-std=c++17"], ["-std=c++17"]),
        (["-g", "-g0"], ["-g0"]),
    ],
)
def test_later_flag_wins_as_it_does_in_gcc(box, flags, winner):
    box.write("main.cpp", HOST_PROGRAM)
    box.bare("-c", "main.cpp", *flags).fails("nvcc fatal")
    host = box.steps(box.shim("-v", "-c", "main.cpp", *flags).ok())[-1].split()
    assert [word for word in host if word.startswith(("-O", "-std", "-g"))] == winner


@pytest.mark.parametrize(
    "flags",
    [
        ["-Xcompiler=-flto=thin"],
        ["-Xcompiler=-flto,-fsanitize=cfi,-fvisibility=hidden,-fno-sanitize-ignorelist"],
        ["-Xcompiler=-Wl,-z,now"],
    ],
)
def test_flags_that_clang_takes_are_left_alone(box, flags):
    box.assert_same_steps("-c", "k.cu", "-ccbin", "clang++", *flags)


def test_split_flag_that_clang_rejects_is_rejoined(box):
    command = [box.write("main.cpp", HOST_PROGRAM), "-ccbin=clang++", "-Xcompiler=-Wl,--as-needed"]
    box.bare(*command).fails("--as-needed")
    assert box.shim(*command).ok().text == ""


def test_c_library_folder_is_kept_where_it_is_not_built_in(box):
    listing = box.run("g++", "-xc++", "-E", "-v", "/dev/null").err
    folders = listing.split("<...> search starts here:")[1].split("End of")[0].split()
    flags = [word for folder in folders for word in ("-isystem", folder)]
    box.assert_same_steps("-ptx", "k.cu", "-Xcompiler=-nostdinc", *flags)


def test_users_headers_beside_another_toolkits_keep_their_place(box):
    other = real_nvcc("12.4").parents[1] / "targets/x86_64-linux/include"
    box.write("both/config.h", "from_cpath\n")
    (box.dir / "both/cuda_runtime.h").symlink_to(other / "cuda_runtime.h")
    box.write("system/config.h", "from_system\n")
    box.write("k.cu", "#include <config.h>\n")
    command = ["-E", "k.cu", "-isystem", "system"]
    assert box.shim(*command, CPATH="both").ok() == box.bare(*command, CPATH="both")


@pytest.mark.parametrize("value", ["-DFOO=1 -U BAR", "-idirafter /opt", "$(echo -DFOO)"])
def test_options_in_includes_are_kept(box, value):
    box.assert_same_steps("-E", "k.cu", "-o", "k.ii", INCLUDES=value)


def test_link_finds_a_needed_library_in_the_working_directory(box):
    box.run("g++", "-shared", box.write("2.cpp", "int g() { return 0; }"), "-o", "libu2.so").ok()
    source = box.write("1.cpp", "int g();\nint f() { return g(); }")
    box.run("g++", "-shared", "-fPIC", source, "-L.", "-lu2", "-o", "libu1.so").ok()
    box.write("main.cpp", "int f();\nint main() { return f(); }")
    box.assert_same_steps("main.cpp", "-L.", "-lu1")
