"""Small problems and programs to judge."""

from pathlib import Path

import yaml

from harness import write_files

# From the checkout, which is the judge's working folder.
VERDICTS = Path("tests/programs/verdicts")
RIGHT = VERDICTS / "right.c"
ECHOES = VERDICTS / "echoes.c"
WAITS = VERDICTS / "waits.c"

PROBLEM_YAML = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"


def package(folder, files, metadata=""):
    return write_files(folder / "package", {"problem.yaml": PROBLEM_YAML + metadata, **files})


def one_test(folder, settings=""):
    """A plain folder whose one answer is 3."""
    return write_files(folder / "three", {"1.in": "1 2\n", "1.ans": "3\n", "judge.yaml": settings})


def thinned(judge, name, folder):
    """A bundled problem with every tenth test and the three largest, for slow-starting runtimes."""
    [generated] = judge("gen", name, "--json").lines
    inputs = sorted((judge.checkout / generated["folder"]).rglob("*.in"))
    chosen = {*inputs[::10], *sorted(inputs, key=lambda path: path.stat().st_size)[-3:]}
    settings = yaml.safe_load((judge.checkout / "problems" / name / "judge.yaml").read_text())
    files = {f"{inputs.index(path)}{ending}": path.with_suffix(ending).read_bytes()
             for path in chosen for ending in [".in", ".ans"]}
    kept = {key: settings[key] for key in ["function", "input", "output"]}
    return write_files(folder / name, {**files, "judge.yaml": yaml.dump({**kept, "time_limit": 2})})


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}


def names(verdict):
    return [test["name"] for test in verdict["tests"]]
