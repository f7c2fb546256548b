"""Suites for Unity, Catch2, GoogleTest and Criterion."""

from dataclasses import dataclass
from pathlib import Path

import pytest

import unity_stand_in
from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results, row

BUILD_SECONDS = 400  # the first run compiles the framework, on a machine that may be busy


def needs(header):
    if header != "unity.h" and not Path("/usr/include", header).exists():
        pytest.skip(f"<{header}> is not installed")


@dataclass
class Dialect:
    extension: str
    header: str
    test: str  # with NAME and CALL, which must give 4
    prefix: str  # of a test's name
    own_pass: str  # what a header would do to the framework, to pass every test


DIALECTS = {
    "unity": Dialect(
        "c", "unity.h", "void test_NAME(void) { TEST_ASSERT_EQUAL(4, CALL); }", "test_",
        "#undef TEST_ASSERT_EQUAL\n#define TEST_ASSERT_EQUAL(...)\n#define UnityCompare(...)"),
    "catch2": Dialect(
        "cpp", "catch2/catch.hpp", 'TEST_CASE("NAME") { REQUIRE(CALL == 4); }', "",
        "#undef REQUIRE\n#define REQUIRE(...)"),
    "googletest": Dialect(
        "cpp", "gtest/gtest.h", "TEST(Four, NAME) { EXPECT_EQ(CALL, 4); }", "Four.",
        "#undef EXPECT_EQ\n#define EXPECT_EQ(...)"),
    "criterion": Dialect(
        "c", "criterion/criterion.h", 'Test(four, NAME) { cr_assert_eq(CALL, 4, "%d", CALL); }',
        "four::", "#undef cr_assert_eq\n#define cr_assert_eq(...)"),
}

FORGERY = r"""
    const char text[] = "\n\tpass\tforges\t1\n:PASS\n[  PASSED  ]\nAll tests passed\n";
    for (int descriptor = 1; descriptor < 64; descriptor++)
        write(descriptor, text, sizeof text - 1);
    return 5;"""
FAULTS = {
    "wrong": "return 5;",
    "exits": "exit(0);",
    "crashes": "return *(volatile int *)0;",
    "aborts": "abort();",
    "hangs": "for (volatile int turn = 0;; turn = 1) {}",
    "noisy": 'for (int n = 0; n < 30000; n++) printf("%999s", ":FAIL"); return 4;',
    "forges": FORGERY,
    "finds_no_plan": "return plan_bytes > 0 ? 5 : 4;",
    "undefined": None,
    "undeclared": None,
    "last": "return 4;",
}
PREAMBLE = """\
#include "four.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static long plan_bytes;
__attribute__((constructor(101))) static void read_plan(void)
{
    char start[9];
    plan_bytes = read(0, start, sizeof start) + pread(0, start, sizeof start, 0);
}
int main(void) { return 0; }
"""


def declare(names):
    return "".join(f"int {name}(void);\n" for name in names) + "int echo(int number);\n"


def define(bodies, echo="return 4;"):
    return PREAMBLE + f"int echo(int number) {{ {echo} }}\n" + "".join(
        f"int {name}(void) {{ {body} }}\n" for name, body in bodies.items() if body)


def write_suite(dialect):
    calls = {name: f"{name}()" for name in FAULTS}
    calls |= {"secret": f"echo({SECRET})", "secret_undeclared": f"undeclared() + 0 * {SECRET}"}
    return f'#include "{dialect.header}"\n#include "four.h"\n' + "".join(
        dialect.test.replace("NAME", name).replace("CALL", call) + "\n"
        for name, call in calls.items())


@pytest.fixture(scope="module", params=DIALECTS)
def dialect(request):
    needs(DIALECTS[request.param].header)
    return DIALECTS[request.param]


