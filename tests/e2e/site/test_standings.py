"""judge standings: reading a CLICS event feed. tests/contest pins the rules themselves."""

import json

import pytest

from serving import RIGHT, WRONG, Client, Server, make_contest

CONTEST = {"id": "cup", "name": "Club Cup", "start_time": "2026-03-01T18:00:00+01",
           "duration": "5:00:00", "scoreboard_freeze_duration": "1:00:00.000",
           "scoreboard_type": "pass-fail", "penalty_time": 20}


def event(kind, **data):
    return {"type": kind, "id": data.get("id"), "data": data}


def contest(**changes):
    return {"type": "contest", "id": None, "data": {**CONTEST, **changes}}


def deletion(kind, name):
    return {"type": kind, "id": name, "data": None}


def submission(name, team, time, problem="sum"):
    return event("submissions", id=name, team_id=team, problem_id=problem, contest_time=time)


def judgement(name, of, code, **more):
    return event("judgements", id=name, submission_id=of, judgement_type_id=code, **more)


FEED = [
    contest(),
    {"type": "judgement-types", "id": None, "data": [
        {"id": "AC", "solved": True, "penalty": False},
        {"id": "WA", "solved": False, "penalty": True},
        {"id": "CE", "solved": False, "penalty": False}]},
    event("problems", id="sort", label="B", ordinal=1),
    event("problems", id="sum", label="A", ordinal=0),
    event("teams", id="bob", name="Bob"),
    event("teams", id="ann", name="Ånn"),
    submission("1", "ann", "0:10:59.999"), judgement("j1", "1", "WA"),
    submission("2", "bob", "0:25:00"), judgement("j2", "2", "AC"),
    submission("3", "ann", "0:30:00"), judgement("j3", "3", "AC"),
    event("runs", id="1", judgement_id="j3"),
]
BOARD = [("bob", 1, 25), ("ann", 1, 50)]
REJUDGED = [("ann", 1, 10), ("bob", 1, 25)]
WITHOUT_BOB = [("ann", 1, 50)]
BOB_UNSOLVED = [("ann", 1, 50), ("bob", 0, 0)]


def text_of(events):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in events)


def scoreboard(judge, events, *flags):
    result = judge("standings", "--json", *flags, "-", input=text_of(events))
    assert result.status == 0, result.stderr
    return json.loads(result.stdout)


def summary(board):
    return [(row["team_id"], row["score"]["num_solved"], row["score"]["total_time"])
            for row in board["rows"]]


def test_json_is_a_clics_scoreboard(judge):
    board = scoreboard(judge, [*FEED, event("state", started="2026-03-01T18:00:00+01")])
    assert board.pop("rows")[1] == {
        "rank": 2, "team_id": "ann", "score": {"num_solved": 1, "total_time": 50, "time": 30},
        "problems": [
            {"problem_id": "sum", "num_judged": 2, "num_pending": 0, "solved": True, "time": 30},
            {"problem_id": "sort", "num_judged": 0, "num_pending": 0, "solved": False}]}
    assert board == {
        "time": "2026-03-01T17:30:00.000+00:00", "contest_time": "0:30:00.000",
        "state": {"started": "2026-03-01T17:00:00.000+00:00", "frozen": None, "ended": None,
                  "thawed": None, "finalized": None, "end_of_updates": None}}


def test_the_table_lines_up_and_keeps_names_inert(judge):
    events = [*FEED, event("teams", id="bob", name="Bob", display_name="\x1b[2J漢字"),
              submission("4", "ann", "1:00:00", "sort"), judgement("j4", "4", "WA"),
              submission("5", "ann", "1:01:00", "sort")]
    assert judge("standings", "-", input=text_of(events)).stdout.splitlines()[:5] == [
        "Club Cup",
        "",
        "Rank  Team         Solved  Time      A       B",
        "   1  \\x1b[2J漢字       1    25  *1/25       .",
        "   2  Ånn               1    50   2/30  1/-+1?"]


