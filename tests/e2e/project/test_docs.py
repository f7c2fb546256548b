"""The commands that the README and the manual give are run, and what they name exists.

The recipes of coursework.md have test_recipes.py, and `make` and `apt-get` are left to CI.
"""

import re
import shlex
import subprocess
from contextlib import ExitStack

import pytest

from classes import CANVAS, SUM, laid_out, zipped
from clustering import Cluster, certificate
from harness import PROGRAMS, REPOSITORY, write_files
from packages import RIGHT, SLOW, cases, complete, current, right_unless
from serving import PASSWORD, Server

PAGES = {path.name: path for path in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]}
JUMP_GAME = (REPOSITORY / "solvers/jump_game.c").read_text()
ELSEWHERE = "192.168.1.7"


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


TESTS = {"1.in": "1 2\n", "1.ans": "3\n"}
DOWNLOAD = zipped(laid_out(CANVAS, {"101": {"sum.py": SUM}}))
COURSE = {**under("homework", TESTS), "submissions.zip": DOWNLOAD,
          "gradebook.csv": "Student,ID,Section,homework (7)\n"
                           "    Points Possible,,,100\nStudent 101,101,A,\n"}

# What each page takes for granted that its reader has.
FILES = {
    "README.md": {**under("my-tests", TESTS), "submissions.zip": DOWNLOAD},
    "grading.md": COURSE,
    "judging.md": {"solution.py": SUM, "1.in": "1 2\n"},
    "cluster.md": {"a.c": JUMP_GAME},
    "contests.md": {"jump-game.cpp": (PROGRAMS / "demo/1-right.cpp").read_text()},
    "verifying.md": under("double", complete({
        **current(seconds=1), **cases("secret", 2, 3),
        "submissions/accepted/right.py": RIGHT, "submissions/time_limit_exceeded/slow.py": SLOW,
        "submissions/wrong_answer/mixed.py": right_unless("n > 1", "n = 1 // (3 - n)")})),
}


def steps_of(page):
    """Each command of the judge's in a code block, with the lines that it is shown to print.

    One that goes on with "..." is a synopsis.
    """
    steps = []
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.M | re.S):
        parts = block.splitlines() if kind == "sh" else ("\n" + block).split("\n$ ")[1:]
        steps += [part.splitlines() for part in parts
                  if re.match(r"(\w+=\S+ )*(judge|nats-server) (?!\w+ \.\.\.)", part)]
    return steps


def without_measures(text):
    text = re.sub(r"[\d.]+ (ms|s|MiB)\b|\d+%|\(gcc .*\)", "", text)
    return " ".join(text.split())


class Reader(ExitStack):
    """Types commands into a shell. Each address becomes that of a server of its own on loopback."""

    def __init__(self, judge, folder):
        super().__init__()
        self.judge, self.folder, self.port = judge, folder, None
        (folder / "problems").symlink_to(judge.checkout / "problems")
        self.environment = {"PATH": f"{judge.checkout}/build/bin:/usr/bin:/bin", "SECRET": "s3cret",
                            "HOME": str(folder), "XDG_CACHE_HOME": str(judge.home / ".cache")}

    def start_nats(self, flags):
        if "--tls" in flags:
            certificate(self.folder, "server", "IP:127.0.0.1")
        store = self.folder / f"nats-{len(flags)}"
        store.mkdir()
        flags = [self.folder / flag if (self.folder / flag).is_file()
                 else flag.replace("$SECRET", self.environment["SECRET"]) for flag in flags]
        self.port = self.enter_context(Cluster(store, *flags)).port

    def start_contest(self):
        server = self.enter_context(Server(self.judge, self.folder / "club", "--reset-host"))
        server.sign_up("team")
        server.host().post("/ui/host/start")
        (self.folder / ".netrc").write_text(f'machine 127.0.0.1 login team password "{PASSWORD}"')
        self.port = server.url.rsplit(":", 1)[1]

    def popen(self, command):
        command = re.sub(rf"{ELSEWHERE}:\d+", f"127.0.0.1:{self.port}", command)
        assert all(host == "127.0.0.1" for host in re.findall(r"://([^:/\s]+)", command))
        return subprocess.Popen(["bash", "-c", f"exec env {command}"], cwd=self.folder,
                                env=self.environment, stdin=subprocess.DEVNULL, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def type(self, line):
        """What it prints; of a command that does not end, the first line."""
        command = line.split("  #")[0]
        if command.startswith("nats-server"):
            return self.start_nats(shlex.split(command)[1:])
        if "judge submit" in command:
            self.start_contest()
        if "judge serve" in command:
            command += " --listen 127.0.0.1:0"
        process = self.enter_context(self.popen(command))
        self.callback(process.terminate)
        if re.search("judge (serve|worker)", command):
            assert (first := process.stdout.readline()), process.stderr.read()
            if "judge serve" in command:
                process.terminate()
                assert process.wait(60) == 0
            return first
        stdout, stderr = process.communicate(timeout=120)
        assert process.returncode in (0, 1) and "judge: error" not in stderr, (line, stderr)
        return stdout


@pytest.mark.parametrize("name", sorted(
    name for name, page in PAGES.items() if name != "coursework.md" and steps_of(page)))
def test_the_commands_of_a_page_work_and_print_what_it_shows(judge, folder, name):
    with Reader(judge, write_files(folder, FILES.get(name, {}))) as reader:
        for command, *shown in steps_of(PAGES[name]):
            printed = reader.type(command)
            for line in shown:
                assert line == "..." or without_measures(line) in without_measures(printed), printed


def test_each_flag_that_a_page_gives_to_a_command_is_one_of_its_flags(judge):
    uses = {(command, flag) for page in PAGES.values()
            for command, rest in re.findall(r"`judge ([a-z]+)([^`]*)`", page.read_text())
            for flag in re.findall(r"(?<![\w-])--[a-z][a-z-]*", rest) if flag != "--help"}
    helps = {command: judge(command, "--help").stdout for command, _ in uses}
    assert uses and not [use for use in uses if use[1] not in helps[use[0]]]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_each_link_leads_somewhere_and_the_readme_lists_each_page():
    for page in PAGES.values():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), (page, path)
    listed = set(re.findall(r"^\| \[.*\]\(docs/(.*)\)", PAGES["README.md"].read_text(), re.M))
    assert listed == set(PAGES) - {"README.md"}
