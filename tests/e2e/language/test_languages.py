"""Each language earns each verdict, lives within the memory limit, and can be changed."""

import dataclasses
import json

import pytest

from harness import PROGRAMS, write_files

FOLDERS = {"c": "c", "cpp": "cpp", "python3": "python", "pypy3": "python", "java": "java",
           "javascript": "javascript", "typescript": "typescript", "rust": "rust", "go": "go"}
LANGUAGES = list(FOLDERS)
COLLECTED = ["python3", "pypy3", "java", "javascript", "go"]
AMPLE_TIME = ["--time-limit", 20]


def programs(language, pattern):
    return sorted((PROGRAMS / "languages" / FOLDERS[language]).glob(pattern))


def judge_each(judge, problem, patterns, *flags, languages=LANGUAGES, **options):
    """{(language, stem): verdict}. PyPy shares Python's files, so it has to be asked for."""
    found = {}
    for group, choice in [(set(languages) - {"pypy3"}, []),
                          (set(languages) & {"pypy3"}, ["--language", "pypy3"])]:
        files = [(language, path) for language in sorted(group) for pattern in patterns
                 for path in programs(language, pattern)]
        if not files:
            continue
        lines = judge.verdicts(problem, *flags, *choice, *(path for _, path in files), **options)
        assert [line["language"] for line in lines] == [language for language, _ in files]
        found.update({(language, path.stem): line for (language, path), line in zip(files, lines)})
    return found


@pytest.fixture(scope="module")
def problem(temp_root):
    return write_files(temp_root / "languages-sum", {"1.in": "1 2\n", "1.ans": "3\n"})


@pytest.fixture(scope="module")
def earned(judge, problem):
    return {**judge_each(judge, problem, ["ac.*", "wa.*", "mle.*", "rte.*", "ce.*"], *AMPLE_TIME),
            **judge_each(judge, problem, ["tle.*"], "--time-limit", 0.3)}


