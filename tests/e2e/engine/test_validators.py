"""Packages that judge with their own programs: validators, interactors, passes and drivers."""

import pytest

from harness import write_files
from packages import (CRASH, NEAR, RIGHT, SLOW, WRONG, cases, current, legacy, right_unless,
                      validator)


def judge_all(judge, folder, package, submissions, *flags):
    write_files(folder / "package", package)
    write_files(folder, submissions)
    return judge.verdicts(folder / "package", *(folder / name for name in submissions), *flags)


def codes(lines):
    return [line["verdict"] for line in lines]


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_validator_decides_and_only_its_team_message_is_for_the_author(each_user, folder,
                                                                         isolation):
    package = {**current(), **cases("secret", 5), "output_validator/near.py": NEAR}
    right, wrong = judge_all(each_user, folder, package, {"a.py": RIGHT, "b.py": WRONG},
                             "--isolation", isolation)
    assert codes([right, wrong]) == ["AC", "WA"]
    assert wrong["message"] == "wrong answer on sample/1: you said 1"
    assert wrong["judge_message"] == "wanted 2"


def test_legacy_group_flags_come_after_the_problems_own(judge, folder):
    package = {**legacy("validation: custom\nvalidator_flags: 1\n"), **cases("secret", 5),
               "data/secret/testdata.yaml": "output_validator_flags: 5\n",
               "output_validators/near/near.py": NEAR}
    assert codes(judge_all(judge, folder, package, {"b.py": WRONG})) == ["AC"]


def test_a_legacy_validator_that_is_not_declared_is_not_used(judge, folder):
    package = write_files(folder / "p", {**legacy(), "output_validators/v.py": "exit(42)\n"})
    result = judge("run", "--json", package, write_files(folder, {"b.py": WRONG}) / "b.py")
    assert codes(result.lines) == ["WA"]
    assert "is not used" in result.stderr


def test_all_of_several_legacy_validators_must_accept(judge, folder):
    package = {**legacy("validation: custom\n"), "output_validators/a.py": "exit(42)\n",
               "output_validators/b.py": NEAR}
    assert codes(judge_all(judge, folder, package, {"a.py": RIGHT, "b.py": WRONG})) == ["AC", "WA"]


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_build_and_run_scripts_work_even_with_crlf(judge, folder, isolation):
    package = {
        **current(),
        "output_validator/build": "#!/bin/sh\r\ncc -o check check.c\r\nchmod +x check\r\n",
        "output_validator/run": '#!/bin/sh\r\ncd "$(dirname "$0")"\r\nexec ./check "$@"\r\n',
        "output_validator/check.c": """#include <stdio.h>
            int main(int count, char **paths) {
                int got, wanted;
                return scanf("%d", &got) == 1 && fscanf(fopen(paths[2], "r"), "%d", &wanted) == 1
                    && got == wanted ? 42 : 43;
            }"""}
    lines = judge_all(judge, folder, package, {"a.py": RIGHT, "b.py": WRONG},
                      "--isolation", isolation)
    assert codes(lines) == ["AC", "WA"]


@pytest.mark.parametrize("body, words", [
    ("raise ValueError('lost my place')", "lost my place"),
    ("sys.exit(0)", "status 0"),
    ("os.abort()", "SIGABRT"),
    ("while True: pass", "time limit"),
    ("import time; time.sleep(100)", "idle"),
    ("say('nextpass.in', 1); sys.exit(42)", "not multi-pass"),
])
def test_a_faulty_validator_is_a_judge_error(judge, folder, body, words):
    package = {**current(limits="  validation_time: 1\n"), "output_validator/v.py": validator(body)}
    write_files(folder, {"a.py": RIGHT})
    result = judge("run", "--json", write_files(folder / "p", package), folder / "a.py")
    [line] = result.lines
    assert (result.status, line["verdict"], line["score"]) == (3, "JE", None)
    assert words in line["judge_message"]
    assert words not in line["message"]


def test_a_validator_that_does_not_compile_makes_the_problem_unusable(judge, folder):
    package = write_files(folder / "p", {**current(), "output_validator/v.c": "int main( {"})
    result = judge("run", package, write_files(folder, {"a.py": RIGHT}) / "a.py")
    assert result.status == 2
    assert "output_validator" in result.stderr and "v.c:1" in result.stderr


def test_a_validator_is_confined_and_its_links_are_not_followed(judge, folder):
    secret = write_files(folder, {"secret.txt": "MARKER"}) / "secret.txt"
    body = (f"os.symlink('{secret}', feedback + 'judgemessage.txt')\n"
            f"sys.exit(42 if os.path.exists('{secret}') else 43)\n")
    [line] = judge_all(judge, folder, {**current(), "output_validator/v.py": validator(body)},
                       {"a.py": RIGHT})
    assert line["verdict"] == "WA"
    assert "MARKER" not in str(line)


