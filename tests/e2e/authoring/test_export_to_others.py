"""Exports that DOMjudge imports, and exports of other systems' problems."""

import zipfile

import pytest

from domjudge_import import import_problem, is_consistent
from harness import write_files
from other_systems import ANY_INPUT, SUM, dmoj_case, dmoj_problem, replying, results, tps_task

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>'
PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: {de: Summe, en: Sum & more}\n"
                    "type: [scoring]\nlimits: {time_limit: 1.5, memory: 128}\n",
    "statement/problem.en.md": "Add $a \\le x^2$ and <b>.\n\n![Two boxes](boxes.svg)\n",
    "statement/boxes.svg": PICTURE,
    **ANY_INPUT,
    "submissions/accepted/sum.py": SUM,
    "submissions/accepted/parts/main.py": "import own\n",
    "submissions/accepted/parts/own.py": SUM,
    "submissions/rejected/crash.py": "1 / 0\n",
    **{f"data/{group}/test_group.yaml": f"output_validator_args: [float_tolerance, '0.01']\n{more}"
       for group, more in [("sample", ""), ("secret/a", "max_score: 40\n"),
                           ("secret/b", "max_score: 60\n")]},
    "data/sample/1.in": "1 10\n", "data/sample/1.ans": "11\n",
    "data/secret/a/2.in": "2 10\n", "data/secret/a/2.ans": "12\n",
    "data/secret/b/3.in": "3 10\n", "data/secret/b/3.ans": "13\n",
}

POLYGON = {
    "problem.xml": """<problem><judging treat-points-from-checker-as-percent="true">
<testset name="tests"><time-limit>1500</time-limit>
<memory-limit>134217728</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true" points="10"/><test points="90"/></tests></testset></judging>
<assets><checker type="testlib"><source path="check.c"/></checker>
<interactor><source path="talk.py"/></interactor>
<validators><validator><source path="valid.py"/></validator></validators>
<solutions><solution tag="main"><source path="main.py"/></solution></solutions>
</assets></problem>""",
    "statements/english/problem.tex": "\\begin{problem}{Sum}{standard input}{standard output}"
                                      "{1 second}{128 megabytes}\nAdd $a$.\n\\end{problem}\n",
    "talk.py": "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\n"
               "print(input(), file=open(sys.argv[2], 'w'))\n",
    "check.c": """#include <stdio.h>
int main(int count, char **paths) {
    int output = 0, answer = 0;
    fscanf(fopen(paths[2], "r"), "%d", &output);
    fscanf(fopen(paths[3], "r"), "%d", &answer);
    if (output == -answer) { fputs("points 10", stderr); return 7; }
    return output != answer;
}""",
    "valid.py": "assert len(input().split()) == 2\n",
    "main.py": SUM,
    "tests/01": "1 10\n", "tests/01.a": "11\n", "tests/02": "2 10\n", "tests/02.a": "12\n",
}


def export(judge, problem, name, out, *more):
    result = judge("export", problem, "--format", name, "--out", out, *more)
    assert result.status == 0, result.stdout + result.stderr
    return result


def linked_package(folder, more=None):
    problem = write_files(folder / "source", PACKAGE | (more or {}))
    for ending in ["in", "ans"]:
        (problem / f"data/secret/a/1.{ending}").symlink_to(f"../../sample/1.{ending}")
        (problem / f"data/secret/b/2.{ending}").symlink_to(f"../a/2.{ending}")
    (problem / "data/secret/b/3.ans").unlink()
    (problem / "data/secret/b/3.ans").symlink_to("../a/2.ans")
    return write_files(problem, {"data/secret/b/3.in": "3 9\n"})


def test_domjudge_imports_the_same_limits_tolerance_and_tests(judge, folder):
    result = export(judge, linked_package(folder), "domjudge", folder / "sum.zip")
    assert "its scores are left out" in result.stderr
    problem = import_problem(folder / "sum.zip")
    assert (problem.name, problem.seconds, problem.memory_mib) == ("Sum & more", 1.5, 128)
    assert problem.compare_arguments == (
        "float_absolute_tolerance 0.01 float_relative_tolerance 0.01")
    assert problem.tests == [(True, b"1 10\n", b"11\n"), (False, b"2 10\n", b"12\n"),
                             (False, b"3 9\n", b"12\n")]
    assert problem.submissions == {"sum.py": "accepted", "parts": "accepted",
                                   "crash.py": "run_time_error"}
    assert judge("verify", folder / "sum.zip").status == 0


