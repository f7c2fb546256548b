"""Small problems of DMOJ, CMS, TPS and HUSTOJ. Test N asks for the sum of N and 10."""

import json

from harness import write_files

SUM = "print(sum(map(int, input().split())))\n"
ANY_INPUT = {"input_validators/any.py": "raise SystemExit(42)\n"}

# Its arguments are the input, the answer and the output. "part X" earns the share X.
CMS_CHECKER = """import sys
answer, output = (open(path).read().split() for path in sys.argv[2:])
print(output[1] if output[:1] == ["part"] else float(output == answer))
print("expected", *answer, file=sys.stderr)
"""


def replying(folder, replies=None, name="try.py"):
    """A submission that is right, except that on test N it prints replies[N]."""
    source = f"a, b = map(int, input().split())\nprint({replies or {}}.get(a, a + b))\n"
    return write_files(folder, {name: source}) / name


def results(line):
    return line["verdict"], line["score"], [test["verdict"] for test in line["tests"]]


def refusal(judge, problem, folder):
    result = judge("run", problem, replying(folder))
    assert result.status == 2 and result.stdout == ""
    return result.stderr


def dmoj_problem(folder, settings, files=None):
    tests = {f"{number}.{ending}": text for number in range(1, 6)
             for ending, text in [("in", f"{number} 10\n"), ("out", f"{number + 10}\n")]}
    return write_files(folder / "dmoj", {
        "init.yml": settings, "judge.yaml": "time_limit: 2\nmemory_limit: 256\n", **tests,
        **(files or {})})


def dmoj_case(number, more=""):
    return f"{{in: {number}.in, out: {number}.out, {more}}}"


def cms_task(folder, settings="infile: ''\noutfile: ''\n", files=None, tests=4):
    stored = {f"{kind}/{kind}{number}.txt": text for number in range(tests)
              for kind, text in [("input", f"{number} 10\n"), ("output", f"{number + 10}\n")]}
    return write_files(folder / "cms", {
        "task.yaml": "name: sum\ntime_limit: 1.5\nmemory_limit: 128\nn_input: 4\n" + settings,
        **stored, **(files or {})})


def tps_task(folder, files=None, **settings):
    task = {"name": "sums", "type": "Batch", "time_limit": 1.5, "memory_limit": 128,
            "has_grader": False, **settings}
    subtasks = {name: {"index": index, "score": score} for index, (name, score)
                in enumerate([("samples", 0), ("n<3", 30), ("full", 70)])}
    return write_files(folder / "tps", {
        "problem.json": json.dumps(task, indent="\t"),
        "subtasks.json": json.dumps({"global_validators": ["valid.py 2"], "subtasks": subtasks}),
        "solutions.json": json.dumps({"model.py": {"verdict": "model_solution"}}),
        "gen/data": "@subtask samples\nmanual one.in\n\n@testset two\necho '2 10'\n"
                    "# small\n@subtask n<3\n@include samples two\n"
                    "@subtask full\necho 3 10\n@include n<3 two\n",
        "gen/manual/one.in": "1 10\n",
        "gen/echo.py": "import sys\nprint(*sys.argv[1:])\n",
        "validator/valid.py": "import sys\nassert len(input().split()) >= int(sys.argv[1])\n",
        "checker/checker.py": CMS_CHECKER,
        "solution/model.py": SUM,
        "statement/index.md": "# Sums\n\nAdd $a$ and $b$.\n",
        **(files or {})})
