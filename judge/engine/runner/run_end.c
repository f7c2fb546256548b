#include "engine/runner/run_end.h"

#include "engine/check/fault.h"
#include "language/address_limit.h"

enum { GO_PANIC_STATUS = 2, RUST_PANIC_STATUS = 101 };

#define LEAK_CHECK_FAILED "LeakSanitizer has encountered a fatal error"

bool run_end_is_expected(const BoxResult *end, int wanted_status)
{
    const RunReport *report = &end->report;
    if (report->stop != STOP_NONE || report->signal != 0 || report->exit_code < 0) {
        return false;
    }
    return test_allows_exit(&(Test){.exit_status = wanted_status}, report->exit_code);
}

void run_end_set_code(Outcome *outcome, VerdictCode code, char *detail)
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
static bool name_fault(const RunSetup *setup, const Test *test, const char *log, Outcome *outcome)
{
    const Program *program = setup->program;
    bool is_sanitized = setup->limits.leak_check;
    if (is_sanitized && strstr(log, LEAK_CHECK_FAILED)) {
        run_end_set_code(outcome, VERDICT_JE,
                         g_strdup("leaks cannot be checked, since this machine forbids ptrace"));
        return true;
    }
    bool matters = (is_sanitized || test->exit_status != 0) && program->authors_files;
    if (!matters) {
        return false;
    }
    g_autoptr(Fault) fault = fault_read(log, program->authors_files);
    if (!fault) {
        return false;
    }
    /* The program may have printed what only looks like a report. */
    if (fault->is_sanitizers && !is_sanitized) {
        return false;
    }
    if (!fault->is_sanitizers && !(fault->file && ended_as_uncaught(program, outcome))) {
        return false;
    }
    fault_hide_data(fault);
    run_end_set_code(outcome, VERDICT_RTE, fault_headline(fault));
    return true;
}

/* The host may have refused what the problem's limits allow. */
static bool is_hosts_failure(const RunSetup *setup, const BoxResult *end, const Outcome *outcome)
{
    guint64 host_kib = address_limit_kib();
    if (host_kib == 0 || end->report.thread_refused || outcome->stop == STOP_MEMORY) {
        return false;
    }
    bool crashed = outcome->code == VERDICT_RTE || outcome->code == VERDICT_MLE;
    if (crashed && host_kib < setup->limits.memory_kib) {
        return true;
    }
    return address_limit_was_hit(end->log);
}

/* The program goes on without the thread, and then prints too little or waits for it for ever. */
static void name_thread_failure(const RunSetup *setup, const BoxResult *end, Outcome *outcome)
{
    const Program *program = setup->program;
    if (!program->authors_files || !fault_is_in_thread(end->log)) {
        return;
    }
    g_autofree char *log = program_rename_in(program->source, end->log);
    g_autoptr(Fault) fault = fault_read(log, program->authors_files);
    if (program_ran_out_of_memory(program, end)) {
        run_end_set_code(outcome, VERDICT_MLE,
                         g_strdup_printf("a thread ran out of memory under the limit of %.10g MiB",
                                         setup->limits.memory_kib / 1024.0));
    } else if (fault) {
        fault_hide_data(fault);
        g_autofree char *headline = fault_headline(fault);
        run_end_set_code(outcome, VERDICT_RTE, g_strconcat("a thread ended with ", headline, NULL));
    } else {
        return;
    }
    outcome->award = (Award){0};
    g_clear_pointer(&outcome->suggestion, g_free);
    g_free(outcome->judge_message);
    outcome->judge_message = g_steal_pointer(&log);
}

static void name_missing_return(const char *place, Outcome *outcome)
{
    g_autofree char *before = outcome->detail ? g_strconcat(outcome->detail, "; ", NULL) : NULL;
    run_end_set_code(
        outcome, outcome->code,
        g_strdup_printf("%sthe function that ends at %s can end without a return statement",
                        before ?: "", place));
}

void run_end_name_cause(const RunSetup *setup, const BoxResult *end, Outcome *outcome)
{
    if (outcome->code == VERDICT_AC || outcome->code >= VERDICT_SV) {
        return;
    }
    if (is_hosts_failure(setup, end, outcome)) {
        g_autofree char *limit = address_limit_describe();
        run_end_set_code(
            outcome, VERDICT_JE,
            g_strconcat("this machine refused the program memory or a thread.", limit, NULL));
        return;
    }
    if (outcome->code == VERDICT_WA || outcome->stop == STOP_WALL) {
        name_thread_failure(setup, end, outcome);
    }
    if (setup->program->missing_return) {
        name_missing_return(setup->program->missing_return, outcome);
    }
}

static char *describe_wrong_status(int status, int wanted)
{
    if (wanted == EXIT_NONZERO) {
        return g_strdup("the program exited with status 0, as if all were well");
    }
    return g_strdup_printf("the program exited with status %d, not %d", status, wanted);
}

void run_end_record(const RunSetup *setup, const Test *test, const BoxResult *end, Outcome *outcome)
{
    bool ran_out_of_memory =
        !box_result_exited(end, 0) && program_ran_out_of_memory(setup->program, end);
    outcome_record(outcome, &end->report, &setup->limits, ran_out_of_memory);
    if (outcome->code == VERDICT_AC && setup->problem->forbids_stderr &&
        end->log[strspn(end->log, " \t\n")]) {
        run_end_set_code(outcome, VERDICT_RTE, g_strdup("the program wrote on standard error"));
        outcome->judge_message = program_rename_in(setup->program->source, end->log);
        return;
    }
    if (outcome->code == VERDICT_AC && test_allows_exit(test, 0)) {
        return;
    }

    /* So far, every status but 0 is an RTE. The test may want another, but never a crash. */
    g_autofree char *log = program_rename_in(setup->program->source, end->log);
    bool exited = outcome->code == VERDICT_AC;
    if (outcome->code == VERDICT_RTE) {
        bool has_fault = name_fault(setup, test, log, outcome);
        exited = !has_fault && !outcome->signal;
    }
    if (exited && test_allows_exit(test, outcome->exit_code)) {
        run_end_set_code(outcome, VERDICT_AC, NULL);
        return;
    }
    if (exited && test->exit_status != 0) {
        run_end_set_code(outcome, VERDICT_WA,
                         describe_wrong_status(outcome->exit_code, test->exit_status));
    }
    outcome->judge_message = g_steal_pointer(&log);
}
