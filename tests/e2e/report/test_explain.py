"""`judge explain`: counterexamples, faults and growth.

No test here depends on the machine's speed. The budget is so large that each search ends by its
count of tries, and a slow program either never ends or spins for a CPU time that it computes.
"""

import subprocess

import pytest
from harness import write_files
from packages import INPUT_VALIDATOR, NEAR, RIGHT, cases, current, right_unless

BUDGET = ["--budget", 300]

# Those whose mistake shows on an input of at most 12 numbers.
SMALL_MISTAKES = [
    "dungeon-game/forward_best_sum.c", "dungeon-game/greedy_step.c",
    "dungeon-game/health_may_be_zero.c", "jump-game/any_zero.c", "jump-game/longest_jump.c",
    "jump-game/unreachable_cells_count.c", "super-egg-drop/bisect_ignoring_eggs.c",
    "super-egg-drop/bisect_until_last_egg.c", "super-egg-drop/float_formula.c",
    "super-egg-drop/floor_by_floor.c", "super-egg-drop/twenty_eggs_suffice.c",
]

SUM_SOLVER = """#include <stdio.h>
int main(void) {
    int n, value; long sum = 0;
    scanf("%d", &n);
    while (n-- > 0 && scanf("%d", &value) == 1) sum += value;
    printf("%ld\\n", sum);
}
"""

# Line 7 is the case's own.
C_FRAME = """#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, *a; long sum = 0;
    scanf("%d", &n); a = malloc(n * sizeof *a);
    for (int i = 0; i < n; i++) { scanf("%d", &a[i]); sum += a[i]; }
    LINE
    printf("%ld\\n", sum);
}
"""

ENDLESS = """#include <stdio.h>
long depth(long n) {
    volatile char frame[64] = {0};
    return depth(n + 1) + frame[n % 64];
}
int main(void) { printf("%ld\\n", depth(0)); }
"""


@pytest.fixture(scope="module")
def total(temp_root):
    """Print the sum of an array: nothing but a solver and a description."""
    return write_files(temp_root / "total", {
        "solver.c": SUM_SOLVER,
        "judge.yaml": "solver: solver.c\ntime_limit: 0.5\nmemory_limit: 64\ninput:\n"
                      '  - {name: a, type: "int[]", length: [1, 100000], range: [-1000, 1000]}\n'})


def explain(judge, problem, submission, *flags):
    result = judge("explain", "--json", problem, submission, *BUDGET, *flags)
    [line] = result.lines
    assert result.status == (line["verdict"] != "AC"), result.stderr
    return line["verdict"], line["explanation"]


def explain_source(judge, problem, folder, name, source, *flags):
    return explain(judge, problem, write_files(folder, {name: source}) / name, *flags)


def output_of(source, text, folder):
    subprocess.run(["gcc", "-w", source, "-lm", "-o", folder / "a.out"], check=True)
    return subprocess.run([folder / "a.out"], input=text, text=True, capture_output=True,
                          check=True).stdout


@pytest.mark.parametrize("example", SMALL_MISTAKES)
def test_a_bundled_wrong_answer_gets_a_small_true_counterexample(judge, folder, example):
    problem, name = example.split("/")
    source = judge.checkout / "problems" / problem / "submissions/wrong_answer" / name
    verdict, explanation = explain(judge, problem, source)
    found = explanation["counterexample"]
    solver = judge.checkout / "solvers" / (problem.replace("-", "_") + ".c")
    assert verdict == "WA" and len(found["input"].split()) <= 12 and "crash" not in explanation
    # The solvers refuse an input that is not valid.
    assert found["expected"] == output_of(solver, found["input"], folder)
    assert found["actual"] == output_of(source, found["input"], folder) != found["expected"]


def test_a_mistake_that_needs_a_large_input_is_shrunk_to_its_threshold(judge, total, folder):
    source = C_FRAME.replace("LINE", "if (n > 3000) sum++;")
    _, explanation = explain_source(judge, total, folder, "a.c", source)
    assert explanation["counterexample"]["input"].split() == ["3001"] + ["0"] * 3001
    assert "only when the input is large" in explanation["notes"][0]


