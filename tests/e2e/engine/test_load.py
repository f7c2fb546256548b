"""A busy machine is not the author's fault."""

import os
import subprocess

from harness import parse_lines

BURN = "import time\nwhile time.process_time() < {}: pass".format


def test_time_that_children_spent_waiting_for_a_core_is_not_idleness(judge):
    on_one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    rivals = [subprocess.Popen([*on_one_core, "python3", "-c", BURN(5)], start_new_session=True,
                               env={"PATH": "/usr/bin"}) for _ in range(8)]
    try:
        script = 'for i in 1 2 3 4 5 6; do python3 -c "$0"; done'
        result = judge("exec", "--time-limit", 1, "--processes", 2, "--",
                       "sh", "-c", script, BURN(0.1), prefix=on_one_core)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    [report] = parse_lines(result.stderr)
    assert report["wall_ms"] > report["limits"]["wall_ms"]
    assert report["verdict"] == "AC"
