import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from browsing import Visitor, complaints
from harness import ORDINARY_UID, REPOSITORY, Judge, write_files

# What the tests use of the checkout, and what they do not need from each folder.
CHECKOUT_FOLDERS = {
    "build/bin": ["unit-tests", "replay", "fuzzer", "compare", "spawn"],
    "problems": [],
    "solvers": [],
    "testdata": ["secret", ".generated"],
    "tests/programs": [],
}

# Each file is run by one worker, so a slow one that began last would leave the other cores idle.
SLOWEST_FILES = [
    "test_containment.py", "test_functions.py", "test_bundled.py", "test_languages.py",
    "test_explain.py", "test_cluster.py", "test_precompiled.py", "test_docs.py",
    "test_contest_faults.py", "test_contest_browser.py", "test_runtimes.py", "test_projects.py",
    "test_native_suites.py", "test_junit_suites.py", "test_three_weeks.py", "test_beginners.py",
    "test_structures.py", "test_main_path.py", "test_term.py", "test_forks.py",
    "test_fork_containment.py", "test_uncommon_languages.py", "test_bundled_drawn.py",
]


def pytest_configure():
    """A shell's background job ignores SIGINT, and so would each judge that a test interrupts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in SLOWEST_FILES)


def copy_checkout(target, *more_left_out):
    """What a fresh clone holds after `make`, where any user can read it."""
    for name, left_out in CHECKOUT_FOLDERS.items():
        shutil.copytree(REPOSITORY / name, target / name, symlinks=True,
                        ignore=shutil.ignore_patterns(*left_out, *more_left_out))
    for folder, _, files in os.walk(target):
        for path in [Path(folder), *(Path(folder, name) for name in files)]:
            if not path.is_symlink():
                path.chmod(path.stat().st_mode | (0o555 if os.access(path, os.X_OK) else 0o444))
    return target


@pytest.fixture(scope="session")
def temp_root():
    """The folder of all this worker's files. pytest's own are closed to other users."""
    umask = os.umask(0o022)
    with tempfile.TemporaryDirectory(prefix="judge-test-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)
    os.umask(umask)


@pytest.fixture(scope="session")
def checkout(temp_root):
    return copy_checkout(temp_root / "checkout")


def judge_of(uid, temp_root, checkout):
    home = Path(tempfile.mkdtemp(prefix="home-", dir=temp_root))
    os.chown(home, uid, -1)
    return Judge(checkout, home, uid)


@pytest.fixture(scope="session")
def judge(temp_root, checkout):
    """The judge, run by whoever runs the tests."""
    return judge_of(os.geteuid(), temp_root, checkout)


@pytest.fixture(scope="session", params=["root", "ordinary"])
def each_user(request, temp_root, checkout):
    """The judge, run once by root and once by an ordinary user."""
    if os.geteuid() != 0:
        if request.param == "root":
            pytest.skip("needs root: run the tests with sudo")
        return judge_of(os.geteuid(), temp_root, checkout)
    return judge_of(0 if request.param == "root" else ORDINARY_UID, temp_root, checkout)


@pytest.fixture
def folder(temp_root):
    """An empty folder that any user can read."""
    path = Path(tempfile.mkdtemp(prefix="case-", dir=temp_root))
    path.chmod(0o755)
    yield path
    shutil.rmtree(path, ignore_errors=True)


@pytest.fixture
def fresh_checkout(folder):
    """For a test that changes it or needs its tests not yet generated. Its judge is unsanitized."""
    return copy_checkout(folder / "checkout", "*-sanitized*", "*-tsan*")


@pytest.fixture
def sum_problem(folder):
    """A plain folder of two tests: print the sum of two numbers."""
    return write_files(folder / "sum", {"1.in": "1 2\n", "1.ans": "3\n",
                                        "2.in": "20 22\n", "2.ans": "42\n"})


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium")
    if not shutil.which("chromedriver"):
        pytest.skip("needs chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    for flag in ["--headless", "--no-sandbox", "--disable-background-networking",
                 "--disable-dev-shm-usage", "--window-size=1200,900",
                 # Else each new window loads two pages of the browser's own.
                 "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]:
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as driver:
        yield driver


@pytest.fixture
def visit(browser):
    """Opens a window for one more person. Only a server's end may show in a console."""
    home = browser.current_window_handle
    yield lambda name, server: Visitor(browser, name, server.url)
    for window in set(browser.window_handles) - {home}:
        browser.switch_to.window(window)
        browser.close()
    browser.switch_to.window(home)
    assert complaints(browser, "net::ERR_") == []


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """CI has every tool and runs as root, so there a skip is a failure."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
