"""Which of a student's files answer which problem, and when a person must decide."""

import json

import pytest

from classes import (CANVAS, DOUBTFUL, FOLDERS, GRADED, HALF_TWICE, SUM, TWICE, laid_out,
                     new_course, zipped)

FULL = ("10", GRADED)
HALF_RIGHT = ("7", GRADED)
ONLY_SUM_RIGHT = ("4", GRADED)

DOUBLE = "def double(number):\n    return 2 * number\n"
GUARDED_SUM = f"{DOUBLE}if __name__ == '__main__':\n    {SUM}"
C_DOUBLE = "int doubled(int number) { return 2 * number; }\n"
C_PROTOTYPE = "int doubled(int);\n"
C_TWICE = ('#include <stdio.h>\n'
           'int main(void) { int n; scanf("%d", &n); printf("%d\\n", doubled(n)); }\n')
C_SUM = ('#include <stdio.h>\n'
         'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n')
JAVA_TWICE = """public class Twice {
    static class Node {}
    public static void main(String[] arguments) {
        Node unused = null;
        System.out.println(Numbers.doubled(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
UUID = "3f2a9c1e-7b1d-4c55-9e21-0a1b2c3d4e5f"


def twice_with(statement, function="double"):
    return f"{statement}\nprint({function}(int(input())))\n"


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder)


def check(course, students, layout=FOLDERS, common={"sum.py": SUM}):
    """Each student has files, and either a mark or some words of the reason for a look."""
    course.receive(laid_out(layout, {id: common | files for id, (files, _) in students.items()}))
    has_doubt = any(isinstance(mark, str) for _, mark in students.values())
    lines = course.grade("--json", status=int(has_doubt)).lines
    reasons = {line["id"]: line["reason"] for line in lines if "reason" in line}
    marks = course.marks()
    for id, (_, expected) in students.items():
        if isinstance(expected, str):
            assert marks[id] == ("", DOUBTFUL) and expected in reasons[id], (id, reasons[id])
        else:
            assert marks[id] == expected, (id, reasons[id])


def test_a_script_gets_the_modules_that_it_uses(course):
    uses_helpers = twice_with("from helpers import double")
    check(course, {
        "direct": ({"twice.py": uses_helpers, "helpers.py": DOUBLE}, FULL),
        "indirect": ({"twice.py": uses_helpers, "helpers.py": "from deep import *\n",
                      "deep.py": DOUBLE}, FULL),
        "package": ({"twice.py": twice_with("from tools import double"),
                     "tools/__init__.py": "from .core import double\n",
                     "tools/core.py": DOUBLE}, FULL),
        "namesake": ({"twice.py": twice_with("from tools import core", "core.double"),
                      "tools/core.py": DOUBLE, "core.py": "print(0)\n"}, FULL),
        "nearest": ({"b/twice.py": uses_helpers, "b/helpers.py": DOUBLE,
                     "old/helpers.py": "print(0)\n"}, FULL),
        "other-problem": ({"twice.py": twice_with("from sum import double"),
                           "sum.py": GUARDED_SUM}, FULL),
        "require": ({"twice.js": "const input = require('fs').readFileSync(0, 'utf8');\n"
                                 "console.log(require('./lib/tools').double(Number(input)));\n",
                     "lib/tools.js": "exports.double = number => 2 * number;\n"}, FULL),
        "stray-main": ({"twice.py": twice_with("from helpers import main", "main"),
                        "helpers.py": DOUBLE.replace("double", "main"), "main.py": SUM}, FULL),
        "wrong": ({"twice.py": "import helpers\n" + HALF_TWICE, "helpers.py": DOUBLE}, HALF_RIGHT),
        "used-main": ({"twice.py": twice_with("from main import double"), "main.py": GUARDED_SUM},
                      "whether twice.py or main.py"),
        "called-by-main": ({"twice.py": DOUBLE, "main.py": twice_with("from twice import double")},
                           "main.py may be meant"),
    })


def test_a_problems_folder_with_a_main_of_its_own_is_not_divided(course):
    demo = DOUBLE + "if __name__ == '__main__':\n    print(double(1))\n"
    main = twice_with("from twice import double")
    check(course, {
        "main": ({"twice/main.py": main, "twice/twice.py": demo, "twice/sum.py": DOUBLE},
                 ("6", GRADED)),
        "both": ({"twice/main.py": main, "twice/twice.py": demo, "twice/sum.py": DOUBLE,
                  "sum/sum.py": SUM}, FULL),
        "flat": ({"main.py": main, "twice.py": demo, "sum.py": SUM}, "main.py may be meant"),
        "misplaced": ({"twice/main.py": TWICE, "twice/sum_final.py": SUM}, "sum_final.py"),
    }, common={})


def test_another_problems_answer_does_not_hide_the_standard_library(course):
    course.assign("problems: [{problem: sum, name: queue, points: 4}, {problem: twice, points: 6}]")
    check(course, {"1": ({"queue.py": GUARDED_SUM,
                          "twice.py": "import queue\nqueue.Queue()\n" + TWICE}, FULL)}, common={})


def test_a_compiled_program_gets_the_sources_that_it_uses(course):
    prototyped = C_PROTOTYPE + C_TWICE
    by_variable = "extern int factor;\n#define doubled(n) (factor * n)\n" + C_TWICE
    check(course, {
        "header": ({"twice.c": '#include "util.h"\n' + C_TWICE, "util.h": C_PROTOTYPE,
                    "util.c": C_DOUBLE, "a_util.c": C_DOUBLE, "main.c": C_SUM}, FULL),
        "prototype": ({"twice.c": prototyped, "util.c": C_DOUBLE}, FULL),
        "variable": ({"twice.c": by_variable, "util.c": "int factor = 2;\n"}, "util.c goes with"),
        "two-libraries": ({"twice.c": prototyped, "a.c": C_DOUBLE, "b.c": C_DOUBLE}, "a.c, b.c"),
        "two-mains": ({"twice.c": prototyped, "main.c": C_DOUBLE + C_SUM}, "main.c goes with"),
        "broken": ({"twice.c": "int main(", "other.c": C_SUM}, ONLY_SUM_RIGHT),
        "java": ({"Twice.java": JAVA_TWICE, "Node.java": "class Node { broken }\n",
                  "Numbers.java": "class Numbers { static int doubled(int n) { return 2 * n; } }\n",
                  "Main.java": "class Main { public static void main(String[] a) {} }\n"}, FULL),
    })


def test_a_function_gets_its_library_and_is_not_replaced_by_it(course):
    course.assign("problems: [{problem: sum, points: 4}, {problem: jump-game, points: 6}]\n")
    reach = ("def reaches(steps):\n    far = 0\n    for at, step in enumerate(steps):\n"
             "        if at > far:\n            return False\n        far = max(far, at + step)\n"
             "    return True\n")
    function = "from tools import reaches\ndef can_jump(nums):\n    return reaches(nums)\n"
    program = f"{reach}if __name__ == '__main__':\n    {SUM}"
    course.receive(laid_out(FOLDERS, {
        id: {"sum.py": SUM, "jump_game.py": function, "tools.py": tools}
        for id, tools in {"1": reach, "2": program}.items()}))
    lines = course.run("--dry-run", "--json").lines
    matches = [line["matches"][1] for line in lines if "matches" in line]
    assert [(match["files"], match["reason"]) for match in matches] == [
        (["jump_game.py", "tools.py"], ""),
        (["jump_game.py", "tools.py"],
         "it is not clear whether jump_game.py or tools.py is the program to judge")]


def test_work_is_missing_only_if_no_file_could_be_it(course):
    names = ["problem2.txt", "problem2", "problem2.ipynb", "problem2.pdf", "problem2.docx"]
    harmless = ["README.md", "Makefile", "LICENSE", "lab.iml", "pom.xml", "CMakeLists.txt",
                "photo.png", "Sum.class", "sum_report.pdf", "requirements.txt", "input.txt"]
    check(course, {
        **{f"sent-{number}": ({name: TWICE}, name.replace("ipynb", "py"))
           for number, name in enumerate(names)},
        "picture-of-it": ({"twice.png": "x"}, "twice.png"),
        "harmless": (dict.fromkeys(harmless, "x") | {"run": b"\x7fELF"}, ONLY_SUM_RIGHT),
        "data": ({"sum.py": "open('data/words.txt')\n" + SUM, "data/words.txt": "x"},
                 ONLY_SUM_RIGHT),
        "helper-and-test": ({"sum.py": "import helpers\n" + SUM, "helpers.py": DOUBLE,
                             "test_sum.py": "import sum\nassert sum\n"}, ONLY_SUM_RIGHT),
    })


def test_a_second_program_needs_a_look_unless_the_first_is_right(course):
    names = ["twice_final.py", "twice-1.py", "twice2.py", "my_twice.py", "Copy of twice.py",
             "TwiceFixed.py", "twicev2.py", "twice_new/main.py"]
    check(course, {
        **{f"sent-{number}": ({name: TWICE}, name) for number, name in enumerate(names)},
        "full-mark": ({"twice.py": TWICE, "twice_old.py": HALF_TWICE}, FULL),
        "identical": ({"twice2.py": HALF_TWICE}, HALF_RIGHT),
        "no-rivals": ({"test_twice.py": "import twice\nassert twice\n", "twice_tools.py": DOUBLE,
                       "TwiceTest.java": "import org.junit.Test;\nclass TwiceTest {}\n",
                       "thrice.py": TWICE, "twicefold.py": TWICE, "sum_old.py": TWICE}, HALF_RIGHT),
    }, common={"sum.py": SUM, "twice.py": HALF_TWICE})


def test_canvas_versions_and_an_archive_named_for_one_problem(course):
    check(course, {
        "1": ({"sum.py": SUM, "twice-7.py": HALF_TWICE, f"twice-{UUID}.py": TWICE}, FULL),
        "2": ({f"sum-{UUID}.py": SUM, "twice.py": TWICE}, FULL),
        "3": ({"twice.zip": zipped({"sum.py": SUM, "twice.py": TWICE})}, FULL),
        "4": ({"twice.zip": zipped({"lab/sum.py": SUM, "lab/twice.py": TWICE,
                                    "lab/main.py": HALF_TWICE})}, FULL),
        "5": ({"sum.zip": zipped({"a.py": SUM}), "twice.zip": zipped({"a.py": TWICE})}, FULL),
    }, layout=CANVAS, common={})


def test_a_dry_run_and_gradescope_sort_alike(course):
    files = {"sum.py": "import helpers\n" + SUM, "helpers.py": DOUBLE, "twice.py": HALF_TWICE,
             "twice_final.py": TWICE}
    course.receive(laid_out(CANVAS, {"1": files})).write(laid_out(FOLDERS, {"work": files}))
    doubt = "twice_final.py may be meant in place of twice.py, unless that earns the full mark"
    shown = course.grade("--dry-run", status=1).stdout
    assert "sum: helpers.py, sum.py" in shown and f"twice: needs a look: {doubt}" in shown
    results = json.loads(course.judge("gradescope", "lab", "work", cwd=course.folder).stdout)
    outputs = {test["name"]: test["output"] for test in results["tests"]}
    assert results["score"] == 7 and doubt in outputs["twice"]
