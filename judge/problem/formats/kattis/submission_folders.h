/*
 * What a submission is expected to get by its folder, such as wrong_answer/, and DOMjudge's
 * tags.
 */
#pragma once

#include "problem/formats/loading.h"

/* Adds those expectations. Returns the one that submissions.yaml may override, or NULL. */
Expectation *submission_folders_expect(Loading *loading, Example *example);

/* Adds what accepted/ expects, whatever the example's tags say. */
Expectation *submission_folders_expect_accepted(const Loading *loading, Example *example);

bool submission_folders_is_known(const char *name);

/* Sets whether it bounds the time limit, from the results that it permits and requires. */
void submission_folders_infer_bounds(Expectation *expectation);
