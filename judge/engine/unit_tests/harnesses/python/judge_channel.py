"""The harness's input and output, which the author's code does not get."""

import io
import os
import re
import sys
from typing import Any

ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
MAX_FIELD_CHARS = 4000
KEPT_PRINTED_BYTES = 1500


class Plan:
    """What the judge asks for, from standard input."""

    def __init__(self) -> None:
        plain = {escaped: letter for letter, escaped in ESCAPES.items()}
        values: dict[str, list[str]] = {}
        with open(0, encoding="utf-8", newline="\n", closefd=False) as lines:
            for line in lines:
                kind, text = line.rstrip("\n").split("\t")
                values.setdefault(kind, []).append(re.sub(r"\\.", lambda at: plain[at[0]], text))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.key = values["key"][0]
        self.only_lists = values["mode"] == ["list"]
        self.files = values.get("file", [])
        self.expected_files = values.get("expected", [])
        self.ids = set(values.get("test", []))


class Channel:
    def __init__(self, key: str) -> None:
        self.key = key
        self.descriptor = os.dup(1)
        # A test may replace either of these, or start a process that goes on from here.
        self.write = os.write
        self.read_process_id = os.getpid
        self.process_id = os.getpid()

    def send(self, *fields: object) -> None:
        if self.read_process_id() != self.process_id:
            os._exit(0)
        table = str.maketrans(ESCAPES)
        texts = [str(field)[:MAX_FIELD_CHARS].translate(table) for field in fields]
        line = "\t".join([f"\n{self.key}", *texts]) + "\n"
        self.write(self.descriptor, line.encode(errors="backslashreplace"))


class PrintedStart(io.RawIOBase):
    """Keeps the start of what is written to it."""

    def __init__(self) -> None:
        self.kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if len(self.kept) < KEPT_PRINTED_BYTES:
            self.kept += bytes(data[:KEPT_PRINTED_BYTES - len(self.kept)])
        return len(data)

    def close(self) -> None:
        """An author who closes standard output has only stopped printing."""


class Printed(io.TextIOWrapper):
    """Standard output and standard error, for one test."""

    def __init__(self) -> None:
        self.start = PrintedStart()
        super().__init__(io.BufferedWriter(self.start), encoding="utf-8", errors="replace")
        sys.stdout = sys.stderr = self

    def getvalue(self) -> str:
        """As under unittest's option `buffer`, which Gradescope's runner sets."""
        try:
            self.flush()
        except ValueError:
            pass  # the author has detached it
        return self.start.kept.decode(errors="replace")


def discard_printing() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    Printed()
