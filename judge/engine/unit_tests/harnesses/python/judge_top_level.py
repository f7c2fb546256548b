"""Loads an author's script for the sake of its definitions, for unit tests and for snippets.

A top level that wants input or exits is the author's own program. It ends there, and what the
script defines, before or after, still counts.
"""

from __future__ import annotations

import builtins
import sys

MAX_FAILED_READS = 100
LACK_OF_INPUT = (EOFError, ValueError, IndexError, StopIteration)


class BoundedInput:
    """While this is entered, a loop that catches the end of input and asks again is ended."""

    def __enter__(self) -> None:
        self.plain_input = builtins.input
        self.plain_trace = sys.gettrace()
        self.failed_reads = 0
        self.is_entered = True
        setattr(builtins, "input", self)

    def __exit__(self, *_error: object) -> None:
        self.is_entered = False
        sys.settrace(self.plain_trace)
        if getattr(builtins, "input") is self:
            builtins.input = self.plain_input

    def __call__(self, *prompt: object) -> str:
        try:
            return self.plain_input(*prompt)
        except EOFError:
            self.failed_reads += 1
            if self.is_entered and self.failed_reads > MAX_FAILED_READS:
                self.fail_in_handlers()
            raise

    def fail_in_handlers(self) -> None:
        """The next line that one of the callers runs, which is a handler's, raises again."""
        def trace(_frame: object, event: str, _argument: object) -> object:
            if event == "line":
                raise EOFError("EOF when reading a line")
            return trace

        sys.settrace(lambda *_event: None)
        frame = sys._getframe(1).f_back
        while frame and frame.f_code.co_filename != __file__:
            setattr(frame, "f_trace", trace)
            frame = frame.f_back


def define_the_rest(error: BaseException, path: str, text: bytes, scope: dict[str, object]) -> None:
    import ast
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    line = frames.tb_lineno if frames else 0
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom,
             ast.Assign, ast.AnnAssign, ast.AugAssign, ast.For)
    for statement in ast.parse(text, path).body:
        if statement.lineno <= line or not isinstance(statement, kinds):
            continue
        try:
            with BoundedInput():
                exec(compile(ast.Module([statement], []), path, "exec", dont_inherit=True), scope)
        except (*LACK_OF_INPUT, NameError, SystemExit):
            continue


def load_definitions(path: str, scope: dict[str, object]) -> None:
    with open(path, "rb") as source:
        text = source.read()
    code = compile(text, path, "exec", dont_inherit=True)
    try:
        with BoundedInput():
            exec(code, scope)
    except (*LACK_OF_INPUT, SystemExit) as error:
        may_lack_input = b"stdin" in text or b"argv" in text
        if not isinstance(error, (EOFError, SystemExit)) and not may_lack_input:
            raise
        define_the_rest(error, path, text, scope)
        if getattr(sys.stdin, "closed", False):  # exit() and quit() close it
            sys.stdin = open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, closefd=False)
