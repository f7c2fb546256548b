"""Verifying several problems at once, and what is remembered from one run to the next."""

import contextlib
import json
import secrets
import shutil
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import write_files
from packages import INPUT_VALIDATOR, NEAR, RIGHT, WRONG, cases, complete, current, legacy

# With a judge.yaml, Python is CPython, which starts sooner.
PACKAGE = complete({**legacy(), **cases("secret", 2), "judge.yaml": "",
                    "submissions/wrong_answer/wrong.py": WRONG})
ACCEPTED = "submissions/accepted/right.py"


def remembered(result):
    """The names of the submissions that were not run."""
    return {line["submission"].split("/")[-1] for line in result.lines if line.get("remembered")}


def test_results_come_in_order_and_each_as_soon_as_it_is_ready(judge, folder):
    for name, seconds in {"a": 0.4, "b": 0, "c": 0, "d": 50}.items():
        write_files(folder / name, {**legacy(), ".timelimit": "30", "judge.yaml": "",
                                    ACCEPTED: f"import time\ntime.sleep({seconds})\n{RIGHT}"})
    write_files(folder, {"b/problem.yaml": "limits: ["})
    with judge.popen("verify", "--json", folder, text=True) as process:
        lines = [json.loads(process.stdout.readline()) for _ in range(5)]
        process.terminate()
        assert process.stdout.read() == ""
    assert [line["problem"] for line in lines] == ["a", "a", "b", "c", "c"]


def test_problems_that_generate_into_one_folder_each_get_their_own_tests(judge, folder):
    """The first's wrong solution waits for the time limit, and is right on the second's tests."""
    for factor in [2, 3]:
        write_files(folder / f"times{factor}", {
            "problem.yaml": "", "judge.yaml": "testdata: ../tests\nsolver: solver.py\n",
            "generators/generators.yaml": "data: {secret: {data: {one: {in: '1'}}}}\n",
            "solver.py": f"print({factor})\n",
            ACCEPTED: f"import time\ntime.sleep({3 - factor})\nprint({factor})\n",
            "submissions/wrong_answer/next.py": f"print({factor + 1})\n"})
    result = judge("verify", "--json", folder)
    assert [line["verdict"] for line in result.lines if "verdict" in line] == ["AC", "WA"] * 2


def test_one_archive_can_be_verified_twice_at_once(judge, folder):
    archive = shutil.make_archive(folder / "double", "zip", write_files(folder / "p", PACKAGE))
    result = judge("verify", archive, archive)
    assert "2 of 2 packages pass; 4 of 4 submissions" in result.stdout


def test_what_is_remembered_says_so_everywhere(judge, folder):
    package = write_files(folder / "p", {**PACKAGE, "submissions/accepted/bad.py": WRONG})
    (package / ".timelimit").unlink()
    first = judge("verify", "--json", package)
    second = judge("verify", "--json", package)
    assert (remembered(first), remembered(second)) == (set(), {"right.py", "wrong.py"})
    assert [each.lines[-1]["time_limit"]["remembered"] for each in [first, second]] == [False, True]
    assert second.lines[1] == {**first.lines[1], "remembered": True}

    table = judge("verify", package, "--junit", folder / "report.xml").stdout
    rows = {line.split()[1]: line for line in table.splitlines() if line[:1] in ["✓", "✗"]}
    assert " s remembered " in rows["accepted/right.py"]
    assert "remembered" not in rows["accepted/bad.py"]
    assert "derived from remembered timings" in table and "2 of 3 verdicts" in table
    case = ElementTree.parse(folder / "report.xml").find(".//*[@name='accepted/right.py']")
    assert case.get("time") == "0.000" and "remembered" in case.findtext("system-out")

    assert remembered(judge("verify", "--json", "--fresh", package)) == set()


def test_each_kind_of_edit_is_noticed(judge, folder):
    package = write_files(folder / "p", PACKAGE)
    judge("verify", package)
    for edit, kept in [
        ({"problem_statement/problem.en.tex": "Twice.\n"}, {"right.py", "wrong.py"}),
        ({ACCEPTED: RIGHT + "\n"}, {"wrong.py"}),
        ({"data/secret/2.in": "02\n"}, set()),
        ({"data/secret/2.ans": "4 \n"}, set()),
        ({".timelimit": "3\n"}, set()),
        ({"problem.yaml": "limits: {time_safety_margin: 3}\n"}, set()),
        ({"judge.yaml": "flags: {python3: [-O]}\n"}, set()),
        ({"problem.yaml": "validation: custom\n", "output_validators/near.py": NEAR}, set()),
        ({"output_validators/near.py": NEAR + "\n"}, set()),
    ]:
        result = judge("verify", "--json", write_files(package, edit))
        assert (result.status, remembered(result)) == (0, kept), edit

    table = write_files(folder, {"own.yaml": "python3: {environment: [A=1]}\n"}) / "own.yaml"
    assert not remembered(judge("verify", "--json", package, env={"JUDGE_LANGUAGES": str(table)}))


