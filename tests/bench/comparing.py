"""What comparing a large output with its answer costs, against `cmp` on identical files."""

import random
import statistics
import subprocess
from pathlib import Path
from typing import Iterator, NamedTuple

from measuring import REPOSITORY, Bench, Command, spread

COMPARE = REPOSITORY / "build/bin/compare"
LARGE_BYTES = 100_000_000
SMALL_BYTES = 10_000_000
TOKENS = 200_000  # repeated to fill a file; far more than a branch predictor can learn
ROUNDS = 9
TOLERANCE = ("float_tolerance", "1e-6")
MAX_GROWTH_KIB = 512


class Case(NamedTuple):
    label: str
    target: float
    output: str
    answer: str
    flags: tuple[str, ...] = ()


def lines(tokens: list[str], width: int, gap: str = " ", end: str = "\n") -> str:
    return "".join(gap.join(tokens[at:at + width]) + end for at in range(0, len(tokens), width))


def make_cases() -> Iterator[Case]:
    chance = random.Random(1)
    integers = [str(chance.randrange(10 ** chance.randint(1, 9)) * chance.choice([1, 1, 1, -1]))
                for _ in range(TOKENS)]
    column, rows = lines(integers, 1), lines(integers, 10)
    yield Case("identical", 1.2, rows, rows)
    yield Case("spaces for newlines", 2.5, lines(integers, TOKENS), column)
    yield Case("CRLF, 1 number a line", 2.5, lines(integers, 1, end="\r\n"), column)
    yield Case("trailing spaces, 10 a line", 2.5, lines(integers, 10, end=" \n"), rows)
    yield Case("padded to columns", 2.5, lines([each.rjust(11) for each in integers], 10), rows)
    gaps = [" ", " ", " ", " ", "  ", "\r\n"]
    yield Case("irregular spacing", 2.5, "".join(each + chance.choice(gaps) for each in integers),
               rows)

    reals = [chance.uniform(-1, 1) * 10 ** chance.randint(0, 4) for _ in range(TOKENS)]
    answer = "".join(f"{each:.9f}\n" for each in reals)
    for label, form, error in [("floats, 6 decimals for 9", "{:.6f}\n", 0),
                               ("floats, 17 digits for 9 decimals", "{!r}\n", 0),
                               ("floats, last digits differ", "{:.9f}\n", 1e-7),
                               ("floats, with exponents", "{:.8e}\n", 0)]:
        output = "".join(form.format(each + chance.uniform(-error, error)) for each in reals)
        yield Case(label, 8, output, answer, TOLERANCE)
    short = [f"{chance.uniform(0, 100):.2f}" for _ in range(TOKENS)]
    yield Case("floats, 12.34 for 12.3400", 8, lines(short, 1), lines(short, 1, end="00\n"),
               TOLERANCE)


def write_case(case: Case, output: Path, answer: Path, size: int) -> float:
    """Writes two files of about `size` bytes on average, and returns that average."""
    repeats = round(2 * size / (len(case.output) + len(case.answer)))
    for path, text in (output, case.output), (answer, case.answer):
        path.unlink(missing_ok=True)  # ext4 would write a truncated file out on closing it
        path.write_bytes(text.encode() * repeats)
    return (output.stat().st_size + answer.stat().st_size) / 2


def large_output(bench: Bench) -> None:
    """Comparing 100 MB with its answer, against `cmp` on identical files"""
    output, answer, first, second = files = [bench.folder / f"large-{n}" for n in range(4)]
    cases = list(make_cases())
    cmp_bytes = write_case(cases[0], first, second, LARGE_BYTES)
    cmp_ms, small_kib, large_kib = [], [], []
    for case in cases:
        command: Command = [COMPARE, output, answer, *case.flags]
        write_case(case, output, answer, SMALL_BYTES)
        small_kib.append(int(subprocess.check_output(command)))
        scale = cmp_bytes / write_case(case, output, answer, LARGE_BYTES)
        large_kib.append(int(subprocess.check_output(command)))
        times = bench.interleave({"cmp": ["cmp", first, second], "judge": command}, ROUNDS)
        cmp_ms += [each * 1000 for each in times["cmp"]]
        ratios = [own * scale / bare for own, bare in zip(times["judge"], times["cmp"])]
        bench.report(case.label, spread(ratios, "x"), f"at most {case.target}x",
                     statistics.median(ratios) <= case.target)
    for path in files:
        path.unlink()
    bench.report("cmp", spread(cmp_ms, " ms"))
    bench.report("peak memory at 10 MB; at 100 MB",
                 f"{max(small_kib) / 1024:.2f} MiB; {max(large_kib) / 1024:.2f} MiB",
                 f"growth under {MAX_GROWTH_KIB} KiB",
                 max(large_kib) - max(small_kib) < MAX_GROWTH_KIB)
