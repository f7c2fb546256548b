/* Showing the receipt and the feedback that a site gave for an attempt. */
#pragma once

#include "engine/outcome.h"
#include "site/client/remote_attempt.h"

void remote_feedback_print_receipt(const RemoteAttempt *remote, FILE *stream);
void remote_feedback_print(const RemoteAttempt *remote);
json_t *remote_feedback_json(const RemoteAttempt *remote);

/* AC if something was judged and nothing is known to have failed; JE if the judge failed. */
VerdictCode remote_feedback_code(const RemoteAttempt *remote);
