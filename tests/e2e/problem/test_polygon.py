"""Codeforces Polygon packages: what problem.xml says is how the problem is judged."""

import shutil

import pytest

from harness import write_files

SUM = "print(sum(map(int, input().split())))\n"

# The output is right if it is the answer. "part N" earns N points, and "exit N" that status.
CHECKER = """import sys
output, answer = (open(path).read().split() for path in sys.argv[2:])
if output[:1] == ["part"]:
    print("points", output[1], file=sys.stderr)
    sys.exit(7)
if output[:1] == ["exit"]:
    print("as asked", file=sys.stderr)
    sys.exit(int(output[1]))
print("expected", *answer, file=sys.stderr)
sys.exit(output != answer)
"""

# It leaves the reply, doubled, for the checker.
INTERACTOR = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
reply = input()
if not reply.isdigit():
    sys.exit("wrong output format")
print(2 * int(reply), file=open(sys.argv[2], "w"))
"""

GENERATOR = "import sys\nprint(*sys.argv[1:])\n"

LAYOUT = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="sum">
  <judging {judging}>
    <testset name="pretests"><time-limit>9000</time-limit></testset>
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>{count}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{tests}</tests>
      <groups>{groups}</groups>
    </testset>
  </judging>
  <files>
    <resources><file path="files/absent.sty"/>{resources}</resources>
    <executables><executable><source path="files/gen.py"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    {assets}
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      {solutions}
    </solutions>
  </assets>
</problem>
"""

INTERACTIVE = '<interactor><source path="files/talk.py" type="python.3"/></interactor>'
VALIDATED = '<validators><validator><source path="files/valid.py"/></validator></validators>'


def package(folder, tests=('sample="true"', "", ""), files=None, stored=True, **parts):
    """A package whose test N, with the attributes tests[N - 1], asks for the sum of N and 10."""
    parts = dict.fromkeys(["judging", "groups", "resources", "assets", "solutions"], "") | parts
    listed = "".join(f"<test {attributes}/>" for attributes in tests)
    content = {"problem.xml": LAYOUT.format(count=len(tests), tests=listed, **parts),
               "files/check.py": CHECKER, "files/gen.py": GENERATOR, "files/talk.py": INTERACTOR,
               "solutions/main.py": SUM}
    for number, attributes in enumerate(tests, 1):
        if stored or "cmd=" not in attributes:
            content[f"tests/{number:02}"] = f"{number} 10\n"
        if stored:
            content[f"tests/{number:02}.a"] = f"{number + 10}\n"
    return write_files(folder / "sum", content | (files or {}))


def edit(problem, old, new):
    text = (problem / "problem.xml").read_text()
    assert old in text
    (problem / "problem.xml").write_text(text.replace(old, new))


def submission(folder, replies=None, name="try.py"):
    """Right, except that on test N it prints replies[N]."""
    source = f"a, b = map(int, input().split())\nprint({replies or {}}.get(a, a + b))\n"
    return write_files(folder, {name: source}) / name


def group(name, policy="complete-group", needs=(), more=""):
    needed = "".join(f'<dependency group="{other}"/>' for other in needs)
    return (f'<group name="{name}" points-policy="{policy}" {more}>'
            f"<dependencies>{needed}</dependencies></group>")


def names(verdict):
    return [test["name"] for test in verdict["tests"]]


def scores(verdict):
    return [(each["name"], each["score"], each["max_score"]) for each in verdict["groups"]]


def refusal(judge, problem, folder):
    result = judge("run", problem, submission(folder))
    assert (result.status, result.stdout) == (2, "")
    return result.stderr


def zipped(problem):
    return shutil.make_archive(problem.parent / "sum-3$linux", "zip", problem)


@pytest.mark.parametrize("form", [str, zipped])
def test_limits_tests_and_checker_come_from_the_tests_testset(judge, folder, form):
    right, wrong = judge.verdicts(form(package(folder)), submission(folder),
                                  submission(folder, {2: 0}, "wrong.py"))
    assert (right["verdict"], right["score"]) == ("AC", 100)
    assert (right["limits"]["cpu_ms"], right["limits"]["memory_kib"]) == (1500, 128 * 1024)
    assert names(right) == ["sample/01", "secret/02", "secret/03"]
    assert (wrong["verdict"], wrong["score"]) == ("WA", 0)
    assert wrong["judge_message"].strip() == "expected 12"


