"""DMOJ's init.yml: what it says is how the problem is judged, or else it is refused."""

import zipfile

import pytest

from harness import write_files
from other_systems import dmoj_case as case
from other_systems import dmoj_problem, refusal, replying, results

ONE_TEST = f"test_cases: [{case(1, 'points: 8')}]\n"


def test_batches_points_and_dependencies(judge, folder):
    problem = dmoj_problem(folder, f"""points: 5
test_cases:
- {case(1)}
- {{points: 20, batched: [{case(2)}, {case(3)}]}}
- {{points: 30, batched: [{case(4)}], dependencies: [1]}}
- {case(5, "points: 45")}
""")
    right, first, second = judge.verdicts(
        problem, replying(folder), replying(folder, {1: 0}, "1.py"),
        replying(folder, {2: 0}, "2.py"))
    assert results(right) == ("AC", 100, ["AC"] * 5) and right["max_score"] == 100
    assert results(first) == ("WA", 95, ["WA", "AC", "AC", "AC", "AC"])
    assert results(second) == ("WA", 50, ["AC", "WA", "AC"])
    assert [group["score"] for group in second["groups"]] == [0, 0]


@pytest.mark.parametrize("first", [
    f"test_cases:\n- {case(1, 'points: 0')}\n",
    f"test_cases:\n- {{points: 0, batched: [{case(1)}]}}\n",
    f"pretest_test_cases: [{case(1, 'points: 9')}]\ntest_cases:\n",
])
def test_a_failure_that_is_worth_nothing_ends_the_judging(judge, folder, first):
    problem = dmoj_problem(folder, f"{first}- {case(2)}\n- {{batched: [{case(3)}]}}\n")
    right, wrong = judge.verdicts(problem, replying(folder), replying(folder, {1: 0}, "1.py"))
    assert [results(right), results(wrong)] == [("AC", 2, ["AC"] * 3), ("WA", 0, ["WA"])]


def test_limits_that_are_not_stated_are_named(judge, folder):
    problem = dmoj_problem(folder, ONE_TEST, {"judge.yaml": "memory_limit: 64\n"})
    assert "they are 2 s and 64 MiB" in judge("run", problem, replying(folder)).stderr


@pytest.mark.parametrize("listing, score", [
    ("", 2),
    ("test_cases: {case_points: [3, 7]}\n", 7),
    ("test_cases: {input_format: 'data/s.(?P<case>10).in', "
     "output_format: 'data/s.(?P<case>10).out'}\n", 2),
    ("test_cases: [{in: data/s.2.1.in, out: data/s.2.1.out, points: 4}]\n", 4),
])
def test_tests_are_found_in_the_archive(judge, folder, listing, score):
    problem = dmoj_problem(folder, "archive: data.zip\npoints: 2\n" + listing)
    with zipfile.ZipFile(problem / "data.zip", "w") as archive:
        for name, number in [("10", 6), ("2.1", 7), ("2.2", 8)]:
            archive.writestr(f"data/s.{name}.in", f"{number} 10\r\n")
            archive.writestr(f"data/s.{name}.out", f"{number + 10}")
    assert judge.verdict(problem, replying(folder, {8: 0}))["score"] == score


def test_the_last_line_of_an_input_is_ended(judge, folder):
    problem = dmoj_problem(folder, ONE_TEST, {"1.in": "ab", "1.out": "3"})
    write_files(folder, {"count.py": "import sys\nprint(len(sys.stdin.read()))\n"})
    assert judge.verdict(problem, folder / "count.py")["verdict"] == "AC"


# The checker, the answer, the outputs that are right, and those that are wrong.
COMPARISONS = [
    ("standard", "a b\nc\n", ["\n a  b \n\n\tc", "a b\rc"], ["a b c", "A b\nc", "a b\nc\nd", ""]),
    ("identical", "a\n", ["a\n"], ["a", "a \n", "a\n\n"]),
    ("rstripped", "a b\nc\n", ["a b \nc\t\n"], ["a  b\nc\n", "a b\nc", "a b\n\nc\n"]),
    ("{name: rstripped, args: {filter_new_line: true}}", "a\nc\n", ["a\n\nc"], ["a\n \nc"]),
    ("easy", "ab c\n", ["C\nBa"], ["abcc", "ab"]),
    ("sorted", "a b\nc\n", ["c\n\na  b"], ["b a\nc", "c\nc\na b"]),
    ("unordered", "a b\nc\n", ["c b a"], ["a b", "a b c c"]),
    ("{name: floats, args: {precision: 2}}", "x 100 0\n", ["x 100.9 -0.009", "x 1e2 0\n\n"],
     ["x 102 0", "X 100 0", "x 100\n0", "x 100 nan", "x 0x64 0", "x 100 0 0"]),
    ("{name: floatsabs, args: {precision: 2}}", "100\n", ["100.009"], ["100.9"]),
    ("floatsrel", "0 -10\n", ["0 -10.000009"], ["0.0000001 -10"]),
]


