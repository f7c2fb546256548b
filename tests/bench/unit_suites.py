"""Grading a class with unit tests, against a shell loop over the framework's own runner."""

import shutil
from pathlib import Path

from classes import grade
from measuring import PROGRAMS, Bench, Command, ratios, spread

STUDENTS = 60
TESTS = 20


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def compare(bench: Bench, framework: str, suite: tuple[str, str], source: tuple[str, str],
            rounds: int) -> None:
    """Each is a file's name and text. OFFSET in the source makes each student's differ."""
    problem = bench.folder / framework
    students = bench.folder / f"{framework}-class"
    name, text = source
    write(problem / "judge.yaml", f"unit_tests: [{suite[0]}]\nsolver: solution\n")
    write(problem / suite[0], suite[1])
    write(problem / "solution" / name, text.replace("OFFSET", "0"))
    for student in range(1, STUDENTS + 1):
        write(students / f"student-{student}" / name, text.replace("OFFSET", str(student)))
    scratch = bench.folder / "scratch"
    loop: Command = ["sh", PROGRAMS / f"by_{framework}.sh", problem / suite[0], students, scratch]
    by_hand, judged = zip(*[(bench.seconds(loop), grade(bench, problem, students)[0])
                            for _ in range(rounds)])
    shutil.rmtree(scratch)
    bench.report(f"shell loop, {STUDENTS} students", spread(by_hand, " s"))
    bench.at_least("judge, as fast", ratios(by_hand, judged), 2)


def pytest_class(bench: Bench) -> None:
    """`judge grade --no-explain` on distinct submissions and 20 pytest tests, with no cache"""
    tests = "".join(f"\n\ndef test_{n}():\n    assert add({n}, 7) == {n + 7}\n"
                    for n in range(TESTS))
    source = "def add(first, second):\n    return first + OFFSET + second - OFFSET\n"
    compare(bench, "pytest", ("test_sums.py", "from sums import add\n" + tests),
            ("sums.py", source), rounds=3)


def junit_class(bench: Bench) -> None:
    """`judge grade --no-explain` on distinct submissions and 20 JUnit 5 tests, with no cache"""
    tests = "".join(f"    @Test void test{n}() {{ assertEquals({n + 7}, Sums.add({n}, 7)); }}\n"
                    for n in range(TESTS))
    suite = ("import static org.junit.jupiter.api.Assertions.assertEquals;\n"
             f"import org.junit.jupiter.api.Test;\n\nclass SumsTest {{\n{tests}}}\n")
    source = ("public class Sums {\n    static int add(int first, int second) {\n"
              "        return first + OFFSET + second - OFFSET;\n    }\n}\n")
    compare(bench, "junit", ("SumsTest.java", suite), ("Sums.java", source), rounds=1)
