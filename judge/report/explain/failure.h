/* Explaining any failure but a timeout: a small input that shows it, and the line of a fault. */
#pragma once

#include "report/explain/explainer.h"

void failure_explain(const Explainer *explainer);
