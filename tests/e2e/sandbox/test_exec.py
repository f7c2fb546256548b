"""judge exec: the sandbox alone."""

import shutil

import pytest

from harness import parse_lines, write_files
from small_problems import files_under


def execute(judge, *arguments, **options):
    """The result, with the report taken off its standard error, and the report."""
    result = judge("exec", *arguments, **options)
    *errors, last = result.stderr.splitlines(keepends=True)
    result.stderr = "".join(errors)
    return result, parse_lines(last)[0]


def test_the_streams_are_the_commands_own(judge):
    script = "import sys; print(input().upper()); sys.stderr.write('no line end')"
    result, report = execute(judge, "--", "python3", "-c", script, input="hello\n")
    assert (result.status, result.stdout, result.stderr) == (0, "HELLO\n", "no line end\n")
    assert report.items() >= {"type": "exec", "verdict": "AC", "exit_code": 0}.items()
    assert report["wall_ms"] > 0 and report["memory_kib"] > 0


def test_much_data_passes_through_pipes(judge):
    text = "".join(f"{number}\n" for number in range(300000))
    assert execute(judge, "cat", input=text)[0].stdout == text
    assert execute(judge, "--", "head", "-n1", input=text)[0].stdout == "0\n"


def test_the_streams_and_the_report_may_be_files(judge, folder):
    content = bytes(range(256)) * 1000
    write_files(folder, {"in": content, "report": "an older report\n" * 100})
    with open(folder / "in") as source, open(folder / "out", "w") as target:
        result = judge("exec", "--report", folder / "report", "cat", stdin=source, stdout=target)
    assert (result.status, result.stderr, (folder / "out").read_bytes()) == (0, "", content)
    assert [line["verdict"] for line in parse_lines((folder / "report").read_text())] == ["AC"]


def test_arguments_after_the_dashes_are_not_the_judges(judge):
    words = ["-j4", "--json", "--", "", "two words", "--help", "é"]
    result, _ = execute(judge, "--", "printf", "[%s]", *words)
    assert result.stdout == "".join(f"[{word}]" for word in words)


def test_a_program_and_its_source_are_brought_in(judge, folder):
    shutil.copy("/usr/bin/echo", folder / "mine")
    write_files(folder, {"script.py": "print('from a script')\n",
                         "script.sh": "#!/bin/sh\necho from a shell\n"})
    for command, output in [(["./mine", "hello"], "hello\n"), (["./script.sh"], "from a shell\n"),
                            (["python3", "script.py"], "from a script\n")]:
        assert execute(judge, "--", *command, cwd=folder)[0].stdout == output


def test_only_named_files_are_there_and_changes_are_discarded(judge, folder):
    write_files(folder, {"one.txt": "1\n", "more/deep/two.txt": "2\n", "unnamed.txt": "3\n"})
    before = files_under(folder)
    result, _ = execute(judge, "--file", "one.txt", "--file", "more", "--processes", 4, "--",
                        "sh", "-c", "ls; cat one.txt deep/two.txt; echo >one.txt >new", cwd=folder)
    assert (result.status, result.stdout.split()) == (0, ["deep", "one.txt", "1", "2"])
    assert files_under(folder) == before


def test_only_named_variables_are_there(judge):
    result, _ = execute(judge, "--env", "GIVEN=a=b", "--env", "TZ=EST5", "env", env={"OWN": "1"})
    variables = dict(line.split("=", 1) for line in result.stdout.splitlines())
    assert (variables["GIVEN"], variables["TZ"], variables.get("OWN")) == ("a=b", "EST5", None)


@pytest.mark.parametrize("flags, command, expected", [
    ([], ["sh", "-c", "exit 5"], {"verdict": "RTE", "exit_code": 5, "signal": None}),
    ([], ["python3", "-c", "import os; os.abort()"],
     {"verdict": "RTE", "exit_code": None, "signal_name": "SIGABRT"}),
    (["--time-limit", 0.1], ["sh", "-c", "while :; do :; done"], {"verdict": "TLE"}),
    (["--time-limit", 0.05], ["sleep", "100"], {"verdict": "TLE"}),
    (["--memory-limit", 32], ["python3", "-c", "b'x' * 10**8"], {"verdict": "MLE"}),
    ([], ["sh", "-c", "true | true"], {"verdict": "SV"}),
    (["--processes", 2], ["sh", "-c", "sleep 9 | sleep 9 | sleep 9"], {"verdict": "SV"}),
])
def test_a_failure_is_reported_with_status_1(judge, flags, command, expected):
    result, report = execute(judge, *flags, "--", *command)
    assert result.status == 1 and report.items() >= expected.items()


def test_output_is_cut_at_its_limit(judge):
    result, report = execute(judge, "--output-limit", 1, "yes")
    assert (result.status, report["verdict"], len(result.stdout)) == (1, "OLE", 1024 * 1024)


def test_processes_allows_a_pipeline_and_the_limits_are_reported(judge):
    result, report = execute(judge, "--processes", 3, "--time-limit", 2.5, "--memory-limit", 64,
                             "--", "sh", "-c", "echo abc | tr a-c x-z")
    assert (result.status, result.stdout) == (0, "xyz\n")
    assert report["limits"] == {"cpu_ms": 2500, "wall_ms": 6000, "memory_kib": 65536,
                                "output_kib": 8192, "processes": 3}


@pytest.mark.parametrize("arguments, words", [
    ([], "usage: judge exec"),
    (["--"], "usage: judge exec"),
    (["notes"], "notes: no such command"),
    (["./absent"], "./absent: No such file"),
    (["./notes"], "./notes: the program could not be started"),
    (["./"], "not a regular file"),
    (["--file", "absent", "true"], "absent: No such file"),
    (["--report", "absent/report", "true"], "absent/report: No such file"),
    (["--env", "NAME", "true"], "--env must be NAME=VALUE"),
    (["--processes", "1.5", "true"], "--processes must be a whole number"),
    (["--output-limit", "0", "true"], "--output-limit must be"),
])
def test_bad_usage(judge, folder, arguments, words):
    result = judge("exec", *arguments, cwd=write_files(folder, {"notes": "not a program\n"}))
    assert (result.status, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_report_that_cannot_be_written_is_an_error(judge):
    result = judge("exec", "--report", "/dev/full", "true")
    assert result.status == 3 and "cannot write the report: No space left" in result.stderr


def test_output_that_cannot_be_written_is_a_judge_error(judge):
    with open("/dev/full", "w") as full:
        result, report = execute(judge, "echo", "hi", stdout=full)
    assert (result.status, report["verdict"]) == (3, "JE")
