"""Questions of CodeRunner, as Moodle exports them."""

import base64
import json
import subprocess
import zipfile
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest

from harness import write_files
from serving import Server, make_contest
from suites import SECRET, judge_all, read_all_that_students_get, results


def case(code, expected, stdin="", extra="", display="SHOW", **attributes):
    texts = dict(testcode=code, stdin=stdin, expected=expected, extra=extra, display=display)
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    inner = "".join(f"<{tag}>\n<text>{escape(text)}</text>\n</{tag}>"
                    for tag, text in texts.items())
    return f"<testcase {written}>{inner}</testcase>\n"


def support(name, text):
    content = base64.b64encode(text.encode()).decode()
    return f'<file name="{name}" path="/" encoding="base64">{content}</file>'


def question(kind, *cases, name="Task", text="", **fields):
    fields = {"coderunnertype": kind, "prototypetype": 0, "allornothing": 0, "template": "",
              "defaultgrade": len([each for each in cases if "<testcase" in each]), **fields}
    inner = "".join(f"<{tag}>{escape(str(value))}</{tag}>\n" for tag, value in fields.items())
    return (f'<question type="coderunner"><name><text>{name}</text></name>\n'
            f'<questiontext format="html"><text><![CDATA[{text}]]></text></questiontext>\n'
            f"{inner}<testcases>{''.join(cases)}</testcases></question>\n")


def quiz(*questions):
    return f'<?xml version="1.0"?>\n<quiz><question type="category"/>\n{"".join(questions)}</quiz>'


def bank(folder, *questions):
    return write_files(folder, {"bank.xml": quiz(*questions)}) / "bank.xml"


SQUARE = "def sqr(n):\n    return n * n\n"
SQUARE_CASES = [case("print(sqr(2))", "4", useasexample=1, mark=1),
                case("print(sqr(-3))", "9", mark=3),
                case(f"print(sqr({SECRET}) > 0)", "True", display="HIDE", mark=4)]


@pytest.mark.parametrize("kind, name, source, cases", [
    ("python3_w_input", "a.py", 'if __name__ == "__main__":\n    print(input("Name? ") * 2)\n',
     [case("", "Name? ab\nabab", stdin="ab")]),
    ("python3", "a.py", "from helper import one\n",
     [case("print(one, open('a.txt').read(), 'helper' in __student_answer__)", "1 so True"),
      support("helper.py", "one = 1\n"), support("a.txt", "so")]),
    ("c_function", "a.c", '#include "k.h"\nint size(char *s) { return K * strlen(s); }\n',
     [case('printf("%d\\n", size("abc"))', "6"), support("k.h", "#define K 2\n")]),
    ("c_program", "a.c", '#include <stdio.h>\nint main(void) { putchar(getchar()); }\n',
     [case("a label", "x", stdin="xy")]),
    ("cpp_function", "a.cpp", "string twice(string s) { return s + s; }\n",
     [case("cout << twice(s)", "aa", extra='string s = "a"')]),
    ("java_method", "a.java", "private int one() { return 1; }\n",
     [case("System.out.println(one())", "1")]),
    ("java_class", "a.java",
     "import java.util.*;\npublic class A {}\npublic class B extends A {}\n",
     [case("List<A> all = List.of(new B()); System.out.println(all.size())", "1")]),
    ("nodejs", "a.js", "const one = () => 1;\nif (require.main === module) console.log(0);\n",
     [case("console.log(one())", "0\n1")]),
])
def test_each_type_is_run_as_its_template_would(judge, folder, kind, name, source, cases):
    verdict = judge.verdict(bank(folder, question(kind, *cases)),
                            write_files(folder, {name: source}) / name)
    assert (verdict["verdict"], verdict["score"]) == ("AC", 1), verdict


def test_marks_are_coderunners(judge, folder):
    path = bank(folder, question("python3", *SQUARE_CASES, name="Parts", defaultgrade=16),
                question("python3", *SQUARE_CASES, name="Whole", allornothing=1, answer=SQUARE))
    submissions = {
        "right": {"a.py": SQUARE},
        "wrong": {"a.py": SQUARE.replace("n * n", "n * abs(n)")},
        "crashes": {"a.py": SQUARE.replace("n * n", "n * n if n > 0 else 1 // 0")},
        "prints": {"a.py": SQUARE + "print('stray')\n"},
        "complains": {"a.py": "import sys\nprint('!', file=sys.stderr)\n" + SQUARE},
    }
    verdicts = judge_all(judge, f"{path}:parts", folder, submissions)
    assert {name: each["score"] for name, each in verdicts.items()} == {
        "right": 16, "wrong": 10, "crashes": 2, "prints": 14, "complains": 0}
    whole = judge.verdicts(f"{path}:2", folder / "right", folder / "wrong")
    assert [each["score"] for each in whole] == [3, 0]
    feedback = read_all_that_students_get(judge, f"{path}:1", folder,
                                          {"zero": {"a.py": "def sqr(n): return 0\n"}})
    assert "sqr(-3)" in feedback and SECRET not in feedback


