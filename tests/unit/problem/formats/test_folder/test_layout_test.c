#include "tests/support/saved_folder.h"

#include "problem/formats/load.h"

TestSuite(test_layout, .timeout = 30);

#define SOLVER "judge.yaml=solver: s.py|s.py|"

typedef struct {
    const char *files;
    const char *tests; /* "NAME:INPUT>ANSWER" for each, in order */
    const char *warning;
} Loaded;

static void expect_loaded(const Loaded *cases, size_t count)
{
    for (const Loaded *each = cases; each < cases + count; each++) {
        auto_saved_folder folder = saved_folder(each->files);
        g_autoptr(GError) error = NULL;
        g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_GRADE, &error);
        cr_assert(problem, "%s: %s", each->files, error->message);
        g_autoptr(GString) tests = g_string_new(NULL);
        size_t skipped = strlen(problem->data_folder) + 1;
        for (size_t index = 0; index < problem->tests->len; index++) {
            const Test *test = problem_test(problem, index);
            g_string_append_printf(tests, "%s%s:%s>%s", index ? " " : "", test->name,
                                   test->input_path + skipped, test->answer_path + skipped);
        }
        cr_expect_str_eq(tests->str, each->tests, "%s gave %s", each->files, tests->str);
        g_autoptr(GString) warnings = g_string_new(NULL);
        for (size_t index = 0; index < problem->warnings->len; index++) {
            g_string_append(warnings, problem->warnings->pdata[index]);
        }
        bool is_right =
            each->warning ? strstr(warnings->str, each->warning) != NULL : !warnings->len;
        cr_expect(is_right, "%s warned: %s", each->files, warnings->str);
    }
}

static void expect_refused(const char *const (*cases)[2], size_t count)
{
    for (size_t index = 0; index < count; index++) {
        auto_saved_folder folder = saved_folder(cases[index][0]);
        g_autoptr(GError) error = NULL;
        g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_GRADE, &error);
        cr_assert_null(problem, "%s", cases[index][0]);
        expect_input_error(error, cases[index][1]);
    }
}

