"""A plain problem needs no setting for prompts, a second Scanner or a closing "Press Enter"."""

import pytest

from harness import write_files

ISOLATIONS = ["namespaces", "landlock"]
TESTS = {"judge.yaml": "time_limit: 5\n", "sample.in": "20\n22\n", "sample.ans": "42\n"}
SUM = "a = int(input('First number: '))\nb = int(input('Second number: '))\n"


def c(body):
    return f"#include <stdio.h>\nint main(void) {{ int a, b; {body} }}\n"


def cpp(body):
    return f"#include <iostream>\nusing namespace std;\nint main() {{ int a, b; {body} }}\n"


def java(body):
    return ("import java.io.*;\nimport java.util.*;\npublic class Sum {"
            f" public static void main(String[] args) throws Exception {{ {body} }} }}\n")


RIGHT = {
    "input.py": SUM + "print(a + b)\n",
    "readline.py": "import sys\nprint('Two numbers', end=' ')\n"
                   "print(int(sys.stdin.readline()) + int(sys.stdin.readline()))\n",
    "until_end.py": "total = 0\ntry:\n while True: total += int(input('Next: '))\n"
                    "except EOFError:\n print()\nprint(total)\n",
    "press_enter.py": SUM + "print(a + b)\ninput('Press Enter to exit')\n",
    "guarded_pause.py": "try:\n print(int(input()) + int(input()))\n input('Press Enter')\n"
                        "except Exception:\n print('Invalid input')\n",
    "pauses_between.py": "a = int(input('a: '))\ninput('Press Enter to continue...')\n"
                         "print(a + int(input('b: ')))\n",
    "pauses_between.cpp": cpp('cin >> a; cin.ignore(); cout << "Press Enter to continue";'
                              "cin.get(); cin >> b; cout << a + b;"),
    "or_quit.py": "total = 0\ntry:\n while True: total += int(input('Enter one, or quit: '))\n"
                  "except EOFError:\n print(total)\n",
    "Console.java": java('System.out.println(Integer.parseInt(System.console().readLine("a: "))'
                         '+ Integer.parseInt(System.console().readLine("b: ")));'),
    "awaits.mjs": "import {createInterface} from 'readline/promises';\n"
                  "const lines = createInterface(process.stdin, process.stdout);\n"
                  "console.log(+await lines.question('') + +await lines.question(''));\n"
                  "lines.close();\n",
    "bare_pause.py": "print(int(input()) + int(input()))\ninput()\n",
    "pause_first.py": "total = int(input()) + int(input())\n"
                      "input('Press Enter to see the sum')\nprint(total)\n",
    "unflushed.c": c('printf("a: "); scanf("%d", &a); printf("b: "); scanf("%d\\n", &b);'
                     'printf("\\n%d", a + b);'),
    "leftover_newline.c": c('scanf("%d%d", &a, &b); printf("%d\\nPress Enter...", a + b);'
                            "getchar();"),
    "endl.cpp": cpp('cin >> a; cout << "Enter b:" << endl; cin >> b; cout << a + b;'),
    "Scanners.java": java('int a = new Scanner(System.in).nextInt(); System.out.print("b? ");'
                          "System.out.println(a + new Scanner(System.in).nextInt());"),
    "Readers.java": java("int sum = 0; for (int i = 0; i < 2; i++) sum += Integer.parseInt("
                         "new BufferedReader(new InputStreamReader(System.in)).readLine());"
                         "System.out.println(sum);"),
    "question.js": "const lines = require('readline').createInterface(process.stdin, "
                   "process.stdout);\nconst ask = (text) => new Promise((done) => "
                   "lines.question(text, done));\n(async () => { console.log(+await ask('a: ') + "
                   "+await ask('b: ')); lines.close(); })();\n",
    "whole.js": "console.log('Enter two numbers');\nconst [a, b] = require('fs')"
                ".readFileSync('/dev/stdin', 'utf8').split('\\n');\nconsole.log(+a + +b);\n",
    "readers.go": 'package main\nimport ("bufio"; "fmt"; "os")\nfunc main() { var a, b int\n'
                  'fmt.Print("a: "); fmt.Fscan(bufio.NewReader(os.Stdin), &a)\n'
                  'fmt.Print("b: "); fmt.Fscan(bufio.NewReader(os.Stdin), &b)\n'
                  "fmt.Println(a + b) }\n",
}

