"""From a contest's folder to what its contestants read and try."""

import pytest

from harness import write_files
from packages import CRASH, RIGHT, SLOW, WRONG, cases, current, legacy, validator
from serving import MARKER, Server, make_contest, program, refused_start
from problem.test_polygon import package as polygon_package

PNG = b"\x89PNG\r\n\x1a\n"

INTERACTOR = validator("print(n, flush=True)\nsys.exit(42 if int(input()) == 2 * n else 43)\n")

PROBLEMS = {
    "double": {
        **current("constants:\n  most: 100\n", seconds=0.5), **cases("sample", 2),
        **cases("secret", 7),
        "statement/problem.de.md": "Verdopple.\n",
        "statement/problem.en.md": "Double $n \\le {{most}}$. <b>\n\n![graph](graph.png) "
                                   "[more](solution.md) [data](../data/secret/7.ans)\n",
        "statement/graph.png": PNG, "statement/unused.png": PNG, "statement/solution.md": MARKER,
        "solution/solution.en.md": f"{MARKER} ![](proof.png)\n", "solution/proof.png": PNG,
        "attachments/test tool.py": RIGHT, "attachments/more/view.html": "<script></script>",
    },
    "latex": {
        **legacy(), **cases("secret", 7), "problem.pdf": "%PDF",
        "problem_statement/problem.tex": f"\\problemname{{Twice}}\n% {MARKER}\n"
                                         "\\section*{Input}\nWithin \\timelimit{} s.\n",
        "problem_statement/solution.tex": MARKER,
        "data/sample/1.ans": "2" + " " * 70000,
    },
    "talk": {
        **current("type: interactive\n"), **cases("secret", 7), "output_validator/v.py": INTERACTOR,
        "data/sample/1.interaction": "<1\n>2\n", "data/sample/1.ans": MARKER,
    },
    "started": {
        "1.in": "1\n", "1.ans": "2\n", "solver.py": RIGHT, "starter/main.py": RIGHT,
        "starter/main.c": "int main(void) {}\n",
        "judge.yaml": "languages: [c, python3]\nsolver: solver.py\ntime_limit: 1\n",
    },
}


@pytest.fixture(scope="module")
def server(judge, temp_root):
    files = {f"problems/{problem}/{name}": content
             for problem, package in PROBLEMS.items() for name, content in package.items()}
    files["problems.yaml"] = "".join(f"- {name}\n" for name in ["first", "jump-game", *PROBLEMS])
    settings = "duration: 1:00:00\nsubmissions_per_minute: 1000\n"
    with Server(judge, make_contest(temp_root / "contest-files", settings, files)) as server:
        server.host().post("/ui/host/start")
        yield server


@pytest.fixture(scope="module")
def team(server):
    return server.sign_up("reader")


def trial(team, problem, source, name="a.py", language="python3", **more):
    return team.post("/ui/trials", **program(source, name, problem, language=language, **more))


def test_a_project_whose_program_cannot_be_told_is_turned_away(team):
    files = [program("print(input())", name)["files"][0] for name in ["a.py", "b.py"]]
    for path in ["/ui/submissions", "/ui/trials"]:
        reply = team.ask("POST", path, {"problem": "first", "files": files})
        assert reply.status == 400 and b"not clear whether a.py or b.py" in reply.content, reply


def test_a_slow_import_earns_no_time(server):
    team = server.sign_up("importer")
    number = team.submit("if 0:\n    import pandas\nprint(input().split()[0])\n")
    assert server.host().judged(number)["full"]["limits"]["cpu_ms"] == 1000


def test_a_new_contest_is_served_as_it_is(judge, folder):
    assert f"judge serve {folder}/club" in judge("new", "contest", folder / "club").stdout
    assert judge("new", "contest", folder / "other", "--json").lines[0]["kind"] == "contest"
    assert (folder / "club/.gitignore").read_text() == "contest.db*\nhttps-*.pem\n"
    with Server(judge, folder / "club") as server:
        state = server.host().get("/ui/state")
        assert "contest.yaml" not in server.stderr
    contest = state["contest"]
    assert (contest["phase"], contest["allows_signup"]) == ("before", True)
    assert (contest["duration_ms"], contest["freeze_at_ms"]) == (7200000, 5400000)
    assert [problem["label"] for problem in state["problems"]] == ["A", "B", "C"]


