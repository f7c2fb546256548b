/* What a worker is asked to judge: a problem's snapshot, a submission, and how. */
#pragma once

#include "base/struct_codec.h"
#include "engine/job.h"

/* A problem as a job names it. The names, which are for messages, are no part of a snapshot. */
typedef struct {
    Blob *manifest;
    char *name;
    GStrv program_paths; /* of its problem_judging_tools */
} RequestedProblem;

typedef struct {
    RequestedProblem problem;
    char *name; /* the submission's */
    char *entry;
    char *language;     /* its id */
    JobOptions options; /* with the submission's files */
} JobRequest;

void job_request_clear(JobRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobRequest, job_request_clear)

/* A job as subjects.h has it, without its id. Adds the submission's files to `blobs`. */
json_t *job_request_encode(const Problem *problem, const Submission *submission, const char *name,
                           JobOptions options, BlobSet *blobs);

/*
 * `request` starts zeroed, and must be cleared even after a failure. `submission` borrows from it,
 * and is not to be cleared.
 */
bool job_request_decode(json_t *encoded, const BlobSource *source, const Languages *languages,
                        JobRequest *request, Submission *submission, GError **error);
