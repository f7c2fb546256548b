#include "engine/job_options.h"

/* The language is named beside these, since decoding it takes the table of languages. */
const StructField JOB_OPTIONS_FIELDS[] = {
    FIELD_AS(JobOptions, files, FIELD_BUNDLE),
    FIELD(JobOptions, is_solver),
    FIELD_ENUM(JobOptions, mode, MODE_FUNCTION),
    FIELD(JobOptions, all),
    FIELD(JobOptions, samples),
    FIELD(JobOptions, timeouts),
    FIELD(JobOptions, seconds),
    FIELD(JobOptions, measure_margin),
    {0},
};