WRONG = {
    "difference.py": (SUM + "print(a - b)\ninput('Press Enter')\n", "WA"),
    "label.py": (SUM + "print('Sum:', a + b)\n", "WA"),
    "answer_in_prompt.py": (SUM + "input(f'{a + b}? ')\n", "WA"),
    "running_total.c": (c('b = 0; printf("Numbers: ");'
                          'while (scanf("%d", &a) == 1) printf("%d\\n", b += a);'), "WA"),
    "one_too_many.py": (SUM + "input('Third number: ')\nprint(a + b)\n", "RTE"),
    "crash_after.py": (SUM + "print(a + b)\ninput('Press Enter')\nprint(1 // 0)\n", "RTE"),
}


def judged(judge, folder, tests, programs, *flags):
    problem = write_files(folder / "problem", tests)
    write_files(folder, programs)
    lines = judge.verdicts(problem, *(folder / name for name in programs), *flags)
    return dict(zip(programs, lines))


def codes(lines):
    return {name: line["verdict"] for name, line in lines.items()}


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_right_programs_pass_and_wrong_ones_fail(judge, folder, isolation):
    programs = {**RIGHT, **{name: text for name, (text, _) in WRONG.items()}}
    lines = judged(judge, folder, TESTS, programs, "--isolation", isolation)
    assert codes(lines) == {**dict.fromkeys(RIGHT, "AC"),
                            **{name: code for name, (_, code) in WRONG.items()}}
    dialogues = {name: line["tests"][0].get("dialogue") for name, line in lines.items()}
    assert dialogues["unflushed.c"] == "a: 20\nb: 22\n\n42"
    assert dialogues["press_enter.py"] == ("First number: 20\nSecond number: 22\n42\n"
                                           "Press Enter to exit")
    assert lines["difference.py"]["judge_message"] == 'line 1: expected "42", got "-2"'


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_each_word_of_a_line_may_be_asked_for(each_user, folder, isolation):
    programs = {"each.c": RIGHT["unflushed.c"], "Each.java": RIGHT["Scanners.java"],
                "line.py": "print(sum(map(int, input('Both: ').split())))\n"}
    lines = judged(each_user, folder, {**TESTS, "sample.in": "20 22"}, programs,
                   "--isolation", isolation)
    assert set(codes(lines).values()) == {"AC"}
    assert lines["line.py"]["tests"][0]["dialogue"] == "Both: 20 22\n42"


def test_a_loop_that_waits_for_enter_ends_and_an_endless_one_does_not(judge, folder):
    start = 'scanf("%d%d", &a, &b); printf("%d\\n", a + b); getchar();'
    lines = judged(judge, folder, {**TESTS, "judge.yaml": "time_limit: 0.5\n"}, {
        "waits.c": c(start + "while (getchar() != 10);"), "spins.c": c(start + "for (;;);")})
    assert codes(lines) == {"waits.c": "AC", "spins.c": "TLE"}


def test_a_long_input_is_typed_too(judge, folder):
    def block(count):
        return f"{count}\n" + "1\n" * count
    tests = {**TESTS, "sample.in": block(200_000) + block(3000) + "2\n", "sample.ans": "406000\n"}
    lines = judged(judge, folder, tests, {"long.c": c(
        'int sum = 0; printf("How many? "); scanf("%d", &a);'
        'while (a--) { scanf("%d", &b); sum += b; } printf("How many more? "); scanf("%d", &a);'
        'while (a--) { scanf("%d", &b); sum += b; } printf("Factor: "); scanf("%d", &b);'
        'printf("%d\\n", sum * b);')})
    assert lines["long.c"]["verdict"] == "AC"
    assert len(lines["long.c"]["tests"][0]["dialogue"]) < 4000


def test_a_loop_may_prompt_for_each_of_very_many_values(judge, folder):
    count = 110_000
    tests = {**TESTS, "sample.in": 2 * f"{count // 2}\n{'1 ' * (count // 2)}\n",
             "sample.ans": f"{count}\n"}

    def loops(prompt):
        return c('int sum = 0; for (int k = 0; k < 2; k++) { printf("Size: "); scanf("%d", &a);'
                 f'while (a--) {{ {prompt}; scanf("%d", &b); sum += b; }} }} printf("%d\\n", sum);')

    lines = judged(judge, folder, tests, {
        "numbered.c": loops('printf(k ? "b%d: " : "a%d? ", a)'),
        "in_turn.c": loops('printf(a % 2 ? "x: " : "")'),
        "shows_sum.c": loops('printf("%d\\nx: ", sum)')})
    assert {name: line["verdict"] for name, line in lines.items()} == {
        "numbered.c": "AC", "in_turn.c": "AC", "shows_sum.c": "WA"}


