"""Runs one snippet in the scope of the author's code: see snippet_run.h."""

from __future__ import annotations

import atexit
import builtins
import os
import sys

from judge_top_level import load_definitions  # type: ignore[import]

MODULES = ["{{modules}}"]
SNIPPET = "the test's code"
HARNESS = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(HARNESS)
# Only a problem with a random_seed has it.
restart_random_numbers = getattr(sys.modules.get("sitecustomize"), "restart", lambda: None)


def print_failure(error: BaseException, code: str) -> None:
    """As Python would, but without the harness's frames."""
    import linecache
    import traceback
    linecache.cache[SNIPPET] = (len(code), None, code.splitlines(True), SNIPPET)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(HARNESS + "/"):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames, file=sys.__stderr__)


def missing_name(error: BaseException) -> str:
    """The name that the snippet itself looked for in vain, or ""."""
    import re
    frames = error.__traceback__
    while frames and frames.tb_next:
        frames = frames.tb_next
    if not frames or frames.tb_frame.f_code.co_filename != SNIPPET:
        return ""
    if not isinstance(error, (NameError, AttributeError, ImportError)):
        return ""
    found = re.search(r"(?:name|named|attribute) '(\w+)'", str(error))
    return found[1] if found and "NoneType" not in str(error) else ""


def load(file_name: str, options: list[str]) -> dict[str, object]:
    name = os.path.splitext(os.path.basename(file_name))[0]
    path = os.path.join(ROOT, file_name)
    if getattr(sys.modules.get(name), "__file__", None) == path:
        return vars(sys.modules[name])
    module = type(sys)("__main__" if "as_main" in options else name)
    module.__file__ = path
    # A source called random.py may itself want the library's.
    is_borrowed = name in sys.modules or name in getattr(sys, "stdlib_module_names", ())
    if is_borrowed and "as_main" not in options:
        module.__name__ = "submission"
    sys.modules[module.__name__] = module
    if "as_main" in options:
        with open(path, "rb") as source:
            text = source.read()
        vars(module)["__student_answer__"] = text.decode(errors="replace")
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    else:
        load_definitions(path, vars(module))
    return vars(module)


def load_all(options: list[str]) -> dict[str, object]:
    """The first module's own names, to which those of the others are added."""
    if len(MODULES) == 1:
        sys.path.append(os.path.dirname(os.path.join(ROOT, MODULES[0])))
    else:
        sys.path[:0] = {os.path.dirname(os.path.join(ROOT, name)): 0 for name in MODULES}
    sys.path.append(ROOT)
    scopes = [load(name, options) for name in MODULES]
    for scope in scopes[1:]:
        for name, value in scope.items():
            scopes[0].setdefault(name, value)
    return scopes[0]


def load_quietly(options: list[str]) -> dict[str, object]:
    """The top level gets no input, and what it prints is dropped."""
    saved = [os.dup(0), os.dup(1)]
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    scope = load_all(options)
    sys.stdout.flush()
    for stream, copy in enumerate(saved):
        os.dup2(copy, stream)
    restart_random_numbers()
    return scope


def echo_input() -> None:
    plain_input = input

    def echoing_input(prompt: object = "") -> str:
        line = plain_input(prompt)
        print(line)
        return line

    setattr(builtins, "input", echoing_input)


def main() -> None:
    with open("judge_snippet", encoding="utf-8") as request:
        key, _, words, code = request.read().split("\n", 3)
    os.remove("judge_snippet")
    options = words.split()
    errors = os.dup(2)
    reports: list[str] = []
    # The first to be registered runs last. The middle of a long standard error is not kept.
    atexit.register(lambda: [os.write(errors, f"\n{key} {each}\n".encode()) for each in reports])
    try:
        compiled = compile(code, SNIPPET, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        print_failure(error, code)
        reports.append("invalid")
        sys.exit(1)
    if "echo_input" in options:
        echo_input()
    try:
        exec(compiled, load_all(options) if "counts_loading" in options else load_quietly(options))
    except Exception as error:
        print_failure(error, code)
        reports.append("missing " + missing_name(error))
        sys.exit(1)
    reports.append("end")


main()
