"""Generating tests: what is made, when it is made again, and what is never touched."""

import hashlib
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack
from dataclasses import replace

import pytest

from harness import ORDINARY_UID, PROGRAMS, write_files
from processes import finish, running, wait_for
from small_problems import ECHOES, RIGHT, files_under, names, package

PLAN = "generators/generators.yaml"
GENERATOR = "generators/say.c"
SOLVER = "submissions/accepted/sum.c"
VALIDATOR = "input_validators/small.c"

SAY = """#include <stdio.h>
int main(int count, char **words)
{
    for (int index = 1; index < count; index++) {
        printf("%s%c", words[index], index + 1 < count ? ' ' : '\\n');
    }
}
"""
SMALL = """#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words)
{
    long first = 0;
    if (scanf("%ld", &first) == 1 && first <= (count > 1 ? atol(words[1]) : 1000)) {
        return 42;
    }
    fputs("the first number is too large", stderr);
    return 43;
}
"""
SUM = (PROGRAMS / "verdicts/right.c").read_text()
ECHO = (PROGRAMS / "verdicts/echoes.c").read_text()
THREE_TESTS = """\
data:
  sample:
    data:
      one: {in: 1 2}
  secret:
    data:
      a: say.c 10 20
      b: say.c 30 {seed}
"""


def planned(folder, plan=THREE_TESTS, files=None, metadata=""):
    programs = {GENERATOR: SAY, SOLVER: SUM, VALIDATOR: SMALL}
    return package(folder, {PLAN: plan, **programs, **(files or {})}, metadata)


def secret(cases):
    """A plan whose first case is on line 4."""
    return "data:\n  secret:\n    data:\n" + "".join(f"      {case}\n" for case in cases)


def gen(judge, problem, *flags):
    result = judge("gen", problem, "--json", *flags)
    assert result.status == 0, result.stderr
    return result.lines[0]


def stored(problem, *extensions):
    return {name: content.decode() for name, content in files_under(problem / "data").items()
            if name.endswith(extensions or (".in", ".ans"))}


def stamps(problem):
    return {name: (problem / "data" / name).stat().st_mtime_ns for name in stored(problem)}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def seed(text):
    return int(hashlib.sha512(text.encode()).hexdigest(), 16) % 2**31


@pytest.fixture
def problem(judge, folder):
    """THREE_TESTS, generated."""
    path = planned(folder)
    assert gen(judge, path)["generated"] == 3
    return path


def test_inputs_answers_and_checksums_are_written(judge, problem):
    number = seed("say.c 30 {seed}")
    assert stored(problem) == {
        "sample/one.in": "1 2\n", "sample/one.ans": "3\n",
        "secret/a.in": "10 20\n", "secret/a.ans": "30\n",
        "secret/b.in": f"30 {number}\n", "secret/b.ans": f"{30 + number}\n"}
    listed = subprocess.check_output(["sha256sum", *stored(problem)], cwd=problem / "data")
    assert (problem / "data/SHA256SUMS").read_bytes() == listed
    assert "0 generated, 3 up to date" in judge("gen", problem).stdout


def test_run_generates_the_same_tests_but_no_checksums(judge, problem, folder):
    other = planned(folder / "elsewhere")
    assert judge.verdict(other, RIGHT, "-j1")["verdict"] == "AC"
    assert stored(other) == stored(problem)
    assert not (other / "data/SHA256SUMS").exists()


@pytest.mark.parametrize("path, old, new, rewritten", [
    (PLAN, "data:\n  sample", "# A comment.\ndata:\n  sample", []),
    (PLAN, "10 20", "10 21", ["secret/a.ans", "secret/a.in"]),
    (PLAN, "in: 1 2", "in: 2 2", ["sample/one.ans", "sample/one.in"]),
    (PLAN, "data:\n  sample", "random_salt: x\ndata:\n  sample", ["secret/b.ans", "secret/b.in"]),
    (GENERATOR, "' '", "'\\n'", ["secret/a.ans", "secret/a.in", "secret/b.ans", "secret/b.in"]),
    (GENERATOR, "int main", "/**/ int main", ["secret/a.in", "secret/b.in"]),
    (SOLVER, "a + b", "a - b", ["sample/one.ans", "secret/a.ans", "secret/b.ans"]),
    (VALIDATOR, "1000", "999", ["sample/one.in", "secret/a.in", "secret/b.in"]),
])
def test_a_change_redoes_only_what_depends_on_it(judge, problem, folder, path, old, new, rewritten):
    before = stamps(problem)
    edit(problem / path, old, new)
    assert gen(judge, problem)["generated"] == len({name.split(".")[0] for name in rewritten})
    assert [name for name, stamp in stamps(problem).items() if stamp != before[name]] == rewritten
    afresh = shutil.copytree(problem, folder / "afresh", ignore=shutil.ignore_patterns("data"))
    gen(judge, afresh)
    assert stored(problem) == stored(afresh)