def test_the_statement_for_domjudge_needs_no_other_file(judge, folder, browser):
    export(judge, linked_package(folder), "domjudge", folder / "sum.zip", "--no-verify")
    kind, page = import_problem(folder / "sum.zip").statement
    browser.get((write_files(folder, {f"page.{kind}": page}) / "page.html").as_uri())
    assert browser.execute_script("""return [document.title, document.images[0].naturalWidth,
        document.querySelector("math msup").textContent, document.querySelectorAll("b").length,
        [...document.querySelectorAll("pre")].map(each => each.textContent)]""") == [
        "Sum & more", 40, "x2", 0, ["1 10\n", "11\n"]]


def test_the_statement_for_domjudge_is_read_back_with_its_maths_and_one_sample(judge, folder):
    export(judge, linked_package(folder), "domjudge", folder / "sum.zip", "--no-verify")
    assert "x-equation" not in judge("verify", folder / "sum.zip").stdout
    export(judge, folder / "sum.zip", "legacy", folder / "again", "--no-verify")
    [statement] = (folder / "again").glob("problem_statement/*.tex")
    assert "$a \\le x^2$" in statement.read_text() and "1 10" not in statement.read_text()


def test_domjudge_gets_a_pdf_and_a_derived_limit(judge, folder):
    problem = linked_package(folder, {
        "statement/problem.en.pdf": b"%PDF-1.4",
        "problem.yaml": PACKAGE["problem.yaml"].replace("time_limit: 1.5", "time_resolution: 3")})
    export(judge, problem, "domjudge", folder / "sum.zip")
    imported = import_problem(folder / "sum.zip")
    assert (imported.statement, imported.seconds) == (("pdf", b"%PDF-1.4"), 3)


@pytest.mark.parametrize("files, complaint", [
    ({"data/sample/test_group.yaml": "args: []\n"}, "the tolerances or the validator's arguments"),
    ({"include/default/own.py": "\n"}, "DOMjudge adds no files"),
    ({"data/sample/1.yaml": "args: [x]\n"}, "no arguments or files"),
    ({"output_validator/a.py": "\n", "output_validator/main.py": "\n"}, "a build script"),
    ({"output_validator/main.py": "# score.txt\n"}, "its validator gives scores"),
])
def test_what_domjudge_would_judge_otherwise_is_refused(judge, folder, files, complaint):
    result = judge("export", linked_package(folder, files), "--format", "domjudge", "--no-verify",
                   "--out", folder / "a.zip")
    assert result.status == 2 and complaint in result.stderr
    assert not (folder / "a.zip").exists()


def test_a_problem_that_fails_verification_is_not_exported(judge, folder):
    problem = linked_package(folder, {"submissions/accepted/sum.py": "print(0)\n"})
    result = judge("export", problem, "--format", "2025-09", "--out", folder / "a.zip")
    assert result.status == 2 and "--no-verify" in result.stderr and "sum.py" in result.stdout
    assert not (folder / "a.zip").exists()
    export(judge, problem, "2025-09", folder / "a.zip", "--no-verify")
    assert is_consistent(folder / "a.zip") and zipfile.ZipFile(folder / "a.zip").testzip() is None


def dmoj_with_points(folder):
    settings = (f"test_cases:\n- {dmoj_case(1, 'points: 10')}\n- {dmoj_case(2, 'points: 20')}\n"
                f"- {{points: 70, batched: [{dmoj_case(3)}, {dmoj_case(4)}]}}\n")
    return dmoj_problem(folder, settings, {**ANY_INPUT, "submissions/accepted/sum.py": SUM,
                                           "statement/problem.en.md": "Add.\n"})


@pytest.mark.parametrize("name", ["2025-09", "legacy", "domjudge"])
@pytest.mark.parametrize("make, replies, scores", [
    (dmoj_with_points, [{}, {2: "12 "}, {2: 0}, {4: "1\n4"}], [100, 100, 80, 30]),
    (tps_task, [{}, {3: 0}, {3: "part 0.5"}], [100, 30, 65]),
    (lambda folder: write_files(folder / "polygon", POLYGON), [{}, {2: 0}, {2: -12}],
     [100, 10, 19]),
], ids=["dmoj", "tps", "polygon"])
def test_another_systems_problem_scores_the_same_once_exported(judge, folder, name, make, replies,
                                                               scores):
    problem = make(folder)
    sources = [replying(folder, each, f"{number}.py") for number, each in enumerate(replies)]
    before = judge.verdicts(problem, *sources)
    assert [line["score"] for line in before] == scores
    export(judge, problem, name, folder / "sum.zip")
    after = [results(line)[:2] for line in judge.verdicts(folder / "sum.zip", *sources)]
    if name == "domjudge":
        assert after == [("AC", 100) if score == 100 else ("WA", 0) for score in scores]
        assert import_problem(folder / "sum.zip").validator
    else:
        assert after == [results(line)[:2] for line in before]
    result = judge("verify", folder / "sum.zip")
    assert result.status == 0, result.stdout
