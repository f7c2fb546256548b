#include "engine/runner/conduct.h"

#include "base/file.h"
#include "box/work_area.h"
#include "engine/check/compare.h"
#include "engine/check/fault.h"
#include "language/address_limit.h"

#include <unistd.h>

enum { SNIFFED_BYTES = 4096, GO_PANIC_STATUS = 2, RUST_PANIC_STATUS = 101 };

#define LEAK_CHECK_FAILED "LeakSanitizer has encountered a fatal error"

static void set_result(Outcome *outcome, VerdictCode code, char *detail)
{
    g_free(outcome->detail);
    outcome->code = code;
    outcome->detail = detail;
}

/* With any other status, the program printed the trace itself and went on. */
static bool ended_as_uncaught(const Program *program, const Outcome *outcome)
{
    const char *language = program->language ? program->language->id : "";
    int status = strcmp(language, "go") == 0 ? GO_PANIC_STATUS : 1;
    return outcome->signal || outcome->exit_code == status ||
           outcome->exit_code == RUST_PANIC_STATUS;
}

/* A sanitizer and an uncaught exception both give status 1, which a test may also expect. */
static bool name_fault(const Attempt *attempt, const char *log, Outcome *outcome)
{
    const Program *program = attempt->program;
    bool is_sanitized = attempt->limits.leak_check;
    if (is_sanitized && strstr(log, LEAK_CHECK_FAILED)) {
        set_result(outcome, VERDICT_JE,
                   g_strdup("leaks cannot be checked, since this machine forbids ptrace"));
        return true;
    }
    bool matters = (is_sanitized || attempt->test->exit_status != 0) && program->authors_files;
    g_autoptr(Fault) fault = matters ? fault_read(log, program->authors_files) : NULL;
    if (!fault) {
        return false;
    }
    /* The program may have printed what only looks like a report. */
    bool is_genuine =
        fault->is_sanitizers ? is_sanitized : fault->file && ended_as_uncaught(program, outcome);
    if (!is_genuine) {
        return false;
    }
    fault_hide_data(fault);
    set_result(outcome, VERDICT_RTE, fault_headline(fault));
    return true;
}

/* The host may have refused what the problem's limits allow. */
static bool is_hosts_failure(const Attempt *attempt, const BoxResult *result,
                             const Outcome *outcome)
{
    guint64 host_kib = host_memory_limit_kib();
    if (host_kib == 0 || result->report.thread_refused || outcome->stop == STOP_MEMORY) {
        return false;
    }
    bool crashed = outcome->code == VERDICT_RTE || outcome->code == VERDICT_MLE;
    if (crashed && host_kib < attempt->limits.memory_kib) {
        return true;
    }
    return host_refused(result->log);
}

/* The program goes on without the thread, and then prints too little or waits for it for ever. */
static void name_thread_failure(const Attempt *attempt, const BoxResult *result, Outcome *outcome)
{
    const Program *program = attempt->program;
    if (!program->authors_files || !fault_is_in_thread(result->log)) {
        return;
    }
    g_autofree char *log = program_rename_in(program->source, result->log);
    g_autoptr(Fault) fault = fault_read(log, program->authors_files);
    if (program_ran_out_of_memory(program, result)) {
        set_result(outcome, VERDICT_MLE,
                   g_strdup_printf("a thread ran out of memory under the limit of %.10g MiB",
                                   attempt->limits.memory_kib / 1024.0));
    } else if (fault) {
        fault_hide_data(fault);
        g_autofree char *headline = fault_headline(fault);
        set_result(outcome, VERDICT_RTE, g_strconcat("a thread ended with ", headline, NULL));
    } else {
        return;
    }
    outcome->award = (Award){0};
    g_free(outcome->judge_message);
    outcome->judge_message = g_steal_pointer(&log);
}

static void name_missing_return(const char *place, Outcome *outcome)
{
    g_autofree char *before = outcome->detail ? g_strconcat(outcome->detail, "; ", NULL) : NULL;
    set_result(outcome, outcome->code,
               g_strdup_printf("%sthe function that ends at %s can end without a return statement",
                               before ?: "", place));
}

