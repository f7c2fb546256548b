"""Group work: every member gets the group's mark and feedback, and nobody gets another group's."""

import pytest

from classes import (DOUBTFUL, DUE, FOLDERS, GRADED, HALF_SUM, MISSING, ONLY_SUM, SUM, laid_out,
                     new_course, read_rows)
from platforms import Canvas, Member, Moodle, groups_csv

RIGHT = {"sum.py": SUM}
HALF = {"sum.py": HALF_SUM}
SHEET = ["--sheet", "sheet.csv"]
GROUPS = ["--groups", "groups.csv"]
BY_GROUP = {1: 10, 2: 5, 3: 10, 4: 5, 5: 0}


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder, ONLY_SUM)


def people():
    return [
        Member(1, "Åsa", "Lind", "Red", RIGHT), Member(2, "Bob", "Ray", "Blue", HALF),
        Member(3, "Михаил", "Орлов", "Red"), Member(4, "Dee", "Fox", "Blue"),
        Member(5, "Eve", "Orr", "Green")]


def crossed_moodle():
    """Red has the id of Bob, who is in Blue."""
    platform = Moodle(people())
    platform.teams[1], platform.teams[2] = platform.teams[2], platform.teams[1]
    return platform


def scores(course):
    return {row["student"]: row["score"] for row in read_rows(course.out / "grades.csv")}


@pytest.mark.parametrize("header", ["Group", "Gruppe"])
def test_a_moodle_groups_id_is_no_participants(course, header):
    platform = crossed_moodle()
    course.receive(platform.download())
    course.write({"sheet.csv": platform.sheet().replace("Group", header)}).grade(*SHEET)
    assert platform.import_marks(course.out / "gradebook.csv") == BY_GROUP
    assert course.column("student_group")["2"] == "Blue"


def test_moodle_groups_that_the_sheet_does_not_name_get_no_marks(course):
    platform = crossed_moodle()
    course.receive(platform.download()).write({"sheet.csv": platform.sheet().replace("Group", "X")})
    assert "Red (2): is not taken for Bob Ray" in course.grade(*SHEET, status=1).stderr
    assert platform.import_marks(course.out / "gradebook.csv") == {}
    course.write({"groups.csv": groups_csv(people())}).grade(*SHEET, *GROUPS)
    assert platform.import_marks(course.out / "gradebook.csv") == BY_GROUP


def test_moodles_default_group_has_no_id_and_so_no_place_for_feedback(course):
    platform = Moodle([Member(1, "Ann", "Lee", "Default group"), Member(2, "Bob", "Ray", "Red")])
    course.receive({"Default group_assignsubmission_file/sum.py": SUM,
                    "Red_1_assignsubmission_file/sum.py": HALF_SUM})
    result = course.write({"sheet.csv": platform.sheet()}).grade(*SHEET)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 5}
    assert "Moodle has no place for the feedback of Ann Lee (1);" in result.stderr


def test_canvas_group_work_without_the_groups_gives_nobody_a_zero(course):
    platform = Canvas(people())
    course.receive(platform.download()).write({"sheet.csv": platform.sheet()})
    assert "if that is a group, give --groups" in course.grade(*SHEET, status=1).stderr
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 5}


@pytest.mark.parametrize("groups", ["1,Blue\n2,Red\n3,Red\n4,Blue\n", "1,A\n2,B\n3,B\n4,A\n"],
                         ids=["out of date", "another set"])
def test_groups_that_disagree_with_canvas_pass_no_mark_on(course, groups):
    platform = Canvas(people())
    course.receive(platform.download()).write({"sheet.csv": platform.sheet()})
    course.write({"groups.csv": "id,group\n" + groups}).grade(*SHEET, *GROUPS, status=1)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 5}


