"""A term of a course in the browser. Only the students without a window use the routes."""

import shutil
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from accessibility import AXE, check_page
from browsing import complaints, wait_for
from classes import Course, read_rows
from courses import SiteAssignment
from harness import write_files
from platforms import Canvas, Member, table
from serving import Server

TAB, ENTER, SAVE = "\ue004", "\ue007", "\ue009\ue007\ue000"  # The last is Control and Enter.
ZONE = "Asia/Tokyo"  # Its clocks never go back, so no time comes twice.
DAY_SECONDS = 86400
LAB, HOMEWORK = "course/cs1/a/lab-1", "course/cs1/a/homework"
ROSTER = [Member(1, "Ada", "Abara"), Member(2, "Bob", "Brandt"), Member(3, "Cat", "Chen"),
          Member(4, "Dan", "Diaz"), Member(5, "Fay", "Fox")]
ADA, BOB, CAT, DAN, FAY = (f"{each.family}, {each.given}" for each in ROSTER)
EVE = "Eve Evans"

INPUTS = ["12", "905", "-34", "0"]
DIGITS = "print(sum(map(int, input().lstrip('-'))))\n"
UNSIGNED_DIGITS = "print(sum(map(int, input())))\n"
LAB_FILES = {
    "lab/assignment.yaml": "problems: [{problem: digits, points: 10}]\n",
    "lab/digits/solver.py": DIGITS,
    "lab/digits/judge.yaml": "solver: solver.py\npoints: 1\ntests:\n" + "".join(
        f"  test-{number}: {{in: '{text}'}}\n" for number, text in enumerate(INPUTS))}

RULES = f"""title: Homework 2
problems: [{{problem: leap, points: 4}}, {{problem: stack, points: 4}}]
timezone: {ZONE}
late: {{per_day: 25%}}
"""
LEAP = """year = int(input())
is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
print("yes" if is_leap else "no")
"""
STACK = '''class Stack:
    """The newest item comes out first."""

    def __init__(self):
        self.items = []

    def __len__(self):
        return len(self.items)

    def push(self, item):
        self.items = self.items + [item]

    def pop(self):
        if not self.items:
            raise IndexError("the stack is empty")
        return self.items.pop()
'''
QUEUE = STACK.replace(".pop()", ".pop(0)")
ONLY_PEEKS = STACK.replace(".pop()", "[-1]")
BETTER_TEST = """        Stack().pop()

    def test_pop_removes_the_item(self) -> None:
        stack = Stack()
        stack.push(1)
        stack.pop()
        self.assertEqual(len(stack), 0)
"""
COMMENT = "This copies the whole list at every push. Use append."


def local_time(seconds):
    return f"{datetime.fromtimestamp(seconds, ZoneInfo(ZONE)):%FT%T}"


def see_marks(teacher, assignment, expected):
    teacher.go(assignment)
    wait_for(lambda: dict(zip(teacher.texts(".class-marks th a"),
                              teacher.texts(".class-marks .total"))), expected.__eq__)


def make_course(teacher, folder):
    """The roster's logins, and the join code."""
    teacher.follow("Courses", "New course")
    teacher.fill(name="Programming 1", id="cs1", time_zone=ZONE)
    check_page(teacher)
    teacher.press("Make the course")
    teacher.follow("People", "Import a roster")
    write_files(folder, {"canvas.csv": Canvas(ROSTER).sheet()})
    teacher.choose_files("[type=file]", folder / "canvas.csv")
    teacher.sees(".plan h2", "5 new to the course")
    check_page(teacher)
    teacher.press("Import 5 students")
    teacher.press("Make password slips")
    teacher.sees(".slips b", ADA, BOB, CAT, DAN, FAY)
    slips = teacher.texts(".slips dd")
    teacher.confirm("Done")
    teacher.press("Make a join code")
    code = teacher.find(".join-code pre").text
    for username in ["tom", "una"]:
        teacher.press("Add a person")
        teacher.choose("[name=role]", "assistant")
        teacher.fill(username=username + "\n")
        teacher.sees("dialog")
    teacher.sees(".accounts .pill", "assistant", "assistant")
    check_page(teacher)
    return list(zip(slips[1::3], slips[2::3])), code


def save_settings(teacher):
    teacher.sees("form [role=status]", "Not saved yet")
    teacher.press("Save")
    wait_for(lambda: teacher.texts("form [role=status]") == [""])


