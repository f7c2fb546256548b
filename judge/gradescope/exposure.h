/*
 * What Gradescope's grading does where the isolation is only seccomp. All boxes then have one user,
 * so a program can reach a validator's files, and can keep a secret test in /tmp to print it later.
 */
#pragma once

#include "engine/verdict.h"

/* Whether a program of the problem's own takes part in judging, and so is open to the student's. */
bool exposure_is_unavoidable(const Problem *problem);

/* Whether it has a test whose data a student may not see. */
bool exposure_has_secrets(const Problem *problem);

/*
 * Replaces all that the compiler and the program printed with what they did in `rehearsal`, a run
 * of the samples from before any secret test. The two verdicts exchange those texts.
 */
void exposure_use_rehearsal(Verdict *verdict, Verdict *rehearsal);
