"""The pages of a class of 150 in Chromium: on a desk, on a phone and on paper."""

import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlparse

import pytest

from browsing import READ, SELECT_ALL
from classes import read_rows
from harness import write_files
from large_class import (ABSENT, AUTHOR, COPIERS, LONG_NAME, MANY_TESTS, MEDIAN_TITLES, REORDERER,
                         ROUNDER, STUDENTS, UNCOMPILED, write_large_class)
from printing import Printout

COMMENT = "For the extra question"
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": False}
BLUE = (0x2f, 0x5f, 0xd0)
RED = (0xcf, 0x2f, 0x3a)
PALE_GREEN = (0xad, 0xd3, 0xbb)
PALE_BLUE = (0xdc, 0xe4, 0xf7)

# Whether all its text is in the window, with nothing on top of either end.
IS_IN_SIGHT = """
const element = arguments[0];
const range = document.createRange();
range.selectNodeContents(element);
const boxes = [...range.getClientRects()];
return boxes.length > 0 && boxes.every((box) => [box.left + 1, box.right - 1].every((x) =>
    element.contains(document.elementFromPoint(x, box.top + box.height / 2))));
"""
SCROLLING_SIDEWAYS = """
return [...document.querySelectorAll("html, main, .card, .card > *, pre")].filter((each) =>
    each.clientWidth && each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName);
"""


@pytest.fixture(scope="module")
def marks(judge, temp_root):
    folder = Path(tempfile.mkdtemp(dir=temp_root))
    write_large_class(folder)
    write_files(folder, {"class/roster.csv": "name\n", "class/Ben Eze/report.pdf": "%PDF",
                         "marks/overrides.csv": f"name,score,comment\nBen Eze,+5,{COMMENT}\n"})
    result = judge("grade", "homework", "class", "--out", "marks", "--no-explain", cwd=folder)
    assert result.status == 0, result.stdout + result.stderr
    return folder / "marks"


