"""judge backup and judge restore, with the server running or not, and the log of what hosts did."""

import base64
import gzip
import io
import json
import os
import shutil
import sqlite3
import tarfile
from contextlib import closing

import pytest

from browsing import Visitor, complaints
from courses import COURSE, HALF, SOLUTION_MARK, SiteCourse
from harness import REPOSITORY, write_files
from hosting import contest_form
from serving import (PASSWORD, RIGHT, WRONG, Client, Server, eventually, make_contest, make_site,
                     query)


def run(judge, *arguments, status=0):
    result = judge(*arguments, helper="judge-contest")
    assert result.status == status, result
    return result


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and ".maintenance" not in path.relative_to(folder).parts}


def sentences(host):
    return [entry["text"] for entry in host.get("/ui/host/log")["entries"]]


@pytest.fixture
def home(judge, folder):
    """A folder whose files the judge's user owns, as it does those of a site that it serves."""
    def own():
        for path in [folder, *folder.rglob("*")]:
            os.lchown(path, judge.uid, -1)
    return own


def test_a_running_site_goes_back_to_its_backup(judge, folder, home):
    club, backup = make_site(folder), folder / "club.tar.gz"
    home()
    with Server(judge, club, "--reset-host") as server:
        host, ada = server.host(), server.sign_up("ada").within("one")
        host.within("one").post("/ui/host/start")
        host.post("/ui/host/library/first/hide")
        kept = ada.judged(ada.submit(WRONG))
        run(judge, "backup", club, backup)
        assert backup.stat().st_mode & 0o777 == 0o600

        lost = ada.judged(ada.submit(RIGHT))["id"]
        question = ada.post("/ui/clarifications", text="?")["id"]
        late = server.sign_up("late").within("one")
        (club / "problems/first/hidden.ans").write_text("spoilt\n")
        with ada.open("GET", "/ui/events"):
            under_way = ada.submit("import time\ntime.sleep(0.5)\n")
            [line] = run(judge, "restore", backup, club, "--json").lines

        assert server.process.poll() is None
        assert [each.ask("GET", "/ui/submissions").status for each in (ada, late)] == [401, 401]
        ada = server.log_in("ada").within("one")
        assert ada.get(f"/ui/submissions/{kept['id']}") == kept
        again = ada.judged(ada.submit(RIGHT))
        assert (again["id"], again["verdict"]) == (under_way + 1, "AC")
        assert ada.ask("GET", f"/ui/submissions/{lost}").status == 404
        assert ada.post("/ui/clarifications", text="?")["id"] == question + 1
        assert sentences(server.host()) == [
            f"Restored the backup of {line['made']} from {backup}.", "Hid the problem first.",
            "Started the contest."]

    replaced = folder / line["replaced"]
    assert (replaced / "problems/first/hidden.ans").read_text() == "spoilt\n"
    with closing(sqlite3.connect(replaced / "site.db")) as database:
        assert database.execute("SELECT max(id) FROM submissions").fetchone() == (under_way,)


def test_a_deleted_course_comes_back_whole_from_a_backup(judge, folder, home):
    club, backup = write_files(folder / "club", {"site.yaml": "name: School\n"}), folder / "backup"
    home()
    with Server(judge, club) as server:
        course = SiteCourse(server)
        ada, work = course.enrol("ada"), course.set("words")
        work.hand_in(ada, HALF)
        work.mark(course.teacher, ada, f"items/{work.add_item('Untidy', -1)}", applies=True)
        work.mark(course.teacher, ada, "comments", text="Why?", attempt=1, file="first.py", line=2)
        work.release(shows_solution=True)
        ada.post(work / "regrades", text="Please")
        eventually(lambda: not ada.get(work / "attempts/1")["is_explaining"])

        def read_all(teacher):
            pages = [teacher.get(path) for path in [
                COURSE, f"{COURSE}/log", f"{COURSE}/people", work / "staff", work / "marks",
                work / f"students/{ada.id}"]]
            return [teacher.get(f"{work.path}?student={ada.id}") | {"now_ms": 0}, *pages]

        before = read_all(course.teacher)
        assert before[0]["marks"]["total"] == 4
        assert all(text in str(before[0]) for text in ["Why?", "Please", SOLUTION_MARK])
        run(judge, "backup", club, backup)
        course.teacher.post(f"{COURSE}/delete", id="cs1")
        assert sentences(course.teacher) == [
            "Deleted the course “Programming 1” (cs1).", f"Saved a backup in {backup}.",
            "Made the course “Programming 1” (cs1)."]

        run(judge, "restore", backup, club)
        work.teacher = server.host()
        assert read_all(work.teacher) == before
        assert work.hand_in(work.teacher, RIGHT)["results"][0]["score"] == 10


