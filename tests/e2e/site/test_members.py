"""Importing members from a spreadsheet, their passwords, and their roles."""

import base64
import json
import socket
import sqlite3
from contextlib import closing

import pytest

from harness import write_files
from serving import PASSWORD, RIGHT, Client, Server, make_contest, make_site, refused_start

ROSTER = "Name,Email,Team\nAda Lovelace,ada@example.org,Red\nBob Hope,,red\nCat,,none\n"


@pytest.fixture(scope="module")
def host(judge, temp_root):
    """Of a site that stays empty."""
    with Server(judge, make_site(temp_root / "sheets")) as server:
        yield server.host()


def ask_for_plan(host, sheet):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return host.ask("POST", "/ui/host/import-plan",
                    {"name": "club.csv", "base64": base64.b64encode(data).decode()})


def plan(host, sheet, *keys):
    reply = ask_for_plan(host, sheet)
    assert reply.status == 200, reply
    return [tuple(row[key] for key in keys) if keys else row for row in reply.json["rows"]]


def import_sheet(host, sheet):
    """As the page does it. Returns the new members' passwords."""
    rows = [row for row in plan(host, sheet) if row["status"] == "new"]
    for row in rows:
        host.post("/ui/host/accounts", **row)
    return {row["username"]: row["password"] for row in rows}


def accounts(host):
    return {each["username"]: each for each in host.get("/ui/host/accounts")}


def can_log_in(server, username, password):
    return Client(server, (username, password)).ask("GET", "/ui/state").status == 200


@pytest.mark.parametrize("sheet, username", [
    ("name\nJosé O'Neil\n", "jose.oneil"),
    ("\ufeffClub list;;\r\n;;\r\nFIRST NAME;Last Name;E-mail\r\n\r\nJosé;O'Neil;j@x.org\r\n",
     "j@x.org"),
    ("Name\tLogin\nJosé O'Neil \t007\n".encode("utf-16"), "007"),
    ("Name,Surname,Username,Email\rJosé,O'Neil,jo,j@x.org\r", "jo"),
    ("Timestamp,Email Address,\"What is your name? (first, last)\"\n1/2/2030,j@x.org,José O'Neil",
     "j@x.org"),
    ("First name,Last name,Email address,Groups\nJosé,O'Neil,j@x.org,Lab 1\n", "j@x.org"),
])
def test_a_sheet_is_read_as_people_save_it(host, sheet, username):
    assert plan(host, sheet, "status", "name", "username", "team_name") == [
        ("new", "José O'Neil", username, None)]


def test_only_the_students_of_a_canvas_gradebook_are_new(host):
    sheet = ('Student,ID,SIS Login ID,Section,Quiz (1)\n,,,,Manual Posting\n'
             '  Points Possible,,,,10\n"Hope, Bob",7,bhope,A,\n"Student, Test",8,f00,A,\n')
    assert plan(host, sheet, "status", "name")[1:] == [
        ("refused", "Points Possible"), ("new", "Bob Hope"), ("refused", "Test Student")]
    assert ask_for_plan(host, sheet).json["unused_columns"] == ["ID", "Section", "Quiz (1)"]


def test_each_refused_row_has_its_line_and_cause(host):
    rows = [("Ada,ada,,,", ""), ("Ada B,ADA,,,", "line 2 has the same username"),
            ("ada ,,,,", "line 2 has the same name"), ("Bob,b b,,,", "a username must be"),
            ("Cat,,zq7,,", "from 8 characters"), ("Dan,,,,teacher", 'not "teacher"'),
            ("Eve,,,Red,host", "cannot be in a team"), (",,,Red,", "has no name"),
            ("Fay,1.2E+11,,,", "rounded"), ("Gus,,,Ada,", "member on line 2"),
            ("Host,hh,,,", "the account host has this name"), ("#N/A,,,,", "formula"),
            ("```,,,,", "no letter"),
            ("Ida,team-0123456789abcdef,,,", "is taken")]
    sheet = "name,username,password,team,role\n" + "\n".join(row for row, _ in rows)
    planned = plan(host, sheet)
    assert "zq7" not in str(planned) and len(planned) == len(rows)
    for line, (row, (_, cause)) in enumerate(zip(planned, rows), 2):
        assert (row["line"], row["status"]) == (line, "refused" if cause else "new")
        assert cause in row["note"]


