"""Under `run`, the build's own calls of GCC and Clang."""

import pytest

from sandbox import KERNEL
from tools import cmake, gcc

SYNC = "#include <cuda_runtime.h>\nint main(void) { cudaThreadSynchronize(); return 0; }\n"
THRUST = "#include <thrust/functional.h>\nthrust::identity<int> same;\n"
SYSTEM_LIBRARIES = ["-ldl", "-lpthread", "-lrt"]
slow = pytest.mark.slow


@pytest.fixture
def cuda(box):
    return box.use_from_path("13.5").nvcc.parent.parent


@pytest.mark.parametrize(
    ("compiler", "name", "source", "codes"),
    [
        ("g++", "a.cpp", SYNC, ["NVS5015"]),
        (16, "a.cpp", "#include <string>\nuint32_t word;\n", ["NVS5015"]),
        pytest.param("clang++", "a.cpp", SYNC, ["NVS5015"], marks=slow),
        pytest.param("clang-22", "a.c", SYNC, ["NVS5015"], marks=slow),
        pytest.param("c++", "a.cpp", THRUST, ["NVS5014", "NVS6008"], marks=slow),
    ],
)
def test_host_file_gets_the_same_help(box, cuda, compiler, name, source, codes):
    box.write(name, source)
    program = gcc(compiler) if compiler == 16 else compiler
    command = [program, f"-I{cuda}/include", "-c", name]
    command += ["-std=gnu++11"] if source == THRUST else []
    box.run(*command).fails()
    result = box.under_run(*command).ok()
    assert (result.codes, result.err.splitlines()) == (codes, result.ours)
    box.under_run(*command, NVCC_SHIM_DISABLE="compat").fails()


def test_calls_that_work_or_cannot_be_helped_are_the_same(box, cuda):
    box.write("a b.cpp", "int f() { int unused; return 1; }\n")
    box.write("bad.c", "int f(void) { return typo; }\n")
    box.write("conftest.cpp", SYNC)
    box.write("flags", "-Wall -O1")
    box.script(
        "build",
        "g++ @flags -g -MD -I . -o a.o -c 'a b.cpp' && cksum a.o a.d\n"
        "echo 'int x;' | cc -x c -E -P -; cc -dumpversion; g++ -MM 'a b.cpp'\n"
        "gcc -c bad.c; echo $?\n"
        f"g++ -I{cuda}/include -c conftest.cpp; echo $?; cp conftest.cpp own.cpp\n"
        f"g++ -I{cuda}/include -c own.cpp 2>/dev/null; echo $?",
    )
    bare = box.run("./build").ok()
    assert "unused" in bare.err
    assert box.under_run("./build") == bare


def test_link_by_gcc_gets_the_cpp_library(box, cuda):
    box.write("k.cu", KERNEL + "int main() {}")
    box.bare("-c", "k.cu").ok()
    command = ["gcc", "k.o", f"{cuda}/lib/libcudart_static.a", *SYSTEM_LIBRARIES]
    box.run(*command).fails("__cxa_guard")
    assert box.under_run(*command).ok().codes == ["NVS6008"]
    box.run("./a.out").ok()
    assert box.under_run(*command[:2]).fails("__cuda").codes[-1] == "NVS5010"


@slow
@pytest.mark.parametrize("linker", ["g++", "nvcc"])
def test_c_that_called_a_removed_function_undeclared_links(box, cuda, linker):
    box.write("a.c", SYNC)
    box.run("gcc-12", f"-I{cuda}/include", "-c", "a.c").ok()
    command = [linker, "a.o", f"{cuda}/lib/libcudart_static.a", *SYSTEM_LIBRARIES]
    box.run(*command).fails("cudaThreadSynchronize")
    assert box.under_run(*command).ok().codes == ["NVS5015"]
    box.run("./a.out").ok()


@pytest.mark.parametrize("library", ["-lcudart_static", "-lcudart"])
def test_link_that_does_not_find_the_wheels_runtime(box, cuda, library):
    """As Cargo's cc crate links."""
    box.write("a.c", "int cudaFree(void*);\nint main(void) { return cudaFree(0) < 0; }\n")
    # A toolkit may have put links into the linker's own folders.
    link = ("gcc", "a.c", "-Wl,-nostdlib", library, *SYSTEM_LIBRARIES)
    box.run(*link).fails("cannot find")
    assert len(box.under_run(*link).ok().codes) == 1
    box.run("./a.out", LD_LIBRARY_PATH=cuda / "lib").ok()
    box.under_run("gcc", "a.c", "-lcudart_mine").fails("cannot find")


def test_host_file_gets_the_headers_of_a_library_wheel(box, cuda):
    """As when PyTorch's libraries are in another environment than the compiler."""
    box.install_library_wheel()
    box.write("a.cpp", "#include <nvjpeg.h>\n")
    command = ("g++", "-c", "a.cpp", f"-I{cuda}/include")
    box.run(*command).fails("nvjpeg.h")
    assert len(box.under_run(*command).ok().codes) == 1
    box.under_run(*command[:-1]).fails("nvjpeg.h")  # which toolkit is not known


def test_old_c_is_explained_with_the_flag_that_accepts_it(box):
    box.write("a.c", 'int main(void) { return puts("old") < 0; }\n')
    command = [str(gcc(16)).replace("g++", "gcc"), "-c", "a.c"]
    box.under_run(*command).ends_with("NVS3016", "-fpermissive")
    box.under_run(*command, "-fpermissive").ok()


@slow
def test_old_findcuda_project_with_a_probe(box, cuda):
    box.write("k.cu", THRUST + KERNEL)
    box.write("main.cpp", THRUST.replace("same", "other") + SYNC)
    box.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 2.8)
        project(old)
        find_package(CUDA REQUIRED)
        include(CheckCXXSourceCompiles)
        set(CMAKE_REQUIRED_INCLUDES ${CUDA_INCLUDE_DIRS})
        set(CMAKE_REQUIRED_LIBRARIES ${CUDA_LIBRARIES})
        file(READ probe.txt probe)
        check_cxx_source_compiles("${probe}" HAS_THREAD_SYNC)
        set(CMAKE_CXX_FLAGS -std=c++11)
        set(CUDA_NVCC_FLAGS -arch=sm_35)
        cuda_add_executable(old k.cu main.cpp)""",
    )
    box.write("probe.txt", SYNC)
    box.run(cmake("4.4"), "-B", "bare").fails("CMake < 3.5")
    assert "HAS_THREAD_SYNC - Failed" in box.under_run(cmake("4.4"), "-B", "build").ok().out
    box.under_run(cmake("4.4"), "--build", "build").ok()
    box.run("build/old").ok()


def test_policy_that_cmake_4_has_dropped_is_explained(box):
    box.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 2.8)\ncmake_policy(SET CMP0026 OLD)\nproject(p NONE)",
    )
    box.under_run(cmake("4.4"), "-B", "build").ends_with("NVS8003", "CMake 3")
    box.under_run(cmake("3.18"), "-B", "build", "-S", ".").ok()
