"""How a plain problem compares and marks with no settings, and the looser checks of a test."""

import csv

import pytest

from harness import write_files

ISOLATIONS = ["namespaces", "landlock"]
ECHO = "import sys\nsys.stdout.write(sys.stdin.read())\n"


def echoed(judge, folder, cases, settings="", *flags, prefix=""):
    """The tests of a program that prints its input, on (output, answer) pairs."""
    files = {f"{prefix}{number}.{ending}": text for number, case in enumerate(cases)
             for ending, text in zip(["in", "ans"], case)}
    files.update({"problem.yaml": "limits: {time_limit: 5}\n"} if prefix else {})
    problem = write_files(folder / "problem", {**files, "judge.yaml": f"time_limit: 5\n{settings}"})
    write_files(folder, {"echo.py": ECHO})
    return judge.verdict(problem, folder / "echo.py", "--all", *flags)["tests"]


def codes(tests):
    return [test["verdict"] for test in tests]


CASE = [("hello\n", "HELLO\n"), ("Yes\n", "yes\n"), ("total: 5\n", "Total: 5\n")]
LINES = [("# ## ###\n", "#\n##\n###\n"), ("1\n2\n", "1 2\n"), ("a\nb\n", "a\n\nb\n")]
LAYOUT = [("#\n##\n", " #\n##\n"), ("Al 3\nBetty 10\n", "Al     3\nBetty 10\n"),
          ("if\n  x\n", "if\n    x\n"), (" #\n##\n", "#\n##\n")]
ALIKE = [("# \n##\n\n\n", "#\n##"), ("1   2\t3", "1 2 3\n"), (" # \n##", " #\n##\n")]


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_case_lines_and_layout_count(judge, folder, isolation):
    tests = echoed(judge, folder, CASE + LINES + LAYOUT + ALIKE, "", "--isolation", isolation)
    assert [test["message"] for test in tests] == (
        ["wrong answer: the output differs only in letter case"] * 3
        + ["wrong answer: the output differs only in spacing or line breaks"] * 7 + [""] * 3)


def test_each_can_be_turned_off_and_a_package_has_none(judge, folder):
    cases = CASE + LINES + LAYOUT
    assert codes(echoed(judge, folder / "1", cases, "compare: {case_sensitive: false}")) == (
        ["AC"] * 3 + ["WA"] * 7)
    any_spacing = "compare: {space_change_sensitive: false}"
    assert codes(echoed(judge, folder / "2", cases, any_spacing)) == ["WA"] * 3 + ["AC"] * 7
    assert set(codes(echoed(judge, folder / "3", cases, prefix="data/secret/"))) == {"AC"}


def test_a_package_s_handout_keeps_its_rules(judge, folder):
    package = write_files(folder / "package", {
        "problem.yaml": "limits: {time_limit: 5}\n", "data/sample/1.in": "a b\n",
        "data/sample/1.ans": "A\nB\n", "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"})
    write_files(folder, {"echo.py": ECHO, "asks.py": "print(input('Text: '))\n"})
    assert judge("export", package, "--format", "handout", "--out", folder / "out").status == 0
    assert codes(judge.verdicts(folder / "out", folder / "echo.py", folder / "asks.py")) == [
        "AC", "WA"]


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_the_edge_of_a_tolerance_is_inside(judge, folder, isolation):
    cases = [("3.13", "3.14"), ("3.15", "3.14"), ("-1000.07", "-1000.06"), ("0.29", "0.3"),
             ("3.129999999", "3.14"), ("3.150000001", "3.14")]
    tests = echoed(judge, folder, cases, "compare: {float_absolute_tolerance: 0.01}",
                   "--isolation", isolation)
    assert codes(tests) == ["AC"] * 4 + ["WA"] * 2


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_ignore_does_not_cut_into_a_value(judge, folder, isolation):
    cases = [("0:00:05\n", "1:02:05\n"), ("Time: 0:05\n", "Time: 2:05\n"), ("1>2\n", "3>2\n"),
             ("Seconds? 7\n", "Sum: 7\n"), ("Seconds:\n7\n", "7\n")]
    tests = echoed(judge, folder, cases, "compare: {ignore: '^.*[:?>] *'}",
                   "--isolation", isolation)
    assert codes(tests) == ["WA"] * 3 + ["AC"] * 2


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_no_suggested_setting_leaves_part_of_an_answer_unchecked(judge, folder, isolation):
    cases = [("Time: 5\n", "1:02:05\n"), ("Number? 8\n", "8 is not prime\n"), ("12 3\n", "1 23\n"),
             ("It is 1, 2, 5\n", "1:2:5\n"), ("The sum is 42\n", "42\n")]
    tests = echoed(judge, folder, cases, "", "--isolation", isolation)
    assert ["compare:" in test["judge_message"] for test in tests] == [False] * 4 + [True]


@pytest.mark.parametrize("settings, answer, warning", [
    ("numbers_only: true", "8 is not prime", "not checked: is, not, prime."),
    ("numbers_only: true", "Größe: 8", "not checked: größe."),
    ("ignore: '^.*: '", "Case 1: 8", "ignore takes numbers out of the answer of 1"),
    ("numbers_only: true", "YES\n8", "not checked: yes."),
    ("ignore: 'took \\d+ ms'", "8\ntook 5 ms", ""),
    ("numbers_only: true", "8 1e3", ""),
    ("ignore: '^.*: '", "Sum: 8", "")])
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_the_teacher_is_told_what_is_unchecked(judge, folder, settings, answer, warning, isolation):
    problem = write_files(folder / "problem", {
        "judge.yaml": f"compare: {{{settings}}}\n", "1.in": "8\n", "1.ans": answer})
    stderr = judge("run", problem, write_files(folder, {"echo.py": ECHO}) / "echo.py",
                   "--isolation", isolation).stderr
    assert warning in stderr and bool(stderr) == bool(warning)