void conduct_name_cause(const Attempt *attempt, const BoxResult *result, Outcome *outcome)
{
    if (outcome->code == VERDICT_AC || outcome->code >= VERDICT_SV) {
        return;
    }
    if (is_hosts_failure(attempt, result, outcome)) {
        g_autofree char *limit = host_describe_limit();
        set_result(
            outcome, VERDICT_JE,
            g_strconcat("this machine refused the program memory or a thread.", limit, NULL));
        return;
    }
    if (outcome->code == VERDICT_WA || outcome->stop == STOP_WALL) {
        name_thread_failure(attempt, result, outcome);
    }
    if (attempt->program->missing_return) {
        name_missing_return(attempt->program->missing_return, outcome);
    }
}

void conduct_record(const Attempt *attempt, const BoxResult *result, Outcome *outcome)
{
    int wanted = attempt->test->exit_status;
    bool failed = !box_result_exited(result, 0);
    outcome_record(outcome, &result->report, &attempt->limits,
                   failed && program_ran_out_of_memory(attempt->program, result));
    if (outcome->code == VERDICT_AC && wanted <= 0 && wanted != EXIT_NONZERO) {
        return;
    }
    g_autofree char *log = program_rename_in(attempt->program->source, result->log);
    bool crashed =
        outcome->code == VERDICT_RTE && (name_fault(attempt, log, outcome) || outcome->signal);
    bool exited = !crashed && (outcome->code == VERDICT_AC || outcome->code == VERDICT_RTE);
    if (exited && test_allows_exit(attempt->test, outcome->exit_code)) {
        set_result(outcome, VERDICT_AC, NULL);
        return;
    }
    if (exited && wanted != 0) {
        set_result(outcome, VERDICT_WA,
                   wanted > 0 ? g_strdup_printf("the program exited with status %d, not %d",
                                                outcome->exit_code, wanted)
                              : g_strdup("the program exited with status 0, as if all were well"));
    }
    outcome->judge_message = g_steal_pointer(&log);
}

static bool is_binary(int fd)
{
    char start[SNIFFED_BYTES];
    ssize_t length = pread(fd, start, sizeof start, 0);
    return length > 0 && memchr(start, '\0', length);
}

static CompareResult compare_file(const Test *test, int written, int expected, char **message)
{
    if (!is_binary(expected)) {
        return compare_files(written, expected, &test->compare, message);
    }
    static const CompareOptions EXACT = {
        .case_sensitive = true,
        .space_change_sensitive = true,
        .absolute_tolerance = -1,
        .relative_tolerance = -1,
    };
    CompareResult result = compare_files(written, expected, &EXACT, message);
    if (result == COMPARE_DIFFERENT) {
        g_free(*message);
        *message = g_strdup("its bytes differ");
    }
    return result;
}

static bool check_file(const Attempt *attempt, const Box *box, const ExpectedFile *file,
                       Outcome *outcome, GError **error)
{
    auto_fd written = work_area_open(box, file->name);
    struct stat status;
    if (written < 0 || fstat(written, &status) < 0) {
        set_result(outcome, VERDICT_WA,
                   g_strdup_printf("the program left no regular file named %s", file->name));
        return true;
    }
    if ((guint64)status.st_size > attempt->limits.output_bytes) {
        set_result(outcome, VERDICT_OLE,
                   g_strdup_printf("the file %s is larger than the output limit", file->name));
        return true;
    }
    auto_fd expected = problem_open_test_file(attempt->problem, file->path, error);
    if (expected < 0) {
        return false;
    }
    g_autofree char *message = NULL;
    CompareResult result = compare_file(attempt->test, written, expected, &message);
    if (result == COMPARE_DIFFERENT) {
        set_result(outcome, VERDICT_WA, g_strdup_printf("the file %s is wrong", file->name));
        g_free(outcome->judge_message);
        outcome->judge_message = g_strconcat(file->name, ": ", message, NULL);
    }
    return result != COMPARE_FAILED || error_system(error, "%s: %s", file->path, message);
}

bool conduct_check_files(const Attempt *attempt, const Box *box, Outcome *outcome, GError **error)
{
    const GArray *files = attempt->test->expected_files;
    for (size_t index = 0; index < files->len && outcome->code == VERDICT_AC; index++) {
        if (!check_file(attempt, box, &g_array_index(files, ExpectedFile, index), outcome, error)) {
            return false;
        }
    }
    return true;
}
