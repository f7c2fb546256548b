"""Runs a teacher's tests with pytest or unittest, and reports as harness_run.h says."""

import os

from judge_channel import Channel, Plan, discard_printing
from judge_gradescope import provide_gradescope_utils
from judge_imports import Suite


def main() -> None:
    plan = Plan()
    channel = Channel(plan.key)
    discard_printing()
    provide_gradescope_utils()
    try:
        suite = Suite(plan)
        if suite.needs_pytest():
            from judge_pytest import run
        else:
            from judge_unittest import run
    except (SyntaxError, ImportError) as error:
        advice = "; install python3-pytest" if isinstance(error, ImportError) else ""
        channel.send("broken", f"{error}{advice}", f"{error}{advice}")
    else:
        suite.open_to_author()
        run(plan, suite, channel)
    channel.send("end")
    # A thread or an exit handler of the author's must not keep the run going.
    os._exit(0)


main()
