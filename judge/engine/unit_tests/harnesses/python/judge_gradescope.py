"""What a suite that was written for Gradescope imports from its package gradescope-utils."""

import functools
import os
import sys
import types
from typing import Any, Callable

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]

awarded_shares: list[float] = []  # by the test that is running


def mark(name: str, value: object) -> Decorator:
    def decorate(function: Function) -> Function:
        setattr(function, name, value)
        return function
    return decorate


def with_argument(function: Function, **given: Function) -> Function:
    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return function(*arguments, **named, **given)
    return call


def partial_credit(points: float) -> Decorator:
    def award(score: float) -> None:
        awarded_shares.append(score / points if points else 1)
    return lambda function: mark("__weight__", points)(with_argument(function, set_score=award))


def leaderboard(*_arguments: object, **_named: object) -> Decorator:
    def decorate(function: Function) -> Function:
        wrapped = with_argument(function, set_leaderboard_value=lambda _value: None)
        return mark("__leaderboard__", True)(wrapped)
    return decorate


def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
    """Those that are missing. The submission is in the working folder, whatever `base` says."""
    return [path for path in paths if not os.path.isfile(path)]


def read_marks(function: object) -> tuple[object, str]:
    """Its weight and its visibility. A test whose errors are hidden is a secret one."""
    visibility = getattr(function, "__visibility__", "")
    if hasattr(function, "__hide_errors__"):
        visibility = "secret" if visibility in ("", "visible") else "hidden"
    return getattr(function, "__weight__", ""), visibility


def provide_gradescope_utils() -> None:
    contents: dict[str, dict[str, object]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.files": {"check_submitted_files": check_submitted_files},
        ".autograder_utils.decorators": {
            "weight": functools.partial(mark, "__weight__"),
            "visibility": functools.partial(mark, "__visibility__"),
            "number": functools.partial(mark, "__number__"),
            "tags": lambda *tags: mark("__tags__", tags),
            "hide_errors": lambda message="": mark("__hide_errors__", message),
            "partial_credit": partial_credit,
            "leaderboard": leaderboard,
        },
    }
    for suffix, members in contents.items():
        name = f"gradescope_utils{suffix}"
        module = sys.modules[name] = types.ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, module)
