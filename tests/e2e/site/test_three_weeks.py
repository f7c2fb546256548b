"""Three weeks of a club, all in the browser: nobody touches the site's files or restarts it."""

import time

from classes import zipped
from harness import write_files
from hosting import DOUBLE
from packages import RIGHT, WRONG
from serving import Server

FIRST_WEEK_SECONDS = 20
TRIPLE = "print(3 * int(input()))\n"
ROSTER = "\ufeffClub roster;\r\nName;Email\r\nAda;ada@example.org\r\nBob;\r\nCat;\r\n"


def triple(last_answer):
    return zipped({"problem.md": "# Triple\n", "submissions/accepted/right.py": TRIPLE,
                   "sample.in": "1\n", "sample.ans": "3\n", "2.in": "2\n", "2.ans": last_answer})


def enter(visitor, contest):
    visitor.find(f".contests a[href^='contests/{contest}/']").click()


def make_contest(host, name, problem, **fields):
    host.follow("Contests", "New contest")
    host.fill(name=name, **fields)
    host.find(f"[data-problem={problem}]").click()


def submit(member, source, *verdicts):
    member.write("python3", source)
    member.press("Submit")
    member.sees(".submissions .pill", *verdicts)


def set_up(host, folder):
    """The members' usernames and passwords."""
    write_files(folder, {"double-3$linux.zip": zipped(DOUBLE | {"editorial.md": "Add it twice.\n"}),
                         "triple.zip": triple("7\n"), "roster.csv": ROSTER})
    host.follow("Library")
    host.choose_files("header [type=file]", folder / "double-3$linux.zip", folder / "triple.zip")
    host.sees(".sent-problems .row", "checked added", "1 error added")
    host.sees(".sent-problems .box", 'expected "7", got "6"')
    host.find(".library summary").click()
    host.follow("Preview")
    host.sees(".statement-text", "Double it.")
    host.follow("Home", "Accounts")
    host.press("Import a sheet")
    host.choose_files("[type=file]", folder / "roster.csv")
    host.press("Add 3 members")
    host.sees(".slips b", "Ada", "Bob", "Cat")
    slips = host.texts(".slips dd")
    host.confirm("Done")
    return zip(slips[1::3], slips[2::3])


def play_week_one(host, ada, bob):
    """It is scheduled, started early, frozen, ended early and resolved."""
    make_contest(host, "Week 1", "double", freeze="120")
    host.set_time("start_time", "2099-03-01T18:00")
    host.press("Make the contest")
    host.sees(".controls p", "Starts at Mar 1, 6:00")
    ada.sees(".before .contests li", "Week 1")
    enter(ada, "week-1")
    ada.find(".countdown")
    host.confirm("Start")
    started = time.monotonic()
    ada.find(".problems a").click()
    submit(ada, RIGHT, "accepted")
    enter(bob, "week-1")
    bob.find(".problems a").click()
    submit(bob, WRONG, "wrong answer")
    # Whoever takes it virtually gets only as long as it lasted.
    time.sleep(max(started + FIRST_WEEK_SECONDS - time.monotonic(), 0))
    host.confirm("End now")
    host.confirm("Finalize")
    host.follow("Resolver")
    for words in ["Bob did not solve A", "Next: Ada", "Ada solved A", "All results are revealed"]:
        host.press("Next")
        host.sees(".commentary", words)
    host.confirm("Unfreeze")
    bob.press("Editorial")
    bob.sees(".statement-text", "Add it twice.")
    submit(bob, RIGHT, "accepted", "wrong answer")
    bob.follow("Scoreboard")
    bob.sees(".standings tbody .total b", "1", "0")
    bob.press("With upsolving")
    bob.sees(".standings tbody .total b", "1", "1")
    host.go("host")


def play_week_two(host, ada, bob, folder):
    """A team meets a wrong test, which the host corrects meanwhile."""
    make_contest(host, "Week 2", "triple")
    host.press("Make the contest")
    host.confirm("Start")
    for member in [ada, bob]:
        enter(member, "week-2")
        member.follow("Team")
    ada.fill(name="Red\n")
    bob.fill(code=ada.find(".own-team code").text + "\n")
    bob.sees(".own-team li", "Ada", "Bob")
    bob.go("problems/triple")
    submit(bob, TRIPLE, "wrong answer")
    host.follow("Home", "Library")
    write_files(folder, {"triple.zip": triple("6\n")})
    host.choose_files("header [type=file]", folder / "triple.zip")
    host.press("Replace triple")
    host.sees(".sent-problems .row", "checked replaced")
    host.follow("Contests")
    enter(host, "week-2")
    host.follow("Control")
    host.sees(".outdated", "1 verdict from before it changed")
    host.confirm("Rejudge")
    bob.sees(".submissions .pill", "accepted")
    host.confirm("End now")
    host.confirm("Finalize")


def play_week_three(host, cat):
    """One who missed the first week catches up, and the host opens a problem for practice."""
    cat.find(".over .contests li:last-child button").click()
    cat.find("dialog button.primary").click()
    cat.sees(".clock", "left")
    cat.find(".problems a").click()
    cat.sees(".statement-text", "Double it.")
    assert "Editorial" not in cat.texts("button")
    submit(cat, RIGHT, "accepted")
    cat.follow("Scoreboard")
    cat.sees(".standings .mine .total b", "1")
    cat.follow("Home", "Archive")
    cat.sees(".problems li", "Triple Week 2", "Double Week 1 solved")
    host.follow("Library")
    host.find("[type=search]").send_keys("triple")
    host.sees(".library summary", "Triple")
    host.find(".library summary").click()
    host.confirm("Open")
    cat.sees(".problems li", "Triple Library", "Triple Week 2", "Double Week 1 solved")


def test_three_weeks_of_a_club(judge, folder, visit):
    assert judge("new", "site", folder / "club").status == 0
    with Server(judge, folder / "club") as server:
        host, ada, bob, cat = (visit(name, server) for name in ["host", "ada", "bob", "cat"])
        host.log_in(server.username, server.password)
        for member, login in zip([ada, bob, cat], set_up(host, folder), strict=True):
            member.log_in(*login)
        play_week_one(host, ada, bob)
        for visitor in [host, ada, bob]:
            visitor.follow("Home")
        play_week_two(host, ada, bob, folder)
        host.follow("Home")
        play_week_three(host, cat)
        cat.follow("Season")
        cat.sees(".season tbody tr", "1 Ada 2 200.0", "2 Bob 2 100.0")
        host.follow("Log")
        host.find(".host-log")
        assert sum("Week 2" in entry for entry in host.texts(".host-log li")) >= 3
        assert len(host.page.get_log("browser")) == 1, "the refusal to overwrite a problem"
