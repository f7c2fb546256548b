"""A grading folder opens whole in every later release, and one of unknown format is left alone."""

import json
import os
import shutil

import pytest

from classes import read_rows
from harness import REPOSITORY, parse_lines, write_files
from small_problems import files_under

GRADE = ["grade", "lab", "download", "--sheet", "sheet.csv", "--out", "marks"]

# By student: the teacher's comments, and each kind of explanation.
SHOWN = {
    "102": ["Credit for the idea", "An input on which it fails", "IndexError at twice.py:2"],
    "103": ["See me about the loop", "undeclared"],
    "104": ["Marked on paper"],
}


@pytest.fixture
def first_format(folder):
    return shutil.copytree(REPOSITORY / "tests/fixtures/grading-1", folder / "moved")


def holds(new, old):
    """Whether `new` is `old`, but for keys that it adds."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_folder_of_the_first_format_opens_whole(judge, first_format):
    marks = first_format / "marks"
    before = files_under(marks)
    tables = {name: read_rows(marks / name) for name in ["grades.csv", "gradebook.csv"]}
    verdicts = [json.loads(line) for line in before["verdicts.jsonl"].splitlines()]
    # The judge's rules have changed since, so everything is judged again, once.
    for judged in 6, 0:
        for name in [*tables, "verdicts.jsonl", *marks.glob("feedback/*")]:
            (marks / name).write_text("to be written again")
        result = judge(*GRADE, cwd=first_format)
        assert (result.status, f"newly judged: {judged}\n" in result.stdout) == (0, True), result
        after = files_under(marks)
        assert {name for name in before if not name.startswith(".judge/")} <= after.keys()
        for name in ["overrides.csv", "notes.txt"]:
            assert after[name] == before[name]
        for name, rows in tables.items():
            assert holds(read_rows(marks / name), rows)
        assert holds(parse_lines(after["verdicts.jsonl"].decode()), [
            {key: verdict[key] for key in ["problem", "submission", "verdict", "score"]}
            for verdict in verdicts])
        for id, texts in SHOWN.items():
            [page] = marks.glob(f"feedback/*{id}.html")
            assert [text for text in texts if text not in page.read_text()] == []
    assert [row["score"] for row in read_rows(marks / "grades.csv")] == "10 4.9 1.5 7 0".split()


@pytest.mark.parametrize("flags", [[], ["--fresh"], ["--dry-run"]], ids=str)
@pytest.mark.parametrize("version, words", [
    (b"2\n", "marks: was written by a newer judge, in format 2"),
    (b"1.1\n", "marks/.judge/version: is missing, unreadable or not a number"),
    (b"", "not a number"),
    (b"1\0\0\0", "not a number"),
    (None, "is missing"),
], ids=["newer", "no number", "empty", "binary", "missing"])
def test_an_unknown_format_is_refused_untouched(judge, first_format, flags, version, words):
    marks = write_files(first_format / "marks", {".judge/drafts/0": "left by a newer judge",
                                                 "overrides.csv": "in another format"})
    (marks / ".judge/version").unlink()
    if version is not None:
        (marks / ".judge/version").write_bytes(version)

    def state():
        return files_under(first_format), {path: os.stat(path).st_mtime_ns
                                           for path in first_format.rglob("*")}
    before = state()
    result = judge(*GRADE, *flags, cwd=first_format)
    assert (result.status, result.stdout) == (2, "")
    assert words in result.stderr
    assert state() == before


def test_a_first_run_that_was_cut_short_before_the_version_is_taken_up(judge, folder, sum_problem):
    (folder / "marks/.judge/records").mkdir(parents=True)
    write_files(folder, {"class/101.py": "print(3)\n"})
    assert judge("grade", sum_problem, "class", "--out", "marks", "--no-explain",
                 cwd=folder).status == 0
    assert (folder / "marks/.judge/version").read_text() == "1\n"
