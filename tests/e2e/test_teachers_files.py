"""Tests, settings and statements under the names and encodings that people really save them in."""
import pytest

from harness import write_files

DOUBLE = "print(2 * int(input()))\n"
TESTS = {"sample.in": "1\n", "sample.ans": "2\n"}
STATEMENT = "# Double\n\nZoë pays 5 €.\n"
CONTEST = {"contest.yaml": "name: Round\nduration: 1:00:00\n", "problems.yaml": "- id: double\n",
           **{f"problems/double/{name}": text for name, text in TESTS.items()}}


def test_an_answer_of_the_teachers_takes_over_from_the_solvers(judge, folder):
    problem = write_files(folder / "double", {
        "judge.yaml": "solver: s.py\n", "s.py": DOUBLE, "input/input00.txt": "1\r\n",
        "output/output00.txt": "2\r\n", "input/input01.txt": "4\n"})
    for _ in range(2):
        result = judge("run", "--json", problem, problem / "s.py")
        assert [test["name"] for test in result.lines[0]["tests"]] == ["00", "01"]
        assert (result.status, "warning" in result.stderr) == (0, False)
    write_files(problem, {"output/output01.txt": "9\n"})
    assert judge.verdict(problem, problem / "s.py")["verdict"] == "WA"


def test_verify_finds_any_layout_and_names_a_statement_that_is_not_utf8(judge, folder):
    write_files(folder, {"01": "1\n", "01.a": "2\n", "submissions/accepted/s.py": DOUBLE,
                         "statement.txt": STATEMENT.encode("cp1252")})
    result = judge("verify", folder)
    assert result.status == 0 and "statement.txt:3: is not UTF-8" in result.stdout


def test_verify_does_not_pass_over_a_problem_with_misnamed_settings(judge, folder):
    write_files(folder / "double", {**TESTS, "judge.yml": ""})
    result = judge("verify", folder)
    assert result.status != 0 and "rename it to judge.yaml" in result.stdout + result.stderr


def test_a_misnamed_assignment_is_not_graded_as_one_problem(judge, folder):
    write_files(folder / "homework/double", TESTS)
    write_files(folder, {"homework/assignment.yml": "problems: [double]\n", "class/a.py": DOUBLE})
    result = judge("grade", folder / "homework", folder / "class", "--out", folder / "marks")
    assert result.status == 2 and "assignment.yml: is not read" in result.stderr


def test_export_refuses_a_statement_that_is_not_utf8_and_converts_utf16(judge, folder):
    problem = write_files(folder / "double", {
        **TESTS, "statement/problem.md": STATEMENT.encode("cp1252")})
    command = ("export", problem, "--format", "handout", "--out", folder / "out")
    result = judge(*command)
    assert result.status == 2 and "problem.md:3: is not UTF-8" in result.stderr
    assert "Windows-1252" in result.stderr
    write_files(problem, {"statement/problem.md": STATEMENT.encode("utf-16")})
    assert judge(*command).status == 0
    assert (folder / "out/statement/problem.md").read_bytes() == STATEMENT.encode()


@pytest.mark.parametrize("removed, added, message", [
    ("contest.yaml", {"contest.yml": ""}, "rename it to contest.yaml"),
    ("problems.yaml", {"problems.yaml.txt": ""}, "rename it to problems.yaml"),
    (None, {"accounts.yml": ""}, "rename it to accounts.yaml"),
    (None, {"accounts.csv": "",
            "problems/double/problem.md": STATEMENT.encode("cp1252")}, "accounts.csv: is not read"),
    (None, {"problems/double/problem.md": STATEMENT.encode("cp1252")},
     "problem.md:3: is not UTF-8"),
])
def test_a_contest_names_the_file_that_it_cannot_use(judge, folder, removed, added, message):
    files = {name: text for name, text in CONTEST.items() if name != removed}
    result = judge("serve", write_files(folder, {**files, **added}), "--listen", "127.0.0.1:0",
                   timeout=20)
    assert result.status == 2 and message in result.stderr
