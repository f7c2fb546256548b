"""From verdicts to marks: lateness, attempts, the teacher's own word, and the files to import."""

import csv
import zipfile

import pytest

from classes import (BOTH, CANVAS, CLASS, DOUBTFUL, DUE, FOLDERS, GRADED, HALF_SUM, MARKS, MISSING,
                     MOODLE, ONLY_SUM, SUM, TWICE, blackboard, blackboard_attempt, laid_out,
                     new_course, read_rows)

BYTE_ORDER_MARK = "\ufeff".encode()
RIGHT = {"sum.py": SUM}

CANVAS_SHEET = """Student,ID,SIS User ID,Section,Quiz (54),Lab 1 (55)
    Points Possible,,,,5,20
"101, Student",101,s1,A,4,
"102, Student",102,s2,A,3,
"103, Student",103,s3,A,2,
"104, Student",104,s4,A,1,
"105, Student",105,s5,A,5,
"""
MOODLE_HEADER = ("Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
                 "Last modified (submission),Last modified (grade),Feedback comments\n")
MOODLE_SHEET = MOODLE_HEADER + "".join(
    f"Participant {id},Student {id},Submitted,,20.00,Yes,-,-,\n" for id in range(101, 106))
BLACKBOARD_COLUMN = "Lab 1 [Total Pts: 20 Score] |7"
BLACKBOARD_SHEET = f"Last Name,First Name,Username,Student ID,{BLACKBOARD_COLUMN}\n" + "".join(
    f"{id},Student,{id},s{id},Needs Grading\n" for id in range(101, 106))
ROSTER = "\ufeffName;ID\r\n" + "".join(f"Élève O'{id}, Jr.;{id}\r\n" for id in range(101, 106))


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder)


def gradebook(course, column):
    return [row[column] for row in read_rows(course.out / "gradebook.csv")]


TIMES = {
    "on-time": "2026-03-01 23:59",
    "minutes": "2026-03-02 00:10",
    "one-day": "2026-03-02 23:00",
    "two-days": "2026-03-03 00:30",
    "four-days": "2026-03-05 12:00",
    "in-utc": "2026-03-02T04:30:00Z",
}


@pytest.mark.parametrize("policy, scores, late", [
    ("", "10 10 10 10 10 10", "no yes yes yes yes no"),
    ("late: {flat: 25%}", "10 7.5 7.5 7.5 7.5 10", "no yes yes yes yes no"),
    ("late: {per_day: 30}", "10 7 7 4 0 10", "no yes yes yes yes no"),
    ("late: {max_days: 0}", "10 0 0 0 0 10", "no yes yes yes yes no"),
    ("late: {flat: 5%, per_day: 10%, max_days: 2, grace_minutes: 15}\n"
     "extensions: {Two Days: 2026-03-02}", "10 10 8.5 8.5 0 10", "no no yes yes yes no"),
    ("late: {flat: 50%}\nextensions: {four-days: 2026-03-05}", "10 5 5 5 10 10",
     "no yes yes yes no no"),
])
def test_the_late_policy(course, policy, scores, late):
    course.write({"lab/times.csv": "id,submitted\n" + "".join(
        f"{id},{time}\n" for id, time in TIMES.items())})
    course.assign(f"{ONLY_SUM}{DUE}times: times.csv\n{policy}\n")
    course.receive(laid_out(FOLDERS, dict.fromkeys(TIMES, RIGHT))).grade()
    assert course.column("score", "late") == dict(zip(TIMES, zip(scores.split(), late.split())))


def test_an_extension_for_nobody_is_pointed_out(course):
    course.assign(ONLY_SUM + DUE + "extensions: {110: 2026-03-04}").receive({"101.py": SUM})
    assert 'assignment.yaml:5: the extension for "110" is for nobody' in course.grade().stderr


def test_an_extension_that_ends_before_the_due_date_is_pointed_out(course):
    course.assign(ONLY_SUM + DUE + "extensions: {101: 2026-02-04}").receive({"101.py": SUM})
    assert 'the extension for "101" ends before the due date' in course.grade().stderr


def test_a_time_is_never_guessed(course):
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\n")
    course.receive(laid_out(FOLDERS, {"101": RIGHT, "102": RIGHT}))
    course.write({"times.csv": "id,submitted\n101,2026-03-02 08:00\n"})
    result = course.grade("--times", "times.csv", status=1)
    assert "is not known" in result.stdout and "give them with --times" in result.stderr
    assert course.column("score", "late") == {"101": ("9", "yes"), "102": ("", "")}
    course.write({"times.csv": "id,submitted\n101,03/02/2026 08:00\n"})
    assert "times.csv:2:" in course.grade("--times", "times.csv", status=2).stderr