@pytest.mark.parametrize("name, text, complaint", [
    ("contest.yaml", "name: Club\nduraton: 1:00:00\n", 'did you mean "duration"'),
    ("problems.yaml", "- first\n- jump-gam\n", 'did you mean "jump-game"'),
    ("accounts.yaml", "- {username: a, password: b}\n- username: c\n", "needs a password"),
])
def test_a_mistake_stops_the_start_with_its_file_and_line(judge, folder, name, text, complaint):
    contest = write_files(make_contest(folder), {name: text})
    stderr = refused_start(judge, contest)
    assert f"{name}:2: " in stderr and complaint in stderr
    assert not (contest / "contest.db").exists()


def test_a_statement_comes_with_its_samples_and_only_the_files_that_it_shows(team):
    page = team.get("/ui/problems/double")
    assert page["statement"] == {"pdf": None, "html": (
        "<p>Double <x-equation>n \\le 100</x-equation>. &lt;b&gt;</p>\n"
        '<p><img src="graph.png" alt="graph"> <a>more</a> <a>data</a></p>\n')}
    assert [(sample["input"], sample["answer"]) for sample in page["samples"]] == [
        ("1\n", "2\n"), ("2\n", "4\n")]
    assert team.ask("GET", "/ui/problems/double/files/graph.png").content == PNG
    for name in ["unused.png", "solution.md", "proof.png"]:
        assert team.ask("GET", f"/ui/problems/double/files/{name}").status == 404


def test_attachments_are_downloads_and_never_pages(team):
    assert team.get("/ui/problems/double")["attachments"] == ["more/view.html", "test tool.py"]
    folder = "/ui/problems/double/attachments"
    assert team.ask("GET", f"{folder}/test%20tool.py").content == RIGHT.encode()
    page = team.ask("GET", f"{folder}/more%2Fview.html")
    assert (page.status, page.headers["Content-Type"]) == (200, "application/octet-stream")


def test_a_secret_test_among_the_attachments_stops_the_start(judge, folder):
    contest = make_contest(folder, more={"problems/first/attachments/big.in": "big 1\n",
                                         "problems/first/attachments/big.ans": "big\n"})
    assert "attachments/big is a secret test" in refused_start(judge, contest)


def test_latex_gives_a_title_and_a_page_beside_the_pdf(team):
    page = team.get("/ui/problems/latex")
    assert page["name"] == "Twice"
    assert page["statement"] == {"html": "<h2>Input</h2>\n<p>Within 2 s.</p>\n",
                                 "pdf": "problem.pdf"}
    assert page["samples"][0]["answer"].endswith("[cut after 64 KiB]\n")
    assert MARKER not in str(page)


def test_a_polygon_package_gives_its_english_statement_and_examples(judge, folder):
    frame = "\\begin{problem}{%s}{in}{out}{1 second}{64 megabytes}%s\\end{problem}"
    contest = make_contest(folder, "practice: true\n", {"problems.yaml": "- sum\n"})
    polygon_package(contest / "problems", files={
        "statements/chinese/problem.tex": frame % ("和", "求和"),
        "statements/english/problem.tex": frame % ("Sum", "Add."),
        "statements/english/tutorial.tex": MARKER, "statements/.pdf/english/problem.pdf": "%PDF",
        "statements/english/example.01": "1 2\r\n", "statements/english/example.01.a": "3\r\n"})
    with Server(judge, contest) as server:
        page = server.host().get("/ui/problems/sum")
    assert page["name"] == "Sum" and MARKER in page["editorial"]["html"]
    assert page["statement"] == {"html": "<p>Add.</p>\n", "pdf": "problem.pdf"}
    assert page["samples"] == [{"name": "example.01", "input": "1 2\n", "answer": "3\n"}]


