"""The threaded code under ThreadSanitizer, which `make races` builds and runs.

The first report ends the program with a status that fails the test. Each test asks for several
workers, so that it has as many threads on any machine.
"""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from classes import CANVAS, MARKS, laid_out, new_course
from clustering import Cluster
from harness import SANITIZER_ENVIRONMENT, SANITIZER_STATUS, Judge, write_files
from packages import CRASH, NEAR, RIGHT, WRONG, cases, complete, current, legacy, validator
from serving import RIGHT as FIRST_WORD, WRONG as ONE_WORD
from serving import Server, eventually, make_contest, program

pytestmark = pytest.mark.races

JOBS = "-j3"
# With a judge.yaml, Python is CPython, which starts sooner.
PACKAGE = complete({**legacy(), **cases("secret", 2, 3, 4), "judge.yaml": "",
                    "submissions/wrong_answer/wrong.py": WRONG})
TWICE_C = ('#include <stdio.h>\n'
           'int main(void) { int n = 0; scanf("%d", &n); printf("%d\\n", 2 * n); }\n')
SOURCES = {"a.c": TWICE_C, "b.c": TWICE_C, "c.py": WRONG, "d.py": CRASH, "e.c": "oops",
           "f.py": RIGHT}
VERDICTS = ["AC", "AC", "WA", "RTE", "CE", "AC"]
DESCRIBED = {"solver.c": TWICE_C,
             "judge.yaml": "solver: solver.c\ninput: [{name: n, type: int, range: [0, 1000]}]\n"}
INTERACTOR = validator("print(n, flush=True)\nsys.exit(42 if int(input()) == 2 * n else 43)\n")


def fixed_addresses():
    """ThreadSanitizer needs ranges of addresses that some kernels' randomisation maps into."""
    command = ["setarch", "--addr-no-randomize"]
    is_allowed = subprocess.run([*command, "true"], capture_output=True).returncode == 0
    return command if is_allowed else []


class TsanJudge(Judge):
    suffix = "tsan"

    def popen(self, *arguments, **options):
        return super().popen(*arguments, prefix=fixed_addresses(), **options)


@pytest.fixture(scope="module")
def judge(judge):
    return TsanJudge(judge.checkout, judge.home, judge.uid)


@pytest.fixture
def sources(folder):
    return sorted(write_files(folder / "sources", SOURCES).iterdir())


def codes(lines):
    return [line["verdict"] for line in lines if line["type"] == "verdict"]


@pytest.mark.parametrize("case, report", [
    ("no-lock", "data race"),
    ("two-locks", "data race"),
    ("lock-order", "lock-order-inversion"),
    ("one-lock", None),
    ("once", None),
    ("reference-count", None),
])
def test_a_race_on_purpose_is_reported_and_right_sharing_is_not(checkout, case, report):
    result = subprocess.run([*fixed_addresses(), checkout / "build/bin/canary-tsan", case],
                            env=SANITIZER_ENVIRONMENT, capture_output=True, text=True, timeout=60)
    if report:
        assert result.returncode == SANITIZER_STATUS
        assert f"ThreadSanitizer: {report}" in result.stderr
    else:
        assert (result.returncode, result.stderr) == (0, "")


def test_the_server(judge, folder):
    def play(name):
        team = server.sign_up(name)
        with team.open("GET", "/ui/events"), team.open("GET", "/api/contests/club/event-feed"):
            right, wrong = team.submit(FIRST_WORD), team.submit(ONE_WORD)
            assert team.post("/ui/trials", **program(FIRST_WORD))["code"] == "AC"
            for path in ["board", "state", "problems/first", "submissions", "clarifications"]:
                team.get(f"/ui/{path}")
            team.get("/api/contests/club/scoreboard")
            assert [team.judged(number)["verdict"] for number in (right, wrong)] == ["AC", "WA"]
            assert team.post(f"/ui/submissions/{wrong}/explain")
            return wrong

    practice = make_contest(folder, "practice: true\n")
    with Server(judge, practice, JOBS) as server, ThreadPoolExecutor(3) as threads:
        host = server.host()
        playing = threads.map(play, ["ada", "bob", "cyd"])
        eventually(lambda: host.get("/ui/submissions"))
        host.get("/ui/host/queue")
        host.post("/ui/host/reload", problem="first")
        wrong_ones = list(playing)
        host.post("/ui/host/rejudge", problem="first")
        host.post("/ui/host/reload", problem="first")
        assert [host.judged(number)["verdict"] for number in wrong_ones] == ["WA"] * 3