@pytest.mark.parametrize("line, verdict, kind", [
    ("a[n] = 1; sum += *(volatile int *)&a[n];", "WA", "out-of-bounds write"),
    ("a[n * 100000L + 99999999] = 1; sum += a[rand() % n];", "RTE", "invalid memory access"),
    ("volatile int few[3]; few[n + 2] = 1; sum++;", "WA", "out-of-bounds access"),
    ("int *volatile none = NULL; sum += *none;", "RTE", "null dereference"),
    ("volatile int zero = 0; sum /= zero;", "RTE", "division by zero"),
    ("free(a); sum += 1 + (*(volatile int *)a & 0);", "WA", "use after free"),
    ("volatile int large = 2147483647; sum += large + n;", "WA", "integer overflow"),
    ("abort();", "RTE", "abort"),
])
def test_a_fault_in_c_is_traced_to_its_line(judge, total, folder, line, verdict, kind):
    got, explanation = explain_source(judge, total, folder, "my sum.c",
                                      C_FRAME.replace("LINE", line))
    crash = explanation["crash"]
    assert (got, crash["kind"], crash["file"], crash["line"]) == (verdict, kind, "my sum.c", 7)
    assert crash["source"] == line and crash["message"]
    assert explanation["counterexample"]["input"] == "1\n0\n"


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_stack_overflow_is_traced_to_the_recursive_call(each_user, total, folder, isolation):
    _, explanation = explain_source(each_user, total, folder, "deep.c", ENDLESS,
                                    "--isolation", isolation)
    assert (explanation["crash"]["kind"], explanation["crash"]["line"]) == ("stack overflow", 4)


@pytest.mark.parametrize("name, source, kind, line", [
    ("a.cpp", "#include <vector>\nint main() {\n  std::vector<int> v(2);\n  return v[7] + 1;\n}\n",
     "out-of-bounds access", 4),
    ("a.cpp", "#include <vector>\nint main() {\n  return std::vector<int>().at(1);\n}\n",
     "std::out_of_range", 3),
    ("a.py", "def f(a):\n    return a[5]\n\nprint(f([]))\n", "IndexError", 2),
    ("a.py", "try:\n    {}[1]\nexcept KeyError:\n    1 // 0\n", "ZeroDivisionError", 4),
    ("a.py", "def f():\n    f()\nf()\n", "RecursionError", 2),
    ("Sum.java", "public class Other {\n  public static void main(String[] a) {\n"
     '    Integer.parseInt("x");\n  }\n}\n', "NumberFormatException", 3),
    ("a.js", "function f(a) {\n  return a.b.c;\n}\nf({});\n", "TypeError", 2),
    ("a.ts", "type T = any;\n\nconst a: T = null;\nconsole.log(a.b);\n", "TypeError", 4),
    ("a.rs", "fn main() {\n    let v = vec![1];\n    println!(\"{}\", v[v[0]]);\n}\n", "panic", 3),
    ("a.go", "package main\n\nfunc main() {\n\tvar a []int\n\tprintln(a[1])\n}\n", "panic", 5),
])
def test_an_exception_is_given_with_its_line(judge, sum_problem, folder, name, source, kind, line):
    _, explanation = explain_source(judge, sum_problem, folder, name, source)
    crash = explanation["crash"]
    assert (crash["kind"], crash["file"], crash["line"]) == (kind, name, line)
    assert crash["message"]


def test_an_exit_status_is_not_passed_off_as_a_fault(judge, total, folder):
    verdict, explanation = explain_source(judge, total, folder, "a.c",
                                          C_FRAME.replace("LINE", "return 4;"))
    assert verdict == "RTE" and "crash" not in explanation
    assert "ended with status 4" in explanation["notes"][0]


def test_growth_is_given_a_class_beside_the_solvers(judge, total, folder):
    source = "#include <time.h>\n" + C_FRAME.replace("LINE", "while (clock() < 50L * n);")
    verdict, explanation = explain_source(judge, total, folder, "a.c", source)
    growth = explanation["growth"]
    assert (verdict, growth["class"], growth["size"]) == ("TLE", "linear", "length of a")
    assert len(growth["points"]) >= 4 and len(growth["reference"]["points"]) >= 4


