"""A unit-tested problem in a site's library, from its upload to a member's feedback."""

import pytest

from classes import zipped
from harness import write_files
from hosting import upload
from serving import Server, program
from suites import MIXED_PROBLEM, SECRET, SHAPES, SHAPES_MAIN, SHAPES_PROBLEM, WRONG_SHAPES


@pytest.fixture(scope="module")
def server(judge, temp_root):
    club = write_files(temp_root / "suite-club", {"site.yaml": "name: Club\n"})
    with Server(judge, club) as running:
        host = running.host()
        for name, files in {"shapes": SHAPES_PROBLEM, "mixed": MIXED_PROBLEM}.items():
            check = upload(host, name, zipped(files)).json["check"]
            assert check["passed"] and check["warnings"] == [], check
            host.post(f"/ui/host/library/{name}/open")
        yield running


@pytest.fixture(scope="module")
def ada(server):
    return server.sign_up("ada").within("library")


def trial(member, problem, source, **more):
    return member.post("/ui/trials", **program(source, problem=problem, **more))


def test_the_page_has_the_starter_and_the_sample_tests(ada):
    page = ada.get("/ui/problems/shapes")
    assert (page["samples"], page["takes_input"]) == ([], False)
    assert set(page["languages"]) - {"pypy3"} == {"python3"}
    assert page["starters"]["python3"] == {"file": "shapes.py",
                                           "code": SHAPES_PROBLEM["starter/shapes.py"]}
    assert page["attachments"] == ["test_shapes.py"]
    tests = ada.ask("GET", "/ui/problems/shapes/attachments/test_shapes.py").content.decode()
    assert "test_area" in tests and SECRET not in tests
    mixed = ada.get("/ui/problems/mixed")
    assert ([each["name"] for each in mixed["samples"]], mixed["takes_input"]) == (["sample"], True)


def test_a_trial_runs_the_samples_of_both_kinds(ada):
    runs = trial(ada, "mixed", WRONG_SHAPES + SHAPES_MAIN)["runs"]
    assert [(run["name"], run["code"], run["expected"]) for run in runs] == [
        ("sample", "AC", "4\n"), ("A small area", "WA", None), ("test_square", "AC", None)]
    assert "5 != 6" in runs[1]["errors"]
    assert trial(ada, "mixed", SHAPES + SHAPES_MAIN, input="3 5")["runs"][0]["output"] == "15\n"
    assert "only unit tests" in trial(ada, "shapes", SHAPES, input="3 5")["message"]


def test_neither_feedback_nor_an_explanation_quotes_a_secret_test(ada):
    echo = SHAPES.replace("width * height", "6 if width < 9 else int(f'x{width}')")
    number = ada.submit(echo, problem="shapes")
    judged = ada.judged(number)
    explanation = ada.post(f"/ui/submissions/{number}/explain")
    assert judged["verdict"] == "RTE" and explanation["fault"]["line"] == 2
    assert SECRET not in str([judged, explanation])


def test_a_secret_test_among_the_attachments_is_refused(server):
    files = SHAPES_PROBLEM | {
        "judge.yaml": "unit_tests: attachments/test_shapes.py\nsolver: solution\n",
        "attachments/test_shapes.py": SHAPES_PROBLEM["test_shapes.py"]}
    reply = upload(server.host(), "leaky", zipped(files)).json
    assert not reply["is_stored"] and "is a secret test" in str(reply["check"]["errors"])


def test_a_member_runs_the_samples_and_reads_the_assertion(server, visit):
    ben = visit("ben", server)
    ben.sign_up("ben", "Ben")
    ben.page.get(ben.page.current_url.split("#")[0].rstrip("/") + "/contests/library/")
    ben.go("problems/shapes")
    ben.write("python3", WRONG_SHAPES)
    assert ben.texts(".sample") == [] and "Own input" not in ben.texts(".solution")[0]
    ben.press("Run samples")
    ben.sees(".trial details[open]", "5 != 6")
    assert "Expected" not in ben.texts(".trial")[0]
    ben.press("Submit")
    ben.find("[aria-label='Your submissions'] a").click()
    ben.sees(".feedback tr", "Hint: Multiply.", "test_large", "test_square")
    ben.press("Explain")
    ben.sees(".explanation pre", "5 != 6")