def test_a_cluster(judge, folder, sources):
    package = write_files(folder / "p", PACKAGE)
    with Cluster(folder) as cluster:
        for name in ["one", "two"]:
            cluster.worker(judge, name, "-j2")
        lines = judge.verdicts(package, *sources, JOBS, "--cluster", cluster.url)
        assert codes(lines) == VERDICTS
        assert judge("verify", package, JOBS, "--cluster", cluster.url).status == 0


def test_verifying_several_problems(judge, folder):
    checked = {**PACKAGE, **legacy("validation: custom\n"), "output_validators/near.py": NEAR}
    for name, files in {"a": PACKAGE, "b": checked, "c": PACKAGE}.items():
        write_files(folder / name, files)
    (folder / "c/.timelimit").unlink()
    result = judge("verify", "--json", JOBS, folder)
    assert codes(result.lines) == ["AC", "WA"] * 3, result.stderr


def test_grading_a_class_and_explaining_its_failures(judge, folder):
    course = new_course(judge, folder).receive(laid_out(CANVAS))
    result = judge("grade", "lab", course.download, "--out", "marks", JOBS, cwd=folder)
    assert result.status == 0, result.stderr
    assert course.marks() == MARKS


def test_a_batch_from_an_empty_cache(judge, folder, sources):
    newcomer = replace(judge, home=folder)
    assert codes(newcomer.verdicts(write_files(folder / "p", PACKAGE), *sources, JOBS)) == VERDICTS


@pytest.mark.parametrize("source, verdict", [("a.c", "AC"), ("c.py", "WA")])
def test_workers_that_share_the_tests_of_one_submission(judge, folder, sources, source, verdict):
    package = write_files(folder / "p", {**PACKAGE, **cases("secret", *range(5, 60))})
    assert judge.verdict(package, folder / "sources" / source, JOBS)["verdict"] == verdict


def test_an_interactive_problem(judge, folder, sources):
    package = write_files(folder / "p", {
        **current("type: interactive\n"), **cases("secret", 2, 3), "judge.yaml": "",
        "output_validator/v.py": INTERACTOR})
    assert codes(judge.verdicts(package, *sources[:3], JOBS)) == VERDICTS[:3]


def test_compilers_that_share_a_precompiled_header(judge, folder):
    """The header is a small one, which is quick to precompile."""
    write_files(folder, {"languages.yaml": "cpp: {precompiled_header: cstdio}\n"})
    source = TWICE_C.replace("stdio.h", "cstdio")
    sources = write_files(folder / "sources", {f"{n}.cpp": f"{source}// {n}\n" for n in range(6)})
    lines = replace(judge, home=folder).verdicts(
        write_files(folder / "p", PACKAGE), *sources.iterdir(), JOBS,
        env={"JUDGE_LANGUAGES": str(folder / "languages.yaml")})
    assert codes(lines) == ["AC"] * 6
    assert any(entry.read_bytes().startswith(b"gpch")
               for entry in (folder / ".cache/judge").iterdir() if entry.is_file())


def test_generating_tests_and_shrinking_a_failure(judge, folder):
    problem = write_files(folder / "p", DESCRIBED)
    wrong = write_files(folder, {"wrong.c": TWICE_C.replace("2 * n", "n < 500 ? 2 * n : 0")})
    result = judge("explain", "--json", JOBS, problem, wrong / "wrong.c")
    [line] = result.lines
    assert line["explanation"]["counterexample"]["input"].split() == ["500"], result.stderr


def test_judging_mutants_of_the_solver(judge, folder):
    result = judge("verify", "--mutate", "--json", JOBS, write_files(folder / "p", DESCRIBED))
    assert result.lines[-1]["mutation"]["caught"] > 1, result.stdout
