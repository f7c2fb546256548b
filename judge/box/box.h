/*
 * Runs one program at a time in a sandbox that stays up. The process behind it is started on
 * first use and replaced whenever it is lost. One thread uses a box; any may cancel it. A call
 * fails, with JUDGE_ERROR_SYSTEM, only when the box does: what the program did is in the result.
 */
#pragma once

#include "base/bundle.h"
#include "box/box_config.h"

typedef struct Box Box;

/* How often a run is made in all, when its box is lost or its program is killed. */
enum { BOX_ATTEMPTS = 3 };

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
} BoxRun;

#define BOX_RUN_NO_STREAMS .input_fd = -1, .output_fd = -1, .error_fd = -1

typedef struct {
    RunReport report;
    char *log; /* as inert text, without the areas' paths; cut in the middle if long */
} BoxResult;

void box_result_clear(BoxResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BoxResult, box_result_clear)

/* Whether the program ran to its own end and exited with `code`. */
bool box_result_exited(const BoxResult *result, int code);

/* Whether it died of a SIGKILL that the box did not send, and the host may have. */
bool box_result_killed(const BoxResult *result);

/* `box_config` must outlive the box. With `children`, its programs may start others. */
Box *box_new(const BoxConfig *box_config, bool children, guint64 scratch_bytes);

/* Whether its process is running. If not, the next run takes some milliseconds to start it. */
bool box_is_up(const Box *box);

/* Lets the process begin to exit, ahead of box_free. */
void box_begin_exit(Box *box);

/* Ends the process. The next run starts another, with the BoxConfig as it then is. */
void box_restart(Box *box);

void box_free(Box *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Box, box_free)

/*
 * Runs a program whose streams are files. If the box is lost, or the program dies of a SIGKILL
 * that the host may have sent, the streams are reset and it is run again. So is one that turns out
 * to need a /tmp under Landlock (sandbox/path_calls.h). The next run does not depend on that.
 */
bool box_run(Box *box, const BoxRun *run, BoxResult *result, GError **error);

/*
 * The two halves of a single attempt, for a program whose streams are pipes. If one fails, make up
 * to BOX_ATTEMPTS. The program has its /tmp from the start, so it cannot ask for another try.
 */
bool box_start(Box *box, const BoxRun *run, GError **error);
bool box_wait(Box *box, BoxResult *result, GError **error);

/* Readable when box_wait would not block. */
int box_event_fd(const Box *box);

/* How long box_wait waits for the run that was started last, before it takes the box for lost. */
int box_timeout_ms(const Box *box);

/* Ends the run that was started last, if it is still going, with STOP_CANCELLED. */
void box_interrupt(Box *box);

/* While `cancelled` is set, every run ends at once with STOP_CANCELLED. */
void box_set_cancelled(Box *box, bool cancelled);

/* The work area after a run that kept it. Only for the functions of box/work_area.h. */
int box_work_fd(const Box *box);
