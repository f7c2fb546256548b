"""What cannot be used gives exit status 2, and a message with the place and the cause."""

import os

import pytest

from harness import write_files
from small_problems import PROBLEM_YAML, RIGHT, one_test, package

TEST = {"data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n"}
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 30))


def assert_refused(result, words):
    assert (result.status, result.stdout) == (2, "")
    assert result.stderr.startswith("judge: error: ") and words in result.stderr


@pytest.mark.parametrize("arguments, words", [
    (["rnu"], 'did you mean "run"?'),
    (["run", "jump-game"], "usage: judge run"),
    (["gen"], "usage: judge gen"),
    (["run", "jump-gaem", RIGHT], 'did you mean "jump-game"?'),
    (["run", "nowhere/at/all", RIGHT], "nowhere/at/all: no such folder"),
    (["run", RIGHT, "jump-game"], "the problem comes before the submissions"),
])
def test_commands(judge, arguments, words):
    assert_refused(judge(*arguments), words)


@pytest.mark.parametrize("flags, words", [
    (["--bogus"], "--bogus; see `judge run --help`"),
    (["--time-limit"], "--time-limit"),
    (["--time-limit", "2s"], '--time-limit must be a number of seconds from 0.001 to 3600'),
    (["--time-limit", "1,5"], 'not "1,5"'),
    (["--time-limit", "nan"], 'not "nan"'),
    (["--time-limit=-1"], 'not "-1"'),
    (["--memory-limit", "256M"], "--memory-limit must be a number of MiB"),
    (["--memory-limit", "268435456"], "--memory-limit must be a number of MiB"),
    (["-j0"], "--jobs must be"),
    (["--language", "cobol"], "cobol"),
    (["--isolation", "none"], "--isolation must be"),
    (["--mode", "fast"], "--mode must be"),
    (["--samples"], "has no samples"),
])
def test_flags(judge, sum_problem, flags, words):
    assert_refused(judge("run", sum_problem, RIGHT, *flags), words)


@pytest.mark.parametrize("files, words", [
    ({"notes.txt": ""}, "there are no tests"),
    ({"1.in": ""}, "the test 1 has no answer"),
    ({"1.in": "", "1.IN": "", "1.ans": ""}, "differ only in letter case"),
    ({"problem.yaml": PROBLEM_YAML}, "there are no tests"),
])
def test_folders(judge, folder, files, words):
    assert_refused(judge("run", write_files(folder, files), RIGHT), words)


@pytest.mark.parametrize("make, words", [
    (os.mkfifo, "2.in: not a regular file"),
    (lambda path: path.symlink_to("absent"), "2.in: is a link to absent, which is missing"),
])
def test_a_test_that_is_not_a_file(judge, sum_problem, make, words):
    (sum_problem / "2.in").unlink()
    make(sum_problem / "2.in")
    assert_refused(judge("run", sum_problem, RIGHT), words)


@pytest.mark.parametrize("text, words", [
    ("name: a\nlimits:\n  memory: lots\n", ':3: memory must be a number of MiB, not "lots"'),
    ("limits:\n  time_limit: 0\n", ":2: time_limit must be a number of seconds from"),
    ("limits: 2\n", ":1: limits must be a map"),
    ("name: a\n\nname: b\n", ':3: the key "name" is given twice'),
    ("name: a\nsource: b: c\n", ":2: not valid YAML"),
    ("limits:\n\tmemory: 1\n", "indent with spaces, not tabs"),
    ("name:\u00a0a\nsource: b\n", "the file has no-break spaces"),
    ("- name\n", ":1: the file must be lines of"),
    ("name: a\n---\nname: b\n", ":3: a second YAML document"),
    (b"name: caf\xe9 noir\n", "save the file as UTF-8"),
    ("problem_format_version: 2031\n", ":1: problem_format_version must be one of"),
    ("type: guessing\n", ":1: type must be"),
    pytest.param("name: " + "[" * 100000, ":1: nested more than 64 levels", id="deep"),
    pytest.param(ALIAS_BOMB, ":7: expands to more than", id="alias bomb"),
])
def test_problem_yaml(judge, folder, text, words):
    result = judge("run", package(folder, {**TEST, "problem.yaml": text}), RIGHT)
    assert_refused(result, words)
    assert "package/problem.yaml:" in result.stderr


def test_an_unknown_key_of_a_package_is_only_a_warning(judge, folder):
    result = judge("run", package(folder, TEST, "licence: cc0\n"), RIGHT)
    assert result.status == 0
    assert 'problem.yaml:3: unknown key "licence"; did you mean "license"?' in result.stderr


