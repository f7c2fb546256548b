"""`judge grade` takes a download as it comes, and one student's mess spoils nobody else's mark."""

import io
import os
import tarfile
import zipfile

import pytest

from classes import (CANVAS, CLASS, DOUBTFUL, FOLDERS, GRADED, HALF_SUM, MARKS, MISSING, MOODLE,
                     ONLY_SUM, SUM, TWICE, Link, blackboard, blackboard_attempt, laid_out,
                     new_course, read_rows, zipped)
from small_problems import files_under

JUNK = {"__MACOSX/._x": b"\0\5\26\7", ".DS_Store": b"\0", ".git/hooks/sum.py": "raise",
        "._sum.py": b"\0\5\26\7"}
ZIPPED_CLASS = {id: {"work.zip": zipped({**JUNK, **laid_out("My lab/{file}", {id: files})})}
                for id, files in CLASS.items()}

LAYOUTS = {
    "canvas": laid_out(CANVAS),
    "canvas, late": laid_out("student{id}_LATE_{id}_{number}_{file}"),
    "canvas, anonymous": laid_out("LATE_anon_{id}_{number}_{file}"),
    "canvas, sent again": {
        **{name.replace(".py", "-1.py"): text for name, text in laid_out(CANVAS).items()},
        "student101_101_17_sum.py": HALF_SUM, "student102_102_text.html": "<p>Done</p>"},
    "canvas, zips": laid_out(CANVAS, ZIPPED_CLASS),
    "canvas, zipped twice": {"Lab 1.zip": zipped(laid_out(CANVAS))},
    "moodle": laid_out(MOODLE),
    "moodle, flat": laid_out("Student {id}_{id}_assignsubmission_file_{file}"),
    "moodle, blind": laid_out("Participant_{id}_assignsubmission_file_/{file}"),
    "blackboard": {**blackboard(), **blackboard_attempt("101", "2026-02-27-09-00-00",
                                                        {"sum.py": HALF_SUM})},
    "folders, wrapped": {**JUNK, **laid_out("Spring/Lab 1/" + FOLDERS, {
        id: {**JUNK, **files} for id, files in CLASS.items()})},
    "folders, wrapped, beside a roster": {**laid_out("Lab 1/" + FOLDERS), "roster.csv": "id\n"},
    "folders, renamed by a browser": {name.replace(".py", " (1).py"): text
                                      for name, text in laid_out(FOLDERS).items()},
    "a zip each": laid_out("{id}.zip", ZIPPED_CLASS),
}


@pytest.fixture
def course(judge, folder):
    return new_course(judge, folder)


def reasons(result):
    return {line["id"]: line["reason"] for line in result.lines if line["status"] == DOUBTFUL}


def matched(course, status=0):
    """By id, the files of each attempt at each problem."""
    return {line["id"]: [match["files"] for match in line["matches"]]
            for line in course.grade("--dry-run", "--json", status=status).lines}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gets_the_same_marks(course, layout):
    course.receive(LAYOUTS[layout]).grade()
    assert course.marks() == MARKS
    assert course.column("sum", "twice")["102"] == ("2", "6")


@pytest.mark.parametrize("pattern", [FOLDERS, "Lab 1/" + CANVAS])
def test_a_download_that_was_unpacked_gets_the_same_marks(course, pattern):
    course.download = "class"
    course.write({f"class/{name}": text for name, text in {**JUNK, **laid_out(pattern)}.items()})
    course.grade()
    assert course.marks() == MARKS


def test_a_file_for_each_student_and_a_problem_need_no_set_up(course):
    course.write({"class/101.py": SUM, "class/102.py": HALF_SUM, "class/roster.csv": "id\n"})
    result = course.judge("grade", "lab/sum", "class", "--out", "marks", cwd=course.folder)
    assert result.status == 0
    assert course.column("score", "max_score") == {"101": ("2", "2"), "102": ("1", "2")}
    assert "roster.csv: is no student's" in result.stderr


def test_the_example_is_graded(each_user, folder):
    os.chown(folder, each_user.uid, -1)
    assert each_user("new", "assignment", "lab", cwd=folder).status == 0
    result = each_user("grade", "lab", "lab/class", "--out", "marks", "--no-explain", cwd=folder)
    assert result.status == 0, result.stderr
    rows = read_rows(folder / "marks/grades.csv")
    assert [row["late"] for row in rows] == ["no", "no", "yes", "no", "no"]
    assert rows[0]["score"] == "14"


