"""Small problem packages, as {path: content}. The task is always to print twice a number."""

RIGHT = "print(2 * int(input()))\n"
WRONG = "print(int(input()))\n"
CRASH = "raise SystemExit(3)\n"
SLOW = "while True: pass\n"
INPUT_VALIDATOR = "import sys\nsys.exit(42 if 0 <= int(input()) <= 100 else 43)\n"

CURRENT_HEADER = "problem_format_version: 2025-09\nname: Double\nuuid: 1\n"


def right_unless(condition, otherwise):
    """A submission that runs `otherwise` for the inputs n that meet `condition`."""
    return f"n = int(input())\nif {condition}:\n    {otherwise}\nprint(2 * n)\n"


def cases(folder, *numbers):
    return {f"data/{folder}/{n}.{extension}": f"{value}\n"
            for n in numbers for extension, value in [("in", n), ("ans", 2 * n)]}


def legacy(metadata="", **more):
    return {"problem.yaml": metadata, ".timelimit": "2\n", **cases("sample", 1), **more}


def current(metadata="", limits="", seconds=2):
    return {"problem.yaml": f"{CURRENT_HEADER}{metadata}limits:\n  time_limit: {seconds}\n{limits}",
            **cases("sample", 1)}


def complete(files):
    """With all that a strict check asks for."""
    folder = "statement" if "2025-09" in files["problem.yaml"] else "problem_statement"
    return {f"{folder}/problem.en.tex": "Double it.\n", "input_validators/v.py": INPUT_VALIDATOR,
            "submissions/accepted/right.py": RIGHT, **files}


def validator(body):
    """A Kattis validator in Python. `body` has n, answer, flags, and say(file, text)."""
    return ("import os, sys\n"
            "n = int(open(sys.argv[1]).read())\n"
            "answer, feedback, flags = open(sys.argv[2]).read(), sys.argv[3], sys.argv[4:]\n"
            "def say(name, text):\n"
            "    with open(feedback + name, 'a') as file: file.write(str(text))\n" + body)


NEAR = validator("""
got = int(input())
slack = int(flags[-1]) if flags else 0
say('judgemessage.txt', f'wanted {answer.strip()}')
say('teammessage.txt', f'you said {got}')
sys.exit(42 if abs(got - int(answer)) <= slack else 43)
""")
