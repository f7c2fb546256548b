/* One submission's way to a contest and back, through the CLICS API. */
#pragma once

#include "language/languages.h"
#include "site/client/clics_client.h"

/* What the user asked for. Each of the three names may be NULL, and is then worked out. */
typedef struct {
    char **paths;
    const char *contest;
    const char *problem;
    const char *language;
    const Languages *languages;
} RemoteSubmissionOptions;

/* The caller sets `client`, and the calls below fill in the rest. It owns every member. */
typedef struct {
    ClicsClient *client;
    Bundle *files;
    json_t *contest;
    json_t *problem;
    json_t *language;
    json_t *submission;
    json_t *judgement;
} RemoteSubmission;

void remote_submission_clear(RemoteSubmission *remote);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RemoteSubmission, remote_submission_clear)

/* Chooses the contest, problem and language, and sends the files. Fails as clics_client.h says. */
bool remote_submission_send(RemoteSubmission *remote, const RemoteSubmissionOptions *options,
                            GError **error);

/* Waits for the judgement, through a restart of the server too. Fails with JUDGE_ERROR_SYSTEM. */
bool remote_submission_await_verdict(RemoteSubmission *remote, GError **error);

/* The text under `key` in one of those objects, or "". */
const char *remote_submission_text(const json_t *object, const char *key);