@pytest.mark.parametrize("policy, mark", [
    ("late: {flat: 20%}", ("8", "yes")),
    ("late: {per_day: 20%}", ("", "yes")),
    ("late: {flat: 20%}\nextensions: {102: 2026-03-04}", ("", "")),
])
def test_canvas_says_who_is_late_but_not_by_how_much(course, policy, mark):
    course.assign(ONLY_SUM + DUE + policy)
    course.receive({"a_101_1_sum.py": SUM, "b_LATE_102_2_sum.py": SUM})
    course.grade(status=0 if mark[0] else 1)
    assert course.column("score", "late") == {"101": ("10", "no"), "102": mark}


def test_moodles_worksheet_gives_the_times(course):
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\n")
    course.write({"sheet.csv": MOODLE_HEADER + 'Participant 101,Student 101,Submitted,,10.00,Yes,'
                                               '"Tuesday, 3 March 2026, 9:05 AM",-,\n'})
    course.receive(laid_out(MOODLE, {"101": RIGHT})).grade("--sheet", "sheet.csv")
    assert gradebook(course, "Grade") == ["8"]


def test_moodles_worksheet_gives_extensions_and_tells_of_drafts_and_earlier_marks(course):
    late = '"Tuesday, 3 March 2026, 9:05 AM"'
    until = "Extension granted until: Thursday, 5 March"
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\n").write({"sheet.csv": MOODLE_HEADER + (
        f'Participant 101,Student 101,"Submitted - {until} 2026, 11:59 PM",10.00,10.00,Yes,'
        f'{late},-,\n'
        f'Participant 102,Student 102,Draft (not submitted),9.50,10.00,Yes,{late},-,\n'
        f'Participant 103,Student 103,"No submission - {until} 2099, 11:59 PM",,10.00,Yes,-,-,\n')})
    course.receive(laid_out(MOODLE, {"101": RIGHT, "102": RIGHT}))
    result = course.grade("--sheet", "sheet.csv", status=1)
    assert gradebook(course, "Grade") == ["10", "8", ""]
    assert "their extension has not run out" in result.stdout
    assert "as overrides: Student 102 (102) from 9.50 to 8\n" in result.stderr
    assert "did not submit: Student 102 (102)\n" in result.stderr
    page = (course.out / "feedback/student-102-102.html").read_text()
    assert "handed in at 2026-03-03 09:05, and due at 2026-03-01 23:59" in page
    assert "(2 points, scaled to 10)" in page


@pytest.mark.parametrize("attempts, marks", [
    ("latest", {"101": ("5", "no"), "102": ("4", "yes"), "103": ("4", "yes")}),
    ("best", {"101": ("10", "no"), "102": ("5", "no"), "103": ("4", "yes")}),
])
def test_the_latest_or_the_best_attempt_counts(course, attempts, marks):
    course.assign(f"{ONLY_SUM}{DUE}late: {{flat: 60%}}\nattempts: {attempts}\n")
    entries = {}
    for id, day, source in [("101", "02-27", SUM), ("101", "02-28", HALF_SUM),
                            ("102", "02-27", HALF_SUM), ("102", "03-02", SUM),
                            ("103", "02-27", "print(0)"), ("103", "03-02", SUM)]:
        entries |= blackboard_attempt(id, f"2026-{day}-12-00-00", {"sum.py": source})
    course.receive(entries).grade()
    assert course.column("score", "late") == marks


def test_a_doubtful_attempt_that_may_be_the_best_is_not_hidden_by_a_later_one(course):
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\nattempts: best\n")
    course.receive({"a_101_1_sum.py": HALF_SUM, "a_LATE_101_2_sum-1.py": SUM,
                    "a_LATE_101_3_sum-2.py": HALF_SUM})
    course.grade(status=1)
    assert course.marks() == {"101": ("", DOUBTFUL)}


def test_a_later_attempt_at_one_problem_keeps_the_earlier_at_the_other(course):
    course.assign(BOTH + DUE + "late: {flat: 50%}\n")
    course.receive({**blackboard_attempt("101", "2026-03-01-12-00-00", RIGHT),
                    **blackboard_attempt("101", "2026-03-02-12-00-00", {"twice.py": TWICE})})
    course.grade()
    assert course.column("sum", "twice", "score") == {"101": ("4", "3", "7")}