def test_a_canvas_group_whose_name_ends_in_a_number_is_not_taken_for_that_user(course):
    platform = Canvas([Member(1, "Ann", "Lee", "Team_2", RIGHT),
                       Member(2, "Bob", "Ray", "Team_1", HALF), Member(3, "Cat", "Fox", "Team_2")])
    course.receive(platform.download())
    course.write({"sheet.csv": platform.sheet(), "groups.csv": platform.groups()})
    course.grade(*SHEET, status=1)
    assert platform.import_marks(course.out / "gradebook.csv") == {}
    course.grade(*SHEET, *GROUPS)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 5, 3: 10}
    assert b"Mark: 10 / 10" in platform.import_feedback(course.out / "feedback.zip")[3][1]


def test_a_student_whom_the_groups_leave_out_gets_no_zero(course):
    platform = Canvas(people())
    course.receive(platform.download()).write({"sheet.csv": platform.sheet()})
    course.write({"groups.csv": "id,group\n1,Red\n2,Blue\n4,Blue\n5,\n"})
    course.grade(*SHEET, *GROUPS, status=1)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 5, 4: 5, 5: 0}


def test_in_a_canvas_assignment_without_groups_only_the_sender_gets_feedback(course):
    platform = Canvas([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray")])
    course.receive(platform.download()).write({
        "sheet.csv": platform.sheet(), "groups.csv": "id,group\n1,Red\n2,Red\n",
        "marks/overrides.csv": "id,score,comment\n1,8,See me\n"})
    assert "no place for the feedback of Ray, Bob (2)" in course.grade(*SHEET, *GROUPS).stderr
    [(_, text)] = platform.import_feedback(course.out / "feedback.zip").values()
    assert b"Mark: 8 / 10" in text and b"See me" in text


def test_each_copy_in_canvas_gets_the_groups_feedback(course):
    platform = Canvas([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray", files=RIGHT)])
    course.receive(platform.download()).write({"sheet.csv": platform.sheet(),
                                               "groups.csv": "id,group\n1,Red\n2,Red\n"})
    course.grade(*SHEET, *GROUPS)
    assert sorted(platform.import_feedback(course.out / "feedback.zip")) == [1, 2]


def test_the_time_of_a_teammate_who_handed_in_nothing_does_not_count(course):
    platform = Moodle([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray")])
    sheet = platform.sheet().replace("Yes,-", "Yes,2026-03-03 10:00", 1)
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\n").receive(platform.download()).write({
        "sheet.csv": sheet.replace("Yes,-", "Yes,2026-02-20 10:00"),
        "groups.csv": "id,group\n1,Red\n2,Red\n"})
    course.grade(*SHEET, *GROUPS)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 8, 2: 8}


def test_copies_are_no_sign_of_individual_work(course):
    course.receive(laid_out(FOLDERS, {"ann": RIGHT, "bob": RIGHT, "dee": HALF}))
    course.write({"sheet.csv": TEAMS}).grade(*SHEET, status=1)
    assert scores(course)["eve"] == ""


def test_an_override_that_fits_a_student_and_a_group_must_say_which(course):
    course.receive(laid_out(FOLDERS, {"ann": RIGHT, "bob": RIGHT})).write({
        "groups.csv": "username,student id,name,group\nann,1,Ann Lee,2\nbob,2,Bob Ray,Ann Lee\n"
                      "cat,3,Cat Fox,2\n"})
    for who in ["2,", ",Ann Lee"]:
        course.write({"marks/overrides.csv": f"id,student,score\n{who},1\n"})
        assert "more than one student or group" in course.grade(*GROUPS, status=2).stderr
    course.write({"marks/overrides.csv": "id,student,group,score\n2,Bob Ray,,9\n,,2,8\n"})
    course.grade(*GROUPS)
    assert course.column("score") == {"ann": "8", "cat": "8", "bob": "9"}


def test_the_groups_may_be_named_in_the_assignment_and_need_no_sheet(course):
    platform = Canvas(people())
    course.assign(ONLY_SUM + "groups: teams.csv\n").receive(platform.download())
    course.write({"lab/teams.csv": platform.groups()}).grade()
    assert course.column("score") == {str(id): str(mark) for id, mark in BY_GROUP.items()}
    assert not (course.out / "gradebook.csv").exists()


@pytest.mark.parametrize("kind", [Moodle, Canvas])
def test_what_the_teacher_says_of_one_member_reaches_no_other(course, kind):
    platform = kind(people())
    course.receive(platform.download()).write({
        "sheet.csv": platform.sheet(), "groups.csv": groups_csv(people()),
        "marks/overrides.csv": "student,score,comment\nÅsa Lind,-3,You did little\n"
                               "red,-1,No comments in the code\nBlue,7,\nDee Fox,8,\n"})
    warnings = course.grade(*SHEET, *GROUPS).stderr
    assert ("leaves out your overrides and comments for Fox" in warnings) == (kind is Canvas)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 6, 2: 7, 3: 9, 4: 8, 5: 0}
    delivered = platform.import_feedback(course.out / "feedback.zip")
    text = delivered[3][1].decode()
    assert "No comments in the code" in text and "1 taken by the teacher from 10" in text
    assert "You did little" not in text
    assert "The gradebook has each member" in text


def test_in_a_moodle_assignment_without_teams_each_member_gets_feedback(course):
    platform = Moodle([Member(person.id, person.given, person.family, "", person.files)
                       for person in people()])
    course.receive(platform.download())
    course.write({"sheet.csv": platform.sheet(), "groups.csv": groups_csv(people())})
    course.grade(*SHEET, *GROUPS)
    assert platform.import_marks(course.out / "gradebook.csv") == BY_GROUP
    delivered = platform.import_feedback(course.out / "feedback.zip")
    assert sorted(delivered) == [1, 2, 3, 4]
    assert "<h1>Михаил Орлов</h1>" in delivered[3][1].decode()


TEAMS = "name,team\nann,Red\nbob,red\ncat,Red\ndee,Blue\neve,Blue\n"


@pytest.mark.parametrize("flags", [SHEET, GROUPS])
@pytest.mark.parametrize("folders", [{"Red": RIGHT, "blue": HALF}, {"bob": RIGHT, "dee": HALF}])
def test_a_folder_may_be_named_for_the_group_or_for_one_member(course, flags, folders):
    course.receive(laid_out(FOLDERS, folders)).write({"sheet.csv": TEAMS, "groups.csv": TEAMS})
    assert "newly judged: 2\n" in course.grade(*flags, "--fresh").stdout
    assert scores(course) == {"ann": "10", "bob": "10", "cat": "10", "dee": "5", "eve": "5"}


@pytest.mark.parametrize("folders, marks, status", [
    ({"ann": RIGHT, "bob": RIGHT}, ["10", "10", "10"], 0),
    ({"ann": RIGHT, "bob": HALF}, ["10", "5", ""], 1),
    ({"ann": HALF, "Red": RIGHT}, ["", "", ""], 1),
    ({"red": HALF, "Red": RIGHT}, ["", "", ""], 1),
], ids=["copies", "two members", "a member and the group", "the group twice"])
def test_no_mark_is_guessed_where_a_group_has_several_submissions(course, folders, marks, status):
    course.receive(laid_out(FOLDERS, folders)).write({"groups.csv": TEAMS})
    result = course.grade(*GROUPS, status=status)
    assert [scores(course)[name] for name in ["ann", "bob", "cat"]] == marks
    assert ("the group Red has 2 submissions" in result.stderr) == bool(status)


@pytest.mark.parametrize("size, handed_in, others", [
    (2, [0, 1, 2, 3, 4], ("0", MISSING)), (10, [0, 10, 20], ("", DOUBTFUL)),
    (2, [0], ("", DOUBTFUL))
], ids=["one by one", "large groups", "one late student"])
def test_a_rosters_groups_do_not_make_individual_work_shared(course, size, handed_in, others):
    course.write({"sheet.csv": "id,group\n" + "".join(f"s{n},T{n // size}\n"
                                                      for n in range(3 * size))})
    course.receive(laid_out(FOLDERS, {f"s{n}": {"sum.py": f"{SUM}# {n}"} for n in handed_in}))
    assert "the sheet's groups are not used" in course.run(*SHEET).stderr
    assert course.marks() == {f"s{n}": ("10", GRADED) if n in handed_in else others
                              for n in range(3 * size)}


def test_a_download_that_could_be_of_students_or_of_groups_is_refused(course):
    course.receive(laid_out(FOLDERS, {"2": RIGHT})).write({"sheet.csv": "id,group\n1,2\n2,1\n"})
    assert "both a student and a group" in course.grade(*SHEET, status=2).stderr


def test_the_first_of_a_groups_copies_gives_the_time(course):
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\n").write({
        "groups.csv": TEAMS,
        "times.csv": "name,submitted\nann,2026-03-04 10:00\nbob,2026-03-02 10:00\n"})
    course.receive(laid_out(FOLDERS, {"ann": RIGHT, "bob": RIGHT}))
    course.grade(*GROUPS, "--times", "times.csv")
    assert [scores(course)[name] for name in ["ann", "bob", "cat"]] == ["9"] * 3


