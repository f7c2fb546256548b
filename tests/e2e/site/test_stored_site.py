"""A site in each released format opens whole."""

import shutil

from courses import HALF, WRONG, SiteAssignment
from harness import REPOSITORY
from serving import RIGHT, Server, query


def check_contest(member):
    [team] = member.get("/ui/teams")
    assert (team["name"], [each["name"] for each in team["members"]]) == (
        "Équipe rouge", ["Ada", "Bob"])
    kept = [member.get(f"/ui/submissions/{number}") for number in (1, 2)]
    assert [each["verdict"] for each in kept] == ["WA", "AC"]
    assert kept[1]["files"] == [{"name": "a.py", "text": RIGHT}]
    [row] = member.get("/ui/board")["rows"]
    assert (row["score"]["num_solved"], row["score"]["total_time"]) == (1, 20)
    assert [each["text"] for each in member.get("/ui/clarifications")] == ["Is n ≥ 1?"]
    assert [(each["name"], each["rating"]) for each in member.get("/ui/season")] == [
        ("Ada", 100), ("Bob", 100)]


def check_course(work, student):
    assert work.totals() == {"Ada": 8, "Bob": 5, "Cai": 0}
    page = student.get(work.path)
    assert page["tasks"][0]["name"] == "First word" and page["regrades"][0]["answer"] == "No"
    assert [each["text"] for each in page["marks"]["comments"]] == ["The third word"]
    assert [student.get(work / f"attempts/{number}")["files"][0]["text"]
            for number in (1, 2)] == [WRONG, HALF]


def test_a_site_in_format_3_opens_whole(judge, folder):
    club = shutil.copytree(REPOSITORY / "tests/fixtures/site-3", folder / "kept")
    assert query(club, "PRAGMA user_version", "site.db") == [(3,)]
    with Server(judge, club) as server:
        assert server.password is None, "the host's account was made anew"
        bob = server.log_in("bob")
        check_contest(bob.within("one"))
        check_course(SiteAssignment(server.log_in("coach"), "words"), bob)
