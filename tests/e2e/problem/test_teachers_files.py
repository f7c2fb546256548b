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
    (None, {"accounts.tsv": "",
            "problems/double/problem.md": STATEMENT.encode("cp1252")}, "accounts.tsv: is not read"),
    (None, {"Accounts.CSV": ""}, "rename it to accounts.csv"),
    (None, {"problems/double/problem.md": STATEMENT.encode("cp1252")},
     "problem.md:3: is not UTF-8"),
])
def test_a_contest_names_the_file_that_it_cannot_use(judge, folder, removed, added, message):
    files = {name: text for name, text in CONTEST.items() if name != removed}
    result = judge("serve", write_files(folder, {**files, **added}), "--listen", "127.0.0.1:0",
                   timeout=20)
    assert result.status == 2 and message in result.stderr


@pytest.mark.parametrize("files, is_own", [
    (["input1.txt", "output1.txt"], True), (["tests/in/a.txt", "tests/out/a.txt"], True),
    (["a.out", "input.txt", "ann/input.txt", "ann/output.txt"], False)])
def test_a_folder_of_tests_comes_before_the_bundled_problem(judge, folder, files, is_own):
    write_files(folder / "jump-game", dict.fromkeys(files, "0\n"))
    write_files(folder, {"s.py": DOUBLE})
    result = judge("run", "jump-game", "s.py", cwd=folder)
    assert result.status == (0 if is_own else 1)


def test_a_students_files_are_never_tests(judge, folder):
    write_files(folder, {**TESTS, "class/bob/a.py": DOUBLE, "class/bob/x.in": "1\n",
                         "class/bob/x.ans": "9\n"})
    result = judge("grade", ".", "class", "--dry-run", cwd=folder)
    assert result.status == 2 and "x.in: is among the submissions" in result.stderr


def test_an_assignment_that_is_named_is_read_whatever_lies_beside_it(judge, folder):
    write_files(folder / "a", TESTS)
    write_files(folder, {"class/ann.py": DOUBLE, "lab.yaml": "problems: [a]\n",
                         "lab.late.yaml": "title: Late\nproblems: [a]\n"})
    assert judge("grade", "lab.late.yaml", "class", "--dry-run", cwd=folder).status == 0


def test_verify_looks_past_notes_at_the_top(judge, folder):
    write_files(folder / "double", {**TESTS, "judge.yaml": "", "submissions/accepted/s.py": DOUBLE})
    write_files(folder, {"timelimit.txt": "notes\n", "problem.yml": "notes\n"})
    assert judge("verify", folder).status == 0


def test_a_package_that_is_also_an_assignment_is_exported_as_a_package(judge, folder):
    problem = write_files(folder / "double", {
        "problem.yaml": "name: Double\n", ".timelimit": "1\n", "assignment.yaml": "problems: [.]\n",
        "problem_statement/problem.en.tex": "Double it.\n", "input_validators/v.py": "exit(42)\n",
        "submissions/accepted/s.py": DOUBLE,
        **{f"data/{group}/{name}": text for group in ("sample", "secret")
           for name, text in TESTS.items()}})
    assert judge("export", problem, "--format", "legacy", "--out", folder / "o.zip").status == 0


@pytest.mark.parametrize("files, statement", [
    ({"README.md": "notes\n"}, []), ({"double.pdf": "%PDF"}, ["double.pdf"]),
    ({"statement/problem.md": STATEMENT, "statement/solution.tex": b"\xe5\n"}, ["problem.md"])])
def test_a_handout_points_only_to_a_statement_that_it_has(judge, folder, files, statement):
    problem = write_files(folder / "double", {**TESTS, **files})
    assert judge("export", problem, "--format", "handout", "--out", folder / "out").status == 0
    assert [path.name for path in folder.glob("out/statement/*")] == statement
    assert ("statement/" in (folder / "out/README.md").read_text()) == bool(statement)


def test_verify_names_an_editorial_that_is_not_utf8(judge, folder):
    write_files(folder, {**TESTS, "submissions/accepted/s.py": DOUBLE,
                         "solution/solution.tex": b"\xe5\n"})
    assert "solution.tex:1: is not UTF-8" in judge("verify", folder).stdout


def test_a_regex_may_begin_with_an_option(judge, folder):
    write_files(folder, {**TESTS, "s.py": DOUBLE,
                         "judge.yaml": "tests: {sample: {regex: '(*UCP)^2$'}}\n"})
    assert judge.verdict(folder, folder / "s.py")["verdict"] == "AC"