def test_a_download_brings_the_whole_folder_to_another_place(judge, folder, home):
    club = make_contest(folder, "practice: true\n", {
        "https-key.pem": "KeyMark", ".git/config": "", "notes/ünï " + "x" * 150: "long name",
        "notes/tool": "#!/bin/sh\n", os.fsdecode(b"notes/latin \xe9"): "no UTF-8"})
    (club / "notes/tool").chmod(0o755)
    (club / "notes/empty").mkdir()
    (club / "notes/large").write_bytes(os.urandom(300_000))
    (club / "notes/inner").symlink_to("tool")
    (club / "notes/broken").symlink_to("nowhere")
    (club / "notes/around").symlink_to(folder)
    (club / "problems/first").rename(folder / "outside")
    (club / "problems/first").symlink_to(folder / "outside")
    home()
    with Server(judge, club) as server:
        ada, host = server.sign_up("ada"), server.host()
        ada.judged(ada.submit(RIGHT))
        board = host.get("/ui/board")
        host.open("GET", "/ui/host/backup").close()
        reply = host.ask("GET", "/ui/host/backup")
        assert reply.headers["Content-Disposition"].startswith('attachment; filename="club-')
        assert sentences(host) == ["Downloaded a backup."] * 2
        assert "broken: is a broken link" in server.stderr
        assert "around: leads to a folder around it" in server.stderr
    assert b"KeyMark" not in gzip.decompress(reply.content)
    (folder / "saved").write_bytes(reply.content)
    shutil.rmtree(folder / "outside")

    moved = folder / "moved"
    assert "kept in" not in run(judge, "restore", folder / "saved", moved).stdout
    assert moved.stat().st_mode & 0o777 == 0o700
    assert os.access(moved / "notes/tool", os.X_OK) and (moved / "notes/empty").is_dir()
    assert (moved / "notes/inner").resolve() == moved / "notes/tool"
    assert contents(moved / "notes") == contents(club / "notes")
    with Server(judge, moved) as server:
        ada = server.log_in("ada")
        assert ada.get("/ui/board") == board
        assert ada.judged(ada.submit(WRONG))["verdict"] == "WA"


def test_a_file_that_is_saved_again_during_a_backup_is_not_cut_short(judge, folder):
    club = make_contest(folder, more={"notes/b": "old"})
    (club / "notes/a").write_bytes(os.urandom(16 << 20))  # more than a connection holds unread
    with Server(judge, club) as server, server.host().open("GET", "/ui/host/backup") as response:
        (club / "notes/b").write_text("new and longer")
        content = response.read()
    with tarfile.open(fileobj=io.BytesIO(content)) as tar:
        assert tar.extractfile("notes/b").read() in (b"old", b"new and longer")


