/* A remembered verdict, from the line that report/json.h made of it. */
#pragma once

#include "engine/verdict.h"

#include <jansson.h>

/* NULL unless `line` is a verdict on this very problem. Both lists must outlive the result. */
Verdict *json_to_verdict(json_t *line, const Problem *problem, const Languages *languages);

/* timing_resume, for a verdict's line. Any other value, NULL too, gives false. */
bool json_resume_time_limit(json_t *line, Problem *problem);
