"""A problem that changes on disk changes no run under way, and no remembered verdict outlives
what decided it."""

import json
import os
import shutil
import signal

import pytest

from classes import ONLY_SUM, SUM, new_course, zipped
from harness import write_files
from processes import descendants, status_of
from serving import RIGHT, Server, eventually, make_contest

PRACTICE = "practice: true\n"

# A test's file is held in memory, in the cache together with others, or there by itself.
each_size = pytest.mark.parametrize("padding", ["", " " * 100_000, " " * 2_000_000],
                                    ids=["small", "packed", "large"])


# Names itself, so that the test finds it among the judge's processes, and waits for a signal.
WAITS = """import ctypes, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
ctypes.CDLL(None).prctl(15, b"waiting")
signal.sigwait([signal.SIGUSR1])
"""


def verdict_of(team, source=RIGHT, problem="first"):
    return team.judged(team.submit(source, problem=problem))["verdict"]


@each_size
@pytest.mark.parametrize("was_wrong_at_start", [False, True], ids=["midway", "at the start"])
def test_an_answer_that_is_wrong_for_a_moment_leaves_no_wrong_mark(judge, folder, padding,
                                                                   was_wrong_at_start):
    right, wrong = ({"sum/1.ans": f"{number}{padding}\n"} for number in (3, 4))
    write_files(folder, {
        "sum/1.in": "1 2\n", "sum/judge.yaml": "time_limit: 30\n",
        **(wrong if was_wrong_at_start else right), "class/101.py": WAITS + SUM,
        "class/102.py": SUM, "class/103.py": SUM + "# another\n"})
    command = ["grade", "sum", "class", "--out", "marks", "--no-explain", "-j1"]

    def verdicts():
        lines = (folder / "marks/verdicts.jsonl").read_text().splitlines()
        return [json.loads(line)["verdict"] for line in lines]

    with judge.popen(*command, cwd=folder) as process:
        [pid] = eventually(lambda: [pid for pid in descendants(process.pid)
                                    if status_of(pid).get("Name") == "waiting"])
        write_files(folder, right if was_wrong_at_start else wrong)
        os.kill(pid, signal.SIGUSR1)
        process.communicate(timeout=120)
    assert verdicts() == ["WA" if was_wrong_at_start else "AC"] * 3
    write_files(folder, {**right, "class/101.py": SUM})
    assert judge(*command, cwd=folder).status == 0
    assert verdicts() == ["AC"] * 3


SUM_IN_C = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); ' \
           'printf("%d\\n", a + b); }\n'


def test_a_class_is_judged_again_when_the_compilers_limit_is_raised(judge, folder):
    write_files(folder, {"sum/data/secret/1.in": "1 2\n", "sum/data/secret/1.ans": "3\n",
                         "sum/.timelimit": "5\n",
                         "class/101.cpp": "#include <regex>\n" + SUM_IN_C})
    verdicts = []
    for mib in 32, 2048:
        write_files(folder, {"sum/problem.yaml": f"limits: {{compilation_memory: {mib}}}\n"})
        judge("grade", "sum", "class", "--out", "marks", "--no-explain", cwd=folder)
        verdicts.append(json.loads((folder / "marks/verdicts.jsonl").read_text())["verdict"])
    assert verdicts == ["CE", "AC"]


def test_a_class_is_judged_again_when_the_compiler_changes(judge, folder):
    course = new_course(judge, folder, ONLY_SUM).receive(
        {"101/sum.c": "#ifndef NEWER\n#error needs a newer compiler\n#endif\n" + SUM_IN_C})
    compiler = folder / "tools/cc"
    write_files(folder, {"languages.yaml": json.dumps({"c": {
        "compile": [str(compiler), "-o", "a.out", "{sources}"],
        "roots": [str(compiler.parent)]}})})

    def grade_with(flags):
        write_files(folder, {"tools/cc": f'#!/bin/sh\nexec gcc {flags} "$@"\n'})
        compiler.chmod(0o755)
        result = judge(*course.arguments(), cwd=folder,
                       env={"JUDGE_LANGUAGES": str(folder / "languages.yaml")})
        assert result.status == 0, result
        return course.marks()["101"]
    assert grade_with("") == ("0", "did not compile")
    assert grade_with("-DNEWER") == ("10", "graded")


def test_a_change_to_another_language_has_nobody_judged_again(judge, folder):
    course = new_course(judge, folder, ONLY_SUM).receive({"101/sum.py": SUM})
    course.grade()
    write_files(folder, {"languages.yaml": "# A note\nc: {environment: [A=1]}\n"})
    result = judge(*course.arguments(), cwd=folder,
                   env={"JUDGE_LANGUAGES": str(folder / "languages.yaml")})
    assert "newly judged: 0\n" in result.stdout


