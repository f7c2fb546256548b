/* Runs a package's input validators, which check that a test's input is as the statement says. */
#pragma once

#include "box/worker_boxes.h"
#include "problem/problem.h"

/* The arguments that an input validator gets for `test`. */
GStrv input_validator_arguments(const Tool *validator, const Test *test);

/* The exit status with which an input validator accepts. */
int input_validator_valid_status(const Tool *validator);

/* Fails, with the validator's message, unless it finds the file `input_fd` valid for `test`. */
bool input_validator_run(const Tool *validator, WorkerBoxes *boxes, const Test *test, int input_fd,
                         GError **error);
