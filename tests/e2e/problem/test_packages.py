"""Packages as they really come: time limits in each place, odd layouts, and archives."""

import stat
import zipfile

import pytest

from harness import write_files
from packages import NEAR, RIGHT, WRONG, cases, current, legacy

BURN = "import time\nwhile time.process_time() < {}: pass\n".format


def run_on(judge, folder, package, source=RIGHT):
    path = write_files(folder / "package", package) if isinstance(package, dict) else package
    return judge("run", "--json", path, write_files(folder, {"a.py": source}) / "a.py")


@pytest.mark.parametrize("files, milliseconds", [
    ({".timelimit": "\ufeff\r\n2.5\r\n"}, 2500),
    ({"domjudge-problem.ini": "; note\r\nname = 'A=B'\r\nTimeLimit = '3' ; s\r\n"}, 3000),
    ({"domjudge-problem.ini": "name=A\rtimelimit=3\r"}, 3000),
    ({"domjudge-problem.ini": "timelimit: 3 # seconds\n"}, 3000),
    ({".timelimit": "2", "domjudge-problem.ini": "timelimit=4"}, 4000),
    ({".timelimit": "2", "problem.yaml": "limits: {time_limit: 5}"}, 5000),
    ({"problem.yaml": "limits: {time_limit: 5}", "judge.yaml": "time_limit: 6"}, 6000),
])
def test_a_stored_time_limit_is_found_wherever_it_is(judge, folder, files, milliseconds):
    [line] = run_on(judge, folder, {**cases("secret", 1), **files}).lines
    assert (line["verdict"], line["limits"]["cpu_ms"]) == ("AC", milliseconds)


@pytest.mark.parametrize("metadata, milliseconds", [
    ("", 3000),
    ("limits: {time_multiplier: 1.5}", 1000),
    ("problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}", 1000),
    ("problem_format_version: 2025-09\nlimits: {time_resolution: 0.7}", 1400),
])
def test_a_missing_time_limit_is_derived_from_the_solutions(judge, folder, metadata, milliseconds):
    package = {"problem.yaml": metadata, **cases("secret", 1), "judge.yaml": "",
               "submissions/accepted/quick.py": RIGHT,
               "submissions/accepted/slow.py": BURN(0.41) + RIGHT}
    result = run_on(judge, folder, package)
    assert result.lines[0]["limits"]["cpu_ms"] == milliseconds
    assert "derived" in result.stderr


def test_a_wrong_solution_bounds_the_limit_on_the_tests_after_its_failure(judge, folder):
    slow_at_the_end = 'if input() == "1": exit()\n' + BURN(0.6)
    package = {"problem.yaml": "problem_format_version: 2025-09", **cases("secret", 1, 2),
               "judge.yaml": "", "submissions/accepted/quick.py": RIGHT,
               "submissions/wrong_answer/slow.py": slow_at_the_end}
    assert run_on(judge, folder, package).lines[0]["limits"]["cpu_ms"] == 2000


def test_with_nothing_to_derive_from_there_is_a_default_and_a_warning(judge, folder):
    result = run_on(judge, folder, {"problem.yaml": "", **cases("secret", 1)})
    assert result.lines[0]["limits"]["cpu_ms"] == 10000
    assert "no solution to derive" in result.stderr


def test_a_draft_header_over_legacy_folder_names(judge, folder):
    package = {**legacy("problem_format_version: 2023-07-draft\n"),
               "output_validators/v/v.py": NEAR}
    result = run_on(judge, folder, package, WRONG)
    assert result.lines[0]["judge_message"] == "wanted 2"
    assert "output_validator/" in result.stderr


def test_constants_are_filled_into_programs_and_settings(judge, folder):
    package = {**current("constants: {slack: {value: 1, tex: one}, accept: 42}\n"),
               "data/sample/test_group.yaml": "output_validator_args: [{{slack.value}}]\n",
               "output_validator/v.py": NEAR.replace("42", "{{accept}}")}
    assert run_on(judge, folder, package, WRONG).lines[0]["verdict"] == "AC"


@pytest.mark.parametrize("files, words", [
    ({"problem.yaml": "name: x\nlimits:\n  memory: lots\n"}, ["problem.yaml:3", "memory", "lots"]),
    ({"problem.yaml": "name: x\nvalidation: costum\n"}, ["problem.yaml:2", "validation"]),
    ({"problem.yaml": "validation: custom\n"}, ["problem.yaml", "output_validators/"]),
    ({".timelimit": "1,5\n"}, [".timelimit:1", "1,5"]),
    ({"data/testdata.yaml": "\ngrading: custom\n"}, ["testdata.yaml:2", "no grader"]),
    ({"submissions/accepted/a.py": RIGHT,
      "submissions/submissions.yaml": "accepted:\n  permitted: [OK]\n"},
     ["submissions.yaml:2", "OK"]),
])
def test_a_broken_package_names_the_file_the_line_and_the_key(judge, folder, files, words):
    result = run_on(judge, folder, {**legacy(), **files})
    assert result.status == 2
    assert [word for word in words if word not in result.stderr] == []


def make_zip(path, files, links=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        for name, target in (links or {}).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(entry, target)
    return path


@pytest.mark.parametrize("wrapper", ["", "double/"])
def test_a_zip_judges_like_its_folder(each_user, folder, wrapper):
    files = {wrapper + name: text for name, text in legacy().items()}
    links = {f"{wrapper}data/secret/2.{kind}": f"../sample/1.{kind}" for kind in ["in", "ans"]}
    archive = make_zip(folder / "double.zip", {**files, "__MACOSX/._x": "junk"}, links)
    [line] = run_on(each_user, folder, archive).lines
    assert (line["problem"], line["verdict"], line["limits"]["cpu_ms"]) == ("double", "AC", 2000)
    assert [test.get("same_as") for test in line["tests"]] == [None, "sample/1"]


PLAN = "data: {secret: {data: {x: {copy: ../../../../../../../../../../..OUTSIDE}}}}"


@pytest.mark.parametrize("files, links", [
    ({"../evil.txt": "x"}, {}),
    ({}, {"data/secret/2.in": "OUTSIDE.in"}),
    ({}, {"data/secret/2.in": "../../../outside.in"}),
    ({"judge.yaml": "solver: OUTSIDE.in"}, {}),
    ({"judge.yaml": "testdata: ../.."}, {}),
    ({"generators/generators.yaml": PLAN}, {}),
])
def test_nothing_in_an_archive_may_lead_out_of_it(judge, folder, files, links):
    write_files(folder, {"outside.in": "7\n"})

    def aimed(paths):
        return {name: text.replace("OUTSIDE", f"{folder}/outside") for name, text in paths.items()}

    archive = make_zip(folder / "p.zip", {**legacy(), **aimed(files)}, aimed(links))
    result = run_on(judge, folder, archive)
    assert (result.status, result.stdout) == (2, "")
    assert "out of the archive" in result.stderr and "p.zip" in result.stderr
    assert list(judge.home.rglob("evil.txt")) == []


def test_an_archive_that_expands_hugely_is_refused_before_it_is_unpacked(judge, folder):
    make_zip(folder / "p.zip", legacy())
    with zipfile.ZipFile(folder / "p.zip", "a", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("data/secret/huge.in", "w") as file:
            for _ in range(520):
                file.write(bytes(1 << 20))
    result = run_on(judge, folder, folder / "p.zip")
    assert result.status == 2
    assert "unpacks to more than the limit" in result.stderr
    assert list(judge.home.rglob("huge.in")) == []