def test_samples_are_the_tests_so_marked(judge, folder):
    problem = package(folder, ["", 'sample="true"'])
    assert names(judge.verdict(problem, submission(folder), "--samples")) == ["sample/02"]


def test_a_count_without_a_list_gives_the_tests(judge, folder):
    problem = package(folder, ["", ""])
    edit(problem, "<test />", "")
    assert names(judge.verdict(problem, submission(folder))) == ["secret/01", "secret/02"]


def test_judge_yaml_applies(judge, folder):
    settings = "time_limit: 3\ncompare: {float_tolerance: 0.1}\n"
    problem = package(folder, [""], {"judge.yaml": settings})
    assert judge.verdict(problem, submission(folder))["limits"]["cpu_ms"] == 3000
    edit(problem, "checker", "unused")
    assert judge.verdict(problem, submission(folder, {1: 11.01}))["verdict"] == "AC"


def test_problem_yaml_outranks_problem_xml(judge, folder):
    kattis = {"problem.yaml": "name: Sum\n", ".timelimit": "1\n",
              "data/secret/k.in": "1 1\n", "data/secret/k.ans": "2\n"}
    assert names(judge.verdict(package(folder, files=kattis), submission(folder))) == ["secret/k"]


def test_a_windows_package_is_judged_from_its_sources(judge, folder):
    problem = package(folder, [""], {"check.exe": "MZ"})
    edit(problem, "</checker>", '<binary path="check.exe" type="exe.win32"/></checker>')
    edit(problem, "<?xml", "\ufeff<?xml")
    for name in ["problem.xml", "tests/01", "tests/01.a", "files/check.py"]:
        (problem / name).write_bytes((problem / name).read_bytes().replace(b"\n", b"\r\n"))
    write_files(folder, {"raw.py": "print(11 if open(0, 'rb').read() == b'1 10\\n' else 0)"})
    assert judge.verdict(problem, folder / "raw.py")["verdict"] == "AC"


def test_the_checker_rules_by_testlibs_statuses(judge, folder):
    replies = ["exit 1", "exit 2", "exit 3", "exit 42", "part 5"]
    verdicts = judge.verdicts(package(folder, [""]), *(
        submission(folder, {1: reply}, f"{index}.py") for index, reply in enumerate(replies)))
    assert [verdict["verdict"] for verdict in verdicts] == ["WA", "WA", "JE", "JE", "JE"]
    assert "as asked" in str(verdicts[2])
    assert "a score in a pass-fail group" in str(verdicts[4])


def test_a_checker_is_built_with_the_resource_headers(judge, folder):
    files = {"files/lib.h": "#define WRONG 1\n",
             "files/check.c": '#include "lib.h"\nint main(void) { return WRONG; }\n'}
    problem = package(folder, [""], files, resources='<file path="files/lib.h" type="h.g++"/>')
    edit(problem, 'check.py" type="python.3"', 'check.c" type="c.gcc"')
    assert judge.verdict(problem, submission(folder))["verdict"] == "WA"


def test_a_checker_in_a_language_that_is_not_there_is_named(judge, folder):
    problem = package(folder, files={"files/check.rb": "exit 0\n"})
    edit(problem, 'check.py" type="python.3"', 'check.rb" type="ruby.3"')
    assert "problem.xml:20: the checker is of the type ruby.3" in refusal(judge, problem, folder)


@pytest.mark.parametrize("stored", [True, False])
def test_input_and_output_may_be_named_files(judge, folder, stored):
    source = "print(sum(map(int, open('in.txt').read().split())), file=open('out.txt', 'w'))\n"
    problem = package(folder, [""], {"solutions/main.py": source}, stored,
                      judging='input-file="in.txt" output-file="out.txt"')
    right, wrong = judge.verdicts(problem, problem / "solutions/main.py",
                                  submission(folder, {1: 0}))
    assert (right["verdict"], wrong["judge_message"].strip()) == ("AC", "expected 11")


