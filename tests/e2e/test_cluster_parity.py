"""Tests from other files, run again through a cluster: all of a problem must reach the worker."""

from dataclasses import dataclass

import pytest

from clustering import Cluster
from harness import REPOSITORY, Judge
from test_validators import (  # noqa: F401
    test_a_problem_can_be_interactive_and_multi_pass,
    test_a_stated_limit_on_code_size_is_a_compile_error,
    test_a_test_has_its_own_arguments_and_files,
    test_included_drivers_are_laid_over_the_submission_and_may_fork,
    test_legacy_group_flags_come_after_the_problems_own,
)


@dataclass
class Client(Judge):
    url: str = ""

    def popen(self, command, *arguments, **options):
        flags = ["--cluster", self.url] if command in ("run", "verify", "grade") else []
        return super().popen(command, *flags, *arguments, **options)


@pytest.fixture(scope="module")
def judge(judge, playground):
    folder = playground / "parity"
    folder.mkdir()
    with Cluster(folder) as cluster:
        cluster.worker(judge, "one")
        yield Client(judge.checkout, judge.home, judge.uid, url=cluster.url)


@pytest.mark.parametrize("example", ["calculator", "linked-list", "word-count"])
def test_the_coursework_examples_verify(judge, example):
    result = judge("verify", "--json", "--strict", REPOSITORY / "docs/examples" / example)
    assert result.status == 0, result
    assert {line["worker"] for line in result.lines if line["type"] == "verdict"} == {"one"}