@pytest.fixture
def page(browser, marks):
    browser.get((marks / "index.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


@pytest.fixture
def phone(page):
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    yield page
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.fixture
def printer():
    if not shutil.which("pdftoppm"):
        pytest.skip("needs poppler-utils")
    return Printout


def find(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    return page.execute_script(READ, selector)


def listed(page):
    return texts(page, "#students tr:not([hidden]) a")


def in_sight(page, element):
    return page.execute_script(IS_IN_SIGHT, element)


def scroll_to_row(page, student):
    row = page.find_element("xpath", f"//*[@id='students']//tr[td/a = '{student}']")
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", row)
    return row


def open_feedback(page, student):
    find(scroll_to_row(page, student), "a").click()


def open_reordered_copy(page):
    page.find_element("xpath", f"//a[. = '{AUTHOR} and {REORDERER}']").click()


def test_warnings_are_at_the_top_on_a_phone_and_on_paper(phone, printer):
    warnings = phone.find_elements("css selector", "#warnings li")
    assert all(in_sight(phone, warning) for warning in warnings)
    assert [warning.text for warning in warnings][:2] == [
        "roster.csv: is no student's, and is passed over",
        "overrides.csv:2: 14.25 is more than the full mark of 10"]
    sheets = printer(phone).sheets
    assert re.search(r"\A\s*Homework 3\s+Warnings\s+roster.csv", sheets[0])
    assert re.search(f"Ben Eze +14.25 +5 added by the teacher to 9.25 +{COMMENT}", "".join(sheets))


def test_the_teachers_marks_and_the_files_not_judged_are_shown_with_their_student(page):
    assert "your mark" in scroll_to_row(page, "Ben Eze").text
    assert texts(page, "#unused td") == ["Ben Eze", "report.pdf"]
    open_feedback(page, "Ben Eze")
    assert texts(page, "blockquote") == [COMMENT]
    assert "Total: 5 added by the teacher to 9.25." in find(page, "main").text


def test_a_search_ignores_case_accents_punctuation_and_the_order_of_words(page):
    searches = {
        "jose": "José Núñez", "NÚÑEZ, Jose\u0301": "José Núñez", "O'Connor": "Siobhán O’Connor",
        "oconnor": "Siobhán O’Connor", "soren kjaer": "Søren Kjær", "KJÆR": "Søren Kjær",
        "walesa lukasz": "Łukasz Wałęsa", "gross": "Jürgen Groß", "isik yilmaz": "Işık Yılmaz",
        "ΟΔΥΣ": "Οδυσσέας Ελύτης", "орлов": "Михаил Орлов", "anne marie": "Anne-Marie Keʻala",
        "ke'ala": "Anne-Marie Keʻala", "eze-ben": "Ben Eze"}
    field = find(page, "#filter")
    for search, student in searches.items():
        page.execute_script("arguments[0].value = arguments[1];"
                            "arguments[0].dispatchEvent(new Event('input'))", field, search)
        assert listed(page) == [student], search
    assert texts(page, "#found") == ["(1 of 150)"]
    field.send_keys(SELECT_ALL, " ")
    assert sorted(listed(page)) == sorted(STUDENTS)


def test_the_sort_and_the_search_outlast_back_and_reload(page):
    for _ in range(2):
        find(page, "#students th.number button").click()
    find(page, "#filter").send_keys("dara")
    before = listed(page)
    scores = list(map(float, texts(page, "#students tr:not([hidden]) td.number")))
    assert len(before) == 10 and before != sorted(before) and scores == sorted(scores)[::-1]
    find(page, "nav a").click()
    open_feedback(page, before[0])
    for step in [page.back, page.refresh]:
        step()
        assert listed(page) == before and find(page, "#filter").get_attribute("value") == "dara"
        assert texts(page, "th[aria-sort=descending]") == ["Score / 10"]


def test_the_heads_stay_in_sight_and_name_the_tests_above_their_squares(page):
    row = scroll_to_row(page, "Lena Ito")
    assert not in_sight(page, find(page, "#filter"))
    assert all(in_sight(page, each) for each in page.find_elements("css selector", "th button"))
    titles = page.find_elements("css selector", "th.task li span")[:len(MEDIAN_TITLES)]
    assert [title.text for title in titles] == MEDIAN_TITLES
    for title, square in zip(titles, row.find_elements("css selector", ".heat i")):
        middle = title.rect["x"] + title.rect["width"] / 2
        assert in_sight(page, title) and 0 < middle - square.rect["x"] < square.rect["width"]


def test_tests_that_are_too_many_to_name_in_the_heads_are_numbered_and_listed(page):
    assert texts(page, "th.task:last-child ol") == ["1 15 30"]
    key = texts(page, ".key:last-child li")
    assert len(key) == MANY_TESTS and key[31:33] == ["32 Case 32", "33 Case 33 37 failed"]


def test_a_link_at_the_top_leads_to_the_similar_submissions(page):
    link = page.find_element("partial link text", "Similar submissions")
    assert in_sight(page, link) and not in_sight(page, find(page, "#similar h2"))
    link.click()
    assert in_sight(page, find(page, "#similar h2"))


def test_a_problem_without_tests_run_says_why_in_its_own_cell(page):
    for student, words in [(UNCOMPILED, "0 did not compile"), (ABSENT, "0 missing")]:
        cells = scroll_to_row(page, student).find_elements("css selector", ".task")
        assert [" ".join(cell.text.split()) for cell in cells[:2]] == ["4", words]


def test_a_test_has_one_title_on_every_page(page):
    assert texts(page, "#failures tbody td")[0] == "median Eleven numbers"
    open_feedback(page, ROUNDER)
    assert texts(page, ".sentence")[0].lower() == "wrong answer on eleven numbers"
    assert "long" not in find(page, "main").text


def test_everyone_who_is_alike_is_in_a_set_and_on_a_page_with_another_of_it(page, marks):
    sets = page.execute_script("""return [...document.querySelectorAll(".set")].map((set) =>
        [...set.querySelectorAll(".pairs a")].map((link) => [link.innerText, link.href]))""")
    assert sum(map(len, sets)) > 50
    for pairs, expected in zip(sets, [*COPIERS, [AUTHOR, REORDERER]], strict=True):
        assert {name for names, _ in pairs for name in names.split(" and ")} == set(expected)
        for names, address in pairs:
            source = Path(urlparse(address).path).read_text()
            assert re.findall("<h2><a [^>]*>([^<]*)", source) == names.split(" and ")
    assert texts(page, ".set:first-of-type .members li") == COPIERS[0]
    assert len(sets[2]) == 3


def test_a_set_says_how_many_of_its_pairs_are_not_listed(page, marks):
    found = sum(row["student_a"] in COPIERS[0] and float(row["similarity"]) >= 0.3
                for row in read_rows(marks / "similarity.csv"))
    notes = texts(page, ".set p")
    assert len(notes) == 2 and "These 29 pairs" in notes[0] and f"All {found} that" in notes[0]


def test_reordered_functions_are_numbered_alike_and_a_click_brings_them_side_by_side(page):
    open_reordered_copy(page)
    assert texts(page, ".passage") == [f"Passage {number}" for number in [1, 2, 3, 3, 2, 1]]
    assert texts(page, ".passage + .line") == [
        "def read_numbers():", "def insertion_sort(items):", "def middle_of(items):",
        "def middle_of(values):", "def insertion_sort(values):", "def read_numbers():"]
    assert texts(page, "#passages tbody tr")[0] == "1 median.py, lines 1–4 median.py, lines 96–99"
    left, right = find(page, "#left-2"), find(page, "#right-2")
    assert not in_sight(page, right)
    left.click()
    assert in_sight(page, left) and in_sight(page, right)
    assert abs(left.rect["y"] - right.rect["y"]) < 2


def test_on_a_phone_a_name_is_in_sight_with_its_whole_mark_and_the_heads(phone):
    for student, score in [(AUTHOR, "10"), (LONG_NAME, "10"), (UNCOMPILED, "6.4")]:
        row = scroll_to_row(phone, student)
        assert find(row, "b").text == score
        parts = row.find_elements("css selector", "a, b, .pill, .mark, small")
        assert all(in_sight(phone, part) for part in [*parts, find(phone, "th button")])
    assert phone.execute_script(SCROLLING_SIDEWAYS) == []


def test_on_a_phone_feedback_does_not_scroll_sideways(phone):
    links = {student: phone.find_element("xpath", f"//a[. = '{student}']").get_attribute("href")
             for student in [ROUNDER, UNCOMPILED, AUTHOR, LONG_NAME]}
    for student, address in links.items():
        phone.get(address)
        assert texts(phone, "h1") == [student] and phone.execute_script(SCROLLING_SIDEWAYS) == []


def test_on_a_phone_a_passage_leads_to_its_match(phone):
    open_reordered_copy(phone)
    assert phone.execute_script(SCROLLING_SIDEWAYS) == []
    find(phone, "#left-1").click()
    assert in_sight(phone, find(phone, "#right-1"))


def test_the_printed_report_has_its_colours_every_column_and_heads_on_each_sheet(page, printer):
    printout = printer(page)
    assert printout.count_dots(0, BLUE) > 2000
    assert printout.count_dots(1, RED) > 1000 and printout.count_dots(1, PALE_GREEN) > 10000
    with_rows = [sheet for sheet in printout.sheets if re.search(r"graded +\d", sheet)]
    assert len(with_rows) > 2
    for sheet in with_rows:
        assert re.search(r"Student +Status .*median / 4 +total / 3 +echo / 3", sheet)
        assert "Eleven numbers" in sheet
    assert re.search(r"Ben Dubois +graded +6.65 +2 +2.25 +2.4\n", "".join(with_rows))


def test_a_printed_pair_has_its_marks_their_numbers_and_both_names_on_each_sheet(page, printer):
    open_reordered_copy(page)
    printout = printer(page)
    assert len(printout.sheets) == 2
    for number, sheet in enumerate(printout.sheets):
        assert re.search(f"{AUTHOR} +{REORDERER}", sheet)
        assert re.search(r"def insertion_sort\(\w+\): +2\b", sheet)
        assert printout.count_dots(number, PALE_BLUE) > 5000
