"""The bundled problems' reference solvers and input validators, run as plain programs."""

import functools
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
DUNGEON, EGGS, JUMP = "dungeon-game", "super-egg-drop", "jump-game"
VALID, INVALID = 42, 43
COMPARISONS = 2000

Build = Callable[[Path], Path]

WORKED_VALUES = [
    (DUNGEON, "3 3\n-2 -3 3\n-5 -10 1\n10 30 -5\n", "7"),
    (DUNGEON, "2 3\n-2 -3 3\n-5 -10 1\n", "6"),
    (DUNGEON, "1 1\n0\n", "1"),
    (DUNGEON, "1 1\n100\n", "1"),
    (EGGS, "1 1\n", "1"),
    (EGGS, "1 2\n", "2"),
    (EGGS, "1 7\n", "7"),
    (EGGS, "2 7\n", "4"),
    (EGGS, "3 7\n", "3"),
    (EGGS, "2 10\n", "4"),
    (EGGS, "2 100\n", "14"),
    (EGGS, "1 1000000000\n", "1000000000"),
    (EGGS, "2 1000000000\n", "44721"),
    (EGGS, "100 1000000000\n", "30"),
    (JUMP, "5\n2 3 1 1 4\n", "true"),
    (JUMP, "5\n3 2 1 0 4\n", "false"),
    (JUMP, "1\n0\n", "true"),
    (JUMP, "2\n0 1\n", "false"),
]

AT_THE_BOUNDS = [
    (DUNGEON, "1 2\n-1000 1000\n"),
    (DUNGEON, "1000 1\n" + "0\n" * 1000),
    (DUNGEON, "1 1000\n" + "0 " * 999 + "0\n"),
    (EGGS, "1 1\n"),
    (EGGS, "100 1000000000\n"),
    (JUMP, "2\n0 1000000\n"),
    (JUMP, "200000\n" + "1 " * 199999 + "1\n"),
]

# Wrong in content, so solvers refuse them too. The last column is part of the validator's reason.
MALFORMED = [
    (DUNGEON, "", "line 1: expected m"),
    (DUNGEON, "0 1\n", "m must be from 1 to 1000"),
    (DUNGEON, "1 0\n\n", "n must be from 1 to 1000"),
    (DUNGEON, "1001 1\n" + "0\n" * 1001, "m must be from 1 to 1000"),
    (DUNGEON, "1 1001\n" + "0 " * 1000 + "0\n", "n must be from 1 to 1000"),
    (DUNGEON, "1 1\n1001\n", "line 2: a cell must be from -1000 to 1000"),
    (DUNGEON, "1 1\n-1001\n", "line 2: a cell must be from -1000 to 1000"),
    (DUNGEON, "1 1\n-\n", "expected a cell"),
    (DUNGEON, "2 2\n1 2\n", "line 3: expected a cell"),
    (DUNGEON, "1 2\n1 2 3\n", "expected the end of the line"),
    (EGGS, "", "expected E"),
    (EGGS, "2\n", "expected a space"),
    (EGGS, "0 5\n", "E must be from 1 to 100"),
    (EGGS, "101 5\n", "E must be from 1 to 100"),
    (EGGS, "2 0\n", "F must be from 1 to 1000000000"),
    (EGGS, "2 1000000001\n", "F must be from 1 to 1000000000"),
    (EGGS, f"2 {2**32 + 5}\n", "F must be from 1 to 1000000000"),
    (EGGS, f"2 {2**64 + 5}\n", "F must be from 1 to 1000000000"),
    (EGGS, "2 1e3\n", 'found "e"'),
    (EGGS, "2 5\n2 5\n", "line 2: expected the end of the input"),
    (JUMP, "", "expected n"),
    (JUMP, "0\n\n", "n must be from 1 to 200000"),
    (JUMP, "200001\n" + "1 " * 200000 + "1\n", "n must be from 1 to 200000"),
    (JUMP, "1\n-1\n", "must be from 0 to 1000000"),
    (JUMP, "1\n1000001\n", "must be from 0 to 1000000"),
    (JUMP, "1\n1.0\n", 'found "."'),
    (JUMP, "3\n1 2\n", "expected a space"),
    (JUMP, "2\n1 2 3\n", "expected the end of the line"),
    (JUMP, "1\n1\n\0", "found byte 0x00"),
]

# The right numbers in the wrong form.
UNTIDY = [
    (DUNGEON, "1 1\n-0\n", "minus zero"),
    (DUNGEON, "1 1\n-07\n", "leading zero"),
    (DUNGEON, "2 2\n1 2 3 4\n", "expected the end of the line"),
    (DUNGEON, "1 2\n1\n2\n", "expected a space"),
    (DUNGEON, "1 1\n5", "found the end of the input"),
    (EGGS, "02 5\n", "leading zero"),
    (EGGS, "+2 5\n", 'found "+"'),
    (EGGS, " 2 5\n", "expected E"),
    (EGGS, "2  5\n", "expected F"),
    (EGGS, "2\t5\n", "found byte 0x09"),
    (EGGS, "2 5\r\n", "found byte 0x0d"),
    (JUMP, "1\n00\n", "leading zero"),
    (JUMP, "2 1 1\n", "expected the end of the line"),
    (JUMP, "2\n1 1 \n", "expected the end of the line"),
    (JUMP, "2\n1 1\n\n", "expected the end of the input"),
]

