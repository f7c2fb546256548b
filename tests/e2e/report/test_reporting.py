"""Odd output is compared rightly, and shown so that it is readable and does no harm."""

import unicodedata

import pytest

from harness import PROGRAMS, write_files

PRINT = PROGRAMS / "field" / "print_hex.c"
PRINT_TO_STDERR = PROGRAMS / "field" / "print_hex_to_stderr.c"
HOSTILE = b"\x1b[2J\x1b]0;title\x07\xff\xc3</script>\xc2\x9b\xe2\x80\xae"

# The output, the answer, the verdict, and words from the judge's message.
CASES = {
    "crlf": (b"1 2\r\n3\r\n", "1 2\n3\n", "AC", ""),
    "trailing-spaces": (b"1 2  \n3 \n\n", "1 2\n3\n", "AC", ""),
    "no-final-newline": (b"1 2\n3", "1 2\n3\n", "AC", ""),
    "within-tolerance": (b"1.5000001\n", "1.5\n", "AC", ""),
    "nan": (b"nan\n", "1.5\n", "WA", '"nan"'),
    "zero-for-inf": (b"0\n", "inf\n", "WA", '"inf"'),
    "hexadecimal": (b"0x10\n", "16\n", "WA", '"0x10"'),
    "nul-then-junk": (b"3\0junk\n", "3\n", "WA", "\\x00"),
    "nul-on-next-line": (b"3\n\0junk", "3\n", "WA", "\\x00"),
    "hostile": (HOSTILE, "3\n", "WA", "\\x1b]0;title\\x07\\xff"),
    **{f"cut-inside-a-character-{shift}": (b"x" * shift + "漢".encode() * 5000, "3\n", "WA", "漢…")
       for shift in range(3)},
    "curly-quote": ("it’s\n".encode(), "it's\n", "WA", "U+2019"),
    "long-dash": ("–5\n".encode(), "-5\n", "WA", "U+2013"),
    "no-break-space": ("1\u00a02\n".encode(), "1 2\n", "WA", "U+00A0"),
}


def is_inert(text):
    return all(character == "\n" or unicodedata.category(character) not in ("Cc", "Cf")
               for character in text)


@pytest.fixture(scope="module")
def problem(temp_root):
    """The output travels as hexadecimal, since the judge cleans the line ends of an input."""
    files = {"judge.yaml": "compare: {float_tolerance: 1e-6}\n"}
    for name, (output, answer, _, _) in CASES.items():
        files.update({f"{name}.in": output.hex(), f"{name}.ans": answer})
    return write_files(temp_root / "reporting", files)


@pytest.fixture(scope="module")
def outcomes(judge, problem):
    line = judge.verdict(problem, "--all", PRINT)
    return {test["name"].split("/")[-1]: test for test in line["tests"]}


@pytest.mark.parametrize("name", CASES)
def test_gets_its_verdict_and_shows_the_difference(outcomes, name):
    _, _, verdict, words = CASES[name]
    assert outcomes[name]["verdict"] == verdict
    assert words in outcomes[name]["judge_message"].replace('"…', "…")
    assert is_inert(outcomes[name]["judge_message"])


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_output_errors_logs_and_names_reach_the_terminal_inert(judge, folder, flags):
    write_files(folder, {"p/1.in": HOSTILE.hex(), "p/1.ans": "3\n",
                         "\x1b[2J.c": b"#error " + HOSTILE + b"\n"})
    result = judge("run", *flags, folder / "p", PRINT, PRINT_TO_STDERR, folder / "\x1b[2J.c")
    assert result.status == 1
    assert is_inert(result.stdout + result.stderr)
    assert result.stdout.count("</script>") >= 3
    if flags:
        assert [line["verdict"] for line in result.lines] == ["WA", "RTE", "CE"]