def test_a_prompt_for_each_long_row_is_set_aside(judge, folder):
    tests = {**TESTS, "sample.in": ("1 " * 900 + "\n") * 50, "sample.ans": "45000\n"}
    lines = judged(judge, folder, tests, {"a.c": c(
        'int sum = 0; for (a = 0; a < 45000; a++) { if (a % 900 == 0) printf("Row %d: ", a);'
        'scanf("%d", &b); sum += b; } printf("%d\\n", sum);')})
    assert lines["a.c"]["verdict"] == "AC"


def test_phrases_that_do_not_ask_may_change_in_a_long_input(judge, folder):
    tests = {**TESTS, "sample.in": "1\n" * 2000, "sample.ans": "2000\n"}
    lines = judged(judge, folder, tests, {"a.c": c(
        'int sum = 0; for (a = 0; a < 2000; a++) { printf(a < 900 ? "Cat %d " : "Dog %d ", a);'
        'scanf("%d", &b); sum += b; } printf("%d\\n", sum);')})
    assert lines["a.c"]["verdict"] == "AC"


@pytest.mark.parametrize("change, verdict", [("Other: ", "AC"), ("7\\nNext: ", "WA")])
def test_a_loop_that_changes_its_prompt_is_typed_word_by_word(judge, folder, change, verdict):
    tests = {**TESTS, "sample.in": "1 " * 3000 + "\n", "sample.ans": "3000\n"}
    lines = judged(judge, folder, tests, {"a.c": c(
        f'int sum = 0; for (a = 0; a < 3000; a++) {{ printf(a == 1500 ? "{change}" : "Next: ");'
        'scanf("%d", &b); sum += b; } printf("%d\\n", sum);')})
    assert lines["a.c"]["verdict"] == verdict


# Each can tell a file from typed input, and so stands for a random program at its luckiest.
TYPED = "import os, stat\ntyped = not stat.S_ISREG(os.fstat(0).st_mode)\n"
SECOND_CHANCES = {
    "guess.py": ("input()\nprint('yes' if typed else 'no')\n", "WA"),
    "guess_with_prompt.py": ("input('n: ' if typed else '')\nprint('yes' if typed else 'no')\n",
                             "WA"),
    "guess_as_prompt.py": ("print('no')\ninput()\nif typed: print('yes')\n", "WA"),
    "raises.py": ("input()\nif not typed: raise EOFError\nprint('yes')\n", "RTE"),
    "silent.py": ("input()\nif typed: print('yes')\n", "WA"),
    "crash.py": ("input('n: ')\nassert typed\nprint('yes')\n", "RTE"),
    "spin.py": ("input()\nwhile not typed: pass\nprint('yes')\n", "TLE"),
}


def test_a_second_run_is_no_second_chance(judge, folder):
    tests = {"judge.yaml": "time_limit: 0.5\n", "1.in": "7\n", "1.ans": "yes\n"}
    programs = {name: TYPED + text for name, (text, _) in SECOND_CHANCES.items()}
    assert codes(judged(judge, folder, tests, programs)) == {
        name: code for name, (_, code) in SECOND_CHANCES.items()}


def test_a_prompt_that_the_answer_has_in_another_case_gives_no_second_chance(judge, folder):
    tests = {"judge.yaml": "compare: {case_sensitive: false}\n", "1.in": "7\n",
             "1.ans": "Result:  YES\n"}
    program = TYPED + "input('result: ')\nprint('yes' if typed else 'no')\n"
    assert codes(judged(judge, folder, tests, {"guess.py": program})) == {"guess.py": "WA"}


def test_a_prompt_cannot_make_one_output_fit_two_answers(judge, folder):
    tests = {"1.in": "7\n", "1.ans": "prime\n", "2.in": "8\n", "2.ans": "not prime\n"}
    lines = judged(judge, folder, tests, {
        "first.py": "input('not ')\nprint('prime')\n",
        "later.py": "import sys\ninput('n: ')\nprint('not', end=' ')\nsys.stdin.read()\n"
                    "print('prime')\n",
        "right.py": "print('prime' if input('number ') == '7' else 'not prime')\n"}, "--all")
    assert [[test["verdict"] for test in line["tests"]] for line in lines.values()] == [
        ["WA", "AC"], ["WA", "AC"], ["AC", "AC"]]


