"""The settings for homework: comparison, files, exit statuses, sanitizers, drivers and marks."""

import shutil
import subprocess
import zipfile

import pytest
from harness import REPOSITORY, write_files
from packages import NEAR, cases, current

HELLO = "tests:\n  greets: {ans: hello}\n"


def judged(judge, folder, settings, source, *flags, name="a.py", files=None):
    problem = write_files(folder / "p", {"judge.yaml": settings, **(files or {})})
    sources = source if isinstance(source, dict) else {name: source}
    submission = write_files(folder / "s", sources)
    return judge.verdict(problem, submission if len(sources) > 1 else submission / name, *flags)


def printing(judge, folder, compare, answer, output):
    return judged(judge, folder, f"compare: {compare}\n", f"print({output!r}, end='')",
                  files={"1.in": "", "1.ans": answer})


@pytest.mark.parametrize("compare, answer, output, verdict", [
    ("{ignore: ['enter \\w+: ', 'bye']}", "3\n", "ENTER a: Enter b: 3\nBye\n", "AC"),
    ("{ignore: 'enter: ', case_sensitive: true}", "3\n", "Enter: 3\n", "WA"),
    ("{ignore: '^#.*\\n', space_change_sensitive: true}", "# a\n3\n", "3\n# b\n", "AC"),
    ("{ignore: 'é+: '}", "3\n", "ÉÉ: 3\n", "AC"),
    ("{ignore: 'x*'}", "3\n", "4\n", "WA"),
    ("{numbers_only: true}", "-3 0.5\n", "It is -3.0, or .50.\n", "AC"),
    ("{numbers_only: true}", "-3\n", "It is 3\n", "WA"),
    ("{numbers_only: true}", "3\n", "3 of 3\n", "WA"),
    ("{numbers_only: true}", "12345678901234567890\n", "12345678901234567891\n", "WA"),
    ("{numbers_only: true, ignore: 'number \\d: '}", "7\n", "number 1: number 2: sum=7\n", "AC"),
])
def test_what_is_ignored(judge, folder, compare, answer, output, verdict):
    assert printing(judge, folder, compare, answer, output)["verdict"] == verdict


@pytest.mark.parametrize("compare, answer, output, setting", [
    ("{}", "5\n", "The number: 5\n", "numbers_only: true"),
    ("{}", "Number? 5\n", "5\n", None),
    ("{}", "5 7\n", "the least is 5 and the most is 7\n", "numbers_only: true"),
    ("{}", "a, b\n", "a,b\n", None),
    ("{case_sensitive: true}", "Yes\n", "YES\n", "case_sensitive: false"),
    ("{space_change_sensitive: true}", "1 2\n", "1\n2\n", "space_change_sensitive: false"),
    ("{}", "5\n", "Enter a number: 6\n", None),
    ("{}", "YES 3\n", "NO 3\n", None),
    ("{}", "3 -> 2 -> end\n", "end\n", None),
    ("{}", "error: none\n", "", None),
])
def test_the_setting_that_would_accept_is_named(judge, folder, compare, answer, output, setting):
    line = printing(judge, folder, compare, answer, output)
    assert line["verdict"] == "WA" and "compare" not in line["message"]
    assert ("compare:" in line["judge_message"]) == bool(setting)
    if setting:
        assert f"compare: {{{setting}}}" in line["judge_message"]
        assert printing(judge, folder, f"{{{setting}}}", answer, output)["verdict"] == "AC"


@pytest.mark.parametrize("pattern, flood", [("(a+)+b", "'a' * 60 + 'cb'"),
                                            ("a*c.d", "'a' * 4000000 + 'd'")])
def test_no_output_makes_a_pattern_hang_the_judge(judge, folder, pattern, flood):
    line = judged(judge, folder, f"compare: {{ignore: '{pattern}'}}\n{HELLO}", f"print({flood})")
    assert line["verdict"] == "JE" and f'"{pattern}" needs more than 2 s' in line["judge_message"]