def test_an_answer_always_belongs_to_the_stored_input(judge, folder):
    problem = planned(folder, secret(["a: random.py"]), {
        "generators/random.py": "import os\nprint(1, int.from_bytes(os.urandom(6), 'big'))\n"})
    gen(judge, problem)
    first = stored(problem, ".in")
    edit(problem / SOLVER, "int main", "/**/ int main")
    assert judge.verdict(problem, RIGHT)["verdict"] == "AC"
    assert stored(problem, ".in") == first
    (problem / "data/secret/a.in").unlink()
    assert judge.verdict(problem, RIGHT)["verdict"] == "AC"
    assert stored(problem, ".in") != first


@pytest.mark.parametrize("name", ["secret/a.in", "secret/a.ans"])
def test_a_missing_file_is_made_again(judge, problem, name):
    before = stored(problem)
    (problem / "data" / name).unlink()
    assert gen(judge, problem)["generated"] == 1
    assert stored(problem) == before


def test_a_copy_of_the_package_is_up_to_date(judge, problem, folder):
    copy = shutil.copytree(problem, folder / "copy", copy_function=shutil.copy)
    assert gen(judge, copy)["generated"] == 0


@pytest.mark.parametrize("case, files, words", [
    ("bad.py", {"generators/bad.py": "print(1, flush=True)\nexit('no luck')\n"},
     ["bad.py exited with status 1", "no luck"]),
    ("bad.py", {"generators/bad.py": "pass\n"}, ["bad.py printed nothing"]),
    ("say.c 5000 1", {}, ["not valid", "small.c exited with status 43", "too large"]),
    ("say.c 5", {}, ["sum.c exited with status 1"]),
])
@pytest.mark.parametrize("command", [["gen"], ["run", RIGHT]])
def test_a_failing_program_names_the_line_and_leaves_no_part(judge, folder, case, files, words,
                                                             command):
    problem = planned(folder, secret(["a: say.c 1 2", f"b: {case}"]), files)
    result = judge(command[0], problem, *command[1:])
    assert (result.status, result.stdout) == (2, "")
    assert [word for word in [f"{PLAN}:5: secret/b: ", *words] if word not in result.stderr] == []
    assert list(files_under(problem / "data")) == [".generated", "secret/a.ans", "secret/a.in"]


@pytest.mark.parametrize("path", [GENERATOR, SOLVER, VALIDATOR])
def test_a_program_that_stops_compiling_spoils_nothing(judge, problem, path):
    before = stored(problem)
    edit(problem / path, "int main", "oops main")
    result = judge("run", problem, RIGHT)
    assert result.status == 2 and path in result.stderr and "oops" in result.stderr
    assert stored(problem) == before


def test_a_groups_arguments_reach_the_validator(judge, problem):
    edit(problem / PLAN, "  secret:\n",
         "  secret:\n    test_group.yaml: {input_validator_args: ['20']}\n")
    result = judge("gen", problem)
    assert result.status == 2 and "secret/b: the input is not valid" in result.stderr


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_leaves_no_partial_test(judge, folder, ending):
    judge = replace(judge, sanitized=False)
    problem = planned(folder, secret(["t: {generate: 'say.c 0 {count}', count: 60}"]))
    ledger = problem / "data/.generated"

    def records():
        return ledger.read_bytes().count(b"secret/") if ledger.exists() else 0

    for version in range(1, 16):
        edit(problem / PLAN, f"say.c {version - 1} ", f"say.c {version} ")
        moment = records() + 7 * version - 6
        with running(judge, "gen", problem) as process:
            wait_for(lambda: records() >= moment or process.poll() is not None)
            process.send_signal(ending)
            process.wait()
        files = stored(problem)
        for name, text in stored(problem, ".in").items():
            assert files[name[:-2] + "ans"] == f"{sum(map(int, text.split()))}\n"
        if version % 3 == 0:
            result = judge("run", problem, RIGHT)
            assert (result.status, result.stderr) == (0, "")
            assert list(stored(problem, ".in").values()) == [
                f"{version} {count}\n" for count in range(1, 61)]
            assert len(files_under(problem / "data/secret")) == 120
            assert not (problem / "data/.staging").exists()


