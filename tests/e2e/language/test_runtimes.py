"""Programs that work on their authors' own machines get the verdict that they deserve there."""

import json

import pytest

from harness import write_files

ISOLATIONS = ["namespaces", "landlock"]

TESTS = {"1.in": "20\n22\n", "1.ans": "42\n"}
PACKAGE = {"problem.yaml": "name: Sum\n", "data/secret/1.in": "20\n22\n",
           "data/secret/1.ans": "42\n"}

C = "#include <stdio.h>\n"
CPP = "#include <iostream>\nusing namespace std;\n"
C_SUM = 'int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b);'
CPP_SUM = "int a, b; cin >> a >> b; cout << a + b << endl;"


@pytest.fixture(params=ISOLATIONS)
def run(request, judge, folder):
    """Judges {name: source or {path: source}} in one command, and returns the verdicts by name."""
    def judge_all(sources, problem=TESTS, **options):
        write_files(folder / "problem", problem)
        for name, source in sources.items():
            files = source if isinstance(source, dict) else {"": source}
            write_files(folder / name, files)
        lines = judge.verdicts(folder / "problem", "--isolation", request.param, "--time-limit", 10,
                               *(folder / name for name in sources), **options)
        return dict(zip(sources, lines))
    return judge_all


def assert_all(verdicts, code):
    assert {name: (line["verdict"], line["message"], line["judge_message"], line["compile"]["log"])
            for name, line in verdicts.items() if line["verdict"] != code} == {}


def test_void_main_ends_with_status_0_and_int_main_keeps_its_own(run):
    verdicts = run({
        "void.c": C + "void main() {" + C_SUM + "}",
        "words.c": C + "void\nmain(int count, char *words[]) { if (count == 1) {" + C_SUM + "} }",
        "void.cpp": CPP + "void main(void) {" + CPP_SUM + "}",
        "words.cpp": C + "void main(int count, char **) { if (count == 1) {" + C_SUM + "} }",
        "comment.c": C + "/* void main() */ int main() {" + C_SUM + "return 3; }",
        "unused.c": C + "#if 0\nvoid main() {}\n#endif\nint main() {" + C_SUM + "return 3; }",
        "exits.c": C + "#include <stdlib.h>\nvoid main() {" + C_SUM + "exit(3); }",
    })
    for name in ["comment.c", "unused.c", "exits.c"]:
        assert "exited with status 3" in verdicts.pop(name)["message"]
    assert_all(verdicts, "AC")


def test_getch_takes_input_only_where_its_value_is_used(run):
    conio = C + "#include <conio.h>\n"
    pauses = "int main() { clrscr(); getch();" + C_SUM + "_getch(); return 0; }"
    assert_all(run({
        "pauses.c": conio + pauses,
        "pauses.cpp": conio + pauses,
        "waits.c": conio + "int main() {" + C_SUM + "while (!kbhit()); while (kbhit()) getch();"
                           "while (getch() != 13); while (getch() != 27); }",
        "keys.c": conio + """
            int number(void) {
                int n = 0, key;
                while ((key = getch()) != '\\r') n = 10 * n + key - '0';
                return n;
            }
            int main() { int a = number(); printf("%d\\n", a + number()); }""",
        "own.c": conio + "void clrscr(void) { putchar('4'); }"
                         "int main() { clrscr(); puts(\"2\"); getch(); }",
    }), "AC")


def test_microsofts_library_gives_microsofts_results(run):
    problem = {"1.in": "Ada x 5000000000\nthe rest\n",
               "1.ans": "ADA! x 5000000001\ntser eht\n-42 ffffffff 0\n"}
    body = """{
        char name[9], letter, line[20], copy[20], digits[40], bits[40];
        unsigned __int64 large;
        SetConsoleOutputCP(CP_UTF8);
        SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);
        Sleep(60000);
        scanf_s("%[^ ] %c%*c%I64u", name, (unsigned)_countof(name), &letter, 1, &large);
        fflush(stdin);
        gets_s(line SIZE);
        strcpy_s(copy SIZE, _strupr(name));
        strcat_s(copy SIZE, "!");
        printf_s("%s %c %I64u\\n%s\\n", copy, letter, large + 1, strrev(line));
        printf("%s %s %d\\n", itoa(-42, digits, 10), _itoa(-1, bits, 16), stricmp("aB", "Ab"));
        return 0;
    }"""
    start = '#include "stdafx.h"\n#include <Windows.h>\nint _tmain(void)'
    sources = {"sized.c": start + body.replace(" SIZE", ", 20"),
               "unsized.cpp": start + body.replace(" SIZE", "")}
    assert_all(run(sources, problem), "AC")


