"""The harness for pytest, as a plugin of its."""

import ast
import inspect
import os
from typing import Any, Callable, Generator, Optional, TypeVar, cast

import pytest

from judge_channel import Channel, Plan
from judge_imports import ROOT, Function, Suite
from judge_results import MissingNames, Reporter

OWN_FIXTURES = {
    "self", "cls", "request", "capsys", "capsysbinary", "capfd", "capfdbinary", "caplog",
    "monkeypatch", "tmp_path", "tmp_path_factory", "tmpdir", "tmpdir_factory", "recwarn",
    "pytestconfig", "record_property",
}
OWN_MARKS = {"parametrize", "skip", "skipif", "xfail", "usefixtures", "filterwarnings", "task"}
UNUSED_PLUGINS = ["cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin", "stepwise"]

Hook = TypeVar("Hook")


def hook(**options: bool) -> Callable[[Hook], Hook]:
    """pytest's decorator, with the types that it lacks."""
    return cast(Callable[[Hook], Hook], pytest.hookimpl(**options))


def may_need_plugins(suite: Suite) -> bool:
    """Installed plugins are slow to load, so they are left out unless a fixture may be theirs."""
    nodes = [node for tree in suite.trees.values() for node in ast.walk(tree)]
    known = OWN_FIXTURES | {node.name for node in nodes if isinstance(node, Function)}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            known.update(node.value.replace(",", " ").split())
    for node in nodes:
        if isinstance(node, Function) and node.name.startswith("test"):
            if not known.issuperset(argument.arg for argument in node.args.args):
                return True
        if isinstance(node, ast.Attribute) and getattr(node.value, "attr", "") == "mark":
            if node.attr not in OWN_MARKS:
                return True
    return False


class Plugin:
    def __init__(self, plan: Plan, suite: Suite, channel: Channel) -> None:
        self.plan = plan
        self.suite = suite
        self.reporter = Reporter(suite, channel)
        self.error: Optional[BaseException] = None
        self.skip_reason: Optional[str] = None
        self.is_finished = False

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            self.reporter.fail_to_load(error.__cause__ or error)

    @hook(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        """A file may import the author's own tests, along with all else."""
        def is_teachers(item: Any) -> bool:
            module = inspect.getmodule(getattr(item, "cls", None) or item.function)
            return self.suite.owns(getattr(module, "__file__", None) or str(item.path))

        if self.plan.only_lists:
            items[:] = filter(is_teachers, items)
        else:
            items[:] = [item for item in items if item.nodeid in self.plan.ids]

    def pytest_collection_finish(self, session: Any) -> None:
        self.missing_names = MissingNames(self.suite)
        for item in session.items if self.plan.only_lists else []:
            is_case = hasattr(item, "callspec")
            title = "" if is_case else (item.function.__doc__ or "").strip().split("\n")[0]
            self.reporter.list(item.nodeid, item.function, title, item.nodeid.split("::")[0])

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        self.error = self.skip_reason = None
        self.is_finished = False
        self.stand_in = self.missing_names.used_by(item.function, item.cls)
        self.reporter.start(item.nodeid)
        yield
        if self.stand_in:
            self.reporter.end_missing(self.stand_in)
        elif self.skip_reason is not None and not self.error:
            self.reporter.end("skip", self.skip_reason)
        elif self.is_finished:
            self.reporter.end_with(self.error, isinstance(self.error, pytest.fail.Exception))

    @hook(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        if self.stand_in:
            pytest.skip()

    @hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.failed and not self.error:
            self.error = call.excinfo.value if call.excinfo else AssertionError(report.longrepr)
        elif report.skipped or hasattr(report, "wasxfail"):
            self.skip_reason = str(call.excinfo.value) if call.excinfo else ""
        self.is_finished = call.when == "teardown"

    def pytest_internalerror(self, excinfo: Any) -> None:
        self.reporter.fail_to_load(excinfo.value)


def run(plan: Plan, suite: Suite, channel: Channel) -> None:
    files = [file for file in suite.test_files()
             if plan.only_lists or any(each.startswith(f"{file}::") for each in plan.ids)]
    if not files:
        return
    if not may_need_plugins(suite):
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    settings = next((name for name in plan.files if os.path.basename(name) == "pytest.ini"), None)
    options = ["-c", settings or os.devnull, "-o", "addopts=", f"--rootdir={ROOT}",
               f"--confcutdir={ROOT}", "--capture=no", "--tb=native", "--no-header", "--no-summary",
               "--continue-on-collection-errors",
               *(f"-pno:{name}" for name in UNUSED_PLUGINS)]
    plugin = Plugin(plan, suite, channel)
    printed = plugin.reporter.printed
    status = pytest.main([*options, *["--collect-only"] * plan.only_lists,
                          *(f"./{file}" for file in files)], [plugin])
    if status == pytest.ExitCode.USAGE_ERROR:
        text = printed.getvalue().replace(ROOT + "/", "").strip()
        channel.send("broken", text.split("\n")[-1], text)