@pytest.mark.parametrize("sheet, cause", [
    (b"PK\3\4", 'save it from the spreadsheet as "CSV UTF-8"'), (b"", "no header"),
    ("Ada\nBob\n", "says Name, Username or Email"), (b"name\nJos\xe9\n", "club.csv:2: the text"),
    ("name,email,Email\nAda,a@x.org,b@x.org\n", "two columns"),
    ("name\n" + "x\n" * 5001, "at most 5000"), ("name\n" + "x" * 2 ** 20, "1024 KiB"),
], ids=range(7))
def test_what_is_no_sheet_of_members_is_refused_whole(host, sheet, cause):
    reply = ask_for_plan(host, sheet)
    assert reply.status == 400 and cause in reply.json["message"]


def test_a_made_username_gives_way_to_every_other(host):
    sheet = "name,username\nJosé,\nJose,\nJo,jose\nHost!,\n李 雷,\n"
    assert plan(host, sheet, "username") == [
        ("jose2",), ("jose3",), ("jose",), ("host2",), ("李.雷",)]
    assert plan(host, "name\nHope, Bob\n", "name") == [("Hope, Bob",)]
    assert plan(host, "name,team\nHal,HOST\n", "note") == [('the team name "HOST" is taken',)]
    assert plan(host, "email\nbob@x.org\n", "name") == [("bob",)]


def test_importing_twice_adds_nobody_and_only_hashes_are_kept(judge, folder):
    club = make_site(folder)
    with Server(judge, club) as server:
        host = server.host()
        assert len(plan(host, ROSTER)) == 3 and len(accounts(host)) == 1
        passwords = import_sheet(host, ROSTER)
        assert import_sheet(host, ROSTER) == {}
        assert plan(host, f"name,password,role\nCat,{PASSWORD},host\n", "status", "note") == [
            ("known", "keeps their password; is not made a host")]
        assert all(can_log_in(server, *login) for login in passwords.items())

        host.within("one").post("/ui/host/start")
        bob = server.log_in("bob.hope", passwords["bob.hope"]).within("one")
        bob.post("/ui/clarifications", text="?")
        assert [(team["name"], len(team["members"])) for team in bob.get("/ui/teams")] == [
            ("Red", 2)]

        ids = [accounts(host)[name]["id"] for name in ["bob.hope", "host"]]
        for refused, status in [(ids, 409), ([ids[0], 99], 404), (ids[:1] * 2, 400)]:
            assert host.ask("POST", "/ui/host/passwords", {"ids": refused}).status == status
        assert bob.ask("GET", "/ui/teams").status == 200
        [slip] = host.post("/ui/host/passwords", ids=ids[:1])
        assert bob.ask("GET", "/ui/teams").status == 401
        assert can_log_in(server, "bob.hope", slip["password"])
        assert not can_log_in(server, "bob.hope", passwords["bob.hope"])
    with closing(sqlite3.connect(club / "site.db")) as database:
        stored = "".join(database.iterdump())
    pasted = base64.b64encode(b"name,password,role").decode()
    assert "bob.hope" in stored
    assert not any(each in stored for each in [*passwords.values(), slip["password"], pasted])


def test_accounts_csv_lists_members_and_a_host_makes_the_missing_passwords(judge, folder):
    club = make_contest(folder)
    with Server(judge, club) as server:
        server.sign_up("eve")
        server.stop()
        sheet = f"Name;Password;Team;Year\nAda;{PASSWORD};Red;1\nBob;;Red;2\nEve;;Red;2\n"
        write_files(club, {"accounts.csv": sheet})
        server.start()
        assert 'column "Year" is not used' in server.stderr and "no password to 2" in server.stderr
        host = server.host()
        assert list(host.get("/ui/board")["teams"].values()) == ["Red"]
        assert can_log_in(server, "ada", PASSWORD) and not can_log_in(server, "bob", "")
        assert not can_log_in(server, "eve", PASSWORD), "a stranger would be in the team"
        listed = accounts(host)
        reply = host.ask("POST", "/ui/host/passwords", {"ids": [listed["ada"]["id"]]})
        assert "is in accounts.csv" in reply.json["message"]
        [slip] = host.post("/ui/host/passwords", ids=[listed["bob"]["id"]])
        server.stop()
        write_files(club, {"accounts.csv": sheet + "Adà;;;\n"})
        assert "accounts.csv:5: line 2 has the username ada" in refused_start(judge, club)
        write_files(club, {"accounts.csv": sheet})
        server.start()
        assert can_log_in(server, "bob", slip["password"]) and "no longer" not in server.stderr
        server.stop()
        write_files(club, {"accounts.csv": "Name\nEve\n"})
        server.start()
        assert server.stderr.count("no longer lists") == 1
        assert "no longer lists bob, who can still log in" in server.stderr


