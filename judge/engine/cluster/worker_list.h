/*
 * The workers as a client knows them from their status messages, and the ways in which they differ.
 * Each difference is warned of once. The caller keeps threads apart.
 */
#pragma once

#include "engine/cluster/worker_status.h"

/* A worker that has sent no status for so long is taken for dead. */
#define WORKER_LIST_SILENCE_US (4 * WORKER_STATUS_INTERVAL_MS * G_TIME_SPAN_MILLISECOND)

typedef struct WorkerList WorkerList;

/* Told of each difference, in words. */
typedef void WorkerListWarn(const char *warning);

/* `languages` is the client's own table, which must outlive it. */
WorkerList *worker_list_new(const Languages *languages, WorkerListWarn *warn);
void worker_list_free(WorkerList *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkerList, worker_list_free)

/* Takes `status`. Status messages may come out of order, so a worker that has said it is leaving
 * stays so. */
void worker_list_note(WorkerList *workers, WorkerStatus *status, gint64 now_us);

/* From now on, differences in this language are worth a warning. */
void worker_list_use_language(WorkerList *workers, const char *language);

/* Forgets those that have been silent for too long. */
void worker_list_expire(WorkerList *workers, gint64 now_us);

/* Starts everyone's silence afresh, for when it is the client that cannot hear. */
void worker_list_reset_silence(WorkerList *workers, gint64 now_us);

/* NULL if it is not there. It lasts until the list next changes. */
const WorkerStatus *worker_list_find(const WorkerList *workers, const char *id);

/* Each version and set of commands that any worker has had for it since the list was made. */
char *worker_list_describe_toolchain(const WorkerList *workers, const char *language);

/* Neither counts those that are leaving. */
unsigned worker_list_workers(const WorkerList *workers);
unsigned worker_list_slots(const WorkerList *workers);

/* Whether some worker that is staying has `languages`, and is not among the ids `except`. */
bool worker_list_has_able(const WorkerList *workers, char *const *languages, GPtrArray *except);

bool worker_list_is_able(const WorkerStatus *status, char *const *languages, GPtrArray *except);
