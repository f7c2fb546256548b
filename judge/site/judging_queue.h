/*
 * Whose run a free worker takes next: that of the team with the fewest running, and among those the
 * one that has waited longest for a turn. Rejudging takes the workers that are left over. The store
 * says what is still to be judged, so whatever the queue drops is queued again at the next start.
 */
#pragma once

#include "site/contest/submission.h"

typedef struct JudgingQueue JudgingQueue;

JudgingQueue *judging_queue_new(void);
void judging_queue_free(JudgingQueue *queue);

/*
 * Loads its problem if need be, so it is not for a worker. If that fails, the submission gets JE.
 * Does nothing for one that is judged or already queued.
 */
void judging_queue_add(Site *site, const Contest *contest, const ContestSubmission *submission);

/* At the start: all that the last run of the server left without a judgement. */
bool judging_queue_add_unjudged(Site *site, GError **error);

/* It stores its own result. If it fails, as on a full disk, it is run again after a pause. */
typedef bool StoredRun(Site *site, WorkerBoxes *boxes, void *data, GError **error);

/* Each takes the workers that those before it leave over. */
typedef enum { RUN_IN_TURN, RUN_AS_REJUDGING, RUN_WHEN_IDLE } RunPriority;

typedef struct {
    gint64 course;
    const char *name; /* no two of one name wait at once */
    RunPriority priority;
    StoredRun *function;
    void *data;
    GDestroyNotify free_data;
} CourseRun;

/* Takes its `data`. All the runs of a course share one turn. */
void judging_queue_add_course_run(Site *site, CourseRun run);

/* A trial run or an explanation: it is queued, but not stored. */
typedef json_t *UnstoredRun(WorkerBoxes *boxes, void *context);

/* Waits for its turn and its result. A team may have one at a time. */
json_t *judging_queue_run_unstored(const Access *access, UnstoredRun *function, void *context,
                                   GError **error);

/* Drops all that waits, and takes no more. */
void judging_queue_stop(JudgingQueue *queue);

/* Whether a worker has this submission; with 0, any submission. */
bool judging_queue_is_running(JudgingQueue *queue, gint64 id);

/* {workers, waiting, running, oldest_ms, trouble} for the host's page, as a new reference. */
json_t *judging_queue_describe(Site *site);