def test_a_sudden_endless_loop_is_given_no_class(judge, folder):
    problem = write_files(folder / "p", {
        "solver.c": SUM_SOLVER,
        "judge.yaml": "solver: solver.c\ntime_limit: 0.3\nrandom_tests: 3\ninput:\n"
                      '  - {name: a, type: "int[]", length: [1, 16], range: [0, 9]}\n'})
    source = C_FRAME.replace("LINE", "for (volatile int i = n; i == 16;);")
    verdict, explanation = explain_source(judge, problem, folder, "a.c", source)
    growth = explanation["growth"]
    assert (verdict, growth["class"], growth["reference"]) == ("TLE", "unknown", None)
    assert [point["size"] for point in growth["points"] if point["stopped"]] == [16]
    assert "too little evidence" in explanation["notes"][0]


@pytest.mark.parametrize("line, words", [
    ("for (volatile int i = 0; !i;);", "never ends"), ("pause();", "waiting")])
def test_a_hang_is_named(judge, total, folder, line, words):
    verdict, explanation = explain_source(judge, total, folder, "a.c",
                                          C_FRAME.replace("LINE", line))
    assert verdict == "TLE" and "growth" not in explanation and words in explanation["notes"][0]


def test_the_budget_ends_a_search_that_would_take_hours(judge, folder):
    """The solver waits out its 1000 s on any input but that of the one test."""
    problem = write_files(folder / "p", {
        "solver.c": "#include <unistd.h>\n" + C_FRAME.replace("LINE", "if (sum != 24) pause();"),
        "1.in": "3\n7 8 9\n", "1.ans": "24\n",
        "judge.yaml": "solver: solver.c\ntime_limit: 1000\ninput:\n"
                      '  - {name: a, type: "int[]", length: [1, 9], range: [0, 9]}\n'})
    source = write_files(folder, {"a.c": C_FRAME.replace("LINE", "sum++;")})
    [line] = judge("explain", "--json", "--budget", 2, problem, source / "a.c").lines
    assert line["verdict"] == "WA"


def test_a_program_that_tosses_a_coin_is_said_to(judge, total, folder):
    toss = 'FILE *r = fopen("/dev/urandom", "r"); sum += fgetc(r) % 2 * (1 + fgetc(r));'
    _, explanation = explain_source(judge, total, folder, "a.c", C_FRAME.replace("LINE", toss))
    assert "different results for the same input" in explanation["notes"][0]


def test_a_counterexample_passes_the_input_validators_and_the_checker(judge, folder):
    problem = write_files(folder / "p", {
        **current(), **cases("secret", 90), "submissions/accepted/right.py": RIGHT,
        "data/secret/test_group.yaml": "output_validator_args: ['5']\n",
        "output_validator/near.py": NEAR,
        "input_validators/v.c": '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n);'
                                " return n % 2 ? 43 : 42; }\n",
        "judge.yaml": "input: [{name: n, type: int, range: [0, 100]}]\n"})
    # It is off by more than the checker's 5 from 61 on, and only even inputs are valid.
    wrong = "n = int(input())\nprint(2 * n + (n - 1) // 10)\n"
    _, explanation = explain_source(judge, problem, folder, "a.py", wrong)
    number = int(explanation["counterexample"]["input"])
    assert 62 <= number <= 64 and number % 2 == 0


def test_without_a_description_the_smallest_failing_test_is_shown(judge, folder):
    problem = write_files(folder / "p", {**current(), **cases("secret", 1000, 50, 7)})
    _, explanation = explain_source(judge, problem, folder, "a.py", right_unless("n > 9", "n = 0"))
    found = explanation["counterexample"]
    assert (found["test"], found["input"], found["expected"]) == ("secret/50", "50\n", "100\n")
    assert "no solver or accepted solution" in explanation["notes"][0]


