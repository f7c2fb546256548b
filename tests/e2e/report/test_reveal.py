"""What a secret test holds reaches nothing that is meant for students."""

import zipfile

import pytest

from harness import write_files

MARKER = "zq7Marker93"
NUMBER = "73519"
ECHOES = {
    "streams.py": "import sys\ntext = sys.stdin.read()\n"
                  "print(text)\nprint(text, file=sys.stderr)\n",
    "message.py": "text = input()\nassert 'Marker' not in text, text\nprint('plain')\n",
    "kind.py": "word = input().split()[0]\nif word != 'plain':\n"
               "    raise type(word, (Exception,), {})()\nprint(word)\n",
    "forged.py": "import sys\nword, number = input().split()\nif word != 'plain':\n"
                 "    sys.exit(f'Traceback (most recent call last):\\n  File \"forged.py\", '\n"
                 "             f'line {number}, in {word}\\n{word}Error: {word}')\nprint(word)\n",
    "report.c": r"""#include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            char word[99]; int number;
            scanf("%s %d", word, &number);
            if (number == 1) return !puts(word);
            fprintf(stderr, "%s.c:%d:1: runtime error: %s\n", word, number, word);
            fprintf(stderr, "==1==ERROR: AddressSanitizer: %s on address 0x1\n"
                            "    #0 0x1 in %s report.c:%d\n", word, word, number);
            fprintf(stderr, "a.out: report.c:%d: main: Assertion `%s' failed.\n", number, word);
            abort();
        }""",
}
QUOTING_CHECKER = """import sys
got = sys.stdin.read()
for name in ["teammessage.txt", "judgemessage.txt"]:
    open(f"{sys.argv[3]}/{name}", "w").write("you printed " + got)
sys.exit(42 if got == open(sys.argv[2]).read() else 43)
"""


def make_problem(folder, settings, more=()):
    return write_files(folder / "first", {
        "judge.yaml": "solver: solver.py\n" + settings,
        "solver.py": "print(input().split()[0])\n",
        "sample.in": "plain 1\n", "sample.ans": "plain\n",
        "hidden-one.in": f"{MARKER} {NUMBER}\n", "hidden-one.ans": f"{MARKER}\n",
        **dict(more),
    })


def for_students(judge, folder, problem):
    """The text of each student's page, and then what each is sent in the zip for Canvas."""
    download = write_files(folder / "class", {
        f"student{number}_{number}_{100 + number}_{name}": source
        for number, (name, source) in enumerate(ECHOES.items(), 1)})
    result = judge("grade", problem, download, "--out", folder / "out", "--budget", "1", "--json")
    assert [line["status"] for line in result.lines] == ["graded"] * len(ECHOES)
    assert MARKER in (folder / "out/verdicts.jsonl").read_text()
    with zipfile.ZipFile(folder / "out/feedback.zip") as archive:
        sent = [archive.read(name).decode() for name in archive.namelist()]
    pages = [path.read_text() for path in (folder / "out/feedback").iterdir()]
    assert len(pages) == len(sent) == len(ECHOES)
    return pages + sent


@pytest.mark.parametrize("settings, more", [
    ("", {}),
    ("sanitize: true\n", {}),
    ("", {"output_validator/check.py": QUOTING_CHECKER}),
], ids=["plain", "sanitized", "checker"])
def test_feedback_names_a_secret_test_but_never_quotes_it(judge, folder, settings, more):
    pages = for_students(judge, folder, make_problem(folder, settings, more))
    assert not [page for page in pages if MARKER.lower() in page.lower() or NUMBER in page]
    assert all("hidden-one" in page for page in pages)


def test_with_samples_not_even_the_name_is_shown(judge, folder):
    pages = for_students(judge, folder, make_problem(folder, "reveal: samples\n"))
    assert not [page for page in pages if MARKER in page or "hidden-one" in page]
    assert all("secret test" in page for page in pages)


def test_what_was_shown_is_withdrawn_when_the_setting_changes(judge, folder):
    assert all(MARKER in page
               for page in for_students(judge, folder, make_problem(folder, "reveal: all\n")))
    assert not any(MARKER in page
                   for page in for_students(judge, folder, make_problem(folder, "")))


@pytest.mark.parametrize("reveal, is_shown", [("names", False), ("all", True)])
def test_junit_obeys_it_too(judge, folder, reveal, is_shown):
    problem = make_problem(folder, f"reveal: {reveal}\n", {
        f"submissions/accepted/{name}": source for name, source in ECHOES.items()})
    assert judge("verify", problem, "--junit", folder / "report.xml").status == 1
    report = (folder / "report.xml").read_text()
    assert "hidden-one" in report and (MARKER in report) == is_shown