LATER_EVENTS = {
    "penalty as a time": ([contest(penalty_time="0:05:00")], [("bob", 1, 25), ("ann", 1, 35)]),
    "shorter contest": ([contest(duration="0:30:00")], [("bob", 1, 25), ("ann", 0, 0)]),
    "updated judgement": ([judgement("j1", "1", "AC")], REJUDGED),
    "second judgement": ([judgement("j9", "1", "AC")], REJUDGED),
    "old judgement sent again": ([judgement("j9", "1", "AC"), judgement("j1", "1", "WA")],
                                 REJUDGED),
    "older one listed later": ([judgement("j1", "1", "WA", start_time="2026-03-01T19:00:00Z"),
                                judgement("j0", "1", "AC", start_time="2026-03-01T18:00:00Z")],
                               BOARD),
    "unfinished rejudgement": ([judgement("j9", "2", None)], BOARD),
    "unfinished but current": ([judgement("j9", "2", None, current=True)], BOB_UNSOLVED),
    "not current": ([judgement("j9", "1", "AC", current=False)], BOARD),
    "not valid": ([judgement("j9", "1", "AC", valid=False)], BOARD),
    "simplified verdict": ([judgement("j1", "1", None, simplified_judgement_type_id="AC")],
                           REJUDGED),
    "deleted judgement": ([deletion("judgements", "j2")], BOB_UNSOLVED),
    "deleted submission": ([deletion("submissions", "2")], BOB_UNSOLVED),
    "deleted team": ([deletion("teams", "bob")], WITHOUT_BOB),
    "hidden team": ([event("teams", id="bob", hidden=True)], WITHOUT_BOB),
    "main group": ([contest(main_scoreboard_group_id="g"),
                    event("teams", id="ann", group_ids=["f", "g"])], WITHOUT_BOB),
    "whole collection": ([{"type": "teams", "id": None, "data": [{"id": "ann"}]}], WITHOUT_BOB),
    "ties by name": ([{"type": "judgements", "id": None, "data": []}],
                     [("ann", 0, 0), ("bob", 0, 0)]),
    "jury's submission": ([submission("9", None, "0:01:00"), judgement("j9", "9", "AC")], BOARD),
    "compile error": ([judgement("j1", "1", "CE")], [("bob", 1, 25), ("ann", 1, 30)]),
    "compile error with a penalty": ([judgement("j1", "1", "CE"),
                                      event("judgement-types", id="CE", penalty=True)], BOARD),
    "type defined after its use": ([judgement("j1", "1", "APE"),
                                    event("judgement-types", id="APE", solved=True)], REJUDGED),
}


@pytest.mark.parametrize("case", LATER_EVENTS)
def test_later_events_change_the_board(judge, case):
    events, expected = LATER_EVENTS[case]
    assert summary(scoreboard(judge, FEED + events)) == expected


def test_the_freeze_applies_on_request(judge):
    events = [*FEED, submission("4", "ann", "4:00:00", "sort"), judgement("j4", "4", "AC")]
    assert summary(scoreboard(judge, events))[0] == ("ann", 2, 290)
    frozen = scoreboard(judge, events, "--frozen")
    assert summary(frozen) == BOARD
    assert frozen["rows"][1]["problems"][1]["num_pending"] == 1
    events.append(event("state", frozen="2026-03-01T22:00:00+01"))
    assert "--frozen" in judge("standings", "-", input=text_of(events)).stderr


def test_a_score_contest_takes_the_best_submission(judge):
    board = scoreboard(judge, [
        *FEED, contest(scoreboard_type="score"), event("judgement-types", id="WA", penalty=False),
        judgement("j1", "1", "WA", score=62.5), judgement("j2", "2", "AC", score=50),
        judgement("j3", "3", "AC", score=40)])
    assert [(row["team_id"], row["score"]) for row in board["rows"]] == [
        ("ann", {"score": 62.5, "time": 10}), ("bob", {"score": 50, "time": 25})]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_feed_saved_on_windows_with_keep_alive_lines(judge, folder, encoding):
    (folder / "feed").write_bytes(text_of(FEED).replace("\n", "\r\n\r\n").encode(encoding))
    assert summary(json.loads(judge("standings", "--json", folder / "feed").stdout)) == BOARD