@pytest.mark.parametrize("settings, line, words", [
    ("sanitise: true\n", 1, '"sanitize"'),
    ("compare:\n  numbers_olny: true\n", 2, '"numbers_only"'),
    ("compare:\n  ignore:\n    - a\n    - '(b'\n", 4, "not a regular expression: missing closing"),
    ("tests:\n  a:\n    in: 1\n    piont: 2\n", 4, '"points"'),
    ("tests:\n  frist: {points: 2}\n", 2, "did you mean first?"),
    ("tests:\n  first: {in: 2}\n", 2, "has its own files"),
    ("tests:\n  ../a: {in: 2, ans: 2}\n", 2, "cannot be the name of a test"),
    ("tests:\n  first: {exit_status: 256}\n", 2, "from 0 to 255"),
    ("tests:\n  first: {files: [absent.txt]}\n", 2, "absent.txt"),
    ("tests:\n  first: {output_files: [../out]}\n", 2, "cannot be the name of an output file"),
    ("tests:\n  first: {output_files: [out]}\n", 2, "or name a solver"),
    ("make: true\n", 1, "the name of the program"),
])
def test_a_mistake_in_the_settings_names_its_line(judge, folder, settings, line, words):
    problem = write_files(folder, {"judge.yaml": settings, "first.in": "", "first.ans": ""})
    result = judge("gen", problem)
    assert result.status == 2 and f"judge.yaml:{line}: " in result.stderr and words in result.stderr


def test_a_plain_folder_takes_the_package_format_s_own_files(judge, folder):
    files = {"1.yaml": "args: [in.txt]\nexit_status: 3\n", "1.files/in.txt": "ABC", "1.out": "3\n",
             "1.ans.files/deep/out.txt": "\ufeffCBA\r\n"}
    source = ("import os, sys\ntext = open(sys.argv[1]).read()\nos.mkdir('deep')\n"
              "open('deep/out.txt', 'w').write(text[::-1])\nprint(len(text))\nsys.exit(3)\n")
    for _ in ["made", "kept"]:
        assert judged(judge, folder, "", source, files=files)["verdict"] == "AC"
    line = judged(judge, folder, "", source.replace("[::-1]", ""))
    assert line["message"] == "wrong answer on 1: the file deep/out.txt is wrong"
    assert 'expected "CBA", got "ABC"' in line["judge_message"]


def test_the_settings_work_in_a_package(judge, folder):
    settings = "compare: {numbers_only: true}\ntests:\n  secret/*: {points: 4, exit_status: any}\n"
    line = judged(judge, folder, settings, "print('got', 2 * min(int(input()), 5)); exit(1)",
                  files={**current(), **cases("secret", 5, 6)})
    assert [(test["verdict"], test["score"], test["max_score"]) for test in line["tests"]] == [
        ("RTE", 0, 1), ("AC", 4, 4), ("WA", 0, 4)]


@pytest.mark.parametrize("status, source, verdict", [
    (1, "exit(1)", "AC"), (1, "exit(0)", "WA"), (1, "exit(2)", "WA"), (1, "1 // 0", "RTE"),
    (1, "import os; os.abort()", "RTE"), ("nonzero", "exit(9)", "AC"), ("nonzero", "pass", "WA"),
    (2, "import traceback\ntry: 1 // 0\nexcept Exception: traceback.print_exc(); exit(2)", "AC"),
    (0, "exit(1)", "RTE"), (1, "print(1); exit(1)", "WA"),
])
def test_exit_statuses(judge, folder, status, source, verdict):
    settings = f"tests:\n  a: {{ans: '', exit_status: {status}}}\n"
    assert judged(judge, folder, settings, source)["verdict"] == verdict


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("action", [
    "os.symlink(EXPECTED, 'out')", "open('real', 'w').write('x'); os.symlink('real', 'out')",
    "os.mkdir('out')", "try: os.mkfifo('out')\nexcept OSError: pass"])
def test_only_a_regular_file_is_an_output_file(judge, folder, isolation, action):
    source = "import os\n" + action.replace("EXPECTED", repr(str(folder / "p/1.ans.files/out")))
    line = judged(judge, folder, "", source, "--isolation", isolation,
                  files={"1.in": "", "1.ans": "", "1.ans.files/out": "x"})
    assert line["verdict"] == "WA" and "no regular file named out" in line["message"]


