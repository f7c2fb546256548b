"""Toolchains as they are on users' machines."""

import pytest

from harness import write_files

SUM = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int *n = malloc(2 * sizeof *n);
    if (scanf("%d %d", n, n + 1) == 2) printf("%d\\n", SUM);
}
"""


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_sanitizers_pass_a_right_program_and_fail_a_faulty_one(judge, sum_problem, folder,
                                                               isolation):
    write_files(sum_problem, {
        "judge.yaml": "time_limit: 5\nflags: {c: ['-fsanitize=address,undefined', -g]}\n"})
    sums = {"right.c": "n[0] + n[1]", "overrun.c": "n[0] + n[n[1]]",
            "overflow.c": "n[0] + (n[1] << 31)"}
    write_files(folder, {name: SUM.replace("SUM", text) for name, text in sums.items()})
    right, overrun, overflow = judge.verdicts(sum_problem, *(folder / name for name in sums),
                                              "--isolation", isolation)
    assert [line["verdict"] for line in (right, overrun, overflow)] == ["AC", "RTE", "RTE"]
    assert "overrun.c:5" in overrun["judge_message"]
    assert "overflow.c:5" in overflow["judge_message"]


def test_a_shim_on_the_users_path_is_not_taken_for_the_interpreter(judge, sum_problem, folder):
    write_files(folder, {"shims/python3": "#!/bin/sh\nexit 1\n",
                         "a.py": "print(sum(map(int, input().split())))\n"})
    (folder / "shims/python3").chmod(0o755)
    line = judge.verdict(sum_problem, folder / "a.py", env={"PATH": f"{folder}/shims:/usr/bin"})
    assert line["verdict"] == "AC"
