"""Tests from other files, run again through a cluster: all of a problem must reach the worker."""

import shutil
from dataclasses import dataclass

import pytest

from clustering import Cluster
from harness import REPOSITORY, Judge
from engine.test_coursework import (  # noqa: F401
    test_a_binary_file_must_be_exact,
    test_a_made_program_finds_the_included_data,
    test_judging_gives_up_after_timeouts_in_a_row,
)
from engine.test_functions import test_a_c_grid_may_be_one_block  # noqa: F401
from problem.test_polygon import (  # noqa: F401
    test_groups_are_gathered_and_follow_those_that_they_need,
    test_the_checker_rules_by_testlibs_statuses,
)
from language.test_projects import test_an_example_s_entrypoint_is_never_passed_over  # noqa: F401
from engine.test_pypy_examples import (  # noqa: F401
    test_cpython_takes_over_only_for_a_shortcoming_of_pypy,
)
from engine.test_scoring import (  # noqa: F401
    test_a_custom_grader_gets_the_results_and_its_flags,
    test_a_linked_test_runs_once_unless_its_flags_differ,
)
from engine.test_validators import (  # noqa: F401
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
def judge(judge, temp_root):
    folder = temp_root / "parity"
    folder.mkdir()
    with Cluster(folder) as cluster:
        cluster.worker(judge, "one")
        yield Client(judge.checkout, judge.home, judge.uid, url=cluster.url)


def test_the_coursework_examples_verify(judge, folder):
    shutil.copytree(REPOSITORY / "docs/examples", folder / "examples")
    result = judge("verify", "--json", "--strict", *(folder / "examples").iterdir())
    assert result.status == 0, result
    assert {line["worker"] for line in result.lines if line["type"] == "verdict"} == {"one"}
