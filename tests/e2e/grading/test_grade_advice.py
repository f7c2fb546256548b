"""What a class's marks suggest about the teacher's own problem."""

import html

import pytest

from harness import write_files

TESTS = {"1.in": "2\n", "1.ans": "1.00\n", "2.in": "5\n", "2.ans": "2.50\n"}
RIGHT = 'print(f"{int(input()) / 2:.2f}")\n'


@pytest.fixture
def advice(judge, folder):
    def grade(sources, **changes):
        write_files(folder / "halve", {**TESTS, **changes})
        write_files(folder / "class", {f"s{number}.py": source
                                       for number, source in enumerate(sources)})
        result = judge("grade", "halve", "class", "--out", "marks", "--no-explain", cwd=folder)
        notes = [line.removeprefix("note: ") for line in result.stdout.splitlines()
                 if line.startswith("note: ")]
        page = html.unescape((folder / "marks/index.html").read_text())
        assert all(note in page for note in notes) and ('id="advice"' in page) == bool(notes)
        return notes
    return grade


def test_a_test_that_nobody_passes_is_named_once_three_have_failed_it(advice):
    typo = {"2.ans": "2.05\n", "judge.yaml": "points: 1\n"}
    assert advice([RIGHT] * 2, **typo) == []
    [note] = advice([RIGHT] * 3, **typo)
    assert 'nobody passed test "2", and 3 students' in note


def test_advice_calls_a_test_by_its_description(advice):
    settings = "tests:\n  odd: {in: 5, ans: 2.05, points: 1, description: An odd number}\n"
    [note] = advice([RIGHT] * 3, **{"judge.yaml": settings})
    assert 'nobody passed test "An odd number", and' in note


def test_each_setting_that_would_accept_outputs_is_named_also_from_remembered_verdicts(advice):
    labels = 'print(f"Half of your number: {int(input()) / 2:.2f}")\n'
    first = advice([RIGHT, labels, labels, "print(int(input()) / 2)\n"])
    spelling, wording = first
    assert "of 1 student " in spelling and "float_absolute_tolerance: 0" in spelling
    assert "of 2 students " in wording and "words around the numbers" in wording
    assert advice([]) == first
    assert advice([], **{"judge.yaml": "compare: {float_absolute_tolerance: 0}\n"}) == [wording]


@pytest.mark.parametrize("answer, output", [(2 ** 60, 2 ** 60 + 1), ("0101", "101")])
def test_long_or_padded_numbers_are_not_called_a_matter_of_spelling(advice, answer, output):
    assert advice([f"print({output})\n"], **{"1.ans": f"{answer}\n"}) == []
