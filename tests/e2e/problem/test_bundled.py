"""The bundled problems that have generators of their own, from a fresh checkout."""

import os
import subprocess
from dataclasses import replace

import pytest
import yaml

from harness import ORDINARY_UID, REPOSITORY
from small_problems import files_under, thinned

TESTS = {"dungeon-game": 76, "super-egg-drop": 118, "jump-game": 68}
BY_FOLDER = {"accepted": {"AC"}, "wrong_answer": {"WA"}, "time_limit_exceeded": {"TLE"},
             "run_time_error": {"RTE"}, "brute_force": {"TLE", "MLE", "RTE"}}
SLOW_TO_START = {".java", ".js", ".py", ".ts"}


def starts_slowly_and_passes(path):
    return path.parent.name == "accepted" and path.suffix in SLOW_TO_START


def solver(name):
    return f"solvers/{name.replace('-', '_')}.c"


@pytest.fixture
def stranger(judge, fresh_checkout):
    """An ordinary user who cannot write to the checkout."""
    subprocess.run(["chmod", "-R", "a-w", fresh_checkout], check=True)
    uid = os.geteuid() or ORDINARY_UID
    yield replace(judge, checkout=fresh_checkout, uid=uid, sanitized=False)
    subprocess.run(["chmod", "-R", "u+w", fresh_checkout], check=True)


def folder_of(user, path):
    path.mkdir()
    os.chown(path, user.uid, -1)
    return path


def assert_solver_passes(judge, name, **options):
    result = judge("run", name, solver(name), "--json", **options)
    assert (result.status, result.stderr) == (0, "")
    [verdict] = result.lines
    assert (verdict["problem"], verdict["verdict"], verdict["score"]) == (name, "AC", 100)
    assert len(verdict["tests"]) == TESTS[name]
    for test in verdict["tests"]:
        assert test["verdict"] == "AC" and test["wall_ms"] > 0 and test["memory_kib"] > 0


@pytest.mark.parametrize("name", TESTS)
def test_the_solver_passes_and_the_tests_match_their_checksums(judge, fresh_checkout, name):
    judge = replace(judge, checkout=fresh_checkout, sanitized=False)
    data = fresh_checkout / "testdata" / name
    committed = files_under(data)
    assert_solver_passes(judge, name)
    subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=data, check=True)
    [line] = judge("gen", name, "--json").lines
    assert (line["tests"], line["generated"]) == (TESTS[name], 0)
    assert committed == {path: (data / path).read_bytes() for path in committed}


def test_check_passes(judge):
    result = replace(judge, sanitized=False)("gen", "--check", *TESTS)
    assert (result.status, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [f"{name}: all {count} tests match SHA256SUMS"
                                          for name, count in TESTS.items()]


def test_a_read_only_checkout_has_its_tests_in_the_cache(stranger, folder):
    stranger.home = folder_of(stranger, folder / "home")
    for name in TESTS:
        assert_solver_passes(stranger, name)
        [line] = stranger("gen", name, "--json").lines
        assert line["generated"] == 0
        assert line["folder"].startswith(f"{stranger.home}/.cache/judge/")
    assert not list(stranger.checkout.glob("testdata/*/secret"))


@pytest.mark.parametrize("home", ["/", "/nonexistent"])
def test_a_home_that_cannot_be_written_is_no_obstacle(stranger, folder, home):
    spare = folder_of(stranger, folder / "spare")
    assert_solver_passes(stranger, "super-egg-drop", env={"HOME": home, "TMPDIR": str(spare)})
    assert list(spare.glob(f"judge-cache-{stranger.uid}/*/secret"))


def test_a_bundled_problem_is_found_from_any_folder(judge, folder):
    source = judge.checkout / solver("super-egg-drop")
    (folder / "super-egg-drop").mkdir()
    assert judge.verdict("super-egg-drop", source, "--samples", cwd=folder)["verdict"] == "AC"


@pytest.mark.parametrize("name", TESTS)
@pytest.mark.parametrize("too_slow", [False, True])
def test_each_example_gets_its_verdict_and_score(judge, name, too_slow):
    examples = REPOSITORY / "problems" / name / "submissions"
    declared = yaml.safe_load((examples / "submissions.yaml").read_text())
    paths = sorted(path.relative_to(examples) for path in examples.glob("*/*")
                   if ("TLE" in BY_FOLDER[path.parent.name]) == too_slow
                   and not starts_slowly_and_passes(path))
    verdicts = replace(judge, sanitized=False).verdicts(
        name, *(f"problems/{name}/submissions/{path}" for path in paths),
        *(["--time-limit", 0.5] if too_slow else []), timeout=600)
    assert len(verdicts) == len(paths)
    for path, verdict in zip(paths, verdicts):
        score = 100 if path.parent.name == "accepted" else declared[str(path)]["score"]
        assert verdict["verdict"] in BY_FOLDER[path.parent.name], (path, verdict["message"])
        assert verdict["score"] == score, (path, verdict["message"])


@pytest.mark.parametrize("name", TESTS)
def test_the_accepted_examples_in_other_runtimes_pass(judge, folder, name):
    paths = [path for path in (judge.checkout / "problems" / name).glob("submissions/*/*")
             if starts_slowly_and_passes(path)]
    judge = replace(judge, sanitized=False)
    verdicts = judge.verdicts(thinned(judge, name, folder), *paths)
    assert [verdict["verdict"] for verdict in verdicts] == ["AC"] * len(paths)
