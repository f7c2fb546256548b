/*
 * A client's record of its jobs: who holds each, who has died with it, and its one result. These
 * are the rules alone, with no network and no clock. The caller keeps threads apart.
 */
#pragma once

#include "base/blob.h"
#include "engine/cluster/worker_list.h"

enum { JOB_TABLE_MAX_DEATHS = 3, JOB_TABLE_MAX_RESULT_BYTES = 256 * 1024 * 1024 };

/* It is settled once `result` or `failure` is set, and never changes after that. */
typedef struct {
    char *name;      /* "CLIENT.NUMBER" */
    GStrv languages; /* those that a worker needs for it */
    BlobSet *problem_blobs;
    BlobSet *submission_blobs;
    GCond changed;
    GBytes *result;
    char *failure;
    gint64 queue_us; /* when to queue it, or queue it again, unless a worker holds it */

    char *holder; /* a worker's id, or NULL */
    gint64 held_us;
    unsigned claims;
    unsigned deaths;      /* after the first it is run alone, and only then do more count */
    bool is_alone;        /* at its holder */
    GPtrArray *failed_at; /* the ids of the workers that gave JE */
    char *sender;         /* of `parts` */
    GByteArray *parts;
} JobRecord;

typedef struct {
    WorkerList *workers;
    GHashTable *jobs; /* by name */
    gint64 opened_us; /* of the first job */
} JobTable;

void job_table_init(JobTable *table, const Languages *languages, WorkerListWarn *warn);
void job_table_clear(JobTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobTable, job_table_clear)

/* Takes `name` and `languages`, and refers to the blobs. The record lasts until it is closed. */
JobRecord *job_table_open(JobTable *table, char *name, GStrv languages, BlobSet *problem,
                          BlobSet *submission, gint64 now_us);
void job_table_close(JobTable *table, JobRecord *record);

/* NULL if there is none, or it is settled. */
JobRecord *job_table_find(const JobTable *table, const char *name);

/* Takes `status`. */
void job_table_note_status(JobTable *table, WorkerStatus *status, gint64 now_us);

/* The same, and returns whether its worker is to judge the job. `ticket` may be NULL. */
bool job_table_claim(JobTable *table, JobRecord *record, WorkerStatus *status, gint64 now_us);

/* Returns whether `worker` still holds it. */
bool job_table_note_alone(JobRecord *record, const char *worker);

typedef struct {
    const char *sender;
    bool is_failure; /* of a result that is JE */
    guint64 offset;
    guint64 total;
    GBytes *content;
} ResultPart;

/* Returns whether it was wanted. The last settles the job, unless another worker is to try. */
bool job_table_add_part(JobTable *table, JobRecord *record, ResultPart part, gint64 now_us);

/*
 * Takes jobs back from workers that have died, left or dropped them, unless the client is
 * offline.
 */
void job_table_review(JobTable *table, bool is_offline, gint64 now_us);

void job_table_fail(JobRecord *record, const char *failure);
void job_table_fail_all(JobTable *table, const char *failure);
