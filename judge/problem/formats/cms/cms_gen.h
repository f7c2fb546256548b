/* A CMS task's gen/GEN: a line for each test, and a comment for each subtask. */
#pragma once

#include "problem/formats/loading.h"

#define CMS_GEN_FILE "gen/GEN"

typedef struct {
    int line;
    char *text;   /* the generator's arguments, or the path of the file */
    bool is_copy; /* of a file */
} CmsGenTest;

typedef struct {
    double points;
    unsigned tests;
} CmsGenSubtask;

typedef struct {
    char *path;
    GArray *tests;    /* of CmsGenTest */
    GArray *subtasks; /* of CmsGenSubtask */
} CmsGen;

void cms_gen_clear(CmsGen *gen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CmsGen, cms_gen_clear)

/* A file that is absent has no tests. Fails with JUDGE_ERROR_INPUT. */
bool cms_gen_read(const Loading *loading, CmsGen *gen, GError **error);