INTERACTOR = validator("""
print(n, flush=True)
reply = sys.stdin.readline().strip()
print('yes' if reply == str(2 * n) else 'no', flush=True)
sys.exit(42 if reply == str(2 * n) else 43)
""")
ASK = "print({}, flush=True)\nverdict = input()\n".format


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_the_order_of_verdicts_in_a_dialogue(judge, folder, isolation):
    package = {**current("type: interactive\n", seconds=0.5), "output_validator/v.py": INTERACTOR}
    del package["data/sample/1.ans"]
    right, wrong = ASK("2 * int(input())"), ASK("input()")
    submissions = {
        "right.py": (right, "AC"),
        "wrong.py": (wrong, "WA"),
        "rejected_then_hangs.py": (wrong + "import time; time.sleep(100)\n", "WA"),
        "rejected_then_floods.py": (wrong + "while True: print('x' * 1000)\n", "WA"),
        "rejected_then_crashes.py": (wrong + "import os; os.abort()\n", "WA"),
        "rejected_then_reads_on.py": (wrong + "input()\n", "WA"),
        "rejected_with_failed_thread.py": (
            "import threading\nthread = threading.Thread(target=lambda: 1 // 0)\n"
            "thread.start()\nthread.join()\n" + wrong + "input()\n", "WA"),
        "leaves_early.py": ("pass\n", "WA"),
        "crashes_first.py": (CRASH, "RTE"),
        "accepted_then_crashes.py": (right + CRASH, "RTE"),
        "accepted_then_loops.py": (right + SLOW, "TLE"),
        "never_flushes.py": ("import os\nprint(2 * int(input()))\nos.read(0, 1)\n", "TLE"),
    }
    lines = judge_all(judge, folder, package,
                      {name: text for name, (text, _) in submissions.items()},
                      "--isolation", isolation)
    assert dict(zip(submissions, codes(lines))) == {n: c for n, (_, c) in submissions.items()}


def test_a_submission_can_read_until_the_interactor_closes_its_output(judge, folder):
    body = "print(n, flush=True)\nos.close(1)\nsys.exit(42 if input() == str(2 * n) else 43)\n"
    package = {**current("type: interactive\n"), "output_validator/v.py": validator(body)}
    reads_all = "import sys\nprint(2 * int(sys.stdin.read()))\n"
    assert codes(judge_all(judge, folder, package, {"a.py": reads_all})) == ["AC"]


def test_an_interactor_that_crashes_outranks_the_submissions_failure(judge, folder):
    package = {**legacy("validation: custom interactive\n"),
               "output_validators/v.py": validator("input()\n")}
    [line] = judge_all(judge, folder, package, {"a.py": CRASH})
    assert line["verdict"] == "JE"
    assert "EOFError" in line["judge_message"]


def test_waiting_for_a_slow_interactor_is_not_the_submissions_time(judge, folder):
    think = "import time\nwhile time.process_time() < 2.2: pass\n"
    package = {**current("type: interactive\n", seconds=0.3),
               "output_validator/v.py": think + INTERACTOR}
    assert codes(judge_all(judge, folder, package, {"a.py": ASK("2 * int(input())")})) == ["AC"]


PASSES = validator("""
got = int(input())
say('judgemessage.txt', f'{n}>{got} ')
if got != 2 * n: sys.exit(43)
if got < int(flags[0]): say('nextpass.in', got)
sys.exit(42)
""")


def multi_pass(last, passes):
    return {**current("type: multi-pass\n", f"  validation_passes: {passes}\n"),
            "data/sample/test_group.yaml": f"output_validator_args: ['{last}']\n",
            "output_validator/v.py": PASSES}


def test_each_pass_gets_the_next_input_and_keeps_the_feedback_but_no_files(judge, folder):
    remembers = "import os\nassert not os.path.exists('note')\nopen('note', 'w')\n" + RIGHT
    right, late = judge_all(judge, folder, multi_pass(8, 3), {
        "a.py": remembers, "b.py": right_unless("n == 4", "n = 0")})
    assert codes([right, late]) == ["AC", "WA"]
    assert right["tests"][0]["judge_message"] == "1>2 2>4 4>8"


def test_too_many_passes_are_a_judge_error(judge, folder):
    [line] = judge_all(judge, folder, multi_pass(8, 2), {"a.py": RIGHT})
    assert line["verdict"] == "JE"
    assert "2 passes" in line["judge_message"]


def test_a_problem_can_be_interactive_and_multi_pass(judge, folder):
    body = "print(n, flush=True)\n" + PASSES[PASSES.index("got ="):].replace("flags[0]", "4")
    package = {**legacy("validation: custom interactive multi-pass\n"),
               "output_validators/v.py": validator(body)}
    [line] = judge_all(judge, folder, package, {"a.py": RIGHT})
    assert (line["verdict"], line["tests"][0]["judge_message"]) == ("AC", "1>2 2>4")


def test_included_drivers_are_laid_over_the_submission_and_may_fork(judge, folder):
    package = {
        **current(),
        "include/c/driver.c": """#include <stdio.h>
            #include <sys/wait.h>
            #include <unistd.h>
            int twice(int);
            int main(void) {
                int n;
                if (fork() == 0 && scanf("%d", &n) == 1) printf("%d\\n", twice(n));
                wait(NULL);
            }""",
        "include/python3/main.py": "from solution import twice\nprint(twice(int(input())))\n",
        "include/default/factor.txt": "2",
    }
    lines = judge_all(judge, folder, package, {
        "a.c": "int twice(int n) { return 2 * n; }",
        "solution.py": "def twice(n): return 2 * n\n",
        "a.js": "console.log(+require('fs').readFileSync('factor.txt'))\n"})
    assert codes(lines) == ["AC", "AC", "AC"]
    assert lines[2]["limits"]["processes"] == 1


def test_a_test_has_its_own_arguments_and_files(judge, folder):
    package = {**current(), "data/sample/1.yaml": "args: [--add, '5']\n",
               "data/sample/1.files/extra.txt": "-3", **cases("secret", 0)}
    program = ("import os, sys\nprint(int(sys.argv[2]) + int(open('extra.txt').read())\n"
               "      if len(sys.argv) > 1 else len(os.listdir()))\n")
    assert codes(judge_all(judge, folder, package, {"a.py": program})) == ["AC"]


def test_a_stated_limit_on_code_size_is_a_compile_error(judge, folder):
    lines = judge_all(judge, folder, current(limits="  code: 1\n"),
                      {"a.py": RIGHT, "b.py": RIGHT + "#" * 1024})
    assert codes(lines) == ["AC", "CE"]