@pytest.mark.parametrize("verdict", ["AC", "WA", "TLE", "MLE", "RTE", "CE"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_real_program_earns_its_verdict(earned, language, verdict):
    line = earned[language, verdict.lower()]
    assert line["verdict"] == verdict, line


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compilers_message_names_the_authors_file(earned, language):
    log = earned[language, "ce"]["compile"]["log"]
    assert programs(language, "ce.*")[0].name in log
    assert "submission." not in log


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_contest_idioms_compile_and_run(judge, problem, folder, isolation):
    cache = {"XDG_CACHE_HOME": str(folder)} if isolation == "landlock" else {}
    lines = judge_each(judge, problem, ["idioms*"], "--isolation", isolation, *AMPLE_TIME,
                       env=cache)
    assert {language for language, _ in lines} == set(LANGUAGES)
    for line in lines.values():
        assert (line["verdict"], line["isolation"]) == ("AC", isolation), line["message"]
        assert not line["compile"]["cached"]


def test_pypy_passes_a_bundled_problem(judge):
    line = judge.verdict("jump-game", "--language", "pypy3", *AMPLE_TIME,
                         "problems/jump-game/submissions/accepted/stop_when_out_of_reach.py")
    assert (line["verdict"], line["language"]) == ("AC", "pypy3")


def memory_verdicts(judge, folder, limit_mib, tasks, languages):
    """{language: {task: verdict}}. A task is a word and a size, and its answer is the size."""
    files = {}
    for task in tasks:
        files[f"{task}.in"] = task.replace("-", " ") + "\n"
        files[f"{task}.ans"] = task.split("-")[1] + "\n"
    lines = judge_each(judge, write_files(folder / "tasks", files), ["memory.*"], "--all",
                       "--memory-limit", limit_mib, *AMPLE_TIME, languages=languages)
    return {language: {test["name"].split("/")[-1]: test["verdict"] for test in line["tests"]}
            for (language, _), line in lines.items()}


def test_garbage_and_live_data_within_the_limit_are_not_mle(judge, folder):
    tasks = ["churn-1", "churn-170", "array-170"]
    verdicts = memory_verdicts(judge, folder, 256, tasks, COLLECTED)
    assert verdicts == {language: dict.fromkeys(tasks, "AC") for language in COLLECTED}


def test_recursion_a_million_deep_works_and_endless_recursion_is_mle(judge, folder):
    languages = ["c", "cpp", "java", "javascript", "rust", "go"]
    verdicts = memory_verdicts(judge, folder, 256, ["recurse-1000000", "recurse-1000000000"],
                               languages)
    assert verdicts == {language: {"recurse-1000000": "AC", "recurse-1000000000": "MLE"}
                        for language in languages}


def test_pythons_larger_frames_may_use_the_limit_too(judge, folder):
    verdicts = memory_verdicts(judge, folder, 256, ["recurse-100000", "recurse-1000000000"],
                               ["python3", "pypy3"])
    assert list(verdicts.values()) == [{"recurse-100000": "AC", "recurse-1000000000": "MLE"}] * 2


def test_a_large_limit_gives_a_large_heap(judge, folder):
    verdicts = memory_verdicts(judge, folder, 2048, ["array-400"], COLLECTED)
    assert verdicts == {language: {"array-400": "AC"} for language in COLLECTED}


def test_a_small_limit_still_collects_garbage(judge, folder):
    verdicts = memory_verdicts(judge, folder, 64, ["churn-1", "array-100"], COLLECTED)
    assert verdicts.pop("pypy3")["array-100"] == "MLE"
    assert verdicts == {language: {"churn-1": "AC", "array-100": "MLE"} for language in verdicts}


def test_a_limit_too_small_for_the_runtime_is_mle(judge, folder):
    verdicts = memory_verdicts(judge, folder, 24, ["array-1"], COLLECTED)
    assert {language: tasks["array-1"] for language, tasks in verdicts.items()} == {
        "python3": "AC", "go": "AC", "pypy3": "MLE", "java": "MLE", "javascript": "MLE"}


def table(folder, text):
    return {"JUDGE_LANGUAGES": str(write_files(folder, {"own.yaml": text}) / "own.yaml")}


def test_doctor_reports_each_language_and_the_fix_for_a_missing_or_broken_one(judge, folder):
    env = table(folder, """
        ruby: {extensions: [rb], package: ruby-full, run: [no-such-ruby, "{program}/{entry}"]}
        cpp: {compile: [no-such-g++, "{sources}"]}
        mute: {extensions: [mute], run: ["false"], probe: anything}
    """)
    result = judge("doctor", "--json", env=env)
    checks = {check["name"]: check for check in json.loads(result.stdout)["languages"]}
    assert result.status == 1
    expected = {
        **dict.fromkeys(LANGUAGES, "works"), "cpp": "missing", "ruby": "missing", "mute": "broken"}
    assert {name: checks[name]["status"] for name in expected} == expected
    assert set(checks) - set(expected) == {"kotlin", "csharp", "haskell", "pascal", "python2"}
    assert checks["c"]["detail"].startswith("gcc ")
    assert checks["ruby"]["fix"] == "sudo apt-get install ruby-full"
    assert "apt-get" not in checks["cpp"]["fix"]
    assert "exited with status 1" in checks["mute"]["detail"]
    assert 'under "mute:"' in checks["mute"]["fix"]


def test_doctor_in_text_passes_with_a_language_missing(judge, folder):
    result = judge("doctor", env=table(folder, "java: {run: [no-such-java], package: some-jdk}"))
    rows = [row.split() for row in result.stdout.splitlines()]
    assert result.status == 0
    for language in LANGUAGES:
        assert [language, "missing" if language == "java" else "works"] in [row[:2] for row in rows]
    assert "fix: sudo apt-get install some-jdk" in result.stdout


def test_a_missing_language_is_an_error_with_the_fix(judge, problem, folder):
    env = table(folder, "rust: {version: [no-such-rustc]}")
    missing, right = judge.verdicts(problem, *programs("rust", "ac.*"), *programs("c", "ac.*"),
                                    *AMPLE_TIME, env=env)
    assert missing["type"] == "error"
    assert "sudo apt-get install rustc" in missing["message"]
    assert right["verdict"] == "AC"


def test_a_user_adds_and_changes_languages_in_the_home_folder(judge, problem, folder):
    write_files(folder, {
        ".config/judge/languages.yaml": """
            shell: {aliases: [Dash], extensions: [sh], run: [sh, "{program}/{entry}"]}
            c: {compile: [gcc, -DANSWER=3, "{sources}"]}
        """,
        "sum.sh": "read a b; echo $((a + b))\n",
        "macro.c": '#include <stdio.h>\nint main(void) { printf("%d", ANSWER); }\n',
    })
    own = dataclasses.replace(judge, home=folder)
    lines = own.verdicts(problem, folder / "sum.sh", folder / "macro.c")
    lines += own.verdicts(problem, folder / "sum.sh", "--language", "dash")
    assert [(line["language"], line["verdict"]) for line in lines] == [
        ("shell", "AC"), ("c", "AC"), ("shell", "AC")]


def test_the_compiler_finds_what_the_warm_up_left_and_nothing_of_a_submission(judge, problem,
                                                                              folder):
    env = table(folder, """
        notes:
          extensions: [txt]
          compile: [sh, -c, 'cat "$0" >> seen; cp seen out', "{entry}"]
          keep: [out]
          warm_up: "1 "
          warm_files: [seen]
          run: [cat, "{program}/out"]
    """)
    write_files(folder, {"first.txt": "2", "second.txt": "3", "p/1.in": "", "p/1.ans": "1 3"})
    lines = judge.verdicts(folder / "p", "-j1", folder / "first.txt", folder / "second.txt",
                           env=env)
    assert [line["verdict"] for line in lines] == ["WA", "AC"]


def test_a_compiler_that_makes_no_executable_is_a_compile_error(judge, problem, folder):
    env = table(folder, 'c: {compile: [cp, "{entry}", a.out], probe: "#!/bin/sh"}')
    line = judge.verdict(problem, *programs("c", "ac.*"), env=env)
    assert (line["verdict"], "made no program" in line["message"]) == ("CE", True)


def test_a_mistake_in_the_table_names_its_file_and_line(judge, problem, folder):
    result = judge("run", problem, *programs("c", "ac.*"), env=table(folder, "c:\n  complie: cc\n"))
    assert result.status == 2
    assert 'own.yaml:2: unknown key "complie"; did you mean "compile"?' in result.stderr
