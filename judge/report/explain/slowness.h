/* Explaining a timeout: a program that waits, one that never ends, or else how its time grows. */
#pragma once

#include "report/explain/explainer.h"

void slowness_explain(const Explainer *explainer);
