"""The rules of docs/architecture.md, checked on the source."""

import re

import pytest

from tools import ROOT

pytestmark = pytest.mark.quick

ROWS = re.findall(
    r"^\| (`(?:env|driver)/.*?) \|", (ROOT / "docs/architecture.md").read_text(), re.M
)
# Folders of one row share a rank, so neither may include the other.
RANKS = {name: rank for rank, row in enumerate(ROWS) for name in re.findall(r"`(\w+/\w+)`", row)}
SOURCES = {
    str(path.relative_to(ROOT)): path.read_text()
    for top in ("env", "driver")
    for path in (ROOT / top).rglob("*.[ch]pp")
}


def is_allowed(source, header):
    """A header without a folder, or with "..", is in no layer."""
    own, other = ("/".join(path.split("/")[:2]) for path in (source, header))
    return ".." not in header and (own == other or RANKS.get(other, len(ROWS)) < RANKS[own])


def wrong_includes(source, text):
    headers = re.findall(r'^\s*#\s*include\s*(?:"|<(?=env/|driver/))([^">]+)', text, re.M)
    return [(source, header) for header in headers if not is_allowed(source, header)]


def test_every_include_points_down_the_layers():
    assert {"/".join(source.split("/")[:2]) for source in SOURCES} == set(RANKS)
    assert [
        wrong for source, text in SOURCES.items() for wrong in wrong_includes(source, text)
    ] == []


@pytest.mark.parametrize(
    ("source", "include"),
    [
        ("env/base/text.cpp", '"env/os/machine.hpp"'),
        ("env/os/linux/run.cpp", "<driver/plan/plan.hpp>"),
        ("env/msvc/vcvars.cpp", '"env/gcc/compiler.hpp"'),
        ("driver/diagnoses/rules.cpp", '"driver/repairs/repairs.hpp"'),
        ("driver/scan/scanner.cpp", '"../diagnoses/rules.hpp"'),
    ],
)
def test_include_that_points_up_or_sideways_is_found(source, include):
    assert len(wrong_includes(source, f"#include {include}\n" + SOURCES[source])) == 1


@pytest.mark.parametrize(
    ("pattern", "homes"),
    [
        (r"#include <(windows\.h|unistd\.h|fcntl\.h|sys/)", ("env/os/linux/", "env/os/windows/")),
        (r"(Release|advise_toolkit\()\{\d", ("env/cuda/releases",)),
        (r'"NVCC_CCBIN"', ("driver/plan/host_compiler", "env/state/prober")),
        (r"#include <CLI/", ("driver/cli/main.cpp",)),
        (r"#include <toml", ("driver/settings/settings_file.cpp",)),
        (r"#include <nlohmann/", ("driver/cli/doctor/json_report.cpp",)),
        (r"#include <xxhash", ("env/base/content_hash.cpp",)),
    ],
)
def test_each_stays_in_its_place(pattern, homes):
    users = [source for source, text in SOURCES.items() if re.search(pattern, text)]
    assert [source for source in users if not source.startswith(homes)] == []