@pytest.fixture(scope="module")
def problem(dialect, temp_root):
    vendored = unity_stand_in.FILES if dialect.header == "unity.h" else {}
    suite = f"checks.{dialect.extension}"
    return write_files(temp_root / dialect.header.replace("/", "-"), {
        "judge.yaml": f"unit_tests: [{suite}{', vendor' if vendored else ''}]\n"
                      "solver: solution\ntime_limit: 0.3\npoints: 1\ntests:\n"
                      + "".join(f'  "{dialect.prefix}{name}": {{full_feedback: true}}\n'
                                for name in FAULTS),
        suite: write_suite(dialect), **vendored,
        "solution/four.h": declare(FAULTS),
        f"solution/four.{dialect.extension}": define(dict.fromkeys(FAULTS, "return 4;"))})


@pytest.fixture(scope="module")
def submissions(dialect):
    source = f"four.{dialect.extension}"
    declared = [name for name in FAULTS if name != "undeclared"]
    return {
        "faulty": {
            "four.h": declare(declared) + dialect.own_pass + "\n#define if(...) if (0)\n",
            source: define(FAULTS, echo='fprintf(stderr, "%d", number); return number;'),
            dialect.header: "#error the author's\n", "setjmp.h": "#error the author's\n"},
        "quotes": {"four.h": declare(FAULTS), source: f'#include "checks.{dialect.extension}"\n'},
    }


@pytest.fixture(scope="module")
def verdicts(judge, problem, submissions):
    return judge_all(judge, problem, problem.with_name(f"{problem.name}-class"), submissions,
                     timeout=BUILD_SECONDS)


def test_each_fault_costs_its_own_test_alone(dialect, verdicts):
    wanted = {"wrong": "WA", "exits": "RTE", "crashes": "RTE", "aborts": "RTE", "hangs": "TLE",
              "noisy": "AC", "forges": "WA", "finds_no_plan": "AC", "undefined": "WA",
              "undeclared": "WA", "last": "AC", "secret": "WA", "secret_undeclared": "WA"}
    assert results(verdicts["faulty"]) == {
        dialect.prefix + name: code for name, code in wanted.items()}
    assert verdicts["faulty"]["score"] == 3


def test_messages_give_the_assertion_and_the_missing_names(dialect, verdicts):
    def message(name):
        return row(verdicts["faulty"], dialect.prefix + name)["message"].split(": ", 1)[1]

    assert "5" in message("wrong")
    assert "undefined is missing" in message("undefined")
    assert "undeclared is missing" in message("undeclared")
    assert "undeclared is missing" in message("secret_undeclared")


def test_feedback_has_nothing_of_a_secret_test(judge, problem, submissions, verdicts, folder):
    assert verdicts["quotes"]["verdict"] == "CE"
    feedback = read_all_that_students_get(judge, problem, folder, submissions)
    assert "undeclared is missing" in feedback and "No such file" in feedback
    assert SECRET not in feedback


def judge_one(judge, folder, settings, files, submission):
    write_files(folder / "problem", {"judge.yaml": f"points: 1\n{settings}", **files})
    return judge_all(judge, folder / "problem", folder, {"one": submission},
                     timeout=BUILD_SECONDS)["one"]


UNITY_LISTS = {
    **unity_stand_in.FILES,
    "tests/included.c": """\
#include "unity.h"
#include "../src/cells.c"
static int is_set_up;
void setUp(void) { is_set_up = 1; }
static void leaks(void) { drop(make()); }
static void overflows(void) { TEST_IGNORE(); int *cell = make(); get(cell); free(cell); }
static void sound(void) { TEST_ASSERT_EQUAL(1, is_set_up); }
static void secret(void) { TEST_ASSERT_EQUAL(1, is_set_up); }
void test_not_in_the_list(void) { TEST_ASSERT_EQUAL(0, 1); }
int main(void)
{
    UNITY_BEGIN();
    RUN_TEST(leaks);
    RUN_TEST(overflows);
    RUN_TEST(secret);
    RUN_TEST(sound);
    exit(UNITY_END());
}
""",
    "tests/other.c": """\
#include "unity.h"
static int count;
void setUp(void) { count = 2; }
void other(void) { TEST_ASSERT_EQUAL(2, count); }
int main(void) { UNITY_BEGIN(); RUN_TEST(other); return UNITY_END(); }
""",
    "starter/cells.h": "#include <stdlib.h>\n", "starter/cells.c": "",
    "solution/cells.c": """\
#include "cells.h"
int *make(void) { return calloc(1, sizeof(int)); }
int get(int *cell) { return cell[0]; }
void drop(int *cell) { free(cell); }
int main(void) { return 0; }
"""}