@pytest.mark.parametrize("settings, words", [
    (DUE + "late: {per_day: 0.1}", "0.1 could be 0.1% or 10%"),
    (DUE + "late: {perday: 10%}", "per_day"),
    ("late: {flat: 10%}", 'needs a "due" date'),
    ("due: 2026-03-01", "needs a timezone"),
    ("due: 2026-03-01\ntimezone: UTC+2", "a name such as America/New_York"),
    ("due: 03/01/2026\ntimezone: UTC", "03/01/2026"),
])
def test_an_unclear_assignment_is_refused_with_its_line(course, settings, words):
    message = course.assign(BOTH + settings).receive(laid_out(FOLDERS)).grade(status=2).stderr
    assert "assignment.yaml:" in message
    assert words in message


def test_overrides_count_and_survive_regrading(course):
    course.receive(laid_out(MOODLE, {**CLASS, "105": {"sum.pdf": "%PDF"}}))
    course.write({"sheet.csv": MOODLE_SHEET}).grade("--sheet", "sheet.csv", status=1)
    assert gradebook(course, "Grade") == ["20", "16", "6", "0", ""]
    overrides = (course.out / "overrides.csv").read_text() + (
        "102,,sum,3.5,Nearly\n,Student 103,,,See me\n105,,,7,Marked on paper\n")
    course.write({"marks/overrides.csv": overrides})
    for flags in [[], ["--fresh"]]:
        course.grade("--sheet", "sheet.csv", *flags)
        assert course.marks() == {**MARKS, "102": ("9.5", GRADED), "105": ("7", GRADED)}
        assert (course.out / "overrides.csv").read_text() == overrides
    assert gradebook(course, "Feedback comments") == [
        "", "sum: Nearly", "See me", "", "Marked on paper"]
    course.write({"marks/overrides.csv": overrides + "999,,,1,\n"})
    assert "overrides.csv:5:" in course.grade(status=2).stderr


@pytest.mark.parametrize("entries, sheet, column, cells, has_mark", [
    (laid_out(CANVAS), CANVAS_SHEET, "Lab 1 (55)", "20,20,16,6,0,0", False),
    (laid_out(MOODLE), MOODLE_SHEET, "Grade", "20,16,6,0,0", True),
    (blackboard(), BLACKBOARD_SHEET, BLACKBOARD_COLUMN, "20,16,6,0,Needs Grading", True),
    (laid_out(FOLDERS), ROSTER, "Lab 1", "10,8,3,0,0", False),
], ids=["canvas", "moodle", "blackboard", "roster"])
def test_the_teachers_sheet_is_filled_in(course, entries, sheet, column, cells, has_mark):
    result = course.receive(entries).write({"sheet.csv": sheet}).grade("--sheet", "sheet.csv")
    assert gradebook(course, column) == cells.split(",")
    assert (course.out / "gradebook.csv").read_bytes().startswith(BYTE_ORDER_MARK) == has_mark
    assert course.marks() == {**MARKS, "105": ("0", MISSING)}
    assert "(105)" in result.stdout.split("given 0 unless already marked:\n")[1].splitlines()[0]
    assert (course.folder / "sheet.csv").read_bytes() == sheet.encode()


def test_whoever_is_not_in_the_download_keeps_a_mark_or_an_excuse(course):
    sheet = CANVAS_SHEET.replace("A,3,", "A,3,EX").replace("A,2,", "A,2,17")
    course.receive(laid_out(CANVAS, {"101": CLASS["101"]})).write({"sheet.csv": sheet})
    course.grade("--sheet", "sheet.csv")
    assert gradebook(course, "Lab 1 (55)") == ["20", "20", "EX", "17", "0", "0"]


def test_an_override_above_the_full_mark_counts_with_a_warning(course):
    course.receive(laid_out(FOLDERS)).grade()
    (course.out / "overrides.csv").write_text("id,score\n101,100\n")
    assert "overrides.csv:2: 100 is more than the full mark of 10" in course.grade().stderr
    assert course.marks()["101"] == ("100", GRADED)


def test_nobody_gets_a_zero_for_what_may_be_a_mismatch(course):
    course.receive(laid_out(CANVAS, {**CLASS, "999": RIGHT})).write({"sheet.csv": CANVAS_SHEET})
    text = course.grade("--sheet", "sheet.csv", status=1).stdout
    assert course.marks()["105"] == ("", DOUBTFUL)
    assert "left as they were:\n  105, Student (105)\n" in text
    assert "In the download but not in the sheet:\n  student999 (999)\n" in text
    assert gradebook(course, "Lab 1 (55)") == ["20", "20", "16", "6", "0", ""]
    assert gradebook(course, "Quiz (54)") == ["5", "4", "3", "2", "1", "5"]
    places = {line["id"]: (line["in_download"], line["in_sheet"])
              for line in course.grade("--sheet", "sheet.csv", "--json", status=1).lines}
    assert (places["105"], places["999"]) == ((False, True), (True, False))


