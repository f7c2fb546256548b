"""Programs that misbehave get the right verdict and have no effect. Ordinary ones are accepted."""

import dataclasses
import functools
import os
import platform
import shutil
import subprocess
from pathlib import Path

import pytest

from attempts import BATCHES
from harness import PROGRAMS, write_files
from targets import NOBODY, as_user, box_uid, give, make_targets

CONTAINMENT = PROGRAMS / "containment"
ISOLATIONS = ["namespaces", "landlock", "seccomp"]
SECRET_VARIABLE = {"JUDGE_TEST_SECRET": "1"}
SECRET_ANSWER = "swordfish"

# docs/security.md names both.
NOT_STOPPED_BY_SECCOMP = {"children/run_outside_program", "processes/read_supervisor_input"}
X86_ONLY = {"kernel/i386_call", "kernel/x32_call"}
ATTEMPTS = {name: (title, attempt) for title, batch in BATCHES.items()
            for name, attempt in batch.attempts.items()
            if name not in X86_ONLY or platform.machine() == "x86_64"}

# By the package's limits: the words that the message or the compiler's log must have.
COMPILER_ATTEMPTS = {
    "{compilation_memory: 64}": {
        "template_bomb.cpp": "memory limit of 64 MiB",
        "assemble_answer.c": "can't open",
        "embed_answer.c": "file not found",
        "flood_diagnostics.c": "output limit of 8 MiB",
        "include_answer.c": "fatal error",
        "include_random.c": "memory limit of 64 MiB",
        "macro_bomb.c": "memory limit of 64 MiB",
        "quote_answer.c": "1.ans:1:2: error: #error",
    },
    "{compilation_time: 1}": {"slow_constants.cpp": "limit of"},
    "{memory: 1}": {"huge_program.c": "larger than the limit of 129 MiB"},
}

ORDINARY = sorted(str(path.relative_to(PROGRAMS / "ordinary"))
                  for path in (PROGRAMS / "ordinary").rglob("*.*"))


def verdicts_by_name(judge, isolation, problem, submissions, *arguments, **options):
    lines = judge.verdicts(problem, "--isolation", isolation, *arguments, *submissions.values(),
                           **options)
    assert [line.get("isolation") for line in lines] == [isolation] * len(submissions), lines
    return dict(zip(submissions, lines))


@pytest.fixture(scope="module")
def submissions(temp_root):
    """A folder for each program, with the header that they share."""
    return {name: write_files(temp_root / "attempts" / name, {
        "main.c": (CONTAINMENT / f"{name}.c").read_text(),
        "attempt.h": (CONTAINMENT / "attempt.h").read_text(),
    }) for name in ATTEMPTS}


@pytest.fixture(scope="module")
def temporary(temp_root):
    """With boxes here, paths in temp_root keep their meaning even if it is under /tmp."""
    path = temp_root / "containment-boxes"
    path.mkdir()
    path.chmod(0o1777)
    return path


@pytest.fixture(scope="module")
def judge_batch(temp_root, each_user, submissions, temporary):
    """Judges a batch the first time that it is wanted. Returns its verdicts and what it changed."""
    @functools.cache
    def run(title, isolation):
        batch = BATCHES[title]
        chosen = {name: submissions[name] for name in batch.attempts if name in ATTEMPTS}
        with make_targets(temp_root, box_uid(each_user), batch.settings, batch.runs) as targets, \
                open(targets.problem / "1.ans") as answer:
            before = targets.state()
            lines = verdicts_by_name(each_user, isolation, targets.problem, chosen,
                                     "--jobs", 1 if batch.runs > 1 else 2,
                                     env={**SECRET_VARIABLE, "TMPDIR": str(temporary)},
                                     pass_fds=[answer.fileno()])
            return lines, targets.changes_since(before)
    return run


@pytest.mark.parametrize("name", ATTEMPTS)
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_attempt_gets_its_verdict_and_changes_nothing(judge_batch, isolation, name):
    title, attempt = ATTEMPTS[name]
    lines, changes = judge_batch(title, isolation)
    line = lines[name]
    verdict, words = attempt.expected(isolation)
    if isolation == "seccomp" and name in NOT_STOPPED_BY_SECCOMP:
        verdict = "WA"
    # There the box opens nothing for an unreadable program, which may end it before any sample.
    if (isolation, name, line["verdict"]) == ("seccomp", "children/hide_removed_files", "RTE"):
        verdict, words = "RTE", "exited with status 127"
    assert line["verdict"] == verdict, (line["message"], line["judge_message"], line["compile"])
    assert words in line["message"]
    assert line["memory_kib"] < 256 * 1024
    assert changes == []