@pytest.mark.parametrize("text, words", [
    ("\ntimelimit: 2", 'judge.yaml:2: unknown key "timelimit"; did you mean "time_limit"?'),
    ("colour: red", 'judge.yaml:1: unknown key "colour"; the keys here are'),
    ("time_limit:2", "judge.yaml:1: the file must be lines of"),
    ("time_limit: 2 s", "judge.yaml:1: time_limit must be a number of seconds"),
    ("processes: 2.5", "judge.yaml:1: processes must be a whole number"),
    ("exact_bytes: maybe", "judge.yaml:1: exact_bytes must be true or false"),
    ("solver: absent.c", "judge.yaml:1: the solver"),
    ("compare: {float_tolerence: 1}", 'did you mean "float_tolerance"?'),
    ("compare: [float_tolerance]", "judge.yaml:1: "),
    ("flags: [-O2]", "judge.yaml:1: flags must be a map"),
    ("flags: {cobol: [-O2]}", "judge.yaml:1: "),
    ("languages: [cobol]", "cobol"),
])
def test_judge_yaml(judge, folder, text, words):
    assert_refused(judge("run", one_test(folder, text), RIGHT), words)


@pytest.mark.parametrize("text, words", [
    ("max_score: many", "test_group.yaml:1: max_score must be"),
    ("score_aggregation: pass-fail", "test_group.yaml:1: the group secret/a needs a max_score"),
    ("max_score: 100\nscore_aggregation: mean", "test_group.yaml:2: score_aggregation must be"),
    ("max_score: 100\nrequire_pass: secret/b", 'test_group.yaml:2: require_pass names "secret/b"'),
])
def test_test_group_yaml(judge, folder, text, words):
    files = {"data/secret/a/1.in": "", "data/secret/a/1.ans": "",
             "data/secret/a/test_group.yaml": text}
    assert_refused(judge("run", package(folder, files, "type: scoring\n"), RIGHT), words)


@pytest.mark.parametrize("cases, words", [
    ("a: absent.py 1", ":4: there is no generator"),
    ("a: gen.py 'open", ":4: generate must be a generator and its arguments, with quotes in pairs"),
    ("a: [gen.py, 1]", ":4: generate must be"),
    ("a: {genrate: gen.py, count: 2}", ':4: unknown key "genrate"; did you mean "generate"?'),
    ("a: {generate: }", ":4: a test needs one of generate, copy, draw and in"),
    ("a: {generate: gen.py, count: 0}", ":4: count must be"),
    ("a: gen.py {count}", ":4: the command uses {count}, but the test has no count"),
    ("a: {ans: '1'}", ":4: a test needs one of generate, copy, draw and in"),
    ("a: {copy: absent}", "generators/absent.in: No such file"),
    ("a: {include: [absent]}", ':4: "absent" is not the key of exactly one earlier test'),
    ("../a: gen.py", ':4: "../a" cannot be a name'),
    ("a:", ":4: the test secret/a has no command"),
    ("- a:\n        generate: gen.py", ':4: an entry of a list is one name; indent "generate"'),
    ("a-1: gen.py\n      a: {generate: gen.py, count: 1}", "there are two tests named secret/a-1"),
    ("a: gen.py", ":4: the test secret/a has no answer"),
])
def test_generators_yaml(judge, folder, cases, words):
    problem = package(folder, {
        "generators/generators.yaml": f"data:\n  secret:\n    data:\n      {cases}\n",
        "generators/gen.py": "print(1)\n"})
    result = judge("gen", problem)
    assert_refused(result, words)
    assert "generators/generators.yaml:" in result.stderr and not (problem / "data").exists()


def test_an_unreadable_submission_gets_an_error_line_and_the_batch_goes_on(each_user, sum_problem,
                                                                           folder):
    write_files(folder, {"closed.c": "", "essay.docx": "words"})
    (folder / "closed.c").chmod(0)
    (folder / "empty").mkdir()
    os.mkfifo(folder / "pipe.c")
    bad = [folder / name for name in ["absent.c", "empty", "pipe.c", "essay.docx"]]
    bad += [folder / "closed.c"] if each_user.uid != 0 else []
    result = each_user("run", "--json", sum_problem, *bad, RIGHT)
    *errors, verdict = result.lines
    assert (result.status, verdict["verdict"]) == (2, "AC")
    assert [(line["type"], line["submission"]) for line in errors] == [
        ("error", str(path)) for path in bad]
    for line in errors:
        assert line["submission"] in line["message"] and line["message"] in result.stderr
