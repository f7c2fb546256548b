"""The commands that the README and the manual give are run, and what they name exists.

A page is followed from top to bottom, as a reader would: each file that it shows is written, and
each command is typed. The recipes of coursework.md have test_recipes.py, and `make` and `apt-get`
are left to CI.
"""

import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from classes import CANVAS, SUM, laid_out, zipped
from clustering import Cluster, certificate
from harness import PROGRAMS, REPOSITORY, write_files
from packages import RIGHT, SLOW, cases, complete, current, right_unless
from serving import PASSWORD, Server

PAGES = {path.name: path for path in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]}
GUIDES = {"teacher-guide.md", "coach-guide.md", "setter-guide.md"}
JUMP_GAME = (REPOSITORY / "solvers/jump_game.c").read_text()
ELSEWHERE = "192.168.1.7"


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


TESTS = {"1.in": "1 2\n", "1.ans": "3\n"}
DOWNLOAD = zipped(laid_out(CANVAS, {"101": {"sum.py": SUM}}))
COURSE = {**under("homework", TESTS), "submissions.zip": DOWNLOAD,
          "gradebook.csv": "Student,ID,Section,homework (7)\n"
                           "    Points Possible,,,100\nStudent 101,101,A,\n"}

CLASS_OF_FOUR = {
    "submissions.zip": zipped({
        "leeann_101_9001_total.py": SUM,
        "diazben_102_9002_total.py": "print(sum(map(int, input().split()[:2])))\n",
        "wucai_103_9003_total.pdf": "%PDF-1.4\n"}),
    "gradebook.csv": "Student,ID,Section,Lab 1 (7)\n    Points Possible,,,10\n"
                     '"Lee, Ann",101,A,\n"Diaz, Ben",102,A,\n"Wu, Cai",103,A,\n"Roy, Dev",104,A,\n',
}
ATTEMPTS = {
    "ann.py": "from collections import Counter\ninput()\n"
              "print(sum(k * (k - 1) // 2 for k in Counter(input().split()).values()))\n",
    "ben.py": "print(1)\n",
}
KEPT_CUP = REPOSITORY / "tests/fixtures/contest-1"
SITE_AND_CUP = {
    "club/site.yaml": "name: Club\n",
    "club/accounts.yaml": f"- {{username: ada, password: {PASSWORD}}}\n",
    **under("autumn-cup", {path.relative_to(KEPT_CUP): path.read_bytes()
                           for path in KEPT_CUP.rglob("*") if path.is_file()}),
}

# What each page takes for granted that its reader has.
FILES = {
    "teacher-guide.md": CLASS_OF_FOUR,
    "coach-guide.md": {"total.py": SUM},
    "setter-guide.md": under("attempts", ATTEMPTS),
    "grading.md": COURSE,
    "running-a-site.md": SITE_AND_CUP,
    "problems.md": {**under("total", TESTS), "solution.py": SUM},
    "other-formats.md": {"solution.py": SUM, **under("archive/aplusb", {
        **TESTS, "init.yml": "test_cases: [{in: 1.in, out: 1.ans}]\n",
        "submissions/accepted/sum.py": SUM})},
    "exec.md": {"solution.py": SUM, "1.in": "1 2\n"},
    "cluster.md": {"a.c": JUMP_GAME},
    "contest-api.md": {"jump-game.cpp": (PROGRAMS / "demo/1-right.cpp").read_text()},
    "verifying.md": under("double", complete({
        **current(seconds=1), **cases("secret", 2, 3),
        "submissions/accepted/right.py": RIGHT, "submissions/time_limit_exceeded/slow.py": SLOW,
        "submissions/wrong_answer/mixed.py": right_unless("n > 1", "n = 1 // (3 - n)")})),
}


@dataclass
class ShownFile:
    path: str
    content: str


@dataclass
class ShownCommand:
    line: str
    printed: list


# A block that follows a line such as "`lab1/judge.yaml`:" is that file.
BLOCK = re.compile(r"^(?:`(\S+)`:\n\n)?```(\w*)\n(.*?)^```", re.M | re.S)
# "judge grade ..." is a synopsis, and cannot be typed.
TYPED = re.compile(r"(\w+=\S+ )*(judge|nats-server|rm) (?!\w+ \.\.\.)")
# What differs from one run or machine to the next.
VARYING = re.compile(r"""
    [\d.]+\ (ms|s|MiB)\b | \d+% | \bremembered\b
    | \b(gcc|python3)\ \d[\d.]+
    | https?://\S+ | (?<=Password:)\ +\w+
    | \d+\ +\*1/\d+  # the minute of a solve
""", re.X)


