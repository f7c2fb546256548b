/* Results as the JSON of docs/verdict.schema.json. Each call returns a new reference. */
#pragma once

#include "base/json.h"
#include "engine/generate/generate.h"
#include "engine/machine_check.h"
#include "engine/verdict.h"

/* A line of type "verdict", or of type "error" for a submission that was refused. */
json_t *json_from_verdict(const Verdict *verdict);

json_t *json_from_execution(const Outcome *outcome, const Limits *limits, Isolation isolation);
json_t *json_from_generated(const Problem *problem, const GenerateResult *generated);
json_t *json_from_machine_check(const MachineCheck *machine);

/* A line of type "error". `subject_key` is "submission" or "problem". */
json_t *json_from_error(const char *subject_key, const char *subject, const char *message);