def test_a_name_that_is_a_groups_and_anothers_id_is_not_guessed_at(course):
    course.receive(laid_out(FOLDERS, {"1": RIGHT, "3": HALF}))
    course.write({"groups.csv": "id,group\n1,2\n2,1\n3,9\n"}).grade(*GROUPS, status=1)
    rows = read_rows(course.out / "grades.csv")
    assert [(row["id"], row["status"]) for row in rows if row["student_group"]] == [
        ("3", GRADED), ("1", DOUBTFUL), ("2", DOUBTFUL)]


def test_a_slip_in_a_groups_name_gives_no_zero(course):
    course.receive(laid_out(FOLDERS, {"Équipe 1": RIGHT}))
    course.write({"groups.csv": "name,group\nann,Équipe 1\nbob,E\u0301QUIPE 1\ncat,Equipe1\n"})
    assert "another group has nearly its name" in course.grade(*GROUPS, status=1).stdout
    assert scores(course) == {"ann": "10", "bob": "10", "cat": ""}


def test_a_time_or_an_extension_for_one_member_holds_for_the_group(course):
    course.assign(ONLY_SUM + DUE + "late: {per_day: 10%}\nextensions: {eve: 2026-03-02 23:59}\n")
    course.write({"groups.csv": TEAMS,
                  "times.csv": "name,submitted\nRed,2026-03-03 10:00\ndee,2026-03-03 10:00\n"})
    course.receive(laid_out(FOLDERS, {"Red": RIGHT, "Blue": RIGHT}))
    course.grade(*GROUPS, "--times", "times.csv")
    assert scores(course) == {"ann": "8", "bob": "8", "cat": "8", "dee": "9", "eve": "9"}


