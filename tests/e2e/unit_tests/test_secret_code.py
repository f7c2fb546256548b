"""What is left of a suite without its secret tests, in the handout and where messages are shown."""

import pytest

import unity_stand_in
from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results

PYTHON = {
    "judge.yaml": "unit_tests: [tests]\nsolver: solution\npoints: 1\n"
                  'tests: {"*test_shown*": {sample: true}}\n',
    "solution/maths.py": "def twice(number):\n    return 2 * number\n",
    "starter/maths.py": "def twice(number):\n    return 0\n",
    "tests/tables.py": f"SMALL = 2\nLARGE = [{SECRET}]\nLARGER = [{SECRET}]\n",
    "tests/reference.py": f"def twice(number):\n    return number + number + 0 * {SECRET}\n",
    "tests/data/public/input.txt": "3",
    "tests/data/private/input.txt": SECRET,
    "tests/data/expected.txt": SECRET,
    "tests/examples/a.txt": "5",
    "tests/test_more.py": "import maths\nCASES = [1]\n\n\ndef test_shown_more():\n"
                          "    assert [maths.twice(each) for each in CASES] == [2]\n",
    "tests/test_maths.py": f'''\
"""The reference is not for students."""
import glob
import pytest
import reference
from maths import twice
from tables import LARGE, SMALL, LARGER

FACTOR = 2
CASES = [{SECRET}]
CASES += [{SECRET}]
CASES.append({SECRET})
ready = []


def is_even(number):
    return number == {SECRET} or is_odd(number - 1)


def is_odd(number):
    return is_even(number - 1) + 0 * {SECRET}


@pytest.fixture
def big():
    return {SECRET}


@pytest.fixture(autouse=True)
def prepare():
    ready.append(1)


def test_shown():
    expected = int(f"{{FACTOR}}") * SMALL
    assert ready and twice(SMALL) == expected
    assert twice(int(open("tests/data/public/input.txt").read())) == 6


def test_shown_folder():
    for name in glob.glob("tests/examples/*.txt"):
        assert twice(int(open(name).read())) == 10


def test_secret(big, prepare):
    assert is_even(big) and open("tests/data/private/input.txt") and open("tests/data/expected.txt")
    for each in CASES + LARGE + LARGER:
        assert twice(each) == reference.twice(each) == FACTOR * each


@pytest.mark.parametrize("number", [{SECRET}, 7])
class TestCases:
    def test_case(self, number):
        assert twice(number) == 2 * number


class TestBoth:
    limit = {SECRET}

    def test_shown_method(self):
        assert twice(1) == 2

    def test_limit(self):
        assert twice(self.limit) > 0
'''}

NODE = {
    "judge.yaml": "unit_tests: [maths.test.js, tables.js]\nsolver: solution\npoints: 1\n"
                  'run_disabled: true\ntests: {"shown*": {sample: true}}\n',
    "solution/maths.js": "exports.twice = (number) => 2 * number;\n",
    "starter/maths.js": "exports.twice = (number) => 0;\n",
    "tables.js": f"const SMALL = 2, ONE = 1;\nconst LARGE = {SECRET};\n"
                 "module.exports = {LARGE, SMALL};\n",
    "maths.test.js": f'''\
const {{ test, describe, it, beforeEach }} = require("node:test")
const assert = require("node:assert")
const {{ twice }} = require("./maths")
const {{ SMALL, LARGE }} = require("./tables")
const FACTOR = 2
const CASES = [{SECRET}]
    .concat([LARGE])
CASES.push({SECRET})
function check(title, number) {{
    test(title, () => assert.equal(twice(number), FACTOR * number))
}}
check("by a helper", {SECRET})
test.skip("shown", () => assert.equal(twice(SMALL), SMALL * `${{FACTOR}}`))
for (const number of [{SECRET}, 7])
    test("in a loop", () => assert.equal(twice(number), 2 * number))
describe("both", () => {{
    const limit = {SECRET};
    it("shown too", () => assert.equal(twice(1), 2));
    it("one", () => twice(limit)); it("two", () => CASES.map(twice));
}});
describe("secret", () => {{
    let number;
    beforeEach(() => {{ twice(number = {SECRET}); }});
    [{SECRET}].forEach((each) => it("each", () => assert.equal(twice(each), 2 * number)));
}});
'''}

JUNIT = {
    "judge.yaml": "unit_tests: [tests]\nsolver: solution\npoints: 1\ntime_limit: 5\n"
                  'tests: {"shown*": {sample: true}}\n',
    "solution/Maths.java": "class Maths { static int twice(int number) { return 2 * number; } }\n",
    "starter/Maths.java": "class Maths { static int twice(int number) { return 0; } }\n",
    "tests/Tables.java": "class Tables { static int SMALL = 2;\n"
                         f"static int[] LARGE = {{{SECRET}}}; }}\n",
    "tests/MathsTest.java": f'''\
import static org.junit.Assert.assertEquals;
import org.junit.*;

public class MathsTest {{
    int limit = {SECRET};
    static final int UNIT = 1, FACTOR = 2;
    private int ready;
    static final int[] TABLE;
    static {{ TABLE = new int[1]; TABLE[0] = {SECRET}; }}
    static class Case {{ int number = {SECRET}; }}

    int large() {{ return Tables.LARGE[0] + limit + new Case().number + TABLE[0]; }}
    @Before public void prepare() {{ ready = 1; }}
    @Test public void shown() {{ assertEquals(FACTOR * ready * 2, Maths.twice(Tables.SMALL)); }}
    @Test public void secret() {{
        prepare();
        assertEquals(2 * UNIT * large(), Maths.twice(large()));
    }}
}}
'''}