@pytest.mark.parametrize("pattern, names", [
    (CANVAS, ["student101_101_9000_feedback.txt"]),
    ("student{id}_LATE_{id}_{number}_{file}", ["student101_LATE_101_9000_feedback.txt"]),
    (MOODLE, ["Student 101_101_assignsubmission_file_feedback.html"]),
])
def test_feedback_goes_back_under_the_platforms_names_to_whoever_has_a_mark(course, pattern, names):
    course.receive(laid_out(pattern, {"101": RIGHT, "102": {"sum.pdf": "%PDF"}})).grade(status=1)
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        assert archive.namelist() == names
        assert b"Nothing was handed in for this problem." in archive.read(names[0])


def test_two_students_with_one_name_stay_two(course):
    course.assign(ONLY_SUM).receive(laid_out("Same Name_{id}_assignsubmission_file/{file}",
                                             {"101": RIGHT, "102": {"sum.py": HALF_SUM}}))
    course.write({"sheet.csv": "Name,ID\nSame Name,102\nSame Name,101\n"})
    lines = course.grade("--sheet", "sheet.csv", "--json").lines
    assert course.column("student", "score") == {"101": ("Same Name", "10"),
                                                 "102": ("Same Name", "5")}
    assert gradebook(course, "Lab 1") == ["5", "10"]
    assert len({(course.out / line["feedback"]).read_bytes() for line in lines}) == 2
    course.write({"marks/overrides.csv": "student,score\nSame Name,1\n"})
    assert "more than one student" in course.grade(status=2).stderr


def test_names_stay_text(course):
    names = ["=1+1", "<img src=x>"]
    copied = "".join(f"v{n} = [x * {n} for x in range({n}) if x % 3 {'+ 1 ' * n}]\n"
                     for n in range(20)) + SUM
    others = {f"other-{n}": RIGHT for n in range(6)}
    course.assign(ONLY_SUM).receive(laid_out(FOLDERS, {
        **others, **dict.fromkeys(names, {"sum.py": copied, "<img src=x>.txt": "<img src=x>"})}))
    course.write({"sheet.csv": "\n".join(["Name", *names, *others])}).grade("--sheet", "sheet.csv")
    for name in ["grades.csv", "gradebook.csv", "similarity.csv"]:
        with open(course.out / name, newline="") as file:
            cells = {cell for row in csv.reader(file) for cell in row}
        assert {"'=1+1", "<img src=x>"} <= cells
        assert "=1+1" not in cells
    pages = [page.read_text() for page in course.out.rglob("*.html")]
    assert sum("&lt;img src=x&gt;" in page for page in pages) >= 3
    assert not any("<img src=x" in page for page in pages)
    course.write({"marks/overrides.csv": "id,student,score\n'=1+1,'=1+1,2\n"}).grade()
    assert course.column("score")["'=1+1"] == "2"


CHECKER = """import sys
sys.exit({"3": 42, "42": 42}.get(sys.stdin.read().strip(), 1))
"""


def test_a_failure_of_the_judge_is_never_a_zero(course):
    course.write({"lab/sum/output_validator/check.py": CHECKER,
                  "sheet.csv": "ID,Lab 1\n101,\n102,\n"})
    course.assign(ONLY_SUM).receive(laid_out(FOLDERS, {"101": RIGHT, "102": {"sum.py": "print()"}}))
    assert "no fault of its author" in course.grade("--sheet", "sheet.csv", status=3).stdout
    assert course.marks() == {"101": ("10", GRADED), "102": ("", DOUBTFUL)}
    assert gradebook(course, "Lab 1") == ["10", ""]
    assert "newly judged: 1\n" in course.grade(status=3).stdout
    course.write({"marks/overrides.csv": "id,score\n102,1\n"}).grade()
    assert course.marks()["102"] == ("1", GRADED)


def test_a_failing_solver_stops_before_anyone_is_graded(course):
    course.write({"lab/twice/solver.py": "print(2)\n"}).receive(laid_out(FOLDERS))
    assert "nobody can be graded" in course.grade(status=2).stderr
    assert not list(course.out.glob("[!.]*"))