def test_what_builds_and_then_misbehaves_on_linux_is_mended(run):
    problem = {"1.in": "5000000000\nAda King\n", "1.ans": "5000000001 %I64d Ada King\n"}
    sources = {
        "gets.c": C + """int main() { long long n; char name[20];
            scanf("%I64d", &n); fflush(stdin);
            printf("%I64d %%I64d ", n + 1); puts(gets(name)); }""",
        "gets.cpp": """#include <cstdio>
            int main() { long long n; char name[20]; std::scanf("%I64d ", &n); gets(name);
            std::printf("%I64d %s %s\\n", n + 1, "%I64d", name); }""",
        "linux.c": C + """int main() { long long n; char name[20];
            scanf("%lld", &n); fflush(stdin); getchar(); fgets(name, 20, stdin);
            printf("%lld %%I64d %s", n + 1, name); }""",
    }
    assert_all(run(sources, problem), "AC")


def test_fflush_of_stdin_serves_programs_from_windows_and_from_linux(run):
    steps = {
        "dummy.c": 'scanf("%c", &c); scanf("%[^\\n]", s);',
        "prompt.c": 'fprintf(stderr, "Name: "); getchar(); scanf("%[^\\n]", s);',
        "assigned.c": 'c = getchar(); scanf("%[^\\n]", s);',
        "line.c": 'scanf("%[^\\n]", s);',
        "letter.c": 'scanf("%c", &c); s[0] = c; scanf("%s", s + 1);',
    }
    assert_all(run({
        name: C + 'int main() { int n; char s[50], c; scanf("%d", &n); fflush(stdin);' + step
        + 'printf("%s %d\\n", s, n); fflush(stdin); getchar(); }' for name, step in steps.items()
    }, {"1.in": "20\nAnna\n", "1.ans": "Anna 20\n"}), "AC")


def test_a_long_line_of_escaped_quotes_is_judged(run):
    assert_all(run({"a.cpp": CPP + "int main() {" + CPP_SUM + "}\n#if 0\n" + '\\"' * 200000
                    + "\n#endif\n"}), "AC")


def test_a_program_keeps_its_own_names(run):
    assert_all(run({
        "itoa.c": C + """int itoa(int a, int b) { return a + b; }
            int main() { int a, b; scanf_s("%d%d", &a, &b); printf("%d\\n", itoa(a, b)); }""",
        "gets.c": C + """int gets(void) { int n; scanf("%d", &n); return n; }
            int main() { printf("%d\\n", gets() + gets()); }""",
        "size.cpp": CPP + "int size, data;"
                          "int main() { cin >> size >> data; cout << size + data; }",
        "project": {"stdafx.h": "#include <stdio.h>\n#include <tchar.h>\n#define SUM(a, b) a + b\n",
                    "main.c": '#include "stdafx.h"\nvoid main() { printf("%d", SUM(20, 22)); }'},
    }), "AC")


def test_a_courses_flags_stay_in_force(run):
    flags = "flags: {c: -std=c99 -Wall -Wextra -pedantic -Werror, cpp: -std=c++98 -Wall -Werror}\n"
    start = C + "#include <conio.h>\nint main(void) {\n"
    rest = 'int a, b; getch(); scanf_s("%d%d", &a, &b); printf("%d\\n", a + b); return 0; }\n'
    verdicts = run({"clean.c": start + rest, "clean.cpp": start + rest,
                    "unused.c": start + "int spare;\n" + rest}, {**TESTS, "judge.yaml": flags})
    unused = verdicts.pop("unused.c")
    assert unused["verdict"] == "CE" and "unused.c:4:5: error" in unused["compile"]["log"]
    assert_all(verdicts, "AC")


def test_a_pause_takes_no_input_in_a_sanitized_build(run):
    source = C + "#include <conio.h>\nvoid main() { getch();" + C_SUM + "}"
    assert_all(run({"a.c": source, "a.cpp": source}, {**TESTS, "judge.yaml": "sanitize: true\n"}),
               "AC")


def test_errors_show_only_the_authors_own_mistake(run):
    source = C + '#include <conio.h>\nvoid main() {\n  int a;\n  scanf_s("%d", &b);\n  getch(); }\n'
    for name, line in run({"typo.c": source, "typo.cpp": source}).items():
        log = line["compile"]["log"]
        errors = [text for text in log.splitlines() if "error:" in text]
        assert line["verdict"] == "CE" and len(errors) == 1, log
        assert errors[0].startswith(f"{name}:5:") and 'scanf_s("%d", &b);' in log
        assert "judge_" not in log and ".repairs" not in log


def test_a_wrong_guess_adds_no_error(run):
    source = "int gets(void) { return 1; }\nint main() { return gets() + typo; }\n"
    for line in run({"a.c": source, "a.cpp": source.replace("void", "char *s = 0")}).values():
        assert line["compile"]["log"].count("error:") == 1 and "typo" in line["compile"]["log"]


