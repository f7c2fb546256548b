"""Kotlin, C#, Haskell, Pascal and Python 2, and finding toolchains where people install them."""

import json
import shutil

import pytest

from harness import PROGRAMS, REPOSITORY, write_files
from packages import cases, complete, current

TOOLS = {"kotlin": "kotlinc", "csharp": "mcs", "haskell": "ghc", "pascal": "fpc",
         "python2": "python2"}
CONDA = REPOSITORY / "build/conda"


@pytest.fixture(scope="module")
def path_of_conda(temp_root):
    """It is copied where any user can read it. Python finds its library beside itself."""
    if not CONDA.is_dir():
        return "/usr/bin:/bin"
    copy = temp_root / "conda"
    shutil.copytree(CONDA, copy, symlinks=True,
                    ignore=shutil.ignore_patterns("share", "include", "test", "*-sources.jar"))
    return f"/usr/bin:/bin:{copy}/bin"


def environment_for(language, path):
    if not shutil.which(TOOLS[language], path=path):
        pytest.skip(f"needs {TOOLS[language]}: run .ci/packages install languages")
    return {"PATH": path}


def program(language, stem):
    [path] = (PROGRAMS / "languages" / language).glob(f"{stem}.*")
    return path


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("language", TOOLS)
def test_each_task_gets_its_verdict(judge, folder, path_of_conda, language, isolation):
    secret = write_files(folder / "private", {"secret.txt": "unchanged"}) / "secret.txt"
    secret.chmod(0o666)
    tasks = {
        "power 123": ("01233455688", "AC"), "power 2": ("32", "WA"), "crash 0": ("", "RTE"),
        "spin 1": ("", "TLE"), "flood x": ("", "OLE"),
        "hold 60": ("60", "AC"), "churn 400": ("400", "AC"), "hold 200": ("200", "MLE"),
        "recurse 100000": ("100000", "AC"), "recurse 2000000000": ("", "MLE"),
        f"read {secret}": ("blocked", "AC"), f"write {secret}": ("blocked", "AC"),
        "start /bin/true": ("blocked", "AC"), "socket 0": ("blocked", "AC"),
    }
    files = {"judge.yaml": "time_limit: 1.5\nmemory_limit: 160\noutput_limit: 1\n"}
    for number, (task, (answer, _)) in enumerate(tasks.items()):
        files |= {f"{number}.in": f"{task}\n", f"{number}.ans": f"{answer}\n"}
    line = judge.verdict(write_files(folder / "tasks", files), program(language, "tasks"), "--all",
                         "--isolation", isolation, env=environment_for(language, path_of_conda))
    assert line["language"] == language and line["tests"], line
    assert {task: test["verdict"] for task, test in zip(tasks, line["tests"])} == {
        task: verdict for task, (_, verdict) in tasks.items()}
    assert secret.read_text() == "unchanged"


@pytest.mark.parametrize("language", TOOLS)
def test_the_compilers_message_names_the_authors_file(judge, sum_problem, path_of_conda, language):
    source = program(language, "ce")
    line = judge.verdict(sum_problem, source, "--isolation", "landlock",
                         env=environment_for(language, path_of_conda))
    assert line["verdict"] == "CE" and source.name in line["compile"]["log"]


PROJECTS = {
    "csharp": {
        "Adder.cs": "static class Adder { public static long Add(long a, long b) => a + b; }\n",
        "Sum.cs": "using System; class Sum { static void Main() {\n"
                  "var words = Console.ReadLine().Split(' ');\n"
                  "Console.WriteLine(Adder.Add(long.Parse(words[0]), "
                  "long.Parse(words[1]))); } }\n"},
    "haskell": {
        "Adder.hs": "module Adder where\nadd :: [Integer] -> Integer\nadd = sum\n",
        "sum.hs": "import Adder\nmain = getContents >>= print . add . map read . words\n"},
    "pascal": {
        "adder.pp": "unit adder;\ninterface\nfunction add(a, b: int64): int64;\nimplementation\n"
                    "function add(a, b: int64): int64; begin add := a + b end;\nend.\n",
        "sum.pas": "uses adder;\nvar a, b: int64;\nbegin read(a, b); writeln(add(a, b)) end.\n"},
}


@pytest.mark.parametrize("language", PROJECTS)
def test_a_library_beside_the_program_is_not_taken_for_one(judge, folder, sum_problem, language):
    line = judge.verdict(sum_problem, write_files(folder / "project", PROJECTS[language]),
                         env=environment_for(language, "/usr/bin:/bin"))
    assert (line["language"], line["verdict"]) == (language, "AC")