@each_size
def test_an_edit_during_a_contest_has_no_effect_until_reload(judge, folder, padding):
    club = make_contest(folder, PRACTICE, {"problems/first/hidden.in": f"word{padding}\n",
                                           "problems/first/hidden.ans": f"word{padding}\n"})
    problem = club / "problems/first"
    with Server(judge, club) as server:
        host, team = server.host(), server.sign_up("ada")
        write_files(problem, {"hidden.ans": f"else{padding}\n"})
        assert verdict_of(team) == "AC"
        problem.rename(club / "moved")
        assert verdict_of(team) == "AC"
        (club / "moved").rename(problem)
        host.post("/ui/host/reload", problem="first")
        assert verdict_of(team) == "WA"
        hashes = [host.get(f"/ui/submissions/{number}")["full"]["problem_hash"]
                  for number in (1, 2, 3)]
        assert hashes[0] == hashes[1] != hashes[2]

        write_files(problem, {"hidden.ans": "word\n"})
        host.post("/ui/host/reload", problem="first")
        refusal = host.ask("POST", "/ui/submissions/3/explain", {})
        assert refusal.status == 409 and b"it now gets AC" in refusal.content


GENERATED = {
    "problems.yaml": "- id: made\n",
    "problems/made/judge.yaml": "solver: solver.py\n"
                                "tests: {sample: {in: one}, b: {in: two}, c: {in: last}}\n",
    "problems/made/solver.py": RIGHT,
}


def test_a_reload_that_fails_while_generating_leaves_the_old_problem_whole(judge, folder):
    club = make_contest(folder, PRACTICE, GENERATED)
    with Server(judge, club, "-j1") as server:
        host, team = server.host(), server.sign_up("ada")
        write_files(club, {"problems/made/solver.py": "assert input() != 'last'\nprint('odd')\n"})
        assert host.ask("POST", "/ui/host/reload", {"problem": "made"}).status == 400
        assert "odd\n" in [path.read_text() for path in club.rglob("*.ans")]
        assert verdict_of(team, problem="made") == "AC"


def test_a_reload_says_what_to_edit_in_place_of_a_generated_answer(judge, folder):
    club = make_contest(folder, PRACTICE, GENERATED)
    with Server(judge, club) as server:
        [answer] = (club / "problems/made").rglob("b.ans")
        answer.write_text("corrected\n")
        [warning] = server.host().post("/ui/host/reload", problem="made")["warnings"]
        assert "b.ans: was changed after it was generated" in warning
        assert warning.endswith(f"To change the test, edit {club}/problems/made/solver.py")
        assert answer.with_suffix(".ans.edited").read_text() == "corrected\n"


CHECKER = ("import sys\n"
           "sys.exit(42 if input().split() == open(sys.argv[2]).read().split() else 43)\n")


def test_deleting_the_cache_has_no_effect_on_a_contest(judge, folder):
    package = {"problem.yaml": "validation: custom\n", ".timelimit": "5\n",
               "output_validators/check.py": CHECKER, "submissions/accepted/a.py": RIGHT,
               "data/sample/1.in": "plain\n", "data/sample/1.ans": "plain\n",
               "data/secret/1.in": "word" + " x" * 50_000 + "\n", "data/secret/1.ans": "word\n"}
    club = make_contest(folder, PRACTICE, {"problems.yaml": "- id: packed\n- id: jump-game\n",
                                           "problems/packed.zip": zipped(package)})
    solver = (judge.checkout / "solvers/jump_game.c").read_text()
    cache = folder / "cache"
    with Server(judge, club, env={"XDG_CACHE_HOME": str(cache)}) as server:
        host, team = server.host(), server.sign_up("ada")
        shutil.rmtree(cache)
        assert verdict_of(team, problem="packed") == "AC"
        assert team.judged(team.submit(solver, name="a.c", problem="jump-game"))["verdict"] == "AC"
        wrong = team.submit("print('plain')\n", problem="packed")
        assert team.judged(wrong)["verdict"] == "WA"
        assert "word" in json.dumps(host.post(f"/ui/submissions/{wrong}/explain"))


def test_reload_finds_a_zip_that_was_unpacked_and_old_verdicts_are_counted(judge, folder):
    files = {"sample.in": "plain\n", "sample.ans": "mistake\n"}
    club = make_contest(folder, PRACTICE, {"problems.yaml": "- id: packed\n",
                                           "problems/packed.zip": zipped(files)})
    with Server(judge, club) as server:
        host, team = server.host(), server.sign_up("ada")
        assert verdict_of(team, problem="packed") == "WA"
        assert host.get("/ui/host/queue")["outdated"] == {}
        write_files(club / "problems/packed", {**files, "sample.ans": "plain\n"})
        host.post("/ui/host/reload", problem="packed")
        assert host.get("/ui/host/queue")["outdated"] == {"packed": 1}
        server.stop()
        server.start()
        assert host.get("/ui/host/queue")["outdated"] == {"packed": 1}
        host.post("/ui/host/rejudge", problem="packed")
        assert host.judged(1)["verdict"] == "AC"
        assert host.get("/ui/host/queue")["outdated"] == {}
