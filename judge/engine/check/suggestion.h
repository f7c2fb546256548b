/* Why an output is nearly right, and the setting that would accept it. */
#pragma once

#include "engine/check/compare.h"

typedef struct {
    const char *cause;   /* "letter case" */
    const char *setting; /* within `compare` */
} Suggestion;

/*
 * For an output that `options` reject, or NULL. No setting is suggested that would leave a part of
 * the answer unchecked.
 */
const Suggestion *suggestion_find(int output_fd, int answer_fd, const CompareOptions *options);

/* A sentence for whoever owns judge.yaml. */
char *suggestion_sentence(const Suggestion *suggestion);