def test_a_package_keeps_its_rules(run):
    assert_all(run({"conio.c": "#include <conio.h>\nint main() {}",
                    "void.cpp": "void main() {}",
                    "scanf_s.c": 'int main() { int a; scanf_s("%d", &a); }'}, PACKAGE), "CE")


def test_a_missing_return_is_harmless_or_else_named(run):
    verdicts = run({
        "unused.cpp": C + 'int show(int n) { for (int i = 0; i < 1; i++) printf("%d\\n", n); }\n'
                          'int main() { int a, b; scanf("%d%d", &a, &b); show(a + b); }',
        "branch.cpp": C + 'bool show(int n) { if (n < 0) return false; printf("%d\\n", n); }\n'
                          'int main() { int a, b; scanf("%d%d", &a, &b); show(a + b); }',
        "used.cpp": C + "int add(int a, int b) {\n  int sum = a + b;\n}\n"
                        'int main() { printf("%d\\n", add(20, 22)); }',
    })
    used = verdicts.pop("used.cpp")
    assert used["verdict"] == "WA"
    assert "the function that ends at used.cpp:4 can end without a return" in used["message"]
    assert_all(verdicts, "AC")


def test_names_that_only_linux_has_taken_are_the_programs_own(run):
    many = {f"data/secret/{n}.{end}": text
            for n in range(150) for end, text in [("in", f"{n} {42 - n}\n"), ("ans", "42\n")]}
    fast = "int main() { ios::sync_with_stdio(false);"
    verdicts = run({
        "bessel.cpp": "#include <cmath>\n" + C + """int y1, y0, j1;
            int main() { scanf("%d%d", &y0, &y1); j1 = std::sqrt(4.0); printf("%d", y0 + y1); }""",
        "posix.cpp": CPP + """#include <cstring>
            #include <unistd.h>
            int link[9], pipe, index, read[2];""" + fast + """
            cin >> read[0] >> link[index]; cin.read((char *)&pipe, 1);
            cout << read[0] + link[0]; }""",
        "calls.cpp": CPP + "int read, write;" + fast + """
            cin >> read >> write; cout << read + write; }""",
        "getline.c": C + """#include <math.h>
            int y1; int getline(void) { scanf("%d", &y1); return y1; }
            int main() { int a = getline(); printf("%d", a + getline()); }""",
        "standard.c": "#include <math.h>\nint sqrt; int main() {}",
        "twice.c": "int link; double link; int main() {}",
    }, {**PACKAGE, **many})
    assert_all({name: verdicts.pop(name) for name in ["standard.c", "twice.c"]}, "CE")
    assert_all(verdicts, "AC")


def test_python_has_its_libraries_and_long_integers(run):
    total = "print(int(input()) + int(input()))\n"
    digits = f"assert int(str(10 ** 5000)) == 1{'0' * 5000}\n" + total
    assert_all(run({
        "plot.py": "import os\nassert os.listdir('.cache/matplotlib')\n"
                   "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.title('sum')\n"
                   "plt.savefig('a.png')\nplt.show()\nassert os.path.getsize('a.png')\n" + total,
        "table.py": "import pandas, sys\nprint(pandas.read_csv(sys.stdin, header=None)[0].sum())",
        "matrix.py": "import numpy\nprint(numpy.array([input(), input()], int) @ [1, 1])",
        "digits.py": digits,
        "pypy.py": "#!/usr/bin/pypy3\n" + digits,
    }), "AC")


def test_a_large_array_may_have_initial_values(run):
    c = C + 'int memo[34000000] = {-1};\nint main() { int n; scanf("%d", &n); ' \
            'printf("%d", 43 + memo[n - 20]); }'
    assert_all(run({
        "memo.c": c,
        "memo.cpp": c,
        "memo.go": 'package main\nimport "fmt"\nvar memo = [34000000]int32{-1}\n'
                   "func main() { var n int; fmt.Scan(&n); fmt.Println(43 + memo[n-20]) }",
    }), "AC")


def java_thread(body, after=""):
    return ("public class Main { public static void main(String[] words) throws Exception {\n"
            f"Thread thread = new Thread(() -> {{\n{body} }});\n"
            f"thread.start(); thread.join(); {after} }} }}")


def python_thread(body, after=""):
    return (f"import threading\ndef work():\n    {body}\n"
            f"thread = threading.Thread(target=work)\nthread.start()\nthread.join()\n{after}")