Test(test_layout, an_input_and_its_answer_are_known_by_their_words)
{
    static const char *const PAIRS[][3] = {
        {"input1.txt", "output1.txt", "1"},
        {"in1.txt", "out1.txt", "1"},
        {"INPUT_1.TXT", "Output1.txt", "1"},
        {"input/input00.txt", "output/output00.txt", "00"},
        {"in/1.txt", "out/1.txt", "1"},
        {"in/1.in", "out/1.out", "1"},
        {"tests/inputs/empty", "tests/expected/empty", "tests/empty"},
        {"test_inputs/a.txt", "expected_outputs/a.txt", "a"},
        {"01", "01.a", "01"},
        {"1.dat", "1.ans", "1"},
        {"1.txt", "expected/1.txt", "1"},
        {"test1.txt", "test1_out.txt", "test1"},
        {"1.in", "1.sol", "1"},
        {"1.in", "1.expected", "1"},
        {"1.in", "1.in.out", "1"},
        {"1.input", "1.output", "1"},
        {"1.in.txt", "1.out.txt", "1"},
        {"input1.in", "output1.out", "1"},
        {"test1_input.txt", "test1_expected.txt", "test1"},
        {"test_input_1.txt", "test_expected_output_1.txt", "test_1"},
        {"testinput1.txt", "testoutput1.txt", "test1"},
        {"bigInput.txt", "bigExpectedOutput.txt", "big"},
        {"sample-input-1.txt", "sample-output-1.txt", "sample-1"},
        {"input.1", "output.1", "1"},
        {"I.1", "O.1", "1"},
        {"sum.in.1a", "sum.out.1a", "sum.1a"},
        {"t1/input.txt", "t1/output.txt", "t1"},
        {"t1/in", "t1/expected_output.txt", "t1"},
        {"input.txt", "output.txt", "test"},
        {"no_input.in", "no_input.expected", "no_input"},
        {"input_out_of_range.txt", "output_out_of_range.txt", "out_of_range"},
        {"in_order_input.txt", "in_order_output.txt", "in_order"},
        {"Åsa_in.txt", "Åsa_out.txt", "Åsa"},
        {"in/\xc5\x85\xff.txt", "out/\xc5\x85\xff.txt", "\xc5\x85\xff"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(PAIRS); index++) {
        const char *const *pair = PAIRS[index];
        g_autofree char *files =
            g_strdup_printf("%s|%s|input.c|output.c|notes.txt", pair[0], pair[1]);
        g_autofree char *tests = g_strdup_printf("%s:%s>%s", pair[2], pair[0], pair[1]);
        expect_loaded(&(Loaded){files, tests, NULL}, 1);
    }
}

Test(test_layout, such_tests_take_settings_and_a_solver_as_others_do)
{
    static const Loaded CASES[] = {
        {"in10.txt|out10.txt|in2.txt|out2.txt", "2:in2.txt>out2.txt 10:in10.txt>out10.txt", NULL},
        {"in1|out1|judge.yaml=tests: {1: {args: [x]}}", "1:in1>out1", NULL},
        {SOLVER "in/1.txt|in/README.txt|in/2.txt|out/2.txt",
         "1:in/1.txt>1.ans 2:in/2.txt>out/2.txt", NULL},
        {"1.in|1.ans|2.in|2.sol", "1:1.in>1.ans 2:2.in>2.sol", NULL},
        {"1.dat|1.ans|1.yaml=points: 2", "1:1.dat>1.ans", NULL},
        {"input1.txt|1.out|1.yaml=args: [x]", "1:input1.txt>1.out", NULL},
        {SOLVER "t1.in|t1.expected|t2.in", "t1:t1.in>t1.expected t2:t2.in>t2.ans", NULL},
        {SOLVER "in/1.in|out/1.txt", "1:in/1.in>out/1.txt", NULL},
        {SOLVER "1.in|1.ans|1.out|.generated=d r s 1.ans", "1:1.in>1.out", NULL},
        {SOLVER "1.in|1.ans|1.sol|.generated=d r s 1.ans", "1:1.in>1.sol", NULL},
        {"sample/in1|sample/out1|secret/g/in1|secret/g/out1",
         "sample/1:sample/in1>sample/out1 secret/g/1:secret/g/in1>secret/g/out1", NULL},
        {"in/a.txt|out/a.txt|in/b.xml|out/b.xml|in/license.txt|out/license.txt",
         "a:in/a.txt>out/a.txt b:in/b.xml>out/b.xml license:in/license.txt>out/license.txt", NULL},
    };
    expect_loaded(CASES, G_N_ELEMENTS(CASES));
}

Test(test_layout, other_files_do_not_change_the_usual_tests)
{
    static const Loaded CASES[] = {
        {"1.in|1.ans|input.txt|output.txt", "1:1.in>1.ans", "/input.txt: looks like"},
        {"1.in|1.ans|1.expected", "1:1.in>1.ans", "/1.expected: looks like"},
        {"1.in|1.ans|1.out", "1:1.in>1.ans", "/1.out: differs from 1.ans"},
        {"1.in|1.ans=2|1.out=2|1.txt|a.out=\177ELF|attachments/input1.txt", "1:1.in>1.ans", NULL},
        {"input1.in|input1.out", "input1:input1.in>input1.out", NULL},
        {"1.in|1.ans|old/input1.txt|old/output1.txt", "1:1.in>1.ans", "/old/input1.txt: looks"},
        {"1.in|1.ans|hw1.txt|hw1_answers.txt", "1:1.in>1.ans", "/hw1_answers.txt: looks"},
        {"1.in|1.ans|class/bob/input2.txt|class/bob/output2.txt", "1:1.in>1.ans", "/input2.txt"},
        {"1.in|1.ans|nudge.yml|problem1.yaml|problem2.xml|timelimit.txt", "1:1.in>1.ans", NULL},
        {"p1.in|p1.ans|p2.py|judge.yaml=solver: p2.py", "p1:p1.in>p1.ans", NULL},
        {"a/1.in|a/1.ans|old/judge.yaml=", "a/1:a/1.in>a/1.ans", "/old: has a judge.yaml"},
        {"in1|out1|h/judge.yaml=|h/sample.in|h/sample.ans", "1:in1>out1", "/h: has a judge.yaml"},
        {"judge.yaml=tests: {a: {ans: 1}}|bob/input.txt|bob/output.txt", "a:a.in>a.ans", "/input"},
        {"judge.yaml=tests: {a: {ans: 1, files: [in1.txt, a.yml]}}|in1.txt|a.yml", "a:a.in>a.ans",
         NULL},
        {"t1.yaml=files: [t1.txt]|t1.out|t1.txt", "t1:t1.in>t1.out", NULL},
    };
    expect_loaded(CASES, G_N_ELEMENTS(CASES));
}

Test(test_layout, a_file_that_is_left_out_is_named)
{
    static const Loaded CASES[] = {
        {SOLVER "t1.in|t14.inn", "t1:t1.in>t1.ans", "/t14.inn: looks like"},
        {"in/1.txt|out/1.txt|in/2.tx", "1:in/1.txt>out/1.txt", "/in/2.tx: looks like"},
        {"1.in|1.ans|2.out", "1:1.in>1.ans", "/2.out: looks like"},
        {"in1|out1|out2", "1:in1>out1", "/out2: looks like"},
        {SOLVER "in1|out1|input_format.txt", "1:in1>out1", "/input_format.txt: looks like"},
        {"in1|out1|problem.txt|problem_answer.txt", "1:in1>out1", "/problem_answer.txt: looks"},
        {"in1|out1|hw1.txt|hw1_answers.txt", "1:in1>out1", "/hw1_answers.txt: looks"},
        {"in1|out1|libfoo|libfoo.a", "1:in1>out1", "/libfoo.a: looks"},
        {"a/in|a/out|b/input.bin|b/output.bin", "a:a/in>a/out", "/b/input.bin: looks"},
        {"a/input|a/output|solution/input|solution/output", "a:a/input>a/output",
         "/solution/input"},
        {"1.bin|1.ans|1.yaml=points: 2", "1:1.in>1.ans", "/1.bin: looks"},
    };
    expect_loaded(CASES, G_N_ELEMENTS(CASES));
}

Test(test_layout, what_is_ambiguous_or_misnamed_is_refused)
{
    static const char *const CASES[][2] = {
        {"input1.txt|output1.txt|expected1.txt",
         "both expected1.txt and output1.txt could be the answer of the test 1"},
        {"1.in|1.sol|expected/1.txt", "both 1.sol and expected/1.txt could be the answer"},
        {"in1.txt|input1.txt|out1.txt", "both in1.txt and input1.txt could be the input"},
        {"in1|out1|class/bob/input.txt|class/bob/output.txt", "not laid out in the same way"},
        {SOLVER "in1|out1|old/in2", "in1 and old/in2 both look like a test's input"},
        {"1.txt|1.out|judge.yaml=tests: {1: {args: [x]}}", "1.txt may be the input of the test 1"},
        {"1.in|1.ans|big.dat|big.ans|big.yaml=points: 2", "/big.dat: looks like"},
        {"sample.in|sample.ans|in/big.txt|out/big.txt", "/in/big.txt: looks like"},
        {"input_a|output_a|s.py|judge.yaml={solver: s.py, tests: {input_a: {args: [x]}}}",
         "input_a belongs to the test a"},
        {"in/1.in|out/1.out|judge.yaml=tests: {in/1: {args: [x]}}",
         "in/1.in belongs to the test 1"},
        {"in_a|out_a|s.py|judge.yaml={solver: s.py, tests: {aa: {args: [x]}}}",
         "/in_a: looks like"},
        {"in1|out1|input.txt|output.txt", "in1 and input.txt both look like"},
        {"in1|out1|input2.txt|ouput2.txt", "/input2.txt: the test 2 has no answer"},
        {"in1|out1|in2.txt.rtf|out2.txt.rtf", "/in2.txt.rtf: looks like a test's input"},
        {"in1.txt|out1.txt|in1.yaml=points: 2", "/in1.yaml: is not read under this name"},
        {"t1.in|t1.ans|t4.in.txt|t4.ans", "/t4.in.txt: looks like a test's input"},
        {SOLVER "1.in|2.in|result1.txt", "result1.txt may be the answer to 1.in"},
        {SOLVER "t1.in|big.in.txt", "/big.in.txt: looks like a test's input"},
        {"1.in|1.ans|input2.txt|output2.txt", "save it as the plain text 2.in"},
        {"data/secret/1.in|data/secret/1.ans|data/secret/2.in.txt", "/2.in.txt: looks like"},
    };
    expect_refused(CASES, G_N_ELEMENTS(CASES));
}

#define PLAIN "1.in|1.ans|"
#define PACKAGE "data/secret/1.in|data/secret/1.ans|"

Test(test_layout, a_misnamed_settings_file_is_refused)
{
    static const char *const CASES[][2] = {
        {PLAIN "judge.yaml.txt",
         "/judge.yaml.txt: is not read under this name; rename it to judge.yaml"},
        {PLAIN "judge.yaml=|judge.yml", "/judge.yml: is not read, since judge.yaml is"},
        {PLAIN "judge.yaml=|judge.yaml.txt", "/judge.yaml.txt: is not read, since"},
        {PLAIN "1.yaml=|1.yml", "/1.yml: is not read, since 1.yaml is"},
        {"in/1.txt|out/1.txt|out/1.yaml", "/out/1.yaml: is not read under this name"},
        {PACKAGE "data/testdata.yaml=|data/testdata.yml", "/testdata.yml: is not read, since"},
        {PLAIN "problem.yml", "rename it to problem.yaml"},
        {PLAIN "Problem.xml", "rename it to problem.xml"},
        {PLAIN "1.yml", "rename it to 1.yaml"},
        {PACKAGE "data/secret/testdata.yml", "rename it to testdata.yaml"},
        {PACKAGE "data/test-group.yaml", "rename it to test_group.yaml"},
        {PACKAGE "generators/generator.yaml", "rename it to generators.yaml"},
        {PACKAGE "submissions/submissions.yml", "rename it to submissions.yaml"},
        {PACKAGE "domjudge_problem.ini", "rename it to domjudge-problem.ini"},
        {PACKAGE "timelimit.txt", "rename it to .timelimit"},
    };
    expect_refused(CASES, G_N_ELEMENTS(CASES));
}

Test(test_layout, a_sample_is_known_by_the_start_of_its_path)
{
    auto_saved_folder folder =
        saved_folder("sample_in1|sample_out1|input_sample_big|output_sample_big");
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_GRADE, NULL);
    cr_assert(problem && problem->tests->len == 2);
    cr_expect(problem_test(problem, 0)->is_sample);
    cr_expect_not(problem_test(problem, 1)->is_sample);
}

Test(test_layout, only_so_many_files_are_named)
{
    g_autoptr(GString) files = g_string_new("0.in|0.ans");
    for (int number = 1; number <= 30; number++) {
        g_string_append_printf(files, "|%d.png", number);
    }
    auto_saved_folder folder = saved_folder(files->str);
    g_autoptr(Problem) problem = problem_load(folder, LOAD_TO_GRADE, NULL);
    cr_assert(problem && problem->warnings->len == 21);
    cr_expect(strstr(problem->warnings->pdata[20], "10 more files"));
}
