"""What both frameworks' harnesses report of a test, and how."""

import ast
import inspect
import os
import sys
import time
import traceback
from typing import Any, Iterator, Optional

from judge_channel import Channel, Printed
from judge_gradescope import awarded_shares, read_marks
from judge_imports import ROOT, Function, Missing, MissingImport, Suite

SET_UP = {"setUp", "setUpClass", "setUpModule", "setup_method", "setup_class", "setup_module",
          "setup_function", "setup"}
MAX_FRAMES = 12
read_cpu_seconds = time.process_time  # a test may replace the one in the module
# Only a problem with a random_seed has it.
restart_random_numbers = getattr(sys.modules.get("sitecustomize"), "restart", lambda: None)


def locate(function: Any) -> tuple[str, int]:
    """Its file and its first line, which is that of its first decorator."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (os.path.relpath(code.co_filename, ROOT), code.co_firstlineno) if code else ("", 0)


def describe(error: BaseException) -> tuple[str, str]:
    """Its headline, and its traceback through the teacher's and the author's files."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename.startswith(ROOT + "/")]
    lines = "".join(traceback.format_exception_only(type(error), error))
    text = "".join(["Traceback (most recent call last):\n",
                    *traceback.format_list(frames[-MAX_FRAMES:]), lines]).replace(ROOT + "/", "")
    headline = next(line for line in lines.splitlines() if not line.startswith(" "))
    return headline.removeprefix("AssertionError: ").replace(ROOT + "/", ""), text


def names_in(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each with whether it may be a global. Any may name a helper or a fixture."""
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name):
            yield inner.id, True
        elif isinstance(inner, ast.arg):
            yield inner.arg, False
        elif isinstance(inner, ast.Attribute):
            yield inner.attr, False
        elif isinstance(inner, ast.Constant) and isinstance(inner.value, str):
            yield inner.value, False


class MissingNames:
    """Tells which tests use a name that the author's code lacks, if only through a helper."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.stand_ins = {name: value for module in list(sys.modules.values())
                          if suite.owns(vars(module).get("__file__") or "/")
                          for name, value in vars(module).items() if type(value) is Missing}
        self.definitions: dict[str, list[ast.AST]] = {}
        for tree in suite.trees.values() if self.stand_ins else []:
            self.add_definitions(tree)

    def add_definitions(self, scope: Any) -> None:
        for node in scope.body:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                continue
            if isinstance(node, ast.ClassDef):
                self.add_definitions(node)
            if isinstance(node, (*Function, ast.ClassDef)):
                names = [node.name]
            else:
                names = [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)
                         and isinstance(inner.ctx, ast.Store)]
            for name in names:
                self.definitions.setdefault(name, []).append(node)

    def code_of(self, scope: Any, line: int) -> Iterator[ast.AST]:
        """The function on that line, and what sets it up in the scopes around it."""
        for node in scope.body:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            is_around = first <= line <= node.end_lineno
            if is_around and isinstance(node, ast.ClassDef):
                yield from [*node.decorator_list, *node.bases]
                yield from self.code_of(node, line)
            elif is_around or getattr(node, "name", "") in SET_UP:
                yield node
            elif any("autouse" in ast.dump(each) for each in getattr(node, "decorator_list", [])):
                yield node

    def used_by(self, function: Any, owner: Optional[type]) -> Optional[Missing]:
        if not self.stand_ins:
            return None
        # The class that runs an inherited test may set it up in its own way.
        members = [getattr(owner, name, None) for name in SET_UP]
        places = [locate(each) for each in [function, *members] if each]
        waiting = [node for file, line in places if file in self.suite.trees
                   for node in self.code_of(self.suite.trees[file], line)]
        followed = set()
        while waiting:
            for name, may_be_global in names_in(waiting.pop()):
                if may_be_global and name in self.stand_ins:
                    return self.stand_ins[name]
                if isinstance(held := getattr(owner, name, None), Missing):
                    return held
                if name not in followed:
                    followed.add(name)
                    waiting += self.definitions.get(name, [])
        return None


class Reporter:
    def __init__(self, suite: Suite, channel: Channel) -> None:
        self.suite = suite
        self.channel = channel
        self.id = ""
        self.started_seconds = 0.0
        self.printed = Printed()

    def list(self, test_id: str, function: Any, title: str, collected_file: str) -> None:
        file, line = locate(function)
        if file not in self.suite.trees:
            file, line = collected_file, 0
        name = test_id.split("[")[0].split("::")[-1] + "".join(test_id.partition("[")[1:])
        self.channel.send("test", test_id, name, file, line, title, *read_marks(function))
        if hasattr(function, "__leaderboard__"):
            self.channel.send("warning", f"{name}: the judge keeps no leaderboard")

    def fail_to_load(self, error: BaseException) -> None:
        self.channel.send("broken", *describe(error))

    def start(self, test_id: str) -> None:
        self.id = test_id
        self.suite.is_testing = True
        self.printed = Printed()
        awarded_shares.clear()
        restart_random_numbers()
        self.channel.send("start", test_id)
        self.started_seconds = read_cpu_seconds()

    def end(self, kind: str, *fields: object) -> None:
        milliseconds = (read_cpu_seconds() - self.started_seconds) * 1000
        self.channel.send(kind, self.id, f"{milliseconds:.3f}", *fields)

    def end_missing(self, stand_in: Missing) -> None:
        self.end("missing", stand_in._name, stand_in._explanation)

    def end_with(self, error: Optional[BaseException], is_assertion: bool = False,
                 note: str = "") -> None:
        """Partial credit counts however the test ended, as on Gradescope."""
        if awarded_shares and (awarded_shares[-1] > 0 or not error):
            self.end("pass", awarded_shares[-1])
            return
        if not error:
            self.end("pass")
            return
        if isinstance(error, MissingImport):
            self.end_missing(error.stand_in)
            return
        headline, text = describe(error)
        printed = self.printed.getvalue()
        text = note + text + (f"\nIt printed:\n{printed}" if printed else "")
        name = getattr(error, "name", None)
        if is_assertion or isinstance(error, AssertionError):
            self.end("fail", headline, text)
        elif isinstance(error, (AttributeError, NameError)) and name and self.is_from_test(error):
            self.end("missing", name, text)
        else:
            self.end("error", headline, text)

    def is_from_test(self, error: BaseException) -> bool:
        """An attribute of None is most often a missing return, and no missing name."""
        if isinstance(error, AttributeError) and type(error.obj).__module__ == "builtins":
            if not inspect.ismodule(error.obj) and not inspect.isclass(error.obj):
                return False
        return self.suite.owns(traceback.extract_tb(error.__traceback__)[-1].filename)
