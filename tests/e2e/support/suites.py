"""Problems with unit tests, and what every framework must do with a submission that misbehaves."""

from harness import write_files

SECRET = "424242"  # in the source of a secret test, and nowhere else


def results(verdict):
    """{test's name: its verdict}"""
    return {test["name"]: test["verdict"] for test in verdict["tests"]}


def lost(verdict):
    return {name: code for name, code in results(verdict).items() if code != "AC"}


def row(verdict, name):
    [found] = [test for test in verdict["tests"] if test["name"] == name]
    return found


def judge_all(judge, problem, folder, submissions):
    """{name: verdict} for {name: {file: text}}, from one run of the judge."""
    paths = [write_files(folder / name, files) for name, files in submissions.items()]
    return dict(zip(submissions, judge.verdicts(problem, *paths)))


def read_all_that_students_get(judge, problem, folder, submissions):
    """The text of the feedback for {name: {file: text}}."""
    for name, files in submissions.items():
        write_files(folder / "class" / name, files)
    result = judge("grade", problem, folder / "class", "--out", folder / "marks")
    pages = [path for path in (folder / "marks" / "feedback").rglob("*") if path.is_file()]
    assert len(pages) >= len(submissions), result.stderr
    return "".join(path.read_text() for path in pages)
