"""Judging with runs that are copies of a fork server, and with fresh processes alone."""

import shutil

from harness import PROGRAMS, write_files

FORKS = PROGRAMS / "forks"
FORKING_LANGUAGES = ["python3", "pypy3", "java"]


def without_forks(folder):
    """The environment in which each run is a fresh process."""
    table = "".join(f"{language}: {{forks: false}}\n" for language in FORKING_LANGUAGES)
    write_files(folder, {"no-forks.yaml": table})
    return {"JUDGE_LANGUAGES": str(folder / "no-forks.yaml")}


def showing_problem(folder, inputs=("1 2", "3 4", "5 6"), settings=""):
    """A package that accepts any output, and has it as each test's judge_message."""
    files = {"problem.yaml": "name: Show\nvalidation: custom\n",
             "judge.yaml": settings or "time_limit: 10\n"}
    for number, text in enumerate(inputs):
        files |= {f"data/secret/{number:02}.in": f"{text}\n", f"data/secret/{number:02}.ans": "\n"}
    problem = write_files(folder / "show", files)
    (problem / "output_validators").mkdir()
    shutil.copy(FORKS / "show_output.c", problem / "output_validators")
    return problem


def outputs(line):
    return [test["judge_message"].strip() for test in line["tests"]]
