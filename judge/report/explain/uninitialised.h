/*
 * Finding that C or C++ reads memory which it never set. GCC's sanitizers cannot see that, so the
 * program is run with such memory full of zeros, and then of other bytes.
 */
#pragma once

#include "report/explain/explainer.h"

/* Records the fault if the result follows those bytes. It needs GCC 12. */
void uninitialised_check(const Explainer *explainer);
