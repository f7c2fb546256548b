"""What the contest's pages keep, confirm and recover from, in Chromium."""

import zipfile

import pytest

from browsing import wait_for
from harness import write_files
from packages import current, validator
from serving import MARKER, PASSWORD, RIGHT, WRONG, Server, make_contest

Keys = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium").Keys

LONG_NAME = "Pneumono" * 7
LONG_INPUT = " ".join(map(str, range(1000, 1059))) + "\n"
PROBLEMS = {
    "problems.yaml": f"[first, {{id: wide, name: {LONG_NAME}}}, broken]\n",
    "problems/wide/sample.in": LONG_INPUT, "problems/wide/sample.ans": "1000\n",
    "problems/wide/statement.md": f"# {LONG_NAME}\n\nFind $\\frac{{{'abc' * 50}}}{{2}}$.\n",
    **{f"problems/broken/{name}": text for name, text in current().items()},
    "problems/broken/output_validator/v.py": validator("sys.exit(1)\n"),
}
SETTINGS = "duration: 1:00:00\nsignup: true\nlanguages: [c, cpp, python3]\n"

# The next request to a path fails as on a bad network, before or after the server has acted on it.
FAIL_ONCE = """
const [path, isSent] = arguments, original = window.fetch;
window.fetch = async (address, options) => {
    if (address !== path || (isSent && options.method !== "POST")) {
        return original(address, options);
    }
    window.fetch = original;
    if (isSent) await original(address, options);
    throw new TypeError("Failed to fetch");
};
"""
IS_UNCOVERED = """
const box = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(box.x + 4, box.bottom - 4));
"""


@pytest.fixture(scope="module")
def server(judge, temp_root):
    with Server(judge, make_contest(temp_root / "pages", SETTINGS, PROBLEMS)) as running:
        running.host().post("/ui/host/start")
        yield running


def enter(visit, server, name, address="problems/first", team_name=""):
    """A new team's window, and a client of the same account."""
    client = server.sign_up(name, team_name)
    team = visit(name, server)
    team.go(address)
    team.log_in(name, PASSWORD)
    return team, client


def enter_as_host(visit, server, address):
    host = visit("host", server)
    host.go(address)
    host.log_in(server.username, server.password)
    return host


def wait_for_code(team, code):
    wait_for(lambda: team.page.execute_script("return arguments[0].CodeMirror.getValue()",
                                              team.find(".CodeMirror")), code.__eq__)


def test_one_program_is_one_submission_until_another_is_asked_for(server, visit):
    team, client = enter(visit, server, "once")
    team.write("python3", WRONG)
    team.page.execute_script(FAIL_ONCE, "ui/submissions", True)
    team.press("Submit")
    team.sees(".solution [role=alert]", "did not answer")
    team.page.refresh()
    team.press("Submit")
    team.sees(".receipt", "Submitted as #")
    team.sees(".receipt .pill", "wrong answer")
    team.press("Submit")
    team.sees(".receipt", "already submitted")
    assert len(client.get("/ui/submissions")) == 1
    team.confirm("Submit it again")
    assert len(client.get("/ui/submissions")) == 2


def test_an_upload_gets_its_language_and_stays_after_submit(server, visit, folder):
    team, client = enter(visit, server, "upload")
    team.write("c", "an old draft")
    write_files(folder, {"SOL.CPP": "int main() {}\n"})
    team.find("[type=file]").send_keys(str(folder / "SOL.CPP"))
    team.sees(".solution option:checked", "C++")
    with zipfile.ZipFile(folder / "sol.zip", "w") as archive:
        archive.writestr("sol.py", RIGHT)
    team.find("[type=file]").send_keys(str(folder / "sol.zip"))
    team.sees(".solution option:checked", "Detect")
    for words in ["in Python 3", "already submitted"]:
        team.press("Submit")
        team.sees(".receipt", words)
    assert [each["language"] for each in client.get("/ui/submissions")] == ["python3"]
    team.press("Back to the editor")
    wait_for_code(team, "an old draft")


def test_nothing_typed_is_lost(server, visit):
    team, client = enter(visit, server, "typist")
    team.write("python3", "# one")
    other_tab = visit("typist", server)
    other_tab.go("problems/first")
    wait_for_code(other_tab, "# one")
    other_tab.write("python3", "# two")
    wait_for_code(team, "# two")

    # A tab is not told of what it stores itself, so this is a change that it slept through.
    team.page.execute_script("""
        const key = JSON.stringify(["club", "typist", "draft", "first", "python3"]);
        localStorage.setItem(key, "# 3");
        document.querySelector(".CodeMirror").CodeMirror.setValue("# four");""")
    team.press("Bring back")
    wait_for_code(team, "# 3")
    team.confirm("Discard")

    client.submit(WRONG)
    team.press("Edit")
    wait_for_code(team, WRONG)
    team.find("label", "Own input").click()
    team.find(".own-input").send_keys("my input")
    team.find("label", "Own input").click()
    team.page.refresh()
    team.find("label", "Own input").click()
    assert team.find(".own-input").get_property("value") == "my input"
    team.press("Bring back")
    wait_for_code(team, "# 3")

    team.write("python3", "    indented")
    team.find(".CodeMirror").click()
    for keys in [Keys.ESCAPE, Keys.SHIFT + Keys.TAB]:
        team.page.switch_to.active_element.send_keys(keys)
    assert team.page.switch_to.active_element.text == "Discard"
    wait_for_code(team, "    indented")
    team.page.switch_to.active_element.send_keys(Keys.TAB)
    assert team.page.switch_to.active_element.tag_name == "textarea"