def test_a_failure_in_a_thread_is_named_if_it_spoils_the_output(run):
    verdicts = run({
        "Hoard.java": java_thread("System.out.println(new long[1 << 28].length);"),
        "Index.java": java_thread("System.out.println(words[1]);"),
        "Right.java": java_thread("System.out.println(words[1]);", "System.out.println(42);"),
        "hoard.py": python_thread("print(len(bytearray(1 << 60)))"),
        "divide.py": python_thread("print(1 // 0)"),
        "right.py": python_thread("print(1 // 0)", "print(42)"),
        "caught.py": "import traceback\ntry: 1 // 0\nexcept Exception: traceback.print_exc()",
    })
    assert {name: line["verdict"] for name, line in verdicts.items()} == {
        "Hoard.java": "MLE", "Index.java": "RTE", "Right.java": "AC",
        "hoard.py": "MLE", "divide.py": "RTE", "right.py": "AC", "caught.py": "WA"}
    assert "ArrayIndexOutOfBoundsException at Index.java:3" in verdicts["Index.java"]["message"]
    assert "ZeroDivisionError at divide.py:3" in verdicts["divide.py"]["message"]


def test_typescript_may_await_at_the_top_level(run):
    verdicts = run({
        "import.ts": 'import * as fs from "fs";\n'
                     'const text: string = await fs.promises.readFile("/dev/stdin", "utf8");\n'
                     'console.log(text.split("\\n").reduce((sum, line) => sum + +line, 0));',
        "require.ts": 'require("fs");\nconsole.log(await Promise.resolve(42));',
        "throws.ts": 'await 0;\nconsole.log(42);\nthrow new Error("late");',
    })
    assert verdicts.pop("throws.ts")["verdict"] == "RTE"
    assert_all(verdicts, "AC")


def test_a_limit_of_the_hosts_is_never_the_programs_fault(run, judge, monkeypatch):
    """The sanitized judge could not start under such a limit."""
    monkeypatch.setattr(judge, "sanitized", False)
    limited = {"prefix": ["sh", "-c", 'ulimit -v 2000000 && exec "$0" "$@"']}
    sources = {
        "a.js": "console.log(42)",
        "a.java": "class Main { public static void main(String[] a) { System.out.println(42); } }",
        "threads.py": "import threading\nstop = threading.Event()\nfor _ in range(8):\n"
                      "    threading.Thread(target=stop.wait, daemon=True).start()\nprint(42)",
    }
    others = {"typo.c": "int main( {}", "crash.py": "1 // 0", "right.py": "print(42)",
              "says.py": "raise SystemExit('Cannot allocate memory')"}
    before = run({**sources, **others}, **limited)
    assert [before.pop(name)["verdict"] for name in others] == ["CE", "RTE", "AC", "RTE"]
    assert_all(before, "JE")
    assert_all(run(sources), "AC")
    compiled = run({"a.java": sources["a.java"]}, **limited)
    assert_all(compiled, "JE")
    for line in [*before.values(), *compiled.values()]:
        assert "ulimit -v 2000000" in json.dumps(line)


def test_a_compiler_that_compiles_nothing_is_the_judges_error(run, folder):
    table = write_files(folder, {"table.yaml": "c: {compile: [gcc, -B/nowhere, -nostdinc, -o, "
                                               "a.out, '{sources}']}"}) / "table.yaml"
    verdicts = run({"right.c": C + "int main() {" + C_SUM + "}"},
                   env={"JUDGE_LANGUAGES": str(table)})
    assert_all(verdicts, "JE")


LARGE = "1234567\n" * 140000


@pytest.mark.parametrize("files, culprit", [
    ({"1.in": "", "1.ans": LARGE, "judge.yaml": "output_limit: 1\n"}, "1.ans"),
    ({**TESTS, "1.ans.files/out.txt": LARGE, "judge.yaml": "output_limit: 1\n"}, "out.txt"),
    ({**PACKAGE, "problem.yaml": "limits: {output: 1}\n", "data/secret/1.ans": LARGE}, "1.ans"),
])
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_an_answer_past_the_output_limit_is_the_problems_error(judge, folder, files, culprit,
                                                               isolation):
    problem = write_files(folder / "problem", files)
    program = write_files(folder, {"a.py": f"print({LARGE[:8]!r} * 140000, end='')"}) / "a.py"
    result = judge("run", problem, program, "--isolation", isolation)
    assert result.status == 2
    assert f"{culprit} is larger than the output limit of 1 MiB" in result.stderr
    assert '"output_limit: 3" in judge.yaml' in result.stderr
    write_files(problem, {"judge.yaml": "output_limit: 3\n"})
    line = judge.verdict(problem, program, "--isolation", isolation)
    assert line["verdict"] == ("AC" if culprit == "1.ans" else "WA")


def test_a_validators_answer_may_be_larger_than_any_output(run):
    problem = {**PACKAGE, "problem.yaml": "validation: custom\nlimits: {output: 1}\n",
               "data/secret/1.ans": LARGE,
               "output_validators/v/v.py": "import sys\nsys.exit(42 if input() == '42' else 43)"}
    assert_all(run({"a.py": "print(42)"}, problem), "AC")