def test_judges_may_generate_at_once(judge, folder):
    problem = planned(folder, secret(["t: {generate: 'say.c 1 {count}', count: 40}"]))
    with ExitStack() as stack:
        judges = [stack.enter_context(running(judge, *command, "--json")) for command in
                  [["gen", problem], ["run", problem, RIGHT], ["gen", problem]]]
        results = [finish(process) for process in judges]
    assert [result.status for result in results] == [0, 0, 0]
    assert len(results[1].lines[0]["tests"]) == 40
    assert results[0].lines[0]["generated"] + results[2].lines[0]["generated"] in (0, 40)
    assert gen(judge, problem, "--check")["differences"] == []


def test_the_users_own_files_are_left_alone(judge, folder):
    own = {"secret/a.in": "7 7\n", "secret/b.ans": "by hand\n", "secret/own.in": "1 1\n",
           "secret/own.ans": "2\n", "secret/notes.txt": "notes\n"}
    problem = planned(folder)
    write_files(problem / "data", own)
    result = judge("gen", problem)
    assert "secret/a.in: is not what its recipe gives" in result.stderr
    assert "secret/b.ans: is not what its recipe gives" in result.stderr
    assert stored(problem)["secret/a.ans"] == "14\n"
    assert judge("gen", problem, "--check").status == 1
    write_files(problem, {PLAN: secret(["c: say.c 1 1"])})
    gen(judge, problem)
    assert stored(problem, ".in", ".ans", ".txt").items() >= own.items()


def test_every_edit_of_a_generated_file_is_kept(judge, problem):
    for text in ["1 1\n", "2 2\n"]:
        write_files(problem, {"data/secret/a.in": text})
        result = judge("run", problem, RIGHT)
        assert result.status == 0 and "a.in: was changed after it was generated" in result.stderr
    assert stored(problem, "a.in", ".edited") == {
        "secret/a.in": "10 20\n", "secret/a.in.edited": "1 1\n",
        "secret/a.in.edited.edited": "2 2\n"}


def test_a_test_that_leaves_the_plan_is_removed(judge, problem):
    write_files(problem, {PLAN: secret(["a: say.c 10 20"])})
    assert names(judge.verdict(problem, RIGHT)) == ["secret/a"]
    gen(judge, problem)
    assert list(stored(problem)) == ["secret/a.ans", "secret/a.in"]
    assert (problem / "data/SHA256SUMS").read_text().split()[1::2] == list(stored(problem))


def test_an_edited_test_that_leaves_the_plan_becomes_the_users(judge, problem):
    write_files(problem, {PLAN: secret(["a: say.c 10 20"]), "data/secret/b.in": "4 4\n"})
    gen(judge, problem)
    assert stored(problem, "b.in", "b.ans") == {"secret/b.in": "4 4\n", "secret/b.ans": "8\n"}
    subprocess.run(["sha256sum", "--quiet", "-c", "SHA256SUMS"], cwd=problem / "data", check=True)


@pytest.mark.parametrize("path, old, new, differences", [
    (GENERATOR, "' '", "'\\n'", ["secret/a.in: differs from its checksum",
                                 "secret/b.in: differs from its checksum"]),
    ("data/secret/a.ans", "30", "301", ["secret/a.ans: was changed"]),
    (PLAN, "  a: say", "  c: say", ["secret/c.ans: has no checksum", "secret/c.in: has no checksum",
                                    "secret/a.ans: is not generated",
                                    "secret/a.in: is not generated"]),
])
def test_check_finds_a_change_and_keeps_the_list(judge, problem, path, old, new, differences):
    listed = (problem / "data/SHA256SUMS").read_bytes()
    edit(problem / path, old, new)
    result = judge("gen", problem, "--check", "--json")
    assert (result.status, result.lines[0]["differences"]) == (1, differences)
    assert (problem / "data/SHA256SUMS").read_bytes() == listed


