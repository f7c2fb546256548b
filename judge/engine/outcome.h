/* The verdict codes, and the result of one run. */
#pragma once

#include "base/terminal.h"
#include "engine/check/output_validator.h"

/* After AC, in rising order of precedence for a package that asks for the worst. */
typedef enum {
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_OLE,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_RTE,
    VERDICT_SV,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_NOT_RUN, /* only of a group */
} VerdictCode;

/* "WA"; NULL for VERDICT_NOT_RUN. */
const char *verdict_code_name(VerdictCode code);

/* The reverse; VERDICT_NOT_RUN for NULL and for any other text. */
VerdictCode verdict_code_named(const char *name);

/* "wrong answer". */
const char *verdict_code_words(VerdictCode code);

/* How a terminal shows it. */
TerminalStyle verdict_code_style(VerdictCode code);

/* Whether a program with this verdict was run, and failed a test. */
bool verdict_code_is_failed_test(VerdictCode code);

/* Packages know only AC, WA, TLE and RTE. */
VerdictCode verdict_code_for_package(VerdictCode code);

/* One run of one test. Texts that are NULL stand for "". */
typedef struct {
    VerdictCode code;
    StopReason stop; /* why the box ended it, if it did */
    Award award;
    double cpu_ms;
    double wall_ms;
    guint64 memory_kib;
    int exit_code;       /* -1 if it did not exit */
    int signal;          /* 0 unless it died of one that the judge did not send */
    char *detail;        /* safe to show the author */
    char *judge_message; /* may quote secret data */
    char *suggestion;    /* the setting that would accept a wrong output, as a sentence */
    char *dialogue;      /* as a terminal showed it, if it was judged so; has the input */
    char refused_call[WIRE_CALL_NAME_BYTES]; /* a forbidden call that it went on from, or "" */
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/*
 * Sets `outcome` by how a run under `limits` ended: AC so far if it exited with status 0.
 * `out_of_memory` says that its runtime gave that as the reason for failing.
 */
void outcome_record(Outcome *outcome, const RunReport *report, const Limits *limits,
                    bool out_of_memory);

/*
 * Turns a failure into SV if the run was refused a forbidden call, and keeps in the detail how it
 * failed. Call it once, when nothing else will change the outcome.
 */
void outcome_apply_refusal(Outcome *outcome);

/* "wrong answer", " on TEST" if there is a `test`, and the detail. "" for AC. */
char *outcome_message(const Outcome *outcome, const char *test);