def repack(content, change):
    """`change` takes and gives a list of (TarInfo, bytes)."""
    with tarfile.open(fileobj=io.BytesIO(content)) as tar:
        entries = [(each, tar.extractfile(each).read() if each.isfile() else b"") for each in tar]
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", format=tarfile.GNU_FORMAT) as tar:
        for entry, data in change(entries):
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def test_what_cannot_be_restored_is_refused_and_changes_nothing(judge, folder, home):
    club, backup = make_site(folder), folder / "backup"
    write_files(folder, {"papers/thesis.txt": "mine"})
    shutil.copy(REPOSITORY / "tests/fixtures/backup-1/kept.tar.gz", folder)
    home()
    assert "is inside" in run(judge, "backup", club, club / "a.tar.gz", status=2).stderr
    assert "has no site.yaml" in run(judge, "backup", folder / "papers", backup, status=2).stderr
    run(judge, "backup", club, backup)
    good, before = backup.read_bytes(), contents(club)
    newer = json.dumps({"format": 2}).encode()
    for content, cause in [
        (b"some text", "is not a backup"),
        (good[:len(good) // 2], "is damaged"),
        (repack(good, lambda all: all[:-1]), "damaged or cut short"),
        (repack(good, lambda all: [(entry, data.replace(b"plain", b"plaim"))
                                   for entry, data in all]), "damaged or cut short"),
        (repack(good, lambda all: all[1:]), "is not a backup"),
        (repack(good, lambda all: [(all[0][0], newer)]), "made by a newer judge"),
        (repack(good, lambda all: [*all, (tarfile.TarInfo("../out"), b"")]), "is not a backup"),
        ((folder / "kept.tar.gz").read_bytes(), "is a backup of one contest"),
    ]:
        (folder / "bad").write_bytes(content)
        assert cause in run(judge, "restore", folder / "bad", club, status=2).stderr
        assert contents(club) == before
    assert "is not empty" in run(judge, "restore", backup, folder / "papers", status=2).stderr
    run(judge, "restore", folder / "papers/thesis.txt", folder / "new", status=2)
    assert not (folder / "new").exists()

    (club / "contests/one/problems.yaml").write_text("- half-typ\n")
    run(judge, "backup", club, backup)
    assert "would not start" in run(judge, "restore", backup, club, status=2).stderr
    assert "must be mended" in run(judge, "restore", backup, folder / "new").stderr
    assert os.listdir(club / ".maintenance") == [".gitignore"]


def test_format_1_is_restored_over_a_damaged_store(judge, folder, home):
    club = make_contest(folder, more={"contest.db": "damaged " * 1000, "own.pem": "stays"})
    backup = shutil.copy(REPOSITORY / "tests/fixtures/backup-1/kept.tar.gz", folder)
    home()
    assert "not a database" in run(judge, "backup", club, folder / "new", status=2).stderr
    run(judge, "restore", backup, club)
    assert (club / "own.pem").read_text() == "stays" and not (club / "problems/first").exists()
    original = contents(REPOSITORY / "tests/fixtures/contest-1/problems")
    assert contents(club / "problems") == original
    assert query(club, "SELECT count(*) FROM submissions") == [(6,)]
    assert query(club, "SELECT submission FROM last_ids") == [(100_006,)]


@pytest.mark.parametrize("is_decided, name", [(False, "Old"), (True, "New")])
def test_a_restore_that_was_cut_short_is_finished_or_undone(judge, folder, home, is_decided, name):
    files = {".maintenance/leaving/site.yaml": "name: Old\n"}
    if is_decided:
        files[".maintenance/arriving/site.yaml"] = "name: New\n"
    club = write_files(folder / "club", files)
    home()
    with Server(judge, club) as server:
        assert Client(server).get("/ui/state")["site"]["name"] == name
    kept = [path.read_text() for path in club.glob(".maintenance/*/site.yaml")]
    assert kept == ["name: Old\n"] * is_decided


def test_the_log_says_what_changed_about_members_and_teams(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host = server.host()
        host.post("/ui/host/import-plan", base64=base64.b64encode(b"name\nAda").decode())
        ada = host.post("/ui/host/accounts", username="ada", password=PASSWORD, team_name="Red")
        host.post("/ui/host/passwords", ids=[ada["id"]])
        for team_name, is_host in [("Red", False), ("Blue", False), ("", True), ("", False)]:
            host.post(f"/ui/host/accounts/{ada['id']}", name="ada", team_name=team_name,
                      is_host=is_host)
        one = host.within("one")
        one.post("/ui/host/teams", name="Green", usernames=["ada"])
        path = "/ui/host/teams/" + one.get("/ui/teams")[0]["id"]
        for usernames in [["ada"], []]:
            one.post(path, name="Gold", usernames=usernames)
        assert sentences(host)[::-1] == [
            "Added the account ada. Put them in the team “Red”.",
            "Made new passwords for ada.",
            "Saved ada with no change.",
            "Put ada in the team “Blue”.",
            "Took ada out of their team. Made ada a host.",
            "Made ada a plain member.",
            "Made the team “Green” of ada.",
            "Changed a team to “Gold”, of ada.",
            "Dissolved the team “Gold”."]


def test_a_contest_does_not_get_the_log_of_a_deleted_one(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host = server.host()
        old = host.post("/ui/host/contests", **contest_form("first"))["id"]
        host.within(old).post("/ui/host/delete", name="Week 1")
        assert host.post("/ui/host/contests", **contest_form("first", name="WEEK 1"))["id"] == old
        assert sentences(host.within(old)) == []
        assert host.get("/ui/host/log")["entries"][1]["contest"] == "Week 1"


def test_the_log_is_in_words_and_in_pages(judge, folder, home, browser):
    club = make_contest(folder)
    home()
    with Server(judge, club) as server:
        host = server.host()
        ada = host.post("/ui/host/accounts", username="ada", password=PASSWORD)["id"]
        host.post(f"/ui/host/accounts/{ada}", name="<b>Ada</b>", password=PASSWORD)
        host.post(f"/ui/host/accounts/{ada}", is_disabled=True, rows=[{"secret": PASSWORD}],
                  table=f"username,password\nada,{PASSWORD}")
        host.post("/ui/host/start")
        host.post("/ui/host/extend", minutes=2.5)
        run(judge, "backup", club, folder / "saved")
        assert sentences(host) == [
            f"Saved a backup in {folder}/saved.", "Extended the contest by 2.5 min.",
            "Started the contest.", "Disabled ada.",
            "Set the name of ada to “<b>Ada</b>”. Gave ada a new password.",
            "Added the account ada."]
        assert PASSWORD not in str(query(club, "SELECT * FROM host_log"))
        assert host.ask("GET", "/ui/host/log?before=x").status == 400

        details = json.dumps({"is_loud": True, "tones": ["a", "b"], "password": "…"})
        query(club, "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 95)"
                    " INSERT INTO host_log"
                    f" SELECT NULL, 5, 1, 0, NULL, 'bells/' || i, '{details}' FROM n")
        visitor = Visitor(browser, "host", server.url)
        visitor.log_in(server.username, server.password)
        visitor.find("nav a", "Log").click()
        older = visitor.find("a", "Older")
        rows = visitor.texts(".host-log li")
        assert len(rows) == 100 and "A command on the server" in rows[0] and "<b>Ada" in rows[4]
        older.click()
        visitor.sees(".host-log li", "Did “bells 1” (is loud: yes; tones: a, b).")
        assert complaints(browser) == []
