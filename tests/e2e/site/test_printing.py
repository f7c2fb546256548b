"""Problems on paper, and a sample interaction as a dialogue."""

import itertools

import pytest

from packages import current, validator
from serving import MARKER, PASSWORD, Server, make_contest

printing = pytest.importorskip("printing")

# A window stays logged in under its name.
WINDOWS = itertools.count()
PROBLEMS = {
    "problems.yaml": "[first, long, guess, scanned]\n",
    "problems/first/statement.md": "# First\n\nPrint the first of $n$ words.\n",
    "problems/first/solution/solution.en.md": "Split the line.\n",
    "problems/long/sample.in": "".join(f"line {number}\n" for number in range(40)),
    "problems/long/sample.ans": "wide " * 60 + "end\n",
    **{f"problems/guess/{name}": text for name, text in current("type: interactive\n").items()},
    "problems/guess/output_validator/v.py": validator("sys.exit(42)\n"),
    "problems/guess/data/sample/1.in": "7\n", "problems/guess/data/sample/1.ans": "",
    "problems/guess/data/sample/1.interaction": "<1 10\n>5\n<<b>higher\n>7\n",
    "problems/scanned/1.in": "1\n", "problems/scanned/1.ans": "1\n",
    "problems/scanned/statement.pdf": "%PDF-1.4\n",
}


@pytest.fixture(scope="module")
def server(judge, temp_root):
    settings = "duration: 1:00:00\nsignup: true\n"
    with Server(judge, make_contest(temp_root / "printing", settings, PROBLEMS)) as running:
        yield running


@pytest.fixture
def host(visit, server):
    window = visit(f"host{next(WINDOWS)}", server)
    window.log_in(server.username, server.password)
    return window


def test_a_short_problem_takes_one_sheet_without_the_editor(host):
    host.go("problems/first")
    host.find("button", "Submit")
    host.page.execute_script("document.documentElement.dataset.theme = 'dark'")
    printout = printing.Printout(host.page)
    [sheet] = printout.sheets
    assert "Print the first of" in sheet and "plain 1" in sheet and "Time limit" in sheet
    assert not [word for word in ["Submit", "Copy", "Scoreboard", "Editorial"] if word in sheet]
    assert printout.count_dots(0, (0x1c, 0x22, 0x30)) > 50


def test_a_booklet_has_a_cover_and_each_problem_whole_on_its_own_sheet(host):
    host.follow("Print all the problems")
    for text in ["Print the first of", "line 39", "higher", "Open the PDF"]:
        host.sees(".booklet", text)
    cover, first, long, guess, scanned = sheets = printing.Printout(host.page).sheets
    assert "4 problems in 1:00:00" in cover and "Print" not in cover
    assert [sheet.split()[0] for sheet in sheets[1:]] == ["A.", "B.", "C.", "D."]
    assert "plain 1" in first and "Split the line" not in first and MARKER not in "".join(sheets)
    assert "line 39" in long and long.count("wide") == 60 and "end" in long
    assert "Your program reads" in guess and "printed separately" in scanned


def test_a_team_gets_no_booklet_before_the_start(visit, server):
    server.sign_up("early")
    team = visit("early", server)
    team.go("booklet")
    team.log_in("early", PASSWORD)
    team.find(".waiting")
    assert team.texts(".booklet") == []


def test_an_interaction_has_a_side_for_each_speaker(host):
    host.go("problems/guess")
    host.find(".interaction")
    assert host.texts(".interaction td") == ["1 10", "", "", "5", "<b>higher", "", "", "7"]
