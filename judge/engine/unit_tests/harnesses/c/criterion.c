/*
 * The harness for Criterion. Criterion's runner talks to its tests through sockets, which a box
 * forbids, so this file takes the place of the library's functions that do. The macros and the
 * assertions are Criterion's own. As there, each test has a process of its own.
 */
#include "absences.h"
#include "channel.h"

#include <criterion/criterion.h>
#include <criterion/new/assert.h>
#include <criterion/parameterized.h>
#include <criterion/theories.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TEXT_BYTES = 4096, WORD_REGISTERS = 6, REAL_REGISTERS = 8 };

typedef enum { STAGE_SETUP, STAGE_BODY, STAGE_TEARDOWN, STAGE_OVER, STAGE_SANITIZED } TestStage;

__attribute__((weak)) extern struct criterion_test *__start_cr_tst[];
__attribute__((weak)) extern struct criterion_test *__stop_cr_tst[];
__attribute__((weak)) extern struct criterion_suite *__start_cr_sts[];
__attribute__((weak)) extern struct criterion_suite *__stop_cr_sts[];
__attribute__((weak)) void __sanitizer_set_death_callback(void (*callback)(void));

/* The header declares these two as constants. */
const struct criterion_test *running_test __asm__("criterion_current_test");
const struct criterion_suite *running_suite __asm__("criterion_current_suite");

static void *parameter;
static volatile TestStage *stage; /* shared with the test's process */
static jmp_buf after_stage;
static jmp_buf after_theory_case;

static void call(void (*function)(void))
{
    if (function) {
        function();
    }
}

void criterion_internal_test_setup(void)
{
    if (setjmp(after_stage) != 0) {
        judge_harness_exit(0);
    }
    call(running_suite->data->init);
    call(running_test->data->init);
}

void criterion_internal_test_main(void (*body)(void))
{
    *stage = STAGE_BODY;
    if (setjmp(after_stage) == 0) {
        ((void (*)(void *))body)(parameter);
    }
    *stage = STAGE_TEARDOWN;
}

void criterion_internal_test_teardown(void)
{
    if (setjmp(after_stage) == 0) {
        call(running_test->data->fini);
        call(running_suite->data->fini);
    }
}

void criterion_abort_test(void)
{
    longjmp(after_stage, 1);
}

void criterion_send_assert(struct criterion_assert_stats *stats)
{
    if (!stats->passed) {
        judge_harness_record("fail", stats->file, stats->line, stats->message);
    }
}

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(text + strlen(text), TEXT_BYTES - strlen(text), format, values);
    va_end(values);
}

static void describe_node(const struct cri_assert_node *node, char *text)
{
    if (node->message && *node->message) {
        append(text, "%s\n", node->message);
    }
    if (node->repr) {
        append(text, "%s\n", node->repr);
    }
    for (size_t index = 0; index < CRI_ASSERT_MAX_PARAMS && node->params[index].name; index++) {
        const struct cri_assert_param *value = &node->params[index];
        append(text, "%s: %s\n", value->name, (const char *)value->data);
    }
    for (size_t index = 0; !node->params[0].name && index < node->nchild; index++) {
        if (!node->children[index].pass) {
            describe_node(&node->children[index], text);
        }
    }
}

/* As `full_stats` is off, only failed assertions are sent. */
void cri_assert_node_send(const char *file, size_t line, struct cri_assert_node *tree)
{
    char text[TEXT_BYTES] = "";
    describe_node(tree, text);
    judge_harness_record("fail", file, (long)line, text);
}

__attribute__((noreturn, format(printf, 2, 0))) static void
end_test(const char *kind, const char *format, va_list values)
{
    char text[TEXT_BYTES];
    vsnprintf(text, sizeof text, format, values);
    judge_harness_record(kind, NULL, 0, text);
    judge_harness_exit(0);
}

__attribute__((format(printf, 1, 2))) void criterion_skip_test(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    end_test("skip", format, values);
}

__attribute__((format(printf, 1, 2))) void criterion_test_die(const char *msg, ...)
{
    va_list values;
    va_start(values, msg);
    end_test("error", msg, values);
}

void cr_log(enum criterion_severity severity, const char *msg, ...)
{
    (void)severity;
    (void)msg;
}