def is_running(name):
    for path in Path("/proc").glob("[0-9]*/comm"):
        with contextlib.suppress(OSError):
            if path.read_text() == name + "\n":
                return True
    return False


def test_an_edit_while_the_limit_is_derived_counts_only_for_the_next_run(judge, folder):
    name = secrets.token_hex(7)
    waits = f"import ctypes, time\nctypes.CDLL(None).prctl(15, b'{name}')\n" \
            "n = int(input())\ntime.sleep(n == 1)\nprint(2 * n)\n"
    wrong_answer = {"data/secret/2.ans": "5\n"}
    package = write_files(folder / "p", {"problem.yaml": "", "judge.yaml": "", ACCEPTED: waits,
                                         **cases("secret", 1, 2), **wrong_answer})
    with judge.popen("verify", "-j1", package) as process:
        while process.poll() is None and not is_running(name):
            time.sleep(0.01)
        write_files(package, cases("secret", 2))
        process.communicate()
    assert process.returncode == 1
    assert judge("verify", "-j1", package).status == 0
    assert judge("verify", "-j1", write_files(package, wrong_answer)).status == 1


def test_a_new_constant_or_expectation_is_noticed(judge, folder):
    package = write_files(folder / "p", {**current("constants: {k: 2}\n"), "judge.yaml": "",
                                         ACCEPTED: "print({{k}} * int(input()))\n"})
    assert judge("verify", package).status == 0
    write_files(package, current("constants: {k: 3}\n"))
    assert judge("verify", package).status == 1
    write_files(package, {**current("constants: {k: 2}\n"),
                          "submissions/submissions.yaml": "accepted/*: {message: unsaid}\n"})
    result = judge("verify", "--json", package)
    assert (result.status, remembered(result)) == (1, set())


@pytest.mark.parametrize("edit", [
    {"input_validators/v.py": INPUT_VALIDATOR.replace("100", "1")},
    {"data/secret/testdata.yaml": "input_validator_flags: refuse\n"},
    {"data/secret/2.in": "101\n"},
], ids=["validator", "flags", "input"])
def test_an_input_is_validated_again_after_an_edit(judge, folder, edit):
    picky = "import sys\nassert not sys.argv[1:]\n" + INPUT_VALIDATOR
    package = write_files(folder / "p", {**PACKAGE, "input_validators/v.py": picky})
    assert judge("verify", package).status == 0
    assert "2.in: is not valid" in judge("verify", write_files(package, edit)).stdout


def test_a_remembered_timing_still_warns_of_the_margin(judge, folder):
    slow = f"import time\nwhile time.process_time() < 0.7: pass\n{RIGHT}"
    package = write_files(folder / "p", {
        **legacy("limits: {time_safety_margin: 9}\n"), ".timelimit": "0.3", "judge.yaml": "",
        ACCEPTED: RIGHT, "submissions/time_limit_exceeded/slow.py": slow})
    assert "slow.py: takes " in judge("verify", package).stdout
    assert "slow.py: took a remembered " in judge("verify", package).stdout


@pytest.mark.parametrize("place", [".", "python3.99/dist-packages", "lib/python3.99/site-packages"])
def test_nothing_is_remembered_once_a_library_is_removed(judge, folder, place):
    libraries = write_files(folder / "root" / place, {"doubling.py": "FACTOR = 2\n"})
    write_files(folder, {"languages.yaml": json.dumps({"python3": {
        "roots": [str(folder / "root")], "environment": [f"PYTHONPATH={libraries}"]}})})
    env = {"JUDGE_LANGUAGES": str(folder / "languages.yaml")}
    package = write_files(folder / "p", {**PACKAGE, ACCEPTED: "import doubling\n" + RIGHT})
    assert judge("verify", package, env=env).status == 0
    assert "right.py" in remembered(judge("verify", "--json", package, env=env))
    (libraries / "doubling.py").unlink()
    result = judge("verify", "--json", package, env=env)
    assert (result.status, remembered(result)) == (1, set())