@pytest.mark.parametrize("pattern", [FOLDERS, "late/" + FOLDERS, MOODLE, CANVAS])
def test_a_class_of_one_is_not_taken_for_a_wrapping_folder(course, pattern):
    course.receive(laid_out(pattern, {"101": CLASS["101"]}))
    assert matched(course) == {"101": [["sum.py"], ["twice.py"]]}


def test_a_number_in_a_problems_name_is_not_taken_for_canvass(course):
    course.assign("problems: [{problem: sum, name: part-1}, {problem: twice, name: part-2}]")
    course.receive(laid_out(CANVAS, {"101": {"part-1.py": SUM, "part-2.py": TWICE},
                                     "102": {"part-1-1.py": SUM, "Part 2.py": TWICE}})).grade()
    assert course.column("part-1", "part-2") == {"101": ("2", "2"), "102": ("2", "2")}


def test_numbered_files_are_versions_only_of_a_file_that_is_known(course):
    course.assign(ONLY_SUM).receive(laid_out(CANVAS, {
        "101": {"main.c": "", "part-1.c": "", "part-2.c": ""},
        "102": {"sum-1.py": "", "sum-2.py": ""},
        "103": {"mine.py": "", "mine-1.py": ""}}))
    assert matched(course) == {"101": [["main.c", "part-1.c", "part-2.c"]],
                               "102": [["sum.py"], ["sum.py"]], "103": [["mine.py"], ["mine.py"]]}


def test_names_that_look_like_canvass_do_not_merge_students(course):
    course.assign(ONLY_SUM).receive({"one_2026_1_sum.py": SUM, "two_2026_1_sum.py": HALF_SUM})
    course.grade()
    assert course.column("score") == {"one_2026_1_sum": "10", "two_2026_1_sum": "5"}


def test_a_dry_run_shows_the_matches_and_writes_nothing(course):
    before = files_under(course.receive(laid_out(CANVAS)).folder)
    text = course.grade("--dry-run").stdout
    assert "Lab 1: 4 students; Canvas" in text
    assert "student103 (103)\n  sum: nothing\n  twice: twice.py\n" in text
    assert matched(course)["104"] == [["sum.py"], []]
    assert files_under(course.folder) == before
    assert not course.out.exists()


def test_a_dry_run_fails_only_for_an_attempt_that_counts(course):
    attempts = {**blackboard_attempt("101", "2026-02-27-09-00-00", {"sum.pdf": "%PDF"}),
                **blackboard_attempt("101", "2026-02-28-09-00-00", {"sum.py": SUM})}
    assert matched(course.assign(ONLY_SUM).receive(attempts)) == {"101": [[], ["sum.py"]]}
    course.assign(ONLY_SUM + "attempts: best\n")
    assert "attempt 1: needs a look" in course.grade("--dry-run", status=1).stdout


def test_a_bad_submission_needs_a_look_and_the_rest_are_graded(course):
    troubles = {
        "201": ({"work.zip": zipped(CLASS["101"])[:60]}, "work.zip: the archive cannot be read"),
        "202": ({"work.zip": zipped({"../sum.py": SUM})}, "leads out of the archive"),
        "203": ({"work.zip": zipped({"sum.py": Link("../lab/sum/solver.py")})}, "is a link"),
        "204": ({"work.zip": zipped({"sum.py": bytes(40 << 20)})}, "larger than the limit"),
        "205": ({"sum.pdf": "%PDF-1.7"}, "no source code, only sum.pdf"),
        "206": ({"sum.py": SUM, "sum.c": "int main(void) { getchar(); }"}, "different languages"),
        "207": ({"first.py": SUM, "second.py": TWICE}, "no file is named for sum"),
        "208": ({"work.zip": zipped({"old/sum.py": TWICE, "new/sum.py": SUM})}, "not clear"),
        "209": ({"work.zip": zipped(JUNK)}, "holds no files"),
    }
    students = {**CLASS, **{id: files for id, (files, _) in troubles.items()}}
    course.receive({**laid_out(CANVAS, students), "student210_210_text.html": SUM})
    found = reasons(course.grade("--json", status=1))
    assert course.marks() == {**MARKS, **{id: ("", DOUBTFUL) for id in [*troubles, "210"]}}
    for id, (_, words) in troubles.items():
        assert words in found[id]
    assert "a typed text" in found["210"]
    assert str(course.judge.home) not in "".join(found.values())


