"""The list of tests that `make check` runs."""

from harness import REPOSITORY

E2E = REPOSITORY / "tests/e2e"
LISTED = [line.split("::") for line in (E2E / "daily.txt").read_text().splitlines()
          if line and not line.startswith("#")]


def test_the_list_has_tests_of_every_folder():
    folders = {path.parent.name for path in E2E.glob("*/test_*.py")}
    assert {path.split("/")[0] for path, _ in LISTED} == folders


def test_each_listed_test_exists():
    assert [name for path, name in LISTED if f"\ndef {name}(" not in (E2E / path).read_text()] == []
