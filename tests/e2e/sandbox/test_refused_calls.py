"""A call that a program only tries costs it nothing, and neither does using /tmp."""

import importlib.util
import json

import pytest

from harness import write_files

ISOLATIONS = ["namespaces", "landlock"]


def c(statements):
    return ("#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
            f"int main(void) {{ {statements} }}\n")


def attempt(statement, error):
    return f"try:\n    {statement}\nexcept {error}:\n    print(42)\n"


RIGHT = {
    "pause.c": c('system("cls"); puts("42"); system("pause");'),
    "popen.c": c('char line[9]; FILE *date = popen("date", "r"); '
                 'if (!fgets(line, 9, date)) puts("42"); pclose(date);'),
    "ids.c": c('sync(); if (setuid(0) < 0) puts("42");'),
    "system.py": "import os\nos.system('cls')\nos.popen('stty size').read()\nprint(42)\n",
    "shell.py": "import subprocess\nsubprocess.run('cls', shell=True)\n"
                "subprocess.call(['clear'])\nprint(42)\n",
    "forks.py": attempt("import os; os.fork()", "FileNotFoundError"),
    "probe.py": attempt("import socket; socket.socket(socket.AF_INET6)", "OSError"),
    "facts.py": "import platform, uuid\nplatform.platform()\nuuid.getnode()\nprint(42)\n",
    "Clear.java": "public class Clear { public static void main(String[] a) throws Exception {\n"
                  'try { new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor(); }\n'
                  "catch (java.io.IOException e) { System.out.print(4); }\n"
                  'try { Runtime.getRuntime().exec("cls"); }\n'
                  "catch (java.io.IOException e) { System.out.println(2); } } }\n",
    "clear.js": "try { require('child_process').execSync('cls'); } catch { console.log(42); }\n",
}


@pytest.fixture
def problem(folder):
    return write_files(folder / "answer", {"1.in": "20\n22\n", "1.ans": "42\n",
                                           "judge.yaml": "time_limit: 10\n"})


def judged(judge, problem, isolation, sources):
    folder = write_files(problem.parent / "sources", sources)
    lines = judge.verdicts(problem, "--isolation", isolation, *(folder / name for name in sources))
    return dict(zip(sources, lines))


def failures(lines):
    return {name: (line["message"], line["judge_message"], line["compile"]["log"])
            for name, line in lines.items() if line["verdict"] != "AC"}


@pytest.mark.parametrize("isolation", [*ISOLATIONS, "seccomp"])
def test_right_output_is_accepted_whatever_was_tried(judge, problem, isolation):
    assert failures(judged(judge, problem, isolation, RIGHT)) == {}


@pytest.mark.skipif(not importlib.util.find_spec("pandas"), reason="needs python3-pandas")
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_pandas_can_be_imported_and_makes_no_wrong_answer_a_violation(judge, problem, isolation):
    source = "import pandas\nprint(pandas.Series([20, 22]).sum())\n"
    lines = judged(judge, problem, isolation, {"total.py": source,
                                               "most.py": source.replace("sum", "max")})
    assert [line["verdict"] for line in lines.values()] == ["AC", "WA"]


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_a_failure_after_a_refused_call_tells_both(judge, problem, isolation):
    lines = judged(judge, problem, isolation, {
        "wrong.c": c('puts("41"); system("pause");'),
        "pool.py": "import multiprocessing\nprint(multiprocessing.Pool(2).apply(abs, [42]))\n",
        "network.py": "import socket\nsocket.socket()\nprint(42)\n",
        "plain.c": c('puts("41");'),
    })
    assert [line["verdict"] for line in lines.values()] == ["SV", "SV", "SV", "WA"]
    for name, words in [("wrong.c", ["starting another program", "wrong answer"]),
                        ("pool.py", ["starting another program", "exited with status 1"]),
                        ("network.py", ["using the network", "run-time error"])]:
        assert all(part in lines[name]["message"] for part in words), lines[name]["message"]
    assert lines["wrong.c"]["judge_message"] == lines["plain.c"]["judge_message"] != ""