@pytest.mark.parametrize("stored", [True, False])
def test_the_checker_reads_what_the_interactor_wrote(judge, folder, stored):
    problem = package(folder, [""], {"tests/01.a": "22\n"} if stored else {}, stored,
                      assets=INTERACTIVE)
    verdicts = judge.verdicts(problem, submission(folder), submission(folder, {1: 5}, "5.py"),
                              submission(folder, {1: "x"}, "x.py"))
    assert [(each["verdict"], each["tests"][0]["judge_message"].strip()) for each in verdicts] == [
        ("AC", "expected 22"), ("WA", "expected 22"), ("WA", "wrong output format")]


def test_graders_are_built_with_solutions_of_their_type(judge, folder):
    files = {"files/add.h": "int add(int a, int b);\n",
             "files/grader.c": '#include <stdio.h>\n#include "add.h"\nint main(void) { int a, b; '
                               'scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n',
             "solutions/main.c": '#include "add.h"\nint add(int a, int b) { return a + b; }\n'}
    resources = "".join(
        f'<file for-types="c.*" path="files/{name}"><stages><stage name="compile"/></stages>'
        '<assets><asset name="solution"/></assets></file>' for name in ["add.h", "grader.c"])
    problem = package(folder, [""], files, stored=False, resources=resources)
    edit(problem, 'main.py" type="python.3"', 'main.c" type="c.gcc"')
    verdicts = judge.verdicts(problem, problem / "solutions/main.c", submission(folder))
    assert [verdict["verdict"] for verdict in verdicts] == ["AC", "AC"]


def test_groups_are_gathered_and_follow_those_that_they_need(judge, folder):
    tests = ['group="hard" points="50"', 'group="easy" points="10"', 'group="hard" points="10"',
             'group="easy" points="25"', 'points="5"']
    groups = group("hard", needs=["easy", "empty"]) + group("easy", "each-test") + group("empty")
    right, no_easy, no_hard = judge.verdicts(
        package(folder, tests, groups=groups), submission(folder),
        submission(folder, {2: 0}, "2.py"), submission(folder, {3: 0}, "3.py"))
    assert names(right) == ["secret/easy/02", "secret/easy/04", "secret/hard/01",
                            "secret/hard/03", "secret/05"]
    assert scores(right) == [("secret/easy", 35, 35), ("secret/hard", 60, 60), ("secret", 5, 5)]
    assert (no_easy["verdict"], no_easy["score"], no_easy["max_score"]) == ("WA", 30, 100)
    assert names(no_easy) == ["secret/easy/02", "secret/easy/04", "secret/05"]
    assert no_hard["score"] == 40


def test_groups_without_points_are_pass_fail_in_the_order_of_the_tests(judge, folder):
    problem = package(folder, ['group="b" points="0.0"', 'group="a"', 'group="b"'])
    verdict = judge.verdict(problem, submission(folder))
    assert (verdict["score"], names(verdict)) == (100, ["secret/b/01", "secret/a/02",
                                                        "secret/b/03"])


def test_complete_feedback_goes_on_after_a_failure(judge, folder):
    groups = (group("a", more='points="30" feedback-policy="icpc"')
              + group("b", more='points="70" feedback-policy="complete"'))
    problem = package(folder, ['group="a"'] * 2 + ['group="b"'] * 2, groups=groups)
    verdict = judge.verdict(problem, submission(folder, {1: 0, 3: 0}))
    assert names(verdict) == ["secret/a/01", "secret/b/03", "secret/b/04"]
    assert scores(verdict) == [("secret/a", 0, 30), ("secret/b", 0, 70)]


@pytest.mark.parametrize("judging, each, whole", [
    ("", 4 + 10, 80 * 10 / 40),
    ('treat-points-from-checker-as-percent="true"', 0.4 + 5, 80 * 10 / 100),
])
def test_a_checkers_points_are_a_share_of_the_tests(judge, folder, judging, each, whole):
    tests = ['group="each" points="10"'] * 2 + ['group="whole" points="40"'] * 2
    problem = package(folder, tests, groups=group("each", "each-test") + group("whole"),
                      judging=judging)
    replies = {1: "part 4", 2: "part 50", 3: "part 30", 4: "part 10"}
    assert scores(judge.verdict(problem, submission(folder, replies))) == [
        ("secret/each", pytest.approx(each), 20), ("secret/whole", pytest.approx(whole), 80)]


