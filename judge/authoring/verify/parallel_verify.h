/*
 * Verifying many problems, several at a time, so that the workers have another's work to do while
 * one waits for its last compiler or test. The results come in order all the same.
 */
#pragma once

#include "authoring/verify/verify.h"

/* Called on any thread, but never on two at once, nor while progress is being shown. */
typedef void VerificationReporter(const Verification *verification, void *context);

/*
 * Verifies every problem under `arguments`, and reports each as soon as those before it have been.
 * Only the next to be reported shows its progress. A process makes one such call at a time.
 */
void parallel_verify_run(Engine *engine, char *const *arguments, const VerifyOptions *options,
                         VerificationReporter *report, void *context);