def test_teammates_are_not_similar_but_two_groups_are(course):
    copied = {"sum.py": "".join(f"v{n} = [x * {n} for x in range({n}) if x % 3 {'+ 1 ' * n}]\n"
                                for n in range(20)) + SUM}
    others = {f"other{n}": RIGHT for n in range(12)}
    course.receive(laid_out(FOLDERS, {**others, "ann": copied, "Blue": copied,
                                      "bob": {"sum.py": copied["sum.py"] + "# Bob\n"}}))
    course.write({"groups.csv": TEAMS.replace("cat,Red\n", "")}).grade(*GROUPS)
    pairs = [{row["student_a"], row["student_b"]}
             for row in read_rows(course.out / "similarity.csv")]
    assert sorted(map(sorted, pairs)) == [["Blue", "ann"], ["Blue", "bob"]]


@pytest.mark.parametrize("groups, words", [
    ("name,group\nann,Red\nann,Blue\n", 'groups.csv:3: this student is in the group "Red" too'),
    ("name,group\nanne,Red\n", 'groups.csv:2: "anne" is not a student of this class'),
    ("group,members\nRed,ann bob\n", "one member a row"),
    ("name,group\nann,\n", "names a group"),
])
def test_an_unclear_list_of_groups_is_refused(course, groups, words):
    course.receive(laid_out(FOLDERS, {"ann": RIGHT}))
    course.write({"sheet.csv": "name\nann\nbob\n", "groups.csv": groups})
    assert words in course.grade(*SHEET, *GROUPS, status=2).stderr
