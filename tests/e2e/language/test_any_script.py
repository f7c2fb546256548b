"""Letters beyond ASCII, in a source, a message or a setting, change nothing that patterns find."""

import pytest

from harness import write_files


@pytest.mark.parametrize("name", ["ОшибкаВхода", "公Error"])
def test_an_exception_is_named_whole(judge, sum_problem, name):
    source = f"class {name}(Exception): pass\nraise {name}('Åsa and Михаил')\n"
    write_files(sum_problem.parent, {"a.py": source})
    [line] = judge("explain", "--json", sum_problem, sum_problem.parent / "a.py").lines
    crash = line["explanation"]["crash"]
    assert (crash["kind"], crash["detail"], crash["line"]) == (name, "Åsa and Михаил", 2)


def test_ignore_and_regex_know_cyrillic_words(judge, folder):
    write_files(folder, {
        "p/judge.yaml": r"""compare: {ignore: '\p{L}+ \d+ мс'}
tests: {a: {in: 1, ans: 42}, b: {in: 2, regex: '^\p{L}+ 7'}}
""", "a.py": "input()\nprint('42\\nПрошло 7 мс')\n"})
    assert judge.verdict(folder / "p", folder / "a.py")["verdict"] == "AC"


def test_a_test_s_file_cannot_climb_behind_such_a_letter(judge, folder):
    write_files(folder, {"p/judge.yaml": "tests: {a: {ans: 1, files: {Å/../../x: text}}}\n",
                         "a.py": "print(1)\n"})
    result = judge("run", folder / "p", folder / "a.py")
    assert result.status == 2 and "judge.yaml:1" in result.stderr