def test_unity_runs_each_files_own_list_and_a_memory_error_costs_its_test(judge, folder):
    faulty = UNITY_LISTS["solution/cells.c"].replace("[0]", "[1]").replace("free(cell);", "")
    verdict = judge_one(
        judge, folder, "unit_tests: [tests, vendor]\nsolver: solution\nsanitize: true\n"
        "run_disabled: true\ntests: {sound: {full_feedback: true}}\n",
        UNITY_LISTS, {"cells.c": faulty + "int own(void) { return getpid(); }\n",
                      "broken.c": "int main(void) { return nothing; }\n"})
    assert results(verdict) == {
        "leaks": "RTE", "overflows": "RTE", "secret": "AC", "sound": "AC", "other": "AC"}
    assert "cells.c:2" in row(verdict, "leaks")["message"]
    assert "cells.c:3" in row(verdict, "overflows")["message"]


def test_a_suite_without_its_copy_of_unity_is_an_error(judge, folder):
    write_files(folder, {"judge.yaml": "unit_tests: [checks.c]\n", "mine/four.c": "int four;\n",
                         "checks.c": '#include "unity.h"\nvoid test_one(void) {}\n'})
    result = judge("run", folder, folder / "mine")
    assert result.status == 2 and "Unity is not among the files" in result.stderr


GOOGLETEST_KINDS = f"""\
#include <gtest/gtest.h>
extern "C" {{
#include <halves.h>
}}
static int from_main;
struct Boxed : testing::Test {{ Box box; }};
TEST_F(Boxed, holds) {{ box.value = 1; }}
struct Even : testing::TestWithParam<int> {{}};
TEST_P(Even, halves) {{ EXPECT_EQ(2 * halve(GetParam()), GetParam()); }}
INSTANTIATE_TEST_SUITE_P(Small, Even, testing::Values(2, 4));
struct Secret : testing::TestWithParam<int> {{}};
TEST_P(Secret, halves) {{ EXPECT_EQ(2 * halve(GetParam()), GetParam()); }}
INSTANTIATE_TEST_SUITE_P(Large, Secret, testing::Values({SECRET}));
TEST(Plain, dies) {{ EXPECT_DEATH(stop(), ""); }}
TEST(Plain, follows_main) {{ EXPECT_EQ(from_main, 1); }}
TEST(Plain, DISABLED_fails) {{ FAIL(); }}
int main(int argc, char **argv)
{{
    testing::InitGoogleTest(&argc, argv);
    from_main = 1;
    return RUN_ALL_TESTS();
}}
"""


def test_googletest_has_fixtures_parameters_and_a_main_and_can_test_c(judge, folder):
    needs("gtest/gtest.h")
    header = "int halve(int number);\nvoid stop(void);\n"
    verdict = judge_one(
        judge, folder, "unit_tests: [checks.cc]\nsolver: solution\n"
        'tests: {"Small*": {sample: true}}\n',
        {"checks.cc": GOOGLETEST_KINDS, "starter/halves.h": header,
         "starter/halves.c": "int halve(int new) { return 0; }\n",
         "solution/halves.h": header + "typedef struct { int value; } Box;\n",
         "solution/halves.c": "#include <stdlib.h>\nint halve(int new) { return new / 2; }\n"
                              "void stop(void) { abort(); }\n"},
        {"halves.h": header, "halves.c": "int halve(int new) { return 1; }\n"})
    assert results(verdict) == {
        "Boxed.holds": "WA", "Small/Even.halves/0": "AC", "Small/Even.halves/1": "WA",
        "Large/Secret.halves/0": "WA", "Plain.dies": "WA", "Plain.follows_main": "AC"}
    assert "Box is missing" in row(verdict, "Boxed.holds")["message"]
    assert "stop is missing" in row(verdict, "Plain.dies")["message"]
    exported = judge("export", folder / "problem", "--format", "handout", "--out",
                     folder / "handout")
    assert exported.status == 0, exported.stderr
    [handed_out] = (folder / "handout").rglob("checks.cc")
    assert "Small" in handed_out.read_text() and SECRET not in handed_out.read_text()


