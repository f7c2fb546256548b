/*
 * What contestants are given of a problem. It holds nothing of a solution, nor of a secret test but
 * the inputs of an output-only problem.
 */
#pragma once

#include "engine/engine_types.h"
#include "problem/problem.h"

#include <jansson.h>

typedef struct {
    char *title;
    json_t *page;        /* for everyone, once the contest has started */
    Bundle *files;       /* that the page refers to: images, a PDF */
    Bundle *attachments; /* to download; the page lists them */
    json_t *editorial;   /* for after the contest; NULL if there is none */
    Bundle *editorial_files;
} PublicProblem;

/*
 * The problem must be prepared, and is warned of what its page cannot show. `languages` is of
 * Language. Fails with JUDGE_ERROR_INPUT.
 */
PublicProblem *public_problem_new(const Engine *engine, Problem *problem,
                                  const GPtrArray *languages, GError **error);
void public_problem_free(PublicProblem *public_problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PublicProblem, public_problem_free)

/* Only the title, of a problem that need not be prepared. NULL if its statement is unreadable. */
char *public_problem_read_title(const Problem *problem);