def test_without_a_description_the_generators_give_a_smaller_input(judge, folder):
    problem = write_files(folder / "p", {
        **current(), "submissions/accepted/right.py": RIGHT,
        "input_validators/v.py": INPUT_VALIDATOR,
        "generators/pad.py": "import sys\nprint(50, ' ' * int(sys.argv[1]))\n",
        "generators/generators.yaml": "data:\n  secret:\n    data:\n      big: pad.py 5000\n"})
    _, explanation = explain_source(judge, problem, folder, "a.py", right_unless("n > 9", "n = 0"))
    found = explanation["counterexample"]
    assert found["test"] is None and len(found["input"]) <= 40 and found["actual"] == "0\n"


def test_there_is_nothing_to_explain_about_a_pass_or_a_compile_error(judge, total, folder):
    assert explain(judge, total, total / "solver.c") == ("AC", {"notes": []})
    assert explain_source(judge, total, folder, "a.c", "int main( {") == ("CE", {"notes": []})
    assert "error" in judge("explain", total, folder / "a.c").stdout


def test_the_input_can_be_saved_and_run_points_to_explain(judge, total, folder):
    write_files(folder, {"a b.c": C_FRAME.replace("LINE", "sum = labs(sum);")})
    assert f"judge explain {total} '{folder}/a b.c'" in judge("run", total, folder / "a b.c").stdout
    assert "judge explain" not in judge("run", total, total / "solver.c").stdout
    shown = judge("explain", total, folder / "a b.c", "--save", folder / "small.in", *BUDGET).stdout
    assert (folder / "small.in").read_text() == "1\n-1\n" and "expected   -1" in shown


@pytest.mark.parametrize("flags, words", [
    (["--budget", "soon"], "--budget must be a number of seconds"), (["b.c"], "one submission")])
def test_bad_usage_is_refused(judge, total, flags, words):
    result = judge("explain", total, total / "solver.c", *flags)
    assert result.status == 2 and words in result.stderr


@pytest.mark.parametrize("name, source, kind, line", [
    ("a.c", "bool canJump(int *nums, int n) {\n  nums[n] = 1;\n  return !nums[n];\n}\n",
     "out-of-bounds write", 2),
    ("a.py", "def canJump(nums):\n    return nums[len(nums)]\n", "IndexError", 2),
    ("a.py", "def canJump(nums):\n    print('KeyError: 1')\n", "unusable result", None),
    ("a.js", "const canJump = nums => process.exit(0);\n", "early exit", None),
    ("a.js", "function canJump(nums) {\n  return !canJump(nums);\n}\n", "RangeError", 2),
])
def test_a_functions_fault_is_named(judge, folder, name, source, kind, line):
    _, explanation = explain_source(judge, "jump-game", folder, name, source)
    assert (explanation["crash"]["kind"], explanation["crash"]["line"]) == (kind, line)
    assert explanation["notes"] == []


def test_a_hang_on_a_small_test_is_shown_with_that_test(judge, folder):
    stuck = "int canJump(int *a, int n) { for (volatile int i = 0; i < n;) i += a[i]; return 1; }"
    verdict, explanation = explain_source(judge, "jump-game", folder, "a.c", stuck,
                                          "--time-limit", 0.4)
    assert (verdict, explanation["counterexample"]["input"]) == ("TLE", "5\n3 2 1 0 4\n")
    assert "never ends" in explanation["notes"][0]
    assert explanation["counterexample"]["message"].endswith("the limit is 0.4 s")


@pytest.mark.parametrize("reveal, is_shown", [("names", False), ("all", True)])
def test_a_hang_does_not_give_away_a_secret_tests_arguments(judge, folder, reveal, is_shown):
    problem = write_files(folder / "p", {
        "solver.py": "print(input())\n",
        "judge.yaml": f"solver: solver.py\ntime_limit: 0.4\nreveal: {reveal}\n"
                      "input: [{name: n, type: int, range: [1, 99]}]\n"
                      "tests: {hidden: {in: '50', args: [zq7Marker93]}}\n"})
    echo = "import sys\nprint(sys.argv[1:], flush=True)\nwhile True: pass\n"
    download = write_files(folder / "class", {"ann/echo.py": echo})
    judge("grade", problem, download, "--out", folder / "out", *BUDGET)
    [page] = (folder / "out/feedback").iterdir()
    assert ("still computing" in page.read_text()) == is_shown
    assert ("zq7Marker93" in page.read_text()) == is_shown


