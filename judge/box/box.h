/*
 * Runs one program at a time in a sandbox that stays up. The process behind it is started on
 * first use and replaced whenever it is lost. One thread uses a box; any may cancel it. A call
 * fails, with JUDGE_ERROR_SYSTEM, only when the box does: what the program did is in the result.
 */
#pragma once

#include "box/box_config.h"
#include "box/box_run.h"

typedef struct Box Box;

/* How often a run is made in all, when its box is lost or its program is killed. */
enum { BOX_ATTEMPTS = 3 };

/* `box_config` must outlive the box. With `children`, its programs may start others. */
Box *box_new(const BoxConfig *box_config, bool children, guint64 scratch_bytes);

/* Whether its process is running. If not, the next run takes some milliseconds to start it. */
bool box_is_up(const Box *box);

/* Lets the process begin to exit, ahead of box_free. */
void box_begin_exit(Box *box);

/* Ends the process for fresh runs. The next starts another, with the BoxConfig as it then is. */
void box_restart(Box *box);

void box_free(Box *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Box, box_free)

/*
 * Runs a program whose streams are files. If the box is lost, or box_result_needs_rerun, the
 * streams are reset and it is run again, fresh. So is one that turns out to need a /tmp under
 * Landlock (sandbox/path_calls.h). The next run does not depend on that.
 */
bool box_run(Box *box, const BoxRun *run, BoxResult *result, GError **error);

/*
 * The two halves of a single attempt, for a program whose streams are pipes. If one fails, or
 * box_result_needs_rerun, make up to BOX_ATTEMPTS. The program has its /tmp from the start.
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
