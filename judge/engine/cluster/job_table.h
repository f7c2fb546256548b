/*
 * A client's record of its jobs: who holds each, who has died with it, and its one result. These
 * are the rules alone, with no network and no clock. The caller keeps threads apart.
 */
#pragma once

#include "engine/cluster/cargo.h"
#include "engine/cluster/worker_list.h"

enum { JOB_TABLE_MAX_DEATHS = 3, JOB_TABLE_MAX_RESULT_BYTES = 256 * 1024 * 1024 };

/* It is settled once `result` or `failure` is set, and never changes after that. */
typedef struct {
    char *name;        /* "CLIENT.NUMBER" */
    GStrv languages;   /* those that a worker needs for it */
    Cargo *cargoes[2]; /* the problem's and the submission's */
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
} Ticket;

typedef struct {
    WorkerList *roster;
    GHashTable *tickets; /* by name */
    gint64 opened_us;    /* of the first ticket */
} JobTable;

void job_table_init(JobTable *desk, const Languages *languages, WorkerListWarn *warn);
void job_table_clear(JobTable *desk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobTable, job_table_clear)

/* Takes `name` and `languages`, and refers to the cargoes. The ticket lasts until it is closed. */
Ticket *job_table_open(JobTable *desk, char *name, GStrv languages, Cargo *problem,
                       Cargo *submission, gint64 now_us);
void job_table_close(JobTable *desk, Ticket *ticket);

/* NULL if there is none, or it is settled. */
Ticket *job_table_find(const JobTable *desk, const char *name);

/* Takes `card`. */
void job_table_note_card(JobTable *desk, WorkerStatus *card, gint64 now_us);

/* The same, and returns whether its worker is to judge the job. `ticket` may be NULL. */
bool job_table_claim(JobTable *desk, Ticket *ticket, WorkerStatus *card, gint64 now_us);

/* Returns whether `worker` still holds it. */
bool job_table_note_alone(Ticket *ticket, const char *worker);

typedef struct {
    const char *sender;
    bool is_failure; /* of a result that is JE */
    guint64 offset;
    guint64 total;
    GBytes *content;
} ResultPart;

/* Returns whether it was wanted. The last settles the ticket, unless another worker is to try. */
bool job_table_add_part(JobTable *desk, Ticket *ticket, ResultPart part, gint64 now_us);

/* Takes jobs back from workers that have died, left or dropped them. Nobody is blamed while deaf.
 */
void job_table_review(JobTable *desk, bool is_deaf, gint64 now_us);

void job_table_fail(Ticket *ticket, const char *failure);
void job_table_fail_all(JobTable *desk, const char *failure);
