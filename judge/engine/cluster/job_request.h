/* What a worker is asked to judge: a submission that the client has read, and how. */
#pragma once

#include "engine/cluster/fields.h"
#include "engine/job.h"

typedef struct {
    char *name;
    char *entry;
    char *language; /* its id */
    Submission submission;
    JobOptions options;
} JobRequest;

void job_request_clear(JobRequest *commission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobRequest, job_request_clear)

/* Adds the submission's files to `cargo`. */
json_t *job_request_pack(const Submission *submission, const char *name, JobOptions options,
                         Cargo *cargo);

/* `commission` starts zeroed, and must be cleared even after a failure. */
bool job_request_unpack(json_t *packed, const Supplier *supplier, const Languages *languages,
                        JobRequest *commission, GError **error);