@pytest.mark.parametrize("lost, expected", [(1, REJUDGED), (2, BOARD), (30, BOARD)])
def test_a_cut_last_line_is_left_out_with_a_warning(judge, lost, expected):
    text = "\ufeff" + text_of([*FEED, judgement("j1", "1", "AC")])[:-lost]
    result = judge("standings", "--json", "-", input=text)
    assert summary(json.loads(result.stdout)) == expected
    assert ("standard input:14: the last line breaks off" in result.stderr) == (expected == BOARD)


def test_a_very_long_first_line(judge, folder):
    (folder / "feed").write_bytes(text_of([contest(rules="x" * 200_000), *FEED]).encode())
    assert summary(json.loads(judge("standings", "--json", folder / "feed").stdout)) == BOARD


@pytest.mark.parametrize("odd, warning", [
    (submission("9", "eve", "0:01:00"), "the feed lacks this submission's team"),
    (event("Teams", id="eve"), 'left out events of unknown type, such as "Teams"'),
])
def test_what_is_left_out_is_reported(judge, odd, warning):
    result = judge("standings", "-", input=text_of([*FEED, odd]))
    assert result.status == 0
    assert f"standard input:14: {warning}" in result.stderr


@pytest.mark.parametrize("line, cause", [
    ('{"type": "teams", ', "one whole JSON object on each line"),
    ([], 'with "type" and "data"'),
    ({"type": "teams", "id": "7", "op": "create", "data": {}}, "export it as CLICS 2023-06"),
    (event("teams", id=7), "id must be a string"),
    ({"type": "teams", "id": None, "data": [7]}, "must be an object"),
    (contest(duration=300), 'duration must be a time such as "1:30:00", not 300'),
    (contest(penalty_time="0:00:30"), "penalty_time must be whole minutes"),
    (contest(scoreboard_type="golf"), 'not "golf"'),
    (event("state", ended="noon"), "ended must be a moment"),
    (submission("9", 7, "0:01:00"), "team_id must be a string, not 7"),
    (event("submissions", id="9", team_id="ann", problem_id="sum"), "but is missing"),
    (judgement("j1", "1", "OK"), "one of the feed's judgement-types, not \"OK\""),
])
def test_bad_input_names_file_line_and_cause(judge, folder, line, cause):
    bad = line if isinstance(line, str) else json.dumps(line)
    (folder / "feed").write_text(text_of(FEED) + bad + "\n", encoding="utf-8")
    result = judge("standings", folder / "feed")
    assert (result.status, result.stdout) == (2, "")
    assert f"{folder}/feed:14: " in result.stderr and cause in result.stderr


def test_what_is_no_feed_is_refused(judge, folder):
    (folder / "empty").touch()
    for name, cause in [("empty", 'no "contest" event'), ("absent", "No such file"),
                        (".", "Is a directory")]:
        result = judge("standings", folder / name)
        assert result.status == 2 and cause in result.stderr


def test_the_feed_of_judge_serve_gives_its_own_scoreboard(judge, folder):
    with Server(judge, make_contest(folder)) as server:
        server.host().post("/ui/host/start")
        for name, sources in [("bob", [WRONG, RIGHT]), ("ann", [WRONG])]:
            team = server.sign_up(name)
            for source in sources:
                team.judged(team.submit(source))
        public = Client(server)
        feed = public.ask("GET", "/api/contests/club/event-feed?stream=false").content
        served = public.get("/api/contests/club/scoreboard")
    result = judge("standings", "--json", "-", input=feed.decode())
    assert [solved for _, solved, _ in summary(served)] == [1, 0]
    assert (json.loads(result.stdout)["rows"], result.stderr) == (served["rows"], "")