def test_a_binary_file_must_be_exact(judge, folder):
    files = {"1.in": "", "1.ans": "", "1.ans.files/out": b"\0a\r\n"}
    for content, verdict in [(b"\0a\r\n", "AC"), (b"\0A\r\n", "WA"), (b"\0a\n", "WA")]:
        source = f"open('out', 'wb').write({content!r})"
        assert judged(judge, folder, "", source, files=files)["verdict"] == verdict


def test_the_solver_s_files_follow_the_test_and_spare_the_teacher_s(judge, folder):
    solver = "import sys\nfor name in 'ab': open(name, 'w').write(sys.argv[1])\n"
    problem = write_files(folder / "p", {"s.py": solver, "t.ans.files/b": "mine"})
    for word in ["one", "two"]:
        write_files(problem, {"judge.yaml": "solver: s.py\ntests:\n"
                                            f"  t: {{args: [{word}], output_files: [a, b]}}\n"})
        assert judge("gen", problem).status == 0
        assert [(problem / "t.ans.files" / name).read_text() for name in "ab"] == [word, "mine"]
    write_files(problem, {"s.py": "pass"})
    assert "s.py did not write the file a" in judge("gen", problem).stderr


ECHO = "import sys\nprint(sys.stdin.read(), *sys.argv[1:])"
LISTED = "solver: s.py\ntests:\n  a: {in: 1}\n  b: {in: 2, ans: 2}\n  c: {args: [x]}\n"


def cloned(judge, folder, *lost):
    problem = write_files(folder / "p", {"judge.yaml": LISTED, "s.py": ECHO})
    assert judge("gen", problem).status == 0
    for name in [".generated", *lost]:
        (problem / name).unlink()
    return problem


def test_a_clone_follows_edits_of_its_listed_tests(judge, folder):
    problem = cloned(judge, folder)
    line = judged(judge, folder, LISTED.replace("2", "3").replace("[x]", "[y]"), ECHO)
    assert line["verdict"] == "AC" and [test["name"] for test in line["tests"]] == list("abc")
    assert [(problem / name).read_text().strip() for name in ["b.in", "c.ans"]] == ["3", "y"]


def test_a_clone_answers_an_edited_input_afresh(judge, folder):
    write_files(folder / "p", {"1.in": "1"})
    write_files(cloned(judge, folder), {"1.in": "9"})
    assert judged(judge, folder, LISTED, ECHO)["verdict"] == "AC"


def test_a_clone_warns_of_a_test_that_nothing_makes(judge, folder):
    problem = write_files(cloned(judge, folder), {"judge.yaml": LISTED.replace(" a:", " z:")})
    assert "a.in: is in SHA256SUMS, but nothing makes it now" in judge("gen", problem).stderr


def test_a_copy_without_any_record_is_judged_and_then_follows_edits(judge, folder):
    problem = cloned(judge, folder, "SHA256SUMS")
    for settings in [LISTED, LISTED.replace("1", "7")]:
        assert judged(judge, folder, settings, ECHO)["verdict"] == "AC"
    assert (problem / "a.ans").read_text().strip() == "7"


@pytest.mark.parametrize("name", ["t.ans", "t.out"])
def test_a_listed_input_takes_a_stored_answer(judge, folder, name):
    for source, verdict in [(ECHO, "AC"), ("print(2)", "WA")]:
        line = judged(judge, folder, "tests:\n  t: {in: 1}\n", source, files={name: "1"})
        assert line["verdict"] == verdict


def test_a_given_file_is_no_test_whatever_its_name(judge, folder):
    line = judged(judge, folder, "tests:\n  t: {files: [texts/n.in], ans: 1}\n",
                  "print(open('n.in').read())", files={"texts/n.in": "1"})
    assert [(test["name"], test["verdict"]) for test in line["tests"]] == [("t", "AC")]


C_MAIN = """#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <unistd.h>
int spin(void *unused) { for (;;); }
void act(void) { BODY }
int main(void) { act(); act(); puts("hello"); }
"""
HELPER = ("static char stack[65536]; clone(spin, stack + sizeof stack,"
          " CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED, 0);")