def test_check_needs_a_list(judge, folder):
    result = judge("gen", planned(folder), "--check")
    assert result.status == 2 and "no checksum list" in result.stderr


def test_a_batch_goes_on_after_a_bad_problem(judge, folder, sum_problem):
    result = judge("gen", folder / "absent", sum_problem, planned(folder), "--json")
    assert result.status == 2
    assert [line.get("generated") for line in result.lines] == [None, 0, 3]
    assert len(files_under(sum_problem)) == 4


def test_names_and_seeds_are_those_of_bapctools(judge, folder):
    problem = planned(folder, """\
random_salt: salt
data:
  secret:
    data:
      late:
        include: [early]
        random_salt: other
        data:
          - ~: say.c {seed:1}
      early:
        include: [first]
        data:
          - three: {generate: 'say.c {count} {seed}', count: 3}
          - range: {generate: 'say.c {count}', count: 9..=10}
          - list: {generate: 'say.c {count}', count: [5, 20]}
          - quoted: say.c "a  b" '#' c#d
  sample:
    data:
      - first: say.c {{most}} {{least}} {{least.tex}}
      - shown: {in.statement: 1 1, ans.statement: '2'}
""", {SOLVER: ECHO, VALIDATOR: "int main(void) { return 42; }\n"},
        "constants: {most: 9, least: {value: 1, tex: one}}\n")
    made = ["03-three-1", "04-three-2", "05-three-3", "06-range-09", "07-range-10", "08-list-5",
            "09-list-20", "10-quoted"]
    assert names(judge.verdict(problem, ECHOES)) == [
        "sample/01-first", *(f"secret/early/{name}" for name in ["01-first", *made]),
        *(f"secret/late/{name}" for name in ["01-first", *made, "11"])]
    assert list(stored(problem, ".in").values()) == [f"{text}\n" for text in [
        "9 1 one", f"1 {seed('saltsay.c 1 {seed}')}", f"2 {seed('salt:1say.c 2 {seed}')}",
        f"3 {seed('salt:2say.c 3 {seed}')}", 9, 10, 5, 20, "a  b # c#d",
        seed("othersay.c {seed:1}")]]


def test_each_source_of_an_input_and_of_an_answer(judge, folder):
    problem = planned(folder, secret([
        "copied: {copy: manual/pair}", "solved: {copy: manual/lone}",
        "inline: {in: 3 3, ans: six}", "named: file.py {name}.in", "parts: joined",
        "own: {generate: say.c 9 9, solution: /other/echo.c}", "kept:",
    ]) + "generators: {joined: [main.py, numbers_.py]}\n", {
        "generators/manual/pair.in": "1 1\n", "generators/manual/pair.ans": "two\n",
        "generators/manual/lone.in": "\ufeff2 2\r\n", "other/echo.c": ECHO,
        "generators/file.py": "import sys\nprint(4, 4, file=open(sys.argv[1], 'w'))\n",
        "generators/main.py": "import numbers_\nprint(numbers_.FIVE, 5)\n",
        "generators/numbers_.py": "FIVE = 5\n", "data/secret/kept.in": "6 6\n"})
    gen(judge, problem)
    assert stored(problem, ".ans") == {f"secret/{name}.ans": f"{answer}\n" for name, answer in {
        "copied": "two", "solved": 4, "inline": "six", "named": 8, "parts": 10, "own": "9 9",
        "kept": 12}.items()}


def test_tests_that_another_tool_generated_are_judged_as_they_are(judge, folder):
    problem = planned(folder, files={"data/secret/x.in": "1 1\n", "data/secret/x.ans": "2\n"})
    assert names(judge.verdict(problem, RIGHT)) == ["secret/x"]
    assert len(files_under(problem / "data")) == 2