def test_the_host_reads_editorials_from_either_place(server):
    host = server.host()
    for problem in ["double", "latex"]:
        assert MARKER in host.get(f"/ui/problems/{problem}")["editorial"]["html"]
    assert host.ask("GET", "/ui/problems/double/editorial/proof.png").content == PNG


def test_starters_are_the_problems_own_or_its_function_and_never_its_solver(team):
    page = team.get("/ui/problems/started")
    assert page["statement"] is None and page["samples"] == []
    assert "c" in page["languages"] and "cpp" not in page["languages"]
    assert page["starters"] == {"c": {"file": "main.c", "code": "int main(void) {}\n"}}
    starter = team.get("/ui/problems/jump-game")["starters"]["python3"]
    runs = trial(team, "jump-game", starter["code"], starter["file"])["runs"]
    assert [(run["code"], run["output"]) for run in runs] == [("WA", "false\n"), ("AC", "false\n")]


@pytest.mark.parametrize("source, codes", [
    (RIGHT, ["AC", "AC"]), (WRONG, ["WA", "WA"]), (CRASH, ["RTE", "RTE"]), (SLOW, ["TLE"])])
def test_a_trial_judges_the_samples_and_is_no_submission(team, source, codes):
    result = trial(team, "double", source)
    assert (result["code"], [run["code"] for run in result["runs"]]) == (codes[0], codes)
    assert (result["runs"][0]["input"], result["runs"][0]["expected"]) == ("1\n", "2\n")
    assert team.get("/ui/submissions") == []


def test_a_trial_shows_the_compilers_log(team):
    result = trial(team, "double", "int main(void) { return missing; }\n", "a.c", "c")
    assert (result["code"], result["runs"]) == ("CE", [])
    assert "missing" in result["log"]


def test_own_input_shows_both_streams_and_no_answer(team):
    source = "import sys\nprint(input(), file=sys.stderr)\nprint('é' * 50000)\n"
    result = trial(team, "double", source, input="7\r\n")
    [run] = result["runs"]
    assert (result["code"], run["words"], run["expected"]) == ("AC", "finished", None)
    assert run["errors"].strip() == "7"
    assert run["output"] == "é" * 32768 + "\n[cut after 64 KiB]\n"


@pytest.mark.parametrize("problem", ["double", "talk"])
def test_a_trial_that_floods_shows_the_start_of_its_output(team, problem):
    flood = "import os\nwhile True: os.write(1, b'7\\n' * 50000)\n"
    output = trial(team, problem, flood)["runs"][0]["output"]
    assert output.startswith("7\n7\n") and len(output) < 65 * 1024


def test_a_problem_without_samples_runs_only_on_own_input(team):
    assert "no samples" in trial(team, "started", RIGHT)["message"]
    assert trial(team, "started", RIGHT, input="21")["runs"][0]["output"] == "42\n"


def test_an_interactive_problem_shows_and_runs_only_its_interaction(team):
    page = team.get("/ui/problems/talk")
    assert page["is_interactive"]
    assert page["samples"] == [{"name": "sample/1", "interaction": "<1\n>2\n"}]
    result = trial(team, "talk", RIGHT)
    assert result["code"] == "AC" and MARKER not in str(result)
    assert result["runs"][0]["output"] == "2\n"
    refused = trial(team, "talk", RIGHT, input="1\n")
    assert (refused["code"], refused["runs"]) == (None, []) and "interactive" in refused["message"]


def test_a_problem_without_samples_is_warned_of(judge, folder):
    contest = make_contest(folder, "practice: true\n", {
        "problems.yaml": "[first, bare]\n",
        "problems/bare/1.in": "1\n", "problems/bare/1.ans": "1\n"})
    with Server(judge, contest) as server:
        assert "bare: has no samples" in server.stderr and "first" not in server.stderr
