"""Teams that are formed for one contest of a site."""

import json
import select
import sqlite3
from contextlib import closing

from serving import PASSWORD, RIGHT, Server, make_site, program


def enter(server, *names):
    return [server.sign_up(name).within("one") for name in names]


def refusal(client, path, **body):
    reply = client.ask("POST", path, body)
    assert reply.status >= 400, reply
    return reply.json["message"]


def make_team(client, name):
    client.post("/ui/teams", name=name)
    return client.get("/ui/teams")[0]["join_code"]


def teams(client):
    return {team["name"]: [member["name"] for member in team["members"]]
            for team in client.get("/ui/teams")}


def board(client):
    return sorted(client.get("/ui/board")["teams"].values())


def test_members_form_a_team_until_it_has_taken_part(judge, folder):
    club = make_site(folder, {"contests/one/contest.yaml": "duration: 1:00:00\nteam_size: 2\n"})
    with Server(judge, club) as server:
        host, (ada, bob, cat) = server.host().within("one"), enter(server, "ada", "bob", "cat")
        code = make_team(ada, " Red ")
        assert code not in str([cat.get("/ui/teams"), cat.get("/ui/board"), cat.get("/ui/state")])
        assert "no team" in refusal(bob.within("two"), "/ui/teams/join", code=code)
        bob.post("/ui/teams/join", code=f" {code.upper()}")
        assert teams(ada) == {"Red": ["ada", "bob"]} and teams(ada.within("two")) == {}
        assert "full" in refusal(cat, "/ui/teams/join", code=code)
        for name in ["RED", "Bob"]:
            assert "taken" in refusal(cat, "/ui/teams", name=name)
        assert "taken" in refusal(cat, "/ui/signup", username="x", name="red", password=PASSWORD)

        make_team(bob, "Blue")
        assert "no team" in refusal(bob, "/ui/teams/join", code=code)
        bob.post("/ui/teams/leave")
        assert board(cat) == ["Red"]

        host.post("/ui/host/start")
        number = ada.submit(RIGHT)
        code = ada.get("/ui/teams")[0]["join_code"]
        assert "only a host" in refusal(bob, "/ui/teams/join", code=code)
        assert "cannot leave" in refusal(ada, "/ui/teams/leave")
        assert "cannot leave" in refusal(ada, "/ui/teams", name="Fresh")
        assert bob.ask("GET", f"/ui/submissions/{number}").status == 404
        code = make_team(cat, "Blue")
        bob.post("/ui/clarifications", text="?")
        assert "cannot leave" in refusal(bob, "/ui/teams/join", code=code)
        assert "limit is 10" in [refusal(bob, "/ui/teams/join", code="x") for _ in range(10)][-1]

        host.post("/ui/host/end")
        assert "over" in refusal(cat, "/ui/teams/leave")
        assert "taken part" in refusal(ada, "/ui/virtual")
        ada.judged(number)
        host.post("/ui/host/finalize")
        cat.post("/ui/virtual")
        assert teams(cat) == {"cat": ["cat"]} and board(host) == ["Blue", "Red", "bob"]


def test_a_submission_on_its_way_does_not_reach_a_team_that_was_left(judge, folder):
    with Server(judge, make_site(folder)) as server:
        ada, bob = enter(server, "ada", "bob")
        server.host().within("one").post("/ui/host/start")
        bob.post("/ui/teams/join", code=make_team(ada, "ada"))
        body, connection = json.dumps(program(RIGHT)).encode(), server.connect()
        connection.request("POST", "/contests/one/ui/submissions", body[:1], {
            "Content-Type": "application/json", "Content-Length": len(body), **ada.headers})
        ada.post("/ui/teams/leave")
        connection.send(body[1:])
        assert connection.getresponse().status == 201
        connection.close()
        assert bob.get("/ui/submissions") == [] and board(bob) == ["ada", "ada (2)"]


def test_a_member_enters_with_the_lasting_team_that_they_have_by_then(judge, folder):
    club = make_site(folder)
    with Server(judge, club) as server, closing(sqlite3.connect(club / "site.db")) as database:
        [ada] = enter(server, "ada")
        server.host().within("one").post("/ui/host/start")
        # The question reads her account as it was, and then waits for this change to end.
        database.execute("UPDATE members SET team_id = 'red', team_name = 'Red' WHERE name = 'ada'")
        with closing(server.connect()) as connection:
            connection.request("POST", "/contests/one/ui/clarifications", '{"text": "?"}',
                               {"Content-Type": "application/json", **ada.headers})
            select.select([connection.sock], [], [], 0.2)
            database.commit()
            assert connection.getresponse().status in (200, 201)
        assert teams(ada) == {"Red": ["ada"]}


