/* What a box is asked to run, and what comes of it. */
#pragma once

#include "box/fork_plan.h"
#include "sandbox/wire.h"

/* A file to place in the work area. */
typedef struct {
    const char *name;
    int fd;
} BoxFile;

/*
 * A file that is too large to copy for each box. The program, and those that it starts, can read it
 * where it is, but cannot change it or see what is beside it. Its mode must let anyone read it.
 */
typedef struct {
    const char *path;
    guint64 inode;    /* a box that has another file open is restarted */
    const char *name; /* in the program area; absent if the file is gone */
} BoxHostFile;

/* Lists are NULL-terminated. Whatever is not needed may be NULL. */
typedef struct {
    /* Copied into the read-only program area, unless the box already holds this `program_id`. */
    const Bundle *program;
    const char *program_id;
    const BoxHostFile *host_file; /* needs a `program_id` */

    /* In these two, {program} and {work} stand for the areas' paths. */
    char *const *command;
    char *const *environment;
    char *const *arguments; /* appended to the command as they are */
    char *const *harmless_calls;

    const Bundle *work_files;
    const BoxFile *more_files; /* ends with a NULL name */
    bool keep_work;            /* for box/work_area.h, until the next run */
    bool redirects_at_once; /* it has a /tmp from the start, so box_run never repeats it for one */

    /* -1 for none: no input, or output into the log. */
    int input_fd;
    int output_fd;
    int error_fd;
    const int *waiting_fd; /* a socket that is told when it waits for input: sandbox/input_wait.h */
    Limits limits;

    /* With a plan, the run may be a copy of a fork server. The rest matters only then. */
    const ForkPlan *fork_plan;
    size_t expected_runs;  /* how many like it are known to be wanted, in all */
    guint64 judged_cpu_us; /* the time limit that decides its verdict, if that is a lower one */
    guint64 free_start_us; /* what a test framework may take besides, to start */
    char *const *out_of_memory; /* texts in the log that mean it; they must outlive the run */
} BoxRun;

#define BOX_RUN_NO_STREAMS .input_fd = -1, .output_fd = -1, .error_fd = -1

typedef struct {
    RunReport report;
    char *log;            /* as inert text, without the areas' paths; cut in the middle if long */
    bool needs_fresh_run; /* it was a copy, and must be made again; the next run is a fresh one */
} BoxResult;

void box_result_clear(BoxResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BoxResult, box_result_clear)

/* Whether the program ran to its own end and exited with `code`. */
bool box_result_exited(const BoxResult *result, int code);

/* Whether it is in doubt, or died of a SIGKILL that the box did not send and the host may have. */
bool box_result_needs_rerun(const BoxResult *result);
