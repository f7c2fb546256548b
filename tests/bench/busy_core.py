"""A busy machine is not the author's fault."""

import json
import os
import subprocess
from contextlib import ExitStack

from measuring import JUDGE, Bench, Command, spread

RIVALS = 8
ROUNDS = 3
BURN = "import time\nwhile time.process_time() < {}: pass".format


def busy_core(bench: Bench) -> None:
    """Six children that compute 0.1 s each, under a 1 s limit, on one core with eight rivals"""
    on_one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    command: Command = [*on_one_core, JUDGE, "exec", "--time-limit", "1", "--processes", "2", "--",
                        "sh", "-c", 'for i in 1 2 3 4 5 6; do python3 -c "$0"; done', BURN(0.1)]
    with ExitStack() as stack:
        for _ in range(RIVALS):
            rival = stack.enter_context(subprocess.Popen(
                [*on_one_core, "/usr/bin/python3", "-c", BURN(10)], start_new_session=True))
            stack.callback(rival.kill)
        reports = [json.loads(subprocess.run(command, capture_output=True).stderr)
                   for _ in range(ROUNDS)]
    stretches = [report["wall_ms"] / report["limits"]["wall_ms"] for report in reports]
    verdicts = [report["verdict"] for report in reports]
    bench.report("wall time against its limit", spread(stretches, "x"), "over 1x",
                 min(stretches) > 1)
    bench.report("verdicts", " ".join(verdicts), "all AC", set(verdicts) == {"AC"})