@pytest.mark.parametrize("form", [str, zipped])
def test_a_standard_package_is_completed_outside_itself(judge, folder, form):
    problem = package(folder, ["", 'cmd="gen 2  40" method="generated"'], stored=False)
    before = sorted(problem.rglob("*"))
    right, wrong = judge.verdicts(form(problem), submission(folder),
                                  submission(folder, {2: 0}, "wrong.py"))
    assert (right["verdict"], wrong["judge_message"].strip()) == ("AC", "expected 42")
    assert sorted(problem.rglob("*")) == before


def test_answers_follow_a_changed_main_solution(judge, folder):
    problem = package(folder, [""], stored=False)
    assert judge.verdict(problem, submission(folder))["verdict"] == "AC"
    write_files(problem, {"solutions/main.py": "print(7)\n"})
    assert judge.verdict(problem, submission(folder))["judge_message"].strip() == "expected 7"


def test_a_generator_may_write_several_tests(judge, folder):
    generator = "for name in '12':\n    print(name, 100, file=open(name, 'w'))\n"
    problem = package(folder, ['cmd="gen" from-file="2"', 'cmd="gen" from-file="1"'],
                      {"files/gen.py": generator}, stored=False)
    assert [test["judge_message"].strip() for test in judge.verdict(
        problem, submission(folder))["tests"]] == ["expected 102", "expected 101"]
    edit(problem, 'from-file="1"', 'from-file="3"')
    assert "gen.py did not write the file 3" in refusal(judge, problem, folder)


def test_a_validator_is_told_the_testset_and_the_group(judge, folder):
    validator = "import sys\nif sys.argv[-1] == 'small':\n    sys.exit(' '.join(sys.argv[1:]))\n"
    problem = package(folder, ['cmd="gen 1 2" group="large"'], {"files/valid.py": validator},
                      stored=False, assets=VALIDATED)
    assert judge.verdict(problem, submission(folder))["verdict"] == "AC"
    edit(problem, "large", "small")
    message = refusal(judge, problem, folder)
    assert "problem.xml:11: secret/small/01: the input is not valid" in message
    assert "--testset tests --group small" in message


@pytest.mark.parametrize("old, new, cause", [
    ('tag="main"', 'tag="accepted"', "no main solution to make it; download the full package"),
    ("gen 1", "other 1", 'no executable is called "other"; download the full package'),
    ('cmd="gen 1 2"', "", "tests/01 is missing"),
    ("solutions/main.py", "files/gen.py", "failed in its dialogue with the interactor"),
])
def test_a_test_that_cannot_be_made_is_refused(judge, folder, old, new, cause):
    problem = package(folder, ['cmd="gen 1 2"'], stored=False, assets=INTERACTIVE)
    edit(problem, old, new)
    message = refusal(judge, problem, folder)
    assert "problem.xml:11: " in message and cause in message


def test_solutions_that_cannot_be_checked_are_warned_of(judge, folder):
    solutions = "".join(
        f'<solution tag="{tag}"><source path="solutions/{name}.py"/></solution>' for tag, name in
        [("accepted", "gone"), ("do-not-run", "idle"), ("failed", "main"), ("odd", "main")])
    result = judge("run", package(folder, [""], solutions=solutions), submission(folder))
    assert result.status == 0
    assert "problem.xml:24: the file solutions/gone.py is missing" in result.stderr
    assert "problem.xml:24: a solution that makes the checker fail is not run" in result.stderr
    assert 'problem.xml:24: unknown tag "odd"' in result.stderr
    assert "idle" not in result.stderr


def test_a_solution_is_run_in_the_language_of_its_type(judge, folder):
    solutions = '<solution tag="accepted"><source path="sum.txt" type="python.3"/></solution>'
    problem = package(folder, [""], {"sum.txt": SUM}, solutions=solutions)
    verdict = judge.verdict(problem, problem / "sum.txt")
    assert (verdict["verdict"], verdict["language"]) == ("AC", "python3")


