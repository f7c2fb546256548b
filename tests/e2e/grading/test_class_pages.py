"""The example class's pages, in Chromium, opened as files."""

import tempfile
from pathlib import Path

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="needs python3-selenium")

HOSTILE = "<img src=x onerror=document.title=1>"


@pytest.fixture(scope="module")
def marks(judge, temp_root):
    folder = Path(tempfile.mkdtemp(dir=temp_root))
    assert judge("new", "assignment", folder / "homework").status == 0
    hostile = folder / "homework/class" / HOSTILE
    hostile.mkdir()
    (hostile / "median.py").write_text(f"print('</pre>{HOSTILE}')\n")
    with open(folder / "homework/times.csv", "a") as times:
        times.write(f"{HOSTILE},2026-03-01 12:00\n")
    result = judge("grade", folder / "homework", hostile.parent, "--out", folder / "marks")
    assert result.status == 0, result.stdout
    return folder / "marks"


@pytest.fixture
def page(browser, marks):
    browser.get((marks / "index.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


def texts(page, selector):
    return [each.text for each in page.find_elements("css selector", selector) if each.text]


def test_the_table_sorts_by_number_both_ways_and_filters(page):
    score = page.find_element("css selector", "#students th.number button")
    score.click()
    assert texts(page, "#students td.number") == ["0", "0", "2", "8", "9", "14"]
    score.send_keys("\n")
    assert texts(page, "#students a")[:3] == ["student-1", "student-2", "student-3"]
    page.find_element("id", "filter").send_keys("T-4")
    assert texts(page, "#students a") == ["student-4"]


def test_the_class_is_summed_up(page):
    assert texts(page, ".figures dd") == ["6", "5", "1", "0", "0", "5.5", "5"]
    commonest = texts(page, "#failures tbody tr")[0]
    assert commonest.split() == "median An even count wrong answer 2".split()
    row = page.find_element("xpath", "//tr[td/a = 'student-2']")
    squares = row.find_elements("css selector", ".heat i")
    assert [each.get_attribute("class") for each in squares] == (
        "AC AC AC WA AC AC AC AC AC RTE AC WA AC".split())
    webdriver.ActionChains(page).move_to_element(squares[3]).perform()
    assert squares[3].get_attribute("title") == "century: WA"


def test_a_name_leads_to_feedback_that_shows_the_faulty_line(page):
    page.find_element("link text", "student-2").click()
    assert texts(page, ".total") == ["9 / 14"]
    assert "Hint: Is every fourth year a leap year?" in texts(page, "p")
    assert "out-of-bounds write at median.c:15" in texts(page, "h3")
    assert [line.strip() for line in texts(page, ".source .tone1")] == [
        'scanf("%d", &numbers[index]);']


def test_the_first_pair_is_the_disguised_copy_with_its_matches_marked(page):
    page.find_element("css selector", "#similar a").click()
    assert texts(page, "h2") == ["student-1", "student-3"]
    marked = texts(page, ".tone1")
    assert "numbers.sort()" in marked and "values.sort()" in marked
    assert not [line for line in marked if line.startswith("#")]


def test_names_sources_and_output_stay_text(page):
    assert not page.find_elements("tag name", "img")
    page.find_element("link text", HOSTILE).click()
    assert texts(page, "h1") == [HOSTILE] and not page.find_elements("tag name", "img")
    assert f"print('</pre>{HOSTILE}')" in texts(page, ".line")
    assert f"</pre>{HOSTILE}" in texts(page, ".box")


def test_a_difference_is_one_whole_sentence(page):
    page.find_element("link text", "student-4").click()
    differences = [text for text in texts(page, ".tests .box") if text.startswith("line 1:")]
    assert differences and all(text.endswith("exceeds the tolerance 1e-06") for text in differences)
    assert max(map(len, differences)) > 100
