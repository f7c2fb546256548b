/* What a worker is asked to judge: a submission that the client has read, and how. */
#pragma once

#include "cluster/fields.h"
#include "engine/job.h"

typedef struct {
    char *name;
    char *entry;
    char *language; /* its id */
    Submission submission;
    JobOptions options;
} Commission;

void commission_clear(Commission *commission);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Commission, commission_clear)

/* Adds the submission's files to `cargo`. */
json_t *commission_pack(const Submission *submission, const char *name, JobOptions options,
                        Cargo *cargo);

/* `commission` starts zeroed, and must be cleared even after a failure. */
bool commission_unpack(json_t *packed, const Supplier *supplier, const Languages *languages,
                       Commission *commission, GError **error);