@pytest.mark.parametrize("pattern", [MOODLE, CANVAS, "class/" + FOLDERS])
def test_a_bad_entry_of_the_download_itself_counts_against_its_student(course, pattern):
    planted = course.folder / "planted.py"
    troubles = {
        "201": ({"x" + "/.." * 20 + str(planted): SUM}, "leads out of its folder"),
        "202": ({"sum.py": Link(course.folder / "lab/sum/solver.py")}, "is a link"),
        "203": ({"sum.py": Link(laid_out(pattern).popitem()[0])}, "is a link"),
        "204": ({"x/../../y/sum.py": SUM}, "leads out of its folder"),
    }
    [twin] = laid_out(pattern, {"205": {"sum.py": SUM}})
    entries = laid_out(pattern, {**CLASS, **{id: files for id, (files, _) in troubles.items()}})
    course.receive([*entries.items(), (twin, SUM), (twin, HALF_SUM)])
    found = reasons(course.grade("--json", status=1))
    assert course.marks() == {**MARKS, **{id: ("", DOUBTFUL) for id in [*troubles, "205"]}}
    for id, (_, words) in troubles.items():
        assert words in found[id]
    assert "two entries claim the name" in found["205"]
    assert not planted.exists()
    assert reasons(course.grade("--json", status=1)) == found


def test_a_huge_entry_of_the_download_itself_is_not_unpacked(course):
    course.receive(laid_out(FOLDERS))
    with zipfile.ZipFile(course.folder / course.download, "a", zipfile.ZIP_DEFLATED,
                         compresslevel=1) as archive:
        with archive.open("201/sum.py", "w") as entry:
            for _ in range(65):
                entry.write(bytes(1 << 20))
    assert reasons(course.grade("--json", status=1)) == {
        "201": "sum.py is larger than the limit of 64 MiB"}
    assert course.marks() == {**MARKS, "201": ("", DOUBTFUL)}


def test_a_hard_link_in_a_tar_does_not_borrow_another_students_work(course):
    course.download = "download.tar.gz"
    with tarfile.open(course.folder / course.download, "w:gz") as archive:
        own, link = tarfile.TarInfo("101/sum.py"), tarfile.TarInfo("102/sum.py")
        own.size, link.type, link.linkname = len(SUM), tarfile.LNKTYPE, own.name
        archive.addfile(own, io.BytesIO(SUM.encode()))
        archive.addfile(link)
    course.grade(status=1)
    assert course.marks() == {"101": ("4", GRADED), "102": ("", DOUBTFUL)}


def test_a_link_in_a_folder_needs_a_look_and_an_empty_folder_is_missing(course):
    course.download = "class"
    course.write({"class/101/.git/HEAD": "", "class/102/twice.py": TWICE})
    (course.folder / "class/102/sum.py").symlink_to("../../lab/sum/solver.py")
    assert "is a link" in reasons(course.grade("--json", status=1))["102"]
    assert course.marks() == {"101": ("0", MISSING), "102": ("", DOUBTFUL)}


def test_an_answer_typed_into_blackboard_is_not_missing(course):
    course.receive({**blackboard(), **blackboard_attempt("201", "2026-03-01-10-00-00", {}, SUM)})
    assert "a typed text" in reasons(course.grade("--json", status=1))["201"]
    assert course.marks() == {**MARKS, "201": ("", DOUBTFUL)}


@pytest.mark.parametrize("content, words", [
    (zipped(laid_out(CANVAS))[:100], "the archive cannot be read"),
    (zipped({"notes.csv": ""}), "holds no submissions"),
], ids=["cut short", "empty"])
def test_a_fault_that_is_no_students_refuses_the_download(course, content, words):
    assert words in course.write({course.download: content}).grade(status=2).stderr
    assert not course.out.exists()


def test_the_output_is_never_taken_for_a_student(course):
    course.write(laid_out("class/" + FOLDERS, {"101": CLASS["101"]}))
    grade = ["grade", "lab", "class", "--json", "--out"]
    for _ in range(2):
        lines = course.judge(*grade, "class/marks", cwd=course.folder).lines
        assert [line["id"] for line in lines] == ["101"]
    refused = course.judge(*grade, "class", cwd=course.folder)
    assert (refused.status, "another folder for --out" in refused.stderr) == (2, True)
