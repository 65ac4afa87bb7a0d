"""Times bare nvcc, the shim, ccache and sccache side by side. Arguments choose parts."""

import os
import sys
import tempfile

import calls
import compiles
import old_code
import steps
import windows
from setting import CORES, NVCC

PARTS = {
    "call": calls.per_call,
    "first": calls.first_call,
    "commands": calls.commands,
    "one": steps.one_target,
    "six": compiles.six_targets,
    "local": compiles.local_targets,
    "configure": compiles.configure,
    "saturated": compiles.saturated_build,
    "saturated-small": compiles.saturated_small_build,
    "noisy": compiles.noisy_build,
    "old": old_code.repaired_compiles,
    "host": old_code.healthy_host_calls,
    "wine": windows.vcvars,
}


def main() -> None:
    chosen = sys.argv[1:] or list(PARTS)
    if not set(chosen) <= set(PARTS):
        raise SystemExit(f"The parts are: {' '.join(PARTS)}")
    print(f"{NVCC}, {CORES} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"NVCC_SHIM_NVCC": str(NVCC), "NVCC_SHIM_STATE_DIR": f"{folder}/state"}
        os.environ |= {"XDG_DATA_HOME": f"{folder}/data", "SCCACHE_DIR": f"{folder}/sccache"}
        for name in chosen:
            PARTS[name]()


if __name__ == "__main__":
    main()
