"""Each file of a download ends under one student or is listed, and no 0 is written in doubt."""

import html
import io
import random
import tarfile
import zipfile

import pytest

from classes import (CANVAS, CLASS, DOUBTFUL, FOLDERS, GRADED, HALF_SUM, MARKS, MISSING, MOODLE,
                     ONLY_SUM, SUM, laid_out, new_course, read_rows, zipped)
from platforms import Blackboard, Canvas, Folders, Member, Moodle, table

RIGHT = {"sum.py": SUM}

# In UTF-8, many have the bytes 0x85 or 0xa0, which a pattern may take for a line end or a space.
GIVEN = ["Åsa", "Михаил", "公明", "José", "Zoë", "Ἀλέξανδρος", "مريم", "अनन्या", "민준", "Nguyễn Văn",
         "Mary-Ann", "Łukasz", "שרה", "Đặng", "ณัฐ", "Işıl", "Renà", ".", "Dž", "Ąžuolas"]
FAMILY = ["Lind", "Орлов", "诸葛", "O’Connor", "O'Neil", "Müller", "Παπαχρήστου", "محمد", "शर्मा",
          "김", "de la Cruz", "Smith Jr.", "Østergård", "Weiß", "Черных", "佐々木", "Ó Súilleabháin"]
GROUPS = ["Red", "Équipe Å", "Группа х", "小组 一", "7", "Team 12", "Team_31",
          "C++", "a_b", "R&D", ".NET", "فريق"]
SOURCES = {10: SUM, 5: HALF_SUM, 0: "print(0)\n"}


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder, ONLY_SUM)


def make_class(seed, in_groups):
    """The people, and by id the mark that each is due and a word that only their source has."""
    chance = random.Random(seed)
    givens = chance.sample(GIVEN, len(GIVEN))
    people = [Member(id, given, chance.choice(FAMILY))
              for id, given in zip(chance.sample(range(10, 500), len(givens)), givens)]
    work = {}
    due = {}
    for place, person in enumerate(people):
        person.group = chance.choice(GROUPS) if in_groups else ""
        owner = person.group or person.id
        if owner not in work:
            has_work = place == 0 or chance.random() < 0.8
            work[owner] = (chance.choice(list(SOURCES)), f"only{place}x") if has_work else (0, "")
            if has_work:
                name = chance.choice(["sum.py", "lösning.py", "решение х.py"])
                person.files = {name: f"{SOURCES[work[owner][0]]}# {work[owner][1]}\n"}
        due[person.id] = work[owner]
    return people, due


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind, in_groups", [
    (Moodle, False), (Moodle, True), (Canvas, False), (Canvas, True), (Blackboard, False),
    (Folders, False), (Folders, True)])
def test_every_mark_and_page_reaches_its_student(course, kind, in_groups, seed):
    people, due = make_class(seed, in_groups)
    for person in people:
        # A folder whose name begins with a dot is a tool's.
        person.given = "X" if kind is Folders and person.given == "." else person.given
        person.group = person.group.lstrip(".") if kind is Folders else person.group
    platform = kind(people)
    flags = ["--sheet", "sheet.csv", "--json"]
    course.receive(platform.download()).write({"sheet.csv": platform.sheet()})
    if kind is Canvas and in_groups:
        course.write({"groups.csv": platform.groups()})
        flags += ["--groups", "groups.csv"]
    result = course.grade(*flags)
    assert result.stderr == ""
    assert platform.import_marks(course.out / "gradebook.csv") == {
        id: mark for id, (mark, _) in due.items()}
    assert len(result.lines) == len({line["feedback"] for line in result.lines}) == len(people)
    words = {word for _, word in due.values() if word}
    for person in people:
        [line] = [line for line in result.lines
                  if line["student"] in (person.name, f"{person.family}, {person.given}")]
        page = (course.out / line["feedback"]).read_text()
        assert {word for word in words if word in page} == {due[person.id][1]} - {""}
    if kind in (Moodle, Canvas):
        delivered = platform.import_feedback(course.out / "feedback.zip")
        assert delivered.keys() == {id for id, (_, word) in due.items() if word}
        for id, (shown, content) in delivered.items():
            if kind is Moodle:
                assert (shown, due[id][1] in content.decode()) == ("feedback.html", True)
            else:
                assert f"\nMark: {due[id][0]} / 10\n" in content.decode()

    lucky = next(person for person in people if due[person.id][1])
    due[lucky.id] = (0.5, due[lucky.id][1])
    course.write({"marks/overrides.csv": table([["student", "score"], [lucky.name, 0.5]])})
    course.receive({**platform.download(), "Вопрос х.py": SUM})
    result = course.grade(*flags, status=1 if "" in {word for _, word in due.values()} else 0)
    assert platform.import_marks(course.out / "gradebook.csv") == {
        id: mark for id, (mark, word) in due.items() if word}
    assert "Вопрос х" in (course.out / "index.html").read_text().split('id="students"')[0]


