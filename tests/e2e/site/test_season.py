"""A site of several contests: its archive, upsolving, virtual contests and season."""

import shutil
import sqlite3
from contextlib import closing

from harness import write_files
from packages import validator
from serving import (EDITORIAL, MARKER, PASSWORD, RIGHT, WRONG, Client, Server, make_site, program,
                     refused_start)

MINUTE_MS = 60 * 1000


def change(club, sql):
    with closing(sqlite3.connect(club / "site.db")) as database, database:
        database.execute(sql)


def send(client, source, problem="first"):
    return client.judged(client.submit(source, problem=problem))


def ranking(client, path="/ui/board"):
    return [(row["team_id"], row["score"]["num_solved"]) for row in client.get(path)["rows"]]


def statuses(member):
    return [(each["contest"], each["id"], each["has_tried"], each["has_solved"])
            for each in member.get("/ui/archive")]


def ratings(member):
    return [(row["rank"], row["name"], row["contests"], row["rating"])
            for row in member.get("/ui/season")]


def test_a_contest_is_hidden_until_it_starts_and_then_stays_open(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host, ada, bob = server.host(), server.sign_up("ada"), server.sign_up("bob")
        host.within("one").post("/ui/host/start")
        assert send(ada.within("one"), WRONG)["verdict"] == "WA"
        assert ada.within("one").ask("GET", "/ui/problems/second").status == 404
        assert ada.within("two").ask("GET", "/ui/problems/second").status == 403
        assert ada.within("two").ask("GET", "/ui/submissions/1").status == 404
        assert bob.within("one").ask("GET", "/ui/submissions/1").status == 404
        assert ada.within("one").ask("GET", "/ui/upsolving").status == 409
        assert "second" not in str([ada.get("/ui/contests"), ada.get("/api/contests")])
        assert statuses(ada) == []

        host.within("one").post("/ui/host/end")
        assert statuses(ada) == [("one", "first", True, False)]
        assert statuses(bob) == [("one", "first", False, False)]
        send(bob.within("one"), RIGHT)
        assert statuses(bob) == [("one", "first", True, True)]
        assert ranking(ada.within("one")) == [("ada", 0)]
        assert ranking(ada.within("one"), "/ui/upsolving") == [("bob", 1), ("ada", 0)]


def test_the_upsolving_board_keeps_the_freeze(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host, ada = server.host().within("one"), server.sign_up("ada").within("one")
        host.post("/ui/host/start")
        host.post("/ui/host/freeze")
        send(ada, RIGHT)
        host.post("/ui/host/end")
        assert ranking(Client(server).within("one"), "/ui/upsolving") == [("ada", 0)]
        assert server.sign_up("bob").within("one").ask("POST", "/ui/virtual", {}).status == 409


def test_a_problem_that_is_used_again_hides_its_editorial_meanwhile(judge, folder):
    with Server(judge, make_site(folder, {"contests/two/problems.yaml": "- first\n"})) as server:
        host, ada = server.host(), server.sign_up("ada").within("one")
        for week, action, is_shown in [("one", "start", False), ("one", "end", True),
                                       ("two", "start", False), ("two", "end", True)]:
            host.within(week).post(f"/ui/host/{action}")
            assert (EDITORIAL in str(ada.get("/ui/problems/first"))) == is_shown, (week, action)
            is_taken_elsewhere = (week, action) == ("two", "start")
            status = ada.ask("POST", "/ui/submissions", program(RIGHT)).status
            assert status == (409 if is_taken_elsewhere else 201)


def test_only_a_running_contest_takes_programs_for_its_problems(judge, folder):
    club = make_site(folder, {
        "contests/two/problems.yaml": "- first\n",
        "contests/three/problems.yaml": "- first\n",
        "contests/three/contest.yaml": "duration: 1:00:00\nshow_tests: true\n"})
    with Server(judge, club) as server:
        host, ada, bob = server.host(), server.sign_up("ada"), server.sign_up("bob")

        def answers(*weeks):
            return [ada.within(week).ask("POST", "/ui/submissions", program(RIGHT)).status
                    for week in weeks]

        host.within("one").post("/ui/host/start")
        change(club, f"UPDATE contests SET started_ms = started_ms - {61 * MINUTE_MS}"
                     " WHERE id = 'one'")
        ada.within("one").post("/ui/virtual")
        assert answers("one") == [201]
        for week in ["two", "three"]:
            host.within(week).post("/ui/host/start")
        assert answers("one", "two", "three") == [409, 201, 201]
        assert "when that is over" in bob.within("one").ask(
            "POST", "/ui/virtual", {}).json["message"]
        for week in ["two", "three"]:
            host.within(week).post("/ui/host/end")
        assert answers("one", "two") == [201, 409]
        bob.within("one").post("/ui/virtual")


def test_a_virtual_team_meets_the_real_ones_as_they_stood_at_that_minute(judge, folder):
    club = make_site(folder, {"problems/first/judge.yaml": "reveal: all\n"})
    with Server(judge, club) as server:
        host = server.host().within("one")
        ada, late = (server.sign_up(name).within("one") for name in ["ada", "late"])
        host.post("/ui/host/start")
        send(ada, RIGHT)
        assert late.ask("POST", "/ui/virtual", {}).status == 409
        server.stop()
        change(club, f"UPDATE contests SET started_ms = started_ms - {90 * MINUTE_MS}"
                     " WHERE id = 'one'")
        change(club, f"UPDATE submissions SET time_ms = time_ms - {60 * MINUTE_MS}")
        server.start()
        late.post("/ui/virtual")
        for client, status in [(late, 409), (ada, 409), (host, 403)]:
            assert client.ask("POST", "/ui/virtual", {}).status == status

        def is_told():
            return [EDITORIAL in str(late.get("/ui/problems/first")),
                    MARKER in str(late.get("/ui/submissions/2")),
                    late.ask("POST", "/ui/submissions/2/explain", {}).status == 200]

        def pass_minutes(minutes):
            span_ms = minutes * MINUTE_MS
            change(club, f"UPDATE teams SET virtual_start_ms = virtual_start_ms - {span_ms}"
                         " WHERE id = 'late'")

        send(late, WRONG)
        assert is_told() == [False] * 3
        assert ranking(late) == [("ada", 0), ("late", 0)]
        pass_minutes(35)
        assert send(late, RIGHT)["counts"]
        assert [(row["team_id"], row["score"]["total_time"])
                for row in late.get("/ui/board")["rows"]] == [("ada", 30), ("late", 35 + 20)]
        assert ranking(ada) == [("ada", 1)]
        pass_minutes(30)
        assert is_told() == [True] * 3


def test_the_season_sums_the_contests_that_are_final_and_unfrozen(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host = server.host()
        ada, bob, cat, dan = map(server.sign_up, ["ada", "bob", "cat", "dan"])
        weeks = [("one", "first", [(ada, RIGHT), (bob, WRONG), (bob, RIGHT), (cat, "print((")]),
                 ("two", "second", [(bob, RIGHT), (dan, WRONG), (dan, RIGHT)])]
        for week, problem, tries in weeks:
            host.within(week).post("/ui/host/start")
            host.within(week).post("/ui/host/freeze")
            for member, source in tries:
                send(member.within(week), source, problem)
            host.within(week).post("/ui/host/end")
            host.within(week).post("/ui/host/finalize")
        assert ratings(ada) == []
        host.within("one").post("/ui/host/unfreeze")
        send(dan.within("one"), RIGHT)
        after_one = [(1, "ada", 1, 100), (2, "bob", 1, 66.7), (3, "cat", 1, 0)]
        assert ratings(ada) == after_one
        host.within("two").post("/ui/host/unfreeze")
        assert ratings(ada) == [(1, "bob", 2, 166.7), (2, "ada", 1, 100), (3, "dan", 1, 50),
                                (4, "cat", 1, 0)]
        host.within("two").post("/ui/host/reopen")
        assert ratings(ada) == after_one


def test_teammates_share_their_points_but_not_with_one_who_joins_later(judge, folder):
    def accounts(*names):
        return {"accounts.yaml": "".join(
            f"- {{username: {name}, password: {PASSWORD}, team_id: duo}}\n" for name in names)}

    club = make_site(folder, accounts("ada", "bob"))
    with Server(judge, club) as server:
        host = server.host().within("one")
        host.post("/ui/host/start")
        send(server.log_in("bob").within("one"), RIGHT)
        assert len(server.log_in("ada").within("one").get("/ui/submissions")) == 1
        assert host.get("/ui/board")["teams"] == {"duo": "ada"}
        host.post("/ui/host/end")
        host.post("/ui/host/finalize")
        server.stop()
        write_files(club, accounts("ada", "bob", "cat"))
        server.start()
        cat = server.log_in("cat")
        send(cat.within("one"), RIGHT)
        assert ratings(cat) == [(1, "ada", 1, 100), (1, "bob", 1, 100)]


def test_a_contest_leaves_with_its_folder_unless_it_has_results(judge, folder):
    club = make_site(folder)
    with Server(judge, club) as server:
        host, ada = server.host(), server.sign_up("ada")
        host.within("one").post("/ui/host/start")
        send(ada.within("one"), RIGHT)
        send(host.within("two"), RIGHT, "second")
        server.stop()
        shutil.rmtree(club / "contests/two")
        (club / "contests/one").rename(club / "contests/first-week")
        assert 'write "id: one"' in refused_start(judge, club)
        write_files(club, {"contests/first-week/contest.yaml": "id: one\nduration: 1:00:00\n"})
        server.start()
        assert [each["contest"]["id"] for each in ada.get("/ui/contests")] == ["one"]
        assert ranking(ada.within("one")) == [("ada", 1)]


def test_a_former_username_does_not_lead_into_its_teams(judge, folder):
    entry = "- {username: %s, password: " + PASSWORD + "}\n"
    club = make_site(folder, {"site.yaml": "signup: true\n", "accounts.yaml": entry % "ada"})
    with Server(judge, club) as server:
        server.host().within("one").post("/ui/host/start")
        send(server.log_in("ada").within("one"), RIGHT)
        server.stop()
        write_files(club, {"accounts.yaml": entry % "lovelace, was: ada"})
        server.start()
        reply = Client(server).ask("POST", "/ui/signup", {"username": "ada", "password": PASSWORD})
        assert reply.status == 409


def test_who_came_after_a_mistaken_start_is_ranked_in_the_real_contest(judge, folder):
    settings = "duration: 1:00:00\nstart_time: %d-01-01T10:00:00Z\n"
    club = make_site(folder, {"contests/one/contest.yaml": settings % 2001})
    with Server(judge, club) as server:
        ada = server.sign_up("ada").within("one")
        send(ada, WRONG)
        server.stop()
        write_files(club, {"contests/one/contest.yaml": settings % 2099})
        server.start()
        server.host().within("one").post("/ui/host/start")
        send(ada, RIGHT)
        assert ranking(ada) == [("ada", 1)]


def test_some_of_the_points_do_not_solve_a_problem(judge, folder):
    halves = "say('score.txt', 100 if input() == 'right' else 50)\nsys.exit(42)\n"
    club = make_site(folder, {
        "contests/one/contest.yaml": "duration: 1:00:00\nscoreboard_type: score\n",
        "contests/one/problems.yaml": "- halves\n",
        "problems/halves/problem.yaml": "problem_format_version: 2025-09\nname: Halves\n"
                                        "type: scoring\nlimits: {time_limit: 1}\n",
        "problems/halves/data/secret/1.in": "1\n",
        "problems/halves/data/secret/1.ans": "right\n",
        "problems/halves/output_validator/v.py": validator(halves),
    })
    with Server(judge, club) as server:
        host, ada, bob = server.host().within("one"), server.sign_up("ada"), server.sign_up("bob")
        host.post("/ui/host/start")
        for member, source, score in [(ada, "print('other')", 50), (bob, "print('right')", 100)]:
            judged = send(member.within("one"), source, "halves")
            assert (judged["verdict"], judged["score"]) == ("AC", score)
        host.post("/ui/host/end")
        assert [(row["team_id"], "first_to_solve" in row["problems"][0])
                for row in host.get("/ui/board")["rows"]] == [("bob", True), ("ada", False)]
        assert [statuses(ada), statuses(bob)] == [[("one", "halves", True, False)],
                                                  [("one", "halves", True, True)]]


def test_a_member_finds_their_way_round_a_new_site(judge, folder, visit):
    club = folder / "club"
    assert judge("new", "site", club).status == 0
    write_files(club, {"contests/week-1/problems.yaml": "- first\n",
                       "contests/week-1/contest.yaml": "name: Week 1\nduration: 2:00:00\n",
                       "problems/first/1.in": "plain 1\n", "problems/first/1.ans": "plain\n"})
    with Server(judge, club) as server:
        host = server.host().within("week-1")
        host.post("/ui/host/start")
        send(server.sign_up("ada").within("week-1"), RIGHT)
        change(club, f"UPDATE contests SET started_ms = started_ms - {121 * MINUTE_MS}")
        change(club, f"UPDATE submissions SET time_ms = time_ms - {60 * MINUTE_MS}")
        host.post("/ui/host/finalize")

        member = visit("bob", server)
        member.sign_up("bob", "Bob")
        member.sees(".over .contests li", "Week 1")
        member.confirm("Take it virtually")
        member.sees(".clock", "left")
        member.find(".problems a").click()
        member.write("python3", RIGHT)
        member.press("Submit")
        member.sees(".submissions .pill", "")
        member.go("scoreboard")
        member.sees(".standings .mine .total b", "1")
        member.find("nav a", "Home").click()
        member.find("nav a", "Archive").click()
        member.sees(".problems .pill", "solved")
        member.find("nav a", "Season").click()
        member.sees(".season tbody tr", "1 ada 1 100.0")


def test_a_host_is_led_to_the_season_and_its_ratings_fit_a_phone(judge, folder, visit):
    with Server(judge, make_site(folder)) as server:
        week = server.host().within("one")
        week.post("/ui/host/start")
        week.post("/ui/host/freeze")
        send(server.sign_up("w" * 40).within("one"), RIGHT)
        week.post("/ui/host/end")
        host = visit("host", server)
        host.log_in(server.username, server.password)
        host.sees(".reminder", "press Unfreeze and Finalize.")
        week.post("/ui/host/finalize")
        host.sees(".reminder", "press Unfreeze.")
        host.go("season")
        host.sees("main", "finalized and unfrozen")
        week.post("/ui/host/unfreeze")
        host.page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False})
        rating = host.find(".season b", "100.0").rect
        assert rating["x"] + rating["width"] <= 360
        host.go("contests")
        host.sees(".over .clock", "Final")
        assert host.texts(".reminder") == []


def test_the_form_of_a_contest_explains_its_limits_and_its_wait(judge, folder, visit):
    with Server(judge, make_site(folder)) as server:
        host = visit("host", server)
        host.log_in(server.username, server.password)
        host.go("new")
        host.fill(name="Week 3")
        host.find("[data-problem=first]").click()
        host.sees(".contest-form p.faint", "time limit")
        host.page.execute_script("window.fetch = () => new Promise(() => {})")
        host.press("Make the contest")
        host.sees(".contest-form [role=status]", "Preparing the problems")