def marks(judge, folder, settings, *flags):
    tests = {f"{n}.{ending}": f"{value}\n" for n in range(1, 5)
             for ending, value in (("in", n), ("ans", n * n))}
    problem = write_files(folder / "square", {**tests, "judge.yaml": f"time_limit: 5\n{settings}"})
    write_files(folder / "class", {
        "all.py": "print(int(input()) ** 2)\n", "half.py": "print(3 * int(input()) - 2)\n",
        "last.py": "print(16)\n", "none.py": "print(0)\n"})
    assert judge("grade", problem, folder / "class", "--out", folder / "marks", "--no-explain",
                 *flags).status == 0
    with open(folder / "marks/grades.csv", encoding="utf-8-sig") as file:
        return [row["score"] for row in csv.DictReader(file)]


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_grade_gives_each_test_a_share(judge, folder, isolation):
    assert marks(judge, folder, "", "--isolation", isolation) == ["100", "50", "25", "0"]


def test_unless_the_problem_is_pass_fail(judge, folder):
    assert marks(judge, folder, "scoring: pass-fail\n") == ["100", "0", "0", "0"]
    write_files(folder / "square", {"judge.yaml": "scoring: pass-fail\npoints: 2\n"})
    result = judge("run", folder / "square", folder / "class/all.py")
    assert result.status == 2 and "judge.yaml:1: scoring is pass-fail" in result.stderr


RULES = [
    ("contains: 42", "The sum is 42.", "AC"), ("contains: 42", "42.00", "AC"),
    ("contains: 42", "142", "WA"), ("contains: 42", "-42", "WA"), ("contains: 42", "42.5", "WA"),
    ("contains: 42", "1.42", "WA"), ("contains: 42", "20-42", "AC"),
    ("contains: valid", "invalid", "WA"), ("contains: valid", "Valid", "WA"),
    ("contains: a (b)", "so a   (b)!", "AC"), ("contains: [one, two]", "two, one", "AC"),
    ("contains: [one, two]", "one", "WA"), ("contains: 素数", "七是素数吗", "AC"),
    ("regex: '^Rolled [1-6]$'", "Hi\\nRolled 4\\nBye", "AC"),
    ("regex: '^Rolled [1-6]$'", "Rolled 7", "WA"), ("regex: 'a\\sb'", "a\\nb", "AC"),
    ("any_output: true", "whatever", "AC"), ("any_output: true, exit_status: 3", "", "WA"),
]


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_a_test_may_look_for_a_text_or_a_pattern_or_nothing(judge, folder, isolation):
    settings = "tests:\n" + "".join(f'  t{number}: {{in: "{output}", {rule}}}\n'
                                    for number, (rule, output, _) in enumerate(RULES))
    tests = echoed(judge, folder, [], settings, "--isolation", isolation)
    assert list(zip(RULES, codes(tests))) == [(case, case[2]) for case in RULES]
    assert tests[2]["judge_message"] == 'the output does not contain "42"'


def test_a_program_that_is_meant_to_fail_may_say_why_on_standard_error(judge, folder):
    problem = write_files(folder / "problem", {"judge.yaml": (
        "tests:\n  a: {args: [1], contains: Too few, exit_status: nonzero}\n"
        "  b: {args: [0], contains: Too few}\n")})
    program = "import sys\nprint('Too few', file=sys.stderr)\nsys.exit(int(sys.argv[1]))\n"
    line = judge.verdict(problem, write_files(folder, {"a.py": program}) / "a.py", "--all")
    assert codes(line["tests"]) == ["AC", "WA"]


def test_what_is_only_in_a_prompt_is_not_in_the_output(judge, folder):
    problem = write_files(folder / "problem", {"sample.in": "4\n",
                                               "sample.yaml": "contains: even\n"})
    ask = "n = int(input('Is it odd or even? '))\n"
    write_files(folder, {"right.py": ask + "print('It is even')\n", "wrong.py": ask + "print(n)\n"})
    assert judge("export", problem, "--format", "handout", "--out", folder / "out").status == 0
    for each in problem, folder / "out":
        assert codes(judge.verdicts(each, folder / "right.py", folder / "wrong.py")) == ["AC", "WA"]
    assert "Output that contains: even" in judge("explain", problem, folder / "wrong.py").stdout
    assert not (problem / "sample.ans").exists()


@pytest.mark.parametrize("entry, complaint", [
    ("regex: '('", "is not a regular expression"), ("contains: ''", "contains must be a text"),
    ("contains: {a: b}", "contains must be a text"), ("contains: a, ans: b", "remove one")])
def test_a_mistaken_rule_is_an_error_with_its_line(judge, folder, entry, complaint):
    problem = write_files(folder / "problem", {"judge.yaml": f"tests:\n  one: {{{entry}}}\n"})
    result = judge("run", problem, write_files(folder, {"echo.py": ECHO}) / "echo.py")
    assert result.status == 2 and "judge.yaml:2" in result.stderr and complaint in result.stderr
