"""The part of `make lint` that keeps one type name to one meaning."""

import subprocess

import pytest

from harness import REPOSITORY, write_files


@pytest.mark.parametrize("path, source, is_repeated", [
    ("judge/b.c", "typedef struct {\n    struct { int a; } inner;\n} Row;", True),
    ("sandbox/b.h", "typedef enum { A, B } Row;", True),
    ("judge/deep/b.c", "struct Row {\n    int a;\n};", True),
    ("judge/b.c", "typedef GPtrArray *Row;", True),
    ("judge/b.c", "typedef bool Row(int index,\n    void (*visit)(void));", True),
    ("judge/b.c", "typedef int (*Row)(int index);", True),
    ("judge/b.c", "typedef char Row[SIZE];", True),
    ("judge/b.c", "typedef char Row __attribute__((vector_size(16)));", True),
    ("judge/b.h", "typedef struct Row Row;", False),
    ("judge/b.c", "typedef struct {\n    Row row;\n} TableRow;", False),
    ("judge/b.c", '/* typedef int Row; */ char *text = "typedef int Row;";', False),
    ("judge/drivers/b.h", "typedef int Row;", False),
])
def test_a_type_name_may_be_defined_in_one_file_only(folder, path, source, is_repeated):
    write_files(folder, {"judge/a.c": "typedef struct Row {\n    int a;\n} Row;", path: source})
    result = subprocess.run([REPOSITORY / ".ci/type-names", folder], capture_output=True, text=True)
    assert result.returncode == is_repeated
    assert (f"Row is defined in judge/a.c and {path};" in result.stderr) == is_repeated
