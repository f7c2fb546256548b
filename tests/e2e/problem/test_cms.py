"""CMS's task.yaml, with its subtasks, checkers and graders."""

import pytest

from harness import write_files
from other_systems import CMS_CHECKER, SUM, cms_task, refusal, replying, results

STREAMS = "infile: ''\noutfile: ''\n"
GEN = "# ST: 40\n0 10\n1 10 # small\n\n#ST:60\n2 10\n#COPY: statement/three.txt\n"


@pytest.mark.parametrize("settings, files, scores", [
    ("", {}, (100, 75)),
    ("total_value: 10\n", {"gen/GEN": "a\nb\n# only a comment\nc\nd\n"}, (10, 7.5)),
    ("", {"gen/GEN": GEN}, (100, 60)),
    ("score_type: Sum\nscore_type_parameters: 3\n", {"gen/GEN": GEN}, (12, 9)),
    ("score_type: GroupMin\nscore_type_parameters: [[10, 1], [90, 3]]\n", {}, (100, 10)),
    ("score_type: GroupMul\nscore_type_parameters: [[10, '00[023]'], [90, '.*']]\n", {}, (100, 10)),
])
def test_each_way_of_scoring(judge, folder, settings, files, scores):
    right, wrong = judge.verdicts(cms_task(folder, STREAMS + settings, files), replying(folder),
                                  replying(folder, {1: 0}, "1.py"))
    assert (right["score"], wrong["score"]) == scores and right["max_score"] == scores[0]
    assert (right["limits"]["cpu_ms"], right["limits"]["memory_kib"]) == (1500, 128 * 1024)


def test_lines_count_but_the_spaces_in_them_do_not(judge, folder):
    answers = {f"output/output{number}.txt": "a b\nc\n" for number in range(4)}
    replies = {0: " a \t b\nc \n\n", 1: "a b c", 2: "\na b\nc", 3: "A b\nc"}
    line = judge.verdict(cms_task(folder, files=answers), replying(folder, replies))
    assert results(line)[2] == ["AC", "WA", "WA", "WA"]


@pytest.mark.parametrize("name, start", [("check/checker.py", ""),
                                         ("cor/correttore", "#!/usr/bin/env python3\n")])
def test_a_subtask_gets_the_least_share_that_the_checker_gives(judge, folder, name, start):
    task = cms_task(folder, files={"gen/GEN": GEN, name: start + CMS_CHECKER})
    part, broken = judge.verdicts(task, replying(folder, {0: "part 0.5", 1: "part 0.75", 3: 0}),
                                  replying(folder, {0: "part 2"}, "2.py"))
    assert results(part) == ("WA", 20, ["AC", "AC", "AC", "WA"])
    assert part["judge_message"].strip() == "expected 13"
    assert broken["verdict"] == "JE" and 'printed "2" as the score' in broken["judge_message"]


def test_by_default_a_program_must_use_input_txt_and_output_txt(judge, folder):
    read = "total = sum(map(int, open('input.txt').read().split()))\n"
    write_files(folder, {"files.py": read + "print(total, file=open('output.txt', 'w'))\n",
                         "prints.py": read + "print(total)\n"})
    files, prints, streams = judge.verdicts(cms_task(folder, ""), folder / "files.py",
                                            folder / "prints.py", replying(folder))
    assert [line["verdict"] for line in [files, prints, streams]] == ["AC", "WA", "RTE"]
    assert "did not write the file output.txt" in prints["message"]


def test_graders_call_the_submission_in_their_languages(judge, folder):
    task = cms_task(folder, files={
        "sol/sum.h": "int add(int a, int b);\n",
        "sol/grader.c": '#include <stdio.h>\n#include "sum.h"\nint main(void) { int a, b;\n'
                        'scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n',
        "sol/grader.py": "import sum\nprint(sum.add(*map(int, input().split())))\n"})
    write_files(folder, {"own.c": '#include "sum.h"\nint add(int a, int b) { return a + b; }\n',
                         "own.py": "def add(a, b):\n    return a + b\n", "own.js": "\n"})
    lines = judge.verdicts(task, *(folder / name for name in ["own.c", "own.py", "own.js"]))
    assert [line["verdict"] for line in lines] == ["AC", "AC", "CE"]


def test_missing_tests_are_generated_and_the_solution_is_verified(judge, folder):
    task = cms_task(folder, tests=0, files={
        "gen/GEN": GEN, "gen/generator.py": "import sys\nprint(*sys.argv[1:])\n",
        "statement/three.txt": "3 10\n", "sol/solution.py": SUM})
    before = sorted(task.rglob("*"))
    assert results(judge.verdict(task, replying(folder, {3: 0})))[:2] == ("WA", 40)
    assert [test["name"] for test in judge.verdict(task, replying(folder), "--samples")["tests"]] \
        == ["secret/2/003"]
    assert "1 of 1 submissions as expected" in judge("verify", task).stdout
    assert sorted(task.rglob("*")) == before


@pytest.mark.parametrize("settings, files, complaint", [
    ("", {"check/manager.cpp": "\n"}, "manager.cpp: makes it a communication task"),
    ("output_only_testcases: '1'\n", {}, "task.yaml:5: the judge cannot honour output_only_test"),
    ("", {"check/checker": b"\x7fELF"}, "checker: is a compiled program"),
    ("", {"sol/grader.rs": "\n"}, "grader.rs: the judge takes graders only in"),
    ("score_type: GroupThreshold\nscore_type_parameters: [[100, 4, 1]]\n", {}, "GroupThreshold"),
    ("score_type: GroupMul\nscore_type_parameters: [[100, 4]]\n", {"check/checker.py": "\n"},
     "GroupMul with a checker"),
    ("score_type: GroupMin\nscore_type_parameters: [[100, 5]]\n", {}, "has 5 tests, but 4"),
    ("", {"gen/GEN": "# ST: 100\n1\n"}, "n_input is 4, but gen/GEN has 1"),
    ("", {"gen/GEN": "1\n# ST: 100\n"}, "GEN:2: there are tests before the first subtask"),
    ("", {"gen/GEN": "1\n2\n3\n4\n5\n"}, "input4.txt: is missing"),
    ("", {"gen/GEN": ""}, "GEN: lists no test"),
    ("", {"task.yaml": ""}, "task.yaml:1: "),
    ("infile: ../in\n", {}, "infile must be a plain file name"),
])
def test_what_cannot_be_honoured_is_named(judge, folder, settings, files, complaint):
    assert complaint in refusal(judge, cms_task(folder, settings, files), folder)


def test_a_stored_test_is_a_sample_only_if_it_is_the_public_file(judge, folder):
    task = cms_task(folder, files={"gen/GEN": GEN, "statement/three.txt": "9 9\n"})
    result = judge("run", task, replying(folder), "--samples")
    assert result.status == 2 and "no samples" in result.stderr


@pytest.mark.parametrize("name, complaint", [("handout", "it is a CMS package"),
                                             ("2025-09", "its Python grader")])
def test_a_grader_is_not_exported_where_it_would_leak_or_fail(judge, folder, name, complaint):
    task = cms_task(folder, files={"sol/grader.py": "import sum\n"})
    result = judge("export", task, "--format", name, "--out", folder / "out.zip")
    assert result.status == 2 and complaint in result.stderr
