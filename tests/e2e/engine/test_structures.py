"""Functions on lists, trees, chars and quoted strings, void functions, and classes.

Each exercise has its tests here, and a solution in each language in programs/structures/NAME/. To
add a language, add its files there. They are few, so that each is compiled only once.
"""

import json
from pathlib import Path

import pytest

from harness import write_files

SOLUTIONS = Path(__file__).parents[2] / "programs" / "structures"


def entry(name, type, **bounds):
    return {"name": name, "type": type, **bounds}


def echo(name, type, **bounds):
    return {"name": name, "input": [entry("value", type, **bounds)], "output": type}


NUMBERS = {"length": [0, 9], "range": [-9, 9]}
PRINTABLE = {"alphabet": " -~"}

# name: (judge.yaml, [(input, answer)]). An answer of `cycle` shows what the driver prints for one.
EXERCISES = {
    # Joins the lists end to end, and points the last node at the first if `close` is set.
    "join": ({"function": "joinLists", "output": "ListNode",
              "input": [entry("lists", "ListNode[]", nodes=[0, 3], **NUMBERS),
                        entry("close", "bool")]},
             [("3 2 1 -2 0 1 3 false", "3\n1 -2 3"), ("0 false", "0"), ("1 2 1 2 true", "cycle")]),
    # A void function with a choice of arguments. Its solutions define the node themselves.
    "mirror": ({"function": "mirror", "output": "void", "changes": "root",
                "input": [entry("unused", "int[]", **NUMBERS),
                          entry("root", "TreeNode", **NUMBERS)]},
               [("1 5 6 1 2 3 null 4 5", "6\n1 3 2 null 5 4"), ("0 0", "0"),
                ("0 3 1 2 null", "3\n1 null 2")]),
    "reverse": ({"function": "reverseString", "output": "void",
                 "input": [entry("s", "char[]", length=[0, 9], **PRINTABLE)]},
                [(r'4 "a" " " "\"" "\\"', '4\n' r'"\\" "\"" " " "a"'), ("0", "0")]),
    # Each method gives back what it was given, but for the last five.
    "box": ({"class": "Box", "input": [entry("label", "string", length=[0, 9], **PRINTABLE),
                                       entry("start", "int", range=[0, 9])],
             "methods": [echo("text", "string", length=[0, 20], **PRINTABLE),
                         echo("letter", "char", **PRINTABLE),
                         echo("words", "string[]", length=[0, 3], word_length=[0, 3], **PRINTABLE),
                         echo("grid", "int[][]", **NUMBERS),
                         echo("chain", "ListNode", **NUMBERS),
                         echo("tree", "TreeNode", **NUMBERS),
                         {"name": "add", "input": [entry("amount", "int", range=[0, 9])]},
                         {"name": "getTotal", "output": "long"},
                         {"name": "label", "output": "string"},  # with a line break and a tab
                         {"name": "stairs", "output": "int[][*]"},  # [[], [1], [1, 2]]
                         {"name": "knot", "output": "TreeNode"}]},  # its own left child
            [(r'"A  b" 1 7 text "" text " x\"  \\" letter " " words 2 "" "a b" words 0 '
              'label getTotal',
              '""\n' r'" x\"  \\"' '\n" "\n2 "" "a b"\n0\n' r'"A  b\n\x09"' '\n1'),
             ('"" 2 9 add 3 getTotal grid 2 2 1 2 3 4 chain 2 5 6 chain 0 tree 4 1 null 2 3 tree 0 '
              'stairs knot',
              "null\n5\n2 2 1 2 3 4\n2 5 6\n0\n4 1 null 2 3\n0\n3 0 1 1 2 1 2\ncycle")]),
}


def make_problem(folder, settings, tests=()):
    files = {"judge.yaml": json.dumps(settings)}
    for number, (text, answer) in enumerate(tests):
        files |= {f"{number}.in": text + "\n", f"{number}.ans": answer + "\n"}
    return write_files(folder / "problem", files)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_language_reads_and_writes_each_kind_of_value(judge, folder, name):
    solutions = sorted((SOLUTIONS / name).iterdir())
    lines = judge.verdicts(make_problem(folder, *EXERCISES[name]), *solutions)
    failures = {path.name: (line["verdict"], line["message"], line["judge_message"],
                            line["compile"]["log"])
                for path, line in zip(solutions, lines, strict=True)
                if (line["verdict"], line["mode"]) != ("AC", "function")}
    assert solutions and not failures, json.dumps(failures, indent=1)
