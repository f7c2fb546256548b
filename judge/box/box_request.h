/* One run on one judge-box process. After a failure, the process is of no more use. */
#pragma once

#include "box/box_process.h"
#include "box/box_run.h"

/* Sends the files that the process lacks, and then the run. */
bool box_request_send(BoxProcess *process, const BoxRun *run, GError **error);

bool box_request_receive(BoxProcess *process, BoxResult *result, GError **error);
