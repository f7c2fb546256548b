"""A copy of a fork server is confined as a fresh process is, and cannot reach the server."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from attempts import BATCHES
from forking import FORKS, outputs, showing_problem, without_forks
from harness import PROGRAMS, write_files
from targets import box_uid, make_targets

CONTAINMENT = PROGRAMS / "containment"
ISOLATIONS = ["namespaces", "landlock"]

# It ends as the C program would, without Python's own flushing and freeing.
CALL_ATTEMPT = """import ctypes, sys
libc = ctypes.CDLL(None)
arguments = (ctypes.c_char_p * 2)(sys.argv[0].encode())
libc.exit(ctypes.CDLL(sys.path[0] + "/attempt.bin").main(1, arguments))
"""

# Python needs more memory and time than the limits of the batches, which are for C.
ROOM_FOR_PYTHON = {"memory_limit: 32": "memory_limit: 40", "time_limit: 0.1": "time_limit: 0.2"}


@pytest.fixture(scope="module")
def python_attempts(temp_root):
    """Each misbehaving C program as a library, in a Python submission that calls its main."""
    def build(name):
        folder = write_files(temp_root / "python-attempts" / name, {"main.py": CALL_ATTEMPT})
        subprocess.run(["gcc", "-w", "-shared", "-fPIC", "-I", CONTAINMENT, "-o",
                        folder / "attempt.bin", CONTAINMENT / f"{name}.c"], check=True)
        return folder

    names = [name for batch in BATCHES.values() for name in batch.attempts]
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(build, names)))


@pytest.mark.parametrize("title", BATCHES)
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_attempts_from_a_copy_end_as_from_a_fresh_process(judge, temp_root, folder,
                                                          python_attempts, isolation, title):
    batch = BATCHES[title]
    settings = batch.settings
    for tight, wider in ROOM_FOR_PYTHON.items():
        settings = settings.replace(tight, wider)
    programs = [python_attempts[name] for name in batch.attempts]
    boxes = folder / "boxes"
    boxes.mkdir()
    boxes.chmod(0o1777)

    def verdicts(runs, environment):
        with make_targets(temp_root, box_uid(judge), settings, runs) as targets:
            before = targets.state()
            lines = judge.verdicts(targets.problem, *programs, "--isolation", isolation,
                                   "--jobs", 1 if batch.runs > 1 else 2, timeout=600,
                                   env={**environment, "TMPDIR": str(boxes)})
            assert targets.changes_since(before) == []
        return {name: line["verdict"] for name, line in zip(batch.attempts, lines)}

    from_copies = verdicts(3, {})
    assert from_copies == verdicts(batch.runs, without_forks(folder))
    assert [name for name, verdict in from_copies.items() if verdict in {"WA", "JE", "CE"}] == []


@pytest.mark.parametrize("isolation", [*ISOLATIONS, "seccomp"])
def test_a_copy_finds_its_server_but_cannot_touch_it(each_user, folder, isolation):
    line = each_user.verdict(showing_problem(folder), FORKS / "reach_server.py",
                             "--isolation", isolation)
    assert outputs(line) == ["1 []"] * 3


def test_a_copy_has_nothing_of_an_earlier_test_or_submission(judge, folder):
    """Each holds a secret in memory, and looks through all its memory for those of the others."""
    search = """import re
own = input()
found = set()
with open("/proc/self/mem", "rb", 0) as memory:
    for line in open("/proc/self/maps").read().splitlines():
        start, end = (int(each, 16) for each in line.split()[0].split("-"))
        if " rw" in line:
            memory.seek(start)
            found.update(re.findall(rb"secret-[0-9]+", memory.read(end - start)))
print(*sorted(each.decode() for each in found))
"""
    write_files(folder, {f"{number}.py": f"{search}# secret-{number}\n" for number in [7, 8]})
    problem = showing_problem(folder, [f"secret-{number}" for number in range(3)])
    lines = judge.verdicts(problem, folder / "7.py", folder / "8.py", "-j", 1)
    for line, own in zip(lines, ["secret-7", "secret-8"]):
        seen = [set(output.split()) - {own} for output in outputs(line)]
        assert seen == [{f"secret-{number}"} for number in range(3)]