def test_a_warning_or_a_missing_function_in_c_earns_nothing(judge, folder):
    path = bank(folder, question("c_function", case('printf("%d", f())', "1"),
                                 case('printf("%d", g())', "1", display="HIDE")))
    verdicts = judge_all(judge, path, folder, {
        "warns": {"a.c": "int f(void) { int unused; return 1; }\nint g(void) { return 1; }\n"},
        "lacks": {"a.c": "int f(void) { return 1; }\n"}})
    assert [each["verdict"] for each in verdicts.values()] == ["CE", "CE"]
    assert "g is missing" in verdicts["lacks"]["message"]


@pytest.mark.parametrize("grader, right, wrong", [
    ("", [("a  \n\n", "a"), ("49.0", "49"), ("", " \n")],
     [(" a", "a"), ("A", "a"), ("a\n\nb", "a\nb"), ("1 2.0", "1 2")]),
    ("NearEqualityGrader", [("\nA   b\n\nc", "a b\nc")], [("a\tb", "a b"), (" a", "a")]),
    ("RegexGrader", [("x\nab\nc", "^a.*c$\n")], [("AB", "ab")]),
])
def test_graders_compare_as_in_coderunner(judge, folder, grader, right, wrong):
    cases = [case(f"print({printed!r})", expected) for printed, expected in right + wrong]
    verdict = judge.verdict(bank(folder, question("python3", *cases, grader=grader)),
                            write_files(folder, {"a.py": "pass\n"}) / "a.py")
    assert list(results(verdict).values()) == ["AC"] * len(right) + ["WA"] * len(wrong)


ONE = case("print(1)", "1")
COUNTER = "calls = []\ndef count(): calls.append(0); return len(calls)\n"


@pytest.mark.parametrize("content, choice, words", [
    (question("python3", ONE, template="{{ STUDENT_ANSWER }}"), "", "a custom template"),
    (question("python3", ONE, grader="TemplateGrader"), "", "a grader of its own"),
    (question("python3", case("", "{{ n }}"), twigall=1), "", "Twig"),
    (question("c_program", ONE, sandboxparams='{"compileargs": []}'), "", "<sandboxparams>"),
    (question("octave_function", ONE), "", '"octave_function", whose prototype'),
    (question("python3", ONE, support("../a", "")), "", 'cannot be called "../a"'),
    (question("python3", case("n = 1", ""), case("print(n)", "1")), "", "test 2 uses n"),
    (question("python3", case("count()", ""), case("print(count())", "2"), answer=COUNTER), "",
     "fails the test 2"),
    (question("python3"), "", "from 1 to 1000 tests"),
    (question("python3", ONE) + question("nodejs", ONE, name="Task 2"), "", "2  Task 2"),
    (question("python3", ONE), ":2", "has no such question"),
    ("", "", "holds no CodeRunner question"),
], ids=range(12))
def test_what_cannot_be_honoured_is_named(judge, folder, content, choice, words):
    source = write_files(folder, {"a.py": "pass\n"}) / "a.py"
    result = judge("run", f"{bank(folder, content)}{choice}", source)
    assert result.status == 2 and "bank.xml" in result.stderr and words in result.stderr


def test_verify_checks_each_answer_of_a_file_saved_on_windows(judge, folder):
    text = quiz(*[question("python3", *SQUARE_CASES, name=name, answer=SQUARE) for name in "AB"])
    (folder / "BANK.XML").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    result = judge("verify", folder / "BANK.XML")
    assert result.status == 0 and result.stdout.count("answer") >= 2, result.stdout


def test_a_site_shows_the_text_the_examples_and_the_preload(judge, folder):
    text = quiz(question("python3", *SQUARE_CASES, answerpreload="def sqr(n):",
                         text="<p>Write <code>a &lt; b*c</code>, <b>now</b>: 2*3*4.</p>"))
    club = make_contest(folder, "practice: true\nsignup: true\n",
                        {"problems/sqr/coderunner.xml": text, "problems.yaml": "- id: sqr\n"})
    with Server(judge, club) as server:
        page = server.sign_up("ada").get("/ui/problems/sqr")
    assert "<code>a &lt; b*c</code>, <strong>now</strong>: 2*3*4." in page["statement"]["html"]
    assert [(each["code"], each["answer"]) for each in page["samples"]] == [
        ("print(sqr(2))", "4\n")]
    assert "def sqr(n):" in json.dumps(page) and SECRET not in json.dumps(page)


def test_gradescope_marks_a_question_of_a_bank(judge, folder):
    path = bank(folder, question("nodejs", ONE), question("python3", *SQUARE_CASES, name="Sqr"))
    result = replace(judge, sanitized=False)("export", f"{path}:sqr", "--format", "gradescope",
                                             "--out", folder / "a.zip")
    assert result.status == 0, result.stderr
    path.unlink()
    root = write_files(folder / "root", {"submission/a.py": SQUARE.replace("n * n", "n * abs(n)")})
    with zipfile.ZipFile(folder / "a.zip") as packed:
        packed.extractall(root / "source")
    (root / "run_autograder").write_bytes((root / "source/run_autograder").read_bytes())
    subprocess.run(["bash", root / "run_autograder"], env={"PATH": "/usr/bin:/bin"}, cwd=root,
                   check=True, timeout=120)
    text = (root / "results/results.json").read_text()
    assert json.loads(text)["score"] == pytest.approx(3 * 5 / 8, abs=0.01)
    assert "sqr(-3)" in text and SECRET not in text
