"""The harness for unittest."""

import importlib
import os
import sys
import unittest
from typing import Any, Iterator, Optional

from judge_channel import Channel, Plan
from judge_imports import ROOT, Suite
from judge_results import MissingNames, Reporter


def import_file(file: str) -> Any:
    """As discovery does: a folder that is no package is put on the path."""
    folder, name = os.path.split(file.removesuffix(".py"))
    while folder and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    if folder:
        sys.path.insert(0, os.path.join(ROOT, folder))
    sys.modules.pop(name, None)  # a file in another folder may have the same name
    return importlib.import_module(name)


def flatten(tests: Any) -> Iterator[unittest.TestCase]:
    for test in tests:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test


def method_of(test: unittest.TestCase) -> Any:
    return getattr(test, test._testMethodName)


class Result(unittest.TestResult):
    """A test is reported as started before its class and its module are set up."""

    def __init__(self, reporter: Reporter, tests: dict[str, unittest.TestCase]) -> None:
        super().__init__()
        self.reporter = reporter
        self.waiting = list(tests.items())
        self.start_next()

    def start_next(self) -> None:
        self.error: Optional[BaseException] = None
        self.note = ""
        self.skip_reason: Optional[str] = None
        if self.waiting:
            self.reporter.start(self.waiting[0][0])

    def end_first(self) -> None:
        if self.skip_reason is not None and not self.error:
            self.reporter.end("skip", self.skip_reason)
        else:
            self.reporter.end_with(self.error, note=self.note)
        del self.waiting[0]
        self.start_next()

    def end_unrun(self, until: Optional[unittest.TestCase]) -> None:
        """The tests that a failed or skipped set-up kept from running share its fate."""
        error, skip_reason = self.error, self.skip_reason
        while self.waiting and self.waiting[0][1] is not until:
            self.error, self.skip_reason = error, skip_reason if error else skip_reason or "not run"
            self.end_first()

    def startTest(self, test: unittest.TestCase) -> None:
        self.end_unrun(until=test)
        self.error = self.skip_reason = None

    def stopTest(self, _test: unittest.TestCase) -> None:
        self.end_first()

    def addError(self, _test: unittest.TestCase, error: Any) -> None:
        self.error = self.error or error[1]

    def addFailure(self, test: unittest.TestCase, error: Any) -> None:
        self.addError(test, error)

    def addSubTest(self, test: unittest.TestCase, subtest: Any, error: Any) -> None:
        if error and not self.error:
            self.note = f"In the subtest {subtest._subDescription()}:\n"
            self.addError(test, error)

    def addSkip(self, _test: unittest.TestCase, reason: str) -> None:
        self.skip_reason = reason

    def addExpectedFailure(self, test: unittest.TestCase, _error: Any) -> None:
        self.addSkip(test, "it is expected to fail")

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addSkip(test, "it is expected to fail")


def load(plan: Plan, suite: Suite, reporter: Reporter) -> dict[str, unittest.TestCase]:
    tests = {}
    for file in suite.test_files():
        if not plan.only_lists and not any(each.startswith(f"{file}::") for each in plan.ids):
            continue
        try:
            found = unittest.TestLoader().loadTestsFromModule(import_file(file))
        except BaseException as error:
            reporter.fail_to_load(error)
            continue
        for test in flatten(found):
            # A file may import the author's own test cases, along with all else.
            if suite.owns(getattr(sys.modules.get(type(test).__module__), "__file__", "/")):
                tests[f"{file}::{type(test).__name__}::{test._testMethodName}"] = test
    return tests


def run(plan: Plan, suite: Suite, channel: Channel) -> None:
    reporter = Reporter(suite, channel)
    tests = load(plan, suite, reporter)
    missing_names = MissingNames(suite)
    chosen = {}
    for test_id, test in tests.items():
        if plan.only_lists:
            reporter.list(test_id, method_of(test), test.shortDescription() or "",
                          test_id.split("::")[0])
        elif test_id not in plan.ids:
            continue
        elif stand_in := missing_names.used_by(method_of(test), type(test)):
            reporter.start(test_id)
            reporter.end_missing(stand_in)
        else:
            chosen[test_id] = test
    result = Result(reporter, chosen)
    unittest.TestSuite(chosen.values()).run(result)
    result.end_unrun(until=None)
