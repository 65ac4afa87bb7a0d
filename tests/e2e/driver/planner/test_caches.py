"""ccache and sccache, beneath the shim and above it."""

import json
import socket
import subprocess
import time

import pytest

from sandbox import gencode
from tools import CLI, CMAKE_FILE, PROJECTS, gcc, installed, need_program, real_nvcc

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

    def misses(self):
        if self.name == "ccache":
            counts = self.box.run(self.program, "--print-stats", **self.env).ok().out.split()
            return int(counts[counts.index("cache_miss") + 1])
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
