"""`nvcc-shim views`."""

import pytest

from tools import real_nvcc

pytestmark = pytest.mark.quick


def run_view(box, release):
    """Of a toolkit behind a link, which a test can take away."""
    (box.dir / release).symlink_to(real_nvcc(release).parents[1])
    box.under_run("true", NVCC_SHIM_NVCC=box.dir / release).ok()
    [line] = [line for line in box.cli("views").ok().out.splitlines() if f"CUDA {release}" in line]
    return box.dir / line.split()[0]


def test_list_prune_and_remove(box):
    assert box.cli("views").ok().out == ""
    gone, kept = run_view(box, "13.0"), run_view(box, "13.5")
    (box.dir / "13.0").unlink()
    assert box.cli("views").out.count("no longer exists") == 1
    assert box.cli("views", "--prune").ok().out == f"Removed {gone}\n"
    assert not gone.exists()
    assert kept.exists()
    box.cli("views", "--remove", kept).ok()
    assert not kept.exists()
    box.use("13.5").bare("-ptx", "k.cu").ok()


@pytest.mark.parametrize("name", ["bin/mine", "nvcc-shim.toml", "link"])
def test_nothing_of_the_users_is_removed(box, name):
    box.cli("init", "view").ok()
    path = box.dir / "view" / name
    if name == "link":
        path.symlink_to(box.dir / "k.cu")
    else:
        with path.open("a") as file:
            file.write("gpus = [86]\n")
    before = set((box.dir / "view").rglob("*"))
    box.cli("views", "--remove", "view").ends_with("NVS1010", name)
    assert set((box.dir / "view").rglob("*")) == before


@pytest.mark.parametrize("folder", [".", "", "nowhere", "view/bin", "view/include"])
def test_only_a_view_is_removed(box, folder):
    box.cli("init", "view").ok()
    box.cli("views", "--remove", folder).ends_with("NVS1010")
    box.run("view/bin/nvcc", "-V").ok()
    box.cli("views", "--remove", "view/").ok()
    assert [path.name for path in box.dir.iterdir()] == ["k.cu"]
