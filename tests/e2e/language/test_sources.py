"""Sources as people save and name them."""

from pathlib import Path

import pytest

from harness import PROGRAMS, write_files

RIGHT = {path.suffix: path.read_bytes() for path in PROGRAMS.glob("languages/*/ac.*")}
JAVA = RIGHT[".java"].decode()
DEBUG_MAIN = "class %s { public static void main(String[] args) {} }\n"


def as_windows_saves(suffix):
    comment = b"# " if suffix == ".py" else b"// "
    text = comment + "Größe, é\n".encode("latin-1") + RIGHT[suffix]
    return b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")


ACCEPTED = {
    **{f"windows{suffix}": as_windows_saves(suffix) for suffix in sorted(RIGHT)},
    **{name: RIGHT[Path(name).suffix.lower()] for name in [
        "my file.c", "-o.c", "a;b.c", "@args.c", "{work}.c", "SOL.CPP", "SOL.C", "lösung.py",
        "-v.js", "sum_test.go", "1st try.rs"]},
    "random.py": b"import random\nrandom.seed(1)\n" + RIGHT[".py"],
    "declared.py": "# coding: latin-1\nprint(ord('é') - 230)\n".encode("latin-1"),
    "accents.py": "print(len('äöü'))\n",
    "shebang.py": b"#!/usr/bin/env pypy3\n" + RIGHT[".py"],
    "capital.C": RIGHT[".cpp"],
    "Main.java": JAVA.replace("class Main", "class Foo") + DEBUG_MAIN % "Debug",
    "packaged.java": "package org.example.week1;\n" + JAVA,
    "second.java": JAVA.replace("public cl", "/* public class No */ public class First {}\ncl"),
    "library.rs": b'#![crate_type = "lib"]\n' + RIGHT[".rs"],
    "Named.java": JAVA.replace("public class Main", "class Named") + DEBUG_MAIN % "Debug",
}

COMPILE_ERRORS = {
    "unmarked.java": (JAVA.encode("utf-16-le"), "UTF-16"),
    "NoMain.java": ("public class NoMain { static void main() {} }", "no class has a main method"),
    "empty.c": ("", "empty.c is empty"),
    "blank.py": (b"\xef\xbb\xbf \r\n", "blank.py is empty"),
    "essay.cpp": ("%PDF-1.7\n1 0 obj\n", "not source code"),
    "binary.c": (Path("/usr/bin/true").read_bytes(), "not source code"),
    "library.go": ("package library\n", "main package"),
}

REFUSED = {
    "two.java": (DEBUG_MAIN % "A" + DEBUG_MAIN % "B", "both A and B have a main method"),
    "essay.pdf": ("%PDF-1.7\n", "unknown language"),
    "a.out": (Path("/usr/bin/true").read_bytes(), "unknown language"),
    "sum.xyz": (RIGHT[".c"], "use --language"),
    "huge.c": (RIGHT[".c"] + b" " * (4 << 20), "larger than the limit of 4 MiB"),
}


@pytest.fixture(scope="module")
def home(temp_root):
    return write_files(temp_root / "sources", {
        "sum/1.in": "1 2\n", "sum/1.ans": "3\n", **ACCEPTED,
        **{name: content for name, (content, _) in {**COMPILE_ERRORS, **REFUSED}.items()}})


@pytest.fixture(scope="module")
def lines(judge, home):
    names = [*REFUSED, *COMPILE_ERRORS, *ACCEPTED]
    found = judge.verdicts("sum", "--time-limit", 20, "--", *names, cwd=home)
    assert [line["submission"] for line in found] == names
    return dict(zip(names, found))


@pytest.mark.parametrize("name", ACCEPTED)
def test_is_judged_like_the_clean_file(lines, name):
    assert lines[name].get("verdict") == "AC", lines[name]


@pytest.mark.parametrize("name", COMPILE_ERRORS)
def test_is_a_compile_error_that_says_why(lines, name):
    assert lines[name].get("verdict") == "CE", lines[name]
    assert COMPILE_ERRORS[name][1] in lines[name]["message"] + lines[name]["compile"]["log"]


@pytest.mark.parametrize("name", REFUSED)
def test_is_refused_with_the_cause(lines, name):
    assert lines[name]["type"] == "error"
    assert REFUSED[name][1] in lines[name]["message"]


def test_content_decides_between_languages_that_share_an_extension(lines):
    names = ["SOL.C", "capital.C", "accents.py", "shebang.py"]
    assert [lines[name]["language"] for name in names] == ["c", "cpp", "python3", "pypy3"]


def test_the_language_flag_takes_any_extension(judge, home):
    assert judge.verdict("sum", "sum.xyz", "--language", "C", cwd=home)["verdict"] == "AC"


@pytest.mark.parametrize("supplied, name, verdict", [
    ("helpers.py", "mine.py", "AC"), ("solution.py", "mine.py", "AC"),
    ("helpers.py", "lab_test.py", "AC"), ("driver.py", "mine.py", "WA")])
def test_a_lone_script_runs_beside_a_supplied_module_but_not_in_place_of_a_driver(
        judge, folder, supplied, name, verdict):
    write_files(folder, {"p/1.in": "", "p/1.ans": "3\n", f"p/include/{supplied}": "print(4)\n",
                         name: "print(3)\n"})
    assert judge.verdict(folder / "p", folder / name)["verdict"] == verdict