/* A forked process sees its parent's memory, so these need no shared arena. */
void *cr_malloc(size_t size)
{
    return malloc(size);
}

void *cr_calloc(size_t nmemb, size_t size)
{
    return calloc(nmemb, size);
}

void *cr_realloc(void *ptr, size_t size)
{
    return realloc(ptr, size);
}

void cr_free(void *ptr)
{
    free(ptr);
}

void cr_theory_abort(void)
{
    longjmp(after_theory_case, 1);
}

/* On x86-64 and ARM64, whole and real numbers are passed in two separate rows of registers. */
typedef struct {
    long words[WORD_REGISTERS];
    double reals[REAL_REGISTERS];
    size_t word_count;
    size_t real_count;
} TheoryArguments;

static void add_argument(TheoryArguments *arguments, const struct criterion_datapoints *points,
                         size_t index)
{
    const char *type = points->name;
    const char *value = (const char *)points->arr + index * points->size;
    bool is_real = (strstr(type, "float") || strstr(type, "double")) && !strchr(type, '*');
    bool has_room =
        is_real ? arguments->real_count < REAL_REGISTERS : arguments->word_count < WORD_REGISTERS;
    if (!has_room || points->size > sizeof(long)) {
        criterion_test_die("a Theory may take 6 integers or pointers, and 8 floats or doubles");
    } else if (is_real) {
        memcpy(&arguments->reals[arguments->real_count++], value, points->size);
    } else {
        memcpy(&arguments->words[arguments->word_count++], value, points->size);
    }
}

/* The digits of `number` choose a point of each of the sets. */
static void run_theory_case(const struct criterion_datapoints *sets, size_t set_count,
                            size_t number, void (*theory)(void))
{
    typedef void InRegisters(long, long, long, long, long, long, double, double, double, double,
                             double, double, double, double);
    TheoryArguments arguments = {0};
    for (size_t index = 0; index < set_count; index++) {
        add_argument(&arguments, &sets[index], number % sets[index].len);
        number /= sets[index].len;
    }
    const long *words = arguments.words;
    const double *reals = arguments.reals;
    if (setjmp(after_theory_case) == 0) {
        ((InRegisters *)theory)(words[0], words[1], words[2], words[3], words[4], words[5],
                                reals[0], reals[1], reals[2], reals[3], reals[4], reals[5],
                                reals[6], reals[7]);
    }
}

void cr_theory_main(struct criterion_datapoints *dps, size_t datapoints, void (*fnptr)(void))
{
    size_t count = 1;
    for (size_t index = 0; index < datapoints; index++) {
        count *= dps[index].len;
    }
    for (size_t number = 0; number < count; number++) {
        run_theory_case(dps, datapoints, number, fnptr);
    }
}

static void note_sanitizer(void)
{
    *stage = STAGE_SANITIZED;
}

