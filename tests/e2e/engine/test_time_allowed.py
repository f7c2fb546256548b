"""Neither the sanitizers nor other tests take away the time that a test allows."""

import pytest

from classes import read_rows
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


HANGS_ON_1 = '#include <stdio.h>\nint main(void) { if (getchar() == 49) for (;;); puts("ok"); }'


def write_problem(folder, inputs, settings=""):
    tests = "".join(f"  t{index}: {{in: {text}, ans: ok}}\n" for index, text in enumerate(inputs))
    write_files(folder, {"p/judge.yaml": f"{settings}points: 1\ntime_limit: 0.05\ntests:\n{tests}",
                         "class/101.c": HANGS_ON_1})


def grade(judge, folder):
    result = judge("grade", "p", "class", "--out", "marks", "--no-explain", cwd=folder)
    assert result.status == 0, result
    return read_rows(folder / "marks/grades.csv")[0]["score"]


@pytest.mark.parametrize("inputs", ["11100", "011110", "11101110"])
def test_a_test_earns_its_marks_after_any_number_of_timeouts(judge, folder, inputs):
    write_problem(folder, inputs)
    line = judge.verdict(folder / "p", folder / "class/101.c")
    assert (line["score"], line["not_run"]) == (2, [])
    assert grade(judge, folder) == "2"


def test_a_regrade_follows_max_timeouts(judge, folder):
    for settings, mark in [("", "2"), ("max_timeouts: 3\n", "0"), ("", "2")]:
        write_problem(folder, "11100", settings)
        assert grade(judge, folder) == mark


def test_importing_a_slow_library_earns_time_unless_a_limit_is_stated(judge, folder, sum_problem):
    programs = {"pandas_.py": "raise SystemExit\nimport os, pandas as pd\n",
                "plots.py": "if 0:\n  from matplotlib import pyplot\n",
                "talks.py": "# import pandas\nprint('import pandas')\n",
                "inline.py": "if 0: " + "import a;" * 5000 + "import pandas\n",
                "own.py": "if 0:\n  from mine import pandas\n"}
    paths = [write_files(folder, programs) / name for name in programs]

    def limits(*flags):
        return [line["limits"]["cpu_ms"] for line in judge.verdicts(sum_problem, *paths, *flags)]
    assert limits() == [5000, 5000, 1000, 1000, 1000]
    assert limits("--time-limit", "2") == [2000] * 5
    write_files(sum_problem, {"judge.yaml": "time_limit: 1\n"})
    assert limits() == [1000] * 5
