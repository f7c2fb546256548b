"""Neither the sanitizers nor other tests take away the time that a test allows."""

import pytest

from harness import write_files


def burning(seconds):
    return ("#include <stdio.h>\n#include <time.h>\nint main(void) {\n"
            f'while (clock() < CLOCKS_PER_SEC * {seconds}) {{}}\nputs("ok");\n}}\n')


@pytest.mark.parametrize("name, source, verdict, limit_ms", [
    ("slowed.c", burning(0.4), "AC", 1000),
    ("too_slow.c", burning(9), "TLE", 1000),
    ("unsanitized.py", "import time\nwhile time.process_time() < 0.4: pass\nprint('ok')\n",
     "TLE", 250),
], ids=["slowed", "too slow", "unsanitized"])
def test_a_sanitized_program_gets_four_times_the_time(judge, folder, name, source, verdict,
                                                      limit_ms):
    write_files(folder, {"p/judge.yaml": "sanitize: true\ntime_limit: 0.25\ntests: {t: {ans: ok}}",
                         name: source})
    line = judge.verdict(folder / "p", folder / name, "-j1")
    assert (line["verdict"], line["limits"]["cpu_ms"]) == (verdict, limit_ms)


def test_a_limit_derived_from_sanitized_solutions_is_not_raised_twice(judge, folder):
    package = write_files(folder / "p", {
        "problem.yaml": "", "judge.yaml": "sanitize: true\n", "data/secret/1.in": "",
        "data/secret/1.ans": "ok\n", "submissions/accepted/right.c": burning(0.25)})
    line, findings = judge("verify", "--json", package).lines
    assert (findings["time_limit"]["cpu_ms"], line["limits"]["cpu_ms"]) == (1000, 4000)
