/* The random tests that a description gives by itself. */
#pragma once

#include "problem/formats/loading.h"

/* Adds as many as judge.yaml asks for, or else some if the problem has no tests but samples. */
void random_tests_add(Loading *loading);
