"""ccache and sccache, beneath the shim and above it."""

import json
import os
import socket
import subprocess
import time

import pytest

from sandbox import gencode
from tools import CLI, CMAKE_FILE, PROJECTS, SHIM, gcc, installed, need_program, real_nvcc

pytestmark = pytest.mark.slow
COMPILE = ["-c", "k.cu", "-o", "k.o", "-optf", "flags", *gencode(35, 80)]


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Cache:
    def __init__(self, box, name):
        self.box, self.name = box, name
        self.program = installed(f"build-tools/bin/{name}")
        self.env = {"SCCACHE_SERVER_PORT": str(free_port()), "SCCACHE_IDLE_TIMEOUT": "120"}
        self.env |= {
            f"{name.upper()}_DIR": str(box.root / f"cache-{self.env['SCCACHE_SERVER_PORT']}")
        }

    def count(self, counter):
        counts = self.box.run(self.program, "--print-stats", **self.env).ok().out.split()
        return int(counts[counts.index(counter) + 1])

    def misses(self):
        if self.name == "ccache":
            return self.count("cache_miss")
        shown = self.box.run(self.program, "--show-stats", "--stats-format=json", **self.env)
        return sum(json.loads(shown.ok().out)["stats"]["cache_misses"]["counts"].values())

    def hits(self, *more, **env):
        """Whether a compile through this cache had no miss."""
        before = self.misses()
        (self.box.dir / "k.o").unlink(missing_ok=True)
        self.box.shim(*COMPILE, *more, NVCC_SHIM_LAUNCHER=self.program, **self.env | env).ok()
        return self.misses() == before


@pytest.fixture
def make_cache(box):
    made = []

    def make(name):
        made.append(Cache(box, name))
        return made[-1]

    box.use("12.4").write("flags", "-O1")
    yield make
    for cache in made:
        if cache.name == "sccache":
            box.run(cache.program, "--stop-server", **cache.env)


@pytest.mark.parametrize("name", ["ccache", "sccache"])
def test_cache_beneath_hits_until_something_changes(box, make_cache, name):
    cache = make_cache(name)
    assert not cache.hits()
    assert cache.hits()
    assert cache.hits(NVCC_SHIM_THREADS="2")
    assert not cache.hits(NVCC_SHIM_NVCC=real_nvcc("12.0"))
    assert not cache.hits(NVCC_APPEND_FLAGS="-lineinfo")
    assert not cache.hits(PTXAS_FLAGS="-O0")
    assert not cache.hits(NVCC_SHIM_TARGETS="local", NVCC_SHIM_GPUS="86")
    assert box.embedded("k.o") == {"sm_86"}
    box.write("flags", "-O2")
    assert not cache.hits()

    box.use("12.9")
    compiler = box.dir / "g++"
    for major in (12, 14):
        compiler.unlink(missing_ok=True)
        compiler.symlink_to(gcc(major))
        assert not cache.hits(NVCC_CCBIN=compiler)


@pytest.fixture
def redis(box):
    need_program("redis-server")
    port = str(free_port())
    options = ["--bind", "127.0.0.1", "--port", port, "--save", ""]
    with box.start("redis-server", *options, stdout=subprocess.DEVNULL) as server:
        deadline = time.monotonic() + 20
        while "PONG" not in box.run("redis-cli", "-p", port, "ping").out:
            assert time.monotonic() < deadline
        yield f"redis://127.0.0.1:{port}"
        server.terminate()


@pytest.mark.parametrize(
    ("name", "variable"),
    [("ccache", "CCACHE_REMOTE_STORAGE"), ("sccache", "SCCACHE_REDIS_ENDPOINT")],
)
def test_two_local_caches_share_a_result_through_redis(box, make_cache, redis, name, variable):
    first, second = make_cache(name), make_cache(name)
    for cache in (first, second):
        cache.env[variable] = redis
    assert not first.hits()
    assert second.hits()
    assert box.embedded("k.o") == {"sm_80"}


def test_missing_launcher(box):
    box.shim("-c", "k.cu", NVCC_SHIM_LAUNCHER="/gone/ccache").ends_with("NVS1004", "/gone/ccache")