def class_page(course):
    return html.unescape((course.out / "index.html").read_text())


ROSTER = "id,name\n101,Student 101\n105,Student 105\n"


@pytest.mark.parametrize("pattern, stray, is_in_doubt", [
    (MOODLE, "late work.py", True),
    (CANVAS, "student105.zip", True),
    (FOLDERS, "105.csv", True),
    (FOLDERS, ".105.py", True),
    (FOLDERS, "105_lab1.xlsx", True),
    ("all/" + FOLDERS, "all/../sum.py", True),
    (FOLDERS, "roster.csv", False),
    (MOODLE, "README.txt", False),
    (CANVAS, ".DS_Store", False),
    ("Lab 1/" + FOLDERS, "roster.xlsx", False),
])
def test_what_is_passed_over_is_on_the_class_page_and_may_hold_back_a_zero(course, pattern, stray,
                                                                           is_in_doubt):
    course.receive({**laid_out(pattern, {"101": RIGHT}), stray: "x"})
    course.write({"sheet.csv": ROSTER})
    course.grade("--sheet", "sheet.csv", "--dry-run", status=int(is_in_doubt))
    course.grade("--sheet", "sheet.csv", status=int(is_in_doubt))
    mark = ("", DOUBTFUL) if is_in_doubt else ("0", MISSING)
    assert course.marks() == {"101": ("10", GRADED), "105": mark}
    assert read_rows(course.out / "gradebook.csv")[1]["Lab 1"] == mark[0]
    assert stray in class_page(course)


def test_a_missing_problem_gets_no_zero_while_a_folder_has_no_owner(course):
    course.assign().receive(laid_out(FOLDERS, {"101": RIGHT, "105": CLASS["101"],
                                               "zed": {"twice.py": CLASS["101"]["twice.py"]}}))
    course.write({"sheet.csv": ROSTER}).grade("--sheet", "sheet.csv", status=1)
    assert course.column("score", "sum", "twice") == {
        "101": ("", "4", ""), "105": ("10", "4", "6"), "zed": ("6", "0", "6")}


def test_a_stray_document_holds_back_only_the_zeros_of_those_without_work(course):
    course.assign().receive({**laid_out(FOLDERS, {"101": RIGHT}), "rubric.pdf": "%PDF"})
    course.write({"sheet.csv": ROSTER}).grade("--sheet", "sheet.csv", status=1)
    assert course.column("score") == {"101": "4", "105": "", "rubric": ""}


@pytest.mark.parametrize("second", ["101 (1)", "101_again", "Student 101", "Student 101 1"])
def test_a_second_folder_for_one_student_needs_a_look(course, second):
    course.receive(laid_out(FOLDERS, {"101": {"sum.py": HALF_SUM}, second: RIGHT, "1": RIGHT}))
    course.write({"sheet.csv": "id,name\n101,Student 101\n1,Ann Lee\n"})
    course.grade("--sheet", "sheet.csv", status=1)
    assert [row["Lab 1"] for row in read_rows(course.out / "gradebook.csv")] == ["", "10"]


