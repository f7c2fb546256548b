"""Help, hints for typos, the man page, and completions in real shells."""

import os
import pty
import re
import select
import subprocess

import pytest

from harness import REPOSITORY, Judge, write_files

COMPLETIONS = REPOSITORY / "judge/cli/completions"
COMMON = {"--help", "--json", "--jobs", "--isolation"}


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


@pytest.fixture(scope="module")
def helps(judge):
    """Each command's --help, by its name."""
    listing = judge("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    results = {name: judge(name, "--help") for name in re.findall(r"^  (\w+)", listing, re.M)}
    assert {"run", "serve", "doctor"} < set(results)
    assert all((result.status, result.stderr) == (0, "") for result in results.values())
    return {name: result.stdout for name, result in results.items()}


def test_version(judge):
    assert re.fullmatch(r"judge \d+\.\d+\.\d+\n", judge("--version").stdout)


def test_each_help_has_an_example_that_uses_only_its_flags(helps):
    for name, text in helps.items():
        options, example = text.split("Example:\n")
        assert example.startswith(f"  judge {name}") and flags_in(example) <= flags_in(options)


def test_help_is_also_a_command(judge, helps):
    assert judge("help", "run").stdout == helps["run"]
    assert judge("help").stdout == judge("help", "help").stdout == judge("-h").stdout


def test_flags_that_do_nothing_are_accepted_but_not_advertised(judge, helps):
    assert flags_in(helps["starter"]) == {"--help", "--language", "--json"}
    assert "--json" not in helps["exec"] and "--jobs" not in helps["submit"]
    assert judge("starter", "jump-game", "-j2", "--isolation", "landlock").status == 0


def test_the_last_value_of_a_flag_counts(judge):
    result = judge("starter", "jump-game", "--language", "go", "--language=python3")
    assert "def canJump" in result.stdout


@pytest.mark.parametrize("arguments, words", [
    (["help", "grad"], 'did you mean "grade"?'),
    (["--verison"], 'did you mean "--version"?'),
    (["version"], 'did you mean "--version"?'),
    (["run", "--timelimit=2"], "--timelimit=2; did you mean --time-limit?"),
    (["run", "-j2", "--language", "--sample", "--verbos"], "did you mean --verbose?"),
    (["run", "-json"], "did you mean --json?"),
    (["serve", "club", "--lisen", ":1"], "did you mean --listen?"),
    (["gen", "--verbos"], "see `judge gen --help`"),
    (["starter", "dungon-game"], 'did you mean "dungeon-game"?'),
    (["starter", "jump-game", "c"], "starter takes one problem\nExample: judge starter"),
    (["doctor", "c"], "doctor takes only options"),
])
def test_a_slip_gets_a_hint(judge, arguments, words):
    result = judge(*arguments)
    assert (result.status, result.stdout) == (2, "") and words in result.stderr


def test_the_man_page_has_each_command_with_its_flags_and_no_others(helps):
    source = (REPOSITORY / "docs/judge.1.scd").read_text()
    sections = dict(re.findall(r"^## judge (\w+)(.*?)(?=^#)", source, re.M | re.S))
    assert set(sections) == set(helps)
    assert flags_in(source.split("# COMMON OPTIONS")[1].split("\n#")[0]) == COMMON
    for name, text in helps.items():
        assert flags_in(sections[name]) - COMMON == flags_in(text) - COMMON, name
        assert f"[OPTION…]{sections[name].splitlines()[0]}" in text


def test_completion_offers_the_flags_that_help_lists(judge, helps):
    quick = Judge(judge.checkout, judge.home, judge.uid, sanitized=False)
    for name, text in helps.items():
        offered = quick("__complete", name, "--").stdout.splitlines()[1:]
        assert {line.split("\t")[0] for line in offered} == flags_in(text)


@pytest.mark.parametrize("words, paths, offered", [
    (["run", "--mode", ""], "nothing", ["auto", "program", "function"]),
    (["run", "-j", "2", "--all", "--mode=auto", ""], "files",
     sorted(path.parent.name for path in REPOSITORY.glob("problems/*/judge.yaml"))),
    (["run", "jump-game", "a.c", ""], "files", []),
    (["exec", "--", "ls", "--"], "files", []),
    (["new", "contest", ""], "folders", []),
    (["run", "--all="], "nothing", []),
    (["nonsense", ""], "nothing", []),
])
def test_completion_follows_the_line(judge, words, paths, offered):
    assert judge("__complete", *words).stdout.splitlines() == [paths, *offered]


# What is typed before Tab, and the last word after it.
TYPED = {
    "expl": "explain",
    "help doc": "doctor",
    "run --memo": "--memory-limit",
    "run --language types": "typescript",
    "run --isolation=land": "--isolation=landlock",
    "export --format 2": "2025-09",
    "new ass": "assignment",
    "run dung": "dungeon-game",
    "run jump-game mine.": "mine.c",
    "grade --sheet=mine.": "--sheet=mine.c",
    "run --time-limit mine.": "mine.",
    "serve mi": "mini",
}

# Each shell, and how it loads the completions and comes to print a command's last word.
SHELLS = {
    "bash": (["bash", "--norc", "-i"],
             f". /usr/share/bash-completion/bash_completion; . {COMPLETIONS}/judge.bash; "
             "last() { echo \"<<${*: -1}>>\"; }"),
    "zsh": (["zsh", "-f", "-i"],
            f"bindkey -e; cp {COMPLETIONS}/judge.zsh ~/_judge; fpath=(~ $fpath); "
            "autoload compinit; compinit -uD; last() { echo \"<<${@[-1]}>>\"; }"),
    "fish": (["fish", "--no-config", "-i"],
             f"source {COMPLETIONS}/judge.fish; function last; echo \"<<$argv[-1]>>\"; end"),
}


def type_line(terminal, keys):
    """Returns what `last` then prints."""
    os.write(terminal, keys.encode() + b"\r")
    shown = b""
    while not (found := re.search(rb"<<([^$<>]*)>>", shown)):
        assert select.select([terminal], [], [], 30)[0], shown
        shown += os.read(terminal, 65536)
    return found[1].decode()


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(shell, checkout, folder):
    command, setup = SHELLS[shell]
    write_files(folder, {"mine.c": "", "mini/contest.yaml": ""})
    environment = {"PATH": f"{checkout}/build/bin:/usr/bin:/bin", "HOME": str(folder),
                   "TERM": "vt100", "LANG": "C.UTF-8"}
    terminal, inside = pty.openpty()
    with subprocess.Popen(["setsid", "--ctty", *command], cwd=folder, env=environment,
                          stdin=inside, stdout=inside, stderr=inside) as process:
        try:
            assert type_line(terminal, f"{setup}; last ready") == "ready"
            # Ctrl-A goes to the start of the line.
            completed = {typed: type_line(terminal, f"judge {typed}\t\x01last ").rstrip("/")
                         for typed in TYPED}
        finally:
            process.kill()
            os.close(terminal)
            os.close(inside)
    assert completed == TYPED