def sanitized(judge, folder, body, *flags, settings="sanitize: true\n" + HELLO):
    return judged(judge, folder, settings, C_MAIN.replace("BODY", body), *flags, name="a.c")


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_leak_is_found_with_its_line_and_a_clean_program_passes(each_user, folder, isolation):
    flags = ["--isolation", isolation]
    assert sanitized(each_user, folder, "free(malloc(9));", *flags)["verdict"] == "AC"
    line = sanitized(each_user, folder, "(void)!malloc(9);", *flags)
    assert line["message"] == "run-time error on greets: memory leak at a.c:8"


def test_a_fault_is_not_taken_for_an_expected_status(judge, folder):
    settings = "sanitize: true\ntests:\n  a: {ans: '', exit_status: 1}\n"
    line = sanitized(judge, folder, "char *p = malloc(1); p[1] = 0;", settings=settings)
    assert line["message"] == "run-time error on a: out-of-bounds write at a.c:8"


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_the_leak_check_s_calls_reach_no_further(judge, folder, isolation):
    flags = ["--isolation", isolation]
    with subprocess.Popen(["sleep", "60"]) as bystander:
        try:
            for body in [f"ptrace(PTRACE_ATTACH, {bystander.pid}, 0, 0);",
                         "ptrace(PTRACE_POKEDATA, getpid(), 0, 0);", HELPER + "usleep(50000);"]:
                assert sanitized(judge, folder, body, *flags)["verdict"] == "SV", body
        finally:
            bystander.kill()
    for body in [HELPER, "ptrace(PTRACE_ATTACH, getpid(), 0, 0);"]:
        assert sanitized(judge, folder, body, *flags, settings=HELLO)["verdict"] == "SV", body


def test_the_leak_check_s_helper_is_charged_and_ended(judge, folder):
    assert sanitized(judge, folder, HELPER + "sleep(30);", "--time-limit", 0.2)["cpu_ms"] > 200
    line = sanitized(judge, folder, HELPER + 'puts("hello"); fflush(0); _exit(0);')
    assert line["verdict"] == "AC"


@pytest.mark.parametrize("settings, files, submission", [
    ("", {"include/run.cpp": '#include <cstdio>\nconst char *word();\n'
                             'int main() { puts(word()); }'},
     {"a.cpp": 'const char *word() { return "hello"; }\nint main() { return 1; }'}),
    ("", {"include/c/main.c": "#include <stdio.h>\nchar *word(void);\n"
                              "int main() { puts(word()); }"},
     {"main.c": 'char *word(void) { return "hello"; }\nint main(void) { return 1; }'}),
    ("", {"include/Check.java": "public class Check { public static void main(String[] a) {"
                                " System.out.println(Main.word()); } }"},
     {"x.java": 'public class Main { static String word() { return "hello"; }'
                " public static void main(String[] a) {} }"}),
    ("entrypoint: check.py\n", {"include/check.py": "import words\nprint(words.WORD)",
                                "starter/words.py": "WORD = ''"},
     {"alice-2.py": "WORD = 'hello'\nif __name__ == '__main__': exit(1)"}),
])
def test_the_teacher_s_driver_runs_in_place_of_the_student_s_main(judge, folder, settings, files,
                                                                  submission):
    [(name, source)] = submission.items()
    line = judged(judge, folder, settings + HELLO, source, name=name, files=files)
    assert line["verdict"] == "AC"


WORD = 'const char *word(void) { return "hello"; }\n'
STRICT = "flags: {c: [-Wall, -Werror]}\n" + HELLO


def driver(top):
    return f"#include <stdio.h>\n{top}\nint calls = 1;\nint main(void) {{ puts(word()); }}\n"


@pytest.mark.parametrize("top", [
    '#include "word.c"',
    '#define main theirs\n#include "word.c"\n#undef main\nint (*kept)(void) = theirs;',
    '/* Not\n#include "word.c" */\nconst char *word(void);'])
def test_a_driver_may_include_the_student_s_source(judge, folder, top):
    body = "return 1;" if "theirs" in top else "word();"
    line = judged(judge, folder, STRICT, f"{WORD}int main(void) {{ {body} }}",
                  name="word.c" if "Not" in top else "alice.c",
                  files={"include/driver.c": driver(top)})
    assert line["verdict"] == "AC"


