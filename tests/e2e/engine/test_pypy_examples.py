"""Which Python judges a package's own submissions, and that every report says so."""

from xml.etree import ElementTree

from harness import write_files
from packages import RIGHT, WRONG, complete, legacy

PYPY = "judged under PyPy, as on contest systems"


def under_pypy(statement, then=RIGHT):
    return f"import sys\nif sys.implementation.name == 'pypy':\n    {statement}\n{then}"


NO_MODULE = under_pypy("import no_such_module")
HUNGRY = "bytearray(1 << 30)"
DEEP = "(lambda f: f(f))(lambda f: f(f))"

# By name: the source, the verdict, and the cause for CPython or else None.
EXAMPLES = {
    "accepted/right.py": (RIGHT, "AC", None),
    "accepted/module.py": (NO_MODULE, "AC", "cannot import"),
    "accepted/function.py": (under_pypy("sys.newer()"), "AC", "lacks a function"),
    "accepted/keyword.py": (under_pypy("(lambda: 0)(key=1)"), "AC", "an argument"),
    "accepted/memory.py": (under_pypy(HUNGRY), "AC", "out of memory"),
    "accepted/stack.py": (under_pypy(DEEP), "AC", "out of stack"),
    # CPython's verdict counts also where it is no better, or not the one hoped for.
    "wrong_answer/module.py": (under_pypy("import no_such_module", WRONG), "WA", "cannot import"),
    "run_time_error/right_in_truth.py": (NO_MODULE, "AC", "cannot import"),
    "compile_error/broken.py": ("print((\n", "CE", "cannot compile"),
    # These would pass on a second run.
    "accepted/crashes.py": (under_pypy("[][0]"), "RTE", None),
    "accepted/exits.py": (under_pypy("sys.exit(1)"), "RTE", None),
    "accepted/none.py": (under_pypy("None.left"), "RTE", None),
    "accepted/wrong.py": (under_pypy("print(0)"), "WA", None),
    "run_time_error/memory.py": (under_pypy(HUNGRY), "MLE", None),
    "run_time_error/stack.py": (under_pypy(DEEP), "RTE", None),
}


def package_of(folder, sources):
    return write_files(folder / "p", complete({
        **legacy("limits: {memory: 256}\n"), ".timelimit": "10\n",
        **{f"submissions/{name}": source for name, source in sources.items()}}))


def test_cpython_takes_over_only_for_a_shortcoming_of_pypy(judge, folder):
    package = package_of(folder, {name: source for name, (source, _, _) in EXAMPLES.items()})
    *verdicts, _ = judge("verify", "--json", package).lines
    lines = {line["submission"].split("submissions/")[-1]: line for line in verdicts}
    assert {name: (line["verdict"], line["language"]) for name, line in lines.items()} == {
        name: (verdict, "python3" if cause else "pypy3")
        for name, (_, verdict, cause) in EXAMPLES.items()}
    for name, (_, _, cause) in EXAMPLES.items():
        assert (cause or PYPY) in lines[name]["language_reason"]


def test_every_report_names_the_interpreter_also_from_memory(judge, folder):
    package = package_of(folder, {"accepted/module.py": NO_MODULE})
    reasons = ["judged under CPython, since PyPy cannot import what it uses", PYPY]
    for is_remembered in [False, True]:
        table = judge("verify", package, "--junit", folder / "junit.xml").stdout
        rows = [row for row in table.splitlines() if row.startswith("✓")]
        notes = [note.text for note in ElementTree.parse(folder / "junit.xml").iter("system-out")]
        for texts in [rows, notes]:
            assert [reason in text for reason, text in zip(reasons, texts)] == [True, True]
            assert ("remembered" in texts[0]) == is_remembered
    paths = sorted(package.glob("submissions/accepted/*"))
    assert reasons[0] in judge("run", package, paths[0]).stdout
    batch = judge("run", package, *paths).stdout
    assert all(reason in batch for reason in reasons)


def test_without_pypy_the_report_says_that_cpython_judged(judge, folder):
    write_files(folder, {"languages.yaml": "pypy3: {run: [no-such-tool]}\n"})
    line, _ = judge("verify", "--json", package_of(folder, {}),
                    env={"JUDGE_LANGUAGES": str(folder / "languages.yaml")}).lines
    assert (line["verdict"], line["language"]) == ("AC", "python3")
    assert "PyPy is not installed" in line["language_reason"]


def test_any_other_submission_gets_one_run_in_its_own_language(judge, folder):
    package = package_of(folder, {"accepted/module.py": NO_MODULE})
    write_files(folder, {"mine.py": "#!/usr/bin/pypy3\n" + NO_MODULE})
    for arguments in [[folder / "mine.py"],
                      [package / "submissions/accepted/module.py", "--language", "pypy3"]]:
        line = judge.verdict(package, *arguments)
        assert (line["verdict"], "language_reason" in line) == ("RTE", False)