def set_lab(teacher):
    teacher.follow("Assignments", "New assignment")
    teacher.fill(title="Lab 1", statement="Print the sum of the digits of a whole number.")
    teacher.write("python3", DIGITS)
    for number, text in enumerate(INPUTS, 1):
        if number > 1:
            teacher.press("Add an input")
        teacher.fill(**{f"input-{number}": text})
    teacher.sees(".answer", "3", "14", "7", "0")
    check_page(teacher)
    teacher.press("Make the assignment")
    teacher.confirm("Publish")


def set_homework(teacher, homework):
    teacher.follow("‹ Programming 1", "New assignment")
    teacher.press("Library")
    teacher.find("[type=search]")
    check_page(teacher)
    teacher.press("Upload")
    check_page(teacher)
    teacher.choose_files("[webkitdirectory]", homework)
    teacher.fill(group_size="2", hand_points="2")
    save_settings(teacher)
    check_page(teacher)
    teacher.confirm("Publish")


def do_lab(ada):
    ada.go("courses")
    ada.sees(".course-lists li", "Homework 2", "Lab 1", "Programming 1")
    check_page(ada)
    ada.go(LAB)
    ada.write("python3", "digits = input()\nprint(sum(digits))\n")
    ada.press("Hand in")
    ada.sees(".attempt .line.faulty", "print(sum(digits))")
    assert ada.texts(".attempt h4").count("Input") == 1
    check_page(ada)
    ada.write("python3", UNSIGNED_DIGITS)
    ada.press("Hand in")
    ada.sees(".receipt h2", "Handed in as attempt 2")
    ada.sees(".attempt header .pill", "passed the visible tests")
    ada.sees(".attempt .notice", "3 secret tests")
    assert "-34" not in ada.page.page_source


def work_in_a_group(ada, bob, work):
    """Each hands in one task."""
    ada.go(HOMEWORK)
    ada.fill(name="Blue\n")
    ada.confirm("Leave the group")
    bob.post(work / "group", action="create", name="Red")
    ada.fill(code=bob.get(work.path)["group"]["join_code"] + "\n")
    ada.sees(".group", f"Group: Red Leave the group {ADA}; {BOB}.")
    ada.click(".task-tabs button:last-child")
    ada.sees(".CodeMirror", "raise NotImplementedError")
    handout = ada.page.execute_script("return fetch(arguments[0].href).then((got) => got.text())",
                                      ada.find("a", "test_stack.py"))
    assert "test_push" in handout and "test_pop" not in handout
    check_page(ada)
    work.hand_in(bob, {"leap.py": LEAP})
    ada.write("python3", STACK)
    ada.press("Hand in 1 of 2 tasks")
    ada.sees(".attempt header .pill", "not in this attempt", "passed the visible tests")
    wait_for(lambda: ada.texts(".task-tabs small") == ["handed in", "handed in"])
    assert "Leave the group" not in ada.texts("button")
    check_page(ada)


def pass_the_deadline(teacher):
    """It is moved to the next second. This gives it, and Dan's own."""
    now = time.time()
    due, extension = local_time(now + 1), local_time(now + DAY_SECONDS)
    teacher.set_time("due", due)
    save_settings(teacher)
    teacher.follow("Marks")
    teacher.click(f"[aria-label='Extension for {DAN}']")
    teacher.set_time("due", extension)
    check_page(teacher)
    teacher.press("Save")
    teacher.sees("dialog")
    wait_for(lambda: time.time() > now + 2)
    return due, extension


def hand_in_late(eve, files):
    eve.go(HOMEWORK)
    eve.choose_files(".solution [type=file]", *files)
    assert eve.texts(".group") == []
    eve.press("Hand in 2 files")
    eve.sees("dialog p", "loses 25%")
    check_page(eve)
    eve.press("Hand in")
    eve.sees(".receipt .pill", "late")
    eve.sees(".attempt header .pill", "passed", "passed")


