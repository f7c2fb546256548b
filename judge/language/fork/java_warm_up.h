/* Warming up a Java program's fork server with JudgeWarmUp.java, which must first be compiled. */
#pragma once

#include "language/program.h"

/* Does so if it is safe, and if it pays for a program that is to be run `expected_runs` times. */
void java_warm_up_add(Program *program, size_t expected_runs, Box *compile_box);