def test_a_header_alone_keeps_the_name_that_the_driver_includes(judge, folder):
    line = judged(judge, folder, HELLO, WORD, "--language", "c", name="word.h",
                  files={"include/driver.c": driver('#include "word.h"')})
    assert line["verdict"] == "AC"


def test_the_teacher_s_files_replace_their_copies_in_any_folder(judge, folder):
    own = {"include/driver.c": driver('#include "word.h"'),
           "include/word.h": "const char *word(void);"}
    project = {"src/word.c": '#include "word.h"\n' + WORD, "src/word.h": "#error changed",
               "test/driver.c": own["include/driver.c"]}
    assert judged(judge, folder, STRICT, project, files=own)["verdict"] == "AC"


def test_a_made_program_finds_the_included_data(judge, folder):
    project = {"Makefile": "hi: hi.c\n",
               "hi.c": "#include <stdio.h>\nint main(void) { char b[9];"
                       'puts(fgets(b, 9, fopen("word.txt", "r"))); }'}
    line = judged(judge, folder, "make: hi\n" + HELLO, project, files={"include/word.txt": "hello"})
    assert line["verdict"] == "AC"


PROJECT = {"Makefile": "\ufeffhi: main.o word.o\r\n\tgcc $^ -o $@\r\n",
           "main.c": "#include <stdio.h>\nchar *word(void);\nint main(void) { puts(word()); }\n",
           "word.c": '#include <string.h>\nchar *word(void) { int idle; return "hello"; }\n',
           "word.o": b"\x7fELF stale", "hi": b"\x7fELF stale"}


@pytest.mark.parametrize("settings, changes, verdict, words", [
    ("make: hi\n", {}, "AC", ""),
    ("make: hi\nflags: {c: [-Wall, -Werror]}\n", {}, "CE", "make failed"),
    ("make: other\n", {}, "CE", 'left no program named "other"'),
    ("make: hi\n", {"Makefile": None}, "CE", "there is no Makefile"),
    ("make: hi\nsanitize: true\n", {"word.c": "char *word(void) { char *p = 0;\nreturn *p + p; }"},
     "RTE", "null dereference at word.c:2"),
])
def test_a_build_by_makefile(judge, folder, settings, changes, verdict, words):
    sources = {name: text for name, text in {**PROJECT, **changes}.items() if text}
    line = judged(judge, folder, settings + HELLO, sources)
    assert line["verdict"] == verdict and words in line["message"]


def test_the_teacher_s_makefile_wins(judge, folder):
    line = judged(judge, folder, "make: hi\n" + HELLO, {**PROJECT, "GNUmakefile": "hi:\n\tfalse\n"},
                  files={"include/Makefile": "hi:\n\tcc *.c -o hi\n"})
    assert line["verdict"] == "AC"


def test_judging_gives_up_after_timeouts_in_a_row(judge, folder):
    settings = "points: 1\ntime_limit: 0.05\nmax_timeouts: 3\ntests:\n" + "".join(
        f"  t{index}: {{in: {hangs}, ans: ok}}\n" for index, hangs in enumerate("11011100"))
    source = '#include <stdio.h>\nint main(void) { if (getchar() == 49) for (;;); puts("ok"); }'
    line = judged(judge, folder, settings, source, name="a.c")
    assert (line["verdict"], line["score"], line["max_score"]) == ("TLE", 1, 8)
    assert len(line["tests"]) == 6 and line["not_run"] == ["t6", "t7"]
    assert judge("run", folder / "p", folder / "s/a.c").stdout.count("not run") == 3
    line = judged(judge, folder, settings, source, "--all", name="a.c")
    assert (line["score"], line["not_run"]) == (3, [])


def handout_of(judge, problem, folder):
    result = judge("export", problem, "--format", "handout", "--out", folder / "out.zip")
    assert result.status == 0, result.stderr
    with zipfile.ZipFile(folder / "out.zip") as archive:
        return result, {name.split("/", 1)[1]: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name, samples",
                         [("calculator", 2), ("word-count", 3), ("linked-list", 2)])
