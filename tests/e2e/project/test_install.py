"""make install, make uninstall and make deb, always into a folder of the test's."""

import os
import shutil
import stat
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest

from harness import ORDINARY_UID, REPOSITORY, Judge, write_files
from serving import Server

SOLVER = (REPOSITORY / "solvers/super_egg_drop.c").read_text()


def make(*arguments):
    """With a umask that would keep other users out, if it counted."""
    environment = {name: value for name, value in os.environ.items()
                   if "MAKE" not in name and name not in ("PREFIX", "DESTDIR")}
    subprocess.run(["make", "-s", "-C", REPOSITORY, *arguments], check=True, umask=0o077,
                   env=environment)


def tree(folder):
    """{relative path: when it last changed}"""
    return {str(path.relative_to(folder)): path.lstat().st_ctime_ns for path in folder.rglob("*")}


def user_of(prefix, temp_root, uid):
    """In place of a checkout, this user has only a link to PREFIX/bin."""
    home = Path(tempfile.mkdtemp(prefix="home-", dir=temp_root))
    (home / "build").mkdir()
    (home / "build/bin").symlink_to(prefix / "bin")
    os.chown(home, uid, -1)
    return Judge(home, home, uid, sanitized=False)


@pytest.fixture(scope="module")
def prefix(temp_root):
    make("install", f"DESTDIR={temp_root}/staged here")
    return temp_root / "staged here/usr/local"


@pytest.fixture(scope="module")
def user(prefix, temp_root):
    return user_of(prefix, temp_root, ORDINARY_UID if os.geteuid() == 0 else os.geteuid())


def test_a_bundled_problem_is_the_same_once_installed(user, judge):
    write_files(user.home, {"eggs.c": SOLVER})
    verdict = user.verdict("super-egg-drop", "eggs.c")
    assert verdict["verdict"] == "AC"
    assert verdict["problem_hash"] == judge.verdict(
        "super-egg-drop", user.home / "eggs.c", "--samples")["problem_hash"]
    assert list(user.home.glob(".cache/judge/**/secret"))


def test_its_owner_generates_into_the_cache_too(prefix, temp_root):
    owner = user_of(prefix, temp_root, os.geteuid())
    before = tree(prefix)
    assert f"in {owner.home}/.cache/judge/" in owner("gen", "super-egg-drop").stdout
    assert owner("gen", prefix / "share/doc/judge/docs/examples/calculator").status == 0
    assert tree(prefix) == before


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_submission_cannot_read_what_is_installed_in_usr_local(user, prefix, isolation):
    """The staged tree stands at /usr/local only in a mount namespace of the judge's own."""
    if os.geteuid() != 0:
        pytest.skip("needs root: run the tests with sudo")
    solver = "/usr/local/share/judge/solvers/super_egg_drop.c"
    write_files(user.home, {"eggs.c": SOLVER, "includes.c": f'#include "{solver}"\n'})
    script = ('mount --bind "$0" /usr/local && shift && exec setpriv --clear-groups '
              f'--reuid {user.uid} --regid {user.uid} /usr/local/bin/judge "$@"')
    mounted = {"prefix": ["unshare", "--mount", "sh", "-c", script, prefix]}
    root = Judge(user.checkout, user.home, 0, sanitized=False)
    flags = ["--isolation", isolation]
    right, cheat = root.verdicts("super-egg-drop", "eggs.c", "includes.c", "--mode", "program",
                                 *flags, **mounted)
    assert (right["verdict"], cheat["verdict"]) == ("AC", "CE")
    cause = "No such file" if isolation == "namespaces" else "Permission denied"
    assert f"{solver}: {cause}" in cheat["compile"]["log"]
    read = ["--", "dd", f"if={solver}"]
    assert root("exec", *flags, *read, **mounted).stdout == ""
    assert root("exec", "--isolation", "seccomp", *read, **mounted).stdout == ""


def test_a_new_contest_gives_a_verdict(user):
    assert user("new", "contest", "club").status == 0
    (user.home / "club/problems.yaml").write_text("- id: super-egg-drop\n")
    with Server(user, "club") as server:
        host = server.log_in(server.username, server.password)
        number = host.submit(SOLVER, name="eggs.c", problem="super-egg-drop")
        assert host.judged(number)["verdict"] == "AC"


def test_an_autograder_holds_the_judge_and_the_problem(user):
    result = user("export", "super-egg-drop", "--format", "gradescope", "--out", "grader.zip")
    assert result.status == 0, result.stderr
    with zipfile.ZipFile(user.home / "grader.zip") as archive:
        assert archive.read("course/1/solvers/super_egg_drop.c").decode() == SOLVER
        for name in ["judge", "judge-box"]:
            assert archive.read(f"runtime/{name}") == (REPOSITORY / "build/bin" / name).read_bytes()


def test_everyone_can_read_it_and_only_its_owner_write(prefix):
    modes = {stat.S_IMODE(path.stat().st_mode) for path in prefix.rglob("*")}
    assert modes == {0o644, 0o755}
    assert (prefix / "share/man/man1/judge.1").read_text().count(".SS judge ") > 10
    assert not list(prefix.glob("share/judge/testdata/*/secret"))


def test_installing_twice_changes_no_build_and_uninstalling_leaves_only_the_users_own(folder):
    built = [tree(REPOSITORY / "build" / name) for name in ["bin", "objects"]]
    make("install", f"PREFIX={folder}")
    write_files(folder, {"share/judge/problems/mine/1.in": ""})
    make("install", f"PREFIX={folder}")
    assert [tree(REPOSITORY / "build" / name) for name in ["bin", "objects"]] == built
    make("uninstall", f"PREFIX={folder}")
    assert [path.name for path in folder.rglob("*") if not path.is_dir()] == ["1.in"]
    shutil.rmtree(folder / "share/judge/problems/mine")
    make("uninstall", f"PREFIX={folder}")
    assert [name for name in tree(folder) if "judge" in name] == []


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's tools")
def test_the_debian_package(judge, temp_root, folder):
    make("deb")
    version = judge("--version").stdout.split()[1]
    [package] = REPOSITORY.glob(f"build/judge_{version}_*.deb")

    def ask(option, *more):
        return subprocess.check_output(["dpkg-deb", option, package, *more], text=True)

    depends, recommends, suggests = (ask("--field", name)
                                     for name in ["Depends", "Recommends", "Suggests"])
    assert "libglib2.0" in depends and "libmicrohttpd" in depends and "gcc" in recommends
    assert "nats" not in depends + recommends
    assert "libnats" in suggests and "nats-server" in suggests
    assert "libseccomp (= " in ask("--field", "Built-Using")
    assert {line.split()[1] for line in ask("--contents").splitlines()} == {"root/root"}
    ask("--extract", folder)
    assert {"libexec/judge/judge-cluster.so", "share/man/man1/judge.1.gz",
            "share/doc/judge/copyright", "share/bash-completion/completions/judge",
            "share/zsh/vendor-completions/_judge", "share/fish/vendor_completions.d/judge.fish",
            "lib/sysusers.d/judge.conf", "libexec/judge/judge-unpack",
            } < set(tree(folder / "usr"))
    assert "\nUser=judge\n" in (folder / "usr/lib/systemd/system/judge.service").read_text()
    assert "systemd-sysusers" in ask("--info", "postinst")
    unpacked = user_of(folder / "usr", temp_root, os.geteuid())
    assert "canJump" in unpacked("starter", "jump-game").stdout
    assert unpacked("exec", "--", "echo", "hello").stdout == "hello\n"