static void start_timer(double seconds)
{
    long microseconds = (long)(seconds * 1000000);
    struct itimerval timer = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static double find_timeout(void)
{
    double own = running_test->data->timeout;
    return own > 0 ? own : running_suite->data->timeout;
}

static void run_in_child(void)
{
    if (__sanitizer_set_death_callback) {
        __sanitizer_set_death_callback(note_sanitizer);
    }
    if (running_test->data->signal) {
        signal(running_test->data->signal, SIG_DFL);
    }
    if (running_test->data->signal == SIGSEGV) {
        judge_harness_guard_stand_ins();
    }
    start_timer(find_timeout());
    running_test->test();
    start_timer(0);
    *stage = STAGE_OVER;
    if (judge_harness_has_leak()) {
        *stage = STAGE_SANITIZED;
        judge_harness_exit(1);
    }
    judge_harness_exit(0);
}

/* The judge then describes it, as it does for any program. */
static void end_as_child_did(int status)
{
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    judge_harness_exit(WEXITSTATUS(status));
}

static bool ended_as_wanted(int status)
{
    const struct criterion_test_extra_data *wanted = running_test->data;
    if (wanted->signal) {
        return *stage == STAGE_BODY && WIFSIGNALED(status) && WTERMSIG(status) == wanted->signal;
    }
    if (wanted->exit_code) {
        return *stage == STAGE_BODY && WIFEXITED(status) &&
               WEXITSTATUS(status) == wanted->exit_code;
    }
    return *stage == STAGE_OVER;
}

static void judge_end(int status)
{
    if (judge_harness_has_record() || ended_as_wanted(status)) {
        return;
    }
    if (*stage == STAGE_OVER) {
        judge_harness_record("fail", NULL, 0, "it should have ended with a signal or an exit");
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM && find_timeout() > 0) {
        judge_harness_record("fail", NULL, 0, "it took longer than its timeout");
    } else {
        end_as_child_did(status);
    }
}

static void run_test(void)
{
    bool is_disabled = running_test->data->disabled || running_suite->data->disabled;
    if (is_disabled && !judge_harness_runs_disabled()) {
        judge_harness_record("skip", NULL, 0, "it is disabled");
        return;
    }
    *stage = STAGE_SETUP;
    pid_t child = fork();
    if (child == 0) {
        run_in_child();
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
        judge_harness_record("error", NULL, 0, "the test could not get a process of its own");
        return;
    }
    judge_end(status);
}

static void list_or_run(const char *suffix)
{
    const struct criterion_test_extra_data *data = running_test->data;
    char id[TEXT_BYTES] = "";
    append(id, "%s::%s%s", running_test->category, running_test->name, suffix);
    if (judge_harness_is_listing()) {
        char line[TEXT_BYTES] = "";
        append(line, "%u", data->line_);
        judge_harness_list(id, id, data->file_, line, data->description ? data->description : "");
    } else if (judge_harness_is_planned(id)) {
        judge_harness_start(id);
        run_test();
        judge_harness_finish();
    }
}

static void list_or_run_each_case(void)
{
    struct criterion_test_params cases = running_test->data->param_();
    for (size_t index = 0; index < cases.length; index++) {
        char suffix[TEXT_BYTES] = "";
        append(suffix, "[%zu]", index);
        parameter = (char *)cases.params + index * cases.size;
        list_or_run(suffix);
    }
    if (cases.cleanup) {
        cases.cleanup(&cases);
    }
}

static const struct criterion_suite *find_suite(const char *name)
{
    static struct criterion_test_extra_data no_settings;
    static struct criterion_suite plain = {.data = &no_settings};
    for (struct criterion_suite **suite = __start_cr_sts; suite != __stop_cr_sts; suite++) {
        if (*suite && strcmp((*suite)->name, name) == 0) {
            return *suite;
        }
    }
    plain.name = name;
    return &plain;
}

static int compare_tests(const void *one, const void *other)
{
    const struct criterion_test *first = *(struct criterion_test *const *)one;
    const struct criterion_test *second = *(struct criterion_test *const *)other;
    int order = strcmp(first->data->file_, second->data->file_);
    return order != 0 ? order : (int)first->data->line_ - (int)second->data->line_;
}

/* A suite's own main calls these four. */
struct criterion_test_set *criterion_initialize(void)
{
    static struct criterion_test_set unused;
    return &unused;
}

int criterion_handle_args(int argc, char *argv[], bool handle_unknown_arg)
{
    (void)argc;
    (void)argv;
    (void)handle_unknown_arg;
    return 1;
}

void criterion_finalize(struct criterion_test_set *tests)
{
    (void)tests;
}

int criterion_run_all_tests(struct criterion_test_set *tests)
{
    (void)tests;
    criterion_options.full_stats = false;
    criterion_options.crash = false;
    stage = mmap(NULL, sizeof *stage, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    qsort(__start_cr_tst, __stop_cr_tst - __start_cr_tst, sizeof *__start_cr_tst, compare_tests);
    for (struct criterion_test **test = __start_cr_tst; test != __stop_cr_tst; test++) {
        running_test = *test;
        running_suite = find_suite(running_test->category);
        if (running_test->data->kind_ == CR_TEST_PARAMETERIZED) {
            list_or_run_each_case();
        } else {
            list_or_run("");
        }
    }
    judge_harness_end();
}

void criterion_register_test(struct criterion_test_set *tests, struct criterion_test *test)
{
    (void)tests;
    (void)test;
    judge_harness_report_broken("criterion_register_test is not supported; use Test()");
}

int judge_harness_main(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return criterion_run_all_tests(NULL);
}