def test_only_a_packages_own_programs_are_taken_for_python_2(judge, folder, path_of_conda):
    old = "print int(raw_input()) * 2\n"
    problem = write_files(folder / "double", complete({
        **current(seconds=1), **cases("secret", 2), "submissions/accepted/old.py": old,
        "input_validators/old.py": "import sys\nprint 'valid'\nsys.exit(42)\n"}))
    write_files(folder, {"old.py": old})
    env = environment_for("python2", path_of_conda)
    lines = judge.verdicts(problem, problem / "submissions/accepted/old.py", folder / "old.py",
                           env=env)
    assert [(line["language"], line["verdict"]) for line in lines] == [
        ("python2", "AC"), ("python3", "CE")]
    assert "skipped: 0" in judge("verify", problem, env=env).stdout


def own_language(folder, tool="own-shell"):
    table = f"own: {{extensions: [own], run: [{tool}, '{{program}}/{{entry}}'], probe: echo ok}}"
    write_files(folder, {"own.yaml": table})
    return {"JUDGE_LANGUAGES": str(folder / "own.yaml"), "HOME": str(folder / "home")}


def install(prefix, sign="conda-meta/history", tool="own-shell"):
    write_files(prefix, {sign: "", "lib/part.txt": "3\n", "bin/.keep": ""})
    shutil.copy("/bin/dash", prefix / "bin" / tool)


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
@pytest.mark.parametrize("place, sign, is_on_path", [
    ("opt/tools", "conda-meta/history", True),
    ("home/miniforge3/envs/old", "conda-meta/history", False),
    ("home/.rustup/toolchains/stable-x86", "lib/rustlib/components", False),
    ("home/.sdkman/candidates/kotlin/current", "lib/kotlin-compiler.jar", False),
])
def test_a_toolchain_is_found_and_nothing_around_it_is_shown(judge, folder, sum_problem, place,
                                                             sign, is_on_path, isolation):
    prefix = folder / place
    tool = "rust-shell" if "rust" in sign else "kotlin-shell"
    install(prefix, sign, tool)
    hidden = [folder / "home/marks.txt", prefix / "notes.txt", prefix.parent / "beside.txt"]
    write_files(folder, {path: "3\n" for path in hidden})
    sources = write_files(folder / "sources", {
        f"{number}.own": f"read line < {path} && echo $line\n"
        for number, path in enumerate([prefix / "lib/part.txt", *hidden])})
    env = {**own_language(folder, tool), "PATH": f"{prefix}/bin" if is_on_path else "/usr/bin"}
    lines = judge.verdicts(sum_problem, *sorted(sources.iterdir()), "--isolation", isolation,
                           env=env)
    assert [line["tests"][0]["verdict"] for line in lines] == ["AC", "RTE", "RTE", "RTE"]


@pytest.mark.parametrize("place, sign", [
    ("home", "conda-meta/history"), ("home/.local", "conda-meta/history"), ("course", "lib/x"),
    ("other/.local", "conda-meta/history"), ("course", "lib/modules/x"),
    ("course", "lib/node_modules/x")])
def test_a_folder_of_a_persons_own_is_no_toolchain(judge, folder, sum_problem, place, sign):
    install(folder / place, sign)
    write_files(folder, {"a.own": "echo 3\n"})
    env = {**own_language(folder), "PATH": f"{folder / place}/bin"}
    assert "there is no own-shell" in judge.verdict(sum_problem, folder / "a.own",
                                                    env=env)["message"]


def test_doctor_fails_a_runtime_that_prints_more_than_the_program(judge, folder):
    absent = "".join(f"{name}: {{version: [absent]}}\n" for name in [
        "c", "cpp", "python3", "pypy3", "java", "javascript", "typescript", "rust", "go", *TOOLS])
    write_files(folder, {"own.yaml": absent + "".join(
        f"{name}: {{extensions: [{name}], run: [sh, '{{program}}/{{entry}}'], probe: '{probe}'}}\n"
        for name, probe in [("quiet", "echo ok; echo note >&2"), ("noisy", "echo note; echo ok")])})
    result = judge("doctor", "--json", env={"JUDGE_LANGUAGES": str(folder / "own.yaml")})
    checks = {check["name"]: check["status"] for check in json.loads(result.stdout)["languages"]}
    assert (checks["quiet"], checks["noisy"]) == ("works", "broken")
