"""A small assignment, a class that answers it, and the ways in which platforms pack a class."""

import csv
import io
import stat
import warnings
import zipfile
from dataclasses import dataclass
from pathlib import Path

from harness import Result, write_files

SUM = "print(sum(map(int, input().split())))\n"
HALF_SUM = "print(3)\n"
TWICE = "print(2 * int(input()))\n"
HALF_TWICE = "print(2)\n"
BROKEN = "print((\n"

PROBLEMS = {
    "sum/solver.py": SUM,
    "sum/judge.yaml": """solver: solver.py
tests:
  small: {in: 1 2, ans: 3, points: 1}
  large: {in: 20 22, ans: 42, points: 1}
""",
    "twice/solver.py": TWICE,
    "twice/judge.yaml": """solver: solver.py
tests:
  small: {in: 1, ans: 2, points: 1}
  large: {in: 21, ans: 42, points: 1}
""",
}
BOTH = "title: Lab 1\nproblems: [{problem: sum, points: 4}, {problem: twice, points: 6}]\n"
ONLY_SUM = "title: Lab 1\nproblems: [{problem: sum, points: 10}]\n"
DUE = "due: 2026-03-01 23:59\ntimezone: America/New_York\n"

GRADED = "graded"
MISSING = "missing"
NOT_COMPILED = "did not compile"
DOUBTFUL = "needs a look"

# By id.
CLASS = {
    "101": {"sum.py": SUM, "twice.py": TWICE},
    "102": {"sum.py": HALF_SUM, "twice.py": TWICE},
    "103": {"twice.py": HALF_TWICE},
    "104": {"sum.py": BROKEN},
}
MARKS = {"101": ("10", GRADED), "102": ("8", GRADED), "103": ("3", GRADED),
         "104": ("0", NOT_COMPILED)}


class Link(str):
    """The target of a symbolic link in an archive."""


def zipped(entries):
    """A zip of {name: content}, or of such pairs."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        for name, content in entries.items() if isinstance(entries, dict) else entries:
            header = zipfile.ZipInfo(name)
            kind = stat.S_IFLNK if isinstance(content, Link) else stat.S_IFREG
            header.external_attr = (kind | 0o644) << 16
            archive.writestr(header, content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def laid_out(pattern, students=CLASS):
    """Each student's files, named by `pattern` from {id}, {file} and a running {number}."""
    files = [(id, *file) for id, files in students.items() for file in files.items()]
    return {pattern.format(id=id, file=file, number=9000 + number): content
            for number, (id, file, content) in enumerate(files)}


CANVAS = "student{id}_{id}_{number}_{file}"
MOODLE = "Student {id}_{id}_assignsubmission_file/{file}"
FOLDERS = "{id}/{file}"


def blackboard_attempt(id, time, files, typed=""):
    start = f"Lab_1_{id}_attempt_{time}"
    note = (f"Name: Student {id} ({id})\nAssignment: Lab_1\nCurrent Grade: Needs Grading\n\n"
            f"Submission Field:\n{typed or 'There is no student submission text data.'}\n")
    return {f"{start}.txt": note, **{f"{start}_{name}": text for name, text in files.items()}}


def blackboard(students=CLASS):
    return {name: content for id, files in students.items()
            for name, content in blackboard_attempt(id, "2026-03-01-10-00-00", files).items()}


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@dataclass
class Course:
    """A teacher's folder: the assignment in lab/, a download, and the results in marks/."""

    judge: object
    folder: Path
    download: str = "download.zip"

    @property
    def out(self):
        return self.folder / "marks"

    def write(self, files):
        write_files(self.folder, files)
        return self

    def assign(self, settings=BOTH):
        return self.write({"lab/assignment.yaml": settings})

    def receive(self, entries):
        return self.write({self.download: zipped(entries)})

    def arguments(self, *more):
        return ["grade", "lab", self.download, "--out", "marks", "--no-explain", *more]

    def run(self, *more) -> Result:
        return self.judge(*self.arguments(*more), cwd=self.folder)

    def grade(self, *more, status=0):
        result = self.run(*more)
        assert result.status == status, result.stdout + result.stderr
        return result

    def column(self, *names):
        """From grades.csv, by id."""
        rows = read_rows(self.out / "grades.csv")
        cells = {row["id"]: tuple(row[name] for name in names) for row in rows}
        assert len(cells) == len(rows)
        return {id: found if len(names) > 1 else found[0] for id, found in cells.items()}

    def marks(self):
        return self.column("score", "status")


def new_course(judge, folder, settings=BOTH):
    write_files(folder / "lab", PROBLEMS)
    return Course(judge, folder).assign(settings)
