"""An output validator that calls a checker which was written for DMOJ. The judge adds the call.

Usage: INPUT ANSWER FEEDBACK_FOLDER POINTS POSITION BATCH < OUTPUT
"""

import os
import sys
import types
from typing import Any, NoReturn

ACCEPTED = 42
REJECTED = 43


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: Any = None,
                 extended_feedback: Any = None) -> None:
        self.passed = passed
        self.points = points
        self.feedback = feedback
        self.extended_feedback = extended_feedback


class InternalError(Exception):
    pass


def to_text(value: Any, errors: str = "strict") -> Any:
    return value.decode("utf-8", errors) if isinstance(value, bytes) else value


def to_bytes(value: Any) -> Any:
    return value.encode() if isinstance(value, str) else value


def provide_modules() -> None:
    modules: dict[str, dict[str, Any]] = {
        "dmoj": {}, "dmoj.utils": {}, "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.error": {"InternalError": InternalError},
        "dmoj.utils.unicode": {"utf8text": to_text, "utf8bytes": to_bytes}}
    for name, members in modules.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, sys.modules[name])


def from_plain(text: str) -> Any:
    for kind in int, float:
        try:
            return kind(text)
        except ValueError:
            pass
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False,
             "null": None}
    return words.get(text.lower(), text)


def with_types(value: Any) -> Any:
    """A list begins with "list", and ["plain", TEXT] is what init.yml has without quotes."""
    if isinstance(value, dict):
        return {key: with_types(each) for key, each in value.items()}
    if not isinstance(value, list):
        return value
    return from_plain(value[1]) if value[0] == "plain" else list(map(with_types, value[1:]))


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def write_feedback(name: str, value: Any) -> None:
    if value is not None:
        with open(os.path.join(sys.argv[3], name), "wb") as file:
            file.write(value if isinstance(value, bytes) else str(value).encode())


def conclude(result: Any, points: float) -> NoReturn:
    if not isinstance(result, CheckerResult):
        sys.exit(ACCEPTED if result else REJECTED)
    write_feedback("teammessage.txt", result.feedback)
    write_feedback("judgemessage.txt", result.extended_feedback)
    if not result.passed and result.points > 0:
        sys.exit("it rejects the output but gives it points, which the judge cannot honour")
    if result.passed and points > 0 and result.points != points:
        write_feedback("score_multiplier.txt", result.points / points)
    sys.exit(ACCEPTED if result.passed else REJECTED)


def main(name: str, source: str, arguments: Any, is_binary: int) -> NoReturn:
    provide_modules()
    module: dict[str, Any] = {"__name__": "checker"}
    exec(compile(source, name, "exec"), module)
    points, position, batch = map(from_plain, sys.argv[4:7])
    try:
        result = module["check"](
            sys.stdin.buffer.read(), read(sys.argv[2]), judge_input=read(sys.argv[1]),
            point_value=points, case_position=position, batch=batch, binary_data=bool(is_binary),
            **with_types(arguments))
    except UnicodeDecodeError:
        result = CheckerResult(False, 0, "the output is not valid UTF-8")
    conclude(result, points)
