"""The part of `make lint` that keeps the folders' dependencies one-way."""

import subprocess

import pytest

from harness import REPOSITORY, write_files

TABLE = "| `sandbox/` | a |\n| `judge/low/` | b |\n| `judge/high/` | c |\n"


@pytest.mark.parametrize("path, included, complaint", [
    ("judge/high/a.c", "low/b.h", ""),
    ("judge/low/a.h", "sandbox/b.h", ""),
    ("sandbox/a.c", "b.h", ""),
    ("judge/low/a.h", "high/b.h", "judge/low/a.h:1: low/ may not use high/"),
    ("sandbox/a.c", "low/b.h", "sandbox/ may not use low/"),
    ("judge/low/a.c", "judge/high/b.h", "from its folder"),
    ("judge/low/a.c", "low/../high/b.h", "from its folder"),
    ("judge/high/inner/a.c", "low/inner/b.h", ""),
    ("judge/low/inner/a.c", "high/inner/b.h", "low/ may not use high/"),
    ("judge/low/c.c", "low/b.h", "input contains a loop"),
    ("judge/new/a.c", "b.h", "new/ is not among the folders"),
])
def test_an_include_may_only_go_up_the_table(folder, path, included, complaint):
    write_files(folder, {"docs/architecture.md": TABLE, "sandbox/b.h": "",
                         "judge/low/b.h": '#include "low/c.h"\n',
                         path: f'#include "{included}"\n'})
    result = subprocess.run([REPOSITORY / ".ci/include-order", folder], capture_output=True,
                            text=True)
    assert (result.returncode != 0) == bool(complaint) and complaint in result.stderr