def test_a_handout_judges_its_samples_alike_and_holds_nothing_else(judge, folder, name, samples):
    problem = shutil.copytree(REPOSITORY / "docs/examples" / name, folder / name,
                              ignore=shutil.ignore_patterns("tests"))
    _, files = handout_of(judge, problem, folder)
    submissions = sorted(problem.glob("submissions/*/*"))
    assert "statement/problem.en.md" in files
    assert sum(name.endswith(".in") for name in files) == samples
    assert not {path.read_bytes() for path in submissions} & set(files.values())
    for whole, part in zip(judge.verdicts(problem, *submissions),
                           judge.verdicts(folder / "out.zip", *submissions)):
        results = [{(test["name"], test["verdict"], test["score"]) for test in line["tests"]}
                   for line in [part, whole]]
        assert len(results[0]) == samples and results[0] <= results[1]


def test_a_handout_of_a_function_has_starter_code(judge, folder):
    _, files = handout_of(judge, "jump-game", folder)
    assert not any("secret" in name or "solution/" in name for name in files)
    write_files(folder, {"a.py": files["starter/solution.py"]})
    line = judge.verdict(folder / "out.zip", folder / "a.py")
    assert (line["verdict"], line["mode"], line["limits"]["cpu_ms"]) == ("WA", "function", 2000)


def test_a_handout_keeps_the_checker_and_says_so(judge, folder):
    problem = write_files(folder / "p", {**current(), **cases("secret", 77),
                                         "output_validator/near.py": NEAR})
    result, files = handout_of(judge, problem, folder)
    assert "gives no solution away" in result.stderr and b"77" not in b"".join(files.values())
    write_files(folder, {"a.py": "print(3)"})
    assert "you said 3" in judge.verdict(folder / "out.zip", folder / "a.py")["message"]


def test_a_handout_leaves_out_a_write_up_beside_the_statement(judge, folder):
    problem = write_files(folder / "p", {
        "judge.yaml": "tests:\n  sample: {ans: 1}\n", "statement/problem.en.tex": "Print it.",
        "statement/resolution.png": "", "statement/solution.en.tex": "It is 1."})
    result, files = handout_of(judge, problem, folder)
    assert "solution.en.tex is left out" in result.stderr
    assert sorted(name for name in files if name.startswith("statement/")) == [
        "statement/problem.en.tex", "statement/resolution.png"]


@pytest.mark.parametrize("settings, folders", [("solver: model\n", ["model", "starter"]),
                                               ("", ["submissions/accepted/a", "include"])])
def test_a_handout_holds_no_copy_of_a_solution(judge, folder, settings, folders):
    files = {f"{place}/{name}": text for place in folders
             for name, text in [("main.py", "import part"), ("part.py", "print(1)")]}
    problem = write_files(folder / "p", {"judge.yaml": settings + "tests:\n  sample: {ans: 1}\n",
                                         **files})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert result.status == 2 and "a handout must not hold it" in result.stderr


@pytest.mark.parametrize("settings, words", [
    (HELLO, "has no samples"),
    ("solver: starter/a.py\ntests:\n  sample: {in: ''}\n", "is the solver itself")])
def test_a_handout_is_refused_with_the_cause(judge, folder, settings, words):
    problem = write_files(folder / "p", {"judge.yaml": settings, "starter/a.py": "print(1)"})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert result.status == 2 and words in result.stderr and not (folder / "out").exists()


def test_a_driver_decides_the_language(judge, folder):
    problem = write_files(folder / "twice", {
        "1.in": "", "1.ans": "42\n",
        "include/driver.cpp": '#include <cstdio>\n#include "twice.hpp"\n'
                              'int main() { printf("%d\\n", twice(21)); }\n'})
    write_files(folder, {"twice.hpp": "template <class T> T twice(T x) { return x + x; }\n",
                         "whole.py": "print(42)\n"})
    header, whole = judge.verdicts(problem, folder / "twice.hpp", folder / "whole.py")
    assert (header["verdict"], header["language"]) == ("AC", "cpp")
    assert whole["verdict"] == "CE" and "driver is in C++" in whole["message"]