def test_prompts_are_found_where_the_rest_changes_from_run_to_run(judge, folder):
    tests = {**TESTS, "judge.yaml": "time_limit: 5\ncompare: {ignore: 'took \\d+ ns'}\n"}
    timed = "import time\n" + SUM + "print('took', time.time_ns(), 'ns')\n"
    assert codes(judged(judge, folder, tests, {
        "right.py": timed + "print(a + b)\n",
        "lucky.py": TYPED + timed + "print(a + b if typed else 0)\n"})) == {
            "right.py": "AC", "lucky.py": "WA"}


def test_a_program_that_is_right_at_once_is_run_once(judge, folder):
    [line] = judged(judge, folder, {**TESTS, "sample.ans": "n: plain\n"}, {
        "once.py": TYPED + "input('n: ')\nprint('typed' if typed else 'plain')\n"}).values()
    assert line["verdict"] == "AC" and "dialogue" not in line["tests"][0]


@pytest.mark.parametrize("files", [
    {**TESTS, "judge.yaml": "compare: {prompt_sensitive: true}\n"},
    {"problem.yaml": "limits: {time_limit: 5}\n", "data/secret/1.in": "20\n22\n",
     "data/secret/1.ans": "42\n"}])
def test_prompts_count_in_a_package_or_when_asked_to(judge, folder, files):
    programs = {name: RIGHT[name] for name in ["input.py", "bare_pause.py"]}
    assert codes(judged(judge, folder, files, programs)) == {"input.py": "WA",
                                                             "bare_pause.py": "RTE"}


@pytest.mark.parametrize("solver", ["press_enter.py", "unflushed.c"])
def test_a_solver_s_prompts_are_left_out_of_its_answers(judge, folder, solver):
    tests = {"judge.yaml": f"solver: {solver}\ntime_limit: 5\n", solver: RIGHT[solver],
             "1.in": "20\n22\n"}
    lines = judged(judge, folder, tests, {"own.py": RIGHT["readline.py"],
                                          "none.py": "print(int(input()) + int(input()))\n"})
    assert set(codes(lines).values()) == {"AC"}
    assert (folder / "problem/1.ans").read_text().split("\n")[0] == "42"


def test_what_a_solver_prints_of_a_file_before_it_asks_stays_in_its_answers(judge, folder):
    ask = "print(input('Name: '))\n"
    tests = {"judge.yaml": "solver: s.py\ntests: {one: {in: Al, files: {best.txt: Bo}}}\n",
             "s.py": "print('Best is', open('best.txt').read())\n" + ask}
    assert codes(judged(judge, folder, tests, {"right.py": "print('Best is Bo')\n" + ask,
                                               "wrong.py": "print('Best is Cy')\n" + ask})) == {
        "right.py": "AC", "wrong.py": "WA"}


def test_a_stored_answer_with_a_prompt_is_pointed_out(judge, folder):
    problem = write_files(folder / "problem", {"1.in": "4\n", "1.ans": "Enter a number: 8\n"})
    program = write_files(folder, {"a.py": "print(2 * int(input('Enter a number: ')))\n"}) / "a.py"
    result = judge("run", problem, program)
    assert result.status == 0 and 'begins with the prompt "Enter a number:"' in result.stderr


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_feedback_shows_the_dialogue_of_a_sample_and_no_secret_one(judge, folder, isolation):
    problem = write_files(folder / "sum", {**TESTS, "secret.in": "31337\n1\n",
                                           "secret.ans": "31338\n"})
    write_files(folder / "class", {"right.py": RIGHT["input.py"],
                                   "wrong.py": WRONG["difference.py"][0]})
    for _ in "judged", "remembered":
        judge("grade", problem, folder / "class", "--out", folder / "marks",
              "--isolation", isolation)
        for name, result in ("right", "42"), ("wrong", "-2"):
            page = (folder / f"marks/feedback/{name}.html").read_text()
            assert f"First number: 20\nSecond number: 22\n{result}" in page
            assert "31337" not in page
    assert "First number: 20\n    Second number: 22" in judge(
        "run", problem, folder / "class/wrong.py").stdout