def steps_of(page):
    steps = []
    for path, kind, block in BLOCK.findall(page.read_text()):
        if path:
            steps.append(ShownFile(path, block))
        elif kind in ("sh", "console"):
            parts = block.splitlines() if kind == "sh" else ("\n" + block).split("\n$ ")[1:]
            for line, *printed in map(str.splitlines, filter(TYPED.match, parts)):
                steps.append(ShownCommand(line, printed))
    return steps


def comparable(text):
    return " ".join(VARYING.sub("", text).split())


class Reader(ExitStack):
    """Types commands into a shell. Each address becomes that of a server of its own on loopback."""

    def __init__(self, judge, folder):
        super().__init__()
        self.judge, self.folder = judge, folder
        self.port = self.host = None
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

    def start_contest(self, is_secure):
        """What the host and a team do in their browsers before the team submits."""
        server = self.enter_context(Server(self.judge, self.folder / "club", "--reset-host",
                                           host="0.0.0.0" if is_secure else "127.0.0.1"))
        if is_secure:
            shutil.copy(server.announced["certificate"], self.folder)
        server.sign_up("team")
        self.host = server.host()
        self.host.post("/ui/host/start")
        (self.folder / ".netrc").write_text(f'machine 127.0.0.1 login team password "{PASSWORD}"')
        self.port = server.url.rsplit(":", 1)[1]

    def download_event_feed(self):
        [contest] = self.host.get("/api/contests")
        feed = self.host.ask("GET", f"/api/contests/{contest['id']}/event-feed?stream=false")
        (self.folder / "event-feed.ndjson").write_bytes(feed.content)

    def popen(self, command):
        command = re.sub(rf"{ELSEWHERE}:\d+", f"127.0.0.1:{self.port}", command)
        assert all(host == "127.0.0.1" for host in re.findall(r"://([^:/\s]+)", command))
        return subprocess.Popen(["bash", "-c", f"exec env {command}"], cwd=self.folder,
                                env=self.environment, stdin=subprocess.DEVNULL, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def type(self, line):
        """What it prints. A worker is left running, and a server is stopped once it is open."""
        command = line.split("  #")[0]
        if command.startswith("nats-server"):
            self.start_nats(shlex.split(command)[1:])
            return ""
        if "judge submit" in command:
            if not (self.folder / "club").exists():
                self.type("judge new contest club")
            self.start_contest("https://" in command)
        if "judge standings" in command:
            self.download_event_feed()
        if "judge serve" in command:
            command = re.sub(r" --listen \S+", "", command) + " --listen 127.0.0.1:0"
        process = self.enter_context(self.popen(command))
        self.callback(process.terminate)
        if re.search("judge (serve|worker)", command):
            assert (first := process.stdout.readline()), process.stderr.read()
            if "judge worker" in command:
                return first
            process.terminate()
            assert process.wait(60) == 0
            return first + process.stdout.read()
        stdout, stderr = process.communicate(timeout=120)
        assert process.returncode in (0, 1) and "judge: error" not in stderr, (line, stderr)
        return stderr + stdout


@pytest.mark.parametrize("name", sorted(
    name for name, page in PAGES.items() if name != "coursework.md" and steps_of(page)))
def test_the_commands_of_a_page_work_and_print_what_it_shows(judge, folder, name):
    with Reader(judge, write_files(folder, FILES.get(name, {}))) as reader:
        for step in steps_of(PAGES[name]):
            if isinstance(step, ShownFile):
                write_files(folder, {step.path: step.content})
                continue
            printed = reader.type(step.line)
            for line in step.printed:
                assert line == "..." or comparable(line) in comparable(printed), printed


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
    for page in [*PAGES.values(), REPOSITORY / "CHANGELOG.md"]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), (page, path)
    listed = set(re.findall(r"^\| \[.*\]\(docs/(.*)\)", PAGES["README.md"].read_text(), re.M))
    assert listed | GUIDES == set(PAGES) - {"README.md"}
    assert all(f"](docs/{guide})" in PAGES["README.md"].read_text() for guide in GUIDES)


def test_each_page_that_the_source_mentions_exists():
    files = [path for folder in ["judge", "sandbox", "tests/e2e", "tests/unit", ".ci"]
             for path in (REPOSITORY / folder).rglob("*") if path.is_file()]
    mentioned = {name.decode() for path in files if path.suffix != ".pyc"
                 for name in re.findall(rb"(?<![\w.])docs/([\w-]+\.md)", path.read_bytes())}
    assert mentioned and mentioned <= set(PAGES)