# A group's argument, an input on its bound, and one just past it.
GROUP_BOUNDS = [
    (DUNGEON, "max_side=2", "2 1\n0\n0\n", "3 1\n0\n0\n0\n"),
    (DUNGEON, "max_side=2", "1 2\n0 0\n", "1 3\n0 0 0\n"),
    (EGGS, "max_floors=100", "2 100\n", "2 101\n"),
    (JUMP, "max_length=2", "2\n0 0\n", "3\n0 0 0\n"),
]


def solver(problem: str) -> Path:
    return ROOT / "solvers" / f"{problem.replace('-', '_')}.c"


def brute_force(problem: str) -> Path:
    return ROOT / "problems" / problem / "submissions/brute_force/exhaustive.c"


def validator(problem: str) -> Path:
    return ROOT / "problems" / problem / "input_validators/validate/validate.c"


@pytest.fixture(scope="module")
def build(tmp_path_factory: pytest.TempPathFactory) -> Build:
    """Compiles a source file once. Static programs start faster, and thousands are started."""

    @functools.cache
    def compile_source(source: Path) -> Path:
        program = tmp_path_factory.mktemp("program") / source.stem
        flags = ["-O2", "-std=gnu17", "-Wall", "-Wextra", "-Werror", "-static"]
        subprocess.run(["gcc", *flags, source, "-o", program], check=True)
        return program

    return compile_source


def run(program: Path, text: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [program, *arguments], input=text, capture_output=True, text=True, timeout=30
    )


def answer_each(program: Path, inputs: list[Path]) -> list[str]:
    """One run for each input file. A shell starts them much faster than Python can."""
    script = 'for input; do "$0" < "$input" || exit; done'
    command = ["sh", "-c", script, program, *inputs]
    return subprocess.check_output(command, text=True, timeout=300).splitlines()


def small_dungeon(rng: random.Random) -> str:
    rows, columns = rng.randint(1, 7), rng.randint(1, 7)
    low, high = rng.choice([(-2, 1), (-10, 10), (-1000, 300), (-1000, 1000)])
    lines = [" ".join(str(rng.randint(low, high)) for _ in range(columns)) for _ in range(rows)]
    return f"{rows} {columns}\n" + "\n".join(lines) + "\n"


def small_building(rng: random.Random) -> str:
    # Only the first few eggs change the answer, so tall buildings get few and low ones any number.
    max_eggs, max_floors = rng.choice([(8, 128), (100, 24)])
    return f"{rng.randint(1, max_eggs)} {rng.randint(1, max_floors)}\n"


def small_row(rng: random.Random) -> str:
    length, longest = rng.randint(1, 25), rng.randint(1, 6)
    return f"{length}\n" + " ".join(str(rng.randint(0, longest)) for _ in range(length)) + "\n"


def short_id(value: str) -> str:
    return value[:24]


@pytest.mark.parametrize("problem, text, answer", WORKED_VALUES, ids=short_id)
def test_solver_gives_the_worked_value(build: Build, problem: str, text: str, answer: str) -> None:
    result = run(build(solver(problem)), text)
    assert (result.returncode, result.stdout) == (0, answer + "\n")


@pytest.mark.parametrize(
    "problem, make_input", [(DUNGEON, small_dungeon), (EGGS, small_building), (JUMP, small_row)]
)
def test_solver_agrees_with_brute_force(
    build: Build, tmp_path: Path, problem: str, make_input: Callable[[random.Random], str]
) -> None:
    rng = random.Random(problem)
    distinct: set[str] = set()
    while len(distinct) < COMPARISONS:
        distinct.add(make_input(rng))
    texts = sorted(distinct)
    inputs = [tmp_path / f"{number}.in" for number in range(len(texts))]
    for path, text in zip(inputs, texts):
        path.write_text(text)

    actual = answer_each(build(solver(problem)), inputs)
    expected = answer_each(build(brute_force(problem)), inputs)
    for text, got, wanted in zip(texts, actual, expected, strict=True):
        assert got == wanted, text


@pytest.mark.parametrize("problem, text", AT_THE_BOUNDS, ids=short_id)
def test_input_at_the_bounds_is_valid_and_solved(build: Build, problem: str, text: str) -> None:
    assert run(build(validator(problem)), text).returncode == VALID
    assert run(build(solver(problem)), text).returncode == 0


@pytest.mark.parametrize("problem, text", [case[:2] for case in MALFORMED], ids=short_id)
def test_solver_refuses_malformed_input(build: Build, problem: str, text: str) -> None:
    result = run(build(solver(problem)), text)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("expected ")


@pytest.mark.parametrize("problem, text, reason", MALFORMED + UNTIDY, ids=short_id)
def test_validator_rejects_with_a_reason(
    build: Build, problem: str, text: str, reason: str
) -> None:
    result = run(build(validator(problem)), text)
    assert result.returncode == INVALID
    assert reason in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("problem, argument, inside, outside", GROUP_BOUNDS, ids=short_id)
def test_validator_applies_the_group_bound(
    build: Build, problem: str, argument: str, inside: str, outside: str
) -> None:
    program = build(validator(problem))
    assert run(program, inside, argument).returncode == VALID
    assert run(program, outside, argument).returncode == INVALID
    assert run(program, outside).returncode == VALID


@pytest.mark.parametrize("argument", ["max_flors=100", "max_floors=many", "max_floors=0"])
def test_validator_does_not_ignore_a_bad_argument(build: Build, argument: str) -> None:
    result = run(build(validator(EGGS)), "2 5\n", argument)
    assert result.returncode == 2
    assert argument.partition("=")[0] in result.stderr
