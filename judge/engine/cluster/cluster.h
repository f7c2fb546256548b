/*
 * Judging on many machines, through a NATS server with JetStream. This folder is built as a module
 * that is loaded only for --cluster, so nothing else needs libnats or waits for it to load.
 *
 *   client                      server                         worker
 *   job                    ->   queue                     ->   takes it when a slot is free
 *   go, or pass            <->                            <->  claim
 *   puts a chunk           <->  key-value bucket          <->  supply, of each chunk it lacks
 *                          <-                             <-   its status, each second
 *   noted                  <->                            <->  result
 *
 * The server may forget anything, so the client's own record is the truth. It keeps a record of
 * each job until the first result, and queues the job again whenever no living worker holds it.
 * Copies are harmless, since a worker judges only what it has claimed.
 */
#pragma once

#include "engine/executor.h"

/*
 * An executor that sends submissions to the workers at `url`. They end as JE once there has been no
 * worker for `wait_seconds`, which may be infinite. Fails with JUDGE_ERROR_INPUT.
 */
Executor *cluster_connect(const char *url, double wait_seconds, const Languages *languages,
                          GError **error);

typedef struct {
    const char *url;
    const char *name; /* NULL: the host's name and the process id */
    const Languages *languages;
    EngineOptions engine;
    bool json;
} WorkerOptions;

/* Judges the cluster's jobs until SIGINT or SIGTERM. No other thread may be running yet. */
bool cluster_work(const WorkerOptions *options, GError **error);
