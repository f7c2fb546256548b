/* An explanation as the JSON that docs/verdict.schema.json describes. */
#pragma once

#include "report/explain/explanation.h"

#include <jansson.h>

/* Each returns a new reference. */
json_t *explain_json(const Explanation *explanation);
json_t *explain_json_run(const RecordedRun *run);
