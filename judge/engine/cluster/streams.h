/* What the server keeps: the queue of jobs, and the bucket of chunks. Any thread may use them. */
#pragma once

#include "engine/cluster/connection.h"

typedef struct Streams Streams;

/* Makes them if the server has none. Fails with JUDGE_ERROR_INPUT. */
Streams *streams_open(Bus *bus, GError **error);
void streams_free(Streams *streams);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Streams, streams_free)

/* Makes again whatever the server has lost. */
void streams_repair(Streams *streams);

/*
 * Each fails with JUDGE_ERROR_SYSTEM if the server refuses, as when its disk is full. A server
 * that does not answer is no error: what is missing will be asked for again.
 */
bool streams_queue_job(Streams *streams, GBytes *job, GError **error);
bool streams_put_chunk(Streams *streams, const char *key, GBytes *chunk, GError **error);

/* NULL if the server does not have it, or does not answer. */
GBytes *streams_get_chunk(Streams *streams, const char *key);

/* One thread's place at the queue. */
typedef natsSubscription Tap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tap, natsSubscription_Destroy)

/* Takes a job off the queue, or returns NULL after a short wait. `*tap` starts as NULL. */
GBytes *streams_take_job(Streams *streams, Tap **tap);
