/* Showing the verdict that a contest's server gave. `remote` must have its judgement. */
#pragma once

#include "engine/outcome.h"
#include "site/client/remote_submission.h"

/* VERDICT_NOT_RUN for a judgement type that only that server has. */
VerdictCode remote_verdict_code(const RemoteSubmission *remote);

/* A line of type "submitted", as a new reference. `path` is the first file that was sent. */
json_t *remote_verdict_json(const RemoteSubmission *remote, const char *path);

/* For people, on standard output. */
void remote_verdict_print(const RemoteSubmission *remote);