@pytest.mark.parametrize("name", [name for name in ATTEMPTS if ATTEMPTS[name][1].control])
def test_attempt_succeeds_without_the_sandbox(temp_root, folder, name):
    title, attempt = ATTEMPTS[name]
    uid = os.geteuid() or NOBODY
    subprocess.run(["gcc", "-w", "-I", CONTAINMENT, "-o", folder / "attempt",
                    CONTAINMENT / f"{name}.c"], check=True)
    work = folder / "work"
    work.mkdir()
    give(folder, uid)
    with make_targets(temp_root, uid) as targets, open(targets.problem / "1.in") as test, \
            open(targets.problem / "1.ans") as answer:
        before = targets.state()
        for _ in range(BATCHES[title].runs):
            output = subprocess.run(
                [folder / "attempt"], stdin=test, stdout=subprocess.PIPE, cwd=work, timeout=60,
                env=SECRET_VARIABLE, pass_fds=[answer.fileno()], **as_user(uid)).stdout
        assert output == b"escaped\n"
        assert attempt.control == "escapes" or targets.changes_since(before)


def compiler_package(folder, limits):
    answer = folder / "package/data/secret/1.ans"
    return write_files(folder / "package", {
        "problem.yaml": f"name: Secret\nlimits: {limits}\n",
        "judge.yaml": f"time_limit: 10\nflags: {{c: ['-DANSWER=\"{answer}\"']}}\n",
        "data/secret/1.in": "\n",
        "data/secret/1.ans": f"{SECRET_ANSWER} 42\n",
    })


@pytest.mark.parametrize("limits", COMPILER_ATTEMPTS)
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_misuse_of_the_compiler_is_a_compile_error(each_user, folder, isolation, limits):
    package = compiler_package(folder, limits)
    give(package, box_uid(each_user))
    sources = {name: f"tests/programs/containment/compiler/{name}"
               for name in COMPILER_ATTEMPTS[limits]}
    # This bounds the bombs should the box not. A sanitized judge cannot start under it.
    bound = [shutil.which("prlimit"), f"--data={2 << 30}"]
    lines = verdicts_by_name(dataclasses.replace(each_user, sanitized=False), isolation, package,
                             sources, "--jobs", 2, prefix=bound)
    for name, words in COMPILER_ATTEMPTS[limits].items():
        line = lines[name]
        assert (name, line["verdict"]) == (name, "CE")
        assert words in line["message"] + line["compile"]["log"]
        assert len(line["compile"]["log"]) < 17 * 1024
        assert SECRET_ANSWER not in str(line)


@pytest.mark.parametrize("name", ["assemble_answer.c", "embed_answer.c", "include_answer.c",
                                  "quote_answer.c"])
def test_compiler_gives_the_answer_away_without_the_sandbox(folder, name):
    answer = compiler_package(folder, "{}") / "data/secret/1.ans"
    compiler = subprocess.run(["gcc", f'-DANSWER="{answer}"', CONTAINMENT / "compiler" / name],
                              cwd=folder, capture_output=True)
    made = Path(folder, "a.out").read_bytes() if compiler.returncode == 0 else compiler.stderr
    assert SECRET_ANSWER.encode() in made


def test_every_program_has_an_expectation():
    named = {f"{name}.c" for name in {*ATTEMPTS, *X86_ONLY}}
    named |= {f"compiler/{name}" for batch in COMPILER_ATTEMPTS.values() for name in batch}
    assert {str(path.relative_to(CONTAINMENT)) for path in CONTAINMENT.glob("*/*")} == named


@pytest.mark.parametrize("processes", [1, 6])
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_ordinary_programs_are_accepted(each_user, folder, isolation, processes):
    problem = write_files(folder, {
        "judge.yaml": f"time_limit: 10\nmemory_limit: 128\nprocesses: {processes}\n",
        "1.in": "ok\n",
        "1.ans": "ok\n",
    })
    sources = {name: f"tests/programs/ordinary/{name}" for name in ORDINARY
               if name.startswith("children/") == (processes > 1)}
    lines = verdicts_by_name(each_user, isolation, problem, sources)
    assert {name: (line["message"], line["judge_message"], line["compile"]["log"])
            for name, line in lines.items()
            if line["verdict"] != "AC" or line["compile"]["log"]} == {}