def test_a_comment_for_one_who_has_left_lets_the_zeros_be_given(course):
    course.receive(laid_out(MOODLE, {"101": RIGHT, "999": RIGHT})).write({"sheet.csv": ROSTER})
    assert "not in the class list: Student 999 (999);" in course.run("--sheet", "sheet.csv").stderr
    course.write({"marks/overrides.csv": "id,comment\n999,Has left\n"})
    course.grade("--sheet", "sheet.csv")
    assert course.marks()["105"] == ("0", MISSING)


def test_a_name_that_matches_letter_for_letter_is_that_students(course):
    names = {"Li Yang": SUM, "Yang Li": HALF_SUM, "Văn An": HALF_SUM, "Văn Ân": SUM}
    course.receive({f"{name}/sum.py": source for name, source in names.items()})
    course.write({"sheet.csv": "\n".join(["name", *names])}).grade("--sheet", "sheet.csv")
    assert [row["Lab 1"] for row in read_rows(course.out / "gradebook.csv")] == "10 5 5 10".split()


def test_a_students_files_that_were_not_judged_are_on_the_class_page(course):
    course.assign().receive(laid_out(CANVAS, {
        "101": {**CLASS["101"], "report.pdf": "%PDF", "draft.py": SUM}, "102": {"sum.py~": SUM}}))
    course.grade(status=1)
    assert course.marks() == {"101": MARKS["101"], "102": ("", DOUBTFUL)}
    assert "draft.py, report.pdf" in class_page(course)


def test_whoever_moodle_says_has_submitted_is_not_missing(course):
    platform = Moodle([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray"),
                       Member(3, "Cat", "Fox")])
    sheet = platform.sheet().replace("Bob Ray,,,10.00,Yes,-",
                                     'Bob Ray,,,10.00,Yes,"Sunday, 1 March 2026, 9:05 AM"')
    course.receive(platform.download()).write({"sheet.csv": sheet})
    assert "the sheet shows a submission" in course.grade("--sheet", "sheet.csv", status=1).stdout
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 3: 0}