@pytest.mark.parametrize("old, new, line, cause", [
    ("</tests>", "</test>", 11, "is not valid XML"),
    ("1500", "&own;", 6, "is not valid XML"),
    ("<tests>", "<tests>" + "<a>" * 40, 11, "deeper than the limit of 32"),
    ("judging", "other", 2, "<problem> has no <judging>"),
    ('name="tests"', 'name="main"', 3, 'there is no <testset name="tests">'),
    ("1500", "fast", 6, "time-limit must be a number of milliseconds from 1 to 3600000"),
    ("134217728", "256", 7, "memory-limit must be a number of bytes"),
    ("<time-limit>1500</time-limit>", "", 5, "<testset> has no <time-limit>"),
    ("<judging ", '<judging output-file="../out"', 3, "output-file must be a plain file name"),
    ("<judging ", '<judging run-count="2"', 3, "run-count is 2"),
    (">2</test-count>", ">3</test-count>", 8, "test-count is 3, but <tests> lists 2"),
    (">2</test-count>", ">0</test-count>", 8, "test-count must be a number from 1"),
    ("%02d<", "%s<", 9, "input-path-pattern must have one %d or %02d"),
    ("%02d<", "01<", 9, "input-path-pattern must have one"),
    ("%02d.a", "%02d%n", 10, "answer-path-pattern must have one"),
    ('points="1"', 'points="-1"', 11, "points must be a number from 0"),
    ('<test group="a"', '<test group="../a"', 11, "a group's name must be"),
    ('name="b"', 'name="a"', 12, 'the group "a" is already defined'),
    ('name="b"', "", 12, "<group> has no name"),
    ("each-test", "best", 12, "points-policy must be one of each-test, complete-group"),
    ('name="b"', 'name="b" feedback-policy="all"', 12, "feedback-policy must be one of"),
    ('<dependency group="a"', '<dependency group="c"', 12, 'there is no group "c"'),
    ("<dependencies></", '<dependencies><dependency group="b"/></', 12, "depends on itself"),
    ("check.py", "gone.py", 20, "the file files/gone.py is missing"),
    ('type="testlib"', 'type="ejudge"', 20, "type must be one of testlib"),
    ('tag="main"', "", 23, "<solution> has no tag"),
])
def test_a_broken_problem_xml_is_refused_by_its_line(judge, folder, old, new, line, cause):
    problem = package(folder, ['group="a" points="1"', 'group="b" points="2"'],
                      groups=group("a", "each-test") + group("b", needs=["a"]))
    edit(problem, old, new)
    message = refusal(judge, problem, folder)
    assert f"problem.xml:{line}: " in message and cause in message


@pytest.mark.parametrize("content, cause", [
    ("", "problem.xml:1: is not valid XML"),
    ("<!-- nothing -->", "problem.xml: must have one outermost element"),
    (" " * (17 << 20), "problem.xml: larger than the limit of 16"),
], ids=["empty", "no element", "large"])
def test_a_problem_xml_that_is_no_document_is_refused(judge, folder, content, cause):
    assert cause in refusal(judge, package(folder, files={"problem.xml": content}), folder)


@pytest.mark.parametrize("inside", ["tests/%02d.a", "files/check.py", "solutions/main.py"])
def test_no_path_leaves_an_archive(judge, folder, inside):
    problem = package(folder)
    edit(problem, inside, "../../" + inside)
    assert "leads out of the archive" in refusal(judge, zipped(problem), folder)


def test_verify_holds_each_solution_to_its_tag(judge, folder):
    tagged = [("wrong-answer", "wrong", True), ("rejected", "crash", True),
              ("time-limit-exceeded-or-accepted", "right", True), ("accepted", "mistagged", False)]
    solutions = "".join(f'<solution tag="{tag}"><source path="solutions/{name}.py"/></solution>'
                        for tag, name, _ in tagged)
    sources = {"wrong": "print(0)", "crash": "exit(1)", "right": SUM, "mistagged": "print(0)"}
    files = {f"solutions/{name}.py": source for name, source in sources.items()}
    result = judge("verify", "--json", package(folder, files=files, solutions=solutions))
    assert result.status == 1
    verdicts = result.lines[:-1]
    assert {line["submission"].split("/")[-1]: line["as_expected"] for line in verdicts} == {
        "main.py": True, **{f"{name}.py": as_expected for _, name, as_expected in tagged}}
