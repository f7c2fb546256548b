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


def judge_all(judge, problem, folder, submissions, **options):
    """{name: verdict} for {name: {file: text}}, from one run of the judge."""
    paths = [write_files(folder / name, files) for name, files in submissions.items()]
    return dict(zip(submissions, judge.verdicts(problem, *paths, **options)))


def read_all_that_students_get(judge, problem, folder, submissions):
    """The text of the feedback for {name: {file: text}}."""
    for name, files in submissions.items():
        write_files(folder / "class" / name, files)
    result = judge("grade", problem, folder / "class", "--out", folder / "marks")
    pages = [path for path in (folder / "marks" / "feedback").rglob("*") if path.is_file()]
    assert len(pages) >= len(submissions), result.stderr
    return "".join(path.read_text() for path in pages)


# A problem in Python for trying the commands: two samples, a secret test and a starter.
SHAPES = "def area(width, height):\n    return width * height\n\n\n" \
         "def is_square(width, height):\n    return width == height\n"
WRONG_SHAPES = SHAPES.replace("*", "+")
SHAPES_PROBLEM = {
    "problem.md": "Write `area` and `is_square`.\n",
    "judge.yaml": """\
unit_tests: [test_shapes.py]
solver: solution
points: 1
tests:
  test_area: {sample: true, points: 2, hint: Multiply., description: A small area}
  test_square: {sample: true}
""",
    "solution/shapes.py": SHAPES,
    "starter/shapes.py": "def area(width, height):\n    ...\n\n\n"
                         "def is_square(width, height):\n    ...\n",
    "test_shapes.py": f"""\
import unittest
from shapes import area, is_square


class TestShapes(unittest.TestCase):
    def test_area(self):
        self.assertEqual(area(2, 3), 6)

    def test_large(self):
        self.assertEqual(area({SECRET}, 1), {SECRET})

    def test_square(self):
        self.assertTrue(is_square(2, 2))
""",
}

# The same, as a program that also reads a width and a height.
SHAPES_MAIN = '\n\nif __name__ == "__main__":\n    print(area(*map(int, input().split())))\n'
MIXED_PROBLEM = SHAPES_PROBLEM | {
    "judge.yaml": SHAPES_PROBLEM["judge.yaml"] + "  sample: {in: 2 2}\n  wide: {in: 9 1}\n",
    "solution/shapes.py": SHAPES + SHAPES_MAIN,
}