@pytest.mark.parametrize("name", ["ccache", "sccache"])
@pytest.mark.parametrize("route", ["run", "file"])
def test_cache_above_returns_no_stale_object(box, make_cache, name, route):
    cache = make_cache(name)
    box.use("12.9").env |= cache.env
    prefix = [CLI, "run", "--"] if route == "run" else []
    options = [f"-DCMAKE_CUDA_COMPILER_LAUNCHER={cache.program}", "-GNinja"]
    options += [f"-DCMAKE_PROJECT_INCLUDE_BEFORE={CMAKE_FILE}"] if route == "file" else []
    box.run(*prefix, "cmake", "-S", PROJECTS / "find_toolkit", "-Bbuild", *options).ok()

    def build(deprecated):
        box.run("ninja", "-Cbuild", "clean").ok()
        box.run(*prefix, "ninja", "-Cbuild", NVCC_SHIM_DEPRECATED=deprecated).ok()
        return box.embedded(str(next((box.dir / "build").rglob("main.cu.o"))))

    assert build("keep") == {"sm_52", "sm_90"}
    assert build("drop") == {"sm_90"}
    misses = cache.misses()
    assert build("keep") == {"sm_52", "sm_90"}
    assert cache.misses() == misses > 0


@pytest.mark.parametrize("shell", [[], ["sh", "-c", '"$0" "$@"']])
def test_sccache_whose_server_was_started_outside_run(box, make_cache, shell):
    cache = make_cache("sccache")
    box.use_from_path("12.4").env |= cache.env
    command = [cache.program, "nvcc", "-c", "k.cu", "-o", "k.o", *gencode(35, 80)]
    box.run(*command).fails("compute_35")
    box.under_run(*shell, *command).ok()
    assert box.embedded("k.o") == {"sm_80"}
    assert cache.misses() > 0


def release_in(box):
    return box.run("nm", "k.o").out.split("cuda_")[1][:3]


@pytest.fixture
def ccache(box, make_cache):
    cache = make_cache("ccache")
    box.env |= cache.env
    box.write("k.cu", "#define NAME(a, b) cuda_##a##b\n#define OF(a, b) NAME(a, b)\n"
              "int OF(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);\n")  # fmt: skip
    os.utime(box.dir / "k.cu", (1, 1))  # ccache distrusts a file that has just changed
    return cache


def test_ccache_above_notices_another_toolkit_on_path(box, ccache):
    command = ["-c", "k.cu", "-o", "k.o", "-arch=sm_80"]
    for release, misses in (("12.4", 1), ("12.9", 2), ("12.4", 2)):
        box.use_from_path(release).bare(*command).ok()
        expected = release_in(box)
        box.run(ccache.program, SHIM, *command).ok()
        assert (release_in(box), ccache.misses()) == (expected, misses)


def test_ccache_as_a_rule_launcher_in_a_plain_build(box, ccache):
    box.use_from_path("12.9")
    launcher = f"set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE {ccache.program})"
    options = [f"-DCMAKE_PROJECT_INCLUDE={box.write('cache.cmake', launcher)}", "-Bbuild"]
    box.under_run("cmake", "-S", PROJECTS / "find_toolkit", *options).ok()
    for deprecated, expected in ((None, {"sm_52", "sm_90"}), ("drop", {"sm_90"})):
        box.run("make", "-Cbuild", "clean", "all", NVCC_SHIM_DEPRECATED=deprecated).ok()
        assert box.embedded("build/app") == expected


def test_ccaches_link_still_caches_and_shares_entries_with_bare_nvcc(box, ccache):
    (box.dir / "links").mkdir()
    (box.dir / "links/nvcc").symlink_to(ccache.program)
    box.use_from_path("13.2")
    box.env["PATH"] = f"{box.dir}/links:{box.env['PATH']}"
    for hits, way in enumerate([["env", "nvcc"], [str(CLI), "run", "--", "nvcc"], [str(SHIM)]]):
        box.run(*way, "-c", "k.cu", "-o", "k.o").ok()
        assert (ccache.misses(), ccache.count("direct_cache_hit")) == (1, hits)


@pytest.mark.parametrize("place", ["above", "beneath"])
def test_users_ccache_settings_hold(box, ccache, place):
    box.use_from_path("13.2").env |= {"PTXAS_FLAGS": "-O1", "CCACHE_COMPILERCHECK": "cat check"}
    box.run(ccache.program, "-o", f"extra_files_to_hash={box.dir}/extra").ok()
    way = [CLI, "run", "--", ccache.program, "nvcc"] if place == "above" else [SHIM]
    env = {"NVCC_SHIM_LAUNCHER": ccache.program} if place == "beneath" else {}
    for check, extra, misses in ((1, 1, 1), (1, 1, 1), (2, 1, 2), (2, 2, 3)):
        box.write("check", str(check))
        box.write("extra", str(extra))
        box.run(*way, "-c", "k.cu", "-o", "k.o", **env).ok()
        assert ccache.misses() == misses