UNITY = {
    **unity_stand_in.FILES,
    "judge.yaml": "unit_tests: [checks.c, vendor]\nsolver: solution\npoints: 1\n"
                  "tests: {test_shown: {sample: true}}\n",
    "solution/maths.c": "int sensor(void);\nint twice(int number) { return sensor() * number; }\n",
    "starter/maths.c": "int twice(int number) { return 0; }\n",
    "checks.c": f'''\
#include "unity.h"
#define LARGE {SECRET}
#define FACTOR 2
int twice(int number);
int sensor(void) {{ return 2; }}
static const struct row {{ int number; }} ROWS[] = {{{{LARGE}}, {{{SECRET}}}}};
static int one = 1, two = FACTOR;
static int large(void);
static int large(void) {{ return ROWS[1].number + 0 * {SECRET}; }}
void test_shown(void) {{ TEST_ASSERT_EQUAL(4, twice(two)); }}
void test_secret(void)
{{
    test_shown();
    TEST_ASSERT_EQUAL(sensor() * large(), twice(one * large()));
}}
'''}

SUITES = {
    "python": (PYTHON, ["test_shown", "test_shown_folder", "test_shown_method", "test_shown_more"]),
    "node": (NODE, ["shown", "shown too"]),
    "junit": (JUNIT, ["shown"]),
    "unity": (UNITY, ["test_shown"]),
}


@pytest.fixture(scope="module")
def problems(temp_root):
    return {name: write_files(temp_root / "secret-code" / name, files)
            for name, (files, _) in SUITES.items()}


@pytest.mark.parametrize("name", SUITES)
def test_a_handout_works_and_has_nothing_that_only_secret_tests_use(judge, problems, folder, name):
    problem, out, samples = problems[name], folder / "out", SUITES[name][1]
    result = judge("export", problem, "--format", "handout", "--out", out)
    assert result.status == 0, result.stderr
    texts = [path.read_text() for path in out.rglob("*") if path.is_file()]
    assert [text for text in texts if SECRET in text] == []
    right, wrong = judge.verdicts(out, problem / "solution", problem / "starter")
    assert results(right) == dict.fromkeys(samples, "AC")
    assert results(wrong) == dict.fromkeys(samples, "WA")


def test_feedback_has_no_secret_table_and_no_secret_case_s_arguments(judge, problems, folder):
    feedback = read_all_that_students_get(judge, problems["python"], folder, {"reads": {
        "maths.py": "def twice(number):\n"
                    "    raise ValueError(open('tests/test_maths.py').read()[:400].split())\n"}})
    assert "FACTOR" in feedback and "test_case[1]" in feedback and "test_case[2]" in feedback
    assert SECRET not in feedback


def test_a_folder_that_both_kinds_of_test_go_through_is_an_error(judge, folder):
    problem = write_files(folder / "problem", PYTHON | {
        "tests/test_last.py": 'import os\ndef test_last():\n    os.listdir("tests/examples")\n'})
    result = judge("run", problem, problem / "solution")
    assert result.status == 2 and "read the folder examples" in result.stderr


def test_a_module_that_only_looks_like_a_test_is_kept(judge, problems, folder):
    verdicts = judge_all(judge, problems["python"], folder, {"split": {
        "maths.py": "from tools import twice\n",
        "tools.py": PYTHON["solution/maths.py"] + "\n\ndef test_prime(number):\n    pass\n"}})
    assert lost(verdicts["split"]) == {}


def test_a_handout_has_no_skipped_group_of_node_s_tests(judge, folder):
    problem = write_files(folder / "problem", NODE | {
        "judge.yaml": NODE["judge.yaml"].replace("run_disabled: true\n", ""),
        "maths.test.js": 'const {test, describe} = require("node:test");\n'
                         'test("shown", () => {});\n'
                         f'describe.skip("later", () => test("large", () => {SECRET}));\n'})
    result = judge("export", problem, "--format", "handout", "--out", folder / "out")
    assert "later is skipped" in result.stderr
    assert SECRET not in (folder / "out" / "maths.test.js").read_text()


def test_mutants_meet_a_suite_for_node(judge, problems):
    [line] = [each for each in judge("verify", problems["node"], "--json", "--mutate").lines
              if each["type"] == "findings"]
    assert line["errors"] == [] and line["mutation"]["caught"] == line["mutation"]["mutants"] > 0