def mark_at_once(tom, una):
    """With the keyboard alone."""
    def start(marker, student):
        marker.go(HOMEWORK)
        marker.find("a", "Mark by hand").send_keys(ENTER)
        marker.sees(".marking h1", student)

    def finish(marker, keys, heading):
        marker.type(keys)
        marker.sees("main h1", heading)

    start(tom, ADA)
    for text, points, total in [("Clear names and layout", "+2", "10 / 10"),
                                ("Does needless work", "-0.5", "9.5 / 10")]:
        tom.type("a")
        tom.find("dialog input")
        tom.type(text, TAB, points, ENTER)
        tom.sees("dialog")
        tom.sees(".done-bar b", total)
    start(una, CAT)
    una.type("t")
    una.sees(".attempt-summary .feedback", "Which end of the list is the top?")
    check_page(una)
    finish(una, "[", BOB)
    una.sees(".marking > .notice", "Tom was given this work")
    una.type("w")
    una.find(".composer textarea")
    una.type("You divided the work well.")

    tom.type("Jc")
    tom.sees(".composer label", "line 11")
    tom.type(COMMENT, SAVE)
    tom.sees(".under-line .comment small", "Tom")
    una.type(SAVE)
    una.sees(".done-bar .failure", "Not saved: your comment")
    una.sees(".comment", COMMENT)
    check_page(una)
    una.type(SAVE)
    una.sees(".comment small", "Tom", "Una")
    check_page(una)
    finish(una, "d", CAT)
    finish(tom, "n", DAN)
    finish(tom, "1d", EVE)
    finish(tom, "1d", "Nothing is left for you")
    finish(una, "d", "Nothing is left to mark")
    check_page(una)


def correct_a_test(teacher, homework):
    suite = homework / "stack/test_stack.py"
    suite.write_text(suite.read_text().replace("        Stack().pop()\n", BETTER_TEST))
    teacher.follow("Tests")
    teacher.press("Correct the tests")
    teacher.choose_files("[webkitdirectory]", homework)
    teacher.sees(".correction tbody tr", f"{CAT} 2 2.4", f"{DAN} 8 8.4", f"{EVE} 6 5.7")
    check_page(teacher)
    teacher.press("Accept")
    teacher.sees(".correction")


def release_and_regrade(teacher, ada, tom):
    teacher.press("Release marks")
    teacher.click("[name=solution]")
    teacher.press("Release")
    teacher.sees(".stage [aria-current]", "Released")
    ada.follow("‹ Programming 1")
    ada.sees(".term-total .total", "9.5 / 10")
    check_page(ada)
    ada.go(HOMEWORK)
    ada.sees(".own-marks .comment", "You divided the work well.", COMMENT)
    ada.click("summary", "Model solution: stack")
    ada.sees(".own-marks details[open]", "self.items.append(item)")
    ada.fill(text="The task does not ask for speed.")
    check_page(ada)
    ada.press("Ask for a regrade")
    ada.sees(".regrades .message", "speed", "no answer yet")
    tom.follow("See the class's marks", "Regrade requests (1)")
    tom.sees(".regrade-request", "speed")
    check_page(tom)
    tom.follow("Open the work")
    tom.find(".rubric")
    tom.type("2r")
    tom.find(".composer textarea")
    tom.type("You are right.", SAVE)
    tom.sees(".regrade-request .pill", "answered")
    ada.follow("‹ Programming 1")
    ada.sees(".term-total .total", "10 / 10")
    ada.go(HOMEWORK)
    ada.sees(".regrades .message", "speed", "You are right.")


def end_term(teacher, folder):
    teacher.follow("Marks")
    teacher.click(f"[aria-label='View the page of {EVE}']")
    teacher.sees(".own-marks .total", "5.7 / 10")
    check_page(teacher)
    teacher.follow("‹ Programming 1")
    teacher.sees(".contests li", "5 of 6 handed in", "2 of 6 handed in")
    check_page(teacher)
    teacher.follow("Totals")
    teacher.sees(".totals tbody b", "17.5", "20", "2.4", "8.4", "5.7", "0")
    check_page(teacher)
    for tab, content in [("Log", ".host-log"), ("Settings", "[name=time_zone]")]:
        teacher.click(".staff-tabs a", tab)
        teacher.find(content)
        check_page(teacher)
    teacher.go(f"{LAB}/gradebook")
    teacher.page.execute_cdp_cmd("Browser.setDownloadBehavior",
                                 {"behavior": "allow", "downloadPath": str(folder)})
    teacher.choose_files(".file-card [type=file]", folder / "canvas.csv")
    teacher.sees(".file-card .notice.AC", "Lab 1 (55)")
    check_page(teacher)
    wait_for((folder / "canvas-filled.csv").exists)
    return {row["Student"]: row["Lab 1 (55)"] for row in read_rows(folder / "canvas-filled.csv")}