def test_a_failed_request_is_repeated_and_a_judge_error_is_explained(server, visit):
    team, client = enter(visit, server, "unlucky", "login")
    team.sees("h1", "Problems")
    team.page.execute_script(FAIL_ONCE, "ui/problems/broken", False)
    team.go("problems/broken")
    team.write("python3", RIGHT)
    team.press("Submit")
    team.sees(".solution .notice", "does not count as a try")
    team.go("problems")
    team.sees(".problems .pill", "not judged")


def test_a_rejudge_is_told_only_if_it_changes_the_verdict(server, visit):
    team, client = enter(visit, server, "rejudged", "submissions")
    number = client.judged(client.submit(WRONG))["id"]
    team.page.refresh()
    team.sees(".submissions .pill", "wrong answer")
    # The verdict is taken away as by a rejudge, for exactly as long as the test needs.
    team.page.execute_script("""
        const original = window.fetch;
        window.endRejudge = () => { window.fetch = original; };
        window.fetch = async (address, options) => address !== "ui/submissions"
            ? original(address, options)
            : Response.json((await (await original(address, options)).json()).map(
                (each) => ({...each, verdict: null, is_running: false})));""")
    server.host().post("/ui/host/rejudge", submission=number)
    team.sees(".submissions .pill", "waiting")
    client.judged(number)
    team.page.execute_script("endRejudge()")
    client.submit(RIGHT)
    wait_for(lambda: team.texts(".toast"))
    assert not any("wrong answer" in text for text in team.texts(".toast"))


def test_a_host_keeps_filters_and_the_answer_being_typed(server, visit):
    asker = server.sign_up("asker")
    question = asker.post("/ui/clarifications", text="First?")["id"]
    asker.post("/ui/clarifications", text="Second?")
    asker.post("/ui/clarifications", text="Third?")
    host = enter_as_host(visit, server, "submissions")
    host.choose("[name=verdict]", "MLE")
    host.go("clarifications")
    host.sees(".message p", "Third?", "Second?", "First?")
    host.press("Answer")
    host.fill(text="Half")
    for offset, text in [(2, "Yes."), (0, "No.")]:
        server.host().post("/ui/clarifications", text=text, reply_to_id=question + offset)
    host.sees(".message p", "Second?", "First?", "No.", "Third?", "Yes.")
    host.sees("dialog .notice", "has answered: Yes.")
    assert host.page.switch_to.active_element.get_property("value") == "Half"
    host.page.back()
    host.sees("[name=verdict] option:checked", "Memory limit")


def test_long_names_and_formulas_fit_a_phone(server, browser, visit):
    team, client = enter(visit, server, "phone", "problems/wide", LONG_NAME)
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False})
    client.post("/ui/clarifications", text=LONG_NAME, problem="wide")
    team.write("python3", RIGHT)
    team.press("Submit")
    assert browser.execute_script(IS_UNCOVERED, team.find(".receipt"))
    toast, button = team.find(".toast").rect, team.find("button", "Submit").rect
    assert toast["x"] + toast["width"] < button["x"]
    [number] = [each["id"] for each in client.get("/ui/submissions")]
    for address, part in [("problems/wide", ".katex"), (f"submissions/{number}", ".listing"),
                          ("problems", ".problems"), ("submissions", ".submissions"),
                          ("clarifications", ".message"), ("scoreboard", ".standings")]:
        team.go(address)
        team.find(part)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, address


def test_from_a_held_announcement_to_the_failing_test(judge, folder, visit):
    with Server(judge, make_contest(folder, SETTINGS, PROBLEMS)) as server:
        server.host().post("/ui/clarifications", text="Held.", problem="first")
        server.host().post("/ui/clarifications", text="Welcome.")
        team, client = enter(visit, server, "heap", "clarifications")
        team.sees(".message p", "Welcome.")
        team.sees(".badge")
        team.go("problems")
        host = enter_as_host(visit, server, "host")
        host.confirm("Start")
        team.sees(".badge", "1")

        hidden, wide = (client.judged(client.submit(WRONG, problem=problem))["id"]
                        for problem in ["first", "wide"])
        team.go(f"submissions/{hidden}")
        team.sees("h1 .pill", "wrong answer")
        team.sees(".feedback .faint", "not shown while")
        assert "hidden" not in team.texts("main")[0] and team.texts(".tests") == []
        for label, words in [("End now", "Contest over"), ("Finalize", "Final"),
                             ("Reopen", "Contest over")]:
            host.confirm(label)
            host.sees(".top .clock", words)

        team.press("Explain")
        team.sees(".explanation h3", "hidden")
        team.sees(".explanation .box", f"{MARKER} 2", MARKER)
        team.go(f"submissions/{wide}")
        team.sees("h1", f"Submission {wide}")
        team.press("Explain")
        team.sees(".explanation .box", LONG_INPUT.strip(), "1000", "plain")
        team.press("Run this input")
        team.sees(".trial .box", LONG_INPUT.strip(), "plain")
        team.page.back()
        team.sees(".explanation .box", LONG_INPUT.strip(), "1000", "plain")


@pytest.mark.parametrize("settings, reveal", [("practice: true\nsignup: true\n", "names"),
                                              (SETTINGS, "samples")], ids=["practice", "samples"])
def test_the_failing_test_stays_secret_in_practice_or_if_the_problem_says_so(
        judge, folder, settings, reveal):
    more = {"problems/first/judge.yaml": f"reveal: {reveal}\n"}
    with Server(judge, make_contest(folder, settings, more)) as server:
        team = server.sign_up("heap")
        for command in ["start", "end"] if reveal == "samples" else []:
            server.host().post(f"/ui/host/{command}")
        number = team.judged(team.submit(WRONG))["id"]
        explanation = team.post(f"/ui/submissions/{number}/explain")
        assert "fields" not in explanation and MARKER not in str(explanation)
