#include "engine/unit_tests/reported_outcome.h"

#include "base/text.h"
#include "engine/check/fault.h"
#include "engine/unit_tests/harness_run.h"

enum { MAX_HEADLINE_CHARS = 200, MAX_TEXT_BYTES = 8 * 1024 };
enum { FIELD_MS = 2, FIELD_HEADLINE, FIELD_EXPLANATION };

bool reported_outcome_ends_test(char *const *event)
{
    static const char *const KINDS[] = {"pass",    "fail", "error", "timeout",
                                        "missing", "skip", NULL};
    return event[0] && g_strv_contains(KINDS, event[0]);
}

static char *show_headline(const char *headline)
{
    g_autofree char *line = text_inert(headline, (gssize)strcspn(headline, "\n"));
    if (g_utf8_strlen(line, -1) <= MAX_HEADLINE_CHARS) {
        return g_steal_pointer(&line);
    }
    g_autofree char *start = g_utf8_substring(line, 0, MAX_HEADLINE_CHARS);
    return g_strconcat(start, "…", NULL);
}

static char *show_text(const char *text)
{
    return g_strchomp(text_inert(text, (gssize)MIN(strlen(text), MAX_TEXT_BYTES)));
}

/* The kind and the line of an exception tell nothing of a secret test. */
static char *describe_secretly(const RunSetup *setup, const char *text)
{
    g_autoptr(Fault) fault = fault_read(text, setup->program->authors_files);
    if (!fault) {
        return g_strdup("an exception was not caught");
    }
    fault_hide_data(fault);
    return fault_headline(fault);
}

static void set_error(const RunSetup *setup, const Test *test, const char *headline,
                      Outcome *outcome)
{
    BoxResult as_log = {.log = g_strconcat("\n", headline, NULL)};
    bool lacks_memory = program_ran_out_of_memory(setup->program, &as_log);
    g_free(as_log.log);
    outcome->code = lacks_memory ? VERDICT_MLE : VERDICT_RTE;
    outcome->detail = test->unit.is_shown ? show_headline(headline)
                                          : describe_secretly(setup, outcome->judge_message);
}

/* An author's code could put a secret test's data in place of the name. */
static char *describe_missing(const RunSetup *setup, const Test *test, const char *name)
{
    GStrv public_names = setup->problem->suite.public_names;
    bool is_public = public_names && g_strv_contains((const char *const *)public_names, name);
    if (!*name || !(is_public || test->unit.is_shown)) {
        return g_strdup("something that the test uses is missing, or is declared differently");
    }
    g_autofree char *shown = show_headline(name);
    return g_strdup_printf("%s is missing, or is declared differently", shown);
}

static void set_share(const char *text, Outcome *outcome)
{
    double share = *text ? g_ascii_strtod(text, NULL) : 1;
    if (share >= 1) {
        return;
    }
    if (share > 0) {
        outcome->award = (Award){AWARD_SHARE, share};
        outcome->detail = g_strdup("it earned a part of its points");
    } else {
        outcome->code = VERDICT_WA;
        outcome->detail = g_strdup("it earned no points");
    }
}

static void set_failure(const RunSetup *setup, const Test *test, char *const *event,
                        Outcome *outcome)
{
    const char *headline = harness_run_field(event, FIELD_HEADLINE);
    const char *text = harness_run_field(event, FIELD_EXPLANATION);
    outcome->code = VERDICT_WA;
    outcome->judge_message = show_text(*text ? text : headline);
    if (harness_run_is(event, "error")) {
        set_error(setup, test, headline, outcome);
    } else if (harness_run_is(event, "timeout")) {
        outcome->code = VERDICT_TLE;
        outcome->detail = g_strdup("it took longer than the test allows");
    } else if (harness_run_is(event, "missing")) {
        outcome->detail = describe_missing(setup, test, headline);
    } else if (harness_run_is(event, "skip")) {
        outcome->detail = g_strdup("the test was skipped");
    } else {
        outcome->detail = test->unit.is_shown && *headline ? show_headline(headline)
                                                           : g_strdup("an assertion failed");
    }
}

Outcome reported_outcome_read(const RunSetup *setup, const Test *test, char *const *event)
{
    double cpu_ms = g_ascii_strtod(harness_run_field(event, FIELD_MS), NULL);
    Outcome outcome = {.code = VERDICT_AC, .cpu_ms = isfinite(cpu_ms) ? fmax(cpu_ms, 0) : 0};
    if (outcome.cpu_ms * 1000 > setup->limits.cpu_us) {
        outcome_record(&outcome, &(RunReport){.cpu_us = fmin(outcome.cpu_ms * 1000, G_MAXINT)},
                       &setup->limits, false);
    } else if (harness_run_is(event, "pass")) {
        set_share(harness_run_field(event, FIELD_HEADLINE), &outcome);
    } else if (!harness_run_is(event, "skip") || !setup->problem->suite.accepts_skipped) {
        set_failure(setup, test, event, &outcome);
    }
    outcome.wall_ms = outcome.cpu_ms;
    return outcome;
}

Outcome reported_outcome_of_absent(const RunSetup *setup, const Test *test, char *const *broken)
{
    if (!broken) {
        return (Outcome){.code = VERDICT_WA, .detail = g_strdup("the test never reported")};
    }
    Outcome outcome = {.judge_message = show_text(harness_run_field(broken, 2))};
    set_error(setup, test, harness_run_field(broken, 1), &outcome);
    g_autofree char *cause = outcome.detail;
    outcome.detail = g_strconcat("the test could not be loaded: ", cause, NULL);
    return outcome;
}