def test_canvass_test_student_holds_back_no_zero(course):
    platform = Canvas([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray")])
    course.receive({**platform.download(), "studenttest_99999_5_sum.py": SUM})
    course.write({"sheet.csv": platform.sheet()}).grade("--sheet", "sheet.csv")
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10, 2: 0}


@pytest.mark.parametrize("in_download, in_sheet, is_matched", [
    ("Ann Lee", "Lee, Ann", True),
    ("Ann Marie Lee", "Ann Lee", True),
    ("Ann Lee", "Ann Marie Lee", True),
    ("Participant", "Ann Lee", True),
    ("Bob Lee", "Ann Lee", False),
    ("Lee", "Ann Lee", False),
    ("🔥 🔥", "Ann Lee", False),
])
def test_a_number_is_matched_only_under_the_same_name(course, in_download, in_sheet, is_matched):
    course.receive({f"{in_download}_2_assignsubmission_file/sum.py": SUM})
    course.write({"sheet.csv": f'id,name\n2,"{in_sheet}"\n'})
    result = course.grade("--sheet", "sheet.csv", status=0 if is_matched else 1)
    assert read_rows(course.out / "gradebook.csv")[0]["Lab 1"] == ("10" if is_matched else "")
    assert (f"is not taken for {in_sheet}" in result.stderr) != is_matched


@pytest.mark.parametrize("sheet", [
    Canvas([Member(1, "Ann", "Lee"), Member(2, "Bob J.", "Ray"), Member(3, "C", "D")]).sheet(),
    "id,name\n1,Ann Lee\n2,Bob J. Ray\n3,C D\n"], ids=["gradebook", "roster"])
def test_a_middle_name_in_canvas_makes_no_group(course, sheet):
    course.receive({"leeannmarie_1_7_sum.py": SUM, "raybob_2_8_sum.py": HALF_SUM})
    assert course.write({"sheet.csv": sheet}).grade("--sheet", "sheet.csv").stderr == ""
    assert course.column("score") == {"1": "10", "2": "5", "3": "0"}


def test_an_extension_in_moodle_holds_back_a_zero_though_nothing_is_due(course):
    platform = Moodle([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray")])
    course.receive(platform.download()).write({"sheet.csv": platform.sheet().replace(
        "Bob Ray,", 'Bob Ray,"Extension granted until: Thursday, 5 March 2099, 11:59 PM"')})
    course.grade("--sheet", "sheet.csv", status=1)
    assert platform.import_marks(course.out / "gradebook.csv") == {1: 10}


@pytest.mark.parametrize("word", ["EX", "ex", "Excused"])
def test_an_excused_student_stays_excused_and_is_listed(course, word):
    platform = Canvas([Member(1, "Ann", "Lee", files=RIGHT), Member(2, "Bob", "Ray")])
    sheet = platform.sheet().replace("u1,A,", f"u1,A,{word}").replace("u2,A,", f"u2,A,{word}")
    course.receive(platform.download()).write({"sheet.csv": sheet}).grade("--sheet", "sheet.csv")
    assert [row["Lab 1 (55)"] for row in read_rows(course.out / "gradebook.csv")[1:3]] == [word] * 2
    assert course.column("score") == {"1": "10", "2": ""}
    assert f'Lee, Ann (1): keeps the sheet\'s "{word}"' in class_page(course)
    assert f'Ray, Bob (2): handed in nothing, and keeps the sheet\'s "{word}"' in class_page(course)


def test_folders_whose_names_are_not_utf8_are_told_apart(course):
    course.download = "class"
    course.write({"class/M\udcfcller/sum.py": SUM, "class/M\udcf6ller/sum.py": HALF_SUM}).grade()
    assert course.column("score") == {"M\\xfcller": "10", "M\\xf6ller": "5"}


def test_a_page_keeps_its_student_when_others_come_and_go(course):
    def pages(*names):
        course.receive(laid_out(FOLDERS, dict.fromkeys(names, RIGHT)))
        return {line["id"]: line["feedback"] for line in course.grade("--json").lines}
    first = pages("李明", "ann", "Jose")
    second = pages("李明", "ann", "Jose", "张伟", "Ann", "José", "Анна")
    third = pages("张伟", "Ann", "José")
    assert first.items() <= second.items() and third.items() <= second.items()
    assert len(set(second.values())) == len(second)
    assert first["ann"] == "feedback/ann.html"


@pytest.mark.parametrize("sent, again", [
    ("work.tar.gz", "work.tar-1.gz"), ("sum.v2.py", "sum.v2-1.py"), ("сумма х.py", "сумма х-1.py")])
def test_a_file_that_canvas_renamed_is_a_later_version(course, sent, again):
    course.receive({f"lee_1_10_{sent}": "old", f"lee_1_11_{again}": "new"})
    result = course.run("--dry-run", "--json")
    assert [match["attempt"] for match in result.lines[0]["matches"]] == [1, 2]


def test_feedback_for_an_archive_goes_to_canvas_as_such_an_archive(course):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        header = tarfile.TarInfo("sum.py")
        header.size = len(SUM)
        archive.addfile(header, io.BytesIO(SUM.encode()))
    platform = Canvas([Member(1, "Ann", "Lee", files={"work.zip": zipped(RIGHT)}),
                       Member(2, "Bob", "Ray", files={"work.tar.gz": packed.getvalue()}),
                       Member(3, "Cat", "Fox", files={"sum.py": HALF_SUM, "z.pdf": "%PDF"})])
    course.receive(platform.download()).grade()
    delivered = platform.import_feedback(course.out / "feedback.zip")
    assert [delivered[id][0] for id in (1, 2, 3)] == ["work.zip", "work.tar.gz", "sum.py"]
    with zipfile.ZipFile(io.BytesIO(delivered[1][1])) as archive:
        assert b"leeann" in archive.read("feedback.html")
    with tarfile.open(fileobj=io.BytesIO(delivered[2][1]), mode="r:gz") as archive:
        assert b"raybob" in archive.extractfile("feedback.html").read()
    text = delivered[3][1].decode()
    assert "<" not in text
    assert "Test large: 0 / 1\nResult: wrong answer\n" in text
