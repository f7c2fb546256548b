/* A TPS task's gen/data: the command for each test, in named sets that may include each other. */
#pragma once

#include "problem/formats/loading.h"

typedef struct {
    char *name; /* as TPS names its files: "2-07" */
    int line;
    GStrv command;
    const Test *added; /* the first test of the problem's that is this one; NULL at first */
} TpsTest;

typedef struct {
    char *path;
    GPtrArray *tests;    /* of TpsTest */
    GHashTable *sets;    /* name -> GPtrArray of TpsTest, borrowed, each once */
    GPtrArray *subtasks; /* of char, borrowed: the names of the sets that are subtasks, in order */
} TpsGenData;

void tps_gen_data_clear(TpsGenData *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TpsGenData, tps_gen_data_clear)

/* Fails with JUDGE_ERROR_INPUT. */
bool tps_gen_data_read(const Loading *loading, TpsGenData *data, GError **error);
