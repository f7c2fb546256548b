/*
 * The harness for Unity. Each file's main is run, and the linker sends its RUN_TEST calls here. The
 * tests of a file that no main runs are found by their names, as by Unity's own script.
 */
#include "channel.h"
#include "hooks.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FUNCTIONS = 20000, NAME_BYTES = 2048, OUTPUT_BYTES = 8192 };

typedef void UnityFunction(void);

typedef struct {
    UnityFunction *function;
    const char *name;
    const char *file;
    int line;
    int run_count;
} SuiteFunction;

void UnityBegin(const char *file);
void __real_UnityDefaultTestRun(UnityFunction *function, const char *name, int line);
__attribute__((noreturn)) void __real_exit(int status);
unsigned long judge_harness_unity_failures(void);
unsigned long judge_harness_unity_ignores(void);

/* Unity and the suite call these. */
int judge_harness_unity_put(int character);
void setUp(void);
void tearDown(void);
void __wrap_UnityDefaultTestRun(UnityFunction *function, const char *name, int line);
void __wrap_exit(int status);

static SuiteFunction functions[MAX_FUNCTIONS];
static size_t function_count;

static const char *main_file = ""; /* whose main is running */
static const char *test_file = ""; /* which defines the test that is running */
static jmp_buf after_main;

static char output[OUTPUT_BYTES];
static size_t output_length;

void judge_harness_add_function(UnityFunction *function, const char *name, const char *file,
                                int line)
{
    if (function_count == MAX_FUNCTIONS) {
        judge_harness_report_broken("the suite has more than 20000 functions");
        judge_harness_end();
    }
    functions[function_count++] = (SuiteFunction){function, name, file, line, 0};
}

/* Unity is compiled to print through this. */
int judge_harness_unity_put(int character)
{
    if (output_length < sizeof output - 1) {
        output[output_length++] = (char)character;
    }
    return character;
}

/* With a NULL `file`, in any. */
static SuiteFunction *find_by_name(const char *name, const char *file)
{
    for (SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (strcmp(own->name, name) == 0 && (!file || strcmp(own->file, file) == 0)) {
            return own;
        }
    }
    return NULL;
}

/* A file that has neither of its own shares those of a file without tests or a main. */
static void call_fixture(const char *name)
{
    const SuiteFunction *fixture = find_by_name(name, test_file);
    if (!fixture) {
        fixture = find_by_name(name, main_file);
    }
    for (SuiteFunction *own = functions; !fixture && own < functions + function_count; own++) {
        if (strcmp(own->name, name) == 0 && !find_by_name("main", own->file)) {
            fixture = own;
        }
    }
    if (fixture) {
        fixture->function();
    }
}

void setUp(void)
{
    call_fixture("setUp");
}

void tearDown(void)
{
    call_fixture("tearDown");
}

/* Unity prints FILE:LINE:TEST:FAIL: MESSAGE. */
static void record_output(const char *kind, const char *word)
{
    output[output_length] = '\0';
    output[strcspn(output, "\n")] = '\0';
    const char *line = strchr(output, ':');
    const char *message = strstr(output, word);
    message = message ? message + strlen(word) : output;
    judge_harness_record(kind, test_file, line ? strtol(line + 1, NULL, 10) : 0,
                         message + strspn(message, ": "));
}

static void run_test(const char *id, UnityFunction *function, const char *name, int line)
{
    unsigned long failures = judge_harness_unity_failures();
    unsigned long ignores = judge_harness_unity_ignores();
    output_length = 0;
    judge_harness_start(id);
    __real_UnityDefaultTestRun(function, name, line);
    if (judge_harness_unity_failures() != failures) {
        record_output("fail", ":FAIL");
    } else if (judge_harness_unity_ignores() != ignores) {
        record_output("skip", ":IGNORE");
    }
    judge_harness_finish();
}

static SuiteFunction *find_or_add(UnityFunction *function, const char *name, int line)
{
    for (SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (own->function == function) {
            return own;
        }
    }
    judge_harness_add_function(function, name, main_file, line);
    return &functions[function_count - 1];
}

/* A function that is run again is a test of its own, with its number after its name. */
void __wrap_UnityDefaultTestRun(UnityFunction *function, const char *name, int line)
{
    SuiteFunction *test = find_or_add(function, name, line);
    const char *file = judge_harness_file(test->file);
    char id[NAME_BYTES];
    if (++test->run_count == 1) {
        snprintf(id, sizeof id, "%s::%s", file, test->name);
    } else {
        snprintf(id, sizeof id, "%s::%s[%d]", file, test->name, test->run_count);
    }
    test_file = test->file;
    if (judge_harness_is_listing()) {
        judge_harness_list(id, id + strlen(file) + strlen("::"), file, test->name, "");
    } else if (judge_harness_is_planned(id)) {
        run_test(id, function, name, line);
    }
}

/* A main may end with exit(UNITY_END()), and others may be still to run. */
void __wrap_exit(int status)
{
    if (*main_file && !judge_harness_is_in_test()) {
        longjmp(after_main, 1);
    }
    __real_exit(status);
}

static void run_main(const SuiteFunction *own, int argc, char **argv)
{
    main_file = own->file;
    if (setjmp(after_main) == 0) {
        ((int (*)(int, char **))own->function)(argc, argv);
    }
    main_file = "";
}

static bool has_test_name(const SuiteFunction *own)
{
    return strncmp(own->name, "test", 4) == 0 || strncmp(own->name, "spec", 4) == 0 ||
           strncmp(own->name, "should", 6) == 0;
}

static bool is_run_by_main(const char *file)
{
    for (const SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (strcmp(own->file, file) == 0 && own->run_count > 0) {
            return true;
        }
    }
    return find_by_name("main", file) != NULL;
}

static void run_by_names(const char *file)
{
    UnityBegin(file);
    for (const SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (strcmp(own->file, file) == 0 && has_test_name(own)) {
            __wrap_UnityDefaultTestRun(own->function, own->name, own->line);
        }
    }
}

int judge_harness_main(int argc, char **argv)
{
    for (const SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (strcmp(own->name, "main") == 0) {
            run_main(own, argc, argv);
        }
    }
    for (const SuiteFunction *own = functions; own < functions + function_count; own++) {
        if (has_test_name(own) && !is_run_by_main(own->file)) {
            run_by_names(own->file);
        }
    }
    judge_harness_end();
}