def test_a_host_changes_roles_and_teams_but_no_result(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        host, ada, bob = server.host(), server.sign_up("ada"), server.sign_up("bob")

        def change(username, **fields):
            path = f"/ui/host/accounts/{accounts(host)[username]['id']}"
            return host.ask("POST", path, fields).status

        def solved():
            board = host.get("/ui/board")
            return {board["teams"][row["team_id"]]: row["score"]["num_solved"]
                    for row in board["rows"]}

        assert change("bob", team_name="Red") == 200 and solved() == {"ada": 0, "Red": 0}
        assert change("bob", team_name="") == 200 and solved() == {"ada": 0, "bob": 0}
        assert change("bob", is_host=True) == 200 and solved() == {"ada": 0}
        bob.post("/ui/host/start")
        for client in [ada, bob]:
            client.judged(client.submit(RIGHT))
        assert change("host", is_host=False) == 409
        assert change("ada", is_host=True) == change("ada", team_name="Red") == 409
        assert change("bob", is_host=False) == 200 and solved() == {"ada": 1, "bob": 0}
        assert bob.ask("GET", "/ui/host/accounts").status == 403
        host.post("/ui/host/end")
        assert change("ada", is_host=True) == 200 and solved() == {"ada": 1, "bob": 0}


def test_a_substitute_brings_a_team_back_but_nobody_joins_a_final_scoreboard(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        host = server.host()

        def add(username, **fields):
            added = host.post("/ui/host/accounts", username=username, password=PASSWORD, **fields)
            return f"/ui/host/accounts/{added['id']}"

        host.post(add("ada", team_name="Red"), is_disabled=True)
        assert host.get("/ui/board")["teams"] == {}
        add("bob", team_name="Red")
        assert list(host.get("/ui/board")["teams"].values()) == ["Red"]

        cat = add("cat")
        host.post(cat, is_host=True)
        for action in ["start", "end", "finalize"]:
            host.post(f"/ui/host/{action}")
        final = host.get("/ui/board")
        host.post(cat, is_host=False)
        assert host.get("/ui/board") == final


def test_a_request_on_its_way_does_not_keep_its_sender_a_host(judge, folder):
    with Server(judge, make_site(folder)) as server:
        host = server.host()
        added = host.post("/ui/host/accounts", username="ada", password=PASSWORD, is_host=True)
        path, ada = f"/ui/host/accounts/{added['id']}", server.log_in("ada")
        body = json.dumps({"is_host": True}).encode()
        with closing(server.connect()) as connection:
            connection.request("POST", path, headers={
                "Content-Type": "application/json", "Content-Length": len(body),
                "Expect": "100-continue", **ada.headers})
            assert connection.sock.recv(1, socket.MSG_PEEK), "it has been admitted"
            host.post(path, is_host=False)
            connection.send(body)
            assert connection.getresponse().status == 403
        assert not accounts(host)["ada"]["is_host"]


def test_a_host_imports_pasted_cells_and_prints_whole_slips(judge, folder, visit):
    printing = pytest.importorskip("printing")
    sheet = "Name,Year\n" + "".join(f"Member {number},1\n" for number in range(21))
    sheet += "Member 0,2\nTotal: 22,"
    with Server(judge, make_site(folder)) as server:
        host = visit("host", server)
        host.log_in(server.username, server.password)
        host.go("accounts")
        host.sees("header p.faint", "from signup in site.yaml")
        host.press("Import a sheet")
        host.fill(cells=sheet)
        host.press("Read the cells")
        host.sees(".plan", "22 new, 0 already there, 1 refused")
        host.find("[aria-label='Add Total: 22']").click()
        host.page.execute_script("scrollTo(0, 0)")
        assert "Columns not used: Year." in host.texts(".plan p")
        host.press("Add 21 members")
        host.sees("h1", "21 slips")
        host.go("season")
        host.go("accounts")
        host.fill(address="https://club.example")
        username, password = host.texts(".slips li:last-child dd")[1:]
        sheets = printing.Printout(host.page).sheets
        assert len(sheets) == 2 and password in sheets[1] and "Log out" not in sheets[0]
        assert all(each.count("Member") == each.count("Password") == each.count("club.example")
                   for each in sheets)
        assert can_log_in(server, username, password)

        host.confirm("Done")
        host.fill(search="MEMBER 16")
        host.press("Choose all 1")
        host.confirm("New passwords")
        host.sees(".slips b", "Member 16")
        assert can_log_in(server, *host.texts(".slips dd")[1:])
        host.confirm("Done")
