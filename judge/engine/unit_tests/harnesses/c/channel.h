/*
 * What every harness in C or C++ tells the judge: see harness_run.h. The plan is read before any
 * constructor runs. A process that a test forks can record a failure, but cannot report.
 */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool judge_harness_is_listing(void);
bool judge_harness_runs_disabled(void);
bool judge_harness_is_planned(const char *id);

/* The plan's name for a file that the compiler calls `path`. */
const char *judge_harness_file(const char *path);

void judge_harness_list(const char *id, const char *name, const char *path, const char *place,
                        const char *title);
void judge_harness_warn(const char *text);
void judge_harness_report_broken(const char *text);

/* A test passes if nothing is recorded between these two. */
void judge_harness_start(const char *id);
void judge_harness_finish(void);
bool judge_harness_is_in_test(void);

/* `kind` is "fail", "error" or "skip". The first record gives the test's kind and headline. */
void judge_harness_record(const char *kind, const char *path, long line, const char *message);
bool judge_harness_has_record(void);

/* Whether a sanitizer finds a leak, which it then reports on standard error. */
bool judge_harness_has_leak(void);

/* Both end the process without running destructors. Only the first says that all went well. */
__attribute__((noreturn)) void judge_harness_end(void);
__attribute__((noreturn)) void judge_harness_exit(int status);

/* Each framework's harness defines it. It is what runs if the suite has no main. */
int judge_harness_main(int argc, char **argv);

#ifdef __cplusplus
}
#endif