def test_a_lasting_team_is_not_joined_once_it_has_taken_part(judge, folder):
    sheet = f"name,password,team\nada,{PASSWORD},Red\nbob,{PASSWORD},Red\n"
    with Server(judge, make_site(folder, {"accounts.csv": sheet})) as server:
        ada, bob = (server.log_in(name).within("one") for name in ["ada", "bob"])
        server.host().within("one").post("/ui/host/start")
        assert "taken" in refusal(bob, "/ui/teams", name="red")
        make_team(bob, "Blue")
        ada.submit(RIGHT)
        bob.post("/ui/teams/leave")
        bob.post("/ui/clarifications", text="?")
        assert bob.get("/ui/submissions") == [] and board(bob) == ["Red", "bob"]
        ada.within("library").post("/ui/clarifications", text="?")
        assert bob.within("library").get("/ui/clarifications") == []
        assert "no teams" in refusal(bob.within("library"), "/ui/teams", name="Blue")


def test_a_host_changes_teams_but_moves_no_work(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host = server.host().within("one")
        ada, bob, cat, dan = enter(server, "ada", "bob", "cat", "dan")
        host.post("/ui/host/teams", name="Red", usernames=["ADA", "bob"])
        path = "/ui/host/teams/" + host.get("/ui/teams")[0]["id"]
        code = make_team(dan, "Blue")
        host.post("/ui/host/accounts/5", is_disabled=True)
        assert "no team" in refusal(cat, "/ui/teams/join", code=code) and board(host) == ["Red"]
        for names, cause in [(["dan"], "disabled"), (["host"], "a host"), (["eve"], "nobody")]:
            assert cause in refusal(host, path, name="Red", usernames=names)
        host.post("/ui/host/accounts/5", is_disabled=False)
        assert "full" in refusal(host, path, name="Red", usernames=["ada", "bob", "cat", "dan"])
        assert "taken" in refusal(host, path, name="blue", usernames=["ada"])
        assert teams(host) == {"Red": ["ada", "bob"], "Blue": ["dan"]}

        host.post("/ui/host/start")
        ada.judged(ada.submit(RIGHT))
        cat.post("/ui/clarifications", text="?")
        assert "stays in it" in refusal(host, path, name="Red", usernames=["bob"])
        assert "cannot leave" in refusal(host, path, name="Red", usernames=["ada", "cat"])
        assert "taking part" in refusal(host, "/ui/host/accounts/3", is_host=True)
        host.post(path, name="Green", usernames=["ada", "dan"])
        assert teams(host) == {"Green": ["ada", "dan"], "cat": ["cat"]}
        assert [len(each.get("/ui/submissions")) for each in (bob, dan)] == [0, 1]

        host.post("/ui/host/end")
        bob.post("/ui/virtual")
        assert "cannot leave" in refusal(host, path, name="Green", usernames=["ada", "bob"])
        host.post("/ui/host/finalize")
        assert "final" in refusal(host, path, name="Gold", usernames=["ada", "dan"])
        assert [(row["name"], row["rating"]) for row in host.get("/ui/season")] == [
            ("ada", 100), ("dan", 100)]


def test_a_team_is_formed_and_changed_in_the_browser(judge, folder, visit):
    with Server(judge, make_site(folder)) as server:
        [bob] = enter(server, "bob")
        ada, host = visit("ada", server), visit("host", server)
        ada.sign_up("ada", "Ada")
        ada.find(".contests a").click()
        ada.find("a", "Form a team").click()
        ada.fill(name="<b>Red\n")
        bob.post("/ui/teams/join", code=ada.find(".own-team code").text)
        ada.sees(".own-team li", "Ada", "bob")
        host.log_in(server.username, server.password)
        host.find(".contests a").click()
        host.find("a", "Teams").click()
        host.sees(".accounts li", "<b>Red Ada, bob")
        host.confirm("Edit", usernames="bob")
        ada.fill(code=bob.get("/ui/teams")[0]["join_code"] + "\n")
        ada.confirm("Leave")
        ada.sees("h2", "Make a team", "Join a team")
