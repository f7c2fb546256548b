/* What a worker does with a submission that the queue gives it. */
#pragma once

#include "site/site.h"

/*
 * Judges it if it still waits, and records the verdict, unless it has been reopened meanwhile or
 * the server is stopping. Fails only if the store does, as on a full disk, and then after a pause.
 */
bool judge_submission(Site *site, WorkerBoxes *boxes, gint64 contest_key, gint64 id,
                      GError **error);

/* The wait before anything is tried again. False if the server is stopping. */
bool judge_submission_pause(Site *site);