@pytest.mark.parametrize("isolation", ISOLATIONS)
@pytest.mark.parametrize("status, verdict", [(0, "AC"), (1, "SV")])
def test_exec_follows_the_same_rule(judge, isolation, status, verdict):
    result = judge("exec", "--isolation", isolation, "--", "python3", "-c",
                   f"import os; os.system('cls'); exit({status})")
    assert json.loads(result.stderr)["verdict"] == verdict


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_exec_has_a_tmp_without_being_repeated(judge, isolation):
    result = judge("exec", "--isolation", isolation, "--", "python3", "-c",
                   "print(1, flush=True); open('/tmp/word', 'w').write(input());"
                   "print(open('word').read())", input="ok\n")
    assert result.stdout == "1\nok\n"


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_both_sides_of_a_dialogue_have_a_tmp_of_their_own(judge, folder, isolation):
    package = write_files(folder / "echo", {
        "problem.yaml": "name: Echo\nvalidation: custom interactive\n",
        "judge.yaml": "time_limit: 10\n",
        **{f"data/secret/{name}": "\n" for name in ["1.in", "1.ans", "2.in", "2.ans"]},
        "output_validators/check/check.py":
            "open('/tmp/word', 'x').close()\nprint('a', flush=True)\n"
            "exit(42 if input() == 'a' else 43)\n"})
    source = "word = input()\nopen('/tmp/word', 'x').write(word)\nprint(open('/tmp/word').read())\n"
    assert failures(judged(judge, package, isolation, {"echo.py": source})) == {}


# Says whether /tmp is its working folder. The mkdir makes nothing, and only asks for a /tmp.
HAS_TMP = "import os\nhas_tmp = os.path.samefile('/tmp', '.')\n"
ASK_FOR_TMP = "os.makedirs('/tmp', exist_ok=True)"


def test_using_tmp_gives_no_second_try_at_an_interactor(judge, folder):
    package = write_files(folder / "coin", {
        "problem.yaml": "name: Coin\nvalidation: custom interactive\n",
        "judge.yaml": "time_limit: 10\n", "data/secret/1.in": "\n", "data/secret/1.ans": "\n",
        "output_validators/check/check.py":
            "right = input() == 'right'\nprint(right, flush=True)\ninput()\n"
            "exit(42 if right else 43)\n"})
    # The one guess that it gets is made with a /tmp, and no other run is heard.
    guess = HAS_TMP + "print('right' if {} else 'wrong')\n"
    rest = f"if input() == 'False': {ASK_FOR_TMP}\nprint()\n"
    lines = judged(judge, package, "landlock", {"with.py": guess.format("has_tmp") + rest,
                                                "without.py": guess.format("not has_tmp") + rest})
    assert [line["verdict"] for line in lines.values()] == ["AC", "WA"]


def test_a_run_that_is_stopped_for_tmp_leaves_nothing(judge, folder):
    problem = write_files(folder / "three", {
        "judge.yaml": "time_limit: 10\n", "1.in": "ask\n", "1.ans": "True\n",
        "2.in": "look\n", "2.ans": "False\n", "3.in": "ask\n", "3.ans": "True\n"})
    source = (HAS_TMP + "open('mark', 'x')\nprint(has_tmp, flush=True)\n"
              f"if input() == 'ask': {ASK_FOR_TMP}\n")
    write_files(folder, {"first.py": source})
    line = judge.verdict(problem, folder / "first.py", "--isolation", "landlock", "--jobs", 1)
    assert line["verdict"] == "AC", line


@pytest.mark.parametrize("isolation", [*ISOLATIONS, "seccomp"])
def test_a_lock_that_a_child_might_rely_on_is_never_faked(judge, problem, isolation):
    write_files(problem, {"judge.yaml": "time_limit: 10\nprocesses: 2\n"})
    source = ("import errno, fcntl, threading, time\n"
              "threading.Thread(target=time.sleep, args=[60], daemon=True).start()\n"
              "try:\n    fcntl.flock(open('file', 'w'), fcntl.LOCK_EX)\n"
              "except OSError as error:\n    print(42 * (error.errno == errno.ENOLCK))\n")
    assert failures(judged(judge, problem, isolation, {"lock.py": source})) == {}


def test_waiting_for_the_box_is_not_idling(judge, folder):
    """Each call makes the box follow 30 long links, while the program uses next to no time."""
    problem = write_files(folder / "slow", {"1.in": "\n", "1.ans": "42\n",
                                            "judge.yaml": "time_limit: 0.5\n"})
    source = "#include <string.h>\n#include <sys/stat.h>\n#include <time.h>\n" + c(
        'static char path[4000]; char name[] = "A"; fclose(fopen("_", "w"));'
        'for (int i = 0; i < 1900; i++) strcat(path, "./");'
        "for (; name[0] < '_'; name[0]++) { path[3800] = name[0] + 1; symlink(path, name); }"
        'for (time_t end = time(NULL) + 4; time(NULL) < end;) if (chmod("A", 0600)) return 1;'
        'puts("42");')
    assert failures(judged(judge, problem, "landlock", {"calls.c": source})) == {}
