"""A Jupyter notebook is a Python source."""

import csv
import json
import zipfile

from harness import write_files

DOUBLES = "tests: {sample: {in: 21, ans: 42}}\n"
PYTHON = {"kernelspec": {"name": "conda-env-x", "language": "python"}}


def notebook(*cells, metadata=PYTHON):
    """A cell that begins with "text:" is markdown."""
    output = {"output_type": "display_data", "data": {"x": [float("nan"), 10 ** 30, "\ud83d\0"]}}
    return json.dumps({"nbformat": 4, "metadata": metadata, "cells": [
        {"cell_type": "markdown" if cell.startswith("text:") else "code",
         "source": cell.splitlines(keepends=True), "outputs": [output]} for cell in cells]})


RIGHT = {
    "magics": notebook("text: print(1)", "%matplotlib inline\n!pip install x \\\n  y\nint?",
                       "pip install numpy", "%%bash\necho 'a", "listing = !ls",
                       "if True:\n    !ls\n%time n = int(input())", "%%time\nprint(2 * n)"),
    "lookalikes": notebook('s = """\n%d\n!"""\nn = (int(input())\n% 100)\nb = n \\\n!= 0',
                           '  assert s == "\\n%d\\n!" and b is True\n  display(2 * n)'),
    "colab": notebook("from google.colab import drive\ndrive.mount('/content/drive')",
                      "from __future__ import annotations\nn: Unknown = int(input())",
                      "#@title Answer\n%%time\nprint(2 * n)", metadata={"colab": {}}),
    "writes": notebook("%%writefile tools.py\ndef twice(n):\n    return 2 * n",
                       "%%writefile ./one.py\nONE = 1",
                       "import one, tools\nif one.ONE: display(tools.twice(int(input())))"),
}
REFUSED = {
    "cut": (RIGHT["magics"][:100], "cut.ipynb is a damaged notebook"),
    "r": (notebook("x <- 1", metadata={"kernelspec": {"name": "ir", "display_name": "R"}}),
          'r.ipynb is a notebook in "R"'),
    "prose": (notebook("text: 42"), "prose.ipynb is a notebook without any code"),
    "old": ('{"worksheets": []}', "old.ipynb is not a notebook of format 4"),
}


def judge_all(judge, folder, notebooks, *flags):
    write_files(folder, {f"{name}.ipynb": text for name, text in notebooks.items()})
    return judge("run", "--json", *flags, folder / "p",
                 *(folder / f"{name}.ipynb" for name in notebooks))


def test_only_the_python_of_code_cells_is_run(judge, folder):
    write_files(folder, {"p/judge.yaml": DOUBLES})
    lines = judge_all(judge, folder, RIGHT).lines
    assert [line["verdict"] for line in lines] == ["AC"] * len(RIGHT), lines


def test_what_is_no_python_notebook_is_a_compile_error_with_the_cause(judge, folder):
    write_files(folder, {"p/judge.yaml": DOUBLES})
    lines = judge_all(judge, folder, {name: case[0] for name, case in REFUSED.items()}).lines
    for line, (_, message) in zip(lines, REFUSED.values(), strict=True):
        assert line["verdict"] == "CE" and message in line["message"]


def test_a_stray_empty_notebook_costs_nothing(judge, folder):
    write_files(folder, {
        "p/judge.yaml": DOUBLES, "py/Untitled.ipynb": notebook(), "c/Untitled.ipynb": notebook(),
        "py/lab.ipynb": RIGHT["magics"], "c/a.c": 'int puts(); int main() { puts("42"); }'})
    lines = judge("run", "--json", folder / "p", folder / "py", folder / "c").lines
    assert [line.get("verdict") for line in lines] == ["AC", "AC"], lines


def test_a_function_is_called_and_messages_name_the_cell(judge, folder):
    write_files(folder, {"p/judge.yaml": DOUBLES + "function: twice\noutput: int\nrandom_tests: 0\n"
                         "input: [{name: n, type: int, range: [0, 50]}]\n"})
    right, raises, typo = judge_all(judge, folder, {
        "right": notebook("def twice(n):\n    return 2 * n", "print(twice(1))"),
        "raises": notebook("text: a", "!ls", "def twice(n):\n    return n // 0"),
        "typo": notebook("x = 1", "\n\ndef twice(n)\n    return 1")}).lines
    assert (right["verdict"], right["mode"]) == ("AC", "function")
    assert 'raises.py", line 8 (cell 3, line 2)' in json.dumps(raises).replace('\\"', '"')
    assert typo["verdict"] == "CE" and "(cell 2, line 3)" in json.dumps(typo)


def test_a_class_hands_in_notebooks(judge, folder):
    work = notebook("text: mine", "def twice(n):\n    return 2 * n")
    write_files(folder, {
        "hw/assignment.yaml": "problems: [{problem: p, points: 10, files: [lab.ipynb]}]\n",
        "hw/p/judge.yaml": DOUBLES, "hw/p/starter/lab.ipynb": notebook("def twice(n): ..."),
        "hw/p/include/main.py": "import lab\nprint(lab.twice(int(input())))\n",
        "class/ann_1_11_lab.ipynb": work,
        "class/bob_2_12_lab.py": "def twice(n):\n    return n + n\n",
        "class/cy_3_13_lab.ipynb": work[:50],
        "class/di_4_14_lab.ipynb": notebook("text: a", "def twice(n):\n    return n // 0")})
    judge("grade", folder / "hw", folder / "class", "--out", folder / "marks")
    with open(folder / "marks/grades.csv", encoding="utf-8-sig") as table:
        assert [row["score"] for row in csv.DictReader(table)] == ["10", "10", "0", "0"]
    pages = "".join(path.read_text() for path in (folder / "marks").rglob("*.html"))
    assert "lab.ipynb is a damaged notebook" in pages
    assert "ZeroDivisionError at lab.py:5 (cell 2, line 2)" in pages

    judge("export", folder / "hw/p", "--format", "handout", "--out", folder / "handout.zip")
    with zipfile.ZipFile(folder / "handout.zip") as handout:
        assert [name for name in handout.namelist() if "/lab." in name] == ["p/starter/lab.ipynb"]
