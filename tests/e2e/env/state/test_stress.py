"""Many calls at once on one cold state directory, some of them killed."""

import os
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from processes import eventually, running
from sandbox import gencode
from stepping import with_fixed_names
from tools import SHIM

# The full run is STRESS_CALLS=2000.
CALLS = int(os.environ.get("STRESS_CALLS", "22"))


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["-fatbin", "-c"])  # nvcc's threads, and our steps
def test_no_wrong_result_and_nothing_left(box, phase):
    box.env["NVCC_SHIM_STATE_DIR"] = str(box.root / "state")
    box.bare(phase, box.dir / "k.cu", *gencode(75, 90), "-o", "expected").ok()
    expected = with_fixed_names((box.dir / "expected").read_bytes())

    def call(number):
        dice = random.Random(number)
        output = box.dir / f"{number}.out"
        command = [SHIM, phase, box.dir / "k.cu", *gencode(70, 90), "-o", output]
        with box.start(*command, stderr=subprocess.DEVNULL, process_group=0) as shim:
            if number % 10 != 0:
                assert shim.wait(600) == 0
            else:
                time.sleep(dice.choice([0.02, 0.5, 3]) * dice.random())
                ending = dice.choice([signal.SIGKILL, signal.SIGTERM])
                os.killpg(shim.pid, ending)
                assert shim.wait(600) in (0, -ending)
        assert shim.returncode != 0 or with_fixed_names(output.read_bytes()) == expected

    with ThreadPoolExecutor(32) as pool:
        list(pool.map(call, range(CALLS)))
    eventually(lambda: not running(str(box.root)))
    box.shim("-E", "k.cu").ok()
    assert list(box.temp.iterdir()) == []
