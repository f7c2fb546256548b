#include "engine/outcome.h"

#include "box/describe_end.h"

static const struct {
    const char *name;
    const char *words;
} CODES[] = {
    [VERDICT_AC] = {"AC", "accepted"},
    [VERDICT_WA] = {"WA", "wrong answer"},
    [VERDICT_OLE] = {"OLE", "output limit exceeded"},
    [VERDICT_TLE] = {"TLE", "time limit exceeded"},
    [VERDICT_MLE] = {"MLE", "memory limit exceeded"},
    [VERDICT_RTE] = {"RTE", "run-time error"},
    [VERDICT_SV] = {"SV", "security violation"},
    [VERDICT_CE] = {"CE", "compile error"},
    [VERDICT_JE] = {"JE", "judge error"},
    [VERDICT_NOT_RUN] = {NULL, "not run"},
};

const char *verdict_code_name(VerdictCode code)
{
    return CODES[code].name;
}

VerdictCode verdict_code_named(const char *name)
{
    VerdictCode code = VERDICT_AC;
    while (code < VERDICT_NOT_RUN && g_strcmp0(verdict_code_name(code), name) != 0) {
        code++;
    }
    return code;
}

const char *verdict_code_words(VerdictCode code)
{
    return CODES[code].words;
}

bool verdict_code_is_failed_test(VerdictCode code)
{
    return code != VERDICT_AC && code < VERDICT_CE;
}

VerdictCode verdict_code_for_package(VerdictCode code)
{
    if (code == VERDICT_OLE) {
        return VERDICT_WA;
    }
    return code == VERDICT_MLE || code == VERDICT_SV ? VERDICT_RTE : code;
}

void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->detail, g_free);
    g_clear_pointer(&outcome->judge_message, g_free);
    g_clear_pointer(&outcome->suggestion, g_free);
    g_clear_pointer(&outcome->dialogue, g_free);
}

char *outcome_message(const Outcome *outcome, const char *test)
{
    if (outcome->code == VERDICT_AC) {
        return g_strdup(outcome->detail ? outcome->detail : "");
    }
    return g_strconcat(verdict_code_words(outcome->code), test ? " on " : "", test ?: "",
                       outcome->detail ? ": " : NULL, outcome->detail, NULL);
}

/* What happens after the time is up does not count, however long the program was let run. */
static StopReason effective_stop(const RunReport *report, const Limits *limits)
{
    bool late = report->cpu_us > limits->cpu_us && report->stop != STOP_CANCELLED;
    return late ? STOP_CPU : (StopReason)report->stop;
}

void outcome_record(Outcome *outcome, const RunReport *report, const Limits *limits,
                    bool out_of_memory)
{
    static const VerdictCode BY_STOP[] = {
        [STOP_NONE] = VERDICT_RTE,       [STOP_CPU] = VERDICT_TLE,
        [STOP_WALL] = VERDICT_TLE,       [STOP_MEMORY] = VERDICT_MLE,
        [STOP_OUTPUT] = VERDICT_OLE,     [STOP_SCRATCH] = VERDICT_OLE,
        [STOP_PROCESSES] = VERDICT_SV,   [STOP_SYSCALL] = VERDICT_SV,
        [STOP_STARVED] = VERDICT_JE,     [STOP_CANCELLED] = VERDICT_NOT_RUN,
        [STOP_NOT_STARTED] = VERDICT_JE,
    };
    RunReport end = *report;
    end.stop = effective_stop(report, limits);
    *outcome = (Outcome){
        .code = BY_STOP[end.stop],
        .stop = (StopReason)report->stop,
        .cpu_ms = report->cpu_us / 1000.0,
        .wall_ms = report->wall_us / 1000.0,
        .memory_kib = report->memory_kib,
        .exit_code = report->exit_code,
        .signal = report->stop == STOP_NONE ? report->signal : 0,
    };
    g_strlcpy(outcome->refused_call, report->refused_call, sizeof outcome->refused_call);
    if (end.stop == STOP_NONE && end.exit_code == 0) {
        outcome->code = VERDICT_AC;
    } else if (end.stop == STOP_NONE && out_of_memory) {
        outcome->code = VERDICT_MLE;
        outcome->detail =
            g_strdup_printf("the program ran out of memory under the limit of %.10g MiB",
                            limits->memory_kib / 1024.0);
    } else {
        g_autofree char *words = describe_end(&end, limits);
        outcome->detail = g_strconcat("the program ", words, NULL);
    }
}

void outcome_apply_refusal(Outcome *outcome)
{
    bool failed = outcome->code > VERDICT_AC && outcome->code < VERDICT_SV;
    if (!failed || outcome->refused_call[0] == '\0') {
        return;
    }
    g_autofree char *call = describe_end_call(outcome->refused_call);
    g_autofree char *failure = outcome_message(outcome, NULL);
    g_free(outcome->detail);
    outcome->code = VERDICT_SV;
    outcome->detail = g_strdup_printf(
        "the program %s, which did nothing and alone fails no test; it also got: %s", call,
        failure);
}

TerminalStyle verdict_code_style(VerdictCode code)
{
    switch (code) {
    case VERDICT_AC:
        return STYLE_GOOD;
    case VERDICT_NOT_RUN:
        return STYLE_FAINT;
    case VERDICT_JE:
        return STYLE_NOTICE;
    default:
        return STYLE_BAD;
    }
}