def grade(course, submissions, *flags):
    """The marks that `judge grade` gives. A student's name is the name of their folder."""
    course.receive({f"{student}/{name}": text for student, files in submissions.items()
                    for name, text in files.items()})
    course.grade(*flags)
    return {row["student"]: row["score"] for row in read_rows(course.out / "grades.csv")}


def list_times(work):
    """Of each student's last attempt."""
    rows = work.teacher.get(work / "marks")["rows"]
    attempts = {row["name"]: work.teacher.get(work / f"students/{row['id']}")["attempts"]
                for row in rows if row["attempt_count"]}
    return table([["student", "time"], *(
        [name, local_time(each[-1]["time_ms"] / 1000)] for name, each in attempts.items())])


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core: run .ci/packages install test")
def test_a_term_of_a_course(judge, folder, visit):
    homework = folder / "homework"
    assert judge("new", "site", folder / "school").status == 0
    assert judge("new", "assignment", homework).status == 0
    for unused in ["class", "median"]:
        shutil.rmtree(homework / unused)
    next_week = local_time(time.time() + 7 * DAY_SECONDS)
    write_files(homework, {"assignment.yaml": f"{RULES}due: {next_week}\n"})
    submissions = {ADA: {"leap.py": LEAP, "stack.py": STACK}, CAT: {"stack.py": QUEUE},
                   DAN: {"leap.py": LEAP, "stack.py": QUEUE},
                   EVE: {"leap.py": LEAP, "stack.py": ONLY_PEEKS}}
    with Server(judge, folder / "school") as server:
        teacher, ada, eve, tom, una = (
            visit(name, server) for name in ["teacher", "ada", "eve", "tom", "una"])
        teacher.log_in(server.username, server.password)
        tom.sign_up("tom", "Tom")
        una.sign_up("una", "Una")
        logins, code = make_course(teacher, folder)
        bob, cat, dan = (server.log_in(*login) for login in logins[1:4])
        eve.follow("I have a course's code")
        eve.fill(code=code)
        check_page(eve)
        eve.press("Join the course")
        eve.sign_up("eve", EVE)
        eve.sees("main h1", "Programming 1")

        set_lab(teacher)
        set_homework(teacher, homework)
        lab, work = (SiteAssignment(server.host(), name) for name in ["lab-1", "homework"])
        ada.log_in(*logins[0])
        do_lab(ada)
        lab.hand_in(bob, {"main.py": DIGITS})
        work_in_a_group(ada, bob, work)
        work.hand_in(cat, submissions[CAT])
        due, extension = pass_the_deadline(teacher)
        work.hand_in(dan, submissions[DAN])
        hand_in_late(eve, write_files(folder / "eve", submissions[EVE]).iterdir())

        graded = grade(Course(judge, folder).write(LAB_FILES),
                       {ADA: {"main.py": UNSIGNED_DIGITS}, BOB: {"main.py": DIGITS}})
        assert graded == {ADA: "7.5", BOB: "10"}
        see_marks(teacher, LAB, graded | dict.fromkeys([CAT, DAN, EVE, FAY], "0"))
        shutil.copytree(homework, folder / "again/lab")
        again = Course(judge, folder / "again").assign(
            f"{RULES}due: {due}\nextensions: {{'{DAN}': {extension}}}\n").write({
                "times.csv": list_times(work),
                "groups.csv": table([["name", "group"], [ADA, "Red"], [BOB, "Red"],
                                     *([name, ""] for name in [CAT, DAN, EVE, FAY])])})
        graded = grade(again, submissions, "--times", "times.csv", "--groups", "groups.csv")
        assert graded == {ADA: "8", BOB: "8", CAT: "2", DAN: "6", EVE: "4.5", FAY: "0"}
        see_marks(teacher, HOMEWORK, graded)
        check_page(teacher)
        teacher.follow("Programs that fail alike")
        teacher.sees("main section", DAN)
        check_page(teacher)
        teacher.follow("Homework 2")

        mark_at_once(tom, una)
        correct_a_test(teacher, homework)
        release_and_regrade(teacher, ada, tom)
        filled = end_term(teacher, folder)
        assert [filled[name] for name in [ADA, BOB, CAT]] == ["7.5", "10", "0"]
        assert len(complaints(teacher.page)) == 1, "the conflict between the assistants"