def test_a_test_with_full_feedback_is_not_called_secret(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": "tests: {shown: {in: 5, ans: 5, full_feedback: true}}\n"})
    download = write_files(folder / "class", {"ann/a.py": "print(1 // 0)\n"})
    judge("grade", problem, download, "--out", folder / "out", *BUDGET)
    [page] = (folder / "out/feedback").iterdir()
    assert "ZeroDivisionError" in page.read_text() and "test is secret" not in page.read_text()


NEVER_CALLED = "int never(void) { int other; return other; }\n"
UNSET_SUM = "long extra; for (int i = 0; i < n; i++) extra += a[i]; sum = extra + 1;"


@pytest.mark.parametrize("line, after, blamed", [
    (UNSET_SUM, "", 7),
    (UNSET_SUM, NEVER_CALLED, None),
    ("int *volatile fresh = malloc(4000); sum += 1 + fresh[500];", NEVER_CALLED, None),
])
def test_a_read_of_unset_memory_is_named(judge, total, folder, line, after, blamed):
    source = C_FRAME.replace("LINE", line) + after
    crash = explain_source(judge, total, folder, "a.c", source)[1]["crash"]
    assert (crash["kind"], crash.get("line")) == ("uninitialised read", blamed)


@pytest.mark.parametrize("line", [
    "int unused[9]; (void)unused; sum++;",
    "sum += 1 + (long)a / 4096 % 100000;",
])
def test_no_other_mistake_is_called_an_uninitialised_read(judge, total, folder, line):
    verdict, explanation = explain_source(judge, total, folder, "a.c",
                                          C_FRAME.replace("LINE", line))
    assert verdict == "WA" and "crash" not in explanation


def feedback_for(judge, problem, source, folder):
    students = write_files(folder / "class", {"ada/main.c": source})
    judge("grade", problem, students, "--out", folder / "marks", *BUDGET, timeout=600)
    [page] = (folder / "marks/feedback").iterdir()
    return page.read_text()


@pytest.mark.parametrize("name", ["float_formula.c", "twenty_eggs_suffice.c"])
def test_a_student_is_shown_a_mistake_that_needs_rare_values(judge, folder, name):
    source = judge.checkout / "problems/super-egg-drop/submissions/wrong_answer" / name
    assert "An input on which it fails" in feedback_for(
        judge, "super-egg-drop", source.read_text(), folder)


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_student_is_shown_the_most_extreme_input_unless_it_is_a_secret_test(
        judge, folder, is_secret):
    bounds = '{name: a, type: "int[]", length: [1, 20], range: [-1000, 1000]}'
    # Only twenty numbers that are all 1000 fail. With other line breaks, they are another input.
    text = "20\n" + (" " if is_secret else "\n").join(["1000"] * 20) + "\n"
    problem = write_files(folder / "total", {
        "solver.c": SUM_SOLVER, "judge.yaml": f"solver: solver.c\ninput: [{bounds}]\n",
        "sample/1.in": "1\n1\n", "secret/1.in": text})
    page = feedback_for(judge, problem, C_FRAME.replace("LINE", "sum += sum == 20000;"), folder)
    assert ("An input on which it fails" in page) != is_secret


def test_an_unset_maximum_is_named_though_zero_would_do(judge, folder):
    source = ("#include <stdio.h>\nint main(){int n;long long best,cur,x;scanf(\"%d\",&n);"
              "while(n--){scanf(\"%lld\",&x);cur=cur>0?cur+x:x;if(cur>best)best=cur;}"
              "printf(\"%lld\\n\",best);}\n")
    crash = explain_source(judge, "max-subarray", folder, "a.c", source)[1]["crash"]
    assert crash["kind"] == "uninitialised read" and "best" in str(crash)