def test_a_solver_answers_a_plain_folder(judge, folder):
    write_files(folder, {"judge.yaml": "solver: sum.c\n", "sum.c": SUM, "1.in": "1 2\n",
                         "2.IN": "\ufeff2 3\r\n", "3.in": "0 0\n", "3.out": "0\n"})

    def answers():
        judge("run", folder, RIGHT)
        return {path.name: path.read_text() for path in folder.glob("*.ans")}

    assert answers() == {"1.ans": "3\n", "2.ans": "5\n"}
    write_files(folder, {"1.in": "10 20\n"})
    assert answers() == {"1.ans": "30\n", "2.ans": "5\n"}
    (folder / "2.IN").unlink()
    edit(folder / "sum.c", "a + b", "a * b")
    assert answers() == {"1.ans": "200\n"}
    assert (folder / "3.out").read_text() == "0\n"


def test_a_read_only_folder_lends_what_is_fresh(judge, problem, folder):
    edit(problem / PLAN, "10 20", "10 21")
    before = files_under(problem)
    reader = replace(judge, uid=os.geteuid() or ORDINARY_UID, home=folder / "home")
    reader.home.mkdir()
    os.chown(reader.home, reader.uid, -1)
    subprocess.run(["chmod", "-R", "a-w", problem], check=True)
    try:
        assert [gen(reader, problem)["generated"] for _ in range(2)] == [1, 0]
        assert reader.verdict(problem, RIGHT)["verdict"] == "AC"
        assert reader("gen", problem, "--check").status == 1
    finally:
        subprocess.run(["chmod", "-R", "u+w", problem], check=True)
    assert [path.read_text() for path in reader.home.rglob("*.in")] == ["10 21\n"]
    assert files_under(problem) == before


@pytest.mark.parametrize("line, words", [
    ("      b: {in: 3 4, cuont: 2}", '"cuont"; did you mean "count"?'),
    ("      b: {genrate: say.c 3 4}", '"genrate"; did you mean "generate"?'),
    ("      b: {in.statement: 3 4, cpy: b}", '"cpy"; did you mean "copy"?'),
    ("    random_slat: x", '"random_slat"; did you mean "random_salt"?'),
    ("  samples: {}", '"samples"; did you mean "sample"?'),
    ("soluton: /a.c", '"soluton"; did you mean "solution"?'),
])
def test_an_unknown_key_is_a_warning_on_every_run(judge, folder, line, words):
    path = planned(folder, secret(["a: {in: 1 2}"]) + line)
    for command in [("gen", path), ("run", path, RIGHT)]:
        result = judge(*command)
        assert result.status == 0
        assert f"generators.yaml:5: unknown key {words}" in result.stderr
    assert stored(path)["secret/a.ans"] == "3\n"


FUSSY = """import sys
seed = int(sys.argv[1].removeprefix("seed="))
if seed % 8:
    sys.exit("no luck")
print(1, seed)
"""


def test_a_generator_that_fails_is_tried_with_the_next_seeds(judge, folder):
    command = "fussy.py seed={seed}"
    seed = int(hashlib.sha512(command.encode()).hexdigest(), 16) % 2**31
    steps = -seed % 8
    assert steps > 1
    path = planned(folder, f"retries: {steps}\n" + secret([f"a: {command}"]),
                   {"generators/fussy.py": FUSSY})
    result = judge("gen", path)
    assert result.status != 0 and "no luck" in result.stderr
    edit(path / PLAN, f"retries: {steps}", f"retries: {steps + 1}")
    gen(judge, path)
    assert stored(path, ".in") == {"secret/a.in": f"1 {seed + steps}\n"}


def test_a_case_has_its_own_settings_and_hint_wherever_it_is_included(judge, folder):
    path = planned(folder, """\
data:
  secret:
    data:
      first:
        data:
          loose: {in: 1 2, ans: "3.4", yaml: {output_validator_args: [float_tolerance, "0.5"]}}
          tight: {in: 1 2, ans: "3.4", hint: Add more., desc: Not a whole number.}
      second:
        include: [loose, tight]
""")
    tests = judge.verdict(path, RIGHT, "--all")["tests"]
    assert [(test["verdict"], test.get("hint"), test.get("description")) for test in tests] == 2 * [
        ("AC", None, None), ("WA", "Add more.", "Not a whole number.")]
    edit(path / PLAN, "output_validator_args", "output_validator_arg")
    result = judge("run", path, RIGHT)
    assert result.status == 2 and 'generators.yaml:6: unknown key "output_validator_arg"' in (
        result.stderr)