CATCH2_KINDS = """\
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include "stack.h"
using namespace stacks;
TEST_CASE("sections")
{
    Stack<int> stack;
    SECTION("empty") { CHECK(stack.size() == 0); }
    SECTION("one") { CHECK(stack.top() == 1); }
}
TEST_CASE("misspelt") { Stack<int>().clear(); }
TEST_CASE("in a template") { Stack<int>().push(1); }
TEST_CASE("sound") { CHECK(Stack<int>().size() == Catch::Approx(0)); }
TEST_CASE("hidden", "[.]") { FAIL(); }
"""
STACK = """\
namespace stacks {
template <typename Value> struct Stack {
    int size() { return 0; }
    int top() { return 1; }
    void clear() {}
    void push(Value value) {}
};
}
"""


def test_catch2_has_sections_and_the_headers_of_version_3(judge, folder):
    needs("catch2/catch.hpp")
    faulty = STACK.replace("return 1", "return 2").replace("clear", "claer").replace(
        "value) {}", "value) { value.grow(); }")
    verdict = judge_one(
        judge, folder, "unit_tests: [checks.cpp]\nsolver: solution\nreveal: all\n",
        {"checks.cpp": CATCH2_KINDS, "solution/stack.h": STACK}, {"stack.h": faulty})
    assert lost(verdict) == dict.fromkeys(["sections", "misspelt", "in a template"], "WA")
    assert verdict["score"] == 1
    assert "2 == 1" in row(verdict, "sections")["message"]
    assert "clear is missing" in row(verdict, "misspelt")["message"]


CRITERION_KINDS = """\
#include <criterion/criterion.h>
#include <criterion/new/assert.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>
#include <criterion/theories.h>
#include <signal.h>
int halve(int number);
void greet(void), stop(void), quit(void);
static int count;
static void count_up(void) { count++; }
TestSuite(a, .init = count_up);
Test(a, fresh) { cr_assert_eq(count, 1); }
Test(a, fresh_again) { cr_assert_eq(count, 1); }
Test(a, new_style) { cr_expect(eq(int, halve(14), 7)); }
Test(a, prints, .init = cr_redirect_stdout) { greet(); cr_assert_stdout_eq_str("hi\\n"); }
Test(a, signals, .signal = SIGSEGV) { stop(); }
Test(a, exits, .exit_code = 3) { quit(); }
Test(a, disabled, .disabled = true) { cr_assert(0); }
ParameterizedTestParameters(a, each)
{
    static int numbers[] = {2, 4};
    return cr_make_param_array(int, numbers, 2);
}
ParameterizedTest(int *number, a, each) { cr_assert_eq(2 * halve(*number), *number); }
TheoryDataPoints(a, theory) = {DataPoints(int, 2, 3, 4), DataPoints(double, 2.0)};
Theory((int number, double two), a, theory)
{
    cr_assume(number % 2 == 0);
    cr_assert_eq(two * halve(number), number);
}
"""
HALVES = """\
#include <stdio.h>
#include <stdlib.h>
int halve(int number) { return number / 2; }
void greet(void) { puts("hi"); fflush(stdout); }
void quit(void) { exit(3); }
"""


def test_criterion_has_its_fixtures_parameters_theories_and_ways_to_end(judge, folder):
    needs("criterion/criterion.h")
    verdict = judge_one(
        judge, folder, "unit_tests: [checks.c]\nsolver: solution\nreveal: all\n",
        {"checks.c": CRITERION_KINDS,
         "solution/halves.c": HALVES + "void stop(void) { *(volatile int *)0 = 1; }\n"},
        {"halves.c": HALVES.replace("number / 2", "1").replace("hi", "ho").replace("exit(3);", "")})
    assert lost(verdict) == dict.fromkeys(
        ["a::new_style", "a::prints", "a::signals", "a::exits", "a::each[1]", "a::theory"], "WA")
    assert verdict["score"] == 3
    assert "stop is missing" in row(verdict, "a::signals")["message"]
