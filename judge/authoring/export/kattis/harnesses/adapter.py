#!/usr/bin/env python3
"""An output validator that runs another contest system's checker or interactor, and translates.

Usage: run INPUT ANSWER FEEDBACK_FOLDER [RULE [OUT_OF [WORTH]]]

The checker's points are out of OUT_OF. The rule says what becomes of a part of them:
  full    it is rejected, as without a rule
  any     it is accepted
  share   it is accepted, and goes in score_multiplier.txt
  points  it is accepted, and that share of WORTH goes in score.txt
"""

import os
import re
import shutil
import subprocess
import sys
from typing import NoReturn, Optional

ACCEPTED = 42
REJECTED = 43
TESTLIB_REJECTS = {1, 2, 4, 8}
TESTLIB_POINTS = 7

feedback = sys.argv[3]
paths = {"i": sys.argv[1], "a": sys.argv[2], "o": os.path.join(feedback, "output")}
rule = sys.argv[4] if len(sys.argv) > 4 else "full"
out_of = float(sys.argv[5]) if len(sys.argv) > 5 else 1.0


def write_feedback(name: str, text: object) -> None:
    with open(os.path.join(feedback, name), "w", encoding="utf-8") as file:
        print(text, file=file)


def read_testlib(protocol: str, status: int, log: str) -> Optional[float]:
    if log.startswith("partially correct") or status in TESTLIB_REJECTS:
        return None
    fraction = re.search(r"^partial (\d+)/(\d+)$", log, re.MULTILINE)
    points = re.search(r"(?:points |\A)([-+.\deE]+)", log)
    if status == TESTLIB_POINTS and protocol == "coci" and fraction:
        return int(fraction[1]) / int(fraction[2])
    if status == TESTLIB_POINTS and protocol != "coci" and points:
        share = min(float(points[1]) / out_of, 1)
        return share if share > 0 or (share == 0 and protocol == "dmoj-testlib") else None
    if status != 0:
        sys.exit(f"the checker failed, with status {status}")
    return 1


def read_peg(printed: str) -> Optional[float]:
    lines = printed.split("\n")
    for points, most in zip(lines, lines[1:]):
        try:
            if float(points) / float(most) > 0:
                return float(points) / float(most)
        except (ValueError, ZeroDivisionError):
            pass
    return None


def read_share(protocol: str, status: int, printed: str, log: str) -> Optional[float]:
    """None if the output is rejected."""
    if status == 1 and "Traceback (most recent call last):\n  File" in log:
        sys.exit("the checker failed with an exception")
    if protocol in {"testlib", "dmoj-testlib", "coci"}:
        return read_testlib(protocol, status, log)
    if protocol == "cms" and status == 0:
        return float(printed.split("\n")[0]) or None
    by_status = 1 if status == 0 else None
    if protocol == "peg" and status in {0, 1}:
        return read_peg(printed) or by_status
    if (protocol == "hustoj" and status >= 0) or (protocol == "dmoj" and status in {0, 1}):
        return by_status
    sys.exit(f"the checker failed, with status {status}")


def call(protocol: str, program: str, order: str, is_connected: bool) -> Optional[float]:
    command = [os.path.join(os.path.dirname(os.path.abspath(__file__)), program)]
    done = subprocess.run(command + [paths[letter] for letter in order], check=False,
                          stdout=None if is_connected else subprocess.PIPE, stderr=subprocess.PIPE)
    printed, log = ((each or b"").decode(errors="replace") for each in [done.stdout, done.stderr])
    write_feedback("judgemessage.txt", log or printed)
    share = read_share(protocol, done.returncode, printed, log)
    if share is not None and not 0 <= share <= 1:
        sys.exit(f"the checker gave {share} as a share, not a number from 0 to 1")
    return share


def main(protocol: str, checker_order: str, interactor_order: str) -> NoReturn:
    share: Optional[float] = 1
    with open(paths["o"], "wb") as output:
        if not interactor_order:
            shutil.copyfileobj(sys.stdin.buffer, output)
    if interactor_order:
        share = call(protocol, "built_interactor", interactor_order, True)
    if checker_order and share is not None:
        share = call(protocol, "built_checker", checker_order, False)
    os.remove(paths["o"])
    if share is None or (share < 1 and rule == "full"):
        sys.exit(REJECTED)
    if rule == "points":
        write_feedback("score.txt", share * float(sys.argv[6]))
    if rule == "share" and share < 1:
        write_feedback("score_multiplier.txt", share)
    sys.exit(ACCEPTED)