def test_each_checker_of_dmoj_compares_as_it_does(judge, folder):
    files = {}
    cases = []
    wanted = []
    for checker, answer, right, wrong in COMPARISONS:
        for output in right + wrong:
            name = f"case{len(cases)}"
            files |= {f"{name}.in": f"{output!r}\n", f"{name}.out": answer}
            cases.append(case(name, f"checker: {checker}"))
            wanted.append((checker, output, "AC" if output in right else "WA"))
    problem = dmoj_problem(folder, f"test_cases: [{', '.join(cases)}]\n", files)
    write_files(folder, {"echo.py": "print(eval(input()), end='')\n"})
    tests = judge.verdict(problem, folder / "echo.py")["tests"]
    assert [(*each[:2], test["verdict"])
            for each, test in zip(wanted, tests, strict=True)] == wanted
    assert tests[2]["judge_message"] == 'line 1: expected "a b", got "a b c"'


def test_a_checker_in_python_gets_its_arguments_and_gives_points(judge, folder):
    module = """from dmoj.result import CheckerResult
from dmoj.utils.unicode import utf8text

def check(process_output, judge_output, judge_input, point_value, slack, words, **kwargs):
    assert judge_input == b"1 10\\n" and words == ["YES", True, "007", None]
    off = abs(int(utf8text(process_output)) - int(judge_output))
    if off == 9:
        return CheckerResult(False, 1)
    return off == 0 or CheckerResult(off <= slack, point_value / 4 * (off <= slack), "near é")
"""
    checker = "checker: {name: near.py, args: {slack: 2, words: ['YES', yes, '007', ~]}}\n"
    problem = dmoj_problem(folder, checker + ONE_TEST, {"near.py": module})
    lines = judge.verdicts(problem, *(replying(folder, {1: reply}, f"{reply}.py")
                                      for reply in [11, 13, 14, 20]))
    assert [results(line)[:2] for line in lines] == [("AC", 8), ("AC", 2), ("WA", 0), ("JE", None)]
    assert "near é" in lines[2]["message"]


@pytest.mark.parametrize("kind, place, replies", [
    ("default", 2, {"0": ("AC", 8), "1": ("WA", 0), "2": ("JE", None)}),
    ("testlib", 2, {"2": ("WA", 0), "7 points 3": ("AC", 3), "7 points 0": ("AC", 0),
                    "3": ("JE", None)}),
    ("coci", 2, {"7 partial 1/4": ("AC", 2), "7 partial 5/4": ("JE", None),
                 "7 partial 0/0": ("JE", None)}),
    ("peg", 2, {"1 3 4": ("AC", 6), "1 0 4": ("WA", 0), "0": ("AC", 8)}),
])
def test_a_bridged_checker_answers_by_its_protocol(judge, folder, kind, place, replies):
    """The output is the checker's status, and then what it is to say."""
    checker = f"""import sys
status, *words = open(sys.argv[{place}]).read().split()
assert open(sys.argv[{1 if kind == "peg" else 3}]).read() == "11\\n"
print(*words, sep="\\n")
print(*words, file=sys.stderr)
sys.exit(int(status))
"""
    settings = f"checker: {{name: bridged, args: {{files: check.py, lang: PY3, type: {kind}}}}}\n"
    problem = dmoj_problem(folder, settings + ONE_TEST, {"check.py": checker})
    lines = judge.verdicts(problem, *(replying(folder, {1: reply}, f"{number}.py")
                                      for number, reply in enumerate(replies)))
    assert [results(line)[:2] for line in lines] == list(replies.values())


@pytest.mark.parametrize("name, interactor", [
    ("talk.py", "import sys\nprint(open(sys.argv[1]).read(), end='')\n"
                "sys.exit(sys.stdin.readline() != open(sys.argv[2]).read())\n"),
    ("talk.c", '#include <stdio.h>\nint main(void) { int sum = 0; puts("1 10");\n'
               'scanf("%d", &sum); return sum != 11; }'),
], ids=["python", "c"])
def test_an_interactor_need_not_flush(judge, folder, name, interactor):
    problem = dmoj_problem(folder, f"interactive: {{files: {name}}}\n" + ONE_TEST,
                           {name: interactor})
    lines = judge.verdicts(problem, replying(folder), replying(folder, {1: 0}, "1.py"))
    assert [line["verdict"] for line in lines] == ["AC", "WA"]


def test_a_generator_makes_the_input_and_the_answer(judge, folder):
    generator = ("import sys\nn = int(sys.argv[1] if sys.argv[1:] else input().split()[0])\n"
                 "print(n, 10)\nsys.stderr.write(str(n + 10))\n")
    problem = dmoj_problem(folder, """generator: gen.py
checker: identical
test_cases: [{generator_args: [7]}, {generator_in: 2.in}, {generator_args: [3], out: 4.out}]
""", {"gen.py": generator})
    assert results(judge.verdict(problem, replying(folder))) == ("WA", 2, ["AC", "AC", "WA"])
    write_files(problem, {"2.in": "5\n"})
    assert judge.verdict(problem, replying(folder, {5: 0}))["score"] == 1
    write_files(problem, {"gen.py": "import os\nprint(os.urandom(9).hex())\n"})
    assert "gen.py prints another input each time" in refusal(judge, problem, folder)


