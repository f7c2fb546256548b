/* What the server keeps: the queue of jobs, and the bucket of chunks. Any thread may use them. */
#pragma once

#include "engine/cluster/connection.h"

typedef struct JetStream JetStream;

/* Makes them if the server has none. Fails with JUDGE_ERROR_INPUT. */
JetStream *jetstream_open(Connection *connection, GError **error);
void jetstream_free(JetStream *jetstream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JetStream, jetstream_free)

/* Makes again whatever the server has lost. */
void jetstream_repair(JetStream *jetstream);

/*
 * Each fails with JUDGE_ERROR_SYSTEM if the server refuses, as when its disk is full. A server
 * that does not answer is no error: what is missing will be asked for again.
 */
bool jetstream_queue_job(JetStream *jetstream, GBytes *job, GError **error);
bool jetstream_put_chunk(JetStream *jetstream, const char *key, GBytes *chunk, GError **error);

/* NULL if the server does not have it, or does not answer. */
GBytes *jetstream_get_chunk(JetStream *jetstream, const char *key);

/* One thread's subscription to the queue. */
typedef natsSubscription JobSubscription;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobSubscription, natsSubscription_Destroy)

/* Takes a job off the queue, or returns NULL after a short wait. `*subscription` starts as NULL. */
GBytes *jetstream_take_job(JetStream *jetstream, JobSubscription **subscription);
