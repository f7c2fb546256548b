/* A run that costs nothing: on a problem's samples, or on the author's own input. */
#pragma once

#include "engine/engine.h"
#include "problem/problem.h"

#include <jansson.h>

/*
 * Runs `files` on the worker that `boxes` belong to; on the samples if `input` is NULL. There is
 * always a result, as a new reference. It holds nothing of a secret test.
 */
json_t *trial_run(Engine *engine, WorkerBoxes *boxes, const Problem *problem,
                  const Language *language, const Bundle *files, GBytes *input);