def test_a_signature_grader_calls_the_submission(judge, folder):
    settings = "signature_grader: {entry: entry.c, header: sum.h}\n" + ONE_TEST
    problem = dmoj_problem(folder, settings, {
        "sum.h": "struct pair { int a, b; };\nint sum(struct pair pair);\n",
        "entry.c": '#include <stdio.h>\n#include "sum.h"\nint main(void) { struct pair pair;\n'
                   'scanf("%d %d", &pair.a, &pair.b); printf("%d\\n", sum(pair)); }\n'})
    source = ("#ifdef SIGNATURE_GRADER\nint sum(struct pair pair) { return pair.a + pair.b; }\n"
              "#endif\nint main() { return 3; }\n")
    write_files(folder, {"own.c": source, "own.cpp": source})
    lines = judge.verdicts(problem, folder / "own.c", folder / "own.cpp", replying(folder))
    assert [line["verdict"] for line in lines] == ["AC", "AC", "CE"]
    write_files(problem, {"judge.yaml": "languages: [c, python]\n"})
    assert "judge.yaml:1: the problem has no grader in python" in refusal(judge, problem, folder)


@pytest.mark.parametrize("settings, with_streams", [
    ("symlinks: {a.in: /dev/stdin, a.out: /dev/stdout}\n", "AC"),
    ("file_io: {input: a.in, output: a.out}\n", "RTE"),
])
def test_a_program_may_use_the_named_files(judge, folder, settings, with_streams):
    write_files(folder, {"files.py": "print(sum(map(int, open('a.in').read().split())), "
                                     "file=open('a.out', 'w'))\n"})
    lines = judge.verdicts(dmoj_problem(folder, settings + ONE_TEST), folder / "files.py",
                           replying(folder))
    assert [line["verdict"] for line in lines] == ["AC", with_streams]


@pytest.mark.parametrize("settings, complaint", [
    ("custom_judge: own.py\n", "init.yml:1: the judge cannot honour custom_judge"),
    ("checker: linecount\n", "init.yml:1: the judge cannot honour the checker linecount"),
    ("checker: {name: floats, args: {digits: 2}}\n", "cannot honour digits"),
    ("checker: golf.py\n", "golf.py: uses submission_source"),
    ("hints: [nobigmath]\n", "cannot honour the hint nobigmath"),
    ("unbuffered: true\ninteractive: {files: golf.py}\n", "cannot honour unbuffered"),
    ("interactive: {files: golf.py, flags: [-DEASY]}\n", "cannot honour the flag -DEASY"),
    ("symlinks: {words: /usr/share/dict/words}\n", "only one link to /dev/stdin"),
    ("test_cases+: '[]'\n", "cannot honour test_cases+"),
    ("pretest_test_cases: [{in: absent.in}]\n", "init.yml:1: there is no file absent.in"),
    ("pretest_test_cases: [{batched: [{}], dependencies: [1]}]\n", "an earlier batch"),
    ("pretest_test_cases: [{batched: [{}, {points: 3}]}]\n", "differ within a batch"),
    ("pretest_test_cases: [{checker: any.py}]\n", "only some of the tests have"),
    ("[\n", "init.yml:"),
])
def test_what_cannot_be_honoured_is_named(judge, folder, settings, complaint):
    problem = dmoj_problem(folder, settings + ONE_TEST, {
        "golf.py": "def check(submission_source, **kwargs): pass\n", "any.py": "\n"})
    assert complaint in refusal(judge, problem, folder)


def test_judge_yaml_cannot_overrule_the_tests(judge, folder):
    problem = dmoj_problem(folder, ONE_TEST, {"judge.yaml": "compare: {float_tolerance: 1}\n"})
    assert "judge.yaml:1: compare cannot be set for a DMOJ" in refusal(judge, problem, folder)


@pytest.mark.parametrize("name, text", [
    ("init.yml", "title: Sums"), ("init.yml", "- name: Sums"), ("init.yaml", "title: Sums"),
    ("task.yaml", "time_limit: 2"), ("tasks.yaml", "title: Sums"), ("problem.json", "{}")])
def test_another_tools_file_leaves_a_plain_problem_plain(judge, folder, sum_problem, name, text):
    write_files(sum_problem, {name: text})
    line = judge.verdict(sum_problem, replying(folder))
    assert [(test["name"], test["verdict"]) for test in line["tests"]] == [("1", "AC"), ("2", "AC")]


def test_an_empty_init_yml_does_not_make_a_plain_problem(judge, folder):
    assert "init.yml" in refusal(judge, dmoj_problem(folder, "", {"init.yml": ""}), folder)
