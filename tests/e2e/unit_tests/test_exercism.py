"""An exercise of an exercism track, loaded as it stands."""

import json
import shutil

import pytest

from harness import write_files
from suites import lost, results

RIGHT = "def twice(text):\n    return text + text\n"
FILES = {"solution": ["echo.py"], "test": ["echo_test.py"], "example": [".meta/example.py"],
         "editor": ["words.py"]}


@pytest.fixture
def exercise(folder):
    return write_files(folder / "echo", {
        ".meta/config.json": json.dumps({"files": FILES, "blurb": "\U0001f600"}, indent=2),
        ".meta/example.py": RIGHT,
        ".docs/instructions.md": "# Instructions\n\nSay it twice.\n",
        "echo.py": "def twice(text):\n    return text\n",
        "words.py": "WORD = 'ab'\n",
        "unlisted_helper.py": "EMPTY = ''\n",
        "echo_test.py": "import unittest\nfrom echo import twice\nfrom words import WORD\n"
                        "from unlisted_helper import EMPTY\n\n\n"
                        "class EchoTest(unittest.TestCase):\n"
                        "    def test_empty(self):\n        self.assertEqual(twice(EMPTY), '')\n\n"
                        "    def test_word(self):\n        self.assertEqual(twice(WORD), 'abab')\n",
    })


@pytest.mark.parametrize("is_zipped", [False, True])
def test_the_example_passes_and_the_stub_loses_what_it_fails(judge, exercise, is_zipped):
    before = sorted(exercise.rglob("*"))
    problem = shutil.make_archive(exercise, "zip", exercise) if is_zipped else exercise
    example, stub = judge.verdicts(problem, exercise / ".meta/example.py", exercise / "echo.py")
    assert results(example) == {"test_empty": "AC", "test_word": "AC"}
    assert lost(stub) == {"test_word": "WA"}
    assert sorted(exercise.rglob("*")) == before


def test_a_judge_yaml_adds_settings(judge, exercise):
    write_files(exercise, {"judge.yaml": "\ufefftests:\r\n  test_empty: {points: 3}"})
    stub = judge.verdict(exercise, exercise / "echo.py")
    assert (stub["score"], stub["max_score"]) == (3, 4)


def test_a_teachers_own_solver_is_no_part_of_the_tests(judge, exercise):
    write_files(exercise, {"judge.yaml": "solver: mine", "mine/echo.py": RIGHT,
                           "../echo.py": "from mine.echo import twice\n"})
    verdict = judge.verdict(exercise, exercise / "../echo.py")
    assert set(lost(verdict)) == {"test_empty", "test_word"}


@pytest.mark.parametrize("files, message", [
    ({"test": ["gone.py"]}, "config.json:1: the problem's folder has no file gone.py"),
    ({"example": ["../outside.py"]}, "the problem's folder has no file ../outside.py"),
    ({"test": []}, "files must list a solution and a test"),
    ({"example": ["echo.py"]}, "echo/solution must pass every unit test")])
def test_what_cannot_be_honoured_is_named(judge, exercise, files, message):
    write_files(exercise, {".meta/config.json": json.dumps({"files": {**FILES, **files}}),
                           "../outside.py": RIGHT})
    result = judge("run", exercise, exercise / "echo.py")
    assert result.status == 2 and message in result.stderr
